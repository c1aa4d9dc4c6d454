//! Class results are built in the caller's storage (RVO), and so is a local that every `return` names (NRVO).
//!
//! ```text
//! Text greet()               struct Text *greet(struct Text *result)
//! {                          {
//!     Text text("hi");           Text__ctor(result, "hi");
//!     text += '!';               Text__operator_add_assign(result, '!');
//!     return text;               return result;
//! }                          }
//! ```

use glassc_frontend::program as cpp;

use super::builder::{Action, Builder, Lifetime, Object, Pending};
use crate::ir::{Reason, StmtKind};

impl Builder<'_, '_> {
    /// Applies g++'s rule: all returns name the same local, which is declared in the outermost block.
    pub fn choose_named_result(&mut self, body: &cpp::Body) {
        let Some((_, ty)) = self.frame.result.as_ref().filter(|_| self.frame.may_elide && body.handlers.is_empty())
        else {
            return;
        };
        let mut returned = Vec::new();
        collect_returns(&body.statements, &mut returned);
        let Some(&Some(candidate)) = returned.first() else { return };
        let is_outermost = body.statements.iter().any(
            |statement| matches!(statement.kind, cpp::StmtKind::Declare { variable, .. } if variable == candidate),
        );
        let variable = &self.program[candidate];
        let fits = variable.is_automatic() && variable.requested_align.unwrap_or(1) <= self.program.align_of(*ty);
        if is_outermost && fits && returned.iter().all(|&named| named == Some(candidate)) {
            self.frame.named_result = Some(candidate);
        }
    }

    pub fn return_statement(&mut self, value: Option<&cpp::Expr>, named_value: Option<cpp::VariableId>) {
        let returned = match (value, self.frame.result.clone()) {
            (Some(value), Some((result, ty))) => {
                if self.frame.named_result.is_none() {
                    self.build_result(Object::complete(result.clone()), value);
                } else if self.frame.named_result != named_value {
                    self.frame.may_elide = false;
                }
                self.leave_with_result(Object::complete(result.clone()), ty);
                if self.frame.named_result.is_some() {
                    self.because(Reason::ElidedCopy);
                }
                Some(self.address(result))
            }
            (Some(value), None) if !value.ty.is_void() => {
                let mut value = self.full_value("result", value);
                if let Some(adjustment) = self.frame.result_adjustment {
                    value = self.adjust_result(value, adjustment);
                }
                if self.has_cleanups_above(None) {
                    value = self.keep("result", value);
                    self.leave(None);
                }
                Some(value)
            }
            (value, _) => {
                self.full_expression(|builder| value.into_iter().for_each(|value| builder.discard(value)));
                self.leave(None);
                None
            }
        };
        self.emit(StmtKind::Return(returned));
    }

    fn build_result(&mut self, result: Object, value: &cpp::Expr) {
        let mark = self.top;
        self.full_expression(|builder| {
            builder.explained(Reason::ResultInPlace, |builder| builder.initialize(&result, value));
            builder.push_destruction(result, value.ty, Lifetime::Unwinding, None);
        });
        self.top = mark;
    }

    /// If a local's destructor throws, the result that is already built is destroyed too [except.ctor].
    fn leave_with_result(&mut self, result: Object, ty: cpp::Type) {
        let is_result =
            |cleanup: &Pending| matches!(&cleanup.action, Action::Destroy(object, _) if object.place == result.place);
        let mut is_guarded = self.frame.named_result.is_some();
        self.leave_with(None, |builder, cleanup| {
            if is_result(&cleanup) {
                is_guarded = false;
                return;
            }
            if !is_guarded {
                builder.push_destruction(result.clone(), ty, Lifetime::Unwinding, None);
            }
            builder.run_cleanup(cleanup);
        });
    }
}

/// The local that each `return` names, if it names one.
fn collect_returns(statements: &[cpp::Stmt], returned: &mut Vec<Option<cpp::VariableId>>) {
    for statement in statements {
        match &statement.kind {
            cpp::StmtKind::Return { named_value, .. } => returned.push(*named_value),
            cpp::StmtKind::Block(body) | cpp::StmtKind::Switch { body, .. } => collect_returns(body, returned),
            cpp::StmtKind::Loop(repeat) => collect_returns(&repeat.body, returned),
            cpp::StmtKind::If { then, otherwise, .. } => {
                collect_returns(then, returned);
                collect_returns(otherwise, returned);
            }
            cpp::StmtKind::Try { body, handlers } => {
                collect_returns(body, returned);
                handlers.iter().for_each(|handler| collect_returns(&handler.body, returned));
            }
            _ => {}
        }
    }
}
