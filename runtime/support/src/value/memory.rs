//! Reading memory that may not be there.

use alloc::vec::Vec;
use core::ffi::c_int;
use core::ops::Range;

use crate::lock::Lock;
use crate::record::{marks, slots};
use crate::system;

pub trait Memory {
    fn read(&self, address: usize, into: &mut [u8]) -> Option<()>;

    /// Whether none of these bytes has been given a value.
    fn is_unset(&self, address: usize, size: usize) -> bool;

    /// Of at most 16 bytes. Nothing if it has no value.
    fn number(&self, address: usize, size: usize) -> Option<u128> {
        let mut bytes = [0; size_of::<u128>()];
        self.read(address, bytes.get_mut(..size)?)?;
        (!self.is_unset(address, size)).then(|| u128::from_le_bytes(bytes))
    }

    fn word(&self, address: usize) -> Option<usize> {
        self.number(address, size_of::<usize>()).map(|word| word as usize)
    }
}

/// The program's memory as it is now.
pub struct Live;

unsafe extern "C" {
    fn process_vm_readv(
        process: c_int,
        to: &[usize; 2],
        one: usize,
        from: &[usize; 2],
        one: usize,
        flags: usize,
    ) -> isize;
    fn dl_iterate_phdr(visit: extern "C" fn(&Module, usize, usize) -> c_int, with: usize) -> c_int;
}

impl Memory for Live {
    /// The record's own space is all mapped. Elsewhere the kernel reads, which refuses where the program would crash.
    fn read(&self, address: usize, into: &mut [u8]) -> Option<()> {
        let (size, end) = (into.len(), address.checked_add(into.len())?);
        if is_recorded(address, end) || Self::is_constant(address, end) {
            // SAFETY: see above.
            into.copy_from_slice(unsafe { system::bytes(address, size) });
            return Some(());
        }
        // SAFETY: it writes only to the slice.
        let count = unsafe {
            process_vm_readv(system::getpid(), &[into.as_mut_ptr() as usize, size], 1, &[address, size], 1, 0)
        };
        (count == size as isize).then_some(())
    }

    fn is_unset(&self, address: usize, size: usize) -> bool {
        // SAFETY: the record's space is all mapped.
        is_recorded(address, address.saturating_add(size)) && unsafe { marks::is_unset(address, size) }
    }
}

pub fn is_recorded(start: usize, end: usize) -> bool {
    slots::reserved().contains(&start) && slots::reserved().contains(&end)
}

/// The read-only segments of the executable, and of the libraries that it started with.
static CONSTANTS: Lock<Vec<Range<usize>>> = Lock::new(Vec::new());

const LOADED: u32 = 1;
const WRITABLE: u32 = 2;
const READABLE: u32 = 4;

#[repr(C)]
struct Module {
    base: usize,
    name: usize,
    segments: *const Segment,
    segment_count: u16,
}

#[repr(C)]
struct Segment {
    kind: u32,
    flags: u32,
    file_offset: usize,
    addresses: [usize; 2],
    file_size: usize,
    size: usize,
    alignment: usize,
}

impl Live {
    pub fn prepare() {
        extern "C" fn visit(module: &Module, _: usize, _: usize) -> c_int {
            // SAFETY: the loader has that many.
            let segments = unsafe { core::slice::from_raw_parts(module.segments, module.segment_count.into()) };
            for segment in
                segments.iter().filter(|it| it.kind == LOADED && it.flags & (READABLE | WRITABLE) == READABLE)
            {
                let start = module.base + segment.addresses[0];
                CONSTANTS.with(|constants| constants.push(start..start + segment.size));
            }
            0
        }
        // SAFETY: the structures are the C library's.
        unsafe { dl_iterate_phdr(visit, 0) };
    }

    /// Such memory was the same at every earlier step.
    pub fn is_constant(start: usize, end: usize) -> bool {
        CONSTANTS.with(|constants| constants.iter().any(|range| range.start <= start && end <= range.end))
    }
}
