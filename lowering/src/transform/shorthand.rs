//! Small expressions that need nothing of the function being lowered.

use glassc_frontend::program::BinaryOperator;

use crate::ir::{BinaryOp, Expr, ExprKind, Intrinsic, TypeId, UnaryOp};

pub(crate) fn size(value: u64) -> Expr {
    Expr::int(value.into(), TypeId::SIZE)
}

pub(crate) fn long(value: i64) -> Expr {
    Expr::int(value.into(), TypeId::LONG)
}

pub(crate) fn int(value: impl Into<i128>) -> Expr {
    Expr::int(value.into(), TypeId::INT)
}

pub(crate) fn boolean(value: bool) -> Expr {
    Expr::int(value.into(), TypeId::BOOL)
}

/// What is left of a `void` expression whose work has been emitted.
pub(crate) fn nothing() -> Expr {
    int(0).cast(TypeId::VOID)
}

pub(crate) fn not(condition: Expr) -> Expr {
    match condition.kind {
        ExprKind::Unary(UnaryOp::Not, operand) => *operand,
        _ => Expr::new(ExprKind::Unary(UnaryOp::Not, Box::new(condition)), TypeId::BOOL),
    }
}

pub(crate) fn equals(value: Expr, constant: i128) -> Expr {
    let constant = Expr::int(constant, value.ty);
    value.binary(BinaryOp::Equal, constant)
}

pub(crate) fn intrinsic(intrinsic: Intrinsic, arguments: Vec<Expr>, ty: TypeId) -> Expr {
    Expr::new(ExprKind::Intrinsic(intrinsic, arguments), ty)
}

/// `size op constant`, worked out if it can be.
pub(crate) fn fold(left: Expr, op: BinaryOp, right: u64) -> Expr {
    match (left.as_int().map(|left| left as u64), op, right) {
        (_, BinaryOp::Multiply, 1) | (_, BinaryOp::Add | BinaryOp::Subtract, 0) => left,
        (Some(left), BinaryOp::Add, _) => size(left.wrapping_add(right)),
        (Some(left), BinaryOp::Subtract, _) => size(left.wrapping_sub(right)),
        (Some(left), BinaryOp::Multiply, _) => size(left.wrapping_mul(right)),
        _ => left.binary(op, size(right)),
    }
}

pub(crate) fn binary_op(operator: BinaryOperator) -> BinaryOp {
    match operator {
        BinaryOperator::Add => BinaryOp::Add,
        BinaryOperator::Subtract => BinaryOp::Subtract,
        BinaryOperator::Multiply => BinaryOp::Multiply,
        BinaryOperator::Divide => BinaryOp::Divide,
        BinaryOperator::Remainder => BinaryOp::Remainder,
        BinaryOperator::BitAnd => BinaryOp::And,
        BinaryOperator::BitOr => BinaryOp::Or,
        BinaryOperator::BitXor => BinaryOp::Xor,
        BinaryOperator::ShiftLeft => BinaryOp::ShiftLeft,
        BinaryOperator::ShiftRight => BinaryOp::ShiftRight,
        BinaryOperator::Equal => BinaryOp::Equal,
        BinaryOperator::NotEqual => BinaryOp::NotEqual,
        BinaryOperator::Less => BinaryOp::Less,
        BinaryOperator::Greater => BinaryOp::Greater,
        BinaryOperator::LessEqual => BinaryOp::LessEqual,
        BinaryOperator::GreaterEqual => BinaryOp::GreaterEqual,
    }
}
