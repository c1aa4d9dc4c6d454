//! The two models that the book's first chapter tries before the real one. Both keep every member outside the object.

use glassc_frontend::program::{Abi, ClassId, FunctionProperties, Program};

use super::wording::{OWN_ADDRESS, field_declaration};
use super::{Entry, Object, Part, PartKind, Table, TableKind, Target};

/// An object is a row of slots, and each points to a base or a member.
pub(super) fn simple(program: &Program, class: ClassId) -> Object {
    let members: Vec<_> = bases(program, class).chain(functions(program, class)).chain(data(program, class)).collect();
    if members.is_empty() {
        let note = OWN_ADDRESS.to_owned();
        let parts = vec![Part { offset: 0, size: 1, kind: PartKind::Padding, note }];
        return Object { size: 1, align: 1, padding: 1, ..object(Abi::BookSimple, program, class, parts, Vec::new()) };
    }
    let slot = |index| pointer(index, format!("slot {index}"), Target::Entry { table: 0, entry: index });
    let parts =
        members.iter().enumerate().map(|(index, member)| Part { note: member.text.clone(), ..slot(index) }).collect();
    object(Abi::BookSimple, program, class, parts, vec![table(program, class, TableKind::Members, "members", members)])
}

/// An object points to a table that holds its data, and to one that lists its class's functions.
pub(super) fn table_driven(program: &Program, class: ClassId) -> Object {
    let members = bases(program, class).chain(data(program, class)).collect();
    let tables = vec![
        table(program, class, TableKind::Members, "data table", members),
        table(program, class, TableKind::Functions, "function table", functions(program, class).collect()),
    ];
    let to_table = |(index, table): (_, &Table)| {
        pointer(index, format!("pointer to the {}", table.short_name), Target::Entry { table: index, entry: 0 })
    };
    object(Abi::BookTable, program, class, tables.iter().enumerate().map(to_table).collect(), tables)
}

/// An object that is nothing but these pointers.
fn object(abi: Abi, program: &Program, class: ClassId, parts: Vec<Part>, tables: Vec<Table>) -> Object {
    let (name, align) = (program.class_text(class), abi.pointer_size());
    let size = parts.len() as u64 * align;
    Object {
        abi,
        name,
        size,
        align,
        padding: 0,
        padding_in_members: 0,
        parts,
        bases: Vec::new(),
        tables,
        better_order: None,
    }
}

fn pointer(index: usize, label: String, target: Target) -> Part {
    let size = Abi::Book.pointer_size();
    Part {
        offset: index as u64 * size,
        size,
        kind: PartKind::Hidden { label, target: Some(target) },
        note: String::new(),
    }
}

fn table(program: &Program, class: ClassId, kind: TableKind, name: &str, mut entries: Vec<Entry>) -> Table {
    if entries.is_empty() {
        entries.push(entry(String::new(), "the table is empty"));
    }
    entries[0].is_address_point = true;
    let title = format!("{name} of {}", program.class_text(class));
    Table { kind, title, short_name: name.to_owned(), symbol: None, first_index: 0, entries }
}

fn entry(text: String, note: &str) -> Entry {
    Entry { text, note: note.to_owned(), ..Entry::default() }
}

fn bases(program: &Program, class: ClassId) -> impl Iterator<Item = Entry> {
    program[class]
        .bases
        .iter()
        .map(|base| entry(program.class_text(base.class), if base.is_virtual { "virtual base" } else { "base" }))
}

fn functions(program: &Program, class: ClassId) -> impl Iterator<Item = Entry> {
    let written = program[class].methods.iter().copied().filter(|&it| !program[it].is(FunctionProperties::IMPLICIT));
    written.map(|function| entry(program.function_text(function), ""))
}

fn data(program: &Program, class: ClassId) -> impl Iterator<Item = Entry> {
    let fields = program[class].fields.iter().map(|&field| entry(field_declaration(program, field), ""));
    let statics = program[class].static_members.iter().map(|&member| &program[member]);
    fields.chain(
        statics.map(|member| entry(program.declaration_text(member.ty, program.names.text(member.name)), "static")),
    )
}
