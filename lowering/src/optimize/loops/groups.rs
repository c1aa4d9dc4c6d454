//! Does the rounds of a short counted loop four at a time, where vectors cannot. The loop itself does the rest.
//!
//! ```text
//!                                     for (groups = (n - i) / 4; groups != 0; groups = groups - 1) {
//!                                         sum += a[i]; sum += a[i + 1]; sum += a[i + 2]; sum += a[i + 3];
//!                                         i = i + 4;
//!                                     }
//! for (; i < n; i = i + 1)            for (; i < n; i = i + 1)
//!     sum += a[i];                        sum += a[i];
//! ```
//!
//! Invariant: only rounds whose test is sure to hold lose it, and each does what it did, in the same order.

use super::counters::Counters;
use crate::ir::{BinaryOp, Block, Expr, ExprKind, LocalId, Loop, Span, Stmt, StmtKind, TypeId, VisitorMut};
use crate::optimize::flat::{self, Locals, as_assignment, as_local_read, assignment};
use crate::optimize::fold::{self, Assumption};
use crate::optimize::memory::Memory;
use crate::optimize::summary;
use crate::optimize::values::{Evaluator, Speller};

const ROUNDS: i128 = 4;
/// Beside a longer round, its test costs little.
const SIZE_LIMIT: u32 = 12;

/// Returns what goes ahead of the loop, which must then test before its first round.
pub fn in_groups<'a>(memory: &'a Memory<'a>, locals: &mut Locals, repeat: &mut Loop, span: Span) -> Option<Block> {
    let is_plain = |stmt: &Stmt| as_assignment(stmt).is_some_and(|(_, value)| !flat::is_action(value));
    repeat.body.iter().chain(&repeat.step).all(is_plain).then_some(())?;
    let round = [repeat.body.as_slice(), &repeat.step].concat();
    (summary::size_of(memory.context, locals, &round) <= SIZE_LIMIT).then_some(())?;
    let mut counters = Counters::of(memory, repeat)?;
    let condition = counters.value(repeat.condition.as_ref()?);
    let rounds = counters.evolution.rounds_while(condition).filter(|_| counters.evolution.unproven.is_empty())?;

    // A constant step is put off to the end of the group, and meanwhile added to each read.
    let steps: Vec<_> = round.iter().map(|stmt| constant_step(&counters, stmt)).collect();
    let (mut body, mut owed) = (Block::new(), vec![0; round.len()]);
    for (position, stmt) in (0..ROUNDS).flat_map(|_| round.iter().enumerate()) {
        if let Some((_, step)) = steps[position] {
            owed[position] += step;
            continue;
        }
        let mut stmt = stmt.clone();
        for (local, distance) in debts(&steps, &owed) {
            Assumption { memory, local, value: &advanced(memory, locals, local, distance)? }.stmt(&mut stmt);
        }
        body.push(stmt);
    }
    for (local, distance) in debts(&steps, &owed) {
        body.push(assignment(flat::local_place(locals, local), advanced(memory, locals, local, distance)?, span));
    }

    let mut speller = Speller::new(memory.context, locals, span);
    let count = counters.values().with(BinaryOp::Divide, rounds, ROUNDS);
    let count = speller.spell(&counters.evolution.values, count);
    let groups = speller.declare("groups", count);
    let with = |op, number| groups.clone().read().binary(op, Expr::int(number, TypeId::SIZE));
    let step = vec![assignment(groups.clone(), with(BinaryOp::Subtract, 1), span)];
    let group = Loop { condition: Some(with(BinaryOp::NotEqual, 0)), test_first: true, body, step };
    speller.output.push(Stmt::new(StmtKind::Loop(Box::new(group)), span));
    Some(speller.output)
}

/// The counter and its step, if a statement only adds a small constant to one.
fn constant_step(counters: &Counters, stmt: &Stmt) -> Option<(LocalId, i128)> {
    let (place, value) = as_assignment(stmt)?;
    let local = flat::as_local(place).filter(|local| counters.locals.contains(local))?;
    let (old, step) = match &value.kind {
        ExprKind::Binary(BinaryOp::Add, old, step) | ExprKind::PointerAdd(old, step) => (old, step.as_int()?),
        ExprKind::Binary(BinaryOp::Subtract, old, step) => (old, -step.as_int()?),
        _ => return None,
    };
    (as_local_read(old) == Some(local) && i16::try_from(step).is_ok()).then_some((local, step))
}

fn debts(steps: &[Option<(LocalId, i128)>], owed: &[i128]) -> Vec<(LocalId, i128)> {
    steps.iter().zip(owed).filter_map(|(step, &owed)| step.filter(|_| owed != 0).map(|it| (it.0, owed))).collect()
}

fn advanced(memory: &Memory, locals: &Locals, counter: LocalId, distance: i128) -> Option<Expr> {
    let old = flat::local_place(locals, counter).read();
    if memory.context.is_pointer(old.ty) {
        return Some(old.offset(Expr::int(distance, TypeId::LONG)));
    }
    let distance = fold::integer(memory.context, distance, old.ty)?;
    Some(old.binary(BinaryOp::Add, distance))
}
