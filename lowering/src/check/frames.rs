//! A function of the user's links a frame into its thread's list, and keeps there the site that it is at. That gives
//! the call stack, and the user's line for whatever the library does.
//!
//! ```text
//! void f() { g(); }      enter(&frame, &f__function);
//!                        on exception { leave(&frame); }
//!                        frame.site = &site, g();
//!                        leave(&frame);
//! ```

use cranelift_entity::EntityRef;

use super::calls::Checked;
use super::{Checker, address, null};
use crate::ir::{
    Block, Callee, Cleanup, Expr, ExprKind, PadId, Place, PlaceKind, Span, Stmt, StmtKind, TypeId, Unwind, Visitor,
    VisitorMut,
};
use crate::transform::shorthand::int;
use crate::unit::{Entry, Runtime, Site};

/// As in `runtime/support/src/record/frames.rs`. The site comes first.
const FRAME_WORDS: usize = 5;

const JUMPS_AWAY: [&str; 4] = ["longjmp", "_longjmp", "siglongjmp", "__longjmp_chk"];
const SWITCHES_STACKS: &str = "swapcontext";

impl Checker<'_, '_> {
    pub(super) fn make_frame(&mut self) {
        let ty = self.unit.array_of(TypeId::VOID_POINTER, FRAME_WORDS);
        self.frame = Some(self.temporary("frame", ty));
    }

    pub(super) fn frame_address(&self) -> Expr {
        self.frame.clone().map_or(null(), address)
    }

    /// Keeps the frame true across a call.
    pub(super) fn note_call(&mut self, checked: &mut Checked, site: Site) {
        let Some(frame) = self.frame.clone() else { return };
        let target = if let Callee::Indirect(target) = &checked.call.callee { Some(target) } else { None };
        if checked.call.arguments.iter().chain(target).any(|operand| self.stores_site(operand)) {
            self.hoist_arguments(checked);
        }
        let first_word = Place::new(PlaceKind::Index(Box::new(frame), Box::new(int(0))), TypeId::VOID_POINTER);
        checked.before.push(first_word.assign(self.site(site)));
        let Callee::Direct(callee) = checked.call.callee else { return };
        let callee = &self.unit.module.functions[callee];
        if JUMPS_AWAY.contains(&&*callee.symbol.mangled) {
            checked.before.push(self.hook(Runtime::ResumeIn, vec![null()]));
        } else if callee.returns_twice || callee.symbol.mangled == SWITCHES_STACKS {
            checked.after.push(self.hook(Runtime::ResumeIn, vec![self.frame_address()]));
        }
    }

    /// Whether it holds a call other than the check's own, which have no span.
    fn stores_site(&self, expr: &Expr) -> bool {
        struct Search(bool);
        impl Visitor for Search {
            fn expr(&mut self, expr: &Expr) {
                self.0 = self.0 || matches!(&expr.kind, ExprKind::Call(call) if !call.span.is_nowhere());
                if !self.0 {
                    expr.walk(self);
                }
            }
        }
        let mut search = Search(false);
        search.expr(expr);
        search.0
    }

    pub(super) fn enter_and_leave(&mut self, block: &mut Block) {
        let span = self.unit.module.functions[self.function].symbol.span;
        // The initialisers of the globals have no place of their own.
        self.span = Some(span)
            .into_iter()
            .chain(block.iter().map(|stmt| stmt.span))
            .find(|it| it.is_users())
            .unwrap_or_default();
        let title = self.unit.routine_title(self.function);
        let mut entry: Vec<Entry> = vec![self.unit.text_link(&title), self.unit.site_link(self.span)];
        entry.extend(self.variables_entry());
        let function = self.unit.table_entry(&entry);
        let enter = self.hook(Runtime::Enter, vec![self.frame_address(), function]);
        let enter = Stmt::new(StmtKind::Declare(self.moved.storage(), Some(enter)), self.span);
        let mut leave = self.hook(Runtime::Leave, vec![self.frame_address()]);
        if self.usage.calls_alloca {
            let mark = self.hook(Runtime::StackMark, Vec::new());
            let mark = self.temporary_with("mark", mark).read();
            leave = super::then(self.hook(Runtime::StackRelease, vec![mark]), leave);
        }
        let leave = Stmt::new(StmtKind::Expr(leave), Span::default());
        let pad = PadId::new(self.body.pad_count as usize);
        self.body.pad_count += 1;
        let cleanup = StmtKind::Cleanup(Cleanup { pad, then: Unwind::Caller, body: vec![leave.clone()] });
        Exits { checker: self, pad, leave: &leave }.block(block);
        block.splice(..0, [enter, Stmt::new(cleanup, self.span)]);
        block.push(leave);
    }
}

/// Leads every way out of the function past `leave`.
struct Exits<'c, 'u, 'p> {
    checker: &'c mut Checker<'u, 'p>,
    pad: PadId,
    leave: &'c Stmt,
}

impl Exits<'_, '_, '_> {
    fn redirect(&self, unwind: &mut Unwind) {
        if *unwind == Unwind::Caller {
            *unwind = Unwind::To(self.pad);
        }
    }
}

impl VisitorMut for Exits<'_, '_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        stmt.walk_mut(self);
        match &mut stmt.kind {
            StmtKind::Cleanup(cleanup) => self.redirect(&mut cleanup.then),
            StmtKind::Try(attempt) => self.redirect(&mut attempt.then),
            StmtKind::Return(value) => {
                let mut steps = Vec::new();
                if let Some(value) = value {
                    let result = self.checker.new_local("result", value.ty);
                    let value = std::mem::replace(value, self.checker.local_place(result).read());
                    steps.push(Stmt::new(StmtKind::Declare(result, Some(value)), stmt.span));
                }
                steps.extend([Stmt { span: stmt.span, ..self.leave.clone() }, stmt.clone()]);
                stmt.kind = StmtKind::Block(steps);
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call(call) = &mut expr.kind {
            self.redirect(&mut call.unwind);
        }
        expr.walk_mut(self);
    }
}
