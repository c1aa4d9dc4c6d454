//! Interned identifiers.

use std::hash::BuildHasher;

use cranelift_entity::{EntityRef, entity_impl};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::keyword::{KEYWORD_SPELLINGS, Keyword};

/// An identifier. Two names of one [`Names`] are equal exactly when their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);
entity_impl!(Name);

impl Name {
    /// The keyword spelled so. Keywords are interned first, which makes this an index test.
    #[inline]
    pub fn keyword(self) -> Option<Keyword> {
        KEYWORD_SPELLINGS.get(self.index()).map(|&(_, keyword)| keyword)
    }

    pub(crate) fn of_keyword(keyword: Keyword) -> Name {
        KEYWORD_SPELLINGS.iter().position(|&(_, known)| known == keyword).map_or(Name::EMPTY, Name::new)
    }

    /// Whether an attribute of this name makes a declaration define a symbol that nothing refers to.
    pub(crate) fn is_emitting_attribute(self) -> bool {
        (Name::USED..=Name::RESERVED_IFUNC).contains(&self)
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
    IMPORT = "import",
    MODULE = "module",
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
    BAD_EXCEPTION = "bad_exception",

    USED = "used",
    RESERVED_USED = "__used__",
    CONSTRUCTOR = "constructor",
    RESERVED_CONSTRUCTOR = "__constructor__",
    DESTRUCTOR = "destructor",
    RESERVED_DESTRUCTOR = "__destructor__",
    ALIAS = "alias",
    RESERVED_ALIAS = "__alias__",
    IFUNC = "ifunc",
    RESERVED_IFUNC = "__ifunc__",
}

/// The table of all names of a translation unit.
#[derive(Clone, Debug)]
pub struct Names {
    /// The first names, which were numbered when glassc was built.
    fixed: FixedNames,
    /// The texts of the others, end to end.
    buffer: String,
    ranges: Vec<(u32, u32)>,
    /// The names of either kind that have been interned.
    short: FxHashMap<ShortText, Name>,
    long: FxHashMap<Box<[u8]>, Name>,
}

/// A table of names that is used where it lies in the binary.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixedNames {
    pub texts: &'static str,
    /// Where each text starts, and where the last one ends.
    pub bounds: &'static [u16],
    /// An open hash table. Each name stands there plus one, under the tag of its text.
    pub slots: &'static [[u16; 2]],
}

impl FixedNames {
    /// The tag of a text, by which few are compared in vain, and the slots in which it is sought, in order.
    pub fn probes(text: &[u8], slot_count: usize) -> (u16, impl Iterator<Item = usize> + use<>) {
        let hash = FxBuildHasher.hash_one(text);
        let first = ((u64::from(hash as u32) * slot_count as u64) >> 32) as usize;
        ((hash >> 32) as u16, (first..slot_count).chain(0..first))
    }

    fn count(&self) -> usize {
        self.bounds.len().saturating_sub(1)
    }

    fn text(&self, index: usize) -> &'static str {
        &self.texts[self.bounds[index].into()..self.bounds[index + 1].into()]
    }

    fn find(&self, text: &[u8]) -> Option<Name> {
        let (tag, slots) = Self::probes(text, self.slots.len());
        for slot in slots {
            let [its_tag, number] = self.slots[slot];
            let index = usize::from(number).checked_sub(1)?;
            if its_tag == tag && self.text(index).as_bytes() == text {
                return Some(Name::new(index));
            }
        }
        None
    }
}

/// Up to 15 bytes and their count. Nearly every name fits, and is then hashed and compared as two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ShortText(u64, u64);

impl ShortText {
    /// The first `length` bytes of `text`. It is quickest if `text` goes on after them.
    #[inline]
    fn new(text: &[u8], length: usize) -> Option<ShortText> {
        if length >= 16 {
            return None;
        }
        let bytes = text.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..text.len()].copy_from_slice(text);
            padded
        });
        let bits = u128::from_le_bytes(bytes) & ((1 << (8 * length)) - 1);
        Some(ShortText(bits as u64, (bits >> 64) as u64 | (length as u64) << 56))
    }
}

impl Names {
    /// Enough for a program that includes a few standard headers never to grow the table.
    const INITIAL_CAPACITY: usize = 3500;

    pub fn new() -> Self {
        let mut names = Names::after(FixedNames::default());
        for (index, text) in KEYWORD_SPELLINGS.iter().map(|(text, _)| text).chain(KNOWN_TEXTS).enumerate() {
            let name = names.intern(text);
            debug_assert_eq!(name.index(), index, "'{text}' is listed twice");
        }
        names
    }

    /// `fixed` starts with the names that a new table has.
    pub(crate) fn after(fixed: FixedNames) -> Self {
        Names {
            fixed,
            buffer: String::with_capacity(Self::INITIAL_CAPACITY * 12),
            ranges: Vec::with_capacity(Self::INITIAL_CAPACITY),
            short: FxHashMap::with_capacity_and_hasher(Self::INITIAL_CAPACITY, FxBuildHasher),
            long: FxHashMap::with_capacity_and_hasher(Self::INITIAL_CAPACITY / 4, FxBuildHasher),
        }
    }

    pub fn intern(&mut self, text: &str) -> Name {
        self.intern_prefix(text.as_bytes(), text.len())
    }

    /// Interns the first `length` bytes of `text`, which are UTF-8.
    #[inline(always)]
    pub(crate) fn intern_prefix(&mut self, text: &[u8], length: usize) -> Name {
        self.find_prefix(text, length).unwrap_or_else(|| self.add(text, length))
    }

    /// The texts of all names, in the order of their numbers.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.fixed.count() + self.ranges.len()).map(|index| self.text(Name::new(index)))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_prefix(text.as_bytes(), text.len()).or_else(|| self.fixed.find(text.as_bytes()))
    }

    pub fn text(&self, name: Name) -> &str {
        let Some(index) = name.index().checked_sub(self.fixed.count()) else { return self.fixed.text(name.index()) };
        let (start, end) = self.ranges[index];
        &self.buffer[start as usize..end as usize]
    }

    #[inline(always)]
    fn find_prefix(&self, text: &[u8], length: usize) -> Option<Name> {
        match ShortText::new(text, length) {
            Some(short) => self.short.get(&short).copied(),
            None => self.long.get(&text[..length]).copied(),
        }
    }

    #[inline(never)]
    fn add(&mut self, text: &[u8], length: usize) -> Name {
        let name = self.fixed.find(&text[..length]).unwrap_or_else(|| {
            let start = self.buffer.len() as u32;
            self.buffer.push_str(std::str::from_utf8(&text[..length]).unwrap_or_default());
            self.ranges.push((start, self.buffer.len() as u32));
            Name::new(self.fixed.count() + self.ranges.len() - 1)
        });
        match ShortText::new(text, length) {
            Some(short) => self.short.insert(short, name),
            None => self.long.insert(text[..length].into(), name),
        };
        name
    }
}

impl Default for Names {
    fn default() -> Self {
        Names::new()
    }
}
