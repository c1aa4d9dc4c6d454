//! Every test that drives the `glassc` binary. docs/testing.md says how to add one.

/// Makes a test of each named function of this module. Each gets an empty [`Sandbox`](support::Sandbox).
macro_rules! trials {
    ($($function:ident),* $(,)?) => {
        vec![$($crate::support::trial(concat!(module_path!(), "::", stringify!($function)), $function)),*]
    };
}

mod arithmetic;
mod assembly;
mod build_tools;
mod checking;
mod command_line;
mod debugger;
mod diagnostics;
mod flags;
mod golden;
mod hierarchies;
mod interop;
mod joint;
mod known;
mod library;
mod limits;
mod linking;
mod loops;
mod manual;
mod models;
mod modules;
mod mutation;
mod optimized_code;
mod picture;
mod preprocessing;
mod programs;
mod projects;
mod qt;
mod rewriting;
mod signatures;
mod support;
mod symbols;
mod tokens;
mod tracing;
mod views;

fn main() -> std::process::ExitCode {
    let trials = [
        programs::trials(),
        interop::trials(),
        joint::trials(),
        optimized_code::trials(),
        diagnostics::trials(),
        views::trials(),
        manual::trials(),
        tracing::trials(),
        checking::trials(),
        picture::trials(),
        preprocessing::trials(),
        modules::trials(),
        command_line::trials(),
        flags::trials(),
        build_tools::trials(),
        projects::trials(),
        qt::trials(),
        linking::trials(),
        assembly::trials(),
        debugger::trials(),
        signatures::trials(),
        arithmetic::trials(),
        loops::trials(),
        hierarchies::trials(),
        models::trials(),
        symbols::trials(),
        library::trials(),
        limits::trials(),
        mutation::trials(),
        rewriting::trials(),
    ];
    // The report at the end gives each failure's message.
    std::panic::set_hook(Box::new(|_| {}));
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials.into_iter().flatten().collect()).exit_code()
}
