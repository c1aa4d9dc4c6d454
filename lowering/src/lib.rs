//! The transformations of the C++ object model, from a typed program to structured C.
//!
//! - [`ir`] is the lowered form.
//! - [`mangle`], [`vtable`] and [`rtti`] describe what the ABI prescribes, as functions of the typed program.
//! - [`model`] describes objects and their tables under each ABI, for the views.
//! - `describe` says what a checked or traced program knows of its types.
//! - `unit` declares the types, functions and globals that are reached, and fills in the globals.
//! - `transform` lowers function bodies, with one file for each transformation.
//! - [`unwinding`] then removes the cleanups that no exception can reach.
//! - [`check`] adds what `--check` and `--trace` need to know where objects live, and the checks themselves.
//! - `fortify` sends calls to the C library's checking forms, under `_FORTIFY_SOURCE`.
//! - [`merge`] joins the modules of several sources, for the views and the optimiser.
//! - [`optimize`] rewrites the lowered form for speed.

pub mod check;
mod describe;
mod fortify;
pub mod ir;
pub mod mangle;
pub mod merge;
pub mod model;
pub mod optimize;
mod options;
pub mod rtti;
mod transform;
mod unit;
pub mod unwinding;
pub mod vtable;

use glassc_frontend::program::Program;

pub use self::options::Options;

/// Lowers a program in which analysis found no error.
pub fn lower(program: &Program, options: &Options) -> ir::Module {
    let vtables = vtable::Vtables::new(program);
    let mut unit = unit::Unit::new(program, options, &vtables);
    unit.declare_roots();
    define_pending(&mut unit);
    if options.trace.is_some() {
        // It lists the vtables, so it is defined last, and it runs first.
        let setup = unit.routine(unit::Routine::TraceSetup);
        unit.module.initializers.insert(0, setup);
        unit.module.priorities.insert(setup, 0);
        unit.module.personality = Some("__glassc_trace_personality");
        unit.module.roots.push(ir::Item::Function(setup));
        define_pending(&mut unit);
    }
    let setup = (options.checks != 0).then(|| check::add_checks(&mut unit));
    define_pending(&mut unit);
    let mut module = unit.finish();
    setup.into_iter().for_each(|setup| check::run_first(&mut module, setup));
    fortify::add_checks(&mut module, fortify::Stage::AsWritten);
    module.top_level_assembly.clone_from(&program.top_level_assembly);
    unwinding::remove_unreachable_cleanups(&mut module, options);
    for (id, body) in module.functions.iter().filter_map(|(id, function)| Some((id, function.body.as_ref()?))) {
        ir::verify(&module, id, body, ir::Form::Declared, "lowering");
    }
    module
}

fn define_pending(unit: &mut unit::Unit<'_>) {
    while let Some((function, routine)) = unit.next_undefined() {
        transform::define(unit, function, routine);
    }
}
