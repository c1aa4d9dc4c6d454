//! The `__builtin_` and `__atomic_` functions of GNU C++ that headers and programs rely on, by name.

use super::atomic_objects::ObjectOperation;
use super::classification::Classification;
use crate::c_functions::is_c_function;
use crate::program::{BinaryOperator, Builtin, CoroutineStep, SseOperation, Type};
use crate::type_trait::TypeTrait;

#[derive(Clone, Copy)]
pub(super) enum Known {
    Classify(Classification),
    AtomicObject(ObjectOperation),
    /// An operation whose operands and result have fixed types.
    Fixed(Builtin, Type, &'static [Type]),
    VariadicList(Builtin, usize),
    Overflowing(BinaryOperator),
    /// Counts bits of any unsigned type up to 64 bits, which is too few for `__has_builtin` to announce.
    Counting(Builtin),
    Atomic(Builtin),
    /// An atomic compare-and-exchange that takes the expected value itself.
    CompareAndSwap {
        yields_old: bool,
    },
    /// Atomically stores zero.
    Release,
    Shuffle,
    ShuffleByConstants,
    Sse(SseOperation),
    /// Yields its first operand.
    Identity,
    /// Only evaluates its first operand.
    Hint,
    Addressof,
    IsConstant,
    /// Always answers that the size is not known.
    ObjectSize,
    /// Yields its first operand as a `long`.
    Expect,
    Float(Type, SpecialFloat),
    SourceLocation,
    Line,
    File,
    Function,
}

#[derive(Clone, Copy)]
pub(super) enum SpecialFloat {
    Infinity,
    QuietNan,
    SignalingNan,
    LeastNormal,
}

/// Answers `__has_builtin`.
pub fn has_builtin(name: &str) -> bool {
    name.strip_prefix("__builtin_").is_some_and(is_c_function)
        || ["__make_integer_seq", "__type_pack_element", "__builtin_convertvector", "__builtin_bit_cast"]
            .contains(&name)
        || known(name).is_some_and(|known| !matches!(known, Known::Counting(_)))
        || TypeTrait::ALL.iter().any(|known| known.text() == name)
}

pub(super) fn known(name: &str) -> Option<Known> {
    if let Some(operation) = name.strip_prefix("__atomic_") {
        return atomic(operation).map(Known::Atomic).or(ObjectOperation::named(operation).map(Known::AtomicObject));
    }
    if let Some(operation) = name.strip_prefix("__sync_") {
        return match operation {
            "bool_compare_and_swap" => Some(Known::CompareAndSwap { yields_old: false }),
            "val_compare_and_swap" => Some(Known::CompareAndSwap { yields_old: true }),
            "lock_release" => Some(Known::Release),
            "synchronize" => Some(Known::Atomic(Builtin::AtomicFence)),
            "lock_test_and_set" => Some(Known::Atomic(Builtin::AtomicExchange)),
            _ => atomic(&operation.replacen("_and_", "_", 1)).map(Known::Atomic),
        };
    }
    let name = name.strip_prefix("__builtin_")?;
    if let Some(operation) = name.strip_prefix("ia32_") {
        return SseOperation::named(operation).map(Known::Sse);
    }
    let counting = |operation, stem: &str| {
        let operand: &[Type] = match name.strip_prefix(stem)? {
            "" => &[Type::UNSIGNED],
            "l" | "ll" => &[Type::UNSIGNED_LONG],
            _ => return None,
        };
        Some(Known::Fixed(operation, Type::INT, operand))
    };
    let float = |value, stem: &str| match name.strip_prefix(stem)? {
        "" => Some(Known::Float(Type::DOUBLE, value)),
        "f" => Some(Known::Float(Type::FLOAT, value)),
        "l" => Some(Known::Float(Type::LONG_DOUBLE, value)),
        "q" | "f128" => Some(Known::Float(Type::FLOAT128, value)),
        _ => None,
    };
    Some(match name {
        "va_start" => Known::VariadicList(Builtin::VaStart, 1),
        "va_end" => Known::VariadicList(Builtin::VaEnd, 1),
        "va_copy" => Known::VariadicList(Builtin::VaCopy, 2),
        "unreachable" => Known::Fixed(Builtin::Unreachable, Type::VOID, &[]),
        "trap" => Known::Fixed(Builtin::Trap, Type::VOID, &[]),
        "alloca" => Known::Fixed(Builtin::Alloca, Type::VOID_POINTER, &[Type::SIZE]),
        "is_constant_evaluated" => Known::Fixed(Builtin::IsConstantEvaluated, Type::BOOL, &[]),
        "coro_resume" => Known::Fixed(Builtin::Coroutine(CoroutineStep::Resume), Type::VOID, &[Type::VOID_POINTER]),
        "coro_destroy" => Known::Fixed(Builtin::Coroutine(CoroutineStep::Destroy), Type::VOID, &[Type::VOID_POINTER]),
        "coro_done" => Known::Fixed(Builtin::Coroutine(CoroutineStep::IsDone), Type::BOOL, &[Type::VOID_POINTER]),
        "coro_promise" => Known::Fixed(
            Builtin::Coroutine(CoroutineStep::Promise),
            Type::VOID_POINTER,
            &[Type::VOID_POINTER, Type::SIZE, Type::BOOL],
        ),
        "bswap16" => Known::Fixed(Builtin::SwapBytes, Type::UNSIGNED_SHORT, &[Type::UNSIGNED_SHORT]),
        "bswap32" => Known::Fixed(Builtin::SwapBytes, Type::UNSIGNED, &[Type::UNSIGNED]),
        "bswap64" => Known::Fixed(Builtin::SwapBytes, Type::UNSIGNED_LONG, &[Type::UNSIGNED_LONG]),
        "clzg" => Known::Counting(Builtin::CountLeadingZeros),
        "ctzg" => Known::Counting(Builtin::CountTrailingZeros),
        "popcountg" => Known::Counting(Builtin::CountOnes),
        "add_overflow" => Known::Overflowing(BinaryOperator::Add),
        "sub_overflow" => Known::Overflowing(BinaryOperator::Subtract),
        "mul_overflow" => Known::Overflowing(BinaryOperator::Multiply),
        "shuffle" => Known::Shuffle,
        "shufflevector" => Known::ShuffleByConstants,
        "expect" | "expect_with_probability" => Known::Expect,
        "launder" | "assume_aligned" => Known::Identity,
        "prefetch" => Known::Hint,
        "addressof" => Known::Addressof,
        "source_location" => Known::SourceLocation,
        "LINE" => Known::Line,
        "FILE" => Known::File,
        "FUNCTION" => Known::Function,
        "constant_p" => Known::IsConstant,
        "object_size" | "dynamic_object_size" => Known::ObjectSize,

        _ => {
            return counting(Builtin::CountLeadingZeros, "clz")
                .or(counting(Builtin::CountTrailingZeros, "ctz"))
                .or(counting(Builtin::CountOnes, "popcount"))
                .or(Classification::named(name).map(Known::Classify))
                .or(float(SpecialFloat::Infinity, "inf"))
                .or(float(SpecialFloat::Infinity, "huge_val"))
                .or(float(SpecialFloat::QuietNan, "nan"))
                .or(float(SpecialFloat::SignalingNan, "nans"));
        }
    })
}

fn atomic(operation: &str) -> Option<Builtin> {
    let (name, yields_old) = match operation {
        "load_n" => return Some(Builtin::AtomicLoad),
        "store_n" => return Some(Builtin::AtomicStore),
        "exchange_n" => return Some(Builtin::AtomicExchange),
        "compare_exchange_n" => return Some(Builtin::AtomicCompareExchange),
        "thread_fence" | "signal_fence" => return Some(Builtin::AtomicFence),
        _ => operation
            .strip_prefix("fetch_")
            .map(|name| (name, true))
            .or(operation.strip_suffix("_fetch").map(|name| (name, false)))?,
    };
    let operator = match name {
        "add" => BinaryOperator::Add,
        "sub" => BinaryOperator::Subtract,
        "and" => BinaryOperator::BitAnd,
        "or" => BinaryOperator::BitOr,
        "xor" => BinaryOperator::BitXor,
        "nand" => return Some(Builtin::AtomicNand { yields_old }),
        _ => return None,
    };
    Some(Builtin::AtomicUpdate { operator, yields_old })
}
