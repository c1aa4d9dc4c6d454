//! The operations that only the compiler can provide. A `__builtin_` twin of a C function is a plain call instead.

use super::expression::BinaryOperator;
use super::ids::VariableId;
use super::sse::SseOperation;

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
    Coroutine(CoroutineStep),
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
    /// `(pointer, operand)`, storing `~(old & operand)`.
    AtomicNand {
        yields_old: bool,
    },
    /// `(pointer, expected, desired)`, yielding the value that was found.
    AtomicCompareAndSwap,
    AtomicFence,
    /// A complex number or a vector, from a value for each of its lanes.
    Lanes,
    /// `(mask, then, otherwise)`: each lane from the first vector where the mask's has all bits set.
    SelectLanes,
    /// `(first, second, indices)`: the lanes of two vectors, as if in one array, at each index modulo its length.
    Shuffle,
    Sse(SseOperation),
    /// One of `Program::assemblies`. It takes a pointer to each operand.
    Assembly(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoroutineStep {
    /// `(awaiter, await_ready(), await_suspend(handle))`. The first is a glvalue, which the variable denotes from then
    /// on. The last is `void`, a `bool`, or the address of the coroutine that is to run next.
    Await {
        awaiter: VariableId,
        is_final: bool,
    },
    FrameSize,
    /// The `void *` that a handle to this coroutine holds.
    OwnHandle,
    /// Runs the coroutine for the first time.
    Start,
    /// The coroutine counts as done, with no locals left, in case `unhandled_exception` throws.
    Abandon,
    /// These three take the address that a handle holds.
    Resume,
    Destroy,
    IsDone,
    /// `(address, alignment, is_from_promise)`: from a handle's address to its promise, or back.
    Promise,
}
