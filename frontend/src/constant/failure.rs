//! Why an expression is not constant. Most failures are never shown, so the words are made only on demand.

use std::sync::Arc;

use super::MAX_CELLS;
use crate::name::Name;
use crate::program::{FunctionId, Program, Type, VariableId, VariableProperties};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct NotConstant {
    pub span: Span,
    pub reason: Reason,
}

/// The library checks a text, such as a format string, by calling a function that is not `constexpr` with a complaint.
#[derive(Debug)]
pub struct Refusal {
    pub function: FunctionId,
    pub complaint: Arc<[u8]>,
    /// The first string of the evaluation, and the byte of it that was read last.
    pub text: Arc<[u8]>,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    /// A whole clause, which needs no detail.
    Because(&'static str),
    Reads(VariableId),
    Modifies(VariableId),
    AddressOf(VariableId),
    NotConstexpr(FunctionId),
    Undefined(FunctionId),
    NeedsDestructor(Type),
    Overflow(Type),
    TooManySteps,
    Leaks,
    TooDeep,
    TooLarge,
}

impl Reason {
    pub const OUT_OF_BOUNDS: Reason = Reason::Because("it goes outside the bounds of an array");
    pub const UNINITIALIZED: Reason = Reason::Because("it reads a value that is not initialised");
    pub const INACTIVE_MEMBER: Reason = Reason::Because("it uses a member of a union that is not the active one");
    pub const WRONG_TYPE: Reason = Reason::Because("it uses an object as if it had another type");
    pub const NULL: Reason = Reason::Because("it goes through a null pointer");
    pub const DEAD: Reason = Reason::Because("it refers to an object whose lifetime ends too soon");
    pub const MEMBER_OF_NO_OBJECT: Reason =
        Reason::Because("each object has its own value of a member that is not 'static'");
    pub const DIVISION_BY_ZERO: Reason = Reason::Because("it divides by zero");
    pub const THROWS: Reason = Reason::Because("it throws an exception");
    pub const ALLOCATES: Reason = Reason::Because("it uses 'new' or 'delete'");

    pub const THIS: Reason = Reason::Because("'this' is known only at run time");
    pub const RUN_TIME: Reason = Reason::Because("this can be done only at run time");
}

impl NotConstant {
    /// A clause that can follow "but".
    pub fn message(&self, program: &Program) -> String {
        let named = |variable: VariableId| match program[variable].name {
            Name::EMPTY => "a temporary".to_owned(),
            name => format!("'{}'", program.names.text(name)),
        };
        match self.reason {
            Reason::Because(clause) => clause.to_owned(),
            Reason::Reads(variable) if program[variable].is(VariableProperties::CONSTEXPR) => {
                format!("{} has no value yet", named(variable))
            }
            Reason::Reads(variable) if program[variable].ty.is_const() => {
                format!("{} is neither 'constexpr' nor an integer with a constant initialiser", named(variable))
            }
            Reason::Reads(variable) => format!("the value of {} is known only at run time", named(variable)),
            Reason::Modifies(variable) => format!("it modifies {}", named(variable)),
            Reason::AddressOf(variable) => format!("the address of {} is known only at run time", named(variable)),
            Reason::NotConstexpr(function) => format!("'{}' is not 'constexpr'", program.function_text(function)),
            Reason::Undefined(function) => format!("'{}' is not defined yet", program.function_text(function)),
            Reason::NeedsDestructor(ty) => format!("it needs the destructor of '{}' to run", program.type_text(ty)),
            Reason::Overflow(ty) => format!("the result does not fit in '{}'", program.type_text(ty)),
            Reason::TooManySteps => format!("its evaluation takes more than {} steps", program.dialect.constexpr_steps),
            Reason::Leaks => "what it allocates would outlive the compilation".to_owned(),
            Reason::TooDeep => format!("its calls are nested more than {} deep", program.dialect.constexpr_depth),
            Reason::TooLarge => format!("its evaluation holds more than {MAX_CELLS} values"),
        }
    }

    pub fn is_read_of_variable(&self) -> bool {
        matches!(self.reason, Reason::Reads(_))
    }

    pub fn is_leak(&self) -> bool {
        matches!(self.reason, Reason::Leaks)
    }

    /// Whether the evaluation was given up after long work.
    pub fn is_past_limit(&self) -> bool {
        matches!(self.reason, Reason::TooManySteps | Reason::TooLarge)
    }
}
