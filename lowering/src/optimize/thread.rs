//! Jump threading: a path that has just settled a test goes straight to its outcome. Inlining leaves many such.
//!
//! ```text
//!     if (clash) { ok = 0; goto done; }           if (clash) { ok = 0; goto known; }
//!     ...                                         ...
//! done:                                       done:
//!     if (ok) place();                            if (ok) place(); else { known:; }
//! ```
//!
//! Invariant: a new jump passes over nothing but labels, jumps and a test whose outcome the path has fixed.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::flat::{self, Labels, as_assignment, blocks_of};
use super::fold;
use super::memory::Memory;
use crate::ir::{Block, Body, Expr, ExprKind, LabelId, LocalId, Stmt, StmtKind};

/// How many assignments to other locals may stand between the one that settles a test and the way to it.
const REACH: usize = 6;

pub fn thread_jumps(context: Context, body: &mut Body) {
    let memory = Memory::new(context, body);
    branch_at_once(&memory, &mut body.block);
    let mut threader = Threader { memory, labels: &mut body.labels, tests: Vec::new(), ahead: FxHashMap::default() };
    threader.block(&mut body.block, None);
    if threader.tests.iter().any(|test| test.outcomes != [None; 2]) {
        threader.place_labels(&mut body.block);
    }
}

/// `x = a || b; if (x) ...` becomes `if (a || b) { x = 1; ... } else x = 0;`, which branches on each part only once.
fn branch_at_once(memory: &Memory, block: &mut Block) {
    for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
        blocks_of(&mut stmt).into_iter().for_each(|inner| branch_at_once(memory, inner));
        if let StmtKind::If { condition, then, otherwise } = &mut stmt.kind
            && let Some((place, value @ Expr { kind: ExprKind::Logical(..), .. })) =
                block.last().and_then(as_assignment)
            && let Some(local) = memory.register(place).filter(|&local| !memory.is_unchanging(local))
            && flat::as_local_read(if let ExprKind::Unary(_, it) = &condition.kind { it } else { condition })
                == Some(local)
        {
            let is_plain = flat::as_local_read(condition).is_some();
            for (arm, holds) in [(then, is_plain), (otherwise, !is_plain)] {
                arm.insert(0, flat::assignment(place.clone(), Expr::int(holds.into(), place.ty), stmt.span));
            }
            *condition = if is_plain { value.clone() } else { flat::not(value.clone()) };
            block.pop();
        }
        block.push(stmt);
    }
}

/// An `if` whose condition reads one local and nothing else.
struct Test {
    local: LocalId,
    condition: Expr,
    /// At the start of each of its arms, once something jumps there.
    outcomes: [Option<LabelId>; 2],
}

struct Threader<'a> {
    memory: Memory<'a>,
    labels: &'a mut Labels,
    /// In the reverse of the order in which they end.
    tests: Vec<Test>,
    /// The test that comes right after a label.
    ahead: FxHashMap<LabelId, usize>,
}

impl Threader<'_> {
    /// Walks backwards. `next` is the test that control meets first from the point at hand.
    fn block(&mut self, block: &mut Block, mut next: Option<usize>) {
        let mut shortcuts = Vec::new();
        for position in (0..block.len()).rev() {
            if let Some(shortcut) = next.and_then(|test| self.shortcut(test, &block[..=position])) {
                shortcuts.push((position + 1, shortcut));
            }
            next = self.before(&mut block[position], next);
        }
        if !shortcuts.is_empty() {
            for (position, stmt) in std::mem::take(block).into_iter().enumerate() {
                let is_replaced = block.last().is_some_and(flat::is_jump) && flat::is_jump(&stmt);
                block.extend((!is_replaced).then_some(stmt));
                block.extend(shortcuts.pop_if(|it| it.0 == position + 1).map(|it| it.1));
            }
        }
    }

    fn before(&mut self, stmt: &mut Stmt, after: Option<usize>) -> Option<usize> {
        match &mut stmt.kind {
            StmtKind::Label(label) => {
                self.ahead.extend(after.map(|test| (*label, test)));
                after
            }
            StmtKind::Goto(label) => self.ahead.get(label).copied(),
            StmtKind::If { condition, then, otherwise } => {
                let test = self.tested_local(condition).map(|local| {
                    self.tests.push(Test { local, condition: condition.clone(), outcomes: [None; 2] });
                    self.tests.len() - 1
                });
                [otherwise, then].into_iter().for_each(|arm| self.block(arm, after));
                test
            }
            _ => {
                blocks_of(stmt).into_iter().rev().for_each(|inner| self.block(inner, None));
                None
            }
        }
    }

    fn tested_local(&self, condition: &Expr) -> Option<LocalId> {
        match &condition.kind {
            ExprKind::Read(place) => self.memory.register(place).filter(|&it| !self.memory.is_unchanging(it)),
            ExprKind::Cast(operand) | ExprKind::Unary(_, operand) => self.tested_local(operand),
            ExprKind::Binary(_, operand, constant) if constant.as_int().is_some() => self.tested_local(operand),
            _ => None,
        }
    }

    /// The jump to where the test would lead, if the last of these statements give its local one of a few constants.
    fn shortcut(&mut self, test: usize, statements: &[Stmt]) -> Option<Stmt> {
        let (Test { local, condition, outcomes }, memory) = (&mut self.tests[test], &self.memory);
        let mut assignments = statements.iter().rev().take(REACH).map_while(as_assignment);
        let (_, value) = assignments.find(|(place, _)| flat::as_local(place) == Some(*local))?;
        let is_lasting = |condition: &Expr| memory.is_harmless(condition, |it| memory.is_unchanging(it));
        fold::is_choice_of_constants(value, &is_lasting).then_some(())?;
        let (settled, span) = (fold::assuming(memory, *local, value, condition), statements.last()?.span);
        let mut jump = |holds: bool| {
            let label = outcomes[usize::from(!holds)].get_or_insert_with(|| flat::new_label(self.labels, "known"));
            Stmt::new(StmtKind::Goto(*label), span)
        };
        Some(match settled.as_int() {
            Some(holds) => jump(holds != 0),
            None => flat::branch(settled, vec![jump(true)], vec![jump(false)], span),
        })
    }

    /// Meets the tests in the opposite order to the first walk.
    fn place_labels(&mut self, block: &mut Block) {
        for stmt in block {
            blocks_of(stmt).into_iter().for_each(|inner| self.place_labels(inner));
            if let StmtKind::If { condition, then, otherwise } = &mut stmt.kind
                && self.tested_local(condition).is_some()
                && let Some(test) = self.tests.pop()
            {
                for (arm, label) in [then, otherwise].into_iter().zip(test.outcomes) {
                    arm.splice(..0, label.map(|label| Stmt::new(StmtKind::Label(label), stmt.span)));
                }
            }
        }
    }
}
