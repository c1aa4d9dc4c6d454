//! What an object looks like under the program's ABI, for people to read: its parts, its padding and its tables.
//!
//! The Itanium description is drawn from the layouts and vtables that the generated code uses.

mod book;
mod description;
mod itanium;
mod microsoft;
mod parts;
mod teaching;
mod wording;

use std::cmp::Reverse;

use glassc_frontend::layout::lay_out_class;
use glassc_frontend::name::Name;
use glassc_frontend::program::{Abi, Class, ClassId, FieldId, Program};
use rustc_hash::FxHashMap;

pub use self::description::*;
use crate::vtable::Vtables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The tables that a finished object points to.
    Tables,
    /// Also the VTT and the construction vtables.
    WithConstruction,
}

/// Describes a complete class of a program that was analysed for `abi`.
pub fn describe(abi: Abi, vtables: &Vtables, class: ClassId, detail: Detail) -> Result<Object, Unknown> {
    let program = vtables.program;
    let (parts, tables) = match abi {
        Abi::Itanium => in_place(program, class, || itanium::tables(vtables, class, detail))?,
        Abi::MsvcX86 | Abi::MsvcX64 => in_place(program, class, || microsoft::tables(program, class))?,
        Abi::Book => in_place(program, class, || book::tables(program, class))?,
        Abi::BookSimple => return Ok(teaching::simple(program, class)),
        Abi::BookTable => return Ok(teaching::table_driven(program, class)),
    };
    let layout = program.layout(class);
    Ok(Object {
        abi,
        class,
        name: program.class_text(class),
        size: layout.size,
        align: layout.align,
        padding: padding(&parts),
        parts,
        bases: base_offsets(program, class),
        tables,
        better_order: better_order(program, class),
    })
}

/// An object's tables, and the entry that the pointer at each offset leads to.
#[derive(Default)]
struct Tables {
    tables: Vec<Table>,
    targets: FxHashMap<u64, Target>,
}

impl Tables {
    /// Adds a table that one pointer leads to, at the entry numbered 0.
    fn add(&mut self, pointer_offset: u64, mut table: Table) {
        let entry = table.first_index.unsigned_abs() as usize;
        table.entries.iter_mut().skip(entry).take(1).for_each(|entry| entry.is_address_point = true);
        let stem = table.short_name.clone();
        let is_taken = |name: &String| self.tables.iter().any(|known| known.short_name == *name);
        if is_taken(&stem) {
            table.short_name = format!("{stem} at {pointer_offset}");
        }
        self.targets.insert(pointer_offset, Target::Entry { table: self.tables.len(), entry });
        self.tables.push(table);
    }
}

/// For the models that keep bases and fields inside the object.
fn in_place(
    program: &Program,
    class: ClassId,
    tables: impl FnOnce() -> Tables,
) -> Result<(Vec<Part>, Vec<Table>), Unknown> {
    if let Some(cause) = program.class_of_unknown_layout(class) {
        return Err(unknown_layout(program, class, cause));
    }
    let Tables { tables, targets } = tables();
    Ok((parts::of(program, class, &targets), tables))
}

fn unknown_layout(program: &Program, class: ClassId, cause: ClassId) -> Unknown {
    let (name, abi) = (program.class_text(cause), program.abi.name());
    let holder =
        if class == cause { String::new() } else { format!("{} holds a {name}, and ", program.class_text(class)) };
    let reason = match program[cause].span.is_system() {
        true => "that compiler has a library of its own",
        false => "a member of it cannot be declared there",
    };
    Unknown(format!("{holder}the layout of {name} under {abi} is not known: {reason}"))
}

fn padding(parts: &[Part]) -> u64 {
    let of_part = |part: &Part| match &part.kind {
        PartKind::Padding => part.size,
        PartKind::Base(base) => padding(&base.parts),
        PartKind::Field(_) | PartKind::Hidden { .. } => 0,
    };
    parts.iter().map(of_part).sum()
}

fn base_offsets(program: &Program, class: ClassId) -> Vec<BaseOffset> {
    let entry = |(base, offset), is_virtual| BaseOffset { name: program.class_text(base), offset, is_virtual };
    let virtual_bases = program.layout(class).virtual_bases.iter().map(|&placed| entry(placed, true));
    program.non_virtual_bases(class).map(|placed| entry(placed, false)).chain(virtual_bases).collect()
}

/// Tries the fields by falling alignment, and by rising alignment, which can fill a base's tail padding.
fn better_order(program: &Program, id: ClassId) -> Option<BetterOrder> {
    let class = &program[id];
    // Unnamed bit-fields and flexible arrays mean what they do by their position.
    let is_movable = |&field: &FieldId| program[field].name != Name::EMPTY && program.size_of(program[field].ty) > 0;
    if class.fields.len() < 2 || !class.fields.iter().all(is_movable) {
        return None;
    }
    let align = |field: FieldId| program.align_of(program[field].ty).max(program[field].requested_align.unwrap_or(1));
    let (mut falling, mut rising) = (class.fields.clone(), class.fields.clone());
    falling.sort_by_key(|&field| (Reverse(align(field)), program[field].bit_width.is_some()));
    rising.sort_by_key(|&field| (align(field), program[field].bit_width.is_some()));
    let measured = [falling, rising].map(|fields| BetterOrder {
        fields: fields.iter().map(|&field| program.names.text(program[field].name).to_owned()).collect(),
        size: lay_out_class(program, &Class { fields, ..class.clone() }).size,
    });
    measured.into_iter().min_by_key(|order| order.size).filter(|order| order.size < program.layout(id).size)
}
