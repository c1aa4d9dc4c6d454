//! Makes values in their normal shapes: a constant is added last, `a >= b` is `!(a < b)`, and an address is a root and
//! a distance.
//!
//! Integers wrap here, but for the [index](Values::index) of an element. Floating arithmetic is left as it is written.

use std::ops::RangeInclusive;

use super::{Node, Value, Values};
use crate::ir::BinaryOp::{
    self, Add, And, Equal, Greater, GreaterEqual, Less, LessEqual, Multiply, NotEqual, Or, Subtract,
};
use crate::ir::{Type, TypeId, UnaryOp};
use crate::optimize::fold;

/// How deep the arithmetic of an index is looked into.
const INDEX_DEPTH: u32 = 6;

impl Values<'_> {
    pub fn not(&mut self, condition: Value) -> Value {
        self.unary(UnaryOp::Not, condition)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        let ty = self.ty(operand);
        match (op, self[operand]) {
            (UnaryOp::Not, Node::Int(number)) => self.truth(number == 0),
            (UnaryOp::Negate, Node::Int(number)) => self.int(-number, ty),
            (UnaryOp::Complement, Node::Int(number)) => self.int(!number, ty),
            (UnaryOp::Not, Node::Unary(UnaryOp::Not, inner)) => inner,
            _ => self.intern(Node::Unary(op, operand), ty),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let ty = if op.is_comparison() { TypeId::BOOL } else { self.ty(left) };
        let numbers = [left, right].map(|operand| self.as_int(operand));
        match (op, numbers) {
            (_, [Some(first), Some(second)]) if let Some(it) = fold::arithmetic(op, first, second, self.size(left)) => {
                self.int(it, ty)
            }
            (Greater, _) => self.binary(Less, right, left),
            (GreaterEqual, _) => self.binary(LessEqual, right, left),
            _ if self.is_float(left) => self.intern(Node::Binary(op, left, right), ty),
            (NotEqual, _) => self.denial(Equal, left, right),
            (LessEqual, _) => self.denial(Less, right, left),
            (_, [Some(_), None]) if op.mirrored() == Some(op) => self.binary(op, right, left),
            (Less | Equal, _) => self.compare(op, left, right),
            (Add | Subtract, _) if ty != TypeId::BOOL => self.sum(op, left, right),
            (Multiply, [_, Some(1)]) | (Or, [_, Some(0)]) | (BinaryOp::Divide, [_, Some(1)]) => left,
            (BinaryOp::ShiftLeft | BinaryOp::ShiftRight, [_, Some(0)]) => left,
            (Multiply | And, [_, Some(0)]) => right,
            (And, [_, Some(1)]) if ty == TypeId::BOOL => left,
            (Or, [_, Some(1)]) if ty == TypeId::BOOL => right,
            (Multiply, [_, Some(factor)])
                if ty == TypeId::LONG
                    && let (Some(rest), constant) = self.split(left)
                    && constant != 0 =>
            {
                let scaled = self.binary(Multiply, rest, right);
                self.plus(Some(scaled), constant.wrapping_mul(factor), ty)
            }
            _ => self.intern(Node::Binary(op, left, right), ty),
        }
    }

    /// For a right operand that is a constant.
    pub fn with(&mut self, op: BinaryOp, left: Value, right: i128) -> Value {
        let right = self.int(right, self.ty(left));
        self.binary(op, left, right)
    }

    fn denial(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let opposite = self.binary(op, left, right);
        self.not(opposite)
    }

    fn compare(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        if left == right {
            return self.truth(op == Equal);
        }
        if op == Equal && self.constant_distance(left, right).is_some() {
            return self.truth(false);
        }
        let (first, second) = (self.unwidened(left), self.unwidened(right));
        let limits = self.limits(self.ty(first));
        match (op, self.as_int(left), self.as_int(right)) {
            (Equal, _, Some(0)) if self.ty(first) == TypeId::BOOL => self.not(first),
            (Less, _, Some(bound)) if bound <= *limits.start() => self.truth(false),
            (Less, Some(bound), _) if bound >= *self.limits(self.ty(second)).end() => self.truth(false),
            _ if self.ty(first) == self.ty(second) && self.ty(first) != TypeId::BOOL => {
                self.intern(Node::Binary(op, first, second), TypeId::BOOL)
            }
            _ => self.intern(Node::Binary(op, left, right), TypeId::BOOL),
        }
    }

    /// The same number, before any conversion that kept it.
    fn unwidened(&self, value: Value) -> Value {
        match self[value] {
            Node::Cast(operand) if !self.is_float(value) && !self.is_float(operand) => {
                let [inner, outer] = [operand, value].map(|it| self.limits(self.ty(it)));
                if outer.contains(inner.start()) && outer.contains(inner.end()) { operand } else { value }
            }
            _ => value,
        }
    }

    /// Of an integer, a `bool` or a pointer.
    pub fn limits(&self, ty: TypeId) -> RangeInclusive<i128> {
        let bits = 8 * self.context.types.size(ty);
        match self.context.types[ty] {
            Type::Bool => 0..=1,
            Type::Int(kind) if kind.is_signed() => -1 << (bits - 1)..=(1 << (bits - 1)) - 1,
            _ => 0..=(1 << bits) - 1,
        }
    }

    fn sum(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let (ty, (first, own), (second, others)) = (self.ty(left), self.split(left), self.split(right));
        let constant = if op == Add { own + others } else { own - others };
        let rest = match (op, first, second) {
            // An index is worked out again as a `long`, where a constant that has wrapped would be another number.
            _ if ty == TypeId::INT && !self.limits(ty).contains(&constant) => {
                return self.intern(Node::Binary(op, left, right), ty);
            }
            (_, rest, None) | (Add, None, rest) => rest,
            (Subtract, ..) if first == second => None,
            (_, Some(first), Some(second)) => Some(self.intern(Node::Binary(op, first, second), ty)),
            (_, None, Some(second)) => {
                let start = self.int(constant, ty);
                return self.intern(Node::Binary(op, start, second), ty);
            }
        };
        self.plus(rest, constant, ty)
    }

    fn plus(&mut self, rest: Option<Value>, constant: i128, ty: TypeId) -> Value {
        let constant = self.int(constant, ty);
        match rest {
            None => constant,
            Some(rest) if self.as_int(constant) == Some(0) => rest,
            Some(rest) => self.intern(Node::Binary(Add, rest, constant), ty),
        }
    }

    /// An integer as a sum of what is not constant and what is.
    pub fn split(&self, value: Value) -> (Option<Value>, i128) {
        match self[value] {
            Node::Int(number) => (None, number),
            Node::Binary(Add, rest, constant) if let Node::Int(number) = self[constant] => (Some(rest), number),
            _ => (Some(value), 0),
        }
    }

    /// `to - from` modulo their size, for integers or addresses.
    pub fn constant_distance(&self, from: Value, to: Value) -> Option<i64> {
        let parts = |value| match self[value] {
            Node::Offset(root, distance) => (Some(root), self.split(distance)),
            _ if self.ty(value) == TypeId::VOID_POINTER => (Some(value), (None, 0)),
            _ => (None, self.split(value)),
        };
        let ((root, (rest, start)), (other_root, (other_rest, end))) = (parts(from), parts(to));
        ((root, rest) == (other_root, other_rest)).then_some((end - start) as i64)
    }

    pub fn cast(&mut self, value: Value, ty: TypeId) -> Value {
        let (from, to) = (self.ty(value), self.plain_type(ty));
        let is_integral = |ty| !matches!(self.context.types[ty], Type::Float(_));
        match self[value] {
            _ if from == to => value,
            _ if !self.is_small(from) || !self.is_small(to) => self.unknown(to),
            _ if to == TypeId::BOOL => {
                let zero = self.intern(if is_integral(from) { Node::Int(0) } else { Node::Float(0) }, from);
                self.binary(NotEqual, value, zero)
            }
            _ if !is_integral(from) || !is_integral(to) => self.intern(Node::Cast(value), to),
            Node::Int(number) => self.int(number, to),
            Node::Cast(inner)
                if is_integral(self.ty(inner))
                    && (self.context.types.size(to) <= self.size(value) || self.unwidened(value) == inner) =>
            {
                self.cast(inner, to)
            }
            Node::Offset(root, distance) if self.context.types.size(to) == 8 => {
                let [root, distance] = [root, distance].map(|part| self.cast(part, to));
                self.binary(Add, root, distance)
            }
            _ => self.intern(Node::Cast(value), to),
        }
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.ty(then);
        match (self[condition], self.as_int(then), self.as_int(otherwise)) {
            _ if then == otherwise => then,
            (Node::Int(holds), ..) => [then, otherwise][usize::from(holds == 0)],
            (Node::Unary(UnaryOp::Not, opposite), ..) => self.select(opposite, otherwise, then),
            (_, Some(1), _) if ty == TypeId::BOOL => self.binary(Or, condition, otherwise),
            (_, _, Some(0)) if ty == TypeId::BOOL => self.binary(And, condition, then),
            (_, Some(_), _) | (_, _, Some(_)) if ty == TypeId::BOOL => {
                let opposite = self.not(condition);
                let (op, other) = if self.as_int(then).is_some() { (And, otherwise) } else { (Or, then) };
                self.binary(op, opposite, other)
            }
            (Node::Binary(Less, lesser, greater), ..) if !self.is_float(then) => {
                let [compared, chosen] =
                    [[lesser, greater], [then, otherwise]].map(|it| it.map(|it| self.unwidened(it)));
                let node = match chosen {
                    _ if chosen == compared => Node::Extreme(Less, then, otherwise),
                    [first, second] if [second, first] == compared => Node::Extreme(Greater, then, otherwise),
                    _ => Node::Select(condition, then, otherwise),
                };
                self.intern(node, ty)
            }
            _ => self.intern(Node::Select(condition, then, otherwise), ty),
        }
    }

    /// An integer as a `long`. The program's `int` arithmetic does not overflow, so it may as well be done in `long`s,
    /// where its terms can be told apart.
    pub fn index(&mut self, count: Value) -> Value {
        self.in_longs(count, INDEX_DEPTH).unwrap_or_else(|| self.cast(count, TypeId::LONG))
    }

    fn in_longs(&mut self, value: Value, depth: u32) -> Option<Value> {
        let (depth, is_exact) = (depth.checked_sub(1)?, self.never_wraps(value) || self.size(value) == 8);
        match self[value] {
            Node::Binary(op @ (Add | Subtract | Multiply), left, right) if is_exact => {
                let (left, right) = (self.in_longs(left, depth)?, self.in_longs(right, depth)?);
                Some(self.binary(op, left, right))
            }
            Node::Cast(operand) if self.size(value) == 8 && !self.is_float(operand) => self.in_longs(operand, depth),
            _ => Some(self.cast(value, TypeId::LONG)),
        }
    }

    /// Whether the program promises that its arithmetic in this value's type stays within range.
    pub fn never_wraps(&self, value: Value) -> bool {
        self.ty(value) == TypeId::INT && !self.context.knowledge.options.signed_overflow_wraps
    }

    pub(super) fn element(&mut self, pointer: Value, count: Value, stride: u64) -> Value {
        let count = self.index(count);
        let distance = self.with(Multiply, count, stride.into());
        self.offset(pointer, distance)
    }

    pub fn offset(&mut self, pointer: Value, distance: Value) -> Value {
        let (root, distance) = match self[pointer] {
            Node::Offset(root, earlier) => (root, self.binary(Add, earlier, distance)),
            _ => (pointer, distance),
        };
        if self.as_int(distance) == Some(0) { root } else { self.intern(Node::Offset(root, distance), self.ty(root)) }
    }

    pub fn root(&self, address: Value) -> Value {
        if let Node::Offset(root, _) = self[address] { root } else { address }
    }

    /// An address, as another and a constant distance from it.
    pub fn split_address(&mut self, address: Value) -> (Value, i64) {
        let Node::Offset(root, distance) = self[address] else { return (address, 0) };
        let (rest, constant) = self.split(distance);
        (rest.map_or(root, |rest| self.intern(Node::Offset(root, rest), self.ty(root))), constant as i64)
    }

    /// `left - right` in elements.
    pub fn difference(&mut self, left: Value, right: Value, stride: u64) -> Value {
        let [left, right] = [left, right].map(|pointer| self.cast(pointer, TypeId::LONG));
        let bytes = self.binary(Subtract, left, right);
        match stride.max(1) {
            stride if stride.is_power_of_two() => self.with(BinaryOp::ShiftRight, bytes, stride.ilog2().into()),
            stride => self.with(BinaryOp::Divide, bytes, stride.into()),
        }
    }
}
