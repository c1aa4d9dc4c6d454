//! What a class, a union or an anonymous union may not hold [class.mem], [class.union].

use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    /// The rules that can be applied only once all members are known.
    pub(super) fn check_members(&mut self, class: ClassId) -> Result<()> {
        if self.program[class].span.is_system() {
            return Ok(());
        }
        self.check_namesakes(class)?;
        if self.program[class].is_union() { self.check_union(class) } else { self.check_flexible_arrays(class) }
    }

    /// Only a data member may have the name of its class, and only if no constructor is declared.
    fn check_namesakes(&mut self, class: ClassId) -> Result<()> {
        let (scope, name) = (&self.scopes[self.classes[class].scope], self.program[class].name);
        let has_constructor = scope.get(FunctionName::Constructor).next().is_some();
        let namesake = scope.get(FunctionName::Identifier(name)).find(|declared| match declared.entity {
            _ if declared.is_using => false,
            Entity::Field(_) => has_constructor,
            entity => matches!(entity, Entity::Variable(_) | Entity::Enumerator(..)),
        });
        let Some(Declared { entity, .. }) = namesake else { return Ok(()) };
        fail!(self, self.entity_span(entity), "this member cannot be called '{}', as its class is", self.show(name))
    }

    fn check_union(&mut self, class: ClassId) -> Result<()> {
        let fields = || self.program[class].fields.iter().copied();
        if let Some(field) = fields().find(|&field| self.program.types.is_reference(self.program[field].ty)) {
            fail!(self, self.program[field].span, "a member of a union cannot be a reference");
        }
        if fields().filter(|&field| self.holds_default(field)).count() > 1 {
            fail!(self, self.program[class].span, "only one member of a union can have an initialiser");
        }
        Ok(())
    }

    fn check_flexible_arrays(&mut self, class: ClassId) -> Result<()> {
        let is_flexible = |field: &&FieldId| self.program.types.is_unbounded_array(self.program[**field].ty);

        let Some(&field) = self.program[class].fields.iter().rev().skip(1).find(is_flexible) else { return Ok(()) };
        fail!(self, self.program[field].span, "'{}' needs a size, since it is not the last member", self.show(field))
    }

    /// [class.union.anon]
    pub(super) fn check_anonymous_class(&mut self, class: ClassId, specifiers: &tree::Specifiers) -> Result<()> {
        let entity = &self.program[class];
        let hidden =
            entity.fields.iter().map(|&field| &self.program[field]).find(|field| field.access != Access::Public);
        let mut methods = entity.methods.iter().map(|&method| &self.program[method]);
        let method = methods.find(|method| !method.is(FunctionProperties::IMPLICIT));
        let nested = self.scopes[self.classes[class].scope].all().find_map(|(_, declared)| match declared.entity {
            Entity::Tag(_) if specifiers.span.is_users() => Some(self.entity_span(declared.entity)),
            _ => None,
        });
        let needs_constructor = |&&field: &&FieldId| {
            let is_written = |&method: &FunctionId| {
                self.program[method].name == FunctionName::Constructor
                    && !self.program[method].is(FunctionProperties::DEFAULTED)
            };
            self.element_class(self.program[field].ty)
                .is_some_and(|member| self.program[member].methods.iter().any(is_written))
        };
        if let Some(&field) =
            entity.fields.iter().find(needs_constructor).filter(|_| !entity.is_union() && !self.options.ms_extensions)
        {
            fail!(
                self,
                self.program[field].span,
                "an anonymous struct cannot hold '{}', which has a constructor",
                self.show(field)
            );
        }
        if let Some(span) = hidden.map(|field| field.span).or(method.map(|method| method.span)).or(nested) {
            self.tolerate(|_| Diagnostic::error(span, "an anonymous union or struct can hold only public data"))?;
        }
        let is_global = matches!(self.owner(), Owner::Namespace(_));
        if is_global && !specifiers.modifiers.contains(Modifiers::STATIC) {
            fail!(self, specifiers.span, "outside a class or function, an anonymous union must be 'static'");
        }
        Ok(())
    }

    /// The type that is named after `struct` or `enum` [dcl.type.elab].
    pub(in crate::sema) fn elaborated_type(&mut self, path: &tree::Path<'a>) -> Result<Type> {
        let ty = self.named_type(path, Filter::Scopes)?;
        if path.span.is_users()
            && !self.options.ms_extensions
            && !self.is_templated()
            && let Some(Entity::Alias(_)) = self.lookup_path(path, Filter::Scopes)?.entity()
        {
            let message = format!("'{}' is a typedef, so no keyword goes before it", self.show(path.span));
            self.tolerate(|_| Diagnostic::error(path.span, message))?;
        }
        Ok(ty)
    }

    /// `struct` and `class` can stand for each other, but for nothing else [dcl.type.elab].
    pub(super) fn check_class_key(&mut self, ty: Type, key: ClassKey, span: Span) -> Result<()> {
        let actual = match self.kind(ty) {
            TypeKind::Class(class) => match (self.program[class].is_union(), key == ClassKey::Union) {
                (true, false) => "a union",
                (false, true) => "not a union",
                _ => return Ok(()),
            },
            TypeKind::Enum(_) => "an enumeration",
            _ => return Ok(()),
        };
        self.tolerate(|sema| {
            Diagnostic::error(span, format!("the keyword does not fit '{}', which is {actual}", sema.show(ty)))
                .note(sema.entity_span(Entity::Tag(ty)), "declared here")
        })
    }
}
