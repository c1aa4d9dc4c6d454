//! `new`, `delete` and `std::allocator`. Since C++20 a constant may allocate whatever it also frees [expr.const].

use super::address::{Address, Base, Scalar, extent};
use super::failure::Reason;
use super::{Evaluator, Result};
use crate::operator::Operator;
use crate::program::*;

/// How an object was allocated, which is how it must be freed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Allocation {
    Single,
    Array,
    ByAllocator,
}

impl Evaluator<'_> {
    pub(super) fn new_expression(&mut self, new: &New) -> Result<Address> {
        let allocator = &self.program()[new.allocator];
        if !self.has_cxx20_rules || allocator.class().is_some() {
            return self.fail(Reason::ALLOCATES);
        }
        let is_in_place = *self.program().signature(new.allocator).parameters == [Type::SIZE, Type::VOID_POINTER];
        let ty = match &new.count {
            Some(count) => {
                let count = self.integer(count)? as u64;
                self.host.array_of(new.allocated, count)
            }
            None => new.allocated,
        };
        let address = match &new.placement[..] {
            [place] if is_in_place && self.is_in_library() => {
                let place = self.address(place)?;
                self.make_way(place, ty)?;
                self.overwrite(place, ty, Value::Uninitialized)?;
                place
            }
            [_, ..] if is_in_place || self.program()[new.allocator].span.is_users() => {
                return self.fail(Reason::Because("it uses a placement 'new', where only 'std::construct_at' can"));
            }
            _ => self.allocate(ty, if new.count.is_some() { Allocation::Array } else { Allocation::Single })?,
        };
        match &new.initializer {
            Some(list) if new.count.is_some() => self.construct(address, &Expr { ty, ..list.clone() })?,
            Some(value) => self.initialize(address, ty, value)?,
            None => {}
        }
        Ok(address)
    }

    fn is_in_library(&self) -> bool {
        self.frame.function.is_some_and(|function| self.program()[function].span.is_system())
    }

    fn allocate(&mut self, ty: Type, allocation: Allocation) -> Result<Address> {
        if !self.may_allocate {
            return self.fail(Reason::Leaks);
        }
        let (address, size) = (self.create(ty, None), self.program().size_of(ty));
        self.objects.last_mut().into_iter().for_each(|object| object.allocation = Some(allocation));
        self.allocations += 1;
        Ok(address.part(0, size.try_into().unwrap_or(i64::MAX)))
    }

    pub(super) fn delete_expression(&mut self, delete: &Delete) -> Result<()> {
        if !self.has_cxx20_rules || self.program()[delete.deallocator].class().is_some() {
            return self.fail(Reason::ALLOCATES);
        }
        let mut address = self.address(&delete.pointer)?;
        if address.is_null() {
            return Ok(());
        }
        let program = self.program();
        let mut ty = program.types.pointee(delete.pointer.ty).ok_or(self.refuse(Reason::WRONG_TYPE))?;
        if let (Some(destructor), Some(class), false) =
            (program.destructor_of(ty), program.types.class(ty), delete.is_array)
            && program[destructor].is(FunctionProperties::VIRTUAL)
        {
            let (whole, class) = self.dynamic_object(address, class)?;
            (address, ty) = (whole, self.program()[class].ty);
        }
        let slot =
            self.allocated_slot(address, if delete.is_array { Allocation::Array } else { Allocation::Single })?;
        let innermost = |ty| self.program().types.innermost_element(ty).unqualified();
        if innermost(self.objects[slot].ty) != innermost(ty) {
            return self.fail(Reason::Because("it deletes an object through a base without a virtual destructor"));
        }
        self.destroy_whole(slot)?;
        self.free(slot);
        Ok(())
    }

    fn allocated_slot(&self, address: Address, allocation: Allocation) -> Result<usize> {
        match address.base {
            Base::Object { slot, serial }
                if address.offset == 0 && self.object(slot, serial)?.allocation == Some(allocation) =>
            {
                Ok(slot as usize)
            }
            _ => self.fail(Reason::Because("it frees something that was not allocated in that way")),
        }
    }

    fn free(&mut self, slot: usize) {
        self.cells -= self.objects[slot].release();
        self.allocations -= 1;
    }

    /// The `T` of the `std::allocator<T>` of which a function is a member.
    pub(super) fn allocator_element(&self, function: FunctionId) -> Option<Type> {
        let program = self.program();
        let class = &program[program[function].class()?];
        let is_allocator = program.name_in_std(class) == Some("allocator");
        match *program.types[class.instance.filter(|_| is_allocator)?.arguments] {
            [TemplateArgument::Type(element)] => Some(element),
            _ => None,
        }
    }

    /// `operator new` or `operator delete`, which only `std::allocator` may call.
    pub(super) fn allocator_call(&mut self, function: FunctionId, arguments: &[Expr]) -> Result<Scalar> {
        let (Some(element), [first, ..]) = (self.frame.allocated, arguments) else {
            return self.fail(Reason::NotConstexpr(function));
        };
        if matches!(self.program()[function].name, FunctionName::Operator(Operator::New | Operator::NewArray)) {
            let count = self.integer(first)? / i128::from(extent(self.program(), element));
            let ty = self.host.array_of(element, count as u64);
            return self.allocate(ty, Allocation::ByAllocator).map(Scalar::Pointer);
        }
        let address = self.address(first)?;
        let slot = self.allocated_slot(address, Allocation::ByAllocator)?;
        self.free(slot);
        Ok(Scalar::VOID)
    }
}
