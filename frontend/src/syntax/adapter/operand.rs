//! The actions for those expressions that need the state of the parse.

use super::Adapter;
use crate::name::Name;
use crate::operator::Operator;
use crate::source::Span;
use crate::syntax::build::Sequence;
use crate::syntax::oracle::NameClass;
use crate::syntax::terminal::{Goal, Terminal};
use crate::syntax::tree::{
    Capture, CaptureMode, Expr, ExprKind, Id, Identifier, Initializer, Lambda, Modifiers, Path, Segment, TokenRange,
    TypeSpecifier,
};
use crate::token::{Keyword, Punctuator};

/// Stands for the `...` of a fold until the parentheses close.
const ELLIPSIS: ExprKind = ExprKind::Fold { operator: Operator::Comma, left: None, right: None };

fn is_ellipsis(operand: &Expr) -> bool {
    matches!(operand.kind, ExprKind::Fold { left: None, right: None, .. })
}

/// The fold that `inner` spells, if it does [expr.prim.fold].
fn fold<'a>(inner: &'a Expr<'a>) -> Option<ExprKind<'a>> {
    let ExprKind::Binary(operator, left, right) = inner.kind else { return None };
    let (left, right) = match (left.kind, right.kind) {
        _ if is_ellipsis(left) => (None, Some(right)),
        _ if is_ellipsis(right) => (Some(left), None),
        (ExprKind::Binary(first, left, dots), _) if first == operator && is_ellipsis(dots) => (Some(left), Some(right)),
        (_, ExprKind::Binary(last, dots, right)) if last == operator && is_ellipsis(dots) => (Some(left), Some(right)),
        _ => return None,
    };
    Some(ExprKind::Fold { operator, left, right })
}

impl<'a> Adapter<'a, '_> {
    pub fn fold_ellipsis(&mut self, start: u32) -> &'a Expr<'a> {
        self.loose_ellipses.push(start);
        self.build.expression(start, ELLIPSIS, start + 1)
    }

    pub fn parenthesized(&mut self, start: u32, inner: &'a Expr<'a>, end: u32) -> &'a Expr<'a> {
        let fold = fold(inner).filter(|_| self.loose_ellipses.pop().is_some());
        self.build.expression(start, fold.unwrap_or(ExprKind::Parenthesized(inner)), end)
    }

    pub fn object(&mut self, start: u32, object: &'a Expr<'a>, end: u32) -> &'a Expr<'a> {
        self.object = Some((object, TokenRange { start, end }));
        object
    }

    /// Since C++23 the brackets hold arguments, and only a function can take other than one [expr.sub].
    pub fn subscript(&mut self, start: u32, array: &'a Expr<'a>, indices: &'a [Expr<'a>], end: u32) -> &'a Expr<'a> {
        let kind = match indices {
            [first, more @ ..]
                if !matches!(first.kind, ExprKind::Expansion(_)) && (more.is_empty() || self.memo.standard < 2023) =>
            {
                let index = more.iter().fold(first, |left, right| self.build.binary(Operator::Comma, left, right));
                ExprKind::Binary(Operator::Subscript, array, index)
            }
            _ => {
                if self.memo.standard < 2023 {
                    self.fail_expecting("an expression", end - 1);
                }
                let name = self.build.plain_name(Name::EMPTY, end - 1);
                let name = self
                    .build
                    .keep(Path { last: Segment::plain(Id::Operator(Operator::Subscript), name.span), ..*name });
                ExprKind::Call(
                    self.build.expression(start, ExprKind::Member { object: array, is_arrow: false, name }, end),
                    indices,
                )
            }
        };
        self.build.expression(start, kind, end)
    }

    /// `auto(x)`
    pub fn decay_copy(&mut self, start: u32, initializer: &Initializer<'a>, end: u32) -> &'a Expr<'a> {
        let specifiers = self.specifiers(start, (Sequence::default(), Some(&TypeSpecifier::Auto)), start + 1);
        self.build.expression(start, ExprKind::Construct(specifiers, *initializer), end)
    }

    pub fn construct_builtin(
        &mut self,
        start: u32,
        word: Keyword,
        initializer: &Initializer<'a>,
        end: u32,
    ) -> &'a Expr<'a> {
        let specifiers = self.specifiers(start, (Sequence::default().with_word(word), None), start + 1);
        self.build.expression(start, ExprKind::Construct(specifiers, *initializer), end)
    }

    /// Just after `new`: parses the type, which is known to lie past any placement [expr.new].
    pub(super) fn plan_new_type(&mut self) {
        let has_placement = self.is(self.position, Punctuator::LeftParen) && !self.is_type_id(self.position + 1);
        let start = if has_placement { self.after(self.position) } else { self.position };
        let (parsed, end) = if self.is(start, Punctuator::LeftParen) {
            (self.run_inside(Goal::Type, start), self.after(start))
        } else {
            let mut end = self.greedy_type_end(start);
            while self.is(end, Punctuator::LeftBracket) {
                end = self.after(end);
            }
            (self.run_nested(Goal::Type, start, end).map(|(parsed, _)| parsed), end)
        };
        if let Some(ty) = parsed.and_then(|parsed| parsed.type_id()) {
            self.plan(Terminal::NewType(ty), start, end);
        }
    }

    pub fn capture(
        &mut self,
        span: Span,
        is_reference: bool,
        name: &Identifier,
        is_expansion: bool,
        initializer: Option<&Initializer<'a>>,
    ) -> &'a Capture<'a> {
        if initializer.is_some() {
            self.declare(*name, NameClass::Value);
        }
        let mode = if is_reference { CaptureMode::Reference } else { CaptureMode::Copy };
        self.build.keep(Capture { name: Some(*name), mode, initializer: initializer.copied(), is_expansion, span })
    }

    pub fn lambda(&mut self, start: u32, head: &Lambda<'a>, body: TokenRange, end: u32) -> &'a Expr<'a> {
        if !(head.modifiers - Modifiers::MUTABLE - Modifiers::STATIC - Modifiers::CONSTEXPR - Modifiers::CONSTEVAL)
            .is_empty()
        {
            self.fail(start, "only 'mutable', 'static', 'constexpr' and 'consteval' can follow a lambda's parameters");
        }
        self.shadows.leave(start);
        self.build.expression(start, ExprKind::Lambda(self.build.keep(Lambda { body, ..*head })), end)
    }
}
