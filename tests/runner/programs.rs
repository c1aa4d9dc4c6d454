//! Programs that must print their `.out`: built natively, optimised, from their lowered C, and on libstdc++'s headers.

use std::fs::{self, File};
use std::process::Command;

use libtest_mimic::Trial;

use crate::golden::{Golden, is_refreshing, read_expected, repository};
use crate::support::{Finish, Outcome, Sandbox, assert_same, needing_packages, trial};

/// Where `.ci/run` installs GCC 16.
const NEWEST_GCC: &str = "target/gcc-16";

/// Builds a golden file into the sandbox's `program`.
type Build = fn(&Golden, &Sandbox);

pub fn trials() -> Vec<Trial> {
    let mut trials: Vec<_> =
        ["tests/programs", "examples"].into_iter().flat_map(Golden::all).flat_map(trials_of).collect();
    trials.extend(Golden::all("tests/real-libraries").into_iter().flat_map(trials_of).map(needing_packages));
    trials
}

fn trials_of(golden: Golden) -> Vec<Trial> {
    // What a program should print is for g++ to say, never for glassc.
    if is_refreshing() && golden.settings("not g++").next().is_none() {
        return vec![trial(&format!("{}/g++", golden.name), move |sandbox| record(&golden, sandbox))];
    }
    let mut ways: Vec<(&str, Build)> = vec![
        ("O0", |golden, sandbox| native(golden, sandbox, "-O0")),
        ("O2", |golden, sandbox| native(golden, sandbox, "-O2")),
    ];
    if golden.settings("native only").next().is_none() {
        ways.push(("c", through_c));
    }
    let includes_library =
        |line: &str| line.starts_with("#include <") && (!line.contains(".h>") || line.contains("bits/"));
    if golden.text.lines().any(includes_library) {
        ways.push(("libstdc++", |golden, sandbox| native(golden, sandbox, "-stdlib=libstdc++")));
        // Debian's libraries are built for its own libstdc++.
        if !golden.name.starts_with("real-libraries") {
            ways.push(("gcc-16", on_newest_library));
        }
    }
    let make = |(way, build): (&str, Build)| {
        let golden = golden.clone();
        let trial = trial(&format!("{}/{way}", golden.name), move |sandbox| {
            build(&golden, sandbox);
            assert_same(
                &run(&golden, sandbox).stdout,
                &read_expected(&golden.path.with_extension("out")),
                "the output",
            );
        });
        if way == "gcc-16" { needing_packages(trial) } else { trial }
    };
    ways.into_iter().map(make).collect()
}

fn native(golden: &Golden, sandbox: &Sandbox, flag: &str) {
    link(golden.glassc(sandbox, flag), golden, sandbox);
}

fn on_newest_library(golden: &Golden, sandbox: &Sandbox) {
    let mut glassc = golden.glassc(sandbox, "-stdlib=libstdc++");
    glassc.arg(format!("--gcc-toolchain={}", repository().join(NEWEST_GCC).display()));
    link(glassc, golden, sandbox);
}

/// Ends a compiler's command with the file's libraries, and runs it.
fn link(mut compiler: Command, golden: &Golden, sandbox: &Sandbox) {
    compiler.args(golden.words("link")).arg("-o").arg(sandbox.path("program")).outcome().succeeds();
}

fn through_c(golden: &Golden, sandbox: &Sandbox) {
    golden.glassc(sandbox, "lower").args(["--full", "-o"]).arg(sandbox.path("program.c")).outcome().succeeds();
    let mut gcc = sandbox.command("gcc");
    gcc.args(["-w", "program.c", "-lstdc++", "-lm"]);
    link(gcc, golden, sandbox);
}

fn record(golden: &Golden, sandbox: &Sandbox) {
    let mut gxx = sandbox.command("g++");
    gxx.current_dir(golden.folder()).args(["-w", "-std=gnu++17"]).arg(golden.path.file_name().unwrap());
    gxx.args(golden.words("flags"));
    link(gxx, golden, sandbox);
    fs::write(golden.path.with_extension("out"), run(golden, sandbox).stdout).unwrap();
}

fn run(golden: &Golden, sandbox: &Sandbox) -> Outcome {
    let outcome = start(golden, sandbox);
    outcome.exits(expected_status(golden));
    outcome
}

/// Runs the sandbox's `program` on the golden file's input.
pub fn start(golden: &Golden, sandbox: &Sandbox) -> Outcome {
    let mut program = sandbox.command("./program");
    if let Ok(input) = File::open(golden.path.with_extension("in")) {
        program.stdin(input);
    }
    program.outcome()
}

pub fn expected_status(golden: &Golden) -> i32 {
    golden.settings("status").next().map_or(0, |status| status.parse().unwrap())
}
