//! What an abridged body no longer needs: the counters that only its cleanups read, and labels that nothing jumps to.

use cranelift_entity::EntitySet;
use glassc_lowering::ir::{
    Block, Body, Expr, ExprKind, LabelId, LocalId, Place, PlaceKind, Stmt, StmtKind, Visitor, VisitorMut,
};

pub fn remove(body: &mut Body) {
    let mut needed = Needed::default();
    needed.locals.extend(body.locals.iter().filter(|(_, local)| !local.synthetic).map(|(id, _)| id));
    Visitor::block(&mut needed, &body.block);
    Remover(needed).block(&mut body.block);
}

/// The local that a statement only gives a number.
fn counter(stmt: &Stmt) -> Option<LocalId> {
    match &stmt.kind {
        StmtKind::Declare(local, Some(value)) => value.as_int().map(|_| *local),
        StmtKind::Expr(Expr { kind: ExprKind::Assign(place, value), .. }) => match place.kind {
            PlaceKind::Local(local) => value.as_int().map(|_| local),
            _ => None,
        },
        _ => None,
    }
}

#[derive(Default)]
struct Needed {
    locals: EntitySet<LocalId>,
    labels: EntitySet<LabelId>,
}

impl Visitor for Needed {
    fn stmt(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Goto(label) => _ = self.labels.insert(label),
            _ if counter(stmt).is_some() => {}
            _ => stmt.walk(self),
        }
    }

    fn place(&mut self, place: &Place) {
        self.locals.extend(place.root_local());
        place.walk(self);
    }
}

struct Remover(Needed);

impl VisitorMut for Remover {
    fn block(&mut self, block: &mut Block) {
        block.retain(|stmt| match stmt.kind {
            StmtKind::Label(label) => self.0.labels.contains(label),
            _ => counter(stmt).is_none_or(|local| self.0.locals.contains(local)),
        });
        block.iter_mut().for_each(|stmt| self.stmt(stmt));
    }
}
