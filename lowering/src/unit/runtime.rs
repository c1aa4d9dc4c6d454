//! The functions of the C++ run-time library that lowered code calls.

use super::Unit;
use crate::ir::{Function, Linkage, Span, TypeId};

macro_rules! runtime_functions {
    ($($name:ident = $symbol:literal ($($parameter:ident),*) -> $result:ident, $exit:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Runtime { $($name,)* }

        impl Runtime {
            fn describe(self) -> (&'static str, &'static [TypeId], TypeId, Exit) {
                match self {
                    $(Self::$name => ($symbol, &[$(TypeId::$parameter),*], TypeId::$result, Exit::$exit),)*
                }
            }
        }
    };
}

#[derive(PartialEq)]
enum Exit {
    Returns,
    ReturnsOrThrows,
    Throws,
    Aborts,
}

runtime_functions! {
    AllocateException = "__cxa_allocate_exception" (SIZE) -> VOID_POINTER, Returns;
    FreeException = "__cxa_free_exception" (VOID_POINTER) -> VOID, Returns;
    Throw = "__cxa_throw" (VOID_POINTER, VOID_POINTER, VOID_POINTER) -> VOID, Throws;
    Rethrow = "__cxa_rethrow" () -> VOID, Throws;
    GetException = "__cxa_get_exception_ptr" (VOID_POINTER) -> VOID_POINTER, Returns;
    BeginCatch = "__cxa_begin_catch" (VOID_POINTER) -> VOID_POINTER, Returns;
    EndCatch = "__cxa_end_catch" () -> VOID, ReturnsOrThrows;
    BadCast = "__cxa_bad_cast" () -> VOID, Throws;
    BadTypeid = "__cxa_bad_typeid" () -> VOID, Throws;
    BadArrayLength = "__cxa_throw_bad_array_new_length" () -> VOID, Throws;
    DynamicCast = "__dynamic_cast" (VOID_POINTER, VOID_POINTER, VOID_POINTER, LONG) -> VOID_POINTER, Returns;
    PureVirtual = "__cxa_pure_virtual" () -> VOID, Aborts;
    DeletedVirtual = "__cxa_deleted_virtual" () -> VOID, Aborts;
    GuardAcquire = "__cxa_guard_acquire" (VOID_POINTER) -> INT, ReturnsOrThrows;
    GuardRelease = "__cxa_guard_release" (VOID_POINTER) -> VOID, Returns;
    GuardAbort = "__cxa_guard_abort" (VOID_POINTER) -> VOID, Returns;
    AtExit = "__cxa_atexit" (VOID_POINTER, VOID_POINTER, VOID_POINTER) -> INT, Returns;
    AtThreadExit = "__cxa_thread_atexit" (VOID_POINTER, VOID_POINTER, VOID_POINTER) -> INT, Returns;
    AlignedAllocate = "aligned_alloc" (SIZE, SIZE) -> VOID_POINTER, Returns;
    Free = "free" (VOID_POINTER) -> VOID, Returns;
}

impl Unit<'_> {
    pub(super) fn describe_runtime(&mut self, runtime: Runtime) -> Function {
        let (symbol, parameters, result, exit) = runtime.describe();
        let ty = self.plain_function_type(parameters, result);
        Function {
            nothrow: matches!(exit, Exit::Returns | Exit::Aborts),
            noreturn: matches!(exit, Exit::Throws | Exit::Aborts),
            ..Function::new(self.symbol(symbol.to_owned(), Linkage::Import, Span::default()), ty)
        }
    }
}
