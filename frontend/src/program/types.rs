//! Types, interned: two types are the same exactly when their [`Type`]s are equal.

use std::hash::Hash;
use std::sync::Arc;

use cranelift_entity::{EntityRef, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::ids::{ClassId, EnumId, VariableId};
use super::template::{Arguments, Dependent, Symbolic, SymbolicId, TemplateArgument};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
    }
}

/// An index into [`Types`] with the cv-qualifiers in its low bits. An array carries those of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

const QUALIFIER_BITS: u32 = 2;

impl Type {
    const fn at(index: usize) -> Type {
        Type((index as u32) << QUALIFIER_BITS)
    }

    fn index(self) -> usize {
        (self.0 >> QUALIFIER_BITS) as usize
    }

    pub fn as_u32(self) -> u32 {
        self.0
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_truncate(self.0 as u8)
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    pub fn unqualified(self) -> Type {
        Type::at(self.index())
    }

    /// Adds qualifiers to an object type. [`Types::qualify`] takes any type.
    pub fn with(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 | u32::from(qualifiers.bits()))
    }

    pub fn is_void(self) -> bool {
        self.unqualified() == Type::VOID
    }
}

macro_rules! fundamental_types {
    ($($constant:ident = $kind:expr,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Fundamental { $($constant,)* }

        const FUNDAMENTAL: &[TypeKind] = &[$($kind,)*];

        impl Type {
            $(pub const $constant: Type = Type::at(Fundamental::$constant as usize);)*
        }
    };
}

fundamental_types! {
    VOID = TypeKind::Void,
    NULLPTR = TypeKind::Nullptr,
    BOOL = TypeKind::Integer(IntegerKind::Bool),
    CHAR = TypeKind::Integer(IntegerKind::Char),
    SIGNED_CHAR = TypeKind::Integer(IntegerKind::SignedChar),
    UNSIGNED_CHAR = TypeKind::Integer(IntegerKind::UnsignedChar),
    WCHAR = TypeKind::Integer(IntegerKind::WChar),
    CHAR8 = TypeKind::Integer(IntegerKind::Char8),
    CHAR16 = TypeKind::Integer(IntegerKind::Char16),
    CHAR32 = TypeKind::Integer(IntegerKind::Char32),
    SHORT = TypeKind::Integer(IntegerKind::Short),
    UNSIGNED_SHORT = TypeKind::Integer(IntegerKind::UnsignedShort),
    INT = TypeKind::Integer(IntegerKind::Int),
    UNSIGNED = TypeKind::Integer(IntegerKind::Unsigned),
    LONG = TypeKind::Integer(IntegerKind::Long),
    UNSIGNED_LONG = TypeKind::Integer(IntegerKind::UnsignedLong),
    LONG_LONG = TypeKind::Integer(IntegerKind::LongLong),
    UNSIGNED_LONG_LONG = TypeKind::Integer(IntegerKind::UnsignedLongLong),
    INT128 = TypeKind::Integer(IntegerKind::Int128),
    UNSIGNED_INT128 = TypeKind::Integer(IntegerKind::UnsignedInt128),
    FLOAT = TypeKind::Float(FloatKind::Float),
    DOUBLE = TypeKind::Float(FloatKind::Double),
    LONG_DOUBLE = TypeKind::Float(FloatKind::LongDouble),
    FLOAT128 = TypeKind::Float(FloatKind::Quad),
    VOID_POINTER = TypeKind::Pointer(Type::VOID),
    AUTO = TypeKind::Dependent(Dependent::Auto),
    DECLTYPE_AUTO = TypeKind::Dependent(Dependent::DecltypeAuto),
    UNKNOWN = TypeKind::Dependent(Dependent::Unknown),
}

impl Type {
    pub const SIZE: Type = Type::UNSIGNED_LONG;
    pub const PTRDIFF: Type = Type::LONG;

    /// `_Complex` of an arithmetic type. Every table has them, after the fundamental types and in the same order.
    pub fn complex(self) -> Type {
        Type::at(FUNDAMENTAL.len() + self.index() - Type::BOOL.index())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Nullptr,
    Integer(IntegerKind),
    Float(FloatKind),
    /// GNU's `_Complex`, of an arithmetic type.
    Complex(Type),
    /// GNU's `vector_size`, of an arithmetic type. The length is a power of two.
    Vector {
        element: Type,
        length: u32,
    },
    Pointer(Type),
    LvalueReference(Type),
    RvalueReference(Type),
    /// `class` is a class type, or dependent.
    MemberPointer {
        class: Type,
        member: Type,
    },
    Array {
        element: Type,
        bound: Bound,
    },
    Function(SignatureId),
    Class(ClassId),
    Enum(EnumId),
    /// Only in templates' signatures and first phases, which no later phase runs.
    Dependent(Dependent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    Fixed(u64),
    Unknown,
    /// A bound of a local variable-length array, held in a hidden `size_t` declared just before it.
    Variable(VariableId),
    Dependent(SymbolicId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntegerKind {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    WChar,
    Char8,
    Char16,
    Char32,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
}

impl IntegerKind {
    pub fn size(self) -> u64 {
        match self {
            Self::Bool | Self::Char | Self::SignedChar | Self::UnsignedChar | Self::Char8 => 1,
            Self::Char16 | Self::Short | Self::UnsignedShort => 2,
            Self::WChar | Self::Char32 | Self::Int | Self::Unsigned => 4,
            Self::Long | Self::UnsignedLong | Self::LongLong | Self::UnsignedLongLong => 8,
            Self::Int128 | Self::UnsignedInt128 => 16,
        }
    }

    pub fn is_signed(self) -> bool {
        use IntegerKind::{Char, Int, Int128, Long, LongLong, Short, SignedChar, WChar};
        matches!(self, Char | SignedChar | WChar | Short | Int | Long | LongLong | Int128)
    }

    /// Converts a value to this type [conv.integral]. An `unsigned __int128` is kept as its bit pattern.
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - 8 * self.size() as u32;
        match self {
            Self::Bool => i128::from(value != 0),
            _ if self.is_signed() => value << spare >> spare,
            _ => ((value as u128) << spare >> spare) as i128,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatKind {
    Float,
    Double,
    LongDouble,
    /// `__float128`
    Quad,
}

impl FloatKind {
    pub fn size(self) -> u64 {
        match self {
            Self::Float => 4,
            Self::Double => 8,
            Self::LongDouble | Self::Quad => 16,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RefQualifier {
    #[default]
    None,
    Lvalue,
    Rvalue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignatureId(u32);
entity_impl!(SignatureId);

/// A function type. Its parameters have decayed and lost their top-level qualifiers, and `this` is not among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Type,
    pub parameters: Arc<[Type]>,
    pub is_variadic: bool,
    pub is_noexcept: bool,
    /// In a pattern, the dependent condition of `noexcept(...)`.
    pub noexcept_if: Option<SymbolicId>,
    pub qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
}

impl Signature {
    pub fn new(result: Type, parameters: &[Type]) -> Signature {
        Signature {
            result,
            parameters: parameters.into(),
            is_variadic: false,
            is_noexcept: false,
            noexcept_if: None,
            qualifiers: Qualifiers::empty(),
            ref_qualifier: RefQualifier::None,
        }
    }
}

type Interner<T> = IndexSet<T, FxBuildHasher>;

/// The table of all types, and of the lists and dependent expressions that they are made of.
#[derive(Debug)]
pub struct Types {
    kinds: Interner<TypeKind>,
    is_dependent: Vec<bool>,
    signatures: Interner<Signature>,
    arguments: Interner<Arc<[TemplateArgument]>>,
    symbolics: Interner<Symbolic>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Types {
            kinds: Interner::with_capacity_and_hasher(1500, FxBuildHasher),
            is_dependent: Vec::new(),
            signatures: Interner::default(),
            arguments: Interner::default(),
            symbolics: Interner::default(),
        };
        for &kind in FUNDAMENTAL {
            types.intern(kind);
        }
        for real in Type::BOOL.index()..=Type::FLOAT128.index() {
            types.intern(TypeKind::Complex(Type::at(real)));
        }
        types.intern_arguments(&[]);
        types
    }
}

impl Types {
    pub fn kind(&self, ty: Type) -> TypeKind {
        match self.kinds[ty.index()] {
            TypeKind::Array { element, bound } => TypeKind::Array { element: element.with(ty.qualifiers()), bound },
            kind => kind,
        }
    }

    pub fn intern(&mut self, kind: TypeKind) -> Type {
        let (kind, qualifiers) = match kind {
            TypeKind::Array { element, bound } => {
                (TypeKind::Array { element: element.unqualified(), bound }, element.qualifiers())
            }
            _ => (kind, Qualifiers::empty()),
        };
        let (index, is_new) = self.kinds.insert_full(kind);
        if is_new {
            self.is_dependent.push(self.mentions_dependent(kind));
        }
        Type::at(index).with(qualifiers)
    }

    /// The type of a new class or enumeration. One that a template's first phase declares is dependent.
    pub fn declare(&mut self, kind: TypeKind, is_dependent: bool) -> Type {
        let ty = self.intern(kind);
        self.is_dependent[ty.index()] = is_dependent;
        ty
    }

    fn mentions_dependent(&self, kind: TypeKind) -> bool {
        match kind {
            TypeKind::Dependent(_) | TypeKind::Array { bound: Bound::Dependent(_), .. } => true,
            TypeKind::Pointer(inner)
            | TypeKind::LvalueReference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array { element: inner, .. } => self.is_dependent(inner),
            TypeKind::MemberPointer { class, member } => self.is_dependent(class) || self.is_dependent(member),
            TypeKind::Function(id) => {
                let signature = &self[id];
                signature.noexcept_if.is_some()
                    || self.is_dependent(signature.result)
                    || signature.parameters.iter().any(|&ty| self.is_dependent(ty))
            }
            _ => false,
        }
    }

    /// Whether the type mentions a template parameter or `auto`.
    pub fn is_dependent(&self, ty: Type) -> bool {
        self.is_dependent[ty.index()]
    }

    pub fn is_dependent_argument(&self, argument: TemplateArgument) -> bool {
        match argument {
            TemplateArgument::Type(ty) => self.is_dependent(ty),
            TemplateArgument::Symbolic(_) => true,
            TemplateArgument::Pack(pack) => self[pack].iter().any(|&element| self.is_dependent_argument(element)),
            TemplateArgument::Integer { .. }
            | TemplateArgument::Null(_)
            | TemplateArgument::Address { .. }
            | TemplateArgument::Template(_) => false,
        }
    }

    pub fn intern_arguments(&mut self, arguments: &[TemplateArgument]) -> Arguments {
        let found = self.arguments.get_index_of(arguments);
        Arguments::new(found.unwrap_or_else(|| self.arguments.insert_full(arguments.into()).0))
    }

    pub fn intern_symbolic(&mut self, symbolic: Symbolic) -> SymbolicId {
        SymbolicId::new(self.symbolics.insert_full(symbolic).0)
    }

    pub fn function(&mut self, signature: Signature) -> Type {
        let id = SignatureId::new(self.signatures.insert_full(signature).0);
        self.intern(TypeKind::Function(id))
    }

    pub fn pointer(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    pub fn array(&mut self, element: Type, length: u64) -> Type {
        self.intern(TypeKind::Array { element, bound: Bound::Fixed(length) })
    }

    /// `T&`, with references collapsed [dcl.ref].
    pub fn lvalue_reference(&mut self, ty: Type) -> Type {
        self.intern(TypeKind::LvalueReference(self.without_reference(ty)))
    }

    /// `T&&`, with references collapsed [dcl.ref].
    pub fn rvalue_reference(&mut self, ty: Type) -> Type {
        if self.is_reference(ty) { ty } else { self.intern(TypeKind::RvalueReference(ty)) }
    }

    /// Adds qualifiers, which references and functions ignore.
    pub fn qualify(&self, ty: Type, qualifiers: Qualifiers) -> Type {
        if qualifiers.is_empty() || self.is_reference(ty) || self.is_function(ty) { ty } else { ty.with(qualifiers) }
    }

    /// The type of a parameter declared with `ty`, or of an expression of that type once it is read.
    pub fn decay(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Array { element, .. } => self.pointer(element),
            TypeKind::Function(_) => self.pointer(ty),
            _ => ty.unqualified(),
        }
    }

    pub fn referent(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::LvalueReference(referent) | TypeKind::RvalueReference(referent) => Some(referent),
            _ => None,
        }
    }

    pub fn without_reference(&self, ty: Type) -> Type {
        self.referent(ty).unwrap_or(ty)
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Array { element, .. } = self.kind(ty) { Some(element) } else { None }
    }

    /// The types that a pointer, reference, array or function type is made of.
    pub fn parts(&self, ty: Type) -> SmallVec<[Type; 4]> {
        match self.kind(ty) {
            TypeKind::Pointer(part)
            | TypeKind::LvalueReference(part)
            | TypeKind::RvalueReference(part)
            | TypeKind::Array { element: part, .. } => smallvec![part],
            TypeKind::MemberPointer { class, member } => smallvec![class, member],
            TypeKind::Function(id) => {
                [self[id].result].into_iter().chain(self[id].parameters.iter().copied()).collect()
            }
            TypeKind::Void
            | TypeKind::Nullptr
            | TypeKind::Integer(_)
            | TypeKind::Float(_)
            | TypeKind::Complex(_)
            | TypeKind::Vector { .. }
            | TypeKind::Class(_)
            | TypeKind::Enum(_)
            | TypeKind::Dependent(_) => SmallVec::new(),
        }
    }

    /// The type without all its array dimensions.
    pub fn innermost_element(&self, ty: Type) -> Type {
        self.element(ty).map_or(ty, |element| self.innermost_element(element))
    }

    pub fn class(&self, ty: Type) -> Option<ClassId> {
        if let TypeKind::Class(class) = self.kind(ty) { Some(class) } else { None }
    }

    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        if let TypeKind::Function(id) = self.kind(ty) { Some(&self[id]) } else { None }
    }

    pub fn is_reference(&self, ty: Type) -> bool {
        self.referent(ty).is_some()
    }

    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Function(_))
    }

    /// `T[]`
    pub fn is_unbounded_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array { bound: Bound::Unknown, .. })
    }

    pub fn is_integral(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_))
    }

    pub fn is_floating(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Float(_))
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_) | TypeKind::Float(_))
    }

    /// The type and number of the parts of a complex number or a vector, which lie as in an array.
    pub fn lanes(&self, ty: Type) -> Option<(Type, usize)> {
        match self.kind(ty) {
            TypeKind::Complex(part) => Some((part, 2)),
            TypeKind::Vector { element, length } => Some((element, length as usize)),
            _ => None,
        }
    }

    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Complex(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Vector { .. })
    }

    /// Complex numbers and vectors count too: they are read, assigned and passed as one value.
    pub fn is_scalar(&self, ty: Type) -> bool {
        use TypeKind::{Enum, Float, Integer, MemberPointer, Nullptr, Pointer};
        matches!(self.kind(ty), Nullptr | Integer(_) | Float(_) | Pointer(_) | MemberPointer { .. } | Enum(_))
            || self.lanes(ty).is_some()
    }
}

impl std::ops::Index<SignatureId> for Types {
    type Output = Signature;

    fn index(&self, id: SignatureId) -> &Signature {
        &self.signatures[id.index()]
    }
}

impl std::ops::Index<Arguments> for Types {
    type Output = Arc<[TemplateArgument]>;

    fn index(&self, id: Arguments) -> &Self::Output {
        &self.arguments[id.index()]
    }
}

impl std::ops::Index<SymbolicId> for Types {
    type Output = Symbolic;

    fn index(&self, id: SymbolicId) -> &Symbolic {
        &self.symbolics[id.index()]
    }
}
