//! Optimises the sources of one executable together, so that calls from one into another are inlined and devirtualised.

use glassc_lowering::ir::Module;
use glassc_lowering::{merge, optimize, unwinding};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::flags::{Flags, Language};
use crate::unit::{Purpose, Unit};

/// A source that is lowered, and no more.
pub struct Part {
    name: String,
    module: Module,
    options: optimize::Options,
    has_system_library: bool,
}

/// Debug information and the check each describe one source. And if anything goes wrong, the sources are read again.
pub fn is_possible(flags: &Flags) -> bool {
    let code = || flags.sources().filter(|source| source.language != Language::Header);
    flags.optimize
        && !flags.debug
        && flags.checks() == 0
        && flags.code_inputs() == Some(code().count())
        && code().count() > 1
        && code().all(|source| source.flags.is_none() && source.path != *"-" && source.path.is_file())
}

pub fn prepare(unit: &mut Unit) -> Result<Option<Part>, Failure> {
    if unit.source.language == Language::Header {
        return Ok(None);
    }
    let program = unit.analyze(Purpose::Build)?;
    // The merger knows a record by its name.
    let lowering = glassc_lowering::Options { readable_names: true, ..unit.lowering_options(&program, Purpose::Build) };
    Ok(Some(Part {
        name: program.sources.main_name().to_owned(),
        module: glassc_lowering::lower(&program, &lowering),
        options: unit.optimizer_options(&program, Purpose::Build),
        has_system_library: program.sources.has_system_library,
    }))
}

/// The objects, by name. `None` for a fault, which only a build of each source by itself can put into words.
pub fn compile(flags: &Flags, parts: Vec<Part>) -> Option<Vec<(String, Vec<u8>)>> {
    let kind = |part: &Part| (part.has_system_library, part.module.fortify_level);
    let can_join = parts.iter().all(|part| kind(part) == kind(&parts[0]) && !part.module.needs_assembler());
    let parts = if can_join { vec![join(parts)?] } else { parts };
    let finish = |Part { name, mut module, options, .. }| {
        optimize::optimize(&mut module, &options);
        let code = glassc_backend::Options { whole_program: can_join, ..flags.code_options(&name) };
        let object = glassc_backend::compile(&module, &code).ok()?;
        std::mem::forget(module);
        Some((name, object))
    };
    parts.into_par_iter().map(finish).collect()
}

fn join(parts: Vec<Part>) -> Option<Part> {
    let options = optimize::Options {
        whole_program: true,
        is_merged: true,
        shared: false,
        strict_aliasing: parts.iter().all(|part| part.options.strict_aliasing),
        signed_overflow_wraps: parts.iter().any(|part| part.options.signed_overflow_wraps),
    };
    let (name, has_system_library) = (parts[0].name.clone(), parts[0].has_system_library);
    let mut module = merge::merge(parts.into_iter().map(|part| part.module).collect(), merge::Use::Compiling);
    merge::has_distinct_symbols(&module).then(|| {
        let whole = glassc_lowering::Options { whole_program: true, ..Default::default() };
        unwinding::remove_unreachable_cleanups(&mut module, &whole);
        Part { name, module, options, has_system_library }
    })
}
