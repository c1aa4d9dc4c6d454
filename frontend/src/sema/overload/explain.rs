//! Says why overload resolution found no function, or several.

use super::{Callable, Candidate, Request};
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
        let is_written = |member: &&Declared| !matches!(member.entity, Entity::Function(function) if self.program[function].is(FunctionProperties::IMPLICIT));
        let mut written: Vec<Declared> = members.iter().filter(is_written).copied().collect();
        if let ([only], Entity::Function(function)) =
            (members, members.first().map_or(Entity::Poisoned, |only| only.entity))
        {
            let (span, cause) = self.mismatch(*only, request);
            let error = Diagnostic::error(span, format!("cannot call '{}': {cause}", self.show(function)));
            return error.note(self.program[function].span, "it is declared here");
        }
        // The library's overloads are many, and seldom the ones that were meant.
        if written.iter().any(|member| !self.entity_span(member.entity).is_system()) || written.len() > MAX_NOTES {
            written.retain(|member| !self.entity_span(member.entity).is_system());
        }
        let error =
            Diagnostic::error(request.span, format!("there is no {subject} {}", self.for_arguments(request.arguments)));
        written.iter().take(MAX_NOTES).fold(error, |error, &member| {
            let cause = self.mismatch(member, request).1;
            error.note(self.entity_span(member.entity), format!("this one does not fit: {cause}"))
        })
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

    /// Why one function cannot take the call, and where.
    fn mismatch(&mut self, member: Declared, request: &Request<'_>) -> (Span, String) {
        let is_free = member.class.is_none();
        let arguments = request.arguments;
        // Among the candidates of an operator, a member takes the first operand as its object.
        let request = match (arguments.split_first(), request.object) {
            (Some((Operand::Value(object), rest)), None) if !is_free && self.is_operator(member.entity) => {
                Request { object: Some(object), arguments: rest, ..*request }
            }
            _ => *request,
        };
        let function = match member.entity {
            Entity::Function(_) if request.template_arguments.is_some() => {
                return (request.span, "it is not a template".to_owned());
            }
            Entity::Function(function) => function,
            Entity::FunctionTemplate(template) => match self.silently(|sema| sema.deduce_call(template, &request)) {
                Ok(function) => function,
                Err(Failed) => {
                    let cause = self.explain(|sema| sema.deduce_call(template, &request));
                    return (
                        request.span,
                        cause.map_or("its template arguments cannot be deduced".to_owned(), |cause| cause.message),
                    );
                }
            },
            _ => return (request.span, "it is not a function".to_owned()),
        };
        self.argument_mismatch(function, member, &request)
    }

    fn is_operator(&self, entity: Entity) -> bool {
        let name = match entity {
            Entity::Function(function) => self.program[function].name,
            Entity::FunctionTemplate(template) => self.program[template].name,
            _ => return false,
        };
        matches!(name, FunctionName::Operator(operator) if !operator.is_allocation())
    }

    fn argument_mismatch(&mut self, function: FunctionId, member: Declared, request: &Request<'_>) -> (Span, String) {
        let (signature, given) = (self.program.signature(function).clone(), request.arguments.len());
        if !self.accepts_count(function, given) {
            let count = signature.parameters.len();
            return (
                request.span,
                format!("it takes {count} argument{}, not {given}", if count == 1 { "" } else { "s" }),
            );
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
            return (request.span, cause.to_owned());
        }
        for (argument, &parameter) in request.arguments.iter().zip(signature.parameters.iter()) {
            if !self.is_convertible(argument, parameter) {
                let cause =
                    self.explain(|sema| sema.unevaluated(|sema| sema.copy_initialize(parameter, argument.clone())));
                return (
                    argument.span(),
                    cause.map_or("an argument does not convert".to_owned(), |cause| cause.message),
                );
            }
        }
        let cause = if self.program[function].is(FunctionProperties::EXPLICIT) {
            "it is 'explicit'"
        } else {
            "it would need a second user-defined conversion"
        };
        (request.span, cause.to_owned())
    }
}
