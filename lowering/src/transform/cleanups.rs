//! Cleanups: what must run on every way out of a scope.
//!
//! ```text
//! {                          struct Lock lock;
//!     Lock lock;             Lock__ctor(&lock);
//!     if (done()) return;    on exception { Lock__dtor(&lock); }
//!     work();                if (done()) { Lock__dtor(&lock); return; }
//! }                          work();
//!                            Lock__dtor(&lock);
//! ```

use glassc_frontend::program as cpp;

use super::builder::{Action, Builder, Entry, Lifetime, Mark, Object, Pending};
use super::shorthand::intrinsic;
use crate::ir::{
    Block, Callee, Cleanup, Expr, ExprKind, Intrinsic, PadId, Reason, Span, StmtKind, TypeId, Unwind, VisitorMut,
};

impl Builder<'_, '_> {
    /// Runs `lower`, and then the cleanups that it pushed. They are attributed to the last character of `span`.
    pub fn scope(&mut self, span: Span, lower: impl FnOnce(&mut Self)) {
        let mark = self.top;
        lower(self);
        if self.top != mark && self.is_reachable(&self.block) {
            self.span = Span { start: span.end.saturating_sub(1), ..span };
            self.leave(mark);
        }
        self.top = mark;
    }

    /// Has an object destroyed when `lifetime` ends, if its type needs that.
    pub fn push_destruction(&mut self, object: Object, ty: cpp::Type, lifetime: Lifetime, reason: Option<Reason>) {
        if self.program.destructor_of(ty).is_some() {
            self.push_cleanup(Action::Destroy(object, ty), lifetime, reason);
        }
    }

    pub fn push_cleanup(&mut self, action: Action, lifetime: Lifetime, reason: Option<Reason>) -> PadId {
        let flag = lifetime.is_lasting().then(|| self.flag_if_conditional()).flatten();
        self.push_pending(Pending { action, lifetime, flag, reason })
    }

    pub fn push_pending(&mut self, cleanup: Pending) -> PadId {
        let pad = self.cleanups.next_key();
        let unwind = match (&cleanup.action, self.unwind_at(self.top)) {
            (Action::Catch, _) => Unwind::To(pad),
            // As with g++, nothing is destroyed on the way to `terminate`.
            (Action::Terminate, _) | (_, Unwind::Terminate) => Unwind::Terminate,
            (Action::End(_), onward) => onward,
            _ => {
                self.emit_placeholder(pad);
                Unwind::To(pad)
            }
        };
        self.top = Some(self.cleanups.push(Entry { parent: self.top, cleanup, unwind, is_reached: false }));
        pad
    }

    fn emit_placeholder(&mut self, pad: PadId) {
        let placeholder = StmtKind::Cleanup(Cleanup { pad, then: Unwind::Caller, body: Block::new() });
        self.block.push(crate::ir::Stmt::new(placeholder, self.span));
    }

    /// Runs `lower` so that an exception from it ends the program.
    pub fn without_exceptions<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.top;
        self.push_cleanup(Action::Terminate, Lifetime::Unwinding, None);
        let result = lower(self);
        self.retire(mark);
        result
    }

    /// Where an exception thrown now goes.
    pub fn unwind(&mut self) -> Unwind {
        // With `-fno-exceptions`, one from elsewhere passes through the user's code and destroys nothing.
        if !self.program.dialect.exceptions && self.unit.module.functions[self.function].symbol.span.is_users() {
            return Unwind::Caller;
        }
        let mut mark = self.top;
        while let Some(entry) = mark.map(|pad| &mut self.cleanups[pad]).filter(|entry| !entry.is_reached) {
            entry.is_reached = true;
            mark = entry.parent;
        }
        self.unwind_at(self.top)
    }

    fn unwind_at(&self, mark: Mark) -> Unwind {
        mark.map_or(Unwind::Caller, |pad| self.cleanups[pad].unwind)
    }

    /// The entries above `mark`, from the top down.
    pub fn entries_above(&self, mark: Mark) -> impl Iterator<Item = &Entry> {
        let pads = std::iter::successors(self.top, |&pad| self.cleanups[pad].parent);
        pads.take_while(move |&pad| Some(pad) != mark).map(|pad| &self.cleanups[pad])
    }

    /// Takes the entries above `mark` off the stack, and returns them in the order that they were pushed.
    pub fn pop_to(&mut self, mark: Mark) -> Vec<Pending> {
        let mut popped: Vec<_> = self.entries_above(mark).map(|entry| entry.cleanup.clone()).collect();
        popped.reverse();
        self.top = mark;
        popped
    }

    /// Drops the entries above `mark` that guard a construction, now that it is complete.
    pub fn retire(&mut self, mark: Mark) {
        for cleanup in self.pop_to(mark).into_iter().filter(|cleanup| cleanup.lifetime.is_lasting()) {
            self.push_pending(cleanup);
        }
    }

    pub fn has_cleanups_above(&self, mark: Mark) -> bool {
        self.entries_above(mark).any(|entry| entry.cleanup.lifetime != Lifetime::Unwinding)
    }

    /// Emits the cleanups of a jump out to `mark`. The stack stays as it is, for the code after the jump.
    pub fn leave(&mut self, mark: Mark) {
        self.leave_with(mark, Self::run_cleanup);
    }

    /// Calls `run` for each cleanup down to `mark`, with the stack as it is once that cleanup has begun.
    pub fn leave_with(&mut self, mark: Mark, mut run: impl FnMut(&mut Self, Pending)) {
        let top = self.top;
        let mut next = top;
        while let Some(pad) = next.filter(|_| next != mark) {
            let entry = &self.cleanups[pad];
            next = entry.parent;
            if entry.cleanup.lifetime != Lifetime::Unwinding {
                self.top = next;
                run(self, entry.cleanup.clone());
            }
        }
        self.top = top;
    }

    /// Emits the cleanups of a `goto`.
    pub fn leave_for(&mut self, label: cpp::LabelId) {
        if self.has_cleanups_above(None) {
            let cleanup =
                Pending { action: Action::Jump(label), lifetime: Lifetime::Unwinding, flag: None, reason: None };
            let pad = self.cleanups.push(Entry { parent: self.top, cleanup, unwind: Unwind::Never, is_reached: true });
            self.emit_placeholder(pad);
        }
    }

    pub fn run_cleanup(&mut self, cleanup: Pending) {
        if let Some(flag) = cleanup.flag {
            let then = self.block_of(|builder| builder.run_cleanup(Pending { flag: None, ..cleanup }));
            return self.emit_if(flag.read(), then);
        }
        if let Action::Destroy(object, ty) = &cleanup.action {
            self.trace_cause(object, *ty, cleanup.reason.as_ref());
        }
        if let Some(reason) = cleanup.reason {
            self.because(reason);
        }
        match cleanup.action {
            Action::Destroy(object, ty) => self.destroy(object, ty),
            Action::DestroyElements { first, count, element } => self.destroy_elements(first, count, element),
            Action::Call(function, arguments) => {
                let call = self.call_function(function, arguments);
                self.run(call);
            }
            Action::ReleaseStack(mark) => self.run(intrinsic(Intrinsic::StackRelease, vec![mark.read()], TypeId::VOID)),
            Action::End(local) => self.mark_end(local),
            Action::Catch | Action::Terminate | Action::Jump(_) => {}
        }
    }

    /// Whether control can run past the end of `block`.
    pub fn is_reachable(&self, block: &Block) -> bool {
        match block.last().map(|stmt| &stmt.kind) {
            Some(StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_)) => false,
            Some(StmtKind::Block(inner)) => self.is_reachable(inner),
            Some(StmtKind::If { then, otherwise, .. }) => self.is_reachable(then) || self.is_reachable(otherwise),
            Some(StmtKind::Expr(Expr { kind: ExprKind::Call(call), .. })) => {
                !matches!(call.callee, Callee::Direct(function) if self.unit.module.functions[function].noreturn)
            }
            _ => true,
        }
    }

    /// Fills in the placeholders, now that it is known which pads are reached and where the labels are.
    pub fn expand_cleanups(&mut self) {
        if self.cleanups.is_empty() {
            return;
        }
        let mut block = std::mem::take(&mut self.block);
        // A jump's cleanups can reach further pads, so jumps go first.
        if !self.labels.is_empty() {
            Expander { builder: self, expands_jumps: true }.block(&mut block);
        }
        Expander { builder: self, expands_jumps: false }.block(&mut block);
        self.block = block;
    }
}

struct Expander<'b, 'u, 'p> {
    builder: &'b mut Builder<'u, 'p>,
    expands_jumps: bool,
}

impl VisitorMut for Expander<'_, '_, '_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            let StmtKind::Cleanup(placeholder) = &mut stmt.kind else {
                stmt.walk_mut(self);
                block.push(stmt);
                continue;
            };
            let builder = &mut *self.builder;
            let entry = &builder.cleanups[placeholder.pad];
            (builder.top, builder.span) = (entry.parent, stmt.span);
            if let Action::Jump(label) = entry.cleanup.action {
                block.extend(builder.block_of(|builder| builder.leave(builder.labels[&label].1)));
            } else if self.expands_jumps {
                block.push(stmt);
            } else if entry.is_reached {
                let cleanup = entry.cleanup.clone();
                placeholder.then = builder.unwind();
                placeholder.body = builder.block_of(|builder| builder.without_exceptions(|b| b.run_cleanup(cleanup)));
                block.push(stmt);
            }
        }
    }

    fn expr(&mut self, _: &mut Expr) {}
}
