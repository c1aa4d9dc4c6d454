//! The values that expressions yield while they are evaluated.

use super::failure::Reason;
use crate::program::{FieldId, FunctionId, Program, Type, TypeKind, Value, VariableId};

/// What an object holds.
pub type Stored = Value<Address>;

/// A scalar prvalue, or as a `Pointer` a glvalue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Integer(i128),
    Float(u128),
    Pointer(Address),
    NullMember,
    /// With the bytes that conversions between classes have added.
    Field(FieldId, i64),
    Method(FunctionId, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Absolute,
    /// An object of this evaluation. The serial number tells it from later ones in the same slot.
    Object {
        slot: u32,
        serial: u32,
    },
    /// Any other variable.
    Variable(VariableId),
    /// The object of the member function around a constant, which may be named but not read (P2280).
    This,
    Function(FunctionId),
    String(u32),
    TypeInfo(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    pub offset: i64,
    /// The offsets of the array, or of the lone object, that is pointed into [expr.add].
    pub low: i64,
    pub high: i64,
    /// If present, the rest is the address of the class that holds this bit-field.
    pub bit_field: Option<FieldId>,
    /// The member of a union by which it was reached, which constructing an object here makes the active one.
    pub union_member: Option<FieldId>,
}

impl Address {
    pub const NULL: Address = Address::whole(Base::Absolute, i64::MAX);

    pub const fn whole(base: Base, size: i64) -> Address {
        Address { base, offset: 0, low: 0, high: size, bit_field: None, union_member: None }
    }

    pub fn is_null(self) -> bool {
        self.base == Base::Absolute && self.offset == 0
    }

    /// The subobject that starts `offset` bytes in.
    pub fn part(self, offset: u64, size: i64) -> Address {
        let offset = self.offset.wrapping_add(offset as i64);
        Address { offset, low: offset, high: offset.saturating_add(size), union_member: None, ..self }
    }

    /// For casts, after which only the bounds of the complete object are known.
    pub fn shifted(self, bytes: i64) -> Address {
        let union_member = self.union_member.filter(|_| bytes == 0);
        Address { offset: self.offset.wrapping_add(bytes), union_member, ..Address::whole(self.base, i64::MAX) }
    }

    /// Pointer arithmetic, which may go one past the end.
    pub fn advanced(self, count: i128, element_size: i64) -> Result<Address, Reason> {
        if self.is_null() && count != 0 {
            return Err(Reason::NULL);
        }
        let offset = count.saturating_mul(element_size.into()).saturating_add(self.offset.into());
        let offset = i64::try_from(offset).ok().filter(|offset| (self.low..=self.high).contains(offset));
        Ok(Address { offset: offset.ok_or(Reason::OUT_OF_BOUNDS)?, union_member: None, ..self })
    }
}

/// The size of a type, or the greatest possible where it is not known.
pub fn extent(program: &Program, ty: Type) -> i64 {
    let class = program.types.class(program.types.innermost_element(ty));
    match class.is_none_or(|class| program[class].is_complete()).then(|| program.size_of(ty)) {
        None | Some(0) => i64::MAX,
        Some(size) => size.try_into().unwrap_or(i64::MAX),
    }
}

impl Scalar {
    pub const VOID: Scalar = Scalar::Integer(0);

    pub fn zero(program: &Program, ty: Type) -> Scalar {
        match program.types.kind(ty) {
            TypeKind::Integer(_) | TypeKind::Enum(_) | TypeKind::Void => Scalar::Integer(0),
            TypeKind::Float(_) => Scalar::Float(0),
            TypeKind::MemberPointer { .. } => Scalar::NullMember,
            _ => Scalar::Pointer(Address::NULL),
        }
    }

    /// The scalar that an object of type `ty` holds.
    pub fn of<P>(
        program: &Program,
        value: &Value<P>,
        ty: Type,
        address_of: impl FnOnce(&P) -> Address,
    ) -> Result<Scalar, Reason> {
        Ok(match *value {
            Value::Integer(value) => Scalar::Integer(value),
            Value::Float(bits) => Scalar::Float(bits),
            Value::Zero => Scalar::zero(program, ty),
            Value::Pointer(ref pointer) => Scalar::Pointer(address_of(pointer)),
            Value::FieldPointer { field, adjustment } => Scalar::Field(field, adjustment),
            Value::MethodPointer { function, adjustment } => Scalar::Method(function, adjustment),
            Value::Uninitialized => return Err(Reason::UNINITIALIZED),
            Value::Record { .. } | Value::Union(..) | Value::Array { .. } => return Err(Reason::WRONG_TYPE),
        })
    }
}

impl From<bool> for Scalar {
    fn from(holds: bool) -> Self {
        Scalar::Integer(holds.into())
    }
}

impl From<Scalar> for Stored {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Integer(value) => Value::Integer(value),
            Scalar::Float(bits) => Value::Float(bits),
            Scalar::Pointer(address) if !address.is_null() => Value::Pointer(address),
            Scalar::Pointer(_) | Scalar::NullMember => Value::Zero,
            Scalar::Field(field, adjustment) => Value::FieldPointer { field, adjustment },
            Scalar::Method(function, adjustment) => Value::MethodPointer { function, adjustment },
        }
    }
}
