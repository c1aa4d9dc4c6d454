//! Values, each assigned once. A variable or a cell of memory holds one value and then another, but a value never
//! changes: it is an operation on earlier values. So what is learnt of one stays true, and no pass need ask whether
//! the operands of an expression have been assigned since.
//!
//! ```text
//! p = a + i;          v1 = a + 4 * i
//! i = i + 1;          v2 = i + 1
//! q = a + i - 1;      v1 again
//! ```
//!
//! The statements stay structured C, and a pass finds the values as it walks them. Equal operations on equal values are
//! one value, and [`algebra`] gives the usual ways of saying one thing the same shape.

mod algebra;
mod spelling;

use std::ops::Index;

use cranelift_entity::{EntitySet, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::context::Context;
use super::fold;
use crate::ir::{
    BinaryOp, Expr, ExprKind, FunctionId, GlobalId, LocalId, LogicalOp, Place, PlaceKind, Type, TypeId, UnaryOp,
};
pub use spelling::Speller;

/// It is greater than its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);
entity_impl!(Value);

/// Only a scalar of at most 8 bytes is anything but `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Not known to equal any other.
    Unknown(u32),
    Int(i128),
    Float(u128),
    /// An address, as are the next two.
    Function(FunctionId),
    Global(GlobalId),
    Local(LocalId),
    /// What a variable holds as a round of a loop begins.
    Initial(LocalId),
    /// What an address holds as a round of a loop begins.
    Load(Value),
    Unary(UnaryOp, Value),
    /// Integers are compared only by `Less` and `Equal`.
    Binary(BinaryOp, Value, Value),
    /// Never to `bool`.
    Cast(Value),
    Select(Value, Value, Value),
    /// The `Less` or the `Greater` of two integers.
    Extreme(BinaryOp, Value, Value),
    Magnitude(Value),
    /// A pointer that is itself no `Offset`, and a `long` count of bytes.
    Offset(Value, Value),
}

impl Node {
    pub fn operands(self) -> SmallVec<[Value; 3]> {
        match self {
            Self::Unknown(_) | Self::Int(_) | Self::Float(_) | Self::Initial(_) => smallvec![],
            Self::Function(_) | Self::Global(_) | Self::Local(_) => smallvec![],
            Self::Load(only) | Self::Unary(_, only) | Self::Cast(only) | Self::Magnitude(only) => smallvec![only],
            Self::Binary(_, left, right) | Self::Extreme(_, left, right) | Self::Offset(left, right) => {
                smallvec![left, right]
            }
            Self::Select(condition, then, otherwise) => smallvec![condition, then, otherwise],
        }
    }
}

pub struct Values<'a> {
    pub context: Context<'a>,
    nodes: IndexSet<(Node, TypeId), FxBuildHasher>,
}

impl<'a> Values<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, nodes: IndexSet::default() }
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Value> + use<> {
        (0..self.nodes.len() as u32).map(Value)
    }

    pub fn intern(&mut self, node: Node, ty: TypeId) -> Value {
        Value(self.nodes.insert_full((node, self.plain_type(ty))).0 as u32)
    }

    pub fn unknown(&mut self, ty: TypeId) -> Value {
        self.intern(Node::Unknown(self.nodes.len() as u32), ty)
    }

    /// The number is reduced to the range of its type.
    pub fn int(&mut self, number: i128, ty: TypeId) -> Value {
        match fold::integer(self.context, number, ty).and_then(|it| it.as_int()) {
            Some(number) if self.is_small(ty) => self.intern(Node::Int(number), ty),
            _ => self.unknown(ty),
        }
    }

    pub fn long(&mut self, number: i64) -> Value {
        self.intern(Node::Int(number.into()), TypeId::LONG)
    }

    pub fn truth(&mut self, holds: bool) -> Value {
        self.intern(Node::Int(holds.into()), TypeId::BOOL)
    }

    pub fn as_int(&self, value: Value) -> Option<i128> {
        if let Node::Int(number) = self[value] { Some(number) } else { None }
    }

    pub fn ty(&self, value: Value) -> TypeId {
        self.nodes[value.0 as usize].1
    }

    pub fn size(&self, value: Value) -> u64 {
        self.context.types.size(self.ty(value))
    }

    pub fn is_float(&self, value: Value) -> bool {
        matches!(self.context.types[self.ty(value)], Type::Float(_))
    }

    pub fn is_small(&self, ty: TypeId) -> bool {
        let types = self.context.types;
        matches!(types[ty], Type::Bool | Type::Int(_) | Type::Float(_) | Type::Pointer { .. }) && types.size(ty) <= 8
    }

    /// One type stands for all that the machine treats alike.
    pub fn plain_type(&self, ty: TypeId) -> TypeId {
        match self.context.types[ty] {
            Type::Pointer { .. } => TypeId::VOID_POINTER,
            Type::Int(kind) if kind.size() <= 8 => self.context.integer(kind.size(), kind.is_signed()),
            _ => ty,
        }
    }

    /// The value itself, and all that are computed from it.
    pub fn dependents(&self, source: Value) -> EntitySet<Value> {
        let mut found = EntitySet::new();
        found.insert(source);
        for value in self.all().skip(source.0 as usize) {
            if self[value].operands().iter().any(|&operand| found.contains(operand)) {
                found.insert(value);
            }
        }
        found
    }

    /// The value of one node that is no read, from those of the parts that a visitor meets in it. A place gives its
    /// address.
    pub fn of_expr(&mut self, expr: &Expr, parts: &[Value]) -> Value {
        let ty = expr.ty;
        match (&expr.kind, parts) {
            (ExprKind::PointerAdd(base, _), &[pointer, count]) => self.element(pointer, count, self.stride(base)),
            (ExprKind::ByteOffset(..), &[pointer, count]) => self.element(pointer, count, 1),
            _ if !self.is_small(ty) || !parts.iter().all(|&part| self.is_small(self.ty(part))) => self.unknown(ty),
            (ExprKind::Int(number), _) => self.int(*number, ty),
            (ExprKind::Float(bits), _) => self.intern(Node::Float(*bits), ty),
            (ExprKind::Function(function), _) => self.intern(Node::Function(*function), ty),
            (ExprKind::Address(_), &[address]) => address,
            (ExprKind::Unary(op, _), &[operand]) => self.unary(*op, operand),
            (ExprKind::Binary(op, ..), &[left, right]) => self.binary(*op, left, right),
            (ExprKind::Cast(_), &[operand]) => self.cast(operand, ty),
            (ExprKind::Logical(LogicalOp::And, ..), &[left, right]) => self.binary(BinaryOp::And, left, right),
            (ExprKind::Logical(LogicalOp::Or, ..), &[left, right]) => self.binary(BinaryOp::Or, left, right),
            (ExprKind::Conditional(..), &[condition, then, otherwise]) => self.select(condition, then, otherwise),
            (ExprKind::PointerDifference(base, _), &[left, right]) => self.difference(left, right, self.stride(base)),
            _ => self.unknown(ty),
        }
    }

    /// Likewise. For a bit-field it is that of the first byte.
    pub fn address_of(&mut self, place: &Place, parts: &[Value]) -> Value {
        let types = self.context.types;
        match (&place.kind, parts) {
            (PlaceKind::Local(local), _) => self.intern(Node::Local(*local), TypeId::VOID_POINTER),
            (PlaceKind::Global(global), _) => self.intern(Node::Global(*global), TypeId::VOID_POINTER),
            (PlaceKind::Deref(_), &[pointer]) => pointer,
            (PlaceKind::Field(record, index), &[whole]) => {
                let distance = self.long(types.field(record.ty, *index).offset as i64);
                self.offset(whole, distance)
            }
            (PlaceKind::Index(..), &[array, index]) => self.element(array, index, types.size(place.ty)),
            _ => unreachable!("a place has been given the wrong parts"),
        }
    }

    fn stride(&self, pointer: &Expr) -> u64 {
        self.context.types.element(pointer.ty).map_or(1, |element| self.context.types.size(element))
    }
}

impl Index<Value> for Values<'_> {
    type Output = Node;

    fn index(&self, value: Value) -> &Node {
        &self.nodes[value.0 as usize].0
    }
}

/// Finds the values of pure expressions, given a way to find what each place holds.
pub trait Evaluator<'a> {
    fn values(&mut self) -> &mut Values<'a>;

    fn read(&mut self, place: &Place) -> Value;

    /// For a node that is not simply an operation on all its operands.
    fn special(&mut self, expr: &Expr) -> Option<Value>;

    fn value(&mut self, expr: &Expr) -> Value {
        let parts: SmallVec<[Value; 3]> = match &expr.kind {
            ExprKind::Read(place) => return self.read(place),
            _ if let Some(value) = self.special(expr) => return value,
            ExprKind::Address(place) => smallvec![self.address(place)],
            _ => operands(expr).into_iter().map(|operand| self.value(operand)).collect(),
        };
        self.values().of_expr(expr, &parts)
    }

    fn address(&mut self, place: &Place) -> Value {
        let parts: SmallVec<[Value; 2]> = match &place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => smallvec![],
            PlaceKind::Deref(pointer) => smallvec![self.value(pointer)],
            PlaceKind::Field(record, _) => smallvec![self.address(record)],
            PlaceKind::Index(array, index) => smallvec![self.address(array), self.value(index)],
        };
        self.values().address_of(place, &parts)
    }
}

fn operands(expr: &Expr) -> SmallVec<[&Expr; 3]> {
    match &expr.kind {
        ExprKind::Unary(_, operand) | ExprKind::Cast(operand) => smallvec![&**operand],
        ExprKind::Binary(_, left, right)
        | ExprKind::Logical(_, left, right)
        | ExprKind::PointerAdd(left, right)
        | ExprKind::ByteOffset(left, right)
        | ExprKind::PointerDifference(left, right) => smallvec![&**left, &**right],
        ExprKind::Conditional(condition, then, otherwise) => smallvec![&**condition, &**then, &**otherwise],
        _ => smallvec![],
    }
}
