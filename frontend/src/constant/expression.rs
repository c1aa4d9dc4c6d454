//! Expressions that yield a scalar, an address or nothing.

use super::address::{Address, Base, Scalar};
use super::failure::Reason;
use super::place::Purpose;
use super::{Evaluator, Result, arithmetic};
use crate::program::{
    Addressed, BinaryOperator, Conversion, Expr, ExprKind, FunctionName, FunctionProperties, Type, UnaryOperator,
    VariableId, VariableProperties, Yields,
};

/// About how much longer floating-point arithmetic takes than any other step.
const STEPS_OF_SOFTWARE_FLOAT: u64 = 4;

impl Evaluator<'_> {
    /// A glvalue yields its address.
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Scalar> {
        self.step(expr.span)?;
        Ok(match &expr.kind {
            ExprKind::Integer(value) => Scalar::Integer(*value),
            ExprKind::Float(bits) => Scalar::Float(*bits),
            ExprKind::Zero => Scalar::zero(self.program(), expr.ty),
            ExprKind::String(bytes) => {
                Scalar::Pointer(self.string(bytes, self.program().types.innermost_element(expr.ty)))
            }
            ExprKind::Named(_, inner) | ExprKind::AddressOf(inner) | ExprKind::Dereference(inner) => {
                self.value(inner)?
            }
            ExprKind::Variable(_) | ExprKind::Field { .. } => Scalar::Pointer(self.locate(expr, Purpose::Address)?),
            ExprKind::Function(function) => Scalar::Pointer(Address::whole(Base::Function(*function), 1)),
            ExprKind::TypeInfo(ty) => Scalar::Pointer(Address::whole(Base::TypeInfo(*ty), i64::MAX)),
            ExprKind::This => match self.frame.this {
                Some(this) => Scalar::Pointer(this),
                None if self.has_cxx20_rules => Scalar::Pointer(Address::whole(Base::This, i64::MAX)),
                None => return self.fail(Reason::THIS),
            },
            ExprKind::FieldPointer(field) => Scalar::Field(*field, 0),
            ExprKind::MethodPointer(function) => Scalar::Method(*function, 0),
            ExprKind::Member { object, pointer } => Scalar::Pointer(self.member_by_pointer(object, pointer)?),
            ExprKind::Offset { pointer, index, form } => {
                Scalar::Pointer(self.offset(*form, pointer.ty, index, |this| this.address(pointer))?)
            }
            ExprKind::Distance(left, right) => self.distance(left, right)?,
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand)?,
            ExprKind::Binary(operator, left, right) if self.has_lanes(left) => {
                self.compare_complex(*operator, left, right)?.into()
            }
            ExprKind::Convert(Conversion::ToBool, operand) if self.has_lanes(operand) => {
                self.is_nonzero(operand)?.into()
            }
            ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } if self.has_lanes(target) => {
                Scalar::Pointer(self.assign_lanes(expr)?.0)
            }
            ExprKind::Binary(operator, left, right) => {
                let operands = (self.value(left)?, self.value(right)?);
                self.span = expr.span;
                self.binary(*operator, operands.0, operands.1, left.ty)?
            }
            ExprKind::And(left, right) => (self.test(left)? && self.test(right)?).into(),
            ExprKind::Or(left, right) => (self.test(left)? || self.test(right)?).into(),
            ExprKind::Conditional(condition, then, otherwise) => {
                let arm = if self.test(condition)? { then } else { otherwise };
                self.value(arm)?
            }
            ExprKind::Comma(left, right) => {
                self.discard(left)?;
                self.value(right)?
            }
            ExprKind::Assign { target, value } => {
                let (value, address) = (self.value(value)?, self.locate(target, Purpose::Assign)?);
                // GCC 12's `std::string` starts to use its own buffer by writing through a reference.
                if self.has_cxx20_rules && expr.span.is_system() {
                    self.make_way(address, target.ty)?;
                }
                self.store(address, target.ty, value)?;
                Scalar::Pointer(address)
            }
            ExprKind::Update { operator, target, value, computation, yields } => {
                self.update(*operator, target, value, *computation, *yields)?
            }
            ExprKind::Convert(conversion, operand) => self.convert(conversion, operand, expr.ty)?,
            ExprKind::Temporary { value, extended } => Scalar::Pointer(self.temporary(expr.ty, value, *extended)?),
            ExprKind::Call(call) => self.call(call, None)?,
            ExprKind::Builtin(builtin, operands) => self.builtin(*builtin, operands, expr.ty)?,
            ExprKind::Statements { body, result } => self
                .statement_expression(body, |this| result.as_ref().map_or(Ok(Scalar::VOID), |last| this.value(last)))?,
            ExprKind::Throw(_) => return self.fail(Reason::THROWS),
            ExprKind::New(new) => Scalar::Pointer(self.new_expression(new)?),
            ExprKind::Delete(delete) => self.delete_expression(delete).map(|()| Scalar::VOID)?,
            ExprKind::DynamicTypeInfo(object) => {
                Scalar::Pointer(Address::whole(Base::TypeInfo(self.dynamic_type(object)?), i64::MAX))
            }
            ExprKind::DynamicCast(operand) => Scalar::Pointer(self.dynamic_cast(expr, operand)?),
            ExprKind::CaughtException
            | ExprKind::Dependent
            | ExprKind::Constant(_)
            | ExprKind::Construct(_)
            | ExprKind::Aggregate { .. }
            | ExprKind::MemberDefault(_)
            | ExprKind::Array { .. }
            | ExprKind::ArrayLoop { .. } => return self.fail(Reason::RUN_TIME),
        })
    }

    pub(super) fn integer(&mut self, expr: &Expr) -> Result<i128> {
        match self.value(expr)? {
            Scalar::Integer(value) => Ok(value),
            _ => self.fail(Reason::WRONG_TYPE),
        }
    }

    pub(super) fn test(&mut self, condition: &Expr) -> Result<bool> {
        Ok(self.integer(condition)? != 0)
    }

    pub(super) fn discard(&mut self, expr: &Expr) -> Result<()> {
        match expr.kind {
            // Not even a reference is looked at.
            ExprKind::Variable(_) => Ok(()),
            _ if self.is_recipe(expr) => self.temporary(expr.ty, expr, None).map(drop),
            _ => self.value(expr).map(drop),
        }
    }

    pub(super) fn temporary(&mut self, ty: Type, value: &Expr, extended: Option<VariableId>) -> Result<Address> {
        let address = self.create_local(ty, extended)?;
        self.bindings.extend(extended.map(|variable| (variable, address)));
        self.initialize(address, ty, value)?;
        self.finish_construction(address, ty);
        Ok(address)
    }

    fn distance(&mut self, left: &Expr, right: &Expr) -> Result<Scalar> {
        let (end, start) = (self.address(left)?, self.address(right)?);
        if end.base != start.base {
            return self.fail(Reason::Because("it subtracts pointers into different objects"));
        }
        Ok(Scalar::Integer((end.offset.wrapping_sub(start.offset) / self.pointee_size(left.ty)).into()))
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &Expr) -> Result<Scalar> {
        let value = self.value(operand)?;
        arithmetic::unary(self.program(), operator, value, operand.ty).map_err(|why| self.refuse(why))
    }

    /// `ty` is that of the left operand.
    pub(super) fn binary(&mut self, operator: BinaryOperator, left: Scalar, right: Scalar, ty: Type) -> Result<Scalar> {
        if let Scalar::Float(_) = left {
            self.spend(STEPS_OF_SOFTWARE_FLOAT)?;
        }
        let order = match (left, right) {
            // Since C++20, a signed value is shifted left as an unsigned one is [expr.shift].
            (Scalar::Integer(value), Scalar::Integer(count))
                if self.has_cxx20_rules
                    && operator == BinaryOperator::ShiftLeft
                    && let Some(kind) = self.program().integer_kind(ty)
                    && (0..8 * i128::from(kind.size())).contains(&count) =>
            {
                return Ok(Scalar::Integer(kind.wrap(value << count)));
            }
            (Scalar::Integer(_) | Scalar::Float(_), _) => {
                return arithmetic::binary(self.program(), operator, left, right, ty).map_err(|why| self.refuse(why));
            }
            (Scalar::Pointer(left), Scalar::Pointer(right)) if left.base == right.base => {
                Some(left.offset.cmp(&right.offset))
            }
            (Scalar::Pointer(left), Scalar::Pointer(right)) if self.may_be_null(left) || self.may_be_null(right) => {
                return self.fail(Reason::RUN_TIME);
            }
            _ if matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual) => {
                (left == right).then_some(std::cmp::Ordering::Equal)
            }
            _ => return self.fail(Reason::Because("it orders pointers into different objects")),
        };
        arithmetic::compare(operator, order).map(Scalar::from).ok_or_else(|| self.refuse(Reason::RUN_TIME))
    }

    /// A weak symbol that nothing defines has the address zero.
    fn may_be_null(&self, address: Address) -> bool {
        let program = self.program();
        let is_weakened = |entity, name| {
            program.marks(entity).alias.is_some_and(|alias| alias.kind == crate::program::AliasKind::WeakReference)
                || program.sources.requests.weak.iter().any(|weak| weak == program.names.text(name))
        };
        match address.base {
            // Nor is it known which object this is.
            Base::This => true,
            Base::Variable(id) if self.is_unknown_reference(id) => true,
            Base::Variable(id) => {
                program[id].is(VariableProperties::WEAK) || is_weakened(Addressed::Variable(id), program[id].name)
            }
            Base::Function(id) => {
                program[id].is(FunctionProperties::WEAK)
                    || matches!(program[id].name, FunctionName::Identifier(name) if is_weakened(Addressed::Function(id), name))
            }
            _ => false,
        }
    }

    fn update(
        &mut self,
        operator: BinaryOperator,
        target: &Expr,
        value: &Expr,
        computation: Type,
        yields: Yields,
    ) -> Result<Scalar> {
        let (operand, address) = (self.value(value)?, self.locate(target, Purpose::Read)?);
        let old = self.load(address, target.ty)?;
        let new = match (old, operand) {
            (Scalar::Pointer(pointer), Scalar::Integer(count)) => {
                let count = if operator == BinaryOperator::Subtract { count.saturating_neg() } else { count };
                Scalar::Pointer(self.advance(pointer, computation, count)?)
            }
            _ => {
                let left = self.cast(old, target.ty, computation)?;
                let result = self.binary(operator, left, operand, computation)?;
                self.cast(result, computation, target.ty)?
            }
        };
        self.store(address, target.ty, new)?;
        Ok(if yields == Yields::OldValue { old } else { Scalar::Pointer(address) })
    }

    pub(super) fn cast(&self, value: Scalar, from: Type, to: Type) -> Result<Scalar> {
        arithmetic::convert(self.program(), value, from, to).map_err(|why| self.refuse(why))
    }

    /// Only a null pointer, or a conversion to `void *`, is left of `reinterpret_cast` in a constant [expr.const].
    fn forbids_reinterpreting(&self, operand: &Expr, value: Scalar, to: Type) -> bool {
        let pointee = |ty| self.program().types.pointee(ty).unwrap_or(ty).unqualified();
        let is_address = match value {
            Scalar::Pointer(address) => {
                !address.is_null() && !pointee(to).is_void() && pointee(to) != pointee(operand.ty)
            }
            _ => matches!(value, Scalar::Integer(number) if number != 0),
        };
        self.is_strict && operand.span.is_users() && is_address
    }

    fn convert(&mut self, conversion: &Conversion, operand: &Expr, to: Type) -> Result<Scalar> {
        match conversion {
            Conversion::Load => {
                let address = self.locate(operand, Purpose::Read)?;
                return self.load(address, operand.ty);
            }
            Conversion::BitCast => return self.bit_cast(operand, to).map(Scalar::Pointer),
            Conversion::ToVoid => return self.discard(operand).map(|()| Scalar::VOID),
            _ => {}
        }
        Ok(match (conversion, self.value(operand)?) {
            (Conversion::Decay, Scalar::Pointer(array)) => Scalar::Pointer(self.decay(array, operand.ty)?),
            (Conversion::ToBool, Scalar::Pointer(address)) if self.may_be_null(address) => {
                return self.fail(Reason::RUN_TIME);
            }
            (Conversion::ToBool, Scalar::Pointer(address)) => (!address.is_null()).into(),
            (Conversion::ToBool, Scalar::NullMember) => false.into(),
            (Conversion::ToBool, Scalar::Field(..) | Scalar::Method(..)) => true.into(),
            (Conversion::Arithmetic | Conversion::ToBool, value) => self.cast(value, operand.ty, to)?,
            (Conversion::Reinterpret | Conversion::IntegerToPointer, value)
                if self.forbids_reinterpreting(operand, value, to) =>
            {
                return self.fail(Reason::Because("it reinterprets something as a pointer or object of another type"));
            }
            (Conversion::Reinterpret, Scalar::Pointer(address)) => Scalar::Pointer(address.shifted(0)),
            (Conversion::PointerToInteger, Scalar::Pointer(address)) if address.base == Base::Absolute => {
                self.cast(Scalar::Integer(address.offset.into()), Type::LONG, to)?
            }
            (Conversion::PointerToInteger, _) => {
                return self.fail(Reason::Because("it converts an address to an integer"));
            }
            (Conversion::IntegerToPointer, Scalar::Integer(value)) => {
                Scalar::Pointer(Address::NULL.shifted(value as i64))
            }
            (Conversion::ToBase(path), value) => self.convert_class(value, path, true)?,
            (Conversion::ToDerived(path), value) => self.convert_class(value, path, false)?,
            (Conversion::Qualify | Conversion::Reinterpret, value) => value,
            _ => return self.fail(Reason::WRONG_TYPE),
        })
    }
}
