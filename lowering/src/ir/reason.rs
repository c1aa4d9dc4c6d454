//! Why the compiler added something. Every explanation that a view or the trace gives is worded here.

use glassc_frontend::program::Unmoved;

use super::{RecordId, Types};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    // Construction and destruction
    ConstructVirtualBase,
    ConstructBase,
    ConstructMember,
    DelegateConstruction,
    SetVptr(RecordId),
    SetVptrFromVtt,
    DestroyMember,
    DestroyBase,
    DestroyVirtualBase,
    /// A variable, by its name.
    DestroyLocal(String),
    EachElement,
    ZeroFirst,
    Synthesized,
    DeletingDestructor,
    // Copies and temporaries
    BitwiseCopy,
    CopySparesTailPadding,
    ResultInPlace,
    NamedResult(String),
    ElidedCopy,
    NoNamedResult(String, NrvoObstacle),
    ResultIsCopy,
    /// Of a function.
    ResultParameter,
    ResultArgument,
    /// The operand of a `std::move`, its class, and the callee.
    Unmoved(Box<[String; 3]>, Unmoved),
    /// The operand of a `std::move` that has its way.
    Moved(String),
    /// A variable that is copied, though its class can be moved.
    CopiedLvalue(String),
    Forwarded {
        is_rvalue: bool,
    },
    Sliced(RecordId),
    Closure,
    InitializerList,
    /// Of a function.
    LambdaBody,
    /// Of the `operator()` of a class of the library's.
    LibraryFunctionObject,
    ConstantResult,
    /// From one type to another.
    Converted(Box<[String; 2]>),
    /// An empty object for a default argument of the library's, such as an allocator.
    LibraryDefault,
    /// The object that the `0` of `order < 0` becomes.
    LiteralZero,
    Temporary,
    ArgumentTemporary,
    ExtendedTemporary,
    ConditionalTemporary,
    DestroyTemporary,
    DestroyArgument,
    KeepOrder,
    // Inheritance
    ToBase {
        base: RecordId,
        offset: u64,
    },
    ToDerived {
        base: RecordId,
        offset: u64,
    },
    ToVirtualBase(RecordId),
    NullStaysNull,
    /// `slot` counts from the start of the class's vtable, as the views do. The vptr points at `address_point`.
    VirtualCall {
        function: Box<str>,
        class: RecordId,
        slot: u32,
        address_point: u32,
    },
    KnownDynamicType,
    Thunk,
    CovariantResult,
    MemberPointerCall,
    DynamicCast,
    TypeFromVtable,
    // Storage
    Allocate,
    ArrayCookie,
    Deallocate,
    FreeIfConstructorThrows,
    VariableLengthArray,
    InitializeOnce,
    InitializeGlobals,
    DestroyAtExit,
    ThreadLocalAccess,
    // What analysis has rewritten
    Range,
    RangeBegin,
    RangeEnd,
    RangeElement {
        is_copy: bool,
    },
    BoundWhole,
    /// A structured binding, by its name.
    BoundPart(String),
    ConstantCondition(String, bool),
    /// The comparison as written, and the operator that serves for it.
    Rewritten(String, &'static str),
    MemberOrder,
    /// Of a function: its template's parameters with their arguments.
    Instance(String),
    Satisfies(String),
    // Coroutines
    CoroutineFrame,
    ParameterInFrame,
    Promise,
    StartCoroutine,
    InitialAwait,
    Await,
    FinalAwait,
    OwnHandle,
    Suspend,
    ResumeWhereSuspended,
    SymmetricTransfer,
    DestroyedWhileSuspended,
    CoroutineIsDone,
    CoroutineEnds,
    /// Of the `try` that the compiler puts around the body.
    PromiseHandlesExceptions,
    // Exceptions
    Throw,
    SeekHandler,
    BeginCatch,
    EndCatch,
    ImplicitRethrow,
    ExceptionSpecification,
    MainReturnsZero,
}

/// Why a returned variable does not live in the caller's storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NrvoObstacle {
    TurnedOff,
    OtherReturns,
    InnerBlock,
    Parameter,
    Moved,
    Handlers,
    Alignment,
}

impl NrvoObstacle {
    fn clause(self, name: &str) -> String {
        match self {
            Self::TurnedOff => "-fno-elide-constructors forbids it".to_owned(),
            Self::OtherReturns => format!("not every return names {name}"),
            Self::InnerBlock => format!("{name} is declared in an inner block"),
            Self::Parameter => format!("{name} is a parameter, which the caller has built elsewhere"),
            Self::Moved => "std::move prevents it".to_owned(),
            Self::Handlers => "the function has handlers of its own".to_owned(),
            Self::Alignment => format!("{name} is aligned more strictly than the result"),
        }
    }
}

impl Reason {
    /// Whether it is worth saying again on the very next line.
    pub fn bears_repeating(&self) -> bool {
        matches!(self, Self::VirtualCall { .. })
    }

    /// Whether it explains a pattern, which a reader of the function then knows.
    pub fn is_said_once(&self) -> bool {
        matches!(self, Self::Suspend | Self::OwnHandle | Self::DestroyedWhileSuspended | Self::MemberOrder)
    }

    /// The record that it speaks of.
    pub fn record_mut(&mut self) -> Option<&mut RecordId> {
        match self {
            Self::SetVptr(record)
            | Self::Sliced(record)
            | Self::ToVirtualBase(record)
            | Self::ToBase { base: record, .. }
            | Self::ToDerived { base: record, .. }
            | Self::VirtualCall { class: record, .. } => Some(record),
            _ => None,
        }
    }

    /// A short clause for a comment, without a full stop.
    pub fn sentence(&self, types: &Types) -> String {
        let title = |record: &RecordId| &types[*record].title;
        let fixed = match self {
            Self::SetVptr(class) => return format!("from here on, virtual calls reach {}", title(class)),
            Self::DestroyLocal(name) => return format!("{name} goes out of scope"),
            Self::NamedResult(name) => return format!("NRVO: {name} lives in the caller's storage"),
            Self::ToBase { base, offset } => return format!("the {} part lies at offset {offset}", title(base)),
            Self::ToDerived { base, offset } => {
                return format!("back from the {} part at offset {offset}", title(base));
            }
            Self::ToVirtualBase(base) => {
                return format!("{} is a virtual base: its offset is read from the vtable", title(base));
            }
            Self::VirtualCall { function, class, slot, address_point } => {
                let (class, index) = (title(class), slot - address_point);
                return format!("virtual call of {function}: vptr[{index}] is slot {slot} in the vtable for {class}");
            }
            Self::NoNamedResult(name, obstacle) => return format!("no NRVO: {}", obstacle.clause(name)),
            Self::Unmoved(words, cause) => {
                let [operand, class, callee] = &**words;
                return match cause {
                    Unmoved::IsConst => format!("std::move moves nothing: {operand} is const"),
                    Unmoved::ClassOnlyCopies => format!("std::move copies: {class} has no move to take its place"),
                    Unmoved::CalleeOnlyReads => format!("std::move moves nothing: {callee} takes a const reference"),
                };
            }
            Self::Moved(operand) => return format!("std::move only makes {operand} an rvalue"),
            Self::CopiedLvalue(name) => return format!("{name} is an lvalue, so it is copied"),
            Self::Sliced(base) => return format!("slicing: only the {} part is copied", title(base)),
            Self::Converted(types) => return format!("implicit conversion from {} to {}", types[0], types[1]),
            Self::BoundPart(name) => return format!("{name} names a part of the whole"),
            Self::ConstantCondition(condition, holds) => {
                return format!("if constexpr: {condition} is {holds}, and the other branch is discarded");
            }
            Self::Rewritten(written, operator) => return format!("{written} is rewritten to use {operator}"),
            Self::Instance(arguments) => return format!("the instance with {arguments}"),
            Self::Satisfies(constraints) => return format!("it satisfies {constraints}"),
            Self::Forwarded { is_rvalue: true } => "std::forward passes on an rvalue here",
            Self::Forwarded { is_rvalue: false } => "std::forward passes on an lvalue here",
            Self::Closure => "a lambda is an object that holds its captures",
            Self::InitializerList => "an initializer_list points at a hidden array",
            Self::LambdaBody => "the body of the lambda",
            Self::LibraryFunctionObject => "what a call of the object runs",
            Self::ConstantResult => "consteval: the result was computed while compiling",
            Self::MemberOrder => "the first member that differs decides",
            Self::DestroyArgument => "the caller destroys the argument too",
            Self::PromiseHandlesExceptions => "an exception that leaves the body goes to the promise",
            Self::SeekHandler => "the unwinder seeks a handler for this type",
            Self::ResultIsCopy => "no NRVO: only a local that is returned by its plain name can be the result",
            Self::ResultParameter => "the caller passes the storage for the result",
            Self::ResultArgument => "a hidden argument for the result",
            Self::LibraryDefault => "a default argument",
            Self::LiteralZero => "stands for the 0 that an ordering is compared with",
            Self::Range => "range-for: the range is evaluated once",
            Self::RangeBegin => "range-for: it starts at the range's begin",
            Self::RangeEnd => "and asks for its end only once",
            Self::RangeElement { is_copy: true } => "each round copies an element",
            Self::RangeElement { is_copy: false } => "each round refers to an element",
            Self::BoundWhole => "a structured binding has one hidden variable",
            Self::InitialAwait => "every coroutine begins with an await",
            Self::Await => "the awaiter decides whether to suspend",
            Self::FinalAwait => "every coroutine ends with an await",
            Self::OwnHandle => "the awaiter gets the handle: an address in the frame",
            Self::ConstructVirtualBase => "only the most derived class builds a virtual base",
            Self::ConstructBase => "bases are built first",
            Self::ConstructMember => "members are built in declaration order",
            Self::DelegateConstruction => "another constructor builds the whole object",
            Self::SetVptrFromVtt => "the most derived class chose these vtables",
            Self::DestroyMember => "members are destroyed in reverse order",
            Self::DestroyBase => "bases are destroyed after the members",
            Self::DestroyVirtualBase => "only the most derived class destroys a virtual base",
            Self::EachElement => "once for each element",
            Self::ZeroFirst => "value-initialisation starts from zero",
            Self::Synthesized => "written by the compiler",
            Self::DeletingDestructor => "what delete calls",
            Self::BitwiseCopy => "a trivial copy is a copy of the bytes",
            Self::CopySparesTailPadding => "the tail padding may hold other members, so it is spared",
            Self::ResultInPlace => "RVO: the result is built in the caller's storage",
            Self::ElidedCopy => "no copy: the object is built in its final place",
            Self::Temporary => "a temporary",
            Self::ArgumentTemporary => "the caller builds a class argument, and passes its address",
            Self::ExtendedTemporary => "this temporary lives as long as the reference to it",
            Self::ConditionalTemporary => "records whether the temporary was built",
            Self::DestroyTemporary => "a temporary dies at the end of its full expression",
            Self::KeepOrder => "evaluated before what follows",
            Self::NullStaysNull => "a null pointer stays null",
            Self::KnownDynamicType => "the object's type is known: no virtual call",
            Self::Thunk => "adjusts this, then calls the overrider",
            Self::CovariantResult => "the result is converted to the type that the base's function returns",
            Self::MemberPointerCall => "an odd member pointer holds a vtable offset plus 1, an even one an address",
            Self::DynamicCast => "the run-time library searches the object's type_info",
            Self::TypeFromVtable => "the vtable knows the complete object",
            Self::Allocate => "new first allocates, then constructs",
            Self::ArrayCookie => "the number of elements is kept just before the array",
            Self::Deallocate => "delete first destroys, then frees",
            Self::FreeIfConstructorThrows => "the storage is freed if construction throws",
            Self::VariableLengthArray => "the array's size is known only now",
            Self::InitializeOnce => "initialised the first time that control passes here",
            Self::InitializeGlobals => "runs before main",
            Self::DestroyAtExit => "destroyed at exit, in reverse order of construction",
            Self::ThreadLocalAccess => "each thread initialises its own copy on first use",
            Self::CoroutineFrame => "a coroutine outlives its call, so its variables live in a frame on the heap",
            Self::ParameterInFrame => "the frame gets a parameter of its own",
            Self::Promise => "the promise carries the results between the coroutine and its caller",
            Self::StartCoroutine => "runs the coroutine to its first suspension",
            Self::Suspend => "to suspend is to note the place, and return",
            Self::ResumeWhereSuspended => "goes on where the coroutine was suspended",
            Self::SymmetricTransfer => "the next coroutine is run by a loop, so the stack does not grow",
            Self::DestroyedWhileSuspended => "destroying a suspended coroutine ends the scopes that it stands in",
            Self::CoroutineIsDone => "done() is true from here on",
            Self::CoroutineEnds => "a coroutine that runs off its end frees itself",
            Self::Throw => "the exception object lives outside the stack",
            Self::BeginCatch => "the handler takes hold of the exception",
            Self::EndCatch => "the last handler to finish destroys the exception",
            Self::ImplicitRethrow => "a constructor's or destructor's handler ends by rethrowing",
            Self::ExceptionSpecification => "only the listed exceptions may leave",
            Self::MainReturnsZero => "main returns 0 if it runs to its end",
        };
        fixed.to_owned()
    }
}
