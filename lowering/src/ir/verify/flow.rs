//! A scalar local has been given a value on every path to each read of it.
//!
//! One walk in the order of the text is enough: a jump backwards could only show a fault that this misses.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::ir::{
    Block, Body, Callee, Cleanup, Expr, ExprKind, Intrinsic, LabelId, LocalId, Loop, Module, PadId, Place, PlaceKind,
    Stmt, StmtKind, Try, Unwind, Visitor,
};

/// Each branch copies a bit for each local, so a function with more would take quadratic time.
const LOCAL_LIMIT: usize = 20_000;

pub(super) fn first_fault(module: &Module, body: &Body) -> Option<String> {
    if body.locals.len() > LOCAL_LIMIT {
        return None;
    }
    let state = State(Some(vec![0; body.locals.len().div_ceil(64)]));
    let mut flow =
        Flow { module, state, waiting: Waiting::default(), exempt: EntitySet::new(), read_early: Vec::new() };
    body.parameters.iter().for_each(|&parameter| flow.state.set(parameter));
    flow.block(&body.block);
    while let Some(cleanup) = flow.waiting.cleanups.pop() {
        flow.state = flow.waiting.pads[cleanup.pad].take();
        flow.block(&cleanup.body);
    }
    let must_be_set = |&id: &LocalId| {
        !(flow.exempt.contains(id) || body.locals[id].may_be_unset || module.types.is_aggregate(body.locals[id].ty))
    };
    let id = flow.read_early.iter().copied().find(must_be_set)?;
    Some(format!("`{}` ({id}) may be read before it is set", body.locals[id].name))
}

/// A bit for each local that is sure to have a value, or nothing where control cannot get.
#[derive(Clone, Default)]
struct State(Option<Vec<u64>>);

impl State {
    fn set(&mut self, local: LocalId) {
        self.0.iter_mut().for_each(|words| words[local.index() / 64] |= 1 << (local.index() % 64));
    }

    fn has(&self, local: LocalId) -> bool {
        self.0.as_ref().is_none_or(|words| words[local.index() / 64] >> (local.index() % 64) & 1 == 1)
    }

    /// Returns whether that changed anything.
    fn join(&mut self, other: &Self) -> bool {
        match (&mut self.0, &other.0) {
            (_, None) => false,
            (None, others) => {
                self.0.clone_from(others);
                true
            }
            (Some(words), Some(others)) => words
                .iter_mut()
                .zip(others)
                .fold(false, |changed, (word, other)| changed | (std::mem::replace(word, *word & other) != *word)),
        }
    }

    fn take(&mut self) -> Self {
        std::mem::take(self)
    }
}

/// The states with which jumps have left for places further on.
#[derive(Default)]
struct Waiting {
    labels: SecondaryMap<LabelId, State>,
    pads: SecondaryMap<PadId, State>,
    onward: SecondaryMap<PadId, Option<Unwind>>,
    cleanups: Vec<Cleanup>,
    breaks: State,
    continues: State,
    /// The state at the innermost switch, and whether it has a default.
    switch: (State, bool),
}

struct Flow<'a> {
    module: &'a Module,
    state: State,
    waiting: Waiting,
    /// Declared without a value, or set through a pointer for all that is known.
    exempt: EntitySet<LocalId>,
    read_early: Vec<LocalId>,
}

impl Flow<'_> {
    fn read(&mut self, place: &Place) {
        if let PlaceKind::Local(local) = place.kind
            && !self.state.has(local)
        {
            self.read_early.push(local);
        }
    }

    fn either(&mut self, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let before = self.state.clone();
        then(self);
        let after_then = std::mem::replace(&mut self.state, before);
        otherwise(self);
        self.state.join(&after_then);
    }

    /// Control does not go where a constant forbids.
    fn assume(&mut self, condition: &Expr, holds: bool) {
        self.state.0.take_if(|_| condition.as_int() == Some((!holds).into()));
    }

    fn repeat(&mut self, repeat: &Loop) {
        let outer = (self.waiting.breaks.take(), self.waiting.continues.take());
        let test = |flow: &mut Self| {
            if let Some(condition) = &repeat.condition {
                flow.expr(condition);
                flow.waiting.breaks.join(&flow.state);
                flow.assume(condition, true);
            }
        };
        if repeat.test_first {
            test(self);
        }
        self.block(&repeat.body);
        self.state.join(&self.waiting.continues);
        self.block(&repeat.step);
        test(self);
        self.state = self.waiting.breaks.take();
        (self.waiting.breaks, self.waiting.continues) = outer;
    }

    fn switch(&mut self, body: &Block) {
        let outer_breaks = self.waiting.breaks.take();
        let outer_switch = std::mem::replace(&mut self.waiting.switch, (self.state.take(), false));
        self.block(body);
        self.state.join(&std::mem::replace(&mut self.waiting.breaks, outer_breaks));
        if let (unmatched, false) = std::mem::replace(&mut self.waiting.switch, outer_switch) {
            self.state.join(&unmatched);
        }
    }

    fn attempt(&mut self, attempt: &Try) {
        self.waiting.onward[attempt.pad] = Some(attempt.then);
        self.block(&attempt.body);
        let mut after = self.state.take();
        for handler in &attempt.handlers {
            self.state = self.waiting.pads[attempt.pad].clone();
            self.state.set(attempt.exception);
            self.block(&handler.body);
            after.join(&self.state);
        }
        self.state = after;
    }

    fn unwind(&mut self, unwind: Unwind) {
        let mut next = Some(unwind);
        while let Some(Unwind::To(pad)) = next
            && self.waiting.pads[pad].join(&self.state)
        {
            next = self.waiting.onward[pad];
        }
    }
}

impl Visitor for Flow<'_> {
    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Declare(local, Some(value)) => {
                self.expr(value);
                self.state.set(*local);
            }
            StmtKind::Declare(local, None) => _ = self.exempt.insert(*local),
            StmtKind::If { condition, then, otherwise } => {
                self.expr(condition);
                let arm = |flow: &mut Self, block, holds| {
                    flow.assume(condition, holds);
                    flow.block(block);
                };
                self.either(|flow| arm(flow, then, true), |flow| arm(flow, otherwise, false));
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Switch { value, body } => {
                self.expr(value);
                self.switch(body);
            }
            StmtKind::Case { .. } | StmtKind::Default => {
                self.state.join(&self.waiting.switch.0);
                self.waiting.switch.1 |= matches!(stmt.kind, StmtKind::Default);
            }
            StmtKind::Break => _ = self.waiting.breaks.join(&self.state.take()),
            StmtKind::Continue => _ = self.waiting.continues.join(&self.state.take()),
            StmtKind::Goto(label) => _ = self.waiting.labels[*label].join(&self.state.take()),
            StmtKind::Label(label) => _ = self.state.join(&self.waiting.labels[*label].take()),
            StmtKind::Return(_) => {
                stmt.walk(self);
                self.state = State(None);
            }
            StmtKind::Cleanup(cleanup) => {
                self.waiting.onward[cleanup.pad] = Some(cleanup.then);
                self.waiting.cleanups.push(cleanup.clone());
            }
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Expr(_) | StmtKind::Block(_) | StmtKind::Note => stmt.walk(self),
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Logical(_, left, right) => {
                self.expr(left);
                return self.either(|flow| flow.expr(right), |_| {});
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.expr(condition);
                return self.either(|flow| flow.expr(then), |flow| flow.expr(otherwise));
            }
            _ => expr.walk(self),
        }
        match &expr.kind {
            ExprKind::Read(place) => self.read(place),
            ExprKind::Address(place) => self.exempt.extend(place.root_local()),
            ExprKind::Update(update) => self.read(&update.place),
            ExprKind::Assign(place, _) => place.root_local().into_iter().for_each(|local| self.state.set(local)),
            ExprKind::Call(call) => {
                self.unwind(call.unwind);
                if matches!(call.callee, Callee::Direct(callee) if self.module.functions[callee].noreturn) {
                    self.state = State(None);
                }
            }
            ExprKind::Intrinsic(Intrinsic::Unreachable | Intrinsic::Trap, _) => self.state = State(None),
            _ => {}
        }
    }
}
