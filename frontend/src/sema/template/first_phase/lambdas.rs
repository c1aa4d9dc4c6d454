//! The first phase of a lambda, which tells what its body uses [expr.prim.lambda.capture].
//!
//! The class of a generic lambda is laid out before its body has any instance, so this is how it learns its captures.

use crate::sema::prelude::*;
use crate::syntax::tree::{DeclarationKind, Definition};

#[derive(Clone, Default)]
pub(in crate::sema) struct Uses {
    /// The locals that its default would capture, in order. `this` has no name.
    pub locals: Vec<(Option<Name>, Span)>,
    /// The packs of which it takes one element, as it stands in their expansion.
    pub packs: Vec<Name>,
}

impl<'a> Sema<'a> {
    pub(super) fn check_lambda(&mut self, lambda: &'a tree::Lambda<'a>, span: Span) -> Result<()> {
        let (outcome, packs) = self.unexpanded_packs(|sema| sema.check_closure(lambda, span));
        self.first_phase.lambdas.entry(lambda.body.start).or_default().packs = packs;
        outcome
    }

    fn check_closure(&mut self, lambda: &'a tree::Lambda<'a>, span: Span) -> Result<()> {
        let (class, scope) = self.declare_closure(lambda, self.context.default_argument, span)?;
        self.finish_pattern(class);
        self.first_phase.lambdas.insert(lambda.body.start, Uses::default());
        self.explicit_captures(class, lambda, scope)?;
        for (variable, span) in self.simple_captures(class) {
            self.note_use(variable, span, true)?;
        }
        let (parameters, declaration) = self.call_operator_syntax(lambda, span);
        let DeclarationKind::Function { specifiers, declarator, definition: definition @ Definition::Body(_) } =
            &declaration.kind
        else {
            return Err(Failed);
        };
        let errors = self.scopes[scope].first_phase.unwrap_or(Errors::Silent);
        let open =
            self.with(|context| context.errors = errors, |sema| sema.open_head(parameters, sema.classes[class].scope))?;
        // Unlike any other body, this one may name the pack that the enclosing expression is expanding.
        self.with(
            |context| (context.scope, context.is_evaluated) = (open.scope, true),
            |sema| {
                let head = sema.function_head(specifiers, declarator, Some(Type::AUTO))?;
                let function = sema.add_function(&head, Owner::Class(class));
                sema.set_open_source(function, head, Some(*definition));
                sema.check_function(function)
            },
        )
    }

    /// Checks a generic lambda that stands in no template, and gives what any generic lambda's default captures.
    pub(in crate::sema) fn uses_of_generic_lambda(&mut self, lambda: &'a tree::Lambda<'a>, span: Span) -> Uses {
        let key = lambda.body.start;
        let errors = if self.is_templated() { Errors::Silent } else { self.errors_in_template(span) };
        if errors == Errors::Silent && lambda.default_capture.is_none() && !self.is_within_expansion() {
            return Uses::default();
        }
        if self.is_templated() {
            self.catch_up(key);
        }
        if let Some(uses) = self.first_phase.lambdas.get(&key) {
            return uses.clone();
        }
        let _ = self.in_first_phase(errors, |sema| sema.check_lambda(lambda, span));
        self.first_phase.lambdas.remove(&key).unwrap_or_default()
    }

    pub(super) fn note_local(&mut self, variable: VariableId, span: Span) -> Result<()> {
        let Variable { ty, storage, properties, .. } = self.program[variable];
        // Reading a constant needs no capture, and only an instance can tell every read from another use.
        let may_be_constant = storage == Storage::Automatic
            && (properties.intersects(VariableProperties::DEPENDENT | VariableProperties::USABLE_IN_CONSTANTS)
                || self.is_open(ty));
        match self.program[variable].is_automatic() {
            true => self.note_use(Some(variable), span, !may_be_constant),
            false => Ok(()),
        }
    }

    pub(super) fn note_this(&mut self, span: Span, is_certain: bool) -> Result<()> {
        self.context.this.map_or(Ok(()), |_| self.note_use(None, span, is_certain))
    }

    /// Every lambda between here and the variable's own function must capture it.
    fn note_use(&mut self, variable: Option<VariableId>, span: Span, is_certain: bool) -> Result<()> {
        let (mut owner, mut bodies) = (self.owner(), Vec::new());
        while self.context.is_evaluated && variable.is_none_or(|variable| self.program[variable].owner != owner) {
            let closure = self.closure_of(owner);
            match closure.map(|class| &self.closures[&class]) {
                Some(lambda) if lambda.field(variable).is_some() => break,
                Some(lambda) if lambda.default.is_some() => {
                    bodies.push(lambda.body);
                    owner = lambda.enclosing;
                }
                None if variable.is_none() => break,
                _ if is_certain => return Err(self.reject_uncaptured(variable, closure.is_some(), span)),
                _ => return Ok(()),
            }
        }
        let name = variable.map(|variable| self.program[variable].name);
        for body in bodies {
            if let Some(uses) = self.first_phase.lambdas.get_mut(&body)
                && uses.locals.iter().all(|&(known, _)| known != name)
            {
                uses.locals.push((name, span));
            }
        }
        Ok(())
    }
}
