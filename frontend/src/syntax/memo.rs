//! What the parser remembers about a translation unit's tokens from one call to the next.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::name::{Name, Names};
use crate::type_trait::TypeTrait;

#[derive(Debug)]
pub struct Memo {
    words: FxHashMap<Name, Word>,
    /// The year of the language standard.
    pub(super) standard: u32,
    /// Where each `if` of an `else if` chain ends. Finding that anew for each would be quadratic.
    pub(super) chain_ends: RefCell<FxHashMap<u32, u32>>,
    /// By the start of a unit, the token before which its `;` or `:` was reported missing.
    pub(super) missing_terminators: RefCell<FxHashMap<u32, u32>>,
}

/// An identifier that means something to the parser.
#[derive(Clone, Copy, Debug)]
pub(super) enum Word {
    Trait(TypeTrait),
    /// A keyword of a feature outside the subset, with the message that refuses it.
    Reserved(&'static str),
    /// The same, but also a good name for a variable in C++17.
    Contextual(&'static str),
}

pub(super) const MODULES: &str = "modules need -std=c++20";

const UNSUPPORTED: &[(&[&str], Word)] = &[
    (&["co_await", "co_return", "co_yield"], Word::Reserved("coroutines need -std=c++20")),
    (&["_Generic"], Word::Reserved("C's '_Generic' is not supported")),
    (&["__label__"], Word::Reserved("local labels are not supported")),
    (&["concept", "requires"], Word::Contextual("concepts need -std=c++20")),
    (&["import", "module"], Word::Contextual(MODULES)),
    (&["consteval"], Word::Contextual("'consteval' needs -std=c++20")),
    (&["constinit"], Word::Contextual("'constinit' needs -std=c++20")),
];

impl Memo {
    pub fn new(names: &mut Names, standard: u32) -> Self {
        let traits = TypeTrait::ALL.iter().map(|&question| (question.text(), Word::Trait(question)));
        let traits = traits.chain([("__is_same_as", Word::Trait(TypeTrait::IsSame))]);
        let unsupported = UNSUPPORTED.iter().flat_map(|&(texts, word)| texts.iter().map(move |&text| (text, word)));
        let words = traits.chain(unsupported).map(|(text, word)| (names.intern(text), word)).collect();
        Memo { words, standard, chain_ends: RefCell::default(), missing_terminators: RefCell::default() }
    }

    pub(super) fn word(&self, name: Name) -> Option<Word> {
        self.words.get(&name).copied()
    }
}
