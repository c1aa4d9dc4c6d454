//! Template declarations [temp.pre], [temp.decls].

use super::member::OutOfLine;
use super::{Partial, Role, Syntax, TemplateInfo};
use crate::sema::class::access::Friend;
use crate::sema::prelude::*;
use crate::syntax::tree::DeclarationKind;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn template_declaration(&mut self, mut declaration: &'a tree::Declaration<'a>) -> Result<()> {
        let mut heads = Vec::new();
        while let DeclarationKind::Template { parameters, declaration: inner } = declaration.kind {
            self.check_template_parameters(parameters)?;
            heads.extend((!parameters.is_empty()).then_some(parameters));
            declaration = inner;
        }
        if self.context.is_extern_c {
            fail!(self, declaration.span, "a template cannot have C linkage");
        }
        if let Owner::Function(_) = self.owner() {
            fail!(self, declaration.span, "a template cannot be declared inside a function");
        }
        if matches!(self.owner(), Owner::Class(class) if matches!(self.program[class].owner, Owner::Function(_))) {
            fail!(self, declaration.span, "a local class cannot have a member template");
        }
        let syntax =
            Syntax { parameters: heads.last().copied().unwrap_or_default(), scope: self.context.scope, declaration };
        match declaration.kind {
            DeclarationKind::MemberOfTemplate { name, declaration } => {
                let namespace = self.scopes.namespace_around(self.context.scope);
                self.declare_out_of_line(OutOfLine { heads, name, declaration, namespace })
            }
            DeclarationKind::Concept { name, constraint } => {
                if !matches!(self.owner(), Owner::Namespace(_)) || heads.len() != 1 || syntax.is_constrained() {
                    fail!(
                        self,
                        name.span,
                        "a concept stands in a namespace, after one 'template <...>' without constraints"
                    );
                }
                let concept = self.declare_named_template(TemplateKind::Variable, syntax, name, constraint.end)?;
                if self.templates[concept].declarations.len() > 1 {
                    return Err(
                        self.reject_redefinition(name.span, self.templates[concept].declarations[0].declaration.span)
                    );
                }
                self.schedule_template(syntax);
                Ok(())
            }
            DeclarationKind::Alias { name, end, .. } => self
                .declare_named_template(TemplateKind::Alias, syntax, name, end)
                .map(|_| self.schedule_template(syntax)),
            DeclarationKind::Simple {
                specifiers: tree::Specifiers { ty: Some(tree::TypeSpecifier::Enum(_)), .. },
                declarators: [],
            } if heads.is_empty() => self.declaration(declaration),
            // Only an instance has friends, or specializes its members.
            _ if self.is_first_phase() && (syntax.is_friend() || heads.is_empty()) => {
                self.schedule_template(syntax);
                Ok(())
            }
            _ if syntax.is_friend()
                && self.befriend_dependent_member(Syntax {
                    parameters: heads.first().copied().unwrap_or_default(),
                    ..syntax
                })? =>
            {
                Ok(())
            }
            DeclarationKind::Simple { specifiers, .. } if specifiers.modifiers.contains(Modifiers::TYPEDEF) => {
                fail_with_help!(
                    self,
                    declaration.span,
                    "a typedef cannot be a template",
                    "write 'using Name = type;' instead"
                )
            }
            _ if heads.is_empty() => self.without_access_checks(|sema| sema.explicit_specialization(syntax)),
            _ => self.declare_template(syntax).map(|()| self.schedule_template(syntax)),
        }
    }

    /// A template or a partial specialization.
    fn declare_template(&mut self, syntax: Syntax<'a>) -> Result<()> {
        let declaration = syntax.declaration;
        match (syntax.function(), syntax.path()) {
            (Some((specifiers, declarator, _)), _) => match self.guided_template(specifiers, declarator) {
                Some(class) => self.declare_deduction_guide(class, syntax.parameters, specifiers, declarator),
                None => self.declare_function_template(syntax.parameters, declaration).map(drop),
            },
            (None, Some(path)) if syntax.is_friend() => self.friend_class_template(syntax, path),
            (None, Some(path)) if path.last.arguments.is_some() => self.partial_specialization(syntax, path),
            (None, Some(path)) => {
                let kind = if syntax.class().is_some() { TemplateKind::Class } else { TemplateKind::Variable };
                let (name, scope) =
                    (path.last_identifier().ok_or(Failed)?, self.declarator_scope(path)?.unwrap_or(syntax.scope));
                self.declare_named_template(kind, Syntax { scope, ..syntax }, name, name.position).map(drop)
            }
            (None, None) => {
                fail!(self, declaration.span, "only a class, function, variable or alias can be a template")
            }
        }
    }

    /// Enters a template into the program, but into no scope.
    pub(super) fn add_template(
        &mut self,
        name: FunctionName,
        kind: TemplateKind,
        syntax: Syntax<'a>,
        home: ScopeId,
        span: Span,
    ) -> TemplateId {
        let parameter_names =
            syntax.parameters.iter().map(|parameter| parameter.name.map_or(Name::EMPTY, |name| name.name)).collect();
        self.templates.push(TemplateInfo {
            declarations: [syntax].into(),
            definition: syntax.is_definition().then_some(syntax),
            partials: Vec::new(),
            has_sought_partials: false,
            tells_objects_apart: false,
            pattern: None,
            guides: Default::default(),
            role: Role::Written,
            access: self.declared_in(home, Entity::Poisoned, 0).access,
        });
        self.program.templates.push(Template {
            name,
            owner: self.scopes[home].owner,
            kind,
            parameter_names,
            required_arguments: syntax.required_arguments(),
            value_types: Vec::new(),
            span,
        })
    }

    /// A class, variable or alias template, in the scope of its syntax.
    fn declare_named_template(
        &mut self,
        kind: TemplateKind,
        syntax: Syntax<'a>,
        name: tree::Identifier,
        position: u32,
    ) -> Result<TemplateId> {
        let (scope, key) = (syntax.scope, FunctionName::Identifier(name.name));
        self.ask_before_declaring(scope, key, name.position);
        let earlier = self.scopes[scope].get(key).find_map(|declared| match declared.entity {
            Entity::Template(template) if self.program[template].kind == kind => Some(template),
            _ => None,
        });
        let Some(template) = earlier else {
            self.check_template_defaults(syntax.parameters)?;
            self.check_pack_is_last(syntax.parameters)?;
            let template = self.add_template(key, kind, syntax, scope, name.span);
            self.check_conflict(scope, name, Entity::Template(template))?;
            self.declare_in(scope, key, Entity::Template(template), position);
            return Ok(template);
        };
        if self.templates[template].declarations[0].parameters.len() != syntax.parameters.len() {
            fail!(
                self,
                name.span,
                "'{}' was declared with a different number of template parameters",
                self.show(name.name)
            );
        }
        self.check_same_parameters(self.templates[template].declarations[0].parameters, syntax.parameters)?;
        // An instance's member template is specialized by defining it again [temp.expl.spec].
        let is_instance = |class: &Class| class.is_complete() && class.instantiation != Instantiation::None;
        let is_in_instance = matches!(self.scopes[scope].owner, Owner::Class(id) if is_instance(&self.program[id]));
        let may_replace = kind == TemplateKind::Variable || is_in_instance || self.is_same_alias(template, syntax);
        self.redeclare_template(template, syntax, may_replace, name.span)?;
        self.reveal(scope, key, Entity::Template(template), position);
        Ok(template)
    }

    /// An alias template, like a typedef, can be declared again for the same type.
    fn is_same_alias(&mut self, template: TemplateId, syntax: Syntax<'a>) -> bool {
        let [earlier, later] = [self.templates[template].declarations[0], syntax].map(|syntax| {
            let DeclarationKind::Alias { ty, .. } = syntax.declaration.kind else { return None };
            let open = self.bind_open(syntax).ok()?;
            self.in_pattern(open.scope, |sema| sema.type_id(ty)).ok()
        });
        earlier.is_some() && earlier == later
    }

    fn redeclare_template(
        &mut self,
        template: TemplateId,
        syntax: Syntax<'a>,
        may_replace: bool,
        span: Span,
    ) -> Result<()> {
        self.templates[template].declarations.push(syntax);
        let required = &mut self.program[template].required_arguments;
        *required = syntax.required_arguments().min(*required);
        if syntax.is_definition() {
            if self.templates[template].definition.replace(syntax).is_some() && !may_replace {
                return Err(self.reject_redefinition(span, self.program[template].span));
            }
            self.program[template].span = span;
        }
        Ok(())
    }

    /// `template <class T> friend void Box<T>::put();` is taken to befriend all of `Box`. This tells whether the
    /// declaration has that form.
    fn befriend_dependent_member(&mut self, syntax: Syntax<'a>) -> Result<bool> {
        let Some(path) = syntax.path().filter(|path| !path.qualifiers.is_empty()) else { return Ok(false) };
        let (class, open) = (self.befriending_class(path.span)?, self.bind_open(syntax)?);
        let qualifier = self.in_pattern(open.scope, |sema| sema.resolve_qualifier(path))?;
        let Some(Qualifier::Dependent(owner)) = qualifier else { return Ok(false) };
        if let Some(instance) = self.instance_of(owner) {
            self.befriend(class, Friend::Template(instance.template));
        }
        Ok(true)
    }

    fn friend_class_template(&mut self, syntax: Syntax<'a>, path: &tree::Path<'a>) -> Result<()> {
        let class = self.befriending_class(path.span)?;
        let found = self.lookup_path(path, Filter::Scopes)?;
        let known = match found.entity() {
            Some(Entity::Template(template)) => Some(template),
            Some(Entity::Tag(ty)) => self.injected_template(&found, ty),
            Some(Entity::Argument(TemplateArgument::Template(template), _)) => Some(template),
            _ => None,
        };
        let template = match known {
            Some(template) => template,
            None => {
                let scope = self.scopes.namespace_around(syntax.scope);
                self.declare_named_template(
                    TemplateKind::Class,
                    Syntax { scope, ..syntax },
                    path.last_identifier().ok_or(Failed)?,
                    Declared::HIDDEN,
                )?
            }
        };
        self.befriend(class, Friend::Template(template));
        Ok(())
    }

    pub(super) fn partial_specialization(&mut self, syntax: Syntax<'a>, path: &tree::Path<'a>) -> Result<()> {
        let qualifier = self.resolve_qualifier(path)?;
        let Some(Entity::Template(template)) = self.find(qualifier, &path.last, path.position, Filter::Any)?.entity()
        else {
            fail!(self, path.span, "'{}' is not a template, so it cannot be specialized", self.show(path.last.span));
        };
        // Its members see what those of the primary template see, wherever it is written.
        let scope = if qualifier.is_some() { self.templates[template].declarations[0].scope } else { syntax.scope };
        self.add_partial(template, Syntax { scope, ..syntax })
    }

    /// Of a declaration and the definition, only the definition is kept.
    pub(super) fn add_partial(&mut self, template: TemplateId, syntax: Syntax<'a>) -> Result<()> {
        let partials = &mut self.templates[template].partials;
        partials.push(Partial { syntax, pattern: None });
        let last = partials.len() - 1;
        for earlier in 0..last {
            let is_declaration = |&index: &usize| !self.templates[template].partials[index].syntax.is_definition();
            if let Some(spare) = [earlier, last].into_iter().find(is_declaration)
                && self.partial_pattern(template, earlier)? == self.partial_pattern(template, last)?
                && self.spelled_constraints(self.templates[template].partials[earlier].syntax)
                    == self.spelled_constraints(syntax)
            {
                self.templates[template].partials.swap_remove(spare);
                break;
            }
        }
        Ok(())
    }

    pub(in crate::sema) fn declare_function_template(
        &mut self,
        parameters: &'a [tree::TemplateParameter<'a>],
        declaration: &'a tree::Declaration<'a>,
    ) -> Result<TemplateId> {
        let mut syntax = Syntax { parameters, scope: self.context.scope, declaration };
        let (path, (specifiers, ..)) = (syntax.path().ok_or(Failed)?, syntax.function().ok_or(Failed)?);
        self.check_function_template(syntax, specifiers, path)?;
        let befriending = syntax.is_friend().then(|| self.befriending_class(path.span)).transpose()?;
        let qualified = self.declarator_scope(path)?;
        let namespace = self.scopes.namespace_around(syntax.scope);
        let home = qualified.unwrap_or(if befriending.is_some() { namespace } else { self.target_scope() });
        if befriending.is_none() {
            syntax.scope = home;
        }
        let name = match path.last.id {
            tree::Id::Identifier(_) if specifiers.ty.is_none() => FunctionName::Constructor,
            tree::Id::Conversion(_) => self.pattern_of(syntax)?.head.name,
            id => self.function_name(id, path.span)?,
        };
        let position = if befriending.is_some() { Declared::HIDDEN } else { path.position };
        self.ask_before_declaring(home, name, path.position);
        if qualified.is_some() {
            self.ask_scope_for(home, name, path.span);
        }
        let template = match self.equivalent_template(home, name, syntax, qualified.is_some())? {
            Some(earlier) => {
                self.redeclare_template(earlier, syntax, qualified.is_some(), path.last.span)?;
                self.reveal(home, name, Entity::FunctionTemplate(earlier), position);
                earlier
            }
            None if qualified.is_some() => {
                let head = self.pattern_of(syntax)?.head;
                return Err(self.reject_unmatched(home, &head));
            }
            None => {
                let template = self.add_template(name, TemplateKind::Function, syntax, home, path.last.span);
                self.declare_in(home, name, Entity::FunctionTemplate(template), position);
                template
            }
        };
        if let Some(class) = befriending {
            self.befriend(class, Friend::Template(template));
            self.classes[class].friend_functions.push((name, Entity::FunctionTemplate(template)));
        }
        Ok(template)
    }

    fn check_function_template(
        &mut self,
        syntax: Syntax<'a>,
        specifiers: &tree::Specifiers<'a>,
        path: &tree::Path<'a>,
    ) -> Result<()> {
        if specifiers.modifiers.contains(Modifiers::VIRTUAL) {
            let message = "a function template cannot be virtual: the vtable would need a slot for every instance";
            fail!(self, path.span, "{message}");
        }
        if let tree::Id::Destructor(_) = path.last.id {
            fail!(self, path.span, "a destructor cannot be a template");
        }
        if path.last.arguments.is_some() && specifiers.ty.is_some() && !syntax.is_friend() {
            let error = Diagnostic::error(path.span, "a function template cannot be partially specialized");
            return Err(self.report(error.help("leave out the arguments after its name, to overload it")));
        }
        Ok(())
    }

    /// An earlier template that this declares again [temp.over.link]. Two definitions are compared only in a checked
    /// template, which spares analysing most of the library's.
    pub(super) fn equivalent_template(
        &mut self,
        scope: ScopeId,
        name: FunctionName,
        syntax: Syntax<'a>,
        must_exist: bool,
    ) -> Result<Option<TemplateId>> {
        let shape =
            |syntax: Syntax<'a>| match syntax.function().and_then(|(_, declarator, _)| declarator.derivations.last()) {
                Some(tree::Derivation::Function(suffix)) => {
                    (syntax.parameters.len(), suffix.parameters.len().max(1), suffix.qualifiers)
                }
                _ => Default::default(),
            };
        let is_checked = (!self.is_templated() || self.is_first_phase())
            && self.errors_in_template(syntax.declaration.span) == Errors::Reported;
        let may_match = |declared: Declared| match declared.entity {
            Entity::FunctionTemplate(template) if !declared.is_using => {
                let info = &self.templates[template];
                let may_complete = must_exist || info.definition.is_none() || !syntax.is_definition();
                let first = info.declarations[0];
                let is_alike =
                    shape(first) == shape(syntax) && Self::have_same_kinds(first.parameters, syntax.parameters);
                ((may_complete || is_checked) && is_alike).then_some((template, may_complete))
            }
            _ => None,
        };
        let earlier: Vec<_> = self.scopes[scope].get(name).filter_map(may_match).collect();
        if earlier.is_empty() {
            return Ok(None);
        }
        let Ok(own) = self.silently(|sema| sema.pattern_of(syntax)) else { return Ok(None) };
        let is_same = |&(template, may_complete): &(TemplateId, bool)| {
            let first = self.templates[template].declarations[0];
            // Its signature may be what has just asked for the class of which this is a friend.
            let other =
                self.pattern(template).or_else(|_| self.silently(|sema| sema.pattern_of(first)).map(Into::into));
            other.is_ok_and(|other| {
                self.is_same_pattern(&own, &other) && (may_complete || !(own.drops_argument || other.drops_argument))
            })
        };
        Ok(earlier.into_iter().find(is_same).map(|(template, _)| template))
    }

    pub(in crate::sema) fn predeclare_templates(&mut self) {
        let declaration = self.arena.alloc(tree::Declaration { kind: DeclarationKind::Empty, span: Span::default() });
        let syntax = Syntax { parameters: &[], scope: self.context.scope, declaration };
        for (name, role) in [("__make_integer_seq", Role::IntegerSequence), ("__type_pack_element", Role::PackElement)]
        {
            let name = FunctionName::Identifier(self.intern(name));
            let template = self.add_template(name, TemplateKind::Alias, syntax, syntax.scope, Span::default());
            self.templates[template].role = role;
            self.declare_in(syntax.scope, name, Entity::Template(template), 0);
        }
    }
}
