//! The Itanium vtables and VTT, in words.

use glassc_frontend::program::{ClassId, ClassProperties, FunctionName, Program};

use super::wording::{self, Steps, figure, fixed_step};
use super::{Detail, Entry, Table, TableKind, Tables, Target};
use crate::mangle::Mangled;
use crate::vtable::{self, Group, Slot, SlotTarget, Variant, Vtables};

pub(super) fn tables(vtables: &Vtables, class: ClassId, detail: Detail) -> Tables {
    let program = vtables.program;
    if !program[class].is(ClassProperties::DYNAMIC) {
        return Tables::default();
    }
    let group = vtables.group(class);
    let target =
        |table: &vtable::Table| (table.offset, Target::Entry { table: 0, entry: table.address_point as usize });
    let mut tables = vec![table(program, group)];
    if detail == Detail::WithConstruction && program.has_virtual_bases(class) {
        tables.push(vtt(vtables, class));
        tables.extend(vtables.vtt(class).construction_groups.iter().map(|group| table(program, group)));
    }
    Tables { tables, targets: group.tables.iter().map(target).collect() }
}

fn short_name(program: &Program, group: &Group) -> String {
    if group.class == group.complete {
        "vtable".to_owned()
    } else {
        format!("vtable for {} at {}", program.class_text(group.class), group.offset)
    }
}

fn table(program: &Program, group: &Group) -> Table {
    let (name, complete) = (program.class_text(group.class), program.class_text(group.complete));
    let (kind, title) = if group.class == group.complete {
        (TableKind::Functions, format!("vtable for {name}"))
    } else {
        (TableKind::Construction, format!("construction vtable for {name} at {} in {complete}", group.offset))
    };
    let mut entries: Vec<_> = group.entries.iter().map(|&it| entry(program, group.class, it)).collect();
    for table in &group.tables {
        // A table without functions has its address point just past its end.
        if table.address_point as usize == entries.len() {
            entries.push(Entry { note: "the end: there are no virtual functions".to_owned(), ..Entry::default() });
        }
        entries[table.address_point as usize].is_address_point = true;
    }
    Table {
        kind,
        title,
        short_name: short_name(program, group),
        symbol: Some(Mangled::group(group).symbol(program)),
        first_index: 0,
        entries,
    }
}

fn entry(program: &Program, class: ClassId, entry: vtable::Entry) -> Entry {
    match entry {
        vtable::Entry::VcallOffset { offset, function } => Entry {
            note: format!("for {}", wording::unqualified_function(program, function)),
            ..figure("vcall offset", offset)
        },
        vtable::Entry::VirtualBaseOffset { offset, base } => {
            figure(format!("offset to {}", program.class_text(base)), offset)
        }
        vtable::Entry::OffsetToTop(offset) => figure("offset to top", offset),
        vtable::Entry::TypeInfo(class) => figure("type_info", program.class_text(class)),
        vtable::Entry::Function(slot) => function(program, class, slot),
    }
}

fn function(program: &Program, class: ClassId, slot: Slot) -> Entry {
    let is_destructor = program[slot.function].name == FunctionName::Destructor;
    let mut steps = Steps::default();
    match slot.target {
        SlotTarget::Unused => {
            let cause = if is_destructor {
                "no such object is ever deleted"
            } else {
                "calls go through the primary base, which lies elsewhere"
            };
            let note = format!("for {}: {cause}", wording::unqualified_function(program, slot.function));
            return Entry { text: "null".to_owned(), note, ..Entry::default() };
        }
        SlotTarget::Thunk(thunk) => {
            steps.before.extend(fixed_step("this", thunk.this.fixed));
            steps.before.extend(thunk.this.virtual_offset.map(|_| "this += vcall offset".to_owned()));
            steps.after = wording::result_steps(program, slot.function, slot.introduced_by);
        }
        SlotTarget::Direct | SlotTarget::Pure | SlotTarget::Deleted => {}
    }
    let mut entry = wording::slot(program, class, slot.function, slot.introduced_by, steps);
    if is_destructor {
        entry.text.push_str(if slot.variant == Variant::Deleting { " [deleting]" } else { " [complete]" });
    }
    entry
}

fn vtt(vtables: &Vtables, class: ClassId) -> Table {
    let program = vtables.program;
    let vtt = vtables.vtt(class);
    let entries = vtt.entries.iter().map(|entry| {
        let group = entry.group.map_or(vtables.group(class), |index| &vtt.construction_groups[index]);
        let (subobject, built) = (program.class_text(entry.subobject), program.class_text(group.class));
        Entry {
            text: format!("{}[{}]", short_name(program, group), entry.address_point),
            note: format!("the vptr of {subobject} while {built} is built"),
            ..Entry::default()
        }
    });
    Table {
        kind: TableKind::Vtt,
        title: format!("VTT for {}", program.class_text(class)),
        short_name: "VTT".to_owned(),
        symbol: Some(Mangled::Vtt(class).symbol(program)),
        first_index: 0,
        entries: entries.collect(),
    }
}
