//! Keeps operands in their order when a later one needs statements, or when C would evaluate them differently.
//!
//! ```text
//! out << next() << total;      struct ostream *value = put(out, next());
//!                              put(value, total);
//! ```
//!
//! An operand is saved in a local only if moving it could be noticed.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::builder::{Builder, Usage};
use crate::ir::{Expr, ExprKind, LocalId, Place, PlaceKind, Reason, Stmt, StmtKind, Visitor};

/// Operands in the order that they must be evaluated.
pub(super) struct Operands {
    list: SmallVec<[Operand; 4]>,
    /// The builder's clock before the first.
    since: u32,
}

struct Operand {
    value: Expr,
    /// The length of the block once it was lowered.
    end: usize,
    /// The lowered form would evaluate it after the operands that follow.
    is_late: bool,
}

/// An expression of more nodes than this is saved rather than repeated.
const LARGEST_REPEATED: u32 = 12;

impl Builder<'_, '_> {
    pub fn operands(&self) -> Operands {
        Operands { list: SmallVec::new(), since: self.clock }
    }

    pub fn add_operand(&self, operands: &mut Operands, value: Expr, is_late: bool) {
        operands.list.push(Operand { value, end: self.block.len(), is_late });
    }

    /// The operands, safe to be used by the next statement.
    pub fn settle(&mut self, mut operands: Operands) -> Vec<Expr> {
        let has_late = operands.list.iter().any(|operand| operand.is_late);
        let mut later = Effect::None;
        for operand in operands.list.iter_mut().rev() {
            let is_overtaken = self.block.len() > operand.end;
            if !is_overtaken && !has_late {
                continue;
            }
            let effect = self.effect(&operand.value, operands.since);
            let conflicts = effect.min(later) >= Effect::Reads && effect.max(later) == Effect::Writes;
            if (is_overtaken && effect != Effect::None) || (operand.is_late && conflicts) {
                let local = self.new_local("value", operand.value.ty);
                let value = std::mem::replace(&mut operand.value, self.local_place(local).read());
                let kind = StmtKind::Declare(local, Some(value));
                self.block.insert(operand.end, Stmt { kind, span: self.span, reasons: vec![Reason::KeepOrder] });
            }
            later = later.max(effect);
        }
        operands.list.into_iter().map(|operand| operand.value).collect()
    }

    /// Lowers two operands that both C++ and the lowered form evaluate one after the other.
    pub fn in_order<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Expr,
        second: impl FnOnce(&mut Self) -> T,
    ) -> (Expr, T) {
        let mut operands = self.operands();
        let first = first(self);
        self.add_operand(&mut operands, first, false);
        let second = second(self);
        (self.settle(operands).swap_remove(0), second)
    }

    /// An expression for the same value that later statements of the compiler's own cannot change.
    pub fn keep(&mut self, name: &str, value: Expr) -> Expr {
        if self.effect(&value, self.clock) == Effect::None { value } else { self.declare_as(name, value).read() }
    }

    /// An expression for the same value that can be evaluated twice in a row.
    pub fn repeatable(&mut self, name: &str, value: Expr) -> Expr {
        let scan = self.scan(&value, self.clock);
        if scan.effect < Effect::Writes && scan.nodes <= LARGEST_REPEATED {
            value
        } else {
            self.declare_as(name, value).read()
        }
    }

    /// A place for the same storage that stores to it do not move.
    pub fn keep_place(&mut self, place: Place) -> Place {
        let (ty, volatile) = (place.ty, place.volatile);
        let kept = match place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => place,
            PlaceKind::Field(record, index) => {
                let record = self.keep_place(*record);
                self.field(record, index)
            }
            PlaceKind::Deref(_) | PlaceKind::Index(..) => {
                let address = self.address(place);
                let address = self.keep("target", address);
                self.deref(address, ty)
            }
        };
        Place { volatile, ..kept }
    }

    pub fn has_side_effects(&self, expr: &Expr) -> bool {
        self.effect(expr, self.clock) == Effect::Writes
    }

    /// Notes that the source assigns to this place.
    pub fn note_assignment(&mut self, place: &Place) {
        self.clock += 1;
        if let Some(local) = place.root_local() {
            self.usage[local].assigned_at = self.clock;
        }
    }

    fn effect(&self, expr: &Expr, since: u32) -> Effect {
        self.scan(expr, since).effect
    }

    fn scan<'s>(&'s self, expr: &Expr, since: u32) -> Scan<'s> {
        let mut scan = Scan { usage: &self.usage, since, effect: Effect::None, nodes: 0 };
        scan.expr(expr);
        scan
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// It reads at most locals that nothing nearby can change.
    None,
    Reads,
    Writes,
}

struct Scan<'s> {
    usage: &'s SecondaryMap<LocalId, Usage>,
    since: u32,
    effect: Effect,
    nodes: u32,
}

impl Visitor for Scan<'_> {
    fn expr(&mut self, expr: &Expr) {
        self.nodes += 1;
        let effect = match &expr.kind {
            ExprKind::Assign(..) | ExprKind::Update(_) | ExprKind::Call(_) | ExprKind::Intrinsic(..) => Effect::Writes,
            ExprKind::Read(place) if place.volatile => Effect::Writes,
            ExprKind::Read(place) => match place.root_local().map(|local| self.usage[local]) {
                Some(usage) if !usage.address_taken && usage.assigned_at <= self.since => Effect::None,
                _ => Effect::Reads,
            },
            _ => Effect::None,
        };
        self.effect = self.effect.max(effect);
        if self.effect < Effect::Writes {
            expr.walk(self);
        }
    }
}
