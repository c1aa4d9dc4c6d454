//! The lowered form: structured C. The C printer, the code generator, the optimiser, the debug information and the
//! trace all read this one tree, so what is shown is what runs.
//!
//! # Invariants
//!
//! - **Nothing is implicit.** References are pointers, enumerations are integers, and every conversion is a cast.
//!   Only pointer types are loose: a pointer may stand where one to another type is wanted, as `void *` does in C.
//! - **Class objects that cannot be copied bit by bit never appear as values.** They are passed and returned through
//!   explicit pointers. Other records are values, which the back end classifies. Arrays are never values.
//! - **The order of evaluation is defined.** Arguments go right to left and then the callee, an assignment's value
//!   comes before its place, and all other operands go left to right.
//! - **Locals and labels belong to the whole function.** [`StmtKind::Declare`] stands where C needs the declaration.
//! - **Exceptions are flat.** Destructor calls on normal paths are written out. Each call says where an exception
//!   goes from there ([`Unwind`]), and each pad says where it goes next. Nothing depends on nesting.
//!
//! [`verify`] checks a body against them.

mod expr;
mod item;
mod reason;
mod recursion;
mod references;
mod stmt;
mod types;
mod usage;
mod verify;
mod walk;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use glassc_frontend::dialect::LibraryNames;
use glassc_frontend::program;
use rustc_hash::FxHashMap;

pub use expr::*;
pub use glassc_frontend::source::Span;
pub use item::*;
pub use reason::*;
pub use recursion::recursive_functions;
pub use references::References;
pub use stmt::*;
pub use types::*;
pub use usage::*;
pub use verify::{Form, verify};
pub use walk::*;

/// One lowered translation unit.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub types: Types,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// Functions of type `void ()` that run before `main`, in this order.
    pub initializers: Vec<FunctionId>,
    /// Functions of type `void ()` that run after `main`: `__attribute__((destructor))`.
    pub finalizers: Vec<FunctionId>,
    /// Of those initialisers and finalisers that have one. It orders them among those of other units too.
    pub priorities: FxHashMap<FunctionId, u16>,
    /// Every place in a vtable defined here that a vptr can point at.
    pub address_points: Vec<AddressPoint>,
    /// Those whose frame has a block from the global `operator new` to itself, by the function that runs each.
    pub coroutines: FxHashMap<FunctionId, CoroutineParts>,
    /// What must be emitted even if nothing refers to it.
    pub roots: Vec<Item>,
    /// Which imports are sure to be the C library's functions of their names.
    pub library_names: LibraryNames,
    /// `_FORTIFY_SOURCE`, as glibc's headers settle it.
    pub fortify_level: u8,
    /// A routine that sees each exception before the C++ library's own does [EH ABI 1.6].
    pub personality: Option<&'static str>,
    /// The `asm` statements that are reached.
    pub assemblies: Vec<program::Assembly>,
    pub top_level_assembly: Vec<program::Assembly>,
    pub links: Links,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Function(FunctionId),
    Global(GlobalId),
}

/// The entities of the typed program that lowered ones came from, for debug information and views.
#[derive(Clone, Debug, Default)]
pub struct Links {
    pub records: SecondaryMap<RecordId, Option<program::ClassId>>,
    pub functions: SecondaryMap<FunctionId, Option<program::FunctionId>>,
    pub globals: SecondaryMap<GlobalId, Option<program::VariableId>>,
    /// A reference, a class parameter that is passed by address and a named result are pointers to their variable.
    pub locals: SecondaryMap<FunctionId, Vec<(LocalId, program::VariableId)>>,
    /// For a debugger, by the function that runs each coroutine's body.
    pub frames: FxHashMap<FunctionId, FrameLinks>,
    /// What each entry of a vtable is for, where its value does not tell. It comes with the readable names.
    pub slot_notes: SecondaryMap<GlobalId, Vec<String>>,
    /// In a merged module, the source whose program an item's links and spans belong to.
    pub sources: FxHashMap<Item, usize>,
    pub record_sources: SecondaryMap<RecordId, usize>,
    /// The header that defines each `static` item which merging may share.
    pub headers: FxHashMap<Item, String>,
}

/// The offsets of a coroutine's variables in its frame.
#[derive(Clone, Debug)]
pub struct FrameLinks {
    pub coroutine: program::FunctionId,
    pub this: Option<u64>,
    pub parameters: Vec<(program::VariableId, u64)>,
    /// Each is still declared, to mark its scope, but is never used.
    pub locals: FxHashMap<LocalId, u64>,
}

/// From the start of a coroutine's frame to where its handle points, and from there to the promise.
pub const HANDLE_OFFSET: i64 = 16;

/// The functions that a coroutine's handle leads to.
#[derive(Clone, Copy, Debug)]
pub struct CoroutineParts {
    pub resume: FunctionId,
    pub destroy: FunctionId,
}

/// A value that a vptr can have: `&vtable[index]`.
#[derive(Clone, Debug)]
pub struct AddressPoint {
    pub vtable: GlobalId,
    pub index: u32,
    /// The static classes whose virtual calls can go through it: a subobject's class and its chain of primary bases.
    pub classes: Vec<RecordId>,
}

impl Module {
    /// Whether any assembly is more than a barrier, and so may name any symbol.
    pub fn needs_assembler(&self) -> bool {
        !self.top_level_assembly.is_empty() || self.assemblies.iter().any(|assembly| !assembly.is_blank())
    }

    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        self.functions.keys().map(Item::Function).chain(self.globals.keys().map(Item::Global))
    }

    /// The number of the source that an item comes from.
    pub fn source_of(&self, item: Item) -> usize {
        self.links.sources.get(&item).copied().unwrap_or(0)
    }

    pub fn symbol(&self, item: Item) -> &Symbol {
        match item {
            Item::Function(id) => &self.functions[id].symbol,
            Item::Global(id) => &self.globals[id].symbol,
        }
    }

    pub fn signature(&self, function: FunctionId) -> &Signature {
        self.types.signature(self.functions[function].ty)
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

ids! {
    /// An interned type: equal ids mean equal types.
    TypeId "type";
    RecordId "record";
    FunctionId "function";
    GlobalId "global";
    /// A parameter or variable of one function.
    LocalId "local";
    /// A target of `goto` in one function.
    LabelId "label";
    /// A place in one function where an exception can land: a [`Cleanup`] or a [`Try`].
    PadId "pad";
}
