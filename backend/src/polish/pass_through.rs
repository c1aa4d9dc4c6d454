//! Removes the block parameters that can have only one value.
//!
//! Cranelift does so unless that value is itself a parameter, as the counter of an outer loop is. An inner loop then
//! carries the counter around, and nothing that is computed from it looks invariant.

use cranelift_codegen::Context;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, BlockArg, DataFlowGraph, Function, Value};

/// Each pass sees through one more level of loops.
const MAXIMUM_PASSES: usize = 8;

pub(super) fn remove_parameters(context: &mut Context) {
    let Context { func, cfg, domtree, .. } = context;
    for _ in 0..MAXIMUM_PASSES {
        let mut changed = false;
        for &block in domtree.cfg_rpo().skip(1) {
            for position in (0..func.dfg.num_block_params(block)).rev() {
                if let Some(value) = only_value(func, cfg, block, position) {
                    replace(func, cfg, block, position, value);
                    changed = true;
                }
            }
        }
        if !changed {
            break;
        }
    }
    func.dfg.resolve_all_aliases();
}

fn only_value(func: &Function, cfg: &ControlFlowGraph, block: Block, position: usize) -> Option<Value> {
    let dfg = &func.dfg;
    let edges = cfg
        .pred_iter(block)
        .flat_map(|from| dfg.insts[from.inst].branch_destination(&dfg.jump_tables, &dfg.exception_tables));
    let mut arguments = edges
        .filter(|edge| edge.block(&dfg.value_lists) == block)
        .filter_map(|edge| edge.args(&dfg.value_lists).nth(position))
        .map(|argument| argument.map_value(|value| dfg.resolve_aliases(value)))
        .filter(|&argument| argument != BlockArg::Value(dfg.block_params(block)[position]));
    let first = arguments.next()?;
    first.as_value().filter(|_| arguments.all(|other| other == first))
}

fn replace(func: &mut Function, cfg: &ControlFlowGraph, block: Block, position: usize, value: Value) {
    let parameter = func.dfg.block_params(block)[position];
    func.dfg.remove_block_param(parameter);
    func.dfg.change_to_alias(parameter, value);
    let DataFlowGraph { insts, jump_tables, exception_tables, value_lists, .. } = &mut func.dfg;
    for from in cfg.pred_iter(block) {
        for edge in insts[from.inst].branch_destination_mut(jump_tables, exception_tables) {
            if edge.block(value_lists) == block {
                // A branch that the optimiser has dropped may share the list, so it must not shrink in place.
                *edge = edge.deep_clone(value_lists);
                edge.remove(position, value_lists);
            }
        }
    }
}
