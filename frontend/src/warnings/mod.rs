//! Warns about valid code that probably does not do what its author meant.
//!
//! The checks only read the finished program, and only the user's part of it. Each warning has a name, by which the
//! driver decides whether to show it.

mod classes;
mod copies;
mod dangling;
mod deletion;
mod flow;
mod moves;
mod origins;
mod slips;
mod vptr;

use rustc_hash::FxHashSet;

use self::origins::Origins;
use crate::diagnostic::Diagnostic;
use crate::program::*;

pub fn check(program: &Program) -> Vec<Diagnostic> {
    let mut checker = Checker { program, warnings: Vec::new(), owners: Default::default() };
    for (class, entity) in program.classes.iter().filter(|(_, entity)| entity.span.is_users() && entity.is_complete()) {
        entity.methods.iter().for_each(|&method| checker.hidden_virtual(class, method));
    }
    for (function, entity) in program.functions.iter().filter(|(_, entity)| entity.span.is_users()) {
        if let Some(body) = entity.body.as_deref().filter(|_| !entity.is(FunctionProperties::IMPLICIT)) {
            checker.function(function, body);
        }
    }
    // Each instance of a template finds the same things.
    let mut seen = FxHashSet::default();
    checker.warnings.retain(|warning| warning.span.is_users() && seen.insert((warning.span, warning.flag)));
    checker.warnings.sort_by_key(|warning| warning.span.start);
    checker.warnings
}

struct Checker<'p> {
    program: &'p Program,
    warnings: Vec<Diagnostic>,
    owners: copies::Owners,
}

impl<'p> Checker<'p> {
    fn function(&mut self, function: FunctionId, body: &'p Body) {
        self.missing_return(function, body);
        self.initializer_order(body);
        self.uninitialized_reads(body);
        self.copies(function, body);
        let origins = Origins::of(self.program, body);
        body.walk(&mut |node| match node {
            Node::Stmt(statement) => {
                self.returned_local(function, statement, &origins);
                self.dangling_variable(statement);
                self.dangling_result(statement);
                self.handler_by_value(statement);
                self.moves(function, node);
            }
            Node::Expr(expr) => {
                self.delete_through_base(expr, &origins);
                self.dangling_assignment(expr);
                self.moves(function, node);
                self.owner_of_base(expr);
                self.virtual_call_while_building(function, expr);
                self.overwritten_vptr(expr);
                self.vptr_through_int(expr, &origins);
                self.suspicious_operands(expr);
                self.string_as_variadic_argument(expr);
            }
        });
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    fn library_name(&self, ty: Type) -> Option<&'p str> {
        self.program.standard_name(&self.program[self.program.types.class(ty)?])
    }

    fn name_of(&self, function: FunctionId) -> &'p str {
        match self.program[function].name {
            FunctionName::Identifier(name) => self.program.names.text(name),
            _ => "",
        }
    }
}

/// Whether the glvalue is `*this`, or a base of it.
fn is_this_object(object: &Expr) -> bool {
    let ExprKind::Dereference(pointer) = &object.unconverted().kind else { return false };
    matches!(pointer.unconverted().kind, ExprKind::This)
}
