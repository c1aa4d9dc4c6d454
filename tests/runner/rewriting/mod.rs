//! The golden programs, rewritten without changing their meaning, must still print their `.out` at `-O2`.
//!
//! A seed costs one build and one run. The rewriter knows no types, so now and then it does change a meaning, or makes
//! a program ill-formed; that shows in a build at `-O0`, which is made only after a difference. Such seeds must stay rare.

mod rewrites;
mod statements;

use std::fs;
use std::sync::LazyLock;

use fastrand::Rng;
use libtest_mimic::Trial;

use crate::golden::{Golden, read_expected};
use crate::programs::{expected_status, start};
use crate::support::{Finish, Sandbox, compiler, keep, seeded_trials};

const SEEDS_PER_TRIAL: usize = 25;

static PROGRAMS: LazyLock<Vec<Golden>> = LazyLock::new(|| {
    let is_fit = |golden: &Golden| {
        golden.text.is_ascii() && golden.settings("not g++").next().is_none() && rewrites::apply_to(&golden.text)
    };
    Golden::all("tests/programs").into_iter().filter(is_fit).collect()
});

pub fn trials() -> Vec<Trial> {
    seeded_trials("rewriting", 0..50, SEEDS_PER_TRIAL, check)
}

#[derive(PartialEq)]
enum Verdict {
    Crashed,
    Refused,
    Right,
    Wrong(Vec<u8>),
}

fn check(seeds: &[u64], sandbox: &Sandbox) {
    let (mut faults, mut spoiled) = (Vec::new(), Vec::new());
    for &seed in seeds {
        let mut random = Rng::with_seed(seed);
        let golden = &PROGRAMS[random.usize(..PROGRAMS.len())];
        let name = golden.path.file_name().unwrap().to_string_lossy();
        let text = rewrites::rewrite(&golden.text, &name, &mut random);
        fs::write(sandbox.path("rewritten.cpp"), &text).unwrap();
        let is_fault = match judge(golden, sandbox, "-O2") {
            Verdict::Right => continue,
            Verdict::Crashed => true,
            verdict => judge(golden, sandbox, "-O0") != verdict,
        };
        let kept = format!("{} (from {})", keep(&format!("rewritten-{seed}.cpp"), text), golden.name);
        if is_fault { &mut faults } else { &mut spoiled }.push(kept);
    }
    spoiled.iter().for_each(|kept| eprintln!("the rewriter spoiled {kept}"));
    assert!(faults.is_empty(), "wrong at -O2:\n{}", faults.join("\n"));
    assert!(spoiled.len() <= SEEDS_PER_TRIAL / 4, "the rewriter spoils too many programs");
}

fn judge(golden: &Golden, sandbox: &Sandbox, level: &str) -> Verdict {
    let mut build = sandbox.command(compiler());
    build.current_dir(golden.folder()).args([level, "-w", "-I."]).arg(sandbox.path("rewritten.cpp"));
    build.args(golden.words("flags")).args(golden.words("link")).arg("-o").arg(sandbox.path("program"));
    match build.outcome().status {
        0 => {}
        1 => return Verdict::Refused,
        _ => return Verdict::Crashed,
    }
    let (outcome, expected) = (start(golden, sandbox), read_expected(&golden.path.with_extension("out")));
    if outcome.status == expected_status(golden) && outcome.stdout == expected {
        Verdict::Right
    } else {
        Verdict::Wrong(outcome.stdout)
    }
}
