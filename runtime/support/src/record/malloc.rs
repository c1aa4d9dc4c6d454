//! The C library's allocation functions, on the record's heap. `operator new` and all other code come here too.

use core::arch::global_asm;
use core::ffi::c_int;

use super::frames;
use super::heap::Block;
use super::origins::{Form, Origin};
use crate::check;
use crate::system::{self, PAGE};

const OUT_OF_MEMORY: c_int = 12;
const INVALID: c_int = 22;

/// Defines each under its name in C. The definition is weak, so a program may still bring its own.
macro_rules! replace {
    ($($name:ident),*) => {$(
        global_asm!(
            concat!(".weak ", stringify!($name)),
            concat!(".type ", stringify!($name), ", @function"),
            concat!(stringify!($name), ": jmp {}"),
            sym $name,
        );
    )*};
}

replace!(malloc, calloc, realloc, free, memalign, aligned_alloc, posix_memalign, valloc, pvalloc, malloc_usable_size);

fn allocate(size: usize, alignment: usize, is_zeroed: bool) -> usize {
    let alignment = alignment.checked_next_power_of_two();
    let block = alignment.and_then(|alignment| Block::allocate(size, alignment, Origin::at(frames::here()), is_zeroed));
    if block.is_none() {
        system::set_errno(OUT_OF_MEMORY);
    }
    block.map_or(0, Block::start)
}

/// The block that the program gives back, unless the pointer is null or wrong.
fn owned(address: usize) -> Option<Block> {
    let block = Block::starting_at(address).filter(|block| block.origin().form != Form::Stack);
    if block.is_none() && address != 0 {
        check::bad_free(address);
    }
    block
}

extern "C" fn malloc(size: usize) -> usize {
    allocate(size, 1, false)
}

extern "C" fn calloc(count: usize, size: usize) -> usize {
    allocate(count.saturating_mul(size), 1, true)
}

extern "C" fn free(address: usize) {
    if let Some(block) = owned(address) {
        block.free();
    }
}

/// The block always moves, so that a pointer to the old one is found out.
extern "C" fn realloc(address: usize, size: usize) -> usize {
    let Some(old) = owned(address) else { return malloc(size) };
    let new = if size == 0 { 0 } else { malloc(size) };
    if new != 0 {
        let kept = size.min(old.size());
        // SAFETY: both blocks are that long.
        unsafe { system::bytes_mut(new, kept).copy_from_slice(system::bytes(address, kept)) };
    }
    if new != 0 || size == 0 {
        old.free();
    }
    new
}

extern "C" fn memalign(alignment: usize, size: usize) -> usize {
    allocate(size, alignment, false)
}

extern "C" fn aligned_alloc(alignment: usize, size: usize) -> usize {
    memalign(alignment, size)
}

extern "C" fn posix_memalign(result: &mut usize, alignment: usize, size: usize) -> c_int {
    if !alignment.is_power_of_two() || alignment < size_of::<usize>() {
        return INVALID;
    }
    match system::unnoticed(|| memalign(alignment, size)) {
        0 => OUT_OF_MEMORY,
        address => {
            *result = address;
            0
        }
    }
}

extern "C" fn valloc(size: usize) -> usize {
    memalign(PAGE, size)
}

extern "C" fn pvalloc(size: usize) -> usize {
    valloc(size.checked_next_multiple_of(PAGE).unwrap_or(usize::MAX))
}

extern "C" fn malloc_usable_size(address: usize) -> usize {
    Block::near(address).map_or(0, Block::size)
}
