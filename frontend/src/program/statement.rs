//! Typed statements. Each expression directly in a statement is a full-expression.
//!
//! Analysis has already rewritten range-for, structured bindings, `if constexpr`, and the declarations in the heads of
//! `if`, `switch` and `for`, into blocks with plain declarations. It has checked every jump.

use super::expression::Expr;
use super::ids::{LabelId, VariableId};
use super::types::Type;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// A discarded value: a glvalue is not read, and a class prvalue is already a `Temporary`.
    Expression(Expr),
    /// The variable is destroyed at the end of the block. A static local keeps its initialiser in the `Variable`.
    Declare {
        variable: VariableId,
        initializer: Option<Expr>,
    },
    Block(Vec<Stmt>),
    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Loop(Box<Loop>),
    /// The value is a promoted integer.
    Switch {
        value: Expr,
        body: Vec<Stmt>,
    },
    /// The values from `first` to `last`, which differ only in GNU's `case 1 ... 5:`.
    Case {
        first: i128,
        last: i128,
    },
    Default,
    Label(LabelId),
    Goto(LabelId),
    Break,
    Continue,
    /// `value` initialises the result. Where it only copies or moves a local of the result's own type, that is
    /// `named_value`, and the copy may be elided [class.copy.elision].
    Return {
        value: Option<Expr>,
        named_value: Option<VariableId>,
    },
    Try {
        body: Vec<Stmt>,
        handlers: Vec<Handler>,
    },
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub kind: LoopKind,
    /// The declaration in `while (T x = e)`: made before each test, and destroyed after each step.
    pub declaration: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    While,
    DoWhile,
    For,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// Absent in `catch (...)`.
    pub parameter: Option<CatchParameter>,
    pub body: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct CatchParameter {
    /// The type to match, without reference and top-level qualifiers.
    pub caught: Type,
    pub variable: VariableId,
    /// Initialises the variable from `ExprKind::CaughtException`.
    pub initializer: Expr,
}
