//! All storage comes in slots. Those of one size lie side by side in a region of their own, so an address tells its slot.

use core::alloc::{GlobalAlloc, Layout};
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::marks;
use crate::lock::Lock;
use crate::system::{self, load, store};

pub const CLASS_COUNT: usize = 128;
pub const ALIGNMENT: usize = 16;
/// A slot starts with a word for its owner, and what follows that is aligned.
pub const HEAD: usize = 8;
/// A slot ends with this much that is no object's. While it is free, the last four bytes link it to the next.
pub const TAIL: usize = 8;

const REGION: usize = 1 << 36;
const AREA: usize = CLASS_COUNT * REGION;
const AREAS: [Area; 3] = [Area::Heap, Area::Frames, Area::Own];
const RESERVED: usize = AREAS.len() * AREA;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Area {
    Heap,
    Frames,
    /// The support's own allocations.
    Own,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub start: usize,
    pub class: usize,
}

/// Free slots of one class, oldest first.
#[derive(Clone, Copy)]
pub struct Queue {
    first: usize,
    last: usize,
    count: usize,
}

#[derive(Clone, Copy)]
struct Region {
    used: usize,
    free: Queue,
}

static BASE: AtomicUsize = AtomicUsize::new(0);
static REGIONS: Lock<[[Region; AREAS.len()]; CLASS_COUNT]> =
    Lock::new([[Region { used: 0, free: Queue::EMPTY }; AREAS.len()]; CLASS_COUNT]);

/// Sixteen bytes apart up to 256, and then four to each doubling.
const SIZES: [usize; CLASS_COUNT] = {
    let (mut sizes, mut class) = ([0; CLASS_COUNT], 0);
    while class < CLASS_COUNT {
        sizes[class] = if class < 16 { (class + 1) * 16 } else { (5 + class % 4) << (2 + class / 4) };
        class += 1;
    }
    sizes
};

/// The smallest class with room for `size` bytes between its head and its tail.
#[inline(always)]
pub fn class_for(size: usize) -> Option<usize> {
    let last = (size < REGION / 2).then(|| size + HEAD + TAIL - 1)?;
    Some(if last < 256 { last / 16 } else { (last.ilog2() as usize - 5) * 4 + (last >> (last.ilog2() - 2)) })
}

/// The dynamic linker may call `malloc` before anything else has run, so the first slot reserves the space.
fn base() -> usize {
    if BASE.load(Ordering::Relaxed) == 0 {
        // Apart, since the two fit in no one gap if the stack has no limit.
        let Some((table, start)) = system::reserve(marks::SIZE).zip(system::reserve(RESERVED)) else {
            system::fail("a checked or traced program needs unlimited address space; see 'ulimit -v'")
        };
        BASE.store(start, Ordering::Relaxed);
        marks::place_at(table);
    }
    BASE.load(Ordering::Relaxed)
}

pub fn reserved() -> Range<usize> {
    base()..base() + RESERVED
}

pub fn prepare() {
    extern "C" fn acquire() {
        REGIONS.acquire();
    }
    extern "C" fn release() {
        // SAFETY: `fork` has called `acquire`.
        unsafe { REGIONS.release() }
    }
    base();
    system::__register_atfork(Some(acquire), Some(release), Some(release), 0);
}

fn nth(area: Area, class: usize, index: usize) -> Slot {
    Slot { start: base() + area as usize * AREA + class * REGION + ALIGNMENT - HEAD + index * SIZES[class], class }
}

#[inline]
pub fn holding(address: usize) -> Option<(Area, Slot)> {
    let offset = address.wrapping_sub(BASE.load(Ordering::Relaxed) + ALIGNMENT - HEAD);
    let (area, class) = (*AREAS.get(offset / AREA)?, offset / REGION % CLASS_COUNT);
    // In units of the alignment, the division has 32 bits, and is faster.
    let units = (offset % REGION / ALIGNMENT) as u32 % (SIZES[class] / ALIGNMENT).clamp(1, u32::MAX as usize) as u32;
    Some((area, Slot { start: address - offset % ALIGNMENT - units as usize * ALIGNMENT, class }))
}

/// A free slot is taken again only once `quarantine` bytes of others have been freed after it. Says whether it is new.
pub fn take(area: Area, class: usize, quarantine: usize) -> Option<(Slot, bool)> {
    REGIONS.with(|regions| {
        let region = &mut regions[class][area as usize];
        if let Some(slot) = region.free.pop(class, quarantine) {
            return Some((slot, false));
        }
        ((region.used + 1) * SIZES[class] < REGION).then(|| {
            region.used += 1;
            (nth(area, class, region.used - 1), true)
        })
    })
}

pub fn give_back(area: Area, slot: Slot) {
    REGIONS.with(|regions| regions[slot.class][area as usize].free.push(slot));
}

/// Every slot that has ever been taken.
pub fn all(area: Area) -> impl Iterator<Item = Slot> {
    (0..CLASS_COUNT).flat_map(move |class| {
        (0..REGIONS.with(|regions| regions[class][area as usize].used)).map(move |index| nth(area, class, index))
    })
}

impl Slot {
    #[inline(always)]
    pub fn starting_at(start: usize) -> Self {
        Self { start, class: (start - BASE.load(Ordering::Relaxed)) / REGION % CLASS_COUNT }
    }

    pub fn size(self) -> usize {
        SIZES[self.class % CLASS_COUNT]
    }

    pub fn tail(self) -> usize {
        self.start + self.size() - TAIL
    }
}

impl Queue {
    pub const EMPTY: Self = Self { first: 0, last: 0, count: 0 };

    #[inline(always)]
    pub fn push(&mut self, slot: Slot) {
        if self.count == 0 {
            self.first = slot.start;
        } else {
            let distance = (slot.start.wrapping_sub(self.last) / ALIGNMENT) as u32;
            // SAFETY: the last slot is free, and so the queue's.
            unsafe { store(Slot { start: self.last, ..slot }.tail() + 4, distance) };
        }
        (self.last, self.count) = (slot.start, self.count + 1);
    }

    /// The oldest, if `quarantine` bytes are younger.
    #[inline(always)]
    pub fn pop(&mut self, class: usize, quarantine: usize) -> Option<Slot> {
        let slot = Slot { start: self.first, class };
        self.count = self.count.checked_sub(1).filter(|younger| younger * slot.size() >= quarantine)?;
        // SAFETY: `push` has written it, unless this slot was the last, when the value is not used.
        let distance = unsafe { load::<u32>(slot.tail() + 4) } as usize * ALIGNMENT;
        let within = slot.start.wrapping_sub(BASE.load(Ordering::Relaxed)) % REGION;
        self.first = slot.start - within + (within + distance) % REGION;
        Some(slot)
    }
}

struct Own;

#[global_allocator]
static OWN: Own = Own;

// SAFETY: a slot is given to one owner at a time.
unsafe impl GlobalAlloc for Own {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = class_for(layout.size()).filter(|_| layout.align() <= ALIGNMENT);
        class.and_then(|class| take(Area::Own, class, 0)).map_or(0, |(slot, _)| slot.start + HEAD) as *mut u8
    }

    unsafe fn dealloc(&self, address: *mut u8, _: Layout) {
        holding(address as usize).into_iter().for_each(|(area, slot)| give_back(area, slot));
    }
}
