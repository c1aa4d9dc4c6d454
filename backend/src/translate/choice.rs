//! The values of `?:`, `&&` and `||`: by a branch, or without one where evaluating both sides is cheap and harmless.

use cranelift_codegen::ir::types::I8;
use cranelift_codegen::ir::{InstBuilder, Value};
use glassc_lowering::ir::{BinaryOp, Expr, ExprKind, LogicalOp, PlaceKind, Type};

use super::Translator;
use super::place::Storage;
use super::scalar::Scalar;

/// How many operations may be wasted to avoid a branch.
const SPECULATION_BUDGET: u32 = 6;

impl<'a> Translator<'_, 'a> {
    /// `condition ? arm(true) : arm(false)`
    fn merge(&mut self, condition: &'a Expr, result: Scalar, mut arm: impl FnMut(&mut Self, bool) -> Value) -> Value {
        let [then, otherwise, after] = [(); 3].map(|()| self.emit.new_block());
        let merged = self.emit.append_block_param(after, result.machine_type());
        self.branch(condition, then, otherwise);
        for (block, outcome) in [(then, true), (otherwise, false)] {
            self.emit.enter(block);
            let value = arm(self, outcome);
            self.emit.jump(after, &[value]);
        }
        self.emit.enter(after);
        merged
    }

    pub(super) fn logical(&mut self, whole: &'a Expr, op: LogicalOp, left: &'a Expr, right: &'a Expr) -> Value {
        if !self.is_worth_speculating(left, &[right], SPECULATION_BUDGET) {
            return self.merge(whole, Scalar::Bool, |this, outcome| this.emit.integer(I8, outcome.into()));
        }
        let (left, right) = (self.scalar(left), self.scalar(right));
        self.emit.binary(if op == LogicalOp::And { BinaryOp::And } else { BinaryOp::Or }, Scalar::Bool, left, right)
    }

    pub(super) fn conditional(&mut self, condition: &'a Expr, then: &'a Expr, otherwise: &'a Expr) -> Value {
        let result = self.scalar_of(then);
        // The processor has no conditional move for floating values, but Cranelift recognises `min` and `max`.
        let budget = match result {
            Scalar::Bool | Scalar::Int { .. } => Some(SPECULATION_BUDGET),
            Scalar::Float(_) => matches!(condition.kind, ExprKind::Binary(..) | ExprKind::Read(_)).then_some(0),
            Scalar::Extended | Scalar::Quad | Scalar::Vector { .. } => None,
        };
        if !budget.is_some_and(|budget| self.is_worth_speculating(condition, &[then, otherwise], budget)) {
            return self.merge(condition, result, |this, outcome| this.scalar(if outcome { then } else { otherwise }));
        }
        let [condition, then, otherwise] = [condition, then, otherwise].map(|operand| self.scalar(operand));
        self.emit.ins().select(condition, then, otherwise)
    }

    /// Whether the expressions are cheap, and harmless to evaluate when they are not asked for.
    fn is_worth_speculating(&self, condition: &Expr, exprs: &[&Expr], mut budget: u32) -> bool {
        exprs.iter().all(|expr| self.is_compared_by(condition, expr) || self.speculate(expr, &mut budget))
    }

    /// What the condition has just evaluated costs nothing more. The optimiser leaves no side effects in either.
    fn is_compared_by(&self, condition: &Expr, expr: &Expr) -> bool {
        let ExprKind::Binary(_, left, right) = &condition.kind else { return false };
        let is_same = |operand: &Expr| operand == expr || matches!(&operand.kind, ExprKind::Cast(it) if **it == *expr);
        self.unit.options.optimize && !self.usage.calls_setjmp && (is_same(left) || is_same(right))
    }

    fn speculate(&self, expr: &Expr, budget: &mut u32) -> bool {
        let is_floating = |expr: &Expr| matches!(self.types[expr.ty], Type::Float(_));
        let operands = match &expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => return true,
            ExprKind::Read(place) => {
                let PlaceKind::Local(local) = place.kind else { return false };
                return matches!(self.locals[local], Some(Storage::Value(_) | Storage::Variable(_)));
            }
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, dividend, divisor) => {
                if divisor.as_int().is_none_or(|divisor| divisor <= 0 || divisor.count_ones() != 1) {
                    return false;
                }
                // A few shifts.
                *budget = budget.saturating_sub(2);
                [Some(dividend), None, None]
            }
            // These could raise a floating-point exception that the program does not.
            ExprKind::Binary(..) | ExprKind::Cast(_) if is_floating(expr) => return false,
            ExprKind::Cast(operand) if is_floating(operand) => return false,
            ExprKind::Unary(_, operand) | ExprKind::Cast(operand) => [Some(operand), None, None],
            ExprKind::Binary(_, left, right)
            | ExprKind::Logical(_, left, right)
            | ExprKind::PointerAdd(left, right)
            | ExprKind::ByteOffset(left, right) => [Some(left), Some(right), None],
            ExprKind::Conditional(condition, then, otherwise) => [Some(condition), Some(then), Some(otherwise)],
            _ => return false,
        };
        let Some(left_over) = budget.checked_sub(1) else { return false };
        *budget = left_over;
        operands.into_iter().flatten().all(|it| self.types.size(it.ty) <= 8 && self.speculate(it, budget))
    }
}
