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

use super::{Checker, address, null, take, then};
use crate::ir::{
    Block, Call, Callee, Cleanup, Expr, ExprKind, PadId, Place, PlaceKind, Span, Stmt, StmtKind, TypeId, Unwind,
    Visitor, VisitorMut,
};
use crate::transform::shorthand::int;
use crate::unit::{Entry, Routine, Runtime};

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
    pub(super) fn note_call(&mut self, expr: &mut Expr) {
        let (ExprKind::Call(call), Some(frame)) = (&mut expr.kind, self.frame.clone()) else { return };
        let (mut jumps_away, mut comes_back) = (false, false);
        if let Callee::Direct(callee) = call.callee {
            if self.unit.routine_of(callee) == Routine::Runtime(Runtime::End) {
                return;
            }
            let callee = &self.unit.module.functions[callee];
            jumps_away = JUMPS_AWAY.contains(&&*callee.symbol.mangled);
            comes_back = callee.returns_twice || callee.symbol.mangled == SWITCHES_STACKS;
        }
        let site = self.unit.site(if call.span.is_users() { call.span } else { self.span });
        let step = match jumps_away {
            true => self.hook(Runtime::ResumeIn, vec![null()]),
            false => Place::new(PlaceKind::Index(Box::new(frame), Box::new(int(0))), TypeId::VOID_POINTER).assign(site),
        };
        self.just_before(expr, step);
        if comes_back && expr.ty != TypeId::VOID {
            self.after(expr, |checker, _| checker.hook(Runtime::ResumeIn, vec![checker.frame_address()]));
        }
    }

    /// Puts a step between a call and the last call among its operands.
    fn just_before(&mut self, expr: &mut Expr, step: Expr) {
        let ExprKind::Call(call) = &mut expr.kind else { return };
        let Call { callee, arguments, .. } = &mut **call;
        let target = if let Callee::Indirect(target) = callee { Some(target) } else { None };
        match target.into_iter().chain(arguments).find(|operand| self.stores_site(operand)) {
            Some(operand) => self.after(operand, |_, _| step),
            None => *expr = then(step, take(expr)),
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
        let leave = Stmt { span: Span::default(), ..self.hook_statement(Runtime::Leave, vec![self.frame_address()]) };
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
