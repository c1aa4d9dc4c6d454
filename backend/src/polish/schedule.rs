//! Computes with a value as soon as it is there, when that frees its register.
//!
//! Cranelift's optimiser keeps loads in their order, and puts off arithmetic until a store or a branch needs it. In a
//! long sum all the terms are then alive at once.
//!
//! ```text
//! a = load; b = load; c = load;           a = load; b = load; x = a * b;
//! x = a * b; y = x + c;                   c = load; y = x + c;
//! ```

use cranelift_codegen::ir::{Function, Inst, Opcode, Value};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::instructions::is_pure;

pub(super) fn consume_early(func: &mut Function, instructions: &[Inst]) {
    let mut uses = SecondaryMap::<Value, u32>::with_capacity(func.dfg.num_values());
    instructions.iter().flat_map(|&inst| func.dfg.inst_values(inst)).for_each(|value| uses[value] += 1);
    for &inst in instructions {
        if is_movable(func, inst) {
            move_up(func, inst, &uses);
        }
    }
}

/// A comparison is emitted with what tests it, wherever it stands.
fn is_movable(func: &Function, inst: Inst) -> bool {
    is_pure(func, inst) && !matches!(func.dfg.insts[inst].opcode(), Opcode::Icmp | Opcode::Fcmp)
}

fn move_up(func: &mut Function, inst: Inst, uses: &SecondaryMap<Value, u32>) {
    let block = func.layout.inst_block(inst);
    let (mut constants, mut latest, mut frees_register) = (SmallVec::<[Inst; 2]>::new(), None, false);
    for &operand in func.dfg.inst_args(inst) {
        let Some(source) = func.dfg.value_def(operand).inst().filter(|&it| func.layout.inst_block(it) == block) else {
            continue;
        };
        if func.dfg.inst_args(source).is_empty() && is_movable(func, source) {
            constants.push(source);
        } else {
            frees_register |= uses[operand] == 1;
            latest = latest.filter(|&latest| func.layout.pp_cmp(latest, source).is_gt()).or(Some(source));
        }
    }
    let Some(mut next) = latest.filter(|_| frees_register).and_then(|it| func.layout.next_inst(it)) else { return };
    for moved in constants.into_iter().chain([inst]) {
        if moved == next {
            next = func.layout.next_inst(moved).unwrap_or(next);
        } else if func.layout.pp_cmp(moved, next).is_gt() {
            func.layout.remove_inst(moved);
            func.layout.insert_inst(moved, next);
        }
    }
}
