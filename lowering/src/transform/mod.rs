//! The transformations that turn C++ function bodies into C, one to a file.
//!
//! They all extend one [`Builder`]. It lowers an expression in one of four ways: for its `value`, for its `place`, to
//! `initialize` an object, or to `discard` it. Each may emit statements, which run before what it returns.

mod allocation;
mod arrays;
mod assignments;
mod base_conversions;
mod builder;
mod builtins;
mod calls;
mod checks;
mod cleanups;
mod complex;
mod conditionals;
mod constructors;
mod copies;
mod coroutines;
mod destructors;
mod evaluation_order;
mod exceptions;
mod expressions;
mod extents;
mod frame_locals;
mod functions;
mod initialization;
mod lanes;
mod member_pointers;
mod reasons;
mod return_values;
pub(crate) mod shorthand;
mod statements;
mod statics;
mod temporaries;
mod thunks;
mod trace;
mod type_identification;
mod variables;
mod vectors;
mod virtual_calls;

use glassc_frontend::program::Storage;

use self::builder::Builder;
use crate::ir::FunctionId;
use crate::unit::{Routine, Unit};

/// Gives a declared function its body.
pub(crate) fn define(unit: &mut Unit<'_>, function: FunctionId, routine: Routine) {
    // A coroutine has its body lowered ahead of its turn.
    if matches!(routine, Routine::Coroutine(..)) && unit.module.functions[function].body.is_some() {
        return;
    }
    let mut may_elide = unit.options.elide_constructors;
    loop {
        let mut builder = Builder::new(unit, function);
        builder.frame.may_elide = may_elide;
        match routine {
            Routine::Declared(declared, variant) => builder.define_function(declared, variant),
            Routine::Thunk(thunk) => builder.define_thunk(thunk),
            Routine::Coroutine(coroutine, part) => builder.define_coroutine_part(coroutine, part),
            Routine::ResumeCoroutine => builder.define_resumption(),
            Routine::GlobalInitializer(priority) => builder.initialize_globals(Storage::Static, priority),
            Routine::ThreadInitializer => builder.initialize_thread_locals(),
            Routine::ArrayDestroyer(variable) => builder.define_array_destroyer(variable),
            Routine::TraceSetup => builder.define_trace_setup(),
            Routine::Runtime(_) | Routine::Complex(_) | Routine::ForeignThreadInitializer(_) => {
                unreachable!("an import has no body")
            }
        }
        // A `return` hidden in a statement expression can rule out NRVO after it has begun.
        if builder.frame.may_elide == may_elide {
            builder.expand_cleanups();
            builder.move_locals_into_frame();
            return builder.finish();
        }
        may_elide = false;
    }
}
