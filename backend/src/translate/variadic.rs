//! Functions that take `...`: the register save area and `va_list` (psABI 3.5.7).

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use glassc_lowering::ir::{Expr, TypeId};

use super::Translator;
use super::call::piece_type;
use super::memory::Address;
use super::scalar::WIDE;
use crate::abi::{self, Allocation, Bank, INTEGER_REGISTERS, Passing, Piece, VECTOR_REGISTERS};

pub(super) const VA_LIST_SIZE: u64 = 24;
const OVERFLOW_AREA_FIELD: u64 = 8;
const SAVE_AREA_FIELD: u64 = 16;

/// The part of the save area that holds one bank of registers.
struct Region {
    bank: Bank,
    /// The field of `va_list` that holds the offset of the next register.
    cursor_field: u64,
    start: u32,
    stride: u32,
    end: u32,
}

const INTEGERS: Region = Region { bank: Bank::Integer, cursor_field: 0, start: 0, stride: 8, end: 48 };
const VECTORS: Region = Region { bank: Bank::Vector, cursor_field: 4, start: 48, stride: 16, end: 176 };

#[derive(Clone, Copy)]
pub(super) struct SavedArguments {
    named: Allocation,
    registers: Address,
    stack: Address,
}

impl<'a> Translator<'_, 'a> {
    /// Returns each register that no named parameter uses, with its offset in the save area.
    pub(super) fn receive_unnamed_registers(&mut self, entry: Block, named: Allocation) -> Vec<(u32, Value)> {
        let integers = (named.integers..INTEGER_REGISTERS).map(|index| (INTEGERS.offset(index), I64));
        let vectors = (named.vectors..VECTOR_REGISTERS).map(|index| (VECTORS.offset(index), WIDE));
        integers.chain(vectors).map(|(offset, ty)| (offset, self.receive(entry, ty))).collect()
    }

    pub(super) fn save_unnamed_arguments(&mut self, named: Allocation, unnamed: &[(u32, Value)], stack: Address) {
        let registers = self.emit.allocate(VECTORS.end.into(), 16);
        unnamed.iter().for_each(|&(offset, value)| self.emit.store(registers.plus(offset.into()), value));
        self.variadic = Some(SavedArguments { named, registers, stack: stack.plus(named.stack_size) });
    }

    pub(super) fn start_variadic_list(&mut self, list: &'a Expr) {
        let list = self.pointee(list);
        let Some(SavedArguments { named, registers, stack }) = self.variadic else {
            self.emit.refusal = Some("it uses `va_start` but takes no `...`");
            return;
        };
        for (region, used) in [(INTEGERS, named.integers), (VECTORS, named.vectors)] {
            let cursor = self.emit.integer(I32, region.offset(used).into());
            self.emit.store(list.plus(region.cursor_field), cursor);
        }
        for (field, area) in [(OVERFLOW_AREA_FIELD, stack), (SAVE_AREA_FIELD, registers)] {
            let pointer = self.emit.pointer(area);
            self.emit.store(list.plus(field), pointer);
        }
    }

    /// `va_arg`: steps past an argument, and returns where it is.
    pub(super) fn next_variadic_argument(&mut self, list: &'a Expr, ty: TypeId) -> Address {
        let list = self.pointee(list);
        let Passing::Registers(pieces) = abi::classify(self.types, ty) else {
            return Address::at(self.next_on_stack(list, ty));
        };
        let [on_stack, after] = [(); 2].map(|()| self.emit.new_block());
        let argument = self.emit.append_block_param(after, I64);
        for region in [INTEGERS, VECTORS] {
            let needed = abi::count(&pieces, region.bank) * region.stride;
            if needed > 0 {
                let cursor = self.emit.load(I32, list.plus(region.cursor_field));
                let last = i64::from(region.end - needed);
                let fits = self.emit.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, cursor, last);
                let next = self.emit.new_block();
                self.emit.branch(fits, next, on_stack);
                self.emit.enter(next);
            }
        }
        let gathered = self.next_in_registers(list, ty, &pieces);
        self.emit.jump(after, &[gathered]);
        self.emit.enter(on_stack);
        let pointer = self.next_on_stack(list, ty);
        self.emit.jump(after, &[pointer]);
        self.emit.enter(after);
        Address::at(argument)
    }

    fn next_in_registers(&mut self, list: Address, ty: TypeId, pieces: &[Piece]) -> Value {
        let gathered = self.temporary(ty);
        let save_area = Address::at(self.emit.load(I64, list.plus(SAVE_AREA_FIELD)));
        for piece in pieces {
            let region = if piece.bank == Bank::Integer { INTEGERS } else { VECTORS };
            let cursor = self.emit.load(I32, list.plus(region.cursor_field));
            let advanced = self.emit.ins().iadd_imm_u(cursor, i64::from(region.stride));
            self.emit.store(list.plus(region.cursor_field), advanced);
            let distance = self.emit.resize_unsigned(cursor, I64);
            let register = self.emit.displace(save_area, distance);
            let value = self.emit.load(piece_type(piece), register);
            self.emit.store(gathered.plus(piece.offset), value);
        }
        self.emit.pointer(gathered)
    }

    fn next_on_stack(&mut self, list: Address, ty: TypeId) -> Value {
        if abi::holds_no_data(self.types, ty) {
            let padding = self.temporary(ty);
            return self.emit.pointer(padding);
        }
        let mut argument = self.emit.load(I64, list.plus(OVERFLOW_AREA_FIELD));
        let align = self.types.align(ty) as i64;
        if align > 8 {
            let rounded_up = self.emit.ins().iadd_imm_s(argument, align - 1);
            argument = self.emit.ins().band_imm_s(rounded_up, -align);
        }
        let next = self.emit.ins().iadd_imm_s(argument, self.types.size(ty).next_multiple_of(8) as i64);
        self.emit.store(list.plus(OVERFLOW_AREA_FIELD), next);
        argument
    }
}

impl Region {
    fn offset(&self, register: u32) -> u32 {
        self.start + register * self.stride
    }
}
