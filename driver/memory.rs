//! The heap of the `glassc` command.
//!
//! A build is over in milliseconds, and most of what an allocator costs it is the kernel's work for each fresh page.
//! A general allocator gives each size and thread pages of their own, which spreads a small build over 12 MB. Here
//! blocks of all sizes lie end to end. Rust tells the size of a block that is freed, so no block has a header, and each
//! waits in a list for the next request of its size.
//!
//! Huge pages are not asked for: in a virtual machine that gives free memory back to its host, one can take 5 ms.

#![allow(unsafe_code, reason = "an allocator hands out raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{self, null_mut};
use std::sync::{Mutex, PoisonError};

/// The address space that is reserved at a time.
const REGION: usize = 16 << 20;
/// What a thread takes of a region, to cut small blocks from without a lock.
const STRIP: usize = 32 << 10;
/// A larger block is a mapping of its own, which grows without a copy and goes back to the system when freed.
const LARGEST_LISTED: usize = 1 << 20;
/// Every block is aligned to this, and up to `LARGEST_EVEN` the sizes go in these steps.
const GRAIN: usize = 16;
const LARGEST_EVEN: usize = 256;
/// Above that, each doubling has four sizes.
const STEP_BITS: u32 = 2;
const CLASSES: usize = Class::of(LARGEST_LISTED).index + 1;

pub struct Heap;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Class {
    index: usize,
    size: usize,
}

impl Class {
    #[inline]
    const fn of(size: usize) -> Class {
        if size <= LARGEST_EVEN {
            let index = size.div_ceil(GRAIN);
            return Class { index, size: index * GRAIN };
        }
        let doubling = (size - 1).ilog2();
        let steps = ((size - 1) >> (doubling - STEP_BITS)) + 1;
        let earlier = LARGEST_EVEN / GRAIN + ((doubling - LARGEST_EVEN.ilog2()) << STEP_BITS) as usize;
        Class { index: earlier + steps - (1 << STEP_BITS), size: steps << (doubling - STEP_BITS) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Listed(Class),
    /// With its length.
    Mapped(usize),
    Overaligned,
}

impl Home {
    #[inline]
    fn of(size: usize, align: usize) -> Home {
        match size {
            _ if align > GRAIN => Home::Overaligned,
            ..=LARGEST_LISTED => Home::Listed(Class::of(size)),
            _ => Home::Mapped(size.next_multiple_of(LARGEST_LISTED)),
        }
    }
}

/// Memory that has not been handed out yet.
#[derive(Clone, Copy)]
struct Fresh {
    start: *mut u8,
    length: usize,
}

// SAFETY: nothing else refers to the memory.
unsafe impl Send for Fresh {}

impl Fresh {
    const NONE: Fresh = Fresh { start: null_mut(), length: 0 };

    fn cut(&mut self, size: usize) -> Option<*mut u8> {
        let block = self.start;
        *self = Fresh { length: self.length.checked_sub(size)?, start: block.wrapping_add(size) };
        Some(block)
    }
}

static REGION_IN_USE: Mutex<Fresh> = Mutex::new(Fresh::NONE);

thread_local! {
    static STRIP_IN_USE: Cell<Fresh> = const { Cell::new(Fresh::NONE) };
    /// The last block of each class that this thread has freed. Each holds the address of the one before.
    static FREED: [Cell<*mut u8>; CLASSES] = const { [const { Cell::new(null_mut()) }; CLASSES] };
}

// SAFETY: a block is cut once from memory that stays mapped, and is then either in use or in one thread's list. `Home`
// is a function of the layout, so a block goes back to where it came from.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Home::of(layout.size(), layout.align()) {
            Home::Listed(class) => FREED.with(|freed| {
                let block = freed[class.index].get();
                if block.is_null() {
                    return cut_from_strip(class.size).unwrap_or_default();
                }
                // SAFETY: `dealloc` left a pointer there.
                freed[class.index].set(unsafe { block.cast::<*mut u8>().read() });
                block
            }),
            Home::Mapped(length) => map(length).unwrap_or_default(),
            // SAFETY: the caller's promises are passed on.
            Home::Overaligned => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up the block, which has room for a pointer and came from this home.
        unsafe {
            match Home::of(layout.size(), layout.align()) {
                Home::Listed(class) => {
                    FREED.with(|freed| block.cast::<*mut u8>().write(freed[class.index].replace(block)))
                }
                Home::Mapped(length) => _ = libc::munmap(block.cast(), length),
                Home::Overaligned => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on, and the block has that size. A new mapping is zero already.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() && !matches!(Home::of(layout.size(), layout.align()), Home::Mapped(_)) {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the block has `layout`, and that `size` makes a valid one with its alignment.
        unsafe {
            match (Home::of(layout.size(), layout.align()), Home::of(size, layout.align())) {
                (old, new) if old == new && old != Home::Overaligned => block,
                (Home::Mapped(old), Home::Mapped(new)) => {
                    unless_failed(libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE)).unwrap_or_default()
                }
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[inline]
fn cut_from_strip(size: usize) -> Option<*mut u8> {
    let mut strip = STRIP_IN_USE.get();
    if strip.length < size {
        if size > STRIP / 8 {
            return cut_from_region(size);
        }
        strip = Fresh { start: cut_from_region(STRIP)?, length: STRIP };
    }
    let block = strip.cut(size);
    STRIP_IN_USE.set(strip);
    block
}

#[cold]
fn cut_from_region(size: usize) -> Option<*mut u8> {
    let mut region = REGION_IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    if region.length < size {
        *region = Fresh { start: map(REGION)?, length: REGION };
    }
    region.cut(size)
}

#[cold]
fn map(length: usize) -> Option<*mut u8> {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the mapping replaces no other.
    unless_failed(unsafe { libc::mmap(null_mut(), length, access, kind, -1, 0) })
}

fn unless_failed(mapping: *mut libc::c_void) -> Option<*mut u8> {
    (mapping != libc::MAP_FAILED).then_some(mapping.cast())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_gets_the_least_class_that_holds_it() {
        let mut last = Class::of(0);
        for size in 1..=LARGEST_LISTED {
            let class = Class::of(size);
            assert!(class.size >= size && class.size.is_multiple_of(GRAIN), "{size}");
            assert!(if size <= last.size { class == last } else { class.index == last.index + 1 }, "{size}");
            last = class;
        }
    }

    #[test]
    fn blocks_keep_their_bytes_as_they_grow_shrink_and_change_threads() {
        let churn = |seed: u64, mut blocks: Vec<(u8, Vec<u8>)>| {
            let mut random = fastrand::Rng::with_seed(seed);
            for _ in 0..1000 {
                let (bits, place) = (random.u32(..23), random.usize(..blocks.len()));
                let (size, (mark, block)) = (random.usize(..1 << bits), &mut blocks[place]);
                assert!(*block == vec![*mark; block.len()]);
                if random.bool() {
                    *block = vec![0; size];
                    assert!(block.iter().step_by(61).all(|&byte| byte == 0));
                    block.clear();
                }
                block.extend(vec![*mark; size.saturating_sub(block.len())]);
                block.truncate(size);
                block.shrink_to_fit();
            }
            blocks
        };
        let blocks = churn(1, (1..100).map(|mark| (mark, Vec::new())).collect());
        churn(3, std::thread::spawn(move || churn(2, blocks)).join().unwrap());
    }
}
