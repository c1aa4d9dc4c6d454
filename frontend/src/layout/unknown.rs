//! Which layouts cannot be known, so that a view says so and does not guess.

use rustc_hash::FxHashSet;

use super::library_extent;
use crate::program::{Abi, ClassId, ClassProperties, Program};

impl Program {
    /// A class within this one whose layout we cannot know: one with a member that could not be declared or, under a
    /// foreign ABI, most of the library's.
    pub fn class_of_unknown_layout(&self, class: ClassId) -> Option<ClassId> {
        self.find_unknown_layout(class, &mut FxHashSet::default())
    }

    fn find_unknown_layout(&self, id: ClassId, seen: &mut FxHashSet<ClassId>) -> Option<ClassId> {
        let class = &self[id];
        if class.is(ClassProperties::LACKS_MEMBERS) {
            return Some(id);
        }
        if library_extent(self, class).is_some() {
            return None;
        }
        if class.span.is_system() && self.abi != Abi::Itanium {
            match (self.standard_name(class).unwrap_or_default(), self.layout(id).size / self.abi.pointer_size()) {
                ("pair", _) => {}
                ("array", _) if !self.layout(id).is_empty => {}
                ("complex", _) | ("unique_ptr" | "reference_wrapper", 1) | ("shared_ptr" | "weak_ptr", 2) => {
                    return None;
                }
                _ => return Some(id),
            }
        }
        let members =
            class.fields.iter().filter_map(|&field| self.types.class(self.types.innermost_element(self[field].ty)));
        let mut parts = class.bases.iter().map(|base| base.class).chain(members);
        parts.find_map(|part| seen.insert(part).then(|| self.find_unknown_layout(part, seen))?)
    }
}
