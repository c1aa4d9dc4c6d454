//! The jumps that some statements make, and the ways into them other than from their start.

use rustc_hash::FxHashMap;

use super::flat::{self, contains};
use crate::ir::{Expr, LabelId, Loop, Module, Stmt, StmtKind, Visitor};

#[derive(Default)]
pub struct Jumps {
    /// How many go to each label.
    gotos: FxHashMap<LabelId, u32>,
    labels: Vec<LabelId>,
    open_switches: u32,
    /// Of a `switch` around these statements.
    pub has_foreign_case: bool,
    has_cleanup: bool,
}

impl Jumps {
    pub fn within(statements: &[Stmt]) -> Self {
        let mut jumps = Self::default();
        statements.iter().for_each(|stmt| jumps.stmt(stmt));
        jumps
    }

    pub fn of_loop(repeat: &Loop) -> Self {
        let mut jumps = Self::within(&repeat.body);
        jumps.block(&repeat.step);
        jumps
    }

    pub fn gotos_to(&self, label: LabelId) -> u32 {
        self.gotos.get(&label).copied().unwrap_or(0)
    }

    /// Whether something outside may jump or unwind into these statements.
    pub fn may_be_entered(&self) -> bool {
        self.has_foreign_case || self.has_cleanup || !self.labels.is_empty()
    }

    /// Whether the function whose jumps are `all` enters these statements anywhere but at their start.
    pub fn has_side_entry(&self, all: &Self) -> bool {
        self.has_foreign_case || self.labels.iter().any(|label| self.gotos.get(label) != all.gotos.get(label))
    }
}

impl Visitor for Jumps {
    fn stmt(&mut self, stmt: &Stmt) {
        let outer_switches = self.open_switches;
        match stmt.kind {
            StmtKind::Goto(label) => *self.gotos.entry(label).or_default() += 1,
            StmtKind::Label(label) => self.labels.push(label),
            StmtKind::Switch { .. } => self.open_switches += 1,
            StmtKind::Case { .. } | StmtKind::Default => self.has_foreign_case |= outer_switches == 0,
            StmtKind::Cleanup(_) => self.has_cleanup = true,
            _ => {}
        }
        stmt.walk(self);
        self.open_switches = outer_switches;
    }

    fn expr(&mut self, _: &Expr) {}
}

/// Recognises the parts of a loop from which control never comes back to it. What they change does not count.
#[derive(Clone, Copy)]
pub struct Exits<'a> {
    module: &'a Module,
    /// The loop has no handler of its own.
    exceptions_leave: bool,
    break_leaves: bool,
}

impl<'a> Exits<'a> {
    pub fn of(module: &'a Module, repeat: &Loop) -> Self {
        let round = repeat.body.iter().chain(&repeat.step);
        let exceptions_leave = !contains(round, |stmt| matches!(stmt.kind, StmtKind::Try(_)));
        Self { module, exceptions_leave, break_leaves: true }
    }

    /// Steps into a statement. Returns whether control can come back to the loop from there.
    pub fn enter(&mut self, stmt: &Stmt) -> bool {
        self.break_leaves &= !matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Switch { .. });
        !self.exceptions_leave || !matches!(stmt.kind, StmtKind::Cleanup(_))
    }

    pub fn is_exit(self, block: &[Stmt]) -> bool {
        let ends_by_leaving = match block.last().map(|last| &last.kind) {
            Some(StmtKind::Return(_)) => true,
            Some(StmtKind::Break) => self.break_leaves,
            _ => flat::ends_in_failure(self.module, block),
        };
        let may_stay = |stmt: &Stmt| match stmt.kind {
            StmtKind::Break => !self.break_leaves,
            _ => matches!(stmt.kind, StmtKind::Continue | StmtKind::Goto(_)),
        };
        ends_by_leaving && self.exceptions_leave && !contains(block, may_stay)
    }
}
