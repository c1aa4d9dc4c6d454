//! Cranelift's optimiser, with passes of our own around it that leave the register allocator an easier job.
//!
//! The aim is a loop whose round takes one jump, the one back to its start, and moves no value between places.

mod addresses;
mod anchors;
mod constants;
mod counters;
mod exits;
mod instructions;
mod invariants;
mod loads;
mod pass_through;
pub(crate) mod placement;
mod regions;
mod schedule;
mod shelter;
mod slots;
mod totals;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::{CodegenResult, Context};

/// `isa` must not ask for optimisation itself.
pub(crate) fn optimize(context: &mut Context, isa: &dyn TargetIsa) -> CodegenResult<()> {
    let control = &mut ControlPlane::default();
    context.optimize(isa, control)?;
    pass_through::remove_parameters(context);
    slots::forward_stores(context);
    let anchors = anchors::insert(context);
    context.egraph_pass(isa, control)?;
    let func = &mut context.func;
    anchors::remove(func, &anchors);
    let instructions: Vec<_> = func.layout.blocks().flat_map(|block| func.layout.block_insts(block)).collect();
    schedule::consume_early(func, &instructions);
    addresses::compute_at_use(func, &instructions);
    if context.loop_analysis.loops().next().is_some() {
        improve_loops(context);
    }
    loads::widen_at_once(&mut context.func);
    Ok(())
}

fn improve_loops(context: &mut Context) {
    analyse(context);
    // The optimiser may have decided a branch, and left a block with one way in.
    pass_through::remove_parameters(context);
    for (branch, header) in exits::straighten(context) {
        totals::shorten_chains(&mut context.func, branch, header);
        counters::advance_last(&mut context.func, branch, header);
    }
    analyse(context);
    invariants::compute_before_loops(context);
    constants::make_before_loops(context);
    shelter::shelter_from_calls(context);
    context.cfg.clear();
    context.domtree.clear();
}

fn analyse(context: &mut Context) {
    context.flowgraph();
    context.compute_loop_analysis();
}
