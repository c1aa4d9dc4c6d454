//! The built-in operators that compute a value [expr.unary], [expr.mul] to [expr.comma].

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(super) fn builtin_unary(&mut self, operator: Operator, operand: Expr, span: Span) -> Result<Expr> {
        let lane = self.program.types.lanes(operand.ty).map(|(lane, _)| lane);
        let (operation, value) = match operator {
            Operator::Real | Operator::Imaginary => return self.complex_part(operator, operand, span),
            Operator::Not if self.program.types.is_vector(operand.ty) => {
                return self.compare_with_zero(Operator::Equal, operand, span);
            }
            Operator::Plus if lane.is_some() => return self.rvalue(operand),
            Operator::Minus if lane.is_some() => (UnaryOperator::Negate, self.rvalue(operand)?),
            // Of a complex number, it is the conjugate.
            Operator::Complement
                if self.program.types.is_complex(operand.ty) || lane.is_some_and(|lane| self.is_integer_like(lane)) =>
            {
                (UnaryOperator::Complement, self.rvalue(operand)?)
            }
            Operator::Star => return self.dereference(operand, span),
            Operator::Ampersand => return self.address_of(operand, span),
            Operator::Not => (UnaryOperator::Not, self.convert_to_bool(operand)?),
            Operator::Minus if self.is_number(operand.ty) => (UnaryOperator::Negate, self.promote(operand)?),
            Operator::Complement if self.is_integer_like(operand.ty) => {
                (UnaryOperator::Complement, self.promote(operand)?)
            }
            Operator::Plus if self.is_number(operand.ty) || self.decays_to_pointer(operand.ty) => {
                return self.promote(operand);
            }
            _ => fail!(self, span, "'{}' cannot be applied to '{}'", operator.text(), self.show(operand.ty)),
        };
        let ty = value.ty;
        Ok(Expr::prvalue(ExprKind::Unary(operation, Box::new(value)), ty, span))
    }

    pub(in crate::sema) fn builtin_binary(
        &mut self,
        operator: Operator,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Result<Expr> {
        if let Some(arithmetic) = operator.without_assignment() {
            return self.update(arithmetic, left, right, Yields::Target, span);
        }
        let [is_left_pointer, is_right_pointer] = [left.ty, right.ty].map(|ty| self.decays_to_pointer(ty));
        match operator {
            Operator::Comma => Ok(Self::sequenced(self.discarded(left)?, right)),
            Operator::And | Operator::Or if self.program.types.is_vector(left.ty) => {
                self.vector_logic(operator, left, right, span)
            }
            Operator::And | Operator::Or => {
                let (left, right) = (Box::new(self.convert_to_bool(left)?), Box::new(self.convert_to_bool(right)?));
                Ok(Expr::prvalue(
                    if operator == Operator::And { ExprKind::And(left, right) } else { ExprKind::Or(left, right) },
                    Type::BOOL,
                    span,
                ))
            }
            Operator::Spaceship => self.three_way_comparison(left, right, span),
            Operator::DotStar | Operator::ArrowStar => self.member_through_pointer(operator, left, right, span),
            _ if self.are_arithmetic_operands(operator, left.ty, right.ty) => {
                self.arithmetic(operator, left, right, span)
            }
            _ if let Some(computation) = self.complex_computation(operator, left.ty, right.ty) => {
                self.complex_binary(operator, computation, [left, right], span)
            }
            _ if let Some(vector) = self.vector_computation(operator, left.ty, right.ty) => {
                self.vector_binary(operator, vector, [left, right], span)
            }
            Operator::Subscript if self.program.types.is_vector(left.ty) => self.lane(left, right, span),
            Operator::Plus | Operator::Minus | Operator::Subscript
                if is_left_pointer && self.is_integer_like(right.ty) =>
            {
                let form = if operator == Operator::Minus { OffsetForm::Minus } else { OffsetForm::Plus };
                self.offset_or_element(operator, form, left, right, span)
            }
            Operator::Plus | Operator::Subscript if is_right_pointer && self.is_integer_like(left.ty) => {
                let form = if operator == Operator::Subscript { OffsetForm::IndexFirst } else { OffsetForm::Plus };
                self.offset_or_element(operator, form, right, left, span)
            }
            Operator::Minus if is_left_pointer && is_right_pointer => self.distance(left, right, span),
            _ if operator.is_comparison() => self.comparison(operator, left, right, span),
            _ => Err(self.reject_operands(operator, &left, &right, span)),
        }
    }

    pub(super) fn reject_operands(&mut self, operator: Operator, left: &Expr, right: &Expr, span: Span) -> Failed {
        self.reject(|sema| {
            Diagnostic::error(
                span,
                format!(
                    "'{}' cannot be applied to '{}' and '{}'",
                    operator.text(),
                    sema.show(left.ty),
                    sema.show(right.ty)
                ),
            )
            .help_if_any(sema.advice_for_operands(operator, left.ty, right.ty))
        })
    }

    pub(super) fn is_shift(operator: Operator) -> bool {
        matches!(operator, Operator::ShiftLeft | Operator::ShiftRight)
    }

    pub(super) fn are_arithmetic_operands(&self, operator: Operator, left: Type, right: Type) -> bool {
        match operator {
            Operator::Subscript | Operator::Real | Operator::Imaginary => false,
            Operator::Plus | Operator::Minus | Operator::Star | Operator::Divide => {
                self.is_number(left) && self.is_number(right)
            }
            _ if operator.is_comparison() => self.is_number(left) && self.is_number(right),
            _ => self.is_integer_like(left) && self.is_integer_like(right),
        }
    }

    pub(super) fn binary_operation(operator: Operator) -> Option<BinaryOperator> {
        Some(match operator {
            Operator::Plus => BinaryOperator::Add,
            Operator::Minus => BinaryOperator::Subtract,
            Operator::Star => BinaryOperator::Multiply,
            Operator::Divide => BinaryOperator::Divide,
            Operator::Remainder => BinaryOperator::Remainder,
            Operator::Ampersand => BinaryOperator::BitAnd,
            Operator::BitOr => BinaryOperator::BitOr,
            Operator::BitXor => BinaryOperator::BitXor,
            Operator::ShiftLeft => BinaryOperator::ShiftLeft,
            Operator::ShiftRight => BinaryOperator::ShiftRight,
            Operator::Equal => BinaryOperator::Equal,
            Operator::NotEqual => BinaryOperator::NotEqual,
            Operator::Less => BinaryOperator::Less,
            Operator::Greater => BinaryOperator::Greater,
            Operator::LessEqual => BinaryOperator::LessEqual,
            Operator::GreaterEqual => BinaryOperator::GreaterEqual,
            _ => return None,
        })
    }

    pub(super) fn binary(operator: Operator, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let ty = if operator.is_comparison() { Type::BOOL } else { left.ty };
        Ok(Expr::prvalue(
            ExprKind::Binary(Self::binary_operation(operator).ok_or(Failed)?, Box::new(left), Box::new(right)),
            ty,
            span,
        ))
    }

    fn arithmetic(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let (left, right) = if Self::is_shift(operator) {
            (self.promote(left)?, self.promote(right)?)
        } else {
            self.convert_to_common_arithmetic_type(left, right)?
        };
        Self::binary(operator, left, right, span)
    }

    /// The usual arithmetic conversions [expr.arith.conv].
    pub(super) fn convert_to_common_arithmetic_type(&mut self, left: Expr, right: Expr) -> Result<(Expr, Expr)> {
        let ty = self.common_arithmetic_type(
            self.promoted_source(self.source(&left)),
            self.promoted_source(self.source(&right)),
        );
        let (left, right) = (self.rvalue(left)?, self.rvalue(right)?);
        Ok((self.convert_arithmetic(left, ty), self.convert_arithmetic(right, ty)))
    }

    /// Compares pointers, pointers to members or scoped enumerations.
    fn comparison(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        if !is_equality
            && [left.ty, right.ty].iter().any(|&ty| self.program.types.is_integral(ty) || ty == Type::NULLPTR)
            && [left.ty, right.ty].iter().any(|&ty| self.decays_to_pointer(ty))
            && !self.options.ms_extensions
        {
            fail_with_help!(
                self,
                span,
                format!("a pointer cannot be compared with a number or null by '{}'", operator.text()),
                "compare what it points to, or test it with '!= nullptr'"
            );
        }
        let Some(ty) = self
            .composite_type(&left, &right)
            .filter(|ty| matches!(self.kind(*ty), TypeKind::Pointer(_) | TypeKind::Enum(_)) || is_equality)
        else {
            return Err(self.reject_operands(operator, &left, &right, span));
        };
        let (left, right) =
            (self.copy_initialize(ty, Operand::Value(left))?, self.copy_initialize(ty, Operand::Value(right))?);
        Self::binary(operator, left, right, span)
    }
}
