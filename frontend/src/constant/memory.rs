//! Objects: their lifetimes, and reading and writing them.

use std::sync::Arc;

use super::address::{Address, Base, Scalar, Stored, extent};
use super::allocation::Allocation;
use super::failure::Reason;
use super::subobject::{Search, active_member, is_hollow, weight};
use super::{Evaluator, MAX_CELLS, Result};
use crate::program::{FieldId, Program, Qualifiers, Type, Value, VariableId, VariableProperties};

pub struct Object {
    /// Zero once the lifetime has ended.
    pub serial: u32,
    pub ty: Type,
    pub value: Stored,
    /// The variable that it is. A temporary with one outlives its full-expression.
    pub variable: Option<VariableId>,
    /// It is `const`, and its initialisation is over.
    pub is_frozen: bool,
    pub allocation: Option<Allocation>,
    cells: u64,
}

impl Object {
    /// Ends its lifetime, and tells how many values that frees.
    pub fn release(&mut self) -> u64 {
        (self.serial, self.value) = (0, Value::Uninitialized);
        std::mem::take(&mut self.cells)
    }
}

/// The value of a variable from outside the evaluation, and its type.
type Constant = (Arc<Value>, Type);

impl Evaluator<'_> {
    pub(super) fn create(&mut self, ty: Type, variable: Option<VariableId>) -> Address {
        self.serials += 1;
        let (slot, serial) = (self.objects.len() as u32, self.serials);
        self.objects.push(Object {
            serial,
            ty,
            value: Value::Uninitialized,
            variable,
            is_frozen: false,
            allocation: None,
            cells: 0,
        });
        Address::whole(Base::Object { slot, serial }, extent(self.program(), ty))
    }

    pub(super) fn object(&self, slot: u32, serial: u32) -> Result<&Object> {
        self.objects
            .get(slot as usize)
            .filter(|object| object.serial == serial)
            .ok_or_else(|| self.refuse(Reason::DEAD))
    }

    pub(super) fn check_bounds(&self, address: Address) -> Result<()> {
        if address.offset < address.high { Ok(()) } else { self.fail(Reason::OUT_OF_BOUNDS) }
    }

    fn constant(&mut self, base: Base) -> Result<Constant> {
        let variable = match base {
            Base::Variable(variable) => variable,
            Base::This => return self.fail(Reason::THIS),
            Base::Absolute => return self.fail(Reason::NULL),
            _ => return self.fail(Reason::RUN_TIME),
        };
        usable_value(self.program(), variable).map(Ok).unwrap_or_else(|| {
            self.host.require_value(variable);
            usable_value(self.program(), variable).ok_or_else(|| self.refuse(Reason::Reads(variable)))
        })
    }

    fn find_local(&self, slot: u32, serial: u32, address: Address, ty: Type) -> Result<&Stored> {
        let object = self.object(slot, serial)?;
        Search::new(self.program(), object.ty, address, ty).find(&object.value, true).map_err(|why| self.refuse(why))
    }

    fn find_constant<'c>(&self, (value, whole): &'c Constant, address: Address, ty: Type) -> Result<&'c Value> {
        Search::new(self.program(), *whole, address, ty).find(value, false).map_err(|why| self.refuse(why))
    }

    /// The type of the variable, member or element in which a base subobject lies, and its offset in that.
    pub(super) fn most_derived(&mut self, address: Address, ty: Type) -> Result<(Type, u64)> {
        self.check_bounds(address)?;
        let search =
            |this: &Self, whole, value: &Stored| Search::new(this.program(), whole, address, ty).most_derived(value);
        let found = match address.base {
            Base::Object { slot, serial } => {
                self.object(slot, serial).map(|object| search(self, object.ty, &object.value))?
            }
            Base::Variable(variable) => search(self, self.program()[variable].ty, &Value::Zero),
            _ => Err(Reason::NULL),
        };
        found.map_err(|why| self.refuse(why))
    }

    pub(super) fn load(&mut self, address: Address, ty: Type) -> Result<Scalar> {
        self.check_bounds(address)?;
        if ty.is_volatile() {
            return self.fail(Reason::Because("it reads a 'volatile' object"));
        }
        let scalar = match address.base {
            Base::Object { slot, serial } => {
                Scalar::of(self.program(), self.find_local(slot, serial, address, ty)?, ty, |&address| address)
            }
            Base::String(index) => {
                if index == 0 {
                    self.place_in_first_string = Some(address.offset);
                }
                self.character(index, address.offset, ty)
            }
            _ if ty.unqualified() == Type::NULLPTR => Ok(Scalar::Pointer(Address::NULL)),
            base => {
                let constant = self.constant(base)?;
                return self.load_constant(&constant, address, ty);
            }
        };
        scalar.map_err(|why| self.refuse(why))
    }

    fn load_constant(&mut self, constant: &Constant, address: Address, ty: Type) -> Result<Scalar> {
        let value = self.import(self.find_constant(constant, address, ty)?);
        Scalar::of(self.program(), &value, ty, |&address| address).map_err(|why| self.refuse(why))
    }

    /// In `strlen` and its like, g++ also reads a `const` array that is not `constexpr`.
    pub(super) fn load_folding(&mut self, address: Address, ty: Type) -> Result<Scalar> {
        if let Base::Variable(variable) = address.base
            && let entity = &self.program()[variable]
            && entity.ty.qualifiers() == Qualifiers::CONST
            && !entity.is(VariableProperties::WEAK)
            && let Some(value) = entity.value.clone()
        {
            let constant = (value, entity.ty);
            self.check_bounds(address)?;
            return self.load_constant(&constant, address, ty);
        }
        self.load(address, ty)
    }

    /// A copy of a whole object, as a trivial constructor or assignment makes it.
    pub(super) fn copy_of(&mut self, address: Address, ty: Type) -> Result<Stored> {
        if is_hollow(self.program(), ty) {
            return Ok(Value::Zero);
        }
        self.check_bounds(address)?;
        Ok(match address.base {
            Base::Object { slot, serial } => self.find_local(slot, serial, address, ty)?.clone(),
            base => {
                let constant = self.constant(base)?;
                self.import(self.find_constant(&constant, address, ty)?)
            }
        })
    }

    pub(super) fn string(&mut self, bytes: &Arc<[u8]>, element: Type) -> Address {
        let (index, _) = self.strings.insert_full((bytes.as_ptr().addr(), element.unqualified()), bytes.clone());
        Address::whole(Base::String(index as u32), bytes.len() as i64 + extent(self.program(), element))
    }

    fn character(&self, string: u32, offset: i64, ty: Type) -> Result<Scalar, Reason> {
        let (&(_, element), bytes) = self.strings.get_index(string as usize).ok_or(Reason::DEAD)?;
        let size = self.program().size_of(element);
        let kind = self.program().integer_kind(ty).filter(|kind| kind.size() == size).ok_or(Reason::WRONG_TYPE)?;
        let rest = bytes.get(offset as usize..).ok_or(Reason::OUT_OF_BOUNDS)?;
        Ok(Scalar::Integer(kind.wrap(code_unit(rest.get(..size as usize).unwrap_or_default()))))
    }

    /// The part of a local object that is about to be written.
    pub(super) fn part_mut(&mut self, address: Address, ty: Type) -> Result<&mut Stored> {
        self.check_bounds(address)?;
        let slot = match address.base {
            Base::Object { slot, serial } if !self.object(slot, serial)?.is_frozen => slot,
            Base::Variable(variable) => return self.fail(Reason::Modifies(variable)),
            Base::Absolute => return self.fail(Reason::NULL),
            _ => return self.fail(Reason::Because("it modifies a constant")),
        };
        self.watch.note_write(slot);
        let (span, object) = (self.span, &mut self.objects[slot as usize]);
        let available = MAX_CELLS.saturating_sub(self.cells);
        let mut allowance = available;
        let part = Search::new(self.host.program(), object.ty, address, ty).find_mut(&mut object.value, &mut allowance);
        object.cells += available - allowance;
        self.cells += available - allowance;
        self.steps = self.steps.saturating_add((available - allowance) as u32);
        part.map_err(|reason| super::NotConstant { span, reason })
    }

    /// Stores a scalar, or what fits of it in a bit-field.
    pub(super) fn store(&mut self, address: Address, ty: Type, scalar: Scalar) -> Result<()> {
        let program = self.program();
        let width =
            address.bit_field.and_then(|field| program[field].bit_width).filter(|width| (1..128).contains(width));
        let scalar = match (scalar, width.map(|width| 128 - width)) {
            (Scalar::Integer(value), Some(spare)) if program.integer_kind(ty).is_some_and(|kind| kind.is_signed()) => {
                Scalar::Integer(value << spare >> spare)
            }
            (Scalar::Integer(value), Some(spare)) => Scalar::Integer(((value as u128) << spare >> spare) as i128),
            _ => scalar,
        };
        *self.part_mut(address, ty)? = scalar.into();
        Ok(())
    }

    /// Replaces a whole object.
    pub(super) fn overwrite(&mut self, address: Address, ty: Type, value: Stored) -> Result<()> {
        if is_hollow(self.program(), ty) {
            return Ok(());
        }
        let added = weight(&value);
        self.spend(added)?;
        let removed = weight(&std::mem::replace(self.part_mut(address, ty)?, value));
        if let Base::Object { slot, .. } = address.base {
            let cells = &mut self.objects[slot as usize].cells;
            let before = std::mem::replace(cells, (*cells + added).saturating_sub(removed));
            self.cells = self.cells - before + *cells;
        }
        if self.cells > MAX_CELLS { self.fail(Reason::TooLarge) } else { Ok(()) }
    }

    /// Makes `field` the active member of its union, if it is in one [class.union].
    pub(super) fn activate(&mut self, object: Address, field: FieldId) -> Result<()> {
        let class = &self.program()[self.program()[field].class];
        if class.is_union() && !is_hollow(self.program(), class.ty) && !self.is_active(object, field)? {
            let ty = self.program()[self.program()[field].class].ty;
            *self.part_mut(object, ty)? = Value::Union(field, Box::new(Value::Uninitialized));
        }
        Ok(())
    }

    /// The library begins lifetimes through pointers, which do not tell in which members of unions they point.
    pub(super) fn make_way(&mut self, address: Address, ty: Type) -> Result<()> {
        if let Some(field) = address.union_member {
            self.make_way(Address { union_member: None, ..address }, self.program()[self.program()[field].class].ty)?;
            return self.activate(address, field);
        }
        if let Base::Object { slot, serial } = address.base
            && self.find_local(slot, serial, address, ty).is_err()
        {
            let object = self.object(slot, serial)?;
            let way = Search::new(self.program(), object.ty, address, ty).way_through_unions(&object.value);
            for (field, distance) in way.unwrap_or_default().into_iter().rev() {
                self.activate(address.shifted(-(distance as i64)), field)?;
            }
        }
        Ok(())
    }

    pub(super) fn is_active(&mut self, union: Address, field: FieldId) -> Result<bool> {
        let class = self.program()[field].class;
        let ty = self.program()[class].ty;
        let active = match union.base {
            Base::Object { slot, serial } => {
                active_member(self.program(), class, self.find_local(slot, serial, union, ty)?)
            }
            base => {
                let constant = self.constant(base)?;
                active_member(self.program(), class, self.find_constant(&constant, union, ty)?)
            }
        };
        Ok(active == Some(field))
    }
}

/// A `const` temporary is as usable as the variable that it lives with.
fn usable_value(program: &Program, variable: VariableId) -> Option<Constant> {
    let entity = &program[variable];
    let is_usable = |variable: VariableId| program[variable].is(VariableProperties::USABLE_IN_CONSTANTS);
    let is_usable = is_usable(variable) || entity.ty.is_const() && entity.extended_by.is_some_and(is_usable);
    Some((entity.value.clone().filter(|_| is_usable)?, entity.ty))
}

pub fn code_unit(bytes: &[u8]) -> i128 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | i128::from(byte))
}
