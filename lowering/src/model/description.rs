//! An object and its tables, in terms that hold for every ABI.

use glassc_frontend::program::{Abi, ClassId, FieldId};

/// A complete object. Offsets are bytes from its start.
#[derive(Clone, Debug)]
pub struct Object {
    pub abi: Abi,
    pub name: String,
    pub size: u64,
    pub align: u64,
    /// The bytes in all `Padding` parts, and `padding_in_members`.
    pub padding: u64,
    pub padding_in_members: u64,
    /// By rising offset. With their padding, they cover the object.
    pub parts: Vec<Part>,
    /// The direct non-virtual bases, then every virtual base.
    pub bases: Vec<BaseOffset>,
    pub tables: Vec<Table>,
    pub better_order: Option<BetterOrder>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub offset: u64,
    /// 0 for an empty base or member that takes no room. For a bit-field, the bytes that it touches.
    pub size: u64,
    pub kind: PartKind,
    /// What a reader should know of it, or the cause of padding. May be empty.
    pub note: String,
}

#[derive(Clone, Debug)]
pub enum PartKind {
    Base(Base),
    Field(Field),
    /// What the compiler added: `vptr`, `vfptr`, `vbptr`, `vtordisp`, a pointer to a virtual base or to a member.
    Hidden {
        label: String,
        target: Option<Target>,
    },
    Padding,
}

#[derive(Clone, Debug)]
pub struct Base {
    pub class: ClassId,
    pub name: String,
    pub is_virtual: bool,
    /// It shares its pointer to a table of functions with the class around it.
    pub is_primary: bool,
    pub is_empty: bool,
    /// The classes that name a virtual base as their direct base.
    pub shared_by: Vec<String>,
    pub parts: Vec<Part>,
}

/// Those directly in `Object::parts` are the class's own.
#[derive(Clone, Debug)]
pub struct Field {
    /// None in the frame of a coroutine.
    pub id: Option<FieldId>,
    /// Empty for an unnamed bit-field or an anonymous union.
    pub name: String,
    /// `char name[8]` or `unsigned int flags : 3`
    pub declaration: String,
    pub bits: Option<Bits>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bits {
    /// From the least significant bit of the part's first byte.
    pub offset: u32,
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Indices into `Object::tables`, and into that table's entries.
    Entry { table: usize, entry: usize },
    /// A place in the object itself.
    Offset(u64),
}

#[derive(Clone, Debug)]
pub struct BaseOffset {
    pub name: String,
    pub offset: u64,
    pub is_virtual: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub kind: TableKind,
    /// `vtable for Pump`
    pub title: String,
    /// How a pointer names it: `vtable`, as in `vtable[3]`. No two tables of an object have the same.
    pub short_name: String,
    pub symbol: Option<String>,
    /// The number of the first entry. What precedes a vftable is entry -1.
    pub first_index: i64,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    /// A vtable, a vftable, or the function table of a teaching model.
    Functions,
    /// A vbtable.
    VirtualBases,
    /// The members that a teaching model keeps outside the object.
    Members,
    Vtt,
    Construction,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// `offset to top`, `Pump::open()` or `thunk: this -= 16, then Pump::open()`
    pub text: String,
    /// The number or the class that the entry holds, if the text does not say it. May be empty.
    pub value: String,
    /// `inherited`, `overrides Valve::open()` or `for test()`. May be empty.
    pub note: String,
    /// A pointer in the object, or in the VTT, points here.
    pub is_address_point: bool,
}

/// An order of the class's own fields that makes it smaller.
#[derive(Clone, Debug)]
pub struct BetterOrder {
    pub fields: Vec<String>,
    pub size: u64,
    /// A constructor whose initialisers are not in this source, and which the order might therefore break.
    pub unseen_constructor: Option<String>,
}

/// How a function takes an object by value.
#[derive(Clone, Debug)]
pub struct Passing {
    pub is_in_registers: bool,
    /// `passed by address: its destructor is not trivial`
    pub sentence: String,
}

/// Why a class cannot be shown, as a sentence.
#[derive(Clone, Debug)]
pub struct Unknown(pub String);
