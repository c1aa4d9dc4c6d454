//! Sums up an optimised function for its callers: how large it is, and what a call may do.
//!
//! Invariant: it errs only towards more. Of a function that another may replace, nothing is promised.

use super::context::{Context, Summary};
use super::flat::{self, Locals};
use super::memory::{self, Captures, Contents};
use crate::ir::{
    Block, Body, Callee, Expr, ExprKind, FunctionId, Inlining, Intrinsic, Place, PlaceKind, Stmt, StmtKind, Unwind,
    Visitor,
};

/// Inlined locals do not share their storage, so a large one would swell the frame of a recursive caller.
const LARGE_OBJECT: u64 = 256;
/// A path that only fails is out of the way of the usual one, so it counts for this much less.
const FAILURE_DISCOUNT: u32 = 3;

pub fn summarize(context: Context, id: FunctionId, body: &Body) -> Summary {
    let function = &context.module.functions[id];
    let mut measure = Measure::new(context, Some(id), &body.locals);
    measure.block(&body.block);
    let mut summary = measure.summary;
    summary.can_inline &=
        function.inlining != Inlining::Never && !function.noreturn && !context.module.signature(id).variadic;
    if context.knowledge.options.is_replaceable(&function.symbol) {
        return Summary { can_inline: false, calls_to_itself: 0, writes: Contents::all(), ..summary };
    }
    Summary { borrowed: Captures::of(context, body).borrowed(&body.parameters), ..summary }
}

/// Roughly, in machine instructions.
pub fn size_of(context: Context, locals: &Locals, block: &Block) -> u32 {
    let mut measure = Measure::new(context, None, locals);
    measure.block(block);
    measure.summary.size
}

struct Measure<'a> {
    context: Context<'a>,
    function: Option<FunctionId>,
    locals: &'a Locals,
    summary: Summary,
}

impl<'a> Measure<'a> {
    fn new(context: Context<'a>, function: Option<FunctionId>, locals: &'a Locals) -> Self {
        Self { context, function, locals, summary: Summary { can_inline: true, ..Summary::default() } }
    }

    fn add(&mut self, size: u32) {
        self.summary.size = self.summary.size.saturating_add(size);
    }

    fn store(&mut self, place: &Place) {
        let types = self.context.types;
        if flat::as_local(place).is_none() || types.is_aggregate(place.ty) {
            self.add(types.size(place.ty).div_ceil(8).min(8) as u32);
        }
        if place.root_local().is_none() && !self.summary.writes.is_all() {
            self.summary.writes |= memory::contents_of(self.context, place);
        }
    }
}

impl Visitor for Measure<'_> {
    fn block(&mut self, block: &Block) {
        let before = self.summary.size;
        block.iter().for_each(|stmt| self.stmt(stmt));
        if flat::is_failure_path(self.context.module, block) {
            self.summary.size = before + (self.summary.size - before) / FAILURE_DISCOUNT;
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let pad_leads_to = match &stmt.kind {
            StmtKind::Cleanup(cleanup) => Some(cleanup.then),
            StmtKind::Try(attempt) => Some(attempt.then),
            _ => None,
        };
        self.summary.has_pads |= pad_leads_to.is_some();
        self.summary.may_throw |= pad_leads_to == Some(Unwind::Caller);
        match flat::as_assignment(stmt) {
            Some((place, _)) => self.store(place),
            None => self.add(u32::from(!matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Label(_)))),
        }
        stmt.walk(self);
    }

    fn expr(&mut self, expr: &Expr) {
        let is_recursive = matches!(&expr.kind, ExprKind::Call(call)
            if matches!(call.callee, Callee::Direct(callee) if Some(callee) == self.function));
        self.summary.calls_to_itself += u32::from(is_recursive);
        if flat::is_action(expr) && !is_recursive {
            self.summary.writes |= memory::written_by(self.context, expr);
        }
        let size = match &expr.kind {
            ExprKind::Call(call) => {
                self.summary.may_throw |= call.unwind == Unwind::Caller;
                self.summary.calls_through_pointer |= matches!(call.callee, Callee::Indirect(_));
                3 + call.arguments.len() as u32
            }
            ExprKind::Intrinsic(intrinsic, _) => {
                self.summary.can_inline &= !matches!(intrinsic, Intrinsic::Alloca | Intrinsic::StackMark);
                if intrinsic.is_pure() { 1 } else { 2 }
            }
            ExprKind::Read(place) => {
                self.summary.reads_vptr |= flat::is_vptr(self.context.types, place);
                u32::from(flat::as_local(place).is_none())
            }
            ExprKind::PointerAdd(_, count) => u32::from(count.as_int().is_none()),
            ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Logical(..)
            | ExprKind::Conditional(..)
            | ExprKind::PointerDifference(..) => 1,
            _ => 0,
        };
        self.add(size);
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Local(local) => {
                self.summary.can_inline &= self.context.types.size(self.locals[local].ty) < LARGE_OBJECT;
            }
            _ => place.walk(self),
        }
    }
}
