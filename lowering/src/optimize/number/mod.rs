//! Finds the [value](super::values) of every expression, and puts a constant, an address or a local in the place of a
//! read that must give the same. It drops what cannot then be reached.
//!
//! ```text
//! this = &p;                          this = &p;
//! this->x = 3;                        p.x = 3;
//! while (next()) f(p.x);              while (next()) f(3);
//! if (s->vptr == &Square_vtable[2])   if (s->vptr == &Square_vtable[2])
//!     s->vptr[1](s);                      Square__area(s);
//! ```
//!
//! Invariant: what is [known](Known) at a point holds on every path to it. The walk follows the text, so it has seen
//! all those paths, except at the head of a loop, where it forgets what a round may change, and where a jump backwards
//! or an exception arrives, where it forgets all.

mod expressions;
mod known;
mod switches;
mod vptrs;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flat::{self, Locals};
use super::jumps::Jumps;
use super::memory::{Effects, Memory};
use super::values::{Node, Value, Values};
use crate::ir::{BinaryOp, Block, Body, Expr, LabelId, LocalId, Loop, Stmt, StmtKind, TypeId, UnaryOp};
use known::{Content, Known};

/// How many `&&`s deep a test is taken apart.
const TEST_DEPTH: u32 = 4;

/// Returns whether an indirect call has become direct.
pub fn number_values(memory: &Memory, body: &mut Body) -> bool {
    let mut numbering = Numbering {
        memory,
        locals: &body.locals,
        values: Values::new(memory.context),
        contents: SecondaryMap::new(),
        names: Vec::new(),
        parts: Vec::new(),
        known: Some(Known::default()),
        jumps: Jumps::within(&body.block),
        waiting: Waiting::default(),
        new_blocks: FxHashSet::default(),
        vptrs: FxHashMap::default(),
        found_callee: false,
    };
    // What the caller passes is older than all that the function makes.
    for &parameter in body.parameters.iter().filter(|&&parameter| memory.is_value(parameter, &body.locals)) {
        numbering.contents[parameter] =
            Some(Content { value: numbering.values.unknown(body.locals[parameter].ty), name: None });
    }
    numbering.statements(&mut body.block);
    numbering.found_callee
}

struct Numbering<'a> {
    memory: &'a Memory<'a>,
    locals: &'a Locals,
    values: Values<'a>,
    /// Of the locals that are set once.
    contents: SecondaryMap<LocalId, Option<Content>>,
    names: Vec<Expr>,
    /// The values of the operands that have been visited, and await their operation.
    parts: Vec<Value>,
    /// `None` where control cannot get.
    known: Option<Known>,
    jumps: Jumps,
    waiting: Waiting,
    /// What `operator new` has given.
    new_blocks: FxHashSet<Value>,
    /// Where each vptr has been read.
    vptrs: FxHashMap<Value, Value>,
    found_callee: bool,
}

/// What was known at the jumps to places further on.
#[derive(Default)]
struct Waiting {
    /// With the number of those jumps.
    labels: FxHashMap<LabelId, (Option<Known>, u32)>,
    breaks: Option<Known>,
    cases: Option<Known>,
}

impl Numbering<'_> {
    fn statements(&mut self, block: &mut Block) {
        let statements = std::mem::replace(block, Block::with_capacity(block.len()));
        self.append(statements, block);
    }

    fn append(&mut self, statements: Block, output: &mut Block) {
        for mut stmt in statements {
            if self.known.is_none() && !Jumps::within(std::slice::from_ref(&stmt)).may_be_entered() {
                continue;
            }
            match &mut stmt.kind {
                StmtKind::Expr(expr) => {
                    if !self.perform(expr) {
                        continue;
                    }
                }
                StmtKind::If { condition, then, otherwise } => {
                    let test = self.evaluate(condition);
                    match condition
                        .as_int()
                        .map(|it| if it != 0 { (&mut *then, &*otherwise) } else { (&mut *otherwise, &*then) })
                    {
                        Some((taken, skipped)) if !Jumps::within(skipped).may_be_entered() => {
                            self.append(std::mem::take(taken), output);
                            continue;
                        }
                        _ => self.branch(test, then, otherwise),
                    }
                }
                StmtKind::Loop(repeat) if is_one_round(repeat) => {
                    self.append(std::mem::take(&mut repeat.body), output);
                    continue;
                }
                StmtKind::Switch { value, body } => {
                    self.evaluate(value);
                    if let Some(chosen) = switches::take_chosen(self.memory.context, value, body) {
                        self.append(chosen, output);
                        continue;
                    }
                    self.switch(body);
                }
                _ => self.statement(&mut stmt),
            }
            output.push(stmt);
        }
    }

    fn branch(&mut self, test: Value, then: &mut Block, otherwise: &mut Block) {
        let before = self.known.clone();
        self.assume(test, true, TEST_DEPTH);
        self.statements(then);
        let after_then = std::mem::replace(&mut self.known, before);
        self.assume(test, false, TEST_DEPTH);
        self.statements(otherwise);
        Known::join(&mut self.known, after_then);
    }

    fn switch(&mut self, body: &mut Block) {
        let (breaks, unmatched) = (self.waiting.breaks.take(), self.known.clone());
        let cases = std::mem::replace(&mut self.waiting.cases, self.known.take());
        self.statements(body);
        Known::join(&mut self.known, std::mem::replace(&mut self.waiting.breaks, breaks));
        Known::join(&mut self.known, unmatched);
        self.waiting.cases = cases;
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Case { .. } | StmtKind::Default => Known::join(&mut self.known, self.waiting.cases.clone()),
            StmtKind::Break => Known::join(&mut self.waiting.breaks, self.known.take()),
            StmtKind::Continue => self.known = None,
            StmtKind::Goto(label) => {
                let (known, count) = self.waiting.labels.entry(*label).or_default();
                Known::join(known, self.known.take());
                *count += 1;
            }
            StmtKind::Label(label) => {
                let (known, count) = self.waiting.labels.remove(label).unwrap_or_default();
                let has_seen_all = count == self.jumps.gotos_to(*label);
                Known::join(&mut self.known, if has_seen_all { known } else { Some(Known::default()) });
            }
            StmtKind::Return(value) => {
                value.iter_mut().for_each(|value| _ = self.evaluate(value));
                self.known = None;
            }
            StmtKind::Cleanup(cleanup) => {
                let outside = self.known.replace(Known::default());
                self.statements(&mut cleanup.body);
                self.known = outside;
            }
            StmtKind::Try(attempt) => {
                self.statements(&mut attempt.body);
                for handler in &mut attempt.handlers {
                    let after = self.known.replace(Known::default());
                    self.statements(&mut handler.body);
                    Known::join(&mut self.known, after);
                }
            }
            other => unreachable!("{other:?} is no statement of a flat body, or is met before this"),
        }
    }

    fn repeat(&mut self, repeat: &mut Loop) {
        match &mut self.known {
            Some(known) if !Jumps::of_loop(repeat).has_side_entry(&self.jumps) => {
                known.undergo(&Effects::of_round(self.memory, repeat));
            }
            _ => self.known = Some(Known::default()),
        }
        let (head, outer_breaks) = (self.known.clone(), self.waiting.breaks.take());
        if let Some(condition) = &mut repeat.condition {
            let test = self.evaluate(condition);
            if repeat.test_first {
                self.assume(test, true, TEST_DEPTH);
            } else {
                // The test saw the variables as a round leaves them, and not as the next one may find them.
                self.known.clone_from(&head);
            }
        }
        // What is known at the head holds throughout a round.
        for block in [&mut repeat.body, &mut repeat.step] {
            self.statements(block);
            self.known.clone_from(&head);
        }
        Known::join(&mut self.known, std::mem::replace(&mut self.waiting.breaks, outer_breaks));
    }

    fn assume(&mut self, test: Value, holds: bool, depth: u32) {
        let (Some(known), Some(depth)) = (&mut self.known, depth.checked_sub(1)) else { return };
        match self.values[test] {
            Node::Int(outcome) => return drop(self.known.take_if(|_| (outcome != 0) != holds)),
            Node::Unary(UnaryOp::Not, opposite) => return self.assume(opposite, !holds, depth + 1),
            _ => known.learn_outcome(test, self.values.truth(holds)),
        }
        match self.values[test] {
            Node::Binary(op, left, right) if op == if holds { BinaryOp::And } else { BinaryOp::Or } => {
                [left, right].into_iter().for_each(|part| self.assume(part, holds, depth));
            }
            // Equal addresses need not lead to the same object, but a vtable is only ever read.
            Node::Binary(BinaryOp::Equal, left, right)
                if holds
                    && self.values.ty(left) != TypeId::BOOL
                    && expressions::as_constant(&self.values, right).is_some() =>
            {
                known.learn_outcome(left, right);
                self.learn_other_vptrs(left, right);
            }
            _ => {}
        }
    }
}

/// `do { ... } while (0)`, which macros leave.
fn is_one_round(repeat: &Loop) -> bool {
    !repeat.test_first
        && repeat.step.is_empty()
        && repeat.condition.as_ref().and_then(Expr::as_int) == Some(0)
        && !flat::contains(&repeat.body, |stmt| matches!(stmt.kind, StmtKind::Break | StmtKind::Continue))
}
