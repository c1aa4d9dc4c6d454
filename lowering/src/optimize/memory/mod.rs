//! What may this touch? Every pass asks here.
//!
//! Three things tell two accesses apart: their [addresses](location), that one is to a local whose address is
//! [never kept](capture), and their [types](access). [`Effects`] sums up what some statements may change.
//!
//! An answer holds until a pass takes the address of a local, or assigns to one that was set once.

mod access;
mod capture;
mod contents;
mod effects;
pub mod library;
mod location;
mod readable;

use cranelift_entity::EntitySet;

use super::context::Context;
use super::flat::{Locals, as_local, every_node, may_trap};
use crate::ir::{Body, Expr, ExprKind, LocalId, Place, Usage};
pub use access::{Access, contents_of, is_punned, written_by};
pub use capture::Captures;
pub use contents::Contents;
pub use effects::Effects;
pub use location::{Base, Location, named_place_at, part_at, place_at};
pub use readable::Certain;

/// The storage of one function.
pub struct Memory<'a> {
    pub context: Context<'a>,
    pub usage: Usage,
    /// The locals that a pointer of unknown origin may point at.
    captured: EntitySet<LocalId>,
}

impl<'a> Memory<'a> {
    pub fn new(context: Context<'a>, body: &Body) -> Self {
        let usage = Usage::of(body, &context.module.functions);
        let takes_address = usage.locals.values().any(|local| local.is_address_taken);
        let captured = if takes_address { Captures::of(context, body).addresses } else { EntitySet::new() };
        Self { context, usage, captured }
    }

    /// Whether a local is a mere name for a scalar value.
    pub fn is_value(&self, local: LocalId, locals: &Locals) -> bool {
        self.is_unchanging(local) && !locals[local].volatile && !self.context.types.is_aggregate(locals[local].ty)
    }

    pub fn is_unchanging(&self, local: LocalId) -> bool {
        let usage = self.usage.locals[local];
        usage.is_set_once && !usage.is_address_taken
    }

    /// Whether only this function can touch it, and only by name.
    pub fn is_private(&self, location: Location) -> bool {
        matches!(location.base, Base::Local(local) if !self.usage.locals[local].is_address_taken)
    }

    pub fn lets_no_local_escape(&self) -> bool {
        self.captured.is_empty()
    }

    /// Whether a pointer of unknown origin may lead there.
    fn is_exposed(&self, location: Location) -> bool {
        !matches!(location.base, Base::Local(local) if !self.captured.contains(local))
    }

    pub fn is_in_register(&self, place: &Place) -> bool {
        self.register(place).is_some()
    }

    /// The local that a place is, if that needs no memory.
    pub fn register(&self, place: &Place) -> Option<LocalId> {
        as_local(place)
            .filter(|&it| !self.usage.locals[it].is_address_taken && !self.context.types.is_aggregate(place.ty))
    }

    /// Whether an expression cannot fault, and reads only such locals in registers as pass the test.
    pub fn is_harmless(&self, expr: &Expr, test: impl Fn(LocalId) -> bool) -> bool {
        every_node(expr, |node| match &node.kind {
            ExprKind::Read(place) => self.register(place).is_some_and(&test),
            _ => !may_trap(self.context.types, node),
        })
    }

    /// Only addresses count here. [`Access::may_overlap`] asks the types as well.
    pub fn may_overlap(&self, first: Location, second: Location) -> bool {
        match (first.base, second.base) {
            _ if first.base == second.base => match (first.bounds(), second.bounds()) {
                (Some(first), Some(second)) => first.0 < second.1 && second.0 < first.1,
                _ => true,
            },
            (Base::Local(_) | Base::Global(_), Base::Local(_) | Base::Global(_)) => false,
            _ => self.is_exposed(first) && self.is_exposed(second),
        }
    }
}
