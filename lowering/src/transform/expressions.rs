//! Expressions: as values, as places, and for their effects alone.

use glassc_frontend::program::{
    self as cpp, BinaryOperator, Conversion, ExprKind as Kind, OffsetForm, UnaryOperator, Value, VariableProperties,
};

use super::base_conversions::BaseUse;
use super::builder::{Builder, Object};
use super::shorthand::{binary_op, boolean, not, nothing};
use crate::ir::{BinaryOp, Expr, ExprKind, FloatKind, LogicalOp, Place, PlaceKind, Reason, Type, TypeId, UnaryOp};
use crate::mangle::Variant;
use crate::unit::{Datum, Part};

impl Builder<'_, '_> {
    /// The value of a prvalue, or the address of a glvalue.
    pub fn operand(&mut self, expr: &cpp::Expr) -> Expr {
        if !expr.is_glvalue() {
            return self.value(expr);
        }
        let place = self.place(expr);
        self.address(place).at(expr.span)
    }

    fn operand_type(&mut self, expr: &cpp::Expr) -> TypeId {
        if expr.is_glvalue() { self.unit.pointer_to(expr.ty) } else { self.unit.ty(expr.ty) }
    }

    /// The value of a prvalue that is a scalar, or a class that C can copy.
    pub fn value(&mut self, expr: &cpp::Expr) -> Expr {
        let ty = self.unit.ty(expr.ty);
        if self.program.types.class(expr.ty).is_some() {
            return self.class_value(expr);
        }
        if let Some(value) = self.operation_on_lanes(expr) {
            return value;
        }
        match &expr.kind {
            &Kind::Integer(value) => Expr::int(value, ty),
            &Kind::Float(bits) => Expr::new(ExprKind::Float(bits), ty),
            Kind::Zero => self.zero_value(expr.ty),
            Kind::Named(_, value) => self.value(value),
            Kind::This => self.this().at(expr.span),
            &Kind::FieldPointer(field) => Expr::int(self.unit.field_offset(field).into(), ty),
            &Kind::MethodPointer(function) => self.method_pointer(function, ty),
            Kind::AddressOf(object) => {
                let place = self.place(object);
                self.address(place)
            }
            Kind::Offset { pointer, index, form: OffsetForm::IndexFirst } => {
                let (index, pointer) = self.against_order(index, pointer);
                pointer.offset(index)
            }
            Kind::Offset { pointer, index, form } => {
                let (pointer, mut index) = self.two_values(pointer, index);
                if *form == OffsetForm::Minus {
                    index = self.cast(index, TypeId::LONG);
                    index = self.unary(UnaryOperator::Negate, index);
                }
                pointer.offset(index)
            }
            Kind::Distance(left, right) => {
                let (left, right) = self.two_values(left, right);
                Expr::new(ExprKind::PointerDifference(Box::new(left), Box::new(right)), ty)
            }
            Kind::Unary(operator, operand) => {
                let operand = self.value(operand);
                self.unary(*operator, operand).at(expr.span)
            }
            Kind::Binary(operator, left, right) if self.unit.is_method_pointer(left.ty) => {
                let are_equal = self.method_pointers_equal(left, right);
                if *operator == BinaryOperator::Equal { are_equal } else { not(are_equal) }
            }
            Kind::Binary(operator, left, right) => self.binary(binary_op(*operator), left, right).at(expr.span),
            Kind::And(left, right) => self.logical(LogicalOp::And, left, right),
            Kind::Or(left, right) => self.logical(LogicalOp::Or, left, right),
            Kind::Conditional(condition, then, otherwise) if !expr.ty.is_void() => {
                self.choose(condition, [then, otherwise], ty, Self::value)
            }
            Kind::Comma(left, right) => {
                self.discard(left);
                self.value(right)
            }
            Kind::Update { .. } => self.store(expr),
            Kind::Convert(conversion, operand) => self.convert(conversion, operand, expr.ty),
            Kind::Call(call) => self.call(call, None, expr.span).at(expr.span),
            Kind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, ty),
            Kind::New(new) => self.new_expression(new, expr.span),
            Kind::DynamicCast(pointer) => self.dynamic_cast(pointer, expr),
            Kind::Statements { .. } if !expr.ty.is_void() => {
                let result = self.declare("value", ty);
                self.initialize(&Object::complete(result.clone()), expr);
                result.read()
            }
            Kind::Conditional(..) | Kind::Statements { .. } | Kind::Delete(_) | Kind::Throw(_) => {
                self.discard(expr);
                nothing()
            }
            _ => self.load(expr),
        }
    }

    fn two_values(&mut self, left: &cpp::Expr, right: &cpp::Expr) -> (Expr, Expr) {
        self.in_order(|builder| builder.value(left), |builder| builder.value(right))
    }

    /// The storage that a glvalue denotes.
    pub fn place(&mut self, expr: &cpp::Expr) -> Place {
        let place = match &expr.kind {
            &Kind::Variable(variable) => self.variable(variable),
            Kind::Field { object, field } => {
                let member = &self.program[*field];
                let object = match &object.kind {
                    Kind::Convert(Conversion::ToBase(path), derived) => {
                        self.base_of_object(derived, path, BaseUse::Member)
                    }
                    _ => self.place(object),
                };
                let storage = self.part(object, member.class, Part::Field(*field));
                self.through_reference(storage, member.ty)
            }
            Kind::Named(_, inner) => self.place(inner),
            Kind::Convert(Conversion::Qualify, inner) if self.unit.ty(inner.ty) == self.unit.ty(expr.ty) => {
                self.place(inner)
            }
            Kind::Convert(Conversion::ToBase(path), object) => self.base_of_object(object, path, BaseUse::Whole),
            Kind::Comma(left, right) => {
                self.discard(left);
                self.place(right)
            }
            Kind::Assign { .. } | Kind::Update { .. } => self.store_for_place(expr),
            Kind::Temporary { value, extended: None } => self.materialize(value, Reason::Temporary),
            Kind::Temporary { value, extended: Some(variable) } => self.materialize_extended(value, *variable),
            Kind::Dependent => unreachable!("only instances of templates have bodies"),
            Kind::CaughtException => self.frame.caught.clone().expect("a handler's parameter is being initialised"),
            _ => {
                let (pointer, ty) = (self.pointer_to_glvalue(expr), self.unit.ty(expr.ty));
                self.deref(pointer, ty)
            }
        };
        Place { volatile: expr.ty.is_volatile(), ..place }
    }

    /// The glvalues that are found through a pointer.
    fn pointer_to_glvalue(&mut self, expr: &cpp::Expr) -> Expr {
        match &expr.kind {
            Kind::Dereference(pointer) => self.value(pointer),
            Kind::String(text) => {
                let element = self.program.types.innermost_element(expr.ty);
                Expr::new(ExprKind::String(self.unit.string_literal(text, element)), self.unit.pointer_to(element))
            }
            &Kind::Function(function) => {
                let function = self.unit.function(function, Variant::Complete);
                self.address_of_function(function)
            }
            Kind::Member { object, pointer } => self.member_address(object, pointer),
            Kind::Conditional(condition, then, otherwise) => {
                let ty = self.operand_type(expr);
                self.choose(condition, [then, otherwise], ty, Self::operand)
            }
            Kind::Convert(Conversion::ToDerived(path), base) => {
                let base = self.operand(base);
                let base = self.check_downcast(base, path, expr.span);
                self.derived_from(base, path)
            }
            Kind::Convert(_, object) => self.operand(object),
            Kind::Call(call) => self.call(call, None, expr.span),
            &Kind::TypeInfo(ty) => self.address_of_global(Datum::TypeInfo(ty.into())),
            Kind::DynamicTypeInfo(object) => self.dynamic_type_info(object),
            Kind::DynamicCast(object) => self.dynamic_cast(object, expr),
            kind => unreachable!("{kind:?} is no glvalue"),
        }
    }

    /// Evaluates an expression for its side effects.
    pub fn discard(&mut self, expr: &cpp::Expr) {
        match &expr.kind {
            Kind::Convert(Conversion::ToVoid | Conversion::Qualify, inner) | Kind::Named(_, inner) => {
                self.discard(inner)
            }
            Kind::Comma(left, right) => {
                self.discard(left);
                self.discard(right);
            }
            Kind::Conditional(condition, then, otherwise) => self.either(condition, [then, otherwise], Self::discard),
            Kind::Statements { body, result } => {
                self.statement_expression(body, |builder| result.iter().for_each(|result| builder.discard(result)));
            }
            Kind::Delete(delete) => self.delete_expression(delete, expr.span),
            Kind::Throw(value) => self.throw(value.as_deref()),
            Kind::Assign { .. } | Kind::Update { .. } => {
                let store = self.store(expr);
                self.run_effects(store);
            }
            _ if !expr.is_glvalue() && self.unit.is_returned_in_memory(expr.ty) => {
                self.materialize(expr, Reason::Temporary);
            }
            _ => {
                let value = self.operand(expr);
                self.run_effects(value);
            }
        }
    }

    /// Emits as much of an expression as has side effects.
    pub fn run_effects(&mut self, expr: Expr) {
        match expr.kind {
            _ if !self.has_side_effects(&expr) => _ = self.take_reasons(),
            ExprKind::Cast(inner) => self.run_effects(*inner),
            // A bit-field has no address.
            ExprKind::Address(Place { kind: PlaceKind::Field(record, _), .. }) => {
                let record = self.address(*record);
                self.run_effects(record);
            }
            _ => self.run(expr),
        }
    }

    /// Reads a glvalue.
    pub fn load(&mut self, expr: &cpp::Expr) -> Expr {
        let ty = self.unit.ty(expr.ty);
        match &expr.kind {
            Kind::Assign { .. } | Kind::Update { .. } => self.store(expr),
            Kind::Conditional(condition, then, otherwise) => self.choose(condition, [then, otherwise], ty, Self::load),
            Kind::Convert(Conversion::Qualify, inner) if !expr.ty.is_volatile() => self.load(inner),
            &Kind::Variable(id) if let Some(value) = self.value_without_storage(id) => Expr::new(value, ty),
            _ => {
                let place = self.place(expr);
                self.read_lane(place).at(expr.span)
            }
        }
    }

    /// A constant can be read without being defined or captured [basic.def.odr].
    fn value_without_storage(&self, id: cpp::VariableId) -> Option<ExprKind> {
        let variable = &self.program[id];
        let has_storage =
            if variable.is_automatic() { self.variables.contains_key(&id) } else { self.unit.is_defined(variable) };
        self.number_in(id).filter(|_| !has_storage && variable.is(VariableProperties::USABLE_IN_CONSTANTS))
    }

    /// The constant value of a variable, if that is a number.
    pub fn number_in(&self, id: cpp::VariableId) -> Option<ExprKind> {
        match *self.program[id].value.as_deref()? {
            Value::Integer(value) => Some(ExprKind::Int(value)),
            Value::Float(bits) => Some(ExprKind::Float(bits)),
            _ => None,
        }
    }

    fn convert(&mut self, conversion: &Conversion, operand: &cpp::Expr, target: cpp::Type) -> Expr {
        let ty = self.unit.ty(target);
        let is_member_pointer = matches!(self.program.types.kind(operand.ty), cpp::TypeKind::MemberPointer { .. });
        match conversion {
            Conversion::Load => self.load(operand),
            Conversion::Decay if self.program.types.is_function(operand.ty) => self.operand(operand),
            Conversion::Decay => {
                let array = self.place(operand);
                self.decay(array)
            }
            Conversion::ToVoid => {
                self.discard(operand);
                nothing()
            }
            Conversion::ToBool if is_member_pointer => self.member_pointer_is_set(operand),
            Conversion::ToBase(path) if is_member_pointer => {
                self.convert_member_pointer(operand, path, BinaryOp::Subtract)
            }
            Conversion::ToDerived(path) if is_member_pointer => {
                self.convert_member_pointer(operand, path, BinaryOp::Add)
            }
            Conversion::ToBase(path) => self.pointer_to_base(operand, path),
            Conversion::ToDerived(path) => self.pointer_to_derived(operand, path),
            Conversion::Qualify
            | Conversion::Arithmetic
            | Conversion::ToBool
            | Conversion::Reinterpret
            | Conversion::BitCast
            | Conversion::PointerToInteger
            | Conversion::IntegerToPointer => {
                let value = self.value(operand);
                let value = self.cast(value, ty);
                if matches!(value.kind, ExprKind::Cast(_)) { value.at(operand.span) } else { value }
            }
        }
    }

    /// Converts a scalar. A literal simply changes its type.
    pub fn cast(&mut self, value: Expr, ty: TypeId) -> Expr {
        let is_exact = |constant: i128| i32::try_from(constant).is_ok() && self.types().size(value.ty) <= 8;
        match (value.as_int(), &self.types()[ty]) {
            (Some(constant), Type::Int(kind)) => Expr::int(kind.wrap(constant), ty),
            (Some(constant), Type::Bool) => boolean(constant != 0),
            (Some(constant), Type::Float(FloatKind::Double)) if is_exact(constant) => {
                Expr::new(ExprKind::Float((constant as f64).to_bits().into()), ty)
            }
            (Some(constant), Type::Float(FloatKind::Float)) if is_exact(constant) => {
                Expr::new(ExprKind::Float((constant as f32).to_bits().into()), ty)
            }
            (_, &Type::Pointer { pointee, .. }) if self.is_pointer(value.ty) => self.pointer_cast(value, pointee),
            _ => value.cast(ty),
        }
    }

    pub fn unary(&mut self, operator: UnaryOperator, operand: Expr) -> Expr {
        let ty = operand.ty;
        let op = match (operator, operand.as_int(), &self.types()[ty]) {
            (UnaryOperator::Not, ..) => return not(operand),
            (UnaryOperator::Negate, Some(value), Type::Int(kind)) => {
                return Expr::int(kind.wrap(value.wrapping_neg()), ty);
            }
            (UnaryOperator::Negate, ..) => UnaryOp::Negate,
            (UnaryOperator::Complement, ..) => UnaryOp::Complement,
        };
        Expr::new(ExprKind::Unary(op, Box::new(operand)), ty)
    }
}
