//! The built-in operators on pointers [expr.unary.op], [expr.add], and the type that two pointers share [expr.type].

use crate::sema::convert::standard::Source;
use crate::sema::prelude::*;

impl Sema<'_> {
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

    pub(super) fn decays_to_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::Array { .. } | TypeKind::Function(_))
    }

    pub(super) fn offset_or_element(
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

    pub(super) fn distance(&mut self, left: Expr, right: Expr, span: Span) -> Result<Expr> {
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

    /// Pointer arithmetic needs the size of what is pointed to. GNU C++ gives `void` a size of 1.
    pub(super) fn require_element(&mut self, pointee: Type, span: Span) -> Result<()> {
        if (pointee.is_void() || self.program.types.is_function(pointee)) && self.context.errors == Errors::Reported {
            self.warn("pointer-arith", span, format!("'{}' has no size, so this counts bytes", self.show(pointee)));
            return Ok(());
        }
        if self.program.types.is_function(pointee) {
            fail!(self, span, "a pointer to function has no arithmetic");
        }
        self.require_complete(pointee, span)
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
