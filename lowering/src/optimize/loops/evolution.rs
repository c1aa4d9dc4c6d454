//! How does this change in the loop? Every pass that needs more than "not at all" asks here.
//!
//! ```text
//! for (; i < n; i = i + 2)        n               is fixed
//!     s = s + a[i * n];           i               steps by 2
//!                                 &a[i * n]       steps by 8 * n bytes
//!                                 s, a[i * n]     vary
//! ```
//!
//! A value that steps is `first + round * step`, modulo the size of its type.

use rustc_hash::FxHashMap;

use crate::ir::{BinaryOp, TypeId, UnaryOp};
use crate::optimize::values::{Node, Value, Values};

pub struct Evolution<'a> {
    pub values: Values<'a>,
    /// For each `Initial` or `Load` that a round replaces, its successor.
    successors: FxHashMap<Value, Value>,
    fixed: FxHashMap<Value, bool>,
    steps: FxHashMap<Value, Option<Step>>,
    /// The narrow integers that have been taken not to wrap, for the sake of a step that is not `is_sure`.
    pub unproven: Vec<Value>,
}

#[derive(Clone, Copy)]
pub struct Step {
    /// A fixed `long`. For an address it is in bytes.
    pub amount: Value,
    pub is_sure: bool,
}

impl<'a> Evolution<'a> {
    pub fn new(values: Values<'a>, mut successors: FxHashMap<Value, Value>) -> Self {
        successors.retain(|start, end| start != end);
        Self { values, successors, fixed: FxHashMap::default(), steps: FxHashMap::default(), unproven: Vec::new() }
    }

    /// Whether it is the same in every round. A load is, unless a store by another address reaches it.
    pub fn is_fixed(&mut self, value: Value) -> bool {
        if let Some(&known) = self.fixed.get(&value) {
            return known;
        }
        let node = self.values[value];
        // C has no operator that clears the sign of a floating zero or a NaN, so that is never done ahead.
        let clears_sign = matches!(node, Node::Magnitude(_)) && self.values.is_float(value);
        let is_fixed = !matches!(node, Node::Unknown(_))
            && !clears_sign
            && !self.successors.contains_key(&value)
            && node.operands().into_iter().all(|operand| self.is_fixed(operand));
        self.fixed.insert(value, is_fixed);
        is_fixed
    }

    pub fn step(&mut self, value: Value) -> Option<Step> {
        if let Some(&known) = self.steps.get(&value) {
            return known;
        }
        let step = self.find_step(value);
        self.steps.insert(value, step);
        step
    }

    /// The step nearest to zero, if that is a constant.
    pub fn constant_step(&mut self, value: Value) -> Option<i64> {
        let (amount, unused) = (self.step(value)?.amount, 64 - 8 * self.values.size(value));
        Some((self.values.as_int(amount)? as i64) << unused >> unused)
    }

    fn find_step(&mut self, value: Value) -> Option<Step> {
        if self.is_fixed(value) {
            return Some(Step { amount: self.values.long(0), is_sure: true });
        }
        match self.values[value] {
            _ if self.values.is_float(value) || self.values.ty(value) == TypeId::BOOL => None,
            Node::Initial(_) => Some(Step { amount: self.advance(value, self.successors[&value])?, is_sure: true }),
            Node::Offset(left, right) => self.combined(BinaryOp::Add, left, right),
            Node::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) => self.combined(op, left, right),
            Node::Binary(BinaryOp::Multiply, left, right) => {
                let (moving, factor) = if self.is_fixed(right) { (left, right) } else { (right, left) };
                let step = self.step(moving).filter(|_| self.is_fixed(factor))?;
                let factor = self.values.cast(factor, TypeId::LONG);
                Some(Step { amount: self.values.binary(BinaryOp::Multiply, step.amount, factor), ..step })
            }
            Node::Unary(UnaryOp::Negate, operand) => {
                let step = self.step(operand)?;
                Some(Step { amount: self.values.unary(UnaryOp::Negate, step.amount), ..step })
            }
            Node::Cast(operand) => {
                let is_exact = matches!(self.values[operand], Node::Initial(_)) && self.values.never_wraps(operand);
                if is_exact || self.values.size(value) <= self.values.size(operand) {
                    return self.step(operand).filter(|_| !self.values.is_float(operand));
                }
                let amount = self.constant_step(operand)?;
                self.unproven.push(operand);
                Some(Step { amount: self.values.long(amount), is_sure: false })
            }
            _ => None,
        }
    }

    fn combined(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Step> {
        let (left, right) = (self.step(left)?, self.step(right)?);
        Some(Step { amount: self.values.binary(op, left.amount, right.amount), is_sure: left.is_sure && right.is_sure })
    }

    /// The fixed amount by which `end` exceeds a variable's `start`.
    fn advance(&mut self, start: Value, end: Value) -> Option<Value> {
        let node = self.values[end];
        let (op, earlier, amount) = match node {
            _ if end == start => return Some(self.values.long(0)),
            Node::Offset(root, distance) => (BinaryOp::Add, root, distance),
            Node::Binary(BinaryOp::Add, left, right) if self.is_fixed(left) => (BinaryOp::Add, right, left),
            Node::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) => (op, left, right),
            _ => return None,
        };
        let earlier = self.is_fixed(amount).then(|| self.advance(start, earlier))??;
        let amount = self.values.index(amount);
        Some(self.values.binary(op, earlier, amount))
    }

    /// What a round adds to a variable modulo its size, also by way of a wider type.
    pub fn wrapping_step(&mut self, start: Value) -> Option<Value> {
        let end = *self.successors.get(&start)?;
        let is_integer = |values: &Values, it| !values.is_float(it) && values.ty(it) != TypeId::BOOL;
        match self.values[end] {
            Node::Cast(wide) if [end, wide].into_iter().all(|it| is_integer(&self.values, it)) => {
                let widened = self.values.cast(start, self.values.ty(wide));
                self.advance(widened, wide).filter(|_| self.values.size(wide) >= self.values.size(end))
            }
            _ => self.step(start).map(|step| step.amount),
        }
    }

    /// The number of rounds, as a `size_t`, after which a counter that rises by one has reached a fixed bound.
    pub fn exact_rounds_while(&mut self, condition: Value) -> Option<Value> {
        let Node::Binary(BinaryOp::Less, counter, bound) = self.values[condition] else { return None };
        let is_plain = matches!(self.values[counter], Node::Initial(_)) && self.is_fixed(bound);
        (is_plain && self.constant_step(counter)? == 1).then(|| self.rounds_below(counter, bound, false))?
    }

    /// A number of rounds, as a `size_t`, in all of which a condition is sure to hold. It may hold for longer.
    pub fn rounds_while(&mut self, condition: Value) -> Option<Value> {
        if self.is_fixed(condition) {
            let [all, none] = [-1, 0].map(|count| self.values.int(count, TypeId::SIZE));
            return Some(self.values.select(condition, all, none));
        }
        let (low, high, is_inclusive) = match self.values[condition] {
            Node::Binary(BinaryOp::Less, low, high) => (low, high, false),
            Node::Unary(UnaryOp::Not, opposite) => match self.values[opposite] {
                Node::Binary(BinaryOp::Less, high, low) => (low, high, true),
                Node::Binary(BinaryOp::Equal, left, right) => {
                    let rises = self.constant_step(left)? > self.constant_step(right)?;
                    if rises { (left, right, false) } else { (right, left, false) }
                }
                _ => return None,
            },
            _ => return None,
        };
        self.rounds_below(low, high, is_inclusive)
    }

    /// Likewise, for as long as an integer stays within its type.
    pub fn rounds_without_wrapping(&mut self, value: Value) -> Option<Value> {
        let (ty, rises) = (self.values.ty(value), self.constant_step(value)? > 0);
        let limits = self.values.limits(ty);
        let [least, greatest] = [*limits.start(), *limits.end()].map(|limit| self.values.int(limit, ty));
        if rises { self.rounds_below(value, greatest, true) } else { self.rounds_below(least, value, true) }
    }

    /// The two only come closer, so neither wraps before they meet.
    fn rounds_below(&mut self, low: Value, high: Value, is_inclusive: bool) -> Option<Value> {
        let (rise, fall) = (self.constant_step(low)?, self.constant_step(high)?.checked_neg()?);
        let speed = rise.checked_add(fall).filter(|&speed| rise >= 0 && fall >= 0 && speed > 0)?;
        let values = &mut self.values;
        let is_below = values.binary(BinaryOp::Less, low, high);
        let [low, high] = [low, high].map(|end| values.cast(end, TypeId::SIZE));
        let gap = values.binary(BinaryOp::Subtract, high, low);
        let rounds = values.with(BinaryOp::Divide, gap, speed.into());
        let rounds = values.with(BinaryOp::Add, rounds, is_inclusive.into());
        let none = values.int(0, TypeId::SIZE);
        Some(values.select(is_below, rounds, none))
    }
}
