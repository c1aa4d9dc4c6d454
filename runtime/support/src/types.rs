//! The descriptions of types, which lowering emits as constant data (`lowering/src/unit/descriptions.rs`).
//! The linker keeps one for each type, so two types are the same exactly when their addresses are.

use core::ffi::{CStr, c_char};

use crate::kinds;
pub use crate::kinds::{Kind, Role};

/// A string literal that lowering wrote.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

// SAFETY: nothing writes to a literal.
unsafe impl Send for Text {}
unsafe impl Sync for Text {}

impl Text {
    pub fn get(self) -> &'static str {
        // SAFETY: lowering makes each literal from a `str`, and ends it with a zero.
        unsafe { str::from_utf8_unchecked(CStr::from_ptr(self.0).to_bytes()) }
    }
}

#[repr(C)]
pub struct Type {
    name: Text,
    pub size: usize,
    pub kind: Kind,
    flags: u8,
    pub align: u32,
    /// What it points to, or holds many of. Absent also for a class that the program never completes.
    pub element: Option<&'static Type>,
    /// The length of an array; 0 if only the run shows it.
    pub count: usize,
    parts: &'static Part,
    part_count: usize,
}

#[repr(C)]
pub struct Part {
    name: Text,
    pub ty: &'static Type,
    pub offset: usize,
    pub role: Role,
    /// A bit-field starts at this bit of the byte at `offset`.
    pub first_bit: u8,
    /// 0 unless it is a bit-field.
    pub bit_width: u8,
}

impl Type {
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    /// Its vptr, bases, members and virtual bases, in that order.
    pub fn parts(&self) -> &'static [Part] {
        // SAFETY: the parts follow the description, in one global.
        unsafe { core::slice::from_raw_parts(self.parts, self.part_count) }
    }

    /// Whether it is a class or an enumeration that the program itself declares.
    pub fn is_users(&self) -> bool {
        self.flags & kinds::IS_USERS != 0
    }

    pub fn is_polymorphic(&self) -> bool {
        self.flags & kinds::IS_POLYMORPHIC != 0
    }

    pub fn is_dynamic(&self) -> bool {
        self.flags & kinds::IS_DYNAMIC != 0
    }

    pub fn is_closure(&self) -> bool {
        self.flags & kinds::IS_CLOSURE != 0
    }

    pub fn has_destructor(&self) -> bool {
        self.flags & kinds::HAS_DESTRUCTOR != 0
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

impl Part {
    pub fn name(&self) -> &'static str {
        self.name.get()
    }
}
