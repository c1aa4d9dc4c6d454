//! Where the values of a function's locals come from, for those that never change.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;

use crate::program::*;

/// So many steps are followed in one function, which keeps long chains of locals from costing quadratic time.
const MAX_STEPS: u32 = 1000;

pub(super) struct Origins<'p> {
    program: &'p Program,
    body: &'p Body,
    /// Most functions never ask.
    initializers: OnceCell<FxHashMap<VariableId, &'p Expr>>,
    steps: Cell<u32>,
}

impl<'p> Origins<'p> {
    pub fn of(program: &'p Program, body: &'p Body) -> Self {
        Origins { program, body, initializers: OnceCell::new(), steps: Cell::new(0) }
    }

    /// The initialiser of the local that an expression reads or refers through, or else the expression itself.
    pub fn trace(&self, value: &'p Expr) -> &'p Expr {
        let local = match value.kind {
            ExprKind::Variable(local) if self.is_reference(local) => Some(local),
            _ => loaded_variable(value).filter(|&local| !self.is_reference(local)),
        };
        let local = local.filter(|_| self.steps.get() < MAX_STEPS);
        let Some(origin) = local.and_then(|local| self.initializers.get_or_init(|| self.survey()).get(&local)) else {
            return value;
        };
        self.steps.update(|steps| steps + 1);
        self.trace(origin)
    }

    /// A reference never changes, nor does a variable that is only ever read.
    fn survey(&self) -> FxHashMap<VariableId, &'p Expr> {
        let (mut initializers, mut is_read) = (FxHashMap::default(), false);
        self.body.walk(&mut |node| match node {
            Node::Stmt(Stmt { kind: StmtKind::Declare { variable, initializer: Some(value) }, .. }) => {
                _ = initializers.insert(*variable, value)
            }
            Node::Expr(Expr { kind: ExprKind::Variable(variable), .. })
                if !is_read && !self.is_reference(*variable) =>
            {
                _ = initializers.remove(variable)
            }
            Node::Expr(expr) => is_read = loaded_variable(expr).is_some(),
            Node::Stmt(_) => {}
        });
        initializers
    }

    fn is_reference(&self, variable: VariableId) -> bool {
        self.program.types.is_reference(self.program[variable].ty)
    }
}

fn loaded_variable(value: &Expr) -> Option<VariableId> {
    let ExprKind::Convert(Conversion::Load, place) = &value.kind else { return None };
    if let ExprKind::Variable(variable) = place.kind { Some(variable) } else { None }
}
