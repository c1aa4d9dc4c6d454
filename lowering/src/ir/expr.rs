//! Expressions, which give values, and places, which name storage.

use super::{FunctionId, GlobalId, LocalId, RecordId, Span, SseOperation, StringLiteral, TypeId, Unwind};

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub kind: PlaceKind,
    pub ty: TypeId,
    pub volatile: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlaceKind {
    Local(LocalId),
    Global(GlobalId),
    /// `*pointer`, where the pointer's type points at the place's.
    Deref(Box<Expr>),
    /// A field of a record, by its index in `Record::fields`.
    Field(Box<Place>, u32),
    /// An element of a place of array type. The index has any integer type.
    Index(Box<Place>, Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    /// Of the operation in the source that this is, for the check. Nowhere for what the compiler adds, and for an
    /// address that is only computed, as by `&`.
    pub span: Span,
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty && self.kind == other.kind
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// An integer within its type's range, a `bool`, or the bits of a pointer or a vector.
    Int(i128),
    /// The bits in the type's own format.
    Float(u128),
    /// A pointer to the first character. As an initialiser it may have an array type, whose rest is zero.
    String(StringLiteral),
    /// The address of a function.
    Function(FunctionId),
    /// Only as the initialiser of a `Declare`, or within one: elements or fields by index, evaluated in the order
    /// given. What is not listed is zero.
    Aggregate(Vec<(u64, Expr)>),
    Read(Place),
    /// `&place`. For an array, the type may also be a pointer to its element.
    Address(Place),
    Unary(UnaryOp, Box<Expr>),
    /// The operands have one type, but for a shift's count. Only comparisons take pointers, and they take no
    /// vectors. On those, integers cannot be divided, nor bytes multiplied.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// Converts a scalar as C does, so to `bool` means `!= 0`. Anything converts to `void`. One vector
    /// converts to another by keeping its bits.
    Cast(Box<Expr>),
    /// `&&` or `||`, on `bool`s.
    Logical(LogicalOp, Box<Expr>, Box<Expr>),
    /// `condition ? then : otherwise`, on a `bool`.
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    Comma(Box<Expr>, Box<Expr>),
    /// Stores a value of the place's type, all `sizeof` bytes of a record, and gives what the place then holds.
    Assign(Box<Place>, Box<Expr>),
    Update(Box<Update>),
    /// `pointer + count` in elements. The count has any integer type.
    PointerAdd(Box<Expr>, Box<Expr>),
    /// `(T *)((char *)pointer + count)`, where `T *` is the type of this expression.
    ByteOffset(Box<Expr>, Box<Expr>),
    /// `left - right` in elements, as a `long`.
    PointerDifference(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Intrinsic(Intrinsic, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    Complement,
    /// On a `bool`.
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOp {
    /// The operator that gives the same result with its operands swapped.
    pub fn mirrored(self) -> Option<Self> {
        match self {
            Self::Add | Self::Multiply | Self::And | Self::Or | Self::Xor | Self::Equal | Self::NotEqual => Some(self),
            Self::Less => Some(Self::Greater),
            Self::LessEqual => Some(Self::GreaterEqual),
            Self::Greater => Some(Self::Less),
            Self::GreaterEqual => Some(Self::LessEqual),
            Self::Subtract | Self::Divide | Self::Remainder | Self::ShiftLeft | Self::ShiftRight => None,
        }
    }

    /// A comparison gives a `bool`; any other operator gives the type of its left operand.
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    And,
    Or,
}

/// `place op= value`, `++place` or `place++`: `place = (T)((operation_type)place op value)`, finding the place once.
#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    pub place: Place,
    pub op: BinaryOp,
    /// Of `operation_type`, but for a shift's count and a pointer's step, which have any integer type.
    pub value: Expr,
    /// For a pointer, its own type: `Add` and `Subtract` then step by elements.
    pub operation_type: TypeId,
    pub form: UpdateForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateForm {
    Compound,
    /// `++place` or `--place`: the value is 1.
    Prefix,
    /// `place++` or `place--`, which gives the old value.
    Postfix,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub callee: Callee,
    /// The function type that the call is made with.
    pub signature: TypeId,
    /// Those that go through `...` are already promoted.
    pub arguments: Vec<Expr>,
    pub unwind: Unwind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Callee {
    Direct(FunctionId),
    Indirect(Expr),
    /// `vptr[slot].function`, for an object whose static type is `class`. `vptr` has no side effects.
    Virtual {
        vptr: Expr,
        class: RecordId,
        slot: u32,
    },
}

/// Operations that C has no operator for. None throws. Arguments go left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `(to, from, size)`, giving `void`. The two ranges are the same or do not overlap.
    MemoryCopy,
    /// `(to, int byte, size)`, giving `void`.
    MemorySet,
    /// `(list)`. A list is a pointer to the 24-byte `__va_list_tag`.
    VaStart,
    /// `(list)`, giving the type of the expression.
    VaArg,
    /// `(to, from)`
    VaCopy,
    /// `(list)`
    VaEnd,
    /// `(pointer)`. Atomic operations work on integers and pointers, and are sequentially consistent.
    AtomicLoad,
    /// `(pointer, value)`
    AtomicStore,
    /// `(pointer, value)`, giving the old value.
    AtomicExchange,
    /// `(pointer, pointer to expected, desired)`, giving `bool`. A failure stores the value found in `expected`.
    AtomicCompareExchange,
    /// `(pointer, value)` with `Add`, `Subtract`, `And`, `Or` or `Xor`, giving the old value. It never scales.
    AtomicFetch(BinaryOp),
    /// `(pointer, value)`, storing `~(old & value)` and giving the old value.
    AtomicNand,
    AtomicFence,
    /// `(value)`, giving `int`.
    CountLeadingZeros,
    /// `(value)`, giving `int`.
    CountTrailingZeros,
    /// `(value)`, giving `int`.
    CountOnes,
    /// `(value)`
    SwapBytes,
    /// `(left, right, pointer to result)` of one integer type with `Add`, `Subtract` or `Multiply`, giving `bool`.
    Overflow(BinaryOp),
    /// `(size)`: storage on the stack, aligned to 16, that lasts until the function returns or releases it.
    Alloca,
    /// Gives a `void *` that says how much of the stack is in use.
    StackMark,
    /// `(mark)`: gives back what `Alloca` has taken since that mark.
    StackRelease,
    Unreachable,
    Trap,
    Vector(VectorOp),
    /// One of [`Module::assemblies`](super::Module::assemblies), with a pointer to each operand.
    Assembly(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorOp {
    /// `(lanes...)`
    Compose,
    /// `(vector)`
    Lane(u8),
    /// `(left, right)`, giving a vector of integers with all bits set where the comparison holds.
    Compare(BinaryOp),
    /// `(first, second, indices)`, all vectors of bytes. The indices are a constant, and each is below 32.
    Shuffle,
    Sse(SseOperation),
}

impl Intrinsic {
    /// Whether it does nothing but give a value.
    pub fn is_pure(self) -> bool {
        match self {
            Self::Vector(VectorOp::Sse(operation)) => operation.is_pure(),
            Self::Vector(_)
            | Self::CountLeadingZeros
            | Self::CountTrailingZeros
            | Self::CountOnes
            | Self::SwapBytes => true,
            _ => false,
        }
    }
}

impl Place {
    pub fn new(kind: PlaceKind, ty: TypeId) -> Self {
        Self { kind, ty, volatile: false }
    }

    /// The local that this place is, or is a part of.
    pub fn root_local(&self) -> Option<LocalId> {
        match &self.kind {
            PlaceKind::Local(local) => Some(*local),
            PlaceKind::Field(whole, _) | PlaceKind::Index(whole, _) => whole.root_local(),
            PlaceKind::Global(_) | PlaceKind::Deref(_) => None,
        }
    }

    pub fn read(self) -> Expr {
        Expr { ty: self.ty, kind: ExprKind::Read(self), span: Span::default() }
    }

    pub fn assign(self, value: Expr) -> Expr {
        Expr { ty: self.ty, kind: ExprKind::Assign(Box::new(self), Box::new(value)), span: Span::default() }
    }
}

impl Expr {
    pub fn new(kind: ExprKind, ty: TypeId) -> Self {
        Self { kind, ty, span: Span::default() }
    }

    /// Gives it a span, unless it has one.
    pub fn at(self, span: Span) -> Self {
        if self.span.is_nowhere() { Self { span, ..self } } else { self }
    }

    pub fn int(value: i128, ty: TypeId) -> Self {
        Self::new(ExprKind::Int(value), ty)
    }

    /// A vector of these lanes, if all of them are constants.
    pub fn constant_vector(lanes: &[Self], ty: TypeId) -> Option<Self> {
        let width = u128::BITS / lanes.len() as u32;
        let bits = lanes.iter().rev().try_fold(0u128, |higher, lane| {
            let bits = if let ExprKind::Float(bits) = lane.kind { bits } else { lane.as_int()? as u128 };
            Some(higher << width | bits & (u128::MAX >> (u128::BITS - width)))
        });
        Some(Self::int(bits? as i128, ty))
    }

    pub fn as_int(&self) -> Option<i128> {
        if let ExprKind::Int(value) = self.kind { Some(value) } else { None }
    }

    /// Converts to `ty`, unless it is of that type already.
    pub fn cast(self, ty: TypeId) -> Self {
        if self.ty == ty { self } else { Self::new(ExprKind::Cast(Box::new(self)), ty) }
    }

    pub fn binary(self, op: BinaryOp, right: Self) -> Self {
        let ty = if op.is_comparison() { TypeId::BOOL } else { self.ty };
        Self::new(ExprKind::Binary(op, Box::new(self), Box::new(right)), ty)
    }

    pub fn logical(self, op: LogicalOp, right: Self) -> Self {
        Self::new(ExprKind::Logical(op, Box::new(self), Box::new(right)), TypeId::BOOL)
    }

    /// A pointer `count` elements further on.
    pub fn offset(self, count: Self) -> Self {
        let ty = self.ty;
        Self::new(ExprKind::PointerAdd(Box::new(self), Box::new(count)), ty)
    }

    /// A pointer of the same type, `count` bytes further on.
    pub fn byte_offset(self, count: Self) -> Self {
        let ty = self.ty;
        Self::new(ExprKind::ByteOffset(Box::new(self), Box::new(count)), ty)
    }

    /// `self ? then : otherwise`
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        let ty = then.ty;
        Self::new(ExprKind::Conditional(Box::new(self), Box::new(then), Box::new(otherwise)), ty)
    }
}
