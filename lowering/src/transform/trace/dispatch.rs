//! The events of inheritance: vptrs, virtual calls, and the conversions that move a pointer.

use glassc_frontend::program::{self as cpp, ClassId};

use super::text;
use crate::describe::kinds::{DETAIL, OTHER, SUBJECT};
use crate::ir::{Expr, Place};
use crate::mangle::Variant;
use crate::transform::builder::Builder;
use crate::transform::shorthand::long;
use crate::unit::Runtime;

impl Builder<'_, '_> {
    /// The vptr of the `part` of an object of `class` has been stored.
    pub fn trace_vptr(&mut self, class: ClassId, (place, part): (Place, ClassId), vptr: Place) {
        if self.is_traced(class) {
            let arguments = vec![self.address(place), self.described(part), vptr.read()];
            self.report(Runtime::TraceVptr, arguments);
        }
    }

    pub fn trace_virtual_call(&mut self, function: cpp::FunctionId, variant: Variant, arguments: &mut [Expr]) {
        let Some(class) = self.program[function].class().filter(|&class| self.is_traced(class)) else {
            return;
        };
        self.keep_all(arguments);
        let slot = self.unit.vtables.slot(function, variant);
        let pattern =
            format!("virtual call {} on {SUBJECT}: vptr[{slot}] is {DETAIL}", self.program.function_text(function));
        let arguments = vec![text(&pattern), arguments[0].clone(), self.described(class), long(slot.into())];
        self.report(Runtime::TraceVirtual, arguments);
    }

    /// Reports a conversion that moves a pointer, where the user wrote or implied it.
    pub fn trace_adjustment(
        &mut self,
        from: (Expr, ClassId),
        to: ClassId,
        convert: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let (pointer, class) = from;
        if !self.span.is_users() || [class, to].iter().any(|&class| !self.is_traced(class)) {
            return convert(self, pointer);
        }
        let pointer = self.keep("pointer", pointer);
        let converted = convert(self, pointer.clone());
        let converted = self.keep("converted", converted);
        let pattern = format!("adjust a pointer by {DETAIL} bytes, from {SUBJECT} to {OTHER}");
        self.event("adjust", &pattern, (pointer, class), Some((converted.clone(), to)));
        converted
    }

    pub fn trace_dynamic_cast(&mut self, pointer: &Expr, found: Expr, source: cpp::Type, target: cpp::Type) -> Expr {
        let (Some(source), Some(target)) = (self.traced_class(source), self.traced_class(target)) else { return found };
        let found = self.keep("found", found);
        let pattern = format!("dynamic_cast of {SUBJECT} to {} gives {OTHER}", self.program.class_text(target));
        self.event("dynamic-cast", &pattern, (pointer.clone(), source), Some((found.clone(), target)));
        found
    }
}
