//! The conditional operator [expr.cond].

use crate::sema::convert::sequence::ReferencePlan;
use crate::sema::convert::user::Allowed;
use crate::sema::overload::{Callable, Resolution};
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn conditional(
        &mut self,
        condition: &'a tree::Expr<'a>,
        then: &'a tree::Expr<'a>,
        otherwise: &'a tree::Expr<'a>,
        span: Span,
    ) -> Result<Expr> {
        if std::ptr::eq(condition, then) {
            return self.value_or_else(condition, otherwise, span);
        }
        let condition = self.expression(condition)?;
        let is_vector = self.program.types.is_vector(condition.ty);
        let condition = if is_vector { condition } else { self.convert_to_bool(condition)? };
        let (then, otherwise) = (self.expression(then)?, self.expression(otherwise)?);
        if is_vector {
            return self.vector_choice(condition, then, otherwise, span);
        }
        self.choice(condition, then, otherwise, span)
    }

    /// GNU's `a ?: b`, which evaluates `a` once: `({ auto &&tested = a; tested ? tested : b; })`.
    fn value_or_else(&mut self, tested: &'a tree::Expr<'a>, otherwise: &'a tree::Expr<'a>, span: Span) -> Result<Expr> {
        let (tested, otherwise) = (self.expression(tested)?, self.expression(otherwise)?);
        let choose = |sema: &mut Self, tested: Expr| {
            let condition = sema.convert_to_bool(tested.clone())?;
            sema.choice(condition, tested, otherwise, span)
        };
        if matches!(tested.kind, ExprKind::Variable(_) | ExprKind::Named(..) | ExprKind::Integer(_)) {
            return choose(self, tested);
        }
        self.block_with_value(span, |sema| {
            let (name, ty) = (sema.intern("tested"), sema.program.types.rvalue_reference(Type::AUTO));
            let tested = sema.hidden_variable(name, ty, Init::Copy(Operand::Value(tested)), span)?;
            choose(sema, tested).map(Some)
        })
    }

    pub(super) fn is_choice_of_bit_fields(&self, target: &Expr) -> bool {
        matches!(target.kind, ExprKind::Conditional(..)) && target.is_glvalue() && self.bit_field(target).is_some()
    }

    /// A bit-field has no address to choose, so `(c ? a : b) = v` is
    /// `({ auto value = v; c ? a = value : b = value; })`.
    pub(super) fn store_in_chosen(
        &mut self,
        target: Expr,
        value: Expr,
        span: Span,
        store: &dyn Fn(&mut Self, Expr, Expr) -> Result<Expr>,
    ) -> Result<Expr> {
        let ExprKind::Conditional(condition, then, otherwise) = target.kind else { return Err(Failed) };
        self.block_with_value(span, |sema| {
            let name = sema.intern("value");
            let value = sema.hidden_variable(name, Type::AUTO, Init::Copy(Operand::Value(value)), span)?;
            let (then, otherwise) = (store(sema, *then, value.clone())?, store(sema, *otherwise, value)?);
            sema.choice(*condition, then, otherwise, span).map(Some)
        })
    }

    pub(in crate::sema) fn choice(&mut self, condition: Expr, then: Expr, otherwise: Expr, span: Span) -> Result<Expr> {
        let (then, otherwise) = self.unify_arms(then, otherwise, span)?;
        let model = if let ExprKind::Throw(_) = then.kind { &otherwise } else { &then };
        let (ty, category) = (model.ty, model.category);
        Ok(Expr {
            kind: ExprKind::Conditional(Box::new(condition), Box::new(then), Box::new(otherwise)),
            ty,
            category,
            span,
        })
    }

    fn unify_arms(&mut self, mut then: Expr, mut otherwise: Expr, span: Span) -> Result<(Expr, Expr)> {
        if [&then, &otherwise].iter().any(|arm| matches!(arm.kind, ExprKind::Throw(_)))
            || (then.ty.is_void() && otherwise.ty.is_void())
        {
            return Ok((then, otherwise));
        }
        let has_class = self.class_of(then.ty).is_some() || self.class_of(otherwise.ty).is_some();
        let differ_in_qualifiers = then.is_glvalue()
            && then.category == otherwise.category
            && then.ty.unqualified() == otherwise.ty.unqualified();
        if then.ty != otherwise.ty && (has_class || differ_in_qualifiers) {
            match (self.target_for_arm(&then, &otherwise), self.target_for_arm(&otherwise, &then)) {
                (Some(_), Some(_)) => fail!(
                    self,
                    span,
                    "'{}' and '{}' each convert to the other, so '?:' has no type",
                    self.show(then.ty),
                    self.show(otherwise.ty)
                ),
                (Some(target), None) => then = self.convert_arm(then, target)?,
                (None, Some(target)) => otherwise = self.convert_arm(otherwise, target)?,
                (None, None) => {}
            }
        }
        if then.is_glvalue() && (then.ty, then.category) == (otherwise.ty, otherwise.category) {
            return Ok((then, otherwise));
        }
        if then.ty.unqualified() != otherwise.ty.unqualified() {
            (then, otherwise) = self.as_scalars(then, otherwise)?;
        }
        if then.ty.unqualified() != otherwise.ty.unqualified()
            && self.is_number(then.ty)
            && self.is_number(otherwise.ty)
        {
            // Once it is read, a bit-field counts as its declared type, as it does in g++.
            let [then, otherwise] = [then, otherwise].map(|arm| self.rvalue(arm));
            return self.convert_to_common_arithmetic_type(then?, otherwise?);
        }
        let ty = self.type_of_arms(&then, &otherwise, span)?;
        Ok((self.convert_arm(then, ty)?, self.convert_arm(otherwise, ty)?))
    }

    /// The type of a prvalue result, where the usual arithmetic conversions do not decide it.
    fn type_of_arms(&mut self, then: &Expr, otherwise: &Expr, span: Span) -> Result<Type> {
        let is_same = then.ty.unqualified() == otherwise.ty.unqualified();
        Ok(match self.kind(then.ty) {
            TypeKind::Class(_) if is_same => then.ty.with(otherwise.ty.qualifiers()),
            _ if then.ty == otherwise.ty || (is_same && self.program.types.is_scalar(then.ty)) => {
                self.program.types.decay(then.ty)
            }
            _ if let Some(complex) = self.common_complex_type(then.ty, otherwise.ty) => complex,
            _ => match self.composite_type(then, otherwise) {
                Some(ty) => ty,
                None => fail!(
                    self,
                    span,
                    "the two results of '?:' have no common type: '{}' and '{}'",
                    self.show(then.ty),
                    self.show(otherwise.ty)
                ),
            },
        })
    }

    /// The type to which one arm converts in order to match the other, if it does.
    fn target_for_arm(&mut self, arm: &Expr, other: &Expr) -> Option<Type> {
        let (source, operand) = (self.source(arm), Operand::Value(Expr { kind: ExprKind::Zero, ..*arm }));
        if other.is_glvalue() {
            let types = &mut self.program.types;
            let reference = if other.category == Category::Lvalue {
                types.lvalue_reference(other.ty)
            } else {
                types.rvalue_reference(other.ty)
            };
            let binds_directly = match self.plan_reference(&operand, source, reference, Allowed::Implicit) {
                Some(ReferencePlan::Direct(_)) => {
                    other.category == Category::Xvalue || arm.category == Category::Lvalue
                }
                Some(ReferencePlan::Converted(candidate)) => candidate
                    .function()
                    .is_some_and(|function| self.program.types.is_reference(self.program.signature(function).result)),
                Some(ReferencePlan::Temporary) | None => false,
            };
            if binds_directly {
                return Some(reference);
            }
        }
        if self.is_reference_related(other.ty, arm.ty, arm.span) || self.derives_from(other.ty, arm.ty, arm.span) {
            let is_towards_base =
                self.class_of(arm.ty).is_some() && self.is_reference_related(other.ty, arm.ty, arm.span);
            return (is_towards_base && other.ty.qualifiers().contains(arm.ty.qualifiers())).then_some(other.ty);
        }
        // g++ does not let a class match an array through a pointer.
        if self.program.types.element(other.ty).is_some() && self.class_of(arm.ty).is_some() {
            return None;
        }
        let target = self.program.types.decay(other.ty);
        let operand =
            if source.is_null_constant || source.is_string_literal { Operand::Value(arm.clone()) } else { operand };
        self.is_convertible(&operand, target).then_some(target)
    }

    fn convert_arm(&mut self, arm: Expr, target: Type) -> Result<Expr> {
        let ((ty, category), value) =
            (self.type_and_category(target), self.copy_initialize(target, Operand::Value(arm))?);
        Ok(if category == Category::Prvalue {
            Expr { ty, ..value }
        } else {
            Self::viewed_as(Conversion::Qualify, value, ty, category)
        })
    }

    /// Converts classes to scalars. The built-in candidates of `?:` are those of a comparison [over.built].
    fn as_scalars(&mut self, then: Expr, otherwise: Expr) -> Result<(Expr, Expr)> {
        if self.class_of(then.ty).is_none() && self.class_of(otherwise.ty).is_none() {
            return Ok((then, otherwise));
        }
        let (arms, mut candidates) = ([then, otherwise].map(Operand::Value), Vec::new());
        self.add_builtin_candidates(Operator::Equal, &arms, &mut candidates);
        let types = match self.choose(candidates) {
            Resolution::Best(best) if let Callable::Builtin(types) = best.callable => types.map(Some),
            _ => [None; 2],
        };
        let [then, otherwise] = arms;
        let mut convert = |arm, ty: Option<Type>| match ty {
            Some(ty) => self.copy_initialize(ty, arm),
            None => self.value_of(arm),
        };
        Ok((convert(then, types[0])?, convert(otherwise, types[1])?))
    }
}
