//! Instances of class, alias and variable templates, and the choice among partial specializations [temp.class.spec].

use smallvec::SmallVec;

use super::arguments::Written;
use super::binding::Bindings;
use super::deduce::Deduction;
use super::{Role, Syntax};
use crate::sema::declare::pending::PendingVariable;
use crate::sema::prelude::*;
use crate::sema::report::Subject;
use crate::syntax::tree::DeclarationKind;

const MAX_SEQUENCE_LENGTH: i64 = super::pack::MAX_PACK_LENGTH as i64;

impl<'a> Sema<'a> {
    /// The type `template<written>`.
    pub(in crate::sema) fn specialize_type(
        &mut self,
        template: TemplateId,
        written: &[Written],
        span: Span,
    ) -> Result<Type> {
        let resolved: Option<SmallVec<[_; 8]>> = written.iter().map(Written::resolved).collect();
        let as_written =
            resolved.map(|arguments| Instance { template, arguments: self.program.types.intern_arguments(&arguments) });
        let key = as_written.filter(|_| !self.templates[template].tells_objects_apart);
        if let Some(&known) = key.and_then(|key| self.instances.types.get(&key)) {
            return Ok(known);
        }
        let (point, closures) = (Some(self.point(Subject::Template(template), span)?), self.closures.len());
        let ty = self.with(
            |context| context.point = point,
            |sema| match sema.templates[template].role {
                Role::IntegerSequence | Role::PackElement => {
                    sema.builtin_specialization(as_written.ok_or(Failed)?, span)
                }
                Role::Written | Role::Guide(_) => sema.written_specialization(template, written, span),
            },
        )?;
        // A lambda in a default argument has a new type at each use.
        let is_new_each_time = self.closures.len() > closures && self.program[template].kind == TemplateKind::Class;
        if !self.templates[template].tells_objects_apart && !is_new_each_time {
            self.instances.types.extend(as_written.map(|key| (key, ty)));
        }
        Ok(ty)
    }

    fn written_specialization(&mut self, template: TemplateId, written: &[Written], span: Span) -> Result<Type> {
        let Some(given) = self.distribute(template, written, span)? else {
            let arguments: Vec<_> = written.iter().map(|argument| self.as_symbolic_operand(argument.clone())).collect();
            let arguments = self.program.types.intern_arguments(&arguments);
            return Ok(self.dependent(Dependent::Specialization(template, arguments)));
        };
        let bindings = self.bind_template(template, given, span)?;
        self.check_constraints(template, self.templates[template].declarations[0], &bindings, span)?;
        self.templates[template].tells_objects_apart |=
            bindings.value_types.iter().flatten().any(|&ty| self.may_refer(ty));
        if let DeclarationKind::Alias { ty, .. } = self.templates[template].declarations[0].declaration.kind {
            return self.substituting(bindings.scope, |sema| {
                sema.context.is_pattern = bindings.is_dependent;
                if ty.specifiers.attributes.iter().any(|attribute| matches!(attribute, tree::Attribute::Aligned(_))) {
                    fail!(sema, ty.span, "'aligned' on an alias template is not supported");
                }
                sema.type_id(ty)
            });
        }
        let arguments = self.program.types.intern_arguments(&bindings.arguments);
        let next = self.program.classes.next_key();
        let ty = self.class_instance(Instance { template, arguments });
        if self.class_of(ty) == Some(next) && written.len() < bindings.arguments.len() {
            self.program.named_arguments.insert(next, written.len());
        }
        Ok(ty)
    }

    fn builtin_specialization(&mut self, Instance { template, arguments }: Instance, span: Span) -> Result<Type> {
        if self.program.types.is_dependent_argument(TemplateArgument::Pack(arguments)) {
            return Ok(self.dependent(Dependent::Specialization(template, arguments)));
        }
        match (self.templates[template].role, &*self.program.types[arguments].clone()) {
            (
                Role::IntegerSequence,
                &[
                    TemplateArgument::Template(sequence),
                    TemplateArgument::Type(ty),
                    TemplateArgument::Integer { value: length @ 0..=MAX_SEQUENCE_LENGTH, .. },
                ],
            ) => {
                let elements = (0..length).map(|value| TemplateArgument::Integer { ty, value });
                self.specialize_type(
                    sequence,
                    &[TemplateArgument::Type(ty)]
                        .into_iter()
                        .chain(elements)
                        .map(Written::Resolved)
                        .collect::<Vec<_>>(),
                    span,
                )
            }
            (Role::IntegerSequence, _) => {
                fail!(self, span, "an integer sequence has from 0 to {MAX_SEQUENCE_LENGTH} elements")
            }
            (_, [TemplateArgument::Integer { value, .. }, types @ ..]) => {
                match usize::try_from(*value).ok().and_then(|index| types.get(index)) {
                    Some(&TemplateArgument::Type(ty)) => Ok(ty),
                    _ => fail!(self, span, "the index {value} is past the last of {} types", types.len()),
                }
            }
            _ => fail!(self, span, "'{}' takes an index and types", self.show(template)),
        }
    }

    /// The class for complete arguments, declared but not defined.
    pub(in crate::sema) fn class_instance(&mut self, instance: Instance) -> Type {
        let Instance { template, arguments } = instance;
        if self.program.types.is_dependent_argument(TemplateArgument::Pack(arguments))
            || self.is_member_of_pattern(template)
        {
            return self.dependent(Dependent::Specialization(template, arguments));
        }
        if let Some(&known) = self.instances.types.get(&instance) {
            return known;
        }
        let (Template { name, span, .. }, syntax) = (&self.program[template], self.templates[template].declarations[0]);
        let (name, key) = (
            if let FunctionName::Identifier(name) = *name { name } else { Name::EMPTY },
            syntax.class().map_or(ClassKey::Class, |class| class.key),
        );
        let class = self.add_class(name, key, syntax.scope, *span);
        let entity = &mut self.program[class];
        (entity.instance, entity.instantiation) = (Some(instance), Instantiation::Implicit);
        self.instances.types.insert(instance, entity.ty);
        entity.ty
    }

    /// Defines an instance, or a member class of one, if a template has its definition.
    pub(in crate::sema) fn instantiate_class(&mut self, class: ClassId) -> Result<()> {
        let Some(instance) = self.program[class].instance else { return self.find_member_class_definition(class) };
        if self.templates[instance.template].definition.is_none() {
            self.find_member_template_definition(instance.template)?;
        }
        let Some((syntax, arguments)) = self.select_specialization(instance, self.program[class].span)? else {
            return Ok(());
        };
        let Some(specifier) = syntax.class().filter(|specifier| specifier.body.is_some()) else { return Ok(()) };
        let bindings = self.bind_all(syntax.parameters, syntax.scope, &arguments);
        self.classes[class].bindings = Some(self.program.types.intern_arguments(&arguments));
        if syntax.is_constrained() {
            let head = self.spelled_head(syntax.parameters, syntax.scope);
            self.constraints.chosen_heads.insert(class, head);
        }
        self.define_class_within(class, specifier, bindings)
    }

    pub(super) fn define_class_within(
        &mut self,
        class: ClassId,
        specifier: &tree::ClassSpecifier<'a>,
        bindings: ScopeId,
    ) -> Result<()> {
        let first_phase = self.scopes[bindings].first_phase;
        let scope = &mut self.scopes[self.classes[class].scope];
        (scope.parent, scope.is_templated, scope.first_phase) = (Some(bindings), true, first_phase);
        self.define_class(class, specifier)
    }

    /// The most specialized definition that matches, and the arguments for its own parameters.
    pub(super) fn select_specialization(
        &mut self,
        instance: Instance,
        span: Span,
    ) -> Result<Option<(Syntax<'a>, Vec<TemplateArgument>)>> {
        let template = instance.template;
        self.find_member_partials(template)?;
        let mut matches: Vec<_> = (0..self.templates[template].partials.len())
            .filter_map(|index| Some((index, self.match_partial(template, index, instance.arguments)?)))
            .collect();
        if matches.is_empty() {
            return Ok(self.templates[template]
                .definition
                .map(|syntax| (syntax, self.program.types[instance.arguments].to_vec())));
        }
        let rivals: Vec<_> = matches.iter().map(|&(index, _)| index).collect();
        matches.retain(|&(own, _)| {
            rivals.iter().all(|&rival| rival == own || self.is_more_specialized(template, own, rival))
        });
        match matches.pop() {
            Some((index, bindings)) => Ok(Some((self.templates[template].partials[index].syntax, bindings.arguments))),
            None => Err(self.reject(|sema| {
                let error = Diagnostic::error(
                    span,
                    format!(
                        "several partial specializations of '{}' match, and none is the most specialized",
                        sema.show(template)
                    ),
                );
                let paths = rivals.iter().filter_map(|&index| sema.templates[template].partials[index].syntax.path());
                paths.fold(error, |error, path| error.note(path.span, "this one matches"))
            })),
        }
    }

    /// For two partial specializations [temp.spec.partial.order].
    fn is_more_specialized(&mut self, template: TemplateId, own: usize, rival: usize) -> bool {
        let [own_syntax, rival_syntax] = [own, rival].map(|index| self.templates[template].partials[index].syntax);
        let mut is_within = |inner: usize, outer: usize| {
            self.partial_pattern(template, inner)
                .is_ok_and(|pattern| self.match_partial(template, outer, pattern).is_some())
        };
        is_within(own, rival) && (!is_within(rival, own) || self.compare_constraints(own_syntax, rival_syntax).is_lt())
    }

    /// The arguments that a partial specialization writes after the template's name, with its parameters bound.
    pub(super) fn specialized_arguments(
        &mut self,
        template: TemplateId,
        syntax: Syntax<'a>,
        bindings: &Bindings,
    ) -> Result<Arguments> {
        let path = syntax.path().ok_or(Failed)?;
        self.substituting(bindings.scope, |sema| {
            sema.context.is_pattern = bindings.is_dependent;
            let written = sema.written_arguments(path.last.arguments.unwrap_or_default())?;
            let arguments = match sema.distribute(template, &written, path.span)? {
                Some(given) => sema.bind_template(template, given, path.span)?.arguments,
                None => written.into_iter().map(|argument| sema.as_symbolic_operand(argument)).collect(),
            };
            Ok(sema.program.types.intern_arguments(&arguments))
        })
    }

    pub(super) fn partial_pattern(&mut self, template: TemplateId, index: usize) -> Result<Arguments> {
        let super::Partial { syntax, pattern } = self.templates[template].partials[index];
        if let Some(pattern) = pattern {
            return Ok(pattern);
        }
        let pattern = self.apart(syntax.scope, self.context.point, |sema| {
            let bindings = sema.bind_open(syntax)?;
            sema.specialized_arguments(template, syntax, &bindings)
        })?;
        Ok(*self.templates[template].partials[index].pattern.insert(pattern))
    }

    /// Deduces its parameters, and checks that they give the same arguments back [temp.class.spec.match].
    fn match_partial(&mut self, template: TemplateId, index: usize, arguments: Arguments) -> Option<Bindings> {
        let (pattern, syntax) =
            (self.partial_pattern(template, index).ok()?, self.templates[template].partials[index].syntax);
        let mut deduction = Deduction::new(syntax.parameters);
        if !self.deduce_arguments(pattern, arguments, &mut deduction) {
            return None;
        }
        self.silently(|sema| {
            if (0..syntax.parameters.len())
                .any(|index| deduction.value(index).is_none() && !syntax.parameters[index].is_pack)
            {
                let value_types = sema.bind_open(syntax).ok()?.value_types;
                sema.deduce_value_types(&value_types, &mut deduction);
            }
            let bindings = sema.bind_given(None, &[syntax], sema.deduced(deduction), syntax.declaration.span).ok()?;
            let is_match = sema.specialized_arguments(template, syntax, &bindings).ok()? == arguments;
            (is_match && sema.check_constraints(template, syntax, &bindings, syntax.declaration.span).is_ok())
                .then_some(bindings)
        })
    }

    /// The variable `template<written>`. Its initialiser waits until it is needed.
    pub(in crate::sema) fn specialize_variable(
        &mut self,
        template: TemplateId,
        written: &[Written],
        span: Span,
    ) -> Result<VariableId> {
        let given = self.distribute(template, written, span)?.ok_or(Failed)?;
        if let Some(&known) = self.as_given(template, &given).and_then(|it| self.instances.variables.get(&it)) {
            return Ok(known);
        }
        let bindings = self.bind_template(template, given, span)?;
        self.check_constraints(template, self.templates[template].declarations[0], &bindings, span)?;
        let instance = Instance { template, arguments: self.program.types.intern_arguments(&bindings.arguments) };
        if let Some(&known) = self.instances.variables.get(&instance) {
            return Ok(known);
        }
        let errors = self.context.errors;
        self.instantiating(Subject::Template(template), span, self.context.scope, |sema| {
            sema.ask_for_definition(Subject::Template(template));
            let definition = sema.templates[template].definition.and_then(|syntax| syntax.variable());
            if definition.is_some_and(|(_, written)| written.initializer.is_none()) {
                sema.find_member_template_definition(template)?;
            }
            let (syntax, arguments) = sema.select_specialization(instance, span)?.ok_or(Failed)?;
            let ((specifiers, written), scope) =
                (syntax.variable().ok_or(Failed)?, sema.bind_all(syntax.parameters, syntax.scope, &arguments));
            sema.context.scope = scope;
            // As in g++, a type that cannot be formed only rules out the candidate that names the variable.
            let variable = sema.with(
                |context| context.errors = errors,
                |sema| {
                    let (base, name) =
                        (sema.specified_type(specifiers)?, written.declarator.identifier().ok_or(Failed)?);
                    sema.new_variable(specifiers, &written.declarator, base, name)
                },
            )?;
            sema.program[variable].instance = Some(instance);
            sema.program[variable].properties.set(VariableProperties::INTERNAL, false);
            sema.instances.variables.insert(instance, variable);
            let is_definition = written.initializer.is_some() || !specifiers.modifiers.contains(Modifiers::EXTERN);
            if is_definition {
                sema.postpone_variable(
                    variable,
                    PendingVariable { initializer: written.initializer, scope, is_definition },
                )?;
            }
            Ok(variable)
        })
    }
}
