//! The golden programs' own functions, variables and tables have the symbols that g++ gives them.

use std::collections::BTreeMap;

use libtest_mimic::Trial;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

use crate::golden::{Golden, repository};
use crate::known;
use crate::programs::NEWEST_GCC;
use crate::support::{Finish, Sandbox, assert_same, needing_packages, trial};

pub fn trials() -> Vec<Trial> {
    let comparable =
        Golden::all("tests/programs").into_iter().filter(|golden| golden.settings("not g++").next().is_none());
    let make = |golden: Golden| {
        trial(&golden.name.replacen("programs", "symbols", 1), move |sandbox| compare(&golden, sandbox))
    };
    let comparable = comparable.filter(|golden| FOLDERS.iter().any(|folder| golden.name.contains(folder)));
    comparable.map(make).chain([needing_packages(trial("symbols/constraints", constraints_are_mangled))]).collect()
}

/// GCC 16 defines each of these under an older name as well.
fn constraints_are_mangled(sandbox: &Sandbox) {
    let source = repository().join("tests/programs/modern/constrained-symbols.cpp");
    sandbox.write("a.cpp", std::fs::read(source).unwrap());
    sandbox.glassc("-std=c++20 -c a.cpp -o ours.o").is_quiet();
    let mut gxx = sandbox.command(repository().join(NEWEST_GCC).join("bin/g++"));
    gxx.args(["-std=c++20", "-c", "a.cpp", "-o", "theirs.o"]).outcome().succeeds();
    let [ours, theirs] = ["ours.o", "theirs.o"].map(|object| Symbols::read(&sandbox.read(object)).defined);
    assert!(ours.contains_key("_Z5plainITk3AnyiEvT_"), "{ours:#?}");
    let extra: Vec<_> = ours.keys().filter(|name| !is_library(name) && !theirs.contains_key(*name)).collect();
    assert!(extra.is_empty(), "only glassc defines {extra:#?}");
}

/// The programs that are about the language. The others are about the library, whose inner names are our own.
const FOLDERS: &[&str] = &["/object-model/", "/templates/", "/exceptions/", "/abi/"];

fn compare(golden: &Golden, sandbox: &Sandbox) {
    golden.glassc(sandbox, "-c").arg("-o").arg(sandbox.path("ours.o")).outcome().succeeds();
    let mut gxx = sandbox.command("g++");
    gxx.args(["-w", "-std=gnu++17", "-c", "-o", "theirs.o"])
        .arg(&golden.path)
        .args(golden.words("flags"))
        .outcome()
        .succeeds();
    let (ours, theirs) = (Symbols::read(&sandbox.read("ours.o")), Symbols::read(&sandbox.read("theirs.o")));
    // Which inline functions and tables a compiler emits is its own affair. But a wrong name shows as one that only
    // we define, while g++ defines another for the same entity.
    let only_in = |one: &Symbols, other: &Symbols| -> Vec<(String, Binding)> {
        let own = one.defined.iter().filter(|(name, _)| !is_library(name) && !other.defined.contains_key(*name));
        own.map(|(name, &binding)| (name.clone(), binding)).collect()
    };
    let (extra, missing) = (only_in(&ours, &theirs), only_in(&theirs, &ours));
    // No other unit can see a local name.
    let is_comparable = |(_, binding): &&(String, Binding)| *binding != Binding::Local;
    let is_misnamed =
        |name: &str| extra.iter().filter(is_comparable).any(|(other, _)| identifiers(other) == identifiers(name));
    let wrong: Vec<_> = missing
        .iter()
        .filter(is_comparable)
        .filter(|(name, binding)| *binding == Binding::Strong || is_misnamed(name))
        .collect();
    assert!(wrong.is_empty(), "only g++ defines {wrong:#?}\nonly glassc defines {extra:#?}");
    let is_misbound = |&(name, binding): &(&String, &Binding)| {
        !is_library(name) && theirs.defined.get(name).is_some_and(|expected| expected != binding)
    };
    let mut misbound: Vec<_> = ours.defined.iter().filter(is_misbound).map(|(name, _)| name).collect();
    for part in known::differences(&golden.name.replacen("programs", "symbols", 1)) {
        assert!(misbound.extract_if(.., |name| name.contains(part)).count() > 0, "{part} no longer differs");
    }
    assert!(misbound.is_empty(), "g++ binds these otherwise: {misbound:#?}");
    ours.assert_same_tables(&theirs);
}

/// Whether a symbol belongs to a namespace of the library, or to no entity of the source.
fn is_library(symbol: &str) -> bool {
    let Some(rest) = symbol.strip_prefix("_Z") else { return symbol.starts_with(['_', '.']) || symbol.contains('.') };
    let rest = ["TV", "TI", "TS", "TT", "GV"].iter().find_map(|special| rest.strip_prefix(special)).unwrap_or(rest);
    let name = rest.trim_start_matches(['N', 'K', 'Z', 'L', 'R', 'O', 'P']);
    name.starts_with('S') || name.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with("__")
}

/// The kind of a symbol and its first few source names, which a fault in the rest of the mangling leaves alone.
fn identifiers(symbol: &str) -> (Option<&str>, Vec<&str>) {
    let mut found = Vec::new();
    let mut rest = symbol.trim_start_matches(|it: char| !it.is_ascii_digit());
    while let Some(digits) = rest.find(|it: char| !it.is_ascii_digit())
        && let Some((name, after)) =
            rest[..digits].parse().ok().and_then(|length| rest[digits..].split_at_checked(length))
    {
        found.push(name);
        rest = after;
    }
    found.extend(rest.get(..1).filter(|&it| it == "C" || it == "D").and(rest.get(..2)));
    (symbol.get(..4).filter(|start| start.starts_with("_ZT") || start.starts_with("_ZG")), found)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Binding {
    Local,
    Weak,
    Strong,
}

/// What an object file defines.
pub struct Symbols {
    defined: BTreeMap<String, Binding>,
    /// The words of each vtable, VTT and `type_info`, a line each.
    tables: BTreeMap<String, String>,
}

impl Symbols {
    pub fn read(bytes: &[u8]) -> Symbols {
        let file = object::File::parse(bytes).unwrap();
        let mut symbols = Symbols { defined: BTreeMap::new(), tables: BTreeMap::new() };
        for symbol in file.symbols().filter(|symbol| symbol.section_index().is_some() && symbol.size() > 0) {
            let name = symbol.name().unwrap();
            let is_table = ["_ZTV", "_ZTC", "_ZTT", "_ZTI", "_ZTS"].iter().any(|kind| name.starts_with(kind));
            let is_shared = is_table || symbol.is_weak() || is_unique(&symbol);
            let binding = if symbol.is_local() {
                Binding::Local
            } else if is_shared {
                Binding::Weak
            } else {
                Binding::Strong
            };
            symbols.defined.insert(name.to_owned(), binding);
            if is_table && binding != Binding::Local {
                symbols.tables.insert(name.to_owned(), words(&file, &symbol));
            }
        }
        symbols
    }

    /// Compares the tables that both files define, but for the library's.
    pub fn assert_same_tables(&self, expected: &Symbols) {
        for (name, words) in self.tables.iter().filter(|(name, _)| !is_library(name)) {
            let Some(theirs) = expected.tables.get(name) else { continue };
            // g++ leaves some slots of construction vtables null although they are called.
            let excused = |(ours, theirs)| {
                if name.starts_with("_ZTC") && theirs == "0" && str::starts_with(ours, "_Z") { "0" } else { ours }
            };
            let ours: Vec<_> = words.lines().zip(theirs.lines().chain(std::iter::repeat(""))).map(excused).collect();
            assert_same(ours.join("\n").as_bytes(), theirs.as_bytes(), name);
        }
    }
}

/// g++ binds the statics of inline functions and templates as `STB_GNU_UNIQUE`, a stronger kind of weak.
fn is_unique(symbol: &object::Symbol) -> bool {
    matches!(symbol.flags(), object::SymbolFlags::Elf { st_info, .. } if st_info >> 4 == object::elf::STB_GNU_UNIQUE)
}

fn words(file: &object::File, symbol: &object::Symbol) -> String {
    let section = file.section_by_index(symbol.section_index().unwrap()).unwrap();
    let relocations: BTreeMap<_, _> = section.relocations().collect();
    let bytes = section.data_range(symbol.address(), symbol.size()).unwrap().unwrap();
    let word = |(index, bytes): (usize, &[u8])| match relocations.get(&(symbol.address() + 8 * index as u64)) {
        Some(relocation) => {
            let RelocationTarget::Symbol(target) = relocation.target() else {
                panic!("a table holds an absolute address")
            };
            format!("{}+{}", file.symbol_by_index(target).unwrap().name().unwrap(), relocation.addend())
        }
        None => bytes.iter().rev().fold(0_i64, |word, &byte| word << 8 | i64::from(byte)).to_string(),
    };
    bytes.chunks(8).enumerate().map(word).collect::<Vec<_>>().join("\n")
}
