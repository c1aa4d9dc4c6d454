//! Temporaries, which die at the end of their full-expression unless a reference extends them [class.temporary].
//!
//! ```text
//! n = ok ? size(Text("a")) : 0;      bool built = false;
//!                                    struct Text temporary;
//!                                    if (ok) { Text__ctor(&temporary, "a"); built = true; value = size(&temporary); }
//!                                    else value = 0;
//!                                    n = value;
//!                                    if (built) Text__dtor(&temporary);
//! ```

use glassc_frontend::program as cpp;

use super::builder::{Builder, Lifetime, Mark, Object};
use super::shorthand::boolean;
use crate::ir::{Block, Expr, LocalId, Place, Reason, Stmt, StmtKind};

impl Builder<'_, '_> {
    /// Runs `lower`, and then destroys the temporaries that it made.
    pub fn full_expression(&mut self, lower: impl FnOnce(&mut Self)) {
        let (mark, outer) = (self.top, std::mem::take(&mut self.branches));
        lower(self);
        self.branches = outer;
        self.destroy_temporaries(mark);
    }

    /// The value of a full-expression, which is saved if temporaries must die before it is used.
    pub fn full_value(&mut self, name: &str, expr: &cpp::Expr) -> Expr {
        let (mark, outer) = (self.top, std::mem::take(&mut self.branches));
        let mut value = self.operand(expr);
        self.branches = outer;
        if self.top != mark {
            value = self.keep(name, value);
            self.destroy_temporaries(mark);
        }
        value
    }

    fn destroy_temporaries(&mut self, mark: Mark) {
        let is_temporary = |lifetime| lifetime == Lifetime::FullExpression;
        if !self.entries_above(mark).any(|entry| is_temporary(entry.cleanup.lifetime)) {
            return;
        }
        let mut end = mark;
        if self.entries_above(mark).any(|entry| !is_temporary(entry.cleanup.lifetime)) {
            // What outlives the full-expression moves below the temporaries.
            let mut cleanups = self.pop_to(mark);
            cleanups.sort_by_key(|cleanup| is_temporary(cleanup.lifetime));
            for cleanup in cleanups {
                let survives = !is_temporary(cleanup.lifetime);
                let pad = self.push_pending(cleanup);
                end = if survives { Some(pad) } else { end };
            }
        }
        if self.is_reachable(&self.block) {
            self.leave(end);
        }
        self.top = end;
    }

    /// Gives a prvalue an object of its own [conv.rval].
    pub fn materialize(&mut self, value: &cpp::Expr, reason: Reason) -> Place {
        let ty = self.unit.ty(value.ty);
        let local = self.new_local(self.temporary_name(value, &reason), ty);
        let reason = self.reason_for_unwritten(value).unwrap_or(reason);
        let first = self.branches.declarations.len();
        let place = self.create_temporary(local, value, Lifetime::FullExpression, reason.clone());
        if reason == Reason::LibraryDefault {
            // The flag that says whether it was built is no more the user's than it is.
            self.branches.declarations.iter_mut().skip(first).for_each(|stmt| stmt.reasons = vec![reason.clone()]);
        }
        place
    }

    /// A temporary that lives as long as the reference that is bound to it.
    pub fn materialize_extended(&mut self, value: &cpp::Expr, variable: cpp::VariableId) -> Place {
        if !self.program[variable].is_automatic() {
            return self.initialize_static_temporary(value, variable);
        }
        let ty = self.unit.ty(value.ty);
        let local = self.new_local("extended", ty);
        self.variables.insert(variable, self.local_place(local));
        self.create_temporary(local, value, Lifetime::Scope, Reason::ExtendedTemporary)
    }

    fn create_temporary(&mut self, local: LocalId, value: &cpp::Expr, lifetime: Lifetime, reason: Reason) -> Place {
        let place = self.local_place(local);
        let ending = match (lifetime, &reason) {
            (Lifetime::Scope, _) => Reason::ExtendedTemporary,
            (_, Reason::ArgumentTemporary) => Reason::DestroyArgument,
            _ => Reason::DestroyTemporary,
        };
        if self.branches.depth > 0 {
            let declaration = Stmt { kind: StmtKind::Declare(local, None), span: self.span, reasons: vec![reason] };
            self.branches.declarations.push(declaration);
            self.initialize(&Object::complete(place.clone()), value);
        } else {
            self.declare_initialized(local, value, Some(reason));
        }
        self.end_with(local, lifetime);
        self.push_destruction(Object::complete(place.clone()), value.ty, lifetime, Some(ending));
        place
    }

    /// Lowers a part of an expression that may not be evaluated.
    pub fn branch<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        self.branches.depth += 1;
        let lowered = self.nested(lower);
        self.branches.depth -= 1;
        if self.branches.depth == 0 {
            self.block.append(&mut self.branches.declarations);
        }
        lowered
    }

    /// Within a branch, a flag that becomes true here.
    pub fn flag_if_conditional(&mut self) -> Option<Place> {
        if self.branches.depth == 0 {
            return None;
        }
        let local = self.new_local("built", crate::ir::TypeId::BOOL);
        let kind = StmtKind::Declare(local, Some(boolean(false)));
        self.branches.declarations.push(Stmt { kind, span: self.span, reasons: vec![Reason::ConditionalTemporary] });
        self.run(self.local_place(local).assign(boolean(true)));
        Some(self.local_place(local))
    }
}
