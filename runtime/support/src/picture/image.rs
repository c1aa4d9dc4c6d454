//! A copy of a block's bytes, with the marks that tell which of them have no value.

use alloc::vec::Vec;

use crate::record::marks::{self, WORD};
use crate::system;

/// The bytes that are compared, and sent on, as one.
const STRIDE: usize = 7 * WORD;

#[derive(Default)]
pub struct Image {
    pub bytes: Vec<u8>,
    /// One for each [`WORD`] of bytes.
    marks: Vec<u64>,
}

/// A changed stretch of an image.
pub struct Patch {
    offset: usize,
    pub bytes: Vec<u8>,
    marks: [u64; STRIDE / WORD],
}

impl Image {
    /// Of a larger block only the start is shown.
    pub const MOST_BYTES: usize = 150 * STRIDE;

    /// Brings it up to date, and gives the work that this took.
    ///
    /// # Safety
    /// The block is readable.
    pub unsafe fn refresh(&mut self, address: usize, size: usize, mut changed: impl FnMut(Patch)) -> usize {
        let live = unsafe { system::bytes(address, size.min(Self::MOST_BYTES)) };
        let mut work = 1;
        for (offset, bytes) in (0..).step_by(STRIDE).zip(live.chunks(STRIDE)) {
            let mut marks = [0; STRIDE / WORD];
            for ((start, word), marks) in (address + offset..).step_by(WORD).zip(bytes.chunks(WORD)).zip(&mut marks) {
                *marks = marks::get(start, word.len());
            }
            let known = (
                self.bytes.get(offset..offset + bytes.len()),
                self.marks.get(offset / WORD..offset / WORD + marks.len()),
            );
            if known != (Some(bytes), Some(&marks[..])) {
                let patch = Patch { offset, bytes: bytes.into(), marks };
                self.apply(&patch);
                changed(patch);
                work += 20;
            }
            work += 2;
        }
        work
    }

    pub fn apply(&mut self, Patch { offset, bytes, marks }: &Patch) {
        overwrite(&mut self.bytes, *offset, bytes);
        overwrite(&mut self.marks, offset / WORD, marks);
    }

    /// Whether no byte in this range has a value, if the block lies at `address`.
    pub fn is_unset(&self, address: usize, offset: usize, size: usize) -> bool {
        (offset..offset + size).all(|at| {
            self.bytes.get(at) == Some(&marks::filling(address + at))
                && marks::has_unset(self.marks[at / WORD], at % WORD)
        })
    }
}

fn overwrite<T: Copy + Default>(list: &mut Vec<T>, start: usize, items: &[T]) {
    list.resize(list.len().max(start + items.len()), T::default());
    list[start..start + items.len()].copy_from_slice(items);
}
