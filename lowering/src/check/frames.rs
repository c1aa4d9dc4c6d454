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
use super::{Checker, address, after_steps, null, then, when};
use crate::ir::{
    Block, Callee, Cleanup, Expr, ExprKind, LocalId, PadId, Place, PlaceKind, Span, Stmt, StmtKind, TypeId, Unwind,
    Visitor, VisitorMut,
};
use crate::transform::shorthand::{equals, int};
use crate::unit::{Datum, Entry, Runtime, Site};

/// The words of a `Frame` in `runtime/support/src/record/frames.rs`.
const SITE: u8 = 0;
const FUNCTION: u8 = 1;
const CALLER: u8 = 2;
const SLOT: u8 = 3;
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
        let Some(store) = self.store_site(site) else { return };
        let target = if let Callee::Indirect(target) = &checked.call.callee { Some(target) } else { None };
        if checked.call.arguments.iter().chain(target).any(|operand| self.stores_site(operand)) {
            self.hoist_arguments(checked);
        }
        checked.before.push(store);
        let Callee::Direct(callee) = checked.call.callee else { return };
        let callee = &self.unit.module.functions[callee];
        if JUMPS_AWAY.contains(&&*callee.symbol.mangled) {
            checked.before.push(self.hook(Runtime::ResumeIn, vec![null()]));
        } else if callee.returns_twice || callee.symbol.mangled == SWITCHES_STACKS {
            self.resumes = true;
            checked.after.push(self.hook(Runtime::ResumeIn, vec![self.frame_address()]));
        }
    }

    fn frame_word(&self, index: u8) -> Place {
        let frame = self.frame.clone().expect("the function has a frame");
        Place::new(PlaceKind::Index(Box::new(frame), Box::new(int(index))), TypeId::VOID_POINTER)
    }

    /// There is no such step in the library.
    pub(super) fn store_site(&mut self, site: Site) -> Option<Expr> {
        self.frame.is_some().then(|| self.frame_word(SITE).assign(self.site(site)))
    }

    /// Whether it holds a step that `store_site` has made.
    pub(super) fn stores_site(&self, expr: &Expr) -> bool {
        struct Search {
            frame: LocalId,
            has_found: bool,
        }
        impl Visitor for Search {
            fn expr(&mut self, expr: &Expr) {
                self.has_found |= matches!(&expr.kind, ExprKind::Assign(it, _) if it.root_local() == Some(self.frame));
                if !self.has_found {
                    expr.walk(self);
                }
            }
        }
        let Some(frame) = self.frame.as_ref().and_then(Place::root_local) else { return false };
        let mut search = Search { frame, has_found: false };
        search.expr(expr);
        search.has_found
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
        let needs_support =
            !self.moved.is_empty() || self.usage.calls_alloca || self.resumes || self.unit.options.shared;
        let (enter, mut leave) = if self.is_repeated && !needs_support {
            self.link_in_line(function)
        } else {
            let enter = self.hook(Runtime::Enter, vec![self.frame_address(), function]);
            (enter, self.hook(Runtime::Leave, vec![self.frame_address()]))
        };
        let enter = Stmt::new(StmtKind::Declare(self.moved.storage(), Some(enter)), self.span);
        if self.usage.calls_alloca {
            let mark = self.hook(Runtime::StackMark, Vec::new());
            let mark = self.temporary_with("mark", mark).read();
            leave = then(self.hook(Runtime::StackRelease, vec![mark]), leave);
        }
        let leave = Stmt::new(StmtKind::Expr(leave), Span::default());
        let pad = PadId::new(self.body.pad_count as usize);
        self.body.pad_count += 1;
        let cleanup = StmtKind::Cleanup(Cleanup { pad, then: Unwind::Caller, body: vec![leave.clone()] });
        Exits { checker: self, pad, leave: &leave }.block(block);
        block.splice(..0, [enter, Stmt::new(cleanup, self.span)]);
        block.push(leave);
    }

    /// What `enter` and `leave` do for a function that has no variables in the record.
    fn link_in_line(&mut self, function: Expr) -> (Expr, Expr) {
        let top = address(self.unit.global_place(Datum::TopFrame));
        let top = self.temporary_with("top", top).read();
        let (top, caller) = (self.at_address(top, TypeId::VOID_POINTER), self.frame_word(CALLER));
        let steps = [
            caller.clone().assign(top.clone().read()),
            self.frame_word(FUNCTION).assign(function),
            self.frame_word(SLOT).assign(null()),
        ];
        let mut steps: Vec<_> = steps.into_iter().chain(self.store_site(self.span.into())).collect();
        steps.push(top.clone().assign(self.frame_address()));
        steps.push(when(equals(caller.clone().read(), 0), self.hook(Runtime::BeginThread, Vec::new())));
        (after_steps(steps, null()), top.assign(caller.read()))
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
