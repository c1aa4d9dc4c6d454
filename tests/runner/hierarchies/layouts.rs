//! The layouts of random classes under the three real ABIs, and Microsoft's vftables, against clang's dumps.
//!
//! Both sides are reduced to one line for each class and one for each vftable. A sample of clang's is stored.

use std::collections::BTreeSet;
use std::ops::Range;

use glassc_frontend::program::{Abi, Program};
use glassc_frontend::{preprocess, sema};
use glassc_lowering::model::{Detail, Entry, Model, Object, Part, PartKind, TableKind};
use libtest_mimic::Trial;

use super::generate::{Hierarchy, Oracle, RESULTS};
use crate::golden::{is_refreshing, read_expected, repository};
use crate::support::{Finish, Sandbox, assert_same, keep, needing_packages, seeded_trials, trial};

const TARGETS: [(Abi, &str); 3] = [
    (Abi::Itanium, "x86_64-linux-gnu"),
    (Abi::MsvcX86, "i686-pc-windows-msvc"),
    (Abi::MsvcX64, "x86_64-pc-windows-msvc"),
];

const SAMPLE_SEEDS: Range<u64> = 0..50;
const SEEDS_PER_FILE: usize = 100;

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (abi, target) in TARGETS {
        trials.push(trial(&format!("hierarchies/sample/{}", abi.name()), move |sandbox| {
            compare_with_sample(sandbox, abi, target)
        }));
        let compare = move |seeds: &[u64], sandbox: &Sandbox| compare_with_clang(sandbox, seeds, abi, target);
        let name = format!("hierarchies/clang/{}", abi.name());
        trials.extend(seeded_trials(&name, 0..200, SEEDS_PER_FILE, compare).into_iter().map(needing_packages));
    }
    trials
}

fn compare_with_sample(sandbox: &Sandbox, abi: Abi, target: &str) {
    let source = source(&Vec::from_iter(SAMPLE_SEEDS));
    let path = repository().join(format!("tests/layouts/{}.txt", abi.name()));
    if is_refreshing() {
        std::fs::write(&path, by_clang(sandbox, &source, target)).unwrap();
    }
    assert_same(by_glassc(&source, abi).as_bytes(), &read_expected(&path), &path.display().to_string());
}

fn compare_with_clang(sandbox: &Sandbox, seeds: &[u64], abi: Abi, target: &str) {
    let source = source(seeds);
    let (actual, expected) = (by_glassc(&source, abi), by_clang(sandbox, &source, target));
    if actual != expected {
        assert_same(actual.as_bytes(), expected.as_bytes(), &keep(&format!("layouts-{}.cpp", seeds[0]), source));
    }
}

/// clang dumps the layouts that it needs, and the vftables that a constructor stores.
fn source(seeds: &[u64]) -> String {
    let mut text = RESULTS.to_owned();
    for &seed in seeds {
        let hierarchy = Hierarchy::new(seed, Oracle::Clang);
        text += &format!("namespace s{seed} {{\n");
        for (index, class) in hierarchy.classes.iter().enumerate() {
            let constructor = if class.is_plain { String::new() } else { format!("  C{index}() {{}}\n") };
            let destructor =
                if class.has_virtual_destructor { format!("  virtual ~C{index}();\n") } else { String::new() };
            text += &hierarchy.definition(seed, index, &(constructor + &destructor), |_| ";".to_owned());
            let usage =
                if hierarchy.is_abstract(index) { format!("sizeof(C{index})") } else { format!("new C{index}") };
            text += &format!("auto use{index} = {usage};\n");
        }
        text += "}\n";
    }
    text
}

/// Only the classes in a namespace count, and only the vftables of those that an expression creates.
fn is_created(source: &str, class: &str) -> bool {
    let Some((namespace, name)) = class.split_once("::") else { return false };
    let body = source.split_once(&format!("namespace {namespace} ")).map_or("", |(_, rest)| rest);
    body.split("namespace ").next().is_some_and(|body| body.contains(&format!("new {name};")))
}

fn class_line(name: &str, size: u64, align: u64, mut parts: Vec<(u64, String)>) -> String {
    parts.sort();
    let parts: Vec<_> = parts.iter().map(|(offset, part)| format!("{offset} {part}")).collect();
    format!("{name} size {size} align {align}: {}\n", parts.join(", "))
}

fn vftable_line(class: &str, slots: &[String]) -> String {
    format!("{class} vftable: {}\n", slots.join("; "))
}

fn unqualified(name: &str) -> &str {
    name.split_once("::").map_or(name, |(_, name)| name)
}

fn by_glassc(source: &str, abi: Abi) -> String {
    let program = analyze(source, abi);
    let model = Model::new(&program);
    let mut lines = BTreeSet::new();
    for class in program.classes.keys().filter(|&class| program.class_text(class).contains("::C")) {
        let Object { name, size, align, parts, tables, .. } =
            model.describe(program.abi, class, Detail::Tables).unwrap();
        let mut flat = Vec::new();
        flatten(&parts, &mut flat);
        assert_eq!(covered(&parts), size, "the parts of {name} leave a gap");
        lines.insert(class_line(&name, size, align, flat));
        for table in tables.iter().filter(|table| abi.is_microsoft() && table.kind == TableKind::Functions) {
            let slots: Vec<_> = table.entries[1..].iter().map(slot_by_glassc).collect();
            lines.extend(is_created(source, &name).then(|| vftable_line(&name, &slots)));
        }
    }
    lines.into_iter().collect()
}

fn analyze(source: &str, abi: Abi) -> Program {
    let input = preprocess::Input { path: "a.cpp".into(), bytes: source.into(), is_preprocessed: false };
    let preprocessed = preprocess::run(&preprocess::Options::default(), input);
    let (program, diagnostics) = sema::analyze(preprocessed, &sema::Options { abi, ..sema::Options::default() });
    if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        panic!("{:?}: {}", program.sources.location(error.span), error.message);
    }
    program
}

fn flatten(parts: &[Part], flat: &mut Vec<(u64, String)>) {
    for part in parts {
        let text = match &part.kind {
            PartKind::Base(base) => {
                flatten(&base.parts, flat);
                unqualified(&base.name).to_owned()
            }
            PartKind::Field(field) if field.name.is_empty() => continue,
            PartKind::Field(field) => {
                field.bits.map_or(field.name.clone(), |bits| format!("{}:{}", field.name, bits.offset))
            }
            PartKind::Hidden { label, .. } if label == "vfptr" || label == "vbptr" || label == "vtordisp" => {
                label.clone()
            }
            PartKind::Hidden { .. } | PartKind::Padding => continue,
        };
        flat.push((part.offset, text));
    }
}

/// Where the first gap between parts begins.
fn covered(parts: &[Part]) -> u64 {
    parts.iter().fold(0, |end, part| if part.offset <= end { end.max(part.offset + part.size) } else { end })
}

/// The function, then how `this` is adjusted.
fn slot_by_glassc(entry: &Entry) -> String {
    let steps = entry.text.trim_start_matches("thunk: ").trim_end_matches(" [deleting]").split(", then ");
    let (adjustments, calls): (Vec<_>, Vec<_>) =
        steps.filter(|step| !step.starts_with("result ")).partition(|step| step.starts_with("this "));
    let adjustments = adjustments.iter().map(|step| match step.split(' ').collect::<Vec<_>>()[..] {
        [_, "-=", "vtordisp"] => " vtordisp".to_owned(),
        [_, "-=", bytes] => format!(" -{bytes}"),
        [_, "+=", bytes] => format!(" {bytes}"),
        _ => " vbtable".to_owned(),
    });
    std::iter::once(unqualified(calls[0]).to_owned()).chain(adjustments).collect()
}

fn by_clang(sandbox: &Sandbox, source: &str, target: &str) -> String {
    sandbox.write("a.cpp", source);
    let flags = "-w -std=c++17 -S -emit-llvm -Xclang -fdump-record-layouts -Xclang -fdump-vtable-layouts a.cpp -target";
    let dump = sandbox.command("clang++-22").args(flags.split(' ')).arg(target).outcome().succeeds().text();
    let line = |block: &str| match block.trim_start().split_once('\n')? {
        ("*** Dumping AST Record Layout", rows) => class_by_clang(rows),
        (title, rows) if title.starts_with("VFTable for") => {
            let class = title.rsplit('\'').nth(1)?;
            let slots: Vec<_> = rows.split(" | ").skip(2).map(slot_by_clang).collect();
            is_created(source, class).then(|| vftable_line(class, &slots))
        }
        _ => None,
    };
    let dump = dump.replace("VFTable for", "\n\nVFTable for").replace("*** Dumping", "\n\n*** Dumping");
    dump.split("\n\n").filter_map(line).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Rows are `OFFSET[:BITS] | TEXT`, indented by their depth.
fn class_by_clang(block: &str) -> Option<String> {
    let mut rows = block.lines().filter_map(|row| row.split_once(" | "));
    let name = rows.next()?.1.split(' ').nth(1).filter(|name| name.contains("::C"))?;
    let (mut parts, mut field_depth) = (Vec::new(), usize::MAX);
    for (place, text) in rows.filter(|(place, _)| !place.trim().is_empty()) {
        let depth = text.len() - text.trim_start().len();
        if depth > field_depth {
            continue;
        }
        let (offset, bit) = place
            .trim()
            .split_once(':')
            .map_or((place.trim(), None), |(offset, bits)| (offset, bits.split('-').next()));
        let last_word = text.trim_end_matches(" (empty)").rsplit(' ').next()?;
        field_depth = if last_word.starts_with('m') { depth } else { usize::MAX };
        let part = match last_word {
            "base)" | "(base)" => unqualified(text.split_whitespace().nth(1)?).to_owned(),
            _ if last_word.starts_with('m') => bit.map_or(last_word.to_owned(), |bit| format!("{last_word}:{bit}")),
            _ if text.contains("vftable") => "vfptr".to_owned(),
            _ if text.contains("vbtable") => "vbptr".to_owned(),
            _ if text.contains("vtordisp") => "vtordisp".to_owned(),
            _ => continue,
        };
        parts.push((offset.parse().ok()?, part));
    }
    let figure = |label| block.split_once(label)?.1.split(',').next()?.parse().ok();
    Some(class_line(name, figure("[sizeof=")?, figure(" align=")?, parts))
}

fn slot_by_clang(rows: &str) -> String {
    let signature = &rows[rows.find("::").unwrap() + 2..=rows.find(')').unwrap()];
    let Some((_, adjustment)) = rows.split_once("[this adjustment: ") else { return signature.to_owned() };
    let fixed =
        adjustment.split(" non-virtual").next().and_then(|before| before.rsplit(' ').next()).filter(|&it| it != "0");
    let steps = [
        adjustment.contains("vtordisp").then_some("vtordisp"),
        adjustment.contains("vbtable").then_some("vbtable"),
        fixed,
    ];
    std::iter::once(signature).chain(steps.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}
