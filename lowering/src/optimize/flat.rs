//! The vocabulary of flat bodies: recognising their few kinds of statement, and making new ones.

use cranelift_entity::PrimaryMap;

use crate::ir::{
    BinaryOp, Block, Call, Callee, Expr, ExprKind, FieldRole, LabelId, Local, LocalId, Module, Place, PlaceKind, Span,
    Stmt, StmtKind, Type, TypeId, Types, UnaryOp, Visitor,
};

pub type Locals = PrimaryMap<LocalId, Local>;
pub type Labels = PrimaryMap<LabelId, String>;

/// Whether this very node, its operands aside, does more than give a value.
pub fn is_action(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Call(_) => true,
        ExprKind::Read(place) => place.volatile,
        ExprKind::Intrinsic(intrinsic, _) => !intrinsic.is_pure(),
        _ => false,
    }
}

/// Whether this very node may divide by zero, or raise a floating-point exception other than by a comparison.
pub fn may_trap(types: &Types, expr: &Expr) -> bool {
    let is_float = |expr: &Expr| matches!(types[expr.ty], Type::Float(_));
    match &expr.kind {
        ExprKind::Binary(..) if is_float(expr) => true,
        ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, divisor) => divisor.as_int() <= Some(0),
        ExprKind::Cast(operand) => is_float(expr) || is_float(operand),
        _ => false,
    }
}

pub fn as_assignment(stmt: &Stmt) -> Option<(&Place, &Expr)> {
    match &stmt.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Assign(place, value), .. }) => Some((place, value)),
        _ => None,
    }
}

/// Takes the value out of an assignment, leaving a statement that does nothing.
pub fn take_assigned_value(stmt: &mut Stmt) -> Expr {
    match std::mem::replace(&mut stmt.kind, StmtKind::Note) {
        StmtKind::Expr(Expr { kind: ExprKind::Assign(_, value), .. }) => *value,
        other => unreachable!("{other:?} is not an assignment"),
    }
}

/// The call that a statement makes, and where its result goes.
pub fn as_call(stmt: &Stmt) -> Option<(&Call, Option<&Place>)> {
    let (value, destination) = match (&stmt.kind, as_assignment(stmt)) {
        (_, Some((place, value))) => (value, Some(place)),
        (StmtKind::Expr(expr), None) => (expr, None),
        _ => return None,
    };
    if let ExprKind::Call(call) = &value.kind { Some((call, destination)) } else { None }
}

pub fn as_local(place: &Place) -> Option<LocalId> {
    if let PlaceKind::Local(local) = place.kind { Some(local).filter(|_| !place.volatile) } else { None }
}

pub fn as_local_read(expr: &Expr) -> Option<LocalId> {
    if let ExprKind::Read(place) = &expr.kind { as_local(place) } else { None }
}

pub fn is_bit_field(types: &Types, place: &Place) -> bool {
    matches!(&place.kind, PlaceKind::Field(record, index) if types.field(record.ty, *index).bits.is_some())
}

pub fn is_vptr(types: &Types, place: &Place) -> bool {
    matches!(&place.kind, PlaceKind::Field(record, index) if types.field(record.ty, *index).role == FieldRole::Vptr)
}

/// Whether control never goes on from this statement to the next.
pub fn is_jump(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_) | StmtKind::Return(_))
}

/// Whether each way to the end of a block is sure to end in a jump.
pub fn ends_in_jump(block: &[Stmt]) -> bool {
    block.last().is_some_and(|last| match &last.kind {
        StmtKind::If { then, otherwise, .. } => ends_in_jump(then) && ends_in_jump(otherwise),
        _ => is_jump(last),
    })
}

/// Whether a block ends by calling a function that does not return, as one that throws does.
pub fn ends_in_failure(module: &Module, block: &[Stmt]) -> bool {
    block.last().and_then(as_call).is_some_and(|(call, _)| never_returns(module, call))
}

pub fn never_returns(module: &Module, call: &Call) -> bool {
    matches!(call.callee, Callee::Direct(id) if module.functions[id].noreturn)
}

/// Whether such a block is there only to fail, unlike a program's main loop that is followed by `exit`.
pub fn is_failure_path(module: &Module, block: &[Stmt]) -> bool {
    ends_in_failure(module, block) && !block.iter().any(|stmt| matches!(stmt.kind, StmtKind::Loop(_)))
}

/// Whether any of these statements, or any within them, passes the test.
pub fn contains<'a>(statements: impl IntoIterator<Item = &'a Stmt>, test: impl FnMut(&Stmt) -> bool) -> bool {
    struct Search<Test> {
        test: Test,
        found: bool,
    }
    impl<Test: FnMut(&Stmt) -> bool> Visitor for Search<Test> {
        fn stmt(&mut self, stmt: &Stmt) {
            self.found = self.found || (self.test)(stmt);
            if !self.found {
                stmt.walk(self);
            }
        }

        fn expr(&mut self, _: &Expr) {}
    }
    let mut search = Search { test, found: false };
    statements.into_iter().for_each(|stmt| search.stmt(stmt));
    search.found
}

/// Whether an expression is pure, and it and all its operands pass the test.
pub fn every_node(expr: &Expr, test: impl Fn(&Expr) -> bool) -> bool {
    struct Check<Test> {
        test: Test,
        holds: bool,
    }
    impl<Test: Fn(&Expr) -> bool> Visitor for Check<Test> {
        fn expr(&mut self, expr: &Expr) {
            self.holds = self.holds && !is_action(expr) && (self.test)(expr);
            if self.holds {
                expr.walk(self);
            }
        }
    }
    let mut check = Check { test, holds: true };
    check.expr(expr);
    check.holds
}

/// Whether an expression is pure, and every place that it reads passes the test.
pub fn reads_only(expr: &Expr, test: impl Fn(&Place) -> bool) -> bool {
    every_node(expr, |node| if let ExprKind::Read(place) = &node.kind { test(place) } else { true })
}

/// The blocks directly within a statement, in the order of the text.
pub fn blocks_of(stmt: &mut Stmt) -> smallvec::SmallVec<[&mut Block; 2]> {
    match &mut stmt.kind {
        StmtKind::Block(body) | StmtKind::Switch { body, .. } => [body].into_iter().collect(),
        StmtKind::If { then, otherwise, .. } => [then, otherwise].into(),
        StmtKind::Loop(repeat) => [&mut repeat.body, &mut repeat.step].into(),
        StmtKind::Cleanup(cleanup) => [&mut cleanup.body].into_iter().collect(),
        StmtKind::Try(attempt) => {
            [&mut attempt.body].into_iter().chain(attempt.handlers.iter_mut().map(|it| &mut it.body)).collect()
        }
        _ => smallvec::SmallVec::new(),
    }
}

pub fn new_local(locals: &mut Locals, types: &Types, name: String, ty: TypeId) -> Place {
    Place::new(PlaceKind::Local(locals.push(Local::new(name, ty, types))), ty)
}

pub fn new_label(labels: &mut Labels, stem: &str) -> LabelId {
    labels.push(format!("{stem}__{}", labels.len()))
}

pub fn local_place(locals: &Locals, local: LocalId) -> Place {
    Place { kind: PlaceKind::Local(local), ty: locals[local].ty, volatile: locals[local].volatile }
}

pub fn assignment(place: Place, value: Expr, span: Span) -> Stmt {
    Stmt::new(StmtKind::Expr(place.assign(value)), span)
}

pub fn branch(condition: Expr, then: Block, otherwise: Block, span: Span) -> Stmt {
    Stmt::new(StmtKind::If { condition, then, otherwise }, span)
}

pub fn not(condition: Expr) -> Expr {
    match condition.kind {
        ExprKind::Unary(UnaryOp::Not, operand) => *operand,
        ExprKind::Int(holds) => Expr::int((holds == 0).into(), TypeId::BOOL),
        _ => Expr::new(ExprKind::Unary(UnaryOp::Not, Box::new(condition)), TypeId::BOOL),
    }
}

/// Moves an expression out of the tree, leaving one that does nothing.
pub fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::int(0, TypeId::INT))
}
