//! Carries constants, addresses and copies forward to where they are used, and drops what cannot then be reached.
//!
//! ```text
//! this = &p;                  this = &p;
//! this->x = 3;                p.x = 3;
//! if (p.x > 0) f(p.x);        f(3);
//! ```
//!
//! A local that is set once stands for its value everywhere. For all other places a short list of facts follows the
//! flow of control, and is forgotten wherever control can arrive from further on.

use cranelift_entity::SecondaryMap;

use super::alias;
use super::flat::{self, Locals, as_local, as_local_read, is_action};
use super::fold;
use super::jumps::Jumps;
use super::library;
use super::location::{Location, Locator};
use crate::ir::{Block, Body, Expr, ExprKind, Intrinsic, LocalId, Place, PlaceKind, Stmt, StmtKind, VisitorMut};

/// Bounding the facts keeps the pass linear.
const FACT_LIMIT: usize = 24;
/// How many steps from its base an address may be and still be worked out anew at each use.
const ADDRESS_DEPTH_LIMIT: u32 = 16;

/// Returns whether an indirect call has become direct.
pub(super) fn propagate(locator: &Locator, body: &mut Body) -> bool {
    let mut propagator = Propagator {
        locator,
        locals: &body.locals,
        values: SecondaryMap::new(),
        facts: Some(Vec::new()),
        found_callee: false,
    };
    propagator.block(&mut body.block);
    propagator.found_callee
}

/// What a location holds.
#[derive(Clone, PartialEq)]
struct Fact {
    location: Location,
    value: Expr,
}

struct Propagator<'a> {
    locator: &'a Locator<'a>,
    locals: &'a Locals,
    values: SecondaryMap<LocalId, Option<Box<Expr>>>,
    /// `None` where control cannot get.
    facts: Option<Vec<Fact>>,
    found_callee: bool,
}

impl VisitorMut for Propagator<'_> {
    fn block(&mut self, block: &mut Block) {
        let statements = std::mem::replace(block, Block::with_capacity(block.len()));
        self.append(statements, block);
    }

    fn expr(&mut self, expr: &mut Expr) {
        expr.walk_mut(self);
        match &mut expr.kind {
            ExprKind::Read(place) if let Some(value) = self.known_value(place) => *expr = value.clone().cast(expr.ty),
            ExprKind::Call(call) => {
                self.found_callee |= fold::call(self.locator, call);
                if let Some(result) = library::result(self.locator.context, call) {
                    *expr = result.cast(expr.ty);
                }
            }
            _ => {}
        }
        fold::expr(self.locator, expr);
    }

    fn place(&mut self, place: &mut Place) {
        place.walk_mut(self);
        fold::place(self.locator.context, place);
    }
}

impl Propagator<'_> {
    fn append(&mut self, statements: Block, output: &mut Block) {
        for mut stmt in statements {
            if self.facts.is_none() && !Jumps::within(std::slice::from_ref(&stmt)).may_be_entered() {
                continue;
            }
            if let StmtKind::If { condition, then, otherwise } = &mut stmt.kind {
                self.expr(condition);
                let arms = condition.as_int().map(|it| if it != 0 { (then, otherwise) } else { (otherwise, then) });
                if let Some((taken, _)) = arms.filter(|(_, skipped)| !Jumps::within(skipped).may_be_entered()) {
                    self.append(std::mem::take(taken), output);
                    continue;
                }
            }
            if self.statement(&mut stmt) {
                output.push(stmt);
            }
        }
    }

    /// Returns whether the statement is still needed.
    fn statement(&mut self, stmt: &mut Stmt) -> bool {
        match &mut stmt.kind {
            StmtKind::Expr(expr) => {
                self.expr(expr);
                return self.perform(expr);
            }
            StmtKind::If { then, otherwise, .. } => {
                let before = self.facts.clone();
                self.block(then);
                let after_then = std::mem::replace(&mut self.facts, before);
                self.block(otherwise);
                self.join(after_then);
            }
            StmtKind::Switch { value, body } => {
                self.expr(value);
                self.facts = None;
                self.block(body);
                self.forget();
            }
            StmtKind::Cleanup(cleanup) => {
                let outside = self.facts.replace(Vec::new());
                self.block(&mut cleanup.body);
                self.facts = outside;
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_) | StmtKind::Return(_) => {
                stmt.walk_mut(self);
                self.facts = None;
            }
            _ => {
                self.forget();
                if let StmtKind::Loop(repeat) = &mut stmt.kind {
                    repeat.condition.iter_mut().for_each(|condition| self.expr(condition));
                }
                for block in flat::blocks_of(stmt) {
                    self.block(block);
                    self.forget();
                }
            }
        }
        true
    }

    fn forget(&mut self) {
        self.facts = Some(Vec::new());
    }

    fn join(&mut self, other: Option<Vec<Fact>>) {
        match (&mut self.facts, other) {
            (Some(facts), Some(other)) => facts.retain(|fact| other.contains(fact)),
            (facts @ None, other) => *facts = other,
            (Some(_), None) => {}
        }
    }

    /// Notes what an expression statement does, and returns whether that is anything.
    fn perform(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Assign(place, value) => {
                if is_action(value) {
                    self.perform(value);
                }
                self.store(place, value);
            }
            ExprKind::Intrinsic(Intrinsic::MemoryCopy | Intrinsic::MemorySet, arguments) => {
                let start = self.locator.pointee(&arguments[0]);
                self.overwrite(match arguments[2].as_int() {
                    Some(0) => return false,
                    Some(size) => start.sized(size as u64),
                    None => Location { offset: None, ..start },
                });
            }
            ExprKind::Intrinsic(Intrinsic::Unreachable | Intrinsic::Trap, _) => self.facts = None,
            ExprKind::Call(call) if flat::never_returns(self.locator.context.module, call) => self.facts = None,
            ExprKind::Call(_) if alias::written_by(self.locator.context, expr).is_empty() => {}
            _ if is_action(expr) => self.overwrite(Location::UNKNOWN),
            _ => return false,
        }
        true
    }

    fn store(&mut self, place: &Place, value: &Expr) {
        let is_known = !place.volatile && self.is_stable(value, ADDRESS_DEPTH_LIMIT);
        if let Some(local) = as_local(place).filter(|&local| self.locator.is_value(local, self.locals)) {
            self.values[local] = is_known.then(|| Box::new(value.clone()));
            return;
        }
        let location = self.locator.place(place);
        self.overwrite(location);
        if let Some(facts) = self.facts.as_mut().filter(|_| is_known && location.is_exact()) {
            if facts.len() == FACT_LIMIT {
                facts.remove(0);
            }
            facts.push(Fact { location, value: value.clone() });
        }
    }

    fn overwrite(&mut self, location: Location) {
        self.facts.iter_mut().for_each(|facts| facts.retain(|it| !self.locator.may_overlap(it.location, location)));
    }

    fn known_value(&self, place: &Place) -> Option<&Expr> {
        if let Some(value) = as_local(place).and_then(|local| self.values[local].as_deref()) {
            return Some(value);
        }
        let facts = self.facts.as_ref().filter(|facts| !facts.is_empty() && !place.volatile)?;
        let location = self.locator.place(place);
        let value = &facts.iter().find(|fact| fact.location == location)?.value;
        self.locator.context.have_same_bits(value.ty, place.ty).then_some(value)
    }

    /// Whether an expression is next to free, and gives the same value wherever it stands.
    fn is_stable(&self, expr: &Expr, depth: u32) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return false };
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => true,
            ExprKind::Address(place) => self.has_stable_address(place, depth),
            ExprKind::Cast(operand) => {
                self.locator.context.have_same_bits(operand.ty, expr.ty) && self.is_stable(operand, depth)
            }
            ExprKind::ByteOffset(base, count) | ExprKind::PointerAdd(base, count) => {
                count.as_int().is_some() && self.is_stable(base, depth)
            }
            _ => as_local_read(expr).is_some_and(|local| self.locator.is_value(local, self.locals)),
        }
    }

    fn has_stable_address(&self, place: &Place, depth: u32) -> bool {
        match &place.kind {
            PlaceKind::Local(_) => true,
            PlaceKind::Global(global) => !self.locator.context.module.globals[*global].thread_local,
            PlaceKind::Deref(pointer) => self.is_stable(pointer, depth),
            PlaceKind::Field(record, _) => self.has_stable_address(record, depth),
            PlaceKind::Index(array, index) => index.as_int().is_some() && self.has_stable_address(array, depth),
        }
    }
}
