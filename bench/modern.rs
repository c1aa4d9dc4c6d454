//! How long the user of C++20 and C++23 waits.

use std::fs;

use crate::table::Table;
use crate::workshop::{Result, Workshop, name};

const HELLO: &str = "#include <iostream>\nint main() { std::cout << \"Hello, \" << \"world\" << '\\n'; }\n";

pub fn builds(workshop: &Workshop) -> Result<()> {
    against_gcc_16(workshop)?;
    hello_worlds(workshop)?;
    default_standard(workshop)
}

fn against_gcc_16(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("Building C++20 and C++23 programs", &["glassc ms", "GCC 16 ms", "faster by"]);
    for program in &workshop.programs("tests/programs/modern-everyday", "")? {
        let text = fs::read_to_string(program)?;
        let flags = text.lines().find_map(|line| line.strip_prefix("// flags:")).unwrap_or_default();
        let times @ [ours, gcc] = workshop.race([workshop.glassc(flags, program), workshop.gcc_16(flags, program)])?;
        table.row(&name(program), &times, gcc / ours);
    }
    table.summarize();
    Ok(())
}

fn hello_worlds(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("One println, against one <iostream> line", &["iostream ms", "println ms", "slower by"]);
    let hello = workshop.write("hello.cpp", HELLO)?;
    for (start, pattern) in [("import std;", "{}"), ("#include <print>", "{}"), ("import std;", "{:>8}")] {
        let text = format!("{start}\nint main() {{ std::println(\"Hello, {pattern}\", \"world\"); }}\n");
        let program = workshop.write("println.cpp", &text)?;
        let times @ [old, new] =
            workshop.race([workshop.glassc("", &hello), workshop.glassc("-std=c++23", &program)])?;
        table.row(&format!("{start} {pattern}"), &times, new / old);
    }
    Ok(())
}

fn default_standard(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("C++17 programs under the default standard", &["c++17 ms", "default ms", "slower by"]);
    for program in workshop.programs("tests/programs/everyday", "")? {
        if fs::read_to_string(&program)?.contains("// flags:") {
            continue;
        }
        let times @ [old, new] =
            workshop.race([workshop.glassc("-std=c++17", &program), workshop.glassc("", &program)])?;
        table.row(&name(&program), &times, new / old);
    }
    table.summarize();
    Ok(())
}
