//! The optimiser: a few small passes from the lowered form to the lowered form.
//!
//! Cranelift folds, numbers values and allocates registers well, but it leaves every small method a call and every
//! object in memory. These passes remove that cost of abstraction. Functions are optimised callees first, so that what
//! is inlined is already as small as it will get, and those that do not call each other are optimised in parallel.
//!
//! The passes work on [flat](flatten) bodies. None of them assumes anything about memory from its type.

mod call_graph;
mod cast_cache;
mod combine;
mod context;
mod dead_code;
mod declare;
mod devirtualize;
mod flat;
mod flatten;
mod fold;
mod inline;
mod location;
mod propagate;
mod split;

use rayon::prelude::*;

use crate::ir::{Body, FunctionId, Module, Usage};
use call_graph::CallGraph;
pub use context::Options;
use context::{Context, Knowledge, Summary};

/// Each round can uncover an address that lets the next one split another object.
const MAXIMUM_ROUNDS: usize = 6;

pub fn optimize(module: &mut Module, options: &Options) {
    cast_cache::install(module);
    let mut knowledge = Knowledge::new(module, *options);
    let graph = CallGraph::new(module, &knowledge);
    knowledge.called_once = graph.called_once;

    for level in graph.levels {
        let mut bodies: Vec<_> =
            level.into_iter().filter_map(|id| Some((id, module.functions[id].body.take()?))).collect();
        let context = Context::new(module, &knowledge);
        let summaries: Vec<_> = bodies.par_iter_mut().map(|(id, body)| optimize_function(context, *id, body)).collect();
        for ((id, body), summary) in bodies.into_iter().zip(summaries) {
            let function = &mut module.functions[id];
            function.body = Some(body);
            function.nothrow |= summary.is_some_and(|it| !it.may_throw) && !options.is_replaceable(&function.symbol);
            knowledge.summaries[id] = summary;
        }
    }

    call_graph::remove_unreachable(module, options);
    for id in module.functions.keys().filter(|&id| knowledge.summaries[id].is_some()) {
        if let Some(mut body) = module.functions[id].body.take() {
            declare::restore_declarations(module, &mut body);
            module.functions[id].body = Some(body);
        }
    }
}

/// Returns `None` for a function that is left as it is.
fn optimize_function(context: Context, id: FunctionId, body: &mut Body) -> Option<Summary> {
    // The second return of `setjmp` is a path that no pass knows of.
    let usage = Usage::of(body, &context.module.functions);
    if usage.calls_setjmp {
        return None;
    }
    flatten::flatten(context, body);
    inline::inline_calls(context, body);
    let found_callee = simplify(context, body);
    if (devirtualize::guard_virtual_calls(context, body) | found_callee) && inline::inline_calls(context, body) {
        simplify(context, body);
    }
    Some(inline::summarize(context, id, body))
}

/// Returns whether an indirect call has become direct.
fn simplify(context: Context, body: &mut Body) -> bool {
    let mut found_callee = false;
    let mut splitter = split::Splitter::default();
    for _ in 0..MAXIMUM_ROUNDS {
        found_callee |= propagate::propagate(context, body);
        let removed = dead_code::remove_dead_code(context, body);
        if !splitter.split_objects(context, body) && !removed {
            break;
        }
    }
    combine::combine(context, body);
    found_callee
}
