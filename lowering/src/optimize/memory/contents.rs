//! The kinds of scalar that memory can hold. Under [basic.lval], a store of one kind leaves every other as it was.

use crate::ir::{FloatKind, Type, TypeId, Types};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contents: u16 {
        const BOOL = 1 << 0;
        const CHARACTER = 1 << 1;
        const SHORT = 1 << 2;
        const INT = 1 << 3;
        const LONG = 1 << 4;
        const POINTER = 1 << 5;
        const FLOAT = 1 << 6;
        const DOUBLE = 1 << 7;
        /// `__int128`, `long double` and `__float128`.
        const WIDE = 1 << 8;
        /// An `int` that is no member or variable of the program's.
        const ERRNO = 1 << 9;
    }
}

impl Contents {
    pub fn of(types: &Types, ty: TypeId) -> Self {
        /// Looking through a larger record at each access would take too long.
        const LARGE_RECORD: u64 = 128;
        match types[ty] {
            _ if types.may_alias.contains(ty) => Self::all(),
            Type::Bool => Self::BOOL,
            Type::Int(kind) => match kind.size() {
                1 => Self::CHARACTER,
                2 => Self::SHORT,
                4 => Self::INT,
                8 => Self::LONG,
                _ => Self::WIDE,
            },
            Type::Pointer { .. } => Self::POINTER,
            Type::Float(FloatKind::Float) => Self::FLOAT,
            Type::Float(FloatKind::Double) => Self::DOUBLE,
            Type::Float(FloatKind::LongDouble | FloatKind::Quad) => Self::WIDE,
            Type::Array { element, .. } => Self::of(types, element).widened_if_bytes(),
            Type::Record(record) if !types[record].is_union && types[record].size <= LARGE_RECORD => {
                types[record].fields.iter().filter(|field| field.size > 0).map(|it| Self::of(types, it.ty)).collect()
            }
            Type::Record(_) | Type::Vector { .. } | Type::Void | Type::Function(_) => Self::all(),
        }
    }

    /// Characters in an array or behind a pointer may be the bytes of anything.
    pub fn widened_if_bytes(self) -> Self {
        if self == Self::CHARACTER { Self::all() } else { self }
    }
}
