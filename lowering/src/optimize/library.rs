//! What the C standard promises of its library's functions.

use super::contents::Contents;
use super::context::Context;
use crate::ir::{Call, Expr, ExprKind, TypeId};

pub(super) fn written_by(function: &str) -> Contents {
    match function {
        "abs" | "labs" | "llabs" | "fabs" | "fabsf" | "floor" | "floorf" | "ceil" | "ceilf" | "trunc" | "truncf"
        | "round" | "roundf" | "fmin" | "fminf" | "fmax" | "fmaxf" | "memchr" | "memcmp" | "strchr" | "strcmp"
        | "strlen" | "strncmp" | "isalnum" | "isalpha" | "isdigit" | "islower" | "ispunct" | "isspace" | "isupper"
        | "tolower" | "toupper" => Contents::empty(),
        "sqrt" | "sqrtf" | "sin" | "sinf" | "cos" | "cosf" | "tan" | "tanh" | "atan" | "atan2" | "exp" | "expf"
        | "log" | "logf" | "pow" | "powf" | "fmod" | "hypot" => Contents::ERRNO,
        _ => Contents::all(),
    }
}

/// Whether a call only computes: it is sure to return, and changes nothing but perhaps `errno`.
pub(super) fn is_simple(context: Context, call: &Call) -> bool {
    context.library_callee(call).is_some_and(|function| !written_by(function).is_all())
}

/// The result of a call, if that is known without making it.
pub(super) fn result(context: Context, call: &Call) -> Option<Expr> {
    let [text] = call.arguments.as_slice() else { return None };
    let literal = match &text.kind {
        ExprKind::Cast(operand) => &operand.kind,
        other => other,
    };
    match literal {
        ExprKind::String(string) if context.library_callee(call) == Some("strlen") => {
            Some(Expr::int(string.bytes.iter().position(|&byte| byte == 0)? as i128, TypeId::SIZE))
        }
        _ => None,
    }
}
