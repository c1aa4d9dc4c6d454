//! Conversions between a class and its bases move the pointer.
//!
//! ```text
//! Valve *v = pump;                 struct Valve *v = pump ? &pump->Valve : 0;
//! static_cast<Pump &>(*v)          (struct Pump *)((char *)v - 16)
//! valve.id                         ((struct Part *)((char *)valve + valve->vptr[-3].offset))->id
//! ```

use glassc_frontend::program::{self as cpp, BasePath, ClassId, Conversion, ExprKind as Kind};

use super::builder::Builder;
use super::shorthand::long;
use crate::ir::{Expr, ExprKind, Place, Reason, Type, TypeId};
use crate::unit::{Part, SlotField};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BaseUse {
    Whole,
    /// The base is only a step on the way to one of its members, which the trace does not report.
    Member,
}

impl Builder<'_, '_> {
    pub fn base_of_object(&mut self, object: &cpp::Expr, path: &BasePath, purpose: BaseUse) -> Place {
        let exact = match &object.kind {
            Kind::Dereference(pointer) if matches!(pointer.kind, Kind::This) => self.frame.complete_class,
            _ => self.exact_class(object),
        };
        let object = self.place(object);
        if purpose == BaseUse::Member || self.unit.options.trace.is_none() || !self.moves_pointer(path) {
            let base = self.base_part(object, path, exact);
            self.explain_base(path, exact);
            return base;
        }
        let pointer = self.address(object);
        let (base, ty) = (self.base_from(pointer, path, exact), self.class_type(path.base()));
        self.deref(base, ty)
    }

    pub fn pointer_to_base(&mut self, pointer: &cpp::Expr, path: &BasePath) -> Expr {
        let exact = match &pointer.kind {
            Kind::This => self.frame.complete_class,
            Kind::AddressOf(object) => self.exact_class(object),
            _ => None,
        };
        self.convert_pointer(pointer, path, path.base(), |builder, pointer| builder.base_from(pointer, path, exact))
    }

    fn base_from(&mut self, pointer: Expr, path: &BasePath, exact: Option<ClassId>) -> Expr {
        self.trace_adjustment((pointer, path.derived), path.base(), |builder, pointer| {
            let ty = builder.class_type(path.derived);
            let object = builder.deref(pointer, ty);
            let base = builder.base_part(object, path, exact);
            builder.explain_base(path, exact);
            builder.address(base)
        })
    }

    pub fn pointer_to_derived(&mut self, pointer: &cpp::Expr, path: &BasePath) -> Expr {
        let derived =
            self.convert_pointer(pointer, path, path.derived, |builder, pointer| builder.derived_from(pointer, path));
        if !self.moves_pointer(path) {
            self.explain_derived(path);
        }
        derived
    }

    fn explain_derived(&mut self, path: &BasePath) {
        let base = self.unit.record(path.base());
        self.because(Reason::ToDerived { base, offset: self.program.non_virtual_offset(path) });
    }

    fn moves_pointer(&self, path: &BasePath) -> bool {
        path.virtual_base.is_some() || self.program.non_virtual_offset(path) != 0
    }

    fn convert_pointer(
        &mut self,
        pointer: &cpp::Expr,
        path: &BasePath,
        target: ClassId,
        convert: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let mut value = self.value(pointer);
        if target == path.derived {
            value = self.check_downcast(value, path, pointer.span);
        }
        if value.as_int() == Some(0) || !self.moves_pointer(path) {
            let ty = self.class_type(target);
            return self.cast_keeping_const(value, ty);
        }
        if self.is_never_null(pointer) {
            return convert(self, value);
        }
        let converted = self.unless_null(value, convert);
        self.because(Reason::NullStaysNull);
        converted
    }

    fn cast_keeping_const(&mut self, pointer: Expr, class: TypeId) -> Expr {
        let to_const = matches!(self.types()[pointer.ty], Type::Pointer { to_const: true, .. });
        let mut cast = self.pointer_cast(pointer, class);
        if to_const && matches!(cast.kind, ExprKind::Cast(_)) {
            cast.ty = self.unit.module.types.intern(Type::Pointer { pointee: class, to_const });
        }
        cast
    }

    /// `pointer ? convert(pointer) : 0`
    pub fn unless_null(&mut self, pointer: Expr, convert: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let pointer = self.repeatable("pointer", pointer);
        let (mut block, converted) = self.nested(|builder| convert(builder, pointer.clone()));
        let (is_set, null) = (pointer.cast(TypeId::BOOL), Expr::int(0, converted.ty));
        if block.is_empty() {
            return is_set.select(converted, null);
        }
        let result = self.declare_as("converted", null);
        block.extend(self.block_of(|builder| builder.run(result.clone().assign(converted))));
        self.emit_if(is_set, block);
        result.read()
    }

    pub fn is_never_null(&self, pointer: &cpp::Expr) -> bool {
        match &pointer.kind {
            Kind::This => true,
            Kind::AddressOf(object) => !matches!(object.kind, Kind::Dereference(_)),
            Kind::New(new) => !self.program.signature(new.allocator).is_noexcept,
            Kind::Convert(Conversion::Qualify, inner) => self.is_never_null(inner),
            _ => false,
        }
    }

    /// Where `exact` is the class that the path starts from, even a virtual base lies at a fixed offset.
    pub fn base_part(&mut self, object: Place, path: &BasePath, exact: Option<ClassId>) -> Place {
        let (mut place, mut class) = match path.virtual_base {
            None => (object, path.derived),
            Some(base) if exact == Some(path.derived) => {
                (self.part(object, path.derived, Part::VirtualBase(base)), base)
            }
            Some(base) => (self.virtual_base_through_vtable(object, path.derived, base), base),
        };
        for &base in &path.steps {
            (place, class) = (self.part(place, class, Part::Base(base)), base);
        }
        place
    }

    fn virtual_base_through_vtable(&mut self, object: Place, class: ClassId, base: ClassId) -> Place {
        let pointer = self.address(object);
        let pointer = self.repeatable("object", pointer);
        let vptr = self.vptr_through(pointer.clone(), class);
        let offset = self.read_slot(vptr, self.unit.vtables.virtual_base_slot(class, base), SlotField::Offset);
        let ty = self.class_type(base);
        self.deref(pointer.byte_offset(offset), ty)
    }

    pub fn derived_from(&mut self, base: Expr, path: &BasePath) -> Expr {
        let (offset, ty) = (self.program.non_virtual_offset(path), self.class_type(path.derived));
        self.explain_derived(path);
        if offset == 0 {
            return self.cast_keeping_const(base, ty);
        }
        self.trace_adjustment((base, path.base()), path.derived, |builder, base| {
            builder.pointer_cast(base.byte_offset(long(-(offset as i64))), ty)
        })
    }

    /// Such a base is no member of the C struct, so a cast stands for it.
    fn is_users_empty_class(&self, class: ClassId) -> bool {
        self.program[class].span.is_users() && self.program.layout(class).is_empty
    }

    fn explain_base(&mut self, path: &BasePath, exact: Option<ClassId>) {
        let reason = match (path.virtual_base, self.program.base_offset(path)) {
            (Some(base), _) if exact != Some(path.derived) => Reason::ToVirtualBase(self.unit.record(base)),
            (_, 0) if !self.is_users_empty_class(path.base()) => return,
            (_, offset) => Reason::ToBase { base: self.unit.record(path.base()), offset },
        };
        self.because(reason);
    }
}
