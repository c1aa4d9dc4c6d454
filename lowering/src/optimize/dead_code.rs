//! Removes what nothing observes: values that are never read, stores that are overwritten, labels that no jump names,
//! and cleanups and handlers that no exception can reach.
//!
//! ```text
//! this->vptr = &Base_vtable[2];
//! this->id = 1;                           this->id = 1;
//! this->vptr = &Derived_vtable[2];        this->vptr = &Derived_vtable[2];
//! ```
//!
//! The walk goes backwards and uncounts what it removes, so a whole chain of dead values goes in one pass.
//!
//! Invariant: no action and no volatile store is removed. A store counts as overwritten only by one that follows in the
//! same block, with nothing between them that could read it or leave the block.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::flat::{self, as_assignment, as_call, blocks_of, is_action};
use super::memory::{Location, Memory, library};
use crate::ir::{
    Block, Body, Call, Expr, ExprKind, LabelId, LocalId, PadId, Place, PlaceKind, Stmt, StmtKind, Unwind, Visitor,
};

/// Bounding the stores that are remembered keeps the pass linear.
const OVERWRITTEN_LIMIT: usize = 24;

/// Returns whether anything was removed that may let another pass do more.
pub fn remove_dead_code(memory: &Memory, body: &mut Body) -> bool {
    let mut references = References { step: 1, ..References::default() };
    references.block(&body.block);
    references.step = -1;
    references.has_lost_address = false;
    let mut sweeper = Sweeper { memory, references, changed: false };
    sweeper.block(&mut body.block);
    sweeper.changed || sweeper.references.has_lost_address
}

/// Counts references, or uncounts them.
#[derive(Default)]
struct References {
    step: i32,
    reads: SecondaryMap<LocalId, i32>,
    gotos: SecondaryMap<LabelId, i32>,
    throws: SecondaryMap<PadId, i32>,
    has_lost_address: bool,
}

impl References {
    fn unwind(&mut self, unwind: Unwind) {
        if let Unwind::To(pad) = unwind {
            self.throws[pad] += self.step;
        }
    }

    fn destination(&mut self, place: &Place) {
        match &place.kind {
            PlaceKind::Local(_) => {}
            PlaceKind::Field(record, _) => self.destination(record),
            PlaceKind::Index(array, index) => {
                self.destination(array);
                self.expr(index);
            }
            PlaceKind::Global(_) | PlaceKind::Deref(_) => place.walk(self),
        }
    }
}

impl Visitor for References {
    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Goto(label) => self.gotos[*label] += self.step,
            StmtKind::Cleanup(cleanup) => self.unwind(cleanup.then),
            StmtKind::Try(attempt) => self.unwind(attempt.then),
            _ => {}
        }
        stmt.walk(self);
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, value) => {
                self.destination(place);
                return self.expr(value);
            }
            ExprKind::Call(call) => self.unwind(call.unwind),
            ExprKind::Address(place) => self.has_lost_address |= place.root_local().is_some(),
            _ => {}
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        if let PlaceKind::Local(local) = place.kind {
            self.reads[local] += self.step;
        }
        place.walk(self);
    }
}

/// The locations that will be written before anything reads them.
type Overwritten = SmallVec<[Location; 8]>;

struct Sweeper<'a> {
    memory: &'a Memory<'a>,
    references: References,
    changed: bool,
}

impl Sweeper<'_> {
    fn block(&mut self, block: &mut Block) {
        let mut kept = Block::with_capacity(block.len());
        let mut overwritten = Overwritten::new();
        while let Some(mut stmt) = block.pop() {
            if self.is_dead(&mut stmt, kept.last(), &overwritten) {
                self.references.stmt(&stmt);
            } else if let StmtKind::Try(attempt) = &mut stmt.kind
                && self.references.throws[attempt.pad] == 0
            {
                block.append(&mut attempt.body);
                self.references.stmt(&stmt);
                self.changed = true;
            } else {
                self.look_back(&stmt, &mut overwritten);
                kept.push(stmt);
            }
        }
        kept.reverse();
        *block = kept;
    }

    fn is_dead(&mut self, stmt: &mut Stmt, next: Option<&Stmt>, overwritten: &Overwritten) -> bool {
        if let Some((place, value)) = as_assignment(stmt) {
            let is_unread = place.root_local().is_some_and(|local| self.references.reads[local] == 0);
            let location = self.memory.place(place);
            let is_overwritten = overwritten.iter().any(|later| later.covers(location));
            let is_unchanged = matches!(&value.kind, ExprKind::Read(source) if source == place);
            if place.volatile || !(is_unread || is_overwritten || is_unchanged) {
                return false;
            }
            self.changed |= is_overwritten && !is_unread;
            if !is_action(value) {
                return true;
            }
            stmt.kind = StmtKind::Expr(flat::take_assigned_value(stmt));
            return false;
        }
        match &stmt.kind {
            StmtKind::Goto(label) if matches!(next.map(|it| &it.kind), Some(StmtKind::Label(it)) if it == label) => {
                self.changed = true;
                return true;
            }
            StmtKind::Label(label) if self.references.gotos[*label] == 0 => {
                self.changed = true;
                return true;
            }
            StmtKind::Cleanup(cleanup) if self.references.throws[cleanup.pad] == 0 => return true,
            _ => blocks_of(stmt).into_iter().rev().for_each(|block| self.block(block)),
        }
        matches!(&stmt.kind, StmtKind::If { then, otherwise, .. } if then.is_empty() && otherwise.is_empty())
    }

    /// Steps from just after a statement to just before it.
    fn look_back(&self, stmt: &Stmt, overwritten: &mut Overwritten) {
        match (&stmt.kind, as_call(stmt), as_assignment(stmt)) {
            (StmtKind::Cleanup(_), ..) => return,
            (_, Some((call, _)), _) => {
                overwritten
                    .retain(|location| self.memory.is_private(*location) && !matches!(call.unwind, Unwind::To(_)));
                overwritten.extend(self.freed_by(call));
            }
            (_, _, Some((place, value))) if !is_action(value) && !place.volatile => {
                let location = self.memory.place(place);
                let is_repeated = !flat::as_local(place).is_some_and(|local| self.memory.is_unchanging(local));
                if location.is_exact() && is_repeated && overwritten.len() < OVERWRITTEN_LIMIT {
                    overwritten.push(location);
                }
            }
            _ => overwritten.clear(),
        }
        if !overwritten.is_empty() {
            stmt.walk(&mut Reads { memory: self.memory, overwritten });
        }
    }

    /// A program's own `operator delete` may look at the bytes, so only the library's counts. Any other source
    /// file could hold a replacement.
    fn freed_by(&self, call: &Call) -> Option<Location> {
        let context = self.memory.context;
        let pointer = library::freed_pointer(context, call).filter(|_| context.knowledge.options.whole_program)?;
        let size = call.arguments.get(1).map_or(Some(8), Expr::as_int)?;
        Some(self.memory.pointee(pointer).sized(size as u64))
    }
}

/// Forgets the overwritten locations that an expression may read.
struct Reads<'a> {
    memory: &'a Memory<'a>,
    overwritten: &'a mut Overwritten,
}

impl Visitor for Reads<'_> {
    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Read(place) = &expr.kind {
            let read = self.memory.place(place);
            self.overwritten.retain(|location| !self.memory.may_overlap(*location, read));
        }
        expr.walk(self);
    }
}
