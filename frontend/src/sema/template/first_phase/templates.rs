//! The first phase of each kind of template.

use super::Part;
use crate::sema::declare::function::{Head, Source};
use crate::sema::prelude::*;
use crate::sema::template::Syntax;
use crate::sema::template::binding::Bindings;
use crate::syntax::tree::{DeclarationKind, Definition};

impl<'a> Sema<'a> {
    /// For a template that has just been declared.
    pub(in crate::sema::template) fn schedule_template(&mut self, syntax: Syntax<'a>) {
        let position = match syntax.declaration.kind {
            DeclarationKind::Alias { name, .. } | DeclarationKind::Concept { name, .. } => Some(name.position),
            _ => syntax.path().map(|path| path.position),
        };
        position.into_iter().for_each(|at| self.schedule(Part::Template(syntax), at, syntax.declaration.span));
    }

    pub(super) fn check_template(&mut self, mut syntax: Syntax<'a>) -> Result<()> {
        if let Some(path) = syntax.path().filter(|path| path.is_qualified()) {
            // What another scope has declared is checked there.
            if syntax.is_friend() {
                return Ok(());
            }
            // A definition outside its class template comes with its scope.
            if !self.scopes[syntax.scope].is_templated {
                syntax.scope = self.declarator_scope(path)?.unwrap_or(syntax.scope);
            }
        }
        self.check_template_in_its_scope(syntax)
    }

    pub(super) fn check_template_in_its_scope(&mut self, syntax: Syntax<'a>) -> Result<()> {
        for name in syntax.parameters.iter().filter_map(|parameter| parameter.name) {
            self.check_parameter_reuse(name);
        }
        let open = self.open_template(syntax)?;
        self.in_pattern(open.scope, |sema| {
            sema.check_default_template_arguments(syntax.parameters, &open);
            let own_name = syntax.path().filter(|path| !path.is_qualified() && !syntax.is_friend());
            own_name
                .and_then(tree::Path::last_identifier)
                .into_iter()
                .for_each(|name| sema.check_parameter_reuse(name));
            if sema.is_checking_template() {
                sema.check_open_constraints(syntax, &open)?;
            }
            match (syntax.declaration.kind, syntax.function(), syntax.variable()) {
                (DeclarationKind::Concept { .. }, ..) => Ok(()),
                (DeclarationKind::Alias { ty, .. }, ..) => sema.type_id(ty).map(drop),
                (_, Some((specifiers, declarator, _)), _) if sema.guided_template(specifiers, declarator).is_some() => {
                    sema.derive_lazily(Type::AUTO, declarator.derivations, declarator.span).map(drop)
                }
                (_, Some(_), _) => sema.check_function_template_definition(syntax, &open),
                (_, _, Some((specifiers, written))) => {
                    sema.check_partial_specialization(syntax, &open)?;
                    sema.check_variable_definition(specifiers, written).map(drop)
                }
                _ if syntax.is_friend() => Ok(()),
                _ => sema.check_class_template(syntax, &open),
            }
        })
    }

    pub(in crate::sema::template) fn check_default_template_arguments(
        &mut self,
        parameters: &[tree::TemplateParameter<'a>],
        open: &Bindings,
    ) {
        for (parameter, &value_type) in parameters.iter().zip(&open.value_types) {
            let Some(default) = parameter.default else { continue };
            let span = Self::argument_span(default);
            let _ = self.written_default(parameter, default).and_then(|written| match value_type {
                // A value is converted only where the default is used.
                Some(_) if !matches!(written.resolved(), Some(TemplateArgument::Type(_))) => Ok(()),
                _ => self.convert_argument(written, parameter, value_type, span).map(drop),
            });
        }
    }

    fn check_function_template_definition(&mut self, syntax: Syntax<'a>, open: &Bindings) -> Result<()> {
        let (_, declarator, definition) = syntax.function().ok_or(Failed)?;
        let head = self.substituted_head(None, syntax, open)?;
        let owner = if syntax.is_friend() { self.namespace_owner() } else { self.owner() };
        match owner {
            Owner::Class(class) => self.check_method(class, &head)?,
            Owner::Namespace(namespace) => self.check_free_function(&head, namespace)?,
            Owner::Function(_) => {}
        }
        if declarator.is_override || declarator.is_final {
            fail!(self, head.span, "a function template is never virtual, so it cannot be 'override' or 'final'");
        }
        if definition == Some(Definition::Default) {
            fail!(self, head.span, "a template cannot be '= default'");
        }
        let function = self.add_function(&head, owner);
        // A later declaration adds to the default arguments of the first.
        if syntax.path().is_some_and(|path| !path.is_qualified()) {
            self.check_default_arguments(function)?;
        }
        self.schedule_function(function, head, definition);
        Ok(())
    }

    pub(super) fn namespace_owner(&self) -> Owner {
        Owner::Namespace(self.scopes.enclosing_namespace(self.context.scope))
    }

    pub(super) fn schedule_function(&mut self, function: FunctionId, head: Head, definition: Option<Definition>) {
        let (position, span) = (head.position, head.span);
        self.set_open_source(function, head, definition);
        self.schedule(Part::Function(function), position, span);
    }

    pub(super) fn set_open_source(&mut self, function: FunctionId, head: Head, definition: Option<Definition>) {
        self.functions[function].source = match definition {
            Some(Definition::Body(range)) => Source::Tokens(range, head.prototype),
            Some(Definition::Default | Definition::Delete) => Source::Spent,
            None => Source::Unknown,
        };
    }

    /// A variable template, or a static member outside its class template.
    pub(super) fn check_variable_definition(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        written: &tree::InitDeclarator<'a>,
    ) -> Result<VariableId> {
        let (base, name) = (self.specified_type(specifiers)?, written.declarator.identifier().ok_or(Failed)?);
        let variable = self.new_variable(specifiers, &written.declarator, base, name)?;
        self.check_static_initializer(variable, written.initializer).map(|()| variable)
    }

    fn check_class_template(&mut self, syntax: Syntax<'a>, open: &Bindings) -> Result<()> {
        let (specifier, path) = syntax.class().zip(syntax.path()).ok_or(Failed)?;
        let instance = self.check_partial_specialization(syntax, open)?;
        if specifier.body.is_none() {
            return Ok(());
        }
        let name = path.last_identifier().ok_or(Failed)?;
        let class = self.add_class(name.name, specifier.key, open.scope, name.span);
        self.program[class].instance = Some(instance);
        self.classes[class].bindings = Some(self.program.types.intern_arguments(&open.arguments));
        // One that differs from an earlier pattern only in its constraints has that name just while it is defined.
        let earlier = self.first_phase.classes.insert(instance, class).filter(|_| syntax.is_constrained());
        let outcome = self.define_class(class, specifier);
        self.first_phase.classes.extend(earlier.map(|earlier| (instance, earlier)));
        outcome
    }

    /// Gives the template with the arguments that this declaration of it stands for [temp.class.spec].
    fn check_partial_specialization(&mut self, syntax: Syntax<'a>, open: &Bindings) -> Result<Instance> {
        let path = syntax.path().ok_or(Failed)?;
        let found = self.in_scope(syntax.scope, |sema| sema.find(None, &path.last, path.position, Filter::Any))?;
        let Some(Entity::Template(template)) = found.entity() else { return Err(Failed) };
        let own = self.program.types.intern_arguments(&open.arguments);
        if path.last.arguments.is_none() {
            return Ok(Instance { template, arguments: own });
        }
        let (arguments, observed) = self.observe(|sema| sema.specialized_arguments(template, syntax, open));
        let instance = Instance { template, arguments: arguments? };
        if let Some(parameter) = syntax.parameters.iter().find(|parameter| parameter.default.is_some()) {
            fail!(self, parameter.span, "a partial specialization cannot have default template arguments");
        }
        if observed.drops_argument || syntax.is_constrained() {
            return Ok(instance);
        }
        let primary = self.templates[template].declarations[0].parameters;
        if instance.arguments == own
            && Self::have_same_kinds(primary, syntax.parameters)
            && !self.differs_in_values(template, open)
        {
            fail_with_help!(
                self,
                path.span,
                "this specialization fixes none of the template's arguments",
                "to define the template itself, leave out the arguments after its name"
            );
        }
        let first = self.first_free_parameter(syntax.scope);
        let is_used = |index: u32| {
            let is_sought = |other| other == first + index;
            let is_deducible = |&argument: &TemplateArgument| match argument {
                TemplateArgument::Type(ty) => {
                    !matches!(self.kind(ty), TypeKind::Dependent(Dependent::Member { .. } | Dependent::Decltype(_)))
                }
                TemplateArgument::Symbolic(id) => matches!(self.program.types[id], Symbolic::Parameter(_)),
                _ => true,
            };
            self.program.types[instance.arguments]
                .iter()
                .copied()
                .filter(is_deducible)
                .any(|argument| self.program.types.mentions_parameter(argument, &is_sought))
                || open
                    .value_types
                    .iter()
                    .flatten()
                    .any(|&ty| self.program.types.mentions_parameter(TemplateArgument::Type(ty), &is_sought))
        };
        if let Some((_, unused)) = (0..).zip(syntax.parameters).find(|&(index, _)| !is_used(index)) {
            fail!(self, unused.span, "this parameter cannot be deduced from the specialization's arguments");
        }
        let earlier = self.first_phase.classes.get(&instance).copied().filter(|_| syntax.is_definition());
        match earlier {
            Some(earlier)
                if !self.has_constrained_partial(template)
                    && open.value_types.iter().all(Option::is_none)
                    && syntax.class().is_some() =>
            {
                Err(self.reject_redefinition(path.last.span, self.program[earlier].span))
            }
            _ => Ok(instance),
        }
    }

    pub(super) fn has_constrained_partial(&self, template: TemplateId) -> bool {
        self.templates[template].partials.iter().any(|partial| partial.syntax.is_constrained())
    }

    /// `template <int N> struct A<N>` specializes `template <auto N> struct A`.
    fn differs_in_values(&mut self, template: TemplateId, open: &Bindings) -> bool {
        let primary = self.templates[template].declarations[0];
        self.bind_open(primary).map_or(true, |primary| primary.value_types != open.value_types)
    }
}
