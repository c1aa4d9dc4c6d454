//! Pointers to members [ABI 2.3]. One to data is an offset. One to a function is a pair: an address or a vtable
//! offset plus 1, and an adjustment for `this`.
//!
//! ```text
//! point.*field           *(int *)((char *)&point + field)
//! (shape.*method)()      struct Shape *object = (char *)&shape + method.adjustment;
//!                        (method.pointer & 1 ? *(object->vptr + method.pointer - 1) : method.pointer)(object)
//! ```

use glassc_frontend::program::{self as cpp, BasePath, Order, TypeKind};

use super::builder::Builder;
use super::calls::Target;
use super::shorthand::{equals, long, not};
use crate::ir::{self, BinaryOp, Callee, Data, Expr, ExprKind, LogicalOp, Place, Reason, TypeId};
use crate::unit::MethodPointerField::{self, Adjustment, Pointer};

const NULL_FIELD_POINTER: i128 = -1;

impl Builder<'_, '_> {
    pub fn member_address(&mut self, object: &cpp::Expr, pointer: &cpp::Expr) -> Expr {
        let (object, offset) = self.in_order(|builder| builder.operand(object), |builder| builder.value(pointer));
        object.byte_offset(offset)
    }

    pub fn method_pointer(&mut self, function: cpp::FunctionId, ty: TypeId) -> Expr {
        let pointer = match self.unit.method_address(function) {
            Data::Address { target: ir::Target::Function(function), .. } => self.address_of_function(function),
            Data::Int(tagged_offset) => Expr::int(tagged_offset, TypeId::VOID_POINTER),
            data => unreachable!("{data:?} is neither an address nor a vtable offset"),
        };
        let pair = vec![(Pointer as u64, pointer), (Adjustment as u64, long(0))];
        self.declare_as("method", Expr::new(ExprKind::Aggregate(pair), ty)).read()
    }

    pub fn null_member_pointer(&mut self, ty: cpp::Type) -> Expr {
        let lowered = self.unit.ty(ty);
        if self.unit.is_field_pointer(ty) {
            return Expr::int(NULL_FIELD_POINTER, lowered);
        }
        self.declare_as("null", Expr::new(ExprKind::Aggregate(Vec::new()), lowered)).read()
    }

    pub fn member_pointer_is_set(&mut self, pointer: &cpp::Expr) -> Expr {
        if self.unit.is_field_pointer(pointer.ty) {
            return self.value(pointer).binary(BinaryOp::NotEqual, Expr::int(NULL_FIELD_POINTER, TypeId::LONG));
        }
        let pair = self.copy_of_pair(pointer);
        self.word(&pair, Pointer).cast(TypeId::BOOL)
    }

    /// Two null pointers are equal whatever their adjustments.
    pub fn method_pointers_equal(&mut self, left: &cpp::Expr, right: &cpp::Expr) -> Expr {
        let (left, right) = (self.copy_of_pair(left), self.copy_of_pair(right));
        let same = |field| self.word(&left, field).binary(BinaryOp::Equal, self.word(&right, field));
        let is_null = not(self.word(&left, Pointer).cast(TypeId::BOOL));
        same(Pointer).logical(LogicalOp::And, is_null.logical(LogicalOp::Or, same(Adjustment)))
    }

    /// Adds the base's offset on the way to a derived class, and subtracts it on the way back.
    pub fn convert_member_pointer(&mut self, pointer: &cpp::Expr, path: &BasePath, op: BinaryOp) -> Expr {
        let offset = self.program.non_virtual_offset(path);
        if offset == 0 {
            return self.value(pointer);
        }
        let reason = Reason::ToBase { base: self.unit.record(path.base()), offset };
        if self.unit.is_field_pointer(pointer.ty) {
            let value = self.value(pointer);
            let value = self.repeatable("member", value);
            self.because(reason);
            let moved = value.clone().binary(op, long(offset as i64));
            return equals(value.clone(), NULL_FIELD_POINTER).select(value, moved);
        }
        let pair = self.copy_of_pair(pointer);
        let moved = self.word(&pair, Adjustment).binary(op, long(offset as i64));
        self.because(reason);
        self.run(self.field(pair.clone(), Adjustment as u32).assign(moved));
        pair.read()
    }

    pub fn method_pointer_call(
        &mut self,
        object: &cpp::Expr,
        pointer: &cpp::Expr,
        call: &cpp::Call,
    ) -> (Target, Vec<Expr>) {
        let types = &self.program.types;
        let TypeKind::MemberPointer { member, .. } = types.kind(pointer.ty) else {
            unreachable!("a pointer to member")
        };
        let declared = types.signature(member).expect("a pointer to member function");
        let lower_pair = |builder: &mut Self| match builder.value(pointer) {
            Expr { kind: ExprKind::Read(place), .. } if matches!(place.kind, ir::PlaceKind::Local(_)) => place,
            value => builder.declare_as("method", value),
        };
        let (object, pair) = self.in_order(|builder| builder.operand(object), lower_pair);
        let signature = self.unit.function_type(declared, &[object.ty]);
        let this = self.declare_as("object", object.byte_offset(self.word(&pair, Adjustment))).read();

        let function_pointer = self.unit.module.types.pointer_to(signature);
        let word = self.word(&pair, Pointer);
        let is_virtual = word.clone().cast(TypeId::LONG).binary(BinaryOp::And, long(1)).cast(TypeId::BOOL);
        let vtable = self.deref(this.clone(), TypeId::CHAR_POINTER).read();
        let slot = vtable.byte_offset(word.clone().cast(TypeId::LONG).binary(BinaryOp::Subtract, long(1)));
        let from_vtable = self.deref(slot, function_pointer).read();
        self.because(Reason::MemberPointerCall);
        let function = self.declare_as("function", is_virtual.select(from_vtable, word.cast(function_pointer))).read();

        let arguments = self.arguments_after(|_| this, &call.arguments, Order::CalleeFirst);
        (Target { callee: Callee::Indirect(function), signature, nothrow: declared.is_noexcept }, arguments)
    }

    /// The value of a pointer to member function, in a local that nothing else uses.
    fn copy_of_pair(&mut self, pointer: &cpp::Expr) -> Place {
        let first_new = self.body.locals.next_key();
        match self.value(pointer) {
            Expr { kind: ExprKind::Read(place), .. } if place.root_local().is_some_and(|local| local >= first_new) => {
                place
            }
            value => self.declare_as("method", value),
        }
    }

    fn word(&self, pair: &Place, field: MethodPointerField) -> Expr {
        self.field(pair.clone(), field as u32).read()
    }
}
