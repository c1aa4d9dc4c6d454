//! Says why overload resolution found no function, or several.

use super::{Callable, Candidate, Request};
use crate::diagnostic::counted;
use crate::sema::prelude::*;

const MAX_NOTES: usize = 5;

impl Sema<'_> {
    pub(super) fn ambiguity_error(&self, candidates: &[Candidate], request: &Request<'_>, subject: &str) -> Diagnostic {
        let error = Diagnostic::error(
            request.span,
            format!("{subject} is ambiguous {}", self.for_arguments(request.arguments)),
        );
        candidates.iter().take(MAX_NOTES).fold(error, |error, candidate| match candidate.callable {
            Callable::Function(function) => {
                error.note(self.program[function].span, format!("it could be '{}'", self.show(function)))
            }
            Callable::Builtin([first, _]) | Callable::Surrogate(first) => {
                error.note(request.span, format!("it could convert to '{}'", self.show(first)))
            }
        })
    }

    pub(super) fn no_match_error(&mut self, members: &[Declared], request: &Request<'_>, subject: &str) -> Diagnostic {
        if let Some(error) = self.pipeline_error(request) {
            return error;
        }
        let name = members.first().and_then(|first| self.name_of(first.entity));
        let hidden = members.first().and_then(|first| self.advice_for_hidden(first.class?, name?));
        if let ([only], None) = (members, request.operator) {
            let cause = self.mismatch(*only, request);
            let callee = match only.entity {
                Entity::Function(function) => self.show(function),
                _ => name.map(|name| self.show(name)).unwrap_or_default(),
            };
            let error = Diagnostic { message: format!("cannot call '{callee}': {}", cause.message), ..cause };
            return error.note(self.entity_span(only.entity), "it is declared here").help_if_any(hidden);
        }
        let message = match (request.operator, request.arguments) {
            (Some(Operator::Increment | Operator::Decrement), [operand, _]) => {
                format!("there is no postfix {subject} for {}", self.describe(operand))
            }
            _ => format!("there is no {subject} {}", self.for_arguments(request.arguments)),
        };
        let error =
            Diagnostic::error(request.span, message).help_if_any(self.advice_for_request(request, name).or(hidden));
        self.with_mismatches(error, members, request)
    }

    /// `range | adaptor` means `adaptor(range)`, which fails where the view has a requirement that is not met.
    fn pipeline_error(&mut self, request: &Request<'_>) -> Option<Diagnostic> {
        let (Some(Operator::BitOr), [range, Operand::Value(adaptor)]) = (request.operator, request.arguments) else {
            return None;
        };
        let class = self.class_of(adaptor.ty).filter(|&class| self.is_range_adaptor(class))?;
        let cause = self.first_unsatisfied_concept(|sema| {
            sema.unevaluated(|sema| sema.call_object(adaptor.clone(), class, vec![range.clone()], request.span))
        });
        let error = Diagnostic::error(adaptor.span, format!("this view cannot be made of {}", self.describe(range)));
        Some(match cause {
            Some(Diagnostic { message, help, .. }) => {
                error.note(Span::default(), format!("because {message}")).help_if_any(help)
            }
            None => error,
        })
    }

    fn advice_for_request(&self, request: &Request<'_>, name: Option<FunctionName>) -> Option<String> {
        match (request.operator, request.arguments) {
            (Some(operator), [Operand::Value(left), Operand::Value(right)]) => {
                self.advice_for_operands(operator, left.ty, right.ty)
            }
            (Some(Operator::ShiftRight), [_, Operand::Overloads(set)]) if self.show(set.name) == "endl" => {
                Some("'endl' is only for output".to_owned())
            }
            (None, [Operand::Value(key)]) if self.is_standard(request.object?.ty, "hash") => {
                let key = self.show(key.ty.unqualified());
                Some(format!(
                    "the key of an unordered container needs a hash: specialize 'std::hash<{key}>', or use a \
                              'std::map' or 'std::set'"
                ))
            }
            _ => self.advice_for_insertion(request.object?.ty, name?, request.arguments.len()),
        }
    }

    /// Adds why each of the functions that may have been meant does not fit.
    fn with_mismatches(&mut self, error: Diagnostic, members: &[Declared], request: &Request<'_>) -> Diagnostic {
        let is_implicit = |member: &Declared| {
            member.entity.function().is_some_and(|function| self.program[function].is(FunctionProperties::IMPLICIT))
        };
        let is_users = |member: &Declared| !self.entity_span(member.entity).is_system();
        let mut written: Vec<Declared> = members.iter().filter(|member| !is_implicit(member)).copied().collect();
        // The library's overloads are many, and seldom the ones that were meant.
        if written.iter().any(is_users) || written.len() > MAX_NOTES || request.operator.is_some() {
            written.retain(is_users);
        }
        let is_library = !written.iter().any(is_users);
        let near: Vec<Declared> =
            written.iter().copied().filter(|&member| self.takes_as_many(member, request)).collect();
        if !near.is_empty() && is_library {
            written.clone_from(&near);
        }
        // Those that take as many arguments come first, and the best advice is that of the only one.
        written.sort_by_key(|member| near.iter().all(|near| near.entity != member.entity));
        written.iter().take(MAX_NOTES).fold(error, |error, &member| {
            let Diagnostic { message, span, help, .. } = self.mismatch(member, request);
            let position = request.arguments.iter().position(|argument| argument.span() == span);
            let culprit = position
                .filter(|_| request.arguments.len() > 1 && request.operator.is_none())
                .map(|index| format!("argument {} does not fit this one", index + 1));
            error
                .note(
                    self.entity_span(member.entity),
                    format!("{}: {message}", culprit.as_deref().unwrap_or("this one does not fit")),
                )
                .help_if_any(help.filter(|_| near.len() == 1 || is_library))
        })
    }

    fn takes_as_many(&mut self, member: Declared, request: &Request<'_>) -> bool {
        let given = request.arguments.len() - usize::from(member.class.is_some() && request.operator.is_some());
        match member.entity {
            Entity::Function(function) => self.accepts_count(function, given),
            Entity::FunctionTemplate(template) => self.pattern(template).is_ok_and(|pattern| {
                let left = pattern.head.prototype.parameters.get(given..);
                left.is_some_and(|left| left.iter().all(|parameter| parameter.default.is_some()))
            }),
            _ => false,
        }
    }

    fn for_arguments(&self, arguments: &[Operand]) -> String {
        match arguments {
            [] => "without arguments".to_owned(),
            _ => format!(
                "for {}",
                arguments.iter().map(|argument| self.describe(argument)).collect::<Vec<_>>().join(" and ")
            ),
        }
    }

    /// Why one function cannot take the call.
    fn mismatch(&mut self, member: Declared, request: &Request<'_>) -> Diagnostic {
        // Among the candidates of an operator, a member takes the first operand as its object.
        let request = match request.arguments.split_first() {
            Some((Operand::Value(object), rest)) if member.class.is_some() && request.operator.is_some() => {
                Request { object: Some(object), arguments: rest, ..*request }
            }
            _ => *request,
        };
        let with_object: Vec<_> = request
            .object
            .map(|object| Operand::Value(object.clone()))
            .into_iter()
            .chain(request.arguments.iter().cloned())
            .collect();
        let request = if self.has_explicit_object(member.entity) {
            Request { object: None, arguments: &with_object, ..request }
        } else {
            request
        };
        let because = |cause: &str| Diagnostic::error(request.span, cause);
        let function = match member.entity {
            Entity::Function(_) if request.template_arguments.is_some() => return because("it is not a template"),
            Entity::Function(function) => function,
            Entity::FunctionTemplate(template) => match self.silently(|sema| sema.deduce_call(template, &request)) {
                Ok(function) => function,
                Err(Failed) => {
                    return self
                        .explain(|sema| sema.deduce_call(template, &request))
                        .unwrap_or(because("its template arguments cannot be deduced"));
                }
            },
            _ => return because("it is not a function"),
        };
        self.argument_mismatch(function, member, &request)
    }

    fn name_of(&self, entity: Entity) -> Option<FunctionName> {
        match entity {
            Entity::Function(function) => Some(self.program[function].name),
            Entity::FunctionTemplate(template) => Some(self.program[template].name),
            _ => None,
        }
    }

    fn argument_mismatch(&mut self, function: FunctionId, member: Declared, request: &Request<'_>) -> Diagnostic {
        let (signature, given) = (self.program.signature(function).clone(), request.arguments.len());
        if !self.accepts_count(function, given) {
            let count = signature.parameters.len();
            return Diagnostic::error(request.span, format!("it takes {}, not {given}", counted(count, "argument")));
        }
        if let Some(cause) = self.explain(|sema| sema.check_function_constraint(function, request.span)) {
            return cause;
        }
        if let (Some(object), Some(class)) = (request.object, self.program[function].this_class().and(member.class))
            && self.object_sequence(object, class, &signature).is_none()
        {
            let is_about_const = object.ty.is_const() && !signature.qualifiers.contains(Qualifiers::CONST);
            let cause = if is_about_const {
                "the object is const, and the function is not marked 'const'"
            } else {
                "it cannot be called on this object"
            };
            let is_mendable = is_about_const && self.program[function].span.is_users();
            let advice = is_mendable.then(|| "if it changes nothing, write 'const' after its parameters".to_owned());
            return Diagnostic::error(request.span, cause).help_if_any(advice);
        }
        for (argument, &parameter) in request.arguments.iter().zip(signature.parameters.iter()) {
            if !self.is_convertible(argument, parameter) {
                let cause =
                    self.explain(|sema| sema.unevaluated(|sema| sema.copy_initialize(parameter, argument.clone())));
                return cause.unwrap_or(Diagnostic::error(argument.span(), "an argument does not convert"));
            }
        }
        let cause = if self.program[function].is(FunctionProperties::EXPLICIT) {
            "it is 'explicit'"
        } else {
            "it would need a second user-defined conversion"
        };
        Diagnostic::error(request.span, cause)
    }
}
