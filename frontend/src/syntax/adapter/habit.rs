//! Syntax errors that follow a known pattern: a slip of the pen, or a habit from another language.

use super::Adapter;
use crate::diagnostic::Diagnostic;
use crate::keyword::keyword_near;
use crate::syntax::terminal::{Goal, is_builtin_type, specifier_of};
use crate::token::{Keyword, Punctuator as P, TokenKind};

impl Adapter<'_, '_> {
    /// What was probably meant, where the grammar, begun at `start`, cannot take the token `at`.
    pub(super) fn recognize_habit(&self, goal: Goal, start: u32, at: u32) -> Option<Diagnostic> {
        let error = |token: u32, message: &str| Diagnostic::error(self.build.span(token, token + 1), message);
        let before = at.checked_sub(1)?;
        let earlier = before.wrapping_sub(1);
        let is_declaration = goal == Goal::Declaration;
        Some(match self.kind(at) {
            TokenKind::Punctuator(P::LeftBrace)
                if at == start && is_declaration && self.is(before, P::Semicolon) && self.ends_parameters(earlier) =>
            {
                error(before, "this ';' ends the declaration, so the body after it belongs to nothing")
                    .help("remove the ';'")
            }
            _ if let Some(keyword) = [before, at].into_iter().find(|&index| self.is_keyword_as_name(index)) => {
                error(keyword, &format!("{} is a keyword, so it cannot be a name", self.describe(keyword)))
            }
            _ if at == start => return None,
            _ if let Some(keyword) = self.misspelt_keyword(start, at) => {
                error(start, &format!("{} is not a keyword", self.describe(start)))
                    .help(format!("did you mean '{keyword}'?"))
            }
            _ if before == start + 2 && matches!(self.text(before), "extends" | "implements") => error(
                before,
                &format!("{} is not C++", self.describe(before)),
            )
            .help(format!("a base comes after a colon: '{} : public {}'", self.text(earlier), self.text(at))),
            TokenKind::Punctuator(P::RightBracket) if self.is(before, P::LeftBracket) && self.is_identifier(at + 1) => {
                error(before, "the brackets of an array come after its name")
                    .help("write 'T name[size]', or use a 'std::vector<T>'")
            }

            _ if is_declaration
                && self.class.is_some()
                && self.is_literal(at)
                && self.is(before, P::LeftParen)
                && earlier > start
                && self.is_identifier(earlier) =>
            {
                error(before, "a data member cannot be initialised with parentheses")
                    .help(format!("write '{} = ...', or use the constructor's initialiser list", self.text(earlier)))
            }
            _ if is_declaration && self.is_statement(start, at) => {
                Diagnostic::error(self.build.span(start, at + 1), "a statement can stand only inside a function")
                    .help("outside one, a variable gets its value where it is declared")
            }
            TokenKind::Identifier(_)
                if !is_declaration
                    && self.is_builtin(before)
                    && matches!(self.punctuator(earlier), Some(P::LeftParen | P::Comma))
                    && matches!(self.punctuator(at + 1), Some(P::RightParen | P::Comma)) =>
            {
                error(before, "an argument is written without its type").help(format!("pass just '{}'", self.text(at)))
            }
            _ if goal == Goal::Statement && self.lacks_output_operator(start, at) => {
                error(at, &format!("expected '<<' before {}", self.describe(at)))
                    .help("each thing to print needs a '<<' of its own")
            }
            _ => return None,
        })
    }

    /// The text of an identifier, and nothing for any other token.
    pub(super) fn text(&self, index: u32) -> &str {
        self.identifier_at(index).map_or("", |name| self.oracle.names().text(name))
    }

    fn is_builtin(&self, index: u32) -> bool {
        self.keyword(index).is_some_and(is_builtin_type)
    }

    fn ends_parameters(&self, index: u32) -> bool {
        self.is(index, P::RightParen) || self.is_keyword(index, Keyword::Const)
    }

    /// `retrun 0`, `Class Shape {` or `pubic:`
    fn misspelt_keyword(&self, start: u32, at: u32) -> Option<&'static str> {
        let is_like = |keyword: &&str| match *keyword {
            "public" | "protected" | "private" => self.is(start + 1, P::Colon),
            "class" | "struct" | "enum" | "union" | "namespace" => {
                matches!(self.punctuator(start + 2), Some(P::LeftBrace | P::Colon))
            }
            "if" | "for" | "while" | "switch" => self.is(start + 1, P::LeftParen) && !self.is_identifier(at),
            "template" => self.is(start + 1, P::Less),
            _ => at <= start + 2 && (self.is_literal(start + 1) || self.keyword(start + 1).is_some()),
        };
        keyword_near(self.text(start)).filter(is_like)
    }

    /// `int new = 1`
    fn is_keyword_as_name(&self, index: u32) -> bool {
        let is_ended = self.may_follow_name(index + 1) || self.is(index + 1, P::RightParen);
        self.is_builtin(index.wrapping_sub(1))
            && self.keyword(index).is_some_and(|keyword| {
                matches!(keyword, Keyword::New | Keyword::Delete) || (is_ended && specifier_of(keyword).is_none())
            })
    }

    /// Whether the first name is followed by what can only continue an expression.
    fn is_statement(&self, start: u32, at: u32) -> bool {
        let Some(next) = (start..=at).find(|&index| !self.is_identifier(index) && !self.is(index, P::ColonColon))
        else {
            return false;
        };
        let is_one_name = next > start
            && (start + 1..next).all(|index| !(self.is_identifier(index) && self.is_identifier(index - 1)));
        is_one_name
            && at <= next + 1
            && match self.punctuator(next) {
                Some(P::LeftParen | P::LeftBracket) => self.is_literal(next + 1),
                Some(
                    P::Assign
                    | P::PlusAssign
                    | P::MinusAssign
                    | P::PlusPlus
                    | P::MinusMinus
                    | P::ShiftLeft
                    | P::GreaterGlued
                    | P::Dot
                    | P::Arrow,
                ) => true,
                _ => false,
            }
    }

    /// `cout << "x = " x`, where the two operands are too close for a new line to have begun.
    fn lacks_output_operator(&self, start: u32, at: u32) -> bool {
        let is_string = |index| matches!(self.kind(index), TokenKind::String(_));
        let is_close = self.build.span(at, at + 1).start.abs_diff(self.build.span(at - 1, at).end) <= 1;
        is_close
            && self.is_plain_operand(at)
            && (is_string(at - 1) || is_string(at))
            && self.text(at) != self.text(start)
            && (start..at).any(|index| self.is(index, P::ShiftLeft))
    }
}
