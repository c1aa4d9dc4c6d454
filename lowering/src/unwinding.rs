//! Finds the functions that cannot throw, and removes the cleanups that no exception can reach. A function that needs
//! none then shows none.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ir::{
    Block, Body, Callee, Expr, ExprKind, Function, FunctionId, Module, PadId, Stmt, StmtKind, Unwind, Visitor,
    VisitorMut,
};
use crate::options::Options;

/// glibc leaves `noexcept` off these because a thread can be cancelled in them, and they can call back.
const OUTPUT: &[&str] = &["printf", "fprintf", "puts", "fputs", "putchar", "fflush"];
/// Neither can happen in a program that uses none of these.
const WAYS_INTO_OUTPUT: &[&str] = &[
    "pthread_cancel",
    "fopencookie",
    "register_printf_function",
    "register_printf_specifier",
    "dlopen",
    "dlmopen",
    "dlsym",
    "dlvsym",
];

/// Marks functions and calls that cannot throw, and drops the [`Cleanup`](crate::ir::Cleanup)s left without a call.
pub fn remove_unreachable_cleanups(module: &mut Module, options: &Options) {
    let throwing = find_throwing(module, options);
    for (id, function) in module.functions.iter_mut() {
        function.nothrow = !throwing.contains(id);
    }

    for body in module.functions.values_mut().filter_map(|function| function.body.as_mut()) {
        let mut marker = Marker { throwing: &throwing, onward: onward_paths(body), reached: EntitySet::new() };
        marker.block(&mut body.block);
        if body.pad_count > 0 {
            Pruner { reached: marker.reached }.block(&mut body.block);
        }
    }
}

/// Assumes that no function with a body throws, and spreads each exception to that from callee to caller.
fn find_throwing(module: &Module, options: &Options) -> EntitySet<FunctionId> {
    let is_named = |function: &Function, names: &[&str]| names.contains(&function.symbol.mangled.as_str());
    let is_output_plain = options.whole_program && !module.functions.values().any(|it| is_named(it, WAYS_INTO_OUTPUT));
    let mut callers = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
    let mut throwing = Vec::new();
    for (id, function) in module.functions.iter().filter(|(_, function)| !function.nothrow) {
        let Some(body) = function.body.as_ref().filter(|_| !function.symbol.is_replaceable(options.shared)) else {
            let is_quiet = is_output_plain && function.body.is_none() && is_named(function, OUTPUT);
            throwing.extend((!is_quiet).then_some(id));
            continue;
        };
        let mut escapes = Escapes { onward: onward_paths(body), callees: Vec::new(), is_unknown: false };
        escapes.block(&body.block);
        throwing.extend(escapes.is_unknown.then_some(id));
        escapes.callees.into_iter().for_each(|callee| callers[callee].push(id));
    }
    let mut throws = EntitySet::new();
    while let Some(function) = throwing.pop() {
        if throws.insert(function) {
            throwing.append(&mut callers[function]);
        }
    }
    throws
}

/// Where an exception goes after a pad.
#[derive(Clone, Copy)]
struct Onward {
    next: Unwind,
    /// Whether it can go all the way to the caller.
    escapes: bool,
}

struct Paths(SecondaryMap<PadId, Onward>);

impl Paths {
    fn escapes(&self, unwind: Unwind) -> bool {
        match unwind {
            Unwind::Never | Unwind::Terminate => false,
            Unwind::Caller => true,
            Unwind::To(pad) => self.0[pad].escapes,
        }
    }
}

fn onward_paths(body: &Body) -> Paths {
    let mut paths = Paths(SecondaryMap::with_default(Onward { next: Unwind::Never, escapes: false }));
    if body.pad_count > 0 {
        paths.block(&body.block);
    }
    paths
}

impl Visitor for Paths {
    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Cleanup(cleanup) => {
                self.0[cleanup.pad] = Onward { next: cleanup.then, escapes: self.escapes(cleanup.then) }
            }
            StmtKind::Try(attempt) => {
                let catches_all = attempt.handlers.iter().any(|handler| handler.type_info.is_none());
                self.0[attempt.pad] =
                    Onward { next: attempt.then, escapes: !catches_all && self.escapes(attempt.then) };
            }
            _ => {}
        }
        stmt.walk(self);
    }

    fn expr(&mut self, _: &Expr) {}
}

/// Collects the calls whose exceptions would leave a function.
struct Escapes {
    onward: Paths,
    callees: Vec<FunctionId>,
    is_unknown: bool,
}

impl Visitor for Escapes {
    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && self.onward.escapes(call.unwind)
        {
            match call.callee {
                Callee::Direct(callee) => self.callees.push(callee),
                Callee::Indirect(_) | Callee::Virtual { .. } => self.is_unknown = true,
            }
        }
        expr.walk(self);
    }
}

struct Marker<'a> {
    throwing: &'a EntitySet<FunctionId>,
    onward: Paths,
    reached: EntitySet<PadId>,
}

impl VisitorMut for Marker<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call(call) = &mut expr.kind {
            if matches!(call.callee, Callee::Direct(callee) if !self.throwing.contains(callee)) {
                call.unwind = Unwind::Never;
            }
            let mut unwind = call.unwind;
            while let Unwind::To(pad) = unwind
                && self.reached.insert(pad)
            {
                unwind = self.onward.0[pad].next;
            }
        }
        expr.walk_mut(self);
    }
}

struct Pruner {
    reached: EntitySet<PadId>,
}

impl VisitorMut for Pruner {
    fn block(&mut self, block: &mut Block) {
        block.retain(|stmt| !matches!(&stmt.kind, StmtKind::Cleanup(cleanup) if !self.reached.contains(cleanup.pad)));
        for stmt in block {
            // The user's handlers stay even if nothing can throw to them.
            if let StmtKind::Try(attempt) = &mut stmt.kind
                && !self.reached.contains(attempt.pad)
            {
                attempt.then = Unwind::Caller;
            }
            stmt.walk_mut(self);
        }
    }

    fn expr(&mut self, _: &mut Expr) {}
}
