//! Translates one function of the lowered form to Cranelift IR.
//!
//! Every instruction costs build time, so the translation emits few: scalars whose address is not taken never touch
//! memory, constant offsets are folded into loads and stores, conditions become branches directly, and code that
//! cannot be reached is skipped.

mod arithmetic;
mod assembly;
mod call;
mod choice;
mod conversion;
mod division;
mod emitter;
mod entry;
mod exception;
mod expr;
mod frame;
mod intrinsic;
mod library;
mod memory;
mod place;
mod quad;
mod record;
mod scalar;
mod stmt;
mod variadic;
mod vector;

use cranelift_codegen::ir as clif;
use cranelift_entity::SecondaryMap;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use glassc_lowering::ir::{Body, FunctionId, LabelId, LocalId, Origin, Signature, Span, Types, Usage};

use crate::except_table::Actions;
use crate::reference::Reference;
use crate::source_map::Notes;
use crate::unit::Unit;
use emitter::Emitter;

/// The statements in a function from which SSA construction and register allocation grow faster than it does.
const HUGE: usize = 1500;
const HUGE_WHEN_OPTIMIZING: usize = 10_000;
/// Each loop of a nest carries the counters of all those around it, which is quadratic too.
const DEEPEST_LOOP: usize = 100;

/// What is needed, besides the IR, to finish a function.
pub(crate) struct Translation<'a> {
    /// What the IR's external names stand for.
    pub(crate) references: Vec<Reference<'a>>,
    pub(crate) actions: Actions,
    pub(crate) notes: Option<Notes>,
    /// Whether it must not be optimised.
    pub(crate) is_plain: bool,
    /// A limit that the function exceeds.
    pub(crate) refusal: Option<&'static str>,
}

pub(crate) fn function<'a>(
    unit: &Unit<'a>,
    id: FunctionId,
    output: &mut clif::Function,
    context: &mut FunctionBuilderContext,
) -> Translation<'a> {
    let body = unit.module.functions[id].body.as_ref().expect("only definitions are translated");
    let is_described = unit.options.debug.is_some() && unit.module.functions[id].symbol.origin == Origin::User;
    let usage = Usage::of(body, &unit.module.functions);
    let limit = if unit.options.optimize { HUGE_WHEN_OPTIMIZING } else { HUGE };
    let is_plain = usage.calls_setjmp || usage.statement_count > limit || usage.loop_depth > DEEPEST_LOOP;
    let mut translator = Translator {
        unit,
        types: &unit.module.types,
        body,
        signature: unit.module.signature(id),
        usage,
        is_plain,
        emit: Emitter::new(FunctionBuilder::new(output, context)),
        locals: SecondaryMap::new(),
        shared_storage: SecondaryMap::new(),
        labels: SecondaryMap::new(),
        jumps: stmt::Jumps::default(),
        pads: exception::Pads::default(),
        result_pointer: None,
        variadic: None,
        notes: is_described.then(Notes::new),
    };
    translator.enter_function();
    translator.statements(&body.block);
    translator.locate(closing_brace(unit, id));
    translator.leave_by_end();
    translator.emit_cleanups();
    translator.finish_frame();

    let (references, refusal) = translator.emit.finish(unit.target.isa.frontend_config());
    let Translator { pads, notes, .. } = translator;
    Translation { references, actions: pads.actions, notes, is_plain, refusal }
}

fn closing_brace(unit: &Unit, id: FunctionId) -> Span {
    let source = unit.options.debug.zip(unit.module.links.functions[id]);
    let body = source.and_then(|(debug, function)| debug.program[function].body.as_ref());
    let span = body.map(|body| body.span).filter(|span| span.start < span.end);
    span.map_or(Span::default(), |span| Span { start: span.end - 1, ..span })
}

struct Translator<'f, 'a> {
    unit: &'f Unit<'a>,
    types: &'a Types,
    body: &'a Body,
    signature: &'a Signature,
    usage: Usage,
    /// Every local lives in memory, and nothing is optimised. The second return of `setjmp` needs that, since no
    /// register survives it. So does a huge function, to be compiled in linear time.
    is_plain: bool,
    emit: Emitter<'f, 'a>,
    /// Filled in as locals are met.
    locals: SecondaryMap<LocalId, Option<place::Storage>>,
    /// For the locals that take turns in one part of the frame.
    shared_storage: SecondaryMap<LocalId, Option<memory::Address>>,
    labels: SecondaryMap<LabelId, Option<clif::Block>>,
    jumps: stmt::Jumps,
    pads: exception::Pads<'a>,
    /// Where the caller wants a result that travels in memory.
    result_pointer: Option<place::Lvalue>,
    variadic: Option<variadic::SavedArguments>,
    /// For the debugger.
    notes: Option<Notes>,
}
