//! Trivial copies. They are copies of bytes, but never of tail padding that a derived class may have reused
//! [ABI 2.4].
//!
//! ```text
//! point = origin;                    point = origin;
//! static_cast<Base &>(d) = base;     memcpy(&d.Base, &base, 5);
//! ```

use glassc_frontend::program::{self as cpp, ClassId, Conversion, ExprKind as Kind, FunctionProperties, Order};

use super::builder::{Builder, Object, Role};
use super::shorthand::{intrinsic, size};
use crate::ir::{Expr, ExprKind, Intrinsic, Reason, TypeId};

impl Builder<'_, '_> {
    /// What a trivial copy or move constructor copies.
    pub fn bitwise_source<'e>(&self, construct: &'e cpp::Construct) -> Option<&'e cpp::Expr> {
        construct.arguments.first().filter(|_| self.program[construct.constructor].is(FunctionProperties::TRIVIAL))
    }

    /// The bytes of a class glvalue. A temporary that only holds a call's result is not needed for that.
    pub fn bits_of(&mut self, source: &cpp::Expr) -> Expr {
        match &source.kind {
            Kind::Convert(Conversion::Qualify, inner) => self.bits_of(inner),
            Kind::Temporary { value, extended: None } if !self.unit.is_passed_by_address(value.ty) => {
                self.class_value(value)
            }
            _ => self.place(source).read(),
        }
    }

    /// A trivial `operator=`, which gives the address of its target.
    pub fn assign_bits(&mut self, target: &cpp::Expr, source: &cpp::Expr, order: Order) -> Expr {
        let lower_target = |builder: &mut Self| {
            let address = builder.operand(target);
            builder.keep("target", address)
        };
        let early_target = (order == Order::CalleeFirst).then(|| lower_target(self));
        let (value, address) = self.in_order(
            |builder| builder.bits_of(source),
            |builder| early_target.unwrap_or_else(|| lower_target(builder)),
        );
        let class = self.class_of(target.ty);
        let ty = self.class_type(class);
        let role = if self.is_complete_object(target) { Role::Complete } else { Role::OverlappingMember };
        let place = self.deref(address.clone(), ty);
        self.store_bits(Object { place, role }, value, class);
        address
    }

    /// Copies from the object that `source` points at.
    pub fn copy_bits(&mut self, target: Object, source: Expr, class: ClassId) {
        let source = self.deref(source, target.place.ty);
        self.store_bits(target, source.read(), class);
    }

    pub fn store_bits(&mut self, target: Object, value: Expr, class: ClassId) {
        let layout = self.program.layout(class);
        let bytes = self.own_size(&target, class);
        if layout.is_empty {
            return self.run_effects(value);
        }
        if bytes == layout.size {
            if matches!(value.kind, ExprKind::Read(_)) {
                self.because(Reason::BitwiseCopy);
            }
            return self.run(target.place.assign(value));
        }
        let source = match value.kind {
            ExprKind::Read(place) => place,
            _ => self.declare_as("value", value),
        };
        let arguments = vec![self.address(target.place), self.address(source), size(bytes)];
        self.because(Reason::CopySparesTailPadding);
        self.run(intrinsic(Intrinsic::MemoryCopy, arguments, TypeId::VOID));
    }

    /// How many bytes of an object belong to nothing else.
    pub fn own_size(&self, object: &Object, class: ClassId) -> u64 {
        let layout = self.program.layout(class);
        match object.role {
            Role::Complete => layout.size,
            Role::OverlappingMember => layout.data_size,
            Role::Base { .. } => layout.data_size.min(layout.non_virtual_size),
        }
    }
}
