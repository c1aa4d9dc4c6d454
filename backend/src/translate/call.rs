//! Calls: puts arguments where the calling convention wants them, and collects the result.

use cranelift_codegen::ir::types::{F32, F32X4, F64, F64X2, I32, I64, I128};
use cranelift_codegen::ir::{Endianness, InstBuilder, MemFlagsData, Type, Value};
use glassc_lowering::ir::{self, Call, Expr, TypeId, Unwind};
use smallvec::{SmallVec, smallvec};

use super::Translator;
use super::emitter::{Arguments, Callee, Values};
use super::memory::Address;
use super::scalar::{Scalar, WIDE, integer_type};
use crate::abi::{self, Allocation, Bank, INTEGER_REGISTERS, Location, Passing, Piece};
use crate::reference::Reference;
use crate::routine::{Routine, X87};

/// A larger record is copied to the stack by the library, not word by word.
const WORDWISE_LIMIT: u64 = 128;

/// The evaluated arguments of a call. Both lists are in reverse, as arguments are evaluated from right to left.
#[derive(Default)]
pub(super) struct Outgoing {
    registers: SmallVec<[Value; 8]>,
    /// By offset.
    stack: Vec<(u64, StackItem)>,
}

enum StackItem {
    Word(Value),
    Block { pointer: Value, size: u64 },
}

impl<'a> Translator<'_, 'a> {
    /// Returns the registers of a scalar result. A record goes to `destination`, if there is one.
    pub(super) fn call(&mut self, call: &'a Call, destination: Option<Address>) -> Values {
        if let Some(value) = self.call_as_instructions(call) {
            return smallvec![value];
        }
        let signature = self.types.signature(call.signature);
        let result = abi::classify(self.types, signature.result);
        let mut allocation = Allocation::for_result(&result);
        let locations: SmallVec<[Location; 4]> =
            call.arguments.iter().map(|argument| allocation.place(self.types, argument.ty)).collect();

        let mut outgoing = Outgoing::default();
        for (argument, location) in call.arguments.iter().zip(locations).rev() {
            self.add_argument(&mut outgoing, argument, location);
        }
        let callee = self.callee(call, &mut outgoing, allocation.stack_size);
        if result == Passing::Memory {
            let address = destination.unwrap_or_else(|| self.temporary(signature.result));
            outgoing.registers.push(self.emit.pointer(address));
        }

        let known = if let ir::Callee::Direct(id) = call.callee { Some(&self.unit.module.functions[id]) } else { None };
        let throw = self.on_throw(if known.is_some_and(|callee| callee.nothrow) { Unwind::Never } else { call.unwind });
        let arguments = self.arrange(outgoing);
        let result_types = match &result {
            Passing::Registers(pieces) => self.register_types(signature.result, pieces),
            Passing::X87 | Passing::ComplexX87 | Passing::Memory => SmallVec::new(),
        };
        if known.is_some_and(|callee| callee.is_rarely_called) {
            self.emit.mark_cold();
        }
        self.locate(call.span);
        let results = self.emit.call(callee, arguments, &result_types, throw);
        if known.is_some_and(|callee| callee.noreturn) {
            self.emit.diverge();
        }
        self.collect_result(&result, results, destination)
    }

    fn collect_result(&mut self, passing: &Passing, mut results: Values, destination: Option<Address>) -> Values {
        for _ in 0..passing.x87_registers() {
            results.push(self.emit.call_x87(X87::Pop, &[], WIDE));
        }
        match (passing, destination) {
            (Passing::Registers(pieces), Some(address)) => self.store_pieces(address, pieces, &results),
            (Passing::X87 | Passing::ComplexX87, Some(address)) => {
                (0..).zip(&results).for_each(|(index, &part)| self.emit.store(address.plus(16 * index), part));
            }
            _ => {}
        }
        results
    }

    fn callee(&mut self, call: &'a Call, outgoing: &mut Outgoing, stack_size: u64) -> Callee<'a> {
        let is_variadic = self.types.signature(call.signature).variadic;
        let pointer = match &call.callee {
            ir::Callee::Direct(id) if is_variadic => {
                return Callee::Named(Reference::Routine(Routine::CallVariadic(*id)));
            }
            ir::Callee::Direct(id) => return Callee::Named(Reference::Function(*id)),
            ir::Callee::Indirect(pointer) => self.scalar(pointer),
            ir::Callee::Virtual { vptr, slot, .. } => {
                let vtable = self.pointee(vptr);
                self.emit.load(I64, vtable.plus(8 * u64::from(*slot)))
            }
        };
        if !is_variadic {
            return Callee::Pointer(pointer);
        }
        outgoing.stack.insert(0, (stack_size, StackItem::Word(pointer)));
        Callee::Named(Reference::Routine(Routine::CallVariadicPointer(stack_size as u32)))
    }

    fn add_argument(&mut self, outgoing: &mut Outgoing, argument: &'a Expr, location: Location) {
        match location {
            Location::Registers(pieces) => {
                let values = self.evaluate_to_registers(argument, &pieces);
                for value in values.into_iter().rev() {
                    outgoing.registers.push(self.widen(value, argument.ty));
                }
            }
            Location::Stack { offset } if self.types.is_aggregate(argument.ty) => {
                let address = self.record(argument);
                self.push_record(outgoing, address, self.types.size(argument.ty), offset);
            }
            Location::Stack { offset } => {
                let value = self.scalar(argument);
                let value = self.widen(value, argument.ty);
                self.push_scalar(outgoing, value, offset);
            }
        }
    }

    /// The psABI does not ask that small integers be extended to 32 bits, but g++ does so and clang relies on it.
    fn widen(&mut self, value: Value, ty: TypeId) -> Value {
        if self.emit.type_of(value).bits() < 32 {
            self.emit.resize(value, I32, self.types.is_signed(ty))
        } else {
            value
        }
    }

    pub(super) fn push_scalar(&mut self, outgoing: &mut Outgoing, value: Value, offset: u64) {
        let words: Values = match self.emit.type_of(value) {
            F32 => smallvec![self.emit.ins().bitcast(I32, MemFlagsData::new(), value)],
            F64 => smallvec![self.emit.ins().bitcast(I64, MemFlagsData::new(), value)],
            WIDE => (0..2).map(|lane: u8| self.emit.ins().extractlane(value, lane)).collect(),
            _ => self.split_scalar(value),
        };
        let words = words.into_iter().enumerate().rev();
        outgoing.stack.extend(words.map(|(index, word)| (offset + 8 * index as u64, StackItem::Word(word))));
    }

    fn push_record(&mut self, outgoing: &mut Outgoing, address: Address, size: u64, offset: u64) {
        let block_size = if size > WORDWISE_LIMIT { size / 8 * 8 } else { 0 };
        for start in (block_size / 8..size.div_ceil(8)).rev().map(|word| 8 * word) {
            let word = self.emit.load_bytes(I64, address.plus(start), (size - start).min(8));
            outgoing.stack.push((offset + start, StackItem::Word(word)));
        }
        if block_size > 0 {
            self.emit.claim_frame(block_size);
            outgoing.stack.push((offset, StackItem::Block { pointer: self.emit.pointer(address), size: block_size }));
        }
    }

    /// Cranelift puts a word on the stack only when the integer registers are full, so spare ones are filled first.
    pub(super) fn arrange(&mut self, outgoing: Outgoing) -> Arguments {
        let mut arguments = Arguments::default();
        outgoing.registers.iter().rev().for_each(|&value| self.emit.add_argument(&mut arguments, value));
        if outgoing.stack.is_empty() {
            return arguments;
        }
        let filler = self.emit.integer(I64, 0);
        let integers = outgoing.registers.iter().filter(|&&value| self.emit.type_of(value).is_int()).count();
        (integers as u32..INTEGER_REGISTERS).for_each(|_| self.emit.add_argument(&mut arguments, filler));

        let mut end = 0;
        for (offset, item) in outgoing.stack.into_iter().rev() {
            (end..offset).step_by(8).for_each(|_| self.emit.add_argument(&mut arguments, filler));
            end = match item {
                StackItem::Word(word) => {
                    self.emit.add_argument(&mut arguments, word);
                    offset + 8
                }
                StackItem::Block { pointer, size } => {
                    arguments.add_block(pointer, size as u32);
                    offset + size
                }
            };
        }
        arguments
    }

    pub(super) fn register_types(&self, ty: TypeId, pieces: &[Piece]) -> SmallVec<[Type; 2]> {
        match pieces {
            [_] if !self.types.is_aggregate(ty) => smallvec![Scalar::of(self.types, ty).machine_type()],
            _ => pieces.iter().map(piece_type).collect(),
        }
    }

    pub(super) fn evaluate_to_registers(&mut self, expr: &'a Expr, pieces: &[Piece]) -> Values {
        if pieces.is_empty() {
            self.effects(expr);
            return Values::new();
        }
        if !self.types.is_aggregate(expr.ty) {
            let value = self.scalar(expr);
            return self.split_scalar(value);
        }
        if let ir::ExprKind::Call(call) = &expr.kind {
            return self.call(call, None);
        }
        let address = self.record(expr);
        let boundaries = if self.unit.options.optimize { abi::boundaries(self.types, expr.ty) } else { 0 };
        pieces.iter().map(|piece| self.load_piece(address, piece, boundaries >> piece.offset)).collect()
    }

    /// The members of a record have often just been stored, and a load that spans two of them would have to wait
    /// until both reach the cache. So the piece is read in parts, cut at the bits of `boundaries`.
    fn load_piece(&mut self, record: Address, piece: &Piece, boundaries: u64) -> Value {
        const MOST_PARTS: usize = 4;
        let (address, ty) = (record.plus(piece.offset), piece_type(piece));
        let mut ends: SmallVec<[u64; 8]> = (1..piece.size).filter(|offset| boundaries >> offset & 1 == 1).collect();
        ends.truncate(if ends.len() < MOST_PARTS { MOST_PARTS } else { 0 });
        match (piece.bank, ends.is_empty()) {
            (Bank::Integer, _) => self.emit.load_in_parts(ty, address, ends.into_iter().chain([piece.size])),
            (Bank::Vector, _) if ty == WIDE => self.emit.load(ty, address),
            (Bank::Vector, true) => self.emit.load(ty, address),
            (Bank::Vector, false) => {
                let [low, high] = [0, 4].map(|offset| self.emit.load(F32, address.plus(offset)));
                let floats = self.emit.ins().scalar_to_vector(F32X4, low);
                let floats = self.emit.ins().insertlane(floats, high, 1);
                let doubles =
                    self.emit.ins().bitcast(F64X2, MemFlagsData::new().with_endianness(Endianness::Little), floats);
                self.emit.ins().extractlane(doubles, 0)
            }
        }
    }

    pub(super) fn store_pieces(&mut self, address: Address, pieces: &[Piece], values: &[Value]) {
        for (piece, &value) in pieces.iter().zip(values) {
            match piece.bank {
                Bank::Integer => self.emit.store_bytes(address.plus(piece.offset), value, piece.size),
                Bank::Vector => self.emit.store(address.plus(piece.offset), value),
            }
        }
    }

    fn split_scalar(&mut self, value: Value) -> Values {
        if self.emit.type_of(value) != I128 {
            return smallvec![value];
        }
        let (low, high) = self.emit.ins().isplit(value);
        smallvec![low, high]
    }

    pub(super) fn join_scalar(&mut self, registers: &[Value]) -> Value {
        if let [low, high] = *registers { self.emit.ins().iconcat(low, high) } else { registers[0] }
    }
}

pub(super) fn piece_type(piece: &Piece) -> Type {
    match piece.bank {
        Bank::Integer => integer_type(piece.size),
        Bank::Vector if piece.size < 8 => F32,
        Bank::Vector if piece.size > 8 => WIDE,
        Bank::Vector => F64,
    }
}
