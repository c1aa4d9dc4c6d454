//! Concepts, and whether constraints are satisfied [temp.constr].
//!
//! Like all of a template, a constraint is kept as syntax and analysed where its parameters are bound. One that is not
//! satisfied fails as a substitution does, so analysing it once more with errors captured tells why.

mod order;
mod placeholder;
mod requirements;
mod symbols;
mod wording;

use rustc_hash::FxHashMap;

pub(in crate::sema) use self::order::Spelling;
use super::Syntax;
use super::arguments::Written;
use super::binding::Bindings;
use crate::sema::class::access::Friend;
use crate::sema::prelude::*;
use crate::sema::report::Subject;
use crate::syntax::tree::{DeclarationKind, Derivation, ExprKind as Form, TemplateParameterKind};
use crate::token::TokenKind;

/// Of a long chain of concepts, only so many of the innermost causes are told.
const MAX_CAUSES: usize = 3;

#[derive(Default)]
pub(in crate::sema) struct Constraints<'a> {
    concepts: FxHashMap<Instance, bool>,
    /// The same for members and friends that are no templates themselves.
    functions: FxHashMap<FunctionId, bool>,
    normal_forms: order::NormalForms,
    /// While a failure is explained: how many concepts are open, and the first that failed outside any other.
    explained_depth: u32,
    first_unsatisfied: Option<Diagnostic>,
    /// The concept before the `auto` of each variable, and of each function by the scope of its parameters.
    variables: FxHashMap<VariableId, (&'a tree::Path<'a>, ScopeId)>,
    results: FxHashMap<ScopeId, &'a tree::Path<'a>>,
    /// The head of the definition that each instance was made from, where that has constraints.
    pub(super) chosen_heads: FxHashMap<ClassId, Spelling>,
}

/// One of the constraints of a declaration, all of which must hold.
#[derive(Clone, Copy)]
enum Clause<'a> {
    /// `Concept T`
    OfArgument(&'a tree::Path<'a>, TemplateArgument),
    Written(TokenRange, ScopeId),
}

impl<'a> Syntax<'a> {
    fn function_suffix(&self) -> Option<&'a tree::FunctionSuffix<'a>> {
        let Derivation::Function(suffix) = *self.function()?.1.derivations.last()? else { return None };
        Some(suffix)
    }

    fn trailing_constraint(&self) -> Option<(&'a tree::FunctionSuffix<'a>, TokenRange)> {
        self.function_suffix().and_then(|suffix| Some((suffix, suffix.constraint?)))
    }

    pub(super) fn is_constrained(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.concept.is_some() || parameter.constraint.is_some())
            || self.trailing_constraint().is_some()
    }
}

impl<'a> Sema<'a> {
    /// The definition of a concept, if the template is one.
    pub(in crate::sema) fn concept_constraint(&self, template: TemplateId) -> Option<TokenRange> {
        let DeclarationKind::Concept { constraint, .. } = self.templates[template].declarations[0].declaration.kind
        else {
            return None;
        };
        Some(constraint)
    }

    /// The concept that a name stands for, with its arguments. A type constraint has its subject as the `first`.
    fn named_concept(
        &mut self,
        path: &tree::Path<'a>,
        first: Option<TemplateArgument>,
    ) -> Result<Option<(TemplateId, Vec<Written>)>> {
        let qualifier = self.resolve_qualifier(path)?;
        if let Some(Qualifier::Class(_) | Qualifier::Dependent(_)) = qualifier {
            return Ok(None);
        }
        let concept = match self.lookup_last(qualifier, path, Filter::Any)?.entity() {
            Some(Entity::Template(template)) if self.concept_constraint(template).is_some() => template,
            _ if first.is_some() => fail!(self, path.span, "'{}' is not a concept", self.show(path.span)),
            _ => return Ok(None),
        };
        let mut arguments = Vec::from_iter(first.map(Written::Resolved));
        arguments.extend(self.written_arguments(path.last.arguments.unwrap_or_default())?);
        Ok(Some((concept, arguments)))
    }

    fn bind_concept(&mut self, concept: TemplateId, written: &[Written], span: Span) -> Result<(Instance, Bindings)> {
        let given = self.distribute(concept, written, span)?.ok_or(Failed)?;
        let bindings = self.bind_template(concept, given, span)?;
        let arguments = self.program.types.intern_arguments(&bindings.arguments);
        Ok((Instance { template: concept, arguments }, bindings))
    }

    /// The value of `Concept<written>`.
    pub(in crate::sema) fn is_satisfied(
        &mut self,
        concept: TemplateId,
        written: &[Written],
        span: Span,
    ) -> Result<bool> {
        let resolved: Option<Vec<_>> = written.iter().map(Written::resolved).collect();
        let as_written =
            resolved.map(|it| Instance { template: concept, arguments: self.program.types.intern_arguments(&it) });
        if let Some(&known) = as_written.and_then(|key| self.constraints.concepts.get(&key)) {
            return Ok(known);
        }
        let (instance, bindings) = self.bind_concept(concept, written, span)?;
        if bindings.is_dependent {
            return Ok(true);
        }
        if let Some(&known) = self.constraints.concepts.get(&instance) {
            return Ok(known);
        }
        // Until it is known, a concept that asks for itself is not satisfied.
        self.constraints.concepts.insert(instance, false);
        let holds = self.instantiating(Subject::Template(concept), span, bindings.scope, |sema| {
            Ok(sema.silently(|sema| sema.require_definition_of(concept)).is_ok())
        })?;
        self.constraints.concepts.extend(as_written.into_iter().chain([instance]).map(|key| (key, holds)));
        Ok(holds)
    }

    fn require_definition_of(&mut self, concept: TemplateId) -> Result<()> {
        self.require_clause(Clause::Written(self.concept_constraint(concept).ok_or(Failed)?, self.context.scope))
    }

    fn require_concept(&mut self, concept: TemplateId, written: &[Written], span: Span) -> Result<()> {
        if self.is_satisfied(concept, written, span)? {
            return Ok(());
        }
        if self.context.errors == Errors::Silent {
            return Err(Failed);
        }
        let (instance, bindings) = self.bind_concept(concept, written, span)?;
        self.constraints.explained_depth += 1;
        let cause = self.instantiating(Subject::Template(concept), span, bindings.scope, |sema| {
            Ok(sema.explain(|sema| sema.require_definition_of(concept)))
        });
        self.constraints.explained_depth -= 1;
        let (cause, is_inner) = (cause?, self.constraints.explained_depth > 0);
        if is_inner && self.is_library_helper(concept) {
            return Err(cause.map_or(Failed, |cause| self.report(cause)));
        }
        let arguments = self.program.argument_text(TemplateArgument::Pack(instance.arguments));
        let error = Diagnostic::error(span, format!("'{}<{arguments}>' is not satisfied", self.show(concept)));
        let error = Self::with_cause(error, cause).help_if_any(self.advice_for_concept(concept));
        if !is_inner {
            self.constraints.first_unsatisfied.get_or_insert_with(|| error.clone());
        }
        Err(self.report(error))
    }

    /// The concept that stops `retry`, however deep in the library's forwarding calls it is asked for.
    pub(in crate::sema) fn first_unsatisfied_concept<T>(
        &mut self,
        retry: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Option<Diagnostic> {
        self.constraints.first_unsatisfied = None;
        self.explain(retry);
        self.constraints.first_unsatisfied.take()
    }

    fn with_cause(mut error: Diagnostic, cause: Option<Diagnostic>) -> Diagnostic {
        if let Some(Diagnostic { span, message, notes, .. }) = cause {
            error = error.note(span, format!("because {message}"));
            error.notes.extend(notes.into_iter().filter(|note| note.message.starts_with("because")));
            error.notes.drain(..error.notes.len().saturating_sub(MAX_CAUSES));
        }
        error
    }

    fn require_clause(&mut self, clause: Clause<'a>) -> Result<()> {
        match clause {
            Clause::OfArgument(concept, TemplateArgument::Pack(pack)) => {
                let elements = self.program.types[pack].clone();
                elements.iter().try_for_each(|&element| self.require_clause(Clause::OfArgument(concept, element)))
            }
            Clause::OfArgument(path, argument) => {
                let subject = match argument {
                    TemplateArgument::Type(_) => argument,
                    _ => TemplateArgument::Type(self.argument_value(argument, path.span)?.ty.unqualified()),
                };
                let (concept, written) = self.named_concept(path, Some(subject))?.ok_or(Failed)?;
                self.require_concept(concept, &written, path.span)
            }
            Clause::Written(range, scope) => self.in_scope(scope, |sema| {
                let constraint = sema.parse_expression(range)?;
                sema.unevaluated(|sema| sema.require_constraint(constraint))
            }),
        }
    }

    /// An operand is substituted into only if the outcome still depends on it [temp.constr.op].
    fn require_constraint(&mut self, written: &'a tree::Expr<'a>) -> Result<()> {
        let span = written.span;
        match written.kind {
            Form::Parenthesized(inner) => self.require_constraint(inner),
            Form::Binary(Operator::And, left, right) => {
                self.require_constraint(left).and_then(|()| self.require_constraint(right))
            }
            Form::Binary(Operator::Or, left, right) => {
                if [left, right].into_iter().any(|side| self.silently(|sema| sema.require_constraint(side)).is_ok()) {
                    return Ok(());
                }
                if !span.is_users() {
                    return Err(Failed);
                }
                fail!(self, span, "no alternative of '{}' holds{}", self.on_one_line(span), self.bound_names(span))
            }
            Form::Requires(suffix, requirements) => self.require_all(suffix, requirements, span),
            Form::Name(path)
                if path.last.arguments.is_some()
                    && let Some((concept, arguments)) = self.named_concept(path, None)? =>
            {
                self.require_concept(concept, &arguments, span)
            }
            _ => self.require_atom(written),
        }
    }

    /// Once an atomic constraint is valid, it must be a constant `bool`, and no candidate may swallow that error.
    fn require_atom(&mut self, written: &'a tree::Expr<'a>) -> Result<()> {
        let (value, span) = (self.expression(written)?, written.span);
        let holds = self.with(
            |context| context.errors = Errors::Reported,
            |sema| match value.ty.unqualified() {
                Type::BOOL => sema.rvalue(value).and_then(|value| sema.evaluate_integer(&value, "a constraint")),
                ty => fail!(sema, span, "a constraint must have type 'bool', not '{}'", sema.show(ty)),
            },
        )?;
        // The name of the library's concept says more than the built-in behind it.
        if holds == 0 && !span.is_users() && matches!(written.kind, Form::Trait(..)) {
            return Err(Failed);
        }
        if holds == 0 {
            fail!(self, span, "'{}' is false{}", self.on_one_line(span), self.bound_names(span));
        }
        Ok(())
    }

    fn on_one_line(&self, span: Span) -> String {
        self.show(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// What the template parameters in a piece of a constraint stand for, as the end of a message.
    fn bound_names(&self, span: Span) -> String {
        let text = self.show(span);
        let is_named =
            |name| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == self.show(name));
        let around = self.scopes.outwards(self.context.scope).take_while(|&scope| self.scopes[scope].is_templated);
        let bound = around.flat_map(|scope| self.scopes[scope].all()).filter_map(|(name, declared)| {
            let Entity::Argument(argument, _) = declared.entity else { return None };
            is_named(name).then(|| format!("{} = {}", self.show(name), self.program.argument_text(argument)))
        });
        let bound: Vec<_> = bound.collect();
        if bound.is_empty() { String::new() } else { format!(" for {}", bound.join(", ")) }
    }

    /// The constraints of a template's head, in the order in which they are checked [temp.constr.decl].
    fn head_clauses(parameters: &[tree::TemplateParameter<'a>], bindings: &Bindings) -> Vec<Clause<'a>> {
        let bound = parameters.iter().zip(&bindings.arguments);
        let of_arguments = bound.filter_map(|(parameter, &argument)| {
            let is_open_value = matches!(parameter.kind, TemplateParameterKind::Value(_)) && bindings.is_dependent;
            Some(Clause::OfArgument(parameter.concept.filter(|_| !is_open_value)?, argument))
        });
        let written = parameters.iter().filter_map(|parameter| parameter.constraint);
        of_arguments.chain(written.map(|range| Clause::Written(range, bindings.scope))).collect()
    }

    /// Where those are analysed. The concept before a parameter's `auto` sees the parameters before it:
    /// `add(auto a, same_as<decltype(a)> auto b)`.
    fn head_scope(&mut self, syntax: Syntax<'a>) -> Result<ScopeId> {
        let parameters = syntax.function_suffix().map_or(&[][..], |suffix| suffix.parameters);
        let has_arguments =
            |it: &tree::Parameter| it.specifiers.concept().is_some_and(|it| it.last.arguments.is_some());
        let count = parameters.iter().rposition(has_arguments).unwrap_or(0);
        self.parameter_scope(&parameters[..count], syntax.declaration.span)
    }

    /// A requires-clause is checked before the function's type is formed, so it gets only the parameters that it can
    /// name (CWG 2369).
    fn trailing_clause(&mut self, syntax: Syntax<'a>) -> Result<Option<Clause<'a>>> {
        let Some((suffix, range)) = syntax.trailing_constraint() else { return Ok(None) };
        let is_named = |parameter: &tree::Parameter| {
            let name = parameter.declarator.identifier().map(|name| TokenKind::Identifier(name.name));
            (range.start..range.end).any(|index| Some(self.tokens.kind(index as usize)) == name)
        };
        let count = suffix.parameters.iter().rposition(is_named).map_or(0, |last| last + 1);
        if let Owner::Class(class) = self.owner()
            && self.program[class].closure.is_none()
        {
            self.context.this = Some(self.program[class].ty.with(suffix.qualifiers));
        }
        Ok(Some(Clause::Written(range, self.parameter_scope(&suffix.parameters[..count], self.span_of(range))?)))
    }

    /// Checks the constraints of a template, or of one of its partial specializations, for its arguments.
    pub(super) fn check_constraints(
        &mut self,
        template: TemplateId,
        syntax: Syntax<'a>,
        bindings: &Bindings,
        span: Span,
    ) -> Result<()> {
        if bindings.is_dependent || !syntax.is_constrained() {
            return Ok(());
        }
        self.require_at(span, bindings.scope, Friend::Template(template), |sema| {
            let (scope, clauses) = (sema.head_scope(syntax)?, Self::head_clauses(syntax.parameters, bindings));
            sema.in_scope(scope, |sema| clauses.into_iter().try_for_each(|clause| sema.require_clause(clause)))?;
            sema.trailing_clause(syntax)?.map_or(Ok(()), |clause| sema.require_clause(clause))
        })
    }

    /// Reports at the use what `require` finds in the declaration.
    fn require_at(
        &mut self,
        span: Span,
        scope: ScopeId,
        owner: Friend,
        require: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let attempt = |sema: &mut Self| {
            let inside = |sema: &mut Self| {
                sema.context.acting_for = Some(owner);
                require(sema)
            };
            sema.observe(|sema| sema.substituting(scope, inside)).0
        };
        self.silently(attempt).map_err(|_| {
            self.reject(|sema| match sema.explain(attempt) {
                Some(cause) => Diagnostic { span, ..cause },
                None => Diagnostic::error(span, "its constraints are not satisfied"),
            })
        })
    }

    /// For a member or friend of an instance, which is declared whether or not its constraint holds.
    #[inline]
    pub(in crate::sema) fn check_function_constraint(&mut self, function: FunctionId, span: Span) -> Result<()> {
        match self.functions[function].prototype.constraint {
            Some(range) if self.program[function].instance.is_none() => self.require_of_function(function, range, span),
            _ => Ok(()),
        }
    }

    fn require_of_function(&mut self, function: FunctionId, range: TokenRange, span: Span) -> Result<()> {
        let scope = self.functions[function].prototype.scope;
        match self.constraints.functions.get(&function) {
            _ if self.scopes[scope].first_phase.is_some() => return Ok(()),
            Some(true) => return Ok(()),
            Some(false) if self.context.errors == Errors::Silent => return Err(Failed),
            _ => self.constraints.functions.insert(function, false),
        };
        self.require_at(span, scope, function.into(), |sema| {
            sema.context.this = sema.this_type(function);
            sema.require_clause(Clause::Written(range, scope))
        })?;
        self.constraints.functions.insert(function, true);
        Ok(())
    }

    pub(in crate::sema) fn meets_constraint(&mut self, function: FunctionId, span: Span) -> bool {
        self.functions[function].prototype.constraint.is_none()
            || self.silently(|sema| sema.check_function_constraint(function, span)).is_ok()
    }

    /// The first phase of a template's constraints, where its parameters are open.
    pub(super) fn check_open_constraints(&mut self, syntax: Syntax<'a>, open: &Bindings) -> Result<()> {
        let mut clauses = Self::head_clauses(syntax.parameters, open);
        clauses.extend(
            self.with(|_| {}, |sema| sema.trailing_clause(syntax))?
                .filter(|_| !matches!(self.owner(), Owner::Class(_))),
        );
        if let DeclarationKind::Concept { constraint, .. } = syntax.declaration.kind {
            clauses.push(Clause::Written(constraint, open.scope));
        }
        let head = self.head_scope(syntax)?;
        clauses.into_iter().try_for_each(|clause| match clause {
            Clause::OfArgument(path, argument) => {
                self.in_scope(head, |sema| sema.named_concept(path, Some(argument)).map(drop))
            }
            Clause::Written(range, scope) => self.in_scope(scope, |sema| sema.visit_open(range)),
        })
    }
}
