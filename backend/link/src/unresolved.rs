//! Explains symbols that have no definition or several, from the linker's messages about them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use libwild::{FileSystem, InputFileData};
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};
use rustc_hash::FxHashMap;

use crate::error::{Cause, SymbolProblem};
use crate::files::Files;

/// How many uses of one symbol are named.
const SHOWN_USES: usize = 3;

/// Separates the problems with symbols from the linker's other warnings. Both come out in a fixed order.
pub(crate) fn sort_out(
    messages: impl Iterator<Item = String>,
    failure: Option<&String>,
    files: &Files,
) -> (Vec<SymbolProblem>, Vec<String>) {
    let mut undefined_by_file: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut warnings = Vec::new();
    let messages: BTreeSet<String> = messages.collect();
    for message in &messages {
        match parse_undefined(message) {
            Some((symbol, file)) => drop(undefined_by_file.entry(file).or_default().insert(symbol)),
            None => warnings.push(files.name_as_user_did(message)),
        }
    }

    let mut uses: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (file, symbols) in undefined_by_file {
        let users = first_users(file, files).unwrap_or_default();
        let file = files.name_as_user_did(file);
        for symbol in symbols {
            uses.entry(symbol).or_default().push(match users.get(symbol) {
                Some(user) => format!("used by `{}` in {file}", demangle(user)),
                None => format!("used in {file}"),
            });
        }
    }

    let mut problems: Vec<_> = uses.into_iter().map(|(symbol, places)| undefined(symbol, places)).collect();
    problems.extend(failure.into_iter().flat_map(|failure| failure.lines()).filter_map(parse_duplicate));
    problems.sort();
    problems.dedup_by(|later, earlier| later.name == earlier.name);
    (problems, warnings)
}

fn undefined(symbol: &str, mut places: Vec<String>) -> SymbolProblem {
    let name = demangle(symbol);
    let cause = likely_cause(symbol, &name);
    places.truncate(if cause == Cause::NoMain { 0 } else { SHOWN_USES });
    SymbolProblem { name, cause, places }
}

/// Returns the symbol and the file that uses it.
fn parse_undefined(message: &str) -> Option<(&str, &str)> {
    if let Some(rest) = message.strip_prefix("undefined reference to `") {
        return rest.split_once("` from ").map(|(symbol, file)| (symbol, without_file_number(file)));
    }
    let (symbol, rest) = message.strip_prefix("Undefined symbol ")?.split_once(", referenced by ")?;
    Some((symbol, rest.lines().last()?.trim()))
}

fn parse_duplicate(line: &str) -> Option<SymbolProblem> {
    let line = line.strip_prefix("Duplicate symbols detected: ").unwrap_or(line);
    let (symbol, files) = line.split_once(", defined in ")?;
    let places = files.split(" and ").map(|file| format!("defined in {}", without_file_number(file))).collect();
    Some(SymbolProblem { name: demangle(symbol), cause: Cause::Duplicate, places })
}

/// The linker follows a file's name with its own number for it, as in `a.o (256 (1/0))`.
fn without_file_number(file: &str) -> &str {
    file.rsplitn(3, " (").nth(2).filter(|_| file.ends_with("))")).unwrap_or(file)
}

/// For each undefined symbol of an object, the first function or variable that refers to it.
fn first_users(path: &str, files: &Files) -> Option<FxHashMap<String, String>> {
    let (input, _) = files.open_input(Path::new(path), false).ok()?;
    let object = ElfFile64::<LittleEndian>::parse(input.bytes()).ok()?;
    let definitions: BTreeMap<_, _> = object
        .symbols()
        .filter(|symbol| matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Data))
        .filter_map(|symbol| Some(((symbol.section_index()?.0, symbol.address()), symbol.name().ok()?)))
        .collect();
    let mut users = FxHashMap::default();
    for section in object.sections() {
        let index = section.index().0;
        for (offset, relocation) in section.relocations() {
            if let RelocationTarget::Symbol(target) = relocation.target()
                && let Ok(target) = object.symbol_by_index(target)
                && target.is_undefined()
                && let Some((_, &user)) = definitions.range((index, 0)..=(index, offset)).next_back()
            {
                users.entry(target.name().ok()?.to_owned()).or_insert_with(|| user.to_owned());
            }
        }
    }
    Some(users)
}

/// The C++ name of a symbol.
pub fn demangle(symbol: &str) -> String {
    let demangled = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok());
    match demangled.flatten() {
        Some(name) => match name.strip_prefix("{vtable(").and_then(|class| class.strip_suffix(")}")) {
            Some(class) => format!("vtable for {class}"),
            None => name,
        },
        None => symbol.to_owned(),
    }
}

fn likely_cause(symbol: &str, name: &str) -> Cause {
    match name.split_once('(') {
        _ if symbol == "main" => Cause::NoMain,
        _ if !symbol.starts_with("_Z") => Cause::CName,
        _ if ["_ZTV", "_ZTI", "_ZTT"].iter().any(|prefix| symbol.starts_with(prefix)) => Cause::KeyFunction,
        None => Cause::StaticMember,
        Some((function, _)) if function.split("operator").next().is_some_and(|it| it.contains('<')) => Cause::Template,
        Some(_) => Cause::Function,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_read_from_the_name() {
        for (symbol, name, cause) in [
            ("main", "main", Cause::NoMain),
            ("sqlite3_open", "sqlite3_open", Cause::CName),
            ("_ZTV5Shape", "vtable for Shape", Cause::KeyFunction),
            ("_ZTI5Shape", "typeinfo for Shape", Cause::KeyFunction),
            ("_ZN5Shape5countE", "Shape::count", Cause::StaticMember),
            ("_ZN5StackIiE4pushEi", "Stack<int>::push(int)", Cause::Template),
            ("_ZNK5ShapeltERKS_", "Shape::operator<(Shape const&) const", Cause::Function),
        ] {
            let problem = undefined(symbol, Vec::new());
            assert_eq!((problem.name.as_str(), problem.cause), (name, cause));
        }
    }
}
