//! What goes into the grammar, and what comes out.

use super::tree::{Declaration, Expr, FunctionBody, Modifiers, Path, Statement, TemplateArgument, TokenRange, TypeId};
use crate::operator::{CastKind, Operator};
use crate::program::{Access, ClassKey, Qualifiers};
use crate::token::{Keyword, Punctuator};
use crate::type_trait::TypeTrait;

/// Tokens that the grammar treats alike are one terminal, which keeps its tables small.
#[derive(Clone, Copy, Debug)]
pub enum Terminal<'a> {
    Goal(Goal),
    Marker(Marker),
    Punctuator(Punctuator),
    Keyword(Keyword),
    Range(TokenRange),
    Body(TokenRange),
    Name(&'a Path<'a>),
    /// A name that begins a declaration without being its type.
    SpecialName(&'a Path<'a>),
    /// `typename` or `class` before a template parameter, or the concept that stands for it.
    TypeParameterKey(Option<&'a Path<'a>>),
    /// `Class::*`
    MemberPointer(&'a Path<'a>),
    Literal(&'a Expr<'a>),
    String(&'a Expr<'a>),
    NewType(&'a TypeId<'a>),
    Builtin(Keyword),
    Qualifier(Qualifiers),
    Modifier(Modifiers),
    Access(Access),
    ClassKey(ClassKey),
    ClassHead(ClassKey),
    /// Whether it is scoped.
    EnumKey(bool),
    EnumHead(bool),
    /// `extern "C"` if true, else `extern "C++"`.
    Linkage(bool),
    /// `template` without a `<`, and whether `extern` precedes.
    Instantiate(bool),
    NamedCast(CastKind),
    ValueTrait(TypeTrait),
    TypeTrait(TypeTrait),
    /// Whether `::` precedes.
    New(bool),
    /// Whether `::` precedes, and whether `[]` follows.
    Delete((bool, bool)),
    /// `->` if true, else `.`.
    MemberAccess(bool),
    /// An operator that is only ever binary.
    Binary(Operator),
    /// `+` or `-`
    Sign(Operator),
    /// `++` or `--`
    Step(Operator),
    CompoundAssignment(Operator),
}

/// What is to be parsed. It is the first terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Declaration,
    Statement,
    Condition,
    Expression,
    Initializer,
    Body,
    Type,
    /// `A, B...`
    Types,
    /// One type or value.
    Argument,
    /// `<...>`
    Arguments,
}

#[derive(Clone, Copy, Debug)]
pub enum Marker {
    // Inserted before the tokens that they describe.
    IsType,
    IsDeclaration,
    IsParameters,
    IsLabel,
    IsRangeFor,
    // In place of tokens that have other meanings too.
    CloseAngle,
    InlineNamespace,
    DecltypeAuto,
    SizeofPack,
    /// A `noexcept` that has an operand.
    NoexceptOf,
    Rethrow,
    Override,
    Final,
}

#[derive(Clone, Copy)]
pub enum Parsed<'a> {
    Declaration(&'a Declaration<'a>),
    Statement(&'a Statement<'a>),
    Expression(&'a Expr<'a>),
    Body(&'a FunctionBody<'a>),
    Type(&'a TypeId<'a>),
    Arguments(&'a [TemplateArgument<'a>]),
}

macro_rules! projections {
    ($($method:ident: $variant:ident -> $node:ty,)*) => {
        impl<'a> Parsed<'a> {
            $(pub fn $method(self) -> Option<&'a $node> {
                if let Parsed::$variant(node) = self { Some(node) } else { None }
            })*
        }
    };
}

projections! {
    declaration: Declaration -> Declaration<'a>,
    statement: Statement -> Statement<'a>,
    expression: Expression -> Expr<'a>,
    body: Body -> FunctionBody<'a>,
    type_id: Type -> TypeId<'a>,
    arguments: Arguments -> [TemplateArgument<'a>],
}

/// The operator that a punctuator spells by itself.
pub fn operator_of(punctuator: Punctuator) -> Option<Operator> {
    use Punctuator as P;
    Some(match punctuator {
        P::Comma => Operator::Comma,
        P::DotStar => Operator::DotStar,
        P::Arrow => Operator::Arrow,
        P::ArrowStar => Operator::ArrowStar,
        P::Plus => Operator::Plus,
        P::Minus => Operator::Minus,
        P::Star => Operator::Star,
        P::Slash => Operator::Divide,
        P::Percent => Operator::Remainder,
        P::Caret => Operator::BitXor,
        P::Ampersand => Operator::Ampersand,
        P::Pipe => Operator::BitOr,
        P::Tilde => Operator::Complement,
        P::Bang => Operator::Not,
        P::Assign => Operator::Assign,
        P::PlusAssign => Operator::AddAssign,
        P::MinusAssign => Operator::SubtractAssign,
        P::StarAssign => Operator::MultiplyAssign,
        P::SlashAssign => Operator::DivideAssign,
        P::PercentAssign => Operator::RemainderAssign,
        P::CaretAssign => Operator::XorAssign,
        P::AmpersandAssign => Operator::AndAssign,
        P::PipeAssign => Operator::OrAssign,
        P::ShiftLeftAssign => Operator::ShiftLeftAssign,
        P::ShiftRightAssign => Operator::ShiftRightAssign,
        P::Equal => Operator::Equal,
        P::NotEqual => Operator::NotEqual,
        P::Less => Operator::Less,
        P::Greater => Operator::Greater,
        P::LessEqual => Operator::LessEqual,
        P::GreaterEqual => Operator::GreaterEqual,
        P::Spaceship => Operator::Spaceship,
        P::ShiftLeft => Operator::ShiftLeft,
        P::AndAnd => Operator::And,
        P::OrOr => Operator::Or,
        P::PlusPlus => Operator::Increment,
        P::MinusMinus => Operator::Decrement,
        _ => return None,
    })
}

/// The terminal of a keyword that names a fundamental type, qualifies a type or modifies a declaration.
pub fn specifier_of<'a>(keyword: Keyword) -> Option<Terminal<'a>> {
    use Keyword as K;
    Some(match keyword {
        _ if keyword.is_builtin_type() => Terminal::Builtin(keyword),
        K::Const => Terminal::Qualifier(Qualifiers::CONST),
        K::Volatile => Terminal::Qualifier(Qualifiers::VOLATILE),
        K::Typedef => Terminal::Modifier(Modifiers::TYPEDEF),
        K::Static => Terminal::Modifier(Modifiers::STATIC),
        K::Extern => Terminal::Modifier(Modifiers::EXTERN),
        K::ThreadLocal => Terminal::Modifier(Modifiers::THREAD_LOCAL),
        K::Mutable => Terminal::Modifier(Modifiers::MUTABLE),
        K::Inline => Terminal::Modifier(Modifiers::INLINE),
        K::Constexpr => Terminal::Modifier(Modifiers::CONSTEXPR),
        K::Consteval => Terminal::Modifier(Modifiers::CONSTEXPR | Modifiers::CONSTEVAL),
        K::Constinit => Terminal::Modifier(Modifiers::CONSTINIT),
        K::Virtual => Terminal::Modifier(Modifiers::VIRTUAL),
        K::Explicit => Terminal::Modifier(Modifiers::EXPLICIT),
        K::Friend => Terminal::Modifier(Modifiers::FRIEND),
        _ => return None,
    })
}

pub fn is_builtin_type(keyword: Keyword) -> bool {
    keyword.is_builtin_type()
}
