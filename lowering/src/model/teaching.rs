//! The two models that the book's first chapter tries before the real one. Both keep every member outside the object.

use glassc_frontend::layout::written_functions;
use glassc_frontend::program::{ClassId, Program};

use super::wording::field_declaration;
use super::{Entry, Part, PartKind, Table, TableKind, Target};

/// An object is a row of slots, and each points to a base or a member.
pub(super) fn simple(program: &Program, class: ClassId) -> (Vec<Part>, Vec<Table>) {
    let members: Vec<_> = bases(program, class).chain(functions(program, class)).chain(data(program, class)).collect();
    if members.is_empty() {
        let note = "an object takes a byte at least, to have an address of its own".to_owned();
        return (vec![Part { offset: 0, size: 1, kind: PartKind::Padding, note }], Vec::new());
    }
    let slot = |index| pointer(program, index, format!("slot {index}"), Target::Entry { table: 0, entry: index });
    let parts =
        members.iter().enumerate().map(|(index, member)| Part { note: member.text.clone(), ..slot(index) }).collect();
    (parts, vec![table(program, class, TableKind::Members, "members", members)])
}

/// An object points to a table that holds its data, and to one that lists its class's functions.
pub(super) fn table_driven(program: &Program, class: ClassId) -> (Vec<Part>, Vec<Table>) {
    let tables = vec![
        table(
            program,
            class,
            TableKind::Members,
            "data table",
            bases(program, class).chain(data(program, class)).collect(),
        ),
        table(program, class, TableKind::Functions, "function table", functions(program, class).collect()),
    ];
    let to_table = |(index, table): (_, &Table)| {
        pointer(
            program,
            index,
            format!("pointer to the {}", table.short_name),
            Target::Entry { table: index, entry: 0 },
        )
    };
    (tables.iter().enumerate().map(to_table).collect(), tables)
}

fn pointer(program: &Program, index: usize, label: String, target: Target) -> Part {
    let size = program.abi.pointer_size();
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
    written_functions(program, &program[class]).map(|function| entry(program.function_text(function), ""))
}

fn data(program: &Program, class: ClassId) -> impl Iterator<Item = Entry> {
    let fields = program[class].fields.iter().map(|&field| entry(field_declaration(program, field), ""));
    let statics = program[class].static_members.iter().map(|&member| &program[member]);
    fields.chain(
        statics.map(|member| entry(program.declaration_text(member.ty, program.names.text(member.name)), "static")),
    )
}
