//! The frames of the user's coroutines, described like objects.

use glassc_frontend::program::Abi;

use super::{Field, Object, Part, PartKind, padding};
use crate::ir::{self, Module, Origin, Record, Span, Type, TypeId, Types};

/// What each field of the header is for, in their order.
const HEADER_NOTES: [&str; 5] = [
    "the body, which goes on at the point",
    "the await at which it is suspended",
    "makes the body end its scopes and return",
    "a handle points here; null once it is done",
    "what a handle's destroy() calls",
];

/// Each with the place of its coroutine.
pub fn frames(module: &Module) -> impl Iterator<Item = (Object, Span)> {
    let records = module.types.records.iter();
    let frames = records.filter(|&(id, record)| record.origin == Origin::User && module.links.records[id].is_none());
    frames.map(|(_, record)| (frame(&module.types, record), record.span))
}

fn frame(types: &Types, record: &Record) -> Object {
    let header = types.as_record(record.fields[0].ty).map_or(&[][..], |header| &types[header].fields);
    let hidden = header
        .iter()
        .zip(HEADER_NOTES)
        .map(|(field, note)| (field, PartKind::Hidden { label: field.name.clone(), target: None }, note));
    let variables = record.fields[1..].iter().map(|field| {
        let declaration = declaration(types, field.ty, &format!(" {}", field.name));
        (field, PartKind::Field(Field { id: None, name: field.name.clone(), declaration, bits: None }), "")
    });
    let (mut parts, mut end) = (Vec::new(), 0);
    let pad = |parts: &mut Vec<Part>, from: u64, to: u64, note: String| {
        parts.extend((from < to).then(|| Part { offset: from, size: to - from, kind: PartKind::Padding, note }));
    };
    for (&ir::Field { offset, size, ty, ref name, .. }, kind, note) in hidden.chain(variables) {
        pad(&mut parts, end, offset, format!("{name} must start at a multiple of {}", types.align(ty)));
        parts.push(Part { offset, size, kind, note: note.to_owned() });
        end = offset + size;
    }
    pad(&mut parts, end, record.size, format!("the size is rounded up to {}", record.align));
    Object {
        abi: Abi::Itanium,
        name: record.title.clone(),
        size: record.size,
        align: record.align,
        padding: padding::between(&parts),
        padding_in_members: 0,
        parts,
        bases: Vec::new(),
        tables: Vec::new(),
        better_order: None,
    }
}

/// A lowered type around a declarator, with the names that its classes have in C++.
fn declaration(types: &Types, ty: TypeId, declarator: &str) -> String {
    let specifier = match &types[ty] {
        Type::Pointer { pointee, to_const } => {
            let inner = declaration(types, *pointee, "*");
            return format!("{}{inner}{declarator}", if *to_const { "const " } else { "" });
        }
        Type::Array { element, length } => return declaration(types, *element, &format!("{declarator}[{length}]")),
        Type::Record(record) => &types[*record].title,
        Type::Int(kind) => kind.name(),
        Type::Float(kind) => ir::float_name(*kind),
        Type::Void => "void",
        Type::Bool => "bool",
        Type::Vector { .. } => "vector",
        Type::Function(_) => "function",
    };
    format!("{specifier}{declarator}")
}
