//! Virtual calls, and the vptr stores that decide where they go.
//!
//! ```text
//! shape->draw();            shape->vptr[2].function(shape);
//! Circle::Circle() {}       this->Shape.vptr = &Circle__vtable[2];
//! ```

use glassc_frontend::program::{
    self as cpp, ClassId, ClassProperties, Conversion, ExprKind as Kind, FunctionProperties,
};
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::calls::Target;
use super::shorthand::int;
use crate::ir::{Callee, Expr, Place, Reason};
use crate::mangle::Variant;
use crate::unit::{Datum, Part, SlotField};

/// The slots before the address point of every vtable [ABI 2.5.2].
pub(super) const TYPE_INFO_SLOT: i64 = -1;
pub(super) const OFFSET_TO_TOP_SLOT: i64 = -2;

impl Builder<'_, '_> {
    /// Finds a function in the vtable of `this`, which points at the function's own class and can be repeated.
    pub fn dispatch(&mut self, this: Expr, function: cpp::FunctionId, variant: Variant) -> Target {
        let class = self.program[function].class().expect("a virtual function is a member");
        let slot = self.unit.vtables.slot(function, variant);
        let vptr = self.vptr_through(this, class).read();
        if self.is_for_view() {
            let address_point = self.unit.vtables.group(class).tables[0].address_point;
            let (function, class) = (self.program.function_text(function).into(), self.unit.record(class));
            self.because(Reason::VirtualCall { function, class, slot: address_point + slot, address_point });
        }
        Target {
            callee: Callee::Virtual { vptr, class: self.unit.record(class), slot },
            signature: self.unit.declared_type(function, variant),
            nothrow: self.program.signature(function).is_noexcept,
        }
    }

    pub fn vptr(&mut self, object: Place, class: ClassId) -> Place {
        match self.unit.vptr_holder(class) {
            Some(base) => {
                let holder = self.part(object, class, Part::Base(base));
                self.vptr(holder, base)
            }
            None => self.part(object, class, Part::Vptr),
        }
    }

    pub fn vptr_through(&mut self, pointer: Expr, class: ClassId) -> Place {
        let ty = self.class_type(class);
        let object = self.deref(pointer, ty);
        self.vptr(object, class)
    }

    /// `vptr[slot].field`
    pub fn read_slot(&mut self, vptr: Place, slot: i64, field: SlotField) -> Expr {
        let slot = self.element(vptr.read(), int(slot));
        self.field(slot, field as u32).read()
    }

    /// Points every vptr of `*this` at the tables of `class` [ABI 2.6.1].
    pub fn set_vptrs(&mut self, class: ClassId) {
        if !self.program[class].is(ClassProperties::DYNAMIC) {
            return;
        }
        let vtt = self.frame.vtt.clone();
        let reason = if vtt.is_some() { Reason::SetVptrFromVtt } else { Reason::SetVptr(self.unit.record(class)) };
        for vptr in self.unit.vtables.vptrs(class).iter().filter(|vptr| vtt.is_some() || !vptr.is_shared) {
            self.because(reason.clone());
            let value = match vtt.clone().zip(vptr.vtt_index) {
                Some((vtt, index)) => self.element(vtt, int(index)).read(),
                None => self.global_element(Datum::Vtable(class), vptr.address_point),
            };
            let object = self.this_object(class).place;
            let part = self.base_part(object, &vptr.path, self.frame.complete_class);
            let place = self.vptr(part.clone(), vptr.path.base());
            self.run(place.clone().assign(value));
            self.trace_vptr(class, (part, vptr.path.base()), place);
        }
    }

    /// `&table[index]`
    pub fn global_element(&mut self, table: Datum, index: u32) -> Expr {
        let table = self.unit.global_place(table);
        let first = self.decay(table);
        let element = self.element(first, int(index));
        self.address(element)
    }

    /// Whether a virtual call of `function` on `object` is sure to reach that very function.
    pub fn is_final_overrider(&self, function: cpp::FunctionId, object: &cpp::Expr) -> bool {
        let declared = &self.program[function];
        if declared.is(FunctionProperties::PURE) {
            // Undefined [class.abstract], but g++ calls the function's own body from a constructor or destructor.
            let is_own_object =
                matches!(&whole_object(object).kind, Kind::Dereference(this) if matches!(this.kind, Kind::This));
            return is_own_object && self.frame.is_constructor_or_destructor && declared.body.is_some();
        }
        declared.is(FunctionProperties::FINAL)
            || self.exact_class(whole_object(object)).is_some_and(|class| !self.overrides(class, function))
    }

    /// Whether `class` or one of its bases overrides `function`.
    fn overrides(&self, class: ClassId, function: cpp::FunctionId) -> bool {
        let program = self.program;
        let (mut classes, mut seen) = (vec![class], FxHashSet::default());
        while let Some(class) = classes.pop() {
            if program[class].methods.iter().any(|&method| program[method].overrides.contains(&function)) {
                return true;
            }
            classes.extend(program[class].bases.iter().map(|base| base.class).filter(|&base| seen.insert(base)));
        }
        false
    }

    /// The dynamic class of a glvalue, where its form tells.
    pub fn exact_class(&self, object: &cpp::Expr) -> Option<ClassId> {
        let class = self.program.types.class(object.ty)?;
        (self.is_complete_object(object) || self.program[class].is(ClassProperties::FINAL)).then_some(class)
    }

    /// Whether a glvalue denotes an object of its own type, all of whose bytes are its own.
    pub fn is_complete_object(&self, object: &cpp::Expr) -> bool {
        let program = self.program;
        match &object.kind {
            &Kind::Variable(variable) => !program.types.is_reference(program[variable].ty),
            &Kind::Field { field, .. } => {
                !program.types.is_reference(program[field].ty) && !program[field].has_no_unique_address
            }
            Kind::Temporary { .. } => true,
            Kind::Convert(Conversion::Qualify, inner) => self.is_complete_object(inner),
            Kind::Dereference(element) => matches!(
                &element.kind,
                Kind::Offset { pointer, .. } if matches!(pointer.kind, Kind::Convert(Conversion::Decay, _))
            ),
            _ => false,
        }
    }
}

/// A glvalue before its conversions to bases.
fn whole_object(object: &cpp::Expr) -> &cpp::Expr {
    match &object.kind {
        Kind::Convert(Conversion::ToBase(_) | Conversion::Qualify, inner) => whole_object(inner),
        _ => object,
    }
}
