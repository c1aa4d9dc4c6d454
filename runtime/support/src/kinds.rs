//! The codes in the descriptions of types and in the wording of events. Lowering writes them and the run-time support
//! reads them, from this one file.

/// How to read an object. The library's classes have libstdc++'s layout under both libraries.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing is known but the size.
    Opaque,
    Bool,
    Character,
    Signed,
    Unsigned,
    Float,
    /// Its `element` is the underlying type, and its parts are the enumerators.
    Enum,
    Pointer,
    Reference,
    FieldPointer,
    MethodPointer,
    Function,
    Array,
    Class,
    Union,

    /// A class of the library that is no more than one scalar, its `element`: a duration, or an `atomic`.
    Wrapper,
    /// It starts with the address of an element or of a node.
    Iterator,
    String,
    StringView,
    /// A `span` or an `initializer_list`: an address, then a length unless the `count` fixes that.
    Span,
    Vector,
    BitVector,
    /// Of `count` bits.
    BitSet,
    Deque,
    List,
    ForwardList,
    /// A `set`, a `map` or their `multi` forms.
    Tree,
    HashTable,
    UniquePointer,
    SharedPointer,
    WeakPointer,
    Optional,
    /// Its parts are the alternatives, and `count` is the offset of the index.
    Variant,
    /// A `std::function`.
    Callable,
}

#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Base,
    /// Direct or not. Its offset holds for a complete object only.
    VirtualBase,
    /// Of a class that shares none with a non-virtual base.
    Vptr,
    Member,
    /// Its offset is its value.
    Enumerator,
}

pub const IS_USERS: u8 = 1;
pub const IS_POLYMORPHIC: u8 = 1 << 1;
pub const IS_CLOSURE: u8 = 1 << 2;
pub const HAS_DESTRUCTOR: u8 = 1 << 3;
/// It has a vptr, of its own or in a base.
pub const IS_DYNAMIC: u8 = 1 << 4;

// In the wording of an event of the trace, these stand for what only the run shows.
/// The object that the event is about, and another one.
pub const SUBJECT: char = '\u{1}';
pub const OTHER: char = '\u{2}';
pub const DETAIL: char = '\u{3}';
/// A space and its value, if it has members.
pub const SUBJECT_VALUE: char = '\u{4}';
pub const OTHER_VALUE: char = '\u{5}';

/// What an object without a name is called.
pub const TEMPORARY: &str = "a temporary";
