//! One round of a simple loop, as values: when it goes on, what it touches, and what it leaves for the next.
//!
//! ```text
//! for (; i < n; i = i + 1)        goes on while    i < n
//!     if (a[i] < 0) a[i] = 0;     leaves           a[i]: max(a[i], 0), written if a[i] < 0
//!     else s = s + a[i];                           s:    a[i] < 0 ? s : s + a[i]
//!                                                  i:    i + 1
//! ```
//!
//! That is true only if different addresses do not overlap, which [`overlap`](super::overlap) sees to. Both arms of a
//! choice may be evaluated: an operation that could trap gets harmless operands when its arm is not the chosen one.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::evolution::Evolution;
use crate::ir::{BinaryOp, Expr, ExprKind, LogicalOp, Loop, Place, Stmt, StmtKind, UnaryOp};
use crate::optimize::flat::{self, Locals, as_assignment, contains};
use crate::optimize::memory::{Access, Effects, Location, Memory, library};
use crate::optimize::values::{Evaluator, Node, Value, Values};

/// These bound the time that one loop takes.
const STATEMENT_LIMIT: usize = 80;
const VALUE_LIMIT: usize = 1000;
const CELL_LIMIT: usize = 32;

pub struct Round<'a> {
    pub evolution: Evolution<'a>,
    /// All hold in a round that is completed. Each may be evaluated once those before it hold.
    pub conditions: Vec<Value>,
    /// Those that change, with their `Initial` and their last value.
    pub variables: Vec<(Place, Value, Value)>,
    pub cells: Vec<Cell>,
}

/// A scalar in memory. It may be read in every round that is completed.
pub struct Cell {
    pub address: Value,
    /// The `Load` of the address.
    pub start: Value,
    pub end: Value,
    /// The condition under which it is stored to.
    pub is_written: Value,
    /// Of a location that takes in all rounds.
    pub access: Access,
    /// It is read, or first touched, after a store to another cell.
    pub is_read_late: bool,
    pub is_met_late: bool,
    place: Place,
}

impl<'a> Round<'a> {
    pub fn of(memory: &'a Memory<'a>, locals: &Locals, repeat: &Loop) -> Option<Self> {
        let mut count = 0;
        let is_obstacle = |stmt: &Stmt| {
            count += 1;
            count > STATEMENT_LIMIT
                || matches!(stmt.kind, StmtKind::Label(_) | StmtKind::Loop(_) | StmtKind::Try(_))
                || matches!(stmt.kind, StmtKind::Switch { .. } | StmtKind::Case { .. } | StmtKind::Default)
        };
        if contains(repeat.body.iter().chain(&repeat.step), is_obstacle) {
            return None;
        }
        let mut walk = Walk::new(memory, locals, Effects::of(memory, repeat.body.iter().chain(&repeat.step)));
        repeat.condition.iter().filter(|_| repeat.test_first).for_each(|it| walk.go_on_if(it, true));
        walk.statements(&repeat.body.iter().collect::<Vec<_>>(), Position::Top)?;
        walk.statements(&repeat.step.iter().collect::<Vec<_>>(), Position::Top)?;
        repeat.condition.iter().filter(|_| !repeat.test_first).for_each(|it| walk.go_on_if(it, true));
        walk.finish()
    }

    /// The same for an `if` whose arms only assign. Its own condition is the only one.
    pub fn of_choice(memory: &'a Memory<'a>, locals: &Locals, choice: &Stmt) -> Option<Self> {
        let StmtKind::If { condition, .. } = &choice.kind else { return None };
        let mut walk = Walk::new(memory, locals, Effects::of(memory, [choice]));
        walk.conditions = vec![walk.value(condition)];
        walk.statements(&[choice], Position::Inner)?;
        walk.finish()
    }
}

/// What a path through the round has done so far.
type State = IndexMap<Key, Value, FxBuildHasher>;

/// Each goes by the value that its variable or cell began with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Holds(Value),
    IsWritten(Value),
    IsTouched(Value),
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// Every round gets there.
    Top,
    /// In an arm after which the body ends.
    Last,
    Inner,
}

struct Walk<'a, 'l> {
    memory: &'a Memory<'a>,
    locals: &'l Locals,
    effects: Effects<'a>,
    values: Values<'a>,
    /// The condition under which the statement at hand runs.
    guard: Value,
    state: State,
    cells: Vec<Cell>,
    conditions: Vec<Value>,
    is_simple: bool,
}

impl<'a, 'l> Walk<'a, 'l> {
    fn new(memory: &'a Memory<'a>, locals: &'l Locals, effects: Effects<'a>) -> Self {
        let mut values = Values::new(memory.context);
        let (guard, state, cells, conditions) = (values.truth(true), State::default(), Vec::new(), Vec::new());
        Self { memory, locals, effects, values, guard, state, cells, conditions, is_simple: true }
    }

    fn statements(&mut self, statements: &[&Stmt], position: Position) -> Option<()> {
        let is_continue = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Continue);
        for (index, stmt) in statements.iter().enumerate() {
            match &stmt.kind {
                StmtKind::Expr(_) => self.assign(as_assignment(stmt)?),
                StmtKind::Cleanup(_) => {}
                StmtKind::Continue if position != Position::Inner => break,
                StmtKind::If { condition, then, otherwise } => {
                    let mut arms = [then, otherwise].map(|arm| arm.iter().collect::<Vec<_>>());
                    if let Some(leaving) = [then, otherwise].iter().position(|arm| self.leaves(arm)) {
                        (position == Position::Top).then(|| self.go_on_if(condition, leaving == 1))?;
                        self.statements(&arms[1 - leaving], Position::Inner)?;
                        continue;
                    }
                    let skipping = arms.iter().position(|arm| arm.last().is_some_and(|last| is_continue(last)));
                    let skipping = skipping.filter(|_| position != Position::Inner);
                    skipping.iter().for_each(|arm| arms[1 - arm].extend(&statements[index + 1..]));
                    let inner = if skipping.is_some() { Position::Last } else { Position::Inner };
                    let condition = self.value(condition);
                    let [then, otherwise] = self.either(condition, |walk, arm| walk.statements(&arms[arm], inner));
                    then.and(otherwise)?;
                    if skipping.is_some() {
                        break;
                    }
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// The loop holds no label, so any `goto` leaves it.
    fn leaves(&self, block: &[Stmt]) -> bool {
        (block.last().is_some_and(flat::is_jump) || flat::ends_in_failure(self.memory.context.module, block))
            && !contains(block, |stmt| matches!(stmt.kind, StmtKind::Continue))
    }

    fn go_on_if(&mut self, condition: &Expr, is_true: bool) {
        match &condition.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => self.go_on_if(operand, !is_true),
            ExprKind::Logical(op, left, right) if (*op == LogicalOp::And) == is_true => {
                [left, right].into_iter().for_each(|part| self.go_on_if(part, is_true));
            }
            _ => {
                let value = self.value(condition);
                self.conditions.push(if is_true { value } else { self.values.not(value) });
                self.is_simple &= self.are_cells_readable();
            }
        }
    }

    /// Takes the arm 0 where a condition holds, and the arm 1 where it does not.
    fn either<T>(&mut self, condition: Value, mut take: impl FnMut(&mut Self, usize) -> T) -> [T; 2] {
        let (outer, before, opposite) = (self.guard, self.state.clone(), self.values.not(condition));
        self.guard = self.values.binary(BinaryOp::And, outer, condition);
        let first = take(self, 0);
        let then = std::mem::replace(&mut self.state, before);
        self.guard = self.values.binary(BinaryOp::And, outer, opposite);
        let second = take(self, 1);
        let (otherwise, never) = (std::mem::take(&mut self.state), self.values.truth(false));
        self.guard = outer;
        for &key in then.keys().chain(otherwise.keys()) {
            let unchanged = if let Key::Holds(start) = key { start } else { never };
            let [then, otherwise] = [&then, &otherwise].map(|state| state.get(&key).copied().unwrap_or(unchanged));
            self.state.insert(key, self.values.select(condition, then, otherwise));
        }
        self.is_simple &= self.values.all().len() <= VALUE_LIMIT;
        [first, second]
    }

    fn assign(&mut self, (place, value): (&Place, &Expr)) {
        let (value, start) = (self.value(value), self.start_of(place));
        self.state.insert(Key::Holds(start), value);
        if !self.memory.is_in_register(place) {
            self.state.insert(Key::IsWritten(start), self.values.truth(true));
        }
    }

    fn start_of(&mut self, place: &Place) -> Value {
        let types = self.memory.context.types;
        self.is_simple &= self.values.is_small(place.ty) && !place.volatile && !flat::is_bit_field(types, place);
        if let Some(local) = self.memory.register(place) {
            return self.values.intern(Node::Initial(local), place.ty);
        }
        let address = self.address(place);
        let start = self.values.intern(Node::Load(address), place.ty);
        let location = Location::at(&mut self.values, address).blurred();
        let access = Access::to(self.memory, place).at(location);
        let is_met_late = self.has_stored_beside(start);
        match self.cells.iter_mut().find(|cell| cell.address == address) {
            Some(cell) if cell.start != start => self.is_simple = false,
            Some(cell) if cell.access != access => cell.access = Access::untyped(location),
            Some(_) => {}
            None => {
                let (end, is_written, place) = (start, self.values.truth(false), place.clone());
                self.cells.push(Cell {
                    address,
                    start,
                    end,
                    is_written,
                    access,
                    is_read_late: false,
                    is_met_late,
                    place,
                });
                self.is_simple &= self.cells.len() <= CELL_LIMIT;
                self.cells.truncate(CELL_LIMIT);
            }
        }
        self.state.insert(Key::IsTouched(start), self.values.truth(true));
        start
    }

    fn has_stored_beside(&self, own: Value) -> bool {
        self.state.keys().any(|&key| matches!(key, Key::IsWritten(other) if other != own))
    }

    fn are_cells_readable(&self) -> bool {
        let is_certain = |cell: &&Cell| {
            self.state.get(&Key::IsTouched(cell.start)).is_some_and(|&touched| self.values.as_int(touched) == Some(1))
        };
        // Places that are written alike lie alike only if they are found from what the round leaves alone.
        let is_kept =
            |place: &Place| self.memory.register(place).is_some_and(|local| self.effects.assignments_to(local) == 0);
        let is_steady = |cell: &&Cell| flat::reads_only(&self.memory.context.address_of(cell.place.clone()), is_kept);
        let certain: Vec<_> =
            self.cells.iter().filter(is_certain).filter(is_steady).map(|it| it.place.clone()).collect();
        self.cells.iter().all(|cell| is_certain(&cell) || self.memory.is_readable(&cell.place, &certain, self.locals))
    }

    /// `value` in the arm at hand, and otherwise a number with which no operation traps.
    fn disarmed(&mut self, operand: &Expr) -> Value {
        let value = self.value(operand);
        let one = match (self.values[value], self.values.is_float(value), self.values.size(value)) {
            (Node::Int(1..), ..) => return value,
            (_, true, 4) => Node::Float(1f32.to_bits().into()),
            (_, true, _) => Node::Float(1f64.to_bits().into()),
            (_, false, _) => Node::Int(1),
        };
        let one = self.values.intern(one, operand.ty);
        self.values.select(self.guard, value, one)
    }

    fn finish(mut self) -> Option<Round<'a>> {
        if !self.is_simple || !self.are_cells_readable() || self.values.all().len() > VALUE_LIMIT {
            return None;
        }
        for cell in &mut self.cells {
            cell.end = self.state.get(&Key::Holds(cell.start)).copied().unwrap_or(cell.end);
            cell.is_written = self.state.get(&Key::IsWritten(cell.start)).copied().unwrap_or(cell.is_written);
        }
        let successors = || {
            self.state
                .iter()
                .filter_map(|(key, &end)| if let Key::Holds(start) = *key { Some((start, end)) } else { None })
        };
        let variables = successors()
            .filter_map(|(start, end)| match self.values[start] {
                Node::Initial(local) if start != end && !self.memory.is_unchanging(local) => {
                    Some((flat::local_place(self.locals, local), start, end))
                }
                _ => None,
            })
            .collect();
        let evolution = Evolution::new(self.values, successors().collect());
        Some(Round { evolution, conditions: self.conditions, variables, cells: self.cells })
    }
}

impl<'a> Evaluator<'a> for Walk<'a, '_> {
    fn values(&mut self) -> &mut Values<'a> {
        &mut self.values
    }

    fn read(&mut self, place: &Place) -> Value {
        let start = self.start_of(place);
        if self.has_stored_beside(start) {
            self.cells.iter_mut().filter(|cell| cell.start == start).for_each(|cell| cell.is_read_late = true);
        }
        self.state.get(&Key::Holds(start)).copied().unwrap_or(start)
    }

    fn special(&mut self, expr: &Expr) -> Option<Value> {
        let context = self.memory.context;
        let is_armed = self.values.as_int(self.guard) != Some(1) && flat::may_trap(context.types, expr);
        let parts = match &expr.kind {
            _ if !self.values.is_small(expr.ty) => return self.give_up(expr),
            ExprKind::Conditional(condition, then, otherwise) => {
                let condition = self.value(condition);
                let [then, otherwise] = self.either(condition, |walk, arm| walk.value([then, otherwise][arm]));
                vec![condition, then, otherwise]
            }
            ExprKind::Logical(op, left, right) => {
                let (left, needed) = (self.value(left), usize::from(*op == LogicalOp::Or));
                vec![left, self.either(left, |walk, arm| (arm == needed).then(|| walk.value(right)))[needed]?]
            }
            ExprKind::Binary(_, left, right) if is_armed => vec![self.disarmed(left), self.disarmed(right)],
            ExprKind::Cast(operand) if is_armed => vec![self.disarmed(operand)],
            ExprKind::Call(call) if let Some(operand) = library::magnitude_operand(context, call) => {
                let operand = self.value(operand);
                return Some(self.values.intern(Node::Magnitude(operand), expr.ty));
            }
            ExprKind::Call(_) | ExprKind::Intrinsic(..) => return self.give_up(expr),
            _ => return None,
        };
        Some(self.values.of_expr(expr, &parts))
    }
}

impl Walk<'_, '_> {
    fn give_up(&mut self, expr: &Expr) -> Option<Value> {
        self.is_simple = false;
        Some(self.values.unknown(expr.ty))
    }
}
