//! Layouts for other programs. docs/views.md describes the shape.

use glassc_frontend::program::Abi;
use glassc_lowering::model::{Object, Part, PartKind, Table, Unknown};
use serde::Serialize;

use super::report::{Answer, Report, advised_order};
use super::special_members::SpecialMemberReport;
use crate::rows;

/// One document for one ABI, or an array of them.
pub fn print(abis: &[Abi], reports: &[Report], cache_line: Option<u64>) -> String {
    let document = |(index, abi): (usize, &Abi)| Document {
        abi: abi.name(),
        classes: reports.iter().map(|report| Class::new(report, &report.answers[index], cache_line)).collect(),
    };
    let text = match abis.iter().enumerate().map(document).collect::<Vec<_>>().as_slice() {
        [only] => serde_json::to_string_pretty(only),
        several => serde_json::to_string_pretty(several),
    };
    text.expect("a document has no map, whose keys could fail") + "\n"
}

#[derive(Serialize)]
struct Document<'a> {
    abi: &'a str,
    classes: Vec<Class<'a>>,
}

#[derive(Serialize)]
struct Class<'a> {
    name: &'a str,
    file: &'a str,
    line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<&'a str>,
    #[serde(flatten)]
    layout: Option<Layout<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passing: Option<Passing<'a>>,
    static_members: &'a [String],
    special_members: &'a [SpecialMemberReport],
}

#[derive(Serialize)]
struct Layout<'a> {
    size: u64,
    align: u64,
    padding: u64,
    padding_in_members: u64,
    bases: Vec<Base<'a>>,
    fields: Vec<Field<'a>>,
    parts: Vec<Piece<'a>>,
    tables: Vec<Entries<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better_order: Option<BetterOrder<'a>>,
}

#[derive(Serialize)]
struct Passing<'a> {
    in_registers: bool,
    why: &'a str,
}

#[derive(Serialize)]
struct Base<'a> {
    name: &'a str,
    offset: u64,
    r#virtual: bool,
}

#[derive(Serialize)]
struct Field<'a> {
    name: &'a str,
    offset: u64,
    size: u64,
    #[serde(flatten)]
    bits: Option<Bits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_lines: Option<[u64; 2]>,
}

#[derive(Serialize)]
struct Bits {
    bit_offset: u32,
    bit_width: u32,
}

#[derive(Serialize)]
pub struct Piece<'a> {
    kind: &'a str,
    label: &'a str,
    offset: u64,
    size: u64,
    #[serde(flatten)]
    bits: Option<Bits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points_to: Option<String>,
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Piece<'a>>,
}

#[derive(Serialize)]
pub struct Entries<'a> {
    name: &'a str,
    title: &'a str,
    symbol: Option<&'a str>,
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    index: i64,
    text: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    value: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
    address_point: bool,
}

#[derive(Serialize)]
struct BetterOrder<'a> {
    fields: &'a [String],
    size: u64,
}

impl<'a> Class<'a> {
    fn new(report: &'a Report, answer: &'a Answer, cache_line: Option<u64>) -> Self {
        let passing = report.passing.as_ref().filter(|_| answer.abi == Abi::Itanium);
        Self {
            name: &report.name,
            file: &report.place.file,
            line: report.place.line,
            passing: passing.map(|it| Passing { in_registers: it.is_in_registers, why: &it.sentence }),
            unknown: answer.object.as_ref().err().map(|Unknown(why)| why.as_str()),
            layout: answer.object.as_ref().ok().map(|object| Layout::new(object, cache_line)),
            static_members: &report.static_members,
            special_members: &report.special_members,
        }
    }
}

impl<'a> Layout<'a> {
    fn new(object: &'a Object, cache_line: Option<u64>) -> Self {
        let bases = object.bases.iter().map(|it| Base { name: &it.name, offset: it.offset, r#virtual: it.is_virtual });
        let fields = object.parts.iter().filter_map(|part| {
            let PartKind::Field(field) = &part.kind else { return None };
            let cache_lines = cache_line.map(|size| rows::cache_lines(part, size).into_inner().into());
            Some(Field { name: &field.name, offset: part.offset, size: part.size, bits: bits(part), cache_lines })
        });
        Self {
            size: object.size,
            align: object.align,
            padding: object.padding,
            padding_in_members: object.padding_in_members,
            bases: bases.collect(),
            fields: fields.collect(),
            parts: pieces(object, &object.parts),
            tables: object.tables.iter().map(Entries::new).collect(),
            better_order: advised_order(object).map(|it| BetterOrder { fields: &it.fields, size: it.size }),
        }
    }
}

impl<'a> Entries<'a> {
    pub fn new(table: &'a Table) -> Self {
        let entries = table.entries.iter().zip(table.first_index..).map(|(entry, index)| Entry {
            index,
            text: &entry.text,
            value: &entry.value,
            note: &entry.note,
            address_point: entry.is_address_point,
        });
        Self {
            name: &table.short_name,
            title: &table.title,
            symbol: table.symbol.as_deref(),
            entries: entries.collect(),
        }
    }
}

pub fn pieces<'a>(object: &Object, parts: &'a [Part]) -> Vec<Piece<'a>> {
    let piece = |part: &'a Part| {
        let base = if let PartKind::Base(base) = &part.kind { Some(base) } else { None };
        Piece {
            kind: rows::kind(part),
            label: rows::label(part),
            offset: part.offset,
            size: part.size,
            bits: bits(part),
            role: base.map(rows::role),
            points_to: rows::destination(object, part),
            note: &part.note,
            parts: base.map(|base| pieces(object, &base.parts)).unwrap_or_default(),
        }
    };
    parts.iter().map(piece).collect()
}

fn bits(part: &Part) -> Option<Bits> {
    let PartKind::Field(field) = &part.kind else { return None };
    field.bits.map(|bits| Bits { bit_offset: bits.offset, bit_width: bits.width })
}
