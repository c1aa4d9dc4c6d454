//! `glassc lower`: prints the lowered program as C, as Cranelift's form or as assembly.

use std::collections::HashSet;

use glassc_backend::{Listing, Notation};
use glassc_frontend::program::Program;
use glassc_lowering::ir::Module;
use glassc_lowering::merge::{Use, merge};
use glassc_views::c;

use super::view;
use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::{Emit, Lower};
use crate::unit::Unit;

pub fn lower(flags: &Flags, options: &Lower) -> Result<(), Failure> {
    let flags = &view::with_sources(flags, &options.sources.files, options.sources.project.as_deref())?;
    let Lower { full, mangled, no_unwinding, ref only, .. } = *options;
    let shown = &c::Options { full, mangled, hides_unwinding: no_unwinding, only: only.clone() };
    let notation = match options.emit {
        Emit::C => None,
        Emit::Clif => Some(Notation::Clif),
        Emit::Asm => Some(Notation::Assembly),
    };
    let study = |unit: &mut Unit| {
        let program = unit.analyze(view::purpose(shown))?;
        unit.advise_on_encoding(&program);
        let module = view::lowered(unit, &program, shown);
        let code = notation.map(|notation| machine_code(unit, &program, &module, shown, notation)).transpose()?;
        unit.discard(program);
        Ok((module, code))
    };
    view::show(flags, study, |sources| {
        let (modules, code): (_, Vec<_>) = sources.into_iter().unzip();
        let module = merge(modules, if full { Use::Compiling } else { Use::Reading });
        let text = match notation {
            None => c::print(&module, shown).map(|listing| listing.to_string()),
            Some(_) => c::check_names(&module, shown).map(|()| Vec::from_iter(code.into_iter().flatten()).concat()),
        };
        std::mem::forget(module);
        text.map_err(Failure::of)
    })
}

fn machine_code(
    unit: &Unit,
    program: &Program,
    module: &Module,
    shown: &c::Options,
    notation: Notation,
) -> Result<String, Failure> {
    let selected: HashSet<_> = c::selected_functions(module, shown).collect();
    let (listing, select) = (Listing { notation, mangled: shown.mangled }, |function| selected.contains(&function));
    let list = |code: &glassc_backend::Options| glassc_backend::listing(module, code, listing, &select);
    unit.with_code_options(program, list).map_err(Failure::of)
}
