//! Where a place lies.

use super::Memory;
use crate::ir::{Expr, ExprKind, GlobalId, LocalId, Place, PlaceKind, Type, TypeId};
use crate::optimize::context::Context;
use crate::optimize::flat::as_local_read;
use crate::optimize::values::{Node, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Local(LocalId),
    Global(GlobalId),
    /// Whatever a local that is set once points at.
    Pointee(LocalId),
    /// Whatever a value points at.
    Value(Value),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub base: Base,
    /// `None` if it varies, or for a bit-field.
    pub offset: Option<i64>,
    pub size: u64,
}

impl Location {
    pub const UNKNOWN: Self = Self { base: Base::Unknown, offset: None, size: 0 };

    /// The size of the result is zero.
    pub fn at(values: &mut Values, address: Value) -> Self {
        let (start, offset) = values.split_address(address);
        let base = match values[values.root(start)] {
            Node::Local(local) => Base::Local(local),
            Node::Global(global) => Base::Global(global),
            _ => return Self::start_of(Base::Value(start)).plus(Some(offset)),
        };
        Self::start_of(base).plus((values.root(start) == start).then_some(offset))
    }

    fn start_of(base: Base) -> Self {
        Self { base, offset: Some(0), size: 0 }
    }

    fn plus(self, distance: Option<i64>) -> Self {
        Self { offset: self.offset.zip(distance).and_then(|(offset, distance)| offset.checked_add(distance)), ..self }
    }

    /// Anywhere in the same object.
    pub fn blurred(self) -> Self {
        Self { offset: None, ..self }
    }

    pub fn sized(self, size: u64) -> Self {
        Self { size, ..self }
    }

    pub fn is_exact(self) -> bool {
        self.offset.is_some()
    }

    pub fn covers(self, other: Self) -> bool {
        let (Some(own), Some(others)) = (self.bounds(), other.bounds()) else { return false };
        self.base == other.base && own.0 <= others.0 && others.1 <= own.1
    }

    pub(super) fn bounds(self) -> Option<(i128, i128)> {
        self.offset.map(|offset| (offset.into(), i128::from(offset) + i128::from(self.size)))
    }
}

impl Memory<'_> {
    pub fn place(&self, place: &Place) -> Location {
        let size = self.context.types.size(place.ty);
        let start = match &place.kind {
            PlaceKind::Local(local) => Location::start_of(Base::Local(*local)),
            PlaceKind::Global(global) => Location::start_of(Base::Global(*global)),
            PlaceKind::Deref(pointer) => self.pointee(pointer),
            PlaceKind::Field(record, index) => {
                let field = self.context.types.field(record.ty, *index);
                self.place(record).plus(field.bits.is_none().then_some(field.offset as i64))
            }
            PlaceKind::Index(array, index) => self.place(array).plus(distance(index, size)),
        };
        start.sized(size)
    }

    /// The size of the result is zero.
    pub fn pointee(&self, pointer: &Expr) -> Location {
        let types = self.context.types;
        match &pointer.kind {
            ExprKind::Address(place) => self.place(place).sized(0),
            ExprKind::Cast(operand) if self.context.is_pointer(operand.ty) => self.pointee(operand),
            ExprKind::ByteOffset(base, count) => self.pointee(base).plus(distance(count, 1)),
            ExprKind::PointerAdd(base, count) => {
                self.pointee(base).plus(distance(count, types.element(base.ty).map_or(1, |it| types.size(it))))
            }
            _ => match as_local_read(pointer) {
                Some(local) if self.is_unchanging(local) => Location::start_of(Base::Pointee(local)),
                _ => Location::UNKNOWN,
            },
        }
    }
}

fn distance(count: &Expr, stride: u64) -> Option<i64> {
    (count.as_int()? as i64).checked_mul(i64::try_from(stride).ok()?)
}

/// The place of this type that lies `offset` bytes past a pointer, by its name if it has one.
pub fn place_at(context: Context, pointer: &Expr, offset: u64, ty: TypeId) -> Place {
    named_place_at(context, pointer, offset as i64, ty).unwrap_or_else(|| {
        let (base, count) = (Box::new(pointer.clone()), Box::new(Expr::int(offset.into(), TypeId::LONG)));
        Place::new(PlaceKind::Deref(Box::new(Expr::new(ExprKind::ByteOffset(base, count), context.pointer_to(ty)))), ty)
    })
}

pub fn named_place_at(context: Context, pointer: &Expr, offset: i64, ty: TypeId) -> Option<Place> {
    let whole = match &pointer.kind {
        ExprKind::Cast(operand) if context.is_pointer(operand.ty) => {
            return named_place_at(context, operand, offset, ty);
        }
        ExprKind::ByteOffset(base, count) => {
            return named_place_at(context, base, offset.checked_add(distance(count, 1)?)?, ty);
        }
        ExprKind::Address(place) if !place.volatile => place.clone(),
        // A pointer's type does not say what lies there.
        _ => return None,
    };
    part_at(context, whole, u64::try_from(offset).ok()?, ty)
}

pub fn part_at(context: Context, mut place: Place, mut offset: u64, ty: TypeId) -> Option<Place> {
    let types = context.types;
    while (offset, place.ty) != (0, ty) {
        place = match types[place.ty] {
            Type::Array { element, length } => {
                let index = offset.checked_div(types.size(element)).filter(|&index| index < length)?;
                offset %= types.size(element);
                Place::new(PlaceKind::Index(Box::new(place), Box::new(Expr::int(index.into(), TypeId::LONG))), element)
            }
            Type::Record(record) => {
                let (index, field) = (0..).zip(&types[record].fields).find(|(_, field)| {
                    field.bits.is_none() && (field.offset..field.offset + field.size).contains(&offset)
                })?;
                offset -= field.offset;
                Place::new(PlaceKind::Field(Box::new(place), index), field.ty)
            }
            _ => return None,
        };
    }
    Some(place)
}
