//! The built-in operators [expr.unary], [expr.mul] to [expr.comma].

use crate::sema::convert::standard::Source;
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

    fn decays_to_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::Array { .. } | TypeKind::Function(_))
    }

    pub(in crate::sema) fn dereference(&mut self, operand: Expr, span: Span) -> Result<Expr> {
        let pointer = self.rvalue(operand)?;
        match self.program.types.pointee(pointer.ty) {
            Some(pointee) if !pointee.is_void() => {
                Ok(Expr::lvalue(ExprKind::Dereference(Box::new(pointer)), pointee, span))
            }
            Some(_) => fail!(self, span, "a 'void *' points to nothing that can be read: cast it first"),
            None => fail!(self, span, "'{}' is not a pointer, so it cannot be dereferenced", self.show(pointer.ty)),
        }
    }

    pub(in crate::sema) fn address_of(&mut self, mut operand: Expr, span: Span) -> Result<Expr> {
        if self.bit_field(&operand).is_some() {
            fail!(self, span, "a bit-field has no address");
        }
        if operand.category != Category::Lvalue {
            if self.class_of(operand.ty).is_none() {
                fail!(self, span, "only an lvalue has an address, and this is a temporary value");
            }
            if !self.options.ms_extensions {
                self.tolerate(|_| {
                    Diagnostic::error(span, "this takes the address of a temporary, which is about to be destroyed")
                })?;
            }
            operand = self.glvalue(operand)?;
        }
        let ty = self.program.types.pointer(operand.ty);
        Ok(Expr::prvalue(ExprKind::AddressOf(Box::new(operand)), ty, span))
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

    /// `target op= value`
    fn update(&mut self, operator: Operator, target: Expr, value: Expr, yields: Yields, span: Span) -> Result<Expr> {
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

    fn binary_operation(operator: Operator) -> Option<BinaryOperator> {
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

    /// Pointer arithmetic needs the size of what is pointed to. GNU C++ gives `void` a size of 1.
    fn require_element(&mut self, pointee: Type, span: Span) -> Result<()> {
        if (pointee.is_void() || self.program.types.is_function(pointee)) && self.context.errors == Errors::Reported {
            self.warn("pointer-arith", span, format!("'{}' has no size, so this counts bytes", self.show(pointee)));
            return Ok(());
        }
        if self.program.types.is_function(pointee) {
            fail!(self, span, "a pointer to function has no arithmetic");
        }
        self.require_complete(pointee, span)
    }

    fn offset_or_element(
        &mut self,
        operator: Operator,
        form: OffsetForm,
        pointer: Expr,
        index: Expr,
        span: Span,
    ) -> Result<Expr> {
        let is_part_of_temporary =
            pointer.category != Category::Lvalue && self.program.types.element(pointer.ty).is_some();
        let address = self.offset(form, pointer, index, span)?;
        if operator != Operator::Subscript {
            return Ok(address);
        }
        Ok(Expr {
            category: if is_part_of_temporary { Category::Xvalue } else { Category::Lvalue },
            ..self.dereference(address, span)?
        })
    }

    fn offset(&mut self, form: OffsetForm, pointer: Expr, index: Expr, span: Span) -> Result<Expr> {
        let (pointer, index) = (self.rvalue(pointer)?, self.promote(index)?);
        let ty = pointer.ty;
        self.require_element(self.program.types.pointee(ty).ok_or(Failed)?, span)?;
        Ok(match self.flat_pointer(pointer)? {
            (pointer, None) => {
                Expr::prvalue(ExprKind::Offset { pointer: Box::new(pointer), index: Box::new(index), form }, ty, span)
            }
            (flat, Some(stride)) => {
                let index = self.builtin_binary(Operator::Star, index, stride, span)?;
                Self::converted(Conversion::Reinterpret, self.offset(form, flat, index, span)?, ty)
            }
        })
    }

    fn distance(&mut self, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let (left, right) = (self.rvalue(left)?, self.rvalue(right)?);
        if !self.is_similar(left.ty, right.ty) {
            return Err(self.reject_operands(Operator::Minus, &left, &right, span));
        }
        let pointee = self.program.types.pointee(left.ty).ok_or(Failed)?;
        if pointee.is_void() {
            self.tolerate(|_| {
                Diagnostic::error(span, "'void' has no size, so these pointers cannot be subtracted")
                    .help("cast both to 'char *'")
            })?;
        }
        self.require_element(pointee, span)?;
        let ((left, stride), (right, _)) = (self.flat_pointer(left)?, self.flat_pointer(right)?);
        let distance = Expr::prvalue(ExprKind::Distance(Box::new(left), Box::new(right)), Type::PTRDIFF, span);
        match stride {
            Some(stride) => self.builtin_binary(Operator::Divide, distance, stride, span),
            None => Ok(distance),
        }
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

    /// The scalar type to which both operands convert: their composite pointer type, if they are pointers [expr.type].
    pub(super) fn composite_type(&mut self, left: &Expr, right: &Expr) -> Option<Type> {
        let sources = [self.source(left), self.source(right)];
        let [left, right] = [left.ty, right.ty].map(|ty| self.program.types.decay(ty));
        let choices =
            [left, right].map(|ty| [ty, self.with_joint_qualifiers(ty, if ty == left { right } else { left })]);
        [choices[0][0], choices[1][0], choices[0][1], choices[1][1]].into_iter().find(|&ty| {
            let is_target = self.program.types.is_scalar(ty)
                && !self.program.types.is_arithmetic(ty)
                && self.program.types.lanes(ty).is_none();
            is_target
                && sources.iter().all(|&source| {
                    self.standard_conversion(Source { is_string_literal: false, ..source }, ty).is_some()
                })
        })
    }

    /// `ty`, with the qualifiers of `other` added at each level below the top.
    fn with_joint_qualifiers(&mut self, ty: Type, other: Type) -> Type {
        match (self.kind(ty), self.kind(other)) {
            (TypeKind::Pointer(pointee), TypeKind::Pointer(others)) => {
                let inner = self.with_joint_qualifiers(pointee.unqualified(), others);
                let changed = if inner == pointee.unqualified() { Qualifiers::empty() } else { Qualifiers::CONST };
                let joint = self.program.types.qualify(inner, pointee.qualifiers() | others.qualifiers() | changed);
                self.program.types.pointer(joint)
            }
            (TypeKind::MemberPointer { class, member }, TypeKind::MemberPointer { member: others, .. }) => {
                let member = self.program.types.qualify(member, others.qualifiers());
                self.program.types.intern(TypeKind::MemberPointer { class, member })
            }
            _ => ty,
        }
    }
}
