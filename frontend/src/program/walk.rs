//! Visits every statement and expression of a body.

use super::expression::{Callee, Expr, ExprKind};
use super::function::Body;
use super::statement::{Handler, Stmt, StmtKind};

#[derive(Clone, Copy)]
pub enum Node<'p> {
    Stmt(&'p Stmt),
    Expr(&'p Expr),
}

impl Body {
    /// Calls `visit` on each node, before those within it.
    pub fn walk<'p>(&'p self, visit: &mut impl FnMut(Node<'p>)) {
        self.initializers.iter().for_each(|initializer| initializer.value.walk(visit));
        if let Some(it) = &self.coroutine {
            walk_each([&it.allocation].into_iter().chain(&it.copies).chain(&it.promise_initializer), visit);
            let statements =
                it.on_failure.iter().chain(&it.return_object).chain([&it.initial_await]).chain(&it.statements);
            statements.for_each(|statement| statement.walk(visit));
        }
        walk_all(&self.statements, visit);
        walk_handlers(&self.handlers, visit);
        walk_handlers(&self.guards, visit);
    }
}

fn walk_all<'p>(statements: &'p [Stmt], visit: &mut impl FnMut(Node<'p>)) {
    statements.iter().for_each(|statement| statement.walk(visit));
}

fn walk_each<'p>(expressions: impl IntoIterator<Item = &'p Expr>, visit: &mut impl FnMut(Node<'p>)) {
    expressions.into_iter().for_each(|expression| expression.walk(visit));
}

fn walk_handlers<'p>(handlers: &'p [Handler], visit: &mut impl FnMut(Node<'p>)) {
    for handler in handlers {
        walk_each(handler.parameter.as_ref().map(|parameter| &parameter.initializer), visit);
        walk_all(&handler.body, visit);
    }
}

impl Stmt {
    pub fn walk<'p>(&'p self, visit: &mut impl FnMut(Node<'p>)) {
        visit(Node::Stmt(self));
        match &self.kind {
            StmtKind::Expression(value) => value.walk(visit),
            StmtKind::Declare { initializer: value, .. } | StmtKind::Return { value, .. } => walk_each(value, visit),
            StmtKind::Block(body) => walk_all(body, visit),
            StmtKind::If { condition, then, otherwise } => {
                condition.walk(visit);
                walk_all(then, visit);
                walk_all(otherwise, visit);
            }
            StmtKind::Loop(each) => {
                walk_all(&each.declaration, visit);
                walk_each(each.condition.iter().chain(&each.step), visit);
                walk_all(&each.body, visit);
            }
            StmtKind::Switch { value, body } => {
                value.walk(visit);
                walk_all(body, visit);
            }
            StmtKind::Try { body, handlers } => {
                walk_all(body, visit);
                walk_handlers(handlers, visit);
            }
            StmtKind::Case { .. }
            | StmtKind::Default
            | StmtKind::Label(_)
            | StmtKind::Goto(_)
            | StmtKind::Break
            | StmtKind::Continue => {}
        }
    }
}

impl Expr {
    pub fn walk<'p>(&'p self, visit: &mut impl FnMut(Node<'p>)) {
        use ExprKind::*;
        visit(Node::Expr(self));
        match &self.kind {
            Integer(_) | Float(_) | Zero | String(_) | Variable(_) | Function(_) | This | FieldPointer(_)
            | MethodPointer(_) | Constant(_) | CaughtException | Dependent | TypeInfo(_) => {}
            Named(_, inner)
            | Field { object: inner, .. }
            | Dereference(inner)
            | AddressOf(inner)
            | Unary(_, inner)
            | Convert(_, inner)
            | Temporary { value: inner, .. }
            | MemberDefault(inner)
            | ArrayLoop { element: inner, .. }
            | DynamicTypeInfo(inner)
            | DynamicCast(inner) => inner.walk(visit),
            Member { object: left, pointer: right }
            | Offset { pointer: left, index: right, .. }
            | Distance(left, right)
            | Binary(_, left, right)
            | And(left, right)
            | Or(left, right)
            | Comma(left, right)
            | Assign { target: left, value: right }
            | Update { target: left, value: right, .. } => {
                walk_each([&**left, right], visit);
            }
            Conditional(condition, then, otherwise) => walk_each([&**condition, then, otherwise], visit),
            Call(call) => {
                match &call.callee {
                    Callee::Function(_) => {}
                    Callee::Pointer(only) | Callee::Method { object: only, .. } => only.walk(visit),
                    Callee::MethodPointer { object, pointer } => walk_each([object, pointer], visit),
                }
                walk_each(&call.arguments, visit);
            }
            Builtin(_, operands) => walk_each(operands, visit),
            Construct(call) => walk_each(&call.arguments, visit),
            Aggregate { bases, fields } => walk_each(bases.iter().chain(fields.iter().map(|(_, value)| value)), visit),
            Array { elements, filler } => walk_each(elements.iter().chain(filler.as_deref()), visit),
            New(new) => walk_each(new.placement.iter().chain(&new.count).chain(&new.initializer), visit),
            Delete(delete) => delete.pointer.walk(visit),
            Throw(value) => walk_each(value.as_deref(), visit),
            Statements { body, result } => {
                walk_all(body, visit);
                walk_each(result.as_deref(), visit);
            }
        }
    }

    /// The expression under any conversions.
    pub fn unconverted(&self) -> &Expr {
        match &self.kind {
            ExprKind::Convert(_, inner) | ExprKind::Named(_, inner) => inner.unconverted(),
            _ => self,
        }
    }
}
