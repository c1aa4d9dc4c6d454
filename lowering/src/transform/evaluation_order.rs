//! Keeps operands in their order when a later one needs statements, or when C would evaluate them differently.
//!
//! ```text
//! out << next() << total;      struct ostream *value = put(out, next());
//!                              put(value, total);
//! ```
//!
//! An operand is saved in a local only if moving it could be noticed.

use cranelift_entity::SecondaryMap;
use glassc_frontend::program as cpp;
use smallvec::SmallVec;

use super::builder::{Builder, Usage};
use crate::ir::{
    BinaryOp, Expr, ExprKind, LocalId, Place, PlaceKind, Reason, Stmt, StmtKind, Type, UnaryOp, UpdateForm, Visitor,
};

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
    timing: Timing,
    /// They go with it if it gets a statement of its own.
    reasons: Vec<Reason>,
}

/// When the lowered form would evaluate an operand that stayed where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    InTurn,
    /// After the operands that follow.
    Late,
    /// In turn, but it is wanted after all others: g++ copies a plain struct only as it makes the call.
    WantedLast,
}

/// An expression of more nodes than this is saved rather than repeated.
const LARGEST_REPEATED: u32 = 12;

impl Builder<'_, '_> {
    pub fn operands(&self) -> Operands {
        Operands { list: SmallVec::new(), since: self.clock }
    }

    pub fn add_operand(&mut self, operands: &mut Operands, value: Expr, timing: Timing) {
        operands.list.push(Operand { value, end: self.block.len(), timing, reasons: self.take_reasons() });
    }

    /// The operands, safe to be used by the next statement.
    pub fn settle(&mut self, mut operands: Operands) -> Vec<Expr> {
        let has_late = operands.list.iter().any(|operand| operand.timing == Timing::Late);
        let first_copy = operands.list.iter().position(|operand| operand.timing == Timing::WantedLast);
        let mut later = Effect::None;
        for (index, operand) in operands.list.iter_mut().enumerate().rev() {
            let is_overtaken = self.block.len() > operand.end;
            let follows_copy = first_copy.is_some_and(|first| first < index);
            if operand.timing == Timing::WantedLast || !(is_overtaken || has_late || follows_copy) {
                continue;
            }
            let effect = self.effect(&operand.value, operands.since);
            let conflicts = effect.min(later) >= Effect::Reads && effect.max(later) == Effect::Writes;
            if (is_overtaken && effect != Effect::None)
                || (operand.timing == Timing::Late && conflicts)
                || (follows_copy && effect == Effect::Writes)
            {
                self.save(operand);
            }
            later = later.max(effect);
        }
        self.values(operands)
    }

    /// The same, for operands that C++ does not order. If they change and use one local, as in `f(++i, i++)`, the
    /// result is unspecified or undefined, but learners expect g++'s: the local is read after all the changes.
    pub fn settle_unordered(&mut self, mut operands: Operands) -> Vec<Expr> {
        let is_contested = |local: LocalId| {
            let usage = self.usage[local];
            let mentions = |operand: &&Operand| Mentions::local(&operand.value, local);
            !usage.address_taken
                && usage.assigned_at > operands.since
                && operands.list.iter().filter(mentions).count() > 1
        };
        let contested: SmallVec<[_; 4]> = operands
            .list
            .iter()
            .map(|operand| named_local(&operand.value).filter(|&local| is_contested(local)))
            .collect();
        if contested.iter().all(Option::is_none) {
            return self.settle(operands);
        }
        for (operand, local) in operands.list.iter_mut().zip(contested).rev() {
            match local {
                Some(local) if self.has_side_effects(&operand.value) => {
                    let change = std::mem::replace(&mut operand.value, self.local_place(local).read());
                    self.block.insert(operand.end, Stmt::new(StmtKind::Expr(change), self.span));
                }
                None if operand.timing != Timing::WantedLast
                    && self.effect(&operand.value, operands.since) != Effect::None =>
                {
                    self.save(operand)
                }
                _ => {}
            }
        }
        self.values(operands)
    }

    fn values(&mut self, operands: Operands) -> Vec<Expr> {
        let value = |operand: Operand| {
            operand.reasons.into_iter().for_each(|reason| self.because(reason));
            operand.value
        };
        operands.list.into_iter().map(value).collect()
    }

    fn save(&mut self, operand: &mut Operand) {
        let local = self.new_local("value", operand.value.ty);
        let value = std::mem::replace(&mut operand.value, self.local_place(local).read());
        let kind = StmtKind::Declare(local, Some(value));
        let reasons = std::iter::once(Reason::KeepOrder).chain(operand.reasons.drain(..)).collect();
        self.block.insert(operand.end, Stmt { kind, span: self.span, reasons });
    }

    /// A binary operator. Where it can, g++ reads a variable on the left only after evaluating the right.
    pub fn binary(&mut self, op: BinaryOp, left: &cpp::Expr, right: &cpp::Expr) -> Expr {
        let mut operands = self.operands();
        let left = self.value(left);
        self.add_operand(&mut operands, left, Timing::InTurn);
        let right = self.value(right);
        self.add_operand(&mut operands, right, Timing::InTurn);
        let [left, right] = &operands.list[..] else { unreachable!("two operands were added") };
        // g++ also turns `-a + b` into `b - a` before it settles their order.
        if let (BinaryOp::Add, ExprKind::Unary(UnaryOp::Negate, negated)) = (op, &left.value.kind)
            && left.end == right.end
            && (self.has_side_effects(negated) || self.has_side_effects(&right.value))
        {
            operands.list[0].value = Expr::clone(negated);
            operands.list.swap(0, 1);
            let mut values = self.settle_unordered(operands);
            return values.swap_remove(0).binary(BinaryOp::Subtract, values.swap_remove(0));
        }
        let is_variable =
            matches!(&left.value.kind, ExprKind::Read(Place { kind: PlaceKind::Local(_) | PlaceKind::Global(_), .. }));
        let could_change = || {
            self.effect(&left.value, operands.since) == Effect::Reads
                && (left.end < right.end || self.has_side_effects(&right.value))
        };
        let mirrored = op.mirrored().filter(|_| is_variable && could_change());
        if mirrored.is_some() {
            operands.list.swap(0, 1);
            operands.list[1].end = self.block.len();
        }
        let is_ordered = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let mut values = if is_ordered { self.settle(operands) } else { self.settle_unordered(operands) };
        values.swap_remove(0).binary(mirrored.unwrap_or(op), values.swap_remove(0))
    }

    /// Lowers two operands that both C++ and the lowered form evaluate one after the other.
    pub fn in_order<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Expr,
        second: impl FnOnce(&mut Self) -> T,
    ) -> (Expr, T) {
        let mut operands = self.operands();
        let first = first(self);
        self.add_operand(&mut operands, first, Timing::InTurn);
        let second = second(self);
        (self.settle(operands).swap_remove(0), second)
    }

    /// Lowers two operands that C++ evaluates in this order, and the lowered form in the other.
    pub fn against_order(&mut self, first: &cpp::Expr, second: &cpp::Expr) -> (Expr, Expr) {
        let mut values = self.operands_in_order([first, second].into_iter(), Timing::Late);
        (values.swap_remove(0), values.swap_remove(0))
    }

    pub fn operands_in_order<'e>(
        &mut self,
        arguments: impl Iterator<Item = &'e cpp::Expr>,
        timing: Timing,
    ) -> Vec<Expr> {
        let mut operands = self.operands();
        for argument in arguments {
            let value = self.operand(argument);
            self.add_operand(&mut operands, value, timing);
        }
        self.settle(operands)
    }

    /// The timing of an argument of a call that goes from right to left.
    pub fn argument_timing(&self, argument: &Expr) -> Timing {
        match &argument.kind {
            ExprKind::Read(place) if matches!(self.types()[place.ty], Type::Record(_)) && self.is_shared(place) => {
                Timing::WantedLast
            }
            _ => Timing::InTurn,
        }
    }

    /// Whether other code can change the contents of a place, but not where it is.
    fn is_shared(&self, place: &Place) -> bool {
        match &place.kind {
            &PlaceKind::Local(local) => !self.body.locals[local].synthetic,
            PlaceKind::Global(_) => true,
            PlaceKind::Field(whole, _) => self.is_shared(whole),
            PlaceKind::Deref(pointer) => self.is_fixed(pointer),
            PlaceKind::Index(whole, index) => self.is_shared(whole) && self.is_fixed(index),
        }
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        self.effect(expr, 0) == Effect::None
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

/// The local whose value `i`, `++i` or `i = 1` gives.
fn named_local(expr: &Expr) -> Option<LocalId> {
    let place = match &expr.kind {
        ExprKind::Read(place) => place,
        ExprKind::Assign(place, _) => place,
        ExprKind::Update(update) if update.form != UpdateForm::Postfix => &update.place,
        _ => return None,
    };
    if let PlaceKind::Local(local) = place.kind { Some(local) } else { None }
}

struct Mentions {
    local: LocalId,
    found: bool,
}

impl Mentions {
    fn local(expr: &Expr, local: LocalId) -> bool {
        let mut mentions = Self { local, found: false };
        mentions.expr(expr);
        mentions.found
    }
}

impl Visitor for Mentions {
    fn place(&mut self, place: &Place) {
        self.found |= place.kind == PlaceKind::Local(self.local);
        place.walk(self);
    }
}
