//! What the parameter list of a template may look like [temp.param].

use crate::sema::prelude::*;
use crate::syntax::tree::{TemplateParameter, TemplateParameterKind, TypeSpecifier};

impl<'a> Sema<'a> {
    pub(super) fn check_template_parameters(&mut self, parameters: &[TemplateParameter<'a>]) -> Result<()> {
        let mut spans = rustc_hash::FxHashMap::default();
        for parameter in parameters.iter().filter(|parameter| !parameter.span.is_system()) {
            if let Some(name) = parameter.name
                && let Some(earlier) = spans.insert(name.name, name.span)
            {
                return Err(self.reject_redefinition(name.span, earlier));
            }
            if let TemplateParameterKind::Value(tree::TypeId { specifiers, derivations: [], span }) = parameter.kind
                && let Some(TypeSpecifier::Builtin(ty)) = specifiers.ty
                && !self.program.types.is_integral(ty)
                && !(self.program.types.is_floating(ty) && self.options.standard > 2017)
            {
                fail!(self, *span, "a template parameter cannot have type '{}'", self.show(ty));
            }
        }
        Ok(())
    }

    /// Only a function template can deduce what follows a default.
    pub(super) fn check_template_defaults(&mut self, parameters: &[TemplateParameter<'a>]) -> Result<()> {
        let mut from_first_default = parameters.iter().skip_while(|parameter| parameter.default.is_none());
        match from_first_default.find(|parameter| parameter.default.is_none() && !parameter.is_pack) {
            Some(parameter) => fail!(self, parameter.span, "a parameter after one with a default needs a default too"),
            None => Ok(()),
        }
    }

    /// Only a function template can deduce what follows a pack.
    pub(super) fn check_pack_is_last(&mut self, parameters: &[TemplateParameter<'a>]) -> Result<()> {
        let Some(pack) = parameters.iter().rev().skip(1).find(|parameter| parameter.is_pack) else { return Ok(()) };
        fail!(self, pack.span, "a parameter pack must be the last of the template's parameters")
    }

    /// Constraints can be spelled in several ways, but not left out.
    pub(super) fn check_same_constraints(
        &mut self,
        earlier: &[TemplateParameter<'a>],
        later: &[TemplateParameter<'a>],
    ) -> Result<()> {
        let has_any =
            |head: &[TemplateParameter]| head.iter().any(|it| it.concept.is_some() || it.constraint.is_some());
        match (earlier, later) {
            ([first, ..], [second, ..]) if has_any(earlier) != has_any(later) && second.span.is_users() => {
                let error = Diagnostic::error(second.span, "each declaration of a template repeats its constraints");
                Err(self.report(error.note(first.span, "the first declaration is here")))
            }
            _ => Ok(()),
        }
    }

    /// For two declarations of one template.
    pub(super) fn check_same_parameters(
        &mut self,
        earlier: &[TemplateParameter<'a>],
        later: &[TemplateParameter<'a>],
    ) -> Result<()> {
        self.check_same_constraints(earlier, later)?;
        let kind = |parameter: &TemplateParameter<'a>| (std::mem::discriminant(&parameter.kind), parameter.is_pack);
        for (earlier, later) in
            earlier.iter().zip(later).filter(|(earlier, later)| earlier.span.is_users() && later.span.is_users())
        {
            let problem = match (earlier.default, later.default) {
                _ if kind(earlier) != kind(later) => "this template parameter was declared as another kind",
                (Some(_), Some(_)) => "a default template argument is given only once",
                _ => continue,
            };
            return Err(
                self.report(Diagnostic::error(later.span, problem).note(earlier.span, "the first declaration is here"))
            );
        }
        Ok(())
    }
}
