//! Arrays of variable length, and what `alloca` gives. They are blocks of the heap here, so that they have gaps.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::UnsafeCell;

use super::allocation::make_unset;
use super::memory;
use crate::fault::Fault;
use crate::record::heap::Block;
use crate::record::origins::{Form, Origin};
use crate::site::Site;
use crate::start::is_enabled;
use crate::{parts, system, thread};

/// A thread's, oldest first.
#[allow(clippy::box_collection)] // Zeroes are no `Vec`.
pub struct StackArrays(UnsafeCell<Option<Box<Vec<Block>>>>);

fn with_stack_arrays<T>(work: impl FnOnce(&mut Vec<Block>) -> T) -> T {
    // SAFETY: only this thread has them, and `work` calls no code of the program's.
    work(unsafe { &mut *memory().stack_arrays.0.get() }.get_or_insert_default())
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_stack_mark() -> usize {
    with_stack_arrays(|arrays| arrays.len())
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_stack_array(size: usize, site: Option<&'static Site>) -> usize {
    if (size as isize) < 0 {
        Fault::new(site, "the length of this array is negative".into()).raise();
    }
    thread::current().stack.grow(size);
    let origin = Origin { form: Form::Stack, ..Origin::at(site) };
    let Some(block) = Block::allocate(size, 1, origin, false) else { system::fail("the stack is too large") };
    if is_enabled(parts::UNSET) {
        make_unset(block.start(), size);
    }
    with_stack_arrays(|arrays| arrays.push(block));
    block.start()
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_stack_release(mark: usize) {
    while let Some(block) = with_stack_arrays(|arrays| (arrays.len() > mark).then(|| arrays.pop()).flatten()) {
        thread::current().stack.shrink(block.size());
        block.free();
    }
}
