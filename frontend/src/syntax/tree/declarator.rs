//! Declarators, with their parameters and initialisers.

use super::*;

/// A type without a name. `new T[n]` keeps `[n]` as its last derivation.
#[derive(Clone, Copy, Debug)]
pub struct TypeId<'a> {
    pub specifiers: Specifiers<'a>,
    pub derivations: &'a [Derivation<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    pub name: DeclaratorName<'a>,
    /// Applied first to last to the specifiers' type: `int *f()` is `Pointer`, `Function`.
    pub derivations: &'a [Derivation<'a>],
    /// `...` stands before the name, or where the name would be.
    pub is_pack: bool,
    pub is_override: bool,
    pub is_final: bool,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

impl Declarator<'_> {
    pub fn has_explicit_object(&self) -> bool {
        matches!(self.derivations.last(), Some(Derivation::Function(suffix)) if suffix.has_explicit_object())
    }

    pub fn identifier(&self) -> Option<Identifier> {
        if let DeclaratorName::Path(path) = self.name { path.last_identifier() } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum DeclaratorName<'a> {
    Abstract,
    Path(&'a Path<'a>),
    Bindings(&'a [Identifier]),
}

#[derive(Clone, Copy, Debug)]
pub enum Derivation<'a> {
    Pointer(Qualifiers),
    LvalueReference,
    RvalueReference,
    MemberPointer(&'a Path<'a>, Qualifiers),
    Array(Option<&'a Expr<'a>>),
    Function(&'a FunctionSuffix<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionSuffix<'a> {
    /// `(void)` is kept as written.
    pub parameters: &'a [Parameter<'a>],
    pub is_variadic: bool,
    pub qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
    pub exceptions: ExceptionSpecification,
    pub trailing_return: Option<&'a TypeId<'a>>,
    /// The requires-clause after the declarator, without its keyword.
    pub constraint: Option<TokenRange>,
}

impl FunctionSuffix<'_> {
    /// `()`
    pub const EMPTY: Self = FunctionSuffix {
        parameters: &[],
        is_variadic: false,
        qualifiers: Qualifiers::empty(),
        ref_qualifier: RefQualifier::None,
        exceptions: ExceptionSpecification::Unspecified,
        trailing_return: None,
        constraint: None,
    };

    pub fn has_explicit_object(&self) -> bool {
        self.parameters.first().is_some_and(|first| first.specifiers.modifiers.contains(Modifiers::THIS))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExceptionSpecification {
    Unspecified,
    /// `noexcept` or `throw()`
    Noexcept,
    /// The expression between the parentheses of `noexcept(...)`.
    NoexceptIf(TokenRange),
    /// The types between the parentheses of `throw(A, B)`.
    Dynamic(TokenRange),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
    /// An initialiser clause, without the `=`.
    pub default: Option<TokenRange>,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    /// `= clause`, where the clause may be an `ExprKind::Braced`.
    Copy(&'a Expr<'a>),
    /// `{...}`: always an `ExprKind::Braced`.
    List(&'a Expr<'a>),
    Parenthesized(&'a [Expr<'a>]),
    /// After a declarator in a class: the clause after `=` (which covers `= 0`), or `{...}` with its braces.
    Deferred {
        clause: TokenRange,
        has_equals: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator<'a> {
    pub declarator: Declarator<'a>,
    pub bit_width: Option<&'a Expr<'a>>,
    pub initializer: Option<Initializer<'a>>,
}
