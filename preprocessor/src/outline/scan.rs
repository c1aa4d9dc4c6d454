//! Looking at tokens without knowing what their names mean.

use std::ops::Range;

use crate::name::Name;
use crate::token::{Keyword as K, Punctuator as P, Stretch, TokenKind, Tokens};

/// The tokens of one stretch, numbered from some start.
#[derive(Clone, Copy)]
pub struct Scan<'a> {
    tokens: Stretch<'a>,
}

impl<'a> Scan<'a> {
    pub fn new(tokens: &'a Tokens, start: usize) -> Self {
        Scan { tokens: tokens.stretch(start) }
    }

    #[inline]
    pub fn kind(self, at: usize) -> TokenKind {
        self.tokens.kind(at).unwrap_or(TokenKind::End)
    }

    pub(super) fn holds(self, count: usize) -> bool {
        count <= self.tokens.len()
    }

    pub fn punctuator(self, at: usize) -> Option<P> {
        if let TokenKind::Punctuator(punctuator) = self.kind(at) { Some(punctuator) } else { None }
    }

    pub fn keyword(self, at: usize) -> Option<K> {
        if let TokenKind::Keyword(keyword) = self.kind(at) { Some(keyword) } else { None }
    }

    pub fn identifier(self, at: usize) -> Option<Name> {
        if let TokenKind::Identifier(name) = self.kind(at) { Some(name) } else { None }
    }

    pub fn is(self, at: usize, punctuator: P) -> bool {
        self.kind(at) == TokenKind::Punctuator(punctuator)
    }

    /// The next token or, after an opening bracket, the one after its partner.
    pub fn after(self, at: usize) -> usize {
        at + 1 + self.to_partner(at).max(0) as usize
    }

    pub(super) fn to_partner(self, at: usize) -> isize {
        self.tokens.to_partner(at)
    }

    /// The tokens outside brackets, and each opening bracket.
    pub fn top_level(self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), move |&at| Some(self.after(at))).take_while(move |&at| at < range.end)
    }

    /// The token after the `>` that closes this `<`. A `<` that compares is counted too, and then nothing is found.
    pub fn after_angles(self, open: usize) -> Option<usize> {
        let (mut at, mut depth) = (open, 0_usize);
        loop {
            match self.kind(at) {
                TokenKind::Punctuator(P::Less) => depth += 1,
                _ if depth == 0 => return None,
                TokenKind::Punctuator(P::Greater | P::GreaterGlued) if depth == 1 => return Some(at + 1),
                TokenKind::Punctuator(P::Greater | P::GreaterGlued) => depth -= 1,
                // `T{}` is an argument; any other braces are a body, after which another declaration begins.
                TokenKind::Punctuator(P::LeftBrace) if !self.follows_type(at) => return None,
                TokenKind::Punctuator(P::Semicolon | P::RightBrace | P::RightParen | P::RightBracket)
                | TokenKind::Keyword(K::Operator)
                | TokenKind::End => return None,
                _ => {}
            }
            at = self.after(at);
        }
    }

    fn follows_type(self, brace: usize) -> bool {
        self.is(brace + 1, P::RightBrace) && self.punctuator(brace + 2).is_some()
    }

    /// The next token, taking brackets and a name with its template arguments as one.
    pub fn step(self, at: usize) -> Option<usize> {
        match self.kind(at) {
            TokenKind::Identifier(_) | TokenKind::Keyword(K::Template) if self.is(at + 1, P::Less) => {
                self.after_angles(at + 1)
            }
            TokenKind::Punctuator(P::RightBrace | P::RightParen | P::RightBracket) | TokenKind::End => None,
            _ => Some(self.after(at)),
        }
    }

    /// The token after a name such as `a::b<c>`.
    fn after_name(self, start: usize) -> Option<usize> {
        let mut at = self.step(start)?;
        while self.is(at, P::ColonColon) {
            at = self.step(at + 1)?;
        }
        Some(at)
    }

    /// The end of the requires-clause whose first operand is here.
    pub fn after_constraint(self, mut at: usize) -> Option<usize> {
        loop {
            at = match self.kind(at) {
                TokenKind::Keyword(K::Requires) if self.is(at + 1, P::LeftParen) => self.after(self.after(at + 1)),
                TokenKind::Keyword(K::Requires) => self.after(at + 1),
                TokenKind::Identifier(_) if self.is(at + 1, P::LeftParen) => self.after(at + 1),
                TokenKind::Identifier(_) | TokenKind::Punctuator(P::LeftParen) => self.step(at)?,
                _ => return None,
            };
            if !matches!(self.punctuator(at), Some(P::AndAnd | P::OrOr | P::ColonColon)) {
                return Some(at);
            }
            at += 1;
        }
    }

    pub fn after_attributes(self, mut at: usize) -> usize {
        loop {
            at = match self.kind(at) {
                TokenKind::Keyword(K::Attribute | K::Alignas) => self.after(at + 1),
                TokenKind::Punctuator(P::LeftBracket) if self.is(at + 1, P::LeftBracket) => self.after(at),
                _ => return at,
            }
        }
    }

    /// The body of a constructor whose initialisers start here.
    pub fn body_after_initializers(self, mut at: usize) -> Option<usize> {
        while !self.is(at, P::LeftBrace)
            || !matches!(self.punctuator(at - 1), Some(P::RightParen | P::RightBrace | P::Ellipsis))
        {
            at = self.step(at)?;
        }
        Some(at)
    }

    /// Whether these parentheses hold parameters: in `T name(x);` they may be an initialiser.
    pub(super) fn holds_parameters(self, open: usize, is_type: impl Fn(Name) -> bool) -> bool {
        let close = self.after(open) - 1;
        let is_operand =
            |at| matches!(self.punctuator(at + 1), Some(P::LeftParen | P::LeftBrace | P::ColonColon | P::Less));
        let starts_parameter = |at| match self.kind(at) {
            TokenKind::Keyword(keyword) if keyword.is_builtin_type() || keyword == K::Const || keyword == K::Struct => {
                !is_operand(at)
            }
            TokenKind::Identifier(name) => {
                let after_name = self.after_name(at).unwrap_or(at + 1);
                let after_pointers =
                    (after_name..).find(|&at| !matches!(self.punctuator(at), Some(P::Star | P::Ampersand | P::AndAnd)));
                let is_abstract = |next| {
                    next > after_name
                        && (self.punctuator(next) == Some(P::Comma)
                            || next == close
                            || self.keyword(next) == Some(K::Restrict))
                };
                self.identifier(after_name).is_some()
                    || after_pointers.is_some_and(is_abstract)
                    || (is_type(name) && !is_operand(at))
            }
            _ => false,
        };
        close == open + 1
            || starts_parameter(open + 1)
            || !matches!(self.punctuator(close + 1), Some(P::Semicolon | P::Comma))
    }

    /// Whether the `friend` here defines a function that takes none of the classes declared before it.
    pub(super) fn defines_stranger(self, friend: usize) -> bool {
        let ends_head = |&at: &usize| matches!(self.punctuator(at), Some(P::LeftBrace | P::RightBrace | P::Semicolon));
        let end = self.top_level(friend..self.tokens.len()).find(ends_head).unwrap_or(friend);
        let follows_key = |&at: &usize| matches!(self.keyword(at - 1), Some(K::Class | K::Struct | K::Union));
        let is_own_class =
            |name| (1..friend).filter(follows_key).any(|at| self.identifier(self.after_attributes(at)) == Some(name));
        let parameters =
            self.top_level(friend..end).filter(|&at| self.is(at, P::LeftParen)).flat_map(|at| at..self.after(at));
        self.is(end, P::LeftBrace) && !parameters.filter_map(|at| self.identifier(at)).any(is_own_class)
    }

    /// Whether the `inline` here belongs to a static data member that may be initialised when the program starts.
    pub(super) fn starts_inline_member(self, inline: usize) -> bool {
        let is_specifier = |&at: &usize| self.keyword(at).is_some();
        let specifiers = || (0..inline).rev().take_while(is_specifier).chain((inline..).take_while(is_specifier));
        let has = |wanted| specifiers().any(|at| self.keyword(at) == Some(wanted));
        if !has(K::Static) || has(K::Constexpr) {
            return false;
        }
        let mut steps = std::iter::successors(Some(inline), |&at| self.step(self.after_attributes(at)));
        let ends_name =
            |&at: &usize| matches!(self.punctuator(at), Some(P::LeftParen | P::Assign | P::LeftBrace | P::Semicolon));
        steps.find(ends_name).is_none_or(|at| {
            !self.is(at, P::LeftParen) || self.identifier(at - 1).is_none() || self.is(at + 1, P::Star)
        })
    }
}
