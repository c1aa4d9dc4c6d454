//! An object's nested parts as a flat list, in the words that every view uses for them.

use std::ops::RangeInclusive;

use glassc_lowering::model::{Base, Object, Part, PartKind, Target};

use crate::text;

pub struct Row<'a> {
    pub part: &'a Part,
    /// The bases that it lies in, the outermost first.
    pub within: Vec<&'a str>,
    /// How many of those end with this row.
    pub closes: usize,
}

pub fn flatten(object: &Object) -> Vec<Row<'_>> {
    fn add<'a>(parts: &'a [Part], within: &[&'a str], rows: &mut Vec<Row<'a>>) {
        for part in parts {
            rows.push(Row { part, within: within.to_vec(), closes: 0 });
            if let PartKind::Base(base) = &part.kind
                && !base.parts.is_empty()
            {
                add(&base.parts, &[within, &[base.name.as_str()]].concat(), rows);
                rows.last_mut().into_iter().for_each(|last| last.closes += 1);
            }
        }
    }
    let mut rows = Vec::new();
    add(&object.parts, &[], &mut rows);
    rows
}

/// `int rate`, `vptr`, `padding`, or a base's name.
pub fn label(part: &Part) -> &str {
    match &part.kind {
        PartKind::Base(base) => &base.name,
        PartKind::Field(field) => &field.declaration,
        PartKind::Hidden { label, .. } => label,
        PartKind::Padding => "padding",
    }
}

pub fn kind(part: &Part) -> &'static str {
    match part.kind {
        PartKind::Base(_) => "base",
        PartKind::Field(_) => "field",
        PartKind::Hidden { .. } => "hidden",
        PartKind::Padding => "padding",
    }
}

/// `empty primary virtual base`, or less.
pub fn role(base: &Base) -> String {
    let words = [(base.is_empty, "empty "), (base.is_primary, "primary "), (base.is_virtual, "virtual ")];
    words.iter().filter(|word| word.0).map(|word| word.1).collect::<String>() + "base"
}

/// `virtual base, shared by Motor and Valve`
pub fn full_role(base: &Base) -> String {
    match base.shared_by.len() {
        0 | 1 => role(base),
        _ => format!("{}, shared by {}", role(base), text::listed(&base.shared_by, "and")),
    }
}

/// `vtable[3]`, if the part is a pointer.
pub fn destination(object: &Object, part: &Part) -> Option<String> {
    let PartKind::Hidden { target: Some(target), .. } = part.kind else { return None };
    Some(match target {
        Target::Entry { table, entry } => {
            let table = &object.tables[table];
            format!("{}[{}]", table.short_name, table.first_index + entry as i64)
        }
        Target::Offset(offset) => format!("offset {offset}"),
    })
}

/// The first and the last that a part touches, in an object that starts with one.
pub fn cache_lines(part: &Part, line_size: u64) -> RangeInclusive<u64> {
    part.offset / line_size..=(part.offset + part.size.saturating_sub(1)) / line_size
}

/// `bits 3-7`, counted from the part's first byte, if it is a bit-field.
pub fn bits(part: &Part) -> Option<String> {
    let PartKind::Field(field) = &part.kind else { return None };
    field.bits.filter(|bits| bits.width > 0).map(|bits| match bits.width {
        1 => format!("bit {}", bits.offset),
        _ => format!("bits {}-{}", bits.offset, bits.offset + bits.width - 1),
    })
}
