//! How long the user waits.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::generate;
use crate::table::Table;
use crate::workshop::{Result, Workshop, name, output, repository};

pub fn small(workshop: &Workshop) -> Result<()> {
    let groups = ["classes", "saved-files", "object-model", "templates", "exceptions"];
    let programs = groups.iter().map(|group| workshop.programs(&format!("tests/programs/{group}"), ""));
    let programs: BTreeSet<_> = programs.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    against_the_fastest_peer(workshop, "Building small programs", programs)
}

pub fn library(workshop: &Workshop) -> Result<()> {
    against_the_fastest_peer(workshop, "Building library programs", workshop.programs("tests/programs/library", "")?)
}

pub fn system_library(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("Building on the system's headers", &["glassc ms", "clang ms", "faster by"]);
    for program in workshop.programs("tests/programs/library", "")? {
        if plain_text(&program)?.is_none() || output(&mut workshop.clang("-fsyntax-only", &program)).is_err() {
            eprintln!("{} is left out: it needs flags or g++", name(&program));
            continue;
        }
        let times @ [ours, clang] =
            workshop.race([workshop.glassc("-stdlib=libstdc++", &program), workshop.clang("", &program)])?;
        table.row(&name(&program), &times, clang / ours);
    }
    table.summarize();
    Ok(())
}

/// Neither peer reads UTF-16, and a test with settings is no plain build.
fn plain_text(program: &Path) -> Result<Option<String>> {
    let text = String::from_utf8_lossy(&fs::read(program)?).into_owned();
    Ok(Some(text).filter(|text| !["\0", "// flags:", "// link:", "// not g++:"].iter().any(|mark| text.contains(mark))))
}

/// clang gets each program's own headers precompiled, and that is not timed.
fn against_the_fastest_peer(
    workshop: &Workshop,
    title: &str,
    programs: impl IntoIterator<Item = PathBuf>,
) -> Result<()> {
    let mut table = Table::new(title, &["glassc ms", "g++ ms", "clang+PCH ms", "faster by"]);
    for program in programs {
        let Some(text) = plain_text(&program)? else { continue };
        let includes: Vec<_> = text.lines().filter(|line| line.starts_with("#include <")).collect();
        output(
            &mut workshop.clang("-x c++-header -o headers.pch", &workshop.write("headers.h", &includes.join("\n"))?),
        )?;
        if output(&mut workshop.clang("-include-pch headers.pch", &program)).is_err() {
            eprintln!("{} is left out: it needs g++", name(&program));
            continue;
        }
        let peers = (workshop.gxx("", &program), workshop.clang("-include-pch headers.pch", &program));
        let times @ [ours, gxx, clang] = workshop.race([workshop.glassc("", &program), peers.0, peers.1])?;
        table.row(&name(&program), &times, gxx.min(clang) / ours);
    }
    table.summarize();
    Ok(())
}

pub fn includes(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("An unused #include in an <iostream> program", &["without ms", "with ms", "slower by"]);
    let program = "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }\n";
    let headers = ["string", "vector", "map", "memory", "algorithm", "functional", "cmath", "bits/stdc++.h"];
    for header in headers.into_iter().filter(|header| workshop.wants(header)) {
        let (without, with) = (
            workshop.write("without.cpp", program)?,
            workshop.write("with.cpp", &format!("#include <{header}>\n{program}"))?,
        );
        let times @ [without, with] = workshop.race([workshop.glassc("", &without), workshop.glassc("", &with)])?;
        table.row(header, &times, with / without);
    }
    table.summarize();
    Ok(())
}

pub fn commands(workshop: &Workshop) -> Result<()> {
    let with_library = fs::read_to_string(repository().join("tests/programs/library/room-timetable.cpp"))?;
    for (title, text) in [
        ("200 lines of classes", generate::hierarchies(200)),
        ("a program with strings, streams and containers", with_library),
        ("20,000 lines of classes", generate::hierarchies(20_000)),
    ] {
        let mut table = Table::new(&format!("The commands on {title}"), &["command ms", "build ms", "of a build"]);
        let program = workshop.write("program.cpp", &text)?;
        let faulty = workshop.write("faulty.cpp", &format!("{text}int faulty() {{ return mian(); }}\n"))?;
        let commands = ["-g", "-O2", "run", "run --check", "run --trace", "lower", "layout", "explain -o page.html"];
        let commands = commands.map(|command| (command, workshop.glassc(command, &program), true));
        for (name, command, succeeds) in commands.into_iter().chain([("an error", workshop.glassc("", &faulty), false)])
        {
            if workshop.wants(name) {
                let times = workshop.race_with([command, workshop.glassc("", &program)], [succeeds, true])?;
                table.row(name, &times, times[0] / times[1]);
            }
        }
    }
    Ok(())
}

pub fn optimized(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("Building with -O2", &["glassc ms", "g++ ms", "faster by"]);
    let flags = "-O2 -std=gnu++20";
    for program in workshop.programs("bench/programs", "")? {
        let times @ [ours, gxx] = workshop.race([workshop.glassc(flags, &program), workshop.gxx(flags, &program)])?;
        table.row(&name(&program), &times, gxx / ours);
    }
    table.summarize();
    Ok(())
}
