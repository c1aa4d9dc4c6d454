//! Slips of the pen in expressions.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::program::*;

impl Checker<'_> {
    pub(super) fn suspicious_operands(&mut self, expr: &Expr) {
        let (ExprKind::Binary(operator, left, right) | ExprKind::Update { operator, target: left, value: right, .. }) =
            &expr.kind
        else {
            return;
        };
        let is_literal = |operand: &Expr| matches!(operand.unconverted().kind, ExprKind::String(_));
        match operator {
            BinaryOperator::Divide | BinaryOperator::Remainder if matches!(right.kind, ExprKind::Integer(0)) => {
                self.warn(Diagnostic::warning("div-by-zero", expr.span, "this divides by zero"));
            }
            BinaryOperator::Equal | BinaryOperator::NotEqual
                if (is_literal(left) || is_literal(right))
                    && ![left, right].iter().any(|side| matches!(side.kind, ExprKind::Zero)) =>
            {
                self.warn(
                    Diagnostic::warning("address", expr.span, "this compares addresses, not text")
                        .help("use 'strcmp' or 'std::string'"),
                );
            }
            _ => {}
        }
    }

    /// `printf("%s", text)`
    pub(super) fn string_as_variadic_argument(&mut self, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && let Callee::Function(function) = call.callee
            && self.program[function].is(FunctionProperties::EXTERN_C)
            && let Some(extra) = call.arguments.get(self.program.signature(function).parameters.len()..)
            && let Some(string) = extra.iter().find(|argument| self.library_name(argument.ty) == Some("basic_string"))
        {
            let message =
                format!("'{}' is a C function, and does not know what a 'std::string' is", self.name_of(function));
            self.warn(Diagnostic::warning("format", string.span, message).help("'.c_str()' gives its characters"));
        }
    }
}
