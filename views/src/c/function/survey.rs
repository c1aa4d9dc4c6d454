//! What must be known of a function's locals before its first line is printed.

use cranelift_entity::{EntitySet, SecondaryMap};
use glassc_lowering::ir::{Block, Body, Expr, ExprKind, LocalId, Place, PlaceKind, Stmt, StmtKind, Visitor};

#[derive(Default)]
pub struct Survey {
    /// Locals that are used outside the block that declares them, and so are declared at the top.
    pub hoisted: Vec<LocalId>,
    pub is_hoisted: EntitySet<LocalId>,
    /// Locals whose address is taken, which any call or store may therefore change.
    pub escaped: EntitySet<LocalId>,
    pub mentions: SecondaryMap<LocalId, u32>,
    in_scope: EntitySet<LocalId>,
}

impl Survey {
    pub fn new(body: &Body) -> Self {
        let mut survey = Self::default();
        survey.in_scope.extend(body.parameters.iter().copied());
        survey.block(&body.block);
        survey
    }
}

impl Visitor for Survey {
    fn block(&mut self, block: &Block) {
        block.iter().for_each(|stmt| self.stmt(stmt));
        for stmt in block {
            if let StmtKind::Declare(local, _) = stmt.kind {
                self.in_scope.remove(local);
            }
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Declare(local, _) => drop(self.in_scope.insert(*local)),
            StmtKind::Try(attempt) => drop(self.in_scope.insert(attempt.exception)),
            _ => {}
        }
        stmt.walk(self);
    }

    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Address(place) = &expr.kind {
            self.escaped.extend(place.root_local());
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        if let PlaceKind::Local(local) = place.kind {
            self.mentions[local] += 1;
            if !self.in_scope.contains(local) && self.is_hoisted.insert(local) {
                self.hoisted.push(local);
            }
        }
        place.walk(self);
    }
}
