//! Gives a small block to the function's own frame, if nothing but that function ever holds its address [expr.new].
//!
//! ```text
//! p = operator_new(8);                p = &block;
//! p->x = 1; draw(p);                  p->x = 1; draw(p);
//! operator_delete(p, 8);
//! ```
//!
//! Invariant: the pointer is set once and is only followed or lent. So no copy of it outlives the function or the next
//! run of the same statement, and only the calls that are removed could have freed the block.

use rustc_hash::FxHashMap;

use super::context::{BLOCK_ALIGNMENT, BLOCK_LIMIT, Context};
use super::flat::{self, as_call, as_local_read, assignment, blocks_of};
use super::memory::{Base, Captures, Memory, library};
use crate::ir::{Block, Body, Expr, ExprKind, Local, LocalId, Stmt, TypeId, Visitor};

/// Returns whether any block was moved.
pub fn keep_off_heap(memory: &Memory, body: &mut Body) -> bool {
    let context = memory.context;
    let mut found = Vec::new();
    flat::contains(&body.block, |stmt| {
        found.extend(allocation(memory, stmt).filter(|&(_, size)| (1..=BLOCK_LIMIT).contains(&size)));
        false
    });
    // Any other source file could hold an `operator new` of the program's own, which counts its calls.
    if found.is_empty() || !context.knowledge.options.whole_program {
        return false;
    }
    // More would swell the frames of a deep recursion.
    let (captures, mut room) = (Captures::apart_from_deallocation(context, body), BLOCK_LIMIT);
    found.retain(|&(pointer, size)| {
        let fits = size <= room && !captures.keeps_value_of(pointer);
        room -= if fits { size } else { 0 };
        fits
    });
    if found.is_empty() {
        return false;
    }

    let mut views =
        Views { context, blocks: found.into_iter().map(|(pointer, size)| (pointer, (size, None))).collect() };
    views.block(&body.block);
    let stand_in = |(pointer, (size, view)): (LocalId, (u64, Option<TypeId>))| {
        let local = Local::new("block".to_owned(), view.unwrap_or_else(|| context.bytes(size)), context.types);
        let local = body.locals.push(Local { align: local.align.max(BLOCK_ALIGNMENT), may_be_unset: true, ..local });
        (pointer, context.address_of(flat::local_place(&body.locals, local)))
    };
    let addresses = views.blocks.into_iter().map(stand_in).collect();
    replace(memory, &addresses, &mut body.block);
    true
}

/// The pointer and the size, if a statement gives a new block of a known size to a local that is set once.
pub fn allocation(memory: &Memory, stmt: &Stmt) -> Option<(LocalId, u64)> {
    let (call, destination) = as_call(stmt)?;
    let size = call.arguments.first()?.as_int().filter(|_| library::allocates(memory.context, call))? as u64;
    memory.register(destination?).filter(|&pointer| memory.is_unchanging(pointer)).map(|pointer| (pointer, size))
}

/// Finds a type that each block is taken for as a whole, so that it can be [split](super::split).
struct Views<'a> {
    context: Context<'a>,
    blocks: FxHashMap<LocalId, (u64, Option<TypeId>)>,
}

impl Visitor for Views<'_> {
    fn expr(&mut self, expr: &Expr) {
        let types = self.context.types;
        if let ExprKind::Cast(operand) = &expr.kind
            && let Some((size, view @ None)) = as_local_read(operand).and_then(|local| self.blocks.get_mut(&local))
        {
            *view = types.element(expr.ty).filter(|&ty| *size > 1 && types.size(ty) == *size);
        }
        expr.walk(self);
    }
}

fn replace(memory: &Memory, addresses: &FxHashMap<LocalId, Expr>, block: &mut Block) {
    block.retain_mut(|stmt| {
        blocks_of(stmt).into_iter().for_each(|inner| replace(memory, addresses, inner));
        let Some((call, destination)) = as_call(stmt) else { return true };
        if let Some(freed) = library::freed_pointer(memory.context, call) {
            return !matches!(memory.pointee(freed).base, Base::Pointee(pointer) if addresses.contains_key(&pointer));
        }
        if let Some((place, address)) = destination.and_then(|it| Some((it, addresses.get(&flat::as_local(it)?)?))) {
            *stmt = assignment(place.clone(), address.clone().cast(place.ty), stmt.span);
        }
        true
    });
}
