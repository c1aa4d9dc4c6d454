//! Programs that must print their `.out`: built natively, optimised, checked, from their lowered C, and on libstdc++'s headers.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;

use crate::golden::{Golden, is_refreshing, read_expected, repository};
use crate::support::{Finish, Outcome, Sandbox, assert_same, needing_packages, trial};

/// Where `.ci/run` installs GCC 16.
pub const NEWEST_GCC: &str = "target/gcc-16";

/// The default of the machine's g++. A program that names no standard prints the same under glassc's.
const ORACLE_STANDARD: &str = "-std=gnu++17";

#[derive(Clone, Copy)]
enum Way {
    Native(&'static str),
    Checked,
    ThroughC,
    /// On the headers of the GCC under a prefix.
    Library {
        name: &'static str,
        prefix: &'static str,
    },
}

impl Way {
    fn name(self) -> &'static str {
        match self {
            Way::Native(name) | Way::Library { name, .. } => name,
            Way::Checked => "checked",
            Way::ThroughC => "c",
        }
    }
}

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
    let mut ways = vec![Way::Native("O0"), Way::Native("O2")];
    if golden.settings("faulty").next().is_none() {
        ways.push(Way::Checked);
    }
    if golden.settings("native only").next().is_none() {
        ways.push(Way::ThroughC);
    }
    let includes_library =
        |line: &str| line.starts_with("#include <") && (!line.contains(".h>") || line.contains("bits/"));
    if golden.text.lines().any(includes_library) && golden.settings("lean only").next().is_none() {
        ways.push(Way::Library { name: "libstdc++", prefix: "/usr" });
        // Debian's libraries are built for its own libstdc++.
        if !golden.name.starts_with("real-libraries") {
            ways.push(Way::Library { name: "gcc-16", prefix: NEWEST_GCC });
        }
    }
    let make = |way: Way| {
        let golden = golden.clone();
        let trial = trial(&format!("{}/{}", golden.name, way.name()), move |sandbox| check(&golden, sandbox, way));
        if matches!(way, Way::Library { prefix: NEWEST_GCC, .. }) { needing_packages(trial) } else { trial }
    };
    ways.into_iter().map(make).collect()
}

fn check(golden: &Golden, sandbox: &Sandbox, way: Way) {
    let mut expected = read_expected(&golden.path.with_extension("out"));
    let compiler = match way {
        Way::Native(level) => golden.glassc(sandbox, &format!("-{level}")),
        Way::Checked => golden.glassc(sandbox, "--check"),
        Way::ThroughC => {
            // The other ways take the default standard, so this one takes that of the oracle.
            let mut glassc = golden.glassc(sandbox, "lower");
            glassc.args(golden.standard().is_none().then_some(ORACLE_STANDARD));
            glassc.args(["--full", "-o"]).arg(sandbox.path("program.c")).outcome().succeeds();
            let mut gcc = sandbox.command("gcc");
            gcc.args(["-w", "program.c", "-lstdc++", "-lm"]);
            gcc
        }
        Way::Library { prefix, .. } => {
            let prefix = repository().join(prefix);
            if golden.settings("varies").next().is_some() {
                expected = output_with_gxx(golden, sandbox, &prefix, "-std=gnu++20");
            }
            let mut glassc = golden.glassc(sandbox, "-stdlib=libstdc++");
            glassc.arg(format!("--gcc-toolchain={}", prefix.display()));
            glassc
        }
    };
    link(compiler, golden, sandbox);
    assert_same(&run(golden, sandbox).stdout, &expected, "the output");
}

/// Ends a compiler's command with the file's libraries, and runs it.
pub fn link(mut compiler: Command, golden: &Golden, sandbox: &Sandbox) {
    compiler.args(golden.words("link")).arg("-o").arg(sandbox.path("program")).outcome().succeeds();
}

fn output_with_gxx(golden: &Golden, sandbox: &Sandbox, prefix: &Path, standard: &str) -> Vec<u8> {
    let mut gxx = sandbox.command(prefix.join("bin/g++"));
    gxx.current_dir(golden.folder()).args(["-w", standard]).arg(golden.path.file_name().unwrap());
    gxx.args(golden.words("flags")).arg(format!("-Wl,-rpath,{}/lib", prefix.display()));
    link(gxx, golden, sandbox);
    run(golden, sandbox).stdout
}

fn record(golden: &Golden, sandbox: &Sandbox) {
    let is_modern = golden.standard().is_some_and(|flag| flag.contains("++2"));
    let prefix = repository().join(if is_modern { NEWEST_GCC } else { "/usr" });
    fs::write(golden.path.with_extension("out"), output_with_gxx(golden, sandbox, &prefix, ORACLE_STANDARD)).unwrap();
}

fn run(golden: &Golden, sandbox: &Sandbox) -> Outcome {
    let outcome = start(golden, sandbox);
    outcome.exits(expected_status(golden));
    outcome
}

/// Runs the sandbox's `program` on the golden file's input.
pub fn start(golden: &Golden, sandbox: &Sandbox) -> Outcome {
    command(golden, sandbox).outcome()
}

pub fn command(golden: &Golden, sandbox: &Sandbox) -> Command {
    let mut program = sandbox.command("./program");
    if let Ok(input) = File::open(golden.path.with_extension("in")) {
        program.stdin(input);
    }
    program
}

pub fn expected_status(golden: &Golden) -> i32 {
    golden.settings("status").next().map_or(0, |status| status.parse().unwrap())
}
