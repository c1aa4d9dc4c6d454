//! Tests for the few functions that the module knows before making an indirect call, so that they can be inlined.
//!
//! ```text
//! a = s->vptr[2](s);          target = s->vptr[2];
//!                             if (target == Square__area) a = Square__area(s);
//!                             else if (target == Circle__area) a = Circle__area(s);
//!                             else a = target(s);
//! ```
//!
//! An overrider that looks at the vptr again gets a test of the vptr instead. That settles the calls within it, and the
//! offsets of its virtual bases. A call through a pointer, in a loop, tests for the functions of just that type whose
//! address the module takes.
//!
//! Invariant: a direct call is made only where a test has shown it to be the one. The last line keeps this right when
//! another object file or a library adds a derived class, so what the module knows need only be likely.

use super::context::Context;
use super::flat::{self, Locals, as_call, assignment, blocks_of};
use super::{fold, inline, memory};
use crate::ir::{
    BinaryOp, Block, Body, Call, Callee, Expr, ExprKind, FunctionId, GlobalRole, Place, Stmt, StmtKind, TypeId, UnaryOp,
};

/// A longer chain of tests costs more than the indirect call.
pub const TEST_LIMIT: usize = 12;
/// For the functions that are inlined at one call.
const GROWTH_LIMIT: u32 = 160;

/// Returns whether any call was guarded.
pub fn guard_indirect_calls(context: Context, body: &mut Body) -> bool {
    let mut guard = Guard { context, locals: &mut body.locals, changed: false };
    guard.block(&mut body.block, false);
    guard.changed
}

struct Guard<'a> {
    context: Context<'a>,
    locals: &'a mut Locals,
    changed: bool,
}

/// A pointer, and the function that is called for each of its likely values.
struct Tests {
    pointer: Expr,
    is_vptr: bool,
    cases: Vec<(Expr, FunctionId)>,
}

impl Guard<'_> {
    fn block(&mut self, block: &mut Block, is_in_loop: bool) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            let is_guard = matches!(&stmt.kind, StmtKind::If { condition, .. } if is_test_of_target(condition));
            let is_in_loop = is_in_loop || matches!(stmt.kind, StmtKind::Loop(_));
            if !matches!(stmt.kind, StmtKind::Cleanup(_)) {
                for inner in blocks_of(&mut stmt) {
                    let is_last_resort = is_guard && matches!(inner.as_slice(), [only] if as_call(only).is_some());
                    self.block(inner, is_in_loop && !is_last_resort);
                }
            }
            match as_call(&stmt).and_then(|(call, to)| Some((call, to, self.tests(call, is_in_loop)?))) {
                Some((call, destination, tests)) => block.extend(self.guarded(&stmt, call, destination, tests)),
                None => block.push(stmt),
            }
        }
    }

    fn tests(&self, call: &Call, is_in_loop: bool) -> Option<Tests> {
        let context = self.context;
        let by_function = |pointer, functions: &[FunctionId]| {
            let cases =
                functions.iter().take(TEST_LIMIT + 1).map(|&it| (fold::function_address(context, it), it)).collect();
            self.worth_making(call, Tests { pointer, is_vptr: false, cases })
        };
        match &call.callee {
            Callee::Indirect(pointer) if is_in_loop => {
                by_function(pointer.clone(), context.knowledge.pointed_at.get(&call.signature)?)
            }
            Callee::Virtual { vptr, class, slot } => {
                let overriders = context.overriders(*class, *slot, TEST_LIMIT)?;
                let looks_again = |&id: &FunctionId| context.knowledge.summaries[id].is_some_and(|it| it.reads_vptr);
                let by_vptr = || {
                    let is_complete = |vtable| matches!(context.module.globals[vtable].role, GlobalRole::Vtable(_));
                    let vptrs = context.vptrs(*class, *slot).filter(|&(vtable, ..)| is_complete(vtable));
                    let cases = vptrs.map(|(vtable, offset, it)| (fold::global_address(context, vtable, offset), it));
                    self.worth_making(call, Tests { pointer: vptr.clone(), is_vptr: true, cases: cases.collect() })
                };
                let entry = memory::place_at(context, vptr, 8 * u64::from(*slot), TypeId::VOID_POINTER);
                overriders
                    .iter()
                    .any(looks_again)
                    .then(by_vptr)
                    .flatten()
                    .or_else(|| by_function(entry.read(), &overriders))
            }
            Callee::Direct(_) | Callee::Indirect(_) => None,
        }
    }

    /// The tests slow down the calls that they miss, so most of the cases must be among them.
    fn worth_making(&self, call: &Call, mut tests: Tests) -> Option<Tests> {
        let (count, mut growth) = (tests.cases.len(), 0);
        tests.cases.retain(|&(_, function)| {
            let Some(summary) = self.context.knowledge.summaries[function] else { return false };
            let will_shrink = tests.is_vptr && summary.reads_vptr;
            let size = if will_shrink { summary.size / 2 } else { summary.size };
            let is_small = summary.can_inline && size <= if count == 1 { 2 * inline::SMALL } else { inline::SMALL };
            growth += if is_small { size } else { 0 };
            is_small && growth <= GROWTH_LIMIT && self.context.can_call(call.signature, function)
        });
        (count <= TEST_LIMIT && 2 * tests.cases.len() > count).then_some(tests)
    }

    fn guarded(&mut self, stmt: &Stmt, call: &Call, destination: Option<&Place>, tests: Tests) -> [Stmt; 2] {
        let context = self.context;
        let name = if tests.is_vptr { "vptr" } else { "target" };
        let tested = flat::new_local(self.locals, context.types, name.to_owned(), TypeId::VOID_POINTER);
        let call_to = |callee| {
            let result = context.types.signature(call.signature).result;
            let call = Expr::new(ExprKind::Call(Box::new(Call { callee, ..call.clone() })), result);
            let effect = match destination {
                Some(place) => place.clone().assign(call),
                None => call,
            };
            Stmt::new(StmtKind::Expr(effect), stmt.span)
        };
        let target = match call.callee {
            Callee::Virtual { slot, .. } if tests.is_vptr => {
                memory::place_at(context, &tested.clone().read(), 8 * u64::from(slot), TypeId::VOID_POINTER)
            }
            _ => tested.clone(),
        };
        let mut chain = call_to(Callee::Indirect(target.read().cast(context.pointer_to(call.signature))));
        for (value, function) in tests.cases.into_iter().rev() {
            let is_case = tested.clone().read().binary(BinaryOp::Equal, value.cast(TypeId::VOID_POINTER));
            chain = flat::branch(is_case, vec![call_to(Callee::Direct(function))], vec![chain], stmt.span);
        }
        self.changed = true;
        let load = assignment(tested, tests.pointer.cast(TypeId::VOID_POINTER), stmt.span);
        [Stmt { reasons: stmt.reasons.clone(), ..load }, chain]
    }
}

/// Whether a condition is such as this pass makes.
fn is_test_of_target(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Unary(UnaryOp::Not, part) | ExprKind::Cast(part) | ExprKind::Binary(BinaryOp::Equal, _, part) => {
            is_test_of_target(part)
        }
        ExprKind::ByteOffset(base, _) => matches!(base.kind, ExprKind::Address(_)),
        other => matches!(other, ExprKind::Function(_)),
    }
}
