//! Reductions: sums, counts, extremes and bitwise totals of integers, whose terms may be taken in any order.
//!
//! ```text
//! s = a[i] > 0 ? s + a[i] : s;        is s + term, where the term is a[i] > 0 ? a[i] : 0
//! ```

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::registers::{lane, pairs};
use super::{Group, Registers};
use crate::ir::BinaryOp::{self, Add, And, Greater, Less, Multiply, Or, Subtract, Xor};
use crate::ir::{Block, Expr, Place, SseOperation, TypeId};
use crate::optimize::context::VECTOR_SIZE;
use crate::optimize::flat::{self, assignment};
use crate::optimize::loops::bulk::{Bulk, Total};
use crate::optimize::values::{Node, Value, Values};

pub struct Reduction {
    total: Total,
    /// `Less` and `Greater` stand for the least and the greatest.
    op: BinaryOp,
    /// What a round contributes, in the type of the total.
    pub term: Value,
    neutral: Value,
}

impl Reduction {
    pub fn of(bulk: &mut Bulk, total: Total) -> Option<Self> {
        let values = &mut bulk.evolution.values;
        let (ty, dependents) = (values.ty(total.start), values.dependents(total.start));
        let limits = (!values.is_float(total.start) && ty != TypeId::VOID_POINTER).then(|| values.limits(ty))?;
        let neutrals =
            [(Add, 0), (Or, 0), (Xor, 0), (And, -1), (Multiply, 1), (Less, *limits.end()), (Greater, *limits.start())];
        neutrals.into_iter().filter(|&(op, _)| ty != TypeId::BOOL || matches!(op, Or | And)).find_map(
            |(op, neutral)| {
                let neutral = values.int(neutral, ty);
                let mut search = Search {
                    values,
                    dependents: &dependents,
                    start: total.start,
                    op,
                    neutral,
                    known: FxHashMap::default(),
                };
                Some(Self { term: search.term(total.end)?, total: total.clone(), op, neutral })
            },
        )
    }
}

fn combine(values: &mut Values, op: BinaryOp, left: Value, right: Value) -> Value {
    if op.is_comparison() {
        values.intern(Node::Extreme(op, left, right), values.ty(left))
    } else {
        values.binary(op, left, right)
    }
}

struct Search<'s, 'a> {
    values: &'s mut Values<'a>,
    dependents: &'s EntitySet<Value>,
    start: Value,
    op: BinaryOp,
    neutral: Value,
    known: FxHashMap<Value, Value>,
}

impl Search<'_, '_> {
    /// The term that gives this value when it is combined with the start.
    fn term(&mut self, value: Value) -> Option<Value> {
        if let Some(&known) = self.known.get(&value) {
            return Some(known);
        }
        let (ty, is_free) = (self.values.ty(self.start), |operand| !self.dependents.contains(operand));
        // Wider arithmetic gives the same lower bits, but not the same order or the same truth.
        let may_convert = !self.op.is_comparison() && ty != TypeId::BOOL;
        let is_wide_enough = !self.values.is_float(value)
            && self.values.ty(value) != TypeId::BOOL
            && self.values.size(value) >= self.values.size(self.start);
        let term = match self.values[value] {
            _ if value == self.start => self.neutral,
            _ if self.values.ty(value) != ty && !(may_convert && is_wide_enough) => return None,
            Node::Cast(operand) => self.term(operand)?,
            Node::Select(condition, then, otherwise) if is_free(condition) => {
                let (then, otherwise) = (self.term(then)?, self.term(otherwise)?);
                self.values.select(condition, then, otherwise)
            }
            Node::Binary(Subtract, earlier, operand) if self.op == Add && is_free(operand) => {
                let (earlier, operand) = (self.term(earlier)?, self.values.cast(operand, ty));
                self.values.binary(Subtract, earlier, operand)
            }
            Node::Binary(op, left, right) | Node::Extreme(op, left, right) if op == self.op => {
                let (earlier, operand) = [(left, right), (right, left)].into_iter().find(|it| is_free(it.1))?;
                let (earlier, operand) = (self.term(earlier)?, self.values.cast(operand, ty));
                if earlier == self.neutral { operand } else { combine(self.values, op, earlier, operand) }
            }
            _ => return None,
        };
        self.known.insert(value, term);
        Some(term)
    }
}

impl Group<'_, '_> {
    fn width_of(&mut self, reduction: &Reduction) -> u64 {
        self.values().size(reduction.term).max(self.narrowest)
    }

    fn merge(&mut self, reduction: &Reduction, operands: [Expr; 2], width: u64) -> Expr {
        if reduction.op.is_comparison() {
            let is_signed = self.context.types.is_signed(self.bulk.evolution.values.ty(reduction.term));
            return self.extreme(reduction.op, operands, width, is_signed);
        }
        let [left, right] = operands;
        self.wrapping(reduction.op, left, right, width)
    }

    /// Gives the register that holds a part of the total in each lane.
    pub(super) fn accumulate(&mut self, reduction: &Reduction) -> Option<Place> {
        let width = Some(self.width_of(reduction)).filter(|&width| (reduction.op, width) != (Multiply, 1))?;
        let neutral = self.numbers(reduction.neutral, width)?.pop()?;
        let place = self.bulk.speller.declare("totals", neutral);
        let terms =
            if reduction.op == Add { self.summed(reduction.term, width) } else { self.numbers(reduction.term, width) };
        let total = terms?
            .into_iter()
            .chain([place.clone().read()])
            .reduce(|left, right| self.merge(reduction, [left, right], width))?;
        self.body.push(assignment(place.clone(), super::registers::view(total, place.ty), self.bulk.speller.span));
        Some(place)
    }

    /// Registers whose lanes add up to what the term's do. Narrow lanes are added to each other before they are widened.
    fn summed(&mut self, term: Value, width: u64) -> Option<Registers> {
        let mut range = self.range(term);
        if let Node::Binary(Multiply, left, right) = self.node(term)
            && width == 4
            && self.narrowest <= 2
            && self.range(left).union(self.range(right)).fits(2, true)
        {
            let (factors, ty) =
                (self.numbers(left, 2)?.into_iter().zip(self.numbers(right, 2)?), self.vector_type(4, true));
            let products = |(left, right)| {
                let operands = [left, right].map(|factor| self.signed(factor, 2));
                self.instruction(SseOperation::MultiplyAndAdd, operands, ty)
            };
            return Some(factors.map(products).collect());
        }
        let mut own = range.lanes(self.narrowest)?.0.min(width);
        let mut registers = self.numbers(term, own)?;
        while own < width {
            let doubled = range.combined(range, i128::saturating_add);
            if registers.len() > 1 && doubled.fits(own, range.least < 0) {
                (registers, range) =
                    (pairs(registers).map(|[left, right]| self.wrapping(Add, left, right, own)).collect(), doubled);
            } else {
                (registers, own) = (self.widen(registers, own, Some(range)), 2 * own);
            }
        }
        Some(registers)
    }

    /// After the loop, brings the lanes together.
    pub(super) fn gather(&mut self, reduction: &Reduction, accumulator: Place) {
        let (width, start, span) = (self.width_of(reduction), reduction.total.start, self.bulk.speller.span);
        let mut register = accumulator.read();
        for distance in [8, 4, 2, 1].into_iter().filter(|&distance| distance >= width) {
            let rotated = self.shuffle([register.clone(), register.clone()], 1, |byte| (byte + distance) % VECTOR_SIZE);
            let merged = self.merge(reduction, [register, rotated], width);
            register = self.keep(merged);
        }
        self.bulk.speller.output.append(&mut self.body);

        let ty = self.values().ty(start);
        let part = lane(self.unsigned(register, width), 0, self.context.integer(width, false)).cast(ty);
        let part = self.bulk.speller.declare("part", part).read();
        let old = self.bulk.spell(start);
        let new = match reduction.op {
            op @ (Less | Greater) => part.clone().binary(op, old.clone()).select(part, old.clone()),
            op => old.clone().cast(TypeId::SIZE).binary(op, part.cast(TypeId::SIZE)).cast(ty),
        };
        match (&reduction.total.variable, self.node(start)) {
            (Some(variable), _) => self.bulk.speller.assign(variable.clone(), new),
            // The loop may never have stored to the cell, so neither must this if nothing has changed.
            (None, node) => {
                let (new, address) =
                    (self.bulk.speller.declare("total", new).read(), self.bulk.spell(node.operands()[0]));
                let store = assignment(self.bulk.speller.place_at(address, ty), new.clone(), span);
                self.bulk.speller.output.push(flat::branch(
                    new.binary(BinaryOp::NotEqual, old),
                    vec![store],
                    Block::new(),
                    span,
                ));
            }
        }
    }
}
