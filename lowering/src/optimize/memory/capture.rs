//! Which addresses a function lets go of. A local whose address is only followed, or lent to functions that only
//! follow it, cannot be reached through any pointer that is found in memory.

use cranelift_entity::EntitySet;

use super::library;
use crate::ir::{Body, Callee, Expr, ExprKind, Intrinsic, LocalId, Place, PlaceKind, TypeId, Visitor};
use crate::optimize::context::Context;
use crate::optimize::flat::as_local_read;

pub struct Captures<'a> {
    context: Context<'a>,
    /// The locals whose address may be kept.
    pub addresses: EntitySet<LocalId>,
    /// The locals whose value may be kept, which matters for a pointer.
    values: EntitySet<LocalId>,
    /// A block that is freed counts as borrowed.
    ignores_deallocation: bool,
}

impl<'a> Captures<'a> {
    pub fn of(context: Context<'a>, body: &Body) -> Self {
        Self::find(context, body, false)
    }

    pub fn apart_from_deallocation(context: Context<'a>, body: &Body) -> Self {
        Self::find(context, body, true)
    }

    fn find(context: Context<'a>, body: &Body, ignores_deallocation: bool) -> Self {
        let mut captures =
            Self { context, addresses: EntitySet::new(), values: EntitySet::new(), ignores_deallocation };
        captures.block(&body.block);
        captures
    }

    pub fn keeps_value_of(&self, local: LocalId) -> bool {
        self.values.contains(local) || self.addresses.contains(local)
    }

    /// A bit for each of the first parameters that is only borrowed.
    pub fn borrowed(&self, parameters: &[LocalId]) -> u32 {
        (0..u32::BITS)
            .zip(parameters)
            .map(|(position, &local)| u32::from(!self.keeps_value_of(local)) << position)
            .sum()
    }

    fn access(&mut self, place: &Place) {
        match &place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => {}
            PlaceKind::Deref(pointer) => self.borrow(pointer),
            PlaceKind::Field(record, _) => self.access(record),
            PlaceKind::Index(array, index) => {
                self.access(array);
                self.expr(index);
            }
        }
    }

    fn borrow(&mut self, pointer: &Expr) {
        match &pointer.kind {
            _ if !self.context.is_pointer(pointer.ty) => self.expr(pointer),
            ExprKind::Read(place) => self.access(place),
            ExprKind::Address(place) => {
                // Whoever borrows a local can read it.
                self.values.extend(place.root_local());
                self.access(place);
            }
            ExprKind::Cast(operand) => self.borrow(operand),
            ExprKind::ByteOffset(base, count) | ExprKind::PointerAdd(base, count) => {
                self.borrow(base);
                self.expr(count);
            }
            _ => self.expr(pointer),
        }
    }
}

impl Visitor for Captures<'_> {
    fn expr(&mut self, expr: &Expr) {
        self.values.extend(as_local_read(expr));
        match &expr.kind {
            ExprKind::Read(place) if !place.volatile => self.access(place),
            ExprKind::Assign(place, value) => {
                self.access(place);
                self.expr(value);
            }
            ExprKind::Cast(operand) if expr.ty == TypeId::BOOL => self.borrow(operand),
            ExprKind::Binary(_, left, right) => [left, right].into_iter().for_each(|operand| self.borrow(operand)),
            ExprKind::Intrinsic(Intrinsic::MemoryCopy | Intrinsic::MemorySet, arguments) => {
                arguments.iter().for_each(|argument| self.borrow(argument));
            }
            ExprKind::Call(call)
                if self.ignores_deallocation && library::freed_pointer(self.context, call).is_some() =>
            {
                call.arguments.iter().for_each(|argument| self.borrow(argument));
            }
            ExprKind::Call(call)
                if let Callee::Direct(callee) = call.callee
                    && let Some(summary) = self.context.knowledge.summaries[callee] =>
            {
                for (position, argument) in (0..).zip(&call.arguments) {
                    let is_borrowed = summary.borrowed.unbounded_shr(position) & 1 == 1;
                    if is_borrowed { self.borrow(argument) } else { self.expr(argument) }
                }
            }
            _ => expr.walk(self),
        }
    }

    fn place(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Local(local) => drop(self.addresses.insert(local)),
            _ => place.walk(self),
        }
    }
}
