//! The actions for specifiers, and for the classes, enumerations and namespaces that they and declarations name.

use super::Adapter;
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::syntax::build::{Lead, Sequence};
use crate::syntax::memo::Word;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::{
    ClassSpecifier, Declaration, DeclarationKind, EnumSpecifier, Enumerator, Id, Identifier, Modifiers, Path,
    Specifiers, TokenRange, TypeSpecifier,
};
use crate::token::Keyword;

impl<'a> Adapter<'a, '_> {
    pub fn specifiers(
        &mut self,
        start: u32,
        (sequence, ty): (Sequence, Option<&TypeSpecifier<'a>>),
        end: u32,
    ) -> &'a Specifiers<'a> {
        let span = self.build.span(start, end);
        let builtin = sequence.builtin().unwrap_or_else(|message| {
            self.fail_with(Diagnostic::error(span, message));
            None
        });
        let (modifiers, qualifiers) = (sequence.modifiers, sequence.qualifiers);
        let ty = ty.copied().or(builtin.map(TypeSpecifier::Builtin));
        let attributes = self.take_attributes(start);
        self.build.keep(Specifiers { modifiers, qualifiers, ty, attributes, span })
    }

    pub fn type_name(&mut self, name: &'a Path<'a>) -> &'a TypeSpecifier<'a> {
        if let Some(Word::Contextual(message)) = name.as_identifier().and_then(|name| self.memo.word(name))
            && self.classify(name, name.position) == Some(NameClass::Unknown)
        {
            self.fail(name.position, message);
        }
        self.build.keep(TypeSpecifier::from(name))
    }

    pub fn identifier(&mut self, path: &Path<'a>) -> &'a Identifier {
        let name = path.as_identifier().unwrap_or_else(|| {
            self.fail_with(Diagnostic::error(path.span, "expected a plain identifier"));
            Default::default()
        });
        self.build.keep(Identifier { name, position: path.position, span: path.span })
    }

    pub fn expect_virtual(&mut self, at: u32, modifier: Modifiers) {
        if modifier != Modifiers::VIRTUAL {
            self.fail_expecting("the name of a base class", at);
        }
    }

    /// The name in the head of a class or an enumeration that is being defined.
    pub fn defined_name(&mut self, name: &'a Path<'a>, end: u32) -> &'a Path<'a> {
        self.enter_scope_of(name, end);
        self.declare_path(name, if self.is_under_template_head() { NameClass::TypeTemplate } else { NameClass::Type });
        name
    }

    pub fn class(
        &mut self,
        start: u32,
        head: &ClassSpecifier<'a>,
        body: Option<TokenRange>,
        end: u32,
    ) -> &'a TypeSpecifier<'a> {
        let (attributes, span) = (self.take_attributes(start + 1), self.build.span(start, end));
        self.build.keep(TypeSpecifier::Class(self.build.keep(ClassSpecifier { body, attributes, span, ..*head })))
    }

    pub fn enumeration(
        &mut self,
        start: u32,
        head: &EnumSpecifier<'a>,
        enumerators: Option<&'a [Enumerator<'a>]>,
        end: u32,
    ) -> &'a TypeSpecifier<'a> {
        if head.is_scoped
            && let Some([first, ..]) = enumerators
        {
            self.shadows.leave(first.name.position);
        }
        let (attributes, span) = (self.take_attributes(start + 1), self.build.span(start, end));
        self.build.keep(TypeSpecifier::Enum(self.build.keep(EnumSpecifier { enumerators, attributes, span, ..*head })))
    }

    /// `enum E : int;`
    pub fn opaque_enumeration(&mut self, start: u32, head: &EnumSpecifier<'a>, end: u32) -> &'a Declaration<'a> {
        let ty = self.enumeration(start, head, None, end);
        let specifiers = self.specifiers(start, (Sequence::default(), Some(ty)), end);
        self.build.declaration(start, self.build.simple(Lead { specifiers, declarators: None }), end)
    }

    pub fn namespace(
        &mut self,
        start: u32,
        is_inline: bool,
        path: Option<&'a Path<'a>>,
        body: TokenRange,
        end: u32,
    ) -> &'a Declaration<'a> {
        let mut names = bumpalo::collections::Vec::new_in(self.build.arena);
        if let Some(path) = path {
            let mut start = path.position;
            if is_inline && !path.qualifiers.is_empty() {
                self.fail(start, "in a nested name, 'inline' goes before the inner one: 'namespace a::inline b'");
            }
            for segment in path.qualifiers.iter().chain([&path.last]) {
                let is_marked = self.is_keyword(start, Keyword::Inline);
                let position = start + u32::from(is_marked);
                match segment.id {
                    Id::Identifier(name) if segment.arguments.is_none() && !path.is_global => {
                        names.push((Identifier { name, position, span: segment.span }, is_inline || is_marked));
                    }
                    _ => self.fail_expecting("the name of a namespace", position),
                }
                start = position + 2;
            }
        } else {
            let unnamed =
                Identifier { name: Name::EMPTY, position: body.start, span: self.build.span(start, body.start) };
            names.push((unnamed, is_inline));
        }
        let (names, attributes) = (names.into_bump_slice(), self.take_attributes(start));
        self.build.declaration(start, DeclarationKind::Namespace { names, attributes, body }, end)
    }
}
