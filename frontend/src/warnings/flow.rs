//! What leaves a function, or fails to.

use rustc_hash::FxHashSet;

use super::Checker;
use super::origins::Origins;
use crate::diagnostic::Diagnostic;
use crate::program::*;
use crate::source::Span;

impl<'p> Checker<'p> {
    pub(super) fn missing_return(&mut self, function: FunctionId, body: &Body) {
        let result = self.program.signature(function).result;
        if !result.is_void() && self.completes(&body.statements, &mut false) {
            let message =
                format!("'{}' can reach its end without returning a value", self.program.function_text(function));
            let closing_brace = Span { start: body.span.end.saturating_sub(1).max(body.span.start), ..body.span };
            self.warn(
                Diagnostic::warning("return-type", closing_brace, message)
                    .help(format!("every path needs a 'return' of '{}'", self.program.type_text(result))),
            );
        }
    }

    /// Whether control can run off the end. `breaks` notes a `break` out of the enclosing loop or `switch`.
    fn completes(&self, statements: &[Stmt], breaks: &mut bool) -> bool {
        statements.iter().fold(true, |is_reached, statement| match &statement.kind {
            StmtKind::Label(_) | StmtKind::Case { .. } | StmtKind::Default => true,
            _ if !is_reached => false,
            StmtKind::Return { .. } | StmtKind::Goto(_) | StmtKind::Continue => false,
            StmtKind::Break => {
                *breaks = true;
                false
            }
            StmtKind::Expression(value) => self.returns(value),
            StmtKind::Declare { .. } => true,
            StmtKind::Block(body) => self.completes(body, breaks),
            StmtKind::If { condition, then, otherwise } => match truth(condition) {
                Some(is_true) => self.completes(if is_true { then } else { otherwise }, breaks),
                None => self.completes(then, breaks) | self.completes(otherwise, breaks),
            },
            StmtKind::Loop(each) => {
                let mut is_left = false;
                let is_tested = self.completes(&each.body, &mut is_left) || each.kind != LoopKind::DoWhile;
                is_left
                    || (is_tested && each.condition.as_ref().is_some_and(|condition| truth(condition) != Some(true)))
            }
            StmtKind::Switch { value, body } => {
                let mut is_left = false;
                self.completes(body, &mut is_left) || is_left || self.may_match_no_case(value, body)
            }
            StmtKind::Try { body, handlers } => handlers
                .iter()
                .fold(self.completes(body, breaks), |any, handler| any | self.completes(&handler.body, breaks)),
        })
    }

    /// Cases of an enumeration or a `bool` may well cover every value that occurs.
    fn may_match_no_case(&self, value: &Expr, body: &[Stmt]) -> bool {
        let (ty, mut has_default) = (value.unconverted().ty.unqualified(), false);
        for statement in body {
            statement.walk(&mut |node| has_default |= matches!(node, Node::Stmt(Stmt { kind: StmtKind::Default, .. })));
        }
        !has_default && ty != Type::BOOL && self.program.types.is_integral(ty)
    }

    fn returns(&self, expr: &Expr) -> bool {
        match &expr.unconverted().kind {
            ExprKind::Throw(_) | ExprKind::Builtin(Builtin::Unreachable | Builtin::Trap, _) => false,
            ExprKind::Call(call) if let Callee::Function(function) | Callee::Method { function, .. } = call.callee => {
                !self.program[function].is(FunctionProperties::NO_RETURN)
            }
            ExprKind::Conditional(condition, then, otherwise) => match truth(condition) {
                Some(is_true) => self.returns(if is_true { then } else { otherwise }),
                None => self.returns(then) || self.returns(otherwise),
            },
            ExprKind::Comma(first, second) => self.returns(first) && self.returns(second),
            _ => true,
        }
    }

    pub(super) fn returned_local(&mut self, function: FunctionId, statement: &'p Stmt, origins: &Origins<'p>) {
        let (StmtKind::Return { value: Some(value), .. }, program) = (&statement.kind, self.program) else { return };
        let result = program.signature(function).result;
        let (object, what) = match program.types.kind(result) {
            TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_) => (Some(value), "a reference to"),
            TypeKind::Pointer(_) => (self.pointed_object(value, origins), "the address of"),
            _ => return,
        };
        let Some(dying) = object.and_then(|object| self.dying_object(object, origins)) else { return };
        let warning = Diagnostic::warning(
            "return-local-addr",
            value.span,
            format!("this returns {what} {dying}, which ends with the function"),
        );
        self.warn(warning.help("return it by value"));
    }

    /// Names the local or temporary of which a glvalue is a part.
    fn dying_object(&self, part: &'p Expr, origins: &Origins<'p>) -> Option<String> {
        let (program, part) = (self.program, origins.trace(part));
        match &part.kind {
            &ExprKind::Variable(local)
                if program[local].is_automatic() && !program.types.is_reference(program[local].ty) =>
            {
                Some(format!("the local '{}'", program.names.text(program[local].name)))
            }
            ExprKind::Temporary { .. } => Some("a temporary".to_owned()),
            ExprKind::Field { object, field } if !program.types.is_reference(program[*field].ty) => {
                self.dying_object(object, origins)
            }
            ExprKind::Convert(Conversion::Qualify | Conversion::ToBase(_), object) => {
                self.dying_object(object, origins)
            }
            ExprKind::Dereference(pointer) => self.dying_object(self.pointed_object(pointer, origins)?, origins),
            ExprKind::Conditional(condition, then, otherwise) if truth(condition).is_none() => {
                [then, otherwise].into_iter().find_map(|arm| self.dying_object(arm, origins))
            }
            _ => None,
        }
    }

    /// The object that a pointer was made to point to, or into.
    fn pointed_object(&self, pointer: &'p Expr, origins: &Origins<'p>) -> Option<&'p Expr> {
        match &origins.trace(pointer).kind {
            ExprKind::AddressOf(object) | ExprKind::Convert(Conversion::Decay, object) => Some(object),
            ExprKind::Convert(Conversion::Qualify | Conversion::Reinterpret | Conversion::ToBase(_), inner)
            | ExprKind::Offset { pointer: inner, .. } => self.pointed_object(inner, origins),
            ExprKind::Call(call) => match &call.callee {
                Callee::Method { object, function, .. }
                    if self.library_name(object.ty) == Some("basic_string")
                        && matches!(self.name_of(*function), "c_str" | "data") =>
                {
                    Some(object)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A scalar local that is read before anything else in the function's text names it.
    pub(super) fn uninitialized_reads(&mut self, body: &Body) {
        let mut unset = FxHashSet::default();
        let program = self.program;
        body.walk(&mut |node| match node {
            Node::Stmt(&Stmt { kind: StmtKind::Declare { variable, initializer: None }, .. })
                if program[variable].is_automatic() =>
            {
                _ = unset.insert(variable)
            }
            // A loop or a jump may bring a value from further down.
            Node::Stmt(Stmt { kind: StmtKind::Loop(_) | StmtKind::Label(_), .. }) => unset.clear(),
            Node::Expr(Expr {
                kind: ExprKind::Convert(Conversion::Load, place) | ExprKind::Update { target: place, .. },
                ..
            }) => {
                if let ExprKind::Variable(variable) = place.kind
                    && unset.remove(&variable)
                {
                    let message =
                        format!("'{}' is read before it has a value", program.names.text(program[variable].name));
                    self.warn(
                        Diagnostic::warning("uninitialized", place.span, message)
                            .note(program[variable].span, "it is declared here, without an initialiser"),
                    );
                }
            }
            Node::Expr(Expr { kind: ExprKind::Variable(variable), .. }) => _ = unset.remove(variable),
            _ => {}
        });
    }
}

/// The value of a condition that is plainly constant, such as that of `while (true)` or `assert(!"unreachable")`.
fn truth(condition: &Expr) -> Option<bool> {
    match &condition.unconverted().kind {
        ExprKind::Integer(value) => Some(*value != 0),
        ExprKind::String(_) => Some(true),
        ExprKind::Unary(UnaryOperator::Not, inner) => truth(inner).map(|value| !value),
        ExprKind::And(left, _) => truth(left).filter(|&value| !value),
        _ => None,
    }
}
