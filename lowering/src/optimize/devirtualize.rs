//! Tests for the few overriders that the module knows before making a virtual call, so that they can be inlined.
//!
//! ```text
//! a = s->vptr[2](s);          target = s->vptr[2];
//!                             if (target == Square__area) a = Square__area(s);
//!                             else if (target == Circle__area) a = Circle__area(s);
//!                             else a = target(s);
//! ```
//!
//! The last line keeps this right when another object file or a library adds a derived class.

use super::context::Context;
use super::flat::{self, Locals, as_call, assignment, blocks_of};
use super::{fold, inline, location};
use crate::ir::{BinaryOp, Block, Body, Call, Callee, Expr, ExprKind, FunctionId, Place, Stmt, StmtKind, TypeId};

/// A longer chain of tests costs more than the indirect call.
pub(super) const OVERRIDER_LIMIT: usize = 12;
/// For the overriders that are inlined at one call.
const GROWTH_LIMIT: u32 = 160;

/// Returns whether any call was guarded.
pub(super) fn guard_virtual_calls(context: Context, body: &mut Body) -> bool {
    let mut guard = Guard { context, locals: &mut body.locals, changed: false };
    guard.block(&mut body.block);
    guard.changed
}

struct Guard<'a> {
    context: Context<'a>,
    locals: &'a mut Locals,
    changed: bool,
}

impl Guard<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            if !matches!(stmt.kind, StmtKind::Cleanup(_)) {
                blocks_of(&mut stmt).into_iter().for_each(|inner| self.block(inner));
            }
            match as_call(&stmt).and_then(|(call, destination)| self.guarded(&stmt, call, destination)) {
                Some(replacement) => block.extend(replacement),
                None => block.push(stmt),
            }
        }
    }

    fn guarded(&mut self, stmt: &Stmt, call: &Call, destination: Option<&Place>) -> Option<Block> {
        let Callee::Virtual { vptr, class, slot } = &call.callee else { return None };
        let context = self.context;
        let overriders = self.worth_a_test(call, context.overriders(*class, *slot, OVERRIDER_LIMIT)?)?;

        let target = flat::new_local(self.locals, context.types, "target".to_owned(), TypeId::VOID_POINTER);
        let entry = location::place_at(context, vptr, 8 * u64::from(*slot), TypeId::VOID_POINTER);
        let call_to = |callee| {
            let result = context.types.signature(call.signature).result;
            let call = Expr::new(ExprKind::Call(Box::new(Call { callee, ..call.clone() })), result);
            let effect = match destination {
                Some(place) => place.clone().assign(call),
                None => call,
            };
            vec![Stmt::new(StmtKind::Expr(effect), stmt.span)]
        };
        let mut chain = call_to(Callee::Indirect(target.clone().read().cast(context.pointer_to(call.signature))));
        for &overrider in overriders.iter().rev() {
            let address = fold::function_address(context, overrider).cast(TypeId::VOID_POINTER);
            let is_target = target.clone().read().binary(BinaryOp::Equal, address);
            chain = vec![flat::branch(is_target, call_to(Callee::Direct(overrider)), chain, stmt.span)];
        }
        chain.insert(0, Stmt { reasons: stmt.reasons.clone(), ..assignment(target, entry.read(), stmt.span) });
        self.changed = true;
        Some(chain)
    }

    /// The tests slow down the calls that they miss, so most of the overriders must be among them.
    fn worth_a_test(&self, call: &Call, mut overriders: Vec<FunctionId>) -> Option<Vec<FunctionId>> {
        let (count, mut growth) = (overriders.len(), 0);
        let limit = if count == 1 { 2 * inline::SMALL } else { inline::SMALL };
        overriders.retain(|&overrider| {
            let summary = self.context.knowledge.summaries[overrider];
            let size = summary.filter(|it| it.can_inline && it.size <= limit).map(|it| it.size);
            growth += size.unwrap_or(0);
            size.is_some() && growth <= GROWTH_LIMIT && self.context.can_call(call.signature, overrider)
        });
        (2 * overriders.len() > count).then_some(overriders)
    }
}
