//! Makes sure that rounds which are done together do not meet in memory: by what [`Memory`](crate::optimize::memory)
//! knows, or else by a test at run time.
//!
//! Of a group of rounds, all loads are done first and then the stores. So `a[i] = a[i + 1]` is fine, and
//! `a[i + 1] = a[i]` is not. A fixed cell is loaded before all rounds, and stored after them.

use super::bulk::Bulk;
use super::round::Cell;
use crate::ir::{BinaryOp, TypeId};
use crate::optimize::memory::Access;
use crate::optimize::values::{Node, Value};

/// More tests would cost a short loop more than it gains.
const TEST_LIMIT: usize = 16;
const MOST_ROUNDS: i128 = i32::MAX as i128;

#[derive(Clone, Copy)]
struct Party {
    address: Value,
    start: Value,
    size: u64,
    access: Access,
    is_stream: bool,
    is_written: bool,
    is_read_late: bool,
    is_met_late: bool,
}

impl Bulk<'_> {
    /// `group` rounds are done together, or with `None` all of them.
    pub fn require_apart(&mut self, rounds: Value, group: Option<u64>) -> Option<()> {
        // The round that is left to the loop must not read a cell whose stores have been left out.
        let rounds = self.evolution.values.with(BinaryOp::Add, rounds, self.spares_a_round.into());
        let party = |cell: &Cell, is_stream| {
            let Cell { address, start, access, is_read_late, is_met_late, .. } = *cell;
            let (size, is_written) = (self.evolution.values.size(start), self.is_written(cell));
            Party { address, start, size, access, is_stream, is_written, is_read_late, is_met_late }
        };
        let parties: Vec<_> =
            self.streams.iter().map(|it| party(it, true)).chain(self.fixed.iter().map(|it| party(it, false))).collect();
        let (mut tests, mut may_change_bound) = (Vec::new(), false);
        for (position, &store) in parties.iter().enumerate().filter(|(_, it)| it.is_written) {
            let others = parties.iter().enumerate().filter(|&(index, it)| !it.is_written || index > position);
            for (_, &other) in others {
                // Storage may be used again for another type, so two stores keep their order whatever their types.
                let access = if other.is_written { Access::untyped(other.access.location) } else { other.access };
                if !store.access.may_overlap(access, self.memory) {
                    continue;
                }
                if other.is_met_late && !other.is_stream && self.steers_a_hazard(other.start) {
                    return None;
                }
                may_change_bound |= !other.is_stream && self.evolution.values.dependents(other.start).contains(rounds);
                tests.push(self.are_apart(store, other, rounds, group));
            }
        }
        // A bound that the loop overwrites may be any number, and the extent of a stream must not wrap.
        tests.extend(may_change_bound.then(|| self.evolution.values.with(BinaryOp::Less, rounds, MOST_ROUNDS)));
        tests.retain(|&test| self.evolution.values.as_int(test) != Some(1));
        let values = &mut self.evolution.values;
        let all = tests.iter().fold(values.truth(true), |all, &test| values.binary(BinaryOp::And, all, test));
        self.require(all).filter(|()| tests.len() <= TEST_LIMIT)
    }

    /// Whether a load or a division that comes before the tests could fault, were this value out of date.
    fn steers_a_hazard(&mut self, value: Value) -> bool {
        let dependents = self.evolution.values.dependents(value);
        dependents.iter().any(|user| match self.evolution.values[user] {
            Node::Load(operand) | Node::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, operand) => {
                dependents.contains(operand) && self.evolution.is_fixed(operand)
            }
            _ => false,
        })
    }

    fn are_apart(&mut self, store: Party, other: Party, rounds: Value, group: Option<u64>) -> Value {
        let Some(group) = group.filter(|_| store.is_stream && other.is_stream && store.size == other.size) else {
            let [(first, own), (second, others)] = [store, other].map(|party| self.extent(party, rounds));
            let values = &mut self.evolution.values;
            let [before, after] = [(first, second, own), (second, first, others)].map(|(low, high, length)| {
                let gap = values.difference(high, low, 1);
                let gap = values.cast(gap, TypeId::SIZE);
                values.binary(BinaryOp::GreaterEqual, gap, length)
            });
            return values.binary(BinaryOp::And, before, after);
        };
        // How far the store runs ahead must not lie strictly between `least` and the width of a group.
        let width = i128::from(group * store.size);
        let least = match other {
            Party { is_written: true, .. } => -width,
            Party { is_read_late: true, .. } => -i128::from(store.size),
            _ => 0,
        };
        let (ahead, behind) = if self.goes_down { (other, store) } else { (store, other) };
        let values = &mut self.evolution.values;
        let lead = values.difference(ahead.address, behind.address, 1);
        let lead = values.cast(lead, TypeId::SIZE);
        let excess = values.with(BinaryOp::Subtract, lead, least + 1);
        values.with(BinaryOp::GreaterEqual, excess, width - least - 1)
    }

    /// The first of the bytes that all rounds touch, and how many they are.
    fn extent(&mut self, party: Party, rounds: Value) -> (Value, Value) {
        if !party.is_stream {
            return (party.address, self.evolution.values.int(party.size.into(), TypeId::SIZE));
        }
        let length = self.evolution.values.with(BinaryOp::Multiply, rounds, party.size.into());
        (self.lowest(party.address, party.size, rounds), length)
    }
}
