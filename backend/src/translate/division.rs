//! Unsigned 64-bit division by an even constant such as 1000000000.
//!
//! Cranelift multiplies by the reciprocal, and needs three more steps where that has 65 bits. With the factors of two
//! shifted out of the dividend first, 64 are enough (Granlund and Montgomery, 1994).

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use glassc_lowering::ir::{BinaryOp, Expr};

use super::Translator;
use super::emitter::Emitter;
use super::scalar::Scalar;

pub(super) struct EvenDivisor(u64);

impl Translator<'_, '_> {
    pub(super) fn awkward_divisor(&self, op: BinaryOp, right: &Expr) -> Option<EvenDivisor> {
        let divides = matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && self.unit.options.optimize;
        let divisor =
            right.as_int().filter(|_| divides && self.scalar_of(right) == Scalar::Int { ty: I64, is_signed: false })?
                as u64;
        let needs_65_bits = || {
            let (factor, shift) = reciprocal(divisor);
            factor.wrapping_mul(divisor) > 1 << shift
        };
        (divisor.is_multiple_of(2) && divisor.count_ones() > 1 && needs_65_bits()).then_some(EvenDivisor(divisor))
    }
}

impl EvenDivisor {
    pub(super) fn apply(self, emit: &mut Emitter, op: BinaryOp, dividend: Value) -> Value {
        let twos = self.0.trailing_zeros();
        let (factor, shift) = reciprocal(self.0 >> twos);
        let (reduced, factor) = (emit.ins().ushr_imm_u(dividend, i64::from(twos)), emit.integer(I64, factor.into()));
        let scaled = emit.ins().umulhi(reduced, factor);
        let quotient = emit.ins().ushr_imm_u(scaled, i64::from(shift));
        if op == BinaryOp::Divide {
            return quotient;
        }
        let multiple = emit.ins().imul_imm_u(quotient, self.0 as i64);
        emit.ins().isub(dividend, multiple)
    }
}

/// `2^(64 + shift) / divisor` rounded up, with the greatest shift at which it fits. The divisor is no power of two.
fn reciprocal(divisor: u64) -> (u64, u32) {
    let shift = divisor.ilog2();
    ((1u128 << (64 + shift)).div_ceil(divisor.into()) as u64, shift)
}
