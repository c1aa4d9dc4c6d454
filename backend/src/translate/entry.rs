//! The callee's side of the calling convention: receiving parameters, and returning.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, ArgumentPurpose, Block, InstBuilder, Type, Value};
use cranelift_codegen::isa::CallConv;
use glassc_lowering::ir::{Expr, LocalId, TypeId};
use smallvec::{SmallVec, smallvec};

use super::Translator;
use super::emitter::Values;
use super::memory::Address;
use super::place::{Lvalue, Storage};
use super::scalar::{Scalar, WIDE};
use crate::abi::{self, Allocation, Location, Passing};
use crate::reference::Reference;
use crate::routine::{Routine, X87};

impl<'a> Translator<'_, 'a> {
    pub(super) fn enter_function(&mut self) {
        let entry = self.emit.new_block();
        let result = abi::classify(self.types, self.signature.result);
        self.emit.func.signature.call_conv = CallConv::SystemV;
        self.emit.func.signature.returns = self.result_types(&result).into_iter().map(AbiParam::new).collect();

        // Every register must be declared before the first instruction.
        let result_pointer = (result == Passing::Memory).then(|| self.receive(entry, I64));
        let mut allocation = Allocation::for_result(&result);
        let mut received = SmallVec::<[(Location, Values); 4]>::new();
        for &ty in &self.signature.parameters {
            let location = allocation.place(self.types, ty);
            let types = if let Location::Registers(it) = &location { self.register_types(ty, it) } else { smallvec![] };
            received.push((location, types.into_iter().map(|ty| self.receive(entry, ty)).collect()));
        }
        let unnamed = self.signature.variadic.then(|| self.receive_unnamed_registers(entry, allocation));
        let stack = (allocation.stack_size > 0 || self.signature.variadic).then(|| {
            // An empty struct passed by value lies where the caller's stack arguments begin.
            self.emit.func.signature.params.push(AbiParam::special(I64, ArgumentPurpose::StructArgument(0)));
            Address::at(self.emit.append_block_param(entry, I64))
        });

        self.emit.enter(entry);
        self.emit.ensure_inserted_block();
        self.begin_frame();
        if let Some(pointer) = result_pointer {
            self.keep_result_pointer(pointer);
        }
        for (&local, (location, values)) in self.body.parameters.iter().zip(received) {
            self.bind_parameter(local, location, &values, stack);
        }
        if let (Some(unnamed), Some(stack)) = (unnamed, stack) {
            self.save_unnamed_arguments(allocation, &unnamed, stack);
        }
    }

    pub(super) fn receive(&mut self, entry: Block, ty: Type) -> Value {
        self.emit.func.signature.params.push(AbiParam::new(ty));
        self.emit.append_block_param(entry, ty)
    }

    fn result_types(&self, result: &Passing) -> SmallVec<[Type; 2]> {
        match result {
            Passing::Registers(pieces) => self.register_types(self.signature.result, pieces),
            Passing::X87 | Passing::ComplexX87 => smallvec![],
            Passing::Memory => smallvec![I64],
        }
    }

    fn keep_result_pointer(&mut self, pointer: Value) {
        self.result_pointer = Some(if self.is_plain {
            let address = self.temporary(TypeId::VOID_POINTER);
            self.emit.store(address, pointer);
            Lvalue::memory(address)
        } else {
            Lvalue::Value(pointer)
        });
    }

    fn bind_parameter(&mut self, local: LocalId, location: Location, registers: &[Value], stack: Option<Address>) {
        let declared = &self.body.locals[local];
        let is_record = self.types.is_aggregate(declared.ty);
        match (location, stack) {
            (Location::Stack { offset }, Some(stack)) if is_record => self.bind_stack_record(local, stack.plus(offset)),
            (Location::Stack { offset }, Some(stack)) => {
                let value = self.emit.load(Scalar::of(self.types, declared.ty).machine_type(), stack.plus(offset));
                self.bind(local, value);
            }
            (Location::Registers(pieces), _) if is_record => {
                if let Storage::Memory(address) = self.storage(local) {
                    self.store_pieces(address, &pieces, registers);
                }
            }
            _ => {
                let value = self.join_scalar(registers);
                self.bind(local, value);
            }
        }
    }

    /// The callee owns its stack arguments, so a record can usually stay where the caller put it.
    fn bind_stack_record(&mut self, local: LocalId, from: Address) {
        let declared = &self.body.locals[local];
        if declared.align <= 16 && !self.keeps_in_memory(local) {
            self.locals[local] = Some(Storage::Memory(from));
        } else if let Storage::Memory(to) = self.storage(local) {
            self.emit.copy(to, from, self.types.size(declared.ty));
        }
    }

    /// Running off the end of a function that should return a value is undefined, but many programs that never use
    /// the value do it, and g++ lets them. The result is then zero.
    pub(super) fn leave_by_end(&mut self) {
        if self.emit.is_unreachable() { self.emit.abandon_block() } else { self.leave_function(None) }
    }

    pub(super) fn leave_function(&mut self, value: Option<&'a Expr>) {
        let passing = abi::classify(self.types, self.signature.result);
        let mut results = match (&passing, value, self.result_pointer) {
            (Passing::Memory, _, Some(result_pointer)) => {
                let pointer = self.read(result_pointer, TypeId::VOID_POINTER);
                value.into_iter().for_each(|value| self.initialize(Address::at(pointer), value));
                smallvec![pointer]
            }
            (Passing::Registers(pieces), Some(value), _) => self.evaluate_to_registers(value, pieces),
            (Passing::X87 | Passing::ComplexX87, Some(value), _) if self.types.is_aggregate(value.ty) => {
                let address = self.record(value);
                (0..passing.x87_registers()).map(|index| self.emit.load(WIDE, address.plus(16 * index))).collect()
            }
            (Passing::X87, Some(value), _) => smallvec![self.scalar(value)],
            (Passing::X87 | Passing::ComplexX87, None, _) => {
                (0..passing.x87_registers()).map(|_| self.emit.constant(WIDE, 0)).collect()
            }
            _ => self.result_types(&passing).into_iter().map(|ty| self.emit.constant(ty, 0)).collect(),
        };
        self.leave_frame();
        if passing.x87_registers() > 0 {
            while let Some(part) = results.pop() {
                self.emit.call_simple(Reference::Routine(Routine::X87(X87::Push)), &[part], &[]);
            }
        }
        self.emit.ins().return_(&results);
    }
}
