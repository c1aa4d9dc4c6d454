//! Does many rounds of a counted loop at once, by [a call](super::idiom) or [in vectors](super::vectorize). The loop
//! itself stays, and does the rest.
//!
//! ```text
//!                                 rounds = i < n ? n - i : 0;
//!                                 if (rounds >= 8 && the arrays are apart) {
//!                                     ...the first `done` rounds...
//!                                     i = i + done;
//!                                 }
//! for (; i < n; i = i + 1)        for (; i < n; i = i + 1)
//!     a[i] = a[i] + b[i];             a[i] = a[i] + b[i];
//! ```
//!
//! Invariant: the new code does only rounds that the loop would have completed, and leaves memory and the variables as
//! those would have. So the count need only be a lower bound, and any doubt is settled by doing nothing.

use super::evolution::Evolution;
use super::round::{Cell, Round};
use super::{idiom, vectorize};
use crate::ir::{BinaryOp, Block, Body, Expr, Loop, Place, Span, StmtKind, TypeId};
use crate::optimize::context::Context;
use crate::optimize::flat::{self, Locals, blocks_of};
use crate::optimize::memory::Memory;
use crate::optimize::values::{Node, Speller, Value};

/// The back end optimises no function of more than 10,000 statements, so none is brought near that.
const STATEMENT_LIMIT: usize = 8000;

/// Returns where in the source those loops are.
pub fn take_rounds_in_bulk(context: Context, body: &mut Body) -> Vec<Span> {
    let memory = Memory::new(context, body);
    let mut room = STATEMENT_LIMIT.saturating_sub(memory.usage.statement_count);
    let mut taken = Vec::new();
    visit(&memory, &mut body.locals, &mut body.block, &mut room, &mut taken);
    taken
}

fn visit(memory: &Memory, locals: &mut Locals, block: &mut Block, room: &mut usize, taken: &mut Vec<Span>) {
    for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
        match &stmt.kind {
            StmtKind::Loop(repeat)
                if *room > 0
                    && let Some(bulk) = in_bulk(memory, locals, repeat, stmt.span) =>
            {
                flat::contains(&bulk, |_| {
                    *room = room.saturating_sub(1);
                    false
                });
                block.extend(bulk);
                taken.push(stmt.span);
            }
            StmtKind::Cleanup(_) => {}
            _ => blocks_of(&mut stmt).into_iter().for_each(|inner| visit(memory, locals, inner, room, taken)),
        }
        block.push(stmt);
    }
}

fn in_bulk<'a>(memory: &'a Memory<'a>, locals: &'a mut Locals, repeat: &Loop, span: Span) -> Option<Block> {
    let round = Round::of(memory, locals, repeat)?;
    let mut bulk = Bulk::plan(memory, round, Speller::new(memory.context, locals, span))?;
    let done = match idiom::recognize(&mut bulk) {
        Some(idiom) => idiom.emit(&mut bulk)?,
        None => vectorize::emit(&mut bulk)?,
    };
    Some(bulk.finish(done))
}

/// A loop whose every cell is either fixed or the next element of an array, and the code that goes before it.
pub struct Bulk<'a> {
    pub memory: &'a Memory<'a>,
    pub evolution: Evolution<'a>,
    pub streams: Vec<Cell>,
    pub fixed: Vec<Cell>,
    /// All streams go the same way.
    pub goes_down: bool,
    /// The variables and fixed cells that each round computes from what the one before left there.
    pub totals: Vec<Total>,
    counters: Vec<(Place, Value)>,
    /// Upper bounds on the rounds. Each may be evaluated once those before it are not zero.
    bounds: Vec<Value>,
    /// Some variable keeps what the last round gave it, so the loop must do that round.
    pub spares_a_round: bool,
    pub speller: Speller<'a>,
    /// The tests that the present output of the speller stands under, each with what comes before it.
    enclosing: Vec<(Block, Expr)>,
}

#[derive(Clone)]
pub struct Total {
    /// `None` for a cell.
    pub variable: Option<Place>,
    pub start: Value,
    pub end: Value,
}

impl<'a> Bulk<'a> {
    fn plan(memory: &'a Memory<'a>, round: Round<'a>, speller: Speller<'a>) -> Option<Self> {
        let Round { mut evolution, conditions, variables, cells } = round;
        let mut bounds = conditions.into_iter().map(|it| evolution.rounds_while(it)).collect::<Option<Vec<_>>>()?;
        let (fixed, streams): (Vec<_>, Vec<_>) = cells.into_iter().partition(|cell| evolution.is_fixed(cell.address));
        let goes_down = streams.first().is_some_and(|first| evolution.constant_step(first.address) < Some(0));
        for stream in &streams {
            let size = evolution.values.size(stream.start) as i64;
            (evolution.constant_step(stream.address)? == if goes_down { -size } else { size }).then_some(())?;
        }

        let (mut counters, mut others) = (Vec::new(), Vec::new());
        for (place, start, end) in variables {
            match evolution.step(start) {
                Some(step) => counters.push((place, step.amount)),
                None => others.push(Total { variable: Some(place), start, end }),
            }
        }
        let written = fixed.iter().filter(|cell| cell.start != cell.end);
        others.extend(written.map(|cell| Total { variable: None, start: cell.start, end: cell.end }));
        let (totals, overwritten): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|it| evolution.values.dependents(it.start).contains(it.end));
        // One round must be enough to set them all.
        for lagging in overwritten.iter().map(|it| evolution.values.dependents(it.start)) {
            overwritten.iter().all(|it| !lagging.contains(it.end)).then_some(())?;
        }

        for narrow in std::mem::take(&mut evolution.unproven) {
            bounds.push(evolution.rounds_without_wrapping(narrow)?);
        }
        let (spares_a_round, enclosing) = (!overwritten.is_empty(), Vec::new());
        let is_counted = !bounds.is_empty();
        let bulk = Self {
            memory,
            evolution,
            streams,
            fixed,
            goes_down,
            totals,
            counters,
            bounds,
            spares_a_round,
            speller,
            enclosing,
        };
        is_counted.then_some(bulk)
    }

    pub fn spell(&mut self, value: Value) -> Expr {
        self.speller.spell(&self.evolution.values, value)
    }

    pub fn name(&mut self, value: Value, name: &str) -> Expr {
        self.speller.name(&self.evolution.values, value, name)
    }

    pub fn is_written(&self, cell: &Cell) -> bool {
        self.evolution.values.as_int(cell.is_written) != Some(0)
    }

    /// All that follows is done only if a fixed condition holds. `None` if it never does.
    pub fn require(&mut self, condition: Value) -> Option<()> {
        if let Some(holds) = self.evolution.values.as_int(condition) {
            return (holds != 0).then_some(());
        }
        let condition = self.spell(condition);
        self.enclosing.push((std::mem::take(&mut self.speller.output), condition));
        Some(())
    }

    /// Requires that at least so many rounds can be done in bulk, and gives how many can.
    pub fn require_rounds(&mut self, least: u64) -> Option<Value> {
        let spared = i128::from(self.spares_a_round);
        let mut rounds = None;
        for bound in self.bounds.clone() {
            self.name(bound, "rounds");
            let is_enough = self.evolution.values.with(BinaryOp::GreaterEqual, bound, i128::from(least) + spared);
            self.require(is_enough)?;
            let fewer =
                |earlier| self.evolution.values.intern(Node::Extreme(BinaryOp::Less, earlier, bound), TypeId::SIZE);
            rounds = rounds.map(fewer).or(Some(bound));
        }
        Some(self.evolution.values.with(BinaryOp::Subtract, rounds?, spared))
    }

    /// The lowest address that a stream touches in so many rounds.
    pub fn lowest(&mut self, address: Value, size: u64, rounds: Value) -> Value {
        let values = &mut self.evolution.values;
        if !self.goes_down {
            return address;
        }
        let rounds = values.cast(rounds, TypeId::LONG);
        let steps = values.with(BinaryOp::Subtract, rounds, 1);
        let distance = values.with(BinaryOp::Multiply, steps, -i128::from(size));
        values.offset(address, distance)
    }

    /// Advances the counters past the rounds that are done.
    fn finish(mut self, done: Value) -> Block {
        let done = self.evolution.values.cast(done, TypeId::LONG);
        let mut advances = Vec::new();
        for (place, step) in std::mem::take(&mut self.counters) {
            let distance = self.evolution.values.binary(BinaryOp::Multiply, step, done);
            advances.push((place, self.name(distance, "advance")));
        }
        for (place, distance) in advances {
            let old = place.clone().read();
            let new = match self.memory.context.is_pointer(place.ty) {
                true => old.byte_offset(distance),
                false => old.cast(TypeId::SIZE).binary(BinaryOp::Add, distance.cast(TypeId::SIZE)),
            };
            self.speller.assign(place, new);
        }
        self.enclosing.into_iter().rev().fold(self.speller.output, |inner, (mut before, condition)| {
            before.push(flat::branch(condition, inner, Block::new(), self.speller.span));
            before
        })
    }
}
