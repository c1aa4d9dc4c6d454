//! Unary and binary operators on each kind of scalar.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{I32, I128};
use cranelift_codegen::ir::{InstBuilder, Value};
use glassc_lowering::ir::{BinaryOp, UnaryOp};

use super::emitter::Emitter;
use super::scalar::{Scalar, WIDE};
use crate::routine::{FLAG_BELOW, FLAG_EQUAL, FLAG_UNORDERED, X87};

const EXTENDED_SIGN: u128 = 1 << 79;
const QUAD_SIGN: u128 = 1 << 127;

impl Emitter<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, scalar: Scalar, value: Value) -> Value {
        match (op, scalar) {
            (_, Scalar::Vector { ty, .. }) => self.vector_unary(op, ty, value),
            (UnaryOp::Not, _) => self.ins().icmp_imm_u(IntCC::Equal, value, 0),
            (UnaryOp::Complement, _) => self.ins().bnot(value),
            (UnaryOp::Negate, Scalar::Bool | Scalar::Int { .. }) => self.ins().ineg(value),
            (UnaryOp::Negate, Scalar::Float(_)) => self.ins().fneg(value),
            (UnaryOp::Negate, Scalar::Extended | Scalar::Quad) => {
                let sign = self.constant(WIDE, if scalar == Scalar::Quad { QUAD_SIGN } else { EXTENDED_SIGN });
                self.ins().bxor(value, sign)
            }
        }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, scalar: Scalar, left: Value, right: Value) -> Value {
        match scalar {
            Scalar::Bool | Scalar::Int { .. } => self.integer_binary(op, scalar.is_signed(), left, right),
            Scalar::Float(_) => self.float_binary(op, left, right),
            Scalar::Extended => self.extended_binary(op, left, right),
            Scalar::Quad => self.quad_binary(op, left, right),
            Scalar::Vector { ty, is_signed } => {
                let right = if self.type_of(right).is_vector() { self.view(right, ty) } else { right };
                let (left, lane) = (self.view(left, ty), ty.lane_type());
                let lane = if lane.is_float() { Scalar::Float(lane) } else { Scalar::Int { ty: lane, is_signed } };
                let result = self.binary(op, lane, left, right);
                self.view(result, WIDE)
            }
        }
    }

    fn integer_binary(&mut self, op: BinaryOp, is_signed: bool, left: Value, right: Value) -> Value {
        let comparison = match op {
            BinaryOp::Add => return self.ins().iadd(left, right),
            BinaryOp::Subtract => return self.ins().isub(left, right),
            BinaryOp::Multiply => return self.ins().imul(left, right),
            BinaryOp::And => return self.ins().band(left, right),
            BinaryOp::Or => return self.ins().bor(left, right),
            BinaryOp::Xor => return self.ins().bxor(left, right),
            BinaryOp::Divide | BinaryOp::Remainder => return self.divide(op, is_signed, left, right),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => return self.shift(op, is_signed, left, right),
            BinaryOp::Equal => IntCC::Equal,
            BinaryOp::NotEqual => IntCC::NotEqual,
            BinaryOp::Less => IntCC::SignedLessThan,
            BinaryOp::LessEqual => IntCC::SignedLessThanOrEqual,
            BinaryOp::Greater => IntCC::SignedGreaterThan,
            BinaryOp::GreaterEqual => IntCC::SignedGreaterThanOrEqual,
        };
        self.ins().icmp(if is_signed { comparison } else { comparison.unsigned() }, left, right)
    }

    fn divide(&mut self, op: BinaryOp, is_signed: bool, left: Value, right: Value) -> Value {
        match (op == BinaryOp::Divide, is_signed, self.type_of(left) == I128) {
            (true, true, false) => self.ins().sdiv(left, right),
            (true, false, false) => self.ins().udiv(left, right),
            (false, true, false) => self.ins().srem(left, right),
            (false, false, false) => self.ins().urem(left, right),
            (true, true, true) => self.call_library("__divti3", &[left, right], I128),
            (true, false, true) => self.call_library("__udivti3", &[left, right], I128),
            (false, true, true) => self.call_library("__modti3", &[left, right], I128),
            (false, false, true) => self.call_library("__umodti3", &[left, right], I128),
        }
    }

    fn shift(&mut self, op: BinaryOp, is_signed: bool, value: Value, count: Value) -> Value {
        let count = if self.type_of(count) == I128 { self.resize_unsigned(count, I32) } else { count };
        match op {
            BinaryOp::ShiftLeft => self.ins().ishl(value, count),
            _ if is_signed => self.ins().sshr(value, count),
            _ => self.ins().ushr(value, count),
        }
    }

    fn float_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let comparison = match op {
            BinaryOp::Add => return self.ins().fadd(left, right),
            BinaryOp::Subtract => return self.ins().fsub(left, right),
            BinaryOp::Multiply => return self.ins().fmul(left, right),
            BinaryOp::Divide => return self.ins().fdiv(left, right),
            BinaryOp::Equal => FloatCC::Equal,
            BinaryOp::NotEqual => FloatCC::NotEqual,
            BinaryOp::Less => FloatCC::LessThan,
            BinaryOp::LessEqual => FloatCC::LessThanOrEqual,
            BinaryOp::Greater => FloatCC::GreaterThan,
            BinaryOp::GreaterEqual => FloatCC::GreaterThanOrEqual,
            _ => unreachable!("{op:?} takes integers"),
        };
        self.ins().fcmp(comparison, left, right)
    }

    /// A NaN compares as below and equal, so "less" is tested as "greater" with the operands exchanged.
    fn extended_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let (operands, flags, expected) = match op {
            BinaryOp::Add => return self.call_x87(X87::Add, &[left, right], WIDE),
            BinaryOp::Subtract => return self.call_x87(X87::Subtract, &[left, right], WIDE),
            BinaryOp::Multiply => return self.call_x87(X87::Multiply, &[left, right], WIDE),
            BinaryOp::Divide => return self.call_x87(X87::Divide, &[left, right], WIDE),
            BinaryOp::Equal | BinaryOp::NotEqual => ([left, right], FLAG_EQUAL | FLAG_UNORDERED, FLAG_EQUAL),
            BinaryOp::Greater => ([left, right], FLAG_BELOW | FLAG_EQUAL, 0),
            BinaryOp::GreaterEqual => ([left, right], FLAG_BELOW, 0),
            BinaryOp::Less => ([right, left], FLAG_BELOW | FLAG_EQUAL, 0),
            BinaryOp::LessEqual => ([right, left], FLAG_BELOW, 0),
            _ => unreachable!("{op:?} takes integers"),
        };
        let outcome = self.call_x87(X87::Compare, &operands, I32);
        let outcome = self.ins().band_imm_u(outcome, flags);
        let test = if op == BinaryOp::NotEqual { IntCC::NotEqual } else { IntCC::Equal };
        self.ins().icmp_imm_u(test, outcome, expected)
    }
}
