//! Syntax errors, in words for someone who is learning the language.

use super::{Adapter, Stop};
use crate::diagnostic::Diagnostic;
use crate::syntax::memo::Word;
use crate::syntax::terminal::Goal;
use crate::token::{Keyword, Punctuator, TokenKind};

/// What to ask for when the grammar would take a terminal, the most telling first.
const EXPECTATIONS: &[(&str, &str)] = &[
    ("LITERAL", "an expression"),
    ("INSTANTIATE", "a declaration"),
    ("\"auto\"", "a type"),
    ("\"catch\"", "'catch'"),
    ("\"while\"", "'while'"),
    ("CLOSE_ANGLE", "'>'"),
    ("\")\"", "')'"),
    ("\"]\"", "']'"),
    ("\"}\"", "'}'"),
    ("NAME", "a name"),
    ("\";\"", "';'"),
    ("\"{\"", "'{'"),
    ("\":\"", "':'"),
    ("\"<\"", "'<'"),
    ("\"(\"", "'('"),
    ("STRING", "a string"),
];

impl Adapter<'_, '_> {
    /// Only the first error counts.
    pub(super) fn fail_with(&mut self, diagnostic: Diagnostic) {
        self.stop.get_or_insert_with(|| Stop::Error(Box::new(diagnostic)));
    }

    pub(super) fn fail(&mut self, at: u32, message: impl Into<String>) {
        self.fail_with(self.error(at, message));
    }

    pub(super) fn error(&self, at: u32, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.build.span(at, at + 1), message)
    }

    pub(super) fn fail_expecting(&mut self, what: &str, at: u32) {
        self.fail(at, format!("expected {what} before {}", self.describe(at)));
    }

    pub(super) fn diagnostic(&mut self) -> Diagnostic {
        match self.stop.take() {
            Some(Stop::Error(diagnostic)) => *diagnostic,
            Some(Stop::MissingTerminator(at)) => {
                let place = match self.definition_end == Some(at) {
                    true => "after the definition of this type".to_owned(),
                    false => format!("before {}", self.describe(at)),
                };
                let terminator = self.terminator(self.unit_start).text();
                let advice =
                    (terminator == ":").then(|| "it is a label, which holds for all the members after it".to_owned());
                Diagnostic::error(self.build.span(at - 1, at).after(), format!("expected '{terminator}' {place}"))
                    .help_if_any(advice)
            }
            Some(Stop::MemberOfTemplate(..)) | None => {
                Diagnostic::error(self.build.span(self.position, self.position + 1), "this cannot stand here")
            }
        }
    }

    /// What ends the unit that begins at `start`.
    pub(super) fn terminator(&self, start: u32) -> Punctuator {
        match self.keyword(start) {
            Some(Keyword::Public | Keyword::Protected | Keyword::Private) => Punctuator::Colon,
            _ => Punctuator::Semicolon,
        }
    }

    pub(super) fn describe(&self, at: u32) -> String {
        match self.build.tokens.get(at as usize).kind {
            TokenKind::End => "the end of the file".to_owned(),
            TokenKind::String(_) => "a string".to_owned(),
            TokenKind::Character(_) => "a character literal".to_owned(),
            TokenKind::Punctuator(Punctuator::GreaterGlued) => "'>>'".to_owned(),
            kind => format!("'{}'", self.build.tokens.text(kind, self.oracle.names())),
        }
    }

    /// The grammar, begun at `start`, cannot take the token `at`, but could take the terminals `expected`.
    pub(super) fn reject(&mut self, goal: Goal, start: u32, at: u32, expected: &[String]) {
        let expects = |terminal: &str| expected.iter().any(|name| name == terminal);
        self.refuse_unsupported(start, at, expects("LITERAL"));
        let misplaced = self.misplaced_keyword(goal, at).filter(|_| at == start);
        if let Some(error) = misplaced.or_else(|| self.recognize_habit(goal, start, at)) {
            self.fail_with(error);
        }
        if at == start + 1 && self.terminator(start) == Punctuator::Colon {
            self.stop.get_or_insert(Stop::MissingTerminator(at));
        }
        let may_lack_semicolon = matches!(goal, Goal::Declaration | Goal::Statement) && expects("\";\"");
        if may_lack_semicolon && let Some(gap) = self.semicolon_gap(start, at, expects("NAME")) {
            self.stop.get_or_insert(Stop::MissingTerminator(gap));
        }
        match EXPECTATIONS.iter().find(|(terminal, _)| expects(terminal)) {
            _ if at == start && goal == Goal::Statement => self.fail_expecting("a statement", at),
            // After a whole operand the grammar takes any operator, which would be no help to hear.
            Some((_, what)) if !expects("BINARY") || !matches!(*what, "'{'" | "'<'" | "'('") => {
                self.fail_expecting(what, at)
            }
            _ => self.fail(at, format!("{} cannot stand here", self.describe(at))),
        }
    }

    /// The token before which a `;` is most likely missing.
    fn semicolon_gap(&self, start: u32, at: u32, expects_name: bool) -> Option<u32> {
        use Punctuator::{Ampersand, ColonColon, Less, Star, Tilde};
        // In `class A {} B b;` the error shows only after `B`.
        let is_before_type = |&end: &u32| {
            let is_name = (end..at).all(|index| self.is_identifier(index) || self.is(index, ColonColon));
            let continues = self.is_identifier(at) || matches!(self.punctuator(at), Some(Star | Ampersand));
            end < at && continues && (is_name || self.is(end + 1, Less))
        };
        let begins_unit = match self.kind(at) {
            TokenKind::Identifier(_) | TokenKind::End => true,
            TokenKind::Keyword(_) => !expects_name || !self.may_follow_name(at + 1),
            TokenKind::Punctuator(next) => next == Tilde,
            TokenKind::Number(_) | TokenKind::Character(_) | TokenKind::String(_) => false,
        };
        self.definition_end.filter(is_before_type).or((begins_unit && at > start).then_some(at))
    }

    pub(super) fn may_follow_name(&self, index: u32) -> bool {
        matches!(self.punctuator(index), Some(Punctuator::Assign | Punctuator::Semicolon | Punctuator::Comma))
    }

    fn misplaced_keyword(&self, goal: Goal, at: u32) -> Option<Diagnostic> {
        let error = |message: &str| self.error(at, message);
        use Keyword::{Break, Case, Catch, Continue, Do, Else, For, Goto, If, Return, Switch, Try, While};
        Some(match self.keyword(at)? {
            Else => error("this 'else' has no 'if' just before it")
                .help("an 'if' takes one statement: look for a ';' after its condition, or for missing braces"),
            Catch => error("this 'catch' has no 'try' just before it"),
            keyword @ (Break | Case | Continue | Do | For | Goto | If | Return | Switch | Try | While)
                if goal == Goal::Declaration =>
            {
                error(&format!("'{}' can stand only inside a function", keyword.text()))
            }
            _ => return None,
        })
    }

    /// Names the feature, where the error comes from one that is outside the subset.
    fn refuse_unsupported(&mut self, start: u32, at: u32, expects_operand: bool) {
        use Punctuator::{AndAnd, Ellipsis, LeftBracket, RightBracket, Star};
        const PACK_INDEXING: &str = "C++26's pack indexing is not supported";
        self.refuse_three_way_comparison(at);
        let before = at.wrapping_sub(1);
        let message = match (self.kind(before), self.kind(at)) {
            (TokenKind::Punctuator(LeftBracket), _)
            | (TokenKind::Punctuator(RightBracket), TokenKind::Punctuator(Punctuator::Assign))
                if self.is_array_designator(before) =>
            {
                "C's array designators are not supported"
            }
            (TokenKind::Identifier(_), TokenKind::Punctuator(Ellipsis)) if self.is(at + 1, LeftBracket) => {
                PACK_INDEXING
            }
            (TokenKind::Punctuator(Ellipsis), TokenKind::Punctuator(LeftBracket)) => PACK_INDEXING,
            (TokenKind::Keyword(Keyword::Template), TokenKind::Keyword(Keyword::For)) => {
                "C++26's 'template for' is not supported"
            }
            (TokenKind::Punctuator(LeftBracket | Punctuator::Comma), TokenKind::Punctuator(Ellipsis))
                if self.is_identifier(at + 1) =>
            {
                "C++26's packs in structured bindings are not supported"
            }
            (_, TokenKind::Punctuator(Punctuator::Caret)) if self.is(at + 1, Punctuator::Caret) => {
                "C++26's reflection is not supported"
            }
            (TokenKind::Keyword(Keyword::Goto), TokenKind::Punctuator(Star)) => "computed 'goto' is not supported",
            (TokenKind::Punctuator(Punctuator::Assign | Punctuator::LeftBrace), TokenKind::Punctuator(AndAnd))
                if expects_operand =>
            {
                "the addresses of labels are not supported"
            }

            _ => match (start..=at).find(|&index| self.is_contextual_keyword(index)).and_then(|index| self.word(index))
            {
                Some(Word::Contextual(message)) => message,
                _ => return,
            },
        };
        self.fail(at, message);
    }

    /// Whether the bracket is one of `{[index] = value}`.
    fn is_array_designator(&self, bracket: u32) -> bool {
        let partner = self.build.tokens.matching(bracket as usize) as u32;
        let before = self.punctuator(bracket.min(partner).wrapping_sub(1));
        matches!(before, Some(Punctuator::LeftBrace | Punctuator::Comma))
            && self.is(bracket.max(partner) + 1, Punctuator::Assign)
    }

    /// Whether a word such as `requires` is followed by what could follow it as a keyword.
    fn is_contextual_keyword(&self, index: u32) -> bool {
        let is_followed = self.punctuator(index + 1).is_none() || self.opens_initializer(index + 1);
        is_followed && matches!(self.word(index), Some(Word::Contextual(_)))
    }

    pub(super) fn refuse_three_way_comparison(&mut self, greater: u32) {
        if self.is(greater, Punctuator::Greater) && self.is(greater.wrapping_sub(1), Punctuator::LessEqual) {
            self.fail(greater - 1, "the three-way comparison '<=>' needs -std=c++20");
        }
    }
}
