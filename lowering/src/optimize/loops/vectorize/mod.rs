//! Does the [bulk](super::bulk) of a loop in vectors, a group of rounds at a time.
//!
//! ```text
//! for (; i < n; i = i + 1) {          do {
//!     b[i] = a[i] * k;                    lanes = *(int4 *)&a[at];
//!     s = s + a[i];                       *(int4 *)&b[at] = lanes * (int4){k, k, k, k};
//! }                                       total = total + lanes;
//!                                     } while ((at = at + 4) != end);
//!                                     s = s + total[0] + total[1] + total[2] + total[3];
//! ```
//!
//! Invariant: each lane computes just what its round would have. Only [totals](totals) of integers are taken in another
//! order, so no floating result changes. Nothing is stored that the loop would not have stored.

mod floats;
mod integers;
mod ranges;
mod registers;
mod totals;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bulk::Bulk;
use crate::ir::{BinaryOp, Block, Expr, Loop, Place, SseOperation, Stmt, StmtKind, TypeId};
use crate::optimize::context::{Context, VECTOR_SIZE};
use crate::optimize::flat::{self, assignment};
use crate::optimize::values::{Node, Value, Values};
use ranges::Range;

/// A round with no more values than this fills two registers with its widest ones, to halve the cost of the loop.
const SMALL_ROUND: usize = 12;
/// What a round costs besides its values.
const ROUND_OVERHEAD: u64 = 2;

/// One value for each round of a group, in the order of the addresses that those touch.
type Registers = Vec<Expr>;

/// Gives how many rounds are done.
pub fn emit(bulk: &mut Bulk) -> Option<Value> {
    let totals: Vec<_> =
        bulk.totals.clone().into_iter().map(|it| totals::Reduction::of(bulk, it)).collect::<Option<_>>()?;
    let written = bulk.streams.iter().filter(|stream| bulk.is_written(stream));
    let stores: Vec<_> =
        written.map(|stream| Store { start: stream.start, value: stream.end, when: stream.is_written }).collect();
    let results = stores.iter().flat_map(|it| [it.value, it.when]).chain(totals.iter().map(|it| it.term));
    let work = varying_values(bulk, results.collect());

    let sizes = || work.iter().map(|&value| bulk.evolution.values.size(value));
    let elements = || bulk.streams.iter().map(|stream| bulk.evolution.values.size(stream.start));
    let narrowest = elements().min().or(sizes().filter(|&size| size >= 4).min())?;
    let doubled = if work.len() <= SMALL_ROUND { 2 * VECTOR_SIZE / elements().max().unwrap_or(narrowest) } else { 0 };
    let count = (VECTOR_SIZE / narrowest).max(doubled).clamp(4, VECTOR_SIZE);
    let is_free = |&&value: &&Value| matches!(bulk.evolution.values[value], Node::Cast(_) | Node::Initial(_));
    let scalar_cost =
        (work.iter().filter(|it| !is_free(it)).count() + stores.len() + totals.len()) as u64 + ROUND_OVERHEAD;
    if stores.is_empty() && totals.is_empty() {
        return None;
    }

    let rounds = bulk.require_rounds(count)?;
    bulk.require_apart(rounds, Some(count))?;
    let done = bulk.evolution.values.with(BinaryOp::And, rounds, -i128::from(count));
    let end = bulk.name(done, "done").cast(TypeId::LONG);
    let at = bulk.speller.declare("at", Expr::int(0, TypeId::LONG));
    let (context, (body, advances, known, ranges)) = (bulk.memory.context, Default::default());
    let mut group = Group { bulk, context, count, narrowest, at, body, advances, known, ranges, cost: 0 };

    let accumulators: Vec<_> = totals.iter().map(|total| group.accumulate(total)).collect::<Option<_>>()?;
    let stores: Vec<_> = stores.iter().map(|store| group.prepare(store)).collect::<Option<_>>()?;
    group.body.extend(stores.into_iter().flatten());
    (4 * group.cost <= 3 * count * scalar_cost).then(|| group.close(end))?;
    totals.iter().zip(accumulators).for_each(|(total, accumulator)| group.gather(total, accumulator));
    Some(done)
}

/// All that these are computed from and that is not fixed, but for addresses.
fn varying_values(bulk: &mut Bulk, mut pending: Vec<Value>) -> FxHashSet<Value> {
    let mut found = FxHashSet::default();
    while let Some(value) = pending.pop() {
        let node = bulk.evolution.values[value];
        if !bulk.evolution.is_fixed(value) && found.insert(value) && !matches!(node, Node::Load(_)) {
            pending.extend(node.operands());
        }
    }
    found
}

struct Store {
    /// The stream's `Load`.
    start: Value,
    value: Value,
    when: Value,
}

/// How a value lies in lanes of so many bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    /// A floating number, or an integer modulo their size.
    Number(u64),
    /// All bits are set where a `bool` is true.
    Mask(u64),
}

/// Writes the code for one group of rounds. What is fixed goes to the speller, and so before the loop.
struct Group<'b, 'a> {
    bulk: &'b mut Bulk<'a>,
    context: Context<'a>,
    /// Of its rounds.
    count: u64,
    /// Of the elements in memory. Narrower lanes would gain nothing.
    narrowest: u64,
    /// The index of the group's first round in each stream.
    at: Place,
    body: Block,
    /// What ends the body.
    advances: Block,
    known: FxHashMap<(Value, Shape), Registers>,
    ranges: FxHashMap<Value, Range>,
    /// Roughly, in instructions.
    cost: u64,
}

impl<'a> Group<'_, 'a> {
    fn values(&mut self) -> &mut Values<'a> {
        &mut self.bulk.evolution.values
    }

    fn node(&self, value: Value) -> Node {
        self.bulk.evolution.values[value]
    }

    fn numbers(&mut self, value: Value, width: u64) -> Option<Registers> {
        self.lanes(value, Shape::Number(width))
    }

    fn masks(&mut self, condition: Value, width: u64) -> Option<Registers> {
        self.lanes(condition, Shape::Mask(width))
    }

    fn lanes(&mut self, value: Value, shape: Shape) -> Option<Registers> {
        if let Some(known) = self.known.get(&(value, shape)) {
            return Some(known.clone());
        }
        let (Shape::Number(width) | Shape::Mask(width)) = shape;
        let length = Some((self.count * width / VECTOR_SIZE) as usize).filter(|&length| length > 0)?;
        let registers = match shape {
            _ if self.bulk.evolution.is_fixed(value) => vec![self.spread(value, shape); length],
            Shape::Mask(width) => self.compute_masks(value, width)?,
            Shape::Number(_) if self.values().is_float(value) => self.compute_floats(value)?,
            Shape::Number(width) => self.compute_integers(value, width)?,
        };
        let registers: Registers = registers.into_iter().map(|register| self.keep(register)).collect();
        self.known.insert((value, shape), registers.clone());
        Some(registers)
    }

    /// A fixed value in every lane.
    fn spread(&mut self, value: Value, shape: Shape) -> Expr {
        let lane = match shape {
            Shape::Number(_) if self.values().is_float(value) => value,
            Shape::Number(width) => self.as_lane(value, width),
            Shape::Mask(width) => {
                let bit = self.values().cast(value, TypeId::LONG);
                let mask = self.values().with(BinaryOp::Multiply, bit, -1);
                self.as_lane(mask, width)
            }
        };
        let lane = self.bulk.spell(lane);
        self.splat(lane)
    }

    fn as_lane(&mut self, value: Value, width: u64) -> Value {
        let ty = self.context.integer(width, false);
        self.values().cast(value, ty)
    }

    /// Where each register of a stream lies.
    fn places(&mut self, start: Value) -> Option<Vec<Place>> {
        let Node::Load(address) = self.node(start) else { return None };
        self.bulk.streams.iter().find(|stream| stream.start == start)?;
        let (size, count) = (self.values().size(start), self.count);
        let lane =
            if self.values().is_float(start) { self.values().ty(start) } else { self.context.integer(size, false) };
        let group = self.values().long(count as i64);
        let lowest = self.bulk.lowest(address, size, group);
        let (base, constant) = self.values().split_address(lowest);
        let base = self.bulk.name(base, "row").cast(self.context.pointer_to(lane)).offset(self.at.clone().read());
        let place = |offset: u64| {
            let offset = Expr::int(constant.wrapping_add(offset as i64).into(), TypeId::LONG);
            let address = if offset.as_int() == Some(0) { base.clone() } else { base.clone().byte_offset(offset) };
            self.bulk.speller.place_at(address, self.context.vector_of(lane))
        };
        let places: Vec<_> = (0..count * size).step_by(VECTOR_SIZE as usize).map(place).collect();
        self.cost += places.len() as u64;
        Some(places)
    }

    fn load(&mut self, start: Value) -> Option<Registers> {
        Some(self.places(start)?.into_iter().map(Place::read).collect())
    }

    /// Computes what is to be stored, and gives the statements that store it.
    fn prepare(&mut self, store: &Store) -> Option<Block> {
        let (size, span) = (self.values().size(store.start), self.bulk.speller.span);
        let stores = self.places(store.start)?.into_iter().zip(self.numbers(store.value, size)?);
        if self.values().as_int(store.when).is_some() {
            return Some(
                stores
                    .map(|(place, lanes)| assignment(place.clone(), registers::view(lanes, place.ty), span))
                    .collect(),
            );
        }
        let masks = self.masks(store.when, size)?;
        Some(stores.zip(masks).map(|((place, lanes), mask)| self.store_some(place, lanes, mask, size)).collect())
    }

    /// Another thread may be reading the other elements, so the lanes that are not wanted go to a spare local.
    fn store_some(&mut self, place: Place, lanes: Expr, mask: Expr, size: u64) -> Stmt {
        let (context, span, lane) = (self.context, self.bulk.speller.span, self.context.integer(size, false));
        let signs = registers::sse(SseOperation::SignsOfBytes, [self.signed(mask, 1)], TypeId::INT);
        let signs = self.keep(signs);
        let test = |op, bits| signs.clone().binary(op, Expr::int(bits, TypeId::INT));
        let [first, spare] = ["first", "spare"].map(|name| self.bulk.speller.new_local(name, context.pointer_to(lane)));
        let unwanted = context.address_of(self.bulk.speller.new_local("unwanted", lane));
        let mut singly = vec![
            assignment(first.clone(), context.address_of(place.clone()).cast(first.ty), span),
            assignment(spare.clone(), unwanted, span),
        ];
        for index in 0..VECTOR_SIZE / size {
            let element = first.clone().read().offset(Expr::int(index.into(), TypeId::LONG));
            let is_wanted = test(BinaryOp::And, 1 << (index * size)).cast(TypeId::BOOL);
            let to = self.bulk.speller.place_at(is_wanted.select(element, spare.clone().read()), lane);
            singly.push(assignment(to, registers::lane(self.unsigned(lanes.clone(), size), index, lane), span));
        }
        self.cost += VECTOR_SIZE / size;
        let whole = vec![assignment(place.clone(), registers::view(lanes, place.ty), span)];
        let some = flat::branch(test(BinaryOp::Equal, 0xffff), whole, singly, span);
        flat::branch(test(BinaryOp::NotEqual, 0), vec![some], Block::new(), span)
    }

    /// Emits the loop, which ends when so many rounds are done.
    fn close(&mut self, done: Expr) {
        let (span, sign) = (self.bulk.speller.span, if self.bulk.goes_down { -1 } else { 1 });
        let end = if self.bulk.goes_down { Expr::int(0, TypeId::LONG).binary(BinaryOp::Subtract, done) } else { done };
        let next = self.at.clone().read().binary(BinaryOp::Add, Expr::int(sign * i128::from(self.count), TypeId::LONG));
        let mut body = std::mem::take(&mut self.body);
        body.extend(self.advances.drain(..).chain([assignment(self.at.clone(), next, span)]));
        let condition = Some(self.at.clone().read().binary(BinaryOp::NotEqual, end));
        let repeat = Loop { condition, test_first: false, body, step: Block::new() };
        self.bulk.speller.output.push(Stmt::new(StmtKind::Loop(Box::new(repeat)), span));
    }
}
