//! Syntax errors that follow a known pattern: a slip of the pen, or a habit from another language.

use super::Adapter;
use crate::diagnostic::Diagnostic;
use crate::keyword::keyword_near;
use crate::syntax::terminal::{Goal, is_builtin_type, specifier_of};
use crate::token::{Keyword, Punctuator as P, TokenKind};

impl Adapter<'_, '_> {
    /// What was probably meant, where the grammar, begun at `start`, cannot take the token `at`.
    pub(super) fn recognize_habit(&self, goal: Goal, start: u32, at: u32) -> Option<Diagnostic> {
        let before = at.checked_sub(1)?;
        self.misused_word(start, before, at).or_else(|| match goal {
            Goal::Declaration => self.habit_in_declaration(start, before, at),
            Goal::Body if self.is(start, P::Colon) && self.level(start).any(|index| index == at) => {
                let error = self.error_about(at, "cannot stand in an initialiser list");
                Some(error.help("its form is ': first(value), second(value) { ... }'"))
            }
            _ => self.habit_in_statement(goal, start, before, at),
        })
    }

    fn misused_word(&self, start: u32, before: u32, at: u32) -> Option<Diagnostic> {
        let misspelt =
            |word, keyword| self.error_about(word, "is not a keyword").help(format!("did you mean '{keyword}'?"));
        if let Some(keyword) = [before, at].into_iter().find(|&index| self.is_keyword_as_name(index)) {
            return Some(self.error_about(keyword, "is a keyword, so it cannot be a name"));
        }
        Some(match self.text(before) {
            _ if at == start => return None,
            word if self.is_keyword(start, Keyword::Using) && keyword_near(word) == Some("namespace") => {
                misspelt(before, "namespace")
            }
            "extends" | "implements" if before == start + 2 => {
                let (derived, base) = (self.text(start + 1), self.text(at));
                self.error_about(before, "is not C++")
                    .help(format!("a base comes after a colon: '{derived} : public {base}'"))
            }
            _ if self.is(before, P::LeftBracket) && self.is(at, P::RightBracket) && self.is_identifier(at + 1) => self
                .error(before, "the brackets of an array come after its name")
                .help("write 'T name[size]', or use a 'std::vector<T>'"),
            _ => misspelt(start, self.misspelt_keyword(start, at)?),
        })
    }

    fn habit_in_declaration(&self, start: u32, before: u32, at: u32) -> Option<Diagnostic> {
        let earlier = before.wrapping_sub(1);
        let is_member_call = self.class.is_some() && self.is(before, P::LeftParen) && earlier > start;
        Some(match self.punctuator(at) {
            Some(P::LeftBrace) if at == start && self.is(before, P::Semicolon) && self.ends_parameters(earlier) => self
                .error(before, "this ';' ends the declaration, so the body after it belongs to nothing")
                .help("remove the ';'"),
            _ if matches!(self.text(start), "include" | "define") => self.error_about(start, "needs a '#' before it"),
            _ if is_member_call && self.is_identifier(earlier) && self.is_literal(at) => {
                let advice = format!("write '{} = ...', or use the constructor's initialiser list", self.text(earlier));
                self.error(before, "a data member cannot be initialised with parentheses").help(advice)
            }
            _ if self.is_keyword(at, Keyword::Const) && self.is_identifier(before) && self.is(at + 1, P::LeftParen) => {
                self.error_about(at, "comes after the parameters")
            }
            _ if !self.is_statement(start, at) => return None,
            Some(P::Assign) if self.is(earlier, P::ColonColon) => self
                .error(start, "this definition needs a type")
                .help("a static member is defined with its type: 'int Class::member = value;'"),
            _ => Diagnostic::error(self.build.span(start, at + 1), "a statement can stand only inside a function")
                .help("outside one, a variable gets its value where it is declared"),
        })
    }

    fn habit_in_statement(&self, goal: Goal, start: u32, before: u32, at: u32) -> Option<Diagnostic> {
        let is_in_list = matches!(self.punctuator(before.wrapping_sub(1)), Some(P::LeftParen | P::Comma))
            && matches!(self.punctuator(at + 1), Some(P::RightParen | P::Comma));
        let follows_else = self.is_keyword(start.wrapping_sub(1), Keyword::Else) && self.is(start, P::LeftParen);
        Some(match self.kind(at) {
            TokenKind::Punctuator(P::LeftBrace) if follows_else && self.after(start) == at => {
                self.error(start, "'else' takes no condition").help("write 'else if'")
            }
            TokenKind::Identifier(_) if self.is_builtin(before) && is_in_list => self
                .error(before, "an argument is written without its type")
                .help(format!("pass just '{}'", self.text(at))),
            _ if goal == Goal::Statement && self.lacks_output_operator(start, at) => self
                .error(at, format!("expected '<<' before {}", self.describe(at)))
                .help("each thing to print needs a '<<' of its own"),
            _ => return None,
        })
    }

    fn error_about(&self, token: u32, predicate: &str) -> Diagnostic {
        self.error(token, format!("{} {predicate}", self.describe(token)))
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
