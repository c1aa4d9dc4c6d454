//! Which functions can run many times. Tests that are written out in line run faster than calls of the run-time
//! support, but take longer to compile, so code that runs a bounded number of times keeps the calls.

use cranelift_entity::SecondaryMap;

use crate::ir::{Callee, Data, Expr, ExprKind, FunctionId, Linkage, Stmt, StmtKind, Target, Visitor};
use crate::unit::Unit;

/// The functions that are reached from the program's start only by direct calls, outside loops and recursion.
pub(super) fn bounded_functions(unit: &Unit<'_>) -> SecondaryMap<FunctionId, bool> {
    let (module, mut search) = (&unit.module, Search::default());
    let mut callees: SecondaryMap<FunctionId, Vec<FunctionId>> = SecondaryMap::new();
    for (id, function) in &module.functions {
        function.body.iter().for_each(|body| search.block(&body.block));
        callees[id] = std::mem::take(&mut search.called_once);
        let is_exported = function.symbol.linkage != Linkage::Internal && !unit.options.whole_program;
        search.references[id] += u32::from(is_exported && function.symbol.mangled != "main");
    }
    module.globals.values().filter_map(|global| global.data.as_ref()).for_each(|data| search.data(data));
    // A function is bounded once every reference to it has turned out to be a call from one that is.
    let Search { mut references, .. } = search;
    let mut waiting: Vec<_> = module.functions.keys().filter(|&id| references[id] == 0).collect();
    let mut is_bounded = SecondaryMap::new();
    while let Some(id) = waiting.pop() {
        is_bounded[id] = true;
        for &callee in &callees[id] {
            references[callee] -= 1;
            waiting.extend((references[callee] == 0).then_some(callee));
        }
    }
    is_bounded
}

#[derive(Default)]
struct Search {
    references: SecondaryMap<FunctionId, u32>,
    /// By the function in hand, outside its loops.
    called_once: Vec<FunctionId>,
    is_in_loop: bool,
}

impl Search {
    fn data(&mut self, data: &Data) {
        match data {
            &Data::Address { target: Target::Function(id), .. } => self.references[id] += 1,
            Data::Aggregate(parts) => parts.iter().for_each(|(_, part)| self.data(part)),
            _ => {}
        }
    }
}

impl Visitor for Search {
    fn stmt(&mut self, stmt: &Stmt) {
        let outer = self.is_in_loop;
        self.is_in_loop |= matches!(stmt.kind, StmtKind::Loop(_));
        stmt.walk(self);
        self.is_in_loop = outer;
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            &ExprKind::Function(id) => self.references[id] += 1,
            ExprKind::Call(call) if let Callee::Direct(id) = call.callee => {
                self.references[id] += 1;
                self.called_once.extend((!self.is_in_loop).then_some(id));
            }
            _ => {}
        }
        expr.walk(self);
    }
}
