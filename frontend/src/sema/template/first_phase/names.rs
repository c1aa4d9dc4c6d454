//! The rule of dependence for names and members [temp.dep.expr], and the keywords that dependent ones need [temp.res].

use super::Dependence;
use crate::sema::prelude::*;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::ExprKind as Syntax;

impl<'a> Sema<'a> {
    /// Whether what a name stands for can differ between the instances of a template.
    pub(in crate::sema) fn is_dependent_entity(&self, entity: Entity) -> bool {
        let types = &self.program.types;
        match entity {
            Entity::Argument(argument, _) => types.is_dependent_argument(argument),
            Entity::Tag(ty) | Entity::Alias(ty) | Entity::Parameter { ty, .. } => types.is_dependent(ty),
            Entity::Variable(variable) => {
                self.is_open(self.program[variable].ty) || self.program[variable].is(VariableProperties::DEPENDENT)
            }
            Entity::Field(field) => self.is_pattern(self.program[field].class),
            Entity::Enumerator(id, _) => types.is_dependent(self.program[id].ty),
            Entity::Function(function) => self.program[function].class().is_some_and(|class| self.is_pattern(class)),
            Entity::Template(template) | Entity::FunctionTemplate(template) => self.is_member_of_pattern(template),
            Entity::Pack(_) | Entity::Unresolved => true,
            Entity::Namespace(_) | Entity::Poisoned => false,
        }
    }

    pub(super) fn open_name(&mut self, path: &tree::Path<'a>) -> Result<Operand> {
        let (qualifier, name, found) = self.look_up_open(path)?;
        let arguments = self.dependence_of_arguments(path.last.arguments)?;
        self.open_found(path, qualifier, name, found, arguments)
    }

    pub(super) fn look_up_open(&mut self, path: &tree::Path<'a>) -> Result<(Option<Qualifier>, FunctionName, Found)> {
        let qualifier = self.resolve_qualifier(path)?;
        if let Some(Qualifier::Dependent(_)) = qualifier {
            self.check_template_keyword(&path.last)?;
        }
        let name = self.name_within(qualifier, path.last.id, path.span)?;
        Ok((qualifier, name, self.lookup_in(qualifier, name, path.position, Filter::Any, path.last.span)?))
    }

    pub(super) fn open_found(
        &mut self,
        path: &tree::Path<'a>,
        qualifier: Option<Qualifier>,
        name: FunctionName,
        found: Found,
        arguments: Dependence,
    ) -> Result<Operand> {
        let span = path.span;
        let entity = found.entity().map(|entity| self.bound_entity(entity, span)).transpose()?;
        let is_dependent = arguments == Dependence::Type
            || matches!(name, FunctionName::Conversion(ty) if self.is_open(ty))
            || found.members.iter().any(|member| self.is_dependent_entity(member.entity));
        let is_dependent_scope = matches!(qualifier, Some(Qualifier::Dependent(_)));
        let value = match entity {
            // It may be a member of a dependent base, which Visual C++ finds without a qualifier.
            None if is_dependent_scope || self.options.ms_extensions => {
                self.note_this(span, false)?;
                Some(Self::unknown(span))
            }
            Some(Entity::Variable(variable)) => {
                self.note_local(variable, span)?;
                let ty = self.program.types.without_reference(self.program[variable].ty);
                self.is_dependent_entity(Entity::Variable(variable)).then(|| self.open_object(ty, span))
            }
            Some(Entity::Parameter { ty, .. }) if !self.context.is_evaluated && self.is_open(ty) => {
                Some(self.open_object(self.program.types.without_reference(ty), span))
            }
            Some(Entity::Field(field)) => self.open_field(field, &found, span)?,
            Some(Entity::Argument(TemplateArgument::Symbolic(id), NameClass::Value)) => {
                Some(self.open_parameter(id, span))
            }
            Some(Entity::Enumerator(..)) => is_dependent.then(|| Self::unknown(span)),
            Some(Entity::Template(template)) if self.program[template].kind == TemplateKind::Variable => {
                self.open_variable_template(template, path, is_dependent)?
            }
            Some(entity) if entity.is_function() => {
                let needs_this = self.note_object_for(&found, span)?;
                let is_this_open = self.context.this.is_some_and(|this| self.is_open(this));
                (is_dependent || (needs_this && is_this_open)).then(|| Self::unknown(span))
            }
            _ => None,
        };
        match value {
            Some(value) => Ok(Operand::Value(value)),
            None => self
                .without_dependence(|sema| sema.unevaluated(|sema| sema.found_operand(path, qualifier, name, found))),
        }
    }

    fn open_object(&self, ty: Type, span: Span) -> Expr {
        let is_unknown = self.program.types.is_unbounded_array(ty) || self.has_placeholder(ty);
        Self::open_pointee(Some(ty).filter(|_| !is_unknown), span)
    }

    fn open_parameter(&self, parameter: SymbolicId, span: Span) -> Expr {
        let Symbolic::Parameter(index) = self.program.types[parameter] else { return Self::unknown(span) };
        match self.open_parameters_in(self.context.scope).get(index as usize).and_then(|open| open.ty) {
            Some(ty) if self.class_of(ty).is_some() => self.open_object(ty.with(Qualifiers::CONST), span),
            Some(ty)
                if !self.is_open(ty)
                    && self.program.types.element(ty).is_none()
                    && !self.program.types.is_function(ty) =>
            {
                self.dependent_value(ty, span)
            }
            _ => Self::unknown(span),
        }
    }

    fn open_variable_template(
        &mut self,
        template: TemplateId,
        path: &tree::Path<'a>,
        is_dependent: bool,
    ) -> Result<Option<Expr>> {
        let Some(arguments) = path.last.arguments else { return Ok(None) };
        if self.concept_constraint(template).is_some() {
            return Ok(Some(self.dependent_value(Type::BOOL, path.span)));
        }
        if is_dependent {
            return Ok(Some(Self::unknown(path.span)));
        }
        let (written, first_new) = (self.written_arguments(arguments)?, self.program.variables.next_key());
        let variable = self.specialize_variable(template, &written, path.span)?;
        // Only its type was needed, so an explicit specialization may still follow.
        let Variable { instance, properties, ty, .. } = self.program[variable];
        if let Some(instance) =
            instance.filter(|_| variable >= first_new && !properties.contains(VariableProperties::DEFINED))
        {
            self.instances.variables.remove(&instance);
        }
        Ok(Some(self.open_object(self.program.types.without_reference(ty), path.span)))
    }

    fn open_field(&mut self, field: FieldId, found: &Found, span: Span) -> Result<Option<Expr>> {
        let outermost = self.program[self.field_chain(field)[0]].class;
        let object = match self.classes[outermost].holder {
            Some(Entity::Variable(holder)) => self.note_local(holder, span).map(|()| None)?,
            _ => {
                let object = self.implicit_object_type(found.naming_class.unwrap_or(outermost));
                if self.context.is_evaluated && object.is_none() && !self.may_have_unknown_bases() {
                    return Err(self.reject_missing_object(span));
                }
                self.note_this(span, true)?;
                object
            }
        };
        let is_known = !self.is_pattern(outermost) && self.context.this.is_none_or(|this| !self.is_open(this));
        let object = self.lvalue_placeholder(object.unwrap_or(self.program[outermost].ty), span);
        Ok((!is_known).then(|| self.open_member_of(object, field, span)))
    }

    fn open_member_of(&self, object: Expr, field: FieldId, span: Span) -> Expr {
        let member = self.field_of(object, field, span);
        Expr { category: member.category, ..self.open_object(member.ty, span) }
    }

    fn may_have_unknown_bases(&self) -> bool {
        self.context
            .this
            .and_then(|this| self.class_of(this))
            .is_some_and(|class| self.classes[class].has_unknown_bases())
    }

    /// Tells whether some of the functions need an object, which is then `*this`.
    fn note_object_for(&mut self, found: &Found, span: Span) -> Result<bool> {
        let needs_object = |member: &Declared| match member.entity {
            Entity::Function(function) => self.program[function].this_class().is_some(),
            Entity::FunctionTemplate(template) => {
                member.class.is_some()
                    && !self.templates[template].modifiers().contains(Modifiers::STATIC)
                    && !self.templates[template].has_explicit_object()
            }
            _ => member.class.is_some(),
        };
        let is_reachable = self.may_have_unknown_bases()
            || found.naming_class.is_some_and(|class| self.implicit_object_type(class).is_some());
        if !is_reachable || !found.members.iter().any(needs_object) {
            return Ok(false);
        }
        let is_certain = found.members.iter().all(|member| member.entity != Entity::Unresolved && needs_object(member));
        self.note_this(span, is_certain).map(|()| true)
    }

    pub(super) fn open_this(&mut self, span: Span) -> Result<Expr> {
        self.note_this(span, true)?;
        self.unevaluated(|sema| sema.this_pointer(span))
    }

    /// The object before `.` or behind `->`.
    pub(in crate::sema) fn open_member_object(&mut self, written: &'a tree::Expr<'a>, is_arrow: bool) -> Result<Expr> {
        let object = self.expression(written)?;
        match self.dependence_of(&object) {
            _ if !is_arrow => Ok(object),
            Dependence::Type => Ok(Self::open_pointee(self.program.types.pointee(object.ty), object.span)),
            dependence => self.operate(dependence, object.span, |sema| sema.through_arrow(object)),
        }
    }

    pub(super) fn open_member(
        &mut self,
        object: &'a tree::Expr<'a>,
        is_arrow: bool,
        path: &tree::Path<'a>,
        span: Span,
    ) -> Result<Operand> {
        let object = self.open_member_object(object, is_arrow)?;
        let arguments = self.dependence_of_arguments(path.last.arguments)?;
        let is_plain_name = matches!(path.last.id, tree::Id::Identifier(_) | tree::Id::Operator(_));
        if !is_plain_name || path.is_qualified() {
            return Ok(Operand::Value(self.open_unusual_member(object, path, arguments, span)));
        }
        let dependence = self.dependence_of(&object);
        if dependence == Dependence::Type {
            return self.member_of_open_class(object, path, span).map(Operand::Value);
        }
        if arguments == Dependence::Type {
            let class = self.unevaluated(|sema| sema.naming_class(&object, path))?;
            self.find(Some(Qualifier::Class(class)), &path.last, Declared::ANYWHERE, Filter::Any)?;
            return Ok(Operand::Value(Self::unknown(span)));
        }
        Ok(match self.without_dependence(|sema| sema.unevaluated(|sema| sema.member_of(object, path, span)))? {
            Operand::Value(member) if dependence == Dependence::Value => {
                Operand::Value(Expr { kind: ExprKind::Dependent, ..member })
            }
            member => member,
        })
    }

    fn member_of_open_class(&mut self, object: Expr, path: &tree::Path<'a>, span: Span) -> Result<Expr> {
        let Some(class) = self.class_with_member(object.ty, &path.last) else {
            // g++ also takes the name of a class template that it can see from here [basic.lookup.classref].
            let around =
                path.last.arguments.and_then(|_| self.silently(|sema| sema.lookup_path(path, Filter::Scopes)).ok());
            if !around.is_some_and(|found| self.names_type(&found)) {
                self.check_template_keyword(&path.last)?;
            }
            return Ok(Self::unknown(span));
        };
        Ok(match self.find(Some(Qualifier::Class(class)), &path.last, Declared::ANYWHERE, Filter::Any)?.entity() {
            Some(Entity::Field(field)) => self.open_member_of(object, field, span),
            Some(Entity::Variable(variable)) => {
                self.open_object(self.program.types.without_reference(self.program[variable].ty), span)
            }
            _ => Self::unknown(span),
        })
    }

    /// A destructor, a conversion function or a qualified name, whose types are looked up in the object's class too.
    fn open_unusual_member(&mut self, object: Expr, path: &tree::Path<'a>, arguments: Dependence, span: Span) -> Expr {
        // This is for the packs that the name may hold.
        let is_dependent = self.silently(|sema| {
            let qualifier = sema.resolve_qualifier(path);
            let ty = match path.last.id {
                tree::Id::Destructor(name) => {
                    let segment = tree::Segment { id: tree::Id::Identifier(name), ..path.last };
                    sema.segment_type(None, &segment, path.position, Filter::Scopes).map(|_| Type::UNKNOWN)
                }
                tree::Id::Conversion(ty) => sema.type_with_placeholder(ty),
                _ => Ok(Type::VOID),
            };
            matches!(qualifier, Ok(Some(Qualifier::Dependent(_)))) || ty.map_or(true, |ty| sema.is_open(ty))
        });
        if is_dependent || arguments.max(self.dependence_of(&object)) == Dependence::Type {
            return Self::unknown(span);
        }
        let member = self.without_dependence(|sema| sema.unevaluated(|sema| sema.member_of(object, path, span)));
        match member {
            Ok(Operand::Value(member)) => Expr { kind: ExprKind::Dependent, ..member },
            _ => Self::unknown(span),
        }
    }

    /// A member of an unknown class is a template only after `template` [temp.names].
    pub(in crate::sema) fn check_template_keyword(&mut self, member: &tree::Segment<'a>) -> Result<()> {
        let (tree::Id::Identifier(name), Some(_), false) = (member.id, member.arguments, member.has_template) else {
            return Ok(());
        };
        if !self.is_checking_template() {
            return Ok(());
        }
        fail_with_help!(
            self,
            member.span,
            format!("'{}' depends on a template parameter, so it is not taken for a template", self.show(name)),
            format!("write 'template {}'", self.show(member.span))
        )
    }

    /// A member of an unknown class is a type only after `typename` [temp.res].
    pub(in crate::sema) fn check_typename(&mut self, path: &tree::Path<'a>, qualifier: Option<Qualifier>) {
        if path.has_typename && !path.is_qualified() && self.is_checking_template() {
            self.report(Diagnostic::error(path.span, "'typename' stands only before a qualified name"));
        }
        let is_dependent = matches!(qualifier, Some(Qualifier::Dependent(_)));
        if is_dependent && !path.has_typename && self.options.standard <= 2017 && self.is_checking_template() {
            self.reject_missing_typename(&self.show(path.span), path.span);
        }
    }

    /// C++20 still wants the keyword where an expression could stand too: in a block, and in the parameters of a
    /// function that is declared in a namespace [temp.res.general].
    pub(in crate::sema) fn require_typename(&mut self, specifiers: &tree::Specifiers<'a>) {
        if let (Some(tree::TypeSpecifier::Named(path)), 2020..) = (specifiers.ty, self.options.standard)
            && path.is_qualified()
            && !path.has_typename
            && self.is_checking_template()
            && let Ok(Some(Qualifier::Dependent(_))) = self.silently(|sema| sema.resolve_qualifier(path))
        {
            self.reject_missing_typename(&self.show(path.span), path.span);
        }
    }

    pub(in crate::sema) fn reject_missing_typename(&mut self, name: &str, span: Span) -> Failed {
        self.reject(|_| {
            Diagnostic::error(span, format!("'{name}' depends on a template parameter, so it is not taken for a type"))
                .help(format!("write 'typename {name}'"))
        })
    }

    /// Without `typename`, `T::type *pointer` is a product.
    pub(super) fn check_declaration_as_product(
        &mut self,
        operator: Operator,
        left: &tree::Expr<'a>,
        right: &tree::Expr<'a>,
    ) -> Result<()> {
        if let (Operator::Star | Operator::Ampersand, Syntax::Name(ty), Syntax::Name(name)) =
            (operator, left.kind, right.kind)
            && ty.is_qualified()
            && name.as_identifier().is_some()
            && self.is_checking_template()
            && self.lookup_path(name, Filter::Any)?.is_empty()
            && let Some(Qualifier::Dependent(_)) = self.resolve_qualifier(ty)?
        {
            name.last_identifier().into_iter().for_each(|name| self.poison(name));
            return Err(self.reject_missing_typename(&self.show(ty.span), ty.span));
        }
        Ok(())
    }
}
