//! One vptr of an object tells all its others, so the offsets of virtual bases fold on either side of a thunk.
//!
//! Invariant: a vptr is tested only for a virtual call, and wherever that is defined, all the vptrs of its vtable are in
//! place [class.cdtor]. Each lies as far from the object's start as its offset to top says [ABI 2.5.2].

use super::Numbering;
use super::known::Content;
use crate::optimize::memory::Location;
use crate::optimize::values::{Node, Value};

impl Numbering<'_> {
    /// `vptr` has been found to equal `constant`.
    pub(super) fn learn_other_vptrs(&mut self, vptr: Value, constant: Value) -> Option<()> {
        let (context, address, known) = (self.memory.context, *self.vptrs.get(&vptr)?, self.known.as_mut()?);
        let (start, point) = self.values.split_address(constant);
        let Node::Global(vtable) = self.values[start] else { return None };
        // The object may have been replaced since its vptr was read.
        known.cell(address, 8).filter(|content| content.value == vptr)?;
        let to_top = context.address_points(vtable).find(|it| it.0 == point)?.1;
        for (other, its_own) in context.address_points(vtable).filter(|it| it.0 != point) {
            let [distance, other] = [to_top - its_own, other].map(|bytes| self.values.long(bytes));
            let (address, value) = (self.values.offset(address, distance), self.values.offset(start, other));
            known.learn_cell(address, Location::at(&mut self.values, address).sized(8), Content { value, name: None });
        }
        Some(())
    }
}
