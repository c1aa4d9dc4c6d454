//! How fast the generated code is. A program is timed only once it has printed what it should.

use std::fs;

use crate::table::Table;
use crate::workshop::{Result, Workshop, name, output};

pub fn optimized(workshop: &Workshop) -> Result<()> {
    ["app-", "model-", "library-"].iter().try_for_each(|prefix| compare(workshop, prefix, "-O2"))
}

pub fn unoptimized(workshop: &Workshop) -> Result<()> {
    compare(workshop, "app-", "-O0")
}

fn compare(workshop: &Workshop, prefix: &str, level: &str) -> Result<()> {
    let mut table =
        Table::new(&format!("Running {prefix}* built with {level}"), &["glassc ms", "g++ ms", "of g++'s time"]);
    for program in workshop.programs("bench/programs", prefix)? {
        output(&mut workshop.glassc(&format!("{level} -o ours"), &program))?;
        output(&mut workshop.gxx(&format!("{level} -o theirs"), &program))?;
        let executable = |name| workshop.command(workshop.path(name));
        if output(&mut executable("ours"))? != fs::read(program.with_extension("out"))? {
            return Err(format!("{} prints the wrong output with {level}", name(&program)).into());
        }
        let times @ [ours, theirs] = workshop.race([executable("ours"), executable("theirs")])?;
        table.row(&name(&program), &times, ours / theirs);
    }
    table.summarize();
    Ok(())
}
