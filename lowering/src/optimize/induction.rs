//! Strength reduction: an address that moves in step with a loop's counter is no longer worked out in each round.
//!
//! ```text
//! for (; k < n; k = k + 1)                    row = a + i * n; cell = b + (k * n + j);
//!     sum += a[i * n + k] * b[k * n + j];     for (; k < n; k = k + 1, cell = cell + n)
//!                                                 sum += row[k] * *cell;
//! ```
//!
//! The index is computed as a `long`, which gives the same wherever the program's `int` does not overflow.

use rustc_hash::FxHashMap;

use super::flat::{self, Locals, as_assignment, as_local_read, assignment, contains};
use super::location::Locator;
use crate::ir::{
    BinaryOp, Block, Expr, ExprKind, LocalId, Loop, Place, PlaceKind, Span, Stmt, StmtKind, Type, TypeId, VisitorMut,
};

/// More would not find registers.
const POINTER_LIMIT: usize = 6;

/// Leaves in `before` what must run ahead of the loop, which has no other way in.
pub(super) fn reduce(locator: &Locator, locals: &mut Locals, repeat: &mut Loop, span: Span, before: &mut Block) {
    let mut assignments = FxHashMap::<LocalId, u32>::default();
    let is_complex = |stmt: &Stmt| {
        let assigned = as_assignment(stmt).and_then(|(place, _)| locator.register(place));
        assigned.into_iter().for_each(|local| *assignments.entry(local).or_default() += 1);
        matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Try(_))
    };
    if contains(repeat.body.iter().chain(&repeat.step), is_complex) {
        return;
    }
    let advance = repeat.step.last().or(repeat.body.last()).and_then(|last| as_advance(locator, last));
    let Some((counter, step)) = advance.filter(|(counter, _)| assignments[counter] == 1) else { return };

    let mut reducer = Reducer { locator, locals, assignments, counter, pointers: Vec::new() };
    repeat.condition.iter_mut().for_each(|condition| reducer.expr(condition));
    reducer.block(&mut repeat.body);
    reducer.block(&mut repeat.step);

    let (count, end) = (reducer.count(), if repeat.step.is_empty() { &mut repeat.body } else { &mut repeat.step });
    for Pointer { place, origin, slope } in reducer.pointers {
        let Some(slope) = slope else {
            before.push(assignment(place, origin, span));
            continue;
        };
        before.push(assignment(place.clone(), origin.offset(product(slope.clone(), count.clone())), span));
        end.push(assignment(place.clone(), place.read().offset(product(slope, long(step))), span));
    }
}

/// For `i = i + 2`, the counter and its step.
fn as_advance(locator: &Locator, stmt: &Stmt) -> Option<(LocalId, i64)> {
    let (place, Expr { kind: ExprKind::Binary(op, old, step), .. }) = as_assignment(stmt)? else { return None };
    let counter =
        locator.register(place).filter(|&it| as_local_read(old) == Some(it) && is_exact(locator, place.ty))?;
    let step = i32::try_from(step.as_int()?).ok().map(i64::from)?;
    match op {
        BinaryOp::Add => Some((counter, step)),
        BinaryOp::Subtract => Some((counter, -step)),
        _ => None,
    }
}

/// Whether arithmetic in this type agrees with that of addresses.
fn is_exact(locator: &Locator, ty: TypeId) -> bool {
    let context = locator.context;
    let never_wraps = ty == TypeId::INT && !context.knowledge.options.signed_overflow_wraps;
    never_wraps || matches!(context.types[ty], Type::Int(kind) if kind.size() == 8)
}

/// `slope * counter + rest + constant`, in `long`s that do not change in the loop.
struct Linear {
    slope: Expr,
    rest: Expr,
    constant: i64,
}

/// Stands for `origin + slope * counter`, or without a slope for `origin`.
struct Pointer {
    place: Place,
    origin: Expr,
    slope: Option<Expr>,
}

struct Reducer<'a> {
    locator: &'a Locator<'a>,
    locals: &'a mut Locals,
    /// How often the loop sets each local that is in a register.
    assignments: FxHashMap<LocalId, u32>,
    counter: LocalId,
    pointers: Vec<Pointer>,
}

impl Reducer<'_> {
    fn count(&self) -> Expr {
        flat::local_place(self.locals, self.counter).read().cast(TypeId::LONG)
    }

    /// Whether an expression can be evaluated before the loop, even if the loop would not have.
    fn is_invariant(&self, expr: &Expr) -> bool {
        self.locator.is_harmless(expr, |local| !self.assignments.contains_key(&local))
    }

    fn linear(&self, index: &Expr) -> Option<Linear> {
        let fixed = |rest, constant| Some(Linear { slope: long(0), rest, constant });
        match &index.kind {
            ExprKind::Int(value) => fixed(long(0), *value as i64),
            _ if self.is_invariant(index) => fixed(index.clone().cast(TypeId::LONG), 0),
            _ if !is_exact(self.locator, index.ty) => None,
            _ if as_local_read(index) == Some(self.counter) => {
                Some(Linear { slope: long(1), rest: long(0), constant: 0 })
            }
            ExprKind::Cast(operand) if self.locator.context.types.size(index.ty) == 8 => self.linear(operand),
            ExprKind::Binary(op, left, right) => self.linear(left)?.combine(*op, self.linear(right)?),
            _ => None,
        }
    }

    /// A cheaper way to `base + index`.
    fn address(&mut self, base: Expr, index: &Expr) -> Option<Expr> {
        let types = self.locator.context.types;
        let size = types.size(types.element(base.ty)?);
        let Linear { slope, rest, constant } = self.linear(index).filter(|it| it.slope.as_int() != Some(0))?;
        // The processor scales an index by these sizes for nothing.
        let is_scaled = slope.as_int() == Some(1) && matches!(size, 1 | 2 | 4 | 8);
        let address = match (is_scaled, rest.as_int()) {
            _ if !self.is_invariant(&base) => return None,
            (true, Some(0)) if constant == 0 => return None,
            (true, Some(0)) => base.offset(self.count()),
            (true, _) => self.pointer(base.offset(rest), None)?.offset(self.count()),
            (false, Some(0)) => self.pointer(base, Some(slope))?,
            (false, _) => self.pointer(base.offset(rest), Some(slope))?,
        };
        Some(if constant == 0 { address } else { address.offset(long(constant)) })
    }

    fn pointer(&mut self, origin: Expr, slope: Option<Expr>) -> Option<Expr> {
        if let Some(known) = self.pointers.iter().find(|it| it.origin == origin && it.slope == slope) {
            return Some(known.place.clone().read());
        }
        (self.pointers.len() < POINTER_LIMIT).then(|| {
            let name = if slope.is_some() { "cell" } else { "row" };
            let place = flat::new_local(self.locals, self.locator.context.types, name.to_owned(), origin.ty);
            self.pointers.push(Pointer { place: place.clone(), origin, slope });
            place.read()
        })
    }
}

impl VisitorMut for Reducer<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &expr.kind {
            ExprKind::PointerAdd(base, index) if let Some(address) = self.address((**base).clone(), index) => {
                *expr = address.cast(expr.ty);
            }
            _ => expr.walk_mut(self),
        }
    }

    fn place(&mut self, place: &mut Place) {
        let pointer_type = self.locator.context.pointer_to(place.ty);
        match &place.kind {
            PlaceKind::Index(array, index)
                if pointer_type != TypeId::VOID_POINTER
                    && let Some(address) =
                        self.address(Expr::new(ExprKind::Address((**array).clone()), pointer_type), index) =>
            {
                place.kind = PlaceKind::Deref(Box::new(address));
            }
            _ => place.walk_mut(self),
        }
    }
}

impl Linear {
    fn combine(self, op: BinaryOp, other: Self) -> Option<Self> {
        match op {
            BinaryOp::Add => Some(Self {
                slope: sum(self.slope, other.slope),
                rest: sum(self.rest, other.rest),
                constant: self.constant.wrapping_add(other.constant),
            }),
            BinaryOp::Subtract => self.combine(BinaryOp::Add, other.times(long(-1))),
            BinaryOp::Multiply if other.slope.as_int() == Some(0) => {
                Some(self.times(sum(other.rest, long(other.constant))))
            }
            BinaryOp::Multiply if self.slope.as_int() == Some(0) => other.combine(op, self),
            _ => None,
        }
    }

    fn times(self, factor: Expr) -> Self {
        let (rest, constant) = match factor.as_int() {
            Some(known) => (self.rest, self.constant.wrapping_mul(known as i64)),
            None => (sum(self.rest, long(self.constant)), 0),
        };
        Self { slope: product(self.slope, factor.clone()), rest: product(rest, factor), constant }
    }
}

fn long(value: i64) -> Expr {
    Expr::int(value.into(), TypeId::LONG)
}

fn sum(left: Expr, right: Expr) -> Expr {
    match (left.as_int(), right.as_int()) {
        (Some(first), Some(second)) => long((first + second) as i64),
        (Some(0), _) => right,
        (_, Some(0)) => left,
        _ => left.binary(BinaryOp::Add, right),
    }
}

fn product(left: Expr, right: Expr) -> Expr {
    match (left.as_int(), right.as_int()) {
        (Some(first), Some(second)) => long((first * second) as i64),
        (Some(0), _) | (_, Some(1)) => left,
        (Some(1), _) | (_, Some(0)) => right,
        _ => left.binary(BinaryOp::Multiply, right),
    }
}
