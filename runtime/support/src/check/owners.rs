//! Smart pointers that are used when empty, and the deeds of constructors that explain later faults.

use alloc::format;

use super::history::{self, Deed, Event};
use super::subobjects::Subobject;
use super::wording::{a, doer, subject};
use crate::fault::Fault;
use crate::record::heap::Block;
use crate::record::{Object, marks};
use crate::site::Site;
use crate::system::load;
use crate::types::{Kind, Type};

#[unsafe(no_mangle)]
extern "C" fn __glassc_emptied(pointer: usize) {
    Event::here(pointer, None).remember(Deed::Emptied);
}

/// `*` or `->` has found the smart pointer at this address to be empty.
#[unsafe(no_mangle)]
extern "C" fn __glassc_empty_pointer(pointer: usize) {
    let site = history::latest(Deed::Emptied, |event| event.address == pointer).and_then(|event| event.site);
    Fault::new(None, format!("{} is empty: it owns no object", subject(None, "this smart pointer")))
        .note(site, format!("it gave up its object here, in {}", doer(site)))
        .at(0)
        .raise();
}

/// A class with a destructor of its own is copied from `source`, by code that the compiler wrote.
#[unsafe(no_mangle)]
extern "C" fn __glassc_shallow_copy(source: usize, ty: &'static Type, site: Option<&'static Site>) {
    let members = Subobject { address: source, ty, part: None }.parts().filter(|part| part.ty.kind == Kind::Pointer);
    for member in members.filter(|member| marks::get(member.address, size_of::<usize>()) == 0) {
        // SAFETY: the copy is about to read it.
        if let Some(block) = Block::near(unsafe { load(member.address) }) {
            let event = Event::here(block.start(), Some(ty));
            Event { offset: member.address - source, site: site.or(event.site), ..event }.remember(Deed::Shared);
        }
    }
}

/// Adds the copy that gave a block two owners.
pub fn with_sharing(fault: Fault, block: &Object) -> Fault {
    let Some(Event { site, ty: Some(ty), offset, .. }) =
        history::latest(Deed::Shared, |it| it.address == block.address)
    else {
        return fault;
    };
    let member = ty.parts().iter().rfind(|part| part.offset == offset).map_or("", |part| part.name());
    let (object, class) = (a(ty), ty.name());
    fault
        .note(site, format!("{object} was copied here, and with it the pointer '{member}', so two objects own one block"))
        .help(format!("give {class} its own copy constructor and copy assignment, or let a std::vector or std::unique_ptr own the block"))
}

/// At the end of a constructor of the user's.
#[unsafe(no_mangle)]
extern "C" fn __glassc_constructed(address: usize, ty: &'static Type, constructor: Option<&'static Site>) {
    if marks::first(address, ty.size.min(8 * marks::WORD), marks::UNSET).is_some() {
        Event { site: constructor, ..Event::here(address, Some(ty)) }.remember(Deed::LeftUnset);
    }
}
