//! Places: where each local lives, and how a place is found, read and written.

use cranelift_codegen::ir::types::{I64, I128};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;
use glassc_lowering::ir::{BinaryOp, BitRange, Expr, ExprKind, Field, LocalId, Place, PlaceKind, Type, TypeId};

use super::Translator;
use super::memory::Address;
use super::scalar::{Scalar, integer_type};
use crate::reference::Reference;

#[derive(Clone, Copy)]
pub(super) enum Storage {
    /// A local that is set once is simply its value, which spares the construction of SSA form.
    Value(Value),
    Variable(Variable),
    Memory(Address),
}

/// A place that has been found.
#[derive(Clone, Copy)]
pub(super) enum Lvalue {
    Value(Value),
    Variable(Variable),
    Memory { address: Address, volatile: bool },
    Bits { address: Address, volatile: bool, range: BitRange, size: u64 },
}

impl Lvalue {
    pub(super) fn memory(address: Address) -> Self {
        Self::Memory { address, volatile: false }
    }

    pub(super) fn field(record: Address, field: &Field, volatile: bool) -> Self {
        let address = record.plus(field.offset);
        match field.bits {
            Some(range) => Self::Bits { address, volatile, range, size: field.size },
            None => Self::Memory { address, volatile },
        }
    }
}

impl<'a> Translator<'_, 'a> {
    pub(super) fn keeps_in_memory(&self, local: LocalId) -> bool {
        self.is_plain || self.is_shown_to_debugger(local)
    }

    /// The first parameter may be the address of a named result.
    fn is_shown_to_debugger(&self, local: LocalId) -> bool {
        let is_named = || !self.body.locals[local].synthetic || self.body.parameters.first() == Some(&local);
        self.notes.is_some() && !self.unit.options.optimize && is_named()
    }

    fn is_in_register(&self, local: LocalId) -> bool {
        let declared = &self.body.locals[local];
        let needs_address = self.usage.locals[local].is_address_taken || declared.volatile;
        // The quick allocator would copy it from one spill slot to another in each round of a loop.
        let is_changing_float =
            matches!(self.types[declared.ty], Type::Float(_)) && !self.usage.locals[local].is_set_once;
        let is_better_in_memory = is_changing_float && !self.unit.options.optimize;
        !(needs_address || is_better_in_memory || self.types.is_aggregate(declared.ty) || self.keeps_in_memory(local))
    }

    pub(super) fn storage(&mut self, local: LocalId) -> Storage {
        if let Some(storage) = self.locals[local] {
            return storage;
        }
        let declared = &self.body.locals[local];
        let storage = if self.is_in_register(local) {
            Storage::Variable(self.emit.declare_var(Scalar::of(self.types, declared.ty).machine_type()))
        } else {
            let shared = self.shared_storage[local];
            let address = shared.unwrap_or_else(|| self.emit.allocate(self.types.size(declared.ty), declared.align));
            if self.is_shown_to_debugger(local) {
                self.notes.iter_mut().for_each(|notes| address.note_as_home(notes, local));
            }
            Storage::Memory(address)
        };
        *self.locals[local].insert(storage)
    }

    /// Gives a scalar local a value, which may be its first.
    pub(super) fn bind(&mut self, local: LocalId, value: Value) {
        if self.usage.locals[local].is_set_once && self.is_in_register(local) {
            self.locals[local] = Some(Storage::Value(value));
        } else {
            let lvalue = self.local(local, self.body.locals[local].volatile);
            self.write(lvalue, self.body.locals[local].ty, value);
        }
    }

    fn local(&mut self, local: LocalId, volatile: bool) -> Lvalue {
        match self.storage(local) {
            Storage::Value(value) => Lvalue::Value(value),
            Storage::Variable(variable) => Lvalue::Variable(variable),
            Storage::Memory(address) => Lvalue::Memory { address, volatile },
        }
    }

    pub(super) fn lvalue(&mut self, place: &'a Place) -> Lvalue {
        let address = match &place.kind {
            PlaceKind::Local(local) => return self.local(*local, place.volatile),
            PlaceKind::Field(record, index) => {
                let address = self.address(record);
                return Lvalue::field(address, self.types.field(record.ty, *index), place.volatile);
            }
            PlaceKind::Global(global) if self.unit.module.globals[*global].thread_local => {
                Address::at(self.emit.thread_local_address(Reference::Global(*global)))
            }
            PlaceKind::Global(global) => Address::at(self.emit.symbol_address(Reference::Global(*global))),
            PlaceKind::Deref(pointer) => self.pointee(pointer),
            PlaceKind::Index(array, index) => {
                let address = self.address(array);
                self.step(address, index, self.types.size(place.ty))
            }
        };
        Lvalue::Memory { address, volatile: place.volatile }
    }

    pub(super) fn address(&mut self, place: &'a Place) -> Address {
        match self.lvalue(place) {
            Lvalue::Memory { address, .. } | Lvalue::Bits { address, .. } => address,
            Lvalue::Value(_) | Lvalue::Variable(_) => unreachable!("a local whose address is taken lives in memory"),
        }
    }

    /// Evaluates a pointer.
    pub(super) fn pointee(&mut self, pointer: &'a Expr) -> Address {
        match &pointer.kind {
            ExprKind::Address(place) => self.address(place),
            ExprKind::ByteOffset(base, count) => {
                let address = self.pointee(base);
                self.step(address, count, 1)
            }
            ExprKind::PointerAdd(base, count) => {
                let address = self.pointee(base);
                self.step(address, count, self.stride(base.ty))
            }
            ExprKind::Cast(operand) if self.types.element(operand.ty).is_some() => self.pointee(operand),
            _ => Address::at(self.scalar(pointer)),
        }
    }

    /// The size of what a pointer points at.
    pub(super) fn stride(&self, pointer: TypeId) -> u64 {
        self.types.element(pointer).map_or(1, |element| self.types.size(element))
    }

    fn step(&mut self, address: Address, count: &'a Expr, stride: u64) -> Address {
        if let Some(count) = count.as_int() {
            return address.plus((count as u64).wrapping_mul(stride));
        }
        // An address takes the constant of `a[i + 1]` for nothing.
        if let ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), first, last) = &count.kind
            && let Some(last) = last.as_int().filter(|_| self.types.size(count.ty) == 8)
        {
            let last = if *op == BinaryOp::Add { last } else { -last };
            return self.step(address, first, stride).plus((last as u64).wrapping_mul(stride));
        }
        let distance = self.distance(count, stride);
        self.emit.displace(address, distance)
    }

    /// `count * stride`, as wide as a pointer.
    pub(super) fn distance(&mut self, count: &'a Expr, stride: u64) -> Value {
        if let Some(count) = count.as_int() {
            return self.emit.integer(I64, count.wrapping_mul(stride.into()));
        }
        let value = self.scalar(count);
        let value = self.emit.resize(value, I64, self.types.is_signed(count.ty));
        match stride {
            1 => value,
            _ if stride.is_power_of_two() => self.emit.ins().ishl_imm_u(value, i64::from(stride.ilog2())),
            _ => self.emit.ins().imul_imm_u(value, stride as i64),
        }
    }

    pub(super) fn read(&mut self, lvalue: Lvalue, ty: TypeId) -> Value {
        let scalar = Scalar::of(self.types, ty);
        match lvalue {
            Lvalue::Value(value) => value,
            Lvalue::Variable(variable) => self.emit.use_var(variable),
            Lvalue::Memory { address, volatile: false } => self.emit.load(scalar.machine_type(), address),
            // A load that may trap is kept even when its value is not used.
            Lvalue::Memory { address, volatile: true } => {
                self.fenced(true, |this| this.emit.load_with(MemFlagsData::new(), scalar.machine_type(), address))
            }
            Lvalue::Bits { address, volatile, range, size } => {
                let unit = self.fenced(volatile, |this| this.load_unit(address, size));
                self.extract_bits(unit, range, scalar)
            }
        }
    }

    /// Returns what the place then holds.
    pub(super) fn write(&mut self, lvalue: Lvalue, ty: TypeId, value: Value) -> Value {
        match lvalue {
            Lvalue::Value(_) => unreachable!("a local that is set once is never assigned"),
            Lvalue::Variable(variable) => self.emit.def_var(variable, value),
            Lvalue::Memory { address, volatile } => self.fenced(volatile, |this| this.emit.store(address, value)),
            Lvalue::Bits { address, volatile, range, size } => {
                let unit = self.fenced(volatile, |this| this.store_bits(address, range, size, value));
                return self.extract_bits(unit, range, Scalar::of(self.types, ty));
            }
        }
        value
    }

    /// Cranelift knows no `volatile`, but it neither merges nor moves accesses across a sequence point.
    pub(super) fn fenced<T>(&mut self, volatile: bool, access: impl FnOnce(&mut Self) -> T) -> T {
        if !volatile {
            return access(self);
        }
        self.emit.ins().sequence_point();
        let result = access(self);
        self.emit.ins().sequence_point();
        result
    }

    /// Reads the bytes that hold a bit-field.
    fn load_unit(&mut self, address: Address, size: u64) -> Value {
        if size > I128.bytes().into() {
            self.emit.refusal = Some("a bit-field spans more than 16 bytes");
        }
        self.emit.load_bytes(integer_type(size), address, size.min(16))
    }

    fn extract_bits(&mut self, unit: Value, range: BitRange, scalar: Scalar) -> Value {
        let unit_bits = i64::from(self.emit.type_of(unit).bits());
        let unused = unit_bits - i64::from(range.width.min(scalar.machine_type().bits()));
        let at_top = self.emit.ins().ishl_imm_u(unit, unused - i64::from(range.start));
        let field = if scalar.is_signed() {
            self.emit.ins().sshr_imm_u(at_top, unused)
        } else {
            self.emit.ins().ushr_imm_u(at_top, unused)
        };
        self.emit.resize(field, scalar.machine_type(), scalar.is_signed())
    }

    /// Returns the new contents of the bytes that hold the bit-field.
    fn store_bits(&mut self, address: Address, range: BitRange, size: u64, value: Value) -> Value {
        let old = self.load_unit(address, size);
        let unit_type = self.emit.type_of(old);
        let mask = (u128::MAX.unbounded_shr(u128::BITS.saturating_sub(range.width)) << range.start) as i128;
        let value = self.emit.resize_unsigned(value, unit_type);
        let shifted = self.emit.ins().ishl_imm_u(value, i64::from(range.start));
        let [inside, outside] = [(shifted, mask), (old, !mask)].map(|(bits, mask)| {
            let mask = self.emit.integer(unit_type, mask);
            self.emit.ins().band(bits, mask)
        });
        let new = self.emit.ins().bor(inside, outside);
        self.emit.store_bytes(address, new, size.min(16));
        new
    }
}
