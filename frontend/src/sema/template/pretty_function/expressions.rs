//! The expressions in a function's declaration, with g++'s parentheses.

use super::Writer;
use crate::sema::prelude::*;
use crate::syntax::tree::ExprKind as Syntax;

impl<'a> Writer<'_, 'a> {
    /// A constant as its value, and what depends on a parameter as it is written.
    pub(super) fn value(&mut self, written: &'a tree::Expr<'a>) -> String {
        let (text, is_dependent) = self.watching(|writer| writer.expression(written));
        let constant = (!is_dependent).then(|| self.sema.unevaluated(|sema| sema.expression(written)).ok()).flatten();
        let constant = constant.and_then(|value| self.sema.rvalue(value).ok());
        match constant.map(|value| (value.ty, self.sema.try_evaluate(&value))) {
            Some((ty, Ok(Value::Integer(value)))) => {
                self.literal().argument(TemplateArgument::Integer { ty, value: value as i64 })
            }
            _ => text,
        }
    }

    pub(super) fn expression(&mut self, written: &'a tree::Expr<'a>) -> String {
        match written.kind {
            Syntax::Parenthesized(inner) => self.expression(inner),
            Syntax::Name(path) => self.name(path),
            Syntax::Prefix(operator, operand) => format!("({} {})", operator.text(), self.expression(operand)),
            Syntax::Postfix(operator, operand) => format!("({} {})", self.expression(operand), operator.text()),
            Syntax::Binary(operator, left, right) => match (self.expression(left), self.expression(right)) {
                (left, right) if operator == Operator::Subscript => format!("{left}[{right}]"),
                (left, right) if operator == Operator::Comma => format!("({left}, {right})"),
                (left, right) => format!("({left} {} {right})", operator.text()),
            },
            Syntax::Conditional(condition, then, otherwise) => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|part| self.expression(part));
                format!("({condition} ? {then} : {otherwise})")
            }
            Syntax::Call(callee, arguments) => {
                let callee = self.expression(callee);
                let arguments: Vec<_> = arguments.iter().map(|argument| self.expression(argument)).collect();
                format!("{callee}({})", arguments.join(", "))
            }
            Syntax::Member { object, is_arrow, name } => {
                format!("{}{}{}", self.expression(object), if is_arrow { "->" } else { "." }, self.sema.show(name.span))
            }
            Syntax::Expansion(pattern) => self.expression(pattern) + "...",
            Syntax::Sizeof(operand) => match self.argument(operand) {
                Ok(shown) => format!("sizeof ({})", self.literal().argument(TemplateArgument::Type(shown))),
                Err(Failed) => self.sema.show(written.span),
            },
            Syntax::SizeofPack(pack) => format!("sizeof... ({})", self.name(pack)),
            _ => self.sema.show(written.span),
        }
    }

    fn name(&mut self, path: &tree::Path<'a>) -> String {
        let tree::Id::Identifier(name) = path.last.id else { return self.sema.show(path.span) };
        let own = self.sema.show(name) + &self.argument_text(path).unwrap_or_default();
        if let Some(scope) = self.dependent_scope(path) {
            return format!("{scope}::{own}");
        }
        let is_templated = self.sema.is_templated() && self.only_open.is_none();
        self.is_dependent |= match self.sema.lookup_path(path, Filter::Any).ok().and_then(|found| found.entity()) {
            Some(Entity::Argument(..)) => self.is_open_parameter(name),
            Some(Entity::Parameter { .. } | Entity::Pack(_)) => is_templated,
            _ => false,
        };
        own
    }
}
