//! Why the compiler added something. Every explanation that a view or the trace gives is worded here.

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
    Temporary,
    ArgumentTemporary,
    ExtendedTemporary,
    ConditionalTemporary,
    DestroyTemporary,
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
    VirtualCall {
        slot: u32,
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
    // Coroutines
    CoroutineFrame,
    ParameterInFrame,
    Promise,
    StartCoroutine,
    Suspend,
    ResumeWhereSuspended,
    SymmetricTransfer,
    DestroyedWhileSuspended,
    CoroutineIsDone,
    CoroutineEnds,

    // Exceptions
    Throw,
    BeginCatch,
    EndCatch,
    ImplicitRethrow,
    ExceptionSpecification,
    MainReturnsZero,
}

impl Reason {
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
            Self::VirtualCall { slot } => return format!("virtual call through slot {slot}"),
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
