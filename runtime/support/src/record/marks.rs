//! One bit for each byte of the address space. An access to unmarked bytes is right. Marked ones lie between objects,
//! have gone, or have no value, and only the record can say which. So a mark that is out of date costs time, never an
//! alarm, and neither threads nor unchecked code need keep the marks exact.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::system::{self, ADDRESS_LIMIT, PAGE, load, store};

pub const SIZE: usize = ADDRESS_LIMIT / 8 + PAGE;
/// The marks of this many bytes fit one word, wherever they start.
pub const WORD: usize = 56;

/// What a byte without a value holds, by its address. It is no `bool`, no pointer and no text.
const FILLING: [u8; 4] = [0xf5, 0xc1, 0xa7, 0xfb];

static START: AtomicUsize = AtomicUsize::new(0);

pub(super) fn place_at(start: usize) {
    START.store(start, Ordering::Relaxed);
}

#[inline(always)]
fn home(address: usize) -> usize {
    START.load(Ordering::Relaxed) + address % ADDRESS_LIMIT / 8
}

#[inline(always)]
fn ones(count: usize) -> u64 {
    (1 << count) - 1
}

/// The marks of at most a [`WORD`] of bytes.
#[inline(always)]
pub fn get(address: usize, size: usize) -> u64 {
    // SAFETY: every address has its mark.
    unsafe { load::<u64>(home(address)) >> (address % 8) & ones(size) }
}

#[inline(always)]
pub fn put(address: usize, size: usize, bits: u64) {
    // SAFETY: every address has its mark.
    unsafe { store(home(address), load::<u64>(home(address)) & !(ones(size) << (address % 8)) | bits << (address % 8)) }
}

fn words(address: usize, size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).step_by(WORD).map(move |offset| (address + offset, WORD.min(size - offset)))
}

#[inline]
pub fn set(address: usize, size: usize) {
    if size <= WORD { put(address, size, ones(size)) } else { fill(address, size, u8::MAX) }
}

#[inline]
pub fn clear(address: usize, size: usize) {
    if size <= WORD { put(address, size, 0) } else { fill(address, size, 0) }
}

fn fill(address: usize, size: usize, bits: u8) {
    let (first, last) = (address.next_multiple_of(8), (address + size) / 8 * 8);
    for (start, end) in [(address, first), (last, address + size)] {
        put(start, end - start, u64::from(bits) & ones(end - start));
    }
    // SAFETY: every address has its mark.
    unsafe { system::bytes_mut(home(first), (last - first) / 8).fill(bits) }
}

/// Like [`clear`], but spends no memory on marks that were never set.
pub fn clear_any(address: usize, size: usize) {
    words(address, size).filter(|&(start, size)| get(start, size) != 0).for_each(|(start, size)| put(start, size, 0));
}

pub fn first(address: usize, size: usize) -> Option<usize> {
    words(address, size).find_map(|(start, size)| {
        let bits = get(start, size);
        (bits != 0).then(|| start + bits.trailing_zeros() as usize)
    })
}

pub fn are_all_set(address: usize, size: usize) -> bool {
    words(address, size).all(|(start, size)| get(start, size) == ones(size))
}

pub fn copy(to: usize, from: usize, size: usize) {
    words(from, size).for_each(|(start, size)| put(to + (start - from), size, get(start, size)));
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
    set(address, size);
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
    for (start, size) in words(address, size).filter(|&(start, size)| get(start, size) != 0) {
        let is_filled = |offset: &usize| unsafe { load::<u8>(start + offset) } == FILLING[(start + offset) % 4];
        put(start, size, get(start, size) & (0..size).filter(is_filled).fold(0, |bits, offset| bits | 1 << offset));
    }
}

/// Checked code has not stored to them, as the marks say, and no other code has, as the filling says.
///
/// # Safety
/// They are readable.
pub unsafe fn is_unset(address: usize, size: usize) -> bool {
    are_all_set(address, size) && (address..address + size).all(|at| unsafe { load::<u8>(at) } == filling(at))
}

pub fn filling(address: usize) -> u8 {
    FILLING[address % 4]
}
