//! Glvalues: variables, members and bases, as addresses.

use super::address::{Address, Base, Scalar, Stored, extent};
use super::failure::Reason;
use super::subobject::Search;
use super::{Evaluator, Result};
use crate::program::{
    BasePath, ClassId, ClassProperties, Conversion, Expr, ExprKind, FieldId, OffsetForm, Owner, Program, Storage, Type,
    VariableId,
};

/// What is about to happen to a place. It matters to the unions on the way there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Address,
    Read,
    Assign,
}

impl Evaluator<'_> {
    /// The value of a pointer, or the address of a glvalue.
    pub(super) fn address(&mut self, expr: &Expr) -> Result<Address> {
        match self.value(expr)? {
            Scalar::Pointer(address) => Ok(address),
            _ => self.fail(Reason::WRONG_TYPE),
        }
    }

    /// An assignment through members and subscripts makes those members active [class.union].
    pub(super) fn locate(&mut self, expr: &Expr, purpose: Purpose) -> Result<Address> {
        match &expr.kind {
            ExprKind::Variable(variable) => {
                self.span = expr.span;
                self.variable(*variable)
            }
            ExprKind::Field { object, field } => {
                let object = self.locate(object, purpose)?;
                self.span = expr.span;
                self.member(object, *field, purpose)
            }
            ExprKind::Dereference(pointer)
                if let ExprKind::Offset { pointer, index, form } = &pointer.kind
                    && let ExprKind::Convert(Conversion::Decay, array) = &pointer.kind =>
            {
                self.offset(*form, pointer.ty, index, |this| {
                    let first = this.locate(array, purpose)?;
                    this.decay(first, array.ty)
                })
            }
            _ => self.address(expr),
        }
    }

    fn variable(&mut self, variable: VariableId) -> Result<Address> {
        let bound = self.bindings[self.frame.first_binding..].iter().rfind(|&&(known, _)| known == variable);
        if bound.is_none() && self.is_unknown_reference(variable) {
            return Ok(Address::whole(Base::Variable(variable), i64::MAX));
        }
        let address = bound.map_or_else(|| self.outer_variable(variable), |&(_, address)| address);
        self.through_reference(address, self.program()[variable].ty)
    }

    /// A reference of the function around a constant may be named in it, though its object cannot be read (P2280).
    pub(super) fn is_unknown_reference(&self, variable: VariableId) -> bool {
        let entity = &self.program()[variable];
        self.has_cxx20_rules && entity.storage == Storage::Parameter && self.program().types.is_reference(entity.ty)
    }

    fn through_reference(&mut self, address: Address, ty: Type) -> Result<Address> {
        if !self.program().types.is_reference(ty) {
            return Ok(address);
        }
        match self.load(address, ty)? {
            Scalar::Pointer(referent) => Ok(referent),
            _ => self.fail(Reason::WRONG_TYPE),
        }
    }

    fn member(&mut self, object: Address, field: FieldId, purpose: Purpose) -> Result<Address> {
        self.require_layout(self.program()[field].class)?;
        self.check_bounds(object)?;
        let is_in_union = self.program()[self.program()[field].class].is_union();
        if is_in_union {
            match purpose {
                Purpose::Assign => self.activate(object, field)?,
                Purpose::Read if !self.is_active(object, field)? => return self.fail(Reason::INACTIVE_MEMBER),
                Purpose::Read | Purpose::Address => {}
            }
        }
        let address = Address { union_member: is_in_union.then_some(field), ..self.field_address(object, field) };
        self.through_reference(address, self.program()[field].ty)
    }

    /// In `struct A { int n; int a[n]; };` the member is named before its class is complete.
    fn require_layout(&self, class: ClassId) -> Result<()> {
        if self.program()[class].is_complete() { Ok(()) } else { self.fail(Reason::MEMBER_OF_NO_OBJECT) }
    }

    /// The storage of a field, even if it is a reference.
    pub(super) fn field_address(&self, object: Address, field: FieldId) -> Address {
        let program = self.program();
        match program[field].bit_width {
            Some(_) => Address { bit_field: Some(field), ..object },
            None => object.part(program.field_bit_offset(field) / 8, extent(program, program[field].ty)),
        }
    }

    /// `object.*pointer`
    pub(super) fn member_by_pointer(&mut self, object: &Expr, pointer: &Expr) -> Result<Address> {
        let object = self.address(object)?;
        let Scalar::Field(field, adjustment) = self.value(pointer)? else { return self.fail(Reason::NULL) };
        self.require_layout(self.program()[field].class)?;
        let holder = object.shifted(adjustment + anonymous_offset(self.program(), field) as i64);
        Ok(self.field_address(holder, field))
    }

    pub(super) fn decay(&self, array: Address, ty: Type) -> Result<Address> {
        self.check_bounds(array)?;
        let size = extent(self.program(), ty);
        Ok(if size == i64::MAX { array } else { array.part(0, size) })
    }

    /// `pointer + index`, where the pointer has type `ty`.
    pub(super) fn offset(
        &mut self,
        form: OffsetForm,
        ty: Type,
        index: &Expr,
        start: impl FnOnce(&mut Self) -> Result<Address>,
    ) -> Result<Address> {
        let early = (form == OffsetForm::IndexFirst).then(|| self.integer(index)).transpose()?;
        let (start, count) = (start(self)?, early.map_or_else(|| self.integer(index), Ok)?);
        self.advance(start, ty, if form == OffsetForm::Minus { count.saturating_neg() } else { count })
    }

    pub(super) fn advance(&self, pointer: Address, ty: Type, count: i128) -> Result<Address> {
        pointer.advanced(count, self.pointee_size(ty)).map_err(|why| self.refuse(why))
    }

    pub(super) fn pointee_size(&self, pointer: Type) -> i64 {
        self.program().types.pointee(pointer).map_or(1, |pointee| extent(self.program(), pointee))
    }

    /// Converts a pointer, a glvalue or a pointer to member along `path`, in either direction.
    pub(super) fn convert_class(&self, operand: Scalar, path: &BasePath, is_to_base: bool) -> Result<Scalar> {
        self.require_layout(path.derived)?;
        let program = self.program();
        let distance = program.base_offset(path) as i64;
        let distance = if is_to_base { distance } else { -distance };
        Ok(match operand {
            Scalar::Field(field, adjustment) => Scalar::Field(field, adjustment - distance),
            Scalar::Method(function, adjustment) => Scalar::Method(function, adjustment - distance),
            Scalar::Pointer(address) if !address.is_null() => {
                self.check_bounds(address)?;
                if path.virtual_base.is_some() && !self.is_most_derived(address, program[path.derived].ty) {
                    return self.fail(Reason::Because("the place of a virtual base is known only at run time"));
                }
                Scalar::Pointer(address.shifted(distance))
            }
            null => null,
        })
    }

    fn is_most_derived(&self, address: Address, ty: Type) -> bool {
        let Base::Variable(variable) = address.base else { return false };
        let found = Search::new(self.program(), self.program()[variable].ty, address, ty).most_derived(&Stored::Zero);
        found.is_ok_and(|(whole, _)| whole.unqualified() == ty)
    }
}

/// Where the anonymous unions and structs around a field begin in the class that names it.
fn anonymous_offset(program: &Program, field: FieldId) -> u64 {
    let class = &program[program[field].class];
    let Owner::Class(outer) = class.owner else { return 0 };
    let holds_it = |&&holder: &&FieldId| program[holder].ty.unqualified() == class.ty;
    let holder = program[outer].fields.iter().find(holds_it).filter(|_| class.is(ClassProperties::ANONYMOUS));
    holder.map_or(0, |&holder| program.field_bit_offset(holder) / 8 + anonymous_offset(program, holder))
}
