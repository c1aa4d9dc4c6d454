//! Calls the parts of a coroutine by name, where its frame is one that this function has allocated. Once they are
//! inlined, or at least only borrow the frame, that can [leave the heap](super::heap).
//!
//! ```text
//! frame = operator_new(48);
//! frame->header.run = count__run;
//! ...
//! frame->header.resume(handle);           next = count__run(frame); if (next) next->resume(next);
//! frame->header.destroy(handle);          count__destroy(handle);
//! ```
//!
//! Invariant: the block holds no other frame, so its header is filled once. Only `resume` changes, to null, and
//! then it may not be called.

use rustc_hash::FxHashMap;

use super::flat::{self, Locals, as_assignment, as_call, assignment, blocks_of};
use super::memory::{self, Base, Location, Memory};
use super::{fold, heap};
use crate::ir::{
    Block, Body, Call, Callee, CoroutineParts, Expr, ExprKind, FunctionId, HANDLE_OFFSET, LocalId, Stmt, StmtKind,
    TypeId,
};

/// From a handle to the pointer that destroys its coroutine. The one that resumes it is at the handle.
const DESTROY_OFFSET: i64 = 8;

/// Returns whether any call has become direct.
pub fn call_parts_directly(memory: &Memory, body: &mut Body) -> bool {
    let coroutines = &memory.context.module.coroutines;
    if coroutines.is_empty() {
        return false;
    }
    let mut frames = FxHashMap::default();
    flat::contains(&body.block, |stmt| {
        frames.extend(heap::allocation(memory, stmt).map(|(pointer, _)| (pointer, None)));
        if let Some((place, value)) = as_assignment(stmt)
            && let Some(run) = fold::as_function(value).filter(|run| coroutines.contains_key(run))
            && let Location { base: Base::Pointee(pointer), offset: Some(0), .. } = memory.place(place)
        {
            frames.entry(pointer).and_modify(|frame| *frame = Some(run));
        }
        false
    });
    let mut calls = Calls { memory, locals: &mut body.locals, frames, changed: false };
    if calls.frames.values().any(Option::is_some) {
        calls.block(&mut body.block);
    }
    calls.changed
}

struct Calls<'a> {
    memory: &'a Memory<'a>,
    locals: &'a mut Locals,
    /// Each new block, with the function that runs it if it is a frame.
    frames: FxHashMap<LocalId, Option<FunctionId>>,
    changed: bool,
}

impl Calls<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            blocks_of(&mut stmt).into_iter().for_each(|inner| self.block(inner));
            let direct = self.direct(&stmt);
            self.changed |= direct.is_some();
            block.extend(direct.unwrap_or_else(|| vec![stmt]));
        }
    }

    fn direct(&mut self, stmt: &Stmt) -> Option<Block> {
        let (context, span, (call, _)) = (self.memory.context, stmt.span, as_call(stmt)?);
        let [handle] = call.arguments.as_slice() else { return None };
        let frame = self.memory.pointee(handle);
        let Location { base: Base::Pointee(pointer), offset: Some(HANDLE_OFFSET), .. } = frame else { return None };
        let run = (*self.frames.get(&pointer)?)?;
        let CoroutineParts { resume, destroy } = context.module.coroutines[&run];
        let offset = match &call.callee {
            Callee::Direct(callee) => (*callee == resume).then_some(0)?,
            Callee::Indirect(target) => {
                self.source_of(target).filter(|it| it.base == frame.base)?.offset? - HANDLE_OFFSET
            }
            Callee::Virtual { .. } => return None,
        };
        let call_to = |callee, signature, argument| {
            let call = Call { callee, signature, arguments: vec![argument], ..call.clone() };
            Expr::new(ExprKind::Call(Box::new(call)), context.types.signature(signature).result)
        };
        let run_only = |call| vec![Stmt::new(StmtKind::Expr(call), span)];
        if offset != 0 {
            return (offset == DESTROY_OFFSET)
                .then(|| run_only(call_to(Callee::Direct(destroy), call.signature, handle.clone())));
        }
        let next = flat::new_local(self.locals, context.types, "next".to_owned(), TypeId::VOID_POINTER);
        let (start, signature) = (flat::local_place(self.locals, pointer).read(), context.module.functions[run].ty);
        let its_own = memory::place_at(context, &next.clone().read(), 0, TypeId::VOID_POINTER).read();
        let its_own = Callee::Indirect(its_own.cast(context.pointer_to(call.signature)));
        let transfer = run_only(call_to(its_own, call.signature, next.clone().read()));
        Some(vec![
            assignment(next.clone(), call_to(Callee::Direct(run), signature, start), span),
            flat::branch(next.read().cast(TypeId::BOOL), transfer, Block::new(), span),
        ])
    }

    /// Where a pointer to a function is read from.
    fn source_of(&self, target: &Expr) -> Option<Location> {
        match &target.kind {
            ExprKind::Cast(operand) => self.source_of(operand),
            ExprKind::Read(place) => Some(self.memory.place(place)),
            _ => None,
        }
    }
}
