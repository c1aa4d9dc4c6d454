//! The layout of classes, and the final overriders of their virtual functions.

mod book;
mod empty;
mod hierarchy;
mod itanium;
mod microsoft;
mod overriders;
mod virtual_bases;

pub use self::hierarchy::{Hierarchy, Node, NodeId};
pub use self::overriders::{
    FinalOverriders, OverrideKey, Overrider, Overriders, check_overriders, introducers, virtual_functions,
};
use crate::program::{Abi, Class, ClassId, Program, RecordLayout};

/// Lays out a class whose bases, fields, methods and properties are known. A size too large to count saturates, to a
/// figure of at least [`MAX_SIZE`].
pub fn lay_out(program: &Program, class: ClassId) -> RecordLayout {
    lay_out_class(program, &program[class])
}

/// The same for a class that need not be in the program, such as one with its fields in another order.
pub fn lay_out_class(program: &Program, class: &Class) -> RecordLayout {
    match program.abi {
        Abi::Itanium => itanium::lay_out(program, class),
        Abi::MsvcX86 | Abi::MsvcX64 => microsoft::lay_out(program, class),
        Abi::Book | Abi::BookSimple | Abi::BookTable => book::cfront(program, class),
    }
}

/// Offsets are counted in bits, so no class may be as large as this.
pub const MAX_SIZE: u64 = 1 << 60;

/// Rounds up to a multiple, or saturates.
fn align_up(offset: u64, align: u64) -> u64 {
    offset.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
