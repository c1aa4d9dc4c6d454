//! The untyped tree of one declaration, statement or expression.
//!
//! A tree records what was written and nothing that was looked up, so one tree serves every instantiation of a
//! template. Whatever can be parsed only once its scope exists stays a [`TokenRange`].

mod declaration;
mod declarator;
mod expression;
mod specifier;
mod statement;

pub use self::declaration::*;
pub use self::declarator::*;
pub use self::expression::*;
pub use self::specifier::*;
pub use self::statement::*;
use crate::name::Name;
use crate::operator::{CastKind, Operator};
use crate::program::{Access, ClassKey, Qualifiers, RefQualifier};
use crate::source::Span;
use crate::token::Spelling;
use crate::type_trait::TypeTrait;

/// Tokens still to be parsed, as indices with `end` excluded. For a block, class or namespace these are the tokens
/// between the braces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TokenRange {
    pub start: u32,
    pub end: u32,
}

impl TokenRange {
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

/// A name with its qualifiers and template arguments: `::a::b<int>::c`.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    pub is_global: bool,
    pub has_typename: bool,
    pub qualifiers: &'a [Segment<'a>],
    pub last: Segment<'a>,
    /// The index of the first token. Lookup sees only what was declared before it.
    pub position: u32,
    pub span: Span,
}

impl Path<'_> {
    pub fn is_qualified(&self) -> bool {
        self.is_global || !self.qualifiers.is_empty()
    }

    /// The name after the last `::`, if it is a plain one.
    pub fn last_identifier(&self) -> Option<Identifier> {
        let Id::Identifier(name) = self.last.id else { return None };
        Some(Identifier { name, position: self.position, span: self.last.span })
    }

    /// The identifier, if that is all there is.
    pub fn as_identifier(&self) -> Option<Name> {
        match self.last.id {
            Id::Identifier(name) if !self.is_qualified() && self.last.arguments.is_none() => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    /// `template` stands before it.
    pub has_template: bool,
    pub id: Id<'a>,
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
    pub span: Span,
}

impl<'a> Segment<'a> {
    pub fn plain(id: Id<'a>, span: Span) -> Self {
        Segment { has_template: false, id, arguments: None, span }
    }
}

/// A constructor is named by an `Identifier` in a declaration that has no type specifier.
#[derive(Clone, Copy, Debug)]
pub enum Id<'a> {
    Identifier(Name),
    Operator(Operator),
    Conversion(&'a TypeId<'a>),
    Destructor(Name),
    /// `operator""_suffix`
    Literal(Name),
    /// `decltype(e)`, as the first qualifier or as a base class.
    Decltype(&'a Expr<'a>),
}

/// Between `<` and `>`, a name on its own may be a `Type` or a `Value`, whatever it names.
#[derive(Clone, Copy, Debug)]
pub enum TemplateArgument<'a> {
    Type(&'a TypeId<'a>),
    Value(&'a Expr<'a>),
    /// `argument...`
    Expansion(&'a TemplateArgument<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub name: Name,
    /// The index of its token.
    pub position: u32,
    pub span: Span,
}
