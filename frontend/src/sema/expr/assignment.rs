//! The built-in operators that change an object [expr.assign], [expr.pre.incr], [expr.post.incr].

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(super) fn builtin_assignment(&mut self, target: Expr, value: Operand, span: Span) -> Result<Expr> {
        if self.is_choice_of_bit_fields(&target) {
            let value = self.copy_initialize(target.ty.unqualified(), value)?;
            return self.store_in_chosen(target, value, span, &|sema, arm, value| {
                sema.builtin_assignment(arm, Operand::Value(value), span)
            });
        }
        let advice = || (target.category == Category::Prvalue).then(|| "to compare, write '=='".to_owned());
        self.amending(|sema| sema.require_modifiable(&target), |_, error| error.help_if_any(advice()))?;
        let (ty, value) = (target.ty, self.copy_initialize(target.ty.unqualified(), value)?);
        Ok(Expr::lvalue(ExprKind::Assign { target: Box::new(target), value: Box::new(value) }, ty, span))
    }

    pub(in crate::sema) fn builtin_increment(
        &mut self,
        operator: Operator,
        target: Expr,
        yields: Yields,
        span: Span,
    ) -> Result<Expr> {
        if target.ty.unqualified() == Type::BOOL && (self.options.standard >= 2017 || operator == Operator::Decrement) {
            fail!(self, span, "'{}' cannot be applied to 'bool'", operator.text());
        }
        let arithmetic = if operator == Operator::Increment { Operator::Plus } else { Operator::Minus };
        self.update(arithmetic, target, Expr::prvalue(ExprKind::Integer(1), Type::INT, span), yields, span)
    }

    /// `target op= value`
    pub(super) fn update(
        &mut self,
        operator: Operator,
        target: Expr,
        value: Expr,
        yields: Yields,
        span: Span,
    ) -> Result<Expr> {
        if self.is_choice_of_bit_fields(&target) {
            return self.store_in_chosen(target, value, span, &|sema, arm, value| {
                sema.update(operator, arm, value, yields, span)
            });
        }
        self.require_modifiable(&target)?;
        let operation = Self::binary_operation(operator).ok_or(Failed)?;
        let (computation, value) = match self.program.types.pointee(target.ty) {
            Some(pointee) if self.has_variable_size(pointee) => {
                let (ty, (flat, stride)) = (target.ty, self.flat_pointer(target)?);
                let value = self.builtin_binary(Operator::Star, value, stride.ok_or(Failed)?, span)?;
                let updated = self.update(operator, flat, value, yields, span)?;
                let category = updated.category;
                return Ok(Self::viewed_as(Conversion::Reinterpret, updated, ty, category));
            }
            Some(pointee) if matches!(operator, Operator::Plus | Operator::Minus) && self.is_integer_like(value.ty) => {
                self.require_element(pointee, span)?;
                (target.ty.unqualified(), self.promote(value)?)
            }
            _ if self.program.types.is_complex(target.ty)
                && let Some(computation) = self.complex_computation(operator, target.ty, value.ty) =>
            {
                (computation, self.complex_operand(value, computation, true)?)
            }
            _ if self.program.types.is_vector(target.ty)
                && let Some(vector) = self.vector_computation(operator, target.ty, value.ty) =>
            {
                (vector, self.right_vector_operand(operator, value, vector)?)
            }
            _ if self.are_arithmetic_operands(operator, target.ty, value.ty)
                && (self.program.types.is_arithmetic(target.ty) || self.options.permissive) =>
            {
                let (left, value) = (self.promoted_source(self.source(&target)), self.promote(value)?);
                let computation =
                    if Self::is_shift(operator) { left } else { self.common_arithmetic_type(left, value.ty) };
                (
                    computation,
                    if Self::is_shift(operator) { value } else { self.convert_arithmetic(value, computation) },
                )
            }
            _ => fail!(
                self,
                span,
                "'{}' cannot update '{}' with '{}'",
                operator.text(),
                self.show(target.ty),
                self.show(value.ty)
            ),
        };
        let (ty, category) = if yields == Yields::Target {
            (target.ty, Category::Lvalue)
        } else {
            (target.ty.unqualified(), Category::Prvalue)
        };
        let kind = ExprKind::Update {
            operator: operation,
            target: Box::new(target),
            value: Box::new(value),
            computation,
            yields,
        };
        Ok(Expr { kind, ty, category, span })
    }

    fn require_modifiable(&mut self, target: &Expr) -> Result<()> {
        if target.category == Category::Lvalue && self.program.types.is_scalar(target.ty) && !target.ty.is_const() {
            return Ok(());
        }
        Err(self.reject(|sema| {
            let error = |problem: &str| {
                Diagnostic::error(target.span, format!("'{}' cannot be modified: {problem}", sema.show(target.span)))
            };
            match &target.kind {
                _ if sema.program.types.element(target.ty).is_some() => error("an array is not assigned as a whole")
                    .help("copy its elements, or use a 'std::string' or 'std::array'"),
                _ if target.category != Category::Lvalue || !target.ty.is_const() => {
                    error("it is a value, not an object")
                }
                ExprKind::Field { field, .. }
                    if !sema.program[*field].ty.is_const()
                        && sema.program[sema.program[*field].class].closure.is_some() =>
                {
                    error("the lambda holds a const copy").help("capture it by reference, or mark the lambda 'mutable'")
                }
                ExprKind::Field { field, .. }
                    if !sema.program[*field].ty.is_const()
                        && !sema.program.types.is_reference(sema.program[*field].ty) =>
                {
                    error("it is a member of a const object")
                        .help("in a 'const' member function, only 'mutable' members can change")
                }
                ExprKind::Variable(variable) => {
                    error("it is const").note(sema.program[*variable].span, "declared const here")
                }
                _ => error("it is const"),
            }
        }))
    }
}
