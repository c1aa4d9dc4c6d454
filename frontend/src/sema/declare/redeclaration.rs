//! Matches a function declaration with earlier ones, and checks that they agree [over.load], [basic.link].

use super::function::Head;
use crate::sema::prelude::*;
use crate::syntax::tree::ExceptionSpecification::{Noexcept, NoexceptIf, Unspecified};

impl Sema<'_> {
    /// Declares a function in the nearest namespace, visible there from `position`, and in the present block.
    pub(in crate::sema) fn declare_free_function(&mut self, head: &Head, position: u32) -> Result<FunctionId> {
        let namespace = self.scopes.enclosing_namespace(self.context.scope);
        let (scope, here) = (self.scopes.of_namespace(namespace), self.target_scope());
        let is_in_block = position != Declared::HIDDEN && here != scope;
        let position = if is_in_block { Declared::HIDDEN } else { position };
        self.check_free_function(head, namespace)?;
        match head.name {
            FunctionName::Operator(operator) => self.ask_for_plain_operators(operator, head.position),
            name => self.ask_for_name(name, head.position),
        }
        let c_name = match head.name {
            FunctionName::Identifier(name)
                if self.context.is_extern_c && !head.properties.contains(FunctionProperties::STATIC) =>
            {
                Some(name)
            }
            _ => None,
        };
        let in_other_namespace = || match self.declarations.extern_c.get(&c_name?) {
            Some(&Entity::Function(function)) if self.has_same_parameters(self.program[function].ty, head.ty) => {
                Some(function)
            }
            _ => None,
        };
        let function = match self.matching_function(scope, head).or_else(in_other_namespace) {
            Some(earlier)
                if c_name.is_some() && self.has_cxx_linkage(earlier, scope) && self.are_both_users(earlier, head) =>
            {
                return Err(self.reject(|sema| sema.disagreement(earlier, head, "was declared without 'extern \"C\"'")));
            }
            Some(earlier) => self.merge_declaration(earlier, head).map(|()| earlier)?,
            None => self.add_free_function(head, namespace, c_name)?,
        };
        let entity = Entity::Function(function);
        self.reveal(scope, head.name, entity, position);
        if is_in_block {
            self.declare_in(here, head.name, entity, head.position);
        }
        Ok(function)
    }

    /// A friend, or a function that a block declares, has yet to be given a linkage.
    fn has_cxx_linkage(&self, function: FunctionId, scope: ScopeId) -> bool {
        let Function { name, properties, .. } = self.program[function];
        !properties.intersects(FunctionProperties::EXTERN_C | FunctionProperties::STATIC)
            && self.scopes[scope]
                .get(name)
                .any(|it| it.entity == Entity::Function(function) && it.position != Declared::HIDDEN)
    }

    fn add_free_function(&mut self, head: &Head, namespace: NamespaceId, c_name: Option<Name>) -> Result<FunctionId> {
        self.check_single_symbol(head, namespace, c_name)?;
        self.check_function_clash(self.scopes.of_namespace(namespace), head.name, head.ty, head.span, true)?;
        let function = self.add_function(head, Owner::Namespace(namespace));
        if let FunctionName::Identifier(name) = head.name {
            let name = tree::Identifier { name, position: head.position, span: head.span };
            self.check_conflict(self.scopes.of_namespace(namespace), name, Entity::Function(function))?;
        }
        if let Some(name) = c_name {
            self.program[function].properties |= FunctionProperties::EXTERN_C;
            self.declarations.extern_c.insert(name, Entity::Function(function));
        }
        self.check_default_arguments(function)?;
        Ok(function)
    }

    /// A namespace's own function and one that `using` brings in cannot have the same parameters [namespace.udecl].
    pub(super) fn check_function_clash(
        &mut self,
        scope: ScopeId,
        name: FunctionName,
        ty: Type,
        span: Span,
        is_own: bool,
    ) -> Result<()> {
        let clash = self.scopes[scope]
            .get(name)
            .filter(|declared| declared.is_using == is_own && declared.position != Declared::HIDDEN)
            .find_map(|declared| match declared.entity {
                Entity::Function(other)
                    if self.program[other].span.is_users()
                        && !self.program[other].is(FunctionProperties::EXTERN_C)
                        && self.has_same_parameters(self.program[other].ty, ty) =>
                {
                    Some(other)
                }
                _ => None,
            });
        let Some(other) = clash.filter(|_| span.is_users() && matches!(self.owner(), Owner::Namespace(_))) else {
            return Ok(());
        };
        let message = format!("this clashes with '{}': 'using' puts the two in one scope", self.show(other));
        Err(self.report(Diagnostic::error(span, message).note(self.program[other].span, "it is declared here")))
    }

    /// `main` and a function with C linkage have their bare name for a symbol, so they cannot be overloaded.
    fn check_single_symbol(&mut self, head: &Head, namespace: NamespaceId, c_name: Option<Name>) -> Result<()> {
        let earlier = match c_name {
            Some(name) => self.declarations.extern_c.get(&name).copied(),
            None if (head.name, namespace) == (FunctionName::Identifier(Name::MAIN), NamespaceId::GLOBAL) => {
                self.scopes[self.scopes.of_namespace(namespace)].get(head.name).next().map(|declared| declared.entity)
            }
            None => None,
        };
        match earlier {
            Some(Entity::Function(earlier)) if self.are_both_users(earlier, head) => {
                Err(self.reject(|sema| sema.disagreement(earlier, head, "cannot be overloaded")))
            }
            _ => Ok(()),
        }
    }

    pub(in crate::sema) fn check_free_function(&mut self, head: &Head, namespace: NamespaceId) -> Result<()> {
        if head.properties.intersects(FunctionProperties::VIRTUAL | FunctionProperties::EXPLICIT)
            || self.is_qualified_function(head.ty)
        {
            fail!(self, head.span, "only a member function can be 'virtual', 'explicit' or 'const'");
        }
        let result = self.program.types.signature(head.ty).map(|signature| signature.result);
        let is_main = head.name == FunctionName::Identifier(Name::MAIN) && namespace == NamespaceId::GLOBAL;
        if is_main && result != Some(Type::INT) {
            self.require_ms_extensions(head.span, "'main' must return 'int'")?;
        }
        if is_main && head.properties.intersects(FunctionProperties::STATIC | FunctionProperties::INLINE) {
            fail!(self, head.span, "'main' cannot be 'static', 'inline' or 'constexpr'");
        }
        self.check_operator(head, false)
    }

    /// The function of this scope that the head declares again.
    pub(in crate::sema) fn matching_function(&self, scope: ScopeId, head: &Head) -> Option<FunctionId> {
        self.scopes[scope].get(head.name).find_map(|declared| match declared.entity {
            Entity::Function(function)
                if !declared.is_using
                    && self.has_same_parameters(self.program[function].ty, head.ty)
                    && self.has_same_constraint(function, &head.prototype) =>
            {
                Some(function)
            }
            _ => None,
        })
    }

    /// Finds the member that a declaration outside its class or namespace refers to.
    pub(in crate::sema) fn find_qualified(&mut self, scope: ScopeId, head: &Head) -> Option<FunctionId> {
        self.ask_scope_for(scope, head.name, head.span);
        match self.scopes[scope].kind {
            ScopeKind::Namespace(_) => self.namesakes_in_inline_set(scope, head).next(),
            _ => self.matching_function(scope, head),
        }
    }

    fn namesakes_in_inline_set(&self, scope: ScopeId, head: &Head) -> impl Iterator<Item = FunctionId> {
        let set = if let ScopeKind::Namespace(outer) = self.scopes[scope].kind {
            self.inline_set(outer)
        } else {
            Default::default()
        };
        set.into_iter().filter_map(|inner| self.matching_function(self.scopes.of_namespace(inner), head))
    }

    pub(super) fn redeclare_qualified(
        &mut self,
        scope: ScopeId,
        head: &Head,
        is_definition: bool,
    ) -> Result<FunctionId> {
        self.ask_scope_for(scope, head.name, head.span);
        let is_written = |function: &FunctionId| !self.program[*function].is(FunctionProperties::IMPLICIT);
        let Some(function) =
            self.matching_function(scope, head).filter(is_written).or_else(|| self.find_in_inline_set(scope, head))
        else {
            return Err(self.reject_unmatched(scope, head));
        };
        let rival = self.namesakes_in_inline_set(scope, head).find(|&rival| rival != function);
        if let Some(rival) = rival {
            return Err(self.reject(|sema| {
                let error = sema.disagreement(function, head, "is not the only function that this may define");
                error.note(sema.program[rival].span, "an inline namespace has another")
            }));
        }
        if self.program[function].owner == self.owner() && !self.options.ms_extensions {
            self.tolerate(|_| {
                Diagnostic::error(
                    head.span,
                    "inside its namespace, a function is declared without the namespace's name",
                )
            })?;
        }
        if self.program[function].class().is_some() {
            if !is_definition {
                self.tolerate(|_| {
                    Diagnostic::error(head.span, "outside its class, a member function can only be defined")
                })?;
            }
            self.check_only_inside_class(head)?;
        }
        self.merge_declaration(function, head)?;
        Ok(function)
    }

    /// For the definition of a member outside its class [dcl.fct.spec], [class.static].
    pub(in crate::sema) fn check_only_inside_class(&mut self, head: &Head) -> Result<()> {
        let misplaced =
            head.properties & (FunctionProperties::VIRTUAL | FunctionProperties::EXPLICIT | FunctionProperties::STATIC);
        let Some((keyword, _)) = misplaced
            .iter_names()
            .next()
            .filter(|_| !head.name.is_allocation() && !head.properties.contains(FunctionProperties::EXPLICIT_OBJECT))
        else {
            return Ok(());
        };
        fail_with_help!(
            self,
            head.span,
            format!("'{}' is written only inside the class", keyword.to_lowercase()),
            "remove it here"
        )
    }

    fn find_in_inline_set(&mut self, scope: ScopeId, head: &Head) -> Option<FunctionId> {
        self.find_qualified(scope, head).filter(|&function| self.program[function].class().is_none())
    }

    pub(in crate::sema) fn reject_unmatched(&mut self, scope: ScopeId, head: &Head) -> Failed {
        let owner = self.scopes[scope].owner;
        if matches!(owner, Owner::Class(class) if self.classes[class].has_errors) {
            return Failed;
        }
        self.reject(|sema| {
            let (name, place) = (sema.show(head.span), sema.program.owner_text(owner));
            let diagnostic = Diagnostic::error(
                head.span,
                format!("'{place}' declares no '{name}' of type '{}'", sema.show(head.ty)),
            );
            let diagnostic = if let Owner::Class(class) = owner {
                diagnostic.help(sema.advice_for_undeclared_member(class, head.name))
            } else {
                diagnostic
            };
            sema.scopes[scope].get(head.name).fold(diagnostic, |diagnostic, declared| match declared.entity {
                Entity::Function(function) if !sema.program[function].is(FunctionProperties::IMPLICIT) => diagnostic
                    .note(sema.program[function].span, format!("it declares '{}'", sema.show(function)))
                    .help(sema.advice_for_mismatch(function, head.ty)),
                _ => diagnostic,
            })
        })
    }

    pub(in crate::sema) fn merge_declaration(&mut self, function: FunctionId, head: &Head) -> Result<()> {
        let (earlier, result) = (
            self.functions[function].declared_result,
            self.program.types.signature(head.ty).map(|signature| signature.result),
        );
        if result.is_some_and(|result| result != earlier) {
            return Err(self.reject(|sema| {
                Diagnostic::error(
                    head.span,
                    format!("'{}' was declared to return '{}'", sema.show(function), sema.show(earlier)),
                )
                .note(sema.program[function].span, "declared here")
                .help("functions cannot be overloaded on their return type alone")
            }));
        }
        self.check_agreement(function, head)?;
        let entity = &mut self.program[function];
        entity.properties |= head.properties - FunctionProperties::VIRTUAL;
        entity.asm_label = entity.asm_label.or(head.asm_label);
        for (index, parameter) in
            head.prototype.parameters.iter().enumerate().filter(|(_, parameter)| parameter.default.is_some())
        {
            let known = &mut self.functions[function].prototype.parameters[index];
            if std::mem::replace(&mut known.default, parameter.default).is_some()
                && matches!(self.scopes[self.context.scope].kind, ScopeKind::Namespace(_))
            {
                let earlier = self.program[function].span;
                self.tolerate(|_| {
                    Diagnostic::error(parameter.span, "a default argument is given only once")
                        .note(earlier, "it was given here")
                        .help("keep it on the first declaration, and remove it here")
                })?;
            }
        }
        let first = (self.program[function].owner, self.program[function].span);
        self.mark_again(Addressed::Function(function), first, head.marks);
        self.check_default_arguments(function)
    }

    /// [except.spec], [dcl.constexpr], [dcl.stc]
    fn check_agreement(&mut self, function: FunctionId, head: &Head) -> Result<()> {
        let entity = &self.program[function];
        if !self.are_both_users(function, head)
            || entity.instance.is_some()
            || (entity.instantiation != Instantiation::None && !self.is_first_phase())
            || entity.is(FunctionProperties::DEFAULTED)
        {
            return Ok(());
        }
        let is_implied = matches!(
            head.name,
            FunctionName::Destructor | FunctionName::Operator(Operator::Delete | Operator::DeleteArray)
        );
        let (earlier, later) = (self.functions[function].prototype.exceptions, head.prototype.exceptions);
        if [earlier, later].iter().any(|each| matches!(each, NoexceptIf(_)))
            && matches!(self.owner(), Owner::Namespace(_))
        {
            self.check_same_noexcept(function, head, is_implied)?;
        }
        let entity = &self.program[function];
        let problem = match (earlier, later) {
            (Noexcept, Unspecified) if !is_implied => "was declared 'noexcept', which must be said each time",
            (Unspecified, Noexcept) if !is_implied => "was declared without 'noexcept'",
            _ if (entity.properties ^ head.properties).contains(FunctionProperties::CONSTEXPR) => {
                "must be 'constexpr' in all its declarations or in none"
            }
            _ if (entity.properties ^ head.properties).contains(FunctionProperties::CONSTEVAL) => {
                "must be 'consteval' in all its declarations or in none"
            }
            _ if (head.properties - entity.properties).contains(FunctionProperties::STATIC) => {
                return self.tolerate(|sema| sema.disagreement(function, head, "was declared without 'static'"));
            }
            _ => return Ok(()),
        };
        Err(self.reject(|sema| sema.disagreement(function, head, problem)))
    }

    fn check_same_noexcept(&mut self, function: FunctionId, head: &Head, is_implied: bool) -> Result<()> {
        let later = match head.prototype.exceptions {
            NoexceptIf(range) => self.apart(head.prototype.scope, self.context.point, |sema| {
                (sema.context.this, sema.context.acting_for) = (sema.this_type(function), Some(function.into()));
                sema.noexcept_condition(range)
            })?,
            Unspecified if is_implied => return Ok(()),
            exceptions => exceptions == Noexcept,
        };
        if self.is_noexcept(function, head.span)? == later {
            return Ok(());
        }
        let problem = if later { "was declared as able to throw" } else { "was declared 'noexcept'" };
        Err(self.reject(|sema| sema.disagreement(function, head, problem)))
    }

    /// As in g++, a program may declare a function of the library less exactly than its header does.
    fn are_both_users(&self, function: FunctionId, head: &Head) -> bool {
        [self.program[function].span, head.span].iter().all(|span| span.is_users())
    }

    pub(in crate::sema) fn disagreement(&self, earlier: FunctionId, head: &Head, problem: &str) -> Diagnostic {
        Diagnostic::error(head.span, format!("'{}' {problem}", self.show(earlier)))
            .note(self.program[earlier].span, "declared here")
    }

    /// A member is defined in a namespace around its own [class.mfct], [namespace.memdef].
    pub(in crate::sema) fn check_enclosed(&mut self, scope: ScopeId, span: Span) -> Result<()> {
        let here = self.target_scope();
        if self.scopes.outwards(scope).any(|outer| outer == here)
            || self.is_templated()
            || self.scopes[scope].is_templated
        {
            return Ok(());
        }
        fail!(self, span, "'{}' can be defined only in a namespace that encloses it", self.show(span))
    }

    pub(in crate::sema) fn check_default_arguments(&mut self, function: FunctionId) -> Result<()> {
        let prototype = &self.functions[function].prototype;
        let mut from_first_default = prototype.parameters.iter().skip_while(|parameter| parameter.default.is_none());
        match from_first_default.find(|parameter| parameter.default.is_none()) {
            Some(&parameter) if prototype.packs.is_empty() => {
                fail!(self, parameter.span, "a parameter after one with a default argument needs a default too")
            }
            _ => Ok(()),
        }
    }
}
