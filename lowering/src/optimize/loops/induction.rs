//! Strength reduction: an address that moves in step with a loop is no longer worked out in each round.
//!
//! Invariant: at the start of each round, each new pointer holds the address that it stands for. The pointers
//! are advanced just after the [counters](super::counters).
//!
//! ```text
//! for (; k < n; k = k + 1)                    row = a + i * n; cell = b + (k * n + j);
//!     sum += a[i * n + k] * b[k * n + j];     for (; k < n; k = k + 1, cell = cell + n)
//!                                                 sum += row[k] * *cell;
//! ```

use super::counters::{Counters, end_of};
use crate::ir::{BinaryOp, Block, Expr, ExprKind, Loop, Place, PlaceKind, Span, TypeId, VisitorMut};
use crate::optimize::flat::{self, Locals, assignment};
use crate::optimize::memory::Memory;
use crate::optimize::values::{Evaluator, Node, Speller, Value, Values};

/// More would not find registers.
const POINTER_LIMIT: usize = 6;
const ORIGIN_DEPTH: u32 = 6;

/// Leaves in `before` what must run ahead of the loop, which has no other way in.
pub fn reduce<'a>(memory: &'a Memory<'a>, locals: &'a mut Locals, repeat: &mut Loop, span: Span, before: &mut Block) {
    let Some(counters) = Counters::of(memory, repeat) else { return };
    let (ends_in_step, end) = (!repeat.step.is_empty(), end_of(repeat));
    let mut tail = end.split_off(end.len() - counters.locals.len());
    let mut reducer = Reducer { counters, speller: Speller::new(memory.context, locals, span), pointers: Vec::new() };
    repeat.condition.iter_mut().for_each(|condition| reducer.expr(condition));
    reducer.block(&mut repeat.body);
    reducer.block(&mut repeat.step);
    for Pointer { place, step, .. } in reducer.pointers {
        tail.extend(step.map(|step| assignment(place.clone(), advanced(memory, place.read(), step), span)));
    }
    before.append(&mut reducer.speller.output);
    if ends_in_step { &mut repeat.step } else { &mut repeat.body }.append(&mut tail);
}

fn advanced(memory: &Memory, pointer: Expr, bytes: Expr) -> Expr {
    let types = memory.context.types;
    let size = types.element(pointer.ty).map_or(1, |element| types.size(element)).into();
    match bytes.as_int() {
        Some(0) => pointer,
        Some(bytes) if bytes.checked_rem(size) == Some(0) => pointer.offset(Expr::int(bytes / size, TypeId::LONG)),
        _ => pointer.byte_offset(bytes),
    }
}

struct Pointer {
    place: Place,
    address: Value,
    /// In bytes, unless the address is fixed.
    step: Option<Expr>,
}

struct Reducer<'a> {
    counters: Counters<'a>,
    speller: Speller<'a>,
    pointers: Vec<Pointer>,
}

impl<'a> Reducer<'a> {
    fn values(&mut self) -> &mut Values<'a> {
        self.counters.values()
    }

    /// A cheaper way to `address`, which is that of an element, as a pointer of type `ty`.
    fn cheaper(&mut self, address: Value, index: &Expr, ty: TypeId) -> Option<Expr> {
        let types = self.counters.memory.context.types;
        let size = types.size(types.element(ty).filter(|&element| element != TypeId::VOID)?);
        let step = self.counters.evolution.step(address).filter(|step| step.is_sure)?.amount;
        let index = self.counters.value(index);
        let (start, constant) = self.values().split_address(address);
        let pointer = match self.scaled(start, step, size) {
            _ if self.counters.evolution.is_fixed(index) => return None,
            Some((_, count)) if self.values().index(index) == count => return None,
            Some((origin, count)) => {
                self.pointer(origin, None, ty)?.offset(self.speller.spell(&self.counters.evolution.values, count))
            }
            None => self.pointer(start, Some(step), ty)?,
        };
        Some(advanced(self.counters.memory, pointer, Expr::int(constant.into(), TypeId::LONG)))
    }

    /// A fixed origin and a counter that index it. The processor scales that by the usual sizes for nothing.
    fn scaled(&mut self, address: Value, step: Value, size: u64) -> Option<(Value, Value)> {
        let step = self.values().as_int(step).filter(|_| matches!(size, 1 | 2 | 4 | 8))?;
        self.counters.locals.clone().into_iter().find_map(|counter| {
            let counter = self.counters.read(&flat::local_place(self.speller.locals, counter));
            let count = self.values().cast(counter, TypeId::LONG);
            let own = self.counters.evolution.step(count).filter(|step| step.is_sure)?.amount;
            let origin = without(self.values(), address, count, ORIGIN_DEPTH);
            let is_index = self.values().as_int(own)? * i128::from(size) == step && origin != address;
            (is_index && self.counters.evolution.is_fixed(origin)).then_some((origin, count))
        })
    }

    fn pointer(&mut self, address: Value, step: Option<Value>, ty: TypeId) -> Option<Expr> {
        if let Some(known) = self.pointers.iter().find(|it| it.address == address) {
            return Some(known.place.clone().read().cast(ty));
        }
        (self.pointers.len() < POINTER_LIMIT).then(|| {
            let first = self.speller.spell(&self.counters.evolution.values, address).cast(ty);
            let place = self.speller.declare(if step.is_some() { "cell" } else { "row" }, first);
            let step = step.map(|step| self.speller.name(&self.counters.evolution.values, step, "stride"));
            self.pointers.push(Pointer { place: place.clone(), address, step });
            place.read()
        })
    }
}

/// What a linear value would be, were `count` zero.
fn without(values: &mut Values, value: Value, count: Value, depth: u32) -> Value {
    match values[value] {
        _ if value == count => values.long(0),
        _ if depth == 0 => value,
        Node::Offset(root, distance) => {
            let distance = without(values, distance, count, depth - 1);
            values.offset(root, distance)
        }
        Node::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply), left, right)
            if values.ty(value) == TypeId::LONG =>
        {
            let [left, right] = [left, right].map(|operand| without(values, operand, count, depth - 1));
            values.binary(op, left, right)
        }
        _ => value,
    }
}

impl VisitorMut for Reducer<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &expr.kind {
            ExprKind::Assign(place, value) => self.counters.learn(place, value),
            ExprKind::PointerAdd(base, index) => {
                let address = self.counters.value(expr);
                if let Some(cheaper) = self.cheaper(address, index, base.ty) {
                    *expr = cheaper.cast(expr.ty);
                    return;
                }
            }
            _ => {}
        }
        expr.walk_mut(self);
    }

    fn place(&mut self, place: &mut Place) {
        if let PlaceKind::Index(_, index) = &place.kind {
            let address = self.counters.address(place);
            if let Some(cheaper) = self.cheaper(address, index, self.counters.memory.context.pointer_to(place.ty)) {
                place.kind = PlaceKind::Deref(Box::new(cheaper));
                return;
            }
        }
        place.walk_mut(self);
    }
}
