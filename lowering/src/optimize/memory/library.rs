//! What the C standard promises of its library's functions.

use super::contents::Contents;
use crate::ir::{Call, Expr, ExprKind, Type, TypeId};
use crate::optimize::context::Context;

pub fn written_by(context: Context, call: &Call) -> Contents {
    let Some(function) = context.library_callee(call) else { return Contents::all() };
    let is_float = |ty| matches!(context.types[ty], Type::Float(_));
    let result = context.types.signature(call.signature).result;
    match function {
        "abs" | "labs" | "llabs" | "memchr" | "memcmp" | "strchr" | "strcmp" | "strlen" | "strncmp" | "isalnum"
        | "isalpha" | "isdigit" | "islower" | "ispunct" | "isspace" | "isupper" | "tolower" | "toupper" => {
            Contents::empty()
        }
        // A program that does without <cmath> may have a `log` or a `round` of another type.
        _ if !is_float(result) || !call.arguments.iter().all(|argument| is_float(argument.ty)) => Contents::all(),
        "fabs" | "fabsf" | "floor" | "floorf" | "ceil" | "ceilf" | "trunc" | "truncf" | "round" | "roundf" | "fmin"
        | "fminf" | "fmax" | "fmaxf" => Contents::empty(),
        "sqrt" | "sqrtf" | "sin" | "sinf" | "cos" | "cosf" | "tan" | "tanh" | "atan" | "atan2" | "exp" | "expf"
        | "log" | "logf" | "pow" | "powf" | "fmod" | "hypot" => Contents::ERRNO,
        _ => Contents::all(),
    }
}

/// Whether a call only computes: it is sure to return, and changes nothing but perhaps `errno`.
pub fn is_simple(context: Context, call: &Call) -> bool {
    !written_by(context, call).is_all()
}

/// Whether a call is of the library's plain `operator new` or `new[]`.
pub fn allocates(context: Context, call: &Call) -> bool {
    matches!(context.library_callee(call), Some("_Znwm" | "_Znam"))
}

/// The block, if the call is of the library's `operator delete` or `delete[]`, plain or sized.
pub fn freed_pointer<'c>(context: Context, call: &'c Call) -> Option<&'c Expr> {
    let name = context.library_callee(call)?;
    call.arguments.first().filter(|_| matches!(name, "_ZdlPv" | "_ZdlPvm" | "_ZdaPv" | "_ZdaPvm"))
}

/// The operand, if a call gives its absolute value.
pub fn magnitude_operand<'c>(context: Context, call: &'c Call) -> Option<&'c Expr> {
    let [operand] = call.arguments.as_slice() else { return None };
    let is_magnitude = match context.library_callee(call)? {
        "abs" | "labs" | "llabs" => context.types.is_signed(operand.ty),
        "fabs" | "fabsf" => matches!(context.types[operand.ty], Type::Float(_)),
        _ => false,
    };
    (is_magnitude && context.types.signature(call.signature).result == operand.ty).then_some(operand)
}

/// The result of a call, if that is known without making it.
pub fn result(context: Context, call: &Call) -> Option<Expr> {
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
