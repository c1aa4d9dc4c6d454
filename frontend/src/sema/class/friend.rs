//! Friend declarations other than templates [class.friend].

use crate::sema::declare::function::{FunctionInfo, Head, Source};
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn befriending_class(&mut self, span: Span) -> Result<ClassId> {
        match self.owner() {
            Owner::Class(class) => Ok(class),
            _ => fail!(self, span, "'friend' can be used only inside a class"),
        }
    }

    pub(in crate::sema) fn friend_class(&mut self, specifiers: &tree::Specifiers<'a>) -> Result<()> {
        let class = self.befriending_class(specifiers.span)?;
        let ty = match specifiers.ty {
            // g++ lets the class that a friend declaration introduces be named only once it is declared again.
            Some(tree::TypeSpecifier::Class(specifier @ tree::ClassSpecifier { name: Some(path), body: None, .. })) => {
                self.elaborated_class(specifier, path, Declared::HIDDEN)?
            }
            Some(tree::TypeSpecifier::Class(tree::ClassSpecifier { body: Some(_), .. })) => {
                fail!(self, specifiers.span, "a class cannot be defined in a friend declaration")
            }
            _ => self.specified_type(specifiers)?,
        };
        if let Some(friend) = self.class_of(ty) {
            self.befriend(class, friend.into());
        }
        Ok(())
    }

    pub(in crate::sema) fn friend_function(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        path: &tree::Path<'a>,
        base: Option<Type>,
        definition: Option<tree::Definition>,
    ) -> Result<()> {
        let class = self.befriending_class(specifiers.span)?;
        let qualified = self.declarator_scope(path)?;
        let member_scope =
            qualified.filter(|&scope| matches!(self.scopes[scope].kind, ScopeKind::Class(_)) && base.is_none());
        let head = self.in_scope(member_scope.unwrap_or(self.context.scope), |sema| {
            sema.function_head(specifiers, declarator, base)
        })?;
        self.check_friend(class, &head, path, definition.is_some())?;
        if let Some(&ScopeKind::Class(owner)) = qualified.map(|scope| &self.scopes[scope].kind) {
            self.declare_implicit_constructors(owner);
            self.declare_implicit_assignments(owner);
        }
        let exact =
            qualified.filter(|_| path.last.arguments.is_none()).and_then(|scope| self.find_qualified(scope, &head));
        let function = match exact {
            Some(function) => function,
            None if qualified.is_some() || path.last.arguments.is_some() => {
                let scope = qualified.unwrap_or(self.scopes.namespace_around(self.context.scope));
                self.specialization_declared_by(scope, &head, path)?
            }
            None => {
                let function = self.declare_free_function(&head, Declared::HIDDEN)?;
                self.classes[class].friend_functions.push((head.name, Entity::Function(function)));
                function
            }
        };
        if let Some(owner) = self.program[function].class().filter(|_| matches!(head.name, FunctionName::Identifier(_)))
        {
            self.check_access(self.member_declared(function), Some(owner), None, path.span)?;
        }
        self.befriend(class, function.into());
        let Some(definition) = definition else { return Ok(()) };
        self.program[function].properties |= FunctionProperties::INLINE;
        self.program[function].instantiation = self.instantiation_here();
        self.attach_definition(function, head, definition)
    }

    pub(in crate::sema) fn check_friend(
        &mut self,
        class: ClassId,
        head: &Head,
        path: &tree::Path<'a>,
        is_definition: bool,
    ) -> Result<()> {
        if is_definition && !path.qualifiers.is_empty() {
            fail!(self, path.span, "a friend with a qualified name cannot be defined here");
        }
        if is_definition && matches!(self.program[class].owner, Owner::Function(_)) {
            fail!(self, path.span, "a local class cannot define a friend");
        }
        if head.name == FunctionName::Constructor && !path.is_qualified() {
            fail!(self, path.span, "a friend needs a return type");
        }
        if let (Owner::Function(_), false) = (self.program[class].owner, path.is_qualified())
            && !self.lookup_path(path, Filter::NonMembers)?.is_local
        {
            self.tolerate(|_| {
                Diagnostic::error(path.span, "the friend of a local class must first be declared in the same block")
            })?;
        }
        if !is_definition && head.prototype.parameters.iter().any(|parameter| parameter.default.is_some()) {
            self.tolerate(|_| {
                Diagnostic::error(path.span, "a friend can have default arguments only if it is defined here")
            })?;
        }
        Ok(())
    }

    /// A friend that a class template declares is an ordinary function, which a function template does not define.
    pub(in crate::sema) fn check_friends_of_instances(&mut self) {
        let instances = self
            .classes
            .iter()
            .filter(|&(class, _)| self.program[class].instance.is_some() && self.program[class].span.is_users());
        let friends: Vec<_> = instances.flat_map(|(_, info)| info.friend_functions.iter().copied()).collect();
        for (_, friend) in friends {
            if let Entity::Function(function) = friend
                && let FunctionInfo { is_used: true, source: Source::Unknown, .. } = self.functions[function]
                && let Owner::Namespace(namespace) = self.program[function].owner
                && let Some(template) = self.template_like(function, self.scopes.of_namespace(namespace))
            {
                let message = format!(
                    "this friend is the ordinary function '{}', which nothing here defines",
                    self.show(function)
                );
                let warning = Diagnostic::warning("non-template-friend", self.program[function].span, message)
                    .note(self.program[template].span, "this template is another function");
                self.report(warning.help("define the friend inside the class, or declare it as a template too"));
            }
        }
    }

    /// One of the user's templates in the scope that has an instance of the function's name and type.
    fn template_like(&mut self, function: FunctionId, scope: ScopeId) -> Option<TemplateId> {
        let Function { name, ty, span, .. } = self.program[function];
        let namesakes: Vec<_> = self.scopes[scope].get(name).collect();
        namesakes.into_iter().find_map(|declared| {
            let Entity::FunctionTemplate(template) = declared.entity else { return None };
            let is_like = self.program[template].span.is_users()
                && self.silently(|sema| sema.deduce_from_type(template, None, Some(ty), span)).is_ok();
            is_like.then_some(template)
        })
    }
}
