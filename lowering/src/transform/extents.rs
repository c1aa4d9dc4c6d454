//! Records which locals never live at the same time, so that they can share their storage even when the optimiser has
//! dissolved their blocks.
//!
//! ```text
//! { char first[4000]; ... }       first: blocks 0..1
//! { char second[4000]; ... }      second: blocks 1..2, in the same 4000 bytes
//! ```

use cranelift_entity::PrimaryMap;

use crate::ir::{Block, Body, Expr, Local, LocalId, Stmt, StmtKind, Visitor};

pub(super) fn record(body: &mut Body) {
    let mut numbering = Numbering { locals: &mut body.locals, count: 0 };
    body.block.iter().for_each(|stmt| numbering.stmt(stmt));
}

struct Numbering<'a> {
    locals: &'a mut PrimaryMap<LocalId, Local>,
    count: u32,
}

impl Visitor for Numbering<'_> {
    fn block(&mut self, block: &Block) {
        let first = self.count;
        self.count += 1;
        block.iter().for_each(|stmt| self.stmt(stmt));
        for stmt in block {
            if let StmtKind::Declare(local, _) = stmt.kind {
                self.locals[local].extent = first..self.count;
            }
        }
    }

    /// A cleanup runs later than it stands, so what it declares keeps storage of its own.
    fn stmt(&mut self, stmt: &Stmt) {
        if !matches!(stmt.kind, StmtKind::Cleanup(_)) {
            stmt.walk(self);
        }
    }

    fn expr(&mut self, _: &Expr) {}
}
