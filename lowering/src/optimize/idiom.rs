//! Hands loops that only fill or copy an array to the C library, which does it many bytes at a time.
//!
//! ```text
//! for (; i < n; i = i + 1)        if (i < n) {
//!     counts[i] = 0;                  memset(&counts[i], 0, (n - i) * 4);
//!                                     i = n;
//!                                 }
//! ```

use super::flat::{self, as_assignment, assignment};
use super::location::Locator;
use crate::ir::{BinaryOp, Block, Expr, ExprKind, Intrinsic, Loop, Place, PlaceKind, Span, Stmt, StmtKind, TypeId};

/// A loop that is known to end this soon is quicker than a call.
const FEW_ROUNDS: i128 = 16;

pub(super) fn replacement(locator: &Locator, repeat: &Loop, span: Span) -> Option<Stmt> {
    let context = Some(locator.context).filter(|context| !context.knowledge.defines_block_moves)?;
    let mut statements = repeat.body.iter().chain(&repeat.step).map(as_assignment);
    let ((element, value), (counter, next)) = (statements.next()??, statements.next()??);
    let condition = repeat.condition.as_ref().filter(|_| repeat.test_first && statements.next().is_none())?;
    let sweep = Sweep { locator, counter };
    let end = sweep.end(condition, next).filter(|_| sweep.visits_each(element))?;

    let size = context.types.size(element.ty);
    let (intrinsic, source) = match &value.kind {
        ExprKind::Float(0) | ExprKind::Int(0) => (Intrinsic::MemorySet, Expr::int(0, TypeId::INT)),
        ExprKind::Int(-1) => (Intrinsic::MemorySet, Expr::int(-1, TypeId::INT)),
        ExprKind::Read(from) if sweep.visits_each(from) => {
            let [to, source] = [element, from].map(|place| locator.place(place));
            (!locator.may_overlap(to, source)).then(|| (Intrinsic::MemoryCopy, context.address_of(from.clone())))?
        }
        _ if size == 1 && sweep.is_invariant(value) => (Intrinsic::MemorySet, value.clone().cast(TypeId::INT)),
        _ => return None,
    };
    let mut bytes =
        end.clone().cast(TypeId::SIZE).binary(BinaryOp::Subtract, counter.clone().read().cast(TypeId::SIZE));
    if !context.is_pointer(counter.ty) {
        bytes = bytes.binary(BinaryOp::Multiply, Expr::int(size.into(), TypeId::SIZE));
    }
    let call = ExprKind::Intrinsic(intrinsic, vec![context.address_of(element.clone()), source, bytes]);
    let call = Stmt::new(StmtKind::Expr(Expr::new(call, TypeId::VOID)), span);
    let finish = assignment(counter.clone(), end.clone(), span);
    Some(flat::branch(condition.clone(), vec![call, finish], Block::new(), span))
}

/// A loop whose only other effect is to advance an index or a pointer.
struct Sweep<'a> {
    locator: &'a Locator<'a>,
    counter: &'a Place,
}

impl Sweep<'_> {
    fn is_counter(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Read(place) if place == self.counter)
    }

    /// The value that the counter reaches in steps of one.
    fn end<'e>(&self, condition: &'e Expr, next: &Expr) -> Option<&'e Expr> {
        let (ExprKind::Binary(BinaryOp::Add, old, step) | ExprKind::PointerAdd(old, step)) = &next.kind else {
            return None;
        };
        let wanted = if self.locator.context.is_pointer(self.counter.ty) { BinaryOp::NotEqual } else { BinaryOp::Less };
        let ExprKind::Binary(test, current, end) = &condition.kind else { return None };
        let counts_up = *test == wanted && self.is_counter(current) && self.is_counter(old) && step.as_int() == Some(1);
        let is_long = end.as_int().is_none_or(|end| end > FEW_ROUNDS);
        (counts_up && is_long && self.locator.is_in_register(self.counter) && self.is_invariant(end)).then_some(end)
    }

    /// Whether a place is the next element of one array in each round.
    fn visits_each(&self, place: &Place) -> bool {
        let context = self.locator.context;
        let is_index = |index: &Expr| match &index.kind {
            ExprKind::Cast(operand) => context.types.size(index.ty) == 8 && self.is_counter(operand),
            _ => self.is_counter(index),
        };
        let is_stepped = |pointer: &Expr| context.types.element(pointer.ty) == Some(place.ty);
        match &place.kind {
            _ if place.volatile => false,
            PlaceKind::Deref(pointer) if context.is_pointer(self.counter.ty) => {
                self.is_counter(pointer) && is_stepped(pointer)
            }
            _ if context.is_pointer(self.counter.ty) => false,
            PlaceKind::Index(array, index) => {
                is_index(index) && self.is_invariant(&context.address_of((**array).clone()))
            }
            PlaceKind::Deref(pointer) => matches!(&pointer.kind, ExprKind::PointerAdd(base, index)
                if is_index(index) && is_stepped(base) && self.is_invariant(base)),
            PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Field(..) => false,
        }
    }

    fn is_invariant(&self, expr: &Expr) -> bool {
        flat::reads_only(expr, |place| place != self.counter && self.locator.is_in_register(place))
    }
}
