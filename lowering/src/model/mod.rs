//! What an object looks like under the program's ABI, for people to read: its parts, its padding and its tables.
//!
//! The Itanium description is drawn from the layouts and vtables that the generated code uses.

mod book;
mod description;
mod frames;
mod itanium;
mod microsoft;
mod order;
mod padding;
mod parts;
mod passing;
mod teaching;
mod wording;

use glassc_frontend::program::{Abi, ClassId, ClassProperties, Program};
use rustc_hash::FxHashMap;

pub use self::description::*;
pub use self::frames::frames;
use self::padding::Paddings;
pub use self::passing::passing;
use crate::vtable::Vtables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The tables that a finished object points to.
    Tables,
    /// Also the VTT and the construction vtables.
    WithConstruction,
}

/// Describes the complete classes of one program.
pub struct Model<'p> {
    vtables: Vtables<'p>,
    paddings: Paddings<'p>,
    /// It spares a sound program the search through each class's parts.
    knows_every_layout: bool,
}

impl<'p> Model<'p> {
    pub fn new(program: &'p Program) -> Self {
        let is_sound = !program.classes.values().any(|class| class.is(ClassProperties::LACKS_MEMBERS));
        let knows_every_layout = is_sound && program.abi == Abi::Itanium;
        Self { vtables: Vtables::new(program), paddings: Paddings::new(program), knows_every_layout }
    }

    /// The program must have been analysed for `abi`.
    pub fn describe(&self, abi: Abi, class: ClassId, detail: Detail) -> Result<Object, Unknown> {
        let program = self.vtables.program;
        let Tables { tables, targets } = match abi {
            Abi::BookSimple => return Ok(teaching::simple(program, class)),
            Abi::BookTable => return Ok(teaching::table_driven(program, class)),
            _ if !self.knows_every_layout
                && let Some(cause) = program.class_of_unknown_layout(class) =>
            {
                return Err(unknown_layout(program, class, cause));
            }
            Abi::Itanium => itanium::tables(&self.vtables, class, detail),
            Abi::MsvcX86 | Abi::MsvcX64 => microsoft::tables(program, class),
            Abi::Book => book::tables(program, class),
        };
        let mut parts = parts::of(program, class, &targets);
        let (layout, padding_in_members) = (program.layout(class), self.paddings.note_in_members(&mut parts));
        Ok(Object {
            abi,
            name: program.class_text(class),
            size: layout.size,
            align: layout.align,
            padding: padding::between(&parts) + padding_in_members,
            padding_in_members,
            parts,
            bases: base_offsets(program, class),
            tables,
            better_order: order::better(program, class),
        })
    }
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

fn unknown_layout(program: &Program, class: ClassId, cause: ClassId) -> Unknown {
    let (name, abi) = (program.class_text(cause), program.abi.name());
    let holder =
        if class == cause { String::new() } else { format!("{} holds a {name}, and ", program.class_text(class)) };
    let reason = match program[cause].span.is_system() {
        true if program.abi != Abi::Itanium => "that compiler has a library of its own",
        _ if program.abi == Abi::Itanium => "its head or the declaration of a member has an error",
        _ => "a base or member of it cannot be declared there",
    };
    Unknown(format!("{holder}the layout of {name} under {abi} is not known: {reason}"))
}

fn base_offsets(program: &Program, class: ClassId) -> Vec<BaseOffset> {
    let entry = |(base, offset), is_virtual| BaseOffset { name: program.class_text(base), offset, is_virtual };
    let virtual_bases = program.layout(class).virtual_bases.iter().map(|&placed| entry(placed, true));
    program.non_virtual_bases(class).map(|placed| entry(placed, false)).chain(virtual_bases).collect()
}
