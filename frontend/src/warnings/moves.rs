//! Moves that cost something or do nothing, and copies that a loop makes for nothing.
//!
//! In a template they may be right for another instance, so instances are passed over.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::program::*;

impl<'p> Checker<'p> {
    pub(super) fn moves(&mut self, function: FunctionId, node: Node<'p>) {
        match node {
            _ if self.program[function].instantiation != Instantiation::None => {}
            Node::Stmt(Stmt { kind: StmtKind::Return { value: Some(value), .. }, .. }) => self.moved_result(value),
            Node::Stmt(Stmt { kind: StmtKind::Loop(each), .. }) => self.copied_element(&each.body),
            Node::Expr(Expr { kind: ExprKind::Construct(call), .. }) => {
                self.moved_temporary(call);
                self.useless_moves(call.constructor, &call.arguments);
            }
            Node::Expr(Expr { kind: ExprKind::Call(call), .. })
                if let Callee::Function(callee) | Callee::Method { function: callee, .. } = call.callee =>
            {
                self.useless_moves(callee, &call.arguments)
            }
            Node::Stmt(_) | Node::Expr(_) => {}
        }
    }

    /// What a copy or move constructor is given.
    fn source_of(&self, call: &'p Construct) -> Option<&'p Expr> {
        self.program[call.constructor].special.and(call.arguments.first())
    }

    /// [class.copy.elision]
    fn moved_result(&mut self, value: &'p Expr) {
        let program = self.program;
        if let ExprKind::Construct(call) = &value.kind
            && let Some(source) = self.source_of(call)
            && let Some(&Expr { kind: ExprKind::Variable(local), .. }) = program.moved_operand(source)
            && program[local].is_automatic()
            && program[local].ty == value.ty.unqualified()
        {
            let name = program.names.text(program[local].name);
            let (flag, message) = match program[local].storage {
                Storage::Parameter => {
                    ("useless-move", format!("'{name}' is moved when it is returned, even without this"))
                }
                _ => ("pessimizing-move", format!("this keeps '{name}' from being built in the caller's storage")),
            };
            self.warn(Diagnostic::warning(flag, source.span, message).help(format!("write 'return {name};'")));
        }
    }

    fn moved_temporary(&mut self, construct: &'p Construct) {
        if let Some(source) = self.source_of(construct).map(Expr::unconverted)
            && let ExprKind::Call(call) = &source.kind
            && let (&Callee::Function(callee), [operand]) = (&call.callee, &call.arguments[..])
            && (self.program[callee].owner, self.name_of(callee)) == (Owner::Namespace(NamespaceId::STD), "move")
            && matches!(operand.kind, ExprKind::Temporary { .. })
            && self.program.types.class(operand.ty) == self.program[construct.constructor].class()
        {
            let message = "this keeps the temporary from being built in its final place";
            self.warn(Diagnostic::warning("pessimizing-move", source.span, message).help("leave out 'std::move'"));
        }
    }

    fn useless_moves(&mut self, callee: FunctionId, arguments: &'p [Expr]) {
        let program = self.program;
        for (operand, cause) in program.unmoved_arguments(callee, arguments) {
            let (name, function) = (program.sources.quotation(operand.span), program.function_name_text(callee));
            let (why, help) = match cause {
                Unmoved::IsConst => (format!("'{name}' is const"), "drop the 'const', or the 'std::move'"),
                // The library may have an overload for rvalues in its next release.
                Unmoved::CalleeOnlyReads if program[callee].span.is_users() => {
                    (format!("'{function}' takes a const reference"), "leave out 'std::move'")
                }
                Unmoved::CalleeOnlyReads | Unmoved::ClassOnlyCopies => continue,
            };
            let message = format!("'std::move' moves nothing here, since {why}");
            self.warn(Diagnostic::warning("useless-move", operand.span, message).help(help));
        }
    }

    fn copied_element(&mut self, body: &'p [Stmt]) {
        let program = self.program;
        let [Stmt { kind: StmtKind::Declare { variable, initializer: Some(value) }, .. }, rest @ ..] = body else {
            return;
        };
        if program.remarks.roles.get(variable) != Some(&VariableRole::Element) {
            return;
        }
        let text = |ty: Type| program.type_text(ty.unqualified());
        let (message, help) = match &value.unconverted().kind {
            ExprKind::Construct(copy)
                if program[copy.constructor].special == Some(SpecialMember::CopyConstructor)
                    && !program[copy.constructor].is(FunctionProperties::TRIVIAL)
                    && (program[*variable].ty.is_const() || is_only_read(program, *variable, rest)) =>
            {
                let message = format!("each round copies a '{}' that it never changes", text(value.ty));
                (message, "declare it as a const reference")
            }
            ExprKind::Temporary { value: made, .. } if let Some(element) = converted_namesake(program, made) => {
                let (element, copy) = (text(element.ty), text(made.ty));
                (
                    format!("the elements are '{element}', so each round copies one into a '{copy}'"),
                    "write 'const auto&'",
                )
            }
            _ => return,
        };
        self.warn(Diagnostic::warning("range-loop-construct", program[*variable].span, message).help(help));
    }
}

/// The object that a conversion copies into another instance of its own template, as between `pair<const K, V>` and
/// `pair<K, V>`.
fn converted_namesake<'e>(program: &Program, made: &'e Expr) -> Option<&'e Expr> {
    let ExprKind::Construct(call) = &made.unconverted().kind else { return None };
    let template = |ty: Type| Some(program[program.types.class(ty)?].instance?.template);
    let source = call.arguments.first()?.unconverted();
    let is_element = source.category == Category::Lvalue && !matches!(source.kind, ExprKind::Temporary { .. });
    (is_element && template(source.ty)? == template(made.ty)?).then_some(source)
}

/// Whether the statements use a variable, or the names that they begin by binding to its parts, and only as constants.
fn is_only_read(program: &Program, variable: VariableId, statements: &[Stmt]) -> bool {
    let part = |statement: &Stmt| match statement.kind {
        StmtKind::Declare { variable, .. } => {
            (program.remarks.roles.get(&variable) == Some(&VariableRole::Part)).then_some(variable)
        }
        _ => None,
    };
    let parts: Vec<_> = statements.iter().map_while(part).collect();
    let statements = &statements[parts.len()..];
    let is_it = |expr: &Expr| matches!(expr.kind, ExprKind::Variable(it) if it == variable || parts.contains(&it));
    let (mut uses, mut reads) = (0, 0);
    let mut visit = |node| {
        let Node::Expr(expr) = node else { return };
        uses += usize::from(is_it(expr));
        reads += constant_operands(program, expr).into_iter().map(whole_object).filter(|whole| is_it(whole)).count();
    };
    statements.iter().for_each(|statement| statement.walk(&mut visit));
    uses > 0 && uses == reads
}

/// The glvalues that an expression reads, binds to a const reference or calls a const member of.
fn constant_operands<'e>(program: &Program, expr: &'e Expr) -> Vec<&'e Expr> {
    let (callee, object, arguments) = match &expr.kind {
        ExprKind::Convert(Conversion::Load, place) => return vec![place],
        ExprKind::Construct(call) => (call.constructor, None, &call.arguments),
        ExprKind::Call(call) => match &call.callee {
            &Callee::Function(function) => (function, None, &call.arguments),
            Callee::Method { object, function, .. } => (*function, Some(object), &call.arguments),
            Callee::Pointer(_) | Callee::MethodPointer { .. } => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    let signature = program.signature(callee);
    let is_constant = |parameter: Type| program.types.referent(parameter).is_some_and(Type::is_const);
    let arguments = arguments.iter().zip(signature.parameters.iter()).filter(|&(_, &parameter)| is_constant(parameter));
    let object = object.filter(|_| signature.qualifiers.contains(Qualifiers::CONST));
    object.into_iter().chain(arguments.map(|(argument, _)| argument)).collect()
}

fn whole_object(part: &Expr) -> &Expr {
    match &part.kind {
        ExprKind::Field { object, .. } | ExprKind::Convert(Conversion::Qualify | Conversion::ToBase(_), object) => {
            whole_object(object)
        }
        _ => part,
    }
}
