//! What vtables and VTTs hold, and what each entry means.

use glassc_frontend::program::{BasePath, ClassId, FunctionId};

/// Which of the functions that stand for a constructor or destructor is meant [ABI 1.1].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    /// With the virtual bases. Every other function is of this variant too.
    Complete,
    /// Without the virtual bases.
    Base,
    /// Destroys the complete object, then frees it.
    Deleting,
}

/// The vtables for all the vptrs of one object, which lie in one array.
#[derive(Clone, Debug)]
pub struct Group {
    pub complete: ClassId,
    /// In a construction vtable, the base of `complete` that is being built. Otherwise `complete`.
    pub class: ClassId,
    /// Of `class` in `complete`.
    pub offset: u64,
    pub entries: Vec<Entry>,
    pub tables: Vec<Table>,
}

impl Group {
    /// The table for the vptr at an offset in the complete object.
    pub fn table_at(&self, offset: u64) -> &Table {
        self.tables.iter().find(|table| table.offset == offset).expect("each vptr has a table")
    }
}

/// The entries for one vptr.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// The most derived of the classes that share the vptr.
    pub class: ClassId,
    /// Of the vptr in the complete object.
    pub offset: u64,
    pub start: u32,
    /// The entry that the vptr points to: the first function.
    pub address_point: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// From this vptr to the subobject of the function's final overrider.
    VcallOffset {
        offset: i64,
        function: FunctionId,
    },
    VirtualBaseOffset {
        offset: i64,
        base: ClassId,
    },
    OffsetToTop(i64),
    TypeInfo(ClassId),
    Function(Slot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The final overrider.
    pub function: FunctionId,
    pub variant: Variant,
    pub introduced_by: FunctionId,
    pub target: SlotTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotTarget {
    Direct,
    Thunk(Thunk),
    /// `__cxa_pure_virtual`
    Pure,
    /// `__cxa_deleted_virtual`
    Deleted,
    /// Null, since no call goes through it: the function of a primary base that lies elsewhere in this object, or
    /// the destructor of an object that is abstract or still being built.
    Unused,
}

/// A function that adjusts `this`, calls an overrider, and adjusts its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thunk {
    pub function: FunctionId,
    pub variant: Variant,
    /// The fixed part comes first, then a vcall offset.
    pub this: Adjustment,
    /// A virtual base's offset comes first, then the fixed part. Null stays null.
    pub result: Adjustment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Adjustment {
    pub fixed: i64,
    /// Where the vtable holds a further offset to add, in bytes from the address point.
    pub virtual_offset: Option<i64>,
}

impl Adjustment {
    pub fn is_none(self) -> bool {
        self == Adjustment::default()
    }
}

/// A vptr that a class's constructors and destructor set.
#[derive(Clone, Debug)]
pub struct Vptr {
    pub path: BasePath,
    /// In a complete object.
    pub offset: u64,
    /// In the class's own group.
    pub address_point: u32,
    /// The entry of the VTT that the base variant stores instead.
    pub vtt_index: Option<u32>,
    /// A virtual primary base: in a complete object, another subobject's vptr is the same one.
    pub is_shared: bool,
}

/// The table of vtables that a class with virtual bases hands to the constructors of its bases.
#[derive(Clone, Debug, Default)]
pub struct Vtt {
    pub entries: Vec<VttEntry>,
    pub construction_groups: Vec<Group>,
}

#[derive(Clone, Copy, Debug)]
pub struct VttEntry {
    /// One of the construction groups, or else the class's own group.
    pub group: Option<usize>,
    pub address_point: u32,
    pub subobject: ClassId,
}
