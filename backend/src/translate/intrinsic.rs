//! Operations that C has no operator for.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64, I128};
use cranelift_codegen::ir::{AtomicRmwOp, InstBuilder, MemFlagsData, Value};
use glassc_lowering::ir::{BinaryOp, Expr, Intrinsic, TypeId};
use smallvec::SmallVec;

use super::Translator;
use super::memory::Address;
use super::scalar::Scalar;
use super::variadic::VA_LIST_SIZE;

impl<'a> Translator<'_, 'a> {
    /// Returns the value, unless the result is `void`.
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &'a [Expr], result: TypeId) -> Option<Value> {
        match (intrinsic, arguments) {
            (Intrinsic::MemoryCopy, [to, from, size]) if let Some(size) = size.as_int() => {
                self.copy_pointees(to, from, size as u64);
            }
            (Intrinsic::MemorySet, [to, byte, size]) if let (Some(0), Some(size)) = (byte.as_int(), size.as_int()) => {
                let to = self.pointee(to);
                self.emit.zero(to, size as u64);
            }
            (Intrinsic::Assembly(index), _) => self.assembly(index, arguments),
            (Intrinsic::Vector(op), _) => return self.vector_operation(op, arguments, result),
            (Intrinsic::VaStart, [list, ..]) => self.start_variadic_list(list),
            (Intrinsic::VaCopy, [to, from]) => self.copy_pointees(to, from, VA_LIST_SIZE),
            (Intrinsic::VaArg, [list]) => {
                let argument = self.next_variadic_argument(list, result);
                return Some(self.emit.load(Scalar::of(self.types, result).machine_type(), argument));
            }
            _ => {
                let values: SmallVec<[Value; 3]> = arguments.iter().map(|argument| self.scalar(argument)).collect();
                let is_signed = arguments.first().is_some_and(|first| self.types.is_signed(first.ty));
                return self.intrinsic_on_values(intrinsic, &values, is_signed, result);
            }
        }
        None
    }

    fn copy_pointees(&mut self, to: &'a Expr, from: &'a Expr, size: u64) {
        let (to, from) = (self.pointee(to), self.pointee(from));
        self.emit.copy(to, from, size);
    }

    fn intrinsic_on_values(
        &mut self,
        intrinsic: Intrinsic,
        values: &[Value],
        is_signed: bool,
        result: TypeId,
    ) -> Option<Value> {
        let count = match intrinsic {
            Intrinsic::CountLeadingZeros => self.emit.ins().clz(values[0]),
            Intrinsic::CountTrailingZeros => self.emit.ins().ctz(values[0]),
            Intrinsic::CountOnes => self.emit.ins().popcnt(values[0]),
            Intrinsic::SwapBytes if self.emit.type_of(values[0]) == I8 => return Some(values[0]),
            Intrinsic::SwapBytes => return Some(self.emit.ins().bswap(values[0])),
            Intrinsic::Overflow(op) => return Some(self.with_overflow(op, is_signed, values)),
            Intrinsic::Alloca => return Some(self.alloca(values[0])),
            Intrinsic::StackMark => return Some(self.stack_pointer()),
            Intrinsic::StackRelease => {
                self.release_stack(values[0]);
                return None;
            }
            Intrinsic::MemoryCopy => return Some(self.emit.call_library("memcpy", values, I64)),
            Intrinsic::MemorySet => return Some(self.emit.call_library("memset", values, I64)),
            Intrinsic::Unreachable | Intrinsic::Trap => {
                self.emit.diverge();
                return None;
            }
            Intrinsic::VaStart | Intrinsic::VaArg | Intrinsic::VaCopy | Intrinsic::VaEnd => return None,
            Intrinsic::Vector(_) | Intrinsic::Assembly(_) => unreachable!("{intrinsic:?} evaluates its own operands"),
            Intrinsic::AtomicLoad
            | Intrinsic::AtomicStore
            | Intrinsic::AtomicExchange
            | Intrinsic::AtomicCompareExchange
            | Intrinsic::AtomicFetch(_)
            | Intrinsic::AtomicNand
            | Intrinsic::AtomicFence => return self.atomic(intrinsic, values, result),
        };
        Some(self.emit.resize_unsigned(count, I32))
    }

    fn atomic(&mut self, intrinsic: Intrinsic, values: &[Value], result: TypeId) -> Option<Value> {
        let flags = MemFlagsData::new();
        let ty = match *values {
            [] => I64,
            [_] => Scalar::of(self.types, result).machine_type(),
            [.., value] => self.emit.type_of(value),
        };
        let operation = match intrinsic {
            Intrinsic::AtomicLoad => return Some(self.emit.ins().atomic_load(ty, flags, values[0])),
            Intrinsic::AtomicCompareExchange => return Some(self.compare_exchange(values[0], values[1], values[2])),
            Intrinsic::AtomicStore | Intrinsic::AtomicExchange => AtomicRmwOp::Xchg,
            Intrinsic::AtomicFetch(BinaryOp::Add) => AtomicRmwOp::Add,
            Intrinsic::AtomicFetch(BinaryOp::Subtract) => AtomicRmwOp::Sub,
            Intrinsic::AtomicFetch(BinaryOp::And) => AtomicRmwOp::And,
            Intrinsic::AtomicFetch(BinaryOp::Or) => AtomicRmwOp::Or,
            Intrinsic::AtomicFetch(_) => AtomicRmwOp::Xor,
            Intrinsic::AtomicNand => AtomicRmwOp::Nand,
            _ => {
                self.emit.ins().fence();
                return None;
            }
        };
        Some(self.emit.ins().atomic_rmw(ty, flags, operation, values[0], values[1]))
    }

    /// A success must not write to `expected`, which may by then belong to another thread.
    fn compare_exchange(&mut self, object: Value, expected_at: Value, desired: Value) -> Value {
        let ty = self.emit.type_of(desired);
        let expected = self.emit.load(ty, Address::at(expected_at));
        let found = self.emit.ins().atomic_cas(MemFlagsData::new(), object, expected, desired);
        let succeeded = self.emit.ins().icmp(IntCC::Equal, found, expected);
        let [failure, after] = [(); 2].map(|()| self.emit.new_block());
        self.emit.branch(succeeded, after, failure);
        self.emit.enter(failure);
        self.emit.store(Address::at(expected_at), found);
        self.emit.jump(after, &[]);
        self.emit.enter(after);
        succeeded
    }

    fn with_overflow(&mut self, op: BinaryOp, is_signed: bool, values: &[Value]) -> Value {
        let (left, right) = (values[0], values[1]);
        if op == BinaryOp::Multiply && self.emit.type_of(left) == I128 {
            self.emit.refusal = Some("`__builtin_mul_overflow` works on integers of at most 64 bits");
        }
        let (result, overflowed) = match (op, is_signed) {
            (BinaryOp::Add, true) => self.emit.ins().sadd_overflow(left, right),
            (BinaryOp::Add, false) => self.emit.ins().uadd_overflow(left, right),
            (BinaryOp::Subtract, true) => self.emit.ins().ssub_overflow(left, right),
            (BinaryOp::Subtract, false) => self.emit.ins().usub_overflow(left, right),
            (_, true) => self.emit.ins().smul_overflow(left, right),
            (_, false) => self.emit.ins().umul_overflow(left, right),
        };
        self.emit.store(Address::at(values[2]), result);
        overflowed
    }
}
