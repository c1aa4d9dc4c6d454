//! Programs in two halves, one built by glassc and the other by g++: both ways round, and linked by each.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::golden::{Golden, is_refreshing, read_expected, repository};
use crate::support::{Finish, GLASSC, Sandbox, entries, trial};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for folder in entries(&repository().join("tests/interop")) {
        let ways: &[_] = if is_refreshing() {
            &[("g++", "g++", "g++")]
        } else {
            &[("left", GLASSC, "g++"), ("right", "g++", GLASSC)]
        };
        for &(way, left, right) in ways {
            let folder = folder.clone();
            let name = format!("interop/{}/{way}", folder.file_name().unwrap().to_string_lossy());
            trials.push(trial(&name, move |sandbox| check(&folder, left, right, sandbox)));
        }
    }
    trials
}

fn check(folder: &Path, left: &str, right: &str, sandbox: &Sandbox) {
    let halves = Golden::all(&folder.strip_prefix(repository()).unwrap().to_string_lossy());
    for (compiler, source) in [(left, "left.cpp"), (right, "right.cpp")] {
        let half = halves.iter().find(|half| half.path.ends_with(source)).unwrap();
        sandbox.command(compiler).args(half.words("flags")).arg("-c").arg(&half.path).outcome().succeeds();
    }
    let expected = folder.join("expected.out");
    // The order of the objects decides whose copy of an inline function is kept.
    for (linker, objects) in [(left, ["left.o", "right.o"]), (right, ["right.o", "left.o"])] {
        sandbox.command(linker).args(objects).outcome().succeeds();
        let outcome = sandbox.command("./a.out").outcome();
        if is_refreshing() {
            fs::write(&expected, &outcome.stdout).unwrap();
        }
        outcome.prints(read_expected(&expected));
    }
}
