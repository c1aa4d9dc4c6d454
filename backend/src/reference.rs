//! The things that machine code can name. They become symbols only when the object is laid out, so that functions can
//! be compiled apart from one another.

use glassc_lowering::ir::{FunctionId, GlobalId};

use crate::routine::Routine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reference<'a> {
    Function(FunctionId),
    Global(GlobalId),
    /// Read-only bytes with no name.
    Constant {
        bytes: &'a [u8],
        align: u8,
    },
    /// A function of libc, libgcc or libstdc++ that the lowered form does not mention.
    Library(&'static str),
    Routine(Routine),
    /// The routine for one of the module's `asm` statements.
    Assembly(u32),
}
