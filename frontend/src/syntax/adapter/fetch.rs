//! Makes the next terminal of the next tokens.

use super::Adapter;
use crate::name::Name;
use crate::operator::{CastKind, Operator};
use crate::program::{Access, ClassKey};
use crate::syntax::memo::{MODULES, Word};
use crate::syntax::terminal::{Marker, Terminal, operator_of, specifier_of};
use crate::syntax::tree::{Attribute, ExprKind, Modifiers, TokenRange};
use crate::token::{Keyword, Punctuator, Spelling, TokenKind};

impl<'a> Adapter<'a, '_> {
    /// The next terminal with its first token and its end.
    pub(super) fn fetch(&mut self) -> Option<(u32, Terminal<'a>, u32)> {
        loop {
            let start = self.position;
            if self.planned.last().is_some_and(|planned| planned.tokens.start == start)
                && let Some(planned) = self.planned.pop()
            {
                self.position = planned.tokens.end;
                return Some((start, planned.terminal, self.position));
            }
            if let Some(end) = self.attribute_end(start) {
                self.collect_attributes(start, end);
                self.position = end;
                continue;
            }
            self.position += 1;
            let terminal = match self.kind(start) {
                TokenKind::Identifier(name) => self.fetch_identifier(start, name),
                TokenKind::Punctuator(punctuator) => self.fetch_punctuator(start, punctuator),
                TokenKind::Keyword(keyword) => self.fetch_keyword(start, keyword),
                TokenKind::Number(spelling) => self.literal(start, ExprKind::Number(spelling)),
                TokenKind::Character(spelling) => self.literal(start, ExprKind::Character(spelling)),
                TokenKind::String(_) => self.fetch_strings(start),
                TokenKind::End => {
                    self.position = start;
                    return None;
                }
            };
            if self.memo.standard < 2020 || !self.take_placeholder_constraint(terminal) {
                return Some((start, terminal, self.position));
            }
        }
    }

    /// Takes the next token along with the one being fetched, if `is_wanted`.
    fn take_if(&mut self, is_wanted: bool) -> bool {
        self.position += u32::from(is_wanted);
        is_wanted
    }

    fn literal(&self, start: u32, kind: ExprKind<'a>) -> Terminal<'a> {
        Terminal::Literal(self.build.expression(start, kind, start + 1))
    }

    #[inline(never)]
    fn fetch_strings(&mut self, start: u32) -> Terminal<'a> {
        let pieces = self.strings(start);
        self.position = start + pieces.len() as u32;
        Terminal::String(self.build.expression(start, ExprKind::String(pieces), self.position))
    }

    /// Adjacent string literals.
    pub(super) fn strings(&self, start: u32) -> &'a [Spelling] {
        let spelling = |index| if let TokenKind::String(spelling) = self.kind(index) { Some(spelling) } else { None };
        bumpalo::collections::Vec::from_iter_in((start..).map_while(spelling), self.build.arena).into_bump_slice()
    }

    fn fetch_identifier(&mut self, start: u32, name: Name) -> Terminal<'a> {
        if self.is_after_parameters && self.depth == 0 && (name == Name::OVERRIDE || name == Name::FINAL) {
            return Terminal::Marker(if name == Name::FINAL { Marker::Final } else { Marker::Override });
        }
        match self.memo.word(name) {
            Some(Word::Trait(question)) if self.is(start + 1, Punctuator::LeftParen) => {
                return if question.yields_type() {
                    Terminal::TypeTrait(question)
                } else {
                    Terminal::ValueTrait(question)
                };
            }
            Some(Word::Reserved(message)) => self.fail(start, message),
            Some(Word::Trait(_) | Word::Contextual(_)) | None => {}
        }
        self.fetch_name(start)
    }

    fn fetch_punctuator(&mut self, start: u32, punctuator: Punctuator) -> Terminal<'a> {
        use Punctuator as P;
        match punctuator {
            P::LeftParen | P::LeftBracket | P::LeftBrace => self.depth += 1,
            P::RightParen | P::RightBracket | P::RightBrace => self.depth = self.depth.saturating_sub(1),
            P::Semicolon if self.depth == 0 => self.finish(),
            P::Greater | P::GreaterGlued if self.is_in_angles() => {
                self.angles.pop();
                return Terminal::Marker(Marker::CloseAngle);
            }
            P::GreaterGlued if self.take_if(self.is(start + 1, P::Greater)) => {
                return Terminal::Binary(Operator::ShiftRight);
            }
            P::Dot | P::Arrow => return Terminal::MemberAccess(punctuator == P::Arrow),
            P::Tilde if self.object.is_some() => return self.fetch_name(start),
            P::ColonColon => {
                return match self.keyword(start + 1) {
                    Some(keyword @ (Keyword::New | Keyword::Delete)) => {
                        self.position += 1;
                        self.fetch_allocation(keyword, true)
                    }
                    _ => self.fetch_name(start),
                };
            }
            P::Comma | P::Assign | P::Star | P::Ampersand | P::AndAnd | P::Less | P::Bang | P::Tilde => {}
            _ => match operator_of(punctuator) {
                Some(operator @ (Operator::Plus | Operator::Minus)) => return Terminal::Sign(operator),
                Some(operator @ (Operator::Increment | Operator::Decrement)) => return Terminal::Step(operator),
                Some(operator) if operator.is_assignment() => return Terminal::CompoundAssignment(operator),
                Some(operator) => return Terminal::Binary(operator),
                None => {}
            },
        }
        Terminal::Punctuator(punctuator)
    }

    #[inline(never)]
    fn fetch_keyword(&mut self, start: u32, keyword: Keyword) -> Terminal<'a> {
        use Keyword as K;
        let next = start + 1;
        match keyword {
            K::True | K::False => self.literal(start, ExprKind::Bool(keyword == K::True)),
            K::Nullptr => self.literal(start, ExprKind::Nullptr),
            K::Null => self.literal(start, ExprKind::GnuNull),
            K::Real => Terminal::Sign(Operator::Real),
            K::Imaginary => Terminal::Sign(Operator::Imaginary),
            K::Public => Terminal::Access(Access::Public),
            K::Protected => Terminal::Access(Access::Protected),
            K::Private => Terminal::Access(Access::Private),
            K::StaticCast => Terminal::NamedCast(CastKind::Static),
            K::DynamicCast => Terminal::NamedCast(CastKind::Dynamic),
            K::ConstCast => Terminal::NamedCast(CastKind::Const),
            K::ReinterpretCast => Terminal::NamedCast(CastKind::Reinterpret),
            K::Class => self.fetch_class_key(start, ClassKey::Class),
            K::Struct => self.fetch_class_key(start, ClassKey::Struct),
            K::Union => self.fetch_class_key(start, ClassKey::Union),
            K::Enum => self.fetch_enum_key(),
            K::New | K::Delete => self.fetch_allocation(keyword, false),
            K::Decltype if self.is_decltype_auto(start) => {
                self.position = self.after(next);
                Terminal::Marker(Marker::DecltypeAuto)
            }
            K::Decltype | K::Typename | K::Operator => self.fetch_name(start),
            K::Template if self.object.is_some() => self.fetch_name(start),
            K::Template if !self.is(next, Punctuator::Less) => Terminal::Instantiate(false),
            K::Extern if self.take_if(self.is_keyword(next, K::Template)) => Terminal::Instantiate(true),
            K::Extern if matches!(self.kind(next), TokenKind::String(_)) => self.fetch_linkage(),
            K::Inline if self.is_keyword(next, K::Namespace) => Terminal::Marker(Marker::InlineNamespace),
            K::Sizeof if self.take_if(self.is(next, Punctuator::Ellipsis)) => Terminal::Marker(Marker::SizeofPack),
            K::Noexcept if self.is(next, Punctuator::LeftParen) => Terminal::Marker(Marker::NoexceptOf),
            K::This if self.starts_object_parameter(start) => Terminal::Modifier(Modifiers::THIS),
            K::Explicit if self.is(next, Punctuator::LeftParen) => {
                self.position = self.after(next);
                self.attributes
                    .push((start, Attribute::ExplicitIf(TokenRange { start: next + 1, end: self.position - 1 })));
                Terminal::Modifier(Modifiers::EXPLICIT)
            }
            K::Throw if self.ends_operand(next) => Terminal::Marker(Marker::Rethrow),
            K::Asm if let Some(assembly) = self.assembly(start) => self.literal(start, ExprKind::Assembly(assembly)),
            K::Export if self.memo.standard < 2020 => {
                self.fail(start, MODULES);
                Terminal::Keyword(keyword)
            }
            _ => specifier_of(keyword).unwrap_or(Terminal::Keyword(keyword)),
        }
    }

    fn ends_operand(&self, index: u32) -> bool {
        use Punctuator::{Colon, Comma, Semicolon};
        self.is_boundary(index) || matches!(self.punctuator(index), Some(Semicolon | Comma | Colon))
    }

    fn fetch_linkage(&mut self) -> Terminal<'a> {
        let language = self.strings(self.position).first().map(|&spelling| self.build.tokens.spelling(spelling));
        if !matches!(language, Some(b"\"C\"" | b"\"C++\"")) {
            self.fail(self.position, "the language of a linkage specification must be \"C\" or \"C++\"");
        }
        self.position += 1;
        Terminal::Linkage(language == Some(b"\"C\""))
    }

    fn fetch_allocation(&mut self, keyword: Keyword, is_global: bool) -> Terminal<'a> {
        if keyword == Keyword::New {
            self.plan_new_type();
            return Terminal::New(is_global);
        }
        // The reason in `= delete("reason")` is seen where a diagnostic quotes the declaration.
        if self.is(self.position, Punctuator::LeftParen) && !self.strings(self.position + 1).is_empty() {
            self.position = self.after(self.position);
        }
        let is_array =
            self.is(self.position, Punctuator::LeftBracket) && self.closer(self.position) == self.position + 1;
        self.position += if is_array { 2 } else { 0 };
        Terminal::Delete((is_global, is_array))
    }

    /// Where the name after a class key or `enum` ends, if there is one.
    fn tag_end(&mut self, start: u32) -> u32 {
        let start = self.skip_attributes(start);
        if self.starts_name(start) { self.peek_name(start).end } else { start }
    }

    fn fetch_class_key(&mut self, start: u32, key: ClassKey) -> Terminal<'a> {
        let name_end = self.tag_end(self.position);
        let is_final = self.identifier_at(name_end) == Some(Name::FINAL);
        let next = self.punctuator(name_end + u32::from(is_final));
        let is_trailing_return = self.is(start.wrapping_sub(1), Punctuator::Arrow);
        if is_trailing_return || !matches!(next, Some(Punctuator::LeftBrace | Punctuator::Colon)) {
            return Terminal::ClassKey(key);
        }
        if is_final {
            self.plan(Terminal::Marker(Marker::Final), name_end, name_end + 1);
        }
        self.definition_end = Some(self.after(self.find(name_end, Punctuator::LeftBrace)));
        Terminal::ClassHead(key)
    }

    fn fetch_enum_key(&mut self) -> Terminal<'a> {
        let is_scoped = self.take_if(matches!(self.keyword(self.position), Some(Keyword::Class | Keyword::Struct)));
        let name_end = self.tag_end(self.position);
        match self.punctuator(name_end) {
            Some(Punctuator::LeftBrace) => {
                self.definition_end = Some(self.after(name_end));
                Terminal::EnumHead(is_scoped)
            }
            // `enum E : 3` is a bit-field.
            Some(Punctuator::Colon) if !self.is_literal(name_end + 1) => Terminal::EnumHead(is_scoped),
            _ => Terminal::EnumKey(is_scoped),
        }
    }
}
