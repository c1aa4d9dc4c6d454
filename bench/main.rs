//! Measures glassc beside g++ and clang. Every figure is a ratio between commands that took turns in one run.
//!
//! Needs Debian's `g++`, `clang-22`, `mold`, `time`, `npm`, `chromium` and `firefox-esr`. Run it with
//! `cargo run --example bench`.

mod build_speed;
mod checking;
mod generate;
mod hot_functions;
mod modern;
mod projects;
mod run_speed;
mod scaling;
mod stepping;
mod table;
mod workshop;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use workshop::{Choice, Result, Workshop};

/// Measures glassc beside g++ and clang
#[derive(Parser)]
struct Arguments {
    /// What to measure; everything if nothing is named
    suites: Vec<Suite>,
    /// Only the programs whose names hold this text
    #[arg(long, default_value = "")]
    only: String,
    /// How often each command runs; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// The binary to measure, instead of a fresh release build
    #[arg(long)]
    glassc: Option<PathBuf>,
    /// A folder of programs, each of one source, to measure in place of a suite's own
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,
    /// A build folder with a compile_commands.json, in place of the generated project; may be repeated
    #[arg(long, value_name = "DIR")]
    project: Vec<PathBuf>,
    /// Measure nothing, but write driver/hot-functions.txt anew; needs valgrind
    #[arg(long, conflicts_with = "suites")]
    hot_functions: bool,
    #[arg(long, default_value = "clang++-22")]
    clang: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Source to executable, for programs that use only the C library
    Small,
    /// Source to executable, for programs that use the C++ library
    Library,
    /// The same programs on libstdc++'s own headers, against clang without precompiled ones
    SystemLibrary,
    /// Source to executable for C++20 and C++23, against the GCC 16 in target/gcc-16
    Modern,
    /// The processor time to compile a project's sources, against clang without precompiled headers
    ProjectBuild,
    /// What an unused #include costs
    Includes,
    /// How soon each command answers, beside a plain build
    Commands,
    /// How soon explain --run gives the page of a run of 2,000 steps, and of 20,000; and how soon browsers show a step
    Stepping,
    /// The views of a whole project, and of one ten times as large
    Projects,
    /// Source to executable with -O2
    OptimizedBuild,
    /// The speed of the generated code with -O2
    Optimized,
    /// The speed of the generated code without -O
    Unoptimized,
    /// --check against g++'s sanitizers: source to verdict, run time and memory
    Check,
    /// Time and memory for a program of 100,000 lines
    Large,
    /// Time and memory for ten times the input
    Scaling,
}

fn main() -> ExitCode {
    match measure(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bench: {error}");
            ExitCode::FAILURE
        }
    }
}

fn measure(arguments: Arguments) -> Result<()> {
    let choice = Choice { only: arguments.only, folder: arguments.programs.map(std::fs::canonicalize).transpose()? };
    let workshop = Workshop::new(arguments.glassc, arguments.clang, arguments.rounds.into(), choice)?;
    if arguments.hot_functions {
        return hot_functions::write(&workshop);
    }
    let suites = if arguments.suites.is_empty() { Suite::value_variants() } else { &arguments.suites };
    suites.iter().try_for_each(|suite| match suite {
        Suite::Small => build_speed::small(&workshop),
        Suite::Library => build_speed::library(&workshop),
        Suite::SystemLibrary => build_speed::system_library(&workshop),
        Suite::Modern => modern::builds(&workshop),
        Suite::ProjectBuild => projects::builds(&workshop, &arguments.project),
        Suite::Includes => build_speed::includes(&workshop),
        Suite::Commands => build_speed::commands(&workshop),
        Suite::Projects => projects::views(&workshop, &arguments.project),
        Suite::Stepping => stepping::page(&workshop),
        Suite::OptimizedBuild => build_speed::optimized(&workshop),
        Suite::Optimized => run_speed::optimized(&workshop),
        Suite::Unoptimized => run_speed::unoptimized(&workshop),
        Suite::Check => checking::verdicts_and_costs(&workshop),
        Suite::Large => scaling::large(&workshop),
        Suite::Scaling => scaling::tenfold(&workshop),
    })
}
