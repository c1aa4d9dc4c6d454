//! The ends of lifetimes: of temporaries and locals, with their destructors [class.dtor].

use super::address::{Address, Base, extent};
use super::failure::Reason;
use super::memory::Object;
use super::{Evaluator, Result};
use crate::program::{Bound, ClassId, ClassProperties, Type, TypeKind, Value, VariableId};

impl Evaluator<'_> {
    /// Creates an object whose lifetime will also end within the evaluation.
    pub(super) fn create_local(&mut self, ty: Type, variable: Option<VariableId>) -> Result<Address> {
        match self.program().destructor_of(ty) {
            Some(_) if !self.has_cxx20_rules => self.fail(Reason::NeedsDestructor(ty)),
            _ => Ok(self.create(ty, variable)),
        }
    }

    /// Objects are destroyed in the reverse of the order in which they were finished.
    pub(super) fn finish_construction(&mut self, address: Address, ty: Type) {
        if let (Base::Object { slot, .. }, Some(_)) = (address.base, self.program().destructor_of(ty)) {
            self.to_destroy.push(slot as usize);
        }
    }

    /// Ends the lifetimes of those objects from the slot `first` on that `ends` picks, but not of allocated ones.
    pub(super) fn destroy(&mut self, first: usize, ends: impl Fn(&Object) -> bool) -> Result<()> {
        let mut next = self.to_destroy.len();
        while next > 0 && self.to_destroy[next - 1] >= first {
            next -= 1;
            let slot = self.to_destroy[next];
            if ends(&self.objects[slot]) {
                self.to_destroy.remove(next);
                self.destroy_whole(slot)?;
            }
        }
        for object in self.objects.iter_mut().skip(first).filter(|object| object.allocation.is_none() && ends(object)) {
            self.cells -= object.release();
        }
        while self.objects.len() > first && self.objects.pop_if(|object| object.serial == 0).is_some() {}
        Ok(())
    }

    pub(super) fn full_expression<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let first = self.objects.len();
        let result = evaluate(self)?;
        self.destroy(first, |object| object.variable.is_none())?;
        Ok(result)
    }

    pub(super) fn scope<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (first, bindings) = (self.objects.len(), self.bindings.len());
        let result = run(self)?;
        self.destroy(first, |_| true)?;
        self.bindings.truncate(bindings);
        Ok(result)
    }

    pub(super) fn destroy_whole(&mut self, slot: usize) -> Result<()> {
        let Object { serial, ty, .. } = self.objects[slot];
        self.objects[slot].is_frozen = false;
        self.run_destructors(Address::whole(Base::Object { slot: slot as u32, serial }, extent(self.program(), ty)), ty)
    }

    /// `object.~T()`, after which nothing can be read there.
    pub(super) fn end_lifetime(&mut self, address: Address, ty: Type) -> Result<()> {
        self.run_destructors(address, ty)?;
        self.overwrite(address, ty, Value::Uninitialized)
    }

    fn run_destructors(&mut self, address: Address, ty: Type) -> Result<()> {
        let Some(destructor) = self.program().destructor_of(ty) else { return Ok(()) };
        match self.program().types.kind(ty) {
            TypeKind::Array { element, bound: Bound::Fixed(length) } => {
                let size = self.program().size_of(element);
                (0..length)
                    .rev()
                    .try_for_each(|index| self.run_destructors(address.part(index * size, size as i64), element))
            }
            TypeKind::Class(class) => {
                self.while_unfinished(address, class, |this| this.call_on(destructor, address))?;
                self.destroy_parts(address, class)
            }
            _ => self.fail(Reason::NeedsDestructor(ty)),
        }
    }

    fn destroy_parts(&mut self, address: Address, class: ClassId) -> Result<()> {
        if self.program()[class].is_union() {
            return Ok(());
        }
        for field in self.program()[class].fields.clone().into_iter().rev() {
            self.run_destructors(self.field_address(address, field), self.program()[field].ty)?;
        }
        for index in (0..self.program()[class].bases.len()).rev() {
            let (base, offset) =
                (self.program()[class].bases[index].class, self.program().layout(class).base_offsets[index]);
            self.run_destructors(address.shifted(offset as i64), self.program()[base].ty)?;
        }
        Ok(())
    }

    /// While its constructor or destructor runs, an object is of that very class [class.cdtor].
    pub(super) fn while_unfinished<T>(
        &mut self,
        address: Address,
        class: ClassId,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let height = self.unfinished.len();
        self.unfinished.extend(self.program()[class].is(ClassProperties::POLYMORPHIC).then_some((address, class)));
        let result = run(self);
        self.unfinished.truncate(height);
        result
    }
}
