//! Makes an `int` that counts through an array a `long`, so that no round need extend it.
//!
//! ```text
//! int i = 0;                          long i = 0;
//! for (; i < n; i = i + 1)            for (; i < (long)n; i = i + 1)
//!     a[i + 1] = f(i);                    a[i + 1] = f((int)i);
//! ```
//!
//! Invariant: the local holds the same number as before, since the program's `int` arithmetic does not overflow.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ir::{
    BinaryOp, Body, Expr, ExprKind, LocalId, Place, PlaceKind, Stmt, StmtKind, Type, TypeId, Visitor, VisitorMut,
};
use crate::optimize::context::Context;
use crate::optimize::flat::{self, as_local, as_local_read};
use crate::optimize::memory::Memory;

pub fn widen_counters(context: Context, body: &mut Body) {
    if context.knowledge.options.signed_overflow_wraps {
        return;
    }
    let memory = Memory::new(context, body);
    let (originals, stepped, indexing, kept_narrow) = Default::default();
    let mut survey = Survey { memory: &memory, is_in_loop: false, originals, stepped, indexing, kept_narrow };
    survey.block(&body.block);
    let mut wide = EntitySet::new();
    for (id, local) in body.locals.iter_mut().filter(|(id, it)| it.ty == TypeId::INT && !body.parameters.contains(id)) {
        let counter = survey.original(id);
        let keeps_type = body.parameters.contains(&counter) || survey.kept_narrow.contains(counter);
        if survey.stepped.contains(counter) && survey.indexing.contains(counter) && !keeps_type {
            (local.ty, local.align) = (TypeId::LONG, local.align.max(8));
            wide.insert(id);
        }
    }
    if !wide.is_empty() {
        Widener { context, wide }.block(&mut body.block);
    }
}

struct Survey<'a> {
    memory: &'a Memory<'a>,
    is_in_loop: bool,
    /// For a local that only keeps what another held, as `i++` needs.
    originals: SecondaryMap<LocalId, Option<LocalId>>,
    stepped: EntitySet<LocalId>,
    indexing: EntitySet<LocalId>,
    /// An action is assigned as it is. And a sum of any terms may be one that the program lets wrap.
    kept_narrow: EntitySet<LocalId>,
}

impl Survey<'_> {
    fn original(&self, local: LocalId) -> LocalId {
        self.originals[local].unwrap_or(local)
    }

    /// The `int` in a register that a sum begins with.
    fn counter_in(&self, sum: &Expr) -> Option<LocalId> {
        match &sum.kind {
            _ if sum.ty != TypeId::INT => None,
            ExprKind::Read(place) => self.memory.register(place).map(|local| self.original(local)),
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, first, _) => self.counter_in(first),
            _ => None,
        }
    }

    fn index(&mut self, index: &Expr) {
        self.indexing.extend(self.counter_in(index).filter(|_| self.is_in_loop));
    }
}

impl Visitor for Survey<'_> {
    fn stmt(&mut self, stmt: &Stmt) {
        let was_in_loop = self.is_in_loop;
        self.is_in_loop |= matches!(stmt.kind, StmtKind::Loop(_));
        stmt.walk(self);
        self.is_in_loop = was_in_loop;
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, value) if flat::is_action(value) => self.kept_narrow.extend(as_local(place)),
            ExprKind::Assign(place, value)
                if self.is_in_loop
                    && let Some((local, counter)) = self.memory.register(place).zip(self.counter_in(value)) =>
            {
                if local == counter {
                    if is_small_step(value) { &mut self.stepped } else { &mut self.kept_narrow }.insert(local);
                } else if self.memory.is_unchanging(local) && as_local_read(value).is_some() {
                    self.originals[local] = Some(counter);
                }
            }
            ExprKind::PointerAdd(_, count) | ExprKind::ByteOffset(_, count) => self.index(count),
            ExprKind::Cast(operand) if is_long(self.memory.context, expr.ty) => self.index(operand),
            _ => {}
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        if let PlaceKind::Index(_, index) = &place.kind {
            self.index(index);
        }
        place.walk(self);
    }
}

fn is_small_step(sum: &Expr) -> bool {
    matches!(&sum.kind, ExprKind::Binary(_, old, step)
        if as_local_read(old).is_some() && step.as_int().is_some_and(|step| i16::try_from(step).is_ok()))
}

fn is_long(context: Context, ty: TypeId) -> bool {
    matches!(context.types[ty], Type::Int(kind) if kind.size() == 8)
}

struct Widener<'a> {
    context: Context<'a>,
    wide: EntitySet<LocalId>,
}

impl Widener<'_> {
    /// Whether it is a sum that begins with a widened local.
    fn is_wide(&self, sum: &Expr) -> bool {
        match &sum.kind {
            _ if sum.ty != TypeId::INT => false,
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, first, _) => self.is_wide(first),
            _ => as_local_read(sum).is_some_and(|local| self.wide.contains(local)),
        }
    }

    /// Turns an `int` into the same number as a `long`.
    fn widen(&mut self, expr: &mut Expr) {
        let is_wide = self.is_wide(expr);
        match &mut expr.kind {
            ExprKind::Int(_) => {}
            ExprKind::Read(place) if is_wide => place.ty = TypeId::LONG,
            ExprKind::Binary(_, left, right) if is_wide => [left, right].into_iter().for_each(|it| self.widen(it)),
            _ => {
                self.expr(expr);
                *expr = flat::take(expr).cast(TypeId::LONG);
            }
        }
        expr.ty = TypeId::LONG;
    }

    fn index(&mut self, index: &mut Expr) {
        if self.is_wide(index) { self.widen(index) } else { self.expr(index) }
    }
}

impl VisitorMut for Widener<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        let is_wide_read = as_local_read(expr).is_some() && self.is_wide(expr);
        match &mut expr.kind {
            _ if is_wide_read => {
                self.widen(expr);
                *expr = flat::take(expr).cast(TypeId::INT);
            }
            ExprKind::Assign(place, value) if as_local(place).is_some_and(|local| self.wide.contains(local)) => {
                self.widen(value);
                (place.ty, expr.ty) = (TypeId::LONG, TypeId::LONG);
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() && (self.is_wide(left) || self.is_wide(right)) => {
                [left, right].into_iter().for_each(|side| self.widen(side));
            }
            ExprKind::PointerAdd(base, count) | ExprKind::ByteOffset(base, count) => {
                self.expr(base);
                self.index(count);
            }
            ExprKind::Cast(operand) if is_long(self.context, expr.ty) => {
                self.index(operand);
                *expr = flat::take(operand).cast(expr.ty);
            }
            _ => expr.walk_mut(self),
        }
    }

    fn place(&mut self, place: &mut Place) {
        let PlaceKind::Index(array, index) = &mut place.kind else { return place.walk_mut(self) };
        self.place(array);
        self.index(index);
    }
}
