//! Vectors of 16 bytes, and the instructions of SSE and SSE2.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F32X4, F64X2, I32, I32X4, I64X2};
use cranelift_codegen::ir::{Endianness, InstBuilder, InstructionData, MemFlagsData, Opcode, Type, Value};
use glassc_lowering::ir::{Expr, SseOperation, TypeId, UnaryOp, VectorOp};
use smallvec::SmallVec;

use super::Translator;
use super::emitter::Emitter;
use super::scalar::{Scalar, WIDE};
use crate::reference::Reference;
use crate::routine::Routine;

impl<'a> Translator<'_, 'a> {
    pub(super) fn vector_operation(&mut self, op: VectorOp, arguments: &'a [Expr], result: TypeId) -> Option<Value> {
        let values: SmallVec<[Value; 4]> = arguments.iter().map(|argument| self.in_lanes(argument)).collect();
        let value = match op {
            VectorOp::Compose => self.emit.compose(&values),
            VectorOp::Lane(index) => self.emit.ins().extractlane(values[0], index),
            VectorOp::Compare(op) => self.emit.binary(op, self.scalar_of(&arguments[0]), values[0], values[1]),
            VectorOp::Shuffle => {
                let indices = arguments[2].as_int().expect("a shuffle's indices are a constant").to_le_bytes();
                let indices = self.emit.func.dfg.immediates.push(indices.as_slice().into());
                self.emit.ins().shuffle(values[0], values[1], indices)
            }
            VectorOp::Sse(operation) => self.emit.sse(operation, &values).or_else(|| {
                let result = (result != TypeId::VOID).then(|| Scalar::of(self.types, result).machine_type());
                self.emit.call_simple(Reference::Routine(Routine::Sse(operation)), &values, result.as_slice()).pop()
            })?,
        };
        Some(if self.types.is_vector(result) { self.emit.view(value, WIDE) } else { value })
    }

    fn in_lanes(&mut self, expr: &'a Expr) -> Value {
        let value = self.scalar(expr);
        if let Scalar::Vector { ty, .. } = self.scalar_of(expr) { self.emit.view(value, ty) } else { value }
    }
}

impl Emitter<'_, '_> {
    /// The same register, with other lanes.
    pub(super) fn view(&mut self, vector: Value, ty: Type) -> Value {
        // Cranelift does not see through a cast, and would miss that some operations are one instruction.
        let vector = match self.func.dfg.value_def(vector).inst().map(|inst| self.func.dfg.insts[inst]) {
            Some(InstructionData::LoadNoOffset { opcode: Opcode::Bitcast, arg, .. })
                if self.type_of(arg).is_vector() =>
            {
                arg
            }
            _ => vector,
        };
        if self.type_of(vector) == ty {
            return vector;
        }
        self.ins().bitcast(ty, MemFlagsData::new().with_endianness(Endianness::Little), vector)
    }

    pub(super) fn vector_unary(&mut self, op: UnaryOp, ty: Type, vector: Value) -> Value {
        let lanes = self.view(vector, ty);
        let result = match op {
            UnaryOp::Negate if ty.lane_type().is_float() => self.ins().fneg(lanes),
            UnaryOp::Negate => self.ins().ineg(lanes),
            UnaryOp::Complement | UnaryOp::Not => self.ins().bnot(lanes),
        };
        self.view(result, WIDE)
    }

    fn compose(&mut self, lanes: &[Value]) -> Value {
        let ty = self.type_of(lanes[0]).by(lanes.len() as u32).expect("a vector has 16 bytes");
        let first = self.ins().splat(ty, lanes[0]);
        let others = (0..).zip(lanes).filter(|&(_, &lane)| lane != lanes[0]);
        others.fold(first, |vector, (index, &lane)| self.ins().insertlane(vector, lane, index))
    }

    /// Nothing if Cranelift has no such instruction, and a routine must hold it.
    fn sse(&mut self, operation: SseOperation, values: &[Value]) -> Option<Value> {
        use SseOperation as Op;
        let (left, right) = (*values.first()?, *values.last()?);
        Some(match operation {
            Op::SqrtFloats | Op::SqrtDoubles => self.ins().sqrt(left),
            Op::MinFloats | Op::MinDoubles => self.choose_if_less([left, right], [left, right]),
            Op::MaxFloats | Op::MaxDoubles => self.choose_if_less([right, left], [left, right]),
            Op::MinBytes => self.ins().umin(left, right),
            Op::MaxBytes => self.ins().umax(left, right),
            Op::MinShorts => self.ins().smin(left, right),
            Op::MaxShorts => self.ins().smax(left, right),
            Op::SignsOfBytes | Op::SignsOfFloats | Op::SignsOfDoubles => {
                let integers = self.view(left, self.type_of(left).as_int());
                self.ins().vhigh_bits(I32, integers)
            }
            Op::AddBytes | Op::AddShorts => self.ins().sadd_sat(left, right),
            Op::AddUnsignedBytes | Op::AddUnsignedShorts => self.ins().uadd_sat(left, right),
            Op::SubtractBytes | Op::SubtractShorts => self.ins().ssub_sat(left, right),
            Op::SubtractUnsignedBytes | Op::SubtractUnsignedShorts => self.ins().usub_sat(left, right),
            Op::AverageBytes | Op::AverageShorts => self.ins().avg_round(left, right),
            Op::PackShorts | Op::PackInts => self.ins().snarrow(left, right),
            Op::PackUnsignedShorts => self.ins().unarrow(left, right),
            Op::IntsToFloats => self.ins().fcvt_from_sint(F32X4, left),
            Op::FloatsToDoubles => self.ins().fvpromote_low(left),
            Op::DoublesToFloats => self.ins().fvdemote(left),
            Op::TruncateFloats => self.ins().x86_cvtt2dq(I32X4, left),
            Op::IntsToDoubles => {
                let longs = self.ins().swiden_low(left);
                self.ins().fcvt_from_sint(F64X2, longs)
            }
            Op::TruncateDoubles => {
                let (longs, zero) = (self.ins().x86_cvtt2dq(I64X2, left), self.constant(I64X2, 0));
                self.ins().snarrow(longs, zero)
            }
            Op::MultiplyAndAdd => {
                let lower = [left, right].map(|factors| self.ins().swiden_low(factors));
                let upper = [left, right].map(|factors| self.ins().swiden_high(factors));
                let [lower, upper] = [lower, upper].map(|[left, right]| self.ins().imul(left, right));
                self.ins().iadd_pairwise(lower, upper)
            }
            _ => return None,
        })
    }

    /// With a NaN or two zeros, `min` and `max` give their second operand.
    fn choose_if_less(&mut self, [lesser, greater]: [Value; 2], [then, otherwise]: [Value; 2]) -> Value {
        let holds = self.ins().fcmp(FloatCC::LessThan, lesser, greater);
        let mask = self.view(holds, self.type_of(then));
        self.ins().bitselect(mask, then, otherwise)
    }
}
