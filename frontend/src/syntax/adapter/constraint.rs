//! Constraints [temp.constr.decl] and requirements [expr.prim.req]. They are parsed where their parameters are bound,
//! so here it is only found where each ends.

use super::Adapter;
use crate::syntax::oracle::NameClass;
use crate::syntax::terminal::Terminal;
use crate::syntax::tree::{Attribute, Expr, ExprKind, FunctionSuffix, Requirement, TokenRange};
use crate::token::{Keyword, Punctuator, TokenKind};

impl<'a> Adapter<'a, '_> {
    /// A requires-clause is a row of primary expressions, joined by `&&` and `||`.
    pub(super) fn constraint_from(&mut self, start: u32) -> TokenRange {
        let mut end = self.primary_end(start);
        while matches!(self.punctuator(end), Some(Punctuator::AndAnd | Punctuator::OrOr)) {
            end = self.primary_end(end + 1);
        }
        TokenRange { start, end }
    }

    fn primary_end(&mut self, start: u32) -> u32 {
        match self.kind(start) {
            TokenKind::Punctuator(Punctuator::LeftParen) => self.after(start),
            TokenKind::Keyword(Keyword::True | Keyword::False) => start + 1,
            TokenKind::Keyword(Keyword::Requires) if self.is(start + 1, Punctuator::LeftParen) => {
                self.after(self.after(start + 1))
            }
            TokenKind::Keyword(Keyword::Requires) => self.after(start + 1),
            _ if self.starts_trait(start) => self.after(start + 1),
            _ if self.starts_name(start) => self.peek_name(start).end,
            _ => {
                self.fail(start, "after 'requires', an expression that is more than a name needs parentheses");
                start
            }
        }
    }

    /// With the `requires` after a declarator as the look-ahead.
    pub fn defer_constraint(&mut self) {
        let TokenRange { start, end } = self.constraint_from(self.position);
        self.plan_range(start, end);
    }

    /// With the `=` of a concept as the look-ahead.
    pub fn defer_to_semicolon(&mut self) {
        self.plan_range(self.position, self.find(self.position, Punctuator::Semicolon));
    }

    pub(super) fn starts_placeholder(&self, index: u32) -> bool {
        self.is_keyword(index, Keyword::Auto)
            || self.is_keyword(index, Keyword::Decltype) && self.is_decltype_auto(index)
    }

    /// Takes the concept of `Concept auto` as an attribute of the `auto`, which ends here.
    pub(super) fn take_placeholder_constraint(&mut self, terminal: Terminal<'a>) -> bool {
        let Terminal::Name(concept) = terminal else { return false };
        let is_constraint = self.starts_placeholder(self.position);
        self.attributes.extend(is_constraint.then_some((self.position, Attribute::Constrained(concept))));
        is_constraint
    }

    /// In `template <Concept T>` the concept stands for `typename`.
    pub(super) fn ask_type_constraint(&mut self, start: u32) {
        if self.starts_name(start) && !self.starts_trait(start) {
            let name = self.peek_name(start);
            if !self.starts_placeholder(name.end) && self.class_of(name) == NameClass::Concept {
                self.plan(Terminal::TypeParameterKey(Some(name.path)), start, name.end);
            }
        }
    }

    pub fn requires_expression(
        &mut self,
        start: u32,
        suffix: &'a FunctionSuffix<'a>,
        body: TokenRange,
    ) -> &'a Expr<'a> {
        self.shadows.leave(start);
        let (mut requirements, mut first) = (Vec::new(), body.start);
        while first < body.end {
            let end = self.find(first, Punctuator::Semicolon);
            if end >= body.end {
                self.fail_expecting("';'", body.end);
            }
            requirements.push(self.requirement(TokenRange { start: first, end }));
            first = end + 1;
        }
        if requirements.is_empty() {
            self.fail_expecting("a requirement", body.end);
        }
        let requirements = self.build.arena.alloc_slice_copy(&requirements);
        self.build.expression(start, ExprKind::Requires(suffix, requirements), body.end + 1)
    }

    fn requirement(&mut self, TokenRange { start, end }: TokenRange) -> Requirement {
        if self.is_keyword(start, Keyword::Requires) {
            return Requirement::Nested(TokenRange { start: start + 1, end });
        }
        if !self.is(start, Punctuator::LeftBrace) {
            return Requirement::Valid { operand: TokenRange { start, end }, is_noexcept: false, result: None };
        }
        let is_noexcept = self.is_keyword(self.after(start), Keyword::Noexcept);
        let arrow = self.after(start) + u32::from(is_noexcept);
        if arrow < end && !self.is(arrow, Punctuator::Arrow) {
            self.fail_expecting("'->' or ';'", arrow);
        }
        let result = (arrow < end).then_some(TokenRange { start: arrow + 1, end });
        Requirement::Valid { operand: TokenRange { start: start + 1, end: self.closer(start) }, is_noexcept, result }
    }
}
