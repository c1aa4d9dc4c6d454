//! `glassc lower`: prints the lowered program as C, as Cranelift's form or as assembly.

use std::collections::HashSet;

use glassc_backend::{Listing, Notation};
use glassc_views::c;

use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::{Emit, Lower};
use crate::pipeline;
use crate::unit::{Purpose, Unit};

pub fn lower(flags: &Flags, options: &Lower) -> Result<(), Failure> {
    pipeline::show(flags, &options.file, |unit| print(unit, options))
}

fn print(unit: &mut Unit, options: &Lower) -> Result<String, Failure> {
    // A function that nobody calls may itself call one that nobody defines, and `--full` has to link.
    let purpose = if options.full { Purpose::Print } else { Purpose::Study };
    let program = unit.analyze(purpose)?;
    unit.advise_on_encoding(&program);
    let module = unit.lower(&program, purpose);
    let view = c::Options { full: options.full, mangled: options.mangled, only: options.only.clone() };
    let machine_code = |notation| {
        let selected: HashSet<_> = c::selected_functions(&module, &view).map_err(Failure::of)?.into_iter().collect();
        let select = |function| selected.contains(&function);
        let listing = Listing { notation, mangled: options.mangled };
        let list = |code: &glassc_backend::Options| glassc_backend::listing(&module, code, listing, &select);
        unit.with_code_options(&program, list).map_err(Failure::of)
    };
    let text = match options.emit {
        Emit::C => c::print(&module, &view).map(|listing| listing.to_string()).map_err(Failure::of),
        Emit::Clif => machine_code(Notation::Clif),
        Emit::Asm => machine_code(Notation::Assembly),
    };
    unit.discard((program, module));
    text
}
