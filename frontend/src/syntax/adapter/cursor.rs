//! Looking at tokens ahead, without fetching them.

use super::Adapter;
use crate::name::Name;
use crate::syntax::memo::Word;
use crate::token::{Keyword, Punctuator, TokenKind};

impl Adapter<'_, '_> {
    #[inline]
    pub(super) fn kind(&self, index: u32) -> TokenKind {
        if index >= self.end {
            return TokenKind::End;
        }
        self.stretch.kind(index.wrapping_sub(self.stretch_start) as usize).unwrap_or_else(|| self.far_kind(index))
    }

    #[cold]
    fn far_kind(&self, index: u32) -> TokenKind {
        self.build.tokens.kind(index as usize)
    }

    pub(super) fn punctuator(&self, index: u32) -> Option<Punctuator> {
        if let TokenKind::Punctuator(punctuator) = self.kind(index) { Some(punctuator) } else { None }
    }

    pub(super) fn keyword(&self, index: u32) -> Option<Keyword> {
        if let TokenKind::Keyword(keyword) = self.kind(index) { Some(keyword) } else { None }
    }

    pub(super) fn identifier_at(&self, index: u32) -> Option<Name> {
        if let TokenKind::Identifier(name) = self.kind(index) { Some(name) } else { None }
    }

    pub(super) fn word(&self, index: u32) -> Option<Word> {
        self.memo.word(self.identifier_at(index)?)
    }

    pub(super) fn is(&self, index: u32, punctuator: Punctuator) -> bool {
        self.punctuator(index) == Some(punctuator)
    }

    pub(super) fn is_keyword(&self, index: u32, keyword: Keyword) -> bool {
        self.keyword(index) == Some(keyword)
    }

    pub(super) fn is_identifier(&self, index: u32) -> bool {
        self.identifier_at(index).is_some()
    }

    pub(super) fn is_literal(&self, index: u32) -> bool {
        matches!(self.kind(index), TokenKind::Number(_) | TokenKind::Character(_) | TokenKind::String(_))
    }

    /// Whether the token cannot continue an expression, but can begin one.
    pub(super) fn is_plain_operand(&self, index: u32) -> bool {
        self.is_identifier(index) || self.is_literal(index)
    }

    pub(super) fn is_closing_angle(&self, index: u32) -> bool {
        matches!(self.punctuator(index), Some(Punctuator::Greater | Punctuator::GreaterGlued))
    }

    /// Whether the token is a closing bracket or the end.
    pub(super) fn is_boundary(&self, index: u32) -> bool {
        use Punctuator::{RightBrace, RightBracket, RightParen};
        matches!(self.kind(index), TokenKind::End | TokenKind::Punctuator(RightParen | RightBracket | RightBrace))
    }

    /// The partner of an opening bracket; for any other token, itself.
    pub(super) fn closer(&self, open: u32) -> u32 {
        (self.build.tokens.matching(open as usize) as u32).max(open)
    }

    /// The next token outside whatever bracket opens at `index`.
    pub(super) fn after(&self, index: u32) -> u32 {
        self.closer(index) + 1
    }

    /// The tokens from `start` up to a boundary, without those inside brackets.
    pub(super) fn level(&self, start: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(start), |&index| Some(self.after(index)))
            .take_while(|&index| !self.is_boundary(index))
    }

    /// The first token from `start`, outside brackets, that is `wanted` or a boundary.
    pub(super) fn find(&self, start: u32, wanted: Punctuator) -> u32 {
        let mut index = start;
        while !self.is_boundary(index) && !self.is(index, wanted) {
            index = self.after(index);
        }
        index
    }
}
