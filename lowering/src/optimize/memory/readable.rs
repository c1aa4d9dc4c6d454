//! Which places may be read sooner than the program reads them, without a fault.

use super::{Base, Location, Memory, is_punned, library};
use crate::ir::{Block, Expr, ExprKind, FieldRole, Linkage, Loop, Place, PlaceKind, Stmt, StmtKind, Visitor};
use crate::optimize::flat::{self, Locals, contains};

/// Bounding the places that are remembered keeps the time linear.
const CERTAIN_LIMIT: usize = 64;

impl Memory<'_> {
    /// Whether a place is there to be read, given that those in `touched` are.
    pub fn is_readable(&self, place: &Place, touched: &[Place], locals: &Locals) -> bool {
        self.is_part_of_variable(place, locals)
            || touched.iter().any(|other| other == place || self.share_object(place, other))
    }

    fn is_part_of_variable(&self, place: &Place, locals: &Locals) -> bool {
        let (module, location) = (self.context.module, self.place(place));
        let whole = match location.base {
            Base::Local(local) => locals[local].ty,
            Base::Global(id) if module.globals[id].symbol.linkage != Linkage::WeakImport => module.globals[id].ty,
            Base::Global(_) | Base::Pointee(_) | Base::Value(_) | Base::Unknown => return false,
        };
        Location { offset: Some(0), size: module.types.size(whole), ..location }.covers(location)
    }

    /// To name a member is to promise that its object is there, with all its other members [expr.ref]. Where types
    /// may be punned, there is no such promise.
    fn share_object(&self, place: &Place, touched: &Place) -> bool {
        let PlaceKind::Field(object, index) = &touched.kind else { return false };
        let context = self.context;
        let is_member = context.types.field(object.ty, *index).role == FieldRole::Member;
        is_member
            && !is_punned(context, touched)
            && (self.lies_within(place, object) || self.share_object(place, object))
    }

    fn lies_within(&self, place: &Place, object: &Place) -> bool {
        let PlaceKind::Field(whole, index) = &place.kind else { return false };
        let role = self.context.types.field(whole.ty, *index).role;
        role != FieldRole::VirtualBase && (**whole == *object || self.lies_within(whole, object))
    }
}

/// The places in memory that a loop touches whatever happens.
pub struct Certain<'a> {
    memory: &'a Memory<'a>,
    pub places: Vec<Place>,
}

impl<'a> Certain<'a> {
    pub fn in_first_test(memory: &'a Memory<'a>, repeat: &Loop) -> Self {
        let mut certain = Self { memory, places: Vec::new() };
        repeat.condition.iter().filter(|_| repeat.test_first).for_each(|condition| certain.expr(condition));
        certain
    }

    /// Adds what the first round touches before it can end in any way.
    pub fn add_first_round(&mut self, repeat: &Loop) {
        let may_end = |stmt: &Stmt| {
            flat::is_jump(stmt)
                || matches!(&stmt.kind, StmtKind::Loop(_) | StmtKind::Expr(Expr { kind: ExprKind::Intrinsic(..), .. }))
                || flat::as_call(stmt).is_some_and(|(call, _)| !library::is_simple(self.memory.context, call))
        };
        let last = repeat.body.iter().position(|stmt| contains([stmt], may_end));
        repeat.body.iter().take(last.map_or(usize::MAX, |last| last + 1)).for_each(|stmt| self.stmt(stmt));
    }

    fn touch(&mut self, place: &Place) {
        if !self.memory.is_in_register(place) && self.places.len() < CERTAIN_LIMIT && !self.places.contains(place) {
            self.places.push(place.clone());
        }
        place.walk(self);
    }
}

impl Visitor for Certain<'_> {
    fn block(&mut self, _: &Block) {}

    fn stmt(&mut self, stmt: &Stmt) {
        if !matches!(&stmt.kind, StmtKind::Loop(inner) if !inner.test_first) {
            stmt.walk(self);
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Read(place) => self.touch(place),
            ExprKind::Assign(place, value) => {
                self.expr(value);
                self.touch(place);
            }
            ExprKind::Logical(_, first, _) | ExprKind::Conditional(first, ..) => self.expr(first),
            _ => expr.walk(self),
        }
    }
}
