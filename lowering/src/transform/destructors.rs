//! Destructors: vptrs, the body, members, bases, and then virtual bases, each in reverse [class.dtor].
//!
//! ```text
//! Circle::~Circle() { log(); }      this->Shape.vptr = &Circle__vtable[2];
//!                                   log();
//!                                   Text__dtor(&this->name);
//!                                   Shape__dtor(&this->Shape);
//! ```

use glassc_frontend::program::{self as cpp, ClassId, ClassProperties};

use super::builder::{Builder, Lifetime, Object, Role};
use super::shorthand::size;
use crate::ir::Reason;

impl Builder<'_, '_> {
    pub fn destroy(&mut self, object: Object, ty: cpp::Type) {
        let Some(destructor) = self.program.destructor_of(ty) else { return };
        if let Some(element) = self.program.types.element(ty) {
            let (first, count) = (self.decay(object.place), self.array_length(ty));
            return self.destroy_elements(first, count, element);
        }
        let call = self.call_special_member(destructor, object.clone(), Vec::new());
        self.run(call);
        self.trace_release(object.place, ty);
    }

    /// Resets the vptrs, and has the parts destroyed however the body ends.
    pub fn begin_destruction(&mut self, class: ClassId) {
        let program = self.program;
        self.trace_destruction(class);
        self.set_vptrs(class);
        if program[class].is_union() {
            return;
        }
        let virtual_bases = program.layout(class).virtual_bases.iter().filter(|_| self.frame.complete_class.is_some());
        let direct_bases = program[class].bases.iter().filter(|base| !base.is_virtual);
        let bases: Vec<_> =
            virtual_bases.map(|&(base, _)| (base, true)).chain(direct_bases.map(|base| (base.class, false))).collect();
        for (base, is_virtual) in
            bases.into_iter().filter(|&(base, _)| program.destructor_of(program[base].ty).is_some())
        {
            let object = self.base_object(class, base, is_virtual);
            let reason = if is_virtual { Reason::DestroyVirtualBase } else { Reason::DestroyBase };
            self.push_destruction(object, program[base].ty, Lifetime::Scope, Some(reason));
        }
        for &field in &program[class].fields {
            let ty = program[field].ty;
            let is_anonymous =
                program.types.class(ty).is_some_and(|inner| program[inner].is(ClassProperties::ANONYMOUS));
            if !is_anonymous && program.destructor_of(ty).is_some() {
                let this = self.this_object(class).place;
                let member = self.member(this, field);
                self.push_destruction(member, ty, Lifetime::Scope, Some(Reason::DestroyMember));
            }
        }
    }

    /// The variant that `delete` reaches through the vtable, since only the class knows its size and its
    /// `operator delete` [ABI 2.5.2].
    pub fn define_deleting_destructor(&mut self, destructor: cpp::FunctionId, body: &cpp::Body) {
        let class = self.program[destructor].class().expect("a destructor is a member");
        let ty = self.program[class].ty;
        self.scope(self.span, |builder| {
            if let Some(deallocator) = body.deallocator {
                let free = builder.deallocation(deallocator, builder.this(), size(builder.program.size_of(ty)), ty);
                builder.push_cleanup(free, Lifetime::Scope, Some(Reason::Deallocate));
                if builder.destroyed_by(deallocator).is_some() {
                    return;
                }
            }
            let place = builder.this_object(class).place;
            builder.destroy(Object { place, role: Role::Complete }, ty);
        });
    }
}
