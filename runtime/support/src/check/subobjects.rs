//! The bases, members and elements that lie at an address, by the recorded type of the object there.

use alloc::vec::Vec;

use crate::record::origins::Form;
use crate::record::{self, Object, Storage};
use crate::types::{Kind, Part, Role, Type};

#[derive(Clone, Copy)]
pub struct Subobject {
    pub address: usize,
    pub ty: &'static Type,
    /// Absent for a complete object and for an element.
    pub part: Option<&'static Part>,
}

/// A class that is hidden in two modules has a description in each.
pub fn is_same(first: &Type, second: &Type) -> bool {
    first == second || (first.size == second.size && first.name() == second.name())
}

/// The complete object, or the element of a block, that holds an address.
pub fn outermost(object: &Object, address: usize) -> Option<Subobject> {
    let (ty, first) = (object.ty?, object.address + object.offset);
    let index = address.checked_sub(first)?.checked_div(ty.size)?;
    // Of an allocator's block, only the first object is sure to have been seen.
    let is_known = index == 0 || matches!(object.storage, Storage::Heap(Form::NewArray));
    (is_known && address < object.end()).then_some(Subobject { address: first + index * ty.size, ty, part: None })
}

/// The object at an address. An allocator's block counts as an array, if it could be one.
pub fn object_as_array(address: usize) -> Option<Object> {
    let object = record::object_at(address)?;
    let is_array = matches!(object.storage, Storage::Heap(Form::Elements))
        && object.offset == 0
        && object.ty.is_some_and(|ty| object.size.is_multiple_of(ty.size));
    Some(if is_array { Object { storage: Storage::Heap(Form::NewArray), ..object } } else { object })
}

/// All that hold an address, each before its own parts. A union's members, and the contents of the library's classes,
/// are not known.
pub fn holding(object: &Object, address: usize) -> Vec<Subobject> {
    let mut found = Vec::new();
    outermost(object, address).into_iter().for_each(|whole| whole.gather(address, &mut found));
    found
}

impl Subobject {
    pub fn end(&self) -> usize {
        self.address + self.ty.size
    }

    pub fn is_base(&self) -> bool {
        self.part.is_some_and(|part| part.role != Role::Member)
    }

    pub fn member_name(&self) -> Option<&'static str> {
        self.part.filter(|part| part.role == Role::Member).map(Part::name)
    }

    fn gather(self, address: usize, found: &mut Vec<Self>) {
        found.push(self);
        match (self.ty.kind, self.ty.element) {
            (Kind::Array, Some(ty)) if ty.size > 0 => {
                Self { address: address - (address - self.address) % ty.size, ty, part: None }.gather(address, found);
            }
            (Kind::Class, _) => {
                let parts = self.parts().filter(|part| (part.address..part.end()).contains(&address));
                parts.for_each(|part| part.gather(address, found));
            }
            _ => {}
        }
    }

    /// A base's virtual bases are those of the object that it is part of.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let is_own = move |part: &&Part| match part.role {
            Role::Base | Role::Member => true,
            Role::VirtualBase => !self.is_base(),
            Role::Vptr | Role::Enumerator => false,
        };
        let parts = self.ty.parts().iter().filter(is_own);
        parts.map(move |part| Self { address: self.address + part.offset, ty: part.ty, part: Some(part) })
    }

    /// Whether a base of this type, direct or not, lies at an address.
    pub fn has_base(self, ty: &Type, address: usize) -> bool {
        let mut bases = self.parts().filter(Self::is_base);
        bases.any(|base| (base.address == address && is_same(base.ty, ty)) || base.has_base(ty, address))
    }
}
