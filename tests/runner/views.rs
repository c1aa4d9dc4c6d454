//! Snapshots of what the views show. Each line `// show: COMMAND OPTIONS` is one run of glassc on the file.

use libtest_mimic::Trial;

use crate::golden::Golden;
use crate::support::{Finish, Sandbox, trial};

pub fn trials() -> Vec<Trial> {
    let make = |golden: Golden| trial(&golden.name.clone(), move |sandbox| check(&golden, sandbox));
    Golden::all("tests/views").into_iter().map(make).collect()
}

fn check(golden: &Golden, sandbox: &Sandbox) {
    let show = |line: &str| {
        let (command, options) = line.split_once(' ').unwrap_or((line, ""));
        let outcome = golden.glassc(sandbox, command).args(options.split_whitespace()).outcome();
        format!("$ glassc {line}\n{}{}", outcome.succeeds().text(), outcome.stderr)
    };
    let shown: Vec<_> = golden.settings("show").map(show).collect();
    assert!(!shown.is_empty(), "the file has no line `// show: ...`");
    golden.snapshot("snap", shown.join("\n").as_bytes());
}
