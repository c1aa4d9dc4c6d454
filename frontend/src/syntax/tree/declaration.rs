//! Declarations.

use super::*;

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
