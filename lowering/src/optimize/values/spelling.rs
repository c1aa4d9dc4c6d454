//! Turns values back into expressions, for the code that goes just before a loop. There, a value is what it would be
//! in the first round.

use rustc_hash::FxHashMap;

use super::{Node, Value, Values};
use crate::ir::{BinaryOp, Block, Expr, ExprKind, LogicalOp, Place, PlaceKind, Span, TypeId, UnaryOp};
use crate::optimize::context::Context;
use crate::optimize::flat::{self, Locals, assignment};
use crate::optimize::fold;

/// A larger expression gets a local, lest one that is used twice at each step grow without bound.
const SIZE_LIMIT: u32 = 8;

pub struct Speller<'a> {
    context: Context<'a>,
    pub locals: &'a mut Locals,
    pub span: Span,
    /// What must run before any of the expressions is evaluated.
    pub output: Block,
    named: FxHashMap<Value, Expr>,
}

impl<'a> Speller<'a> {
    pub fn new(context: Context<'a>, locals: &'a mut Locals, span: Span) -> Self {
        Self { context, locals, span, output: Block::new(), named: FxHashMap::default() }
    }

    /// The value must have no unknown part.
    pub fn spell(&mut self, values: &Values, value: Value) -> Expr {
        self.sized(values, value).0
    }

    /// A local that holds the value from now on, or else a constant.
    pub fn name(&mut self, values: &Values, value: Value, name: &str) -> Expr {
        let expr = self.spell(values, value);
        if self.named.contains_key(&value) || expr.as_int().is_some() { expr } else { self.keep(value, expr, name) }
    }

    pub fn new_local(&mut self, name: &str, ty: TypeId) -> Place {
        flat::new_local(self.locals, self.context.types, name.to_owned(), ty)
    }

    pub fn declare(&mut self, name: &str, value: Expr) -> Place {
        let place = self.new_local(name, value.ty);
        self.assign(place.clone(), value);
        place
    }

    pub fn assign(&mut self, place: Place, value: Expr) {
        let value = value.cast(place.ty);
        self.output.push(assignment(place, value, self.span));
    }

    /// For a variable whose new value may be its old one, which it need not have had.
    pub fn assign_perhaps_unset(&mut self, place: Place, value: Expr) {
        flat::as_local(&place).into_iter().for_each(|local| self.locals[local].may_be_unset = true);
        self.assign(place, value);
    }

    pub fn place_at(&self, address: Expr, ty: TypeId) -> Place {
        Place::new(PlaceKind::Deref(Box::new(address.cast(self.context.pointer_to(ty)))), ty)
    }

    fn keep(&mut self, value: Value, expr: Expr, name: &str) -> Expr {
        let local = self.declare(name, expr).read();
        self.named.insert(value, local.clone());
        local
    }

    fn sized(&mut self, values: &Values, value: Value) -> (Expr, u32) {
        if let Some(named) = self.named.get(&value) {
            return (named.clone(), 0);
        }
        let (context, node, ty, mut size) = (self.context, values[value], values.ty(value), 0);
        let mut operand = |this: &mut Self, operand| {
            let (expr, own) = this.sized(values, operand);
            size += own + 1;
            expr
        };
        let expr = match node {
            Node::Unknown(_) => unreachable!("only what is known is spelled"),
            Node::Int(number) => Expr::int(number, ty),
            Node::Float(bits) => Expr::new(ExprKind::Float(bits), ty),
            Node::Function(function) => fold::function_address(context, function),
            Node::Global(global) => fold::global_address(context, global, 0),
            Node::Local(local) => context.address_of(flat::local_place(self.locals, local)),
            Node::Initial(local) => flat::local_place(self.locals, local).read(),
            Node::Load(address) => {
                let address = operand(self, address);
                return (self.keep(value, self.place_at(address, ty).read(), "kept"), 0);
            }
            Node::Unary(op, only) => Expr::new(ExprKind::Unary(op, Box::new(operand(self, only))), ty),
            Node::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) if ty == TypeId::BOOL => {
                let op = if op == BinaryOp::And { LogicalOp::And } else { LogicalOp::Or };
                operand(self, left).logical(op, operand(self, right))
            }
            Node::Binary(op, left, right) => operand(self, left).binary(op, operand(self, right)),
            Node::Cast(only) => operand(self, only),
            Node::Select(condition, then, otherwise) => {
                operand(self, condition).select(operand(self, then), operand(self, otherwise))
            }
            Node::Extreme(op, left, right) => {
                let [left, right] = [left, right].map(|it| self.name(values, it, "value"));
                left.clone().binary(op, right.clone()).select(left, right)
            }
            Node::Magnitude(only) => {
                let only = self.name(values, only, "value");
                let negated = Expr::new(ExprKind::Unary(UnaryOp::Negate, Box::new(only.clone())), ty);
                only.clone().binary(BinaryOp::Less, Expr::int(0, ty)).select(negated, only)
            }
            Node::Offset(root, distance) => operand(self, root).byte_offset(operand(self, distance)),
        };
        if size > SIZE_LIMIT { (self.keep(value, expr.cast(ty), "value"), 0) } else { (expr.cast(ty), size) }
    }
}
