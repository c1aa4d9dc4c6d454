//! Decides which choices of a loop are made by a branch, which the processor guesses, and which by a conditional move,
//! which it waits for.
//!
//! ```text
//! if (a[i] < b[j]) out[k++] = a[i++];         choice = a[i] < b[j];                   a toss-up
//! else out[k++] = b[j++];                     out[k] = choice ? a[i] : b[j];
//!                                             i = choice ? i + 1 : i; j = choice ? j : j + 1; k = k + 1;
//!
//! p = x < p->key ? p->left : p->right;        p = *(x < p->key ? &p->left : &p->right);
//!
//! best = *best < *p ? p : best;               if (*best < *p) best = p;               seldom taken
//! ```
//!
//! Invariant: without its branch, a choice loads and stores only what it would have whichever way it went, and computes
//! nothing that could trap.

use rustc_hash::FxHashSet;

use super::round::Round;
use crate::ir::{BinaryOp, Block, Expr, ExprKind, LocalId, Loop, Place, PlaceKind, Stmt, StmtKind, UnaryOp};
use crate::optimize::flat::{self, Locals, as_assignment, as_local_read, assignment, blocks_of};
use crate::optimize::memory::{Effects, Memory};
use crate::optimize::values::{Node, Speller, Value, Values};

/// Of each arm.
const STATEMENT_LIMIT: usize = 10;
/// Of the operations and moves that stand for both arms.
const COST_LIMIT: usize = 12;

/// Inner loops are left to their own turn.
pub fn settle<'a>(memory: &'a Memory<'a>, locals: &'a mut Locals, repeat: &mut Loop) {
    let effects = Effects::of(memory, repeat.body.iter().chain(&repeat.step));
    let waits_for_call = flat::contains(&repeat.body, |stmt| flat::as_call(stmt).is_some_and(|it| it.1.is_some()));
    Choices { memory, locals, effects, waits_for_call }.block(&mut repeat.body);
}

struct Choices<'a> {
    memory: &'a Memory<'a>,
    locals: &'a mut Locals,
    effects: Effects<'a>,
    /// A guess lets the next round's call begin before this one's has given its result.
    waits_for_call: bool,
}

impl Choices<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            if let Some(straight) = self.straightened(&stmt) {
                block.extend(straight);
            } else if let StmtKind::If { .. } = stmt.kind {
                blocks_of(&mut stmt).into_iter().for_each(|arm| self.block(arm));
                block.push(stmt);
            } else {
                block.push(self.new_record(&stmt).unwrap_or(stmt));
            }
        }
    }

    fn straightened(&mut self, stmt: &Stmt) -> Option<Block> {
        (!self.waits_for_call).then(|| self.descent(stmt).or_else(|| self.toss_up(stmt)))?
    }

    /// A short choice follows from an order of numbers, as in a search or a merge.
    fn toss_up(&mut self, stmt: &Stmt) -> Option<Block> {
        let (condition, [then, otherwise]) = short_arms(stmt).filter(|(condition, _)| is_order(condition))?;
        let mut assigned = then.iter().filter_map(|stmt| self.memory.register(as_assignment(stmt)?.0));
        let is_new_record = otherwise.is_empty() && assigned.any(|best| loads_by(condition, best));
        (!is_new_record).then(|| self.without_branch(stmt))?
    }

    /// A pointer goes on by one of two links. Only the chosen one is read, so nothing need be known of the other.
    fn descent(&mut self, stmt: &Stmt) -> Option<Block> {
        let (memory, context, span) = (self.memory, self.memory.context, stmt.span);
        let (condition, node, values, rest): (_, _, _, [&[Stmt]; 2]) = match as_assignment(stmt) {
            Some((node, Expr { kind: ExprKind::Conditional(condition, then, otherwise), .. })) => {
                (&**condition, node, [&**then, &**otherwise], [&[], &[]])
            }
            _ => {
                let (condition, [then, otherwise]) = short_arms(stmt)?;
                let ((first, then), (second, otherwise)) = (then.split_last()?, otherwise.split_last()?);
                let ((node, first), (same, second)) = (as_assignment(first)?, as_assignment(second)?);
                (node == same).then_some((condition, node, [first, second], [then, otherwise]))?
            }
        };
        let local = memory.register(node).filter(|_| context.is_pointer(node.ty))?;
        let address = |value: &Expr| match &value.kind {
            ExprKind::Read(place) if !place.volatile && place.root_local().is_none() => {
                Some(context.address_of(place.clone())).filter(|address| mentions(address, local))
            }
            _ => None,
        };
        let (first, second) = (address(values[0])?, address(values[1])?);
        let link = flat::new_local(self.locals, context.types, "link".to_owned(), context.pointer_to(node.ty));
        let arm =
            |rest: &[Stmt], address: Expr| [rest, &[assignment(link.clone(), address.cast(link.ty), span)]].concat();
        let mut straight =
            self.without_branch(&flat::branch(condition.clone(), arm(rest[0], first), arm(rest[1], second), span))?;
        straight.push(assignment(
            node.clone(),
            Place::new(PlaceKind::Deref(Box::new(link.read())), node.ty).read(),
            span,
        ));
        Some(straight)
    }

    fn without_branch(&mut self, choice: &Stmt) -> Option<Block> {
        let Round { evolution, conditions, variables, cells } = Round::of_choice(self.memory, self.locals, choice)?;
        let (values, condition) = (&evolution.values, conditions[0]);
        let stores: Vec<_> = cells.iter().filter(|cell| values.as_int(cell.is_written) != Some(0)).collect();
        let is_plain = stores.len() <= 1
            && stores.iter().all(|cell| values.as_int(cell.is_written).is_some())
            && cells.iter().all(|cell| !cell.is_read_late && !cell.is_met_late);
        let results = variables.iter().map(|it| it.2).chain(stores.iter().flat_map(|cell| [cell.address, cell.end]));
        (is_plain && is_cheap(values, condition, results.collect())).then_some(())?;

        // Each is worked out before anything changes.
        let mut speller = Speller::new(self.memory.context, self.locals, choice.span);
        let tested = if let Node::Unary(UnaryOp::Not, opposite) = values[condition] { opposite } else { condition };
        for operand in values[tested].operands().into_iter().filter(|&operand| values.is_float(operand)) {
            speller.name(values, operand, "value");
        }
        speller.name(values, tested, "choice");
        let mut changes = Vec::new();
        for cell in stores {
            let (address, value) =
                (speller.name(values, cell.address, "cell"), speller.name(values, cell.end, "chosen"));
            changes.push((speller.place_at(address, values.ty(cell.start)), value));
        }
        changes.extend(variables.into_iter().map(|(place, _, end)| (place, speller.name(values, end, "chosen"))));
        changes.into_iter().for_each(|(place, value)| speller.assign_perhaps_unset(place, value));
        Some(speller.output)
    }

    /// The branch for a choice that keeps the place of the best element so far. With a move, each round's load would
    /// wait for the last round's.
    fn new_record(&self, stmt: &Stmt) -> Option<Stmt> {
        let (place, value) = as_assignment(stmt)?;
        let ExprKind::Conditional(condition, then, otherwise) = &value.kind else { return None };
        let best = self.memory.register(place).filter(|&local| self.effects.assignments_to(local) == 1)?;
        let (condition, new) = match [then, otherwise].map(|arm| as_local_read(arm) == Some(best)) {
            [false, true] => ((**condition).clone(), then),
            [true, false] => (flat::not((**condition).clone()), otherwise),
            _ => return None,
        };
        (!mentions(new, best) && loads_by(&condition, best)).then(|| {
            flat::branch(
                condition,
                vec![assignment(place.clone(), (**new).clone(), stmt.span)],
                Block::new(),
                stmt.span,
            )
        })
    }
}

/// The condition and the arms of an `if`, if each of them is a few assignments.
fn short_arms(stmt: &Stmt) -> Option<(&Expr, [&Block; 2])> {
    let StmtKind::If { condition, then, otherwise } = &stmt.kind else { return None };
    let is_short = |arm: &Block| arm.len() <= STATEMENT_LIMIT && arm.iter().all(|it| as_assignment(it).is_some());
    (is_short(then) && is_short(otherwise)).then_some((condition, [then, otherwise]))
}

/// Of floating values the processor can only choose the least or the greatest, and a division costs more than a wrong guess.
fn is_cheap(values: &Values, condition: Value, results: Vec<Value>) -> bool {
    let closure = |mut pending: Vec<Value>| {
        let mut found = FxHashSet::default();
        while let Some(value) = pending.pop() {
            pending.extend(found.insert(value).then(|| values[value].operands()).into_iter().flatten());
        }
        found
    };
    let (tested, computed) = (closure(vec![condition]), closure(results));
    let is_unspellable = |&value: &Value| matches!(values[value], Node::Unknown(_) | Node::Magnitude(_));
    let is_dear = |value: Value| match values[value] {
        Node::Select(test, then, otherwise) if values.is_float(value) => ![[then, otherwise], [otherwise, then]]
            .iter()
            .any(|&[low, high]| values[test] == Node::Binary(BinaryOp::Less, low, high)),
        Node::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) => true,
        node => values.is_float(value) || node.operands().into_iter().any(|operand| values.is_float(operand)),
    };
    let is_work = |&value: &Value| {
        !matches!(values[value], Node::Cast(_) | Node::Offset(..)) && !values[value].operands().is_empty()
    };
    let added = || computed.difference(&tested).copied();
    !tested.union(&computed).any(is_unspellable)
        && !added().any(is_dear)
        && added().filter(is_work).count() <= COST_LIMIT
}

fn mentions(expr: &Expr, local: LocalId) -> bool {
    !flat::every_node(expr, |node| as_local_read(node) != Some(local))
}

/// Whether an expression loads from an address that depends on the local.
fn loads_by(expr: &Expr, local: LocalId) -> bool {
    let is_load = |node: &Expr| matches!(node.kind, ExprKind::Read(_)) && as_local_read(node).is_none();
    !flat::every_node(expr, |node| !(is_load(node) && mentions(node, local)))
}

fn is_order(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Unary(UnaryOp::Not, operand) => is_order(operand),
        ExprKind::Binary(op, ..) => op.is_comparison() && !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual),
        _ => false,
    }
}
