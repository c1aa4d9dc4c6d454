//! Programs that get errors or warnings: on exactly the marked lines, in the words of their `.stderr`.

use std::collections::BTreeSet;

use libtest_mimic::Trial;

use crate::golden::Golden;
use crate::support::{Finish, Sandbox, trial};

pub fn trials() -> Vec<Trial> {
    let make = |golden: Golden| trial(&golden.name.clone(), move |sandbox| check(&golden, sandbox));
    Golden::all("tests/rejected").into_iter().map(make).collect()
}

fn check(golden: &Golden, sandbox: &Sandbox) {
    let outcome = golden.glassc(sandbox, "-fsyntax-only").outcome();
    let marked = |kind: &str| golden.marked(kind);
    let reported = |kind: &str| -> BTreeSet<usize> {
        let places = outcome.stderr.lines().filter_map(|line| line.split_once(&format!(": {kind}: ")));
        places.map(|(place, _)| place.rsplit(':').nth(1).and_then(|line| line.parse().ok()).unwrap_or(0)).collect()
    };
    assert!(!marked("error").is_empty() || !marked("warning").is_empty(), "no line ends in `// error` or `// warning`");
    outcome.exits(i32::from(!marked("error").is_empty()));
    for kind in ["error", "warning"] {
        assert!(
            reported(kind) == marked(kind),
            "expected each {kind} on lines {:?}:\n{}",
            marked(kind),
            outcome.stderr
        );
    }
    golden.snapshot("stderr", without_library_lines(&outcome.stderr).as_bytes());
}

/// Drops the places and excerpts of system headers, which change with every edit and every distribution.
fn without_library_lines(messages: &str) -> String {
    let mut is_in_library = false;
    let kept = messages.lines().filter_map(|line| {
        let is_excerpt = line.trim_start_matches(|each: char| each == ' ' || each.is_ascii_digit()).starts_with('|');
        if !is_excerpt {
            is_in_library = line.starts_with(['<', '/']);
        }
        match is_in_library {
            true if is_excerpt => None,
            true => line.split_once(": ").map(|(_, message)| format!("<library>: {message}\n")),
            false => Some(format!("{line}\n")),
        }
    });
    kept.collect()
}
