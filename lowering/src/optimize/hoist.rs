//! Moves loads that a loop cannot change to before it. Cranelift then moves the arithmetic on them.
//!
//! ```text
//! for (...)                               begin = v.begin;
//!     v.begin[i] += 1;                    for (...) begin[i] += 1;
//! ```
//!
//! Only parts of locals and globals are moved, as they can be read even if the loop never would.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::capture::Captures;
use super::context::Context;
use super::flat::{self, Locals, assignment, blocks_of, is_action};
use super::location::{Base, Location, Locator};
use crate::ir::{Block, Body, Expr, ExprKind, LabelId, Linkage, Place, Stmt, StmtKind, Usage, Visitor, VisitorMut};

/// More values would not find registers.
const LOADS_PER_LOOP: usize = 8;
/// A loop that writes more places is left alone, which keeps the pass linear.
const WRITE_LIMIT: usize = 32;

pub(super) fn hoist_loads(context: Context, body: &mut Body) {
    let locator = Locator { context, usage: Usage::of(body, &context.module.functions) };
    let captures = Captures::of(context, body);
    let mut whole = Effects::new(&locator);
    whole.block(&body.block);
    if whole.has_loop {
        let gotos = whole.gotos.into_iter().collect();
        Hoister { locator: &locator, captures, gotos, locals: &mut body.locals }.block(&mut body.block);
    }
}

/// What some statements do.
struct Effects<'a> {
    locator: &'a Locator<'a>,
    writes: Vec<Location>,
    gotos: FxHashMap<LabelId, u32>,
    labels: Vec<LabelId>,
    open_switches: u32,
    has_foreign_case: bool,
    has_loop: bool,
}

impl<'a> Effects<'a> {
    fn new(locator: &'a Locator<'a>) -> Self {
        let (writes, gotos, labels) = Default::default();
        Self { locator, writes, gotos, labels, open_switches: 0, has_foreign_case: false, has_loop: false }
    }

    fn write(&mut self, location: Location) {
        if self.writes.len() <= WRITE_LIMIT && !self.writes.contains(&location) {
            self.writes.push(location);
        }
    }
}

impl Visitor for Effects<'_> {
    fn stmt(&mut self, stmt: &Stmt) {
        let outer_switches = self.open_switches;
        match stmt.kind {
            StmtKind::Goto(label) => *self.gotos.entry(label).or_default() += 1,
            StmtKind::Label(label) => self.labels.push(label),
            StmtKind::Switch { .. } => self.open_switches += 1,
            StmtKind::Case { .. } | StmtKind::Default => self.has_foreign_case |= outer_switches == 0,
            StmtKind::Loop(_) => self.has_loop = true,
            _ => {}
        }
        stmt.walk(self);
        self.open_switches = outer_switches;
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, _) if !self.locator.is_in_register(place) => self.write(self.locator.place(place)),
            // Whoever borrows the address may write anywhere in the local.
            ExprKind::Address(place) if place.root_local().is_some() => {
                self.write(Location { offset: None, ..self.locator.place(place) });
            }
            _ if is_action(expr) => self.write(Location::UNKNOWN),
            _ => {}
        }
        expr.walk(self);
    }
}

struct Hoister<'a> {
    locator: &'a Locator<'a>,
    captures: Captures<'a>,
    /// In the whole function.
    gotos: SecondaryMap<LabelId, u32>,
    locals: &'a mut Locals,
}

impl Hoister<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::replace(block, Block::with_capacity(block.len())) {
            if matches!(stmt.kind, StmtKind::Loop(_)) {
                self.hoist_from(&mut stmt, block);
            }
            blocks_of(&mut stmt).into_iter().for_each(|inner| self.block(inner));
            block.push(stmt);
        }
    }

    fn hoist_from(&mut self, repeat: &mut Stmt, before: &mut Block) {
        let mut effects = Effects::new(self.locator);
        effects.stmt(repeat);
        let is_entered_at = |label: &LabelId| effects.gotos.get(label).copied().unwrap_or(0) < self.gotos[*label];
        if effects.writes.len() > WRITE_LIMIT || effects.has_foreign_case || effects.labels.iter().any(is_entered_at) {
            return;
        }
        let mut loads = Loads { hoister: self, writes: effects.writes, hoisted: Vec::new() };
        repeat.walk_mut(&mut loads);
        before.extend(loads.hoisted.into_iter().map(|(source, copy)| assignment(copy, source.read(), repeat.span)));
    }
}

struct Loads<'h, 'a> {
    hoister: &'h mut Hoister<'a>,
    writes: Vec<Location>,
    /// Each place, and the local that stands for it.
    hoisted: Vec<(Place, Place)>,
}

impl Loads<'_, '_> {
    fn is_invariant(&self, place: &Place) -> bool {
        let Hoister { locator, captures, locals, .. } = &*self.hoister;
        let (module, location) = (locator.context.module, locator.place(place));
        let (whole, is_captured) = match location.base {
            Base::Local(local) => (locals[local].ty, captures.addresses.contains(local)),
            Base::Global(id) if module.globals[id].symbol.linkage != Linkage::WeakImport => {
                (module.globals[id].ty, true)
            }
            Base::Global(_) | Base::Pointee(_) | Base::Unknown => return false,
        };
        let object = Location { offset: Some(0), size: module.types.size(whole), ..location };
        let may_change =
            |write: &Location| (is_captured || write.base == location.base) && locator.may_overlap(*write, location);
        !(place.volatile || module.types.is_aggregate(place.ty) || locator.is_in_register(place))
            && object.covers(location)
            && !self.writes.iter().any(may_change)
    }
}

impl VisitorMut for Loads<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        if !matches!(stmt.kind, StmtKind::Cleanup(_)) {
            stmt.walk_mut(self);
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        let ExprKind::Read(place) = &mut expr.kind else { return expr.walk_mut(self) };
        if let Some((_, copy)) = self.hoisted.iter().find(|(source, _)| source == place) {
            *place = copy.clone();
        } else if self.hoisted.len() < LOADS_PER_LOOP && self.is_invariant(place) {
            let types = self.hoister.locator.context.types;
            let copy = flat::new_local(self.hoister.locals, types, "invariant".to_owned(), place.ty);
            self.hoisted.push((std::mem::replace(place, copy.clone()), copy));
        } else {
            place.walk_mut(self);
        }
    }
}
