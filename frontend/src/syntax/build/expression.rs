//! The nodes of expressions, and the precedence of binary operators.

use super::{Builder, List};
use crate::name::Name;
use crate::operator::Operator;
use crate::program::Qualifiers;
use crate::syntax::tree::{
    Capture, CaptureMode, Expr, ExprKind, Id, Initializer, Lambda, Modifiers, Path, Segment, Specifiers, TokenRange,
    TypeSpecifier,
};

/// A left operand and its operator, which wait for the right one. Those `below` bind less tightly.
pub struct Pending<'a> {
    left: &'a Expr<'a>,
    operator: Operator,
    below: Option<&'a Pending<'a>>,
}

/// How tightly a binary operator binds. All of them group from the left [expr].
fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::DotStar | Operator::ArrowStar => 12,
        Operator::Star | Operator::Divide | Operator::Remainder => 11,
        Operator::Plus | Operator::Minus => 10,
        Operator::ShiftLeft | Operator::ShiftRight => 9,
        Operator::Spaceship => 8,
        Operator::Less | Operator::Greater | Operator::LessEqual | Operator::GreaterEqual => 7,
        Operator::Equal | Operator::NotEqual => 6,
        Operator::Ampersand => 5,
        Operator::BitXor => 4,
        Operator::BitOr => 3,
        Operator::And => 2,
        _ => 1,
    }
}

impl<'a> From<&'a Path<'a>> for TypeSpecifier<'a> {
    fn from(name: &'a Path<'a>) -> Self {
        match name.last.id {
            Id::Decltype(operand) => TypeSpecifier::Decltype(operand),
            _ => TypeSpecifier::Named(name),
        }
    }
}

impl<'a> Builder<'a> {
    pub fn binary(&self, operator: Operator, left: &'a Expr<'a>, right: &'a Expr<'a>) -> &'a Expr<'a> {
        self.keep(Expr {
            kind: ExprKind::Binary(operator, left, right),
            position: left.position,
            span: left.span.to(right.span),
        })
    }

    /// Adds `operand operator` to a row of operations, and applies those before it that bind at least as tightly.
    pub fn postpone(
        &self,
        mut below: Option<&'a Pending<'a>>,
        mut operand: &'a Expr<'a>,
        operator: Operator,
    ) -> &'a Pending<'a> {
        while let Some(pending) = below.filter(|pending| precedence(pending.operator) >= precedence(operator)) {
            (operand, below) = (self.binary(pending.operator, pending.left, operand), pending.below);
        }
        self.keep(Pending { left: operand, operator, below })
    }

    /// Ends a row of operations with its last operand.
    pub fn apply(&self, pending: &'a Pending<'a>, last: &'a Expr<'a>) -> &'a Expr<'a> {
        let row = std::iter::successors(Some(pending), |pending| pending.below);
        row.fold(last, |right, pending| self.binary(pending.operator, pending.left, right))
    }

    pub fn plain_name(&self, name: Name, position: u32) -> &'a Path<'a> {
        let span = self.span(position, position + 1);
        let last = Segment::plain(Id::Identifier(name), span);
        self.keep(Path { is_global: false, has_typename: false, qualifiers: &[], last, position, span })
    }

    pub fn name(&self, name: &'a Path<'a>) -> &'a Expr<'a> {
        self.keep(Expr { kind: ExprKind::Name(name), position: name.position, span: name.span })
    }

    pub fn call(
        &self,
        start: u32,
        callee: &'a Expr<'a>,
        arguments: Option<&'a List<'a, &'a Expr<'a>>>,
        end: u32,
    ) -> &'a Expr<'a> {
        let arguments = self.slice(arguments);
        match callee.kind {
            ExprKind::Name(ty) if ty.has_typename || matches!(ty.last.id, Id::Decltype(_)) => {
                self.construct(start, ty, Initializer::Parenthesized(arguments), end)
            }
            _ => self.expression(start, ExprKind::Call(callee, arguments), end),
        }
    }

    pub fn construct(&self, start: u32, ty: &'a Path<'a>, initializer: Initializer<'a>, end: u32) -> &'a Expr<'a> {
        let (modifiers, qualifiers) = (Modifiers::empty(), Qualifiers::empty());
        let specifiers = Specifiers { modifiers, qualifiers, ty: Some(ty.into()), attributes: &[], span: ty.span };
        self.expression(start, ExprKind::Construct(self.keep(specifiers), initializer), end)
    }

    /// A lambda as far as its `]`.
    pub fn introducer(
        &self,
        default_capture: Option<CaptureMode>,
        captures: Option<&'a List<'a, &'a Capture<'a>>>,
    ) -> &'a Lambda<'a> {
        let (captures, body) = (self.slice(captures), TokenRange::default());
        self.keep(Lambda {
            default_capture,
            captures,
            template_parameters: &[],
            suffix: None,
            modifiers: Modifiers::empty(),
            body,
        })
    }

    pub fn capture_this(&self, start: u32, has_star: bool, end: u32) -> &'a Capture<'a> {
        let mode = if has_star { CaptureMode::Copy } else { CaptureMode::Reference };
        self.keep(Capture { name: None, mode, initializer: None, is_expansion: false, span: self.span(start, end) })
    }
}
