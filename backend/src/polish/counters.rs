//! Keeps a loop's counter in one register.
//!
//! If its old and new values are alive together it needs two, and a copy on the way back. Cranelift's optimiser often
//! brings that about, as it turns `(i + 1) + 1` into `i + 2`. Such a counter is advanced again at the end of the round.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::immediates::Imm64;
use cranelift_codegen::ir::{Block, BlockArg, Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use smallvec::SmallVec;

use super::instructions::definition;

/// `branch` goes back to `header` when its condition holds.
pub(super) fn advance_last(func: &mut Function, branch: Inst, header: Block) {
    let InstructionData::Brif { opcode, mut arg, blocks: [back, exit] } = func.dfg.insts[branch] else { return };
    let mut arguments: SmallVec<[BlockArg; 8]> = back.args(&func.dfg.value_lists).collect();
    for (position, argument) in arguments.iter_mut().enumerate() {
        let (counter, BlockArg::Value(next)) = (func.dfg.block_params(header)[position], *argument) else { continue };
        let Some(step) = distance(func, counter, next).filter(|_| is_outlived(func, branch, counter, next)) else {
            continue;
        };
        let mut cursor = FuncCursor::new(func).at_inst(branch);
        cursor.use_srcloc(branch);
        let next = cursor.ins().iadd_imm_s(counter, step);
        *argument = next.into();
        if let Some(InstructionData::IntCompare { cond, args, .. }) = definition(cursor.func, arg)
            && args.iter().any(|&operand| distance(cursor.func, counter, operand).is_some())
        {
            let [left, right] = compare_with_next(&mut cursor, cond, args, Advance { counter, next, step });
            arg = cursor.ins().icmp(cond, left, right);
        }
    }
    let back = func.dfg.block_call(header, &arguments);
    func.dfg.insts[branch] = InstructionData::Brif { opcode, arg, blocks: [back, exit] };
}

struct Advance {
    counter: Value,
    next: Value,
    step: i64,
}

/// Operands that compare as `operands` do, without the old value of the counter.
fn compare_with_next(cursor: &mut FuncCursor, test: IntCC, operands: [Value; 2], advance: Advance) -> [Value; 2] {
    let Advance { counter, next, step } = advance;
    let excesses = operands.map(|operand| distance(cursor.func, counter, operand).map(|it| step.wrapping_sub(it)));
    if let ([Some(excess @ 1..), None], IntCC::Equal | IntCC::NotEqual) = (excesses, test) {
        return [next, cursor.ins().iadd_imm_s(operands[1], excess)];
    }
    [0, 1].map(|side| match excesses[side] {
        None => operands[side],
        Some(0) => next,
        // An addition would be merged with the one before, and read the old value after all.
        Some(excess) => {
            let ty = cursor.func.dfg.value_type(next);
            let excess = cursor.ins().iconst(ty, Imm64::new(excess).zero_extend_from_width(ty.bits()));
            cursor.ins().isub(next, excess)
        }
    })
}

/// Whether `counter` may be needed after `next` has been computed from it.
fn is_outlived(func: &Function, branch: Inst, counter: Value, next: Value) -> bool {
    let Some(advance) = func.dfg.value_def(next).inst().filter(|_| next != counter) else { return false };
    let uses_counter = |inst| func.dfg.inst_args(inst).contains(&counter);
    // A comparison is emitted with its branch, wherever it stands.
    let test = func.dfg.value_def(func.dfg.inst_args(branch)[0]).inst();
    let mut later = std::iter::successors(func.layout.next_inst(advance), |&inst| func.layout.next_inst(inst));
    func.layout.inst_block(advance) != func.layout.inst_block(branch)
        || later.any(uses_counter)
        || test.is_some_and(uses_counter)
}

/// The constant that is added to `counter` to give `value`.
fn distance(func: &Function, counter: Value, value: Value) -> Option<i64> {
    match definition(func, value) {
        _ if value == counter => Some(0),
        Some(InstructionData::Binary { opcode: opcode @ (Opcode::Iadd | Opcode::Isub), args: [base, amount] })
            if base == counter
                && let Some(InstructionData::UnaryImm { opcode: Opcode::Iconst, imm }) = definition(func, amount) =>
        {
            let amount = imm.sign_extend_from_width(func.dfg.value_type(value).bits()).bits();
            Some(if opcode == Opcode::Iadd { amount } else { amount.wrapping_neg() })
        }
        _ => None,
    }
}
