//! Writes out a loop of a few known rounds. Its indices become constants, so its small arrays can be split.
//!
//! Invariant: each round does what it did, in the same order, and the counter ends with the same value.
//!
//! ```text
//! i = 0;                              sum = sum + v.e[0];
//! for (; i < 3; i = i + 1)            sum = sum + v.e[1];
//!     sum = sum + v.e[i];             sum = sum + v.e[2];
//! ```

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Body, Expr, LabelId, LocalId, Loop, Place, PlaceKind, Span, Stmt, StmtKind, VisitorMut};
use crate::optimize::flat::{self, Labels, Locals, as_assignment, as_call, as_local, assignment, blocks_of, contains};
use crate::optimize::fold::{self, Assumption};
use crate::optimize::memory::{Effects, Memory, library};
use crate::optimize::summary;

const ROUND_LIMIT: usize = 16;
/// Of all the rounds of one loop together.
const SIZE_LIMIT: u32 = 320;
/// Of all the loops that one pass writes out.
const GROWTH_LIMIT: u32 = 2000;
/// How many statements before the loop its counter may be set.
const START_DISTANCE: usize = 8;

/// Returns whether any loop was written out. Only innermost ones are, so a nest takes a pass for each level.
pub fn unroll_loops(memory: &Memory, body: &mut Body) -> bool {
    let mut unroller = Unroller { memory, locals: &mut body.locals, labels: &mut body.labels, growth: 0 };
    unroller.block(&mut body.block);
    unroller.growth > 0
}

struct Unroller<'a> {
    memory: &'a Memory<'a>,
    locals: &'a mut Locals,
    labels: &'a mut Labels,
    growth: u32,
}

/// A loop's counter, with its value in each round and after the last.
struct Rounds {
    counter: LocalId,
    values: Vec<Expr>,
}

impl Unroller<'_> {
    fn block(&mut self, block: &mut Block) {
        let mut replacements = Vec::new();
        for position in 0..block.len() {
            match &block[position].kind {
                StmtKind::Loop(repeat) if let Some(rounds) = self.rounds(repeat, &block[..position]) => {
                    replacements.push((position, self.write_out(repeat, &rounds, block[position].span)));
                }
                _ => blocks_of(&mut block[position]).into_iter().for_each(|inner| self.block(inner)),
            }
        }
        if !replacements.is_empty() {
            let mut replacements = replacements.into_iter().peekable();
            for (position, stmt) in std::mem::take(block).into_iter().enumerate() {
                block.extend(replacements.next_if(|it| it.0 == position).map_or_else(|| vec![stmt], |it| it.1));
            }
        }
    }

    fn rounds(&mut self, repeat: &Loop, before: &[Stmt]) -> Option<Rounds> {
        let (memory, condition) = (self.memory, repeat.condition.as_ref()?);
        let advance = repeat.step.last().or(repeat.body.last())?;
        let (place, next) = as_assignment(advance)?;
        let counter = memory.register(place)?;
        let earlier = before.iter().rev().take(START_DISTANCE).map_while(as_assignment);
        let start = earlier.into_iter().find(|(other, _)| *other == place)?.1;

        let mut values = vec![start.clone()];
        loop {
            let value = values.last().filter(|it| it.as_int().is_some() || memory.pointee(it).is_exact())?;
            let is_tested = repeat.test_first || values.len() > 1;
            if is_tested && fold::assuming(memory, counter, value, condition).as_int()? == 0 {
                break;
            }
            values.push(Some(fold::assuming(memory, counter, value, next)).filter(|_| values.len() <= ROUND_LIMIT)?);
        }
        let effects = Effects::of(memory, repeat.body.iter().chain(&repeat.step));
        // A value stands in for the counter throughout a round, so it must not name what a round sets.
        let are_fixed = values.iter().all(|value| effects.keep(value));
        if !are_fixed || !self.is_simple(repeat) || effects.assignments_to(counter) > 1 {
            return None;
        }
        let size = summary::size_of(memory.context, self.locals, &repeat.body).saturating_mul(values.len() as u32 - 1);
        (size <= SIZE_LIMIT && self.growth <= GROWTH_LIMIT).then(|| {
            self.growth += size.max(1);
            Rounds { counter, values }
        })
    }

    /// Beside a call of anything but arithmetic, the loop's own cost is of no account.
    fn is_simple(&self, repeat: &Loop) -> bool {
        let context = self.memory.context;
        let is_obstacle = |stmt: &Stmt| match stmt.kind {
            StmtKind::Continue => repeat.step.is_empty(),
            StmtKind::Loop(_) | StmtKind::Switch { .. } | StmtKind::Case { .. } | StmtKind::Default => true,
            StmtKind::Label(_) | StmtKind::Cleanup(_) | StmtKind::Try(_) => true,
            _ => as_call(stmt).is_some_and(|(call, _)| !library::is_simple(context, call)),
        };
        !contains(repeat.body.iter().chain(&repeat.step), is_obstacle)
    }

    fn write_out(&mut self, repeat: &Loop, Rounds { counter, values }: &Rounds, span: Span) -> Block {
        let (mut output, mut end) = (Block::new(), None);
        for pair in values.windows(2) {
            let (mut body, mut step) = (repeat.body.clone(), repeat.step.clone());
            step.pop().or_else(|| body.pop());
            let mut round = Round { unroller: self, copies: SecondaryMap::new(), end: &mut end, next: None };
            round.block(&mut body);
            round.block(&mut step);
            body.extend(round.next.map(|label| Stmt::new(StmtKind::Label(label), span)).into_iter().chain(step));
            Assumption { memory: self.memory, local: *counter, value: &pair[0] }.block(&mut body);
            output.append(&mut body);
            output.push(assignment(flat::local_place(self.locals, *counter), pair[1].clone(), span));
        }
        output.extend(end.map(|label| Stmt::new(StmtKind::Label(label), span)));
        output
    }
}

/// Makes a copy of a loop's body stand alone.
struct Round<'r, 'a> {
    unroller: &'r mut Unroller<'a>,
    /// A local that is set once stays so, by having a copy for each round.
    copies: SecondaryMap<LocalId, Option<LocalId>>,
    end: &'r mut Option<LabelId>,
    next: Option<LabelId>,
}

impl VisitorMut for Round<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let Unroller { memory, locals, labels, .. } = &mut *self.unroller;
        if let Some(local) = as_assignment(stmt).and_then(|(place, _)| as_local(place))
            && memory.is_unchanging(local)
        {
            self.copies[local] = Some(locals.push(locals[local].clone()));
        }
        let (target, stem) = match stmt.kind {
            StmtKind::Break => (&mut *self.end, "done"),
            StmtKind::Continue => (&mut self.next, "next"),
            _ => return stmt.walk_mut(self),
        };
        stmt.kind = StmtKind::Goto(*target.get_or_insert_with(|| flat::new_label(labels, stem)));
    }

    fn place(&mut self, place: &mut Place) {
        match &mut place.kind {
            PlaceKind::Local(local) => *local = self.copies[*local].unwrap_or(*local),
            _ => place.walk_mut(self),
        }
    }
}
