//! Initialisers that are analysed only when their variable is needed [temp.inst].

use crate::sema::prelude::*;
use crate::sema::report::Subject;

/// The initialiser of a static member or of a variable template's instance, until something needs it.
#[derive(Clone, Copy)]
pub(in crate::sema) struct PendingVariable<'a> {
    pub initializer: Option<tree::Initializer<'a>>,
    pub scope: ScopeId,
    pub is_definition: bool,
}

impl<'a> Sema<'a> {
    /// Leaves an initialiser for later, unless it completes the type, is the user's own, or runs at start-up.
    pub(in crate::sema) fn postpone_variable(
        &mut self,
        variable: VariableId,
        pending: PendingVariable<'a>,
    ) -> Result<()> {
        if self.is_first_phase() {
            return self.check_static_initializer(variable, pending.initializer);
        }
        self.declarations.pending_variables.insert(variable, pending);
        let Variable { ty, span, properties, .. } = self.program[variable];
        let has_no_effect = !pending.is_definition || properties.contains(VariableProperties::CONSTEXPR);
        let completes_type = self.has_placeholder(ty) || self.program.types.is_unbounded_array(ty);
        if completes_type || !(self.is_templated() || (span.is_system() && has_no_effect)) {
            self.run_pending_initializer(variable)
        } else {
            Ok(())
        }
    }

    pub(super) fn run_pending_initializer(&mut self, variable: VariableId) -> Result<()> {
        let Some(PendingVariable { initializer, scope, is_definition }) =
            self.declarations.pending_variables.remove(&variable)
        else {
            return Ok(());
        };
        self.apart(scope, self.context.point, |sema| {
            let span = sema.program[variable].span;
            if is_definition {
                return sema.define_variable(variable, initializer, span);
            }
            let init = sema.variable_init(variable, initializer)?;
            sema.initialize_variable(variable, init)?;
            match sema.program[variable].initializer.take() {
                Some(initializer) => {
                    sema.evaluate(&initializer, "the initialiser of a static member in its class").map(drop)
                }
                None => Ok(()),
            }
        })
    }

    /// Makes the value of a variable known, if it may be a constant whose initialiser is still pending.
    pub(in crate::sema) fn settle_constant(&mut self, variable: VariableId, span: Span) -> Result<()> {
        // A library's `static const` member may be defined as `constexpr` after its class.
        if let Variable { owner: Owner::Class(_), ty, span, value: None, .. } = self.program[variable]
            && ty.is_const()
            && span.is_system()
        {
            self.ask_for_definition(Subject::Variable(variable));
        }
        let entity = &self.program[variable];
        let may_be_constant = entity.is(VariableProperties::CONSTEXPR)
            || (entity.ty.is_const() && self.program.integer_kind(entity.ty).is_some());
        if entity.value.is_some() || entity.is_automatic() || entity.is(VariableProperties::DEFINED) || !may_be_constant
        {
            return Ok(());
        }
        let is_pending = self.declarations.pending_variables.contains_key(&variable);
        self.instantiating(Subject::Variable(variable), span, self.context.scope, |sema| {
            if is_pending {
                sema.run_pending_initializer(variable)
            } else {
                sema.define_member_variable_from_template(variable)
            }
        })
    }

    pub(in crate::sema) fn define_pending_variable(&mut self, variable: VariableId) -> Result<()> {
        self.ask_for_definition(Subject::Variable(variable));
        self.run_pending_initializer(variable)?;
        let entity = &self.program[variable];
        if entity.is(VariableProperties::DEFINED) || entity.instantiation == Instantiation::Extern {
            return Ok(());
        }
        self.define_member_variable_from_template(variable)
    }
}
