//! Replaces a loop that does nothing but count by the values that it would leave.
//!
//! ```text
//! for (; i < n; i = i + 1)        rounds = i < n ? n - i : 0;
//!     x = x + k;                  x = x + k * rounds; i = i + rounds;
//! ```
//!
//! Invariant: the loop touches no memory, cannot trap, and has one way out, after a number of rounds that is exact.

use super::round::Round;
use crate::ir::{BinaryOp, Block, Expr, Loop, Place, Span, Stmt, StmtKind, TypeId};
use crate::optimize::flat::{self, Locals, as_assignment};
use crate::optimize::memory::Memory;
use crate::optimize::values::Speller;

pub fn final_values<'a>(memory: &'a Memory<'a>, locals: &'a mut Locals, repeat: &Loop, span: Span) -> Option<Block> {
    let is_harmless = |expr: &Expr| memory.is_harmless(expr, |_| true);
    let only_counts = |stmt: &Stmt| match (&stmt.kind, as_assignment(stmt)) {
        (StmtKind::Expr(_), Some((place, value))) => memory.is_in_register(place) && is_harmless(value),
        _ => false,
    };
    let is_tested = repeat.test_first && repeat.condition.as_ref().is_some_and(is_harmless);
    (is_tested && repeat.body.iter().chain(&repeat.step).all(only_counts)).then_some(())?;
    let Round { mut evolution, conditions, variables, .. } = Round::of(memory, locals, repeat)?;
    let [condition] = conditions[..] else { return None };
    let rounds = evolution.exact_rounds_while(condition)?;

    let mut finals = Vec::new();
    // What an inner loop has left behind is newer than `memory`, and each round sets it before it is read.
    let is_known = |place: &Place| flat::as_local(place).is_some_and(|local| memory.usage.locals[local].is_named());
    for (place, start, end) in variables.into_iter().filter(|(place, ..)| is_known(place)) {
        let last = if evolution.is_fixed(end) {
            let runs = evolution.values.cast(rounds, TypeId::BOOL);
            evolution.values.select(runs, end, start)
        } else {
            let (step, values) = (evolution.wrapping_step(start)?, &mut evolution.values);
            let [first, step] = [start, step].map(|value| values.cast(value, TypeId::SIZE));
            let distance = values.binary(BinaryOp::Multiply, step, rounds);
            (!memory.context.is_pointer(place.ty)).then(|| values.binary(BinaryOp::Add, first, distance))?
        };
        finals.push((place, last));
    }

    // Each is worked out before any variable changes.
    let mut speller = Speller::new(memory.context, locals, span);
    speller.name(&evolution.values, rounds, "rounds");
    let finals: Vec<_> =
        finals.into_iter().map(|(place, it)| (place, speller.name(&evolution.values, it, "last"))).collect();
    finals.into_iter().for_each(|(place, last)| speller.assign_perhaps_unset(place, last));
    Some(speller.output)
}
