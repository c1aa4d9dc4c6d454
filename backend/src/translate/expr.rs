//! Expressions, evaluated for a scalar value, for a branch, or for their effects alone.

use cranelift_codegen::ir::{Block, InstBuilder, Value};
use glassc_lowering::ir::{Expr, ExprKind, LogicalOp, PlaceKind, Type, TypeId, UnaryOp, Update, UpdateForm};

use super::Translator;
use super::scalar::Scalar;
use crate::reference::Reference;

impl<'a> Translator<'_, 'a> {
    pub(super) fn scalar(&mut self, expr: &'a Expr) -> Value {
        match &expr.kind {
            ExprKind::Int(value) => self.emit.constant(self.scalar_of(expr).machine_type(), *value as u128),
            ExprKind::Float(bits) => self.emit.constant(self.scalar_of(expr).machine_type(), *bits),
            ExprKind::String(string) => self.emit.string_address(string),
            ExprKind::Function(function) => self.emit.symbol_address(Reference::Function(*function)),
            ExprKind::Aggregate(_) => unreachable!("an aggregate is not a scalar"),
            ExprKind::Read(place) => {
                let lvalue = self.lvalue(place);
                self.read(lvalue, place.ty)
            }
            ExprKind::Address(_) | ExprKind::PointerAdd(..) | ExprKind::ByteOffset(..) => {
                let address = self.pointee(expr);
                self.emit.pointer(address)
            }
            ExprKind::Unary(op, operand) => {
                let value = self.scalar(operand);
                self.emit.unary(*op, self.scalar_of(operand), value)
            }
            ExprKind::Binary(op, left, right) if let Some(divisor) = self.awkward_divisor(*op, right) => {
                let dividend = self.scalar(left);
                divisor.apply(&mut self.emit, *op, dividend)
            }
            ExprKind::Binary(op, left, right) => {
                let (left_value, right_value) = (self.scalar(left), self.scalar(right));
                self.emit.binary(*op, self.scalar_of(left), left_value, right_value)
            }
            ExprKind::Cast(operand) => {
                let value = self.scalar(operand);
                self.convert(value, operand.ty, expr.ty)
            }
            ExprKind::Logical(op, left, right) => self.logical(expr, *op, left, right),
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise),
            ExprKind::Comma(first, second) => {
                self.effects(first);
                self.scalar(second)
            }
            ExprKind::Assign(place, value) => {
                let value = self.scalar(value);
                if let PlaceKind::Local(local) = place.kind {
                    self.bind(local, value);
                    return value;
                }
                let lvalue = self.lvalue(place);
                self.write(lvalue, place.ty, value)
            }
            ExprKind::Update(update) => self.update(update),
            ExprKind::PointerDifference(left, right) => self.pointer_difference(left, right),
            ExprKind::Call(call) => {
                let results = self.call(call, None);
                self.join_scalar(&results)
            }
            ExprKind::Intrinsic(intrinsic, arguments) => match self.intrinsic(*intrinsic, arguments, expr.ty) {
                Some(value) => value,
                None => self.emit.constant(self.scalar_of(expr).machine_type(), 0),
            },
        }
    }

    pub(super) fn scalar_of(&self, expr: &Expr) -> Scalar {
        Scalar::of(self.types, expr.ty)
    }

    /// Evaluates an expression of any type, and drops its value.
    pub(super) fn effects(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => {}
            ExprKind::Cast(operand) => self.effects(operand),
            ExprKind::Comma(first, second) => {
                self.effects(first);
                self.effects(second);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.either(condition, |this| this.effects(then), |this| this.effects(otherwise));
            }
            ExprKind::Read(place) if !place.volatile || expr.ty == TypeId::VOID => drop(self.lvalue(place)),
            ExprKind::Call(call) => drop(self.call(call, None)),
            _ if self.types.is_aggregate(expr.ty) => drop(self.record(expr)),
            ExprKind::Intrinsic(intrinsic, arguments) => drop(self.intrinsic(*intrinsic, arguments, expr.ty)),
            _ => drop(self.scalar(expr)),
        }
    }

    /// Ends the current block with a jump that depends on a `bool`.
    pub(super) fn branch(&mut self, condition: &'a Expr, then: Block, otherwise: Block) {
        match &condition.kind {
            _ if self.emit.is_unreachable() => self.emit.abandon_block(),
            ExprKind::Int(value) => self.emit.jump(if *value != 0 { then } else { otherwise }, &[]),
            ExprKind::Unary(UnaryOp::Not, operand) => self.branch(operand, otherwise, then),
            ExprKind::Comma(first, second) => {
                self.effects(first);
                self.branch(second, then, otherwise);
            }
            ExprKind::Logical(op, left, right) => {
                let undecided = self.emit.new_block();
                match op {
                    LogicalOp::And => self.branch(left, undecided, otherwise),
                    LogicalOp::Or => self.branch(left, then, undecided),
                }
                self.emit.enter(undecided);
                self.branch(right, then, otherwise);
            }
            ExprKind::Conditional(first, if_so, if_not) => {
                let blocks = [(); 2].map(|()| self.emit.new_block());
                self.branch(first, blocks[0], blocks[1]);
                for (block, second) in blocks.into_iter().zip([if_so, if_not]) {
                    self.emit.enter(block);
                    self.branch(second, then, otherwise);
                }
            }
            ExprKind::Cast(operand) if matches!(self.scalar_of(operand), Scalar::Int { .. }) => {
                let value = self.scalar(operand);
                self.emit.branch(value, then, otherwise);
            }
            _ => {
                let value = self.scalar(condition);
                self.emit.branch(value, then, otherwise);
            }
        }
    }

    /// Runs one of two pieces of code, and goes on after both.
    pub(super) fn either(
        &mut self,
        condition: &'a Expr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let [then_block, otherwise_block, after] = [(); 3].map(|()| self.emit.new_block());
        self.branch(condition, then_block, otherwise_block);
        self.emit.enter(then_block);
        then(self);
        self.emit.jump(after, &[]);
        self.emit.enter(otherwise_block);
        otherwise(self);
        self.emit.jump(after, &[]);
        self.emit.enter(after);
    }

    fn update(&mut self, update: &'a Update) -> Value {
        let Update { place, op, value, operation_type, form } = update;
        let operand = match self.types[*operation_type] {
            Type::Pointer { .. } => self.distance(value, self.stride(*operation_type)),
            _ => self.scalar(value),
        };
        let lvalue = self.lvalue(place);
        let old = self.read(lvalue, place.ty);
        let widened = self.convert(old, place.ty, *operation_type);
        let result = self.emit.binary(*op, Scalar::of(self.types, *operation_type), widened, operand);
        let result = self.convert(result, *operation_type, place.ty);
        let new = self.write(lvalue, place.ty, result);
        if *form == UpdateForm::Postfix { old } else { new }
    }

    /// The division is exact, so it is a shift and a multiplication by the inverse of an odd number modulo 2^64.
    fn pointer_difference(&mut self, left: &'a Expr, right: &'a Expr) -> Value {
        let stride = self.stride(left.ty).max(1);
        let (left, right) = (self.scalar(left), self.scalar(right));
        let mut count = self.emit.ins().isub(left, right);
        let twos = stride.trailing_zeros();
        if twos > 0 {
            count = self.emit.ins().sshr_imm_u(count, i64::from(twos));
        }
        let odd = stride >> twos;
        if odd > 1 {
            // Each step of Newton's method doubles the number of correct bits, starting from three.
            let inverse = (0..5).fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))));
            count = self.emit.ins().imul_imm_s(count, inverse as i64);
        }
        count
    }
}
