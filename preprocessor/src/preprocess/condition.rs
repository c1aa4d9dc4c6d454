//! The value of the expression in an `#if` [cpp.cond].

use super::piece::{Kind, Piece, named_operator};
use super::reader::Preprocessor;
use crate::diagnostic::Diagnostic;
use crate::literal::{Number, parse_character, parse_number};
use crate::name::Name;
use crate::token::{Keyword, Punctuator as P};

/// An `intmax_t` or a `uintmax_t`.
#[derive(Clone, Copy, Default)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn is_true(self) -> bool {
        self.bits != 0
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value { bits: truth.into(), unsigned: false }
    }
}

type Evaluated = Result<Value, Diagnostic>;

const CONDITIONAL: u8 = 2;
const UNARY: u8 = 13;

impl Preprocessor<'_> {
    pub fn condition(&mut self) -> Result<bool, Diagnostic> {
        let (value, after) = self.expression(0, true)?;
        match after.kind {
            Kind::End => Ok(value.is_true()),
            _ => Err(self.expected("an operator", &after)),
        }
    }

    /// Evaluates operators that bind at least as tightly as `lowest`, and returns the piece after them too.
    /// An operand that is not `live` may divide by zero.
    fn expression(&mut self, lowest: u8, live: bool) -> Result<(Value, Piece), Diagnostic> {
        let first = self.next_operator_or_operand();
        let result = self.nested(first.span, |this| this.operand(first, live));
        let (mut left, mut next) = result.unwrap_or(Ok((Value::default(), Piece::new(Kind::End, first.span))))?;
        while let Kind::Punctuator(operator) = next.kind
            && let Some(level) = precedence(operator).filter(|&level| level >= lowest)
        {
            let span = next.span;
            if operator == P::Question {
                let result = self.nested(span, |this| this.choice(left.is_true(), live));
                (left, next) = result.unwrap_or(Ok((left, Piece::new(Kind::End, span))))?;
                continue;
            }
            let decided = operator == P::AndAnd && !left.is_true() || operator == P::OrOr && left.is_true();
            let right;
            (right, next) = self.expression(level + 1, live && !decided)?;
            if live && matches!(operator, P::Slash | P::Percent) && !right.is_true() {
                return Err(Diagnostic::error(span, "division by zero in a condition"));
            }
            left = apply(operator, left, right);
        }
        Ok((left, next))
    }

    /// The two branches after a `?`.
    fn choice(&mut self, holds: bool, live: bool) -> Result<(Value, Piece), Diagnostic> {
        let (then, colon) = self.expression(0, live && holds)?;
        if !colon.is(P::Colon) {
            return Err(self.expected("':'", &colon));
        }
        let (otherwise, next) = self.expression(CONDITIONAL, live && !holds)?;
        let bits = if holds { then.bits } else { otherwise.bits };
        Ok((Value { bits, unsigned: then.unsigned || otherwise.unsigned }, next))
    }

    fn operand(&mut self, piece: Piece, live: bool) -> Result<(Value, Piece), Diagnostic> {
        let value = match piece.kind {
            Kind::Punctuator(operator @ (P::Plus | P::Minus | P::Tilde | P::Bang)) => {
                let (value, next) = self.expression(UNARY, live)?;
                let result = match operator {
                    P::Minus => Value { bits: value.bits.wrapping_neg(), ..value },
                    P::Tilde => Value { bits: !value.bits, ..value },
                    P::Bang => (!value.is_true()).into(),
                    _ => value,
                };
                return Ok((result, next));
            }
            Kind::Punctuator(P::LeftParen) => match self.expression(0, live)? {
                (value, close) if close.is(P::RightParen) => value,
                (_, other) => return Err(self.expected("')'", &other)),
            },
            Kind::Identifier(Name::DEFINED) => self.defined()?,
            Kind::Identifier(name) => (name.keyword() == Some(Keyword::True)).into(),
            Kind::Number(_) | Kind::Character(_) => self.literal_value(piece)?,
            _ => return Err(self.expected("a value", &piece)),
        };
        Ok((value, self.next_operator_or_operand()))
    }

    fn defined(&mut self) -> Evaluated {
        let is_parenthesized = self.take_open_parenthesis();
        let (name, _) = self.macro_name()?;
        if is_parenthesized {
            self.expect(P::RightParen)?;
        }
        Ok(self.macros.is_defined(name).into())
    }

    fn literal_value(&self, piece: Piece) -> Evaluated {
        let text = self.text(&piece);
        let value = match piece.kind {
            Kind::Character(_) => {
                parse_character(text).map(|character| Value { bits: character.value as u64, unsigned: false })
            }
            _ => parse_number(text).and_then(|number| match number {
                Number::Integer { value, unsigned, .. } => {
                    Ok(Value { bits: value as u64, unsigned: unsigned || value > i64::MAX as u128 })
                }
                Number::Float { .. } | Number::UserDefined { .. } => {
                    Err("a condition can only hold integers".to_owned())
                }
            }),
        };
        value.map_err(|message| Diagnostic::error(piece.span, message))
    }

    fn next_operator_or_operand(&mut self) -> Piece {
        let piece = self.next_expanded();
        match piece.kind {
            Kind::Identifier(name) => {
                named_operator(name).map_or(piece, |operator| Piece { kind: Kind::Punctuator(operator), ..piece })
            }
            _ => piece,
        }
    }
}

fn precedence(operator: P) -> Option<u8> {
    Some(match operator {
        P::Comma => 1,
        P::Question => CONDITIONAL,
        P::OrOr => 3,
        P::AndAnd => 4,
        P::Pipe => 5,
        P::Caret => 6,
        P::Ampersand => 7,
        P::Equal | P::NotEqual => 8,
        P::Less | P::Greater | P::LessEqual | P::GreaterEqual => 9,
        P::ShiftLeft | P::ShiftRight => 10,
        P::Plus | P::Minus => 11,
        P::Star | P::Slash | P::Percent => 12,
        _ => return None,
    })
}

fn apply(operator: P, left: Value, right: Value) -> Value {
    let is_shift = matches!(operator, P::ShiftLeft | P::ShiftRight);
    let unsigned = left.unsigned || right.unsigned && !is_shift;
    let widen = |value: Value, unsigned| if unsigned { i128::from(value.bits) } else { i128::from(value.bits as i64) };
    let (a, b) = (widen(left, unsigned), widen(right, if is_shift { right.unsigned } else { unsigned }));
    let result = match operator {
        P::OrOr => return (a != 0 || b != 0).into(),
        P::AndAnd => return (a != 0 && b != 0).into(),
        P::Equal => return (a == b).into(),
        P::NotEqual => return (a != b).into(),
        P::Less => return (a < b).into(),
        P::Greater => return (a > b).into(),
        P::LessEqual => return (a <= b).into(),
        P::GreaterEqual => return (a >= b).into(),
        P::Pipe => a | b,
        P::Caret => a ^ b,
        P::Ampersand => a & b,
        // A negative count shifts the other way, as in g++.
        P::ShiftLeft | P::ShiftRight if (operator == P::ShiftLeft) == (b >= 0) => a << b.abs().min(64),
        P::ShiftLeft | P::ShiftRight => a >> b.abs().min(64),
        P::Plus => a + b,
        P::Minus => a - b,
        P::Star => a.wrapping_mul(b),
        P::Slash => a.checked_div(b).unwrap_or(0),
        P::Percent => a.checked_rem(b).unwrap_or(0),
        _ => return right,
    };
    Value { bits: result as u64, unsigned }
}
