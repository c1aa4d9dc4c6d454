//! Gives each thing the same id at every step, for as long as it lives.

use alloc::collections::BTreeMap;

use super::cell::Id;
use super::change::Serial;
use crate::types::{Part, Type};

/// The stack, the heap, static storage and read-only memory.
pub const REGIONS: [Id; 4] = [1, 2, 3, 4];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Outermost,
    /// An address, and what tells apart the objects that share it: within one member of a union, and between two.
    Object(usize, usize, usize),
    /// A part of that cell which has no declaration.
    Hidden(Id, &'static str),
}

impl Key {
    pub fn of(address: usize, ty: &Type, part: Option<&Part>, alternative: usize) -> Self {
        Self::Object(address, part.map_or(ty.identity(), |part| core::ptr::from_ref(part).addr()), alternative)
    }
}

#[derive(Default)]
pub struct Ids {
    known: BTreeMap<Serial, BTreeMap<Key, Id>>,
    count: Id,
}

impl Ids {
    pub fn of(&mut self, serial: Serial, key: Key) -> Id {
        *self.known.entry(serial).or_default().entry(key).or_insert_with(|| {
            self.count += 1;
            REGIONS.len() as Id + self.count
        })
    }
}
