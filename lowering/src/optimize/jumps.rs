//! The jumps that some statements make, and the ways into them other than from their start.

use rustc_hash::FxHashMap;

use crate::ir::{Expr, LabelId, Stmt, StmtKind, Visitor};

#[derive(Default)]
pub(super) struct Jumps {
    /// How many go to each label.
    gotos: FxHashMap<LabelId, u32>,
    labels: Vec<LabelId>,
    open_switches: u32,
    has_foreign_case: bool,
    has_cleanup: bool,
}

impl Jumps {
    pub(super) fn within(statements: &[Stmt]) -> Self {
        let mut jumps = Self::default();
        statements.iter().for_each(|stmt| jumps.stmt(stmt));
        jumps
    }

    /// Whether something outside may jump or unwind into these statements.
    pub(super) fn may_be_entered(&self) -> bool {
        self.has_foreign_case || self.has_cleanup || !self.labels.is_empty()
    }

    /// Whether the function whose jumps are `all` enters these statements anywhere but at their start.
    pub(super) fn has_side_entry(&self, all: &Self) -> bool {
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
