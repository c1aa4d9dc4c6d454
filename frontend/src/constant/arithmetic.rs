//! Arithmetic as the target does it, with what is undefined refused [expr.pre].

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::address::Scalar;
use super::failure::Reason;
use crate::program::{BinaryOperator, FloatKind, IntegerKind, Program, Type, TypeKind, UnaryOperator};

type Result<T> = std::result::Result<T, Reason>;

/// Evaluates `$body` with `$format` as the software float of a kind.
macro_rules! in_format {
    ($kind:expr, $format:ident => $body:expr) => {
        match $kind {
            FloatKind::Float => {
                type $format = Single;
                $body
            }
            FloatKind::Double => {
                type $format = Double;
                $body
            }
            FloatKind::LongDouble => {
                type $format = X87DoubleExtended;
                $body
            }
            FloatKind::Quad => {
                type $format = Quad;
                $body
            }
        }
    };
}

fn integer_kind(program: &Program, ty: Type) -> Result<IntegerKind> {
    program.integer_kind(ty).ok_or(Reason::WRONG_TYPE)
}

fn float_kind(program: &Program, ty: Type) -> Result<FloatKind> {
    if let TypeKind::Float(kind) = program.types.kind(ty) { Ok(kind) } else { Err(Reason::WRONG_TYPE) }
}

pub fn unary(program: &Program, operator: UnaryOperator, operand: Scalar, ty: Type) -> Result<Scalar> {
    match (operator, operand) {
        (UnaryOperator::Not, Scalar::Integer(value)) => Ok((value == 0).into()),
        (UnaryOperator::Complement, Scalar::Integer(value)) => {
            Ok(Scalar::Integer(integer_kind(program, ty)?.wrap(!value)))
        }
        (UnaryOperator::Negate, Scalar::Integer(_)) => {
            binary(program, BinaryOperator::Subtract, Scalar::Integer(0), operand, ty)
        }
        (UnaryOperator::Negate, Scalar::Float(bits)) => {
            Ok(Scalar::Float(in_format!(float_kind(program, ty)?, F => (-F::from_bits(bits)).to_bits())))
        }
        _ => Err(Reason::WRONG_TYPE),
    }
}

/// `ty` is that of the left operand.
pub fn binary(program: &Program, operator: BinaryOperator, left: Scalar, right: Scalar, ty: Type) -> Result<Scalar> {
    match (left, right) {
        (Scalar::Integer(left), Scalar::Integer(right)) => {
            let kind = integer_kind(program, ty)?;
            let order = if kind.is_signed() { left.cmp(&right) } else { (left as u128).cmp(&(right as u128)) };
            if let Some(holds) = compare(operator, Some(order)) {
                return Ok(holds.into());
            }
            match integer(operator, left, right, kind)? {
                (_, true) if kind.is_signed() => Err(Reason::Overflow(ty.unqualified())),
                (result, _) => Ok(Scalar::Integer(result)),
            }
        }
        (Scalar::Float(left), Scalar::Float(right)) => {
            in_format!(float_kind(program, ty)?, F => float(operator, F::from_bits(left), F::from_bits(right), ty))
        }
        _ => Err(Reason::WRONG_TYPE),
    }
}

/// Gives nothing if the operator is not a comparison. Without an `order` the operands are unequal and unordered.
pub fn compare(operator: BinaryOperator, order: Option<Ordering>) -> Option<bool> {
    let holds = match operator {
        BinaryOperator::NotEqual => return Some(!order.is_some_and(Ordering::is_eq)),
        BinaryOperator::Equal => Ordering::is_eq,
        BinaryOperator::Less => Ordering::is_lt,
        BinaryOperator::Greater => Ordering::is_gt,
        BinaryOperator::LessEqual => Ordering::is_le,
        BinaryOperator::GreaterEqual => Ordering::is_ge,
        _ => return None,
    };
    Some(order.is_some_and(holds))
}

/// The wrapped result, and whether that is not the true one.
pub fn integer(operator: BinaryOperator, left: i128, right: i128, kind: IntegerKind) -> Result<(i128, bool)> {
    macro_rules! in_width {
        ($wide:ty) => {{
            let (left, right) = (left as $wide, right as $wide);
            let (result, is_wrapped) = match operator {
                BinaryOperator::Add => left.overflowing_add(right),
                BinaryOperator::Subtract => left.overflowing_sub(right),
                BinaryOperator::Multiply => left.overflowing_mul(right),
                BinaryOperator::Divide => left.overflowing_div(right),
                _ => left.overflowing_rem(right),
            };
            (result as i128, is_wrapped)
        }};
    }
    let (result, is_wrapped) = match operator {
        BinaryOperator::BitAnd => (left & right, false),
        BinaryOperator::BitOr => (left | right, false),
        BinaryOperator::BitXor => (left ^ right, false),
        BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight => return shift(operator, left, right, kind),
        BinaryOperator::Divide | BinaryOperator::Remainder if right == 0 => return Err(Reason::DIVISION_BY_ZERO),
        // The remainder is undefined wherever the quotient is [expr.mul].
        BinaryOperator::Remainder if kind.is_signed() && right == -1 => {
            (0, left != 0 && kind.wrap(left.wrapping_neg()) == left)
        }
        _ if kind.is_signed() => in_width!(i128),
        _ => in_width!(u128),
    };
    Ok((kind.wrap(result), is_wrapped || kind.wrap(result) != result))
}

/// A signed value may be shifted into the sign bit, but no further [expr.shift].
fn shift(operator: BinaryOperator, value: i128, count: i128, kind: IntegerKind) -> Result<(i128, bool)> {
    let width = 8 * kind.size() as u32;
    let count = u32::try_from(count).ok().filter(|&count| count < width);
    let count = count.ok_or(Reason::Because("it shifts by a negative count, or by the whole width of the type"))?;
    Ok(match operator {
        BinaryOperator::ShiftLeft if kind.is_signed() && value < 0 => {
            return Err(Reason::Because("it shifts a negative value to the left"));
        }
        BinaryOperator::ShiftLeft => (kind.wrap(value << count), 128 - value.leading_zeros() + count > width),
        _ if kind.is_signed() => (value >> count, false),
        _ => ((value as u128 >> count) as i128, false),
    })
}

fn float<F: Float>(operator: BinaryOperator, left: F, right: F, ty: Type) -> Result<Scalar> {
    if let Some(holds) = compare(operator, left.partial_cmp(&right)) {
        return Ok(holds.into());
    }
    let result = match operator {
        BinaryOperator::Add => left + right,
        BinaryOperator::Subtract => left - right,
        BinaryOperator::Multiply => left * right,
        BinaryOperator::Divide if right.is_zero() => return Err(Reason::DIVISION_BY_ZERO),
        BinaryOperator::Divide => left / right,
        _ => return Err(Reason::WRONG_TYPE),
    };
    if result.status.contains(Status::OVERFLOW) {
        Err(Reason::Overflow(ty.unqualified()))
    } else if result.status.contains(Status::INVALID_OP) {
        Err(Reason::Because("the result is not a number"))
    } else {
        Ok(Scalar::Float(result.value.to_bits()))
    }
}

/// Between any arithmetic or enumeration types [conv].
pub fn convert(program: &Program, value: Scalar, from: Type, to: Type) -> Result<Scalar> {
    Ok(match (value, program.integer_kind(to)) {
        (Scalar::Integer(value), Some(kind)) => Scalar::Integer(kind.wrap(value)),
        (Scalar::Integer(value), None) => {
            let is_signed = integer_kind(program, from)?.is_signed();
            Scalar::Float(in_format!(float_kind(program, to)?, F => {
                if is_signed { F::from_i128(value) } else { F::from_u128(value as u128) }.value.to_bits()
            }))
        }
        (Scalar::Float(bits), Some(kind)) => {
            let whole = in_format!(float_kind(program, from)?, F => truncate(F::from_bits(bits), kind));
            Scalar::Integer(whole.ok_or(Reason::Overflow(to.unqualified()))?)
        }
        (Scalar::Float(bits), None) => Scalar::Float(in_format!(float_kind(program, from)?, From => {
            in_format!(float_kind(program, to)?, To => {
                FloatConvert::<To>::convert(From::from_bits(bits), &mut false).value.to_bits()
            })
        })),
        _ => return Err(Reason::WRONG_TYPE),
    })
}

pub fn float_text(kind: FloatKind, bits: u128) -> String {
    in_format!(kind, F => F::from_bits(bits).to_string())
}

fn truncate<F: Float>(value: F, kind: IntegerKind) -> Option<i128> {
    let width = 8 * kind.size() as usize;
    let whole = match kind {
        IntegerKind::Bool => return Some((!value.is_zero()).into()),
        _ if kind.is_signed() => value.to_i128_r(width, Round::TowardZero, &mut false),
        _ => value.to_u128_r(width, Round::TowardZero, &mut false).map(|whole| whole as i128),
    };
    (!whole.status.contains(Status::INVALID_OP)).then_some(whole.value)
}
