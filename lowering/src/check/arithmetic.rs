//! The user's arithmetic on integers, where C++ leaves the result undefined [expr.pre], [expr.mul], [expr.shift].
//!
//! ```text
//! a + b      (__builtin_add_overflow(a, b, &unused) && overflow(a, '+', b, 32, &site), a + b)
//! a / b      (b == 0 && division_by_zero(&site), ..., a / b)
//! ```

use super::{Checker, address, after_steps, is_simple, parts, take, when};
use crate::ir::{BinaryOp, Expr, ExprKind, Intrinsic, LogicalOp, PlaceKind, Type, TypeId, UnaryOp};
use crate::transform::shorthand::{equals, intrinsic, size};
use crate::unit::Runtime;

impl Checker<'_, '_> {
    pub(super) fn check_operation(&mut self, expr: &mut Expr) {
        let (ty, mut steps) = (expr.ty, Vec::new());
        match &mut expr.kind {
            ExprKind::Binary(op, left, right) if self.can_fail(*op, ty, right) => {
                if !(is_simple(left) && is_simple(right)) {
                    self.hoist(left, &mut steps);
                    self.hoist(right, &mut steps);
                }
                self.require_defined(left, *op, right, &mut steps);
            }
            ExprKind::Unary(UnaryOp::Negate, operand) if self.can_fail(BinaryOp::Subtract, ty, operand) => {
                self.hoist(operand, &mut steps);
                self.require_defined(&Expr::int(0, ty), BinaryOp::Subtract, operand, &mut steps);
            }
            _ => return,
        }
        *expr = after_steps(steps, take(expr));
    }

    /// `place op= value`
    pub(super) fn check_updating_operation(&mut self, expr: &mut Expr) {
        let ExprKind::Update(update) = &mut expr.kind else { return };
        let (op, ty, mut steps) = (update.op, update.operation_type, Vec::new());
        if !self.can_fail(op, ty, &update.value) || self.is_bit_field(&update.place) || update.place.volatile {
            return;
        }
        self.hoist(&mut update.value, &mut steps);
        if !matches!(update.place.kind, PlaceKind::Local(_) | PlaceKind::Global(_)) {
            let mut pointer = address(update.place.clone()).cast(self.unit.module.types.pointer_to(update.place.ty));
            self.hoist(&mut pointer, &mut steps);
            update.place.kind = PlaceKind::Deref(Box::new(pointer));
        }
        self.require_defined(&update.place.clone().read().cast(ty), op, &update.value, &mut steps);
        *expr = after_steps(steps, take(expr));
    }

    fn can_fail(&self, op: BinaryOp, ty: TypeId, right: &Expr) -> bool {
        let Type::Int(kind) = self.types()[ty] else { return false };
        let can_overflow = kind.is_signed() && !self.unit.options.signed_overflow_wraps;
        let can_fail = match op {
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply => can_overflow,
            BinaryOp::Divide | BinaryOp::Remainder => right.as_int().is_none_or(|divisor| divisor <= 0),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                right.as_int().is_none_or(|count| !(0..8 * i128::from(kind.size())).contains(&count))
            }
            _ => false,
        };
        can_fail && kind.size() <= 8 && self.frame.is_some() && self.is_enabled(parts::UNDEFINED)
    }

    /// The operands can be evaluated again.
    fn require_defined(&mut self, left: &Expr, op: BinaryOp, right: &Expr, steps: &mut Vec<Expr>) {
        let (ty, site) = (left.ty, self.site(self.span.into()));
        let width = 8 * self.types().size(ty);
        let (bits, wide_right) = (Expr::int(width.into(), TypeId::INT), right.clone().cast(TypeId::LONG));
        let mut unless = |checker: &mut Self, is_bad: Expr, hook, arguments: &[Expr]| {
            let arguments = arguments.iter().chain([&site]).cloned().collect();
            steps.push(when(is_bad, checker.hook(hook, arguments)));
        };
        let (overflows, symbol) = match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                let is_bad = right.clone().cast(TypeId::SIZE).binary(BinaryOp::GreaterEqual, size(width));
                return unless(self, is_bad, Runtime::BadShift, &[wide_right, bits]);
            }
            BinaryOp::Divide | BinaryOp::Remainder => {
                unless(self, equals(right.clone(), 0), Runtime::DivisionByZero, &[]);
                if !self.types().is_signed(ty) {
                    return;
                }
                (equals(right.clone(), -1).logical(LogicalOp::And, equals(left.clone(), -1 << (width - 1))), b'/')
            }
            _ => {
                let unused = self.unused.take().unwrap_or_else(|| self.temporary("unused", TypeId::LONG));
                let result = address(self.unused.insert(unused).clone()).cast(self.unit.module.types.pointer_to(ty));
                let symbol = if op == BinaryOp::Add {
                    b'+'
                } else if op == BinaryOp::Subtract {
                    b'-'
                } else {
                    b'*'
                };
                (intrinsic(Intrinsic::Overflow(op), vec![left.clone(), right.clone(), result], TypeId::BOOL), symbol)
            }
        };
        let symbol = Expr::int(symbol.into(), TypeId::INT);
        unless(self, overflows, Runtime::Overflow, &[left.clone().cast(TypeId::LONG), symbol, wide_right, bits]);
    }
}
