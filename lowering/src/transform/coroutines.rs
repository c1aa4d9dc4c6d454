//! A coroutine becomes a frame on the heap, and a function that goes on where it last returned.
//!
//! ```text
//! Task count(int n)            struct Task *count(struct Task *result, int n)      allocates the frame and starts it
//! {
//!     int i = 0;               void *count__run(struct count__frame *frame)
//!     co_await pause;          {
//!     use(i);                      switch (frame->header.point) { case 1: goto resume_1; }
//! }                                frame->i = 0;
//!                                  if (!await_ready(&pause)) {
//!                                      frame->header.point = 1;
//!                                      await_suspend(&pause, handle);
//!                                      return NULL;
//!                                  resume_1:
//!                                      if (frame->header.is_destroyed) { ...the cleanups...; return NULL; }
//!                                  }
//!                                  use(frame->i);
//!                              }
//! ```
//!
//! One coroutine passes control to another by returning its handle to a loop, so the stack does not grow.

use glassc_frontend::program::{self as cpp, CoroutineStep};

use super::builder::{Action, Builder, Lifetime, Object};
use super::calls::Target;
use super::shorthand::{boolean, equals, int, long, not, nothing, size};
use crate::ir::{
    BinaryOp, Block, Callee, CoroutineParts, Expr, FunctionId, HANDLE_OFFSET, Inlining, LabelId, LogicalOp, Loop,
    Place, Reason, StmtKind, TypeId,
};
use crate::mangle::Variant;
use crate::unit::{CoroutinePart, HeaderField, Routine};

/// The coroutine that the present function is a part of.
pub(super) struct Suspensions {
    pub function: cpp::FunctionId,
    pub frame: Place,
    /// Where each await goes on.
    pub points: Vec<LabelId>,
}

fn null() -> Expr {
    Expr::int(0, TypeId::VOID_POINTER)
}

impl<'p> Builder<'_, 'p> {
    fn coroutine(&self, function: cpp::FunctionId) -> (&'p cpp::Body, &'p cpp::Coroutine) {
        let body = self.program[function].body.as_deref();
        body.and_then(|body| Some((body, body.coroutine.as_deref()?))).expect("only a coroutine has parts")
    }

    fn suspensions(&mut self) -> &mut Suspensions {
        self.frame.coroutine.as_mut().expect("analysis allows an await only in a coroutine")
    }

    fn part_of_coroutine(&mut self, part: CoroutinePart) -> FunctionId {
        let function = self.suspensions().function;
        self.unit.routine(Routine::Coroutine(function, part))
    }

    fn call_part(&mut self, part: CoroutinePart) {
        let (function, frame) = (self.part_of_coroutine(part), self.frame_pointer());
        let call = self.call_function(function, vec![frame]);
        self.run(call);
    }

    fn frame_pointer(&mut self) -> Expr {
        let frame = self.suspensions().frame.clone();
        self.address(frame)
    }

    fn frame_field(&mut self, index: u32) -> Place {
        let frame = self.suspensions().frame.clone();
        self.field(frame, index)
    }

    fn own(&mut self, field: HeaderField) -> Place {
        let header = self.frame_field(0);
        self.field(header, field as u32)
    }

    fn set(&mut self, field: HeaderField, value: Expr) {
        let place = self.own(field);
        self.run(place.clone().assign(value.cast(place.ty)));
    }

    fn own_handle(&mut self) -> Expr {
        let resume = self.own(HeaderField::Resume);
        self.address(resume).cast(TypeId::VOID_POINTER)
    }

    fn header_of(&mut self, handle: Expr, field: HeaderField) -> Place {
        let ty = self.unit.header_type();
        let header = self.deref(handle.byte_offset(long(-HANDLE_OFFSET)), ty);
        self.field(header, field as u32)
    }

    fn call_pointer(&mut self, pointer: Expr, argument: Expr, result: TypeId) -> Expr {
        let signature = self.unit.plain_function_type(&[TypeId::VOID_POINTER], result);
        let callee = Callee::Indirect(self.pointer_cast(pointer, signature));
        self.call_target(Target { callee, signature, nothrow: false }, vec![argument])
    }

    fn enter_frame(&mut self, function: cpp::FunctionId, pointer: Expr) {
        let ty = self.unit.frame_type(function);
        self.frame.coroutine = Some(Suspensions { function, frame: self.deref(pointer, ty), points: Vec::new() });
    }

    /// From here on the variable, which is number `index` of those in the frame, is its field there.
    fn move_into_frame(&mut self, index: usize, variable: cpp::VariableId) {
        let field = self.frame_field(index as u32 + 1);
        let place = self.through_reference(field, self.program[variable].ty);
        self.variables.insert(variable, place);
    }

    /// What the caller runs before the coroutine starts.
    pub fn begin_coroutine(&mut self, function: cpp::FunctionId) {
        let (body, coroutine) = self.coroutine(function);
        // Only its body tells how large the frame is.
        let routine = Routine::Coroutine(function, CoroutinePart::Run);
        let run = self.unit.routine(routine);
        super::define(self.unit, run, routine);
        self.frame.named_result = None;
        self.enter_frame(function, null());
        let (ty, storage) = (self.unit.frame_type(function), self.full_value("storage", &coroutine.allocation));
        let storage = self.pointer_cast(storage, ty);
        self.because(Reason::CoroutineFrame);
        let frame = self.declare_as("frame", storage).read();
        if let Some(failure) = &coroutine.on_failure {
            let then = self.block_of(|builder| builder.statements(std::slice::from_ref(failure)));
            self.emit_if(equals(frame.clone(), 0), then);
        }
        self.enter_frame(function, frame);
        self.trace_frame();
        let (mark, free) = (self.top, self.frame_deallocation());
        self.push_cleanup(free, Lifetime::Unwinding, Some(Reason::FreeIfConstructorThrows));
        self.fill_header(run, self.has_own_block(coroutine));
        if self.frame.this.is_some() {
            let field = self.frame_field(body.parameters.len() as u32 + 2);
            self.run(field.assign(self.this()));
        }
        let copies = (1..).zip(body.parameters.iter().copied().zip(coroutine.copies.iter().map(Some)));
        for (index, (variable, value)) in
            copies.chain([(0, (coroutine.promise, coroutine.promise_initializer.as_ref()))])
        {
            let object = Object::complete(self.frame_field(index as u32 + 1));
            if let Some(value) = value {
                let reason = if index == 0 { Reason::Promise } else { Reason::ParameterInFrame };
                self.full_expression(|builder| builder.explained(reason, |builder| builder.initialize(&object, value)));
            }
            self.push_destruction(object, self.program[variable].ty, Lifetime::Unwinding, None);
            self.move_into_frame(index, variable);
        }
        self.frame.named_result = coroutine.named_result;
        self.statements(&coroutine.return_object);
        self.retire(mark);
    }

    /// A promise's own `operator new` or `delete` may give one block to several frames in turn.
    fn has_own_block(&self, coroutine: &cpp::Coroutine) -> bool {
        let is_global = |function: cpp::FunctionId| matches!(self.program[function].owner, cpp::Owner::Namespace(_));
        is_global(coroutine.deallocator)
            && matches!(&coroutine.allocation.kind, cpp::ExprKind::Call(call)
                if matches!(call.callee, cpp::Callee::Function(allocator) if is_global(allocator)))
    }

    fn fill_header(&mut self, run: FunctionId, has_own_block: bool) {
        let (resume, destroy) =
            (self.unit.routine(Routine::ResumeCoroutine), self.part_of_coroutine(CoroutinePart::Destroy));
        if has_own_block {
            self.unit.module.coroutines.insert(run, CoroutineParts { resume, destroy });
        }
        // Only a caller that sees the allocation can spare it.
        let inlining = &mut self.unit.module.functions[self.function].inlining;
        if *inlining == Inlining::Unspecified {
            *inlining = Inlining::Hinted;
        }
        for (field, function) in
            [(HeaderField::Run, run), (HeaderField::Resume, resume), (HeaderField::Destroy, destroy)]
        {
            let address = self.address_of_function(function);
            self.set(field, address);
        }
        self.set(HeaderField::Point, int(0));
        self.set(HeaderField::IsDestroyed, boolean(false));
    }

    fn frame_size(&mut self) -> Expr {
        let ty = self.suspensions().frame.ty;
        size(self.types().size(ty))
    }

    fn frame_deallocation(&mut self) -> Action {
        let function = self.suspensions().function;
        let deallocator = self.coroutine(function).1.deallocator;
        let mut arguments = vec![self.frame_pointer(), self.frame_size()];
        arguments.truncate(self.program.signature(deallocator).parameters.len());
        Action::Call(self.unit.function(deallocator, Variant::Complete), arguments)
    }

    pub fn define_coroutine_part(&mut self, function: cpp::FunctionId, part: CoroutinePart) {
        let (body, coroutine) = self.coroutine(function);
        let pointer = match part {
            CoroutinePart::Run | CoroutinePart::Free => self.hidden_parameter("frame"),
            CoroutinePart::Destroy => {
                let (handle, ty) = (self.hidden_parameter("handle"), self.unit.frame_type(function));
                let frame = self.pointer_cast(handle.byte_offset(long(-HANDLE_OFFSET)), ty);
                self.declare_as("frame", frame).read()
            }
        };
        self.enter_frame(function, pointer);
        body.frame_variables().enumerate().for_each(|(index, variable)| self.move_into_frame(index, variable));
        match part {
            CoroutinePart::Run => self.define_run(function, body, coroutine),
            CoroutinePart::Destroy => {
                let unwind = self.block_of(|builder| {
                    builder.set(HeaderField::IsDestroyed, boolean(true));
                    builder.because(Reason::DestroyedWhileSuspended);
                    builder.call_part(CoroutinePart::Run);
                });
                let point = self.own(HeaderField::Point).read();
                self.emit_if(not(equals(point, 0)), unwind);
                self.call_part(CoroutinePart::Free);
            }
            CoroutinePart::Free => self.scope(body.span, |builder| {
                let free = builder.frame_deallocation();
                builder.push_cleanup(free, Lifetime::Scope, None);
                body.parameters.iter().chain([&coroutine.promise]).for_each(|&it| builder.destroy_at_end_of_scope(it));
            }),
        }
    }

    fn define_run(&mut self, function: cpp::FunctionId, body: &cpp::Body, coroutine: &cpp::Coroutine) {
        if self.program[function].this_class().is_some() {
            self.frame.this = Some(self.frame_field(body.parameters.len() as u32 + 2).read());
        }
        let free = Action::Call(self.part_of_coroutine(CoroutinePart::Free), vec![self.frame_pointer()]);
        let mut block = self.block_of(|builder| {
            builder.push_cleanup(free, Lifetime::Unwinding, None);
            builder.statements(std::slice::from_ref(&coroutine.initial_await));
            builder.top = None;
            builder.statements(&coroutine.statements);
            builder.because(Reason::CoroutineEnds);
            builder.call_part(CoroutinePart::Free);
            builder.emit(StmtKind::Return(Some(null())));
        });
        let points = self.suspensions().points.clone();
        let cases = self.block_of(|builder| {
            for (point, &label) in (1..).zip(&points) {
                builder.emit(StmtKind::Case { low: point, high: point });
                builder.emit(StmtKind::Goto(label));
            }
        });
        let value = self.own(HeaderField::Point).read();
        self.because(Reason::ResumeWhereSuspended);
        self.emit(StmtKind::Switch { value, body: cases });
        self.block.append(&mut block);
    }

    /// Runs coroutines for as long as each names one of its kind to follow it.
    pub fn define_resumption(&mut self) {
        let given = self.hidden_parameter("handle");
        let next = self.declare_as("next", given);
        let body = self.block_of(|builder| {
            let run = builder.header_of(next.clone().read(), HeaderField::Run).read();
            let call =
                builder.call_pointer(run, next.clone().read().byte_offset(long(-HANDLE_OFFSET)), TypeId::VOID_POINTER);
            builder.run(next.clone().assign(call));
        });
        let (is_some, resume) =
            (not(equals(next.clone().read(), 0)), self.header_of(next.clone().read(), HeaderField::Resume).read());
        let is_ours =
            resume.clone().binary(BinaryOp::Equal, self.address_of_function(self.function).cast(TypeId::VOID_POINTER));
        let condition = Some(is_some.clone().logical(LogicalOp::And, is_ours));
        self.because(Reason::SymmetricTransfer);
        self.emit(StmtKind::Loop(Box::new(Loop { condition, test_first: false, body, step: Block::new() })));
        let foreign = self.block_of(|builder| {
            let call = builder.call_pointer(resume, next.read(), TypeId::VOID);
            builder.run(call);
        });
        self.emit_if(is_some, foreign);
    }

    pub fn coroutine_step(&mut self, step: CoroutineStep, operands: &[cpp::Expr]) -> Expr {
        match step {
            CoroutineStep::Await { awaiter, is_final } => self.await_point(awaiter, is_final, operands),
            CoroutineStep::FrameSize => return self.frame_size(),
            CoroutineStep::OwnHandle => return self.own_handle(),
            CoroutineStep::Start => {
                let (resume, handle) = (self.unit.routine(Routine::ResumeCoroutine), self.own_handle());
                self.because(Reason::StartCoroutine);
                return self.call_function(resume, vec![handle]);
            }
            CoroutineStep::Abandon => {
                self.set(HeaderField::Point, int(0));
                self.mark_done();
            }
            CoroutineStep::Resume | CoroutineStep::Destroy => {
                let handle = self.value(&operands[0]);
                let handle = self.repeatable("handle", handle);
                let field = if step == CoroutineStep::Resume { HeaderField::Resume } else { HeaderField::Destroy };
                let function = self.header_of(handle.clone(), field).read();
                return self.call_pointer(function, handle, TypeId::VOID);
            }
            CoroutineStep::IsDone => {
                let handle = self.value(&operands[0]);
                return equals(self.header_of(handle, HeaderField::Resume).read(), 0);
            }
            CoroutineStep::Promise => {
                let [pointer, _, is_from_promise] = [0, 1, 2].map(|index| self.value(&operands[index]));
                return pointer.byte_offset(is_from_promise.select(long(-HANDLE_OFFSET), long(HANDLE_OFFSET)));
            }
        }
        nothing()
    }

    fn mark_done(&mut self) {
        self.because(Reason::CoroutineIsDone);
        self.set(HeaderField::Resume, null());
    }

    fn await_point(&mut self, awaiter: cpp::VariableId, is_final: bool, operands: &[cpp::Expr]) {
        let [object, is_ready, suspend] = operands else { unreachable!("an await has three operands") };
        let (name, reason) = match (self.suspensions().points.is_empty(), is_final) {
            (true, _) => ("first_awaiter", Reason::InitialAwait),
            (false, true) => ("last_awaiter", Reason::FinalAwait),
            (false, false) => ("awaiter", Reason::Await),
        };
        let place = self.naming_temporary(name, reason, |builder| builder.place(object));
        let place = self.keep_place(place);
        self.variables.insert(awaiter, place);
        if is_final {
            self.mark_done();
        }
        let point = self.suspensions().points.len() as i32 + 1;
        let (label, is_ready) =
            (self.body.labels.push(format!("resume_{point}")), self.full_value("is_ready", is_ready));
        self.suspensions().points.push(label);
        let suspension = self.block_of(|builder| {
            builder.because(Reason::Suspend);
            builder.set(HeaderField::Point, int(point));
            builder.trace_suspension(is_final);
            // Another thread may have the frame once `await_suspend` has begun, so nothing in this block is kept there.
            let leaving = builder.block_of(|builder| {
                builder.naming_temporary("handle", Reason::OwnHandle, |builder| builder.suspend(suspend))
            });
            builder.emit(StmtKind::Block(leaving));
            builder.emit(StmtKind::Label(label));
            let abandon = builder.block_of(|builder| {
                builder.trace_coroutine("destroy", "is destroyed while it is suspended");
                builder.leave(None);
                builder.emit(StmtKind::Return(Some(null())));
            });
            let is_destroyed = builder.own(HeaderField::IsDestroyed).read();
            builder.because(Reason::DestroyedWhileSuspended);
            // A coroutine that is done cannot be resumed. That tells the optimiser that it does not free its own frame.
            let is_last = is_final && suspend.ty != cpp::Type::BOOL && builder.unit.options.bodies_for_inlining;
            builder.emit_if(if is_last { boolean(true) } else { is_destroyed }, abandon);
            builder.trace_coroutine("resume", "is resumed");
        });
        self.emit_if(not(is_ready), suspension);
    }

    fn suspend(&mut self, call: &cpp::Expr) {
        match call.ty {
            cpp::Type::VOID => {
                self.full_expression(|builder| builder.discard(call));
                self.emit(StmtKind::Return(Some(null())));
            }
            cpp::Type::BOOL => {
                let stays = self.full_value("stays_suspended", call);
                let leave = self.block_of(|builder| builder.emit(StmtKind::Return(Some(null()))));
                self.emit_if(stays, leave);
            }
            _ => {
                let next = self.full_value("next", call);
                self.because(Reason::SymmetricTransfer);
                self.emit(StmtKind::Return(Some(next)));
            }
        }
    }
}
