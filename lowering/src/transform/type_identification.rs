//! `typeid` and `dynamic_cast` start from the two slots before a vtable's address point [ABI 2.9].
//!
//! ```text
//! typeid(*shape)                     shape->vptr[-1].type_info
//! dynamic_cast<void *>(shape)        shape ? (char *)shape + shape->vptr[-2].offset : 0
//! dynamic_cast<Circle *>(shape)      shape ? __dynamic_cast(shape, &Shape__type_info, &Circle__type_info, 0) : 0
//! ```

use glassc_frontend::program::{self as cpp, Conversion, ExprKind as Kind};

use super::builder::Builder;
use super::shorthand::{long, not};
use super::virtual_calls::{OFFSET_TO_TOP_SLOT, TYPE_INFO_SLOT};
use crate::ir::{Expr, Reason, TypeId};
use crate::rtti;
use crate::unit::{Datum, Runtime, SlotField};

impl Builder<'_, '_> {
    pub fn dynamic_type_info(&mut self, object: &cpp::Expr) -> Expr {
        let mut pointer = self.operand(object);
        if self.may_be_null(object) {
            pointer = self.repeatable("object", pointer);
            self.fail_if(not(pointer.clone().cast(TypeId::BOOL)), Runtime::BadTypeid);
        }
        let vptr = self.vptr_through(pointer, self.class_of(object.ty));
        self.because(Reason::TypeFromVtable);
        self.read_slot(vptr, TYPE_INFO_SLOT, SlotField::TypeInfo)
    }

    fn may_be_null(&self, object: &cpp::Expr) -> bool {
        match &object.kind {
            Kind::Dereference(pointer) => !self.is_never_null(pointer),
            Kind::Convert(Conversion::Qualify, inner) | Kind::Comma(_, inner) => self.may_be_null(inner),
            Kind::Conditional(_, then, otherwise) => self.may_be_null(then) || self.may_be_null(otherwise),
            _ => false,
        }
    }

    /// Gives a pointer, whether `cast` is of a pointer or of a glvalue.
    pub fn dynamic_cast(&mut self, operand: &cpp::Expr, cast: &cpp::Expr) -> Expr {
        let types = &self.program.types;
        let (source, target) =
            (types.pointee(operand.ty).unwrap_or(operand.ty), types.pointee(cast.ty).unwrap_or(cast.ty));
        let pointer = self.operand(operand);
        if cast.is_glvalue() {
            let found = self.search_complete_object(pointer, source, target);
            let found = self.declare_as("found", found).read();
            self.fail_if(not(found.clone().cast(TypeId::BOOL)), Runtime::BadCast);
            return found;
        }
        if self.is_never_null(operand) {
            return self.search_complete_object(pointer, source, target);
        }
        self.unless_null(pointer, |builder, pointer| builder.search_complete_object(pointer, source, target))
    }

    fn search_complete_object(&mut self, pointer: Expr, source: cpp::Type, target: cpp::Type) -> Expr {
        let (pointer, class) = (self.repeatable("object", pointer), self.class_of(source));
        let found = if target.is_void() {
            let vptr = self.vptr_through(pointer.clone(), class);
            self.because(Reason::TypeFromVtable);
            pointer.byte_offset(self.read_slot(vptr, OFFSET_TO_TOP_SLOT, SlotField::Offset))
        } else {
            let hint = rtti::dynamic_cast_hint(self.program, class, self.class_of(target));
            let [from, to] = [source, target].map(|ty| self.address_of_global(Datum::TypeInfo(ty.into())));
            self.because(Reason::DynamicCast);
            let found = self.call_runtime(Runtime::DynamicCast, vec![pointer.clone(), from, to, long(hint)]);
            self.trace_dynamic_cast(&pointer, found, source, target)
        };
        let ty = self.unit.ty(target);
        self.pointer_cast(found, ty)
    }
}
