//! Hands the [bulk](super::bulk) of a loop that only fills or copies an array to the C library.
//!
//! ```text
//! for (; i < n; i = i + 1)        memset(&counts[i], 0, rounds * 4);
//!     counts[i] = 0;
//! ```
//!
//! Invariant: the loop stores to one array in every round, and no other cell that it touches lies within that.

use super::bulk::Bulk;
use crate::ir::{BinaryOp, Expr, ExprKind, Intrinsic, Stmt, StmtKind, TypeId};
use crate::optimize::values::{Node, Value};

/// A loop that ends sooner is quicker than a call.
const FEWEST_ROUNDS: u64 = 8;

pub struct Idiom {
    intrinsic: Intrinsic,
    to: Value,
    /// A byte, or an address.
    from: Value,
    size: u64,
}

pub fn recognize(bulk: &mut Bulk) -> Option<Idiom> {
    let mut written = bulk.streams.iter().filter(|stream| bulk.is_written(stream));
    let stream = written.next().filter(|_| written.next().is_none() && bulk.totals.is_empty())?;
    let (to, value, values) = (stream.address, stream.end, &bulk.evolution.values);
    if values.as_int(stream.is_written).is_none() || bulk.memory.context.knowledge.defines_block_moves {
        return None;
    }
    let size = values.size(value);
    let source = bulk.streams.iter().find(|other| other.start == value);
    let (intrinsic, from) = match values[value] {
        Node::Int(0) | Node::Float(0) => (Intrinsic::MemorySet, bulk.evolution.values.long(0)),
        Node::Int(-1) => (Intrinsic::MemorySet, value),
        // Arrays that may overlap are left to vectors, for which more kinds of overlap do no harm.
        _ if let Some(source) = source => {
            let are_apart = !bulk.memory.may_overlap(source.access.location, stream.access.location);
            are_apart.then_some((Intrinsic::MemoryCopy, source.address))?
        }
        _ => (size == 1 && bulk.evolution.is_fixed(value)).then_some((Intrinsic::MemorySet, value))?,
    };
    Some(Idiom { intrinsic, to, from, size })
}

impl Idiom {
    /// Gives how many rounds are done.
    pub fn emit(self, bulk: &mut Bulk) -> Option<Value> {
        let rounds = bulk.require_rounds(FEWEST_ROUNDS)?;
        bulk.require_apart(rounds, None)?;
        let from = match self.intrinsic {
            Intrinsic::MemorySet => bulk.evolution.values.cast(self.from, TypeId::INT),
            _ => bulk.lowest(self.from, self.size, rounds),
        };
        let to = bulk.lowest(self.to, self.size, rounds);
        let length = bulk.evolution.values.with(BinaryOp::Multiply, rounds, self.size.into());
        let call = ExprKind::Intrinsic(self.intrinsic, [to, from, length].map(|it| bulk.spell(it)).into());
        bulk.speller.output.push(Stmt::new(StmtKind::Expr(Expr::new(call, TypeId::VOID)), bulk.speller.span));
        Some(rounds)
    }
}
