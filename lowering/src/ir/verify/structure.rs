//! Each local is named within its scope, and each jump and exception has somewhere to go.

use cranelift_entity::EntitySet;

use super::Form;
use crate::ir::{
    Block, Body, Expr, ExprKind, LabelId, LocalId, PadId, Place, PlaceKind, Stmt, StmtKind, Unwind, Visitor,
};

pub(super) fn first_fault(body: &Body, form: Form) -> Option<String> {
    let mut check = Check { body, form, seen: Seen::default(), within: Within::default(), fault: None };
    body.parameters.iter().for_each(|&parameter| check.declare(parameter));
    check.block(&body.block);
    let lost = check.seen.gotos.iter().find(|&&label| !check.seen.labels.contains(label));
    check.fault.or(lost.map(|&label| format!("the label `{}` is missing", body.labels[label])))
}

struct Check<'a> {
    body: &'a Body,
    form: Form,
    seen: Seen,
    within: Within,
    fault: Option<String>,
}

#[derive(Default)]
struct Seen {
    in_scope: EntitySet<LocalId>,
    /// The same locals, innermost last.
    declarations: Vec<LocalId>,
    labels: EntitySet<LabelId>,
    gotos: Vec<LabelId>,
    pads: EntitySet<PadId>,
}

#[derive(Clone, Copy, Default)]
struct Within {
    a_loop: bool,
    a_switch: bool,
}

impl Check<'_> {
    fn require(&mut self, holds: bool, fault: &str) {
        if !holds {
            self.fault.get_or_insert_with(|| fault.to_owned());
        }
    }

    fn declare(&mut self, local: LocalId) {
        let is_new = self.seen.in_scope.insert(local);
        self.require(is_new, "a local is declared twice");
        self.seen.declarations.push(local);
    }

    fn leave_scope(&mut self, outer_count: usize) {
        self.seen.declarations.drain(outer_count..).for_each(|local| _ = self.seen.in_scope.remove(local));
    }

    fn unwind(&mut self, unwind: Unwind) {
        if let Unwind::To(pad) = unwind {
            self.require(self.seen.pads.contains(pad), "an exception goes to a pad that does not stand earlier");
        }
    }

    fn pad(&mut self, pad: PadId, then: Unwind) {
        self.unwind(then);
        let is_new = self.seen.pads.insert(pad);
        self.require(is_new && then != Unwind::Never, "a pad stands twice, or leads nowhere");
    }
}

impl Visitor for Check<'_> {
    fn block(&mut self, block: &Block) {
        let outer_count = self.seen.declarations.len();
        block.iter().for_each(|stmt| self.stmt(stmt));
        self.leave_scope(outer_count);
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let outer = self.within;
        match &stmt.kind {
            StmtKind::Declare(local, _) => self.declare(*local),
            StmtKind::Loop(_) => self.within.a_loop = true,
            StmtKind::Switch { .. } => self.within.a_switch = true,
            StmtKind::Case { .. } | StmtKind::Default => self.require(outer.a_switch, "a case is outside any switch"),
            StmtKind::Break => self.require(outer.a_loop || outer.a_switch, "a `break` has nothing to leave"),
            StmtKind::Continue => self.require(outer.a_loop, "a `continue` is outside any loop"),
            StmtKind::Goto(label) => self.seen.gotos.push(*label),
            StmtKind::Label(label) => {
                let is_new = self.seen.labels.insert(*label);
                self.require(is_new, "a label stands twice");
            }
            StmtKind::Cleanup(cleanup) => {
                self.pad(cleanup.pad, cleanup.then);
                self.within = Within::default();
            }
            StmtKind::Try(attempt) => {
                self.pad(attempt.pad, attempt.then);
                self.declare(attempt.exception);
            }
            StmtKind::Expr(_) | StmtKind::Block(_) | StmtKind::If { .. } | StmtKind::Return(_) | StmtKind::Note => {}
        }
        stmt.walk(self);
        self.within = outer;
    }

    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind {
            self.unwind(call.unwind);
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Local(local) if self.form == Form::Declared && !self.seen.in_scope.contains(local) => {
                self.require(false, &format!("`{}` is out of scope", self.body.locals[local].name));
            }
            _ => place.walk(self),
        }
    }
}
