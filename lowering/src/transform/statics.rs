//! Static and thread variables that need code: it runs before `main`, or once behind a guard, and it registers their
//! destructors [ABI 3.3].
//!
//! ```text
//! static Log log("a");      if (!*(char *)&log__guard && __cxa_guard_acquire(&log__guard)) {
//!                               Log__ctor(&log, "a");
//!                               __cxa_atexit(Log__dtor, &log, &__dso_handle);
//!                               __cxa_guard_release(&log__guard);
//!                           }
//! ```

use glassc_frontend::program::{self as cpp, Owner, Storage};

use super::builder::{Builder, Lifetime, Object};
use super::shorthand::{boolean, intrinsic, not};
use super::trace::Birth;
use crate::ir::{Intrinsic, Linkage, LogicalOp, Place, Reason, TypeId};
use crate::mangle::Variant;
use crate::unit::{Datum, Routine, Runtime};

impl Builder<'_, '_> {
    pub fn initialize_globals(&mut self, storage: Storage, priority: Option<u16>) {
        let mut globals = self.unit.dynamic_globals(storage);
        globals.retain(|&variable| self.unit.priority(variable) == priority);
        for variable in globals {
            self.span = self.program[variable].span;
            // Every unit that uses an inline variable or a template's member has its initialiser.
            if self.unit.variable_linkage(variable) == Linkage::Inline {
                self.unless_flagged(Datum::Guard(variable), |builder, guard| {
                    builder.run(guard.assign(boolean(true)));
                    builder.begin_life(variable);
                });
            } else {
                self.begin_life(variable);
            }
        }
    }

    pub fn initialize_thread_locals(&mut self) {
        self.unless_flagged(Datum::ThreadGuard, |builder, guard| {
            builder.run(guard.assign(boolean(true)));
            builder.initialize_globals(Storage::Thread, None);
        });
    }

    /// Makes sure that this thread's copy of a global has been initialised.
    pub fn prepare_thread_local(&mut self, id: cpp::VariableId) {
        let variable = &self.program[id];
        if matches!(variable.owner, Owner::Function(_)) || variable.extended_by.is_some() {
            return;
        }
        let is_foreign = !self.unit.variable_linkage(id).has_definition();
        if !is_foreign && !self.unit.needs_initialization(id) {
            return;
        }
        let routine = if is_foreign { Routine::ForeignThreadInitializer(id) } else { Routine::ThreadInitializer };
        let initializer = self.unit.routine(routine);
        let mut call = self.block_of(|builder| {
            let call = builder.call_function(initializer, Vec::new());
            builder.because(Reason::ThreadLocalAccess);
            builder.run(call);
        });
        if is_foreign {
            let exists = self.address_of_function(initializer).cast(TypeId::BOOL);
            self.emit_if(exists, call);
        } else if initializer != self.function {
            self.block.append(&mut call);
        }
    }

    pub fn initialize_static_local(&mut self, id: cpp::VariableId) {
        let variable = &self.program[id];
        if !matches!(variable.owner, Owner::Function(_)) || !self.unit.needs_initialization(id) {
            return;
        }
        self.because(Reason::InitializeOnce);
        if variable.storage == Storage::Thread || !self.program.dialect.threadsafe_statics {
            return self.unless_flagged(Datum::Guard(id), |builder, guard| {
                builder.begin_life(id);
                builder.run(guard.assign(boolean(true)));
            });
        }
        let guard = self.address_of_global(Datum::Guard(id));
        let first_byte = self.pointer_cast(guard.clone(), TypeId::CHAR);
        let is_ready = intrinsic(Intrinsic::AtomicLoad, vec![first_byte], TypeId::CHAR).cast(TypeId::BOOL);
        let is_first = self.call_runtime(Runtime::GuardAcquire, vec![guard.clone()]).cast(TypeId::BOOL);
        let body = self.block_of(|builder| {
            let mark = builder.top;
            let abort = builder.runtime_action(Runtime::GuardAbort, vec![guard.clone()]);
            builder.push_cleanup(abort, Lifetime::Unwinding, None);
            builder.begin_life(id);
            builder.top = mark;
            builder.run_runtime(Runtime::GuardRelease, vec![guard]);
        });
        self.emit_if(not(is_ready).logical(LogicalOp::And, is_first), body);
    }

    /// Runs `lower` unless the first byte of a guard is set.
    fn unless_flagged(&mut self, guard: Datum, lower: impl FnOnce(&mut Self, Place)) {
        let guard = self.address_of_global(guard);
        let flag = self.deref(guard, TypeId::BOOL);
        let body = self.block_of(|builder| lower(builder, flag.clone()));
        self.emit_if(not(flag.read()), body);
    }

    fn begin_life(&mut self, id: cpp::VariableId) {
        self.full_expression(|builder| {
            let (variable, place) = (&builder.program[id], builder.unit.global_place(Datum::Variable(id)));
            match &variable.initializer {
                Some(initializer) => builder.initialize(&Object::complete(place), initializer),
                None => builder.trace_quiet_birth(place, variable.ty, Birth::Constant),
            }
            builder.destroy_at_exit(id);
        });
    }

    /// A temporary that a static reference extends.
    pub fn initialize_static_temporary(&mut self, value: &cpp::Expr, id: cpp::VariableId) -> Place {
        let place = self.unit.global_place(Datum::Variable(id));
        self.explained(Reason::ExtendedTemporary, |builder| {
            builder.initialize(&Object::complete(place.clone()), value)
        });
        self.destroy_at_exit(id);
        place
    }

    fn destroy_at_exit(&mut self, id: cpp::VariableId) {
        let variable = &self.program[id];
        let Some(destructor) = self.program.destructor_of(variable.ty) else { return };
        let destroyer = match self.program.types.element(variable.ty) {
            Some(_) => self.unit.routine(Routine::ArrayDestroyer(id)),
            None => self.unit.function(destructor, Variant::Complete),
        };
        let arguments = vec![
            self.address_of_function(destroyer),
            self.address_of_global(Datum::Variable(id)),
            self.address_of_global(Datum::ModuleHandle),
        ];
        self.because(Reason::DestroyAtExit);
        self.run_runtime(
            if variable.storage == Storage::Thread { Runtime::AtThreadExit } else { Runtime::AtExit },
            arguments,
        );
    }

    pub fn define_array_destroyer(&mut self, id: cpp::VariableId) {
        self.hidden_parameter("array");
        let place = self.unit.global_place(Datum::Variable(id));
        self.without_exceptions(|builder| builder.destroy(Object::complete(place), builder.program[id].ty));
    }
}
