//! Scalar types as the machine sees them.

use cranelift_codegen::ir::types::{F32, F64, I8, I16, I32, I64, I64X2, I128};
use cranelift_codegen::ir::{self as clif};
use glassc_lowering::ir::{FloatKind, Type, TypeId, Types};

/// The one type for all that fills a vector register: a `long double` or a `__float128` as 16 opaque bytes, and a
/// vector between two operations on its lanes.
pub(super) const WIDE: clif::Type = I64X2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    Bool,
    /// Also a pointer, which is unsigned.
    Int {
        ty: clif::Type,
        is_signed: bool,
    },
    Float(clif::Type),
    Extended,
    Quad,
    Vector {
        /// With its lanes.
        ty: clif::Type,
        is_signed: bool,
    },
}

impl Scalar {
    pub(super) fn of(types: &Types, ty: TypeId) -> Self {
        match types[ty] {
            Type::Bool => Self::Bool,
            Type::Int(kind) => Self::Int { ty: integer_type(kind.size()), is_signed: kind.is_signed() },
            Type::Pointer { .. } => Self::Int { ty: I64, is_signed: false },
            Type::Float(FloatKind::Float) => Self::Float(F32),
            Type::Float(FloatKind::Double) => Self::Float(F64),
            Type::Float(FloatKind::LongDouble) => Self::Extended,
            Type::Float(FloatKind::Quad) => Self::Quad,
            Type::Vector { element, length } => {
                let lane = Self::of(types, element);
                let ty = lane.machine_type().by(length.into()).expect("a vector has 16 bytes");
                Self::Vector { ty, is_signed: lane.is_signed() }
            }
            ref other => unreachable!("{other:?} is not a scalar type"),
        }
    }

    pub(super) fn machine_type(self) -> clif::Type {
        match self {
            Self::Bool => I8,
            Self::Int { ty, .. } | Self::Float(ty) => ty,
            Self::Extended | Self::Quad | Self::Vector { .. } => WIDE,
        }
    }

    pub(super) fn is_signed(self) -> bool {
        matches!(self, Self::Int { is_signed: true, .. })
    }
}

/// The narrowest integer that holds this many bytes.
pub(super) fn integer_type(size: u64) -> clif::Type {
    match size {
        0 | 1 => I8,
        2 => I16,
        3 | 4 => I32,
        5..=8 => I64,
        _ => I128,
    }
}
