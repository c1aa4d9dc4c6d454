//! `new` and `delete` are two steps each. An array whose elements need destroying keeps its length in a cookie just
//! before them [ABI 2.7].
//!
//! ```text
//! new Cell(1)          struct Cell *object = operator_new(16);
//!                      on exception { operator_delete(object, 16); }
//!                      Cell__ctor(object, 1);
//!
//! delete cell;         if (cell) { Cell__dtor(cell); operator_delete(cell, 16); }
//! ```

use glassc_frontend::program::{self as cpp, ExprKind as Kind, FunctionProperties, Order};

use super::builder::{Action, Builder, Lifetime, Object};
use super::shorthand::{fold, int, long, size};
use super::trace::Birth;
use super::virtual_calls::OFFSET_TO_TOP_SLOT;
use crate::ir::{BinaryOp, Expr, LogicalOp, Place, Reason, Span, TypeId};
use crate::mangle::Variant;
use crate::unit::{Runtime, SlotField};

impl Builder<'_, '_> {
    pub fn new_expression(&mut self, new: &cpp::New, span: Span) -> Expr {
        let count = new.count.as_ref().map(|count| self.element_count(count, new));
        let cookie = if new.has_cookie { self.cookie_size(new.allocated) } else { 0 };
        let bytes = self.allocation_size(count.clone(), new.allocated, cookie);
        let mut extra = Vec::from_iter(new.passes_alignment.then(|| size(self.program.align_of(new.allocated))));
        extra.extend(self.arguments(&new.placement, Order::Unspecified));
        let is_in_place = self.is_standard_placement(new.allocator);
        let deallocator = new.deallocator.filter(|_| !is_in_place && new.initializer.is_some());
        if deallocator.is_some() {
            extra = extra.into_iter().rev().map(|argument| self.snapshot("placement", argument)).collect();
            extra.reverse();
        }

        let ty = self.unit.ty(new.allocated);
        let storage = if is_in_place { extra.remove(0) } else { self.allocate(new, &bytes, &extra, span) };
        let storage = self.note_storage(storage, new, bytes.clone(), cookie, span);
        let storage = self.pointer_cast(storage, ty);
        if new.initializer.is_none() && cookie == 0 && self.traced_class(new.allocated).is_none() {
            return storage;
        }
        if !is_in_place {
            self.because(Reason::Allocate);
        }
        let object = self.declare_as(if count.is_some() { "array" } else { "object" }, storage);

        let build = |builder: &mut Self| {
            let mut storage = object.clone().read();
            if let Some(count) = count.as_ref().filter(|_| cookie > 0) {
                builder.write_cookie(&object, count.clone(), new.allocated);
                storage = storage.byte_offset(long(-(cookie as i64)));
            }
            match count {
                Some(_) => builder.trace_array("new", new.allocated),
                None if !is_in_place => builder.trace_new(storage.clone(), new.allocated),
                None => {}
            }
            let mark = builder.top;
            if let Some(deallocator) = deallocator {
                let free = builder.undo_allocation(new, deallocator, storage, bytes, extra);
                builder.push_cleanup(free, Lifetime::Unwinding, Some(Reason::FreeIfConstructorThrows));
            }
            builder.initialize_allocated(object.clone().read(), count, new);
            builder.retire(mark);
        };
        if self.program.signature(new.allocator).is_noexcept && !is_in_place {
            let (block, ()) = self.branch(build);
            self.emit_if(object.clone().read().cast(TypeId::BOOL), block);
        } else {
            build(self);
        }
        object.read()
    }

    fn allocate(&mut self, new: &cpp::New, bytes: &Expr, extra: &[Expr], span: Span) -> Expr {
        let allocator = self.unit.function(new.allocator, Variant::Complete);
        let outer = std::mem::replace(&mut self.span, span);
        let call = self.call_function(allocator, std::iter::once(bytes).chain(extra).cloned().collect());
        self.span = outer;
        call
    }

    /// A placement deallocation function gets the arguments that the allocation function got [expr.new].
    fn undo_allocation(
        &mut self,
        new: &cpp::New,
        deallocator: cpp::FunctionId,
        storage: Expr,
        bytes: Expr,
        extra: Vec<Expr>,
    ) -> Action {
        if new.placement.is_empty() {
            return self.deallocation(deallocator, storage, bytes, new.allocated);
        }
        let function = self.unit.function(deallocator, Variant::Complete);
        Action::Call(function, std::iter::once(storage).chain(extra).collect())
    }

    fn initialize_allocated(&mut self, pointer: Expr, count: Option<Expr>, new: &cpp::New) {
        let ty = self.unit.ty(new.allocated);
        match (&new.initializer, count) {
            (Some(initializer), Some(count)) => self.initialize_elements(&pointer, count, new.allocated, initializer),
            (Some(initializer), None) => {
                let place = self.deref(pointer, ty);
                self.initialize(&Object::complete(place), initializer);
            }
            (None, Some(count)) => self.trace_quiet_births(&pointer, count, new.allocated, Birth::Untouched),
            (None, None) => {
                let place = self.deref(pointer, ty);
                self.trace_quiet_birth(place, new.allocated, Birth::Untouched);
            }
        }
    }

    /// `operator new(size_t, void *)`, which only returns its argument and cannot be replaced [new.delete.placement].
    pub fn is_standard_placement(&self, allocator: cpp::FunctionId) -> bool {
        self.program[allocator].class().is_none()
            && *self.program.signature(allocator).parameters == [cpp::Type::SIZE, cpp::Type::VOID_POINTER]
    }

    /// The length of a new array, checked to be neither too large nor less than its initialiser needs [expr.new].
    fn element_count(&mut self, count: &cpp::Expr, new: &cpp::New) -> Expr {
        let count = self.value(count);
        let count = self.snapshot("count", count);
        let most = (i64::MAX as u64 - self.cookie_size(new.allocated)) / self.program.size_of(new.allocated).max(1);
        let least = match new.initializer.as_ref().map(|initializer| &initializer.kind) {
            Some(Kind::Array { elements, .. }) => elements.len() as u64,
            Some(Kind::String(text)) => text.len() as u64 / self.program.size_of(new.allocated) + 1,
            _ => 0,
        };
        // g++ leaves an absurd number of single bytes to the allocator, which throws a plain `bad_alloc`.
        let can_overflow = new.has_cookie || self.program.size_of(new.allocated) > 1;
        let too_many = can_overflow.then(|| count.clone().binary(BinaryOp::Greater, size(most)));
        let too_few = (least > 0).then(|| count.clone().binary(BinaryOp::Less, size(least)));
        let is_bad = too_many.into_iter().chain(too_few).reduce(|left, right| left.logical(LogicalOp::Or, right));
        let is_known_good = count.as_int().is_some_and(|count| (least..=most).contains(&(count as u64)));
        if let Some(is_bad) = is_bad.filter(|_| !is_known_good) {
            self.fail_if(is_bad, Runtime::BadArrayLength);
        }
        count
    }

    /// A value that not even the program's own assignments can change.
    fn snapshot(&mut self, name: &str, value: Expr) -> Expr {
        if value.as_int().is_some() { value } else { self.declare_as(name, value).read() }
    }

    fn allocation_size(&self, count: Option<Expr>, element: cpp::Type, cookie: u64) -> Expr {
        let bytes = fold(count.unwrap_or(size(1)), BinaryOp::Multiply, self.program.size_of(element));
        fold(bytes, BinaryOp::Add, cookie)
    }

    fn cookie_size(&self, element: cpp::Type) -> u64 {
        self.program.align_of(element).max(8)
    }

    fn cookie(&mut self, array: Expr) -> Place {
        let words = self.pointer_cast(array, TypeId::SIZE);
        self.element(words, int(-1))
    }

    /// Steps `array` over the cookie, which counts the innermost elements.
    fn write_cookie(&mut self, array: &Place, count: Expr, element: cpp::Type) {
        let first = array.clone().read().byte_offset(size(self.cookie_size(element)));
        self.because(Reason::ArrayCookie);
        self.run(array.clone().assign(first));
        let innermost = self.program.size_of(self.program.types.innermost_element(element));
        let count = fold(count, BinaryOp::Multiply, self.program.size_of(element).checked_div(innermost).unwrap_or(1));
        let cookie = self.cookie(array.clone().read());
        self.run(cookie.assign(count));
    }

    /// A call of a usual deallocation function, with the size and alignment if it wants them.
    pub fn deallocation(&mut self, deallocator: cpp::FunctionId, storage: Expr, bytes: Expr, ty: cpp::Type) -> Action {
        let program = self.program;
        let storage = match self.destroyed_by(deallocator) {
            Some(base) => {
                let (offset, base) = (program.offset_of_base(self.class_of(ty), base), self.class_type(base));
                self.pointer_cast(storage.byte_offset(long(offset as i64)), base)
            }
            None => storage,
        };
        let extra = program.signature(deallocator).parameters[1..].iter().map(|&parameter| match parameter {
            cpp::Type::SIZE => bytes.clone(),
            _ if self.program.types.class(parameter).is_some() => {
                let tag = self.unit.ty(parameter);
                self.declare("tag", tag).read()
            }
            _ => size(self.program.align_of(ty)),
        });
        let arguments = std::iter::once(storage).chain(extra).collect();
        Action::Call(self.unit.function(deallocator, Variant::Complete), arguments)
    }

    /// The class of a destroying `operator delete`, which runs the destructor itself.
    pub fn destroyed_by(&self, deallocator: cpp::FunctionId) -> Option<cpp::ClassId> {
        let types = &self.program.types;
        types.class(types.pointee(*self.program.signature(deallocator).parameters.first()?)?)
    }

    pub fn delete_expression(&mut self, delete: &cpp::Delete, written: Span) {
        let ty = self.program.types.pointee(delete.pointer.ty).unwrap_or(cpp::Type::VOID);
        let pointer = self.value(&delete.pointer);
        let pointer = self.keep("object", pointer);
        let span = self.span;
        let body = self.block_of(|builder| {
            builder.check_delete(delete, &pointer, ty, written);
            builder.scope(span, |builder| {
                if delete.is_array {
                    builder.delete_array(delete, pointer.clone(), ty)
                } else {
                    builder.delete_object(delete, pointer.clone(), ty)
                }
            });
        });
        self.emit_if(pointer.cast(TypeId::BOOL), body);
    }

    /// The storage is freed even if the destructor throws [expr.delete].
    fn free_afterwards(&mut self, delete: &cpp::Delete, storage: Expr, bytes: Expr, ty: cpp::Type) {
        let free = self.deallocation(delete.deallocator, storage, bytes, ty);
        self.push_cleanup(free, Lifetime::Scope, self.program.destructor_of(ty).map(|_| Reason::Deallocate));
    }

    fn delete_object(&mut self, delete: &cpp::Delete, pointer: Expr, ty: cpp::Type) {
        let lowered = self.unit.ty(ty);
        let bytes = size(self.types().size(lowered));
        let destructor = self.program.destructor_of(ty);
        let Some(destructor) = destructor.filter(|&function| self.program[function].is(FunctionProperties::VIRTUAL))
        else {
            self.trace_delete(&pointer, ty, false);
            self.free_afterwards(delete, pointer.clone(), bytes, ty);
            if self.destroyed_by(delete.deallocator).is_none() {
                let place = self.deref(pointer, lowered);
                self.destroy(Object::complete(place), ty);
            }
            return;
        };
        self.trace_delete(&pointer, ty, true);
        if delete.is_global {
            let vptr = self.vptr_through(pointer.clone(), self.class_of(ty));
            let offset = self.read_slot(vptr, OFFSET_TO_TOP_SLOT, SlotField::Offset);
            self.because(Reason::TypeFromVtable);
            let storage = self.declare_as("storage", pointer.clone().byte_offset(offset)).read();
            self.free_afterwards(delete, storage, bytes, ty);
        }
        let variant = if delete.is_global { Variant::Complete } else { Variant::Deleting };
        self.trace_virtual_call(destructor, variant, &mut [pointer.clone()]);
        let target = self.dispatch(pointer.clone(), destructor, variant);
        let call = self.call_target(target, vec![pointer]);
        self.run(call);
    }

    fn delete_array(&mut self, delete: &cpp::Delete, pointer: Expr, ty: cpp::Type) {
        self.trace_array("delete", ty);
        if !delete.has_cookie {
            return self.free_afterwards(delete, pointer, size(0), ty);
        }
        let element = self.program.types.innermost_element(ty);
        let (cookie, count) = (self.cookie_size(element), self.cookie(pointer.clone()));
        self.because(Reason::ArrayCookie);
        let count = self.declare_as("count", count.read()).read();
        let bytes = self.allocation_size(Some(count.clone()), element, cookie);
        self.free_afterwards(delete, pointer.clone().byte_offset(long(-(cookie as i64))), bytes, element);
        if self.program.destructor_of(element).is_some() {
            let lowered = self.unit.ty(element);
            let first = self.pointer_cast(pointer, lowered);
            self.destroy_elements(first, count, element);
        }
    }
}
