//! The beginning and the end of a parse: what is planned before the grammar runs, and where to go on after it.

use super::{Adapter, Stop};
use crate::diagnostic::Diagnostic;
use crate::syntax::build::Lead;
use crate::syntax::terminal::{Goal, Marker, Parsed, Terminal};
use crate::syntax::tree::{
    Declaration, DeclarationKind, Derivation, Initializer, Modifiers, Path, Statement, StatementKind, TokenRange,
};
use crate::token::{Keyword, Punctuator, TokenKind};

impl<'a> Adapter<'a, '_> {
    pub fn whole<T>(&mut self, goal: Goal, project: fn(Parsed<'a>) -> Option<T>) -> Result<T, Diagnostic> {
        // As if in brackets, where a `;` ends nothing.
        self.depth = 1;
        if goal == Goal::Condition {
            self.is_in_block = true;
            self.ask_declaration(self.position);
        }
        self.run_outermost(goal).and_then(project).ok_or_else(|| self.diagnostic())
    }

    pub fn first_declaration(&mut self, range: &mut TokenRange) -> Result<&'a Declaration<'a>, Diagnostic> {
        if let start = self.skip_attributes(self.position)
            && self.is_keyword(start, Keyword::Asm)
        {
            let parsed = self.assembly_declaration(start);
            return self.conclude(range, parsed, |adapter, start| adapter.declaration_end(start));
        }
        self.supply_missing_terminator();
        self.ask_constructor();
        let parsed = self.run_outermost(Goal::Declaration).and_then(Parsed::declaration);
        self.end = range.end;
        let parsed = match self.stop {
            Some(Stop::MemberOfTemplate(name, name_end)) => Some(self.member_of_template(name, name_end)),
            _ => parsed,
        };
        self.conclude(range, parsed, |adapter, start| adapter.declaration_end(start))
    }

    pub fn first_statement(&mut self, range: &mut TokenRange) -> Result<&'a Statement<'a>, Diagnostic> {
        self.is_in_block = true;
        self.supply_missing_terminator();
        self.plan_statement();
        let parsed = self.run_outermost(Goal::Statement).and_then(Parsed::statement);
        self.end = range.end;
        self.conclude(range, parsed, |adapter, start| match adapter.keyword(start) {
            Some(Keyword::If | Keyword::Switch | Keyword::While | Keyword::For | Keyword::Do | Keyword::Try) => {
                adapter.statement_end(start, 0)
            }
            _ => adapter.declaration_end(start),
        })
    }

    fn run_outermost(&mut self, goal: Goal) -> Option<Parsed<'a>> {
        let parsed = self.run(goal);
        if let Some(&ellipsis) = self.loose_ellipses.first() {
            self.fail_expecting("an expression", ellipsis);
        }
        parsed.filter(|_| self.stop.is_none())
    }

    /// Moves `range` past the unit, or to where parsing can go on.
    fn conclude<T>(
        &mut self,
        range: &mut TokenRange,
        parsed: Option<T>,
        recover: fn(&mut Self, u32) -> u32,
    ) -> Result<T, Diagnostic> {
        if let Some(parsed) = parsed {
            range.start = self.position;
            return Ok(parsed);
        }
        let is_first_repair = |at| self.memo.missing_terminators.borrow_mut().insert(range.start, at).is_none();
        if !matches!(self.stop, Some(Stop::MissingTerminator(at)) if is_first_repair(at)) {
            range.start = recover(self, range.start).max(range.start + 1);
        }
        Err(self.diagnostic())
    }

    fn supply_missing_terminator(&mut self) {
        let missing = self.memo.missing_terminators.borrow().get(&self.position).copied();
        if let Some(end) = missing {
            self.end = end;
            self.plan(Terminal::Punctuator(self.terminator(self.position)), end, end);
        }
    }

    /// Skips the rest of `template <class T> void Box<T>::clear() {}`, and wraps it in its heads.
    fn member_of_template(&mut self, name: &'a Path<'a>, name_end: u32) -> &'a Declaration<'a> {
        let end = self.declaration_end(name_end);
        self.position = end;
        let start = self.heads.last().map_or(name.position, |(tokens, _)| tokens.end);
        let kind = DeclarationKind::MemberOfTemplate { name, declaration: TokenRange { start, end } };
        self.heads.iter().rfold(self.build.declaration(start, kind, end), |declaration, &(tokens, parameters)| {
            self.build.declaration(tokens.start, DeclarationKind::Template { parameters, declaration }, end)
        })
    }

    fn plan_statement(&mut self) {
        let start = self.skip_attributes(self.position);
        match self.kind(start) {
            TokenKind::Keyword(Keyword::If) if let Some(body) = self.after_consteval(start) => {
                if !self.is(body, Punctuator::LeftBrace) {
                    self.fail(body, "the first branch of 'if consteval' needs braces");
                }
                self.end = self.statement_end(start, 0);
                self.plan_branches(body);
            }
            TokenKind::Keyword(keyword @ (Keyword::If | Keyword::Switch | Keyword::While | Keyword::For)) => {
                self.end = self.statement_end(start, 0);
                self.plan_controlled(keyword, self.header_start(start));
            }
            TokenKind::Keyword(Keyword::Do) => {
                let body_end = self.statement_end(start + 1, 1);
                self.plan_substatement(start + 1, body_end);
            }
            TokenKind::Keyword(Keyword::Try) | TokenKind::Punctuator(Punctuator::LeftBrace) => {
                self.end = self.statement_end(start, 0);
            }
            TokenKind::Identifier(_) if self.is(start + 1, Punctuator::Colon) => {
                self.plan_marker(Marker::IsLabel, start)
            }
            _ => self.ask_declaration(start),
        }
    }

    /// Plans the parts of `keyword (header) body`, from the last to the first.
    fn plan_controlled(&mut self, keyword: Keyword, open: u32) {
        if !self.is(open, Punctuator::LeftParen) {
            let advice = match self.text(open) {
                "each" => "'for each' is Visual C++'s own: write 'for (T element : range)'".to_owned(),
                _ => format!("the head of '{}' stands in parentheses", keyword.text()),
            };
            let message = format!("expected '(' before {}", self.describe(open));
            return self.fail_with(self.error(open, message).help(advice));
        }
        let (close, body) = (self.closer(open), self.after(open));
        if keyword == Keyword::If {
            self.plan_branches(body)
        } else {
            self.plan_substatement(body, self.end)
        }
        let first = self.find(open + 1, Punctuator::Semicolon);
        if keyword == Keyword::For {
            self.plan_for_header(open, first, close);
        } else if first == close || keyword == Keyword::While {
            self.plan_range(open + 1, close);
        } else {
            self.plan_range(first + 1, close);
            self.ask_declaration(open + 1);
        }
    }

    fn plan_branches(&mut self, first: u32) {
        let first_end = self.statement_end(first, 1);
        if first_end < self.end {
            self.plan_substatement(first_end + 1, self.end);
        }
        self.plan_substatement(first, first_end);
    }

    fn plan_for_header(&mut self, open: u32, first: u32, close: u32) {
        let second = self.find((first + 1).min(close), Punctuator::Semicolon);
        if second < close {
            self.plan_range(second + 1, close);
            self.plan_range(first + 1, second);
            self.ask_declaration(open + 1);
        } else if first == close && self.unpaired_colon(open + 1).is_some() {
            self.plan_marker(Marker::IsRangeFor, open + 1);
        } else if first < close && self.unpaired_colon(first + 1).is_some() {
            self.plan_marker(Marker::IsRangeFor, first + 1);
            self.ask_declaration(open + 1);
        } else {
            self.fail(close, "a 'for' loop needs two ';' between its parentheses, or one ':' for a range");
        }
    }

    fn plan_substatement(&mut self, start: u32, end: u32) {
        if start >= end {
            self.fail_expecting("a statement", start);
        }
        self.plan_range(start, end);
    }

    pub fn declaration_statement(&mut self, declaration: &'a Declaration<'a>) -> &'a Statement<'a> {
        let misplaced = match declaration.kind {
            DeclarationKind::Template { .. } | DeclarationKind::ExplicitInstantiation { .. } => Some("a template"),
            DeclarationKind::Namespace { .. } => Some("a namespace"),
            DeclarationKind::Linkage { .. } | DeclarationKind::LinkageBlock { .. } => Some("a linkage specification"),
            DeclarationKind::Function { .. } => Some("the definition of a function"),
            _ => None,
        };
        if let Some(what) = misplaced {
            self.fail_with(Diagnostic::error(declaration.span, format!("{what} cannot stand inside a function")));
        }
        self.build.keep(Statement { kind: StatementKind::Declaration(declaration), span: declaration.span })
    }

    pub fn condition(&mut self, start: u32, lead: Lead<'a>, end: u32) -> &'a Statement<'a> {
        let kind = self.build.simple(lead);
        let is_valid = matches!(kind, DeclarationKind::Simple { declarators: [only], .. }
            if matches!(only.initializer, Some(Initializer::Copy(_) | Initializer::List(_))));
        if !is_valid {
            self.fail(start, "a condition can declare only one variable, initialised with '=' or braces");
        }
        let Lead { specifiers, .. } = lead;
        let is_array = matches!(kind, DeclarationKind::Simple { declarators: [only], .. } if matches!(only.declarator.derivations.last(), Some(Derivation::Array(_))));
        if is_array || specifiers.defines_type() || !(specifiers.modifiers - Modifiers::CONSTEXPR).is_empty() {
            self.fail(start, "a condition cannot declare an array, a type or a static variable");
        }
        self.declaration_statement(self.build.declaration(start, kind, end))
    }
}
