//! The checks that `lowering/src/check` calls. Each asks the record, and raises a fault only on what is recorded there.

mod accesses;
mod allocation;
mod arithmetic;
mod bounds;
mod c_strings;
mod casts;
mod containers;
mod ended;
mod history;
pub mod leaks;
mod owners;
mod stack_arrays;
mod subobjects;
mod wording;

use core::cell::Cell;

pub use self::allocation::bad_free;

/// What the checks remember of one thread. It starts as zeroes.
pub struct Memory {
    /// Where the value that is being copied comes from, if some of it was never set.
    copied_from: Cell<usize>,
    /// The size and the marks of the last such value that was read to be passed or returned.
    in_transit: Cell<(usize, u64)>,
    extents: bounds::Extents,
    containers: containers::Recent,
    history: history::History,
    stack_arrays: stack_arrays::StackArrays,
}

fn memory() -> &'static Memory {
    &crate::thread::current().checks
}
