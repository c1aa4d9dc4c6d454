//! From tokens to untyped trees, one declaration, statement or expression at a time.
//!
//! `grammar.lalrpop` does the parsing and `build` makes the nodes. `adapter` feeds the grammar, and settles by looking
//! ahead, or by asking the [`Oracle`], whatever one token of look-ahead cannot.

mod adapter;
mod build;
mod memo;
pub mod oracle;
mod terminal;
#[cfg(test)]
mod tests;
pub mod tree;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/syntax/grammar.rs"
);

use adapter::Adapter;
use bumpalo::Bump;
pub use memo::Memo;
use oracle::Oracle;
use terminal::{Goal, Parsed};
use tree::{Declaration, Expr, FunctionBody, Statement, TokenRange};

use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::token::Tokens;

/// Parses ranges of a translation unit's tokens. It keeps nothing between calls, so an oracle may use it too.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    tokens: &'a Tokens,
    arena: &'a Bump,
    memo: &'a Memo,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a Tokens, arena: &'a Bump, memo: &'a Memo) -> Self {
        Parser { tokens, arena, memo }
    }

    /// Parses the first declaration of `range` and moves past it, also after an error. Only where a `;` is missing
    /// does the range stay, once: the next call reads the declaration as if it had one. `class` is the name, perhaps
    /// empty, of the class whose body this is.
    pub fn declaration(
        self,
        range: &mut TokenRange,
        class: Option<Name>,
        oracle: &mut dyn Oracle<'a>,
    ) -> Result<&'a Declaration<'a>, Diagnostic> {
        Adapter::new(self, *range, class, oracle).first_declaration(range)
    }

    /// Parses the first statement of `range` and moves past it, as [`Parser::declaration`] does.
    pub fn statement(
        self,
        range: &mut TokenRange,
        oracle: &mut dyn Oracle<'a>,
    ) -> Result<&'a Statement<'a>, Diagnostic> {
        Adapter::new(self, *range, None, oracle).first_statement(range)
    }

    pub fn condition(self, range: TokenRange, oracle: &mut dyn Oracle<'a>) -> Result<&'a Statement<'a>, Diagnostic> {
        Adapter::new(self, range, None, oracle).whole(Goal::Condition, Parsed::statement)
    }

    pub fn expression(self, range: TokenRange, oracle: &mut dyn Oracle<'a>) -> Result<&'a Expr<'a>, Diagnostic> {
        Adapter::new(self, range, None, oracle).whole(Goal::Expression, Parsed::expression)
    }

    /// An expression without a comma, or a braced list.
    pub fn initializer_clause(
        self,
        range: TokenRange,
        oracle: &mut dyn Oracle<'a>,
    ) -> Result<&'a Expr<'a>, Diagnostic> {
        Adapter::new(self, range, None, oracle).whole(Goal::Initializer, Parsed::expression)
    }

    pub fn types(
        self,
        range: TokenRange,
        oracle: &mut dyn Oracle<'a>,
    ) -> Result<&'a [tree::TemplateArgument<'a>], Diagnostic> {
        Adapter::new(self, range, None, oracle).whole(Goal::Types, Parsed::arguments)
    }

    pub fn function_body(
        self,
        range: TokenRange,
        oracle: &mut dyn Oracle<'a>,
    ) -> Result<&'a FunctionBody<'a>, Diagnostic> {
        Adapter::new(self, range, None, oracle).whole(Goal::Body, Parsed::body)
    }
}
