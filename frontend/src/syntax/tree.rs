//! The untyped tree of one declaration, statement or expression.
//!
//! A tree records what was written and nothing that was looked up, so one tree serves every instantiation of a
//! template. Whatever can be parsed only once its scope exists stays a [`TokenRange`].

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

    /// The identifier, if that is all there is.
    /// The name after the last `::`, if it is a plain one.
    pub fn last_identifier(&self) -> Option<Identifier> {
        let Id::Identifier(name) = self.last.id else { return None };
        Some(Identifier { name, position: self.position, span: self.last.span })
    }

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

#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub name: Name,
    /// The index of its token.
    pub position: u32,
    pub span: Span,
}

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

#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub kind: DeclarationKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclarationKind<'a> {
    Empty,
    Simple {
        specifiers: Specifiers<'a>,
        declarators: &'a [InitDeclarator<'a>],
    },
    Function {
        specifiers: Specifiers<'a>,
        declarator: Declarator<'a>,
        definition: Definition,
    },
    Alias {
        name: Identifier,
        ty: &'a TypeId<'a>,
        /// The token after the type, from which the name is declared.
        end: u32,
    },
    Using(&'a [UsingDeclarator<'a>]),
    UsingNamespace(&'a Path<'a>),
    UsingEnum(&'a Path<'a>),
    Concept {
        name: Identifier,
        constraint: TokenRange,
    },
    Namespace {
        /// Each with whether it is `inline`: several for `namespace a::b`, and an empty one for an unnamed namespace.
        names: &'a [(Identifier, bool)],
        attributes: &'a [Attribute<'a>],
        body: TokenRange,
    },
    /// `asm("...");` outside a function.
    Assembly(&'a [Spelling]),
    NamespaceAlias {
        name: Identifier,
        target: &'a Path<'a>,
    },
    LinkageBlock {
        is_c: bool,
        body: TokenRange,
    },
    Linkage {
        is_c: bool,
        declaration: &'a Declaration<'a>,
    },
    StaticAssert {
        condition: &'a Expr<'a>,
        message: &'a [Spelling],
    },
    Access(Access),
    /// `tokens` are those of the declaration.
    Export {
        declaration: &'a Declaration<'a>,
        tokens: TokenRange,
    },
    ExportBlock(TokenRange),
    /// One `template <...>` head. No parameters make an explicit specialization.
    Template {
        parameters: &'a [TemplateParameter<'a>],
        declaration: &'a Declaration<'a>,
    },
    /// What follows the heads when the declared name is qualified by a dependent class, as in
    /// `template <class T> void Box<T>::clear() {}`. It is parsed for each instance of that class.
    MemberOfTemplate {
        name: &'a Path<'a>,
        declaration: TokenRange,
    },
    ExplicitInstantiation {
        is_extern: bool,
        declaration: &'a Declaration<'a>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// From the `{`, `:` or `try` to the last `}`, inclusive. It parses as a [`FunctionBody`].
    Body(TokenRange),
    Default,
    Delete,
}

#[derive(Clone, Copy, Debug)]
pub struct UsingDeclarator<'a> {
    pub name: &'a Path<'a>,
    pub is_expansion: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateParameter<'a> {
    pub kind: TemplateParameterKind<'a>,
    pub name: Option<Identifier>,
    pub is_pack: bool,
    pub default: Option<TemplateArgument<'a>>,
    /// The concept that stands for `typename`, or before a value's `auto`.
    pub concept: Option<&'a Path<'a>>,
    /// For the last parameter, the requires-clause after the list, without its keyword.
    pub constraint: Option<TokenRange>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateParameterKind<'a> {
    Type,
    Value(&'a TypeId<'a>),
    Template(&'a [TemplateParameter<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionBody<'a> {
    pub initializers: &'a [MemberInitializer<'a>],
    pub block: TokenRange,
    /// Not empty for a function-try-block.
    pub handlers: &'a [Handler<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct MemberInitializer<'a> {
    pub name: &'a Path<'a>,
    pub initializer: Initializer<'a>,
    pub is_expansion: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler<'a> {
    /// Absent in `catch (...)`.
    pub parameter: Option<&'a Parameter<'a>>,
    pub block: TokenRange,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    /// For a statement with sub-statements, only its head.
    pub span: Span,
}

/// A sub-statement's range holds one statement, with its braces and any labels before it. A condition's range parses
/// as a `Declaration` or `Expression` statement without the semicolon. Labels are statements of their own.
#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'a> {
    Empty,
    Declaration(&'a Declaration<'a>),
    Expression(&'a Expr<'a>),
    Block(TokenRange),
    If {
        is_constexpr: bool,
        header: Header<'a>,
        then: TokenRange,
        otherwise: Option<TokenRange>,
    },
    /// `if consteval`, with its branches exchanged after a `!`.
    IfConsteval {
        when_constant: Option<TokenRange>,
        otherwise: Option<TokenRange>,
    },
    Switch {
        header: Header<'a>,
        body: TokenRange,
    },
    While {
        condition: TokenRange,
        body: TokenRange,
    },
    Do {
        body: TokenRange,
        condition: &'a Expr<'a>,
    },
    /// The condition and the step may be empty ranges.
    For {
        header: Header<'a>,
        step: TokenRange,
        body: TokenRange,
    },
    RangeFor {
        init: Option<&'a Statement<'a>>,
        specifiers: &'a Specifiers<'a>,
        declarator: &'a Declarator<'a>,
        range: &'a Expr<'a>,
        body: TokenRange,
    },
    /// `last` is for GNU's `case 1 ... 5:`.
    Case {
        value: &'a Expr<'a>,
        last: Option<&'a Expr<'a>>,
    },
    Default,
    Label(Identifier),
    Goto(Identifier),
    Break,
    Continue,
    Return(Option<&'a Expr<'a>>),
    CoReturn(Option<&'a Expr<'a>>),
    Try {
        block: TokenRange,
        handlers: &'a [Handler<'a>],
    },
}

/// The `init; condition` of `if`, `switch` and `for`.
#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub init: Option<&'a Statement<'a>>,
    pub condition: TokenRange,
}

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

/// `asm("template" : outputs : inputs : clobbers)`
#[derive(Clone, Copy, Debug)]
pub struct Assembly<'a> {
    pub template: &'a [Spelling],
    /// It has a colon, so `%` in the template starts an operand.
    pub is_extended: bool,
    pub outputs: &'a [AssemblyOperand<'a>],
    pub inputs: &'a [AssemblyOperand<'a>],
    pub clobbers: &'a [&'a [Spelling]],
}

/// `[name] "constraint" (value)`
#[derive(Clone, Copy, Debug)]
pub struct AssemblyOperand<'a> {
    pub name: Option<Name>,
    pub constraint: &'a [Spelling],
    pub value: &'a Expr<'a>,
}
