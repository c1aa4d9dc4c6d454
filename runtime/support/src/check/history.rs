//! The last few things that a thread did which may explain a later fault. They give notes, never an alarm.

use core::cell::Cell;

use super::memory;
use crate::record::frames;
use crate::site::Site;
use crate::types::Type;

const LENGTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    /// A smart pointer at the address was moved from, reset or released.
    Emptied,
    /// An object that points to the address was copied member by member.
    Shared,
    /// A constructor left a part of the object at the address unset.
    LeftUnset,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub address: usize,
    pub site: Option<&'static Site>,
    /// Of the object that was copied or constructed.
    pub ty: Option<&'static Type>,
    /// Of the pointer in the copy.
    pub offset: usize,
}

/// A ring for each kind of deed.
pub struct History([(Cell<usize>, [Cell<Event>; LENGTH]); 3]);

impl Event {
    pub fn here(address: usize, ty: Option<&'static Type>) -> Self {
        Self { address, site: frames::here(), ty, offset: 0 }
    }

    pub fn remember(self, deed: Deed) {
        let (count, events) = &memory().history.0[deed as usize];
        events[count.replace(count.get() + 1) % LENGTH].set(self);
    }
}

pub fn latest(deed: Deed, is_wanted: impl Fn(&Event) -> bool) -> Option<Event> {
    let (count, events) = &memory().history.0[deed as usize];
    (0..count.get()).rev().take(LENGTH).map(|index| events[index % LENGTH].get()).find(is_wanted)
}
