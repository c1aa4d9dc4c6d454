//! Thunks: what a vtable slot holds when the caller's view of the object, or of the result, is not the overrider's
//! [ABI 3.2.3].
//!
//! ```text
//! Pump::open() through a Valve *      void Pump__open__from_Valve(struct Valve *this)
//!                                     { Pump__open((struct Pump *)((char *)this - 16)); }
//! ```

use glassc_frontend::program::ClassId;

use super::builder::Builder;
use super::shorthand::long;
use crate::ir::{Expr, Reason, StmtKind, TypeId};
use crate::unit::SlotField;
use crate::vtable::{Adjustment, ENTRY_SIZE, Thunk};

impl Builder<'_, '_> {
    pub fn define_thunk(&mut self, thunk: Thunk) {
        let declared = self.declare_parameters(thunk.function, thunk.variant);
        let base = self.unit.thunk_base(thunk).filter(|_| thunk.this.fixed == 0);
        let this = self.add_from_vtable(add_fixed(self.this(), thunk.this), base, thunk.this);
        let class = self.class_type(self.program[thunk.function].class().expect("a virtual function is a member"));
        let this = self.pointer_cast(this, class);
        let result_adjustment = Some(thunk.result).filter(|adjustment| !adjustment.is_none());

        // C cannot pass `...` on, so such a thunk repeats the function's body.
        if let Some(body) =
            self.program[thunk.function].body.as_ref().filter(|_| self.program.signature(thunk.function).is_variadic)
        {
            self.frame.this = Some(self.declare_as("adjusted", this).read());
            self.frame.result_adjustment = result_adjustment;
            return self.lower_body(thunk.function, body);
        }
        let result = self.frame.result.clone().map(|(place, _)| self.address(place));
        let target = self.unit.function(thunk.function, thunk.variant);
        let mut call = self.call_function(target, result.into_iter().chain([this]).chain(declared).collect());
        if let Some(adjustment) = result_adjustment {
            call = self.adjust_result(call, adjustment);
        }
        self.emit(if call.ty == TypeId::VOID { StmtKind::Expr(call) } else { StmtKind::Return(Some(call)) });
    }

    /// Converts a covariant result to the base that the overridden function returns.
    pub fn adjust_result(&mut self, result: Expr, adjustment: Adjustment) -> Expr {
        let result = self.declare_as("result", result).read();
        self.because(Reason::CovariantResult);
        self.unless_null(result, |builder, result| {
            add_fixed(builder.add_from_vtable(result, None, adjustment), adjustment)
        })
    }

    fn add_from_vtable(&mut self, pointer: Expr, class: Option<ClassId>, adjustment: Adjustment) -> Expr {
        let Some(position) = adjustment.virtual_offset else { return pointer };
        let vptr_type = self.unit.vptr_type();
        let vptr = match class {
            Some(class) => self.vptr_through(pointer.clone(), class),
            None => self.deref(pointer.clone(), vptr_type),
        };
        pointer.byte_offset(self.read_slot(vptr, position / ENTRY_SIZE, SlotField::Offset))
    }
}

fn add_fixed(pointer: Expr, adjustment: Adjustment) -> Expr {
    if adjustment.fixed == 0 { pointer } else { pointer.byte_offset(long(adjustment.fixed)) }
}
