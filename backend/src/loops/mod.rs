//! Tends loops after Cranelift's optimiser and before its register allocator, neither of which does much for them.
//!
//! The aim is a round that takes one jump, the one back to its start, and that moves no value between places.

mod counters;
mod exits;
mod shelter;

use cranelift_codegen::Context;

/// Expects the analyses that the optimiser has left, and leaves none.
pub(crate) fn improve(context: &mut Context) {
    if context.loop_analysis.loops().next().is_none() {
        return;
    }
    context.flowgraph();
    context.compute_loop_analysis();
    for (branch, header) in exits::straighten(context) {
        counters::advance_last(&mut context.func, branch, header);
    }
    context.flowgraph();
    shelter::shelter_from_calls(context);
    context.cfg.clear();
    context.domtree.clear();
}
