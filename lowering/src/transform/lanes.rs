//! Complex numbers and vectors, taken apart into their lanes and put together again. Only a vector of 16 bytes is a
//! scalar to the machine; the others are records.
//!
//! ```text
//! w = -z;         struct complex_int value = {.real = -z.real, .imaginary = -z.imaginary};
//!                 w = value;
//! ```

use glassc_frontend::program::{self as cpp, Builtin, Conversion, ExprKind as Kind, UnaryOperator, Yields};

use super::builder::Builder;
use super::evaluation_order::Timing;
use super::shorthand::{binary_op, intrinsic};
use crate::ir::{BinaryOp, Expr, ExprKind, Intrinsic, Place, TypeId, VectorOp};

/// A value that is kept until it is needed, with its type in C++.
pub(super) type Held = (Expr, cpp::Type);

impl Builder<'_, '_> {
    /// The value of an expression, if it computes with a complex number or a vector.
    pub fn operation_on_lanes(&mut self, expr: &cpp::Expr) -> Option<Expr> {
        let types = &self.program.types;
        let has_lanes = |operand: &cpp::Expr| types.lanes(operand.ty).is_some() || types.lanes(expr.ty).is_some();
        Some(match &expr.kind {
            Kind::Builtin(Builtin::Lanes, lanes) => {
                let lanes = self.operands_in_order(lanes.iter(), Timing::InTurn);
                self.compose(expr.ty, lanes)
            }
            Kind::Builtin(builtin @ (Builtin::SelectLanes | Builtin::Shuffle), operands) => {
                let held = [0, 1, 2].map(|position| self.hold(&operands[position]));
                if *builtin == Builtin::Shuffle {
                    self.shuffle(held, expr.ty, &operands[2])
                } else {
                    self.select_lanes(held)
                }
            }
            Kind::Unary(operator, operand) if has_lanes(operand) => {
                let operand = self.hold(operand);
                self.unary_on_lanes(*operator, operand)
            }
            Kind::Binary(operator, left, right) if has_lanes(left) => {
                let operands = [self.hold(left), self.hold(right)];
                self.binary_on_lanes(binary_op(*operator), operands, expr.ty)
            }
            Kind::Convert(Conversion::Arithmetic | Conversion::ToBool, operand) if has_lanes(operand) => {
                let operand = self.hold(operand);
                self.convert_lanes(operand, expr.ty)
            }
            Kind::Convert(Conversion::Reinterpret, operand) if has_lanes(operand) => {
                let (value, ty) = (self.value(operand), self.unit.ty(expr.ty));
                self.reinterpret_vector(value, ty)
            }
            _ => return None,
        })
    }

    fn hold(&mut self, expr: &cpp::Expr) -> Held {
        let value = self.value(expr);
        (self.keep("operand", value), expr.ty)
    }

    /// `place op= value`, and `++` and `--`.
    pub fn update_lanes(&mut self, update: &cpp::Expr, place: Place, value: Expr) -> Expr {
        let Kind::Update { operator, target, value: written, computation, yields } = &update.kind else {
            unreachable!("{update:?} is no update")
        };
        let (value, place) = (self.keep("operand", value), self.keep_place(place));
        let old = self.declare_as("old", place.clone().read()).read();
        let left = self.convert_lanes((old.clone(), target.ty), *computation);
        let operands = [(self.keep("operand", left), *computation), (value, written.ty)];
        let result = self.binary_on_lanes(binary_op(*operator), operands, *computation);
        let result = self.keep("result", result);
        let store = place.assign(self.convert_lanes((result, *computation), target.ty));
        if *yields == Yields::Target {
            return store;
        }
        self.run(store);
        old
    }

    /// A number by itself has one.
    pub fn lanes_of(&mut self, (value, ty): Held) -> Vec<Expr> {
        let Some((lane, count)) = self.program.types.lanes(ty) else { return vec![value] };
        let lane = self.unit.ty(lane);
        if self.types().is_vector(value.ty) {
            let value = self.repeatable("vector", value);
            let extract = |index| intrinsic(Intrinsic::Vector(VectorOp::Lane(index)), vec![value.clone()], lane);
            return (0..count as u8).map(extract).collect();
        }
        let whole = match value.kind {
            ExprKind::Read(place) => place,
            _ => self.declare_as("operand", value),
        };
        (0..count as u32).map(|index| self.field(whole.clone(), index).read()).collect()
    }

    /// With no lanes at all, it is zero.
    pub fn compose(&mut self, ty: cpp::Type, lanes: Vec<Expr>) -> Expr {
        let ty = self.unit.ty(ty);
        if !self.types().is_vector(ty) {
            return self.declare_as("value", Expr::new(ExprKind::Aggregate((0..).zip(lanes).collect()), ty)).read();
        }
        let constant = if lanes.is_empty() { Some(Expr::int(0, ty)) } else { Expr::constant_vector(&lanes, ty) };
        constant.unwrap_or_else(|| intrinsic(Intrinsic::Vector(VectorOp::Compose), lanes, ty))
    }

    pub fn lane_type(&mut self, ty: cpp::Type) -> TypeId {
        self.unit.ty(self.program.types.lanes(ty).map_or(ty, |(lane, _)| lane))
    }

    fn convert_lanes(&mut self, (value, from): Held, to: cpp::Type) -> Expr {
        let (types, lowered) = (&self.program.types, self.unit.ty(to));
        let is_integer = |ty| types.lanes(ty).is_some_and(|(lane, _)| types.is_integral(lane));
        let are_vectors = self.types().is_vector(value.ty) && self.types().is_vector(lowered);
        if value.ty == lowered || (are_vectors && is_integer(from) && is_integer(to)) {
            return value.cast(lowered);
        }
        let lane = self.lane_type(to);
        let mut lanes: Vec<_> = self.lanes_of((value, from)).into_iter().map(|it| self.cast(it, lane)).collect();
        let Some((part, count)) = types.lanes(to) else { return self.either_part(lanes) };
        let filler = if types.is_complex(to) { self.zero_value(part) } else { lanes[0].clone() };
        lanes.resize(count, filler);
        self.compose(to, lanes)
    }

    fn unary_on_lanes(&mut self, operator: UnaryOperator, (value, ty): Held) -> Expr {
        if self.types().is_vector(value.ty) {
            return self.unary(operator, value);
        }
        let is_conjugate = self.program.types.is_complex(ty) && operator == UnaryOperator::Complement;
        let operator = if is_conjugate { UnaryOperator::Negate } else { operator };
        let mut lanes = self.lanes_of((value, ty));
        let changed = lanes.split_off(usize::from(is_conjugate));
        lanes.extend(changed.into_iter().map(|lane| self.unary(operator, lane)));
        self.compose(ty, lanes)
    }

    fn binary_on_lanes(&mut self, op: BinaryOp, operands: [Held; 2], result: cpp::Type) -> Expr {
        if self.program.types.is_vector(result) {
            return self.vector_binary(op, operands, result);
        }
        let operands = operands.map(|operand| self.lanes_of(operand));
        self.complex_binary(op, operands, result)
    }
}

/// An operator on each pair of lanes. A lone number meets every lane.
pub(super) fn each_lane(op: BinaryOp, [left, right]: [Vec<Expr>; 2]) -> Vec<Expr> {
    let apply = |index: usize| left[index % left.len()].clone().binary(op, right[index % right.len()].clone());
    (0..left.len().max(right.len())).map(apply).collect()
}
