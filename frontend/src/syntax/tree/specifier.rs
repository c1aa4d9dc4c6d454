//! What stands before a declarator: attributes, modifiers and the type.

use super::*;

/// The attributes that change meaning. The parser drops the hints.
#[derive(Clone, Copy, Debug)]
pub enum Attribute<'a> {
    /// `alignas(x)` or `aligned(x)`, with `x` a type or a value; `None` asks for the greatest useful alignment.
    Aligned(Option<TemplateArgument<'a>>),
    Packed,
    NoUniqueAddress,
    NoReturn,
    AlwaysInline,
    NoInline,
    NoSanitize,
    Cold,
    Weak,
    Used,
    Constructor,
    Destructor,
    /// `init_priority(n)`, or the argument of `constructor` or `destructor`.
    Priority(TemplateArgument<'a>),
    /// `mode(__DI__)`, by its size in bytes.
    Mode(u8),
    AbiTag(&'a [Spelling]),
    Visibility(&'a [Spelling]),
    AsmLabel(&'a [Spelling]),
    Section(&'a [Spelling]),
    /// A `weakref` without a target leaves that to an `alias` beside it.
    Alias(crate::program::AliasKind, &'a [Spelling]),
    Cleanup(&'a Expr<'a>),
    Optimize(&'a [Spelling], Span),
    GnuInline,
    ReturnsTwice,
    MsStruct,
    MayAlias,
    /// `mode(__TF__)` and its like, for a real or a complex type.
    FloatMode(crate::program::Type),
    VectorSize(&'a Expr<'a>),
    /// The concept in `Concept auto`.
    Constrained(&'a Path<'a>),
    /// The operand of `explicit(...)`.
    ExplicitIf(TokenRange),
    /// One that g++ does not know.
    Unknown(Name, Span),
}

bitflags::bitflags! {
    /// The specifiers that do not name a type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u16 {
        const TYPEDEF = 1;
        const STATIC = 1 << 1;
        const EXTERN = 1 << 2;
        const THREAD_LOCAL = 1 << 3;
        const MUTABLE = 1 << 4;
        const INLINE = 1 << 5;
        const CONSTEXPR = 1 << 6;
        const VIRTUAL = 1 << 7;
        const EXPLICIT = 1 << 8;
        const FRIEND = 1 << 9;
        /// One of the others, or a qualifier, is written twice.
        const REPEATED = 1 << 10;
        /// It comes with `CONSTEXPR`.
        const CONSTEVAL = 1 << 11;
        const CONSTINIT = 1 << 12;
        /// An explicit object parameter.
        const THIS = 1 << 13;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Specifiers<'a> {
    pub modifiers: Modifiers,
    pub qualifiers: Qualifiers,
    /// Absent for constructors, destructors, conversion functions and deduction guides.
    pub ty: Option<TypeSpecifier<'a>>,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

impl<'a> Specifiers<'a> {
    pub fn explicit_condition(&self) -> Option<TokenRange> {
        self.attributes
            .iter()
            .find_map(|each| if let Attribute::ExplicitIf(range) = *each { Some(range) } else { None })
    }

    /// The concept before its `auto`.
    pub fn concept(&self) -> Option<&'a Path<'a>> {
        self.attributes
            .iter()
            .find_map(|each| if let Attribute::Constrained(concept) = *each { Some(concept) } else { None })
    }

    pub fn defines_type(&self) -> bool {
        matches!(
            self.ty,
            Some(
                TypeSpecifier::Class(ClassSpecifier { body: Some(_), .. })
                    | TypeSpecifier::Enum(EnumSpecifier { enumerators: Some(_), .. })
            )
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub enum TypeSpecifier<'a> {
    /// `void`, `unsigned long` and the like, already combined.
    Builtin(crate::program::Type),
    Named(&'a Path<'a>),
    Auto,
    DecltypeAuto,
    Decltype(&'a Expr<'a>),
    /// `__typeof__`, of an expression or a type.
    Typeof(TemplateArgument<'a>),
    Trait(TypeTrait, &'a TypeId<'a>),
    Class(&'a ClassSpecifier<'a>),
    Enum(&'a EnumSpecifier<'a>),
}

/// A class definition, or without a body an elaborated name such as `struct stat`.
#[derive(Clone, Copy, Debug)]
pub struct ClassSpecifier<'a> {
    pub key: ClassKey,
    pub name: Option<&'a Path<'a>>,
    pub is_final: bool,
    pub bases: &'a [BaseSpecifier<'a>],
    pub body: Option<TokenRange>,
    /// Those after the key and those right after the closing brace.
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct BaseSpecifier<'a> {
    pub name: &'a Path<'a>,
    pub access: Option<Access>,
    pub is_virtual: bool,
    pub is_expansion: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct EnumSpecifier<'a> {
    pub name: Option<&'a Path<'a>>,
    pub is_scoped: bool,
    pub underlying: Option<&'a Specifiers<'a>>,
    pub enumerators: Option<&'a [Enumerator<'a>]>,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub name: Identifier,
    pub value: Option<&'a Expr<'a>>,
}
