//! How fast the generated code is. A program is timed only once it has printed what it should.

use std::fs;

use crate::table::Table;
use crate::workshop::{Result, Workshop, name, output};

pub fn optimized(workshop: &Workshop) -> Result<()> {
    ["app-", "loops-", "model-", "library-"].iter().try_for_each(|prefix| compare(workshop, prefix, "-O2"))
}

pub fn unoptimized(workshop: &Workshop) -> Result<()> {
    compare(workshop, "app-", "-O0")
}

/// The peer for each program is the faster of g++ and clang.
fn compare(workshop: &Workshop, prefix: &str, level: &str) -> Result<()> {
    let columns = ["glassc ms", "g++ ms", "clang ms", "of the peer's time"];
    let mut table = Table::new(&format!("Running {prefix}* built with {level}"), &columns);
    for program in workshop.programs("bench/programs", prefix)? {
        let flags = |name| format!("{level} -std=gnu++20 -o {name}");
        output(&mut workshop.glassc(&flags("ours"), &program))?;
        output(&mut workshop.gxx(&flags("gcc"), &program))?;
        output(&mut workshop.clang(&flags("clang"), &program))?;
        let executable = |name| workshop.command(workshop.path(name));
        if output(&mut executable("ours"))? != fs::read(program.with_extension("out"))? {
            return Err(format!("{} prints the wrong output with {level}", name(&program)).into());
        }
        let times @ [ours, gcc, clang] = workshop.race(["ours", "gcc", "clang"].map(executable))?;
        table.row(&name(&program), &times, ours / gcc.min(clang));
    }
    table.summarize();
    Ok(())
}
