//! What the check must be told while a body is written, because the lowered form does not show it. The module `check`
//! does the rest.

use cranelift_entity::EntityRef;

use super::builder::{Action, Builder, Lifetime, Pending};
use super::shorthand::size;
use crate::check::{self, null};
use crate::ir::LocalId;
use crate::unit::Runtime;

impl Builder<'_, '_> {
    fn has_checked_frame(&self) -> bool {
        self.unit.options.checks != 0 && check::has_frame(self.unit, self.function)
    }

    /// A temporary is declared in a block that outlasts it.
    pub fn end_with(&mut self, temporary: LocalId, lifetime: Lifetime) {
        if lifetime == Lifetime::FullExpression && self.has_checked_frame() && self.frame.coroutine.is_none() {
            self.push_pending(Pending { action: Action::End(temporary), lifetime, flag: None, reason: None });
        }
    }

    /// `check/variables.rs` completes the call, or drops it if nothing can point at the local.
    pub fn mark_end(&mut self, local: LocalId) {
        self.run_runtime(Runtime::End, vec![null(), size(local.index() as u64), null()]);
    }
}
