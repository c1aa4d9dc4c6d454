//! Types, interned: two types are the same exactly when their [`Type`]s are equal.

mod table;

use std::sync::Arc;

use cranelift_entity::entity_impl;

pub use self::table::Types;
use super::ids::{ClassId, EnumId, VariableId};
use super::template::{Dependent, SymbolicId};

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
