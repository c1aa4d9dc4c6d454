//! Tends loops after Cranelift's optimiser and before its register allocator, neither of which does much for them.
//!
//! The aim is a round that takes one jump, the one back to its start, and that moves no value between places.

mod counters;
mod exits;
pub(crate) mod pass_through;
pub(crate) mod placement;
mod shelter;

use cranelift_codegen::Context;

/// Expects the analyses that the optimiser has left, and leaves none.
pub(crate) fn improve(context: &mut Context) {
    if context.loop_analysis.loops().next().is_none() {
        return;
    }
    analyse(context);
    // The optimiser may have decided a branch, and left a block with one way in.
    pass_through::remove_parameters(context);
    for (branch, header) in exits::straighten(context) {
        counters::advance_last(&mut context.func, branch, header);
    }
    analyse(context);
    shelter::shelter_from_calls(context);
    context.cfg.clear();
    context.domtree.clear();
}

fn analyse(context: &mut Context) {
    context.flowgraph();
    context.compute_loop_analysis();
}
