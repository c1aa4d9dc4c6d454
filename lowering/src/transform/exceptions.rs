//! `throw` and `catch` become calls into the run-time library [EH ABI 2.4, 2.5].
//!
//! ```text
//! throw Error(1);                  struct Error *exception = __cxa_allocate_exception(4);
//!                                  Error__ctor(exception, 1);
//!                                  __cxa_throw(exception, &Error__type_info, Error__dtor);
//!
//! catch (Error &e) { log(e); }     struct Error *e = __cxa_begin_catch(exception);
//!                                  log(e);
//!                                  __cxa_end_catch();
//! ```

use glassc_frontend::program::{self as cpp, TypeKind};

use super::builder::{Action, Builder, Lifetime, Object};
use super::shorthand::size;
use crate::ir::{Expr, Handler, Reason, StmtKind, Try, TypeId};
use crate::mangle::Variant;
use crate::unit::{Datum, Runtime};

/// What happens when a handler runs to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HandlerEnd {
    GoOn,
    /// In the function-try-block of a constructor or destructor [except.handle].
    Rethrow,
}

impl Builder<'_, '_> {
    pub fn throw(&mut self, value: Option<&cpp::Expr>) {
        let Some(value) = value else { return self.rethrow() };
        let ty = self.unit.ty(value.ty);
        let storage = self.call_runtime(Runtime::AllocateException, vec![size(self.program.size_of(value.ty))]);
        let storage = self.pointer_cast(storage, ty);
        self.because(Reason::Throw);
        let exception = self.declare_as("exception", storage).read();
        self.full_expression(|builder| {
            let mark = builder.top;
            let free = builder.runtime_action(Runtime::FreeException, vec![exception.clone()]);
            builder.push_cleanup(free, Lifetime::Unwinding, Some(Reason::FreeIfConstructorThrows));
            let place = builder.deref(exception.clone(), ty);
            builder.initialize(&Object::complete(place), value);
            builder.retire(mark);
        });
        let destructor = match self.program.destructor_of(value.ty) {
            Some(destructor) => {
                let destructor = self.unit.function(destructor, Variant::Complete);
                self.address_of_function(destructor)
            }
            None => Expr::int(0, TypeId::VOID_POINTER),
        };
        let type_info = self.address_of_global(Datum::TypeInfo(value.ty.into()));
        self.trace_throw(Some((&exception, value.ty)));
        self.because(Reason::SeekHandler);
        self.run_runtime(Runtime::Throw, vec![exception, type_info, destructor]);
    }

    fn rethrow(&mut self) {
        self.trace_throw(None);
        self.run_runtime(Runtime::Rethrow, Vec::new());
    }

    pub fn try_block(&mut self, lower_body: impl FnOnce(&mut Self), handlers: &[cpp::Handler], end: HandlerEnd) {
        if handlers.is_empty() {
            return lower_body(self);
        }
        let (mark, then) = (self.top, self.unwind());
        let pad = self.push_cleanup(Action::Catch, Lifetime::Unwinding, None);
        let body = self.block_of(lower_body);
        self.top = mark;
        let exception = self.new_local("thrown", TypeId::VOID_POINTER);
        let thrown = self.local_place(exception).read();
        let handlers = handlers.iter().map(|handler| self.handler(handler, thrown.clone(), end)).collect();
        self.emit(StmtKind::Try(Box::new(Try { pad, then, exception, body, handlers })));
    }

    fn handler(&mut self, handler: &cpp::Handler, thrown: Expr, end: HandlerEnd) -> Handler {
        let parameter = handler.parameter.as_ref();
        let type_info = parameter.map(|parameter| self.unit.global(Datum::TypeInfo(parameter.caught.into())));
        let body = self.block_of(|builder| {
            builder.span = handler.span;
            builder.trace_catch(parameter);
            builder.scope(handler.span, |builder| {
                match parameter {
                    Some(parameter) => builder.catch_parameter(parameter, thrown),
                    None => builder.begin_catch(thrown),
                }
                let body = builder.substatement(&handler.body);
                builder.block.extend(body);
                if end == HandlerEnd::Rethrow && builder.is_reachable(&builder.block) {
                    builder.because(Reason::ImplicitRethrow);
                    builder.rethrow();
                }
            });
        });
        Handler { type_info, body, span: handler.span }
    }

    fn begin_catch(&mut self, thrown: Expr) {
        self.because(Reason::BeginCatch);
        self.run_runtime(Runtime::BeginCatch, vec![thrown]);
        self.end_catch_afterwards();
    }

    fn end_catch_afterwards(&mut self) {
        let end = self.runtime_action(Runtime::EndCatch, Vec::new());
        self.push_cleanup(end, Lifetime::Scope, Some(Reason::EndCatch));
    }

    fn catch_parameter(&mut self, parameter: &cpp::CatchParameter, thrown: Expr) {
        let variable = &self.program[parameter.variable];
        // A copy constructor runs before the exception counts as caught [except.handle].
        let is_constructed = self.unit.is_passed_by_address(variable.ty);
        let runtime = if is_constructed { Runtime::GetException } else { Runtime::BeginCatch };
        let (caught, ty) = (self.call_runtime(runtime, vec![thrown.clone()]), self.unit.ty(parameter.caught));
        if !is_constructed {
            self.because(Reason::BeginCatch);
        }
        // For a pointer, the library returns the converted pointer itself and not its address.
        self.frame.caught = Some(if matches!(self.program.types.kind(parameter.caught), TypeKind::Pointer(_)) {
            self.declare_as("caught", caught.cast(ty))
        } else {
            self.deref(caught, ty)
        });
        self.without_exceptions(|builder| {
            builder
                .full_expression(|builder| builder.create_variable(parameter.variable, Some(&parameter.initializer)));
        });
        if is_constructed {
            self.begin_catch(thrown)
        } else {
            self.end_catch_afterwards()
        }
        self.destroy_at_end_of_scope(parameter.variable);
    }
}
