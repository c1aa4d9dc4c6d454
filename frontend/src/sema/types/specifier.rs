//! Type specifiers and type names [dcl.type].

use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;
use crate::syntax::tree::TypeSpecifier;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn type_id(&mut self, written: &tree::TypeId<'a>) -> Result<Type> {
        let ty = self.type_with_placeholder(written)?;
        self.refuse_placeholder(ty, written.span)?;
        Ok(ty)
    }

    /// A type that may still hold `auto`, or be a class template without arguments.
    pub(in crate::sema) fn type_with_placeholder(&mut self, written: &tree::TypeId<'a>) -> Result<Type> {
        let base = self.specified_type(&written.specifiers)?;
        let base = self.with_written_mode(base, &[written.specifiers.attributes]);
        Ok(self.derive(base, written.derivations, written.span)?.ty)
    }

    pub(in crate::sema) fn specified_type(&mut self, specifiers: &tree::Specifiers<'a>) -> Result<Type> {
        let ty = match specifiers.ty {
            None => fail!(self, specifiers.span, "this declaration needs a type"),
            Some(TypeSpecifier::Builtin(ty)) => ty,
            Some(TypeSpecifier::Named(path)) => {
                let qualifier = self.resolve_qualifier(path)?;
                self.check_typename(path, qualifier);
                self.segment_type(qualifier, &path.last, path.position, Filter::Any)?
            }
            Some(TypeSpecifier::Auto) => Type::AUTO,
            Some(TypeSpecifier::DecltypeAuto) if !specifiers.qualifiers.is_empty() => {
                fail!(self, specifiers.span, "'decltype(auto)' is the whole type: nothing can be added to it")
            }
            Some(TypeSpecifier::DecltypeAuto) => Type::DECLTYPE_AUTO,
            Some(TypeSpecifier::Decltype(operand)) => self.decltype(operand)?,
            Some(TypeSpecifier::Typeof(operand)) => self.operand_type(operand)?,
            Some(TypeSpecifier::Trait(transform, operand)) => {
                let operand = self.type_id(operand)?;
                self.transform_type(transform, operand, specifiers.span)?
            }
            Some(TypeSpecifier::Class(class)) => self.class_specifier(class, false)?,
            Some(TypeSpecifier::Enum(specifier)) => self.enum_specifier(specifier)?,
        };
        let ty = self.with_shape(ty, specifiers.attributes)?;
        self.note_aliasing(ty, specifiers.attributes);
        Ok(self.program.types.qualify(ty, specifiers.qualifiers))
    }

    pub(in crate::sema) fn named_type(&mut self, path: &tree::Path<'a>, filter: Filter) -> Result<Type> {
        let qualifier = self.resolve_qualifier(path)?;
        self.segment_type(qualifier, &path.last, path.position, filter)
    }

    pub(in crate::sema) fn segment_type(
        &mut self,
        qualifier: Option<Qualifier>,
        segment: &tree::Segment<'a>,
        position: u32,
        filter: Filter,
    ) -> Result<Type> {
        match (segment.id, qualifier) {
            (tree::Id::Decltype(operand), _) => self.decltype(operand),
            (tree::Id::Identifier(name), Some(Qualifier::Dependent(parent))) => {
                let arguments = segment.arguments.map(|arguments| self.symbolic_arguments(arguments)).transpose()?;
                Ok(self.dependent(Dependent::Member { parent, name, arguments }))
            }
            _ => {
                let found = self.find(qualifier, segment, position, filter)?;
                self.found_type(&found, segment)
            }
        }
    }

    pub(in crate::sema) fn dependent(&mut self, dependent: Dependent) -> Type {
        self.program.types.intern(TypeKind::Dependent(dependent))
    }

    /// The type that a name denotes, with the segment's template arguments applied.
    pub(in crate::sema) fn found_type(&mut self, found: &Found, segment: &tree::Segment<'a>) -> Result<Type> {
        let (declared, span) = (found.members[0], segment.span);
        self.check_access(declared, found.naming_class, None, span)?;
        let named = match declared.entity {
            Entity::Tag(ty) if segment.arguments.is_some() => {
                self.injected_template(found, ty).map_or(TemplateArgument::Type(ty), TemplateArgument::Template)
            }
            Entity::Alias(ty) if self.program.abi != Abi::Itanium && !span.is_system() => {
                TemplateArgument::Type(self.program.abi.library_typedef(&self.show(span), ty))
            }
            Entity::Tag(ty) | Entity::Alias(ty) => TemplateArgument::Type(ty),
            Entity::Template(template) if self.program[template].kind != TemplateKind::Variable => {
                TemplateArgument::Template(template)
            }
            Entity::Argument(argument, _) => self.bound_argument(argument, span)?,
            entity => return Err(self.reject(|sema| sema.not_a_type_error(entity, span))),
        };
        match (named, segment.arguments) {
            (TemplateArgument::Type(ty), None) => Ok(ty),
            (TemplateArgument::Type(ty), Some(_)) => fail!(self, span, "'{}' is not a template", self.show(ty)),
            (TemplateArgument::Template(template), None) => {
                Ok(self.dependent(Dependent::Specialization(template, Arguments::EMPTY)))
            }
            (TemplateArgument::Template(template), Some(arguments)) => {
                let mut arguments = self.written_arguments(arguments)?;
                if let (Entity::Argument(..), tree::Id::Identifier(name)) = (declared.entity, segment.id) {
                    self.add_parameter_defaults(name, &mut arguments)?;
                }
                let ty = self.specialize_type(template, &arguments, span)?;
                Ok(if self.context.is_pattern || self.is_first_phase() {
                    self.specialization_in_pattern(ty, &arguments)
                } else {
                    ty
                })
            }
            (TemplateArgument::Symbolic(_), None) if self.is_first_phase() && self.names_type(found) => {
                Ok(Type::UNKNOWN)
            }
            (TemplateArgument::Symbolic(id), Some(arguments)) => {
                let arguments = Some(self.symbolic_arguments(arguments)?);
                match (self.program.types[id], arguments) {
                    (Symbolic::Parameter(index), Some(arguments)) => {
                        Ok(self.dependent(Dependent::ParameterSpecialization(index, arguments)))
                    }
                    (
                        Symbolic::Name {
                            qualifier: Some(SymbolicQualifier::Type(parent)),
                            name: FunctionName::Identifier(name),
                            ..
                        },
                        _,
                    ) => Ok(self.dependent(Dependent::Member { parent, name, arguments })),
                    _ => Err(self.reject(|sema| sema.not_a_type_error(declared.entity, span))),
                }
            }
            _ => Err(self.reject(|sema| sema.not_a_type_error(declared.entity, span))),
        }
    }

    fn specialization_in_pattern(&mut self, ty: Type, arguments: &[Written]) -> Type {
        let types = &self.program.types;
        let is_dropped = |argument| {
            let is_same = |part| match (part, argument) {
                (TemplateArgument::Type(part), TemplateArgument::Type(whole)) => {
                    part.unqualified() == whole.unqualified()
                }
                _ => part == argument,
            };
            types.is_dependent_argument(argument) && !types.has_dependent_part(TemplateArgument::Type(ty), &is_same)
        };
        self.observed.drops_argument |= arguments.iter().filter_map(Written::resolved).any(is_dropped);
        self.as_current_instantiation(ty)
    }

    fn not_a_type_error(&self, entity: Entity, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("'{}' is not a type", self.show(span)))
            .note(self.entity_span(entity), "it is declared here")
    }

    /// The template for which an instance's own name also stands inside it [temp.local].
    pub(in crate::sema) fn injected_template(&self, found: &Found, ty: Type) -> Option<TemplateId> {
        self.instance_of(ty).filter(|_| found.members[0].class == self.class_of(ty)).map(|instance| instance.template)
    }

    pub(in crate::sema) fn decltype(&mut self, operand: &'a tree::Expr<'a>) -> Result<Type> {
        self.refuse_unevaluated_lambda(operand)?;
        if let Some(ty) = self.open_decltype(operand)? {
            return Ok(ty);
        }
        if let Some(symbolic) = self.dependent_operand(operand)? {
            return Ok(self.dependent(Dependent::Decltype(symbolic)));
        }
        let value = self.unevaluated(|sema| sema.expression(operand))?;
        Ok(self.declared_type(operand, &value))
    }

    /// What `decltype` says of an expression [dcl.type.simple].
    pub(in crate::sema) fn declared_type(&mut self, written: &tree::Expr<'a>, value: &Expr) -> Type {
        if let tree::ExprKind::Name(_) | tree::ExprKind::Member { .. } = written.kind
            && let Some(ty) = self.entity_type(written, value)
        {
            return ty;
        }
        self.type_with_category(value)
    }

    /// The type of a function that would return this expression as it is.
    pub(in crate::sema) fn type_with_category(&mut self, value: &Expr) -> Type {
        match value.category {
            Category::Prvalue => value.ty,
            Category::Lvalue => self.program.types.lvalue_reference(value.ty),
            Category::Xvalue => self.program.types.rvalue_reference(value.ty),
        }
    }

    /// The type with which the entity that an expression names was declared.
    fn entity_type(&mut self, written: &tree::Expr<'a>, value: &Expr) -> Option<Type> {
        if let tree::ExprKind::Name(path) = written.kind {
            let entity = self.silently(|sema| sema.lookup_path(path, Filter::Any)).ok()?.entity()?;
            match self.silently(|sema| sema.bound_entity(entity, path.span)).ok()? {
                Entity::Variable(variable) => return Some(self.declared_variable_type(variable)),
                Entity::Parameter { ty, .. } | Entity::Argument(TemplateArgument::Address { ty, .. }, _) => {
                    return Some(ty);
                }
                Entity::Field(field) => return Some(self.program[field].ty),
                _ => {}
            }
        }
        match &value.kind {
            ExprKind::Variable(variable) => Some(self.program[*variable].ty),
            ExprKind::Field { field, .. } => Some(self.program[*field].ty),
            ExprKind::Function(_) => Some(value.ty),
            ExprKind::Comma(_, member) => self.entity_type(written, member),
            _ => None,
        }
    }

    /// The type that `sizeof` and its kin look at: a written type, or that of an unevaluated expression.
    pub(in crate::sema) fn operand_type(&mut self, operand: tree::TemplateArgument<'a>) -> Result<Type> {
        match operand {
            tree::TemplateArgument::Type(ty) => self.type_id(ty),
            tree::TemplateArgument::Value(value) => {
                let is_pattern = self.context.is_pattern || self.is_first_phase();
                self.with(
                    |context| context.is_pattern = is_pattern,
                    |sema| Ok(sema.unevaluated(|sema| sema.expression(value))?.ty),
                )
            }
            tree::TemplateArgument::Expansion(inner) => self.operand_type(*inner),
        }
    }
}
