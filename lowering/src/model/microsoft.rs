//! Microsoft's vftables and vbtables: one table for each pointer in the object.
//!
//! An overrider takes as `this` the base that introduced its function, so most slots need no thunk.

use glassc_frontend::layout::{
    FinalOverriders, Hierarchy, NodeId, OverrideKey, Overrider, introducers, virtual_functions,
};
use glassc_frontend::program::{ClassId, FunctionId, FunctionName, Hidden, Program};
use indexmap::{IndexMap, IndexSet};

use super::wording::{self, Steps, figure, fixed_step};
use super::{Entry, Table, TableKind, Tables};
use crate::vtable::result_conversion;

pub(super) fn tables(program: &Program, class: ClassId) -> Tables {
    let overriders = FinalOverriders::of(program, class);
    let hierarchy = &overriders.hierarchy;
    let mut pointers = Vec::new();
    for node in hierarchy.nodes() {
        let hidden = program.layout(hierarchy[node].class).foreign().hidden.iter();
        pointers.extend(hidden.map(|&(hidden, offset)| (hierarchy[node].offset + offset, hidden, node)));
    }
    pointers.sort_by_key(|&(offset, hidden, _)| (hidden == Hidden::Vbptr, offset));
    let mut tables = Tables::default();
    for &(offset, hidden, node) in &pointers {
        let (kind, word, first_index, entries) = match hidden {
            Hidden::Vfptr => (TableKind::Functions, "vftable", -1, vftable(&overriders, node)),
            Hidden::Vbptr => (TableKind::VirtualBases, "vbtable", 0, vbtable(hierarchy, node, offset)),
            Hidden::Vptr | Hidden::BasePointer(_) | Hidden::Vtordisp(_) => continue,
        };
        let (name, part) = (program.class_text(class), program.class_text(hierarchy[node].class));
        let (short_name, title) = if pointers.iter().filter(|(_, other, _)| *other == hidden).count() == 1 {
            (word.to_owned(), format!("{word} for {name}"))
        } else {
            (format!("{word} for {part}"), format!("{word} for {part} at {} in {name}", hierarchy[node].offset))
        };
        tables.add(offset, Table { kind, title, short_name, symbol: None, first_index, entries });
    }
    tables
}

/// The distance from the vbptr to its own class, then to each virtual base. A derived class that shares the vbptr
/// adds its further virtual bases at the end.
fn vbtable(hierarchy: &Hierarchy, node: NodeId, vbptr: u64) -> Vec<Entry> {
    let program = hierarchy.program;
    let first_with_vbptr = |node: NodeId| {
        hierarchy[node].children.iter().copied().find(|&it| program.has_virtual_bases(hierarchy[it].class))
    };
    let sharers = std::iter::successors(Some(node), |&node| {
        hierarchy[node].parent.filter(|&it| first_with_vbptr(it) == Some(node))
    });
    let bases: IndexSet<_> =
        sharers.flat_map(|node| &program.layout(hierarchy[node].class).virtual_bases).map(|&(base, _)| base).collect();
    let entry =
        |class, offset: u64| figure(format!("offset to {}", program.class_text(class)), offset as i64 - vbptr as i64);
    let virtual_bases = bases.into_iter().map(|base| entry(base, program.virtual_base_offset(hierarchy.class(), base)));
    std::iter::once(entry(hierarchy[node].class, hierarchy[node].offset)).chain(virtual_bases).collect()
}

fn vftable(overriders: &FinalOverriders, node: NodeId) -> Vec<Entry> {
    let hierarchy = &overriders.hierarchy;
    let (program, class) = (hierarchy.program, hierarchy.class());
    let locator = Entry {
        note: format!("this vfptr is at offset {}", hierarchy[node].offset),
        ..figure("object locator", program.class_text(class))
    };
    let slots = slots(hierarchy, node).into_iter().map(|declared| {
        let overrider = overriders.get(declared.node, declared.function);
        let before = this_steps(hierarchy, node, overrider);
        let after = wording::result_steps(program, overrider.function, declared.function);
        let mut entry = wording::slot(program, class, overrider.function, declared.function, Steps { before, after });
        if program[overrider.function].name == FunctionName::Destructor {
            entry.text.push_str(" [deleting]");
        }
        entry
    });
    std::iter::once(locator).chain(slots).collect()
}

/// The function that each slot was made for. A class that shares the vfptr adds its new functions, and any class around
/// it adds an overrider whose result needs adjusting.
fn slots(hierarchy: &Hierarchy, vfptr: NodeId) -> Vec<Overrider> {
    let program = hierarchy.program;
    let mut around: Vec<_> = hierarchy.nodes().filter(|&node| hierarchy.contains(node, vfptr)).collect();
    around.sort_by_cached_key(|&outer| hierarchy.nodes().filter(|&inner| hierarchy.contains(outer, inner)).count());
    let mut slots = Vec::new();
    // For each signature, the latest declaration, and whether it has had a second slot.
    let mut latest = IndexMap::<_, (FunctionId, bool)>::new();
    for node in around {
        let shares_vfptr = hierarchy.primary_chain(node).any(|base| base == vfptr);
        for function in overloads_grouped(program, hierarchy[node].class) {
            let key = OverrideKey::of(program, function);
            let needs_slot = match latest.get(&key) {
                // Two subobjects of one class can both hold a virtual base.
                Some(_) if slots.iter().any(|slot: &Overrider| slot.function == function) => continue,
                Some(&(overridden, is_covariant)) => {
                    is_covariant || result_conversion(program, function, overridden).is_some()
                }
                None if shares_vfptr && program[function].overrides.is_empty() => true,
                None => continue,
            };
            latest.insert(key, (function, needs_slot && latest.contains_key(&key)));
            slots.extend(needs_slot.then_some(Overrider { function, node }));
        }
    }
    slots
}

/// Overloads stand together where their name was first declared, the last one first.
fn overloads_grouped(program: &Program, class: ClassId) -> Vec<FunctionId> {
    let names: IndexSet<_> = program[class].methods.iter().map(|&method| program[method].name).collect();
    let mut functions: Vec<_> = virtual_functions(program, class).collect();
    functions.reverse();
    functions.sort_by_key(|&function| names.get_index_of(&program[function].name));
    functions
}

/// From the vfptr to the `this` that the overrider expects.
fn this_steps(hierarchy: &Hierarchy, vfptr: NodeId, overrider: Overrider) -> Vec<String> {
    let program = hierarchy.program;
    let expected = expected_this(program, overrider.function, hierarchy[overrider.node].class) as i64;
    let fixed = hierarchy[overrider.node].offset as i64 + expected - hierarchy[vfptr].offset as i64;
    let (root, overrider_root) = (hierarchy[vfptr].root, hierarchy[overrider.node].root);
    let vtordisp = program.layout(hierarchy.class()).hidden_offset(Hidden::Vtordisp(hierarchy[root].class));
    if vtordisp.is_none() || overrider_root == root {
        return fixed_step("this", fixed).into_iter().collect();
    }
    let mut steps = vec!["this -= vtordisp".to_owned()];
    if overrider_root == NodeId::TOP {
        steps.extend(fixed_step("this", fixed));
    } else {
        steps.push(format!("this = {} by the vbtable", program.class_text(hierarchy[overrider_root].class)));
        steps.extend(fixed_step("this", expected));
    }
    steps
}

/// The offset, in a complete object of the function's own class, of the first base that introduced it. A destructor
/// takes the whole object, or else the virtual base that leads to such a base.
fn expected_this(program: &Program, function: FunctionId, class: ClassId) -> u64 {
    let introducers = introducers(program, [function]);
    let own = Hierarchy::of(program, class);
    let is_destructor = program[function].name == FunctionName::Destructor;
    let nodes = own.nodes().filter(|&node| introducers.contains(&own[node].class));
    nodes.map(|node| own[if is_destructor { own[node].root } else { node }].offset).min().unwrap_or(0)
}
