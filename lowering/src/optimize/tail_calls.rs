//! Turns a function's last call of itself into a loop, even where a sum or a product waits for the result.
//!
//! ```text
//! if (n < 2) return n;            total = 0;
//! a = fib(n - 1);                 for (;;) {
//! b = fib(n - 2);                     if (n < 2) return total + n;
//! return a + b;                       a = fib(n - 1);
//!                                     total = total + a; n = n - 2;
//!                                 }
//! ```
//!
//! Invariant: after the call nothing is left to do but that arithmetic, no handler or cleanup waits for it, and no
//! address of a local has been kept.

use super::context::Context;
use super::flat::{self, Locals, as_assignment, as_call, as_local_read, assignment, blocks_of};
use super::fold;
use super::memory::Memory;
use crate::ir::{
    BinaryOp, Block, Body, Callee, Expr, ExprKind, FunctionId, LocalId, Loop, Place, Span, Stmt, StmtKind, Type,
    TypeId, Unwind,
};

/// Returns whether there was such a call.
pub fn loop_instead(context: Context, id: FunctionId, body: &mut Body) -> bool {
    let (memory, signature) = (Memory::new(context, body), context.module.signature(id));
    // The rounds of a loop share the locals that each call would have had to itself.
    if signature.variadic || memory.usage.calls_alloca || !memory.lets_no_local_escape() {
        return false;
    }
    let Body { locals, parameters, block, .. } = body;
    let mut rewriter = Rewriter { memory, id, parameters, locals, total: None, changed: false };
    rewriter.block(block, if signature.result == TypeId::VOID { Sequel::Returns(None) } else { Sequel::Other });
    if !rewriter.changed {
        return false;
    }

    let span = Span::default();
    let mut start = Block::new();
    if let Some((op, total)) = &rewriter.total {
        add_to_results(block, *op, total);
        start.push(assignment(total.clone(), Expr::int((*op == BinaryOp::Multiply).into(), total.ty), span));
    }
    block.push(Stmt::new(StmtKind::Break, span));
    let repeat = Loop { condition: None, test_first: true, body: std::mem::replace(block, start), step: Block::new() };
    block.push(Stmt::new(StmtKind::Loop(Box::new(repeat)), span));
    true
}

/// What the function does from some point on.
#[derive(Clone)]
enum Sequel {
    Returns(Option<Expr>),
    Other,
}

struct Rewriter<'a> {
    memory: Memory<'a>,
    id: FunctionId,
    parameters: &'a [LocalId],
    locals: &'a mut Locals,
    /// What the calls that were not made would have added to the result, or multiplied it by.
    total: Option<(BinaryOp, Place)>,
    changed: bool,
}

impl Rewriter<'_> {
    /// Walks backwards. `continue` would mean something else within a loop, so those are passed over.
    fn block(&mut self, block: &mut Block, mut sequel: Sequel) {
        for mut stmt in std::mem::take(block).into_iter().rev() {
            if let Sequel::Returns(result) = &sequel
                && let Some(replacement) = self.next_round(&stmt, result.as_ref())
            {
                block.extend(replacement.into_iter().rev());
                (sequel, self.changed) = (Sequel::Other, true);
            } else {
                sequel = self.before(&mut stmt, sequel);
                block.push(stmt);
            }
        }
        block.reverse();
    }

    fn before(&mut self, stmt: &mut Stmt, after: Sequel) -> Sequel {
        if let (Some((place, value)), Sequel::Returns(Some(result))) = (as_assignment(stmt), &after) {
            return match self.memory.register(place) {
                Some(local) if as_local_read(result) == Some(local) => Sequel::Returns(Some(value.clone())),
                Some(local) if as_local_read(value).is_some() => {
                    Sequel::Returns(Some(fold::assuming(&self.memory, local, value, result)))
                }
                _ => Sequel::Other,
            };
        }
        match &mut stmt.kind {
            StmtKind::Return(result) => return Sequel::Returns(result.clone()),
            StmtKind::Label(_) => return after,
            StmtKind::If { then, otherwise, .. } => {
                self.block(then, after.clone());
                self.block(otherwise, after);
            }
            StmtKind::Switch { body, .. } => self.block(body, after),
            _ => {}
        }
        Sequel::Other
    }

    /// What replaces a statement, if it is a call of this function after which `result` is returned.
    fn next_round(&mut self, stmt: &Stmt, result: Option<&Expr>) -> Option<Block> {
        let (call, destination) = as_call(stmt)?;
        if call.callee != Callee::Direct(self.id) || matches!(call.unwind, Unwind::To(_) | Unwind::Terminate) {
            return None;
        }
        let mut output = Block::new();
        if let Some(result) = result {
            let returned = self.memory.register(destination?)?;
            if as_local_read(result) != Some(returned) {
                output.push(self.accumulate(result, returned, stmt.span)?);
            }
        }
        let mut handovers = Block::new();
        for (&parameter, argument) in self.parameters.iter().zip(&call.arguments) {
            if as_local_read(argument) != Some(parameter) {
                let place = flat::local_place(self.locals, parameter);
                let name = format!("next_{}", self.locals[parameter].name);
                let next = flat::new_local(self.locals, self.memory.context.types, name, place.ty);
                output.push(assignment(next.clone(), argument.clone().cast(place.ty), stmt.span));
                handovers.push(assignment(place, next.read(), stmt.span));
            }
        }
        output.extend(handovers.into_iter().chain([Stmt::new(StmtKind::Continue, stmt.span)]));
        Some(output)
    }

    /// Integers wrap, so their sums and products can be taken in any order.
    fn accumulate(&mut self, result: &Expr, returned: LocalId, span: Span) -> Option<Stmt> {
        let types = self.memory.context.types;
        let ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Multiply), left, right) = &result.kind else {
            return None;
        };
        let (_, term) = [(left, right), (right, left)].into_iter().find(|it| as_local_read(it.0) == Some(returned))?;
        // The term is now computed first, even where the call would have thrown.
        if !self.memory.is_harmless(term, |local| local != returned) || !matches!(types[result.ty], Type::Int(_)) {
            return None;
        }
        // A part of the total may overflow where the program's did not, which an `int` is trusted not to do.
        let ty = if result.ty == TypeId::INT { self.memory.context.integer(4, false) } else { result.ty };
        let new_total = || (*op, flat::new_local(self.locals, types, "total".to_owned(), ty));
        let (total_op, total) = self.total.get_or_insert_with(new_total);
        (total_op == op)
            .then(|| assignment(total.clone(), total.clone().read().binary(*op, (**term).clone().cast(ty)), span))
    }
}

fn add_to_results(block: &mut Block, op: BinaryOp, total: &Place) {
    for stmt in block {
        if let StmtKind::Return(Some(result)) = &mut stmt.kind {
            let ty = result.ty;
            *result = total.clone().read().binary(op, flat::take(result).cast(total.ty)).cast(ty);
        }
        blocks_of(stmt).into_iter().for_each(|inner| add_to_results(inner, op, total));
    }
}
