//! Resolves qualified names, one qualifier at a time [basic.lookup.qual].

use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn lookup_path(&mut self, path: &tree::Path<'a>, filter: Filter) -> Result<Found> {
        let qualifier = self.resolve_qualifier(path)?;
        self.lookup_last(qualifier, path, filter)
    }

    pub(in crate::sema) fn lookup_last(
        &mut self,
        qualifier: Option<Qualifier>,
        path: &tree::Path<'a>,
        filter: Filter,
    ) -> Result<Found> {
        let name = self.name_within(qualifier, path.last.id, path.span)?;
        self.lookup_in(qualifier, name, path.position, filter, path.last.span)
    }

    /// As `lookup_in`, for a name that must be there.
    pub(in crate::sema) fn find(
        &mut self,
        qualifier: Option<Qualifier>,
        segment: &tree::Segment<'a>,
        position: u32,
        filter: Filter,
    ) -> Result<Found> {
        let name = self.name_within(qualifier, segment.id, segment.span)?;
        let found = self.lookup_in(qualifier, name, position, filter, segment.span)?;
        match found.entity() {
            Some(Entity::Poisoned) => Err(Failed),
            Some(_) => Ok(found),
            None => Err(self.reject_missing(qualifier, name, segment.span)),
        }
    }

    pub(in crate::sema) fn resolve_qualifier(&mut self, path: &tree::Path<'a>) -> Result<Option<Qualifier>> {
        let start = path.is_global.then_some(Qualifier::Namespace(NamespaceId::GLOBAL));
        let qualifier = self.resolve_segments(start, path.qualifiers, path.position)?;
        Ok(self.qualifier_for(qualifier, &path.last))
    }

    pub(in crate::sema) fn resolve_segments(
        &mut self,
        mut qualifier: Option<Qualifier>,
        segments: &[tree::Segment<'a>],
        position: u32,
    ) -> Result<Option<Qualifier>> {
        for segment in segments {
            let outer = self.qualifier_for(qualifier, segment);
            qualifier = Some(self.resolve_scope(outer, segment, position)?);
        }
        Ok(qualifier)
    }

    pub(in crate::sema) fn resolve_scope(
        &mut self,
        outer: Option<Qualifier>,
        segment: &tree::Segment<'a>,
        position: u32,
    ) -> Result<Qualifier> {
        let ty = match (segment.id, outer) {
            (tree::Id::Decltype(_), _) | (_, Some(Qualifier::Dependent(_))) => {
                self.segment_type(outer, segment, position, Filter::Scopes)?
            }
            _ => {
                let found = self.find(outer, segment, position, Filter::Scopes)?;
                if let Some(Entity::Namespace(namespace)) = found.entity() {
                    return Ok(Qualifier::Namespace(namespace));
                }
                self.found_type(&found, segment)?
            }
        };
        match self.kind(ty) {
            TypeKind::Class(_) | TypeKind::Enum(_) if self.program.types.is_dependent(ty) => {
                Ok(self.current_instantiation(ty).map_or(Qualifier::Dependent(ty), Qualifier::Class))
            }
            TypeKind::Class(class) => Ok(Qualifier::Class(class)),
            TypeKind::Enum(id) => Ok(Qualifier::Enum(id)),
            _ if let Some(template) = self.class_placeholder(ty) => {
                let (name, instance) = (self.show(segment.span), self.with_parameter_names(template));
                fail_with_help!(
                    self,
                    segment.span,
                    format!("'{}' is a template, so it needs template arguments before '::'", name),
                    format!("its members are defined as '{instance}::', each after a 'template <...>' of its own")
                )
            }
            _ if self.program.types.is_dependent(ty) => Ok(Qualifier::Dependent(ty)),
            _ => fail!(self, segment.span, "'{}' is not a class, so it has no members", self.show(ty)),
        }
    }

    /// The type in `x.operator T` or `X::operator T` is looked up in the class first [basic.lookup.classref].
    pub(in crate::sema) fn name_within(
        &mut self,
        qualifier: Option<Qualifier>,
        id: tree::Id<'a>,
        span: Span,
    ) -> Result<FunctionName> {
        if let (Some(Qualifier::Class(class)), tree::Id::Conversion(written)) = (qualifier, id)
            && let Some(tree::TypeSpecifier::Named(path @ tree::Path { is_global: false, .. })) = written.specifiers.ty
            && let tree::Id::Identifier(first) = path.qualifiers.first().unwrap_or(&path.last).id
            && !self
                .lookup_in(qualifier, FunctionName::Identifier(first), Declared::ANYWHERE, Filter::Scopes, span)?
                .is_empty()
        {
            return self.in_scope(self.classes[class].scope, |sema| sema.function_name(id, span));
        }
        self.function_name(id, span)
    }

    pub(in crate::sema) fn function_name(&mut self, id: tree::Id<'a>, span: Span) -> Result<FunctionName> {
        Ok(match id {
            tree::Id::Identifier(name) => FunctionName::Identifier(name),
            tree::Id::Operator(operator) => FunctionName::Operator(operator),
            tree::Id::Conversion(ty) => FunctionName::Conversion(self.type_with_placeholder(ty)?),
            tree::Id::Destructor(_) => FunctionName::Destructor,
            tree::Id::Literal(suffix) => FunctionName::Literal(suffix),
            tree::Id::Decltype(_) => fail!(self, span, "expected a name"),
        })
    }

    /// The scope that a qualified declarator such as `Box::put` declares into.
    pub(in crate::sema) fn declarator_scope(&mut self, path: &tree::Path<'a>) -> Result<Option<ScopeId>> {
        let start = path.is_global.then_some(Qualifier::Namespace(NamespaceId::GLOBAL));
        match self.without_access_checks(|sema| sema.resolve_segments(start, path.qualifiers, path.position))? {
            None => Ok(None),
            Some(Qualifier::Namespace(namespace)) => {
                match path.last.id {
                    tree::Id::Identifier(name) => self.ask_for_name(FunctionName::Identifier(name), path.position),
                    tree::Id::Operator(operator) => self.ask_for_name(FunctionName::Operator(operator), path.position),
                    tree::Id::Literal(suffix) => self.ask_for_name(FunctionName::Literal(suffix), path.position),
                    tree::Id::Conversion(_) | tree::Id::Destructor(_) | tree::Id::Decltype(_) => {}
                }
                Ok(Some(self.scopes.of_namespace(namespace)))
            }
            Some(Qualifier::Class(class)) => {
                self.require_members(class, path.span)?;
                Ok(Some(self.classes[class].scope))
            }
            Some(Qualifier::Enum(_) | Qualifier::Dependent(_)) => {
                fail!(self, path.span, "'{}' does not name a member of a class or namespace", self.show(path.span))
            }
        }
    }

    pub(in crate::sema) fn resolve_namespace(&mut self, path: &tree::Path<'a>) -> Result<NamespaceId> {
        let qualifier = self.resolve_qualifier(path)?;
        match self.find(qualifier, &path.last, path.position, Filter::Scopes)?.entity() {
            Some(Entity::Namespace(namespace)) => Ok(namespace),
            _ => fail!(self, path.span, "'{}' is not a namespace", self.show(path.span)),
        }
    }
}
