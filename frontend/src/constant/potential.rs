//! Finds what keeps a function from ever giving a constant, whatever its arguments [dcl.constexpr].
//!
//! Like g++, this looks only at what every call must evaluate.

use super::failure::{NotConstant, Reason};
use crate::program::*;

/// What stops every evaluation of the body, if something does.
pub fn certain_failure(program: &Program, body: &Body, standard: u32) -> Option<NotConstant> {
    let search = Search { program, standard };
    search
        .among(body.initializers.iter().map(|initializer| &initializer.value))
        .or_else(|| search.block(&body.statements))
}

struct Search<'p> {
    program: &'p Program,
    standard: u32,
}

impl Search<'_> {
    fn block(&self, statements: &[Stmt]) -> Option<NotConstant> {
        for statement in statements {
            if let found @ Some(_) = self.statement(statement) {
                return found;
            }
            if may_jump(statement) {
                break;
            }
        }
        None
    }

    fn statement(&self, statement: &Stmt) -> Option<NotConstant> {
        match &statement.kind {
            StmtKind::Expression(value) | StmtKind::Switch { value, .. } => self.expression(value),
            StmtKind::Declare { initializer: value, .. } | StmtKind::Return { value, .. } => self.among(value),
            StmtKind::Block(body) => self.block(body),
            StmtKind::If { condition, then, otherwise } => {
                self.expression(condition).or_else(|| self.block(otherwise).and(self.block(then)))
            }
            StmtKind::Loop(each) if each.kind == LoopKind::DoWhile => self.block(&each.body),
            StmtKind::Loop(each) => self.among(&each.condition),
            _ => None,
        }
    }

    fn among<'e>(&self, operands: impl IntoIterator<Item = &'e Expr>) -> Option<NotConstant> {
        operands.into_iter().find_map(|operand| self.expression(operand))
    }

    fn expression(&self, expr: &Expr) -> Option<NotConstant> {
        use ExprKind::*;
        let failure = |reason| Some(NotConstant { span: expr.span, reason });
        match &expr.kind {
            Throw(_) => failure(Reason::THROWS),
            New(_) | Delete(_) if self.standard <= 2017 => failure(Reason::ALLOCATES),
            Call(call) => {
                let (function, object) = match &call.callee {
                    Callee::Function(function) => (Some(*function), None),
                    Callee::Method { function, object, is_virtual } => {
                        ((!is_virtual).then_some(*function), Some(object))
                    }
                    Callee::Pointer(only) | Callee::MethodPointer { object: only, .. } => (None, Some(only)),
                };
                function
                    .and_then(|function| self.call(function))
                    .and_then(failure)
                    .or_else(|| self.among(object.into_iter().chain(&call.arguments)))
            }
            Construct(call) => self.call(call.constructor).and_then(failure).or_else(|| self.among(&call.arguments)),
            Convert(Conversion::Load, place) if let Some(variable) = self.changing_global(place) => {
                failure(Reason::Reads(variable))
            }
            Assign { target, .. } | Update { target, .. } if let Some(variable) = self.changing_global(target) => {
                failure(Reason::Modifies(variable))
            }
            Field { object: inner, .. }
            | Dereference(inner)
            | AddressOf(inner)
            | Unary(_, inner)
            | Convert(_, inner)
            | Temporary { value: inner, .. }
            | MemberDefault(inner)
            | And(inner, _)
            | Or(inner, _) => self.expression(inner),
            Offset { pointer: left, index: right, .. }
            | Binary(_, left, right)
            | Comma(left, right)
            | Assign { target: left, value: right }
            | Update { target: left, value: right, .. } => self.among([&**left, right]),
            Conditional(condition, then, otherwise) => {
                self.expression(condition).or_else(|| self.expression(otherwise).and(self.expression(then)))
            }
            Aggregate { bases, fields } => self.among(bases.iter().chain(fields.iter().map(|(_, value)| value))),
            Array { elements, .. } => self.among(elements),
            _ => None,
        }
    }

    /// g++ may be able to fold a function of the C library.
    fn call(&self, function: FunctionId) -> Option<Reason> {
        let runnable = FunctionProperties::CONSTEXPR | FunctionProperties::TRIVIAL | FunctionProperties::EXTERN_C;
        let may_run = self.program[function].properties.intersects(runnable);
        (!may_run).then_some(Reason::NotConstexpr(function))
    }

    fn changing_global(&self, place: &Expr) -> Option<VariableId> {
        let ExprKind::Variable(variable) = place.kind else { return None };
        let entity = &self.program[variable];
        let may_be_constant =
            entity.ty.is_const() || self.program.types.is_reference(entity.ty) || entity.ty == Type::NULLPTR;
        (!entity.is_automatic() && !may_be_constant).then_some(variable)
    }
}

fn may_jump(statement: &Stmt) -> bool {
    let mut jumps = false;
    statement.walk(&mut |node| {
        jumps |= matches!(
            node,
            Node::Stmt(Stmt { kind: StmtKind::Return { .. } | StmtKind::Break | StmtKind::Continue, .. })
        );
    });
    jumps
}
