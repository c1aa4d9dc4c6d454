//! The operators that look at an operand without evaluating it: `sizeof`, `alignof`, `typeid`, `noexcept`, `offsetof`.

use crate::sema::prelude::*;
use crate::syntax::tree::ExprKind as Syntax;

impl<'a> Sema<'a> {
    pub(super) fn sizeof(&mut self, operand: tree::TemplateArgument<'a>, span: Span) -> Result<Expr> {
        let ty = self.measured_type(operand, span)?.0;
        if !span.is_system()
            && let Some(unknown) = self.element_class(ty).and_then(|class| self.program.class_of_unknown_layout(class))
        {
            // The error that cost it a member has been reported.
            if self.program[unknown].is(ClassProperties::LACKS_MEMBERS) {
                return Err(Failed);
            }
            fail!(self, span, "the size of '{}' under {} is not known", self.show(ty), self.program.abi.name());
        }
        let Some((element, length)) = self.fixed_parts(ty, span)? else {
            return Ok(Self::size_constant(self.program.size_of(ty), span));
        };

        self.builtin_binary(Operator::Star, length, Self::size_constant(self.program.size_of(element), span), span)
    }

    pub(super) fn alignof(&mut self, operand: tree::TemplateArgument<'a>, span: Span) -> Result<Expr> {
        let (ty, requested) = self.measured_type(operand, span)?;
        let of_typedef = match operand {
            tree::TemplateArgument::Type(written) => self.written_align(written)?,
            _ => None,
        };
        Ok(Self::size_constant(of_typedef.unwrap_or(self.program.align_of(ty).max(requested.unwrap_or(1))), span))
    }

    /// The operand's complete type, and the alignment that it asks for if it names an object.
    fn measured_type(&mut self, operand: tree::TemplateArgument<'a>, span: Span) -> Result<(Type, Option<u64>)> {
        let (ty, requested) = match operand {
            tree::TemplateArgument::Value(written) => {
                self.refuse_unevaluated_lambda(written)?;
                let value = self.unevaluated(|sema| sema.expression(written))?;
                match value.kind {
                    _ if self.bit_field(&value).is_some() => fail!(self, span, "a bit-field has no size in bytes"),
                    ExprKind::Variable(variable) => (value.ty, self.program[variable].requested_align),
                    ExprKind::Field { field, .. } => (value.ty, self.program[field].requested_align),
                    _ => (value.ty, None),
                }
            }
            _ => (self.operand_type(operand)?, None),
        };
        let ty = self.program.types.without_reference(ty);
        let has_no_size = ty.is_void() || self.program.types.is_function(ty);
        match self.context.errors {
            Errors::Reported if has_no_size => {
                self.warn("pointer-arith", span, format!("'{}' has no size; g++ takes it as 1", self.show(ty)))
            }
            _ if has_no_size => return Err(Failed),
            _ => self.require_complete(ty, span)?,
        }
        Ok((ty, requested))
    }

    pub(super) fn noexcept_operator(&mut self, operand: &'a tree::Expr<'a>, span: Span) -> Result<Expr> {
        let (value, observed) = self.observe_unevaluated(true, |sema| sema.expression(operand));
        value.map(|_| Self::boolean(!observed.may_throw, span))
    }

    /// Only a polymorphic glvalue is evaluated, as its type is read from its vtable [expr.typeid].
    pub(super) fn typeid(&mut self, operand: tree::TemplateArgument<'a>, span: Span) -> Result<Expr> {
        self.require_feature(self.program.dialect.rtti, span, ("typeid", "-fno-rtti"))?;
        let type_info = self.type_info(span)?;
        let (ty, written) = match operand {
            tree::TemplateArgument::Value(written) => {
                let value = self.unevaluated(|sema| sema.expression(written))?;
                (value.ty, value.is_glvalue().then_some(written))
            }
            _ => (self.operand_type(operand)?, None),
        };
        let ty = self.program.types.without_reference(ty).unqualified();
        let class = self.class_of(ty);
        class.map_or(Ok(()), |_| self.require_complete(ty, span))?;
        // A `type_info` that mentions an incomplete class is local to its unit [ABI 2.9.5].
        if let TypeKind::MemberPointer { class: target, .. } = self.kind(ty) {
            self.class_of(target).into_iter().for_each(|target| self.try_complete(target, span));
        }
        let kind =
            match written.filter(|_| class.is_some_and(|class| self.program[class].is(ClassProperties::POLYMORPHIC))) {
                Some(written) => ExprKind::DynamicTypeInfo(Box::new(self.expression(written)?)),
                None => ExprKind::TypeInfo(ty),
            };
        self.observed.may_throw |= matches!(kind, ExprKind::DynamicTypeInfo(_));
        Ok(Expr::lvalue(kind, type_info, span))
    }

    pub(in crate::sema) fn type_info(&mut self, span: Span) -> Result<Type> {
        match self.std_entity(Name::TYPE_INFO) {
            Some(Entity::Tag(ty)) => Ok(ty.with(Qualifiers::CONST)),
            _ => fail!(self, span, "'typeid' needs '#include <typeinfo>'"),
        }
    }

    /// The address that the member would have in an object at address zero.
    pub(super) fn offsetof(
        &mut self,
        ty: &tree::TypeId<'a>,
        designator: &'a tree::Expr<'a>,
        span: Span,
    ) -> Result<Expr> {
        let ty = self.type_id(ty)?;
        self.require_complete(ty, span)?;
        let null = Expr::prvalue(ExprKind::Zero, self.program.types.pointer(ty), span);
        let object = self.dereference(null, span)?;
        let member = self.designated_member(object, designator)?;
        let offset = Self::converted(Conversion::PointerToInteger, self.address_of(member, span)?, Type::SIZE);
        Ok(match self.try_evaluate(&offset) {
            Ok(Value::Integer(bytes)) => Self::size_constant(bytes as u64, span),
            _ => offset,
        })
    }

    fn designated_member(&mut self, object: Expr, designator: &'a tree::Expr<'a>) -> Result<Expr> {
        let span = designator.span;
        let (object, name) = match designator.kind {
            Syntax::Name(name) => (object, name),
            Syntax::Member { object: inner, is_arrow: false, name } => (self.designated_member(object, inner)?, name),
            Syntax::Binary(Operator::Subscript, array, index) => {
                let (array, index) = (self.designated_member(object, array)?, self.expression(index)?);
                return self.builtin_binary(Operator::Subscript, array, index, span);
            }
            _ => fail!(self, span, "'offsetof' needs the name of a member here"),
        };
        let Operand::Value(member @ Expr { kind: ExprKind::Field { .. }, .. }) = self.member_of(object, name, span)?
        else {
            fail!(self, span, "only a non-static data member has an offset");
        };
        let mut part = &member;
        while let ExprKind::Field { object: outer, .. } | ExprKind::Convert(_, outer) = &part.kind {
            if let ExprKind::Convert(Conversion::ToBase(BasePath { virtual_base: Some(_), .. }), _) = part.kind {
                fail!(self, span, "a member of a virtual base has no fixed offset");
            }
            part = outer;
        }
        Ok(member)
    }
}
