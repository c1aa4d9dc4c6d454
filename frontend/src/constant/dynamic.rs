//! What an object really is: virtual calls, `dynamic_cast` and `typeid`, which a constant may use since C++20.
//!
//! There is no vptr to read. The complete object's type and the offset within it tell the same.

use super::address::{Address, Scalar};
use super::failure::Reason;
use super::{Evaluator, Result};
use crate::layout::{OverrideKey, virtual_functions};
use crate::program::*;

/// A class, or one of its base subobjects.
#[derive(Clone, Copy)]
struct Part {
    class: ClassId,
    offset: i64,
    /// Every step to it is public.
    is_public: bool,
}

/// An object and all its base subobjects, each before its own bases. A constant has no virtual ones.
fn parts(program: &Program, class: ClassId, offset: i64) -> Vec<Part> {
    let mut parts = vec![Part { class, offset, is_public: true }];
    let mut next = 0;
    while let Some(&Part { class, offset, is_public }) = parts.get(next) {
        let bases =
            program[class].bases.iter().zip(&program.layout(class).base_offsets).filter(|(base, _)| !base.is_virtual);
        parts.extend(bases.map(|(base, &start)| Part {
            class: base.class,
            offset: offset + start as i64,
            is_public: is_public && base.access == Access::Public,
        }));
        next += 1;
    }
    parts
}

/// The subobject of `class` at an offset, as `outer` sees it.
fn part_within(program: &Program, outer: (ClassId, i64), class: ClassId, offset: i64) -> Option<Part> {
    parts(program, outer.0, outer.1).into_iter().find(|part| (part.class, part.offset) == (class, offset))
}

impl Evaluator<'_> {
    /// The most derived object to which the subobject of this class belongs.
    pub(super) fn dynamic_object(&mut self, address: Address, class: ClassId) -> Result<(Address, ClassId)> {
        if !self.has_cxx20_rules {
            return self.fail(Reason::Because("before C++20, the dynamic type of an object is known only at run time"));
        }
        let holds_it = |&&(whole, outer): &&(Address, ClassId)| {
            whole.base == address.base
                && part_within(self.program(), (outer, whole.offset), class, address.offset).is_some()
        };
        if let Some(&unfinished) = self.unfinished.iter().rfind(holds_it) {
            return Ok(unfinished);
        }
        let (ty, offset) = self.most_derived(address, self.program()[class].ty)?;
        match self.program().types.class(ty) {
            Some(class) if !self.program().has_virtual_bases(class) => Ok((address.shifted(-(offset as i64)), class)),
            _ => self.fail(Reason::RUN_TIME),
        }
    }

    /// The function that a virtual call reaches, and its `this`.
    pub(super) fn final_overrider(&mut self, function: FunctionId, object: Address) -> Result<(FunctionId, Address)> {
        let class = self.program()[function].class().ok_or(self.refuse(Reason::WRONG_TYPE))?;
        let (whole, derived) = self.dynamic_object(object, class)?;
        let (program, key) = (self.program(), OverrideKey::of(self.program(), function));
        let overrider = parts(program, derived, whole.offset).into_iter().find_map(|part| {
            part_within(program, (part.class, part.offset), class, object.offset)?;
            let own = virtual_functions(program, part.class).find(|&own| OverrideKey::of(program, own) == key)?;
            Some((own, object.shifted(part.offset - object.offset)))
        });
        overrider.ok_or(self.refuse(Reason::WRONG_TYPE))
    }

    /// What an overrider returned, as the function that was named returns it [class.virtual].
    pub(super) fn covariant_result(&self, result: Scalar, overrider: FunctionId, named: FunctionId) -> Scalar {
        let (program, types) = (self.program(), &self.program().types);
        let [own, wanted] = [overrider, named].map(|function| {
            let result = program.signature(function).result;
            types.class(types.pointee(result).or(types.referent(result))?)
        });
        match (result, own.zip(wanted)) {
            (Scalar::Pointer(address), Some((own, wanted))) if own != wanted && !address.is_null() => {
                let base = parts(program, own, 0).into_iter().find(|part| part.class == wanted);
                Scalar::Pointer(address.shifted(base.map_or(0, |base| base.offset)))
            }
            _ => result,
        }
    }

    fn pointed_class(&self, expr: &Expr) -> Option<ClassId> {
        let types = &self.program().types;
        types.class(types.pointee(expr.ty).unwrap_or(expr.ty))
    }

    pub(super) fn dynamic_type(&mut self, object: &Expr) -> Result<Type> {
        let (address, class) =
            (self.address(object)?, self.pointed_class(object).ok_or(self.refuse(Reason::WRONG_TYPE))?);
        self.dynamic_object(address, class).map(|(_, class)| self.program()[class].ty)
    }

    /// [expr.dynamic.cast]
    pub(super) fn dynamic_cast(&mut self, cast: &Expr, operand: &Expr) -> Result<Address> {
        let (address, class) =
            (self.address(operand)?, self.pointed_class(operand).ok_or(self.refuse(Reason::WRONG_TYPE))?);
        if address.is_null() {
            return Ok(address);
        }
        let (whole, derived) = self.dynamic_object(address, class)?;
        let Some(target) = self.pointed_class(cast) else { return Ok(whole) };
        let program = self.program();
        let is_public_in =
            |outer| part_within(program, outer, class, address.offset).is_some_and(|part| part.is_public);
        let mut targets = parts(program, derived, whole.offset);
        targets.retain(|part| part.class == target);
        let downwards = targets.iter().find(|part| is_public_in((target, part.offset)));
        let across = targets
            .first()
            .filter(|only| targets.len() == 1 && only.is_public && is_public_in((derived, whole.offset)));
        match downwards.or(across) {
            Some(part) => Ok(address.shifted(part.offset - address.offset)),
            None if cast.is_glvalue() => self.fail(Reason::THROWS),
            None => Ok(Address::NULL),
        }
    }
}
