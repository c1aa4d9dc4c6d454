//! The types of the lowered form: those of C, with every offset spelled out.

pub use glassc_frontend::program::{FloatKind, SseOperation};
use std::ops::Index;

use cranelift_entity::{EntitySet, PrimaryMap};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Origin, RecordId, Span, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// One byte that holds 0 or 1.
    Bool,
    Int(IntKind),
    Float(FloatKind),
    /// Sixteen bytes of integers, `float`s or `double`s, which are one scalar. Any other vector is a record.
    Vector {
        element: TypeId,
        length: u8,
    },
    /// `to_const` is for the reader only.
    Pointer {
        pointee: TypeId,
        to_const: bool,
    },
    /// An array of unknown bound has length 0.
    Array {
        element: TypeId,
        length: u64,
    },
    Record(RecordId),
    Function(Signature),
}

/// The integer types, as C spells them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntKind {
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
}

pub fn float_name(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::Float => "float",
        FloatKind::Double => "double",
        FloatKind::LongDouble => "long double",
        FloatKind::Quad => "_Float128",
    }
}

impl IntKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::UnsignedInt => "unsigned",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
            Self::Int128 => "__int128",
            Self::UnsignedInt128 => "unsigned __int128",
        }
    }

    pub fn size(self) -> u64 {
        match self {
            Self::Char | Self::SignedChar | Self::UnsignedChar => 1,
            Self::Short | Self::UnsignedShort => 2,
            Self::Int | Self::UnsignedInt => 4,
            Self::Long | Self::UnsignedLong | Self::LongLong | Self::UnsignedLongLong => 8,
            Self::Int128 | Self::UnsignedInt128 => 16,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(
            self,
            Self::Char | Self::SignedChar | Self::Short | Self::Int | Self::Long | Self::LongLong | Self::Int128
        )
    }

    /// Reduces `value` to this type's range. An `unsigned __int128` keeps its bits.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128 - 8 * self.size() as u32;
        if self.is_signed() { value << unused >> unused } else { ((value as u128) << unused >> unused) as i128 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub parameters: Vec<TypeId>,
    pub result: TypeId,
    pub variadic: bool,
    /// The first parameter points at the caller's storage for a class result, and the function returns it again.
    /// The calling convention treats both as ordinary pointers.
    pub has_result_pointer: bool,
}

/// A struct or union. One that is only declared has no fields and is not `complete`.
#[derive(Clone, Debug)]
pub struct Record {
    /// A C identifier that no other record has.
    pub name: String,
    /// The name in C++.
    pub title: String,
    pub is_union: bool,
    pub complete: bool,
    pub kind: RecordKind,
    pub size: u64,
    pub align: u64,
    /// In order of offset. Indirect virtual bases are listed too.
    pub fields: Vec<Field>,
    pub oddities: Oddities,
    pub origin: Origin,
    pub span: Span,
}

/// What the calling convention must know of a record, and its fields do not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oddities {
    pub has_zero_width_bit_field: bool,
    /// Its bit-fields have no names, and so hold no data.
    pub has_only_unnamed_bit_fields: bool,
    /// The last member is `T a[]`, and not `T a[0]`.
    pub ends_in_flexible_array: bool,
}

/// What a record stands for. The calling convention tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Plain,
    /// A field for each of the two parts.
    Complex,
    /// A field for each lane.
    Vector,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// A C identifier that no other field of the record has.
    pub name: String,
    pub ty: TypeId,
    /// In bytes. For a bit-field, the byte that holds its first bit.
    pub offset: u64,
    /// The bytes that are this field's alone. A base occupies less than its record's size when it is empty, when its
    /// tail padding is reused, or when it has virtual bases, which lie elsewhere. An empty base occupies none.
    pub size: u64,
    pub bits: Option<BitRange>,
    pub role: FieldRole,
    /// Why a closure or a coroutine's frame has it. Empty for the rest.
    pub note: &'static str,
    /// Of a member's declaration. Nowhere for the rest.
    pub span: Span,
}

/// Where a bit-field lies. An access touches only the `Field::size` bytes that hold these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitRange {
    /// From the least significant bit of the field's first byte: 0 to 7.
    pub start: u32,
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldRole {
    Member,
    Base,
    /// Lies at this offset only in a complete object of the record.
    VirtualBase,
    Vptr,
}

/// All types of a module. Index it with a [`TypeId`] or a [`RecordId`].
#[derive(Clone, Debug)]
pub struct Types {
    interned: IndexSet<Type, FxBuildHasher>,
    pub records: PrimaryMap<RecordId, Record>,
    /// The types through which, as through `char`, any object may be accessed.
    pub may_alias: EntitySet<TypeId>,
}

/// The types that every table starts with.
impl TypeId {
    pub const VOID: Self = Self(0);
    pub const BOOL: Self = Self(1);
    pub const CHAR: Self = Self(2);
    pub const INT: Self = Self(3);
    pub const LONG: Self = Self(4);
    /// `unsigned long`, which is `size_t`.
    pub const SIZE: Self = Self(5);
    pub const VOID_POINTER: Self = Self(6);
    pub const CHAR_POINTER: Self = Self(7);
}

impl Default for Types {
    fn default() -> Self {
        let predefined = [
            Type::Void,
            Type::Bool,
            Type::Int(IntKind::Char),
            Type::Int(IntKind::Int),
            Type::Int(IntKind::Long),
            Type::Int(IntKind::UnsignedLong),
            Type::Pointer { pointee: TypeId::VOID, to_const: false },
            Type::Pointer { pointee: TypeId::CHAR, to_const: false },
        ];
        Self { interned: predefined.into_iter().collect(), records: PrimaryMap::new(), may_alias: EntitySet::new() }
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        TypeId(self.interned.insert_full(ty).0 as u32)
    }

    pub fn pointer_to(&mut self, pointee: TypeId) -> TypeId {
        self.intern(Type::Pointer { pointee, to_const: false })
    }

    pub fn iter(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        (0..).map(TypeId).zip(&self.interned)
    }

    /// `void` and functions have size 1, as in GNU C's pointer arithmetic.
    pub fn size(&self, ty: TypeId) -> u64 {
        match self[ty] {
            Type::Void | Type::Bool | Type::Function(_) => 1,
            Type::Int(kind) => kind.size(),
            Type::Float(kind) => kind.size(),
            Type::Vector { .. } => 16,
            Type::Pointer { .. } => 8,
            Type::Array { element, length } => self.size(element) * length,
            Type::Record(record) => self[record].size,
        }
    }

    pub fn align(&self, ty: TypeId) -> u64 {
        match self[ty] {
            Type::Array { element, .. } => self.align(element),
            Type::Record(record) => self[record].align,
            _ => self.size(ty),
        }
    }

    pub fn is_signed(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Int(kind) if kind.is_signed())
    }

    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array { .. } | Type::Record(_))
    }

    /// Whether it holds no data.
    pub fn is_empty(&self, ty: TypeId) -> bool {
        match self[ty] {
            Type::Void => true,
            Type::Array { element, length } => length == 0 || self.is_empty(element),
            Type::Record(record) => self[record].fields.iter().all(|field| self.is_empty(field.ty)),
            _ => false,
        }
    }

    /// Whether this many initialisers of an aggregate leave nothing to be zeroed.
    pub fn is_covered_by(&self, ty: TypeId, count: usize) -> bool {
        match self[ty] {
            Type::Array { length, .. } => length == count as u64,
            Type::Record(record) => {
                self[record].fields.len() == count && self[record].fields.iter().all(|field| field.bits.is_none())
            }
            _ => false,
        }
    }

    pub fn is_vector(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Vector { .. })
    }

    /// The type of the parts of a complex number whose parts are floating.
    pub fn floating_part(&self, record: RecordId) -> Option<TypeId> {
        let part = self[record].fields.first().filter(|_| self[record].kind == RecordKind::Complex)?.ty;
        matches!(self[part], Type::Float(_)).then_some(part)
    }

    pub fn as_record(&self, ty: TypeId) -> Option<RecordId> {
        if let Type::Record(record) = self[ty] { Some(record) } else { None }
    }

    /// What a pointer points at, or what an array holds.
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        match self[ty] {
            Type::Pointer { pointee: element, .. } | Type::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The signature of a function type.
    pub fn signature(&self, ty: TypeId) -> &Signature {
        match &self[ty] {
            Type::Function(signature) => signature,
            other => unreachable!("{other:?} is not a function type"),
        }
    }

    /// A field of a record type.
    pub fn field(&self, ty: TypeId, index: u32) -> &Field {
        match &self[ty] {
            Type::Record(record) => &self[*record].fields[index as usize],
            other => unreachable!("{other:?} is not a record type"),
        }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, ty: TypeId) -> &Type {
        &self.interned[ty.0 as usize]
    }
}

impl Index<RecordId> for Types {
    type Output = Record;

    fn index(&self, record: RecordId) -> &Record {
        &self.records[record]
    }
}
