//! The optimiser: a few small passes from the lowered form to the lowered form.
//!
//! Cranelift folds, numbers values and allocates registers well, but it leaves every small method a call and every
//! object in memory. These passes remove that cost of abstraction. Functions are optimised callees first, so that what
//! is inlined is already as small as it will get, and those that do not call each other are optimised in parallel.
//!
//! The passes work on [flat](flatten) bodies, whose control flow stays structured. None works out for itself what
//! another needs too:
//!
//! | Question | Answer |
//! |---|---|
//! | Are these two the same? | [`values`], each of which is assigned once |
//! | What may this touch? | [`memory`] |
//! | How does this change in the loop? | `loops::evolution` |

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
mod frames;
mod heap;
mod inline;
mod jumps;
mod loops;
mod memory;
mod number;
mod split;
mod summary;
mod tail_calls;
mod thread;
mod values;

use rayon::prelude::*;

use crate::ir::{Body, Form, FunctionId, Module, StmtKind, Usage, verify};
use call_graph::CallGraph;
pub use context::Options;
use context::{Context, Knowledge, Summary};
use loops::unroll;
use memory::Memory;
use summary::summarize;

/// Each round can uncover an address that lets the next one split another object, or the bound of a loop.
const MAXIMUM_ROUNDS: usize = 14;
/// How often the calls that have turned out to be direct are inlined in their turn.
const LATE_INLININGS: usize = 2;
/// Each round of inlining a function into itself doubles the depth that one call covers.
const RECURSION_ROUNDS: usize = 2;

pub fn optimize(module: &mut Module, options: &Options) {
    let options = &Options { whole_program: options.whole_program && !module.needs_assembler(), ..*options };
    cast_cache::install(module);
    let mut knowledge = Knowledge::new(module, *options);
    let graph = CallGraph::new(module, &knowledge);
    knowledge.called_once = graph.called_once;

    for level in graph.levels {
        for (id, summary) in edit_in_parallel(module, &knowledge, level, optimize_function) {
            let function = &mut module.functions[id];
            function.nothrow |= summary.is_some_and(|it| !it.may_throw) && !options.is_replaceable(&function.symbol);
            knowledge.summaries[id] = summary;
        }
    }

    // What follows is of no use to a caller that inlines, so it is done only for the functions that remain.
    call_graph::remove_unreachable(module, options);
    let remaining = |&id: &FunctionId| knowledge.summaries[id].filter(|_| module.functions[id].body.is_some());
    let flattened = module.functions.keys().filter(|id| remaining(id).is_some()).collect();
    let callers: Vec<_> =
        module.functions.keys().filter(|id| remaining(id).is_some_and(|it| it.calls_through_pointer)).collect();
    if !callers.is_empty() {
        knowledge.pointed_at = call_graph::functions_pointed_at(module);
        edit_in_parallel(module, &knowledge, callers, |context, id, body| {
            let mut passes = Passes { context, id, body };
            passes.devirtualize().map(|memory| passes.finish(memory))
        });
    }
    edit_in_parallel(module, &knowledge, flattened, |context, id, body| {
        let mut passes = Passes { context, id, body };
        let has_loops = flat::contains(&passes.body.block, |stmt| matches!(stmt.kind, StmtKind::Loop(_)));
        if has_loops {
            let memory = Memory::new(context, passes.body);
            passes.run("closed", |body| loops::skip_counting(&memory, &mut body.locals, &mut body.block));
            let in_bulk = passes.run("bulk", |body| loops::take_rounds_in_bulk(context, body));
            passes.run("hoist", |body| loops::lighten_rounds(context, body, &in_bulk));
        }
        passes.run("thread", |body| thread::thread_jumps(context, body));
        if has_loops {
            passes.run("widen", |body| loops::widen_counters(context, body));
        }
        declare::restore_declarations(context.module, body);
        verify(context.module, id, body, Form::Declared, "declare");
    });
    crate::fortify::add_checks(module, crate::fortify::Stage::Optimized);
}

/// The bodies are out of the module meanwhile.
fn edit_in_parallel<T: Send>(
    module: &mut Module,
    knowledge: &Knowledge,
    functions: Vec<FunctionId>,
    edit: impl Fn(Context, FunctionId, &mut Body) -> T + Sync,
) -> Vec<(FunctionId, T)> {
    let take = |id: FunctionId| Some((id, module.functions[id].body.take()?));
    let mut bodies: Vec<_> = functions.into_iter().filter_map(take).collect();
    let context = Context::new(module, knowledge);
    let results = bodies.par_iter_mut().map(|(id, body)| (*id, edit(context, *id, body))).collect();
    bodies.into_iter().for_each(|(id, body)| module.functions[id].body = Some(body));
    results
}

/// Returns `None` for a function that is left as it is.
fn optimize_function(context: Context, id: FunctionId, body: &mut Body) -> Option<Summary> {
    // The second return of `setjmp` is a path that no pass knows of.
    let usage = Usage::of(body, &context.module.functions);
    if usage.calls_setjmp {
        return None;
    }
    Some(Passes { context, id, body }.optimize())
}

/// One function on its way through the passes.
struct Passes<'a, 'b> {
    context: Context<'a>,
    id: FunctionId,
    body: &'b mut Body,
}

impl<'a> Passes<'a, '_> {
    fn run<T>(&mut self, name: &str, pass: impl FnOnce(&mut Body) -> T) -> T {
        let result = pass(self.body);
        verify(self.context.module, self.id, self.body, Form::Undeclared, name);
        result
    }

    fn optimize(mut self) -> Summary {
        let Self { context, id, .. } = self;
        self.run("flatten", |body| flatten::flatten(context, body));
        self.inline();
        let memory = self.settle();
        let memory = self.devirtualize().unwrap_or(memory);
        let mut summary = self.finish(memory);
        if self.run("inline", |body| inline::inline_base_case(context, id, summary, body)) {
            let memory = self.settle();
            summary = self.finish(memory);
        }
        if summary.calls_to_itself > 0 && self.run("tail_calls", |body| tail_calls::loop_instead(context, id, body)) {
            let memory = self.settle();
            summary = self.finish(memory);
        }
        for _ in 0..RECURSION_ROUNDS {
            if self.run("inline", |body| inline::inline_recursion(context, id, summary, body)) {
                let memory = self.settle();
                summary = self.finish(memory);
            }
        }
        summary
    }

    /// Returns `None` if it changes nothing.
    fn devirtualize(&mut self) -> Option<Memory<'a>> {
        let context = self.context;
        self.run("devirtualize", |body| devirtualize::guard_indirect_calls(context, body)).then(|| {
            self.inline();
            self.settle()
        })
    }

    fn inline(&mut self) -> bool {
        let context = self.context;
        self.run("inline", |body| inline::inline_calls(context, body))
    }

    /// Runs the passes that feed one another, until they find no more.
    fn settle(&mut self) -> Memory<'a> {
        let mut splitter = split::Splitter::default();
        let mut memory = Memory::new(self.context, self.body);
        let mut inlinings = 0..LATE_INLININGS;
        for _ in 0..MAXIMUM_ROUNDS {
            // What is known of the locals stays true through these two, which only take away.
            let found_callee = self.run("number", |body| number::number_values(&memory, body));
            let removed = self.run("dead_code", |body| dead_code::remove_dead_code(&memory, body));
            let mut inlined = found_callee && inlinings.next().is_some() && self.inline();
            memory = Memory::new(self.context, self.body);
            if self.run("frames", |body| frames::call_parts_directly(&memory, body)) {
                self.inline();
                (inlined, memory) = (true, Memory::new(self.context, self.body));
            }
            let is_reshaped = !inlined
                && (self.run("unroll", |body| unroll::unroll_loops(&memory, body))
                    || self.run("split", |body| splitter.split_objects(&memory, body))
                    || self.run("heap", |body| heap::keep_off_heap(&memory, body)));
            if is_reshaped {
                memory = Memory::new(self.context, self.body);
            } else if !inlined && !removed {
                break;
            }
        }
        memory
    }

    /// Rebuilds the expressions of a settled body.
    fn finish(&mut self, memory: Memory) -> Summary {
        if self.run("combine", |body| combine::combine(memory, body)) {
            let memory = self.settle();
            self.run("combine", |body| combine::combine(memory, body));
        }
        summarize(self.context, self.id, self.body)
    }
}
