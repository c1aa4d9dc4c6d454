//! Defines what is used, and only that [basic.def.odr], [temp.inst].

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::prelude::*;
use super::report::{PointId, Subject};
use crate::constant::{self, NotConstant};

#[derive(Default)]
pub(super) struct Demand {
    /// What is defined at the end of the translation unit, when every template has been seen.
    queue: VecDeque<(Subject, PointId)>,
    variables: FxHashSet<VariableId>,
    /// What only the library's `consteval` functions name. It is needed if a constant comes to point to it.
    postponed: FxHashSet<FunctionId>,
    /// Why the library refused a text in the last evaluation.
    pub refusal: Option<constant::Refusal>,
    /// The constant expression that is being evaluated.
    evaluating: Span,
    /// Errors about uses of `consteval` functions, which fall away if a constant around them is evaluated.
    pub unless_in_constant: Vec<Diagnostic>,
}

impl Sema<'_> {
    /// Notes that a function is called or named, after checking that it may be.
    pub(super) fn use_function(&mut self, function: FunctionId, span: Span) -> Result<()> {
        self.check_function_constraint(function, span)?;
        self.settle_defaulted(function, span)?;
        if self.program[function].is(FunctionProperties::DELETED) {
            return Err(self.reject(|sema| sema.deleted_function_error(function, span)));
        }
        self.deduce_result(function, span)?;
        if self.context.is_evaluated || self.context.asks_noexcept {
            self.observed.may_throw |= !self.is_noexcept(function, span)?;
        }
        self.observed.calls_non_trivial |= !self.program[function].is(FunctionProperties::TRIVIAL);
        if self.context.is_evaluated {
            self.demand_function(function, span)?;
        }
        Ok(())
    }

    pub(super) fn demand_function(&mut self, function: FunctionId, span: Span) -> Result<()> {
        if self.is_first_phase() {
            return Ok(());
        }
        if !span.is_users()
            && let Owner::Function(user) = self.owner()
            && self.program[user].is(FunctionProperties::CONSTEVAL)
        {
            self.demand.postponed.insert(function);
            return Ok(());
        }
        self.demand_for_run_time(function, span)
    }

    fn demand_for_run_time(&mut self, function: FunctionId, span: Span) -> Result<()> {
        if !std::mem::replace(&mut self.functions[function].is_used, true) && self.program[function].body.is_none() {
            self.enqueue(Subject::Function(function), span)?;
        }
        Ok(())
    }

    pub(super) fn demand_variable(&mut self, variable: VariableId, span: Span) -> Result<()> {
        let entity = &self.program[variable];
        let may_be_pending =
            !entity.is_automatic() && !entity.is(VariableProperties::DEFINED) && !self.is_first_phase();
        if may_be_pending && self.demand.variables.insert(variable) {
            // g++ defines it at once if it can, which decides its place in the order of initialisation.
            let subject = Subject::Variable(variable);
            self.instantiating(subject, span, self.context.scope, |sema| sema.define_pending_variable(variable))?;
            if !self.program[variable].is(VariableProperties::DEFINED) {
                self.enqueue(subject, span)?;
            }
        }
        Ok(())
    }

    /// A constant is analysed as if unevaluated, but what it points to is used all the same. Classes that register
    /// themselves rely on that.
    pub(super) fn demand_named(&mut self, constant: &Expr) -> Result<()> {
        let mut outcome = Ok(());
        constant.walk(&mut |node| {
            outcome = outcome.and_then(|()| match node {
                Node::Expr(&Expr { kind: ExprKind::Variable(variable), span, .. }) => {
                    self.demand_variable(variable, span)
                }
                Node::Expr(&Expr {
                    kind: ExprKind::Function(function) | ExprKind::MethodPointer(function),
                    span,
                    ..
                }) => self.demand_function(function, span),
                _ => Ok(()),
            });
        });
        outcome
    }

    /// The members of an instance that are marked `used` are defined with it.
    pub(super) fn demand_kept_members(&mut self, class: ClassId) -> Result<()> {
        let Class { span, ref methods, ref static_members, .. } = self.program[class];
        let functions = methods.iter().filter(|&&function| self.program[function].is(FunctionProperties::KEEP));
        let variables = static_members.iter().filter(|&&variable| self.program[variable].is(VariableProperties::KEEP));
        let (functions, variables): (Vec<_>, Vec<_>) = (functions.copied().collect(), variables.copied().collect());
        functions.into_iter().try_for_each(|function| self.demand_function(function, span))?;
        variables.into_iter().try_for_each(|variable| self.demand_variable(variable, span))
    }

    /// A constructor or destructor stores the vptr, so the vtable's functions are needed.
    pub(super) fn demand_vtable(&mut self, class: ClassId, span: Span) -> Result<()> {
        let entity = &mut self.program[class];
        if entity.is(ClassProperties::DYNAMIC) && !entity.is(ClassProperties::VTABLE_USED) {
            entity.properties |= ClassProperties::VTABLE_USED;
            self.enqueue(Subject::Class(class), span)?;
        }
        Ok(())
    }

    fn enqueue(&mut self, subject: Subject, span: Span) -> Result<()> {
        let point = self.point(subject, span)?;
        self.demand.queue.push_back((subject, point));
        Ok(())
    }

    pub(super) fn define_all_demanded(&mut self) {
        while let Some((subject, point)) = self.demand.queue.pop_front().filter(|_| !self.has_given_up()) {
            let _ = self.apart(self.context.scope, Some(point), |sema| {
                sema.ask_for_definition(subject);
                match subject {
                    Subject::Function(function) if sema.is_defined_elsewhere(function) => Ok(()),
                    Subject::Function(function) => sema.define_function(function),
                    Subject::Variable(variable) => sema.define_pending_variable(variable),
                    Subject::Class(class) => sema.demand_virtual_functions(class),
                    Subject::Template(_) => Ok(()),
                }
            });
        }
    }

    fn is_defined_elsewhere(&self, function: FunctionId) -> bool {
        let entity = &self.program[function];
        let serves_inlining = self.options.instantiate_extern_inlines && entity.is(FunctionProperties::INLINE);
        entity.instantiation == Instantiation::Extern && !serves_inlining
    }

    fn demand_virtual_functions(&mut self, class: ClassId) -> Result<()> {
        let span = self.program[class].span;
        for function in self.program[class].methods.clone() {
            let properties = self.program[function].properties;
            if properties.contains(FunctionProperties::VIRTUAL) && !properties.contains(FunctionProperties::PURE) {
                self.settle_defaulted(function, span)?;
                self.demand_function(function, Span::default())?;
            }
        }
        self.program[class].bases.clone().iter().try_for_each(|base| self.demand_vtable(base.class, Span::default()))
    }

    pub(super) fn try_evaluate(&mut self, expr: &Expr) -> std::result::Result<Value, NotConstant> {
        if let ExprKind::Integer(value) = expr.kind {
            return Ok(Value::Integer(value));
        }
        self.evaluating(expr.span, |sema| constant::evaluate(sema, expr))
    }

    pub(super) fn evaluating<T>(
        &mut self,
        span: Span,
        evaluate: impl FnOnce(&mut Self) -> std::result::Result<T, NotConstant>,
    ) -> std::result::Result<T, NotConstant> {
        let outer = std::mem::replace(&mut self.demand.evaluating, span);
        let result = evaluate(self);
        self.demand.evaluating = outer;
        if result.is_ok() {
            self.demand.unless_in_constant.retain(|error| !span.contains(error.span));
        }
        result
    }

    /// The value of an expression that must be constant, as `what` is.
    pub(super) fn evaluate(&mut self, expr: &Expr, what: &str) -> Result<Value> {
        self.try_evaluate(expr).map_err(|cause| self.reject_non_constant(&cause, expr.span, what))
    }

    /// A template's first phase takes a dependent value for 1, which suits a width, an alignment and an assertion.
    pub(super) fn evaluate_integer(&mut self, expr: &Expr, what: &str) -> Result<i128> {
        if self.dependence_of(expr) != Dependence::None {
            return Ok(1);
        }
        match self.evaluate(expr, what)? {
            Value::Integer(value) => Ok(value),
            _ => fail!(self, expr.span, "{what} must be an integer constant"),
        }
    }

    pub(super) fn reject_non_constant(&mut self, cause: &NotConstant, span: Span, what: &str) -> Failed {
        let explain = |sema: &mut Self| {
            let (message, reason) = (format!("{what} must be a constant expression"), cause.message(&sema.program));
            if span.contains(cause.span) {
                Diagnostic::error(cause.span, format!("{message}, but {reason}"))
            } else {
                Diagnostic::error(span, message).note(cause.span, reason)
            }
        };
        // Each further use of an endless function would take as long again.
        if cause.is_past_limit() && self.context.errors == Errors::Reported {
            let error = explain(self);
            return self.abort(error);
        }
        self.reject(explain)
    }
}

impl constant::Host for Sema<'_> {
    fn program(&self) -> &Program {
        &self.program
    }

    fn standard(&self) -> u32 {
        self.options.standard
    }

    fn array_of(&mut self, element: Type, length: u64) -> Type {
        self.program.types.array(element, length)
    }

    fn require_body(&mut self, function: FunctionId) {
        if self.program[function].body.is_none() && !self.waits_for_its_class(function) {
            let (subject, span) = (Subject::Function(function), self.demand.evaluating);
            let _ = self.instantiating(subject, span, self.context.scope, |sema| sema.define_function(function));
        }
    }

    fn keep_function(&mut self, function: FunctionId) {
        if self.demand.postponed.contains(&function) && !self.is_first_phase() {
            let _ = self.demand_for_run_time(function, self.demand.evaluating);
        }
    }

    fn note_refusal(&mut self, refusal: constant::Refusal) {
        self.demand.refusal = Some(refusal);
    }

    fn require_value(&mut self, variable: VariableId) {
        let _ = self.settle_constant(variable, self.demand.evaluating);
    }
}
