//! `glassc lower`: prints the lowered program as C, as Cranelift's form or as assembly.

use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::Lower;
use crate::pipeline;

pub fn lower(flags: &Flags, options: &Lower) -> Result<(), Failure> {
    pipeline::show(flags, &options.file, |unit| {
        let _program = unit.analyze()?;
        Err(Failure::of("this view is not connected yet"))
    })
}
