//! What leaves a function, or fails to.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::program::*;
use crate::source::Span;

impl Checker<'_> {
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
            // The cases may well cover every value that occurs.
            StmtKind::Switch { body, .. } => {
                let mut is_left = false;
                self.completes(body, &mut is_left) || is_left
            }
            StmtKind::Try { body, handlers } => handlers
                .iter()
                .fold(self.completes(body, breaks), |any, handler| any | self.completes(&handler.body, breaks)),
        })
    }

    fn returns(&self, expr: &Expr) -> bool {
        match &expr.unconverted().kind {
            ExprKind::Throw(_) | ExprKind::Builtin(Builtin::Unreachable | Builtin::Trap, _) => false,
            ExprKind::Call(call) => {
                !matches!(call.callee, Callee::Function(function) | Callee::Method { function, .. } if self.program[function].is(FunctionProperties::NO_RETURN))
            }
            ExprKind::Conditional(condition, then, otherwise) => match truth(condition) {
                Some(is_true) => self.returns(if is_true { then } else { otherwise }),
                None => self.returns(then) || self.returns(otherwise),
            },
            ExprKind::Comma(first, second) => self.returns(first) && self.returns(second),
            _ => true,
        }
    }

    pub(super) fn returned_local(&mut self, function: FunctionId, statement: &Stmt) {
        let (StmtKind::Return { value: Some(value), .. }, program) = (&statement.kind, self.program) else { return };
        let result = program.signature(function).result;
        let (object, what) = match program.types.kind(result) {
            TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_) => (Some(value), "a reference to"),
            TypeKind::Pointer(_) => (pointed_object(value), "the address of"),
            _ => return,
        };
        let dying = match object.map(|object| &self.complete_object(object).kind) {
            Some(&ExprKind::Variable(local))
                if program[local].is_automatic() && !program.types.is_reference(program[local].ty) =>
            {
                format!("the local '{}'", program.names.text(program[local].name))
            }
            Some(ExprKind::Temporary { .. }) => "a temporary".to_owned(),
            _ => return,
        };
        let warning = Diagnostic::warning(
            "return-local-addr",
            value.span,
            format!("this returns {what} {dying}, which ends with the function"),
        );
        self.warn(warning.help("return it by value"));
    }

    /// The object of which a glvalue is a part.
    fn complete_object<'e>(&self, part: &'e Expr) -> &'e Expr {
        match &part.kind {
            ExprKind::Field { object, field } if !self.program.types.is_reference(self.program[*field].ty) => {
                self.complete_object(object)
            }
            ExprKind::Convert(Conversion::Qualify | Conversion::ToBase(_), object) => self.complete_object(object),
            ExprKind::Dereference(pointer) => {
                pointed_object(pointer).map_or(part, |object| self.complete_object(object))
            }
            _ => part,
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

/// The object that a pointer was just made to point to, or into.
fn pointed_object(pointer: &Expr) -> Option<&Expr> {
    match &pointer.kind {
        ExprKind::AddressOf(object) | ExprKind::Convert(Conversion::Decay, object) => Some(object),
        ExprKind::Convert(Conversion::Qualify | Conversion::Reinterpret | Conversion::ToBase(_), inner)
        | ExprKind::Offset { pointer: inner, .. } => pointed_object(inner),
        _ => None,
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
