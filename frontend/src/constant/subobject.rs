//! Finds the part of a value that has a given type at a given offset.

use super::address::{Address, Stored};
use super::failure::Reason;
use crate::program::{Bound, ClassId, FieldId, Program, Type, TypeKind, Value};

/// From an object to one of its direct subobjects.
#[derive(Clone, Copy)]
enum Step {
    Element(usize),
    Base(usize),
    Field(FieldId),
}

/// Where a search stands: in an object of type `ty`, `offset` bytes before what is sought.
pub struct Search<'p> {
    program: &'p Program,
    ty: Type,
    offset: u64,
    wanted: Type,
    bit_field: Option<FieldId>,
}

/// Whether objects of the type have no value. Several may share an address, and none is ever searched for.
pub fn is_hollow(program: &Program, ty: Type) -> bool {
    match program.types.kind(ty) {
        TypeKind::Class(class) => program.layout(class).is_empty,
        TypeKind::Array { bound, .. } => bound == Bound::Fixed(0),
        _ => false,
    }
}

impl<'p> Search<'p> {
    /// A search in a complete object of type `ty`.
    pub fn new(program: &'p Program, ty: Type, address: Address, wanted: Type) -> Self {
        let wanted = address.bit_field.map_or(wanted, |field| program[program[field].class].ty);
        Search { program, ty, offset: address.offset as u64, wanted, bit_field: address.bit_field }
    }

    fn has_arrived(&self) -> bool {
        let types = &self.program.types;
        let is_similar = || match (types.kind(self.ty), types.kind(self.wanted)) {
            (TypeKind::Array { element, .. }, TypeKind::Array { element: wanted, .. }) => {
                element.unqualified() == wanted.unqualified()
            }
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => true,
            (TypeKind::MemberPointer { .. }, TypeKind::MemberPointer { .. }) => true,
            _ => false,
        };
        self.offset == 0 && (self.ty.unqualified() == self.wanted.unqualified() || is_similar())
    }

    /// Goes one subobject deeper, unless the search has ended. `value` is that of the current object.
    fn descend<P>(&mut self, value: &Value<P>) -> Result<Option<Step>, Reason> {
        let program = self.program;
        if self.has_arrived() {
            return Ok(self.bit_field.take().map(|field| {
                (self.ty, self.wanted) = (program[field].ty, program[field].ty);
                Step::Field(field)
            }));
        }
        let (step, ty, start) = match program.types.kind(self.ty) {
            TypeKind::Array { element, bound } => {
                let size = program.size_of(element).max(1);
                let index = self.offset / size;
                if index > i64::MAX as u64 / size || matches!(bound, Bound::Fixed(length) if index >= length) {
                    return Err(Reason::OUT_OF_BOUNDS);
                }
                (Step::Element(index as usize), element, index * size)
            }
            _ if let Some((lane, count)) = program.types.lanes(self.ty) => {
                let size = program.size_of(lane);
                let index =
                    Some(self.offset / size).filter(|&index| index < count as u64).ok_or(Reason::OUT_OF_BOUNDS)?;
                (Step::Element(index as usize), lane, index * size)
            }
            TypeKind::Class(class) if program[class].is_union() => {
                let field = active_member(program, class, value).ok_or(Reason::INACTIVE_MEMBER)?;
                (Step::Field(field), program[field].ty, 0)
            }
            TypeKind::Class(class) => self.part_at_offset(class).ok_or(Reason::WRONG_TYPE)?,
            _ if self.offset >= program.size_of(self.ty) => return Err(Reason::OUT_OF_BOUNDS),
            _ => return Err(Reason::WRONG_TYPE),
        };
        (self.ty, self.offset) = (ty, self.offset - start);
        Ok(Some(step))
    }

    /// The last part that starts at or before the offset. It may lie in the tail padding of an earlier one.
    fn part_at_offset(&self, class: ClassId) -> Option<(Step, Type, u64)> {
        let (program, layout) = (self.program, self.program.layout(class));
        let mut fields = program[class].fields.iter().zip(&layout.field_bit_offsets).rev();
        let field = fields.find(|&(&field, &bits)| {
            bits / 8 <= self.offset && program[field].bit_width.is_none() && !is_hollow(program, program[field].ty)
        });
        if let Some((&field, &bits)) = field {
            return Some((Step::Field(field), program[field].ty, bits / 8));
        }
        let bases = program[class].bases.iter().zip(&layout.base_offsets).enumerate();
        bases
            .map(|(index, (base, &start))| (Step::Base(index), program[base.class].ty, start))
            .filter(|&(_, ty, start)| start <= self.offset && !is_hollow(program, ty))
            .max_by_key(|&(.., start)| start)
    }

    /// Members of unions by which it could be reached, innermost first, each with its distance from what is sought.
    /// It keeps to the active ones where it can.
    pub fn way_through_unions(mut self, mut value: &Stored) -> Option<Vec<(FieldId, u64)>> {
        let program = self.program;
        while !self.has_arrived() {
            let Some(union) = program.types.class(self.ty).filter(|&class| program[class].is_union()) else {
                let step = self.descend(value).ok()??;
                value = self.part(value, step).unwrap_or(&Value::Uninitialized);
                continue;
            };
            let active = if let Value::Union(field, member) = value { Some((*field, &**member)) } else { None };
            let others = program[union].fields.iter().map(|&field| (field, &Value::Uninitialized));
            return active.into_iter().chain(others).find_map(|(field, member)| {
                let mut way = Search { ty: program[field].ty, ..self }.way_through_unions(member)?;
                way.push((field, self.offset));
                Some(way)
            });
        }
        Some(Vec::new())
    }

    /// The part to read. One that is `mutable` is refused unless `may_change`.
    pub fn find<P>(mut self, mut value: &Value<P>, may_change: bool) -> Result<&Value<P>, Reason> {
        while let Some(step) = self.descend(value)? {
            if !may_change && matches!(step, Step::Field(field) if self.program[field].is_mutable) {
                return Err(Reason::Because("it reads a 'mutable' member"));
            }
            value = self.part(value, step)?;
        }
        Ok(value)
    }

    /// The part to write. The values that are spelled out on the way are taken from `allowance`.
    pub fn find_mut<'v>(mut self, mut value: &'v mut Stored, allowance: &mut u64) -> Result<&'v mut Stored, Reason> {
        let mut charge =
            |count: u64| allowance.checked_sub(count).map(|rest| *allowance = rest).ok_or(Reason::TooLarge);
        loop {
            let outer = self.ty;
            let Some(step) = self.descend(value)? else { return Ok(value) };
            if matches!(value, Value::Zero | Value::Uninitialized) {
                *value = self.spelled_out(outer, step, value);
                charge(weight(value))?;
            }
            value = match (value, step) {
                (Value::Array { elements, filler }, Step::Element(index)) => {
                    if index >= elements.len() {
                        charge(((index + 1 - elements.len()) as u64).saturating_mul(weight(filler)))?;
                        elements.resize(index + 1, (**filler).clone());
                    }
                    &mut elements[index]
                }
                (Value::Record { bases, .. }, Step::Base(index)) => &mut bases[index],
                (Value::Record { fields, .. }, Step::Field(field)) => &mut fields[self.program[field].index as usize],
                (Value::Union(active, member), Step::Field(field)) if *active == field => member,
                _ => return Err(Reason::INACTIVE_MEMBER),
            };
        }
    }

    /// An object of type `ty` with `uniform` in each of its direct parts.
    fn spelled_out(&self, ty: Type, step: Step, uniform: &Stored) -> Stored {
        match (self.program.types.class(ty).map(|class| &self.program[class]), step) {
            (Some(class), Step::Field(field)) if class.is_union() => Value::Union(field, Box::new(uniform.clone())),
            (Some(class), _) => Value::Record {
                bases: vec![uniform.clone(); class.bases.len()],
                fields: vec![uniform.clone(); class.fields.len()],
            },
            (None, _) => Value::Array { elements: Vec::new(), filler: Box::new(uniform.clone()) },
        }
    }

    /// The variable, member or element of which what is sought is a base, or itself, and the offset in that.
    pub fn most_derived<P>(mut self, mut value: &Value<P>) -> Result<(Type, u64), Reason> {
        let mut found = (self.ty, self.offset);
        while let Some(step) = self.descend(value)? {
            value = self.part(value, step)?;
            if !matches!(step, Step::Base(_)) {
                found = (self.ty, self.offset);
            }
        }
        Ok(found)
    }

    fn part<'v, P>(&self, value: &'v Value<P>, step: Step) -> Result<&'v Value<P>, Reason> {
        Ok(match (value, step) {
            (Value::Zero | Value::Uninitialized, _) => value,
            (Value::Array { elements, filler }, Step::Element(index)) => elements.get(index).unwrap_or(filler),
            (Value::Record { bases, .. }, Step::Base(index)) => &bases[index],
            (Value::Record { fields, .. }, Step::Field(field)) => &fields[self.program[field].index as usize],
            (Value::Union(active, member), Step::Field(field)) if *active == field => member,
            _ => return Err(Reason::INACTIVE_MEMBER),
        })
    }
}

/// Zero-initialisation makes the first member active [dcl.init].
pub fn active_member<P>(program: &Program, union: ClassId, value: &Value<P>) -> Option<FieldId> {
    match *value {
        Value::Union(field, _) => Some(field),
        Value::Zero => program[union].fields.first().copied(),
        _ => None,
    }
}

/// The number of values in a tree.
pub fn weight<P>(value: &Value<P>) -> u64 {
    1 + match value {
        Value::Record { bases, fields } => bases.iter().chain(fields).map(weight).sum(),
        Value::Array { elements, filler } => elements.iter().map(weight).sum::<u64>() + weight(filler),
        Value::Union(_, member) => weight(member),
        _ => 0,
    }
}
