//! The virtual tables of the book's Cfront-style model: the `type_info`, then every virtual function of the class.

use glassc_frontend::layout::{FinalOverriders, Hierarchy, NodeId, OverrideKey, Overrider, virtual_functions};
use glassc_frontend::program::{ClassId, Hidden, Program};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::wording::{self, Steps, figure, fixed_step};
use super::{Table, TableKind, Tables};

pub(super) fn tables(program: &Program, class: ClassId) -> Tables {
    let overriders = FinalOverriders::of(program, class);
    let hierarchy = &overriders.hierarchy;
    let mut tables = Tables::default();
    for node in hierarchy.nodes().filter(|&node| !hierarchy.is_non_virtual_primary(node)) {
        let vptr = |base: NodeId| {
            Some(hierarchy[base].offset + program.layout(hierarchy[base].class).hidden_offset(Hidden::Vptr)?)
        };
        if let Some(offset) = hierarchy.primary_chain(node).find_map(vptr) {
            tables.add(offset, table(&overriders, node));
        }
    }
    tables
}

fn table(overriders: &FinalOverriders, node: NodeId) -> Table {
    let hierarchy = &overriders.hierarchy;
    let (program, class) = (hierarchy.program, hierarchy.class());
    let mut slots = IndexMap::new();
    add_slots(hierarchy, node, &mut slots, &mut FxHashSet::default());
    // A caller passes the base that holds the vptr.
    let holder = hierarchy.primary_chain(node).last().unwrap_or(node);
    let functions = slots.into_values().map(|declared| {
        let overrider = overriders.get(declared.node, declared.function);
        let distance = hierarchy[overrider.node].offset as i64 - hierarchy[holder].offset as i64;
        let before = fixed_step("this", distance).into_iter().collect();
        let after = wording::result_steps(program, overrider.function, declared.function);
        wording::slot(program, class, overrider.function, declared.function, Steps { before, after })
    });
    let (name, part) = (program.class_text(class), program.class_text(hierarchy[node].class));
    let (short_name, title) = match node {
        NodeId::TOP => ("vtbl".to_owned(), format!("vtbl for {name}")),
        _ => (format!("vtbl for {part}"), format!("vtbl for {part} in {name}")),
    };
    let entries = std::iter::once(figure("type_info", name)).chain(functions).collect();
    Table { kind: TableKind::Functions, title, short_name, symbol: None, first_index: 0, entries }
}

/// The primary base's functions, then those of the other bases, then the class's new ones.
fn add_slots<'a>(
    hierarchy: &Hierarchy<'a>,
    node: NodeId,
    slots: &mut IndexMap<OverrideKey<'a>, Overrider>,
    seen: &mut FxHashSet<NodeId>,
) {
    let program = hierarchy.program;
    let class = hierarchy[node].class;
    let virtual_bases =
        program.layout(class).virtual_bases.iter().filter_map(|&(base, _)| hierarchy.virtual_base(base));
    for base in
        hierarchy.primary_base(node).into_iter().chain(hierarchy[node].children.iter().copied()).chain(virtual_bases)
    {
        if seen.insert(base) {
            add_slots(hierarchy, base, slots, seen);
        }
    }
    for function in virtual_functions(program, class) {
        slots.entry(OverrideKey::of(program, function)).or_insert(Overrider { function, node });
    }
}
