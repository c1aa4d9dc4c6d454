//! Reads and writes. Each hook gives back the address, and has nothing more to do if no byte there is marked.

use core::cell::UnsafeCell;

use super::{containers, ended, memory, wording};
use crate::parts;
use crate::record::heap::Block;
use crate::record::marks::{self, NULL_REACH, SUSPECT, Stretch, UNSET, WORD};
use crate::record::slots::{self, Area};
use crate::record::{self, frames};
use crate::site::Site;
use crate::start::is_enabled;
use crate::system::ADDRESS_LIMIT;
use crate::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    /// The value decides something, so it must have been set.
    Use,
    /// The same, and a new value is made of it, as by `+=`.
    Update,
    Read,
    Write,
    /// The object, perhaps of a known type, is given to a function.
    Pass(Option<&'static Type>),
}

#[derive(Clone, Copy)]
pub struct Access {
    pub address: usize,
    pub size: usize,
    /// Absent in the library.
    pub site: Option<&'static Site>,
    pub intent: Intent,
}

/// Takes the writes that miss their object, when the program goes on after a fault.
struct Sink(UnsafeCell<[u128; 16]>);

// SAFETY: nothing reads it on purpose.
unsafe impl Sync for Sink {}

static SINK: Sink = Sink(UnsafeCell::new([0; 16]));

#[inline(always)]
pub fn is_possible(address: usize) -> bool {
    (NULL_REACH..ADDRESS_LIMIT).contains(&address)
}

/// The marks of an access that is small enough for the quick way.
#[inline(always)]
fn scalar(address: usize, size: usize) -> Option<Stretch> {
    (size <= size_of::<usize>() && is_possible(address)).then(|| Stretch::of(address, size))
}

/// The marks of a small object that is sure to be there.
#[inline(always)]
fn present(address: usize, size: usize) -> Option<u64> {
    (size <= WORD && is_possible(address)).then(|| marks::get(address, size)).filter(|bits| bits & SUSPECT == 0)
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_use(address: usize, size: usize, site: Option<&'static Site>) -> usize {
    #[inline(never)]
    extern "C" fn slowly(address: usize, size: usize, site: Option<&'static Site>) -> usize {
        Access { address, size, site, intent: Intent::Use }.examine()
    }
    if scalar(address, size).is_some_and(|it| it.get() == 0) { address } else { slowly(address, size, site) }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_update(address: usize, size: usize, site: Option<&'static Site>) -> usize {
    let access = Access { address, size, site, intent: Intent::Update };
    if scalar(address, size).is_some_and(|it| it.get() == 0) { address } else { access.examine() }
}

#[unsafe(no_mangle)]
pub extern "C" fn __glassc_read(address: usize, size: usize, site: Option<&'static Site>) -> usize {
    #[inline(never)]
    extern "C" fn slowly(address: usize, size: usize, site: Option<&'static Site>) -> usize {
        match present(address, size) {
            Some(0) => {}
            Some(unset) => memory().in_transit.set((size, unset)),
            None => _ = Access { address, size, site, intent: Intent::Read }.examine(),
        }
        address
    }
    if scalar(address, size).is_some_and(|it| it.get() == 0) { address } else { slowly(address, size, site) }
}

#[unsafe(no_mangle)]
pub extern "C" fn __glassc_write(address: usize, size: usize, site: Option<&'static Site>) -> usize {
    #[inline(never)]
    extern "C" fn slowly(address: usize, size: usize, site: Option<&'static Site>) -> usize {
        match present(address, size) {
            Some(0) => {}
            Some(_) => marks::clear(address, size),
            None => return Access { address, size, site, intent: Intent::Write }.examine(),
        }
        address
    }
    match scalar(address, size) {
        Some(stretch) if stretch.get() == 0 => {}
        Some(stretch) if stretch.get() & SUSPECT == 0 => stretch.put(0),
        _ => return slowly(address, size, site),
    }
    address
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_pass(address: usize, ty: Option<&'static Type>, site: Option<&'static Site>) {
    #[inline(never)]
    extern "C" fn slowly(address: usize, ty: Option<&'static Type>, site: Option<&'static Site>) {
        Access { address, size: 1, site, intent: Intent::Pass(ty) }.examine();
    }
    if scalar(address, 1).is_none_or(|it| it.get() & SUSPECT != 0) {
        slowly(address, ty, site);
    }
}

/// The read of a copy. What was never set may be copied, and the copy is not set either.
#[unsafe(no_mangle)]
extern "C" fn __glassc_copy_from(address: usize, size: usize, site: Option<&'static Site>) -> usize {
    #[inline(never)]
    extern "C" fn slowly(address: usize, size: usize, site: Option<&'static Site>) -> usize {
        let is_partly_unset = present(address, size).map(|bits| bits != 0).unwrap_or_else(|| {
            Access { address, size, site, intent: Intent::Read }.examine();
            is_possible(address) && size < ADDRESS_LIMIT - address && marks::first(address, size, UNSET).is_some()
        });
        memory().copied_from.set(if is_partly_unset { address } else { 0 });
        address
    }
    if scalar(address, size).is_some_and(|it| it.get() == 0) { address } else { slowly(address, size, site) }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_copy_to(address: usize, size: usize, site: Option<&'static Site>) -> usize {
    #[inline(never)]
    extern "C" fn slowly(address: usize, size: usize, site: Option<&'static Site>) -> usize {
        let source = memory().copied_from.take();
        if source == address {
            return address;
        }
        let target = __glassc_write(address, size, site);
        if target == address {
            marks::copy_unset(address, source, size);
        }
        target
    }
    if memory().copied_from.get() == 0 { __glassc_write(address, size, site) } else { slowly(address, size, site) }
}

/// A small object has been passed or returned by value, and may have come with members that were never set.
#[unsafe(no_mangle)]
extern "C" fn __glassc_arrived(address: usize, size: usize) {
    let (sent_size, sent_marks) = memory().in_transit.get();
    if sent_size == size {
        marks::put(address, size, sent_marks);
        // SAFETY: the variable has just been given its value.
        let is_filled = |at| unsafe { marks::is_unset(at, 1) };
        if marks::first(address, size, UNSET).is_some_and(is_filled) {
            memory().in_transit.take();
        } else {
            marks::clear(address, size);
        }
    }
}

/// Unchecked code is given a pointer to `count` elements. It may point past an object, but not to one that has gone.
#[unsafe(no_mangle)]
extern "C" fn __glassc_lend(address: usize, count: usize) {
    if count != 0 && marks::get(address, 1) != 0 && record::object_at(address).is_some_and(|object| object.is_gone) {
        Access { address, size: 1, site: None, intent: Intent::Pass(None) }.examine();
    }
}

impl Access {
    #[inline(never)]
    fn examine(self) -> usize {
        let Self { address, size, .. } = self;
        if size == 0 {
            return address;
        } else if !is_possible(address) {
            wording::impossible(self).raise();
            return address;
        }
        let has = |marks| marks::first(address, size.min(ADDRESS_LIMIT - address), marks).is_some();
        if !has(UNSET | SUSPECT) || !is_enabled(parts::MEMORY) {
            return address;
        }
        if has(SUSPECT)
            && !self.is_within_live_slot()
            && let Some(object) = record::object_near(address)
            && (object.is_gone || !object.holds(address, size))
        {
            wording::misses(self, &object).raise();
            let is_sunk = self.intent == Intent::Write && !object.holds(address, size) && size <= size_of::<Sink>();
            return if is_sunk { SINK.0.get() as usize } else { address };
        }
        self.examine_value();
        address
    }

    #[inline]
    fn is_within_live_slot(self) -> bool {
        match slots::holding(self.address) {
            Some((Area::Frames, slot)) => frames::is_in_variable(slot, self.address, self.size),
            Some((Area::Heap, slot)) => Block::in_slot(slot).is_some_and(|block| block.holds(self.address, self.size)),
            _ => false,
        }
    }

    /// The storage is there, but its value may be missing.
    fn examine_value(self) {
        let Self { address, size, intent, .. } = self;
        if let Some(fault) = containers::use_of_removed(self) {
            return fault.raise();
        } else if intent == Intent::Write {
            ended::forget(address, size);
            return marks::clear_any(address, size);
        }
        let needs_value = matches!(intent, Intent::Use | Intent::Update);
        // SAFETY: the program is about to read them.
        unsafe {
            if let Some(ended) = ended::at(address) {
                if needs_value || intent == Intent::Pass(Some(ended.ty)) {
                    ended.fault(self).raise();
                }
            } else if needs_value && marks::is_unset(address, size) {
                wording::unset(self).raise();
            } else {
                marks::refresh(address, size);
            }
        }
    }
}
