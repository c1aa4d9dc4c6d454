//! Moves the loads of a loop to before it. Cranelift then moves the arithmetic on them.
//!
//! ```text
//! for (; i < n; i = i + 1)                if (i < n) {
//!     this->sum += this->cells[i];            cells = this->cells; sum = this->sum;
//!                                             do { sum += cells[i]; this->sum = sum; } while (++i < n);
//!                                         }
//! ```
//!
//! Stores stay where they are, so memory is right however the loop ends. A load is moved only if it cannot fault
//! where the program would not have.

use super::alias::{self, Access};
use super::capture::Captures;
use super::context::Context;
use super::flat::{self, Locals, as_assignment, assignment, blocks_of};
use super::jumps::Jumps;
use super::location::{Base, Location, Locator};
use super::loop_effects::{Certain, Effects};
use super::{idiom, induction};
use crate::ir::{
    Block, Body, Expr, ExprKind, FieldRole, Linkage, Loop, Place, PlaceKind, Span, Stmt, StmtKind, VisitorMut,
};

/// More values would not find registers.
const LOADS_PER_LOOP: usize = 8;

/// Also hands each loop on to [`idiom`] and [`induction`], which need its invariants in registers.
pub(super) fn improve_loops(context: Context, body: &mut Body) {
    if flat::contains(&body.block, |stmt| matches!(stmt.kind, StmtKind::Loop(_))) {
        let (locator, captures) = (Locator::new(context, body), Captures::of(context, body));
        let jumps = Jumps::within(&body.block);
        Hoister { locator: &locator, captures, jumps, locals: &mut body.locals }.block(&mut body.block);
    }
}

struct Hoister<'a> {
    locator: &'a Locator<'a>,
    captures: Captures<'a>,
    jumps: Jumps,
    locals: &'a mut Locals,
}

impl Hoister<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            let has_one_entry = |stmt| !Jumps::within(std::slice::from_ref(stmt)).has_side_entry(&self.jumps);
            if matches!(stmt.kind, StmtKind::Loop(_)) && has_one_entry(&stmt) {
                self.improve(stmt, block);
            } else {
                blocks_of(&mut stmt).into_iter().for_each(|inner| self.block(inner));
                block.push(stmt);
            }
        }
    }

    fn improve(&mut self, mut stmt: Stmt, output: &mut Block) {
        let (StmtKind::Loop(repeat), span) = (&mut stmt.kind, stmt.span) else { unreachable!("only loops come here") };
        let (mut guarded, guard) = self.hoist_from(repeat, span, output);
        self.block(&mut repeat.body);
        match idiom::replacement(self.locator, repeat, span) {
            Some(call) => stmt = call,
            None => {
                induction::reduce(self.locator, self.locals, repeat, span, &mut guarded);
                repeat.test_first &= guard.is_none();
            }
        }
        guarded.push(stmt);
        match guard {
            Some(condition) => output.push(flat::branch(condition, guarded, Block::new(), span)),
            None => output.append(&mut guarded),
        }
    }

    /// Returns the loads that must wait until the loop is known to run, and the test that says so.
    fn hoist_from(&mut self, repeat: &mut Loop, span: Span, before: &mut Block) -> (Block, Option<Expr>) {
        let effects = Effects::of(self.locator, repeat);
        let certain = Certain::in_first_test(self.locator, repeat);
        let mut loads = Loads { hoister: self, effects, certain, hoisted: Vec::new() };

        let original_condition = repeat.condition.clone().filter(|_| repeat.test_first);
        let tested = loads.certain.places.len();
        loads.certain.add_first_round(repeat);
        repeat.condition.iter_mut().for_each(|condition| loads.expr(condition));
        loads.statements(&mut repeat.body);
        loads.statements(&mut repeat.step);

        let mut guarded = Block::new();
        for (source, copy) in &loads.hoisted {
            let needs_guard =
                original_condition.is_some() && !loads.is_readable(source, &loads.certain.places[..tested]);
            let block = if needs_guard { &mut guarded } else { &mut *before };
            block.push(assignment(copy.clone(), source.clone().read(), span));
        }
        let guard = original_condition.filter(|_| !guarded.is_empty());
        (guarded, guard)
    }
}

struct Loads<'h, 'a> {
    hoister: &'h mut Hoister<'a>,
    effects: Effects<'a>,
    certain: Certain<'a>,
    /// Each place, and the local that stands for it.
    hoisted: Vec<(Place, Place)>,
}

impl Loads<'_, '_> {
    fn statements(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            let span = stmt.span;
            match as_assignment(&stmt).and_then(|(place, _)| Some((self.copy_of(place)?, place.clone()))) {
                Some((copy, mut place)) => {
                    let mut value = flat::take_assigned_value(&mut stmt);
                    self.expr(&mut value);
                    place.walk_mut(self);
                    block.push(Stmt { kind: StmtKind::Expr(copy.clone().assign(value)), ..stmt });
                    block.push(assignment(place, copy.read(), span));
                }
                None => {
                    self.stmt(&mut stmt);
                    block.push(stmt);
                }
            }
        }
    }

    /// The local that stands for a place, made now if there can be one.
    fn copy_of(&mut self, place: &Place) -> Option<Place> {
        if let Some((_, copy)) = self.hoisted.iter().find(|(source, _)| source == place) {
            return Some(copy.clone());
        }
        let can_move = self.hoisted.len() < LOADS_PER_LOOP
            && self.is_plain_scalar(place)
            && self.is_readable(place, &self.certain.places)
            && self.has_fixed_address(place)
            && !self.may_change(place, |store| store != place);
        can_move.then(|| {
            let types = self.hoister.locator.context.types;
            let name = match &place.kind {
                PlaceKind::Field(record, index) => types.field(record.ty, *index).name.clone(),
                _ => "kept".to_owned(),
            };
            let copy = flat::new_local(self.hoister.locals, types, name, place.ty);
            self.hoisted.push((place.clone(), copy.clone()));
            copy
        })
    }

    fn is_plain_scalar(&self, place: &Place) -> bool {
        let locator = self.hoister.locator;
        let types = locator.context.types;
        !(place.volatile
            || types.is_aggregate(place.ty)
            || locator.is_in_register(place)
            || flat::is_bit_field(types, place))
    }

    fn has_fixed_address(&self, place: &Place) -> bool {
        let is_fixed = |operand: &Expr| {
            flat::reads_only(operand, |read| match self.hoister.locator.register(read) {
                Some(local) => !self.effects.assigned.contains(&local),
                None => !self.may_change(read, |_| true),
            })
        };
        match &place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => true,
            PlaceKind::Deref(pointer) => is_fixed(pointer),
            PlaceKind::Field(record, _) => self.has_fixed_address(record),
            PlaceKind::Index(array, index) => is_fixed(index) && self.has_fixed_address(array),
        }
    }

    /// Whether a call, or one of the stores that count, may change a place.
    fn may_change(&self, place: &Place, counts: impl Fn(&Place) -> bool) -> bool {
        let Hoister { locator, captures, .. } = &*self.hoister;
        let (Some(stores), load) = (&self.effects.stores, Access::to(locator, place)) else { return true };
        let (is_captured, is_lent) = match load.location.base {
            Base::Local(local) => (captures.addresses.contains(local), self.effects.lent.contains(&local)),
            Base::Global(_) | Base::Pointee(_) | Base::Unknown => (true, false),
        };
        let overlaps = |store: Access| {
            (is_captured || store.location.base == load.location.base) && store.may_overlap(load, locator)
        };
        ((is_captured || is_lent) && self.effects.unseen.intersects(load.contents))
            || stores.iter().any(|(stored, access)| overlaps(*access) && counts(stored))
    }

    /// Whether a place is there to be read, given that those in `touched` are.
    fn is_readable(&self, place: &Place, touched: &[Place]) -> bool {
        self.is_part_of_variable(place) || touched.iter().any(|other| other == place || self.share_object(place, other))
    }

    fn is_part_of_variable(&self, place: &Place) -> bool {
        let Hoister { locator, locals, .. } = &*self.hoister;
        let (module, location) = (locator.context.module, locator.place(place));
        let whole = match location.base {
            Base::Local(local) => locals[local].ty,
            Base::Global(id) if module.globals[id].symbol.linkage != Linkage::WeakImport => module.globals[id].ty,
            Base::Global(_) | Base::Pointee(_) | Base::Unknown => return false,
        };
        Location { offset: Some(0), size: module.types.size(whole), ..location }.covers(location)
    }

    /// To name a member is to promise that its object is there, with all its other members [expr.ref]. Where types
    /// may be punned, there is no such promise.
    fn share_object(&self, place: &Place, touched: &Place) -> bool {
        let PlaceKind::Field(object, index) = &touched.kind else { return false };
        let context = self.hoister.locator.context;
        let is_member = context.types.field(object.ty, *index).role == FieldRole::Member;
        is_member
            && !alias::is_punned(context, touched)
            && (self.lies_within(place, object) || self.share_object(place, object))
    }

    fn lies_within(&self, place: &Place, object: &Place) -> bool {
        let PlaceKind::Field(whole, index) = &place.kind else { return false };
        let role = self.hoister.locator.context.types.field(whole.ty, *index).role;
        role != FieldRole::VirtualBase && (**whole == *object || self.lies_within(whole, object))
    }
}

impl VisitorMut for Loads<'_, '_> {
    fn block(&mut self, block: &mut Block) {
        if !self.effects.exits.is_exit(block) {
            self.statements(block);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        if let Some(outer) = self.effects.exits.enter(stmt) {
            stmt.walk_mut(self);
            self.effects.exits = outer;
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Read(place) if let Some(copy) = self.copy_of(place) => *place = copy,
            _ => expr.walk_mut(self),
        }
    }
}
