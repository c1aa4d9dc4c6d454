//! Built-in operations become intrinsics.
//!
//! ```text
//! __atomic_add_fetch(&count, 1, order)      __atomic_fetch_add(&count, 1, __ATOMIC_SEQ_CST) + 1
//! ```

use glassc_frontend::program::{self as cpp, Builtin};

use super::builder::Builder;
use super::evaluation_order::Timing;
use super::shorthand::{binary_op, boolean, intrinsic};
use crate::ir::{BinaryOp, Expr, Intrinsic, TypeId, VectorOp};

impl Builder<'_, '_> {
    pub fn builtin(&mut self, builtin: Builtin, arguments: &[cpp::Expr], ty: TypeId) -> Expr {
        if let Builtin::Coroutine(step) = builtin {
            return self.coroutine_step(step, arguments);
        }
        let arguments = self.builtin_arguments(builtin, arguments);
        let operation = match builtin {
            Builtin::IsConstantEvaluated => return boolean(false),
            Builtin::AtomicUpdate { operator, yields_old: false } => {
                let op = binary_op(operator);
                return self.atomic_new_value(Intrinsic::AtomicFetch(op), op, arguments, ty).cast(ty);
            }
            Builtin::AtomicUpdate { operator, yields_old: true } => Intrinsic::AtomicFetch(binary_op(operator)),
            Builtin::Lanes | Builtin::SelectLanes | Builtin::Shuffle => unreachable!("it is an operation on lanes"),
            Builtin::Sse(operation) => Intrinsic::Vector(VectorOp::Sse(operation)),
            Builtin::AtomicNand { yields_old: true } => Intrinsic::AtomicNand,
            Builtin::AtomicNand { yields_old: false } => {
                let both = self.atomic_new_value(Intrinsic::AtomicNand, BinaryOp::And, arguments, ty);
                return self.unary(cpp::UnaryOperator::Complement, both).cast(ty);
            }
            Builtin::AtomicCompareAndSwap => return self.compare_and_swap(arguments),
            Builtin::Assembly(index) => {
                let reached = &mut self.unit.module.assemblies;
                reached.push(self.program.assemblies[index as usize].clone());
                Intrinsic::Assembly(reached.len() as u32 - 1)
            }
            Builtin::Coroutine(_) => unreachable!("it evaluates its own operands"),
            Builtin::VaStart => Intrinsic::VaStart,
            Builtin::VaEnd => Intrinsic::VaEnd,
            Builtin::VaCopy => Intrinsic::VaCopy,
            Builtin::VaArg => Intrinsic::VaArg,
            Builtin::Unreachable => Intrinsic::Unreachable,
            Builtin::Trap => Intrinsic::Trap,
            Builtin::Alloca => return self.alloca(arguments),
            Builtin::CountLeadingZeros => Intrinsic::CountLeadingZeros,
            Builtin::CountTrailingZeros => Intrinsic::CountTrailingZeros,
            Builtin::CountOnes => Intrinsic::CountOnes,
            Builtin::SwapBytes => Intrinsic::SwapBytes,
            Builtin::Overflowing(operator) => Intrinsic::Overflow(binary_op(operator)),
            Builtin::AtomicLoad => Intrinsic::AtomicLoad,
            Builtin::AtomicStore => Intrinsic::AtomicStore,
            Builtin::AtomicExchange => Intrinsic::AtomicExchange,
            Builtin::AtomicCompareExchange => Intrinsic::AtomicCompareExchange,
            Builtin::AtomicFence => Intrinsic::AtomicFence,
        };
        intrinsic(operation, arguments, ty)
    }

    /// g++ goes from right to left as in any call, except in `asm` and the overflow checks.
    fn builtin_arguments(&mut self, builtin: Builtin, arguments: &[cpp::Expr]) -> Vec<Expr> {
        if matches!(builtin, Builtin::Overflowing(_) | Builtin::Assembly(_)) {
            return self.operands_in_order(arguments.iter(), Timing::InTurn);
        }
        let mut values = self.operands_in_order(arguments.iter().rev(), Timing::Late);
        values.reverse();
        values
    }

    fn compare_and_swap(&mut self, mut arguments: Vec<Expr>) -> Expr {
        let found = self.declare_as("found", arguments.remove(1));
        arguments.insert(1, self.address(found.clone()));
        self.run(intrinsic(Intrinsic::AtomicCompareExchange, arguments, TypeId::BOOL));
        found.read()
    }

    /// Repeats the operation on the old value, as an integer.
    fn atomic_new_value(&mut self, fetch: Intrinsic, op: BinaryOp, arguments: Vec<Expr>, ty: TypeId) -> Expr {
        let arguments: Vec<_> = arguments.into_iter().map(|argument| self.keep("operand", argument)).collect();
        let computation = if self.is_pointer(ty) { TypeId::LONG } else { ty };
        let operand = self.cast(arguments[1].clone(), computation);
        let old = intrinsic(fetch, arguments, ty);
        old.cast(computation).binary(op, operand)
    }
}
