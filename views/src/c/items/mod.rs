//! What stands at file scope, in the order that C needs: types, declarations, variables, functions.

mod globals;
mod records;

use glassc_lowering::ir::{FunctionId, IntKind, Item, Linkage, Origin, Span, Symbol};

pub use self::globals::data_text;
use super::code::{self, BREAK};
use super::listing::{Listing, Writer};
use super::selection::Selection;
use super::unit::Unit;
use super::{function, literal};

const PREAMBLE: &str = r#"/* Compile with: gcc -w FILE.c -lstdc++ -lm */
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#include <stdbool.h>
#define NULL ((void *)0)
struct glassc_nothing {};  /* C++ passes an empty class in no register */"#;

const LIBRARY_LEGEND: &str = "/* Only the program's own code is shown; --full adds what it uses of the library. */";

const NO_UNWINDING_LEGEND: &str = "/* The cleanups that only an exception would run are left out. */";

const UNWINDING_PRELUDE: &str = include_str!("unwinding.h");

const UNWINDING_LEGEND: &str = "\
/* Exceptions, by macros that --full defines:
 *   ON_THROW(pad)       from here on, an exception lands at pad, or goes to the caller, or to terminate
 *   CLEANUP(pad, next)  a pad that normal flow skips; after it, the exception goes on to next
 *   TRY(pad, next)      a pad with handlers; an exception that none of them matches goes on to next
 * CLEANUP and TRY imply ON_THROW(pad). */";

pub fn print(unit: &Unit, selection: &Selection) -> Listing {
    let mut out = Writer::default();
    let functions: Vec<_> = functions(&selection.defined).collect();
    let is_excerpt = !unit.options.full && !unit.options.only.is_empty();
    if unit.options.full {
        out.verbatim(PREAMBLE);
        if functions.iter().any(|&id| function::has_frame(unit, id)) {
            out.verbatim(UNWINDING_PRELUDE);
        }
    } else if !is_excerpt {
        out.verbatim(LIBRARY_LEGEND);
        if functions.iter().any(|&id| function::has_pads(unit, id)) {
            out.verbatim(UNWINDING_LEGEND);
        }
    }
    if unit.options.hides_unwinding {
        out.verbatim(NO_UNWINDING_LEGEND);
    }
    records::print(unit, &selection.records, &mut out);
    if !is_excerpt {
        declare_imports(unit, &selection.imported, &mut out);
        functions.iter().for_each(|&id| prototype(unit, id, true, &mut out));
        out.end_paragraph();
    }
    for assembly in unit.module.top_level_assembly.iter().filter(|_| !is_excerpt) {
        // A merged module does not know which source it is from.
        out.span = if unit.module.links.sources.is_empty() { assembly.span } else { Span::default() };
        out.line(&format!("__asm__({});", quoted(&assembly.template)));
    }
    globals::define(unit, &selection.defined, &mut out);
    functions.iter().for_each(|&id| function::define(unit, id, &mut out));
    if unit.options.full {
        selection.defined.iter().for_each(|&item| aliases(unit, item, &mut out));
        out.end_paragraph();
    }
    out.span = Span::default();
    if unit.options.full && unit.options.only.is_empty() {
        hooks(unit, &functions, ("before_main", ".init_array"), &unit.module.initializers, &mut out);
        hooks(unit, &functions, ("after_main", ".fini_array"), &unit.module.finalizers, &mut out);
    }
    out.finish()
}

fn functions(items: &[Item]) -> impl Iterator<Item = FunctionId> {
    items.iter().filter_map(|item| if let Item::Function(id) = item { Some(*id) } else { None })
}

fn declare_imports(unit: &Unit, imported: &[Item], out: &mut Writer) {
    if !imported.is_empty() {
        out.span = Span::default();
        out.remark("Defined elsewhere");
    }
    for &item in imported {
        match item {
            Item::Function(id) => prototype(unit, id, false, out),
            Item::Global(id) => globals::declare(unit, id, false, out),
        }
    }
    out.end_paragraph();
}

fn prototype(unit: &Unit, id: FunctionId, is_defined: bool, out: &mut Writer) {
    let function = &unit.module.functions[id];
    let (symbol, name) = (&function.symbol, &unit.functions[id]);
    let storage = if is_defined && symbol.linkage == Linkage::Internal { "static " } else { "" };
    let aligned = format!("aligned({})", function.align);
    let attributes =
        [(function.noreturn, "noreturn"), (function.returns_twice, "returns_twice"), (function.align > 1, &*aligned)];
    let attributes = attributes.iter().filter(|attribute| attribute.0).map(|attribute| attribute.1.to_owned());
    let suffix = linker_suffix(unit, symbol, name, attributes.collect());
    unit.attribute(Item::Function(id), out);
    out.line(&format!("{storage}{}{suffix};", unit.declaration(function.ty, name)));
}

/// What follows a declarator: the symbol's real name, and the attributes that only gcc cares about.
fn linker_suffix(unit: &Unit, symbol: &Symbol, name: &str, mut attributes: Vec<String>) -> String {
    let mut suffix = String::new();
    if symbol.mangled != name && (unit.options.full || symbol.origin == Origin::User) {
        suffix += &format!("{BREAK}__asm__({})", quoted(&symbol.mangled));
    }
    if matches!(symbol.linkage, Linkage::Inline | Linkage::Weak | Linkage::WeakImport) {
        attributes.push("weak".to_owned());
    }
    if symbol.linkage.is_emitted() {
        attributes.extend(symbol.section.as_ref().map(|section| format!("section({})", quoted(section))));
        attributes.extend(symbol.is_kept.then(|| "used".to_owned()));
    }
    if unit.options.full && !attributes.is_empty() {
        suffix += &format!("{BREAK}__attribute__(({}))", attributes.join(", "));
    }
    suffix
}

pub fn quoted(text: &str) -> String {
    literal::string(text.as_bytes(), IntKind::Char).text
}

fn aliases(unit: &Unit, item: Item, out: &mut Writer) {
    let symbol = unit.module.symbol(item);
    let name = match item {
        Item::Function(id) => &unit.functions[id],
        Item::Global(id) => &unit.globals[id],
    };
    unit.attribute(item, out);
    for (alias, number) in symbol.aliases.iter().zip(1..) {
        let alias_name = format!("{name}__alias_{number}");
        let storage = if alias.linkage == Linkage::Internal { "static" } else { "extern" };
        let target = format!("{}({})", if alias.is_indirect { "ifunc" } else { "alias" }, quoted(&symbol.mangled));
        let own = Symbol::new(alias.mangled.clone(), alias.linkage, symbol.origin, symbol.span);
        let suffix = linker_suffix(unit, &own, &alias_name, vec![target]);
        out.line(&format!("{storage} __typeof__({name}) {alias_name}{suffix};"));
    }
}

/// The table through which the loader finds the functions to run before or after `main`.
fn hooks(unit: &Unit, shown: &[FunctionId], (name, section): (&str, &str), hooks: &[FunctionId], out: &mut Writer) {
    let names: Vec<_> = hooks.iter().filter(|id| shown.contains(id)).map(|&id| unit.functions[id].clone()).collect();
    if !names.is_empty() {
        let attributes = format!("__attribute__((section(\"{section}\"), used, aligned(8)))");
        out.line(&format!(
            "static void (*glassc_{name}[])(void) {attributes}{BREAK}= {}",
            code::list("{", names, "};")
        ));
    }
}
