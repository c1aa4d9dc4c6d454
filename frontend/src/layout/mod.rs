//! The layout of classes, and the final overriders of their virtual functions.

mod book;
mod empty;
mod hierarchy;
mod itanium;
mod microsoft;
mod microsoft_library;
mod overriders;
mod unknown;
mod virtual_bases;

pub use self::hierarchy::{Hierarchy, Node, NodeId};
pub use self::microsoft_library::library_extent;
pub use self::overriders::{
    FinalOverriders, OverrideKey, Overrider, Overriders, check_overriders, introducers, virtual_functions,
};
use crate::program::{Abi, Class, ClassId, Program, RecordLayout};

/// Lays out a class whose bases, fields, methods and properties are known. A size too large to count saturates, to a
/// figure of at least 2^60.
pub fn lay_out(program: &Program, class: ClassId) -> RecordLayout {
    lay_out_class(program, &program[class])
}

/// The same for a class that need not be in the program, such as one with its fields in another order.
pub fn lay_out_class(program: &Program, class: &Class) -> RecordLayout {
    let layout = match program.abi {
        Abi::Itanium => itanium::lay_out(program, class),
        Abi::MsvcX86 | Abi::MsvcX64 => microsoft_library::resized(program, class, microsoft::lay_out(program, class)),
        Abi::Book | Abi::BookSimple | Abi::BookTable => book::cfront(program, class),
    };
    let direct = class.bases.iter().filter(|base| !base.is_virtual).map(|base| base.class);
    RecordLayout { base_subobjects: count_subobjects(program, direct), ..layout }
}

/// Repeated inheritance can double the number of base subobjects with each class, and each of them is visited.
pub const MAX_BASE_SUBOBJECTS: u64 = 20_000;

/// How many base subobjects a complete object has.
pub fn base_subobjects(program: &Program, layout: &RecordLayout) -> u64 {
    layout.base_subobjects + count_subobjects(program, layout.virtual_base_preorder.iter().copied())
}

/// With a chain of virtual bases, the ABI's tables grow as the cube of its length.
pub const MAX_VIRTUAL_BASE_OFFSETS: u64 = 300_000;

/// How many offsets of virtual bases stand in the construction vtables of a class's virtual bases.
pub fn virtual_base_offsets(program: &Program, layout: &RecordLayout) -> u64 {
    let virtual_bases = |class| program.layout(class).virtual_base_preorder.iter().copied();
    let with_own_bases = layout.virtual_base_preorder.iter().flat_map(|&base| virtual_bases(base).chain([base]));
    with_own_bases.map(|base| virtual_bases(base).len() as u64).sum()
}

fn count_subobjects(program: &Program, bases: impl Iterator<Item = ClassId>) -> u64 {
    bases.map(|base| 1 + program.layout(base).base_subobjects).sum()
}

/// Rounds up to a multiple, or saturates.
fn align_up(offset: u64, align: u64) -> u64 {
    offset.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
