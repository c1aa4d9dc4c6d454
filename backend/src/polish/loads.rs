//! Lets a load widen its own result.
//!
//! Cranelift merges a load into what uses it only if that is its one use, and the same holds of all that is computed
//! from it. Other loads of a byte or an index would take a second instruction.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::instructions::is_pure;

pub(super) fn widen_at_once(func: &mut Function) {
    let mut widened = FxHashMap::default();
    for inst in remove_unused(func) {
        let InstructionData::Unary { opcode: opcode @ (Opcode::Uextend | Opcode::Sextend), arg } = func.dfg.insts[inst]
        else {
            continue;
        };
        let (result, ty) = (func.dfg.first_result(inst), func.dfg.ctrl_typevar(inst));
        let found = *widened.entry(arg).or_insert_with(|| Some((opcode, widen_load(func, arg, opcode)?)));
        match found {
            Some((own, wide)) if own == opcode && ty == I64 => {
                func.layout.remove_inst(inst);
                func.dfg.clear_results(inst);
                func.dfg.change_to_alias(result, wide);
            }
            Some((own, wide)) if own == opcode && ty.bits() < 64 => drop(func.replace(inst).ireduce(ty, wide)),
            _ => {}
        }
    }
    func.dfg.resolve_all_aliases();
}

/// If the value is loaded, it becomes the lower part of the wide one that is returned.
fn widen_load(func: &mut Function, value: Value, extension: Opcode) -> Option<Value> {
    let (load, ty) = (func.dfg.value_def(value).inst()?, func.dfg.value_type(value));
    let InstructionData::Load { opcode: Opcode::Load, arg, flags, offset } = func.dfg.insts[load] else { return None };
    let opcodes = match ty {
        I8 => [Opcode::Uload8, Opcode::Sload8],
        I16 => [Opcode::Uload16, Opcode::Sload16],
        I32 => [Opcode::Uload32, Opcode::Sload32],
        _ => return None,
    };
    let mut cursor = FuncCursor::new(func).at_inst(load);
    cursor.use_srcloc(load);
    let (wide, dfg) = cursor.ins().Load(opcodes[usize::from(extension == Opcode::Sextend)], I64, flags, offset, arg);
    let wide = dfg.first_result(wide);
    func.replace(load).ireduce(ty, wide);
    Some(wide)
}

/// What the other passes have left without a use would still count as a use of its operands. Returns what is kept.
fn remove_unused(func: &mut Function) -> Vec<Inst> {
    let mut instructions: Vec<_> = func.layout.blocks().flat_map(|block| func.layout.block_insts(block)).collect();
    let mut uses = SecondaryMap::<Value, u32>::with_capacity(func.dfg.num_values());
    instructions.iter().flat_map(|&inst| func.dfg.inst_values(inst)).for_each(|value| uses[value] += 1);
    for &inst in instructions.iter().rev() {
        if matches!(*func.dfg.inst_results(inst), [result] if uses[result] == 0) && is_pure(func, inst) {
            func.dfg.inst_values(inst).for_each(|value| uses[value] -= 1);
            func.layout.remove_inst(inst);
        }
    }
    instructions.retain(|&inst| func.layout.inst_block(inst).is_some());
    instructions
}
