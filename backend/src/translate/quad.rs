//! `__float128`, for which libgcc does all the work.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::types::{F32, I32, I128};
use glassc_lowering::ir::BinaryOp;

use super::Translator;
use super::emitter::Emitter;
use super::scalar::{Scalar, WIDE};
use crate::reference::Reference;
use crate::routine::X87;

impl Emitter<'_, '_> {
    pub(super) fn quad_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let name = match op {
            BinaryOp::Add => "__addtf3",
            BinaryOp::Subtract => "__subtf3",
            BinaryOp::Multiply => "__multf3",
            BinaryOp::Divide => "__divtf3",
            BinaryOp::Equal | BinaryOp::NotEqual => "__eqtf2",
            BinaryOp::Less | BinaryOp::LessEqual => "__letf2",
            BinaryOp::Greater | BinaryOp::GreaterEqual => "__getf2",
            _ => unreachable!("{op:?} takes integers"),
        };
        if !op.is_comparison() {
            return self.call_library(name, &[left, right], WIDE);
        }
        // Each gives a number that stands to zero as the operands do, and for a NaN one that fails its own tests.
        let (order, zero) = (self.call_library(name, &[left, right], I32), self.integer(I32, 0));
        self.binary(op, Scalar::Int { ty: I32, is_signed: true }, order, zero)
    }
}

impl Translator<'_, '_> {
    pub(super) fn convert_to_quad(&mut self, value: Value, from: Scalar) -> Value {
        match from {
            Scalar::Float(F32) => self.emit.call_library("__extendsftf2", &[value], WIDE),
            Scalar::Float(_) => self.emit.call_library("__extenddftf2", &[value], WIDE),
            Scalar::Extended => self.call_on_extended("__extendxftf2", value, WIDE),
            _ => {
                let wide = self.emit.resize(value, I128, from.is_signed());
                self.emit.call_library(if from.is_signed() { "__floattitf" } else { "__floatuntitf" }, &[wide], WIDE)
            }
        }
    }

    pub(super) fn convert_from_quad(&mut self, value: Value, to: Scalar) -> Value {
        match to {
            Scalar::Float(F32) => self.emit.call_library("__trunctfsf2", &[value], F32),
            Scalar::Float(ty) => self.emit.call_library("__trunctfdf2", &[value], ty),
            Scalar::Extended => {
                self.emit.call_simple(Reference::Library("__trunctfxf2"), &[value], &[]);
                self.emit.call_x87(X87::Pop, &[], WIDE)
            }
            _ => {
                let wide =
                    self.emit.call_library(if to.is_signed() { "__fixtfti" } else { "__fixunstfti" }, &[value], I128);
                self.emit.resize_unsigned(wide, to.machine_type())
            }
        }
    }
}
