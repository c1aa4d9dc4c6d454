//! The values within any innermost loop, in terms of the counters that the end of its round advances.
//!
//! Invariant: only the run of assignments that ends the round changes a counter. So before those, each has its
//! `Initial` value, however the round has gone.

use rustc_hash::FxHashMap;

use super::evolution::Evolution;
use crate::ir::{Block, Expr, LocalId, Loop, Place, Stmt, StmtKind};
use crate::optimize::flat::{self, as_assignment, contains};
use crate::optimize::memory::{Effects, Memory};
use crate::optimize::values::{Evaluator, Node, Value, Values};

const COUNTER_LIMIT: usize = 6;
/// Bounds the depth of the values.
const DEFINITION_LIMIT: usize = 200;

pub struct Counters<'a> {
    pub memory: &'a Memory<'a>,
    pub effects: Effects<'a>,
    pub evolution: Evolution<'a>,
    pub locals: Vec<LocalId>,
    /// The locals that are set once, in the round.
    held: FxHashMap<LocalId, Value>,
}

/// The block whose last statements end a round.
pub fn end_of(repeat: &mut Loop) -> &mut Block {
    if repeat.step.is_empty() { &mut repeat.body } else { &mut repeat.step }
}

impl<'a> Counters<'a> {
    pub fn of(memory: &'a Memory<'a>, repeat: &mut Loop) -> Option<Self> {
        let is_complex = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Try(_));
        let skips_end = repeat.step.is_empty() && contains(&repeat.body, |it| matches!(it.kind, StmtKind::Continue));
        if skips_end || contains(repeat.body.iter().chain(&repeat.step), is_complex) {
            return None;
        }
        let (effects, end) = (Effects::of(memory, repeat.body.iter().chain(&repeat.step)), end_of(repeat));
        let count = end.iter().rev().take(COUNTER_LIMIT).take_while(|it| is_advance(memory, &effects, it)).count();
        let advances = || end[end.len() - count..].iter().filter_map(as_assignment);

        let evolution = Evolution::new(Values::new(memory.context), FxHashMap::default());
        let locals = advances().filter_map(|(place, _)| flat::as_local(place)).collect();
        let mut counters = Self { memory, effects, evolution, locals, held: FxHashMap::default() };
        let mut successors = FxHashMap::default();
        for (place, value) in advances() {
            let (start, end) = (counters.read(place), counters.value(value));
            successors.insert(start, end);
            counters.held.extend(flat::as_local(place).map(|local| (local, end)));
        }
        counters.held.clear();
        (count > 0).then(|| Self { evolution: Evolution::new(counters.evolution.values, successors), ..counters })
    }

    /// To be told of each assignment, in the order of the text.
    pub fn learn(&mut self, place: &Place, value: &Expr) {
        if let Some(local) = self.memory.register(place).filter(|&local| self.memory.is_unchanging(local))
            && self.held.len() < DEFINITION_LIMIT
        {
            let value = self.value(value);
            self.held.insert(local, value);
        }
    }
}

/// Whether a statement is the only one to assign a variable, and does so without a load.
fn is_advance(memory: &Memory, effects: &Effects, stmt: &Stmt) -> bool {
    let Some((place, value)) = as_assignment(stmt) else { return false };
    let is_variable = |local| effects.assignments_to(local) == 1 && !memory.is_unchanging(local);
    memory.register(place).is_some_and(is_variable) && memory.is_harmless(value, |_| true)
}

impl<'a> Evaluator<'a> for Counters<'a> {
    fn values(&mut self) -> &mut Values<'a> {
        &mut self.evolution.values
    }

    fn read(&mut self, place: &Place) -> Value {
        match self.memory.register(place) {
            Some(local) if let Some(&value) = self.held.get(&local) => value,
            Some(local) if self.effects.assignments_to(local) == 0 || self.locals.contains(&local) => {
                self.values().intern(Node::Initial(local), place.ty)
            }
            _ => self.values().unknown(place.ty),
        }
    }

    /// A fixed value is computed before the loop, where it must do no harm.
    fn special(&mut self, expr: &Expr) -> Option<Value> {
        flat::may_trap(self.memory.context.types, expr).then(|| self.values().unknown(expr.ty))
    }
}
