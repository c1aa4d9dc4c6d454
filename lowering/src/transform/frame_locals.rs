//! The locals of a coroutine that are in scope at a suspension become fields of its frame.
//!
//! ```text
//! int kept = 1;                       frame->kept = 1;
//! { int brief = 2; use(brief); }      { int brief = 2; use(brief); }
//! resume_1: use(kept);                resume_1: use(frame->kept);
//! ```

use cranelift_entity::{PrimaryMap, SecondaryMap};
use glassc_frontend::program as cpp;

use super::builder::Builder;
use super::coroutines::Suspensions;
use super::shorthand::{intrinsic, size};
use crate::ir::{
    Block, Expr, ExprKind, FrameLinks, Intrinsic, LabelId, Local, LocalId, Place, PlaceKind, Stmt, StmtKind, TypeId,
    VisitorMut,
};

impl Builder<'_, '_> {
    pub fn move_locals_into_frame(&mut self) {
        let Some(Suspensions { function, frame, points }) = self.frame.coroutine.take_if(|it| !it.points.is_empty())
        else {
            return;
        };
        let mut block = std::mem::take(&mut self.block);
        let mut survey = Survey {
            points: &points,
            labels: &mut self.body.labels,
            in_scope: Vec::new(),
            kept: Vec::new(),
            passed: 0,
        };
        survey.block(&mut block);
        let mut fields = SecondaryMap::new();
        for id in survey.kept {
            let local = &self.body.locals[id];
            let name = (local.name.as_str(), "in scope at a suspension");
            let index = self.unit.add_to_frame(frame.ty, name, local.ty, local.align, local.span);
            fields[id] = Some(self.field(frame.clone(), index));
        }
        let kept = self.links.iter().filter_map(|&(local, variable)| Some((variable, field_index(&fields[local])?)));
        self.unit.frame_locals.insert(function, kept.collect());
        if self.unit.options.is_for_debugger {
            self.link_frame(function, frame.ty, &fields);
        } else {
            self.links.retain(|&(local, _)| fields[local].is_none());
        }
        Mover { builder: self, fields }.block(&mut block);
        self.block = block;
    }

    fn link_frame(&mut self, coroutine: cpp::FunctionId, frame: TypeId, fields: &SecondaryMap<LocalId, Option<Place>>) {
        let offset = |index: u32| self.types().field(frame, index).offset;
        let given = self.program[coroutine].body.iter().flat_map(|body| body.frame_variables()).zip(1..);
        // The promise comes first, and `this` last.
        let parameters: Vec<_> = given.skip(1).map(|(variable, index)| (variable, offset(index))).collect();
        let this = self.program[coroutine].this_class().map(|_| offset(parameters.len() as u32 + 2));
        let locals = fields.iter().filter_map(|(local, field)| Some((local, offset(field_index(field)?)))).collect();
        self.unit.module.links.frames.insert(self.function, FrameLinks { coroutine, this, parameters, locals });
    }
}

fn field_index(field: &Option<Place>) -> Option<u32> {
    match field.as_ref()?.kind {
        PlaceKind::Field(_, index) => Some(index),
        _ => None,
    }
}

/// Finds those locals, and makes every resume point a place that a jump can enter.
struct Survey<'b> {
    /// In the order of their numbers.
    points: &'b [LabelId],
    labels: &'b mut PrimaryMap<LabelId, String>,
    /// Those that no suspension has been seen for.
    in_scope: Vec<LocalId>,
    kept: Vec<LocalId>,
    /// How many resume points lie behind.
    passed: usize,
}

impl VisitorMut for Survey<'_> {
    fn block(&mut self, block: &mut Block) {
        let (outer, passed) = (self.in_scope.len(), self.passed);
        block.iter_mut().for_each(|stmt| self.stmt(stmt));
        self.in_scope.truncate(if self.passed == passed { outer } else { 0 });
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Declare(local, _) => self.in_scope.push(*local),
            StmtKind::Label(label) if self.points.binary_search(label).is_ok() => {
                self.kept.append(&mut self.in_scope);
                self.passed += 1;
            }
            StmtKind::Loop(repeat) => {
                self.block(&mut repeat.body);
                let passed = self.passed;
                self.block(&mut repeat.step);
                if self.passed > passed {
                    let next = self.labels.push(format!("__next_{}", self.labels.len()));
                    Continuing(next).block(&mut repeat.body);
                    let parts = [StmtKind::Block(std::mem::take(&mut repeat.body)), StmtKind::Label(next)];
                    repeat.body = parts.map(|kind| Stmt::new(kind, stmt.span)).into();
                    repeat.body.append(&mut repeat.step);
                }
            }
            _ => stmt.walk_mut(self),
        }
    }

    fn expr(&mut self, _: &mut Expr) {}
}

/// Turns each `continue` of one loop into a jump.
struct Continuing(LabelId);

impl VisitorMut for Continuing {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match stmt.kind {
            StmtKind::Continue => stmt.kind = StmtKind::Goto(self.0),
            StmtKind::Loop(_) => {}
            _ => stmt.walk_mut(self),
        }
    }

    fn expr(&mut self, _: &mut Expr) {}
}

struct Mover<'b, 'u, 'p> {
    builder: &'b mut Builder<'u, 'p>,
    fields: SecondaryMap<LocalId, Option<Place>>,
}

impl VisitorMut for Mover<'_, '_, '_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            if let StmtKind::Declare(local, value) = &stmt.kind
                && self.fields[*local].is_some()
            {
                if self.builder.unit.options.is_for_debugger && !self.builder.body.locals[*local].synthetic {
                    block.push(Stmt::new(StmtKind::Declare(*local, None), stmt.span));
                }
                if value.is_none() {
                    continue;
                }
            }
            self.stmt(&mut stmt);
            block.push(stmt);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        stmt.walk_mut(self);
        let StmtKind::Declare(local, value) = &mut stmt.kind else { return };
        let Some((field, value)) = self.fields[*local].clone().and_then(|field| Some((field, value.take()?))) else {
            return;
        };
        let (builder, local) = (&mut *self.builder, *local);
        stmt.kind = match value.kind {
            // Only a declaration can have these.
            ExprKind::Aggregate(_) | ExprKind::String(_) if builder.types().is_aggregate(field.ty) => {
                let value_alone = Local { synthetic: true, ..builder.body.locals[local].clone() };
                let local = builder.body.locals.push(value_alone);
                let bytes = size(builder.types().size(field.ty));
                let operands = vec![builder.address(field), builder.address(builder.local_place(local)), bytes];
                let copy = StmtKind::Expr(intrinsic(Intrinsic::MemoryCopy, operands, TypeId::VOID));
                StmtKind::Block(
                    [StmtKind::Declare(local, Some(value)), copy].map(|kind| Stmt::new(kind, stmt.span)).into(),
                )
            }
            _ => StmtKind::Expr(field.assign(value)),
        };
    }

    fn place(&mut self, place: &mut Place) {
        match place.kind {
            PlaceKind::Local(local) => self.fields[local].iter().for_each(|field| place.kind = field.kind.clone()),
            _ => place.walk_mut(self),
        }
    }
}
