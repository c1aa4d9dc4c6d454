//! Integers and conditions in lanes. Each is computed in the narrowest lanes that give the bits which are wanted.

use super::ranges::Range;
use super::{Group, Registers, registers};
use crate::ir::BinaryOp::{self, Add, And, Divide, Multiply, Or, Remainder, ShiftLeft, ShiftRight, Subtract, Xor};
use crate::ir::{Expr, TypeId, UnaryOp};
use crate::optimize::context::VECTOR_SIZE;
use crate::optimize::flat::assignment;
use crate::optimize::values::{Node, Value};

impl Group<'_, '_> {
    pub(super) fn compute_integers(&mut self, value: Value, width: u64) -> Option<Registers> {
        let (node, size, range) = (self.node(value), self.values().size(value), self.range(value));
        if self.values().ty(value) == TypeId::BOOL && !matches!(node, Node::Load(_)) {
            let (masks, ones) = (self.masks(value, width)?, self.constant(width, |_| 1));
            return Some(masks.into_iter().map(|mask| self.wrapping(And, mask, ones.clone(), width)).collect());
        }
        let enough = range.lanes(self.narrowest)?.0.min(size);
        if enough < width && enough * self.count >= VECTOR_SIZE {
            return self.resized(value, width / 2, width, range);
        }
        match node {
            Node::Cast(operand) if self.values().is_float(operand) => {
                // The conversion gives an `int`. Any other type must lie within that.
                let ints = self.truncate(operand).filter(|_| range.fits(4, true))?;
                Some(self.resize(ints, 4, width, Some(if width > 4 { range } else { Range::ANY })))
            }
            Node::Cast(operand) if size < width => {
                let lanes = self.numbers(operand, width)?.into_iter();
                Some(lanes.map(|it| self.extend_within(it, width, size, range.least < 0)).collect())
            }
            _ if size < width => None,
            Node::Cast(operand) => self.numbers(operand, width),
            Node::Load(_) if width < size => self.resized(value, 2 * width, width, range),
            Node::Load(_) => self.load(value),
            Node::Initial(_) => self.counter(value, width),
            Node::Unary(op, operand) => {
                // To negate is to subtract from 0, and to complement is to subtract from -1.
                let start = self.constant(width, |_| -i128::from(op == UnaryOp::Complement));
                let lanes = self.numbers(operand, width)?.into_iter();
                Some(lanes.map(|it| self.wrapping(Subtract, start.clone(), it, width)).collect())
            }
            Node::Binary(Multiply, left, right) if let Some(count) = self.logarithm(right) => {
                let shifted = self.values().with(ShiftLeft, left, count);
                self.numbers(shifted, width)
            }
            Node::Binary(Multiply, left, right) if width == 1 => {
                // A product of bytes has yet to wrap, so its range says nothing of the wider lanes.
                let range = if size == 1 { Range::ANY } else { range };
                self.pairwise(Multiply, left, right, 2).map(|products| self.narrow(products, 2, range))
            }
            Node::Binary(op @ (Add | Subtract | Multiply | And | Or | Xor), left, right) => {
                self.pairwise(op, left, right, width)
            }
            Node::Offset(root, distance) => self.pairwise(Add, root, distance, width),
            Node::Binary(op @ (ShiftLeft | ShiftRight), operand, count) => {
                self.shifted(op, operand, count, width, range)
            }
            Node::Binary(op @ (Divide | Remainder), dividend, divisor) => {
                let same = self.without_division(op, dividend, divisor)?;
                self.numbers(same, width)
            }
            Node::Select(condition, then, otherwise) => self.select(condition, [then, otherwise], width, Self::numbers),
            Node::Extreme(op, left, right) => {
                let (own, is_signed) = self.range(left).union(self.range(right)).lanes(width)?;
                let operands = self.numbers(left, own)?.into_iter().zip(self.numbers(right, own)?);
                let chosen = operands.map(|(left, right)| self.extreme(op, [left, right], own, is_signed)).collect();
                Some(self.resize(chosen, own, width, Some(range)))
            }
            Node::Magnitude(operand) => {
                let negated = self.values().unary(UnaryOp::Negate, operand);
                let ty = self.values().ty(value);
                let greater = self.values().intern(Node::Extreme(BinaryOp::Greater, operand, negated), ty);
                self.ranges.insert(greater, range);
                self.numbers(greater, width)
            }
            _ => None,
        }
    }

    fn resized(&mut self, value: Value, from: u64, to: u64, range: Range) -> Option<Registers> {
        let registers = self.numbers(value, from)?;
        Some(self.resize(registers, from, to, Some(range)))
    }

    fn pairwise(&mut self, op: BinaryOp, left: Value, right: Value, width: u64) -> Option<Registers> {
        let operands = self.numbers(left, width)?.into_iter().zip(self.numbers(right, width)?);
        Some(operands.map(|(left, right)| self.wrapping(op, left, right, width)).collect())
    }

    pub(super) fn select(
        &mut self,
        condition: Value,
        [then, otherwise]: [Value; 2],
        width: u64,
        lanes: fn(&mut Self, Value, u64) -> Option<Registers>,
    ) -> Option<Registers> {
        let arms = lanes(self, then, width)?.into_iter().zip(lanes(self, otherwise, width)?);
        let choices = self.masks(condition, width)?.into_iter().zip(arms);
        Some(choices.map(|(mask, (then, otherwise))| self.choose(mask, then, otherwise, width)).collect())
    }

    fn logarithm(&mut self, value: Value) -> Option<i128> {
        self.values().as_int(value).filter(|&it| it > 0 && it.count_ones() == 1).map(|it| it.ilog2().into())
    }

    /// A variable that steps gets registers that step.
    fn counter(&mut self, value: Value, width: u64) -> Option<Registers> {
        let (step, span) = (i128::from(self.bulk.evolution.constant_step(value)?), self.bulk.speller.span);
        let (count, length, goes_down) = (self.count, VECTOR_SIZE / width, self.bulk.goes_down);
        let first = self.spread(value, super::Shape::Number(width));
        let register = |start: u64| {
            let round = |lane: u64| if goes_down { count - 1 - start - lane } else { start + lane };
            let lanes =
                self.wrapping(Add, first.clone(), self.constant(width, |it| step * i128::from(round(it))), width);
            let place = self.bulk.speller.declare("counts", lanes);
            let next =
                self.wrapping(Add, place.clone().read(), self.constant(width, |_| step * i128::from(count)), width);
            self.advances.push(assignment(place.clone(), next, span));
            place.read()
        };
        Some((0..count).step_by(length as usize).map(register).collect())
    }

    fn shifted(&mut self, op: BinaryOp, operand: Value, count: Value, width: u64, range: Range) -> Option<Registers> {
        let (size, counts) = (self.values().size(operand), self.range(count));
        let most = counts.greatest.clamp(0, 8 * i128::from(size) - 1) as u64;
        // A count is taken modulo the bits of a lane, and a shift to the right brings in the bits above those wanted.
        let least_width = width.max(most / 8 + 1).max(2).next_power_of_two().min(size);
        let whole = self.range(operand).lanes(least_width)?;
        let enough = (width + most.div_ceil(8)).next_power_of_two();
        let (own, is_signed, range) = match op {
            ShiftLeft => (least_width, false, range),
            _ if enough < whole.0 => (enough, false, Range::ANY),
            _ => (whole.0, whole.1, range),
        };
        let count = self.values().cast(count, TypeId::INT);
        let count = self.bulk.evolution.is_fixed(count).then(|| self.bulk.name(count, "count"))?;
        let (lanes, ty) = (self.numbers(operand, own)?.into_iter(), self.vector_type(own, is_signed));
        let shifted = lanes.map(|it| self.shift(op, registers::view(it, ty), count.clone())).collect();
        Some(self.resize(shifted, own, width, Some(range)))
    }

    /// The same number by shifts and multiplications, for a constant divisor.
    fn without_division(&mut self, op: BinaryOp, dividend: Value, divisor: Value) -> Option<Value> {
        let (range, logarithm) = (self.range(dividend), self.logarithm(divisor));
        let values = self.values();
        let (ty, divisor) = (values.ty(dividend), values.as_int(divisor).filter(|&divisor| divisor > 0)?);
        let quotient = match logarithm {
            Some(_) if range.least >= 0 && op == Remainder => return Some(values.with(And, dividend, divisor - 1)),
            Some(count) if range.least >= 0 => values.with(ShiftRight, dividend, count),
            Some(count) => {
                let signs = values.with(ShiftRight, dividend, 8 * i128::from(values.size(dividend)) - 1);
                let bias = values.with(And, signs, divisor - 1);
                let biased = values.binary(Add, dividend, bias);
                values.with(ShiftRight, biased, count)
            }
            None if range.least >= 0 && range.fits(4, true) => {
                // A reciprocal that is rounded up is exact while its error, times the dividend, is below one.
                let factor = |count: i128| ((1 << count) + divisor - 1) / divisor;
                let count =
                    (1..64).find(|&count| (factor(count) * divisor - (1 << count)) * range.greatest < 1 << count)?;
                let wide =
                    Some(values.cast(dividend, TypeId::SIZE)).filter(|_| factor(count) * range.greatest < 1 << 64)?;
                let scaled = values.with(Multiply, wide, factor(count));
                let quotient = values.with(ShiftRight, scaled, count);
                values.cast(quotient, ty)
            }
            None => return None,
        };
        let multiple = values.with(Multiply, quotient, divisor);
        Some(if op == Divide { quotient } else { values.binary(Subtract, dividend, multiple) })
    }

    pub(super) fn compute_masks(&mut self, condition: Value, width: u64) -> Option<Registers> {
        match self.node(condition) {
            Node::Unary(UnaryOp::Not, opposite) => {
                Some(self.masks(opposite, width)?.into_iter().map(|mask| self.invert(mask)).collect())
            }
            Node::Binary(op @ (And | Or | Xor), left, right) => {
                let operands = self.masks(left, width)?.into_iter().zip(self.masks(right, width)?);
                Some(operands.map(|(left, right)| self.wrapping(op, left, right, width)).collect())
            }
            Node::Select(inner, then, otherwise) => self.select(inner, [then, otherwise], width, Self::masks),
            Node::Binary(op, left, right) if op.is_comparison() => self.comparison(op, left, right, width),
            Node::Load(_) => {
                let zero = self.values().truth(false);
                self.comparison(BinaryOp::Less, zero, condition, width)
            }
            _ => None,
        }
    }

    fn comparison(&mut self, op: BinaryOp, left: Value, right: Value, width: u64) -> Option<Registers> {
        let (own, ty) = if self.values().is_float(left) {
            (self.values().size(left), self.context.vector_of(self.bulk.evolution.values.ty(left)))
        } else {
            let (own, is_signed) = self.range(left).union(self.range(right)).lanes(self.narrowest)?;
            (own, self.vector_type(own, is_signed))
        };
        let operands = self.numbers(left, own)?.into_iter().zip(self.numbers(right, own)?);
        let masks: Vec<Expr> =
            operands.map(|(left, right)| self.compare(op, registers::view(left, ty), right, own)).collect();
        Some(self.resize(masks, own, width, None))
    }
}
