//! The functions of the C++ run-time library that lowered code calls.

use glassc_frontend::program as cpp;

use super::Unit;
use crate::ir::{Function, Linkage, Span, TypeId};

const VOID: TypeId = TypeId::VOID;
const BOOL: TypeId = TypeId::BOOL;
const CHAR: TypeId = TypeId::CHAR;
const INT: TypeId = TypeId::INT;
const LONG: TypeId = TypeId::LONG;
const SIZE: TypeId = TypeId::SIZE;
const POINTER: TypeId = TypeId::VOID_POINTER;
const TEXT: TypeId = TypeId::CHAR_POINTER;

macro_rules! runtime_functions {
    ($($name:ident = $symbol:literal ($($parameter:ident),*) -> $result:ident, $exit:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Runtime { $($name,)* }

        impl Runtime {
            fn describe(self) -> (&'static str, &'static [TypeId], TypeId, Exit) {
                match self {
                    $(Self::$name => ($symbol, &[$($parameter),*], $result, Exit::$exit),)*
                }
            }
        }
    };
}

#[derive(PartialEq)]
enum Exit {
    Returns,
    /// It returns, and code that repeats seldom calls it.
    Rarely,
    ReturnsOrThrows,
    Throws,
    Aborts,
}

runtime_functions! {
    AllocateException = "__cxa_allocate_exception" (SIZE) -> POINTER, Returns;
    FreeException = "__cxa_free_exception" (POINTER) -> VOID, Returns;
    Throw = "__cxa_throw" (POINTER, POINTER, POINTER) -> VOID, Throws;
    Rethrow = "__cxa_rethrow" () -> VOID, Throws;
    GetException = "__cxa_get_exception_ptr" (POINTER) -> POINTER, Returns;
    BeginCatch = "__cxa_begin_catch" (POINTER) -> POINTER, Returns;
    EndCatch = "__cxa_end_catch" () -> VOID, ReturnsOrThrows;
    BadCast = "__cxa_bad_cast" () -> VOID, Throws;
    BadTypeid = "__cxa_bad_typeid" () -> VOID, Throws;
    BadArrayLength = "__cxa_throw_bad_array_new_length" () -> VOID, Throws;
    DynamicCast = "__dynamic_cast" (POINTER, POINTER, POINTER, LONG) -> POINTER, Returns;
    PureVirtual = "__cxa_pure_virtual" () -> VOID, Aborts;
    DeletedVirtual = "__cxa_deleted_virtual" () -> VOID, Aborts;
    GuardAcquire = "__cxa_guard_acquire" (POINTER) -> INT, ReturnsOrThrows;
    GuardRelease = "__cxa_guard_release" (POINTER) -> VOID, Returns;
    GuardAbort = "__cxa_guard_abort" (POINTER) -> VOID, Returns;
    AtExit = "__cxa_atexit" (POINTER, POINTER, POINTER) -> INT, Returns;
    AtThreadExit = "__cxa_thread_atexit" (POINTER, POINTER, POINTER) -> INT, Returns;

    Enable = "__glassc_enable" (CHAR) -> VOID, Returns;
    Static = "__glassc_static" (POINTER, POINTER, POINTER, SIZE) -> VOID, Returns;
    BeginThread = "__glassc_begin_thread" () -> VOID, Rarely;
    Enter = "__glassc_enter" (POINTER, POINTER) -> POINTER, Returns;
    Leave = "__glassc_leave" (POINTER) -> VOID, Returns;
    ResumeIn = "__glassc_resume_in" (POINTER) -> VOID, Returns;
    Declare = "__glassc_declare" (POINTER, SIZE, POINTER, BOOL) -> VOID, Returns;
    End = "__glassc_end" (POINTER, SIZE, POINTER) -> VOID, Returns;
    StackArray = "__glassc_stack_array" (SIZE, POINTER) -> POINTER, Returns;
    StackMark = "__glassc_stack_mark" () -> POINTER, Returns;
    StackRelease = "__glassc_stack_release" (POINTER) -> VOID, Returns;
    New = "__glassc_new" (POINTER, SIZE, POINTER, INT, BOOL, BOOL) -> POINTER, Returns;
    Place = "__glassc_place" (POINTER, SIZE, POINTER, BOOL) -> POINTER, Returns;
    Delete = "__glassc_delete" (POINTER, POINTER, BOOL, BOOL) -> VOID, Returns;
    Malloc = "__glassc_malloc" (POINTER, BOOL) -> VOID, Returns;
    Free = "__glassc_free" (POINTER) -> VOID, Returns;
    Constructed = "__glassc_constructed" (POINTER, POINTER, POINTER) -> VOID, Returns;
    Destroyed = "__glassc_destroyed" (POINTER, SIZE, POINTER) -> VOID, Returns;
    ShallowCopy = "__glassc_shallow_copy" (POINTER, POINTER, POINTER) -> VOID, Returns;
    Use = "__glassc_use" (POINTER, SIZE, POINTER) -> POINTER, Rarely;
    Update = "__glassc_update" (POINTER, SIZE, POINTER) -> POINTER, Rarely;
    Read = "__glassc_read" (POINTER, SIZE, POINTER) -> POINTER, Rarely;
    Write = "__glassc_write" (POINTER, SIZE, POINTER) -> POINTER, Rarely;
    CopyFrom = "__glassc_copy_from" (POINTER, SIZE, POINTER) -> POINTER, Rarely;
    CopyTo = "__glassc_copy_to" (POINTER, SIZE, POINTER) -> POINTER, Rarely;
    Pass = "__glassc_pass" (POINTER, POINTER, POINTER) -> VOID, Rarely;
    Lend = "__glassc_lend" (POINTER, SIZE) -> VOID, Returns;
    NeverSet = "__glassc_never_set" (POINTER, BOOL) -> VOID, Rarely;
    Index = "__glassc_index" (SIZE, SIZE, POINTER) -> SIZE, Rarely;
    Element = "__glassc_element" (POINTER, SIZE, SIZE, POINTER, POINTER) -> POINTER, Returns;
    Downcast = "__glassc_downcast" (POINTER, POINTER, POINTER, SIZE) -> POINTER, Returns;
    Overflow = "__glassc_overflow" (LONG, INT, LONG, INT, POINTER) -> VOID, Rarely;
    DivisionByZero = "__glassc_division_by_zero" (POINTER) -> VOID, Rarely;
    BadShift = "__glassc_bad_shift" (LONG, INT, POINTER) -> VOID, Rarely;
    MissingReturn = "__glassc_missing_return" (POINTER, POINTER) -> VOID, Returns;
    ReadText = "__glassc_read_text" (POINTER, SIZE) -> SIZE, Returns;
    WriteText = "__glassc_write_text" (POINTER, SIZE) -> VOID, Returns;
    WroteText = "__glassc_wrote_text" (POINTER) -> VOID, Returns;
    Subscript = "__glassc_subscript" (POINTER, POINTER, SIZE, BOOL) -> VOID, Returns;
    RequireElement = "__glassc_require_element" (POINTER, POINTER) -> VOID, Returns;
    Watch = "__glassc_watch" (POINTER, POINTER) -> VOID, Returns;
    Unwatch = "__glassc_unwatch" (POINTER) -> VOID, Returns;
    Shrunk = "__glassc_shrunk" (POINTER) -> VOID, Returns;
    Dereference = "__glassc_dereference" (POINTER, INT) -> VOID, Returns;
    Erase = "__glassc_erase" (POINTER, POINTER, POINTER) -> VOID, Returns;
    Reached = "__glassc_reached" (POINTER) -> VOID, Returns;
    Arrived = "__glassc_arrived" (POINTER, SIZE) -> VOID, Returns;
    Reset = "__glassc_reset" (POINTER, POINTER) -> VOID, Returns;
    Emptied = "__glassc_emptied" (POINTER) -> VOID, Returns;
    EmptyPointer = "__glassc_empty_pointer" (POINTER) -> VOID, Rarely;

    TraceStart = "__glassc_trace_start" () -> VOID, Returns;
    TraceSelect = "__glassc_trace_select" (TEXT) -> VOID, Returns;
    TraceClass = "__glassc_trace_class" (TEXT) -> VOID, Returns;
    TraceTable = "__glassc_trace_table" (POINTER, TEXT, TEXT, TEXT) -> VOID, Returns;
    TraceFunction = "__glassc_trace_function" (POINTER, TEXT) -> VOID, Returns;
    TraceLine = "__glassc_trace_line" (BOOL) -> VOID, Returns;
    TraceReturn = "__glassc_trace_return" (POINTER, POINTER) -> VOID, Returns;
    TraceLibrary = "__glassc_trace_library" () -> VOID, Returns;
    TraceEvent = "__glassc_trace_event" (TEXT, TEXT, POINTER, POINTER, POINTER, POINTER) -> VOID, Returns;
    TraceClassEvent = "__glassc_trace_class_event" (TEXT, TEXT, POINTER) -> VOID, Returns;
    TraceReserve = "__glassc_trace_reserve" (POINTER, POINTER, TEXT, LONG, BOOL) -> VOID, Returns;
    TraceLifeless = "__glassc_trace_lifeless" (POINTER, POINTER, BOOL) -> VOID, Returns;
    TraceArgument = "__glassc_trace_argument" (POINTER, POINTER) -> VOID, Returns;
    TraceConstruct = "__glassc_trace_construct" (TEXT, TEXT, POINTER, POINTER, BOOL, TEXT, LONG, POINTER, TEXT)
        -> VOID, Returns;
    TraceConstructed = "__glassc_trace_constructed" (BOOL, TEXT) -> VOID, Returns;
    TraceCapture = "__glassc_trace_capture" (POINTER, POINTER, TEXT) -> VOID, Returns;
    TraceTransfer = "__glassc_trace_transfer" (POINTER, POINTER, POINTER, POINTER, BOOL) -> VOID, Returns;
    TraceShared = "__glassc_trace_shared" (POINTER, POINTER) -> VOID, Returns;
    TraceMade = "__glassc_trace_made" (POINTER, POINTER) -> VOID, Returns;
    TraceCallable = "__glassc_trace_callable" (POINTER, POINTER) -> VOID, Returns;
    TraceCause = "__glassc_trace_cause" (POINTER, TEXT) -> VOID, Returns;
    TraceDestroy = "__glassc_trace_destroy" (POINTER, POINTER, BOOL) -> VOID, Returns;
    TraceDestroyed = "__glassc_trace_destroyed" () -> VOID, Returns;
    TraceDelete = "__glassc_trace_delete" (POINTER, POINTER, BOOL) -> VOID, Returns;
    TraceVptr = "__glassc_trace_vptr" (POINTER, POINTER, POINTER) -> VOID, Returns;
    TraceVirtual = "__glassc_trace_virtual" (TEXT, POINTER, POINTER, LONG) -> VOID, Returns;
    TraceCall = "__glassc_trace_call" (POINTER, POINTER, TEXT, TEXT, TEXT) -> VOID, Returns;
    TraceAllocated = "__glassc_trace_allocated" (POINTER, POINTER, SIZE) -> VOID, Returns;
    TraceCalled = "__glassc_trace_called" () -> VOID, Returns;
    TraceException = "__glassc_trace_exception" (TEXT, TEXT, POINTER, POINTER) -> VOID, Returns;
    TraceCoroutine = "__glassc_trace_coroutine" (POINTER, POINTER) -> VOID, Returns;
    TraceSuspension = "__glassc_trace_suspension" (POINTER, POINTER, TEXT, TEXT) -> VOID, Returns;
}

/// libgcc's arithmetic on complex numbers, which takes care of infinities and of overflow on the way (C11 G.5.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ComplexRoutine {
    pub is_division: bool,
    pub complex: cpp::Type,
}

impl Unit<'_> {
    pub(super) fn describe_complex(&mut self, ComplexRoutine { is_division, complex }: ComplexRoutine) -> Function {
        let (part, _) = self.program.types.lanes(complex).expect("the type is complex");
        let format = match part {
            cpp::Type::FLOAT => 's',
            cpp::Type::DOUBLE => 'd',
            cpp::Type::LONG_DOUBLE => 'x',
            _ => 't',
        };
        let name = format!("__{}{format}c3", if is_division { "div" } else { "mul" });
        let (parameters, result) = ([self.ty(part); 4], self.ty(complex));
        let ty = self.plain_function_type(&parameters, result);
        Function { nothrow: true, ..Function::new(self.symbol(name, Linkage::Import, Span::default()), ty) }
    }

    pub(super) fn describe_runtime(&mut self, runtime: Runtime) -> Function {
        let (symbol, parameters, result, exit) = runtime.describe();
        let ty = self.plain_function_type(parameters, result);
        Function {
            nothrow: matches!(exit, Exit::Returns | Exit::Rarely | Exit::Aborts),
            is_rarely_called: exit == Exit::Rarely,
            noreturn: matches!(exit, Exit::Throws | Exit::Aborts),
            ..Function::new(self.symbol(symbol.to_owned(), Linkage::Import, Span::default()), ty)
        }
    }
}
