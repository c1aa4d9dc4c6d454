//! Expressions.

use super::*;

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// The index of the first token.
    pub position: u32,
    pub span: Span,
}

impl<'a> Expr<'a> {
    pub fn unparenthesized(&self) -> &Expr<'a> {
        if let ExprKind::Parenthesized(inner) = self.kind { inner.unparenthesized() } else { self }
    }

    /// Only a name can be moved from implicitly, not a cast that gives the same object [expr.prim.id.unqual].
    pub fn is_name(&self) -> bool {
        matches!(self.unparenthesized().kind, ExprKind::Name(_))
    }

    /// A token that tells this operation from every other with the same operator.
    pub fn operator_position(&self) -> u32 {
        if let ExprKind::Binary(_, _, right) = self.kind { right.position - 1 } else { self.position }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Number(Spelling),
    Character(Spelling),
    String(&'a [Spelling]),
    Bool(bool),
    Nullptr,
    /// `__null`, for which `NULL` stands.
    GnuNull,
    /// An `asm` statement.
    Assembly(&'a Assembly<'a>),
    This,
    Name(&'a Path<'a>),
    Parenthesized(&'a Expr<'a>),
    Prefix(Operator, &'a Expr<'a>),
    Postfix(Operator, &'a Expr<'a>),
    /// Also assignments, the comma, `.*`, `->*` and subscripts.
    Binary(Operator, &'a Expr<'a>, &'a Expr<'a>),
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    /// The callee may be a `Name` that turns out to be a type.
    Call(&'a Expr<'a>, &'a [Expr<'a>]),
    /// `T(arguments)` or `T{arguments}`.
    Construct(&'a Specifiers<'a>, Initializer<'a>),
    Member {
        object: &'a Expr<'a>,
        is_arrow: bool,
        name: &'a Path<'a>,
    },
    /// The operand of a C-style cast is `Braced` in a compound literal.
    Cast(CastKind, &'a TypeId<'a>, &'a Expr<'a>),
    Sizeof(TemplateArgument<'a>),
    SizeofPack(&'a Path<'a>),
    Alignof(TemplateArgument<'a>),
    Typeid(TemplateArgument<'a>),
    Noexcept(&'a Expr<'a>),
    New(&'a New<'a>),
    Delete {
        is_global: bool,
        is_array: bool,
        operand: &'a Expr<'a>,
    },
    Throw(Option<&'a Expr<'a>>),
    Yield(&'a Expr<'a>),
    Lambda(&'a Lambda<'a>),
    /// `requires (parameters) { requirements }`
    Requires(&'a FunctionSuffix<'a>, &'a [Requirement]),
    Braced(&'a [Expr<'a>]),
    /// `.name = value`, as an element of `Braced`.
    Designated(Identifier, &'a Expr<'a>),
    /// `element...`, in a list of arguments or elements.
    Expansion(&'a Expr<'a>),
    /// `(left op ... op right)`, with at least one of the two.
    Fold {
        operator: Operator,
        left: Option<&'a Expr<'a>>,
        right: Option<&'a Expr<'a>>,
    },
    Trait(TypeTrait, &'a [TemplateArgument<'a>]),
    VaArg(&'a Expr<'a>, &'a TypeId<'a>),
    ConvertVector(&'a Expr<'a>, &'a TypeId<'a>),
    BitCast(&'a TypeId<'a>, &'a Expr<'a>),
    /// The designator is made of `Name`, `Member` and subscripts.
    Offsetof(&'a TypeId<'a>, &'a Expr<'a>),
    /// GNU's `({ ... })`.
    Statements(TokenRange),
}

#[derive(Clone, Copy, Debug)]
pub enum Requirement {
    /// An expression, or a name after `typename`. The result is the concept after `->`.
    Valid { operand: TokenRange, is_noexcept: bool, result: Option<TokenRange> },
    /// `requires constraint;`
    Nested(TokenRange),
}

#[derive(Clone, Copy, Debug)]
pub struct New<'a> {
    pub is_global: bool,
    pub placement: &'a [Expr<'a>],
    pub ty: &'a TypeId<'a>,
    pub initializer: Option<Initializer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lambda<'a> {
    pub default_capture: Option<CaptureMode>,
    pub captures: &'a [Capture<'a>],
    pub template_parameters: &'a [TemplateParameter<'a>],
    pub suffix: Option<&'a FunctionSuffix<'a>>,
    /// `mutable`, `static`, `constexpr` and `consteval`.
    pub modifiers: Modifiers,
    pub body: TokenRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    Copy,
    Reference,
}

/// `this` is a capture by reference and `*this` one by copy, both without a name.
#[derive(Clone, Copy, Debug)]
pub struct Capture<'a> {
    pub name: Option<Identifier>,
    pub mode: CaptureMode,
    pub initializer: Option<Initializer<'a>>,
    pub is_expansion: bool,
    pub span: Span,
}
