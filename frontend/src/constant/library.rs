//! The built-in operations, and those functions of the C library that g++ evaluates too.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;
use smallvec::SmallVec;

use super::address::{Address, Scalar};
use super::failure::Reason;
use super::{Evaluator, Result, arithmetic};
use crate::program::{Builtin, Expr, FunctionId, FunctionName, Type, UnaryOperator};

enum Routine {
    Length,
    Compare(Bytes),
    Find(Bytes),
    Absolute,
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bytes {
    /// They end at the first zero.
    Text,
    Memory,
}

fn routine(name: &str) -> Option<Routine> {
    match name {
        "strlen" => Some(Routine::Length),
        "strcmp" | "strncmp" => Some(Routine::Compare(Bytes::Text)),
        "memcmp" => Some(Routine::Compare(Bytes::Memory)),
        "strchr" => Some(Routine::Find(Bytes::Text)),
        "memchr" => Some(Routine::Find(Bytes::Memory)),
        "abs" | "labs" | "llabs" | "fabs" | "fabsf" | "fabsl" => Some(Routine::Absolute),
        // A `float` is computed as a `double` and rounded. That is too narrow for `long double`.
        _ => mathematics(name).or_else(|| mathematics(name.strip_suffix('f')?)),
    }
}

fn mathematics(name: &str) -> Option<Routine> {
    Some(Routine::Unary(match name {
        "sqrt" => f64::sqrt,
        "cbrt" => f64::cbrt,
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "trunc" => f64::trunc,
        "round" | "lround" | "llround" => f64::round,
        "exp" => f64::exp,
        "exp2" => f64::exp2,
        "expm1" => f64::exp_m1,
        "log" => f64::ln,
        "log2" => f64::log2,
        "log10" => f64::log10,
        "log1p" => f64::ln_1p,
        "sin" => f64::sin,
        "cos" => f64::cos,
        "tan" => f64::tan,
        "asin" => f64::asin,
        "acos" => f64::acos,
        "atan" => f64::atan,
        "sinh" => f64::sinh,
        "cosh" => f64::cosh,
        "tanh" => f64::tanh,
        _ => {
            return Some(Routine::Binary(match name {
                "pow" => f64::powf,
                "atan2" => f64::atan2,
                "hypot" => f64::hypot,
                "fmod" => |left, right| left % right,
                "ldexp" | "scalbn" | "scalbln" => |value, exponent| {
                    let exponent = exponent.clamp(-4000.0, 4000.0) as i32;
                    f64::from_bits(Double::from_bits(value.to_bits().into()).scalbn(exponent).to_bits() as u64)
                },
                "fdim" => |left, right| if left <= right { 0.0 } else { left - right },
                "fmin" => f64::min,
                "fmax" => f64::max,
                "copysign" => f64::copysign,
                _ => return None,
            }));
        }
    }))
}

impl Evaluator<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, operands: &[Expr], ty: Type) -> Result<Scalar> {
        match (builtin, operands) {
            (Builtin::IsConstantEvaluated, _) => Ok(true.into()),
            (Builtin::Overflowing(operator), [left, right, result]) => {
                let (operands, address) = ((self.integer(left)?, self.integer(right)?), self.address(result)?);
                let kind = self.program().integer_kind(left.ty).ok_or(self.refuse(Reason::WRONG_TYPE))?;
                let outcome = arithmetic::integer(operator, operands.0, operands.1, kind);
                let (value, is_wrapped) = outcome.map_err(|why| self.refuse(why))?;
                self.store(address, left.ty, Scalar::Integer(value))?;
                Ok(is_wrapped.into())
            }
            (
                Builtin::CountLeadingZeros | Builtin::CountTrailingZeros | Builtin::CountOnes | Builtin::SwapBytes,
                [operand],
            ) => {
                let (bits, spare) =
                    (self.integer(operand)? as u128, 128 - 8 * self.program().size_of(operand.ty) as u32);
                // Under a foreign ABI a `long` is narrower than the values that its type holds here.
                let bits = bits << spare >> spare;
                let result = match builtin {
                    Builtin::SwapBytes => bits.swap_bytes() >> spare,
                    Builtin::CountOnes => bits.count_ones().into(),
                    _ if bits == 0 => return self.fail(Reason::Because("it looks for a set bit in zero")),
                    Builtin::CountLeadingZeros => (bits.leading_zeros() - spare).into(),
                    _ => bits.trailing_zeros().into(),
                };
                self.cast(Scalar::Integer(result as i128), operand.ty, ty)
            }
            _ => self.fail(Reason::RUN_TIME),
        }
    }

    pub(super) fn library_call(&mut self, function: FunctionId, arguments: &[Expr]) -> Result<Scalar> {
        let (program, refusal) = (self.program(), self.refuse(Reason::NotConstexpr(function)));
        let FunctionName::Identifier(name) = program[function].name else { return Err(refusal) };
        let routine = routine(program.names.text(program[function].asm_label.unwrap_or(name))).ok_or(refusal)?;
        let ty = program.signature(function).result;
        let operands = arguments.iter().map(|argument| self.value(argument)).collect::<Result<SmallVec<[_; 3]>>>()?;
        let limit = if let Some(&Scalar::Integer(limit)) = operands.get(2) { limit } else { i128::MAX };
        match (routine, &operands[..]) {
            (Routine::Length, &[Scalar::Pointer(text)]) => {
                Ok(Scalar::Integer(self.find_byte(text, 0, limit, Bytes::Text)?.unwrap_or(0)))
            }
            (Routine::Find(bytes), &[Scalar::Pointer(text), Scalar::Integer(byte), ..]) => {
                let found = self.find_byte(text, byte & 0xff, limit, bytes)?;
                Ok(Scalar::Pointer(
                    found.map_or(Ok(Address::NULL), |index| self.advance(text, Type::VOID_POINTER, index))?,
                ))
            }
            (Routine::Compare(bytes), &[Scalar::Pointer(left), Scalar::Pointer(right), ..]) => {
                self.compare_bytes(left, right, limit, bytes).map(Scalar::Integer)
            }
            (Routine::Absolute, &[value]) => self.absolute(value, ty).map_err(|why| self.refuse(why)),
            (Routine::Unary(compute), &[operand]) => self.in_double([operand], function, |[operand]| compute(operand)),
            (Routine::Binary(compute), &[left, right]) => {
                self.in_double([left, right], function, |[left, right]| compute(left, right))
            }
            _ => Err(refusal),
        }
    }

    fn byte(&mut self, start: Address, index: i128) -> Result<i128> {
        self.spend(1)?;
        let address = self.advance(start, Type::VOID_POINTER, index)?;
        let as_char = self.load_folding(address, Type::CHAR);
        match as_char.or_else(|failure| self.load_folding(address, Type::UNSIGNED_CHAR).or(Err(failure)))? {
            Scalar::Integer(byte) => Ok(byte & 0xff),
            _ => self.fail(Reason::WRONG_TYPE),
        }
    }

    fn find_byte(&mut self, start: Address, wanted: i128, limit: i128, bytes: Bytes) -> Result<Option<i128>> {
        for index in 0..limit {
            match self.byte(start, index)? {
                byte if byte == wanted => return Ok(Some(index)),
                0 if bytes == Bytes::Text => break,
                _ => {}
            }
        }
        Ok(None)
    }

    fn compare_bytes(&mut self, left: Address, right: Address, limit: i128, bytes: Bytes) -> Result<i128> {
        for index in 0..limit {
            let (left, right) = (self.byte(left, index)?, self.byte(right, index)?);
            if left != right || bytes == Bytes::Text && left == 0 {
                return Ok((left - right).signum());
            }
        }
        Ok(0)
    }

    fn absolute(&self, value: Scalar, ty: Type) -> Result<Scalar, Reason> {
        let program = self.program();
        let negated = || arithmetic::unary(program, UnaryOperator::Negate, value, ty);
        match value {
            // The two differ in the sign bit alone.
            Scalar::Float(bits) if let Scalar::Float(other) = negated()? => Ok(Scalar::Float(bits.min(other))),
            Scalar::Integer(..0) => negated(),
            _ => Ok(value),
        }
    }

    /// Leaves to run time whatever would set `errno`.
    fn in_double<const N: usize>(
        &self,
        operands: [Scalar; N],
        function: FunctionId,
        compute: impl Fn([f64; N]) -> f64,
    ) -> Result<Scalar> {
        let signature = self.program().signature(function);
        let (mut numbers, ty) = ([0.0; N], signature.result);
        for ((number, operand), &parameter) in numbers.iter_mut().zip(operands).zip(&signature.parameters[..]) {
            let Scalar::Float(bits) = self.cast(operand, parameter, Type::DOUBLE)? else {
                return self.fail(Reason::WRONG_TYPE);
            };
            *number = f64::from_bits(bits as u64);
        }
        match compute(numbers) {
            result if result.is_finite() => self.cast(Scalar::Float(result.to_bits().into()), Type::DOUBLE, ty),
            _ => self.fail(Reason::Because("the result is not a finite number")),
        }
    }
}
