//! What several passes ask of Cranelift's instructions.

use cranelift_codegen::ir::{BlockCall, DataFlowGraph, Function, Inst, InstructionData, Value};

/// `None` for a block's parameter.
pub(super) fn definition(func: &Function, value: Value) -> Option<InstructionData> {
    func.dfg.value_def(value).inst().map(|inst| func.dfg.insts[inst])
}

pub(super) fn is_pure(func: &Function, inst: Inst) -> bool {
    let opcode = func.dfg.insts[inst].opcode();
    let has_effect = opcode.can_load() || opcode.can_store() || opcode.can_trap() || opcode.other_side_effects();
    !(has_effect || opcode.is_call() || opcode.is_terminator())
}

pub(super) fn targets_mut(func: &mut Function, branch: Inst) -> &mut [BlockCall] {
    let DataFlowGraph { insts, jump_tables, exception_tables, .. } = &mut func.dfg;
    insts[branch].branch_destination_mut(jump_tables, exception_tables)
}
