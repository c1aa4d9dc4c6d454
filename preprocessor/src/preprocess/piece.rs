//! Preprocessing tokens, called pieces here to tell them from the parser's tokens.

use crate::name::{Name, Names};
use crate::source::Span;
use crate::token::{Punctuator, Spelling, Spellings, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Identifier(Name),
    Punctuator(Punctuator),
    Number(Spelling),
    Character(Spelling),
    String(Spelling),
    /// Text that is no token. It is an error only if it reaches the parser.
    Stray(Spelling),
    /// A pragma that concerns a later phase, as the text after `#pragma`.
    Pragma(Spelling),
    /// A run of the lean library's tokens. Its span is the start of their header.
    Run(u32),
    /// The `#` that starts a directive.
    Directive,
    /// The end of a macro's replacement: past it, the macro expands again.
    EndOfMacro(Name),
    /// The end of a file, of a directive or of a macro's argument.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub kind: Kind,
    pub span: Span,
    pub after_space: bool,
    /// A macro's name that was met inside its own replacement, and so never expands [cpp.rescan]/2.
    pub painted: bool,
}

impl Piece {
    pub fn new(kind: Kind, span: Span) -> Self {
        Piece { kind, span, after_space: false, painted: false }
    }

    pub fn is(&self, punctuator: Punctuator) -> bool {
        self.kind == Kind::Punctuator(punctuator)
    }

    pub fn text<'a>(&self, names: &'a Names, spellings: &'a Spellings) -> &'a [u8] {
        match self.kind {
            Kind::Identifier(name) => names.text(name).as_bytes(),
            Kind::Punctuator(punctuator) => punctuator.text().as_bytes(),
            Kind::Number(text) | Kind::Character(text) | Kind::String(text) | Kind::Stray(text) => spellings.get(text),
            Kind::Pragma(_) | Kind::Run(_) | Kind::Directive | Kind::EndOfMacro(_) | Kind::End => b"",
        }
    }
}

/// What a word that is no macro is to the parser.
#[inline]
pub(super) fn word_kind(name: Name, standard: u32) -> TokenKind {
    match name.keyword().filter(|keyword| standard >= 2020 || !keyword.is_since_cxx20()) {
        Some(keyword) => TokenKind::Keyword(keyword),
        None => named_operator(name).map_or(TokenKind::Identifier(name), TokenKind::Punctuator),
    }
}

/// The operator that a word such as `and` stands for [lex.digraph].
#[inline]
pub(super) fn named_operator(name: Name) -> Option<Punctuator> {
    Some(match name {
        Name::AND => Punctuator::AndAnd,
        Name::AND_EQ => Punctuator::AmpersandAssign,
        Name::BITAND => Punctuator::Ampersand,
        Name::BITOR => Punctuator::Pipe,
        Name::COMPL => Punctuator::Tilde,
        Name::NOT => Punctuator::Bang,
        Name::NOT_EQ => Punctuator::NotEqual,
        Name::OR => Punctuator::OrOr,
        Name::OR_EQ => Punctuator::PipeAssign,
        Name::XOR => Punctuator::Caret,
        Name::XOR_EQ => Punctuator::CaretAssign,
        _ => return None,
    })
}
