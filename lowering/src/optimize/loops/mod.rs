//! The passes on loops.

mod bulk;
mod carry;
mod choices;
mod closed;
mod counters;
mod evolution;
mod groups;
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

/// Moves work out of the rounds, from the outermost loop inwards. `in_bulk` has the loops that are left few to do.
pub fn lighten_rounds(context: Context, body: &mut Body, in_bulk: &[Span]) {
    let (memory, jumps) = (Memory::new(context, body), Jumps::within(&body.block));
    Lightener { memory: &memory, jumps, locals: &mut body.locals, in_bulk }.block(&mut body.block, false);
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

struct Lightener<'a> {
    memory: &'a Memory<'a>,
    jumps: Jumps,
    locals: &'a mut Locals,
    in_bulk: &'a [Span],
}

impl Lightener<'_> {
    fn block(&mut self, block: &mut Block, is_in_loop: bool) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            let (memory, span) = (self.memory, stmt.span);
            match &mut stmt.kind {
                StmtKind::Loop(repeat) if !Jumps::of_loop(repeat).has_side_entry(&self.jumps) => {
                    split_test(repeat, span);
                    let may_grow = is_in_loop && repeat.test_first && !self.in_bulk.contains(&span);
                    let hoist::Hoisted { always, mut guarded, guard } = hoist::hoist(memory, self.locals, repeat, span);
                    repeat.test_first &= guard.is_none();
                    self.block(&mut repeat.body, true);
                    guarded.extend(carry::carry_store(memory, self.locals, repeat, span).into_iter().flatten());
                    induction::reduce(memory, self.locals, repeat, span, &mut guarded);
                    choices::settle(memory, self.locals, repeat);
                    if may_grow && let Some(groups) = groups::in_groups(memory, self.locals, repeat, span) {
                        guarded.extend(groups);
                        repeat.test_first = true;
                    }
                    guarded.push(stmt);
                    block.extend(always);
                    match guard {
                        Some(condition) => block.push(flat::branch(condition, guarded, Block::new(), span)),
                        None => block.append(&mut guarded),
                    }
                }
                _ => {
                    blocks_of(&mut stmt).into_iter().for_each(|inner| self.block(inner, is_in_loop));
                    block.push(stmt);
                }
            }
        }
    }
}
