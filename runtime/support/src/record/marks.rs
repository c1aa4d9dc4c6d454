//! Two bits for each byte of the address space. An access to unmarked bytes is right. One mark says that the byte has
//! no value, which holds only while it still has the filling. The other says that it may lie between objects or have
//! gone, which only the record can confirm. So a mark that is out of date costs time, never an alarm, and neither
//! threads nor unchecked code need keep the marks exact.
//!
//! They are reached by aligned words only, since a load that overlaps a recent store must wait for it.

use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering};

pub use crate::parts::{SUSPECT_MARKS as SUSPECT, UNSET_MARKS as UNSET};
use crate::system::{self, ADDRESS_LIMIT, PAGE, load, store};

pub const SIZE: usize = ADDRESS_LIMIT / 4 + PAGE;
/// The marks of this many bytes fill one word.
pub const WORD: usize = 32;

/// An address below this is a null pointer with the offset of a member.
pub const NULL_REACH: usize = 16 * PAGE;

/// What a byte without a value holds, by its address. It is no `bool`, no pointer and no text.
const FILLING: [u8; 4] = [0xf5, 0xc1, 0xa7, 0xfb];
const FILLED_WORD: u64 = u32::from_le_bytes(FILLING) as u64 * 0x1_0000_0001;

/// Checked code reads the marks too (`lowering/src/check/marks.rs`).
#[unsafe(export_name = "__glassc_marks")]
static START: AtomicUsize = AtomicUsize::new(0);

pub(super) fn place_at(start: usize) {
    START.store(start, Ordering::Relaxed);
    // Where a null pointer leads, and one that was never set.
    suspect(0, NULL_REACH);
    suspect(FILLED_WORD as usize, PAGE);
}

pub fn table() -> Range<usize> {
    START.load(Ordering::Relaxed)..START.load(Ordering::Relaxed) + SIZE
}

/// Some of the marks in one word.
#[derive(Clone, Copy)]
pub struct Stretch {
    home: usize,
    mask: u64,
}

impl Stretch {
    /// As many of a [`WORD`] of bytes as share the word of the first. That is all of an aligned scalar.
    #[inline(always)]
    pub fn of(address: usize, size: usize) -> Self {
        Self { home: home(address), mask: ones(size) << shift(address) }
    }

    #[inline(always)]
    pub fn get(self) -> u64 {
        // SAFETY: every address has its marks.
        unsafe { load::<u64>(self.home) & self.mask }
    }

    #[inline(always)]
    pub fn put(self, bits: u64) {
        // SAFETY: every address has its marks.
        unsafe { store(self.home, load::<u64>(self.home) & !self.mask | bits & self.mask) }
    }

    #[inline(always)]
    fn add(self, bits: u64) {
        // SAFETY: every address has its marks.
        unsafe { store(self.home, load::<u64>(self.home) | bits & self.mask) }
    }
}

#[inline(always)]
fn home(address: usize) -> usize {
    START.load(Ordering::Relaxed) + address % ADDRESS_LIMIT / WORD * size_of::<u64>()
}

#[inline(always)]
fn shift(address: usize) -> usize {
    address % WORD * 2
}

#[inline(always)]
fn ones(size: usize) -> u64 {
    static ONES: [u64; WORD + 1] = {
        let (mut ones, mut size) = ([0; WORD + 1], 1);
        while size <= WORD {
            ones[size] = ones[size - 1] << 2 | 3;
            size += 1;
        }
        ones
    };
    ONES[size.min(WORD)]
}

/// Goes through the marks of a range until `visit` gives something.
#[inline(always)]
fn search<T>(address: usize, size: usize, mut visit: impl FnMut(Stretch) -> Option<T>) -> Option<T> {
    let mut stretch = Stretch { home: home(address), mask: u64::MAX << shift(address) };
    let mut end = address % WORD + size;
    while end > WORD {
        if let Some(found) = visit(stretch) {
            return Some(found);
        }
        (stretch, end) = (Stretch { home: stretch.home + size_of::<u64>(), mask: u64::MAX }, end - WORD);
    }
    visit(Stretch { mask: stretch.mask & ones(end), ..stretch })
}

#[inline(always)]
fn for_each(address: usize, size: usize, visit: impl Fn(Stretch)) {
    search(address, size, |stretch| {
        visit(stretch);
        None::<()>
    });
}

/// The marks of at most a [`WORD`] of bytes, with those of the first in the lowest bits.
#[inline(always)]
pub fn get(address: usize, size: usize) -> u64 {
    // SAFETY: every address has its marks, and a page follows the last.
    let [low, high] = [0, size_of::<u64>()].map(|offset| unsafe { load::<u64>(home(address) + offset) });
    (low >> shift(address) | high << 1 << (63 - shift(address))) & ones(size)
}

#[inline(always)]
pub fn put(address: usize, size: usize, bits: u64) {
    for_each(address, size, |stretch| stretch.put(bits.rotate_left(shift(address) as u32)));
}

/// Whether the byte at this index is marked as unset, among those that [`get`] has given.
pub fn has_unset(bits: u64, index: usize) -> bool {
    (bits & UNSET) >> shift(index) & 3 != 0
}

#[inline(always)]
pub fn suspect(address: usize, size: usize) {
    for_each(address, size, |stretch| stretch.add(SUSPECT));
}

#[inline(always)]
pub fn clear(address: usize, size: usize) {
    for_each(address, size, |stretch| stretch.put(0));
}

/// Like [`clear`], but spends no memory on marks that were never set.
pub fn clear_any(address: usize, size: usize) {
    for_each(address, size, |stretch| {
        if stretch.get() != 0 {
            stretch.put(0);
        }
    });
}

/// The first byte with one of these marks.
#[inline(always)]
pub fn first(address: usize, size: usize, marks: u64) -> Option<usize> {
    search(address, size, |stretch| {
        let (bits, start) = (stretch.get() & marks, (stretch.home - home(0)) / size_of::<u64>() * WORD);
        (bits != 0).then(|| start + bits.trailing_zeros() as usize / 2)
    })
}

pub fn all_have(address: usize, size: usize, mark: u64) -> bool {
    search(address, size, |stretch| (stretch.get() & mark != stretch.mask & mark).then_some(())).is_none()
}

fn pieces(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size.div_ceil(WORD)).map(move |index| (index * WORD, WORD.min(size - index * WORD)))
}

pub fn copy_unset(to: usize, from: usize, size: usize) {
    pieces(size).for_each(|(offset, size)| put(to + offset, size, get(from + offset, size) & UNSET));
}

/// Takes the value from these bytes.
///
/// # Safety
/// They are writable, and the program may not rely on what they hold.
pub unsafe fn make_unset(address: usize, size: usize) {
    let word = u32::from_le_bytes(FILLING).rotate_right(address as u32 % 4 * 8).to_le_bytes();
    let (words, rest) = unsafe { system::bytes_mut(address, size) }.as_chunks_mut();
    words.fill(word);
    rest.iter_mut().zip(word).for_each(|(byte, filling)| *byte = filling);
    put(address, size, UNSET);
}

/// The same, and quicker for a small variable.
///
/// # Safety
/// It also starts at a multiple of 16, and the bytes up to the next after its end are nobody's.
#[inline(always)]
pub unsafe fn make_variable_unset(address: usize, size: usize) {
    // SAFETY: the caller's promise. A volatile store keeps the loop as short as it is written.
    (0..size.div_ceil(8)).for_each(|index| unsafe {
        (address as *mut u64).add(index).write_volatile(FILLED_WORD);
    });
    put(address, size, UNSET);
}

/// Whether a pointer is a copy of bytes that were never set, perhaps with a member's offset added.
pub fn is_filling(pointer: usize) -> bool {
    pointer >> 32 == u32::from_le_bytes(FILLING) as usize
}

/// Drops the marks of the bytes that unchecked code has stored to.
///
/// # Safety
/// They are readable.
pub unsafe fn refresh(address: usize, size: usize) {
    for (start, size) in pieces(size).map(|(offset, size)| (address + offset, size)) {
        if let bits @ 1.. = get(start, size) {
            let filled = (0..size).filter(|offset| unsafe { load::<u8>(start + offset) } == filling(start + offset));
            put(start, size, bits & filled.fold(0, |mask, offset| mask | 3 << shift(offset)));
        }
    }
}

/// Checked code has not stored to them, as the marks say, and no other code has, as the filling says.
///
/// # Safety
/// They are readable.
pub unsafe fn is_unset(address: usize, size: usize) -> bool {
    all_have(address, size, UNSET) && (address..address + size).all(|at| unsafe { load::<u8>(at) } == filling(at))
}

pub fn filling(address: usize) -> u8 {
    FILLING[address % 4]
}
