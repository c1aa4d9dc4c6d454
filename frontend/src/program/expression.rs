//! Typed expressions, with every conversion and every call made explicit.
//!
//! No expression has reference type: what initialises a reference is a glvalue, and naming a reference denotes its
//! referent. A prvalue of class or array type is a recipe that initialises whatever object its context provides
//! [basic.lval], so it stands only as an initialiser, a by-value argument, a returned value, the operand of
//! `Temporary`, or an arm of `Conditional` or `Comma` in such a place.

use std::sync::Arc;

use super::builtin::Builtin;
use super::ids::{ClassId, FieldId, FunctionId, VariableId};
use super::statement::Stmt;
use super::types::Type;
use crate::name::Name;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub category: Category,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    Prvalue,
    Lvalue,
    Xvalue,
}

impl Expr {
    pub fn prvalue(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, category: Category::Prvalue, span }
    }

    pub fn lvalue(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, category: Category::Lvalue, span }
    }

    pub fn is_glvalue(&self) -> bool {
        self.category != Category::Prvalue
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Of an integral or enumeration type, as `IntegerKind::wrap` leaves it.
    Integer(i128),
    /// The bits in the format of the type.
    Float(u128),
    /// Zero-initialisation of any type [dcl.init]: a null pointer, and -1 in a pointer to data member.
    Zero,
    /// A string literal's bytes, without the terminator. As an lvalue it is the literal; as a prvalue it initialises
    /// an array of that type, whose remaining elements are zero.
    String(Arc<[u8]>),
    /// An enumerator, constant or template parameter that was replaced by its value. The name is for readers.
    Named(Name, Box<Expr>),
    Variable(VariableId),
    /// An lvalue of function type: a function without `this`.
    Function(FunctionId),
    This,
    /// `object` is a glvalue of the field's own class.
    Field {
        object: Box<Expr>,
        field: FieldId,
    },
    /// `&C::m`. The field may lie within anonymous unions of the class that the type names.
    FieldPointer(FieldId),
    MethodPointer(FunctionId),
    /// `object.*pointer` for a data member. `object` is a glvalue of the pointer's class.
    Member {
        object: Box<Expr>,
        pointer: Box<Expr>,
    },
    Dereference(Box<Expr>),
    AddressOf(Box<Expr>),
    /// `pointer + index`, or `-`, in elements. The index has any promoted integer type.
    Offset {
        pointer: Box<Expr>,
        index: Box<Expr>,
        form: OffsetForm,
    },
    /// `left - right`, in elements.
    Distance(Box<Expr>, Box<Expr>),
    Unary(UnaryOperator, Box<Expr>),
    /// Both operands have the same type, but for shifts. Comparisons take any scalars and yield `bool`, or for vectors
    /// a mask. One operand of complex arithmetic may be real, but not a dividend.
    Binary(BinaryOperator, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// Both arms have the result's type and category, but for an arm that is a `Throw`.
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// The left operand is a discarded value.
    Comma(Box<Expr>, Box<Expr>),
    /// Stores a scalar and yields the target. The value is evaluated first.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `target op= value`, and prefix `++` and `--`. The target is read, converted to `computation`, combined with
    /// `value` and converted back. For a pointer, `computation` is its type and `value` counts elements.
    Update {
        operator: BinaryOperator,
        target: Box<Expr>,
        value: Box<Expr>,
        computation: Type,
        yields: Yields,
    },
    Convert(Conversion, Box<Expr>),
    /// Gives a prvalue an object to initialise, and denotes it [conv.rval]. It is destroyed at the end of the
    /// full-expression or, if `extended`, it is that hidden variable and lives as long as `Variable::extended_by`.
    Temporary {
        value: Box<Expr>,
        extended: Option<VariableId>,
    },
    Call(Box<Call>),
    Builtin(Builtin, Vec<Expr>),
    Construct(Box<Construct>),
    /// Initialises a class part by part, in order: an aggregate, a closure or an `initializer_list`. Parts that are
    /// not listed (unnamed bit-fields, the other members of a union) are zero.
    Aggregate {
        bases: Vec<Expr>,
        fields: Vec<(FieldId, Expr)>,
    },
    /// Initialises a class with the bytes of a hidden constant: the result of a `consteval` call.
    Constant(VariableId),
    /// A default member initialiser as a part of an `Aggregate`. Within it, `This` is that aggregate.
    MemberDefault(Box<Expr>),
    /// Initialises the first elements; `filler` is evaluated for each of the rest, which without it stay uninitialised.
    Array {
        elements: Vec<Expr>,
        filler: Option<Box<Expr>>,
    },
    /// Initialises each element from `element`, with the hidden `size_t` variable `index` counting up.
    ArrayLoop {
        index: VariableId,
        element: Box<Expr>,
    },
    New(Box<New>),
    Delete(Box<Delete>),
    /// `value` initialises the exception object; without one this is a rethrow.
    Throw(Option<Box<Expr>>),
    /// In a handler's initialiser: an lvalue for the exception, adjusted to the caught type.
    CaughtException,
    /// What only an instance can tell. It never leaves the first phase of a template.
    Dependent,
    /// An lvalue for the `type_info` of a type.
    TypeInfo(Type),
    /// `typeid` of a polymorphic glvalue. If that is a `Dereference` of null, it throws `bad_typeid`.
    DynamicTypeInfo(Box<Expr>),
    /// A checked cast of a pointer (to a class or `void`), or of a glvalue, which throws `bad_cast` if it fails.
    DynamicCast(Box<Expr>),
    /// GNU's `({ ... })`. `result` is a prvalue that is evaluated inside the block.
    Statements {
        body: Vec<Stmt>,
        result: Option<Box<Expr>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffsetForm {
    Plus,
    Minus,
    /// `index[pointer]`, which evaluates the index first [expr.sub].
    IndexFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
}

impl BinaryOperator {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::Less | Self::Greater | Self::LessEqual | Self::GreaterEqual)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yields {
    /// The lvalue that was updated.
    Target,
    /// The prvalue from before: postfix `++` and `--`.
    OldValue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Reads a scalar glvalue.
    Load,
    /// From an array or function lvalue to a pointer.
    Decay,
    /// Changes only qualifiers, `noexcept` or the category of a glvalue.
    Qualify,
    /// Between any two arithmetic or enumeration types, `bool` excepted as the result. Also lane by lane between
    /// complex or vector types, and from one lane's type to such a type.
    Arithmetic,
    /// From any scalar: whether it is not zero or null.
    ToBool,
    /// The same bits: between pointers, between pointers to members, of a vector, or a glvalue seen as another type.
    Reinterpret,
    /// `std::bit_cast`: a glvalue seen as another type, from which the result is then copied.
    BitCast,
    PointerToInteger,
    IntegerToPointer,
    /// Of a pointer, which stays null, or of a glvalue. For a pointer to member, it is the class that changes.
    ToBase(BasePath),
    /// The reverse, along a path without a virtual step.
    ToDerived(BasePath),
    /// Evaluates a discarded value.
    ToVoid,
}

/// The way from a class to one of its base subobjects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BasePath {
    pub derived: ClassId,
    /// The virtual base of `derived`, direct or not, in which the subobject lies.
    pub virtual_base: Option<ClassId>,
    /// From there on, each a direct non-virtual base of the one before.
    pub steps: Vec<ClassId>,
}

impl BasePath {
    pub fn base(&self) -> ClassId {
        self.steps.last().copied().or(self.virtual_base).unwrap_or(self.derived)
    }
}

/// Each argument initialises its parameter, default arguments included. Those for `...` are promoted prvalues.
/// A trivial assignment operator or destructor is called like any other. A glvalue for a parameter of class type
/// is the caller's own parameter, passed on without a copy.
#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Expr>,
    pub order: Order,
}

/// An `object` is a glvalue of the class that declares the function, or that the pointer belongs to.
#[derive(Clone, Debug)]
pub enum Callee {
    Function(FunctionId),
    Pointer(Expr),
    /// `is_virtual` unless the function is not virtual or the name is qualified. Lowering may still know better.
    Method {
        object: Expr,
        function: FunctionId,
        is_virtual: bool,
    },
    MethodPointer {
        object: Expr,
        pointer: Expr,
    },
}

/// What the language fixes of the order in which arguments are evaluated [expr.call], [over.match.oper].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The callee and its object come first. g++ then goes from right to left.
    CalleeFirst,
    /// An operator that orders nothing, such as `+`. g++ goes from right to left, the object last.
    Unspecified,
    /// Braced lists, `<<`, `>>`, `[]`, `&&`, `||`, `,` and `->*`.
    LeftToRight,
    /// Assignments: the object last.
    RightToLeft,
}

/// Runs a constructor, which may be trivial, on the object being initialised.
#[derive(Clone, Debug)]
pub struct Construct {
    pub constructor: FunctionId,
    pub arguments: Vec<Expr>,
    pub order: Order,
    /// Value-initialisation of a class without a user-provided default constructor zeroes it first.
    pub zeroes_first: bool,
}

#[derive(Clone, Debug)]
pub struct New {
    /// Takes the size, then the alignment if `passes_alignment`, then `placement`. If it is `noexcept`, and not the
    /// standard placement form, a null result skips the initialisation.
    pub allocator: FunctionId,
    pub passes_alignment: bool,
    pub placement: Vec<Expr>,
    /// Frees the storage if the initialiser throws: a usual deallocation function, or one that takes `placement`.
    pub deallocator: Option<FunctionId>,
    /// The type of the object, or of each of `count` elements.
    pub allocated: Type,
    /// For an array: a `size_t`.
    pub count: Option<Expr>,
    /// Whether the number of innermost elements is stored before the array [ABI 2.7].
    pub has_cookie: bool,
    /// For an array, an `Array` or `String` whose type has an unknown bound.
    pub initializer: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Delete {
    pub pointer: Expr,
    /// Takes the storage, then the size if its next parameter is a `size_t`, then the alignment if it has another.
    /// A virtual destructor calls its own instead, unless `is_global`.
    pub deallocator: FunctionId,
    pub is_array: bool,
    pub has_cookie: bool,
    pub is_global: bool,
}
