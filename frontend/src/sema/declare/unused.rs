//! Checks the parts of the user's declarations that are analysed on use, where nothing used them.

use super::function::PendingNoexcept;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn check_unused_parts(&mut self) {
        let mut fields: Vec<_> = self.declarations.field_defaults.keys().copied().collect();
        fields.sort_unstable();
        for field in fields {
            let Field { class, span, .. } = self.program[field];
            if self.is_sound_user_code(self.classes[class].scope, span) && !self.is_default_used(span) {
                let _ = self.unevaluated(|sema| sema.default_member_initializer(field, span));
            }
        }
        for function in self.program.functions.keys().collect::<Vec<_>>() {
            if self.is_sound_user_code(self.functions[function].prototype.scope, self.program[function].span) {
                let _ = self.unevaluated(|sema| sema.check_unused_parts_of(function));
            }
        }

        self.check_friends_of_instances();
    }

    fn check_unused_parts_of(&mut self, function: FunctionId) -> Result<()> {
        for (index, parameter) in self.functions[function].prototype.parameters.clone().into_iter().enumerate() {
            let is_complete = self.is_complete_already(self.program.types.without_reference(parameter.ty));
            if parameter.default.is_some() && is_complete && !self.is_default_used(parameter.span) {
                // Where nothing is evaluated a parameter or member may be named, so a lone name is taken as it will be.
                let is_lone_name = parameter.default.is_some_and(|(range, _)| range.end == range.start + 1);
                self.with(
                    |context| context.is_evaluated = is_lone_name,
                    |sema| sema.default_argument(function, index, Span::default()),
                )?;
            }
        }
        if let PendingNoexcept::Condition(_) = self.functions[function].noexcept {
            self.is_noexcept(function, Span::default())?;
        }
        self.check_constexpr_function(function)?;
        self.check_late_overrides(function)
    }

    fn is_default_used(&self, span: Span) -> bool {
        self.declarations.used_defaults.contains(&span)
    }

    /// A template's defaults need to be valid only where they are used [temp.inst].
    fn is_sound_user_code(&self, scope: ScopeId, span: Span) -> bool {
        let has_errors = matches!(self.scopes[scope].owner, Owner::Class(class) if self.classes[class].has_errors);
        span.is_users() && !self.scopes[scope].is_templated && !has_errors && !self.has_given_up()
    }
}
