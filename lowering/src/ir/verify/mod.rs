//! Checks a body against the invariants of the lowered form, so that a test fails at the pass that broke one, and not
//! in the output of some program. It reads nothing but the form itself.

mod flow;
mod structure;
mod typing;

use super::{Body, FunctionId, Module};

/// Whether the locals of a body have declarations, which the optimiser does without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Declared,
    Undeclared,
}

/// Panics at a fault. A build without debug assertions checks nothing.
#[inline]
pub fn verify(module: &Module, function: FunctionId, body: &Body, form: Form, pass: &str) {
    if cfg!(debug_assertions)
        && let Some(fault) = first_fault(module, function, body, form)
    {
        panic!("after `{pass}`, in {}: {fault}", module.functions[function].symbol.mangled);
    }
}

fn first_fault(module: &Module, function: FunctionId, body: &Body, form: Form) -> Option<String> {
    structure::first_fault(body, form)
        .or_else(|| typing::first_fault(module, function, body))
        .or_else(|| flow::first_fault(module, body))
}

#[cfg(test)]
mod tests;
