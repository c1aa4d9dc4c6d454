//! The descriptions of types, which lowering emits as constant data (`lowering/src/unit/descriptions.rs`).
//! The linker keeps one for each type, so two types are the same exactly when their addresses are.

use alloc::format;
use alloc::string::String;
use core::ffi::{CStr, c_char};

use crate::kinds;
pub use crate::kinds::{Kind, Role};
use crate::site::Site;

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
    part_count: usize,
    parts: *const Part,
}

#[repr(C)]
pub struct Part {
    pub ty: &'static Type,
    pub offset: usize,
    pub role: Role,
    /// A bit-field starts at this bit of the byte at `offset`.
    pub first_bit: u8,
    /// 0 unless it is a bit-field.
    pub bit_width: u8,
    /// Known of an array that is a member of a class of the user's.
    pub declaration: Option<&'static Site>,
    name: Text,
}

// SAFETY: nothing writes to a description.
unsafe impl Sync for Type {}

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

    pub fn identity(&self) -> usize {
        core::ptr::from_ref(self).addr()
    }

    /// Whether an object of this type could have one of the other within it.
    pub fn contains(&self, other: &Type) -> bool {
        self != other && self.size >= other.size
    }

    /// Up to the end of its last member, since a base leaves its virtual bases and its padding to the complete object.
    pub fn size_as_base(&self) -> usize {
        let ends = self.parts().iter().filter_map(|part| match part.role {
            Role::VirtualBase => None,
            Role::Base => Some(part.offset + part.ty.size_as_base()),
            _ if part.bit_width > 0 => Some(part.offset + usize::from(part.first_bit + part.bit_width).div_ceil(8)),
            _ => Some(part.offset + part.ty.size),
        });
        if self.is_users() { ends.max().unwrap_or(0) } else { self.size }
    }

    /// `int[3]`, `int[2][3]`
    pub fn array_name(&self, count: usize) -> String {
        let (element, bounds) = self
            .name()
            .split_at(self.name().find('[').filter(|_| self.kind == Kind::Array).unwrap_or(self.name().len()));
        format!("{element}[{count}]{bounds}")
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
