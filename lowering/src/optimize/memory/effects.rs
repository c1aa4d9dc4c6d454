//! What some statements may change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Access, Base, Contents, Memory, written_by};
use crate::ir::{Block, Expr, ExprKind, LocalId, Loop, Place, Stmt, StmtKind, Visitor};
use crate::optimize::flat::{self, is_action};
use crate::optimize::jumps::Exits;

/// Statements that store to more places count as storing to all, which keeps the time linear.
const STORE_LIMIT: usize = 32;

pub struct Effects<'a> {
    memory: &'a Memory<'a>,
    /// What is left out, if anything is.
    exits: Option<Exits<'a>>,
    /// How often each local in a register is assigned.
    assigned: FxHashMap<LocalId, u32>,
    /// All other places that are assigned. `None` if there are too many.
    stores: Option<Vec<(Place, Access)>>,
    /// What calls and other actions may change.
    unseen: Contents,
    /// The locals whose address is taken, perhaps for a call.
    lent: FxHashSet<LocalId>,
}

impl<'a> Effects<'a> {
    fn none(memory: &'a Memory<'a>, exits: Option<Exits<'a>>) -> Self {
        let (assigned, unseen, lent) = Default::default();
        Self { memory, exits, assigned, stores: Some(Vec::new()), unseen, lent }
    }

    pub fn of<'s>(memory: &'a Memory<'a>, statements: impl IntoIterator<Item = &'s Stmt>) -> Self {
        let mut effects = Self::none(memory, None);
        statements.into_iter().for_each(|stmt| effects.stmt(stmt));
        effects
    }

    /// What one round of a loop may change for the next, so not on the paths that leave the loop.
    pub fn of_round(memory: &'a Memory<'a>, repeat: &Loop) -> Self {
        let mut effects = Self::none(memory, Some(Exits::of(memory.context.module, repeat)));
        repeat.body.iter().chain(&repeat.step).for_each(|stmt| effects.stmt(stmt));
        effects
    }

    pub fn of_action(memory: &'a Memory<'a>, action: &Expr) -> Self {
        let mut effects = Self::none(memory, None);
        effects.expr(action);
        effects
    }

    pub fn assignments_to(&self, local: LocalId) -> u32 {
        self.assigned.get(&local).copied().unwrap_or(0)
    }

    /// For when a pass has moved its only assignment away.
    pub fn discount(&mut self, local: LocalId) {
        self.assigned.remove(&local);
    }

    /// Whether a pure expression is sure to give the same value afterwards.
    pub fn keep(&self, expr: &Expr) -> bool {
        flat::reads_only(expr, |place| match self.memory.register(place) {
            Some(local) => self.assignments_to(local) == 0,
            None => !self.may_change(Access::to(self.memory, place), None),
        })
    }

    /// Stores that are written just as `apart_from` is do not count.
    pub fn may_change(&self, load: Access, apart_from: Option<&Place>) -> bool {
        let Some(stores) = &self.stores else { return true };
        let is_lent = matches!(load.location.base, Base::Local(local) if self.lent.contains(&local));
        ((is_lent || self.memory.is_exposed(load.location)) && self.unseen.intersects(load.contents))
            || stores.iter().any(|(place, store)| store.may_overlap(load, self.memory) && Some(place) != apart_from)
    }

    fn store(&mut self, place: &Place) {
        if let Some(local) = self.memory.register(place) {
            *self.assigned.entry(local).or_default() += 1;
        } else if let Some(stores) = self.stores.as_mut().filter(|stores| stores.iter().all(|it| it.0 != *place)) {
            stores.push((place.clone(), Access::to(self.memory, place)));
            self.stores.take_if(|stores| stores.len() > STORE_LIMIT);
        }
    }
}

impl Visitor for Effects<'_> {
    fn block(&mut self, block: &Block) {
        if !self.exits.is_some_and(|exits| exits.is_exit(block)) {
            block.iter().for_each(|stmt| self.stmt(stmt));
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        if let StmtKind::Try(attempt) = &stmt.kind {
            *self.assigned.entry(attempt.exception).or_default() += 1;
        }
        let outer = self.exits;
        if self.exits.as_mut().is_none_or(|exits| exits.enter(stmt)) {
            stmt.walk(self);
        }
        self.exits = outer;
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, _) => self.store(place),
            ExprKind::Address(place) => self.lent.extend(place.root_local()),
            _ if is_action(expr) => self.unseen |= written_by(self.memory.context, expr),
            _ => {}
        }
        expr.walk(self);
    }
}
