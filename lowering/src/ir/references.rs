//! What a body or an initialiser calls and names.

use super::{
    Callee, Data, Expr, ExprKind, Function, FunctionId, GlobalId, GlobalRole, Module, Place, PlaceKind, RecordId, Stmt,
    StmtKind, Target, TypeId, Visitor,
};

#[derive(Default)]
pub struct References {
    pub called: Vec<FunctionId>,
    /// Those whose address is taken.
    pub functions: Vec<FunctionId>,
    pub globals: Vec<GlobalId>,
    pub slots: Vec<(RecordId, u32)>,
    /// Of the calls through pointers.
    pub signatures: Vec<TypeId>,
}

impl References {
    pub fn of(function: &Function) -> Self {
        let mut found = Self::default();
        function.body.iter().for_each(|body| found.block(&body.block));
        found
    }

    /// Those of the program's own variables, which leaves out vtables.
    pub fn of_variables(module: &Module) -> Self {
        let mut found = Self::default();
        let variables = module.globals.values().filter(|global| global.role == GlobalRole::Variable);
        variables.flat_map(|global| &global.data).for_each(|data| found.data(data));
        found
    }

    pub fn data(&mut self, data: &Data) {
        match data {
            Data::Address { target: Target::Function(function), .. } => self.functions.push(*function),
            Data::Address { target: Target::Global(global), .. } => self.globals.push(*global),
            Data::Aggregate(parts) => parts.iter().for_each(|(_, part)| self.data(part)),
            Data::Address { .. } | Data::Zero | Data::Int(_) | Data::Float(_) | Data::Bytes(_) => {}
        }
    }
}

impl Visitor for References {
    fn stmt(&mut self, stmt: &Stmt) {
        if let StmtKind::Try(attempt) = &stmt.kind {
            self.globals.extend(attempt.handlers.iter().filter_map(|handler| handler.type_info));
        }
        stmt.walk(self);
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Function(function) => self.functions.push(*function),
            ExprKind::Call(call) => match call.callee {
                Callee::Direct(function) => self.called.push(function),
                Callee::Virtual { class, slot, .. } => self.slots.push((class, slot)),
                Callee::Indirect(_) => self.signatures.push(call.signature),
            },
            _ => {}
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Global(global) => self.globals.push(global),
            _ => place.walk(self),
        }
    }
}
