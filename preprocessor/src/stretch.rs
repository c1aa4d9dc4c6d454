//! Tokens that lie side by side in memory, and so can be read without asking whose each one is.

use crate::library::{self, PackedToken};
use crate::token::{Token, TokenKind};

#[derive(Clone, Copy)]
pub enum Stretch<'a> {
    /// The unit's own, with how far the partner of each is.
    Own(&'a [Token], &'a [i32]),
    Borrowed(&'a [PackedToken]),
}

impl Stretch<'_> {
    pub(crate) fn len(self) -> usize {
        match self {
            Stretch::Own(tokens, _) => tokens.len(),
            Stretch::Borrowed(tokens) => tokens.len(),
        }
    }

    #[inline]
    pub fn kind(self, at: usize) -> Option<TokenKind> {
        match self {
            Stretch::Own(tokens, _) => tokens.get(at).map(|token| token.kind),
            Stretch::Borrowed(tokens) => tokens.get(at).copied().map(library::kind),
        }
    }

    /// Zero for all but a bracket.
    #[inline]
    pub(crate) fn to_partner(self, at: usize) -> isize {
        match self {
            Stretch::Own(_, distances) => distances.get(at).map_or(0, |&distance| distance as isize),
            Stretch::Borrowed(tokens) => tokens.get(at).copied().map_or(0, library::to_partner),
        }
    }
}
