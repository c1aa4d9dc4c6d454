//! The passes on loops.

mod bulk;
mod carry;
mod choices;
mod closed;
mod counters;
mod evolution;
mod hoist;
mod idiom;
mod induction;
mod overlap;
mod round;
pub mod unroll;
mod vectorize;
mod widen;

use super::context::Context;
use super::flat::{self, Locals, blocks_of};
use super::jumps::Jumps;
use super::memory::Memory;
use crate::ir::{Block, Body, Expr, ExprKind, LogicalOp, Loop, Span, Stmt, StmtKind};
pub use bulk::take_rounds_in_bulk;
pub use widen::widen_counters;

/// Replaces the loops that only count, from the innermost outwards.
pub fn skip_counting(memory: &Memory, locals: &mut Locals, block: &mut Block) {
    for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
        blocks_of(&mut stmt).into_iter().for_each(|inner| skip_counting(memory, locals, inner));
        match &stmt.kind {
            StmtKind::Loop(repeat) if let Some(finals) = closed::final_values(memory, locals, repeat, stmt.span) => {
                block.extend(finals);
            }
            _ => block.push(stmt),
        }
    }
}

/// Moves work out of the rounds, from the outermost loop inwards.
pub fn lighten_rounds(context: Context, body: &mut Body) {
    let (memory, jumps) = (Memory::new(context, body), Jumps::within(&body.block));
    lighten(&memory, &jumps, &mut body.locals, &mut body.block);
}

/// Of `while (a && b)`, only `a` is worth repeating at the bottom. And once that holds, the loads of `b` are certain.
fn split_test(repeat: &mut Loop, span: Span) {
    while let Some(Expr { kind: ExprKind::Logical(LogicalOp::And, first, second), .. }) =
        repeat.condition.as_mut().filter(|_| repeat.test_first)
    {
        let leave = vec![Stmt::new(StmtKind::Break, span)];
        repeat.body.insert(0, flat::branch(flat::not(flat::take(second)), leave, Block::new(), span));
        repeat.condition = Some(flat::take(first));
    }
}

fn lighten(memory: &Memory, jumps: &Jumps, locals: &mut Locals, block: &mut Block) {
    for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
        let span = stmt.span;
        match &mut stmt.kind {
            StmtKind::Loop(repeat) if !Jumps::of_loop(repeat).has_side_entry(jumps) => {
                split_test(repeat, span);
                let hoist::Hoisted { always, mut guarded, guard } = hoist::hoist(memory, locals, repeat, span);
                repeat.test_first &= guard.is_none();
                lighten(memory, jumps, locals, &mut repeat.body);
                guarded.extend(carry::carry_store(memory, locals, repeat, span).into_iter().flatten());
                induction::reduce(memory, locals, repeat, span, &mut guarded);
                choices::settle(memory, locals, repeat);
                guarded.push(stmt);
                block.extend(always);
                match guard {
                    Some(condition) => block.push(flat::branch(condition, guarded, Block::new(), span)),
                    None => block.append(&mut guarded),
                }
            }
            _ => {
                blocks_of(&mut stmt).into_iter().for_each(|inner| lighten(memory, jumps, locals, inner));
                block.push(stmt);
            }
        }
    }
}
