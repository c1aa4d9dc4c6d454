//! GNU's complex numbers, and what they share with its vectors: both are a few lanes of one arithmetic type.

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn from_lanes(lanes: Vec<Expr>, ty: Type, span: Span) -> Expr {
        Expr::prvalue(ExprKind::Builtin(Builtin::Lanes, lanes), ty.unqualified(), span)
    }

    pub(in crate::sema) fn zero_of(&self, ty: Type, span: Span) -> Expr {
        let zero = if self.program.types.is_floating(ty) { ExprKind::Float(0) } else { ExprKind::Integer(0) };
        Expr::prvalue(zero, ty, span)
    }

    /// Whether a braced list gives the lanes one by one, and not a whole value.
    pub(in crate::sema) fn lists_lanes(&self, ty: Type, items: &[Operand]) -> bool {
        match items {
            [] => false,
            [Operand::Value(only)] => self.program.types.is_vector(ty) && self.is_number(only.ty),
            _ => self.program.types.lanes(ty).is_some_and(|(_, count)| (2..=count).contains(&items.len())),
        }
    }

    pub(in crate::sema) fn lanes_from_list(&mut self, ty: Type, items: Vec<Operand>, span: Span) -> Result<Expr> {
        let (element, count) = self.program.types.lanes(ty).ok_or(Failed)?;
        let mut lanes = items.into_iter().map(|item| self.list_element(element, item)).collect::<Result<Vec<_>>>()?;
        lanes.resize(count, self.zero_of(element, span));
        Ok(Self::from_lanes(lanes, ty, span))
    }

    /// One lane, as an element of the array that the whole is laid out as.
    pub(super) fn lane(&mut self, whole: Expr, index: Expr, span: Span) -> Result<Expr> {
        let (element, count) = self.program.types.lanes(whole.ty).ok_or(Failed)?;
        let (is_value, whole) = (!whole.is_glvalue(), self.glvalue(whole)?);
        let (array, category) =
            (self.program.types.array(element.with(whole.ty.qualifiers()), count as u64), whole.category);
        let array = Self::viewed_as(Conversion::Reinterpret, whole, array, category);
        let lane = self.builtin_binary(Operator::Subscript, array, index, span)?;
        if is_value { self.rvalue(lane) } else { Ok(lane) }
    }

    /// `__real__` and `__imag__`, which take a real number too.
    pub(super) fn complex_part(&mut self, operator: Operator, operand: Expr, span: Span) -> Result<Expr> {
        let is_imaginary = operator == Operator::Imaginary;
        if self.program.types.is_complex(operand.ty) {
            return self.lane(operand, Self::size_constant(is_imaginary.into(), span), span);
        }
        if !self.program.types.is_arithmetic(operand.ty) {
            fail!(self, span, "'{}' cannot be applied to '{}'", operator.text(), self.show(operand.ty));
        }
        let zero = self.zero_of(operand.ty.unqualified(), span);
        Ok(if is_imaginary { Self::sequenced(self.discarded(operand)?, zero) } else { operand })
    }

    pub(in crate::sema) fn is_complex_or_real(&self, ty: Type) -> bool {
        self.is_number(ty) || self.program.types.is_complex(ty)
    }

    /// The complex type in which two numbers meet, if one of them is complex.
    pub(super) fn common_complex_type(&self, left: Type, right: Type) -> Option<Type> {
        let types = &self.program.types;
        let are_suitable = [left, right].iter().all(|&ty| self.is_complex_or_real(ty));
        let part = |ty| types.lanes(ty).map_or(self.promoted_type(ty), |(part, _)| part);
        let common = || match (part(left), part(right)) {
            (first, second) if first == second => first,
            (first, second) => self.common_arithmetic_type(self.promoted_type(first), self.promoted_type(second)),
        };
        (are_suitable && (types.is_complex(left) || types.is_complex(right))).then(|| common().complex())
    }

    /// The type in which an operator computes, if it takes these two and one of them is complex.
    pub(super) fn complex_computation(&self, operator: Operator, left: Type, right: Type) -> Option<Type> {
        use Operator::{Divide, Equal, Minus, NotEqual, Plus, Star};
        self.common_complex_type(left, right)
            .filter(|_| matches!(operator, Plus | Minus | Star | Divide | Equal | NotEqual))
    }

    /// A real operand stays real, as a zero for its imaginary part would change signs and make NaNs (C11 G.5).
    pub(super) fn complex_operand(&mut self, operand: Expr, computation: Type, may_be_real: bool) -> Result<Expr> {
        let (value, (part, _)) = (self.rvalue(operand)?, self.program.types.lanes(computation).ok_or(Failed)?);
        let is_real = may_be_real && !self.program.types.is_complex(value.ty);
        Ok(self.convert_arithmetic(value, if is_real { part } else { computation }))
    }

    pub(super) fn complex_binary(
        &mut self,
        operator: Operator,
        computation: Type,
        [left, right]: [Expr; 2],
        span: Span,
    ) -> Result<Expr> {
        let is_comparison = operator.is_comparison();
        let left = self.complex_operand(left, computation, !is_comparison && operator != Operator::Divide)?;
        let right = self.complex_operand(right, computation, !is_comparison)?;
        Ok(Expr {
            ty: if is_comparison { Type::BOOL } else { computation },
            ..Self::binary(operator, left, right, span)?
        })
    }
}
