//! What one round of a loop may change for the next, and what its first round is sure to touch.

use rustc_hash::FxHashSet;

use super::alias::{self, Access};
use super::contents::Contents;
use super::flat::{self, contains, is_action};
use super::library;
use super::location::Locator;
use crate::ir::{Block, Expr, ExprKind, LocalId, Loop, Module, Place, Stmt, StmtKind, Visitor};

/// A loop that stores to more places counts as storing to all, which keeps the time linear.
const STORE_LIMIT: usize = 32;
/// How many places are remembered as sure to be touched, for the same reason.
const CERTAIN_LIMIT: usize = 64;

pub(super) struct Effects<'a> {
    locator: &'a Locator<'a>,
    pub(super) exits: Exits<'a>,
    /// Of the locals that are in registers.
    pub(super) assigned: FxHashSet<LocalId>,
    /// All other places that are assigned. `None` if there are too many.
    pub(super) stores: Option<Vec<(Place, Access)>>,
    /// What calls and other actions may change.
    pub(super) unseen: Contents,
    /// The locals whose address is taken, perhaps for a call.
    pub(super) lent: FxHashSet<LocalId>,
}

impl<'a> Effects<'a> {
    pub(super) fn of(locator: &'a Locator<'a>, repeat: &Loop) -> Self {
        let (assigned, unseen, lent) = Default::default();
        let exits = Exits::of(locator.context.module, repeat);
        let mut effects = Self { locator, exits, assigned, stores: Some(Vec::new()), unseen, lent };
        repeat.body.iter().chain(&repeat.step).for_each(|stmt| effects.stmt(stmt));
        effects
    }

    fn store(&mut self, place: &Place) {
        if let Some(local) = self.locator.register(place) {
            self.assigned.insert(local);
        } else if let Some(stores) = self.stores.as_mut().filter(|stores| stores.iter().all(|it| it.0 != *place)) {
            stores.push((place.clone(), Access::to(self.locator, place)));
            self.stores.take_if(|stores| stores.len() > STORE_LIMIT);
        }
    }
}

impl Visitor for Effects<'_> {
    fn block(&mut self, block: &Block) {
        if !self.exits.is_exit(block) {
            block.iter().for_each(|stmt| self.stmt(stmt));
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        if let StmtKind::Try(attempt) = &stmt.kind {
            self.assigned.insert(attempt.exception);
        }
        if let Some(outer) = self.exits.enter(stmt) {
            stmt.walk(self);
            self.exits = outer;
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, _) => self.store(place),
            ExprKind::Address(place) => self.lent.extend(place.root_local()),
            _ if is_action(expr) => self.unseen |= alias::written_by(self.locator.context, expr),
            _ => {}
        }
        expr.walk(self);
    }
}

/// Recognises the parts of a loop from which control never comes back to it. What they change does not count.
#[derive(Clone, Copy)]
pub(super) struct Exits<'a> {
    module: &'a Module,
    /// The loop has no handler of its own.
    exceptions_leave: bool,
    break_leaves: bool,
}

impl<'a> Exits<'a> {
    fn of(module: &'a Module, repeat: &Loop) -> Self {
        let round = repeat.body.iter().chain(&repeat.step);
        let exceptions_leave = !contains(round, |stmt| matches!(stmt.kind, StmtKind::Try(_)));
        Self { module, exceptions_leave, break_leaves: true }
    }

    /// Steps into a statement, unless that is an exit. Returns the state to go back to afterwards.
    pub(super) fn enter(&mut self, stmt: &Stmt) -> Option<Self> {
        let outer = *self;
        self.break_leaves &= !matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Switch { .. });
        (!self.exceptions_leave || !matches!(stmt.kind, StmtKind::Cleanup(_))).then_some(outer)
    }

    pub(super) fn is_exit(self, block: &[Stmt]) -> bool {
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

/// The places in memory that a loop touches whatever happens.
pub(super) struct Certain<'a> {
    locator: &'a Locator<'a>,
    pub(super) places: Vec<Place>,
}

impl<'a> Certain<'a> {
    pub(super) fn in_first_test(locator: &'a Locator<'a>, repeat: &Loop) -> Self {
        let mut certain = Self { locator, places: Vec::new() };
        repeat.condition.iter().filter(|_| repeat.test_first).for_each(|condition| certain.expr(condition));
        certain
    }

    /// Adds what the first round touches before it can end in any way.
    pub(super) fn add_first_round(&mut self, repeat: &Loop) {
        let may_end = |stmt: &Stmt| {
            flat::is_jump(stmt)
                || matches!(&stmt.kind, StmtKind::Loop(_) | StmtKind::Expr(Expr { kind: ExprKind::Intrinsic(..), .. }))
                || flat::as_call(stmt).is_some_and(|(call, _)| !library::is_simple(self.locator.context, call))
        };
        let last = repeat.body.iter().position(|stmt| contains([stmt], may_end));
        repeat.body.iter().take(last.map_or(usize::MAX, |last| last + 1)).for_each(|stmt| self.stmt(stmt));
    }

    fn touch(&mut self, place: &Place) {
        if !self.locator.is_in_register(place) && self.places.len() < CERTAIN_LIMIT && !self.places.contains(place) {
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
