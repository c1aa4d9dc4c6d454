//! The least and the greatest that an integer can be. C computes in `int`s, but a sum of bytes needs only two bytes a
//! lane, and so half the registers.

use super::Group;
use crate::ir::{BinaryOp, UnaryOp};
use crate::optimize::values::{Node, Value};

#[derive(Clone, Copy)]
pub struct Range {
    pub least: i128,
    pub greatest: i128,
}

impl Range {
    pub const MASK: Self = Self { least: -1, greatest: 0 };
    pub const ANY: Self = Self { least: i64::MIN as i128, greatest: u64::MAX as i128 };

    fn spanning(numbers: impl IntoIterator<Item = i128>) -> Self {
        let empty = Self { least: i128::MAX, greatest: i128::MIN };
        numbers.into_iter().fold(empty, |range, number| range.union(Self { least: number, greatest: number }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    pub fn fits(self, width: u64, is_signed: bool) -> bool {
        let half = 1 << (8 * width - 1);
        if is_signed {
            -half <= self.least && self.greatest < half
        } else {
            0 <= self.least && self.greatest < 2 * half
        }
    }

    /// The narrowest lanes of at least this width that hold it, and whether they are signed.
    pub fn lanes(self, least_width: u64) -> Option<(u64, bool)> {
        let widths = [1, 2, 4, 8].into_iter().filter(|&width| width >= least_width);
        widths.flat_map(|width| [(width, true), (width, false)]).find(|&(width, is_signed)| self.fits(width, is_signed))
    }

    /// For an operation that is monotonic in each operand.
    pub fn combined(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [self.least, self.greatest].map(|own| [other.least, other.greatest].map(|it| operation(own, it)));
        Self::spanning(corners.into_iter().flatten())
    }
}

impl Group<'_, '_> {
    pub(super) fn range(&mut self, value: Value) -> Range {
        if let Some(&known) = self.ranges.get(&value) {
            return known;
        }
        let ty = self.values().ty(value);
        let limits = self.values().limits(ty);
        let unwrapped =
            self.unwrapped_range(value).filter(|it| limits.contains(&it.least) && limits.contains(&it.greatest));
        let range = unwrapped.unwrap_or(Range { least: *limits.start(), greatest: *limits.end() });
        self.ranges.insert(value, range);
        range
    }

    fn unwrapped_range(&mut self, value: Value) -> Option<Range> {
        let node = self.node(value);
        if node.operands().into_iter().any(|operand| self.values().is_float(operand)) {
            return None;
        }
        Some(match node {
            Node::Int(number) => Range::spanning([number]),
            Node::Cast(operand) => self.range(operand),
            Node::Unary(UnaryOp::Negate, operand) => self.range(operand).combined(Range::MASK, |number, _| -number),
            Node::Magnitude(operand) => {
                let Range { least, greatest } = self.range(operand);
                Range::spanning([0, least.abs(), greatest.abs()])
            }
            Node::Select(_, then, otherwise) => self.range(then).union(self.range(otherwise)),
            Node::Extreme(BinaryOp::Less, left, right) => self.range(left).combined(self.range(right), i128::min),
            Node::Extreme(_, left, right) => self.range(left).combined(self.range(right), i128::max),
            Node::Binary(op, left, right) => {
                let bits = 8 * i128::from(self.values().size(value));
                binary(op, self.range(left), self.range(right), bits)?
            }
            _ => return None,
        })
    }
}

fn binary(op: BinaryOp, left: Range, right: Range, bits: i128) -> Option<Range> {
    let is_count = 0 <= right.least && right.greatest < bits;
    Some(match op {
        BinaryOp::Add => left.combined(right, i128::saturating_add),
        BinaryOp::Subtract => left.combined(right, i128::saturating_sub),
        BinaryOp::Multiply => left.combined(right, i128::saturating_mul),
        BinaryOp::Divide if right.least > 0 => left.combined(right, |dividend, divisor| dividend / divisor),
        BinaryOp::Remainder if right.least > 0 => {
            Range { least: left.least.clamp(1 - right.greatest, 0), greatest: right.greatest - 1 }
        }
        BinaryOp::ShiftLeft if is_count => left.combined(right, |number, count| number.saturating_mul(1 << count)),
        BinaryOp::ShiftRight if is_count => left.combined(right, |number, count| number >> count),
        BinaryOp::And => {
            Range { least: 0, greatest: [left, right].iter().filter(|it| it.least >= 0).map(|it| it.greatest).min()? }
        }
        BinaryOp::Or | BinaryOp::Xor if left.union(right).least >= 0 => {
            Range { least: 0, greatest: (left.union(right).greatest as u128 + 1).next_power_of_two() as i128 - 1 }
        }
        _ => return None,
    })
}
