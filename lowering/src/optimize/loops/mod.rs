//! The passes on loops.

mod bulk;
mod evolution;
mod hoist;
mod idiom;
mod induction;
mod overlap;
mod round;
pub mod unroll;
mod vectorize;

use super::context::Context;
use super::flat::{self, Locals, blocks_of};
use super::jumps::Jumps;
use super::memory::Memory;
use crate::ir::{Block, Body, StmtKind};
pub use bulk::take_rounds_in_bulk;

/// Moves work out of the rounds, from the outermost loop inwards.
pub fn lighten_rounds(context: Context, body: &mut Body) {
    let (memory, jumps) = (Memory::new(context, body), Jumps::within(&body.block));
    lighten(&memory, &jumps, &mut body.locals, &mut body.block);
}

fn lighten(memory: &Memory, jumps: &Jumps, locals: &mut Locals, block: &mut Block) {
    for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
        let span = stmt.span;
        match &mut stmt.kind {
            StmtKind::Loop(repeat) if !Jumps::of_loop(repeat).has_side_entry(jumps) => {
                let hoist::Hoisted { always, mut guarded, guard } = hoist::hoist(memory, locals, repeat, span);
                lighten(memory, jumps, locals, &mut repeat.body);
                induction::reduce(memory, locals, repeat, span, &mut guarded);
                repeat.test_first &= guard.is_none();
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
