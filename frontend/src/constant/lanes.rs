//! Complex numbers and vectors. In an object they lie as an array does.

use super::address::{Address, Scalar};
use super::failure::Reason;
use super::place::Purpose;
use super::{Evaluator, Result, arithmetic};
use crate::program::{BinaryOperator, Builtin, Conversion, Expr, ExprKind, Type, UnaryOperator, Value};

/// The parts of a value. A number by itself has one.
type Lanes = Vec<Scalar>;

impl Evaluator<'_> {
    pub(super) fn has_lanes(&self, expr: &Expr) -> bool {
        self.program().types.lanes(expr.ty).is_some()
    }

    fn lane_type(&self, ty: Type) -> Type {
        self.program().types.lanes(ty).map_or(ty.unqualified(), |(lane, _)| lane)
    }

    pub(super) fn lanes(&mut self, expr: &Expr) -> Result<Lanes> {
        let Some((lane, count)) = self.program().types.lanes(expr.ty) else { return Ok(vec![self.value(expr)?]) };
        self.spend(count as u64)?;
        match &expr.kind {
            ExprKind::Builtin(Builtin::Lanes, lanes) => lanes.iter().map(|lane| self.value(lane)).collect(),
            ExprKind::Builtin(builtin @ (Builtin::SelectLanes | Builtin::Shuffle), operands) => {
                let operands = operands.iter().map(|operand| self.lanes(operand)).collect::<Result<Vec<_>>>()?;
                pick(*builtin, &operands).ok_or_else(|| self.refuse(Reason::WRONG_TYPE))
            }
            ExprKind::Unary(operator, operand) => {
                let (mut lanes, is_complex) = (self.lanes(operand)?, self.program().types.is_complex(expr.ty));
                let is_conjugate = is_complex && *operator == UnaryOperator::Complement;
                let operator = if is_conjugate { UnaryOperator::Negate } else { *operator };
                for value in &mut lanes[usize::from(is_conjugate)..] {
                    *value =
                        arithmetic::unary(self.program(), operator, *value, lane).map_err(|why| self.refuse(why))?;
                }
                Ok(lanes)
            }
            ExprKind::Binary(operator, left, right) => {
                let operands = [self.lanes(left)?, self.lanes(right)?];
                self.combine(*operator, operands, if self.has_lanes(left) { left.ty } else { right.ty })
            }
            ExprKind::Convert(Conversion::Load, object) => {
                let address = self.locate(object, Purpose::Read)?;
                self.load_lanes(address, object.ty)
            }
            // Between integers of one size, the same bits are the same number modulo that size.
            ExprKind::Convert(conversion @ (Conversion::Arithmetic | Conversion::Reinterpret), operand) => {
                let is_integer = |lane| self.program().types.is_integral(lane);
                let from = self.program().types.lanes(operand.ty);
                let keeps_bits =
                    from.is_some_and(|(from, length)| length == count && is_integer(from) && is_integer(lane));
                if *conversion == Conversion::Reinterpret && !keeps_bits {
                    return self.fail(Reason::RUN_TIME);
                }
                let lanes = self.lanes(operand)?;
                self.convert_lanes(lanes, operand.ty, expr.ty)
            }
            ExprKind::Update { .. } => Ok(self.assign_lanes(expr)?.1),
            ExprKind::Zero
            | ExprKind::Named(..)
            | ExprKind::Convert(Conversion::Qualify, _)
            | ExprKind::Conditional(..)
            | ExprKind::Comma(..)
            | ExprKind::Call(_)
            | ExprKind::Statements { result: Some(_), .. } => {
                let address = self.temporary(expr.ty, expr, None)?;
                self.load_lanes(address, expr.ty)
            }
            _ => self.fail(Reason::RUN_TIME),
        }
    }

    fn load_lanes(&mut self, address: Address, ty: Type) -> Result<Lanes> {
        let (lane, count) = self.program().types.lanes(ty).ok_or_else(|| self.refuse(Reason::WRONG_TYPE))?;
        let (lane, size) = (lane.with(ty.qualifiers()), self.program().size_of(lane));
        self.check_bounds(address)?;
        (0..count as u64).map(|index| self.load(address.part(index * size, size as i64), lane)).collect()
    }

    pub(super) fn store_lanes(&mut self, address: Address, ty: Type, lanes: Lanes) -> Result<()> {
        let elements = lanes.into_iter().map(Value::from).collect();
        self.overwrite(address, ty, Value::Array { elements, filler: Box::new(Value::Zero) })
    }

    /// Returns the target, and what an update found there.
    pub(super) fn assign_lanes(&mut self, expr: &Expr) -> Result<(Address, Lanes)> {
        let (target, address, old, new) = match &expr.kind {
            ExprKind::Assign { target, value } => {
                let new = self.lanes(value)?;
                (target, self.locate(target, Purpose::Assign)?, Lanes::new(), new)
            }
            &ExprKind::Update { operator, ref target, ref value, computation, .. } => {
                let (operand, address) = (self.lanes(value)?, self.locate(target, Purpose::Read)?);
                let old = self.load_lanes(address, target.ty)?;
                let left = self.convert_lanes(old.clone(), target.ty, computation)?;
                let result = self.combine(operator, [left, operand], computation)?;
                (target, address, old, self.convert_lanes(result, computation, target.ty)?)
            }
            _ => return self.fail(Reason::WRONG_TYPE),
        };
        self.store_lanes(address, target.ty, new)?;
        Ok((address, old))
    }

    fn convert_lanes(&self, lanes: Lanes, from: Type, to: Type) -> Result<Lanes> {
        let (lane, count) = self.program().types.lanes(to).ok_or_else(|| self.refuse(Reason::WRONG_TYPE))?;
        let mut lanes =
            lanes.into_iter().map(|it| self.cast(it, self.lane_type(from), lane)).collect::<Result<Lanes>>()?;
        lanes.resize(
            count,
            if self.program().types.is_complex(to) { Scalar::zero(self.program(), lane) } else { lanes[0] },
        );
        Ok(lanes)
    }

    pub(super) fn compare_complex(&mut self, operator: BinaryOperator, left: &Expr, right: &Expr) -> Result<bool> {
        let operands = [self.lanes(left)?, self.lanes(right)?];
        Ok(self.are_equal(operands, left.ty)? == (operator == BinaryOperator::Equal))
    }

    pub(super) fn is_nonzero(&mut self, number: &Expr) -> Result<bool> {
        let operands = [self.lanes(number)?, vec![Scalar::zero(self.program(), self.lane_type(number.ty)); 2]];
        Ok(!self.are_equal(operands, number.ty)?)
    }

    fn are_equal(&mut self, operands: [Lanes; 2], ty: Type) -> Result<bool> {
        Ok(!self.each_lane(BinaryOperator::Equal, operands, ty)?.contains(&Scalar::Integer(0)))
    }

    fn combine(&mut self, operator: BinaryOperator, operands: [Lanes; 2], ty: Type) -> Result<Lanes> {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        let lane = self.lane_type(ty);
        match (operator, &operands[0][..], &operands[1][..]) {
            _ if self.program().types.is_vector(ty) => self.each_lane(operator, operands, ty),
            (Multiply | Divide, &[a, b], &[c, d]) => self.multiply_or_divide(operator, [a, b, c, d], lane),
            (Add | Subtract, &[a, b], &[c]) => Ok(vec![self.binary(operator, a, c, lane)?, b]),
            (Add, &[a], &[c, d]) => Ok(vec![self.binary(Add, a, c, lane)?, d]),
            (Subtract, &[a], &[c, d]) => {
                let negated = arithmetic::unary(self.program(), UnaryOperator::Negate, d, lane);
                Ok(vec![self.binary(Subtract, a, c, lane)?, negated.map_err(|why| self.refuse(why))?])
            }
            _ => self.each_lane(operator, operands, ty),
        }
    }

    /// A lone number meets every lane. A comparison gives all bits set for true.
    fn each_lane(&mut self, operator: BinaryOperator, [left, right]: [Lanes; 2], ty: Type) -> Result<Lanes> {
        let lane = self.lane_type(ty);
        let apply =
            |index: usize| match self.binary(operator, left[index % left.len()], right[index % right.len()], lane)? {
                Scalar::Integer(truth) if operator.is_comparison() => Ok(Scalar::Integer(-truth)),
                result => Ok(result),
            };
        (0..left.len().max(right.len())).map(apply).collect()
    }

    /// g++ rounds each part only once, so floating parts are worked out in the widest format.
    fn multiply_or_divide(&mut self, operator: BinaryOperator, parts: [Scalar; 4], lane: Type) -> Result<Lanes> {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        let wide = if self.program().types.is_floating(lane) { Type::FLOAT128 } else { lane };
        let [a, b, c, d] = parts.map(|part| self.cast(part, lane, wide));
        let (a, b, c, d) = (a?, b?, c?, d?);
        let mut products = |[w, x]: [Scalar; 2], between, [y, z]: [Scalar; 2]| {
            let (first, second) = (self.binary(Multiply, w, x, wide)?, self.binary(Multiply, y, z, wide)?);
            self.binary(between, first, second, wide)
        };
        let result = if operator == Multiply {
            [products([a, c], Subtract, [b, d])?, products([a, d], Add, [b, c])?]
        } else {
            let (real, imaginary) = (products([a, c], Add, [b, d])?, products([b, c], Subtract, [a, d])?);
            let norm = products([c, c], Add, [d, d])?;
            [self.binary(Divide, real, norm, wide)?, self.binary(Divide, imaginary, norm, wide)?]
        };
        result.into_iter().map(|part| self.cast(part, wide, lane)).collect()
    }
}

fn pick(builtin: Builtin, operands: &[Lanes]) -> Option<Lanes> {
    let [first, second, third] = operands else { return None };
    let number = |lane: &Scalar| if let Scalar::Integer(number) = *lane { Some(number) } else { None };
    if builtin == Builtin::Shuffle {
        let all = [first.as_slice(), second].concat();
        return third.iter().map(|index| Some(all[number(index)? as usize % all.len()])).collect();
    }
    (0..first.len()).map(|lane| Some(if number(&first[lane])? != 0 { second[lane] } else { third[lane] })).collect()
}
