//! The stack frame: which locals share storage, and how a frame makes room for `alloca`.
//!
//! Cranelift's frame has a fixed size, and is addressed from `%rsp`. So a function that takes more stack as it runs, or
//! needs `%rsp` aligned for an argument, keeps only spilled registers in that frame, and slides it down:
//!
//! ```text
//! high    return address, %rbp
//!         the frame as it was entered     where the unwinder finds the saved registers
//!         locals
//!         blocks from alloca
//! %rsp    the frame as it is now
//! ```
//!
//! Nothing is left to free, so `longjmp` and exceptions need no help.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use glassc_lowering::ir::{Body, Expr, ExprKind, Local, LocalId, Types, Visitor};

use super::Translator;
use super::memory::STACK_ALIGNMENT;
use crate::reference::Reference;
use crate::routine::Routine;

/// A smaller record may travel in registers, and is best left a slot of its own.
const LARGEST_UNSHARED: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct SlidingFrame {
    /// `%rsp` on entry.
    pub(super) origin: Value,
    size: Value,
    /// A constant, which is filled in when all locals have been met.
    locals_size: Value,
    align: u64,
}

impl Translator<'_, '_> {
    pub(super) fn begin_frame(&mut self) {
        let align = match self.unit.has_overaligned_records {
            true => strictest_argument(self.types, self.body),
            false => STACK_ALIGNMENT,
        };
        if self.usage.calls_alloca || align > STACK_ALIGNMENT {
            let [origin, top] = self.frame_bounds();
            // With the two words above `%rbp`, it is never empty.
            let size = self.emit.ins().isub(top, origin);
            let size = self.emit.ins().iadd_imm_u(size, 16);
            let frame = SlidingFrame { origin, size, locals_size: self.emit.integer(I64, 0), align };
            self.emit.sliding_frame = Some(frame);
            let end = self.emit.ins().isub(origin, frame.locals_size);
            self.slide_below(frame, end);
        }
        self.share_storage();
    }

    /// The epilogue expects the frame where it began.
    pub(super) fn leave_frame(&mut self) {
        if let Some(frame) = self.emit.sliding_frame {
            self.release_stack(frame.origin);
        }
    }

    pub(super) fn finish_frame(&mut self) {
        if let Some(frame) = self.emit.sliding_frame {
            let constant = self.emit.func.dfg.value_def(frame.locals_size).unwrap_inst();
            let size = self.emit.frame_size.next_multiple_of(STACK_ALIGNMENT);
            self.emit.func.replace(constant).iconst(I64, size as i64);
        }
    }

    /// The block takes the place that the frame leaves, unless `longjmp` may come back to the frame there.
    pub(super) fn alloca(&mut self, size: Value) -> Value {
        let frame = self.sliding_frame();
        let mut end = self.stack_pointer();
        if !self.usage.calls_setjmp {
            end = self.emit.ins().iadd(end, frame.size);
        }
        let start = self.emit.ins().isub(end, size);
        let start = self.emit.ins().band_imm_s(start, -(STACK_ALIGNMENT as i64));
        self.slide_below(frame, start);
        start
    }

    pub(super) fn stack_pointer(&mut self) -> Value {
        self.frame_bounds()[0]
    }

    fn frame_bounds(&mut self) -> [Value; 2] {
        let bounds = self.emit.call_simple(Reference::Routine(Routine::FrameBounds), &[], &[I64, I64]);
        [bounds[0], bounds[1]]
    }

    /// Puts the frame at an earlier value of `%rsp`.
    pub(super) fn release_stack(&mut self, mark: Value) {
        let size = self.sliding_frame().size;
        self.emit.call_simple(Reference::Routine(Routine::SlideFrame), &[mark, size], &[]);
    }

    fn slide_below(&mut self, frame: SlidingFrame, end: Value) {
        let start = self.emit.ins().isub(end, frame.size);
        let start = self.emit.ins().band_imm_s(start, -(frame.align as i64));
        self.release_stack(start);
    }

    fn sliding_frame(&self) -> SlidingFrame {
        self.emit.sliding_frame.expect("the use of alloca is found before translation")
    }

    /// Lays out the large locals of inner blocks as a stack, in which blocks that follow one another start alike.
    fn share_storage(&mut self) {
        let is_candidate = |&(id, local): &(LocalId, &Local)| {
            local.extent != Local::WHOLE_FUNCTION
                && self.types.size(local.ty) > LARGEST_UNSHARED
                && local.align <= STACK_ALIGNMENT
                && self.usage.locals[id].is_named()
        };
        let mut sharers: Vec<_> = self.body.locals.iter().filter(is_candidate).collect();
        if sharers.len() < 2 {
            return;
        }
        sharers.sort_by_key(|(_, local)| local.extent.start);
        let (mut open, mut offsets, mut total) = (Vec::<(u32, u64)>::new(), Vec::new(), 0);
        for &(_, local) in &sharers {
            while open.pop_if(|(last_block, _)| *last_block <= local.extent.start).is_some() {}
            let offset = open.last().map_or(0, |&(_, end)| end);
            let end = offset.saturating_add(self.types.size(local.ty).next_multiple_of(STACK_ALIGNMENT));
            open.push((local.extent.end, end));
            offsets.push(offset);
            total = total.max(end);
        }
        let start = self.emit.allocate(total, STACK_ALIGNMENT);
        for ((id, _), offset) in sharers.into_iter().zip(offsets) {
            self.shared_storage[id] = Some(start.plus(offset));
        }
    }
}

/// A caller must align the stack for the arguments that it puts there (psABI 3.2.2).
fn strictest_argument(types: &Types, body: &Body) -> u64 {
    struct Search<'a>(&'a Types, u64);
    impl Visitor for Search<'_> {
        fn expr(&mut self, expr: &Expr) {
            if let ExprKind::Call(call) = &expr.kind {
                self.1 = call.arguments.iter().map(|argument| self.0.align(argument.ty)).fold(self.1, u64::max);
            }
            expr.walk(self);
        }
    }
    let mut search = Search(types, STACK_ALIGNMENT);
    search.block(&body.block);
    search.1
}
