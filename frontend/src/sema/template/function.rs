//! Function templates: their patterns, and the declarations of their instances [temp.fct].

use std::rc::Rc;

use smallvec::SmallVec;

use super::arguments::Written;
use super::binding::{Bindings, Given};
use super::{Pattern, Role, Syntax};
use crate::sema::class::access::Friend;
use crate::sema::declare::function::{Head, Source};
use crate::sema::prelude::*;
use crate::sema::report::Subject;
use crate::syntax::tree::Definition;

/// A template with the arguments that were given or deduced, before its defaults.
#[derive(PartialEq)]
pub(super) struct Substitution(TemplateId, SmallVec<[Option<TemplateArgument>; 4]>);

impl Substitution {
    fn new(template: TemplateId, given: &[Given]) -> Substitution {
        let mut arguments = SmallVec::new();
        for given in given {
            match given {
                Given::Missing => arguments.push(None),
                Given::One(written) => arguments.push(written.resolved()),
                Given::Pack(elements) => arguments.extend(elements.iter().map(Written::resolved).chain([None])),
            }
        }
        Substitution(template, arguments)
    }
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn pattern(&mut self, template: TemplateId) -> Result<Rc<Pattern>> {
        if let Some(known) = &self.templates[template].pattern {
            return known.clone();
        }
        // The signature may name the template itself, which is not a candidate there.
        self.templates[template].pattern = Some(Err(Failed));
        let syntax = self.templates[template].declarations[0];
        let pattern = self.apart(syntax.scope, self.context.point, |sema| {
            // A library's signature is analysed only now, and a fault in it must not pass as a mere mismatch.
            let is_guess = matches!(sema.templates[template].role, Role::Guide(_))
                || sema.is_first_phase()
                || (sema.is_templated() && sema.errors_in_template(syntax.declaration.span) == Errors::Silent);
            sema.context.errors = if is_guess { Errors::Silent } else { Errors::Reported };
            let given = sema.open_parameters(syntax);
            let bindings = sema.bind_template(template, given, syntax.declaration.span)?;
            // The arguments of the enclosing instance are part of the declaration, so a failure is no mismatch [temp.inst].
            if sema.is_templated() && !is_guess {
                sema.with(
                    |context| context.acting_for = Some(Friend::Template(template)),
                    |sema| {
                        sema.in_pattern(bindings.scope, |sema| {
                            sema.check_default_template_arguments(syntax.parameters, &bindings)
                        })
                    },
                );
            }
            sema.program[template].value_types.clone_from(&bindings.value_types);
            sema.pattern_with(Some(template), syntax, bindings).map(Rc::new)
        });
        self.templates[template].pattern.insert(pattern).clone()
    }

    pub(super) fn pattern_of(&mut self, syntax: Syntax<'a>) -> Result<Pattern> {
        let bindings = self.bind_open(syntax)?;
        self.pattern_with(None, syntax, bindings)
    }

    fn pattern_with(
        &mut self,
        template: Option<TemplateId>,
        syntax: Syntax<'a>,
        bindings: Bindings,
    ) -> Result<Pattern> {
        let (head, observed) = self.observe(|sema| sema.substituted_head(template, syntax, &bindings));
        Ok(Pattern {
            head: head?,
            value_types: bindings.value_types,
            constraints: self.spelled_constraints(syntax),
            drops_argument: bindings.drops_argument || observed.drops_argument,
        })
    }

    pub(super) fn is_same_pattern(&mut self, left: &Pattern, right: &Pattern) -> bool {
        left.value_types == right.value_types
            && left.constraints == right.constraints
            && self.without_noexcept(left.head.ty) == self.without_noexcept(right.head.ty)
    }

    /// Whether two templates differ at most in their names and results.
    pub(in crate::sema) fn are_corresponding(&mut self, left: TemplateId, right: TemplateId) -> bool {
        let (Ok(own), Ok(other)) = (self.pattern(left), self.pattern(right)) else { return false };
        (&own.value_types, &own.constraints) == (&other.value_types, &other.constraints)
            && self.has_same_parameters(own.head.ty, other.head.ty)
    }

    /// Without a template, the declaration is being matched with others, so its access rights are not known yet.
    pub(super) fn substituted_head(
        &mut self,
        template: Option<TemplateId>,
        syntax: Syntax<'a>,
        bindings: &Bindings,
    ) -> Result<Head> {
        let (specifiers, declarator, _) = syntax.function().ok_or(Failed)?;
        self.substituting(bindings.scope, |sema| {
            let context = &mut sema.context;
            (context.is_pattern, context.acting_for, context.checks_access) =
                (bindings.is_dependent, template.map(Friend::Template), template.is_some());
            if let Some(Role::Guide(guide)) = template.map(|template| sema.templates[template].role) {
                return sema.guide_head(guide, specifiers, declarator, &bindings.arguments);
            }
            let base = specifiers.ty.map(|_| sema.specified_type(specifiers)).transpose()?;
            sema.function_head(specifiers, declarator, base)
        })
    }

    /// The instance for these arguments, declared but not defined.
    pub(super) fn function_instance(
        &mut self,
        template: TemplateId,
        given: Vec<Given>,
        span: Span,
    ) -> Result<FunctionId> {
        if let Some(&known) = self.as_given(template, &given).and_then(|it| self.instances.functions.get(&it)) {
            return Ok(known);
        }
        // Whether `any` can be made from an `X` asks whether `X` can be copied, which tries `X(any)` again. One round
        // may still succeed, on a class that is complete enough by now; a second cannot differ from it.
        let substitution = Substitution::new(template, &given);
        if self.instances.substitutions.iter().filter(|&outer| *outer == substitution).count() == 2 {
            fail!(self, span, "whether '{}' takes these arguments depends on itself", self.show(template));
        }
        let point = Some(self.point(Subject::Template(template), span)?);
        self.instances.substitutions.push(substitution);
        let instance = self.with(
            |context| context.point = point,
            |sema| {
                let bindings = sema.bind_template(template, given, span)?;
                let instance =
                    Instance { template, arguments: sema.program.types.intern_arguments(&bindings.arguments) };
                if let Some(&known) = sema.instances.functions.get(&instance) {
                    return Ok(known);
                }
                let syntax = sema.templates[template].declarations[0];
                sema.check_constraints(template, syntax, &bindings, span)?;
                let head = sema.substituted_head(Some(template), syntax, &bindings)?;
                sema.add_function_instance(instance, &head)
            },
        );
        self.instances.substitutions.pop();
        instance
    }

    fn add_function_instance(&mut self, instance: Instance, head: &Head) -> Result<FunctionId> {
        if let Some(&meanwhile) = self.instances.functions.get(&instance) {
            return Ok(meanwhile);
        }
        let (pattern, owner) = (self.pattern(instance.template)?.head.ty, self.program[instance.template].owner);
        let info = &self.templates[instance.template];
        let (access, first) = (info.access, info.declarations[0]);
        let is_deleted = matches!(first.function(), Some((.., Some(Definition::Delete))));
        let is_defined_in_class = first.is_definition() && matches!(self.scopes[first.scope].owner, Owner::Class(_));
        let function = self.add_function(head, owner);
        let entity = &mut self.program[function];
        (entity.instance, entity.pattern, entity.access, entity.instantiation) =
            (Some(instance), Some(pattern), access, Instantiation::Implicit);
        entity.properties.set(FunctionProperties::DELETED, is_deleted);
        if is_defined_in_class {
            entity.properties |= FunctionProperties::INLINE;
        }
        self.instances.functions.insert(instance, function);
        Ok(function)
    }

    /// Finds the body of an instance, or of a member of an instance, among the templates seen so far.
    pub(in crate::sema) fn find_definition_in_template(&mut self, function: FunctionId) -> Result<()> {
        let Some(Instance { template, arguments }) = self.program[function].instance else {
            return self.find_member_function_definition(function);
        };
        if self.templates[template].definition.is_none() {
            self.find_member_template_definition(template)?;
        }
        let Some(syntax) = self.templates[template].definition else { return Ok(()) };
        let Some((.., Some(Definition::Body(range)))) = syntax.function() else { return Ok(()) };
        let prototype = if std::ptr::eq(syntax.declaration, self.templates[template].declarations[0].declaration) {
            self.functions[function].prototype.clone()
        } else {
            let arguments = self.program.types[arguments].to_vec();
            let scope = self.bind_all(syntax.parameters, syntax.scope, &arguments);
            let head = self.substituted_head(
                None,
                syntax,
                &Bindings { arguments, scope, value_types: Vec::new(), is_dependent: false, drops_argument: false },
            )?;
            self.program[function].properties |= head.properties;
            self.program[function].span = head.span;
            head.prototype
        };
        self.functions[function].source = Source::Tokens(range, prototype);
        Ok(())
    }
}
