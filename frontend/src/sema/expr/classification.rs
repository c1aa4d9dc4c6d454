//! `__builtin_isnan` and its kin, which take any floating type. Each becomes a function of comparisons:
//!
//! ```text
//! __builtin_isnan(f())      constexpr int __builtin_isnan(double x) { return x != x; }
//! ```

use super::builtin::special_float;
use super::builtin_names::SpecialFloat;
use crate::sema::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Classification {
    IsNan,
    IsInfinite,
    /// 1 or -1 for an infinity, and else 0.
    SignOfInfinity,
    IsFinite,
    IsNormal,
    IsNegative,
    /// Yields one of the five integers before the number: for a NaN, an infinity, a normal or subnormal one, or zero.
    Class,
    Compare(Operator),
    IsLessOrGreater,
    AreUnordered,
}

impl Classification {
    pub fn named(name: &str) -> Option<Classification> {
        Some(match name {
            "isnan" | "isnanf" | "isnanl" => Self::IsNan,
            "isinf" | "isinff" | "isinfl" => Self::IsInfinite,
            "isinf_sign" => Self::SignOfInfinity,
            "isfinite" => Self::IsFinite,
            "isnormal" => Self::IsNormal,
            "signbit" | "signbitf" | "signbitl" => Self::IsNegative,
            "fpclassify" => Self::Class,
            "isgreater" => Self::Compare(Operator::Greater),
            "isgreaterequal" => Self::Compare(Operator::GreaterEqual),
            "isless" => Self::Compare(Operator::Less),
            "islessequal" => Self::Compare(Operator::LessEqual),
            "islessgreater" => Self::IsLessOrGreater,
            "isunordered" => Self::AreUnordered,
            _ => return None,
        })
    }

    /// How many integers it takes, and how many numbers after them.
    fn operands(self) -> (usize, usize) {
        match self {
            Self::Class => (5, 1),
            Self::Compare(_) | Self::IsLessOrGreater | Self::AreUnordered => (0, 2),
            Self::IsNan
            | Self::IsInfinite
            | Self::SignOfInfinity
            | Self::IsFinite
            | Self::IsNormal
            | Self::IsNegative => (0, 1),
        }
    }
}

impl Sema<'_> {
    pub(super) fn classify_number(
        &mut self,
        question: Classification,
        name: Name,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Result<Expr> {
        let (integers, numbers) = question.operands();
        if arguments.len() != integers + numbers {
            fail!(self, span, "'{}' needs {} arguments", self.show(name), integers + numbers);
        }
        let types = arguments[integers..].iter().map(|number| number.ty.unqualified());
        let Some(ty) = types
            .filter(|&ty| self.program.types.is_floating(ty))
            .reduce(|left, right| self.common_arithmetic_type(left, right))
        else {
            fail!(self, span, "'{}' needs a floating-point argument", self.show(name));
        };
        let function = match self.declarations.classifiers.get(&(name, ty)) {
            Some(&known) => known,
            None => self.define_classifier(question, name, ty)?,
        };
        self.call_function(function, arguments.into_iter().map(Operand::Value).collect(), span)
    }

    fn define_classifier(&mut self, question: Classification, name: Name, ty: Type) -> Result<FunctionId> {
        let (integers, numbers) = question.operands();
        let parameters = [vec![Type::INT; integers], vec![ty; numbers]].concat();
        self.define_builtin_function(name, Signature::new(Type::INT, &parameters), |sema, operands| {
            sema.classification(question, operands)
        })
    }

    /// Defines the function that stands for a built-in operation, which is then known by its name and last parameter.
    pub(super) fn define_builtin_function(
        &mut self,
        name: Name,
        signature: Signature,
        answer: impl FnOnce(&mut Self, &[Expr]) -> Result<Expr>,
    ) -> Result<FunctionId> {
        let (result, ty) = (signature.result, *signature.parameters.last().ok_or(Failed)?);
        let signature = Signature { is_noexcept: true, ..signature };
        let properties = FunctionProperties::IMPLICIT
            | FunctionProperties::INLINE
            | FunctionProperties::CONSTEXPR
            | FunctionProperties::STATIC;
        let global = self.scopes.of_namespace(NamespaceId::GLOBAL);
        let function =
            self.add_implicit_function(FunctionName::Identifier(name), global, signature, properties, Span::default());
        self.declarations.classifiers.insert((name, ty), function);
        self.apart(global, self.context.point, |sema| {
            sema.define_as(function, |sema, operands| {
                let answer = answer(sema, &operands)?;
                sema.copy_initialize(result, Operand::Value(answer))
            })
        })?;
        Ok(function)
    }

    fn classification(&mut self, question: Classification, operands: &[Expr]) -> Result<Expr> {
        use Operator::{And, Equal, Greater, GreaterEqual, Less, LessEqual, Minus, NotEqual, Or};
        let (first, last, span) = (&operands[0], &operands[operands.len() - 1], Span::default());
        let infinity = special_float(last.ty, SpecialFloat::Infinity, span);
        let both_ways = |sema: &mut Self, bound: Expr, [above, joint, below]: [Operator; 3]| {
            let negated = sema.builtin_unary(Minus, bound.clone(), span)?;
            sema.joined(joint, [(last, above, &bound), (last, below, &negated)])
        };
        match question {
            Classification::IsNan => self.builtin_binary(NotEqual, last.clone(), last.clone(), span),
            Classification::IsInfinite => both_ways(self, infinity, [Equal, Or, Equal]),
            Classification::SignOfInfinity => both_ways(self, infinity, [Equal, Minus, Equal]),
            Classification::IsFinite => both_ways(self, infinity, [Less, And, Greater]),
            Classification::IsNormal => {
                let least = special_float(last.ty, SpecialFloat::LeastNormal, span);
                let is_large = both_ways(self, least, [GreaterEqual, Or, LessEqual])?;
                let is_finite = self.classification(Classification::IsFinite, operands)?;
                self.builtin_binary(And, is_finite, is_large, span)
            }
            Classification::IsNegative => {
                let sign = self.call_c_function("copysign", vec![Self::boolean(true, span), last.clone()], span)?;
                self.builtin_binary(Less, sign, Self::boolean(false, span), span)
            }
            Classification::Class => {
                let is_nonzero = self.convert_to_bool(last.clone())?;
                let tiny = self.choice(is_nonzero, operands[3].clone(), operands[4].clone(), span)?;
                let classes = [Classification::IsNan, Classification::IsInfinite, Classification::IsNormal];
                classes.into_iter().zip(operands).try_rfold(tiny, |otherwise, (class, answer)| {
                    let holds = self.classification(class, operands)?;
                    self.choice(holds, answer.clone(), otherwise, span)
                })
            }
            Classification::Compare(operator) => self.builtin_binary(operator, first.clone(), last.clone(), span),
            Classification::IsLessOrGreater => self.joined(Or, [(first, Less, last), (first, Greater, last)]),
            Classification::AreUnordered => self.joined(Or, [(first, NotEqual, first), (last, NotEqual, last)]),
        }
    }

    fn joined(&mut self, joint: Operator, comparisons: [(&Expr, Operator, &Expr); 2]) -> Result<Expr> {
        let span = Span::default();
        let [left, right] =
            comparisons.map(|(left, operator, right)| self.builtin_binary(operator, left.clone(), right.clone(), span));
        self.builtin_binary(joint, left?, right?, span)
    }
}
