//! `--check` beside g++'s sanitizers: how soon a bug is named, and what a correct program pays.

use std::fs;
use std::time::Instant;

use crate::table::Table;
use crate::workshop::{Result, Workshop, name, output};

const SANITIZERS: &str = "-g -fsanitize=address,undefined -o theirs";
/// Of the programs in `tests/bugs`, one in so many is timed.
const SAMPLING: usize = 6;

pub fn verdicts_and_costs(workshop: &Workshop) -> Result<()> {
    verdicts(workshop)?;
    costs(workshop)
}

/// The sanitizers do not find every bug, so the end of their program counts as its verdict.
fn verdicts(workshop: &Workshop) -> Result<()> {
    let columns = ["glassc ms", "g++ build ms", "g++ run ms", "faster by"];
    let mut table = Table::new("From source to verdict", &columns);
    for program in workshop.programs("tests/bugs", "")?.into_iter().step_by(SAMPLING) {
        let report = workshop.glassc("run --check", &program).output()?.stderr;
        if !report.starts_with(program.as_os_str().as_encoded_bytes()) {
            return Err(format!("the bug of {} is not reported", name(&program)).into());
        }
        let commands = [
            workshop.glassc("run --check", &program),
            workshop.gxx(SANITIZERS, &program),
            workshop.command(workshop.path("theirs")),
        ];
        let times @ [ours, build, run] = workshop.race_with(commands, [false, true, false])?;
        table.row(&name(&program), &times, (build + run) / ours);
    }
    table.summarize();
    Ok(())
}

/// Each program runs once, since it takes seconds.
fn costs(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("Running checked programs", &["glassc ms", "g++ ms", "of g++'s time"]);
    let mut peaks = Vec::new();
    for program in workshop.programs("bench/programs", "app-")? {
        output(&mut workshop.glassc("--check -o ours", &program))?;
        output(&mut workshop.gxx(SANITIZERS, &program))?;
        let run = |executable: &str| -> Result<(f64, f64)> {
            let start = Instant::now();
            let (printed, peak) = workshop.output_and_peak_memory(&workshop.command(workshop.path(executable)))?;
            if printed != fs::read(program.with_extension("out"))? {
                return Err(format!("{} prints the wrong output as '{executable}'", name(&program)).into());
            }
            Ok((start.elapsed().as_secs_f64() * 1000.0, peak))
        };
        let ((ours, our_peak), (theirs, their_peak)) = (run("ours")?, run("theirs")?);
        table.row(&name(&program), &[ours, theirs], ours / theirs);
        peaks.push((name(&program), [our_peak, their_peak]));
    }
    table.summarize();
    let mut table = Table::new("The peak memory of checked programs", &["glassc MB", "g++ MB", "of g++'s"]);
    peaks.iter().for_each(|(name, peaks)| table.row(name, peaks, peaks[0] / peaks[1]));
    table.summarize();
    Ok(())
}
