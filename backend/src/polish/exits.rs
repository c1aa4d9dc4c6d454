//! Takes whatever leaves a loop out of the way of its next round.

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, InstructionData, Opcode};

use super::instructions::{definition, targets_mut};

/// Returns each branch whose first target is the start of its loop, with that block.
pub(super) fn straighten(context: &mut Context) -> Vec<(Inst, Block)> {
    let Context { func, cfg, loop_analysis: loops, .. } = context;
    let in_loops: Vec<_> =
        func.layout.blocks().filter_map(|block| Some((block, loops.innermost_loop(block)?))).collect();
    let mut back_branches = Vec::new();
    for (block, innermost) in in_loops {
        let Some(branch) = func.layout.last_inst(block) else { continue };
        let InstructionData::Brif { blocks, .. } = func.dfg.insts[branch] else { continue };
        let targets = blocks.map(|call| call.block(&func.dfg.value_lists));
        let exit = match targets.map(|target| loops.is_in_loop(target, innermost)) {
            [false, true] => 0,
            [true, false] => 1,
            [true, true] | [false, false] => continue,
        };
        let (leaving, staying) = (targets[exit], targets[1 - exit]);
        let goes_back = staying == loops.loop_header(innermost);
        // The register allocator would put the moves of such an edge right after the branch.
        if cfg.pred_iter(leaving).nth(1).is_some() {
            let detour = detour(func, branch, exit);
            if !goes_back {
                func.layout.set_cold(detour);
            }
        }
        // Cranelift lays out the second target of a branch first.
        if exit != usize::from(goes_back) {
            invert(func, branch);
        }
        back_branches.extend(goes_back.then_some((branch, staying)));
    }
    back_branches
}

fn invert(func: &mut Function, branch: Inst) {
    let InstructionData::Brif { opcode, arg, blocks: [then, otherwise] } = func.dfg.insts[branch] else { return };
    let test = definition(func, arg);
    let mut cursor = FuncCursor::new(func).at_inst(branch);
    cursor.use_srcloc(branch);
    let opposite = match test {
        Some(InstructionData::IntCompare { cond, args: [a, b], .. }) => cursor.ins().icmp(cond.complement(), a, b),
        Some(InstructionData::FloatCompare { cond, args: [a, b], .. }) => cursor.ins().fcmp(cond.complement(), a, b),
        _ => cursor.ins().icmp_imm_u(IntCC::Equal, arg, 0),
    };
    func.dfg.insts[branch] = InstructionData::Brif { opcode, arg: opposite, blocks: [otherwise, then] };
}

/// Sends one edge of a branch through a new block, which vanishes again if it stays empty.
fn detour(func: &mut Function, branch: Inst, edge: usize) -> Block {
    let detour = func.dfg.make_block();
    func.layout.append_block(detour);
    let to_detour = func.dfg.block_call(detour, &[]);
    let destination = std::mem::replace(&mut targets_mut(func, branch)[edge], to_detour);
    let jump = func.dfg.make_inst(InstructionData::Jump { opcode: Opcode::Jump, destination });
    func.layout.append_inst(jump, detour);
    detour
}
