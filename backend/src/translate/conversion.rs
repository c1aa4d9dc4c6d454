//! Conversions between scalars.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F32, F64, I32, I64, I128};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use glassc_lowering::ir::{BinaryOp, TypeId};

use super::Translator;
use super::call::Outgoing;
use super::emitter::{Callee, OnThrow};
use super::scalar::{Scalar, WIDE};
use crate::reference::Reference;
use crate::routine::X87;

impl Translator<'_, '_> {
    pub(super) fn convert(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let (from, to) = (Scalar::of(self.types, from), Scalar::of(self.types, to));
        match (from, to) {
            _ if from == to => value,
            (Scalar::Vector { .. }, _) | (_, Scalar::Vector { .. }) => value,
            (_, Scalar::Bool) => {
                let zero = self.emit.constant(from.machine_type(), 0);
                self.emit.binary(BinaryOp::NotEqual, from, value, zero)
            }
            (_, Scalar::Quad) => self.convert_to_quad(value, from),
            (Scalar::Quad, _) => self.convert_from_quad(value, to),
            (Scalar::Bool | Scalar::Int { .. }, Scalar::Int { ty, .. }) => {
                self.emit.resize(value, ty, from.is_signed())
            }
            (Scalar::Bool | Scalar::Int { .. }, Scalar::Float(ty)) => {
                self.integer_to_float(value, from.is_signed(), ty)
            }
            (Scalar::Bool | Scalar::Int { .. }, Scalar::Extended) => self.integer_to_extended(value, from.is_signed()),
            (Scalar::Float(_), Scalar::Int { ty, is_signed }) => self.float_to_integer(value, ty, is_signed),
            (Scalar::Extended, Scalar::Int { ty, is_signed }) => self.extended_to_integer(value, ty, is_signed),
            (Scalar::Float(_), Scalar::Float(F32)) => self.emit.ins().fdemote(F32, value),
            (Scalar::Float(_), Scalar::Float(_)) => self.emit.ins().fpromote(F64, value),
            (Scalar::Extended, Scalar::Float(F32)) => self.emit.call_x87(X87::ToFloat, &[value], F32),
            (Scalar::Extended, Scalar::Float(_)) => self.emit.call_x87(X87::ToDouble, &[value], F64),
            (_, Scalar::Extended) => {
                let double = self.promote(value);
                self.emit.call_x87(X87::FromDouble, &[double], WIDE)
            }
        }
    }

    fn promote(&mut self, value: Value) -> Value {
        if self.emit.type_of(value) == F32 { self.emit.ins().fpromote(F64, value) } else { value }
    }

    fn integer_to_float(&mut self, value: Value, is_signed: bool, to: Type) -> Value {
        match (self.emit.type_of(value), is_signed, to) {
            (I128, true, F32) => self.emit.call_library("__floattisf", &[value], to),
            (I128, true, _) => self.emit.call_library("__floattidf", &[value], to),
            (I128, false, F32) => self.emit.call_library("__floatuntisf", &[value], to),
            (I128, false, _) => self.emit.call_library("__floatuntidf", &[value], to),
            (I64, false, _) => self.emit.ins().fcvt_from_uint(to, value),
            (I32 | I64, true, _) => self.emit.ins().fcvt_from_sint(to, value),
            _ => {
                let long = self.emit.resize(value, I64, is_signed);
                self.emit.ins().fcvt_from_sint(to, long)
            }
        }
    }

    fn integer_to_extended(&mut self, value: Value, is_signed: bool) -> Value {
        let name = match (self.emit.type_of(value), is_signed) {
            (I128, true) => "__floattixf",
            (I128 | I64, false) => "__floatuntixf",
            _ => {
                let long = self.emit.resize(value, I64, is_signed);
                return self.emit.call_x87(X87::FromLong, &[long], WIDE);
            }
        };
        let wide = self.emit.resize(value, I128, is_signed);
        self.emit.call_simple(Reference::Library(name), &[wide], &[]);
        self.emit.call_x87(X87::Pop, &[], WIDE)
    }

    /// A value out of range is undefined behaviour. The widths chosen here are g++'s, and so are the results.
    fn float_to_integer(&mut self, value: Value, to: Type, is_signed: bool) -> Value {
        let converted = match (to, is_signed) {
            (I128, _) => {
                let double = self.promote(value);
                self.emit.call_library(if is_signed { "__fixdfti" } else { "__fixunsdfti" }, &[double], to)
            }
            (I64, false) => self.truncate_unsigned(value),
            (I64, true) | (I32, false) => self.truncate(value, I64),
            _ => self.truncate(value, I32),
        };
        self.emit.resize(converted, to, is_signed)
    }

    /// The upper half of the range is moved down first, so that no value within it raises "invalid".
    fn truncate_unsigned(&mut self, value: Value) -> Value {
        let ty = self.emit.type_of(value);
        let (half, zero) = (self.power_of_two(ty, 63), self.emit.constant(ty, 0));
        let is_upper = self.emit.ins().fcmp(FloatCC::GreaterThanOrEqual, value, half);
        let excess = self.emit.ins().select(is_upper, half, zero);
        let lower = self.emit.ins().fsub(value, excess);
        let (lower, top_bit) = (self.truncate(lower, I64), self.emit.resize_unsigned(is_upper, I64));
        let top_bit = self.emit.ins().ishl_imm_u(top_bit, 63);
        self.emit.ins().bxor(lower, top_bit)
    }

    fn power_of_two(&mut self, ty: Type, exponent: u32) -> Value {
        let power = 1u64 << exponent;
        if ty == F32 { self.emit.ins().f32const(power as f32) } else { self.emit.ins().f64const(power as f64) }
    }

    /// The processor gives the least integer for NaN and for any overflow, where Cranelift saturates. Programs that
    /// print such a value are matched where it is cheap, which is without optimisation.
    fn truncate(&mut self, value: Value, to: Type) -> Value {
        let saturated = self.emit.ins().fcvt_to_sint_sat(to, value);
        if self.unit.options.optimize {
            return saturated;
        }
        let least = self.emit.integer(to, 1 << (to.bits() - 1));
        let limit = self.power_of_two(self.emit.type_of(value), to.bits() - 1);
        let is_in_range = self.emit.ins().fcmp(FloatCC::LessThan, value, limit);
        self.emit.ins().select(is_in_range, saturated, least)
    }

    /// Calls a function of libgcc's that takes a `long double`.
    pub(super) fn call_on_extended(&mut self, name: &'static str, value: Value, result: Type) -> Value {
        let mut outgoing = Outgoing::default();
        self.push_scalar(&mut outgoing, value, 0);
        let arguments = self.arrange(outgoing);
        self.emit.call(Callee::Named(Reference::Library(name)), arguments, &[result], OnThrow::Pass)[0]
    }

    fn extended_to_integer(&mut self, value: Value, to: Type, is_signed: bool) -> Value {
        let converted = match (to, is_signed) {
            (I128 | I64, _) if to == I128 || !is_signed => {
                let name = if to == I128 && !is_signed { "__fixunsxfti" } else { "__fixxfti" };
                self.call_on_extended(name, value, I128)
            }
            _ => self.emit.call_x87(X87::ToLong, &[value], I64),
        };
        self.emit.resize(converted, to, is_signed)
    }
}
