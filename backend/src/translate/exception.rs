//! Landing pads: the code that runs when an exception arrives in this frame.
//!
//! A pad is a block that takes the exception and the selector of the handler that matched. It gets code only if some
//! call can reach it.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_entity::SecondaryMap;
use glassc_lowering::ir::{Cleanup, PadId, Try, Unwind};

use super::Translator;
use super::emitter::OnThrow;
use crate::except_table::{Action, Actions, CLEANUP_SELECTOR};
use crate::reference::Reference;

#[derive(Default)]
pub(super) struct Pads<'a> {
    pub(super) actions: Actions,
    declared: SecondaryMap<PadId, Option<Pad<'a>>>,
    reached: SecondaryMap<PadId, Option<Landing>>,
    /// In the order of the text.
    cleanups: Vec<&'a Cleanup>,
    /// Passes the exception to the caller.
    resume: Option<Block>,
    terminate: Option<Block>,
}

#[derive(Clone, Copy)]
enum Pad<'a> {
    Cleanup(&'a Cleanup),
    Try(&'a Try),
}

#[derive(Clone, Copy)]
struct Landing {
    block: Block,
    chain: Chain,
}

/// What the personality routine is told about the way from a pad to the end of the function.
#[derive(Clone, Copy)]
struct Chain {
    action: Action,
    has_cleanup: bool,
}

impl<'a> Translator<'_, 'a> {
    pub(super) fn on_throw(&mut self, unwind: Unwind) -> OnThrow {
        match unwind {
            Unwind::Never | Unwind::Caller => OnThrow::Pass,
            Unwind::Terminate => OnThrow::Terminate,
            Unwind::To(pad) => {
                let landing = self.reach(pad);
                OnThrow::Land(landing.block, landing.chain.action)
            }
        }
    }

    pub(super) fn declare_cleanup(&mut self, cleanup: &'a Cleanup) {
        self.pads.declared[cleanup.pad] = Some(Pad::Cleanup(cleanup));
        self.pads.cleanups.push(cleanup);
    }

    /// Marks a pad as reached, and all those that follow it.
    fn reach(&mut self, id: PadId) -> Landing {
        if let Some(landing) = self.pads.reached[id] {
            return landing;
        }
        let chain = match self.pads.declared[id].expect("a pad comes before whatever unwinds to it") {
            Pad::Cleanup(cleanup) => match self.chain(cleanup.then) {
                Chain { action, has_cleanup: false } if action != Action::NONE => {
                    Chain { action: self.pads.actions.prepend(CLEANUP_SELECTOR, action), has_cleanup: true }
                }
                chain => Chain { has_cleanup: true, ..chain },
            },
            Pad::Try(attempt) => self.chain_of_handlers(attempt),
        };
        let block = self.new_pad_block();
        *self.pads.reached[id].insert(Landing { block, chain })
    }

    fn chain(&mut self, unwind: Unwind) -> Chain {
        match unwind {
            Unwind::Never | Unwind::Caller => Chain { action: Action::NONE, has_cleanup: false },
            Unwind::Terminate => {
                let anything = self.pads.actions.selector(None);
                Chain { action: self.pads.actions.prepend(anything, Action::NONE), has_cleanup: false }
            }
            Unwind::To(pad) => self.reach(pad).chain,
        }
    }

    fn chain_of_handlers(&mut self, attempt: &Try) -> Chain {
        let mut chain = Chain { action: Action::NONE, has_cleanup: false };
        if attempt.handlers.iter().all(|handler| handler.type_info.is_some()) {
            chain = self.chain(attempt.then);
        }
        let actions = &mut self.pads.actions;
        if chain.has_cleanup && chain.action == Action::NONE {
            chain.action = actions.prepend(CLEANUP_SELECTOR, Action::NONE);
        }
        for handler in attempt.handlers.iter().rev() {
            let selector = actions.selector(handler.type_info);
            chain.action = actions.prepend(selector, chain.action);
        }
        chain
    }

    fn new_pad_block(&mut self) -> Block {
        let block = self.emit.create_block();
        self.emit.set_cold_block(block);
        self.emit.append_block_param(block, I64);
        self.emit.append_block_param(block, I64);
        block
    }

    fn pad_block(&mut self, unwind: Unwind) -> Block {
        match (unwind, self.pads.resume, self.pads.terminate) {
            (Unwind::To(pad), ..) => self.reach(pad).block,
            (Unwind::Terminate, _, Some(block)) | (Unwind::Never | Unwind::Caller, Some(block), _) => block,
            (Unwind::Terminate, ..) => {
                let block = self.new_pad_block();
                *self.pads.terminate.insert(block)
            }
            (Unwind::Never | Unwind::Caller, ..) => {
                let block = self.new_pad_block();
                *self.pads.resume.insert(block)
            }
        }
    }

    /// Returns the exception and the selector.
    fn land_in(&mut self, block: Block) -> [Value; 2] {
        self.emit.switch_to_block(block);
        [0, 1].map(|index| self.emit.block_params(block)[index])
    }

    fn pass_on(&mut self, then: Unwind, thrown: [Value; 2]) {
        let next = self.pad_block(then);
        self.emit.jump(next, &thrown);
    }

    pub(super) fn attempt(&mut self, attempt: &'a Try) {
        self.pads.declared[attempt.pad] = Some(Pad::Try(attempt));
        let after = self.emit.new_block();
        self.block(&attempt.body);
        self.emit.jump(after, &[]);
        if let Some(landing) = self.pads.reached[attempt.pad] {
            let was_cold = std::mem::replace(&mut self.emit.is_cold, true);
            self.handlers(attempt, landing.block, after);
            self.emit.is_cold = was_cold;
        }
        self.emit.enter(after);
    }

    fn handlers(&mut self, attempt: &'a Try, pad: Block, after: Block) {
        let [exception, selector] = self.land_in(pad);
        self.bind(attempt.exception, exception);
        for handler in &attempt.handlers {
            self.locate(handler.span);
            if handler.type_info.is_none() {
                self.block(&handler.body);
                return self.emit.jump(after, &[]);
            }
            let expected = self.pads.actions.selector(handler.type_info);
            let matches = self.emit.ins().icmp_imm_u(IntCC::Equal, selector, i64::from(expected));
            let [body, next] = [(); 2].map(|()| self.emit.new_block());
            self.emit.branch(matches, body, next);
            self.emit.enter(body);
            self.block(&handler.body);
            self.emit.jump(after, &[]);
            self.emit.enter(next);
        }
        self.pass_on(attempt.then, [exception, selector]);
    }

    /// Emits the cleanups that calls have reached. Each leads to an earlier one, so the last goes first.
    pub(super) fn emit_cleanups(&mut self) {
        self.emit.is_cold = true;
        while let Some(cleanup) = self.pads.cleanups.pop() {
            if let Some(landing) = self.pads.reached[cleanup.pad] {
                let thrown = self.land_in(landing.block);
                self.emit.seal_block(landing.block);
                self.block(&cleanup.body);
                self.pass_on(cleanup.then, thrown);
            }
        }
        if let Some(block) = self.pads.resume {
            let [exception, _] = self.land_in(block);
            self.emit.call_simple(Reference::Library("_Unwind_Resume"), &[exception], &[]);
            self.emit.abandon_block();
        }
        if let Some(block) = self.pads.terminate {
            // The exception counts as caught when `std::terminate` is entered ([except.handle]/7).
            let [exception, _] = self.land_in(block);
            self.emit.call_simple(Reference::Library("__cxa_begin_catch"), &[exception], &[]);
            self.emit.call_simple(Reference::Library("_ZSt9terminatev"), &[], &[]);
            self.emit.abandon_block();
        }
    }
}
