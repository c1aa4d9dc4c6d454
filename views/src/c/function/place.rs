//! Places as lvalues: `p->x` for `(*p).x`, `p[i]` for `*(p + i)`, and offsets for what a C struct cannot hold.

use glassc_lowering::ir::{Expr, ExprKind, Place, PlaceKind, Type, TypeId};

use super::Printer;
use crate::c::code::{Code, Pointee};
use crate::c::shape::Form;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

/// A place, before it is known whether its value, its address or a member is wanted.
struct Located {
    /// An lvalue, or a pointer to it if `is_behind_pointer`.
    code: Code,
    is_behind_pointer: bool,
    ty: TypeId,
    form: Form,
    is_const: bool,
}

impl Located {
    fn named(code: Code, ty: TypeId, is_const: bool) -> Self {
        Self { code, is_behind_pointer: false, ty, form: Form::Complete, is_const }
    }

    fn behind(pointer: Code, ty: TypeId) -> Self {
        let is_const = pointer.pointee.is_some_and(|pointee| pointee.is_const);
        Self { is_behind_pointer: true, ..Self::named(pointer, ty, is_const) }
    }

    fn lvalue(self) -> Code {
        if self.is_behind_pointer { self.code.prefixed("*") } else { self.code }
    }

    fn address(self) -> Code {
        let pointee = (self.form == Form::Complete).then_some(Pointee { ty: self.ty, is_const: self.is_const });
        if self.is_behind_pointer { self.code } else { self.code.prefixed("&") }.pointing_at(pointee)
    }
}

impl Printer<'_> {
    pub(super) fn read_place(&mut self, place: &Place) -> Code {
        if let Some(value) = self.computed_object(place) {
            return value;
        }
        let located = self.locate(place);
        self.access(place, located)
    }

    pub(super) fn written_place(&mut self, place: &Place) -> Code {
        let located = self.locate_for(place, Access::Write);
        self.access(place, located)
    }

    pub(super) fn address(&mut self, place: &Place, ty: TypeId) -> Code {
        // `&*p` is `p`, whatever it points at.
        if let PlaceKind::Deref(pointer) = &place.kind
            && !matches!(pointer.kind, ExprKind::PointerAdd(..))
            && self.unit.types.element(ty) == Some(place.ty)
        {
            return self.value(pointer);
        }
        let located = self.locate(place);
        match self.unit.types[place.ty] {
            Type::Array { element, .. } if self.unit.types.element(ty) != Some(place.ty) => {
                let pointee = Pointee { ty: element, is_const: located.is_const };
                located.lvalue().pointing_at(Some(pointee))
            }
            _ => located.address(),
        }
    }

    /// A pointer that C knows to point at `pointee`, so that it can be followed or stepped.
    pub(super) fn exact_pointer(&mut self, pointer: &Expr, pointee: TypeId) -> Code {
        let code = self.value(pointer);
        if code.pointee.is_some_and(|known| known.ty == pointee) {
            code
        } else {
            self.unit.cast_to_pointer(code, pointee)
        }
    }

    /// The whole object as an lvalue of its own type.
    fn access(&self, place: &Place, located: Located) -> Code {
        let is_declared_volatile = place.root_local().is_some_and(|local| self.body.locals[local].volatile);
        let code = if place.volatile && !is_declared_volatile && self.bit_width(place).is_none() {
            located.address().cast(&self.unit.pointer_declaration(place.ty, "volatile ", "")).prefixed("*")
        } else if self.unit.types.is_vector(place.ty) && matches!(place.kind, PlaceKind::Deref(_)) {
            // A typedef may have lowered its alignment, which the machine code never relies on.
            let unaligned = format!("__attribute__((aligned(1))) __typeof__({})", self.unit.type_name(place.ty));
            located.address().cast(&format!("__typeof__({unaligned}) *")).prefixed("*")
        } else if located.form != Form::Complete {
            self.unit.cast_to_pointer(located.address(), place.ty).prefixed("*")
        } else {
            located.lvalue()
        };
        code.pointing_at(self.unit.pointee(self.declared_type(place)))
    }

    fn declared_type(&self, place: &Place) -> TypeId {
        match &place.kind {
            PlaceKind::Local(local) => self.body.locals[*local].ty,
            PlaceKind::Global(global) => self.unit.module.globals[*global].ty,
            PlaceKind::Field(record, index) => self.unit.types.field(record.ty, *index).ty,
            PlaceKind::Index(array, _) => self.unit.types.element(array.ty).unwrap_or(place.ty),
            PlaceKind::Deref(_) => place.ty,
        }
    }

    pub(super) fn bit_width(&self, place: &Place) -> Option<u32> {
        let PlaceKind::Field(record, index) = &place.kind else { return None };
        self.unit.types.field(record.ty, *index).bits.map(|bits| bits.width)
    }

    fn locate(&mut self, place: &Place) -> Located {
        self.locate_for(place, Access::Read)
    }

    /// C++ writes to `mutable` members and through `const_cast`, where C wants the `const` cast away.
    fn locate_for(&mut self, place: &Place, access: Access) -> Located {
        let located = match &place.kind {
            PlaceKind::Local(local) => Located::named(Code::atom(&self.locals[*local]), place.ty, false),
            PlaceKind::Global(global) => {
                let is_const = self.unit.module.globals[*global].read_only;
                Located::named(Code::atom(&self.unit.globals[*global]), place.ty, is_const)
            }
            PlaceKind::Deref(pointer) => self.follow(pointer, place.ty),
            PlaceKind::Field(record, index) => {
                let whole = self.locate_for(record, access);
                self.member(whole, *index)
            }
            PlaceKind::Index(array, index) if self.is_index_entangled(array, index) => {
                let array = self.locate_for(array, access).lvalue();
                Located::behind(self.element_in_order(array, index, place.ty), place.ty)
            }
            PlaceKind::Index(array, index) => {
                let array = self.locate_for(array, access);
                let is_const = array.is_const;
                Located::named(array.lvalue().suffixed(&format!("[{}]", self.count(index).text)), place.ty, is_const)
            }
        };
        if access == Access::Write && located.is_const {
            return Located::behind(self.unit.cast_to_pointer(located.address(), place.ty), place.ty);
        }
        located
    }

    fn follow(&mut self, pointer: &Expr, ty: TypeId) -> Located {
        match &pointer.kind {
            ExprKind::Address(place) if place.ty == ty => self.locate(place),
            ExprKind::PointerAdd(start, index) if !self.are_entangled(&[start, index]) => {
                let start = self.exact_pointer(start, ty);
                let is_const = start.pointee.is_some_and(|pointee| pointee.is_const);
                Located::named(start.suffixed(&format!("[{}]", self.count(index).text)), ty, is_const)
            }
            _ => Located::behind(self.exact_pointer(pointer, ty), ty),
        }
    }

    fn member(&self, whole: Located, index: u32) -> Located {
        let field = self.unit.types.field(whole.ty, index);
        let record = self.unit.types.as_record(whole.ty);
        if record.is_some_and(|record| self.unit.types.floating_part(record).is_some()) {
            let is_const = whole.is_const;
            let code = whole.lvalue().prefixed(if index == 0 { "__real__ " } else { "__imag__ " });
            return Located::named(code, field.ty, is_const);
        }
        match record.and_then(|record| self.unit.shapes.get(record, whole.form).forms[index as usize]) {
            Some(form) => {
                let selector = if whole.is_behind_pointer { "->" } else { "." };
                let code = whole.code.suffixed(&format!("{selector}{}", self.unit.field_name(field)));
                Located { form, ..Located::named(code, field.ty, whole.is_const) }
            }
            None => {
                let start = whole.address();
                let address = if field.offset == 0 { start } else { start.plus_bytes(field.offset.into()) };
                Located::behind(self.unit.cast_to_pointer(address, field.ty), field.ty)
            }
        }
    }
}
