//! The lean library as the binary holds it: its headers' tokens and their index, made when glassc is built.
//!
//! A unit borrows the tokens of the headers that it includes, and never copies them. Their macros are already replaced,
//! so those of a program cannot reach them.

use crate::name::{FixedNames, Name};
use crate::outline::Key;
use crate::source::Span;
use crate::token::{Punctuator, Spelling, Token, TokenKind};

/// The standards for which the headers are prepared. A later one gets the last.
pub const EDITIONS: [u32; 6] = [1998, 2011, 2014, 2017, 2020, 2023];

/// The folder of the parts that are written on standard names alone, and so serve with the system's headers too.
pub const PORTABLE: &str = "glassc/portable/";

#[derive(Debug)]
pub struct Library {
    pub names: FixedNames,
    /// The literals, each followed by a newline.
    pub spellings: &'static str,
    /// Sorted by name.
    pub headers: &'static [Header],
    pub runs: &'static [Run],
}

#[derive(Debug)]
pub struct Header {
    pub name: &'static str,
    pub text: &'static [u8],
    /// What including it does, under each of the [`EDITIONS`].
    pub steps: [&'static [Step]; EDITIONS.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One of the library's runs.
    Tokens(u32),
    /// Another of its headers, and the offsets of the name in the `#include`.
    Include(u32, [u32; 2]),
    /// The offset of a directive whose effect depends on the system, or outlasts the header.
    Directive(u32),
}

/// The tokens between two directives. Their brackets balance.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub tokens: &'static [PackedToken],
    /// Sorted by their first token.
    pub entries: &'static [PackedEntry],
}

impl Library {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.headers.binary_search_by_key(&name, |header| header.name).ok()
    }
}

impl Header {
    pub fn steps_under(&self, standard: u32) -> &'static [Step] {
        self.steps[EDITIONS.iter().rposition(|&edition| edition <= standard).unwrap_or(0)]
    }
}

/// A token's kind in one word, and its place in its header in another.
pub type PackedToken = [u8; 8];

const TAG_BITS: u32 = 3;
const PUNCTUATOR_BITS: u32 = 8;
const LENGTH_BITS: u32 = 12;

/// `to_partner` leads from a bracket to the one that pairs with it.
pub fn pack(Token { kind, span }: Token, to_partner: i32) -> PackedToken {
    let (tag, value) = match kind {
        TokenKind::Identifier(name) => (0, name.as_u32()),
        TokenKind::Keyword(keyword) => (1, Name::of_keyword(keyword).as_u32()),
        TokenKind::Punctuator(punctuator) => (2, (to_partner << PUNCTUATOR_BITS) as u32 | punctuator as u32),
        TokenKind::Number(spelling) => (3, spelling.as_u32()),
        TokenKind::Character(spelling) => (4, spelling.as_u32()),
        TokenKind::String(spelling) => (5, spelling.as_u32()),
        TokenKind::End => (6, 0),
    };
    let place = span.start << LENGTH_BITS | (span.end - span.start).min((1 << LENGTH_BITS) - 1);
    (u64::from(place) << 32 | u64::from(value << TAG_BITS | tag)).to_le_bytes()
}

#[inline]
pub(crate) fn kind(token: PackedToken) -> TokenKind {
    let word = u64::from_le_bytes(token) as u32;
    let value = word >> TAG_BITS;
    match word % (1 << TAG_BITS) {
        0 => TokenKind::Identifier(Name::from_u32(value)),
        1 => Name::from_u32(value).keyword().map_or(TokenKind::End, TokenKind::Keyword),
        2 => TokenKind::Punctuator(Punctuator::ALL[value as usize % (1 << PUNCTUATOR_BITS)]),
        3 => TokenKind::Number(Spelling::from_u32(value)),
        4 => TokenKind::Character(Spelling::from_u32(value)),
        5 => TokenKind::String(Spelling::from_u32(value)),
        _ => TokenKind::End,
    }
}

/// `base` is the offset at which the token's header starts in this unit.
#[inline]
pub(crate) fn unpack(token: PackedToken, base: u32) -> Token {
    let place = (u64::from_le_bytes(token) >> 32) as u32;
    let start = base + (place >> LENGTH_BITS);
    Token { kind: kind(token), span: Span { start, end: start + place % (1 << LENGTH_BITS) } }
}

#[inline]
pub(crate) fn to_partner(token: PackedToken) -> isize {
    let word = u64::from_le_bytes(token) as i32;
    if word & ((1 << TAG_BITS) - 1) == 2 { (word >> (TAG_BITS + PUNCTUATOR_BITS)) as isize } else { 0 }
}

/// One key of one declaration.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub start: u32,
    pub end: u32,
    pub key: Key,
}

pub type PackedEntry = [u8; 16];

impl Entry {
    pub fn pack(self) -> PackedEntry {
        (u128::from(self.key.0) << 64 | u128::from(self.end) << 32 | u128::from(self.start)).to_le_bytes()
    }

    /// `first` is the index of the first token of the entry's run.
    #[inline]
    pub(crate) fn unpack(entry: PackedEntry, first: u32) -> Entry {
        let bits = u128::from_le_bytes(entry);
        Entry { start: first + bits as u32, end: first + (bits >> 32) as u32, key: Key((bits >> 64) as u64) }
    }
}
