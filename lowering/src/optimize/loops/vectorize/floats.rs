//! Floating numbers in lanes. Each operation is the one that the program names, on the same operands.

use super::registers::{pairs, sse, view};
use super::{Group, Registers};
use crate::ir::{BinaryOp, Expr, SseOperation, TypeId};
use crate::optimize::values::{Node, Value};

impl Group<'_, '_> {
    pub(super) fn compute_floats(&mut self, value: Value) -> Option<Registers> {
        let (width, ty) = (self.values().size(value), self.context.vector_of(self.bulk.evolution.values.ty(value)));
        let sign = 1 << (8 * width - 1);
        let registers = match self.node(value) {
            Node::Load(_) => self.load(value)?,
            Node::Unary(_, operand) => self.on_bits(BinaryOp::Xor, operand, sign)?,
            Node::Magnitude(operand) => self.on_bits(BinaryOp::And, operand, sign - 1)?,
            Node::Binary(op, left, right) => {
                let operands = self.numbers(left, width)?.into_iter().zip(self.numbers(right, width)?);
                operands.map(|(left, right)| self.apply(op, left, right)).collect()
            }
            Node::Select(condition, then, otherwise) => match self.node(condition) {
                // With a NaN or two zeros these give their second operand, as the choice does.
                Node::Binary(BinaryOp::Less, low, high)
                    if [[then, otherwise], [otherwise, then]].contains(&[low, high]) =>
                {
                    use SseOperation::{MaxDoubles, MaxFloats, MinDoubles, MinFloats};
                    let op = [[MaxFloats, MinFloats], [MaxDoubles, MinDoubles]][usize::from(width == 8)]
                        [usize::from(then == low)];
                    let operands = self.numbers(then, width)?.into_iter().zip(self.numbers(otherwise, width)?);
                    operands.map(|operands| self.instruction(op, <[Expr; 2]>::from(operands), ty)).collect()
                }
                _ => self.select(condition, [then, otherwise], width, Self::numbers)?,
            },
            Node::Cast(operand) => self.convert(operand, width, ty)?,
            _ => return None,
        };
        Some(registers.into_iter().map(|register| view(register, ty)).collect())
    }

    pub(super) fn instruction(&mut self, op: SseOperation, operands: impl Into<Vec<Expr>>, ty: TypeId) -> Expr {
        self.cost += 1;
        sse(op, operands, ty)
    }

    fn on_bits(&mut self, op: BinaryOp, operand: Value, bits: i128) -> Option<Registers> {
        let width = self.values().size(operand);
        let lanes = self.numbers(operand, width)?.into_iter();
        Some(lanes.map(|it| self.wrapping(op, it, self.constant(width, |_| bits), width)).collect())
    }

    fn convert(&mut self, operand: Value, width: u64, ty: TypeId) -> Option<Registers> {
        if self.values().is_float(operand) {
            return match width {
                4 => self.out_of_doubles(SseOperation::DoublesToFloats, operand, ty),
                _ => {
                    self.numbers(operand, 4).map(|floats| self.doubles_from(SseOperation::FloatsToDoubles, floats, ty))
                }
            };
        }
        let ints = self.range(operand).fits(4, true).then(|| self.numbers(operand, 4))??;
        let ints: Registers = ints.into_iter().map(|register| self.signed(register, 4)).collect();
        Some(match width {
            4 => ints.into_iter().map(|it| self.instruction(SseOperation::IntsToFloats, [it], ty)).collect(),
            _ => self.doubles_from(SseOperation::IntsToDoubles, ints, ty),
        })
    }

    /// To `int`s.
    pub(super) fn truncate(&mut self, operand: Value) -> Option<Registers> {
        let ty = self.vector_type(4, true);
        if self.values().size(operand) == 8 {
            return self.out_of_doubles(SseOperation::TruncateDoubles, operand, ty);
        }
        let floats = self.numbers(operand, 4)?.into_iter();
        Some(floats.map(|it| self.instruction(SseOperation::TruncateFloats, [it], ty)).collect())
    }

    /// The instruction reads only the lower half of a register.
    fn doubles_from(&mut self, op: SseOperation, registers: Registers, ty: TypeId) -> Registers {
        let both_halves = |lower: Expr| {
            let upper = view(self.shuffle([lower.clone(), lower.clone()], 8, |_| 1), lower.ty);
            [lower, upper].map(|half| self.instruction(op, [half], ty))
        };
        registers.into_iter().flat_map(both_halves).collect()
    }

    /// The instruction fills only the lower half of a register.
    fn out_of_doubles(&mut self, op: SseOperation, operand: Value, ty: TypeId) -> Option<Registers> {
        let halves = self.numbers(operand, 8)?.into_iter().map(|it| self.instruction(op, [it], ty)).collect();
        Some(pairs(halves).map(|pair| self.shuffle(pair, 8, |lane| 2 * lane)).collect())
    }
}
