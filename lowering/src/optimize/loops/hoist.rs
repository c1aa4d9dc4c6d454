//! Moves the loads of a loop to before it. Cranelift then moves the arithmetic on them.
//!
//! ```text
//! for (; i < n; i = i + 1)                if (i < n) {
//!     this->sum += this->cells[i];            cells = this->cells; sum = this->sum;
//!                                             do { sum += cells[i]; this->sum = sum; } while (++i < n);
//!                                         }
//! ```
//!
//! Invariant: throughout the loop, each new local holds what its place does. Stores stay where they are, so memory is
//! right however the loop ends. A load is moved only if it cannot fault where the program would not have.

use crate::ir::{Block, Expr, ExprKind, LocalId, Loop, Place, PlaceKind, Span, Stmt, StmtKind, VisitorMut};
use crate::optimize::flat::{self, Locals, as_assignment, assignment};
use crate::optimize::jumps::Exits;
use crate::optimize::memory::{Access, Certain, Effects, Memory};

/// More values would not find registers.
const LOADS_PER_LOOP: usize = 8;

/// What goes before a loop.
#[derive(Default)]
pub struct Hoisted {
    pub always: Block,
    /// What must wait until the loop is known to run.
    pub guarded: Block,
    /// The test that says so, if anything waits for it.
    pub guard: Option<Expr>,
}

/// The loop has no way in but its start.
pub fn hoist<'a>(memory: &'a Memory<'a>, locals: &'a mut Locals, repeat: &mut Loop, span: Span) -> Hoisted {
    let (effects, exits) = (Effects::of_round(memory, repeat), Exits::of(memory.context.module, repeat));
    let mut certain = Certain::in_first_test(memory, repeat);
    let tested = certain.places.len();
    certain.add_first_round(repeat);
    let first_test = repeat.condition.clone().filter(|_| repeat.test_first);
    let (copies, hoisted) = Default::default();
    let mut loads = Loads { memory, locals, span, effects, exits, certain, tested, first_test, copies, hoisted };
    repeat.condition.iter_mut().for_each(|condition| loads.expr(condition));
    loads.statements(&mut repeat.body);
    loads.statements(&mut repeat.step);
    loads.hoisted
}

struct Loads<'a> {
    memory: &'a Memory<'a>,
    locals: &'a mut Locals,
    span: Span,
    effects: Effects<'a>,
    exits: Exits<'a>,
    certain: Certain<'a>,
    /// How many of the certain places the first test touches.
    tested: usize,
    first_test: Option<Expr>,
    /// Each place, and the local that stands for it.
    copies: Vec<(Place, Place)>,
    hoisted: Hoisted,
}

impl Loads<'_> {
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
                    let named = self.named_address(&stmt);
                    self.stmt(&mut stmt);
                    let is_free_of_loads =
                        as_assignment(&stmt).is_some_and(|it| self.memory.is_harmless(it.1, |_| true));
                    match named.filter(|_| is_free_of_loads) {
                        Some(local) => {
                            self.effects.discount(local);
                            self.move_out(stmt, true);
                        }
                        None => block.push(stmt),
                    }
                }
            }
        }
    }

    /// The local, if a statement only gives a name to a fixed address. The loads through that can follow it out.
    fn named_address(&self, stmt: &Stmt) -> Option<LocalId> {
        let (place, value) = as_assignment(stmt).filter(|(place, _)| self.memory.context.is_pointer(place.ty))?;
        let local = self.memory.register(place).filter(|&local| self.memory.is_unchanging(local))?;
        self.effects.keep(value).then_some(local)
    }

    fn move_out(&mut self, stmt: Stmt, is_safe_anyway: bool) {
        let Hoisted { always, guarded, guard } = &mut self.hoisted;
        if !is_safe_anyway && guard.is_none() {
            *guard = self.first_test.take();
        }
        if guard.is_some() { guarded } else { always }.push(stmt);
    }

    /// The local that stands for a place, made now if there can be one.
    fn copy_of(&mut self, place: &Place) -> Option<Place> {
        if let Some((_, copy)) = self.copies.iter().find(|(source, _)| source == place) {
            return Some(copy.clone());
        }
        let (memory, types) = (self.memory, self.memory.context.types);
        let can_move = self.copies.len() < LOADS_PER_LOOP
            && !(place.volatile || types.is_aggregate(place.ty) || flat::is_bit_field(types, place))
            && !memory.is_in_register(place)
            && memory.is_readable(place, &self.certain.places, self.locals)
            && self.has_fixed_address(place)
            && !self.effects.may_change(Access::to(memory, place), Some(place));
        can_move.then(|| {
            let name = match &place.kind {
                PlaceKind::Field(record, index) => types.field(record.ty, *index).name.clone(),
                _ => "kept".to_owned(),
            };
            let copy = flat::new_local(self.locals, types, name, place.ty);
            let is_safe_anyway = memory.is_readable(place, &self.certain.places[..self.tested], self.locals);
            self.move_out(assignment(copy.clone(), place.clone().read(), self.span), is_safe_anyway);
            self.copies.push((place.clone(), copy.clone()));
            copy
        })
    }

    fn has_fixed_address(&self, place: &Place) -> bool {
        match &place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => true,
            PlaceKind::Deref(pointer) => self.effects.keep(pointer),
            PlaceKind::Field(record, _) => self.has_fixed_address(record),
            PlaceKind::Index(array, index) => self.effects.keep(index) && self.has_fixed_address(array),
        }
    }
}

impl VisitorMut for Loads<'_> {
    fn block(&mut self, block: &mut Block) {
        if !self.exits.is_exit(block) {
            self.statements(block);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        let outer = self.exits;
        if self.exits.enter(stmt) {
            stmt.walk_mut(self);
        }
        self.exits = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Read(place) if let Some(copy) = self.copy_of(place) => *place = copy,
            _ => expr.walk_mut(self),
        }
    }
}
