//! The transformation behind `--check`, which `--trace` shares. It rewrites each finished body so that the run-time
//! support (`runtime/support`) knows which object lives where, and is asked before anything that could go wrong.
//!
//! ```text
//! int last(Node *p)          int last(struct Node *p)
//! {                          {
//!     return p->n;               enter(&frame, &last__function);
//! }                              int result = *(int *)use(&p->n, 4, &site);
//!                                leave(&frame);
//!                                return result;
//!                            }
//! ```
//!
//! The library's functions get no frames and no sites, so that a fault in them is told at the user's line.

mod accesses;
mod arithmetic;
mod bounds;
mod c_library;
mod calls;
mod confinement;
mod containers;
mod frames;
mod marks;
pub mod parts;
mod repetition;
mod setup;
mod variables;

use cranelift_entity::{EntitySet, SecondaryMap};
use glassc_frontend::program::{self as cpp, FunctionProperties, Program};

pub(crate) use self::setup::run_first;
pub(crate) use self::variables::starts_unset;
use crate::ir::{
    BinaryOp, Block, Body, Call, Callee, Expr, ExprKind, FunctionId, Local, LocalId, Place, PlaceKind, Span, Stmt,
    StmtKind, Type, TypeId, Types, Unwind, Usage, VisitorMut,
};
use crate::transform::shorthand::nothing;
use crate::unit::{CoroutinePart, Datum, Routine, Runtime, Site, Unit};

/// The branches of a longer function would take the code generator too long.
const MOST_STATEMENTS_IN_LINE: usize = 1000;
/// The tests in line make a function this short spend most of its time on saving registers, unless it gets good ones.
const MOST_STATEMENTS_OF_ACCESSOR: usize = 8;

/// Returns what the unit must do before anything else.
pub(crate) fn add_checks(unit: &mut Unit<'_>) -> Block {
    let is_bounded = repetition::bounded_functions(unit);
    let mut confinement = confinement::Confinement::default();
    // The trace shows every variable.
    if unit.options.trace.is_none() {
        let framed = unit.module.functions.keys().filter(|&function| has_frame(unit, function));
        framed.for_each(|function| confinement.examine(unit, function));
    }
    for function in unit.module.functions.keys() {
        if !is_exempt(unit, function)
            && let Some(body) = unit.module.functions[function].body.take()
        {
            let body =
                Checker::new(unit, function, body).rewrite(is_bounded[function], &confinement.confined[function]);
            unit.module.functions[function].body = Some(body);
        }
    }
    setup::statements(unit)
}

/// `__attribute__((no_sanitize))`. The trace still follows such a function.
fn is_exempt(unit: &Unit<'_>, function: FunctionId) -> bool {
    unit.options.trace.is_none()
        && matches!(unit.routine_of(function), Routine::Declared(it, _) if unit.program[it].is(FunctionProperties::UNCHECKED))
}

/// Whether the user wrote the function's code.
pub(crate) fn has_frame(unit: &Unit<'_>, function: FunctionId) -> bool {
    match unit.routine_of(function) {
        _ if is_exempt(unit, function) => false,
        Routine::Declared(_, crate::mangle::Variant::Deleting) => false,
        Routine::Declared(declared, _) | Routine::Coroutine(declared, CoroutinePart::Run) => {
            unit.program[declared].span.is_users() && !unit.program[declared].is(FunctionProperties::DEFAULTED)
        }
        Routine::GlobalInitializer(_) | Routine::ThreadInitializer => true,
        _ => false,
    }
}

/// One function being rewritten.
struct Checker<'u, 'p> {
    unit: &'u mut Unit<'p>,
    program: &'p Program,
    function: FunctionId,
    body: Body,
    /// Of the innermost expression or statement that has one.
    span: Span,
    /// Of the last `delete`.
    deletion: Span,
    /// The record of this call, in a function of the user's.
    frame: Option<Place>,
    /// Control can come back to it past calls that have not returned, as after `setjmp`.
    resumes: bool,
    /// The variable that each local stands for.
    variables: SecondaryMap<LocalId, Option<cpp::VariableId>>,
    /// The locals that move off the stack.
    moved: variables::Moved,
    usage: Usage,
    unset: SecondaryMap<LocalId, accesses::Unset>,
    /// The character that is assigned to the result of the next call.
    stored: Option<Expr>,
    /// Takes the results of the tests for overflow.
    unused: Option<Place>,
    /// Whether loops get their tests in line, and whether the code in hand does.
    can_test_in_line: bool,
    is_repeated: bool,
    /// Holds the address of the marks.
    marks: Option<Place>,
    /// What the checks need declared at the start of the function.
    declarations: Block,
}

impl<'u, 'p> Checker<'u, 'p> {
    fn new(unit: &'u mut Unit<'p>, function: FunctionId, body: Body) -> Self {
        let mut variables = SecondaryMap::new();
        unit.module.links.locals[function].iter().for_each(|&(local, variable)| variables[local] = Some(variable));
        let (program, span) = (unit.program, unit.module.functions[function].symbol.span);
        let (deletion, frame, moved, usage, unset, stored, unused, declarations) = Default::default();
        Self {
            unit,
            program,
            function,
            body,
            span,
            deletion,
            frame,
            variables,
            moved,
            usage,
            unset,
            stored,
            unused,
            can_test_in_line: false,
            is_repeated: false,
            marks: None,
            resumes: false,
            declarations,
        }
    }

    fn rewrite(mut self, is_bounded: bool, confined: &EntitySet<LocalId>) -> Body {
        if has_frame(self.unit, self.function) {
            self.make_frame();
            self.usage = Usage::of(&self.body, &self.unit.module.functions);
            self.choose_moved(confined);
        }
        // The trace spends its time elsewhere, and has the support redirect a write that misses its object.
        self.can_test_in_line =
            self.unit.options.trace.is_none() && self.usage.statement_count <= MOST_STATEMENTS_IN_LINE;
        self.is_repeated = self.can_test_in_line && !is_bounded;
        self.unit.module.functions[self.function].is_often_called = self.is_repeated
            && self.frame.is_some()
            && self.usage.loop_depth == 0
            && self.usage.statement_count <= MOST_STATEMENTS_OF_ACCESSOR;
        let mut block = std::mem::take(&mut self.body.block);
        self.block(&mut block);
        if self.frame.is_some() {
            self.move_variables(&mut block);
            self.enter_and_leave(&mut block);
        }
        self.declarations.append(&mut block);
        Body { block: self.declarations, ..self.body }
    }

    fn types(&self) -> &Types {
        &self.unit.module.types
    }

    fn is_enabled(&self, parts: u8) -> bool {
        self.unit.options.checks & parts != 0
    }

    fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.types()[ty], Type::Pointer { .. })
    }

    fn class_of(&self, ty: TypeId) -> Option<cpp::ClassId> {
        self.unit.module.links.records[self.types().as_record(ty)?]
    }

    /// Such an object may lie at the very end of another.
    fn is_empty(&self, ty: TypeId) -> bool {
        let is_empty = |class: cpp::ClassId| self.program[class].layout.as_ref().is_none_or(|layout| layout.is_empty);
        self.types().size(ty) == 0 || self.class_of(ty).is_some_and(is_empty)
    }

    fn hook(&mut self, hook: Runtime, arguments: Vec<Expr>) -> Expr {
        call_hook(self.unit, hook, arguments)
    }

    fn hook_statement(&mut self, hook: Runtime, arguments: Vec<Expr>) -> Stmt {
        Stmt::new(StmtKind::Expr(self.hook(hook, arguments)), self.span)
    }

    fn new_local(&mut self, name: &str, ty: TypeId) -> LocalId {
        self.body.locals.push(Local::new(name.to_owned(), ty, &self.unit.module.types))
    }

    fn local_place(&self, local: LocalId) -> Place {
        Place::new(PlaceKind::Local(local), self.body.locals[local].ty)
    }

    fn temporary(&mut self, name: &str, ty: TypeId) -> Place {
        let local = self.new_local(name, ty);
        self.declarations.push(Stmt::new(StmtKind::Declare(local, None), Span::default()));
        self.local_place(local)
    }

    fn temporary_with(&mut self, name: &str, value: Expr) -> Place {
        let local = self.new_local(name, value.ty);
        self.declarations.push(Stmt::new(StmtKind::Declare(local, Some(value)), Span::default()));
        self.local_place(local)
    }

    /// Has `value` evaluated by a new last step, so that it can be used again.
    fn hoist(&mut self, value: &mut Expr, steps: &mut Vec<Expr>) {
        if !is_constant(value) {
            let kept = self.temporary("kept", value.ty);
            steps.push(kept.clone().assign(std::mem::replace(value, kept.read())));
        }
    }

    /// The same, where it is used again at once.
    fn hoist_unless_simple(&mut self, value: &mut Expr, steps: &mut Vec<Expr>) {
        if !is_simple(value) {
            self.hoist(value, steps);
        }
    }

    fn within(&mut self, span: Span, work: impl FnOnce(&mut Self)) {
        let outer = self.span;
        self.span = if span.is_users() { span } else { outer };
        work(self);
        self.span = outer;
    }

    /// Null in the library.
    fn site(&mut self, site: Site) -> Expr {
        if self.frame.is_some() { self.unit.site(site) } else { null() }
    }

    /// Has `step` done just after `value` is evaluated. It gets that value.
    fn after(&mut self, value: &mut Expr, step: impl FnOnce(&mut Self, Expr) -> Expr) {
        let (kept, span) = (self.temporary("kept", value.ty), value.span);
        let first = kept.clone().assign(take(value));
        let step = step(self, kept.clone().read());
        *value = then(first, then(step, kept.read())).at(span);
    }
}

impl VisitorMut for Checker<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Declare(local, value @ None) => *value = self.declare_unset(*local),
            kind => {
                let outer = self.is_repeated;
                self.is_repeated |= self.can_test_in_line && matches!(kind, StmtKind::Loop(_));
                self.within(stmt.span, |checker| stmt.walk_mut(checker));
                self.is_repeated = outer;
            }
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        let span = expr.span;
        let is_written = span.is_users() && self.frame.is_some();
        self.within(span, |checker| match &mut expr.kind {
            ExprKind::Read(_) => checker.check_read(expr, is_written),
            ExprKind::Assign(..) => checker.check_assignment(expr),
            ExprKind::Update(_) => checker.check_update(expr),
            ExprKind::Address(place) => checker.check_path(place, is_written),
            ExprKind::PointerAdd(..) if is_written => checker.check_element(expr),
            ExprKind::Call(_) => checker.check_call(expr),
            // As in `std::max` and `std::accumulate`, which get their values by reference.
            ExprKind::Binary(op, left, right) if checker.frame.is_none() && needs_every_bit(*op) => {
                checker.check_read(left, true);
                checker.check_read(right, true);
            }
            _ => {
                expr.walk_mut(checker);
                checker.move_stack_array(expr);
                checker.check_intrinsic(expr);
                if is_written {
                    checker.check_operation(expr);
                }
            }
        });
        expr.span = span;
    }
}

fn needs_every_bit(op: BinaryOp) -> bool {
    op.is_comparison() || matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide)
}

fn call_hook(unit: &mut Unit<'_>, hook: Runtime, arguments: Vec<Expr>) -> Expr {
    let function = unit.routine(Routine::Runtime(hook));
    let (signature, ty) = (unit.module.functions[function].ty, unit.module.signature(function).result);
    let call =
        Call { callee: Callee::Direct(function), signature, arguments, unwind: Unwind::Never, span: Span::default() };
    Expr::new(ExprKind::Call(Box::new(call)), ty)
}

fn description(unit: &mut Unit<'_>, ty: Option<cpp::Type>) -> Expr {
    ty.map_or(null(), |ty| address(unit.global_place(Datum::Description(ty.unqualified()))))
}

pub(crate) fn null() -> Expr {
    Expr::int(0, TypeId::VOID_POINTER)
}

fn address(place: Place) -> Expr {
    Expr::new(ExprKind::Address(place), TypeId::VOID_POINTER)
}

/// `first, second`
fn then(first: Expr, second: Expr) -> Expr {
    let ty = second.ty;
    Expr::new(ExprKind::Comma(Box::new(first), Box::new(second)), ty)
}

/// Takes the step only if the condition, a `bool` or a number, is not zero.
fn when(condition: Expr, step: Expr) -> Expr {
    condition.cast(TypeId::BOOL).select(step.cast(TypeId::VOID), nothing())
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, null())
}

fn after_steps(steps: Vec<Expr>, last: Expr) -> Expr {
    steps.into_iter().rfold(last, |rest, step| then(step, rest))
}

/// Whether it gives the same wherever in the function it is evaluated.
fn is_constant(expr: &Expr) -> bool {
    fn is_fixed(place: &Place) -> bool {
        match &place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => true,
            PlaceKind::Field(record, _) => is_fixed(record),
            PlaceKind::Deref(_) | PlaceKind::Index(..) => false,
        }
    }
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => true,
        ExprKind::Address(place) => is_fixed(place),
        ExprKind::Cast(inner) => is_constant(inner),
        _ => false,
    }
}

/// Whether it can be evaluated twice in a row, at no cost.
fn is_simple(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Read(place) => matches!(place.kind, PlaceKind::Local(_)) && !place.volatile,
        ExprKind::Cast(inner) => is_simple(inner),
        _ => is_constant(expr),
    }
}
