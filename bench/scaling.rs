//! Time and memory on large generated programs.

use crate::generate;
use crate::table::Table;
use crate::workshop::{Result, Workshop, output};

pub fn large(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("Building 100,000 lines of classes", &["glassc", "clang -O0", "less by"]);
    let program = workshop.write("large.cpp", &generate::hierarchies(100_000))?;
    let compilers = || [workshop.glassc("-o ours", &program), workshop.clang("-o theirs", &program)];
    let times = workshop.race(compilers())?;
    let printed = |name| output(&mut workshop.command(workshop.path(name)));
    if printed("ours")? != printed("theirs")? {
        return Err("the large program prints the wrong output".into());
    }
    table.row("milliseconds", &times, times[1] / times[0]);
    let [ours, theirs] = compilers().map(|compiler| workshop.peak_memory(&compiler));
    let memory = [ours?, theirs?];
    table.row("megabytes", &memory, memory[1] / memory[0]);
    Ok(())
}

pub fn tenfold(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("Ten times the input", &["1x", "10x", "more by"]);
    let shapes = [
        ("lines", generate::hierarchies as fn(usize) -> String, 10_000),
        ("classes", generate::siblings, 1_000),
        ("instantiations", generate::instantiations, 1_000),
        ("statements", generate::statements, 5_000),
    ];
    for (shape, generate, count) in shapes.into_iter().filter(|(shape, ..)| workshop.wants(shape)) {
        let programs =
            [workshop.write("small.cpp", &generate(count))?, workshop.write("large.cpp", &generate(count * 10))?];
        for level in ["-O0", "-O2"] {
            let compilers = || programs.each_ref().map(|program| workshop.glassc(level, program));
            let times = workshop.race(compilers())?;
            table.row(&format!("{count} {shape}, {level}, milliseconds"), &times, times[1] / times[0]);
            let [small, large] = compilers().map(|compiler| workshop.peak_memory(&compiler));
            let memory = [small?, large?];
            table.row(&format!("{count} {shape}, {level}, megabytes"), &memory, memory[1] / memory[0]);
        }
    }
    Ok(())
}
