//! Addresses, room on the stack, and moving bytes.

use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::{I8X16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, StackSlot, StackSlotData, StackSlotKind, Type, Value};
use glassc_lowering::ir::LocalId;

use super::emitter::Emitter;
use super::scalar::integer_type;
use crate::reference::Reference;
use crate::source_map::Notes;

/// Up to this many bytes are copied or filled without calling the library.
const INLINE_LIMIT: u64 = 128;
/// A wide load must wait for the narrower stores before it, so small objects move a word at a time.
const WORDWISE_LIMIT: u64 = 32;
pub(super) const STACK_ALIGNMENT: u64 = 16;
const FRAME_LIMIT: u64 = 1 << 30;

/// A fault ends the program, so nothing need be in order when one happens.
pub(super) const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();

/// An address whose constant part is kept apart, to be folded into the access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    base: Base,
    offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Base {
    Pointer(Value),
    Room(Room),
    /// The first multiple of `align` within a room. Cranelift itself aligns nothing beyond the stack's alignment.
    AlignedRoom {
        room: Room,
        align: u64,
    },
}

/// Storage that lasts as long as the function runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Room {
    Slot(StackSlot),
    /// It starts this far below the origin of a [sliding frame](super::frame).
    Below(u64),
}

impl Address {
    pub(super) fn at(pointer: Value) -> Self {
        Self { base: Base::Pointer(pointer), offset: 0 }
    }

    pub(super) fn plus(self, distance: u64) -> Self {
        Self { offset: self.offset.wrapping_add(distance as i64), ..self }
    }

    pub(super) fn note_as_home(self, notes: &mut Notes, local: LocalId) {
        let (room, align) = match self.base {
            Base::Pointer(_) => return,
            Base::Room(room) => (room, None),
            Base::AlignedRoom { room, align } => (room, Some(align)),
        };
        let offset = align.map_or(self.offset, |align| (align - STACK_ALIGNMENT) as i64);
        match room {
            Room::Slot(slot) => notes.add_home(local, Some(slot), offset, align),
            Room::Below(distance) => notes.add_home(local, None, offset - distance as i64, align),
        }
    }
}

impl Emitter<'_, '_> {
    /// The storage is padded to whole words.
    pub(super) fn allocate(&mut self, size: u64, align: u64) -> Address {
        let slack = align.saturating_sub(STACK_ALIGNMENT);
        let size = size.clamp(1, FRAME_LIMIT + 1).next_multiple_of(8) + slack;
        self.claim_frame(size);
        let room = if self.sliding_frame.is_some() {
            self.frame_size = self.frame_size.min(FRAME_LIMIT).next_multiple_of(align.min(STACK_ALIGNMENT));
            Room::Below(self.frame_size)
        } else {
            let slot =
                StackSlotData::new(StackSlotKind::ExplicitSlot, size as u32, align.min(STACK_ALIGNMENT).ilog2() as u8);
            Room::Slot(self.create_sized_stack_slot(slot))
        };
        Address { base: if slack == 0 { Base::Room(room) } else { Base::AlignedRoom { room, align } }, offset: 0 }
    }

    pub(super) fn claim_frame(&mut self, size: u64) {
        self.frame_size = self.frame_size.saturating_add(size);
        if self.frame_size > FRAME_LIMIT {
            self.refusal = Some("its local variables take more than 1 GB");
        }
    }

    pub(super) fn pointer(&mut self, address: Address) -> Value {
        if let (Base::Room(Room::Slot(slot)), Some(offset)) = (address.base, self.offset_within_slot(address)) {
            return self.ins().stack_addr(I64, slot, offset);
        }
        let base = self.base_pointer(address.base);
        if address.offset == 0 { base } else { self.ins().iadd_imm_s(base, address.offset) }
    }

    fn offset_within_slot(&self, address: Address) -> Option<i32> {
        let Base::Room(Room::Slot(slot)) = address.base else { return None };
        (0..i64::from(self.func.sized_stack_slots[slot].size))
            .contains(&address.offset)
            .then_some(address.offset as i32)
    }

    fn base_pointer(&mut self, base: Base) -> Value {
        match base {
            Base::Pointer(pointer) => pointer,
            Base::Room(room) => self.pointer_into(room, 0),
            Base::AlignedRoom { room, align } => {
                let last_candidate = self.pointer_into(room, align - STACK_ALIGNMENT);
                self.ins().band_imm_s(last_candidate, -(align as i64))
            }
        }
    }

    fn pointer_into(&mut self, room: Room, offset: u64) -> Value {
        match (room, self.sliding_frame) {
            (Room::Slot(slot), _) => self.ins().stack_addr(I64, slot, offset as i32),
            (Room::Below(distance), Some(frame)) => {
                self.ins().iadd_imm_s(frame.origin, offset as i64 - distance as i64)
            }
            (Room::Below(_), None) => unreachable!("only a sliding frame has room below it"),
        }
    }

    /// `address + distance`, for a distance that is known only at run time.
    pub(super) fn displace(&mut self, address: Address, distance: Value) -> Address {
        let base = self.base_pointer(address.base);
        Address { base: Base::Pointer(self.ins().iadd(base, distance)), offset: address.offset }
    }

    fn operand(&mut self, address: Address) -> (Value, i32) {
        match i32::try_from(address.offset) {
            Ok(offset) => (self.base_pointer(address.base), offset),
            Err(_) => (self.pointer(address), 0),
        }
    }

    pub(super) fn load(&mut self, ty: Type, address: Address) -> Value {
        self.load_with(ACCESS, ty, address)
    }

    pub(super) fn load_with(&mut self, flags: MemFlagsData, ty: Type, address: Address) -> Value {
        let (base, offset) = self.operand(address);
        self.ins().load(ty, flags, base, offset)
    }

    pub(super) fn store(&mut self, address: Address, value: Value) {
        let (base, offset) = self.operand(address);
        self.ins().store(ACCESS, value, base, offset);
    }

    /// Reads exactly `size` bytes as an unsigned integer of type `ty`.
    pub(super) fn load_bytes(&mut self, ty: Type, address: Address, size: u64) -> Value {
        self.load_in_parts(ty, address, [size].into_iter())
    }

    /// The same, with no load that crosses one of `ends`. The last of them is the size.
    pub(super) fn load_in_parts(&mut self, ty: Type, address: Address, ends: impl Iterator<Item = u64>) -> Value {
        let mut whole = None;
        let ranges = ends.scan(0, |start, end| Some((std::mem::replace(start, end), end)));
        for (offset, part_type) in
            ranges.flat_map(|(start, end)| parts(end - start, 8).map(move |it| (start + it.0, it.1)))
        {
            let part = self.load(part_type, address.plus(offset));
            let part = self.resize_unsigned(part, ty);
            whole = Some(match whole {
                None => part,
                Some(lower) => {
                    let shifted = self.ins().ishl_imm_u(part, 8 * offset as i64);
                    self.ins().bor(lower, shifted)
                }
            });
        }
        whole.unwrap_or_else(|| self.integer(ty, 0))
    }

    /// Writes exactly the lowest `size` bytes of an integer.
    pub(super) fn store_bytes(&mut self, address: Address, value: Value, size: u64) {
        for (offset, part_type) in parts(size, 8) {
            let shifted = if offset == 0 { value } else { self.ins().ushr_imm_u(value, 8 * offset as i64) };
            let part = self.resize_unsigned(shifted, part_type);
            self.store(address.plus(offset), part);
        }
    }

    pub(super) fn copy(&mut self, to: Address, from: Address, size: u64) {
        if to == from {
            return;
        }
        if size > INLINE_LIMIT {
            let arguments = [self.pointer(to), self.pointer(from), self.integer(I64, size.into())];
            return drop(self.call_simple(Reference::Library("memcpy"), &arguments, &[]));
        }
        for (offset, ty) in parts(size, if size > WORDWISE_LIMIT { 16 } else { 8 }) {
            let part = self.load(ty, from.plus(offset));
            self.store(to.plus(offset), part);
        }
    }

    pub(super) fn zero(&mut self, to: Address, size: u64) {
        if size > INLINE_LIMIT {
            let arguments = [self.pointer(to), self.integer(I32, 0), self.integer(I64, size.into())];
            return drop(self.call_simple(Reference::Library("memset"), &arguments, &[]));
        }
        let mut last = None;
        for (offset, ty) in parts(size, 16) {
            let zero = last.filter(|&zero| self.type_of(zero) == ty).unwrap_or_else(|| self.constant(ty, 0));
            self.store(to.plus(offset), *last.insert(zero));
        }
    }

    /// A value of any machine type, from its bits.
    pub(super) fn constant(&mut self, ty: Type, bits: u128) -> Value {
        match ty.bytes() {
            _ if ty.is_int() => self.integer(ty, bits as i128),
            4 => self.ins().f32const(Ieee32::with_bits(bits as u32)),
            8 => self.ins().f64const(Ieee64::with_bits(bits as u64)),
            _ => {
                let constant = self.func.dfg.constants.insert(bits.to_le_bytes().as_slice().into());
                self.ins().vconst(ty, constant)
            }
        }
    }
}

/// Splits `size` bytes into accesses of decreasing width.
fn parts(size: u64, widest: u64) -> impl Iterator<Item = (u64, Type)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let width = widest.min(1 << (size - done).checked_ilog2()?);
        done += width;
        Some((done - width, if width == 16 { I8X16 } else { integer_type(width) }))
    })
}
