//! Strength reduction: an address that moves in step with a loop is no longer worked out in each round.
//!
//! Invariant: at the start of each round, each new pointer holds the address that it stands for. Only the run of
//! assignments that ends the round changes a counter, and the pointers are advanced after that.
//!
//! ```text
//! for (; k < n; k = k + 1)                    row = a + i * n; cell = b + (k * n + j);
//!     sum += a[i * n + k] * b[k * n + j];     for (; k < n; k = k + 1, cell = cell + n)
//!                                                 sum += row[k] * *cell;
//! ```

use rustc_hash::FxHashMap;

use super::evolution::Evolution;
use crate::ir::{
    BinaryOp, Block, Expr, ExprKind, LocalId, Loop, Place, PlaceKind, Span, Stmt, StmtKind, TypeId, VisitorMut,
};
use crate::optimize::flat::{self, Locals, as_assignment, assignment, contains};
use crate::optimize::memory::{Effects, Memory};
use crate::optimize::values::{Evaluator, Node, Speller, Value, Values};

/// More would not find registers.
const POINTER_LIMIT: usize = 6;
/// Bounds the depth of the values.
const DEFINITION_LIMIT: usize = 200;
const ORIGIN_DEPTH: u32 = 6;

/// Leaves in `before` what must run ahead of the loop, which has no other way in.
pub fn reduce<'a>(memory: &'a Memory<'a>, locals: &'a mut Locals, repeat: &mut Loop, span: Span, before: &mut Block) {
    let is_complex = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Try(_));
    let skips_end = repeat.step.is_empty() && contains(&repeat.body, |stmt| matches!(stmt.kind, StmtKind::Continue));
    if skips_end || contains(repeat.body.iter().chain(&repeat.step), is_complex) {
        return;
    }
    let effects = Effects::of(memory, repeat.body.iter().chain(&repeat.step));
    let ends_in_step = !repeat.step.is_empty();
    let end = if ends_in_step { &mut repeat.step } else { &mut repeat.body };
    let advances = end.iter().rev().take(POINTER_LIMIT).take_while(|stmt| is_advance(memory, &effects, stmt)).count();
    let mut tail = end.split_off(end.len() - advances);

    let evolution = Evolution::new(Values::new(memory.context), FxHashMap::default());
    let (held, counters, pointers) = Default::default();
    let speller = Speller::new(memory.context, locals, span);
    let mut reducer = Reducer { memory, effects, evolution, speller, held, counters, pointers };
    if !tail.is_empty() {
        reducer = reducer.with_counters(&tail);
        repeat.condition.iter_mut().for_each(|condition| reducer.expr(condition));
        reducer.block(&mut repeat.body);
        reducer.block(&mut repeat.step);
    }
    for Pointer { place, step, .. } in reducer.pointers {
        tail.extend(step.map(|step| assignment(place.clone(), advanced(memory, place.read(), step), span)));
    }
    before.append(&mut reducer.speller.output);
    if ends_in_step { &mut repeat.step } else { &mut repeat.body }.append(&mut tail);
}

/// Whether a statement is the only one to assign a variable, and does so without a load.
fn is_advance(memory: &Memory, effects: &Effects, stmt: &Stmt) -> bool {
    let Some((place, value)) = as_assignment(stmt) else { return false };
    let is_variable = |local| effects.assignments_to(local) == 1 && !memory.is_unchanging(local);
    memory.register(place).is_some_and(is_variable) && memory.is_harmless(value, |_| true)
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
    memory: &'a Memory<'a>,
    effects: Effects<'a>,
    evolution: Evolution<'a>,
    speller: Speller<'a>,
    /// The locals that are set once, in the round.
    held: FxHashMap<LocalId, Value>,
    counters: Vec<LocalId>,
    pointers: Vec<Pointer>,
}

impl<'a> Evaluator<'a> for Reducer<'a> {
    fn values(&mut self) -> &mut Values<'a> {
        &mut self.evolution.values
    }

    fn read(&mut self, place: &Place) -> Value {
        match self.memory.register(place) {
            Some(local) if let Some(&value) = self.held.get(&local) => value,
            Some(local) if self.effects.assignments_to(local) == 0 || self.counters.contains(&local) => {
                self.values().intern(Node::Initial(local), place.ty)
            }
            _ => self.values().unknown(place.ty),
        }
    }

    /// A fixed value is computed before the loop, where it must do no harm.
    fn special(&mut self, expr: &Expr) -> Option<Value> {
        flat::may_trap(self.memory.context.types, expr).then(|| self.values().unknown(expr.ty))
    }
}

impl Reducer<'_> {
    fn with_counters(mut self, tail: &[Stmt]) -> Self {
        let advances = || tail.iter().filter_map(as_assignment);
        self.counters = advances().filter_map(|(place, _)| flat::as_local(place)).collect();
        let mut successors = FxHashMap::default();
        for (place, value) in advances() {
            let (start, end) = (self.read(place), self.value(value));
            successors.insert(start, end);
            self.held.extend(flat::as_local(place).map(|local| (local, end)));
        }
        self.held.clear();
        Self { evolution: Evolution::new(self.evolution.values, successors), ..self }
    }

    /// A cheaper way to `address`, which is that of an element, as a pointer of type `ty`.
    fn cheaper(&mut self, address: Value, index: &Expr, ty: TypeId) -> Option<Expr> {
        let types = self.memory.context.types;
        let size = types.size(types.element(ty).filter(|&element| element != TypeId::VOID)?);
        let step = self.evolution.step(address).filter(|step| step.is_sure)?.amount;
        let index = self.value(index);
        let (start, constant) = self.values().split_address(address);
        let pointer = match self.scaled(start, step, size) {
            _ if self.evolution.is_fixed(index) => return None,
            Some((_, count)) if self.values().index(index) == count => return None,
            Some((origin, count)) => {
                self.pointer(origin, None, ty)?.offset(self.speller.spell(&self.evolution.values, count))
            }
            None => self.pointer(start, Some(step), ty)?,
        };
        Some(advanced(self.memory, pointer, Expr::int(constant.into(), TypeId::LONG)))
    }

    /// A fixed origin and a counter that index it. The processor scales that by the usual sizes for nothing.
    fn scaled(&mut self, address: Value, step: Value, size: u64) -> Option<(Value, Value)> {
        let step = self.values().as_int(step).filter(|_| matches!(size, 1 | 2 | 4 | 8))?;
        self.counters.clone().into_iter().find_map(|counter| {
            let counter = self.read(&flat::local_place(self.speller.locals, counter));
            let count = self.values().cast(counter, TypeId::LONG);
            let own = self.evolution.step(count).filter(|step| step.is_sure)?.amount;
            let origin = without(self.values(), address, count, ORIGIN_DEPTH);
            let is_index = self.values().as_int(own)? * i128::from(size) == step && origin != address;
            (is_index && self.evolution.is_fixed(origin)).then_some((origin, count))
        })
    }

    fn pointer(&mut self, address: Value, step: Option<Value>, ty: TypeId) -> Option<Expr> {
        if let Some(known) = self.pointers.iter().find(|it| it.address == address) {
            return Some(known.place.clone().read().cast(ty));
        }
        (self.pointers.len() < POINTER_LIMIT).then(|| {
            let first = self.speller.spell(&self.evolution.values, address).cast(ty);
            let place = self.speller.declare(if step.is_some() { "cell" } else { "row" }, first);
            let step = step.map(|step| self.speller.name(&self.evolution.values, step, "stride"));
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
            ExprKind::Assign(place, value)
                if let Some(local) = self.memory.register(place)
                    && self.memory.is_unchanging(local)
                    && self.held.len() < DEFINITION_LIMIT =>
            {
                let value = self.value(value);
                self.held.insert(local, value);
            }
            ExprKind::PointerAdd(base, index) => {
                let address = self.value(expr);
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
            let address = self.address(place);
            if let Some(cheaper) = self.cheaper(address, index, self.memory.context.pointer_to(place.ty)) {
                place.kind = PlaceKind::Deref(Box::new(cheaper));
                return;
            }
        }
        place.walk_mut(self);
    }
}
