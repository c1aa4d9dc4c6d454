//! The tokens that the preprocessor hands to the parser.

use cranelift_entity::{PrimaryMap, entity_impl};

pub use crate::keyword::Keyword;
use crate::name::{Name, Names};
use crate::source::Span;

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

/// All tokens of a translation unit. The last is `End`, and the brackets balance: where the source's do not, the
/// preprocessor reports an error and `End` is the only token.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    pub(crate) tokens: Vec<Token>,
    /// For each bracket the index of its partner, and for any other token its own.
    pub(crate) partners: Vec<u32>,
    pub(crate) spellings: Spellings,
    /// Each change of `#pragma pack`, by the index of the first token that it governs.
    pub(crate) packing: Vec<(u32, Option<u8>)>,
}

impl Tokens {
    pub fn as_slice(&self) -> &[Token] {
        &self.tokens
    }

    /// The token at `index`, or `End` past the last.
    pub fn get(&self, index: usize) -> Token {
        let end = Token { kind: TokenKind::End, span: Span::default() };
        self.tokens.get(index).or(self.tokens.last()).copied().unwrap_or(end)
    }

    /// The index of the bracket that pairs with the one at `index`, in either direction.
    pub fn matching(&self, index: usize) -> usize {
        self.partners.get(index).map_or(index, |&partner| partner as usize)
    }

    pub fn spelling(&self, spelling: Spelling) -> &[u8] {
        self.spellings.get(spelling)
    }

    /// The greatest alignment that `#pragma pack` allows at a token.
    pub fn pack_at(&self, index: usize) -> Option<u8> {
        let changes = self.packing.partition_point(|&(first, _)| first as usize <= index);
        self.packing[..changes].last().and_then(|&(_, alignment)| alignment)
    }

    /// A token as it is written, for messages.
    pub fn text(&self, kind: TokenKind, names: &Names) -> String {
        match kind {
            TokenKind::Identifier(name) => names.text(name).to_owned(),
            TokenKind::Keyword(keyword) => keyword.text().to_owned(),
            TokenKind::Punctuator(punctuator) => punctuator.text().to_owned(),
            TokenKind::Number(spelling) | TokenKind::Character(spelling) | TokenKind::String(spelling) => {
                String::from_utf8_lossy(self.spelling(spelling)).into_owned()
            }
            TokenKind::End => "end of input".to_owned(),
        }
    }
}

impl std::ops::Index<usize> for Tokens {
    type Output = Token;

    fn index(&self, index: usize) -> &Token {
        &self.tokens[index]
    }
}
