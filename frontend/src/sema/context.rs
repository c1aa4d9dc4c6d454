//! Where analysis stands, and how it steps somewhere else and back.

use super::class::access::Friend;
use super::prelude::*;
use super::report::{PointId, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Errors {
    Reported,
    /// A failure only rules out a candidate.
    Silent,
    /// The first error is kept for [`Sema::explain`].
    Captured,
}

#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: ScopeId,
    /// The token before which an operator function must be declared, to be found without ADL.
    pub position: u32,
    /// The type of `*this`. In a lambda it is still that of the enclosing member function.
    pub this: Option<Type>,
    pub errors: Errors,
    pub is_evaluated: bool,
    /// In the first branch of `if consteval`, where a `consteval` function is called like any other.
    pub is_immediate: bool,
    /// Template parameters are open, so types and expressions may be dependent.
    pub is_pattern: bool,
    /// Errors are only warnings: g++ would look for them only in an instance.
    pub is_lenient: bool,
    pub is_extern_c: bool,
    pub checks_access: bool,
    /// Whether [`Observed::may_throw`] is wanted, which costs instantiations.
    pub asks_noexcept: bool,
    /// Whose access rights apply, beyond those of the scope.
    pub acting_for: Option<Friend>,
    /// The pack expansions below this height belong to an outer context.
    pub expansion_floor: u32,
    pub point: Option<PointId>,
    /// In a default argument or member initialiser, the outermost call or initialisation that uses it.
    pub call_site: Option<Span>,
    /// The variable or field whose initialiser this is.
    pub initialized_name: Option<Name>,
    /// That variable, if it is one.
    pub initialized_variable: Option<VariableId>,
    /// The function and parameter whose default argument this is.
    pub default_argument: Option<(FunctionId, u32)>,
}

impl Context {
    pub fn at(scope: ScopeId) -> Context {
        Context {
            scope,
            position: Declared::ANYWHERE,
            this: None,
            errors: Errors::Reported,
            is_evaluated: true,
            is_immediate: false,
            is_pattern: false,
            is_lenient: false,
            is_extern_c: false,
            checks_access: true,
            asks_noexcept: false,
            acting_for: None,
            expansion_floor: 0,
            point: None,
            initialized_name: None,
            initialized_variable: None,
            default_argument: None,
            call_site: None,
        }
    }
}

/// What the analysis of some construct came across, which spares walking it afterwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Observed {
    pub may_throw: bool,
    pub calls_non_trivial: bool,
    pub uses_this: bool,
    /// It named a template parameter, or a member of an enclosing instance.
    pub uses_template_parameter: bool,
    /// It named an open template parameter.
    pub is_dependent: bool,
    /// An alias template left out a dependent argument, which can still make a substitution fail.
    pub drops_argument: bool,
}

impl Sema<'_> {
    pub(super) fn with<T>(&mut self, change: impl FnOnce(&mut Context), run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        change(&mut self.context);
        let result = run(self);
        self.context = outer;
        result
    }

    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(|context| context.scope = scope, run)
    }

    /// Analyses where template parameters are bound to themselves.
    pub(super) fn in_pattern<T>(&mut self, scope: ScopeId, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(|context| (context.scope, context.is_pattern) = (scope, true), run)
    }

    pub(super) fn in_block<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(ScopeKind::Block, self.context.scope);
        self.in_scope(scope, run)
    }

    pub(super) fn silently<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(|context| context.errors = Errors::Silent, run)
    }

    /// Finds out whether something is valid, without an error and without using anything.
    pub(super) fn on_trial<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.silently(|sema| sema.unevaluated(run))
    }

    pub(super) fn without_access_checks<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(|context| context.checks_access = false, run)
    }

    /// Runs `run` and tells what it came across, which the enclosing construct then does not see.
    pub(super) fn observe<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> (T, Observed) {
        let outer = std::mem::take(&mut self.observed);
        let result = run(self);
        (result, std::mem::replace(&mut self.observed, outer))
    }

    /// Analyses a part of a pattern that is known to depend on nothing.
    pub(super) fn without_dependence<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(|context| context.is_pattern = false, run)
    }

    pub(super) fn leniently<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(|context| context.is_lenient = true, |sema| sema.unevaluated(run))
    }

    /// Looks for the functions of an operator from where it stands.
    pub(super) fn at_operator<T>(&mut self, written: &tree::Expr<'_>, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.position, written.operator_position());
        let result = run(self);
        self.context.position = outer;
        result
    }

    /// The first phase checks no access, since one instance may be a friend where another is not.
    fn context_at(&self, scope: ScopeId) -> Context {
        match self.scopes[scope].first_phase {
            Some(errors) => Context { errors, is_pattern: true, checks_access: false, ..Context::at(scope) },
            None => Context::at(scope),
        }
    }

    /// Analyses an unevaluated operand [expr.context].
    pub(super) fn unevaluated<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.observe_unevaluated(false, run).0
    }

    /// Analyses an unevaluated operand, and tells what evaluating it would do.
    pub(super) fn observe_unevaluated<T>(
        &mut self,
        asks_noexcept: bool,
        run: impl FnOnce(&mut Self) -> T,
    ) -> (T, Observed) {
        let change = |context: &mut Context| (context.is_evaluated, context.asks_noexcept) = (false, asks_noexcept);
        let (result, observed) = self.observe(|sema| sema.with(change, run));
        self.observed.uses_template_parameter |= observed.uses_template_parameter;
        self.observed.is_dependent |= observed.is_dependent;
        self.observed.drops_argument |= observed.drops_argument;
        (result, observed)
    }

    /// Analyses a part of another declaration, such as a default argument, as a part of the present construct.
    pub(super) fn substituting<T>(&mut self, scope: ScopeId, run: impl FnOnce(&mut Self) -> T) -> T {
        let Context { errors, is_lenient, point, is_evaluated, asks_noexcept, .. } = self.context;
        let expansion_floor = self.expansions.len() as u32;
        let inner = Context {
            errors,
            is_lenient,
            point,
            is_evaluated,
            asks_noexcept,
            expansion_floor,
            ..self.context_at(scope)
        };
        let Observed { uses_template_parameter, is_dependent, .. } = self.observed;
        let result = self.with(|context| *context = inner, run);
        self.observed = Observed { uses_template_parameter, is_dependent, ..self.observed };
        result
    }

    /// Analyses something that stands on its own, such as an instantiation. Its errors are always reported.
    pub(super) fn apart<T>(&mut self, scope: ScopeId, point: Option<PointId>, run: impl FnOnce(&mut Self) -> T) -> T {
        let inner = Context { point, expansion_floor: self.expansions.len() as u32, ..self.context_at(scope) };
        self.observe(|sema| sema.with(|context| *context = inner, run)).0
    }

    /// As `apart`, for a subject that is needed at `span`.
    pub(super) fn instantiating<T>(
        &mut self,
        subject: Subject,
        span: Span,
        scope: ScopeId,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let point = self.point(subject, span)?;
        self.apart(scope, Some(point), run)
    }

    pub(super) fn owner(&self) -> Owner {
        self.scopes[self.context.scope].owner
    }

    /// Whether this is a part of some template's instance.
    pub(super) fn is_templated(&self) -> bool {
        self.scopes[self.context.scope].is_templated
    }

    pub(super) fn instantiation_here(&self) -> Instantiation {
        if self.is_templated() { Instantiation::Implicit } else { Instantiation::None }
    }
}
