//! Attributes and GNU's decorations, which may stand almost anywhere. They are taken out ahead of the grammar, and
//! each node then takes those that lay among its tokens.

use smallvec::SmallVec;

use super::Adapter;
use crate::syntax::terminal::{Goal, Parsed};
use crate::syntax::tree::{Attribute, TemplateArgument};
use crate::token::{Keyword, Punctuator, Spelling, TokenKind};

impl<'a> Adapter<'a, '_> {
    /// The end of the attribute or decoration that begins at `index`, if one does.
    #[inline(always)]
    pub(super) fn attribute_end(&self, index: u32) -> Option<u32> {
        use Keyword::{Alignas, Asm, Attribute, Extension, Register, Restrict};
        let may_begin = matches!(
            self.kind(index),
            TokenKind::Keyword(Alignas | Asm | Attribute | Extension | Register | Restrict)
                | TokenKind::Punctuator(Punctuator::LeftBracket)
        );
        if may_begin { self.decoration_end(index) } else { None }
    }

    fn decoration_end(&self, index: u32) -> Option<u32> {
        let has_operand = || self.is(index + 1, Punctuator::LeftParen);
        match self.kind(index) {
            TokenKind::Keyword(Keyword::Extension | Keyword::Restrict | Keyword::Register) => Some(index + 1),
            TokenKind::Keyword(Keyword::Attribute | Keyword::Alignas) if has_operand() => Some(self.after(index + 1)),
            TokenKind::Keyword(Keyword::Asm) if has_operand() && self.follows_declarator(index) => {
                Some(self.after(index + 1))
            }
            TokenKind::Punctuator(Punctuator::LeftBracket) if self.is(index + 1, Punctuator::LeftBracket) => {
                Some(self.after(index))
            }
            _ => None,
        }
    }

    /// Tells the label in `int f() asm("g")` from inline assembly.
    fn follows_declarator(&self, index: u32) -> bool {
        use Punctuator::{RightBracket, RightParen};
        let is_inside = index > self.unit_start;
        is_inside && matches!(self.punctuator(index - 1), None | Some(RightParen | RightBracket))
    }

    pub(super) fn skip_attributes(&self, start: u32) -> u32 {
        let mut index = start;
        while let Some(end) = self.attribute_end(index) {
            index = end;
        }
        index
    }

    /// Keeps those attributes among the tokens `start..end` that change meaning.
    #[inline(never)]
    pub(super) fn collect_attributes(&mut self, start: u32, end: u32) {
        let mut found: SmallVec<[Attribute<'a>; 2]> = SmallVec::new();
        match self.keyword(start) {
            Some(Keyword::Alignas) => found.push(self.alignment(start + 1)),
            Some(Keyword::Asm) => found.push(Attribute::AsmLabel(self.strings(start + 2))),
            Some(Keyword::Extension | Keyword::Restrict | Keyword::Register) => {}
            keyword => {
                let mut index = start + if keyword.is_some() { 3 } else { 2 };
                while index < end && !self.is_boundary(index) {
                    found.extend(self.attribute(index));
                    found.extend(self.priority(index));
                    index = self.after(index);
                }
            }
        }
        if !found.is_empty() {
            let position = self.skip_attributes(end);
            self.attributes.extend(found.into_iter().map(|attribute| (position, attribute)));
        }
    }

    fn attribute(&mut self, index: u32) -> Option<Attribute<'a>> {
        let open = index + 1;
        Some(match self.bare_word(index)? {
            "aligned" => self.alignment(open),
            "packed" => Attribute::Packed,
            "no_unique_address" => Attribute::NoUniqueAddress,
            "noreturn" => Attribute::NoReturn,
            "always_inline" => Attribute::AlwaysInline,
            "noinline" => Attribute::NoInline,
            "cold" => Attribute::Cold,
            "weak" => Attribute::Weak,
            "used" => Attribute::Used,
            "constructor" => Attribute::Constructor,
            "destructor" => Attribute::Destructor,
            "visibility" => Attribute::Visibility(self.string_list(open + 1)),
            "abi_tag" => Attribute::AbiTag(self.string_list(open + 1)),
            "mode" => Attribute::Mode(match self.bare_word(open + 1)? {
                "QI" | "byte" => 1,
                "HI" => 2,
                "SI" => 4,
                "DI" | "word" | "pointer" => 8,
                "TI" => 16,
                _ => return self.refuse_attribute(index),
            }),
            "vector_size" | "cleanup" | "alias" | "ifunc" | "naked" | "ms_abi" => return self.refuse_attribute(index),
            _ => return None,
        })
    }

    /// An identifier without the underscores of `__packed__`.
    fn bare_word(&self, index: u32) -> Option<&str> {
        Some(self.oracle.names().text(self.identifier_at(index)?).trim_matches('_'))
    }

    fn refuse_attribute(&mut self, index: u32) -> Option<Attribute<'a>> {
        self.fail(index, format!("this use of the attribute '{}' is not supported", self.bare_word(index)?));
        None
    }

    fn alignment(&mut self, open: u32) -> Attribute<'a> {
        Attribute::Aligned(self.attribute_argument(open))
    }

    fn priority(&mut self, index: u32) -> Option<Attribute<'a>> {
        let has_priority = matches!(self.bare_word(index)?, "init_priority" | "constructor" | "destructor");
        has_priority.then(|| self.attribute_argument(index + 1))?.map(Attribute::Priority)
    }

    fn attribute_argument(&mut self, open: u32) -> Option<TemplateArgument<'a>> {
        if !self.is(open, Punctuator::LeftParen) || self.is(open + 1, Punctuator::RightParen) {
            return None;
        }
        self.run_inside(Goal::Argument, open).and_then(Parsed::arguments)?.first().copied()
    }

    /// `"one", "two"`
    fn string_list(&self, start: u32) -> &'a [Spelling] {
        let starts = std::iter::successors(Some(start), |&at| self.is(at + 1, Punctuator::Comma).then_some(at + 2));
        self.build.arena.alloc_slice_copy(&starts.flat_map(|at| self.strings(at)).copied().collect::<Vec<_>>())
    }

    /// Takes the attributes that stand just before the token `start`, or anywhere after it.
    #[inline]
    pub(super) fn take_attributes(&mut self, start: u32) -> &'a [Attribute<'a>] {
        if self.attributes.is_empty() {
            return &[];
        }
        let first = self.attributes.partition_point(|&(position, _)| position < start);

        self.build.arena.alloc_slice_fill_iter(self.attributes.drain(first..).map(|(_, attribute)| attribute))
    }
}
