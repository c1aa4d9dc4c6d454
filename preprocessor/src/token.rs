//! The tokens that the preprocessor hands to the parser.

use cranelift_entity::{PrimaryMap, entity_impl};

pub use crate::keyword::Keyword;
use crate::name::Name;
use crate::source::Span;
pub use crate::stretch::Stretch;
pub use crate::tokens::Tokens;

/// A token from a macro's body carries the span of the outermost invocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Identifier(Name),
    Keyword(Keyword),
    Punctuator(Punctuator),
    Number(Spelling),
    Character(Spelling),
    String(Spelling),
    End,
}

/// The source text of a literal, with prefix, quotes and suffix. See [`Tokens::spelling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spelling(u32);
entity_impl!(Spelling);

macro_rules! punctuators {
    ($($(#[$doc:meta])* $punctuator:ident = $text:literal,)*) => {
        /// An operator or punctuator [lex.operators]. Digraphs and words such as `and` are folded into these.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Punctuator { $($(#[$doc])* $punctuator,)* }

        impl Punctuator {
            pub const ALL: &[Punctuator] = &[$(Punctuator::$punctuator,)*];

            pub const fn text(self) -> &'static str {
                match self { $(Punctuator::$punctuator => $text,)* }
            }
        }
    };
}

punctuators! {
    LeftParen = "(",
    RightParen = ")",
    LeftBracket = "[",
    RightBracket = "]",
    LeftBrace = "{",
    RightBrace = "}",
    Semicolon = ";",
    Colon = ":",
    ColonColon = "::",
    Comma = ",",
    Question = "?",
    Dot = ".",
    DotStar = ".*",
    Ellipsis = "...",
    Arrow = "->",
    ArrowStar = "->*",
    Plus = "+",
    Minus = "-",
    Star = "*",
    Slash = "/",
    Percent = "%",
    Caret = "^",
    Ampersand = "&",
    Pipe = "|",
    Tilde = "~",
    Bang = "!",
    Assign = "=",
    PlusAssign = "+=",
    MinusAssign = "-=",
    StarAssign = "*=",
    SlashAssign = "/=",
    PercentAssign = "%=",
    CaretAssign = "^=",
    AmpersandAssign = "&=",
    PipeAssign = "|=",
    ShiftLeftAssign = "<<=",
    ShiftRightAssign = ">>=",
    Equal = "==",
    NotEqual = "!=",
    Less = "<",
    Greater = ">",
    /// The first half of `>>`; a `Greater` follows. Split, so that it can close two template argument lists.
    GreaterGlued = ">",
    LessEqual = "<=",
    GreaterEqual = ">=",
    Spaceship = "<=>",
    ShiftLeft = "<<",
    /// Only in the preprocessor: [`Tokens`] holds `GreaterGlued`, `Greater` instead.
    ShiftRight = ">>",
    AndAnd = "&&",
    OrOr = "||",
    PlusPlus = "++",
    MinusMinus = "--",
    /// Only in the preprocessor.
    Hash = "#",
    /// Only in the preprocessor.
    HashHash = "##",
}

/// The texts of literals, end to end in one buffer.
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    bytes: Vec<u8>,
    ranges: PrimaryMap<Spelling, (u32, u32)>,
}

impl Spellings {
    pub fn add(&mut self, text: &[u8]) -> Spelling {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(text);
        self.ranges.push((start, self.bytes.len() as u32))
    }

    pub fn get(&self, spelling: Spelling) -> &[u8] {
        let (start, end) = self.ranges[spelling];
        &self.bytes[start as usize..end as usize]
    }
}
