//! References, pointers and views that outlive the temporary which they refer to [class.temporary].

use super::{Checker, is_this_object};
use crate::diagnostic::Diagnostic;
use crate::program::*;

/// The classes of the library that own whatever their members give a reference to.
const OWNERS: &[&str] =
    &["array", "basic_string", "deque", "list", "map", "optional", "unique_ptr", "unordered_map", "vector"];
/// The members by which those give a pointer to it.
const POINTER_ACCESSORS: &[&str] = &["c_str", "data", "get"];
const VIEWS: &[&str] = &["basic_string_view", "span"];
/// Through so many calls within calls a returned reference is followed.
const DEEPEST_CALL: u32 = 2;

impl<'p> Checker<'p> {
    pub(super) fn dangling_variable(&mut self, statement: &'p Stmt) {
        let StmtKind::Declare { variable, initializer: Some(value) } = &statement.kind else { return };
        let program = self.program;
        self.refers_to_temporary(value, || match program.remarks.roles.get(variable) {
            Some(VariableRole::Range) => "the range of this loop".to_owned(),
            Some(VariableRole::Whole) => "this structured binding".to_owned(),
            _ => format!("'{}'", program.names.text(program[*variable].name)),
        });
    }

    pub(super) fn dangling_assignment(&mut self, expr: &'p Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && let Callee::Method { object, function, .. } = &call.callee
            && let (Some(_), [source]) = (self.program[*function].special, &call.arguments[..])
            && let ExprKind::Temporary { value, .. } = &source.unconverted().kind
            && self.is_one_of(VIEWS, object.ty)
        {
            let sources = &self.program.sources;
            self.refers_to_temporary(value, || format!("'{}'", sources.quotation(object.span)));
        }
    }

    pub(super) fn dangling_result(&mut self, statement: &'p Stmt) {
        let (StmtKind::Return { value: Some(value), .. }, program) = (&statement.kind, self.program) else { return };
        let dies = |object: &&Expr| match object.kind {
            ExprKind::Variable(local) => {
                program[local].is_automatic() && !program.types.is_reference(program[local].ty)
            }
            _ => matches!(object.kind, ExprKind::Temporary { .. }),
        };
        if !value.is_glvalue()
            && self.is_one_of(VIEWS, value.ty)
            && let Some(object) = self.targets(value, DEEPEST_CALL).into_iter().find(dies)
        {
            let message = format!("this returns a view of a '{}' that ends with the function", self.plain_type(object));
            self.warn(Diagnostic::warning("dangling-reference", value.span, message).help("return the object itself"));
        }
    }

    fn refers_to_temporary(&mut self, value: &'p Expr, subject: impl FnOnce() -> String) {
        if !self.can_refer(value) {
            return;
        }
        let is_dying = |expr: &Expr| matches!(expr.kind, ExprKind::Temporary { extended: None, .. });
        let mut has_temporary = false;
        value.walk(&mut |node| has_temporary |= matches!(node, Node::Expr(expr) if is_dying(expr)));
        if has_temporary && let Some(dying) = self.targets(value, DEEPEST_CALL).into_iter().find(|it| is_dying(it)) {
            let message =
                format!("{} refers to a temporary '{}', which dies at once", subject(), self.plain_type(dying));
            let warning = Diagnostic::warning("dangling-reference", dying.span, message);
            self.warn(warning.help("keep the temporary in a variable of its own, or take a copy"));
        }
    }

    fn can_refer(&self, value: &Expr) -> bool {
        value.is_glvalue() || self.program.types.pointee(value.ty).is_some() || self.is_one_of(VIEWS, value.ty)
    }

    fn plain_type(&self, object: &Expr) -> String {
        self.program.type_text(object.ty.unqualified())
    }

    fn is_one_of(&self, names: &[&str], ty: Type) -> bool {
        self.library_name(ty).is_some_and(|name| names.contains(&name))
    }

    /// The whole objects that a glvalue may be a part of, or that a pointer or view may point into.
    fn targets(&self, expr: &'p Expr, depth: u32) -> Vec<&'p Expr> {
        let (program, is_view) = (self.program, self.is_one_of(VIEWS, expr.ty));
        let operands: Vec<&Expr> = match &expr.kind {
            ExprKind::Temporary { value, extended: Some(_) } if is_view => vec![value],
            ExprKind::Variable(_) | ExprKind::Temporary { .. } => return vec![expr],
            ExprKind::Dereference(_) if is_this_object(expr) => return vec![expr],
            ExprKind::Field { object, field } if !program.types.is_reference(program[*field].ty) => vec![object],
            ExprKind::Convert(Conversion::Qualify | Conversion::ToBase(_) | Conversion::Decay, inner)
            | ExprKind::Dereference(inner)
            | ExprKind::AddressOf(inner)
            | ExprKind::Offset { pointer: inner, .. } => vec![inner],
            ExprKind::Conditional(_, then, otherwise) => vec![then, otherwise],
            ExprKind::Construct(call) if is_view => match call.arguments.first().map(Expr::unconverted) {
                Some(Expr { kind: ExprKind::Temporary { value, .. }, ty, .. }) if self.is_one_of(VIEWS, *ty) => {
                    vec![value]
                }
                Some(source) if self.is_one_of(OWNERS, source.ty) || !source.is_glvalue() => vec![source],
                _ => Vec::new(),
            },
            ExprKind::Call(call) => self.lenders(expr, call, depth),
            _ => Vec::new(),
        };
        operands.into_iter().flat_map(|operand| self.targets(operand, depth)).collect()
    }

    /// The operands of a call that its result may refer into.
    fn lenders(&self, result: &Expr, call: &'p Call, depth: u32) -> Vec<&'p Expr> {
        let (function, object) = match &call.callee {
            &Callee::Function(function) => (function, None),
            Callee::Method { object, function, is_virtual: false } => (*function, Some(object)),
            Callee::Method { .. } | Callee::Pointer(_) | Callee::MethodPointer { .. } => return Vec::new(),
        };
        if let Some(owner) = object.filter(|object| self.is_one_of(OWNERS, object.unconverted().ty)) {
            let is_conversion = matches!(self.program[function].name, FunctionName::Conversion(_));
            let lends = result.is_glvalue()
                || (is_conversion && self.is_one_of(VIEWS, result.ty))
                || POINTER_ACCESSORS.contains(&self.name_of(function));
            return Vec::from_iter(lends.then_some(owner));
        }
        let Some(body) = self.program[function].body.as_deref().filter(|_| self.can_refer(result) && depth > 0) else {
            return Vec::new();
        };
        let mut returned = Vec::new();
        body.walk(&mut |node| {
            if let Node::Stmt(Stmt { kind: StmtKind::Return { value: Some(value), .. }, .. }) = node {
                returned.extend(self.targets(value, depth - 1));
            }
        });
        let is_returned = |parameter: VariableId| {
            self.program.types.is_reference(self.program[parameter].ty)
                && returned.iter().any(|it| matches!(it.kind, ExprKind::Variable(used) if used == parameter))
        };
        let arguments = call.arguments.iter().zip(&body.parameters).filter(|&(_, &parameter)| is_returned(parameter));
        let object = object.filter(|_| returned.iter().any(|it| is_this_object(it)));
        object.into_iter().chain(arguments.map(|(argument, _)| argument)).collect()
    }
}
