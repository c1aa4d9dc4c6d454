//! What has happened to memory since the last step. A long run keeps only these, and paints the few that it shows.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::cell::State;
use super::image::Patch;
use crate::site::Site;
use crate::trace::Table;
use crate::types::Type;
use crate::value::Stretch;

/// Tells blocks and frames apart, whose addresses are used again.
pub type Serial = u64;

pub enum Change {
    Born(Serial, Birth),
    /// Born, unless the picture still has a block there.
    Recalled(Serial, Birth),
    /// An argument has become a parameter, or a returned local the caller's variable.
    Renamed(Serial, Home, &'static str),
    Written(Serial, Patch),
    Ended(Serial),
    /// The block lives on, but is one too many to watch.
    Forgotten(Serial),
    Marked(usize, &'static Type, Mark),
    /// If it had been moved from, it is alive again.
    Assigned(usize, &'static Type),
    /// If it waited for its constructor, it is alive now.
    Made(usize, &'static Type),
    /// The block at this address has turned out to hold that.
    Seen(usize, View),
    /// A `std::function` that is called through this function holds an object of that type.
    Callable(usize, &'static Type),
    Frames(Vec<Frame>),
    /// How many blocks of the heap are not watched.
    Unwatched(usize),
}

/// A variable, or a block of the heap.
#[derive(Clone)]
pub struct Birth {
    pub address: usize,
    pub size: usize,
    pub home: Home,
    pub name: &'static str,
    pub view: Option<View>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Frame(Serial),
    Heap,
    Static,
    ReadOnly,
}

/// What a block is shown as. The library's own blocks have none until something points into them.
#[derive(Clone, PartialEq)]
pub enum View {
    One(usize, &'static Type),
    Many(&'static Type, Stretch),
    /// The buffer of a string, or a literal.
    Text(&'static Type, Stretch),
    /// A pointer that the compiler keeps to an object of this type.
    Address(&'static Type),
    /// One of the library's, with its type and its message.
    Exception(usize, Rc<str>, Rc<str>),
    Bytes,
    Table(&'static Table),
    Code(&'static str),
}

impl View {
    /// Storage for as many objects as fit. Those that need a destructor are raw until the trace sees them built.
    pub fn storage(address: usize, size: usize, ty: &'static Type) -> Self {
        match size.checked_div(ty.size) {
            Some(slots @ 2..) => Self::array(address, slots, ty),
            _ => Self::One(address, ty),
        }
    }

    pub fn array(first: usize, slots: usize, ty: &'static Type) -> Self {
        let live = if ty.is_users() && ty.has_destructor() { 0..0 } else { 0..slots };
        Self::Many(ty, Stretch { first, slots, live, node: None })
    }
}

/// What the trace knows of an object.
#[derive(Clone)]
pub struct Mark {
    pub state: State,
    /// `Node#2`, for a complete object of the user's.
    pub name: Option<Rc<str>>,
    /// A new object, so that what was known of its storage holds no longer.
    pub is_fresh: bool,
    /// A digest of the object's bytes. Once they change it is alive again: a string that was moved from, say.
    pub holds_while: Option<u64>,
    /// Where a coroutine is suspended.
    pub site: Option<&'static Site>,
}

impl From<State> for Mark {
    fn from(state: State) -> Self {
        Self { state, name: None, is_fresh: false, holds_while: None, site: None }
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub serial: Serial,
    pub title: &'static str,
    pub site: Option<&'static Site>,
    /// From 1.
    pub thread: usize,
    /// How many frames are left out just outside it.
    pub omitted: usize,
}

impl Change {
    /// Roughly the memory that it takes.
    pub fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Written(_, patch) => patch.bytes.len(),
                Self::Frames(frames) => size_of_val(&frames[..]),
                _ => 0,
            }
    }
}
