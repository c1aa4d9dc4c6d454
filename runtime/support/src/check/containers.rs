//! The preconditions of the library's containers and iterators. Both libraries have libstdc++'s layout, so these hold
//! for either, and no header knows of them.

use alloc::format;
use core::cell::Cell;
use core::ops::Range;

use super::accesses::{__glassc_read, Access, Intent, is_possible};
use super::wording::{self, doer, subject};
use super::{bounds, ended, memory, subobjects};
use crate::fault::Fault;
use crate::record::heap::Block;
use crate::record::origins::Form;
use crate::record::{self, frames, marks, slots};
use crate::site::Site;
use crate::system::load;
use crate::types::{Kind, Type};

const REMEMBERED: usize = 8;
const MOST_MARKED_BYTES: usize = 4096;

#[derive(Clone, Copy)]
struct Container {
    address: usize,
    ty: &'static Type,
}

impl Container {
    #[inline(always)]
    fn word(self, index: usize) -> usize {
        // SAFETY: the program has this container, whose kind has such a word.
        unsafe { load(self.address + index * size_of::<usize>()) }
    }

    fn element_size(self) -> usize {
        self.ty.element.map_or(1, |element| element.size.max(1))
    }

    /// A `deque` has two words, and then two iterators: the element, its buffer's start and end, and the buffer's entry.
    fn length(self) -> usize {
        let distance = |from, to| self.word(to).wrapping_sub(self.word(from));
        match self.ty.kind {
            Kind::Vector => distance(0, 1) / self.element_size(),
            Kind::BitVector => distance(0, 2) * 8 + self.word(3) as u32 as usize,
            Kind::Deque => {
                (distance(5, 9) / 8 * distance(3, 4) + distance(7, 6)).wrapping_sub(distance(3, 2))
                    / self.element_size()
            }
            Kind::String => self.word(1),
            Kind::StringView => self.word(0),
            Kind::Span if self.ty.count == 0 => self.word(1),
            Kind::List => self.word(2),
            Kind::ForwardList => usize::from(self.word(0) != 0),
            // SAFETY: the flag follows the value.
            Kind::Optional => usize::from(unsafe { load::<u8>(self.address + self.element_size()) }),
            _ => self.ty.count,
        }
    }

    /// Where the first element starts and the last ends, in a `vector`, a `string` or a `deque`.
    fn ends(self) -> (usize, usize) {
        match self.ty.kind {
            Kind::Vector => (self.word(0), self.word(1)),
            Kind::String => (self.word(0), self.word(0).wrapping_add(self.word(1).wrapping_mul(self.element_size()))),
            _ => (self.word(2), self.word(6)),
        }
    }

    /// Its storage that holds no element: at the front, and at the back. Of a string, those are the buffer within
    /// it, once it has outgrown that, and its terminator.
    fn spare(self) -> [Range<usize>; 2] {
        match self.ty.kind {
            Kind::Vector => [0..0, self.word(1)..self.word(2)],
            Kind::String => {
                let (buffer, (first, last)) = (self.address + 16..self.address + 32, self.ends());
                [if first == buffer.start { 0..0 } else { buffer }, last..last.wrapping_add(1)]
            }
            _ => [self.word(3)..self.word(2), self.word(6)..self.word(8)],
        }
    }

    fn is_spare(self, address: usize) -> bool {
        // Unchecked code may have destroyed it unseen.
        let is_there = || match self.ty.kind {
            // Nothing tells of a string's destructor.
            Kind::String => is_recorded(self.address, Kind::String),
            _ => {
                record::object_near(self.address).is_none_or(|it| !it.is_gone)
                    && Block::near(address).is_some_and(|it| !it.is_freed())
            }
        };
        self.spare().iter().any(|spare| spare.contains(&address)) && is_there()
    }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_subscript(address: usize, ty: &'static Type, index: usize, spares_terminator: bool) {
    #[inline(never)]
    extern "C" fn slowly(address: usize, ty: &'static Type, index: usize, spares_terminator: bool) {
        let container = Container { address, ty };
        if index >= container.length() + usize::from(ty.kind == Kind::String && spares_terminator) {
            refuse_index(container, index);
        }
    }
    let container = Container { address, ty };
    let offset = || index.checked_mul(container.element_size());
    if ty.kind != Kind::Vector || offset().is_none_or(|it| it >= container.word(1).wrapping_sub(container.word(0))) {
        slowly(address, ty, index, spares_terminator);
    }
}

#[cold]
fn refuse_index(container: Container, index: usize) {
    let fault =
        with_history(bounds::bad_index(None, index, container.length(), &subject(None, "the container")), container);
    let is_reserved = container.ty.kind == Kind::Vector
        && container.word(2).wrapping_sub(container.word(0)) / container.element_size() > index;
    if is_reserved {
        fault.help("capacity is not size: push_back and resize make elements, and reserve does not")
    } else {
        fault
    }
    .raise();
}

/// For `front`, `back`, `top`, the functions that pop, and the value of an `optional`.
#[unsafe(no_mangle)]
extern "C" fn __glassc_require_element(address: usize, ty: &'static Type) {
    let container = Container { address, ty };
    let is_empty = match ty.kind {
        Kind::Vector | Kind::Deque => container.ends().0 == container.ends().1,
        _ => container.length() == 0,
    };
    if is_empty {
        let (who, what) = (doer(None), subject(None, "the container"));
        with_history(Fault::new(None, format!("{who} needs an element, but {what} is empty")), container).raise();
    }
}

fn with_history(fault: Fault, container: Container) -> Fault {
    let entry = recent().find(|entry| entry.holds(container.address));
    let fault = fault
        .note(entry.and_then(|entry| entry.removal.get()), "elements were last removed here")
        .at(container.address);
    wording::with_origin(fault, record::object_at(container.address).filter(|object| !object.name.is_empty()).as_ref())
}

/// The vectors, strings and deques that a thread has lately taken iterators from, or elements.
pub struct Recent {
    entries: [Entry; REMEMBERED],
    count: Cell<usize>,
    has_removed: Cell<bool>,
}

struct Entry {
    container: Cell<Option<Container>>,
    /// When it was last looked at.
    ends: Cell<(usize, usize)>,
    /// The bytes of elements that have been removed and not built again, and where that was.
    removed: Cell<(usize, usize)>,
    removal: Cell<Option<&'static Site>>,
}

impl Entry {
    fn holds(&self, address: usize) -> bool {
        self.container.get().is_some_and(|container| container.address == address)
    }

    fn has_removed(&self, address: usize) -> bool {
        (self.removed.get().0..self.removed.get().1).contains(&address)
    }
}

fn recent() -> impl Iterator<Item = &'static Entry> {
    let recent = &memory().containers;
    recent.entries[..recent.count.get().min(REMEMBERED)].iter()
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_watch(address: usize, ty: &'static Type) {
    // A string is looked at after it has gone, and other memory may be unmapped by then.
    if ty.kind == Kind::String && slots::holding(address).is_none() {
        return;
    }
    let (container, all) = (Container { address, ty }, &memory().containers);
    let entry = recent().find(|entry| entry.holds(address)).unwrap_or_else(|| {
        let free = recent().find(|entry| entry.container.get().is_none());
        let entry = free.unwrap_or_else(|| &all.entries[all.count.replace(all.count.get() + 1) % REMEMBERED]);
        entry.removal.set(None);
        entry
    });
    if entry.ends.replace(container.ends()) != container.ends() || entry.container.get().is_none() {
        entry.removed.set((0, 0));
    }
    entry.container.set(Some(container));
}

/// Before its destructor.
#[unsafe(no_mangle)]
extern "C" fn __glassc_unwatch(address: usize) {
    recent().filter(|entry| entry.holds(address)).for_each(|entry| entry.container.set(None));
}

/// After a call that may have removed elements from a container that is watched, or moved those of a short string.
#[unsafe(no_mangle)]
extern "C" fn __glassc_shrunk(address: usize) {
    let Some((entry, container)) = recent().find(|it| it.holds(address)).and_then(|it| Some((it, it.container.get()?)))
    else {
        return;
    };
    let ((old_first, old_last), [front, back]) = (entry.ends.replace(container.ends()), container.spare());
    let removed = match () {
        () if front.contains(&old_first) => old_first..front.end,
        () if container.ty.kind == Kind::String => return,
        () if back.start < old_last && old_last <= back.end => back.start..old_last,
        () => return,
    };
    marks::suspect(removed.start, removed.len().min(MOST_MARKED_BYTES));
    let (start, end) = entry.removed.get();
    let is_adjacent = start == removed.end || end == removed.start;
    entry.removed.set(if is_adjacent {
        (start.min(removed.start), end.max(removed.end))
    } else {
        (removed.start, removed.end)
    });
    entry.removal.set(frames::here());
    memory().containers.has_removed.set(true);
}

/// An element's constructor runs before the container counts it.
pub fn note_construction(address: usize) {
    recent().filter(|entry| entry.has_removed(address)).for_each(|entry| entry.removed.set((0, 0)));
}

#[inline]
pub fn use_of_removed(access: Access) -> Option<Fault> {
    let mut entries = memory().containers.has_removed.get().then(recent)?;
    let entry = entries.find(|entry| entry.has_removed(access.address))?;
    let container = entry.container.get()?;
    if container.ty.kind == Kind::String {
        // The library keeps the capacity there, and may copy the whole buffer.
        let is_own = access.site.is_none() && (access.intent == Intent::Write || matches!(access.size, 8 | 16));
        let is_outgrown = !container.spare()[0].is_empty() && container.is_spare(access.address);
        return (is_outgrown && !is_own).then(|| outgrown(access, entry));
    }
    (access.site.is_some() && container.is_spare(access.address)).then(|| {
        Fault::new(
            access.site,
            format!("{} uses an element that has been removed from its container", doer(access.site)),
        )
        .note(entry.removal.get(), "it was removed here")
        .help("copy an element before you remove it; a reference to it does not keep it alive")
        .at(access.address)
    })
}

fn outgrown(access: Access, entry: &Entry) -> Fault {
    Fault::new(access.site, format!("{} uses characters that moved when their string grew", doer(access.site)))
        .note(entry.removal.get(), "the string grew here")
        .help("a pointer, view or iterator into a string dangles once the string grows")
        .at(access.address)
}

/// Before `*`, `->` or `erase` of an iterator into a container of this kind.
#[unsafe(no_mangle)]
extern "C" fn __glassc_dereference(iterator: usize, kind: Kind) {
    // SAFETY: the iterator has been checked, and starts with the address of its element or node.
    let target: usize = unsafe { load(iterator) };
    let mut removal = None;
    let is_end = match kind {
        Kind::Vector | Kind::Deque => {
            let is_spare = |container: Container| container.ty.kind == kind && container.is_spare(target);
            let entry = recent().find(|entry| entry.container.get().is_some_and(is_spare));
            removal = entry.filter(|entry| entry.has_removed(target)).and_then(|entry| entry.removal.get());
            entry.is_some() || (marks::get(target, 1) != 0 && Block::near(target).is_some_and(|it| it.ends_at(target)))
        }
        Kind::String => recent()
            .filter_map(|entry| entry.container.get())
            .any(|it| it.ty.kind == kind && it.ends().1 == target && it.is_spare(target)),
        Kind::Tree => is_tree_header(target),
        Kind::List => is_list_header(target),
        _ => target == 0,
    };
    if is_end {
        Fault::new(None, format!("{} reaches for an element at or past end(), where there is none", doer(None)))
            .note(removal, "the element that was there was removed here")
            .help("compare an iterator with end() before you use it; find gives end() when nothing matches")
            .at(target)
            .raise();
    }
}

/// An algorithm has returned this iterator into a vector, so it has worked on the elements before that.
#[unsafe(no_mangle)]
extern "C" fn __glassc_reached(target: usize) {
    let last = target.wrapping_sub(1);
    if let Some(container) = recent().find_map(|entry| entry.container.get().filter(|it| it.is_spare(last))) {
        let size = wording::counted(container.length(), "element");
        let fault = Fault::new(None, format!("{} goes past the end of a vector of {size}", doer(None)));
        with_history(fault, container)
            .help("an algorithm adds no elements: resize first, or use std::back_inserter")
            .raise();
    }
}

/// A tree's header is red, and is the parent of its parent, the root, if it has one.
fn is_tree_header(node: usize) -> bool {
    const PARENT: usize = 8;
    // SAFETY: the iterator's own code is about to read the node.
    is_possible(node)
        && marks::get(node, 4) == 0
        && unsafe {
            let parent: usize = load(node + PARENT);
            load::<u32>(node) == 0 && (parent == 0 || load::<usize>(parent + PARENT) == node)
        }
}

fn is_list_header(node: usize) -> bool {
    let is_allocated = Block::starting_at(node).is_some_and(|block| block.origin().form == Form::Library);
    !is_allocated && is_recorded(node, Kind::List)
}

/// Whether the record has a live container of this kind at an address.
fn is_recorded(address: usize, kind: Kind) -> bool {
    let holders = record::object_at(address).filter(|it| !it.is_gone).map(|it| subobjects::holding(&it, address));
    holders.iter().flatten().any(|it| it.address == address && it.ty.kind == kind)
}

/// A vector's `erase` makes every iterator from its position on invalid [vector.modifiers]. These are the caller's own.
#[unsafe(no_mangle)]
extern "C" fn __glassc_erase(address: usize, ty: &'static Type, iterator: usize) {
    // SAFETY: an iterator starts with the address of its element.
    let target = |iterator| unsafe { load::<usize>(iterator) };
    let (position, (first, last)) = (target(iterator), Container { address, ty }.ends());
    if !(first..last).contains(&position) {
        // The read tells of storage that the vector has left.
        if Block::near(position).is_some_and(Block::is_freed) {
            __glassc_read(position, 1, None);
        }
        let message = format!("{} is given an iterator to no element of {}", doer(None), subject(None, "this vector"));
        return Fault::new(None, message).at(position).raise();
    }
    let moved = position..=last;
    for variable in frames::frames().take(1).flat_map(frames::Frame::variables) {
        if let Some(ty) = variable.ty.filter(|ty| ty.kind == Kind::Iterator && ty.size == size_of::<usize>())
            && moved.contains(&target(variable.address))
        {
            ended::remember(variable.address, variable.size, ty, ended::Cause::Erase);
        }
    }
}
