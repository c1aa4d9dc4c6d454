//! What the C standard promises of its library's functions.

use super::contents::Contents;
use crate::ir::{Call, Expr, ExprKind, Intrinsic, Type, TypeId};
use crate::optimize::context::Context;

pub const BLOCK_MOVES: [&str; 2] = ["memcpy", "memset"];
/// The plain `operator new` and `new[]`.
pub const ALLOCATORS: [&str; 2] = ["_Znwm", "_Znam"];
/// `operator delete` and `delete[]`, plain and sized.
pub const DEALLOCATORS: [&str; 4] = ["_ZdlPv", "_ZdlPvm", "_ZdaPv", "_ZdaPvm"];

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

/// Whether a call gets a new block from the library.
pub fn allocates(context: Context, call: &Call) -> bool {
    manages_blocks(context, call, &ALLOCATORS)
}

/// The block that a call gives back to the library.
pub fn freed_pointer<'c>(context: Context, call: &'c Call) -> Option<&'c Expr> {
    call.arguments.first().filter(|_| manages_blocks(context, call, &DEALLOCATORS))
}

fn manages_blocks(context: Context, call: &Call, names: &[&str]) -> bool {
    !context.knowledge.defines_allocation && context.library_callee(call).is_some_and(|name| names.contains(&name))
}

/// The operation that does what a call of `memcpy` or `memset` does. `_FORTIFY_SOURCE` needs the call, to check it.
pub fn block_move(context: Context, call: &Call) -> Option<Intrinsic> {
    let [to, source, size] = call.arguments.as_slice() else { return None };
    let (intrinsic, has_its_source) = match context.library_callee(call)? {
        "memcpy" => (Intrinsic::MemoryCopy, context.is_pointer(source.ty)),
        "memset" => (Intrinsic::MemorySet, source.ty == TypeId::INT),
        _ => return None,
    };
    let is_usual = has_its_source && size.ty == TypeId::SIZE && context.is_pointer(to.ty);
    let returns_start = context.is_pointer(context.types.signature(call.signature).result);
    (is_usual && returns_start && context.module.fortify_level == 0).then_some(intrinsic)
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
