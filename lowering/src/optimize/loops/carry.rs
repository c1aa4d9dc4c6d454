//! Hands what a round stores to the next round in a register, where that would load it again. The tables of dynamic
//! programming are filled so.
//!
//! ```text
//!                                         if (i < n) latest = sums[i - 1];
//! for (; i < n; i = i + 1)                for (; i < n; i = i + 1) {
//!     sums[i] = sums[i - 1] + a[i];           latest = latest + a[i]; sums[i] = latest;
//!                                         }
//! ```
//!
//! Invariant: every round that goes on makes the store, nothing else in the loop may change the element, and the first
//! round is sure to load it.

use super::counters::Counters;
use crate::ir::{Block, Expr, ExprKind, Loop, Place, Span, Stmt, StmtKind, VisitorMut};
use crate::optimize::flat::{self, Locals, as_assignment, assignment, contains};
use crate::optimize::memory::{Access, Certain, Memory};
use crate::optimize::values::{Evaluator, Speller, Value};

/// Returns what must run ahead of the loop, which has no other way in.
pub fn carry_store<'a>(memory: &'a Memory<'a>, locals: &mut Locals, repeat: &mut Loop, span: Span) -> Option<Block> {
    let types = memory.context.types;
    let is_store = |stmt: &Stmt| as_assignment(stmt).is_some_and(|(place, _)| !memory.is_in_register(place));
    let position = repeat.body.iter().position(is_store)?;
    let (store, value) = as_assignment(&repeat.body[position])?;
    let is_plain = !store.volatile && !flat::is_bit_field(types, store) && !flat::is_action(value);
    let (store, mut twins) = (store.clone(), 0);
    let is_obstacle = |stmt: &Stmt| {
        twins += usize::from(as_assignment(stmt).is_some_and(|(place, _)| *place == store));
        twins > 1 || matches!(stmt.kind, StmtKind::Continue | StmtKind::Label(_))
    };
    (is_plain && !contains(repeat.body.iter().chain(&repeat.step), is_obstacle)).then_some(())?;

    let mut counters = Counters::of(memory, repeat).filter(|it| it.evolution.values.is_small(store.ty))?;
    repeat.body[..position].iter().filter_map(as_assignment).for_each(|(place, value)| counters.learn(place, value));
    let address = counters.address(&store);
    let step = counters.evolution.step(address).filter(|step| step.is_sure)?.amount;
    let back = counters.values().as_int(step).map(|step| -step).filter(|&back| back != 0)?;
    let back = counters.values().long(back as i64);
    let earlier = counters.values().offset(address, back);

    let mut certain = Certain::in_first_test(memory, repeat);
    certain.places.clear();
    certain.add_first_round(repeat);
    let mut loads = Loads { counters, store: &store, address: earlier, latest: None };
    certain.places.iter().any(|place| loads.is_carried(place)).then_some(())?;

    let mut speller = Speller::new(memory.context, locals, span);
    let latest = speller.new_local("latest", store.ty);
    let first = speller.spell(&loads.counters.evolution.values, earlier);
    speller.assign_perhaps_unset(latest.clone(), speller.place_at(first, store.ty).read());
    loads.latest = Some(latest.clone());
    repeat.body[..=position].iter_mut().for_each(|stmt| loads.stmt(stmt));
    let (at, value) = (repeat.body[position].span, flat::take_assigned_value(&mut repeat.body[position]));
    let handover = [assignment(latest.clone(), value, at), assignment(store.clone(), latest.read(), at)];
    repeat.body.splice(position..=position, handover);
    Some(match repeat.condition.clone().filter(|_| repeat.test_first) {
        Some(runs) => vec![flat::branch(runs, speller.output, Block::new(), span)],
        None => speller.output,
    })
}

struct Loads<'a, 's> {
    counters: Counters<'a>,
    store: &'s Place,
    /// Where the round before has stored.
    address: Value,
    latest: Option<Place>,
}

impl Loads<'_, '_> {
    fn is_carried(&mut self, place: &Place) -> bool {
        let memory = self.counters.memory;
        let is_like_store = place.ty == self.store.ty && !place.volatile && !memory.is_in_register(place);
        is_like_store
            && !flat::is_bit_field(memory.context.types, place)
            && self.counters.address(place) == self.address
            && {
                let access = Access::to(memory, place);
                !self.counters.effects.may_change(access.at(access.location.blurred()), Some(self.store))
            }
    }
}

impl VisitorMut for Loads<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        // An exception may arrive there after the store.
        if !matches!(stmt.kind, StmtKind::Cleanup(_)) {
            stmt.walk_mut(self);
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Read(place)
                if self.is_carried(place)
                    && let Some(latest) = &self.latest =>
            {
                *place = latest.clone()
            }
            _ => expr.walk_mut(self),
        }
    }
}
