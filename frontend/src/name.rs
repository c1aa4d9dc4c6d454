//! Interned identifiers.

use std::borrow::{Borrow, Cow};
use std::hash::{Hash, Hasher};

use cranelift_entity::{EntityRef, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::keyword::{KEYWORD_SPELLINGS, Keyword};

/// An identifier. Two names of one [`Names`] are equal exactly when their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);
entity_impl!(Name);

impl Name {
    /// The keyword spelled so. Keywords are interned first, which makes this an index test.
    pub fn keyword(self) -> Option<Keyword> {
        KEYWORD_SPELLINGS.get(self.index()).map(|&(_, keyword)| keyword)
    }
}

impl Default for Name {
    fn default() -> Self {
        Name::EMPTY
    }
}

/// Declares constants of [`Name`]. A text may stand in the list once, and not be a keyword.
macro_rules! known_names {
    ($($constant:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant,)* }

        const KNOWN_TEXTS: &[&str] = &[$($text,)*];

        impl Name {
            $(pub const $constant: Name = Name(KEYWORD_SPELLINGS.len() as u32 + Known::$constant as u32);)*
        }
    };
}

known_names! {
    EMPTY = "",
    DEFINED = "defined",
    VA_ARGS = "__VA_ARGS__",
    VA_OPT = "__VA_OPT__",
    AND = "and",
    AND_EQ = "and_eq",
    BITAND = "bitand",
    BITOR = "bitor",
    COMPL = "compl",
    NOT = "not",
    NOT_EQ = "not_eq",
    OR = "or",
    OR_EQ = "or_eq",
    XOR = "xor",
    XOR_EQ = "xor_eq",
    STD = "std",
    MAIN = "main",
    BEGIN = "begin",
    END = "end",
    GET = "get",
    VALUE = "value",
    TYPE = "type",
    FINAL = "final",
    OVERRIDE = "override",
    INITIALIZER_LIST = "initializer_list",
    TUPLE_SIZE = "tuple_size",
    TUPLE_ELEMENT = "tuple_element",
    TYPE_INFO = "type_info",
}

/// A text that hashes as its bytes do, so that the lexer can look a word up without validating it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Text(Cow<'static, str>);

impl Borrow<[u8]> for Text {
    fn borrow(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_bytes().hash(state);
    }
}

/// The table of all names of a translation unit.
#[derive(Clone, Debug)]
pub struct Names {
    texts: IndexSet<Text, FxBuildHasher>,
}

impl Names {
    /// Enough for a program that includes a few standard headers never to grow the table.
    const INITIAL_CAPACITY: usize = 3500;

    pub fn new() -> Self {
        let mut texts = IndexSet::with_capacity_and_hasher(Self::INITIAL_CAPACITY, FxBuildHasher);
        texts.extend(KEYWORD_SPELLINGS.iter().map(|&(text, _)| Text(text.into())));
        texts.extend(KNOWN_TEXTS.iter().map(|&text| Text(text.into())));
        debug_assert_eq!(texts.len(), KEYWORD_SPELLINGS.len() + KNOWN_TEXTS.len(), "a known name is listed twice");
        Names { texts }
    }

    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| Name::new(self.texts.insert_full(Text(text.to_owned().into())).0))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_bytes(text.as_bytes())
    }

    pub(crate) fn find_bytes(&self, text: &[u8]) -> Option<Name> {
        self.texts.get_index_of(text).map(Name::new)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.texts[name.index()].0
    }
}

impl Default for Names {
    fn default() -> Self {
        Names::new()
    }
}
