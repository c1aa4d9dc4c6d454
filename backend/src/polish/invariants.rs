//! Computes `x + 1`, `x & -8` and their like before an innermost loop that has no other use for `x`.
//!
//! Cranelift repeats such an operation in each block that uses it, to spare a register. Here that spares none.

use cranelift_codegen::Context;
use cranelift_codegen::ir::{Function, Inst, InstructionData, Opcode, Value};
use cranelift_codegen::loop_analysis::{Loop, LoopAnalysis};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::instructions::definition;

pub(super) fn compute_before_loops(context: &mut Context) {
    let Context { func, domtree, loop_analysis: loops, .. } = context;
    let mut outer = EntitySet::new();
    outer.extend(loops.loops().filter_map(|repeat| loops.loop_parent(repeat)));
    let mut rounds = SecondaryMap::<Loop, Vec<Inst>>::new();
    for &block in domtree.cfg_rpo() {
        if let Some(repeat) = loops.innermost_loop(block).filter(|&repeat| !outer.contains(repeat)) {
            rounds[repeat].extend(func.layout.block_insts(block));
        }
    }
    for (repeat, round) in rounds.iter() {
        if let Some(entry) = domtree.idom(loops.loop_header(repeat)).and_then(|before| func.layout.last_inst(before)) {
            move_out(func, &movable(func, loops, repeat, round), entry);
        }
    }
    func.dfg.resolve_all_aliases();
}

/// An operation on a value and a constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Operation {
    opcode: Opcode,
    operand: Value,
    constant: InstructionData,
}

fn operation(func: &Function, inst: Inst) -> Option<Operation> {
    use Opcode::{Band, Bor, Bxor, Iadd, Isub};
    let InstructionData::Binary { opcode: opcode @ (Iadd | Isub | Band | Bor | Bxor), args } = func.dfg.insts[inst]
    else {
        return None;
    };
    let constant = definition(func, args[1]).filter(|source| source.opcode() == Opcode::Iconst)?;
    Some(Operation { opcode, operand: args[0], constant })
}

fn movable(func: &Function, loops: &LoopAnalysis, repeat: Loop, round: &[Inst]) -> Vec<(Inst, Operation)> {
    let is_outside = |value| {
        let home = match func.dfg.value_def(value).inst() {
            Some(source) => func.layout.inst_block(source),
            None => Some(func.dfg.value_def(value).unwrap_block()),
        };
        home.is_some_and(|home| !loops.is_in_loop(home, repeat))
    };
    let (mut found, mut first_uses) = (Vec::new(), FxHashMap::default());
    let (mut still_needed, mut in_addresses) = (FxHashSet::default(), FxHashSet::default());
    for &inst in round {
        let opcode = func.dfg.insts[inst].opcode();
        match operation(func, inst).filter(|it| is_outside(it.operand)) {
            Some(it) if *first_uses.entry(it.operand).or_insert(it) == it => found.push((inst, it)),
            _ => still_needed.extend(func.dfg.inst_values(inst)),
        }
        // An address takes a constant for nothing.
        if opcode.can_load() || opcode.can_store() || opcode == Opcode::Iadd {
            in_addresses.extend(func.dfg.inst_values(inst));
        }
    }
    found.retain(|&(inst, it)| {
        let is_free = it.opcode == Opcode::Iadd && in_addresses.contains(&func.dfg.first_result(inst));
        !is_free && !still_needed.contains(&it.operand)
    });
    found
}

fn move_out(func: &mut Function, operations: &[(Inst, Operation)], entry: Inst) {
    let mut made = FxHashMap::default();
    for &(inst, operation) in operations {
        let own = func.dfg.first_result(inst);
        let first = *made.entry(operation).or_insert(own);
        func.layout.remove_inst(inst);
        if first == own {
            let source = func.dfg.value_def(func.dfg.inst_args(inst)[1]).unwrap_inst();
            let constant = func.dfg.clone_inst(source);
            func.dfg.inst_args_mut(inst)[1] = func.dfg.first_result(constant);
            [constant, inst].into_iter().for_each(|moved| func.layout.insert_inst(moved, entry));
        } else {
            func.dfg.clear_results(inst);
            func.dfg.change_to_alias(own, first);
        }
    }
}
