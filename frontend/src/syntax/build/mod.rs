//! The grammar's actions that only make nodes, and the half-made nodes that lie on its stack.
//!
//! Every symbol on that stack is as large as the largest, so all of these are two words at most, or behind a reference.

mod declaration;
mod expression;
mod sequence;

pub use declaration::{Head, Lead, ParameterList, Partial};
pub use expression::Pending;
pub use sequence::Sequence;

use super::tree::{Declaration, DeclarationKind, Expr, ExprKind, Statement, StatementKind};
use crate::source::Span;
use crate::token::Tokens;

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub tokens: &'a Tokens,
    pub arena: &'a bumpalo::Bump,
}

/// A list that grows at its end and is read from there.
pub struct List<'a, T> {
    last: T,
    before: Option<&'a List<'a, T>>,
}

impl<'a, T: Copy> List<'a, T> {
    fn backwards(list: Option<&'a Self>) -> impl Iterator<Item = T> + Clone + 'a {
        std::iter::successors(list, |list| list.before).map(|list| list.last)
    }
}

impl<'a> Builder<'a> {
    pub fn keep<T>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    /// The span of the tokens `start..end`.
    pub fn span(&self, start: u32, end: u32) -> Span {
        let first = self.tokens.get(start as usize).span;
        if end > start + 1 { first.to(self.tokens.get(end as usize - 1).span) } else { first }
    }

    pub fn push<T>(&self, before: Option<&'a List<'a, T>>, last: T) -> &'a List<'a, T> {
        self.keep(List { last, before })
    }

    pub fn slice<T: Copy>(&self, list: Option<&'a List<'a, &'a T>>) -> &'a [T] {
        let items = self.reversed_slice(list);
        items.reverse();
        items
    }

    fn reversed_slice<T: Copy>(&self, list: Option<&'a List<'a, &'a T>>) -> &'a mut [T] {
        let items = List::backwards(list);
        let mut slice = bumpalo::collections::Vec::with_capacity_in(items.clone().count(), self.arena);
        items.for_each(|&item| slice.push(item));
        slice.into_bump_slice_mut()
    }

    pub fn expression(&self, start: u32, kind: ExprKind<'a>, end: u32) -> &'a Expr<'a> {
        self.keep(Expr { kind, position: start, span: self.span(start, end) })
    }

    pub fn declaration(&self, start: u32, kind: DeclarationKind<'a>, end: u32) -> &'a Declaration<'a> {
        self.keep(Declaration { kind, span: self.span(start, end) })
    }

    pub fn statement(&self, start: u32, kind: StatementKind<'a>, end: u32) -> &'a Statement<'a> {
        self.keep(Statement { kind, span: self.span(start, end) })
    }
}
