//! Operations on vectors: whole where the machine has them, and otherwise lane by lane.
//!
//! ```text
//! a + b               a + b
//! a / b               (v4si){a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]}
//! a < b ? c : d       mask = a < b;  mask & c | ~mask & d
//! ```

use glassc_frontend::program::{self as cpp, UnaryOperator};

use super::builder::Builder;
use super::lanes::{Held, each_lane};
use super::shorthand::{intrinsic, size};
use crate::ir::{BinaryOp, Expr, ExprKind, IntKind, Intrinsic, Place, PlaceKind, Type, TypeId, VectorOp};

const BYTES: u8 = 16;

impl Builder<'_, '_> {
    pub fn vector_binary(&mut self, op: BinaryOp, [left, right]: [Held; 2], result: cpp::Type) -> Expr {
        if self.machine_has(op, left.0.ty, right.0.ty) {
            return match op.is_comparison() {
                true => {
                    intrinsic(Intrinsic::Vector(VectorOp::Compare(op)), vec![left.0, right.0], self.unit.ty(result))
                }
                false => left.0.binary(op, right.0),
            };
        }
        let lane = self.lane_type(result);
        let as_mask = |truth: Expr| truth.select(Expr::int(-1, lane), Expr::int(0, lane));
        let lanes = each_lane(op, [left, right].map(|operand| self.lanes_of(operand)));
        self.compose(result, if op.is_comparison() { lanes.into_iter().map(as_mask).collect() } else { lanes })
    }

    fn machine_has(&self, op: BinaryOp, left: TypeId, right: TypeId) -> bool {
        let Type::Vector { element, length } = self.types()[left] else { return false };
        match op {
            BinaryOp::Divide | BinaryOp::Remainder => matches!(self.types()[element], Type::Float(_)),
            BinaryOp::Multiply => length < BYTES,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => !self.types().is_vector(right),
            _ => true,
        }
    }

    pub fn select_lanes(&mut self, [mask, then, otherwise]: [Held; 3]) -> Expr {
        let (bits, ty) = (mask.0.ty, then.0.ty);
        if self.types().is_vector(ty) {
            let taken = mask.0.clone().binary(BinaryOp::And, then.0.cast(bits));
            let left = self.unary(UnaryOperator::Complement, mask.0).binary(BinaryOp::And, otherwise.0.cast(bits));
            return taken.binary(BinaryOp::Or, left).cast(ty);
        }
        let result = then.1;
        let [mask, then, otherwise] = [mask, then, otherwise].map(|operand| self.lanes_of(operand));
        let choose = |(mask, (then, otherwise)): (Expr, _)| mask.cast(TypeId::BOOL).select(then, otherwise);
        self.compose(result, mask.into_iter().zip(then.into_iter().zip(otherwise)).map(choose).collect())
    }

    pub fn shuffle(&mut self, [first, second, indices]: [Held; 3], result: cpp::Type, written: &cpp::Expr) -> Expr {
        let (ty, lane) = (self.unit.ty(result), self.lane_type(result));
        let length = self.program.types.lanes(first.1).map_or(1, |(_, length)| length) as u64;
        if let Some(constants) = constant_lanes(written).filter(|_| first.0.ty == ty && self.types().is_vector(ty)) {
            let stride = self.types().size(lane);
            let bytes_of = |index: u64| (0..stride).map(move |byte| index % (2 * length) * stride + byte);
            let picks: Vec<_> = constants.into_iter().flat_map(bytes_of).map(size).collect();
            let byte = self.unit.module.types.intern(Type::Int(IntKind::UnsignedChar));
            let bytes = self.unit.module.types.intern(Type::Vector { element: byte, length: BYTES });
            let operands =
                [first.0.cast(bytes), second.0.cast(bytes)].into_iter().chain(Expr::constant_vector(&picks, bytes));
            return intrinsic(Intrinsic::Vector(VectorOp::Shuffle), operands.collect(), bytes).cast(ty);
        }
        let all = [first, second].map(|operand| self.lanes_of(operand)).concat();
        let array = self.unit.array_of(lane, all.len());
        let all = self.declare_as("lanes", Expr::new(ExprKind::Aggregate((0..).zip(all).collect()), array));
        let pick = |index: Expr| {
            let index = index.cast(TypeId::SIZE).binary(BinaryOp::And, size(2 * length - 1));
            Place::new(PlaceKind::Index(Box::new(all.clone()), Box::new(index)), lane).read()
        };
        let lanes = self.lanes_of(indices).into_iter().map(pick).collect();
        self.compose(result, lanes)
    }

    /// The same bits as another type of their size.
    pub fn reinterpret_vector(&mut self, value: Expr, ty: TypeId) -> Expr {
        if value.ty == ty || (self.types().is_vector(value.ty) && self.types().is_vector(ty)) {
            return value.cast(ty);
        }
        let (source, target) = (self.declare_as("bits", value), self.declare("value", ty));
        let arguments = vec![self.address(target.clone()), self.address(source), size(self.types().size(ty))];
        self.run(intrinsic(Intrinsic::MemoryCopy, arguments, TypeId::VOID));
        target.read()
    }

    /// Reads a place. A fixed lane of a vector is taken from its value, so that the vector needs no address.
    pub fn read_lane(&self, place: Place) -> Expr {
        if let PlaceKind::Deref(pointer) = &place.kind
            && let ExprKind::PointerAdd(first, index) = &pointer.kind
            && let ExprKind::Cast(start) = &first.kind
            && let ExprKind::Address(vector) = &start.kind
            && let Type::Vector { element, length } = self.types()[vector.ty]
            && let Some(index) = index.as_int().filter(|index| (0..length.into()).contains(index))
            && element == place.ty
        {
            return intrinsic(Intrinsic::Vector(VectorOp::Lane(index as u8)), vec![vector.clone().read()], element);
        }
        place.read()
    }
}

fn constant_lanes(vector: &cpp::Expr) -> Option<Vec<u64>> {
    let cpp::ExprKind::Builtin(cpp::Builtin::Lanes, lanes) = &vector.kind else { return None };
    lanes
        .iter()
        .map(|lane| if let cpp::ExprKind::Integer(index) = lane.kind { Some(index as u64) } else { None })
        .collect()
}
