//! Orders the terms of an integer that each round of a loop computes from the last round's.
//!
//! ```text
//! best = min(min(a, best + 1), b)         best = min(best + 1, min(a, b))
//! ```
//!
//! The next round then waits for one operation and not two. And an instruction overwrites its first operand, so a total
//! that stood second would be copied back in each round.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use smallvec::SmallVec;

use super::instructions::{definition, is_pure};

/// How many operations may lie between the total and a term that waits for it.
const DEPTH: u32 = 3;

/// `branch` goes back to `header` when its condition holds.
pub(super) fn shorten_chains(func: &mut Function, branch: Inst, header: Block) {
    let InstructionData::Brif { blocks: [back, _], .. } = func.dfg.insts[branch] else { return };
    let arguments = func.dfg.block_params(header).iter().zip(back.args(&func.dfg.value_lists));
    let totals: SmallVec<[_; 8]> = arguments.filter_map(|(&total, next)| Some((total, next.as_value()?))).collect();
    for (total, next) in totals {
        reorder(func, total, next);
    }
}

fn reorder(func: &mut Function, total: Value, next: Value) -> Option<()> {
    let (source, (opcode, [waiting, mut other])) = (func.dfg.value_def(next).inst()?, terms(func, next, total)?);
    let mut first = waiting;
    if let Some((_, [earlier, second])) = terms(func, waiting, total).filter(|inner| inner.0 == opcode)
        && definition(func, other).is_none_or(|it| it.opcode() != Opcode::Iconst)
    {
        let (ty, mut cursor) = (func.dfg.value_type(next), FuncCursor::new(func).at_inst(source));
        cursor.use_srcloc(source);
        let (both, flow) = cursor.ins().Binary(opcode, ty, second, other);
        (first, other) = (earlier, flow.first_result(both));
    }
    func.dfg.inst_args_mut(source).copy_from_slice(&[first, other]);
    Some(())
}

/// An operation whose terms may come in any order, if just one of them waits for the total. That one comes first.
fn terms(func: &Function, value: Value, total: Value) -> Option<(Opcode, [Value; 2])> {
    use Opcode::{Band, Bor, Bxor, Iadd, Imul, Smax, Smin, Umax, Umin};
    let InstructionData::Binary { opcode, args: [left, right] } = definition(func, value)? else { return None };
    matches!(opcode, Iadd | Imul | Band | Bor | Bxor | Smin | Smax | Umin | Umax).then_some(())?;
    match [left, right].map(|term| waits_for(func, term, total, DEPTH)) {
        [true, false] => Some((opcode, [left, right])),
        [false, true] => Some((opcode, [right, left])),
        [true, true] | [false, false] => None,
    }
}

fn waits_for(func: &Function, value: Value, total: Value, depth: u32) -> bool {
    let source = func.dfg.value_def(value).inst().filter(|&source| depth > 0 && is_pure(func, source));
    value == total
        || source
            .is_some_and(|source| func.dfg.inst_args(source).iter().any(|&it| waits_for(func, it, total, depth - 1)))
}
