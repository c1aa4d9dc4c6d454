//! Member access: `.`, `->`, `.*` and `->*` [expr.ref], [expr.mptr.oper].

use super::operand::OverloadSet;
use crate::sema::prelude::*;

const MAX_ARROW_CHAIN: usize = 256;

impl<'a> Sema<'a> {
    /// The object before `.`, or the one that the operand of `->` points to.
    pub(in crate::sema) fn member_object(&mut self, written: &'a tree::Expr<'a>, is_arrow: bool) -> Result<Expr> {
        if self.may_depend() {
            return self.open_member_object(written, is_arrow);
        }
        let object = self.expression(written)?;
        if is_arrow { self.through_arrow(object) } else { Ok(object) }
    }

    pub(in crate::sema) fn through_arrow(&mut self, mut object: Expr) -> Result<Expr> {
        let span = object.span;
        for _ in 0..MAX_ARROW_CHAIN {
            let Some(class) = self.class_of(object.ty) else {
                let pointer = self.rvalue(object)?;
                if self.program.types.pointee(pointer.ty).is_none() {
                    fail!(self, span, "'->' needs a pointer, not '{}'", self.show(pointer.ty));
                }
                return self.dereference(pointer, span);
            };
            let name = FunctionName::Operator(Operator::Arrow);
            let found = self.lookup_in(Some(Qualifier::Class(class)), name, Declared::ANYWHERE, Filter::Any, span)?;
            if found.is_empty() {
                return Err(self.reject(|sema| {
                    Diagnostic::error(span, format!("'{}' is not a pointer", sema.show(class)))
                        .help("use '.' in place of '->'")
                }));
            }
            object = self.call_overloads(
                OverloadSet { object: Some(object), ..OverloadSet::new(name, found, span) },
                Vec::new(),
                span,
            )?;
        }
        fail!(self, span, "this 'operator->' never leads to a pointer")
    }

    pub(super) fn member_operand(
        &mut self,
        object: &'a tree::Expr<'a>,
        is_arrow: bool,
        path: &tree::Path<'a>,
        span: Span,
    ) -> Result<Operand> {
        let object = self.member_object(object, is_arrow)?;
        self.member_of(object, path, span)
    }

    pub(in crate::sema) fn member_of(&mut self, object: Expr, path: &tree::Path<'a>, span: Span) -> Result<Operand> {
        let class = self.naming_class(&object, path)?;
        let found = self.find(Some(Qualifier::Class(class)), &path.last, Declared::ANYWHERE, Filter::Any)?;
        let value = match found.members[0].entity {
            entity if entity.is_function() => {
                let name = self.name_within(Some(Qualifier::Class(class)), path.last.id, path.span)?;
                let set = self.overload_set(name, found, path)?;
                return Ok(Operand::Overloads(Box::new(OverloadSet { object: Some(object), ..set })));
            }
            Entity::Field(field) => self.field_access(object, field, &found, path.last.span)?,
            _ => {
                let member = self.entity_value(&found, &path.last, path.last.span)?;
                self.after_object(object, member)?
            }
        };
        Ok(Operand::Value(Expr { span, ..value }))
    }

    /// The class in which the name after `.` is looked up.
    pub(in crate::sema) fn naming_class(&mut self, object: &Expr, path: &tree::Path<'a>) -> Result<ClassId> {
        let Some(class) = self.class_of(object.ty) else {
            return Err(self.reject(|sema| {
                let error = Diagnostic::error(
                    object.span,
                    format!(
                        "'{}' is not a class, so it has no member '{}'",
                        sema.show(object.ty),
                        sema.show(path.span)
                    ),
                );
                error.help_if_any(sema.advice_for_member_of(object.ty))
            }));
        };
        self.require_members(class, object.span)?;
        // The first qualifier is looked up in the object's class, and then here [basic.lookup.classref].
        let is_in_class = match path.qualifiers.first().map(|first| first.id) {
            Some(tree::Id::Identifier(first)) if !path.is_global => {
                !self.lookup_member(class, FunctionName::Identifier(first), Filter::Scopes, path.span)?.is_empty()
            }
            _ => false,
        };
        let qualifier = if is_in_class {
            self.resolve_segments(Some(Qualifier::Class(class)), path.qualifiers, path.position)?
        } else {
            self.resolve_qualifier(path)?
        };
        match qualifier {
            None | Some(Qualifier::Enum(_)) => Ok(class),
            Some(Qualifier::Class(named)) if self.is_same_or_base_of(named, class) => Ok(named),
            Some(_) => fail!(
                self,
                path.span,
                "'{}' is not a member of '{}' or of its bases",
                self.show(path.span),
                self.show(class)
            ),
        }
    }

    /// A static member that is reached through an object, which is still evaluated.
    pub(super) fn after_object(&mut self, object: Expr, member: Expr) -> Result<Expr> {
        fn is_inert(object: &Expr) -> bool {
            match &object.kind {
                ExprKind::Variable(_) | ExprKind::This | ExprKind::Zero => true,
                ExprKind::Dereference(inner) | ExprKind::Convert(_, inner) | ExprKind::Field { object: inner, .. } => {
                    is_inert(inner)
                }
                _ => false,
            }
        }
        if is_inert(&object) { Ok(member) } else { Ok(Self::sequenced(self.discarded(object)?, member)) }
    }

    pub(in crate::sema) fn field_access(
        &mut self,
        object: Expr,
        field: FieldId,
        found: &Found,
        span: Span,
    ) -> Result<Expr> {
        let chain = self.field_chain(field);
        self.check_access(found.members[0], found.naming_class, self.class_of(object.ty), span)?;
        let object =
            self.convert_to_member_class(object, found.naming_class, found.members[0], self.program[chain[0]].class)?;
        Ok(chain.into_iter().fold(object, |object, field| self.field_of(object, field, span)))
    }

    /// Converts an object to the class that a member really belongs to, by way of the classes that named it.
    pub(super) fn convert_to_member_class(
        &mut self,
        object: Expr,
        naming_class: Option<ClassId>,
        declared: Declared,
        owner: ClassId,
    ) -> Result<Expr> {
        let object = self.glvalue(object)?;
        let object = self.convert_to_base(object, naming_class.unwrap_or(owner))?;
        self.without_access_checks(|sema| {
            let object = sema.convert_to_base(object, declared.class.unwrap_or(owner))?;
            sema.convert_to_base(object, owner)
        })
    }

    /// A field of a glvalue of the field's own class.
    pub(in crate::sema) fn field_of(&self, object: Expr, field: FieldId, span: Span) -> Expr {
        let Field { ty, is_mutable, .. } = self.program[field];
        let qualifiers = object.ty.qualifiers() - if is_mutable { Qualifiers::CONST } else { Qualifiers::empty() };
        let (ty, category) = self
            .program
            .types
            .referent(ty)
            .map_or((ty.with(qualifiers), object.category), |referent| (referent, Category::Lvalue));
        Expr { kind: ExprKind::Field { object: Box::new(object), field }, ty, category, span }
    }

    /// An element of an array glvalue, with the array's category.
    pub(in crate::sema) fn element_of(&mut self, array: Expr, index: Expr) -> Expr {
        let (ty, category, span) =
            (self.program.types.element(array.ty).unwrap_or(array.ty), array.category, array.span);
        let index = if index.is_glvalue() { Self::converted(Conversion::Load, index, Type::SIZE) } else { index };
        let pointer_type = self.program.types.pointer(ty);
        let pointer = Box::new(Self::converted(Conversion::Decay, array, pointer_type));
        let address = Expr::prvalue(
            ExprKind::Offset { pointer, index: Box::new(index), form: OffsetForm::Plus },
            pointer_type,
            span,
        );
        Expr { kind: ExprKind::Dereference(Box::new(address)), ty, category, span }
    }

    /// The operands of `.*` or `->*`: the object as the pointer's class, the pointer, and the member's type.
    pub(super) fn member_pointer_operands(
        &mut self,
        operator: Operator,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Result<(Expr, Expr, Type)> {
        let pointer = self.rvalue(right)?;
        let TypeKind::MemberPointer { class, member } = self.kind(pointer.ty) else {
            fail!(
                self,
                pointer.span,
                "'{}' needs a pointer to member on its right, not '{}'",
                operator.text(),
                self.show(pointer.ty)
            );
        };
        let object = if operator == Operator::ArrowStar { self.dereference(left, span)? } else { self.glvalue(left)? };
        if !self.is_reference_related(class, object.ty, span) {
            fail!(self, span, "a member of '{}' cannot be reached in a '{}'", self.show(class), self.show(object.ty));
        }
        let object = self.convert_to_base(object, self.class_of(class).ok_or(Failed)?)?;
        Ok((object, pointer, member))
    }

    pub(super) fn member_through_pointer(
        &mut self,
        operator: Operator,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Result<Expr> {
        let (object, pointer, member) = self.member_pointer_operands(operator, left, right, span)?;
        if self.program.types.is_function(member) {
            fail!(
                self,
                span,
                "a member function that is reached through a pointer can only be called: '(object{}pointer)(...)'",
                operator.text()
            );
        }
        let (ty, category) = (member.with(object.ty.qualifiers()), object.category);
        Ok(Expr { kind: ExprKind::Member { object: Box::new(object), pointer: Box::new(pointer) }, ty, category, span })
    }
}
