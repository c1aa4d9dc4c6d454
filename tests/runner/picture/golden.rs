//! The recorded picture against what the golden programs hold.
//!
//! A first run tells which variables each line has. Then calls of testimony.h go in before that line, and in a second
//! run the picture must bear out what they print:
//!
//! ```text
//! if (testimony::is_due(7, 3)) { testimony::value("car.id", car.id); testimony::vptr("car.vptr", &car); }
//! car.start();
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use libtest_mimic::Trial;

use super::replay::{Cell, Errors, Picture, Recording};
use crate::golden::{Golden, read_expected};
use crate::programs;
use crate::support::{Sandbox, assert_same, compiler, keep, seeded_trials};

/// A prime, so that a few seeds spread over all folders, and enough of them reach every program.
const STRIDE: usize = 1009;
/// A line testifies the first few times that it runs.
const MOST_TIMES: usize = 3;
const MOST_ELEMENTS: usize = 3;
/// A program with one of these only has its first run. Another thread, a child, or a function that the trace itself calls
/// could testify out of turn; and a source that is not UTF-8 cannot be rewritten.
const UNFIT: [&str; 6] = ["thread", "async", "fork(", "void* memset(", "void* memcpy(", "\u{fffd}"];
/// It opens a claim, and no program prints it.
const MARK: char = '\x1e';

pub fn trials() -> Vec<Trial> {
    seeded_trials("picture/golden", 0..16, 8, |seeds, sandbox| {
        let mut all = Golden::all("tests/programs");
        all.retain(|golden| golden.settings("no picture").next().is_none());
        let claims: usize = seeds.iter().map(|&seed| check(&all[seed as usize * STRIDE % all.len()], sandbox)).sum();
        assert!(claims > 0, "none of these programs has testified");
    })
}

/// Gives the number of claims that the picture has borne out.
fn check(golden: &Golden, sandbox: &Sandbox) -> usize {
    programs::link(golden.glassc(sandbox, "--trace"), golden, sandbox);
    let plain = Recording::run(sandbox, programs::command(golden, sandbox), Errors::Dropped);
    assert_eq!(plain.status, programs::expected_status(golden), "{}", golden.name);
    assert_same(&plain.output, &read_expected(&golden.path.with_extension("out")), &golden.name);

    let witnesses = witnesses(golden, &plain);
    if witnesses.is_empty() {
        return 0;
    }
    let source = with_testimony(golden, &witnesses);
    sandbox.write("witnessed.cpp", &source);
    sandbox.write("testimony.h", include_str!("testimony.h"));
    let mut build = sandbox.command(compiler());
    build
        .current_dir(golden.folder())
        .args(["--trace", "-w", "-fno-access-control", "-I."])
        .args(golden.words("flags"));
    build.arg(sandbox.path("witnessed.cpp"));
    let kept = keep(&golden.name.replace('/', "-"), &source);
    programs::link(build, golden, sandbox);

    let mut count = 0;
    Recording::run(sandbox, programs::command(golden, sandbox), Errors::Dropped).play(|step, picture, printed| {
        for claim in
            printed.split(MARK).skip(1).filter_map(|rest| rest.lines().next()).filter(|_| step["event"] == "line")
        {
            assert!(bears_out(picture, claim), "{kept}: the picture belies {claim} at line {}", step["line"]);
            count += 1;
        }
    });
    println!("{}: {count} claims", golden.name);
    count
}

fn bears_out(picture: &Picture, claim: &str) -> bool {
    let [what, path, truth] = claim.splitn(3, '|').collect::<Vec<_>>()[..] else { panic!("{claim} is no claim") };
    let cell = picture.find(path);
    let seen = cell.to().filter(|_| cell.text("kind") == "reference" && what != "target").unwrap_or(cell);
    let (value, address) = (seen.text("value"), truth.parse::<u64>().ok());
    let extent = |cell: Cell| cell.number("address").map(|start| start..=start + cell.number("size").unwrap_or(0));
    match (what, seen.to()) {
        ("text", _) => value == truth,
        ("double", _) => value.parse().map(f64::to_bits) == truth.parse().map(f64::to_bits) || truth.ends_with("nan"),
        ("size", _) => value.split(' ').next() == Some(truth),
        ("vptr", Some(slot)) if slot.text("kind") == "slot" => slot.number("address") == address,
        ("vptr", Some(table)) => extent(table).map(|it| *it.end()) == address,
        ("target", Some(target)) => {
            let is_around = extent(target).zip(address).is_some_and(|(extent, address)| extent.contains(&address));
            target.number("address") == address
                || (is_around && target.parts().all(|it| it.number("address") != address))
        }
        // What the picture has no block for is told in words.
        ("target" | "vptr", None) => !["", "?"].contains(&value) && (value == "null") == (truth == "0"),
        _ => panic!("{claim} is no claim"),
    }
}

/// What a line can testify to, each of the first `times` that it runs.
struct Witness {
    times: usize,
    calls: BTreeSet<String>,
}

/// By line. One that runs just after the line above it, in the same call, starts a statement.
fn witnesses(golden: &Golden, plain: &Recording) -> BTreeMap<u64, Witness> {
    let (mut witnesses, mut starts, mut last_lines) = (BTreeMap::new(), BTreeSet::new(), BTreeMap::new());
    let file = golden.path.file_name().unwrap().to_string_lossy();
    let mut is_orderly = !UNFIT.iter().any(|word| golden.text.contains(word));
    plain.play(|step, picture, _| {
        is_orderly &= step["event"] != "cut" && step["event"] != "fault";
        let line = step["line"].as_u64().filter(|_| is_orderly && step["event"] == "line" && step["file"] == *file);
        let Some((line, frame)) = line.zip(picture.frame()) else { return };
        if last_lines.insert(frame.number("id"), line) == Some(line - 1) {
            starts.insert(line);
        }
        let witness = witnesses.entry(line).or_insert_with(|| Witness { times: 0, calls: calls_in(frame) });
        if witness.times < MOST_TIMES {
            witness.times += 1;
            witness.calls = &witness.calls & &calls_in(frame);
        }
    });
    witnesses.retain(|line, witness| starts.contains(line) && !witness.calls.is_empty());
    witnesses
}

fn with_testimony(golden: &Golden, witnesses: &BTreeMap<u64, Witness>) -> String {
    let (mut source, mut above) = (String::from("#include \"testimony.h\"\n"), "");
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_statement = |line: &str| line.ends_with(';') && !line.trim_start().starts_with(['}', '/']);
    for (number, line) in (1..).zip(golden.text.trim_start_matches('\u{feff}').lines()) {
        let goes_on = ["else", "while", "case", "default"].iter().any(|word| line.trim_start().starts_with(word));
        let is_between = is_statement(above) && is_statement(line) && indent(above) == indent(line) && !goes_on;
        if let Some(Witness { times, calls }) = witnesses.get(&number).filter(|_| is_between) {
            let calls: String = calls.iter().map(|call| format!(" testimony::{call};")).collect();
            let is_due = format!("!__builtin_is_constant_evaluated() && testimony::is_due({number}, {times})");
            writeln!(source, "if ({is_due}) {{{calls} }}").unwrap();
        }
        writeln!(source, "{line}").unwrap();
        above = line;
    }
    source
}

fn calls_in(frame: Cell) -> BTreeSet<String> {
    // In a template, only what goes for any type can be asked.
    let mut calls = Calls { all: BTreeSet::new(), is_generic: frame.text("name").contains('<') };
    // An array with several variable bounds refers to one that holds its elements, which has no name in the source.
    let is_named = |name: &str| is_only_one_named(frame, name) && !name.ends_with("_elements");
    for variable in frame.parts().filter(|variable| is_named(variable.text("name"))) {
        calls.add(variable, variable.text("name"), variable.text("name"), true);
    }
    calls.all
}

/// Among the parts of `whole` and of its bases.
fn is_only_one_named(whole: Cell, name: &str) -> bool {
    fn count(whole: Cell, name: &str) -> usize {
        let within = |part: Cell| if part.text("kind") == "base" { count(part, name) } else { 0 };
        whole.parts().map(|part| usize::from(part.text("name") == name) + within(part)).sum()
    }
    !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_') && count(whole, name) == 1
}

struct Calls {
    all: BTreeSet<String>,
    is_generic: bool,
}

impl Calls {
    /// `path` finds the cell in the picture, and `expression` names it in the program.
    fn add(&mut self, cell: Cell, path: &str, expression: &str, follows_arrows: bool) {
        if !["", "moved", "building", "destroying"].contains(&cell.text("state")) || cell.dangles() {
            return;
        }
        let (kind, ty) = (cell.text("kind"), cell.text("type"));
        let mut call = |function, argument: &str| self.all.insert(format!("{function}(\"{path}\", {argument})"));
        match kind {
            "value" | "pointer" if !ty.contains("::*") => _ = call("value", expression),
            _ if self.is_generic => {}
            "reference" if !ty.contains('(') => _ = call("referent", &format!("__builtin_addressof({expression})")),
            "string" if ty == "std::string" => _ = call("string", expression),
            "smart" if ty.starts_with("std::unique_ptr") || ty.starts_with("std::shared_ptr") => {
                _ = call("owner", expression)
            }
            "container" if cell.text("value").contains(" element") && !ty.contains("forward_list") => {
                _ = call("container", expression)
            }
            "array" if ty.ends_with(']') => {
                for element in cell.parts().take(MOST_ELEMENTS).filter(|it| ty.starts_with(it.text("type"))) {
                    let index = element.text("name");
                    self.add(element, &format!("{path}.{index}"), &format!("{expression}{index}"), follows_arrows);
                }
            }
            "object" if !["std::", "lambda", "__va_list"].iter().any(|it| ty.contains(it)) => {
                self.add_parts(cell, cell, path, expression, follows_arrows)
            }
            _ => {}
        }
        let pointee = ty.trim_start_matches("const ").trim_end_matches(['*', '&']);
        let is_followed = follows_arrows && !self.is_generic && matches!(kind, "pointer" | "reference");
        if let Some(target) =
            cell.to().filter(|it| is_followed && it.text("type") == pointee && cell.text("value").is_empty())
        {
            match (kind, target.text("kind")) {
                ("pointer", "object") => self.add(target, path, &format!("(*{expression})"), false),
                ("reference", "object" | "value" | "string" | "container") => self.add(target, path, expression, false),
                _ => {}
            }
        }
    }

    /// `holder` is `whole`, or one of its bases.
    fn add_parts(&mut self, whole: Cell, holder: Cell, path: &str, expression: &str, follows_arrows: bool) {
        for part in holder.parts().filter(|part| part.text("state") != "raw") {
            let (name, path) = (part.text("name"), format!("{path}.{}", part.text("name")));
            let offset = part.number("address").zip(whole.number("address")).map_or(0, |(part, whole)| part - whole);
            match part.text("kind") {
                _ if holder.parts().filter(|it| it.text("name") == name).count() > 1 => {}
                // A container that is a base has the name of its template.
                _ if part.text("type").starts_with(&format!("std::{}", name.trim_start_matches("basic_"))) => {}
                "vptr" => {
                    _ = self
                        .all
                        .insert(format!("vptr(\"{path}\", (const char*)__builtin_addressof({expression}) + {offset})"))
                }
                "base" if !part.text("type").contains("std::") => {
                    self.add_parts(whole, part, &path, expression, follows_arrows)
                }
                _ if is_only_one_named(whole, name) => {
                    self.add(part, &path, &format!("{expression}.{name}"), follows_arrows)
                }
                _ => {}
            }
        }
    }
}
