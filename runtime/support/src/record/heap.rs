//! The program's heap. A block has a word before it, and a marked gap after it. A freed block keeps its bytes and its
//! history until many others of its size have been freed.

use super::origins::Origin;
use super::slots::{self, ALIGNMENT, Area, HEAD, Slot, TAIL};
use super::{Object, Storage, frames, journal, marks};
use crate::system::{self, load, store};

/// For each size of slot.
const QUARANTINE: usize = 2 << 20;
/// A block of this size gives its pages back when it is freed, and only this much of it is then marked.
const LARGE: usize = 256 << 10;
/// The kernel might refuse this much.
const HUGE: usize = 256 << 20;
const WIDEST_GAP: usize = 1024;

const SIZE_BITS: u32 = 36;
const ORIGIN_SHIFT: u32 = 48;
const ALIGNMENT_SHIFT: u32 = 40;
const IS_FREED: u64 = 1 << SIZE_BITS;
/// For the search for leaks.
const IS_REACHED: u64 = 2 << SIZE_BITS;

/// A slot of the heap, with its first word. That is never zero, as it holds the logarithm of the alignment.
#[derive(Clone, Copy)]
pub struct Block {
    slot: Slot,
    head: u64,
}

impl Block {
    pub fn allocate(size: usize, alignment: usize, origin: Origin, is_zeroed: bool) -> Option<Self> {
        let alignment = alignment.max(ALIGNMENT);
        let class = slots::class_for(size.checked_add(alignment - ALIGNMENT)?)?;
        let (slot, is_new) =
            (size < HUGE || system::would_grant(size)).then(|| slots::take(Area::Heap, class, QUARANTINE))??;
        let head = size as u64 | u64::from(alignment.ilog2()) << ALIGNMENT_SHIFT;
        let block = Self { slot, head }.with_origin(origin);
        let (start, end) = (block.start(), block.start() + size);
        if is_new || alignment > ALIGNMENT {
            marks::suspect(slot.start, (start - slot.start).min(WIDEST_GAP));
        }
        marks::suspect(end, (slot.tail() + TAIL - end).min(WIDEST_GAP));
        if slot.size() < LARGE {
            marks::clear(start, size);
        } else if !is_new {
            marks::clear(start, size.min(LARGE));
        }
        if is_zeroed && !is_new && slot.size() < LARGE {
            // SAFETY: the block is not yet the program's.
            unsafe { system::bytes_mut(start, size).fill(0) };
        }
        journal::allocated(start);
        Some(block)
    }

    pub fn free(self) {
        self.with_head(self.head | IS_FREED);
        marks::suspect(self.start(), self.size().min(LARGE));
        // SAFETY: the program has given the block up.
        unsafe {
            if self.slot.size() >= LARGE {
                system::discard(self.slot.start + HEAD, self.slot.size() - HEAD - TAIL);
            }
            store(self.slot.tail(), Origin::at(frames::here()).number());
        }
        journal::freed();
        slots::give_back(Area::Heap, self.slot);
    }

    #[inline]
    pub fn in_slot(slot: Slot) -> Option<Self> {
        // SAFETY: a slot that was never taken holds zeroes.
        let head = unsafe { load(slot.start) };
        (head != 0).then_some(Self { slot, head })
    }

    /// The block that holds an address, or has it in its gap.
    #[inline]
    pub fn near(address: usize) -> Option<Self> {
        slots::holding(address).filter(|&(area, _)| area == Area::Heap).and_then(|(_, slot)| Self::in_slot(slot))
    }

    /// The live block that starts at an address.
    #[inline]
    pub fn starting_at(address: usize) -> Option<Self> {
        Self::near(address).filter(|block| block.start() == address && !block.is_freed())
    }

    pub fn all_live() -> impl Iterator<Item = Self> {
        slots::all(Area::Heap).filter_map(Self::in_slot).filter(|block| !block.is_freed())
    }

    pub fn start(self) -> usize {
        let mask = (1 << (self.head >> ALIGNMENT_SHIFT & 63)) - 1;
        (self.slot.start + HEAD + mask) & !mask
    }

    pub fn size(self) -> usize {
        (self.head % (1 << SIZE_BITS)) as usize
    }

    pub fn bytes(self) -> core::ops::Range<usize> {
        self.start()..self.start() + self.size()
    }

    /// Whether it is live, and has these bytes.
    pub fn holds(self, address: usize, size: usize) -> bool {
        !self.is_freed() && size <= self.size() && address.wrapping_sub(self.start()) <= self.size() - size
    }

    pub fn ends_at(self, address: usize) -> bool {
        !self.is_freed() && self.bytes().end == address
    }

    pub fn is_freed(self) -> bool {
        self.head & IS_FREED != 0
    }

    pub fn is_reached(self) -> bool {
        self.head & IS_REACHED != 0
    }

    pub fn set_reached(self) {
        self.with_head(self.head | IS_REACHED);
    }

    pub fn origin(self) -> Origin {
        Origin::numbered((self.head >> ORIGIN_SHIFT) as u16)
    }

    pub fn with_origin(self, origin: Origin) -> Self {
        self.with_head((self.head % (1 << ORIGIN_SHIFT)) | u64::from(origin.number()) << ORIGIN_SHIFT)
    }

    fn with_head(self, head: u64) -> Self {
        // SAFETY: the word is the record's own.
        unsafe { store(self.slot.start, head) };
        Self { head, ..self }
    }

    pub fn object(self) -> Object {
        let origin = self.origin();
        Object {
            address: self.start(),
            size: self.size(),
            ty: origin.ty,
            offset: origin.offset as usize,
            name: "",
            storage: Storage::Heap(origin.form),
            made: origin.site,
            is_gone: self.is_freed(),
            // SAFETY: `free` has written it.
            ended: self.is_freed().then(|| Origin::numbered(unsafe { load(self.slot.tail()) }).site).flatten(),
        }
    }
}
