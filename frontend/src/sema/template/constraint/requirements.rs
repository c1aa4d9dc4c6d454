//! `requires (parameters) { requirements }` [expr.prim.req].

use super::Clause;
use crate::sema::prelude::*;
use crate::syntax::tree::{ExprKind as Form, FunctionSuffix, Requirement};

impl<'a> Sema<'a> {
    /// Outside a template, a requirement that is not valid is an error like any other.
    pub(in crate::sema) fn requires_expression(
        &mut self,
        suffix: &FunctionSuffix<'a>,
        requirements: &[Requirement],
        span: Span,
    ) -> Result<Expr> {
        let require = |sema: &mut Self| sema.unevaluated(|sema| sema.require_all(suffix, requirements, span));
        let holds = self.silently(require).is_ok();
        if !holds && !self.is_templated() {
            self.visit_requirements(suffix, requirements, span)?;
        }
        Ok(Self::boolean(holds, span))
    }

    pub(super) fn require_all(
        &mut self,
        suffix: &FunctionSuffix<'a>,
        requirements: &[Requirement],
        span: Span,
    ) -> Result<()> {
        let scope = self.parameter_scope(suffix.parameters, span)?;
        self.in_scope(scope, |sema| {
            let mut outcome = Ok(());
            for &requirement in requirements {
                // An expansion around it learns its length only from the requirement that names the pack.
                if outcome.is_ok() || sema.awaits_pack() {
                    outcome = outcome.and(sema.require(requirement));
                }
            }
            outcome
        })
    }

    fn require(&mut self, requirement: Requirement) -> Result<()> {
        let (range, is_noexcept, result) = match requirement {
            Requirement::Nested(range) => return self.require_clause(Clause::Written(range, self.context.scope)),
            Requirement::Valid { operand, is_noexcept, result } => (operand, is_noexcept, result),
        };
        let (span, analyze) = (self.span_of(range), |sema: &mut Self| sema.required_type(range));
        let (ty, observed) = self.observe_unevaluated(is_noexcept, |sema| sema.silently(analyze));
        let Ok(ty) = ty else {
            return Err(self.reject(|sema| {
                let message = format!("'{}' is not valid{}", sema.on_one_line(span), sema.bound_names(span));
                Self::with_cause(Diagnostic::error(span, message), sema.explain(|sema| sema.unevaluated(analyze)))
            }));
        };
        if is_noexcept && observed.may_throw {
            fail!(self, span, "'{}' may throw{}", self.on_one_line(span), self.bound_names(span));
        }
        let Some(result) = result else { return Ok(()) };
        let concept = self.result_concept(result)?;
        self.require_clause(Clause::OfArgument(concept, TemplateArgument::Type(ty)))
    }

    /// The type that a requirement names, or `decltype((expression))`.
    fn required_type(&mut self, range: TokenRange) -> Result<Type> {
        let written = self.parse_expression(range)?;
        if let Form::Name(path @ tree::Path { has_typename: true, .. }) = written.kind {
            let ty = self.named_type(path, Filter::Any)?;
            return self.refuse_placeholder(ty, path.span).map(|()| ty);
        }
        let value = self.expression(written)?;
        Ok(self.type_with_category(&value))
    }

    pub(super) fn result_concept(&mut self, range: TokenRange) -> Result<&'a tree::Path<'a>> {
        match self.parse_expression(range)?.kind {
            Form::Name(path) => Ok(path),
            _ => fail!(self, self.span_of(range), "'->' needs a concept here, such as 'std::same_as<int>'"),
        }
    }

    /// Analyses the parts without asking whether they hold, to find their errors and the packs that they name.
    pub(in crate::sema) fn visit_requirements(
        &mut self,
        suffix: &FunctionSuffix<'a>,
        requirements: &[Requirement],
        span: Span,
    ) -> Result<()> {
        let scope = self.parameter_scope(suffix.parameters, span)?;
        self.in_scope(scope, |sema| {
            requirements.iter().try_for_each(|&requirement| match requirement {
                Requirement::Nested(range) | Requirement::Valid { operand: range, result: None, .. } => {
                    sema.visit_open(range)
                }
                Requirement::Valid { operand, result: Some(result), .. } => {
                    sema.visit_open(operand)?;
                    let concept = sema.result_concept(result)?;
                    sema.named_concept(concept, Some(TemplateArgument::Type(Type::UNKNOWN))).map(drop)
                }
            })
        })
    }

    pub(super) fn visit_open(&mut self, range: TokenRange) -> Result<()> {
        let written = self.parse_expression(range)?;
        match written.kind {
            Form::Name(path) if path.has_typename => self.named_type(path, Filter::Any).map(drop),
            _ if self.context.is_pattern && !self.is_first_phase() => self.dependent_expression(written).map(drop),
            _ => self.unevaluated(|sema| sema.operand(written)).map(drop),
        }
    }
}
