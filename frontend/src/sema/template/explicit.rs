//! Explicit specialization and explicit instantiation [temp.expl.spec], [temp.explicit].

use super::Syntax;
use crate::sema::declare::function::{Head, Source};
use crate::sema::prelude::*;
use crate::sema::report::Show;

impl<'a> Sema<'a> {
    pub(super) fn explicit_specialization(&mut self, syntax: Syntax<'a>) -> Result<()> {
        let Some(path) = syntax.path() else {
            fail!(self, syntax.declaration.span, "'template <>' must be followed by a specialization")
        };
        match (syntax.class(), syntax.variable()) {
            (Some(specifier), _) => self.explicit_class(specifier, path),
            (_, Some(_)) if path.last.arguments.is_some() => self.explicit_variable(syntax, path),
            (_, Some((specifiers, written))) => self.explicit_static_member(specifiers, written, path),
            (None, None) => self.explicit_function(syntax, path),
        }
    }

    fn reject_late_specialization(&mut self, subject: impl Show, span: Span) -> Result<()> {
        fail!(self, span, "'{}' is specialized after it was used: move the specialization up", self.show(subject))
    }

    fn explicit_class(&mut self, specifier: &'a tree::ClassSpecifier<'a>, path: &tree::Path<'a>) -> Result<()> {
        let class = self.named_instance(path)?;
        if self.program[class].is_complete() && self.program[class].instantiation != Instantiation::None {
            return self.reject_late_specialization(class, path.span);
        }
        if !self.is_waiting(class) {
            self.classes[class].pending = None;
        }
        self.program[class].instantiation = self.instantiation_here();
        let scope = &mut self.scopes[self.classes[class].scope];
        scope.is_templated &= self.program[class].instantiation != Instantiation::None;
        if self.may_define_later(specifier) && !self.is_defined(class) {
            self.classes[class].pending = Some(specifier);
            return Ok(());
        }
        if specifier.body.is_some() { self.define_class(class, specifier) } else { Ok(()) }
    }

    /// It is defined where it is written, used or not. A `constexpr` one can wait for a use, since nothing runs for it.
    fn explicit_variable(&mut self, syntax: Syntax<'a>, path: &tree::Path<'a>) -> Result<()> {
        self.partial_specialization(syntax, path)?;
        let (specifiers, written) = syntax.variable().ok_or(Failed)?;
        let is_definition = written.initializer.is_some() || !path.is_qualified();
        let can_wait = specifiers.modifiers.contains(Modifiers::CONSTEXPR) || !path.span.is_users();
        if !is_definition || can_wait || !matches!(self.owner(), Owner::Namespace(_)) {
            return Ok(());
        }
        let variable = self.named_variable(path)?;
        let entity = &mut self.program[variable];
        if !entity.ty.is_const() || matches!(entity.owner, Owner::Class(_)) {
            entity.instantiation = Instantiation::None;
        }
        self.demand_variable(variable, path.span)
    }

    fn explicit_static_member(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        written: &tree::InitDeclarator<'a>,
        path: &tree::Path<'a>,
    ) -> Result<()> {
        let variable = self.named_static_member(path)?;
        self.program[variable].instantiation = Instantiation::None;
        self.declarations.pending_variables.remove(&variable);
        let marks = self.attributes(&[specifiers.attributes, written.declarator.attributes])?.marks;
        self.mark_instance(Addressed::Variable(variable), marks);
        let base = self.specified_type(specifiers)?;
        if written.initializer.is_some() { self.variable_declaration(specifiers, written, base) } else { Ok(()) }
    }

    fn explicit_function(&mut self, syntax: Syntax<'a>, path: &tree::Path<'a>) -> Result<()> {
        let (function, head) = self.named_function(syntax, path)?;
        let entity = &mut self.program[function];
        if entity.instantiation != Instantiation::None {
            if entity.body.is_some()
                || (self.functions[function].is_used && path.span.is_users() && !self.options.ms_extensions)
            {
                return self.reject_late_specialization(function, path.span);
            }
            entity.properties -= FunctionProperties::INLINE
                | FunctionProperties::CONSTEXPR
                | FunctionProperties::CONSTEVAL
                | FunctionProperties::DELETED;
            (entity.instantiation, entity.span) = (Instantiation::None, head.span);
            self.functions[function].source = Source::Unknown;
        }
        entity.properties |= head.properties;
        self.mark_instance(Addressed::Function(function), head.marks);
        syntax
            .function()
            .and_then(|(.., definition)| definition)
            .map_or(Ok(()), |definition| self.attach_definition(function, head, definition))
    }

    pub(in crate::sema) fn explicit_instantiation(
        &mut self,
        declaration: &'a tree::Declaration<'a>,
        how: Instantiation,
    ) -> Result<()> {
        let syntax = Syntax { parameters: &[], scope: self.context.scope, declaration };

        let Some(path) = syntax.path() else {
            fail!(self, declaration.span, "'template' must be followed by the instance to make")
        };
        if let Some(specifier) = syntax.class() {
            let class = self.named_instance(path)?;
            self.mark_class(class, how, path.span)?;
            let visibility = self.attributes(&[specifier.attributes])?.marks.visibility;
            self.set_visibility(class, visibility);
            Ok(())
        } else if let Some((specifiers, written)) = syntax.variable() {
            let variable = self.named_variable(path)?;
            let marks = self.attributes(&[specifiers.attributes, written.declarator.attributes])?.marks;
            self.mark_instance(Addressed::Variable(variable), marks);
            self.mark_variable(variable, how, path.span)
        } else {
            let (function, head) = self.named_function(syntax, path)?;
            self.mark_instance(Addressed::Function(function), head.marks);
            self.mark_function(function, how, path.span)
        }
    }

    fn mark_class(&mut self, class: ClassId, how: Instantiation, span: Span) -> Result<()> {
        if self.program[class].instantiation == Instantiation::None {
            return Ok(());
        }
        // An `extern template` that nothing uses is never instantiated, and its members follow it when it is.
        self.program[class].instantiation = how;
        if how == Instantiation::Explicit {
            self.try_complete(class, span);
            self.ask_class_for_all(class, |_, _| true, span);
            self.demand_vtable(class, span)?;
        }
        let members: Vec<_> =
            self.scopes[self.classes[class].scope].all().filter(|(_, declared)| !declared.is_using).collect();
        members.into_iter().try_for_each(|(_, declared)| match declared.entity {
            Entity::Function(function)
                if !self.program[function].properties.intersects(FunctionProperties::DEFINED_BY_EACH_USER)
                    && self.meets_constraint(function, span) =>
            {
                self.mark_function(function, how, span)
            }
            Entity::Variable(variable) => self.mark_variable(variable, how, span),
            Entity::Tag(ty) => self
                .class_of(ty)
                .filter(|&inner| inner != class)
                .map_or(Ok(()), |inner| self.mark_class(inner, how, span)),
            _ => Ok(()),
        })
    }

    fn mark_function(&mut self, function: FunctionId, how: Instantiation, span: Span) -> Result<()> {
        if self.program[function].instantiation == Instantiation::None {
            return Ok(());
        }
        self.program[function].instantiation = how;
        self.functions[function].is_used &= how == Instantiation::Extern;
        if how == Instantiation::Explicit { self.demand_function(function, span) } else { Ok(()) }
    }

    fn mark_variable(&mut self, variable: VariableId, how: Instantiation, span: Span) -> Result<()> {
        if self.program[variable].instantiation == Instantiation::None {
            return Ok(());
        }
        self.program[variable].instantiation = how;
        if how == Instantiation::Explicit { self.demand_variable(variable, span) } else { Ok(()) }
    }

    fn named_instance(&mut self, path: &tree::Path<'a>) -> Result<ClassId> {
        let ty = self.named_type(path, Filter::Scopes)?;
        self.refuse_placeholder(ty, path.span)?;
        match self.class_of(ty) {
            Some(class)
                if self.program[class].instance.is_some()
                    || self.program[class].instantiation != Instantiation::None
                    || path.is_qualified() =>
            {
                Ok(class)
            }
            _ => fail!(self, path.span, "'{}' is not an instance of a template", self.show(ty)),
        }
    }

    fn named_variable(&mut self, path: &tree::Path<'a>) -> Result<VariableId> {
        let (Some(Entity::Template(template)), Some(arguments)) =
            (self.lookup_path(path, Filter::Any)?.entity(), path.last.arguments)
        else {
            return self.named_static_member(path);
        };
        let written = self.written_arguments(arguments)?;
        self.specialize_variable(template, &written, path.span)
    }

    fn named_static_member(&mut self, path: &tree::Path<'a>) -> Result<VariableId> {
        let (scope, name) = (self.declarator_scope(path)?, path.last_identifier());
        match scope.zip(name).and_then(|(scope, name)| self.variable_in(scope, name.name)) {
            Some(variable) => Ok(variable),
            None => {
                fail!(self, path.span, "'{}' is not a static member of an instance of a template", self.show(path.span))
            }
        }
    }

    /// The instance of a function template, or the member of an instance, that a declaration names.
    fn named_function(&mut self, syntax: Syntax<'a>, path: &tree::Path<'a>) -> Result<(FunctionId, Head)> {
        let (specifiers, declarator, _) = syntax.function().ok_or(Failed)?;
        let (base, scope) =
            (self.base_type(specifiers, declarator)?, self.declarator_scope(path)?.unwrap_or(syntax.scope));
        let head = self.in_scope(scope, |sema| sema.function_head(specifiers, declarator, base))?;
        self.ask_scope_for(scope, head.name, head.span);
        let member = self
            .matching_function(scope, &head)
            .filter(|&function| path.last.arguments.is_none() && self.program[function].class().is_some());
        Ok((member.map_or_else(|| self.specialization_declared_by(scope, &head, path), Ok)?, head))
    }

    /// The instance of one of the scope's function templates that has the head's type [temp.deduct.decl].
    pub(in crate::sema) fn specialization_declared_by(
        &mut self,
        scope: ScopeId,
        head: &Head,
        path: &tree::Path<'a>,
    ) -> Result<FunctionId> {
        let explicit = path.last.arguments.map(|arguments| self.written_arguments(arguments)).transpose()?;
        self.ask_for_function(head.name, head.ty);
        self.ask_scope_for(scope, head.name, head.span);
        let members: Vec<_> = match (self.scopes[scope].kind, head.name) {
            (ScopeKind::Class(class), FunctionName::Conversion(_)) => {
                self.classes[class].conversions.iter().map(|&(_, declared)| declared).collect()
            }
            (ScopeKind::Namespace(namespace), _) => self
                .inline_set(namespace)
                .into_iter()
                .flat_map(|inner| self.scopes[self.scopes.of_namespace(inner)].get(head.name))
                .collect(),
            _ => self.scopes[scope].get(head.name).collect(),
        };
        let wanted = self.without_noexcept(head.ty);
        let mut matches = Vec::new();
        for declared in members {
            if let Entity::FunctionTemplate(template) = declared.entity
                && let Ok(function) =
                    self.silently(|sema| sema.deduce_from_type(template, explicit.as_deref(), Some(wanted), head.span))
                && self.without_noexcept(self.program[function].ty) == wanted
            {
                matches.push((function, declared));
            }
        }
        self.keep_most_specialized(&mut matches);
        match matches[..] {
            [(function, _)] => Ok(function),
            [] => fail!(
                self,
                head.span,
                "no template '{}' has an instance of type '{}'",
                self.show(head.name),
                self.show(head.ty)
            ),
            _ => fail!(
                self,
                head.span,
                "several templates '{}' have an instance of type '{}'",
                self.show(head.name),
                self.show(head.ty)
            ),
        }
    }
}
