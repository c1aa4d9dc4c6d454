//! What is known at one point of a function: which values its variables and cells hold, and how its tests came out.

use crate::ir::LocalId;
use crate::optimize::memory::{Access, Effects, Location};
use crate::optimize::values::Value;

/// Each branch copies the lists, so they are bounded. The oldest entry goes first.
const LIMIT: usize = 48;

/// What something holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Content {
    pub value: Value,
    /// The number of an expression that gives the value for next to nothing.
    pub name: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    address: Value,
    location: Location,
    content: Content,
}

#[derive(Clone, Default)]
pub struct Known {
    variables: Vec<(LocalId, Content)>,
    cells: Vec<Cell>,
    /// Values, and the constants that they have been found to equal.
    outcomes: Vec<(Value, Value)>,
}

fn add<T>(list: &mut Vec<T>, entry: T) {
    if list.len() == LIMIT {
        list.remove(0);
    }
    list.push(entry);
}

impl Known {
    pub fn variable(&self, local: LocalId) -> Option<Content> {
        self.variables.iter().rfind(|entry| entry.0 == local).map(|entry| entry.1)
    }

    pub fn set_variable(&mut self, local: LocalId, content: Content) {
        self.variables.retain(|entry| entry.0 != local);
        add(&mut self.variables, (local, content));
    }

    pub fn cell(&self, address: Value, size: u64) -> Option<Content> {
        self.cells.iter().rfind(|cell| cell.address == address && cell.location.size == size).map(|cell| cell.content)
    }

    /// Says what a cell holds, without changing it.
    pub fn learn_cell(&mut self, address: Value, location: Location, content: Content) {
        self.cells.retain(|cell| cell.address != address);
        add(&mut self.cells, Cell { address, location, content });
    }

    /// Returns whether a cell holds the value, and had no name for it.
    pub fn name_cell(&mut self, value: Value, name: u32) -> bool {
        let nameless = self.cells.iter_mut().rfind(|cell| cell.content == Content { value, name: None });
        nameless.map(|cell| cell.content.name = Some(name)).is_some()
    }

    pub fn outcome(&self, value: Value) -> Option<Value> {
        self.outcomes.iter().rfind(|entry| entry.0 == value).map(|entry| entry.1)
    }

    pub fn outcomes(&self) -> &[(Value, Value)] {
        &self.outcomes
    }

    pub fn learn_outcome(&mut self, value: Value, constant: Value) {
        add(&mut self.outcomes, (value, constant));
    }

    pub fn overwrite(&mut self, may_change: impl Fn(Location) -> bool) {
        self.cells.retain(|cell| !may_change(cell.location));
    }

    pub fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Types are not asked, so that a program may look at an object through any pointer.
    pub fn undergo(&mut self, effects: &Effects) {
        self.variables.retain(|entry| effects.assignments_to(entry.0) == 0);
        self.cells.retain(|cell| !effects.may_change(Access::untyped(cell.location), None));
    }

    /// What is known where two paths meet. `None` stands for a path that is never taken.
    pub fn join(own: &mut Option<Self>, other: Option<Self>) {
        match (own.as_mut(), other) {
            (Some(own), Some(other)) => {
                keep_common(&mut own.variables, &other.variables);
                keep_common(&mut own.cells, &other.cells);
                keep_common(&mut own.outcomes, &other.outcomes);
            }
            (None, other) => *own = other,
            (Some(_), None) => {}
        }
    }
}

/// Most entries stand in both lists in the same order, so each search begins where the last one ended.
fn keep_common<T: PartialEq>(own: &mut Vec<T>, mut others: &[T]) {
    own.retain(|entry| {
        others.iter().position(|other| other == entry).map(|found| others = &others[found + 1..]).is_some()
    });
}
