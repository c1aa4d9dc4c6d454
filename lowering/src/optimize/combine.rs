//! Builds expressions again from what is left of the flat statements, so that the back end can branch on a condition
//! directly, or do without a branch.
//!
//! ```text
//! for (;;) {                              while (it != end)
//!     value = it != end;                      best = *it > best ? *it : best;
//!     if (!value) break;
//!     if (*it > best) best = *it;
//! }
//! ```
//!
//! Invariant: a value moves only to its one use, and only past statements that name other values. An arm of a choice
//! is evaluated only where it was before.

use rustc_hash::FxHashMap;

use super::flat::{self, as_assignment, as_local, as_local_read, blocks_of, is_action};
use super::fold;
use super::memory::Memory;
use crate::ir::{Block, Body, Expr, ExprKind, LocalId, Loop, Place, PlaceKind, Stmt, StmtKind, Types, VisitorMut};

/// A choice that has become one assignment may be moved to its use in the next round.
const MAXIMUM_ROUNDS: usize = 4;
/// Bounds the depth of the expressions that are built.
const CHAIN_LIMIT: usize = 32;

/// Returns whether a choice of addresses has become a choice of values, which may free their objects from memory.
pub fn combine(mut memory: Memory, body: &mut Body) -> bool {
    let mut has_dropped_address = false;
    for _ in 0..MAXIMUM_ROUNDS {
        let mut combiner = Combiner { memory, converted: false, has_dropped_address: false };
        combiner.block(&mut body.block);
        has_dropped_address |= combiner.has_dropped_address;
        if !combiner.converted {
            break;
        }
        memory = Memory::new(combiner.memory.context, body);
    }
    has_dropped_address
}

struct Combiner<'a> {
    memory: Memory<'a>,
    converted: bool,
    has_dropped_address: bool,
}

/// Moves values from their definitions to their only uses.
struct Mover<'a> {
    types: &'a Types,
    output: Block,
    /// The definitions since the last statement that could change what they read.
    movable: FxHashMap<LocalId, usize>,
    moved: usize,
    has_dropped_address: bool,
}

impl VisitorMut for Mover<'_> {
    fn block(&mut self, _: &mut Block) {}

    fn expr(&mut self, expr: &mut Expr) {
        match as_local_read(expr).and_then(|local| self.movable.remove(&local)) {
            Some(position) => {
                *expr = flat::take_assigned_value(&mut self.output[position]).cast(expr.ty);
                self.moved += 1;
            }
            None => expr.walk_mut(self),
        }
        self.has_dropped_address |= !self.types.is_aggregate(expr.ty) && read_each_choice(expr);
    }
}

/// `*(less ? &a : &b)`, which is what `std::min` leaves, becomes `less ? a : b`. So does the like for a member of one
/// of several variables, which `<=>` leaves.
fn read_each_choice(expr: &mut Expr) -> bool {
    let ExprKind::Read(place @ Place { volatile: false, .. }) = &mut expr.kind else { return false };
    let is_member = matches!(place.kind, PlaceKind::Field(..));
    let Some(pointer) = pointer_in(place) else { return false };
    let pointer_type = pointer.ty;
    let choice = match &mut pointer.kind {
        ExprKind::Cast(operand) => &mut operand.kind,
        other => other,
    };
    let ExprKind::Conditional(condition, then, otherwise) = choice else { return false };
    let is_global = |arm: &Expr| matches!(&arm.kind, ExprKind::Address(it) if matches!(it.kind, PlaceKind::Global(_)));
    if is_member && !is_global(then) && !is_global(otherwise) {
        return false;
    }
    let (condition, arms) = (flat::take(condition), [flat::take(then), flat::take(otherwise)]);
    let [then, otherwise] = arms.map(|arm| {
        let mut place = place.clone();
        pointer_in(&mut place).into_iter().zip([arm]).for_each(|(pointer, arm)| *pointer = arm.cast(pointer_type));
        let mut read = place.read();
        read_each_choice(&mut read);
        read
    });
    *expr = condition.select(then, otherwise);
    true
}

/// The pointer to what a place is, or is a member of.
fn pointer_in(place: &mut Place) -> Option<&mut Expr> {
    match &mut place.kind {
        PlaceKind::Deref(pointer) => Some(pointer),
        PlaceKind::Field(record, _) => pointer_in(record),
        PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Index(..) => None,
    }
}

impl Combiner<'_> {
    fn block(&mut self, block: &mut Block) {
        let (types, output, movable) = (self.memory.context.types, Block::new(), FxHashMap::default());
        let mut mover = Mover { types, output, movable, moved: 0, has_dropped_address: false };
        for mut stmt in block.drain(..) {
            blocks_of(&mut stmt).into_iter().for_each(|block| self.block(block));
            self.convert_choice(&mut stmt);
            // A record is copied piece by piece, so its source must not move to a store that may overlap it.
            if as_assignment(&stmt).is_some_and(|(place, value)| types.is_aggregate(place.ty) && !is_action(value)) {
                mover.movable.retain(|_, position| !defines_record(types, &mover.output[*position]));
            }
            match &mut stmt.kind {
                StmtKind::Loop(repeat) => restore_condition(repeat),
                _ if mover.movable.is_empty() => {}
                _ => stmt.walk_mut(&mut mover),
            }
            // Its storage may be that of an earlier local, whose reads must stay before the store.
            if defines_record(types, &stmt) {
                mover.movable.clear();
            }
            let defined = as_assignment(&stmt).filter(|(_, value)| !is_action(value)).and_then(|it| as_local(it.0));
            match defined.filter(|&local| self.memory.is_unchanging(local) && mover.moved < CHAIN_LIMIT) {
                Some(local) if self.memory.usage.locals[local].mentions == 1 => {
                    mover.movable.insert(local, mover.output.len());
                }
                Some(_) => {}
                None => (mover.movable, mover.moved) = (FxHashMap::default(), 0),
            }
            mover.output.push(stmt);
        }
        self.has_dropped_address |= mover.has_dropped_address;
        mover.output.retain(|stmt| !matches!(stmt.kind, StmtKind::Note));
        *block = mover.output;
    }

    /// If-conversion. The arms of `?:` are still evaluated only when chosen, unless the back end finds them harmless.
    fn convert_choice(&mut self, stmt: &mut Stmt) {
        let StmtKind::If { condition, then, otherwise } = &mut stmt.kind else { return };
        if then.is_empty() {
            std::mem::swap(then, otherwise);
            *condition = flat::not(flat::take(condition));
        }
        let Some(place) = self.only_destination(then).cloned() else { return };
        let alternative = if otherwise.is_empty() && self.memory.is_in_register(&place) {
            // `if (b) b = x;` is how `&&` is said around a temporary.
            let old = place.clone().read();
            let known = [(*condition == old, 0), (*condition == flat::not(old.clone()), 1)].into_iter().find(|it| it.0);
            known.map_or(old, |(_, holds)| Expr::int(holds, place.ty))
        } else if self.only_destination(otherwise) == Some(&place) {
            flat::take_assigned_value(&mut otherwise[0])
        } else {
            return;
        };
        let value = fold::choose(flat::take(condition), flat::take_assigned_value(&mut then[0]), alternative);
        stmt.kind = StmtKind::Expr(place.assign(value));
        self.converted = true;
    }

    /// The place that a block sets, if all it does is give a pure scalar to one.
    fn only_destination<'b>(&self, block: &'b [Stmt]) -> Option<&'b Place> {
        let [stmt] = block else { return None };
        let (place, value) = as_assignment(stmt)?;
        (!is_action(value) && !place.volatile && !self.memory.context.types.is_aggregate(place.ty)).then_some(place)
    }
}

fn defines_record(types: &Types, stmt: &Stmt) -> bool {
    as_assignment(stmt).is_some_and(|(place, _)| types.is_aggregate(place.ty))
}

fn restore_condition(repeat: &mut Loop) {
    if repeat.condition.is_some() {
        return;
    }
    if let Some(condition) = repeat.body.first_mut().and_then(take_exit_condition) {
        (repeat.condition, repeat.test_first) = (Some(condition), true);
        repeat.body.remove(0);
    } else if let Some(condition) = repeat.step.last_mut().and_then(take_exit_condition) {
        (repeat.condition, repeat.test_first) = (Some(condition), false);
        repeat.step.pop();
    }
}

/// For `if (done) break;`, returns `!done`.
fn take_exit_condition(stmt: &mut Stmt) -> Option<Expr> {
    let StmtKind::If { condition, then, otherwise } = &mut stmt.kind else { return None };
    let is_exit = matches!(then.as_slice(), [Stmt { kind: StmtKind::Break, .. }]) && otherwise.is_empty();
    is_exit.then(|| flat::not(flat::take(condition)))
}
