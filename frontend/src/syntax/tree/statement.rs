//! Statements.

use super::*;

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
