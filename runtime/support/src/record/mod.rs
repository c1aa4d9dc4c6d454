//! The one record of which object lives where, for the check, the trace and the page's picture.
//!
//! Heap blocks, and the variables of the user's functions whose address is taken, lie in `slots`, so an address leads
//! to its object by arithmetic. What has gone stays there for a while. `marks` tells at a glance which bytes need no
//! such look.

pub mod frames;
pub mod heap;
pub mod journal;
mod malloc;
pub mod marks;
pub mod origins;
pub mod slots;
pub mod statics;

use self::origins::Form;
use self::slots::Area;
use crate::site::Site;
use crate::types::Type;

/// A variable, a temporary, or a block of the heap.
#[derive(Clone, Copy)]
pub struct Object {
    pub address: usize,
    pub size: usize,
    /// A block may hold many of it.
    pub ty: Option<&'static Type>,
    /// Where in a block the first `ty` lies: after an array's cookie, or the links of a container's node.
    pub offset: usize,
    /// Empty for a temporary or a block.
    pub name: &'static str,
    pub storage: Storage,
    pub made: Option<&'static Site>,
    /// It has been freed, or its scope has ended.
    pub is_gone: bool,
    /// Where. A variable that lasted until its function returned has no such site.
    pub ended: Option<&'static Site>,
}

#[derive(Clone, Copy)]
pub enum Storage {
    Stack(&'static frames::Function),
    Heap(Form),
    Static,
}

impl Object {
    pub fn end(&self) -> usize {
        self.address + self.size
    }

    pub fn holds(&self, address: usize, size: usize) -> bool {
        self.address <= address && address.saturating_add(size) <= self.end()
    }
}

/// The object that holds an address, or else the one whose surrounding gap does. It may have gone.
pub fn object_near(address: usize) -> Option<Object> {
    match slots::holding(address) {
        Some((Area::Heap, slot)) => heap::Block::in_slot(slot).map(|block| block.object()),
        Some((Area::Frames, slot)) => frames::variable_near(slot, address),
        Some((Area::Own, _)) => None,
        None => statics::near(address),
    }
}

pub fn object_at(address: usize) -> Option<Object> {
    object_near(address).filter(|object| object.holds(address, 1))
}

/// The type of the variable, or of the first object of a block, that starts at an address. It is quicker than asking for
/// the object, and knows no statics.
#[inline]
pub fn type_at(address: usize) -> Option<&'static Type> {
    match slots::holding(address)? {
        (Area::Heap, slot) => {
            let block = heap::Block::in_slot(slot)?;
            block.origin().ty.filter(|_| block.start() + block.origin().offset as usize == address)
        }
        (Area::Frames, slot) => frames::type_at(slot, address),
        (Area::Own, _) => None,
    }
}

/// The storage has been given to an object of another type.
pub fn forget_type(address: usize) {
    match slots::holding(address) {
        Some((Area::Heap, slot)) => {
            heap::Block::in_slot(slot).map(|block| block.with_origin(origins::Origin { ty: None, ..block.origin() }));
        }
        Some((Area::Frames, slot)) => frames::forget_type(slot, address),
        Some((Area::Own, _)) => {}
        None => statics::forget_type(address),
    }
}
