//! Writes the list by which `driver/build.rs` lays out glassc's code.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use crate::workshop::{Result, Workshop, output, repository};

/// What the first runs comes first, and is all that a program on the C library needs.
const PROGRAMS: [&str; 2] = ["examples/5-construction.cpp", "examples/lessons/smart-pointers.cpp"];

pub fn write(workshop: &Workshop) -> Result<()> {
    let (mut list, mut listed) = (String::new(), HashSet::new());
    for program in PROGRAMS {
        let mut callgrind = workshop.command("valgrind");
        callgrind.args(["--tool=callgrind", "--demangle=no", "--compress-strings=no", "--callgrind-out-file=calls"]);
        output(callgrind.arg(workshop.binary()).arg(repository().join(program)))?;
        let calls = fs::read_to_string(workshop.path("calls"))?;
        let symbols = calls.lines().filter_map(|line| line.strip_prefix("fn="));
        let names: BTreeSet<_> = symbols.filter_map(without_hash).collect();
        list.extend(names.into_iter().filter(|&name| listed.insert(name.to_owned())).map(|name| format!("{name}\n")));
    }
    Ok(fs::write(repository().join("driver/hot-functions.txt"), list)?)
}

/// The hash changes with every release of Rust or of a library. The functions of C have none.
fn without_hash(symbol: &str) -> Option<&str> {
    Some(symbol.rsplit_once("17h")?.0).filter(|name| name.starts_with("_ZN"))
}
