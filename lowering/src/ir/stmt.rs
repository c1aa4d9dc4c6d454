//! Statements, and the paths that exceptions take.

use super::{Expr, GlobalId, LabelId, LocalId, PadId, Reason, Span};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// What the compiler added to this statement, or why it added all of it. Empty for what the user wrote.
    pub reasons: Vec<Reason>,
}

/// Conditions are `bool`s. `Break`, `Continue`, `Case` and `Default` belong to the innermost statement that takes
/// them, as in C. A `Goto` or a `Case` may enter any block but a cleanup's, a handler's or a loop's step.
#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Brings a local into scope, perhaps with a value.
    Declare(LocalId, Option<Expr>),
    Expr(Expr),
    Block(Block),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Loop(Box<Loop>),
    /// On an integer.
    Switch {
        value: Expr,
        body: Block,
    },
    /// Matches `low..=high` in the type of the switch's value. They differ only for a GNU case range.
    Case {
        low: i128,
        high: i128,
    },
    Default,
    Break,
    Continue,
    Goto(LabelId),
    Label(LabelId),
    Return(Option<Expr>),
    Cleanup(Cleanup),
    Try(Box<Try>),
    /// Does nothing. It carries the reasons for something that is absent, such as an elided copy.
    Note,
}

#[derive(Clone, Debug)]
pub struct Loop {
    /// None means forever.
    pub condition: Option<Expr>,
    /// False for `do ... while`.
    pub test_first: bool,
    pub body: Block,
    /// Runs after the body and on `continue`, before the test.
    pub step: Block,
}

/// Where an exception goes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unwind {
    /// There can be none.
    Never,
    Caller,
    /// To `std::terminate`.
    Terminate,
    /// To a pad that comes earlier in the function's text.
    To(PadId),
}

/// Undoes a construction when an exception passes. It stands just after that construction, and normal flow skips it.
#[derive(Clone, Debug)]
pub struct Cleanup {
    pub pad: PadId,
    /// Where the exception goes after the body. Not `Never`.
    pub then: Unwind,
    /// Holds no pads and no jumps out of itself. Its calls unwind to `Never` or `Terminate`.
    pub body: Block,
}

/// Runs `body`. An exception that arrives at `pad` goes to the first handler that matches, and control goes on after
/// this statement. The handlers call `__cxa_begin_catch` and `__cxa_end_catch` themselves.
#[derive(Clone, Debug)]
pub struct Try {
    pub pad: PadId,
    /// Where an exception goes that no handler matches. Not `Never`.
    pub then: Unwind,
    /// A `void *` that this statement declares, and sets to the unwinder's exception before a handler runs.
    pub exception: LocalId,
    pub body: Block,
    pub handlers: Vec<Handler>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// None for `catch (...)`.
    pub type_info: Option<GlobalId>,
    pub body: Block,
    pub span: Span,
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Self {
        Self { kind, span, reasons: Vec::new() }
    }
}
