//! Attributes and GNU's decorations, which may stand almost anywhere. They are taken out ahead of the grammar, and
//! each node then takes those that lay among its tokens.

use smallvec::SmallVec;

use super::Adapter;
use crate::attribute::{self, Meaning, Vendor};
use crate::program::{AliasKind, Type};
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
        is_inside
            && !self.is_keyword(index - 1, Keyword::Extension)
            && matches!(self.punctuator(index - 1), None | Some(RightParen | RightBracket))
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
            Some(_) => self.attribute_list(start + 3, Vendor::Gnu, &mut found),
            None if self.is_keyword(start + 2, Keyword::Using) => {
                self.attribute_list(start + 5, self.vendor(start + 3), &mut found)
            }
            None => self.attribute_list(start + 2, Vendor::Standard, &mut found),
        }
        if !found.is_empty() {
            let mut position = self.skip_attributes(end);
            // In `using name [[attribute]] = type`, they are the type's.
            let is_alias =
                self.is(position, Punctuator::Assign) && self.is_keyword(start.saturating_sub(2), Keyword::Using);
            position += u32::from(is_alias);
            self.attributes.extend(found.into_iter().map(|attribute| (position, attribute)));
        }
    }

    /// [dcl.attr.grammar]
    fn attribute_list(&mut self, start: u32, usual: Vendor, found: &mut SmallVec<[Attribute<'a>; 2]>) {
        let mut index = start;
        while !self.is_boundary(index) {
            let is_scoped = self.is(index + 1, Punctuator::ColonColon);
            let (vendor, name) = if is_scoped { (self.vendor(index), index + 2) } else { (usual, index) };
            match attribute::meaning(vendor, self.attribute_word(name)) {
                Some(meaning) => {
                    found.extend(self.attribute(meaning, name));
                    if matches!(meaning, Meaning::InitPriority | Meaning::Constructor | Meaning::Destructor) {
                        found.extend(self.attribute_argument(name + 1).map(Attribute::Priority));
                    }
                }
                None => {
                    let span = self.build.span(index, name + 1);
                    found.extend(self.identifier_at(name).map(|name| Attribute::Unknown(name, span)));
                }
            }
            index = self.find(index, Punctuator::Comma);
            index += u32::from(!self.is_boundary(index));
        }
    }

    fn vendor(&self, namespace: u32) -> Vendor {
        Vendor::of_namespace(self.attribute_word(namespace))
    }

    fn attribute(&mut self, meaning: Meaning, index: u32) -> Option<Attribute<'a>> {
        let open = index + 1;
        let text = || if self.is(open, Punctuator::LeftParen) { self.strings(open + 1) } else { &[] };
        Some(match meaning {
            Meaning::Hint | Meaning::InitPriority => return None,
            Meaning::Unsupported => return self.refuse_attribute(index),
            Meaning::Aligned => self.alignment(open),
            Meaning::Packed => Attribute::Packed,
            Meaning::MayAlias => Attribute::MayAlias,
            Meaning::MsStruct => Attribute::MsStruct,
            Meaning::NoUniqueAddress => Attribute::NoUniqueAddress,
            Meaning::NoReturn => Attribute::NoReturn,
            Meaning::ReturnsTwice => Attribute::ReturnsTwice,
            Meaning::AlwaysInline => Attribute::AlwaysInline,
            Meaning::GnuInline => Attribute::GnuInline,
            Meaning::NoInline => Attribute::NoInline,
            Meaning::NoSanitize => Attribute::NoSanitize,
            Meaning::Cold => Attribute::Cold,
            Meaning::Weak => Attribute::Weak,
            Meaning::Used => Attribute::Used,
            Meaning::Constructor => Attribute::Constructor,
            Meaning::Destructor => Attribute::Destructor,
            Meaning::Visibility => Attribute::Visibility(text()),
            Meaning::Section => Attribute::Section(text()),
            Meaning::Alias => Attribute::Alias(AliasKind::Definition, text()),
            Meaning::WeakReference => Attribute::Alias(AliasKind::WeakReference, text()),
            Meaning::IndirectFunction => Attribute::Alias(AliasKind::Resolver, text()),
            Meaning::AbiTag => Attribute::AbiTag(self.string_list(open + 1)),
            Meaning::Optimize => Attribute::Optimize(self.string_list(open + 1), self.build.span(index, open)),
            Meaning::Cleanup => match self.attribute_argument(open) {
                Some(TemplateArgument::Value(function)) => Attribute::Cleanup(function),
                _ => return self.refuse_attribute(index),
            },
            Meaning::VectorSize => match self.attribute_argument(open) {
                Some(TemplateArgument::Value(size)) => Attribute::VectorSize(size),
                _ => return self.refuse_attribute(index),
            },
            Meaning::Mode if let Some(ty) = floating_mode(attribute::bare(self.attribute_word(open + 1))) => {
                Attribute::FloatMode(ty)
            }
            Meaning::Mode => Attribute::Mode(match attribute::bare(self.attribute_word(open + 1)) {
                "QI" | "byte" => 1,
                "HI" => 2,
                "SI" => 4,
                "DI" | "word" | "unwind_word" | "pointer" => 8,
                "TI" => 16,
                _ => return self.refuse_attribute(index),
            }),
        })
    }

    fn attribute_word(&self, index: u32) -> &str {
        match self.kind(index) {
            TokenKind::Identifier(name) => self.oracle.names().text(name),
            TokenKind::Keyword(keyword) => keyword.text(),
            _ => "",
        }
    }

    fn refuse_attribute(&mut self, index: u32) -> Option<Attribute<'a>> {
        let name = attribute::bare(self.attribute_word(index));
        self.fail(index, format!("this use of the attribute '{name}' is not supported"));
        None
    }

    fn alignment(&mut self, open: u32) -> Attribute<'a> {
        Attribute::Aligned(self.attribute_argument(open))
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

fn floating_mode(name: &str) -> Option<Type> {
    let (format, shape) = name.split_at_checked(1)?;
    let formats = [("S", Type::FLOAT), ("D", Type::DOUBLE), ("X", Type::LONG_DOUBLE), ("T", Type::FLOAT128)];
    let (_, real) = formats.into_iter().find(|&(letter, _)| letter == format)?;
    match shape {
        "F" => Some(real),
        "C" => Some(real.complex()),
        _ => None,
    }
}
