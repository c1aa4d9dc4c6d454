//! Replaces calls to small functions by their bodies, cleanups and handlers included.
//!
//! ```text
//! n = Stack__size(&s);        this = &s;
//!                             n = this->top - this->bottom;
//! ```
//!
//! Invariant: each copy has locals, labels and pads of its own, and every argument is read before any of it runs. An
//! exception that would have left the callee goes wherever one from the call would have gone.

use cranelift_entity::SecondaryMap;

use super::context::{Context, Summary};
use super::flat::{self, Labels, Locals, as_call, assignment, blocks_of, is_jump, new_label};
use super::summary;
use crate::ir::{
    Block, Body, Call, Callee, Expr, ExprKind, FunctionId, Inlining, LabelId, Linkage, Local, LocalId, PadId, Place,
    PlaceKind, Stmt, StmtKind, TypeId, Unwind, VisitorMut,
};

/// No larger than the call that it replaces, so inlined even where exceptions are handled.
const TINY: u32 = 14;
pub const SMALL: u32 = 32;
/// For a function that is declared inline, or a call in a loop. Twice as much for both.
const MEDIUM: u32 = 60;
const ONLY_CALL: u32 = 400;
/// How much a function may grow by one round of inlining into itself.
const RECURSION: u32 = 64;
/// Register allocation slows down on huge functions, so past this growth only tiny ones are inlined.
const GROWTH_LIMIT: u32 = 4000;

/// Returns whether any call was inlined.
pub fn inline_calls(context: Context, body: &mut Body) -> bool {
    Inliner { context, body, itself: None, growth: 0 }.run()
}

/// Inlines a small recursive function into itself, which spares the calls that end the recursion at once.
pub fn inline_recursion(context: Context, id: FunctionId, summary: Summary, body: &mut Body) -> bool {
    summary.calls_to_itself > 0 && summary.size.saturating_mul(summary.calls_to_itself) <= RECURSION && {
        let original = body.clone();
        Inliner { context, body, itself: Some((id, summary, &original)), growth: 0 }.run()
    }
}

/// Has a function whose recursion branches test for its simplest case before each call of itself. Half the calls of a
/// walk over a tree only meet that case, after saving their registers.
pub fn inline_base_case(context: Context, id: FunctionId, summary: Summary, body: &mut Body) -> bool {
    let has_loop = || flat::contains(&body.block, |stmt| matches!(stmt.kind, StmtKind::Loop(_)));
    let branches = summary.calls_to_itself > 1 || (summary.calls_to_itself == 1 && has_loop());
    let summary = Summary { size: TINY, can_inline: true, ..Summary::default() };
    branches
        && with_only_base_case(context, id, body)
            .is_some_and(|stub| Inliner { context, body, itself: Some((id, summary, &stub)), growth: 0 }.run())
}

/// The function with a call of itself in the place of all but a short way through its first test.
fn with_only_base_case(context: Context, id: FunctionId, body: &Body) -> Option<Body> {
    let (function, signature) = (&context.module.functions[id], context.module.signature(id));
    let is_scalar = |&ty: &TypeId| !context.types.is_aggregate(ty);
    let is_possible = function.inlining != Inlining::Never && !signature.variadic;
    let (first, rest) =
        body.block.split_first().filter(|_| is_possible && signature.parameters.iter().all(is_scalar))?;
    let StmtKind::If { condition, then, otherwise } = &first.kind else { return None };
    let (condition, way) = [(condition.clone(), then), (flat::not(condition.clone()), otherwise)]
        .into_iter()
        .find_map(|(condition, arm)| {
            let way = arm.iter().chain(if flat::ends_in_jump(arm) { &[] } else { rest });
            let is_plain = |stmt: &Stmt| match flat::as_assignment(stmt) {
                Some((_, value)) => !flat::is_action(value),
                None => matches!(stmt.kind, StmtKind::Return(_)),
            };
            way.clone().all(is_plain).then(|| (condition, way.cloned().collect::<Block>()))
        })?;

    let (span, mut locals) = (first.span, body.locals.clone());
    let arguments = body.parameters.iter().map(|&parameter| flat::local_place(&locals, parameter).read()).collect();
    let call = Call { callee: Callee::Direct(id), signature: function.ty, arguments, unwind: Unwind::Caller, span };
    let call = Expr::new(ExprKind::Call(Box::new(call)), signature.result);
    let in_full = if signature.result == TypeId::VOID {
        vec![Stmt::new(StmtKind::Expr(call), span)]
    } else {
        let result = flat::new_local(&mut locals, context.types, "result".to_owned(), signature.result);
        vec![assignment(result.clone(), call, span), Stmt::new(StmtKind::Return(Some(result.read())), span)]
    };
    let is_volatile = body.parameters.iter().any(|&parameter| locals[parameter].volatile);
    let is_short = summary::size_of(context, &locals, &way) <= TINY && !is_volatile;
    let block = vec![flat::branch(condition, way, in_full, span)];
    is_short.then(|| Body { block, locals, parameters: body.parameters.clone(), ..Body::default() })
}

#[derive(Clone, Copy, Default)]
struct Site {
    in_loop: bool,
    is_rare: bool,
    in_cleanup: bool,
}

struct Inliner<'a> {
    context: Context<'a>,
    body: &'a mut Body,
    /// The function at hand, as it was before, when that is what is to be inlined.
    itself: Option<(FunctionId, Summary, &'a Body)>,
    growth: u32,
}

impl<'a> Inliner<'a> {
    fn run(mut self) -> bool {
        let mut block = std::mem::take(&mut self.body.block);
        self.block(&mut block, Site::default());
        self.body.block = block;
        self.growth > 0
    }

    fn block(&mut self, block: &mut Block, mut site: Site) {
        site.is_rare |= flat::is_failure_path(self.context.module, block);
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            if let Some(callee) = as_call(&stmt).and_then(|(call, _)| self.choose(call, site)) {
                self.expand(stmt, callee, block);
                continue;
            }
            let in_loop = site.in_loop || matches!(stmt.kind, StmtKind::Loop(_));
            let in_cleanup = site.in_cleanup || matches!(stmt.kind, StmtKind::Cleanup(_));
            let is_try = matches!(stmt.kind, StmtKind::Try(_));
            for (position, inner) in blocks_of(&mut stmt).into_iter().enumerate() {
                let is_rare = site.is_rare || in_cleanup || (is_try && position > 0);
                self.block(inner, Site { in_loop, is_rare, in_cleanup });
            }
            block.push(stmt);
        }
    }

    fn choose(&mut self, call: &Call, site: Site) -> Option<&'a Body> {
        let Callee::Direct(id) = call.callee else { return None };
        let function = &self.context.module.functions[id];
        let (summary, body) = match self.itself {
            Some((itself, summary, body)) => (id == itself).then_some((summary, body))?,
            None => self.context.knowledge.summaries[id].zip(function.body.as_ref())?,
        };
        let is_hinted = function.inlining == Inlining::Hinted || function.symbol.linkage == Linkage::Inline;
        let limit = match (is_hinted, site.in_loop) {
            _ if site.is_rare && function.inlining == Inlining::Always && self.growth <= GROWTH_LIMIT => 2 * MEDIUM,
            _ if site.is_rare || self.growth > GROWTH_LIMIT => TINY,
            _ if function.inlining == Inlining::Always || self.itself.is_some() => GROWTH_LIMIT,
            _ if self.context.knowledge.called_once.contains(&id) => ONLY_CALL,
            (true, true) => 2 * MEDIUM,
            (true, false) | (false, true) => MEDIUM,
            (false, false) => SMALL,
        };
        let is_possible = !(site.in_cleanup && summary.has_pads) && self.context.can_call(call.signature, id);
        (summary.can_inline && summary.size <= limit && is_possible).then(|| {
            self.growth += summary.size.max(1);
            body
        })
    }

    fn expand(&mut self, stmt: Stmt, callee: &Body, output: &mut Block) {
        let (call, destination) = match stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign(place, value), .. }) => (value.kind, Some(*place)),
            StmtKind::Expr(expr) => (expr.kind, None),
            other => unreachable!("{other:?} makes no call"),
        };
        let ExprKind::Call(call) = call else { unreachable!("{call:?} is not a call") };

        let mut renamer = Renamer {
            callee,
            locals: &mut self.body.locals,
            labels: &mut self.body.labels,
            pad_count: &mut self.body.pad_count,
            new_locals: SecondaryMap::new(),
            new_labels: SecondaryMap::new(),
            new_pads: SecondaryMap::new(),
            caller: call.unwind,
        };
        let mut block = callee.block.clone();
        renamer.block(&mut block);
        for (&parameter, argument) in callee.parameters.iter().zip(call.arguments) {
            if let Some(local) = renamer.new_locals[parameter] {
                let place = flat::local_place(renamer.locals, local);
                let argument = argument.cast(place.ty);
                output.push(assignment(place, argument, stmt.span));
            }
        }

        if let Some(result) = destination.as_ref().and_then(flat::as_local) {
            self.body.locals[result].may_be_unset |= !flat::ends_in_jump(&callee.block);
        }
        let mut exits = Exits { destination, labels: &mut self.body.labels, end: None };
        exits.replace_returns(&mut block, true);
        output.append(&mut block);
        output.extend(exits.end.map(|label| Stmt::new(StmtKind::Label(label), stmt.span)));
    }
}

/// Moves a copy of the callee's body into the caller's locals, labels and pads.
struct Renamer<'a> {
    callee: &'a Body,
    locals: &'a mut Locals,
    labels: &'a mut Labels,
    pad_count: &'a mut u32,
    new_locals: SecondaryMap<LocalId, Option<LocalId>>,
    new_labels: SecondaryMap<LabelId, Option<LabelId>>,
    new_pads: SecondaryMap<PadId, Option<PadId>>,
    caller: Unwind,
}

impl Renamer<'_> {
    fn local(&mut self, local: &mut LocalId) {
        let copy = || Local { extent: Local::WHOLE_FUNCTION, ..self.callee.locals[*local].clone() };
        *local = *self.new_locals[*local].get_or_insert_with(|| self.locals.push(copy()));
    }

    fn pad(&mut self, pad: &mut PadId) {
        *pad = *self.new_pads[*pad].get_or_insert_with(|| {
            *self.pad_count += 1;
            PadId::from_u32(*self.pad_count - 1)
        });
    }

    fn unwind(&mut self, unwind: &mut Unwind) {
        match unwind {
            Unwind::Caller => *unwind = self.caller,
            Unwind::To(pad) => self.pad(pad),
            Unwind::Never | Unwind::Terminate => {}
        }
    }

    fn declared_pad(&mut self, pad: &mut PadId, then: &mut Unwind) {
        self.pad(pad);
        if (*then, self.caller) != (Unwind::Caller, Unwind::Never) {
            self.unwind(then);
        }
    }
}

impl VisitorMut for Renamer<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Goto(label) | StmtKind::Label(label) => {
                let stem = self.callee.labels[*label].split("__").next().unwrap_or_default();
                *label = *self.new_labels[*label].get_or_insert_with(|| new_label(self.labels, stem));
            }
            StmtKind::Cleanup(cleanup) => self.declared_pad(&mut cleanup.pad, &mut cleanup.then),
            StmtKind::Try(attempt) => {
                self.declared_pad(&mut attempt.pad, &mut attempt.then);
                self.local(&mut attempt.exception);
            }
            _ => {}
        }
        stmt.walk_mut(self);
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call(call) = &mut expr.kind {
            self.unwind(&mut call.unwind);
        }
        expr.walk_mut(self);
    }

    fn place(&mut self, place: &mut Place) {
        match &mut place.kind {
            PlaceKind::Local(local) => self.local(local),
            _ => place.walk_mut(self),
        }
    }
}

struct Exits<'a> {
    destination: Option<Place>,
    labels: &'a mut Labels,
    end: Option<LabelId>,
}

impl Exits<'_> {
    /// `is_last` says that nothing of the callee follows the block, so a return at its end needs no jump.
    fn replace_returns(&mut self, block: &mut Block, is_last: bool) {
        let mut rest = std::mem::replace(block, Block::with_capacity(block.len())).into_iter();
        while let Some(mut stmt) = rest.next() {
            if let StmtKind::Return(value) = stmt.kind {
                if let Some((place, value)) = self.destination.clone().zip(value) {
                    let value = value.cast(place.ty);
                    block.push(assignment(place, value, stmt.span));
                }
                if !is_last || rest.len() > 0 {
                    let end = *self.end.get_or_insert_with(|| new_label(self.labels, "done"));
                    block.push(Stmt::new(StmtKind::Goto(end), stmt.span));
                }
                continue;
            }
            // `if (c) return a; rest` becomes `if (c) return a; else rest`, which ends in returns alone.
            let is_if = matches!(stmt.kind, StmtKind::If { .. });
            if let (StmtKind::If { then, otherwise, .. }, true) = (&mut stmt.kind, is_last) {
                if then.last().is_some_and(is_jump) {
                    otherwise.extend(&mut rest);
                } else if otherwise.last().is_some_and(is_jump) {
                    then.extend(&mut rest);
                }
            }
            let is_last = is_last && is_if && rest.len() == 0;
            blocks_of(&mut stmt).into_iter().for_each(|inner| self.replace_returns(inner, is_last));
            block.push(stmt);
        }
    }
}
