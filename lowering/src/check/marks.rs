//! Code that repeats looks at the marks of `runtime/support/src/record/marks.rs` itself, and calls the run-time support
//! only if it finds one. A byte of that table holds the marks of four bytes of memory.
//!
//! ```text
//! n = p->size;      marks[(size_t)&p->size / 4] != 0 && use(&p->size, 4, &site);
//!                   n = p->size;
//! ```

use glassc_frontend::program as cpp;

use super::{Checker, parts};
use crate::ir::{BinaryOp, Expr, Place, PlaceKind, TypeId};
use crate::transform::shorthand::size;
use crate::unit::Datum;

/// An address has 47 bits. Those of a wild pointer that lie above must not lead out of the table.
const UNUSED_BITS: u64 = 17;

impl Checker<'_, '_> {
    /// Those of the `wanted` marks that an object has, as a `size_t`, where it pays to look for them in line. For an
    /// object of less than four bytes, its neighbours' come too.
    pub(super) fn marks_of(&mut self, pointer: &Expr, bytes: u64, align: u64, wanted: u64) -> Option<Expr> {
        if !self.is_repeated || (bytes > align && align < 4) {
            return None;
        }
        let ty = self.unit.ty(match bytes {
            ..=4 => cpp::Type::UNSIGNED_CHAR,
            5..=8 => cpp::Type::UNSIGNED_SHORT,
            9..=16 => cpp::Type::UNSIGNED,
            17..=32 => cpp::Type::UNSIGNED_LONG,
            _ => return None,
        });
        let address = pointer.clone().cast(TypeId::SIZE).binary(BinaryOp::ShiftLeft, size(UNUSED_BITS));
        let home = self.marks_table().byte_offset(address.binary(BinaryOp::ShiftRight, size(UNUSED_BITS + 2)));
        let marks = self.at_address(home, ty).read().cast(TypeId::SIZE);
        let ones = |count: u64| u64::MAX >> (64 - count);
        let mask = wanted & ones(2 * bytes.max(4));
        Some(if mask == ones(8 * self.types().size(ty)) { marks } else { marks.binary(BinaryOp::And, size(mask)) })
    }

    /// Whether the object at an address may not be there.
    pub(super) fn suspicion_of(&mut self, pointer: &Expr) -> Option<Expr> {
        self.marks_of(pointer, 1, 1, parts::SUSPECT_MARKS)
    }

    /// Whether some of the object that a pointer's type names may have no value.
    pub(super) fn unset_marks_of(&mut self, pointer: &Expr) -> Option<Expr> {
        let ty = self.types().element(pointer.ty)?;
        self.marks_of(pointer, self.types().size(ty), self.types().align(ty), parts::UNSET_MARKS)
    }

    fn marks_table(&mut self) -> Expr {
        let table = self.marks.take().unwrap_or_else(|| {
            let start = self.unit.global_place(Datum::Marks).read();
            self.temporary_with("marks", start)
        });
        self.marks.insert(table).clone().read()
    }

    pub(super) fn at_address(&mut self, pointer: Expr, ty: TypeId) -> Place {
        Place::new(PlaceKind::Deref(Box::new(pointer.cast(self.unit.module.types.pointer_to(ty)))), ty)
    }
}
