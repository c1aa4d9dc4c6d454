//! The operations that only the compiler can provide. A `__builtin_` twin of a C function is a plain call instead.

use super::expression::BinaryOperator;

/// Operands are prvalues, converted as the operation needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// The operands of these four are pointers to `__va_list_tag`. `VaArg` yields the expression's type.
    VaStart,
    VaEnd,
    VaCopy,
    VaArg,
    Unreachable,
    Trap,
    Alloca,
    /// True in constant evaluation, and false in generated code.
    IsConstantEvaluated,
    /// These three take an unsigned integer and yield an `int`.
    CountLeadingZeros,
    CountTrailingZeros,
    CountOnes,
    SwapBytes,
    /// `(left, right, result pointer)`, all of one integer type. It yields whether the operation overflowed.
    Overflowing(BinaryOperator),
    /// The atomic operations take a pointer to an integer or pointer first. All are sequentially consistent.
    AtomicLoad,
    AtomicStore,
    AtomicExchange,
    /// `(pointer, pointer to expected, desired)`, yielding `bool`.
    AtomicCompareExchange,
    /// `(pointer, operand)`. The operand of a pointer counts bytes.
    AtomicUpdate {
        operator: BinaryOperator,
        yields_old: bool,
    },
    AtomicFence,
}
