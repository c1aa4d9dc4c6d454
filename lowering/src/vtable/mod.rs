//! Virtual tables [ABI 2.5] and VTTs [ABI 2.6], as descriptions that are computed when first asked for.
//!
//! ```text
//! struct Motor { virtual void spin(); };          Pump__vtable[] = {
//! struct Valve { virtual void open(); };              0, &Pump__type_info,     /* offset to top, type */
//! struct Pump : Motor, Valve {                        Motor__spin, Pump__open, /* a Pump or Motor points here */
//!     void open() override;                           -8, &Pump__type_info,
//! };                                                  Pump__open__from_Valve   /* a Valve points here */
//!                                                 };
//! ```

mod covariant;
mod description;
mod group;
mod offsets;
mod slots;
mod vtt;

use std::sync::OnceLock;

use cranelift_entity::EntityRef;
use glassc_frontend::layout::{Hierarchy, NodeId};
use glassc_frontend::program::{ClassId, FunctionId, Program};

pub(crate) use self::covariant::result_conversion;
pub use self::description::*;
use self::group::Builder;
use self::offsets::Offsets;
use self::slots::Slots;
use self::vtt::Construction;

/// The size of each entry.
pub const ENTRY_SIZE: i64 = 8;

/// The tables of a program's dynamic classes.
pub struct Vtables<'a> {
    pub program: &'a Program,
    classes: Vec<OnceLock<Box<ClassTables<'a>>>>,
}

#[derive(Default)]
struct ClassTables<'a> {
    slots: OnceLock<Slots>,
    offsets: OnceLock<Offsets<'a>>,
    group: OnceLock<Group>,
    thunks: OnceLock<Vec<Thunk>>,
    construction: OnceLock<Construction>,
    vtt: OnceLock<Vtt>,
}

impl<'a> Vtables<'a> {
    pub fn new(program: &'a Program) -> Self {
        Vtables { program, classes: program.classes.keys().map(|_| OnceLock::new()).collect() }
    }

    /// The vtables of a complete object.
    pub fn group(&self, class: ClassId) -> &Group {
        self.tables(class).group.get_or_init(|| Builder::new(self, class, class, 0).group())
    }

    /// Where a virtual function lies in its own class's vtable, in entries from the address point.
    pub fn slot(&self, function: FunctionId, variant: Variant) -> u32 {
        self.slots(self.class_of(function)).index(function) + u32::from(variant == Variant::Deleting)
    }

    /// Where the offset of a virtual base lies in a class's vtable, in entries from the address point.
    pub fn virtual_base_slot(&self, class: ClassId, base: ClassId) -> i64 {
        let compute = || Offsets::of(&Hierarchy::of(self.program, class), NodeId::TOP);
        self.tables(class).offsets.get_or_init(compute).virtual_base_slot(base)
    }

    /// The thunks that are emitted with a virtual function, for any derived class to use [ABI 3.2.3].
    pub fn thunks(&self, function: FunctionId) -> Vec<Thunk> {
        let class = self.class_of(function);
        let all = self.tables(class).thunks.get_or_init(|| Builder::new(self, class, class, 0).own_thunks());
        let start = all.partition_point(|thunk| thunk.function < function);
        all[start..].iter().copied().take_while(|thunk| thunk.function == function).collect()
    }

    /// What a constructor or destructor stores. Empty for a class that is not dynamic.
    pub fn vptrs(&self, class: ClassId) -> &[Vptr] {
        &self.construction(class).vptrs
    }

    /// Empty for a class without virtual bases.
    pub fn vtt(&self, class: ClassId) -> &Vtt {
        self.tables(class).vtt.get_or_init(|| self.construction(class).vtt(self, class))
    }

    /// Where the part of a class's VTT starts that a direct or virtual base's constructor takes, if it takes one.
    pub fn sub_vtt(&self, class: ClassId, base: ClassId, is_virtual: bool) -> Option<u32> {
        self.construction(class).sub_vtts.get(&(base, is_virtual)).copied()
    }

    fn construction(&self, class: ClassId) -> &Construction {
        self.tables(class).construction.get_or_init(|| Construction::of(self, class))
    }

    fn slots(&self, class: ClassId) -> &Slots {
        self.tables(class).slots.get_or_init(|| Slots::of(self, class))
    }

    fn tables(&self, class: ClassId) -> &ClassTables<'a> {
        self.classes[class.index()].get_or_init(Box::default)
    }

    fn class_of(&self, function: FunctionId) -> ClassId {
        self.program[function].class().expect("a virtual function is a member")
    }
}
