//! Removes the block parameters that can have only one value.
//!
//! Cranelift does so unless that value is itself a parameter, as the counter of an outer loop is. An inner loop then
//! carries the counter around, and nothing that is computed from it looks invariant.

use cranelift_codegen::Context;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, BlockCall, DataFlowGraph, Function, Value};
use smallvec::{SmallVec, smallvec};

/// Each pass sees through one more level of loops.
const MAXIMUM_PASSES: usize = 8;

pub(super) fn remove_parameters(context: &mut Context) {
    let Context { func, cfg, domtree, .. } = context;
    for _ in 0..MAXIMUM_PASSES {
        let mut changed = false;
        for &block in domtree.cfg_rpo().skip(1) {
            let sources = sources(&func.dfg, cfg, block);
            if sources.iter().any(|source| matches!(source, Source::Only(_))) {
                replace(func, cfg, block, &sources);
                changed = true;
            }
        }
        if !changed {
            break;
        }
    }
    func.dfg.resolve_all_aliases();
}

/// What a parameter is given, besides itself.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Nothing,
    Only(Value),
    Several,
}

fn sources(dfg: &DataFlowGraph, cfg: &ControlFlowGraph, block: Block) -> SmallVec<[Source; 8]> {
    let parameters = dfg.block_params(block);
    let mut sources = smallvec![Source::Nothing; parameters.len()];
    let branches = cfg.pred_iter(block).filter(|_| !parameters.is_empty()).map(|from| &dfg.insts[from.inst]);
    let edges = branches.flat_map(|branch| branch.branch_destination(&dfg.jump_tables, &dfg.exception_tables));
    for edge in edges.filter(|edge| edge.block(&dfg.value_lists) == block) {
        for ((source, &parameter), argument) in sources.iter_mut().zip(parameters).zip(edge.args(&dfg.value_lists)) {
            *source = match argument.as_value().map(|value| dfg.resolve_aliases(value)) {
                Some(value) if value == parameter || *source == Source::Only(value) => *source,
                Some(value) if *source == Source::Nothing => Source::Only(value),
                _ => Source::Several,
            };
        }
    }
    sources
}

fn replace(func: &mut Function, cfg: &ControlFlowGraph, block: Block, sources: &[Source]) {
    for (position, &source) in sources.iter().enumerate().rev() {
        if let Source::Only(value) = source {
            let parameter = func.dfg.block_params(block)[position];
            func.dfg.remove_block_param(parameter);
            func.dfg.change_to_alias(parameter, value);
        }
    }
    let DataFlowGraph { insts, jump_tables, exception_tables, value_lists, .. } = &mut func.dfg;
    for from in cfg.pred_iter(block) {
        for edge in insts[from.inst].branch_destination_mut(jump_tables, exception_tables) {
            if edge.block(value_lists) == block {
                // A branch that the optimiser has dropped may share the list, so it must not shrink in place.
                let kept = edge.args(value_lists).zip(sources).filter(|it| !matches!(it.1, Source::Only(_)));
                let arguments: SmallVec<[_; 8]> = kept.map(|(argument, _)| argument).collect();
                *edge = BlockCall::new(block, arguments, value_lists);
            }
        }
    }
}
