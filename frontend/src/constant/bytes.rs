//! `std::bit_cast`: a value is taken apart into bits, and put together as another type [bit.cast].

use super::address::{Address, Stored};
use super::failure::Reason;
use super::place::Purpose;
use super::{Evaluator, Result};
use crate::program::*;

/// Each is absent if it is padding or not initialised.
type Bits = [Option<bool>];

/// A direct subobject: its type, its first bit and, for a bit-field, its width.
type Piece = (Type, usize, Option<usize>);

impl Evaluator<'_> {
    /// A temporary of type `to` with the bits of `source`.
    pub(super) fn bit_cast(&mut self, source: &Expr, to: Type) -> Result<Address> {
        let address = self.locate(source, Purpose::Read)?;
        let (value, size) = (self.copy_of(address, source.ty)?, self.program().size_of(to));
        self.spend(size.saturating_mul(8))?;
        let mut bits = vec![None; 8 * size as usize];
        let result =
            encode(self.program(), &value, source.ty, &mut bits).and_then(|()| decode(self.program(), to, &bits));
        let (result, address) = (result.map_err(|why| self.refuse(why))?, self.create(to, None));
        self.overwrite(address, to, result).map(|()| address)
    }
}

/// The subobjects of a class or array, bases first. A number has none.
fn pieces(program: &Program, ty: Type) -> Result<Option<Vec<Piece>>, Reason> {
    let elements = |element, length: usize| {
        (0..length).map(|index| (element, index * 8 * program.size_of(element) as usize, None)).collect()
    };
    Ok(match program.types.kind(ty) {
        TypeKind::Integer(_) | TypeKind::Enum(_) | TypeKind::Float(_) => None,
        TypeKind::Array { element, bound: Bound::Fixed(length) } => Some(elements(element, length as usize)),
        TypeKind::Class(class) if !program[class].is_union() => {
            let layout = program.layout(class);
            let bases = program[class].bases.iter().zip(&layout.base_offsets);
            let bases = bases.map(|(base, &offset)| (program[base.class].ty, 8 * offset as usize, None));
            let fields = program[class].fields.iter().zip(&layout.field_bit_offsets);
            let fields = fields.map(|(&field, &bit)| {
                (program[field].ty, bit as usize, program[field].bit_width.map(|it| it as usize))
            });
            Some(bases.chain(fields).collect())
        }
        _ if let Some((lane, count)) = program.types.lanes(ty) => Some(elements(lane, count)),
        _ => return Err(Reason::Because("it casts the bits of a pointer, a reference or a union")),
    })
}

/// The bits of a number that are not padding.
fn width(program: &Program, ty: Type) -> usize {
    if ty.unqualified() == Type::LONG_DOUBLE { 80 } else { 8 * program.size_of(ty) as usize }
}

fn encode(program: &Program, value: &Stored, ty: Type, bits: &mut Bits) -> Result<(), Reason> {
    let Some(pieces) = pieces(program, ty)? else {
        let number = match *value {
            Value::Uninitialized => return Ok(()),
            Value::Integer(number) => number as u128,
            Value::Float(number) => number,
            _ => 0,
        };
        (0..width(program, ty)).zip(bits).for_each(|(index, bit)| *bit = Some(number >> index & 1 == 1));
        return Ok(());
    };
    for (index, (ty, start, width)) in pieces.into_iter().enumerate() {
        let part = match value {
            Value::Array { elements, filler } => elements.get(index).unwrap_or(filler),
            Value::Record { bases, fields } => bases.get(index).unwrap_or_else(|| &fields[index - bases.len()]),
            uniform => uniform,
        };
        let end = width.map_or(bits.len(), |width| start + width);
        encode(program, part, ty, &mut bits[start..end])?;
    }
    Ok(())
}

fn decode(program: &Program, ty: Type, bits: &Bits) -> Result<Stored, Reason> {
    let Some(pieces) = pieces(program, ty)? else {
        let own = &bits[..width(program, ty).min(bits.len())];
        let Some(number) = own.iter().try_rfold(0, |number, &bit| Some(number << 1 | u128::from(bit?))) else {
            return Ok(Value::Uninitialized);
        };
        let spare = 128 - own.len().max(1);
        return Ok(match program.integer_kind(ty) {
            Some(IntegerKind::Bool) if number > 1 => return Err(Reason::Overflow(Type::BOOL)),
            Some(kind) if kind.is_signed() => Value::Integer((number as i128) << spare >> spare),
            Some(_) => Value::Integer(number as i128),
            None => Value::Float(number),
        });
    };
    let part =
        |(ty, start, width): Piece| decode(program, ty, &bits[start..width.map_or(bits.len(), |width| start + width)]);
    let mut parts = pieces.into_iter().map(part).collect::<Result<Vec<_>, _>>()?;
    Ok(match program.types.class(ty) {
        Some(class) => {
            let fields = parts.split_off(program[class].bases.len());
            Value::Record { bases: parts, fields }
        }
        None => Value::Array { elements: parts, filler: Box::new(Value::Zero) },
    })
}
