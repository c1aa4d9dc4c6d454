//! Landing pads, as the macros of the prelude.
//!
//! ```text
//! Lock lock;        Lock__ctor(&lock);
//! work();           CLEANUP(cleanup_1, caller) { Lock__dtor(&lock); }
//!                   work();
//!                   Lock__dtor(&lock);
//! ```
//!
//! In the lowered form each call names its pad. In C the current pad is a variable, set only where it must change.

use cranelift_entity::{EntitySet, SecondaryMap};
use glassc_lowering::ir::{Body, Cleanup, Expr, ExprKind, PadId, Stmt, StmtKind, Try, Unwind, Visitor};

use super::Printer;
use crate::c::code::{BREAK, group};
use crate::c::listing::Voice;
use crate::c::names::Namespace;

/// The pads that an exception can reach, by their labels.
pub struct Pads {
    labels: SecondaryMap<PadId, String>,
    count: usize,
    destinations: Destinations,
}

impl Pads {
    pub fn new(body: &Body, label_names: &mut Namespace) -> Self {
        let mut scan = Scan::of(|scan| scan.block(&body.block));
        // A pad only leads to earlier ones.
        for pad in scan.pads.iter().rev() {
            if pad.is_try {
                scan.reached.insert(pad.id);
            }
            if let (true, Unwind::To(next)) = (scan.reached.contains(pad.id), pad.then) {
                scan.reached.insert(next);
            }
        }
        let mut pads = Self { labels: SecondaryMap::new(), count: 0, destinations: scan.destinations };
        let (mut cleanups, mut tries) = (0, 0);
        for pad in scan.pads.iter().filter(|pad| scan.reached.contains(pad.id)) {
            let (stem, number) = if pad.is_try { ("try", &mut tries) } else { ("cleanup", &mut cleanups) };
            *number += 1;
            pads.labels[pad.id] = label_names.claim(&format!("{stem}_{number}"));
            pads.count += 1;
        }
        if pads.need_frame() {
            label_names.reserve("caller");
            label_names.reserve("terminate");
        }
        pads
    }

    pub fn exist(&self) -> bool {
        self.count > 0
    }

    pub fn need_frame(&self) -> bool {
        self.exist() || !matches!(self.destinations, Destinations::None | Destinations::One(Unwind::Caller))
    }

    pub fn is_reached(&self, pad: PadId) -> bool {
        !self.labels[pad].is_empty()
    }

    fn label(&self, unwind: Unwind) -> &str {
        match unwind {
            Unwind::Caller => "caller",
            Unwind::Never | Unwind::Terminate => "terminate",
            Unwind::To(pad) => &self.labels[pad],
        }
    }
}

/// Where the exceptions of some calls go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Destinations {
    #[default]
    None,
    One(Unwind),
    Several,
}

struct Pad {
    id: PadId,
    then: Unwind,
    is_try: bool,
}

#[derive(Default)]
struct Scan {
    destinations: Destinations,
    pads: Vec<Pad>,
    reached: EntitySet<PadId>,
    /// Control may come in other than from the top.
    has_entries: bool,
    switch_depth: u32,
}

impl Scan {
    fn of(visit: impl FnOnce(&mut Self)) -> Self {
        let mut scan = Self::default();
        visit(&mut scan);
        scan
    }
}

impl Visitor for Scan {
    fn stmt(&mut self, stmt: &Stmt) {
        let outer_depth = self.switch_depth;
        match &stmt.kind {
            StmtKind::Cleanup(cleanup) => {
                return self.pads.push(Pad { id: cleanup.pad, then: cleanup.then, is_try: false });
            }
            StmtKind::Try(attempt) => self.pads.push(Pad { id: attempt.pad, then: attempt.then, is_try: true }),
            StmtKind::Label(_) => self.has_entries = true,
            StmtKind::Case { .. } | StmtKind::Default => self.has_entries |= self.switch_depth == 0,
            StmtKind::Switch { .. } => self.switch_depth += 1,
            _ => {}
        }
        stmt.walk(self);
        self.switch_depth = outer_depth;
    }

    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && call.unwind != Unwind::Never
        {
            let this = Destinations::One(call.unwind);
            let is_alone = self.destinations == Destinations::None || self.destinations == this;
            self.destinations = if is_alone { this } else { Destinations::Several };
            if let Unwind::To(pad) = call.unwind {
                self.reached.insert(pad);
            }
        }
        expr.walk(self);
    }
}

impl Printer<'_> {
    pub(super) fn enter_frame(&mut self) {
        if !self.pads.need_frame() || self.unit.options.hides_unwinding {
            self.is_settled = true;
        } else if !self.pads.exist() && self.pads.destinations == Destinations::One(Unwind::Terminate) {
            self.out.explain("an exception that gets here calls std::terminate");
            self.out.line("NOEXCEPT;");
            self.is_settled = true;
        } else if self.unit.options.full {
            self.out.aside("HAS_LANDING_PADS;", "an exception that passes through here has work to do", Voice::Silent);
        }
    }

    /// The `ON_THROW` that must come before an expression, if any.
    pub(super) fn guard(&mut self, expr: &Expr) -> Option<String> {
        self.guards_each_call = false;
        if self.is_settled {
            return None;
        }
        match Scan::of(|scan| scan.expr(expr)).destinations {
            Destinations::None => None,
            Destinations::One(unwind) => self.redirect(unwind),
            Destinations::Several => {
                (self.guards_each_call, self.on_throw) = (true, None);
                None
            }
        }
    }

    pub(super) fn may_throw(expr: &Expr) -> bool {
        Scan::of(|scan| scan.expr(expr)).destinations != Destinations::None
    }

    fn redirect(&mut self, unwind: Unwind) -> Option<String> {
        (self.on_throw.replace(unwind) != Some(unwind)).then(|| self.on_throw_call(unwind))
    }

    pub(super) fn on_throw_call(&self, unwind: Unwind) -> String {
        format!("ON_THROW({})", self.pads.label(unwind))
    }

    /// Control can come here from several places.
    pub(super) fn join_paths(&mut self) {
        if !self.is_settled {
            self.on_throw = None;
        }
    }

    /// Prints a loop or a switch. If all its calls unwind alike, that is said once, before it.
    pub(super) fn with_jumps(&mut self, stmt: &Stmt, print: impl FnOnce(&mut Self)) {
        let was_settled = self.is_settled;
        if !was_settled {
            let scan = Scan::of(|scan| scan.stmt(stmt));
            self.is_settled = !scan.has_entries
                && scan.destinations != Destinations::Several
                && !scan.pads.iter().any(|pad| self.pads.is_reached(pad.id));
            if let (true, Destinations::One(unwind)) = (self.is_settled, scan.destinations) {
                let guard = self.redirect(unwind);
                self.guard_line(guard);
            }
        }
        print(self);
        self.join_paths();
        self.is_settled = was_settled;
    }

    pub(super) fn guard_line(&mut self, guard: Option<String>) {
        if let Some(guard) = guard {
            let reason = "where an exception goes from here on";
            let voice = self.once(reason);
            self.out.aside(&format!("{guard};"), reason, voice);
        }
    }

    pub(super) fn cleanup(&mut self, cleanup: &Cleanup) {
        let head = format!("CLEANUP({}, {}) {{", self.pads.labels[cleanup.pad], self.pads.label(cleanup.then));
        let (start, was_settled) = (self.out.line_count(), std::mem::replace(&mut self.is_settled, true));
        let reason = "runs only if an exception passes";
        self.out.voice = self.once(reason);
        self.out.explain(reason);
        if let [Stmt { kind: StmtKind::Expr(only), .. }] = cleanup.body.as_slice() {
            let only = self.full_expression(only, Self::discarded).text;
            self.out.line(&format!("{head}{} }}", group(&format!("{BREAK}{only};"))));
        } else {
            self.out.open(&head);
            self.block(&cleanup.body);
            self.out.close("}");
        }
        self.out.explain_quietly(start, reason);
        (self.is_settled, self.on_throw) = (was_settled, Some(Unwind::To(cleanup.pad)));
    }

    pub(super) fn try_block(&mut self, attempt: &Try) {
        let label = self.pads.labels[attempt.pad].clone();
        self.locals[attempt.exception] = "unwinding.exception".to_owned();
        self.out.open(&format!("TRY({label}, {}) {{", self.pads.label(attempt.then)));
        self.on_throw = Some(Unwind::To(attempt.pad));
        self.block(&attempt.body);
        for handler in &attempt.handlers {
            self.out.span = handler.span;
            self.out.outdented(&match handler.type_info {
                Some(type_info) => format!("}} CATCH({label}, &{}) {{", self.unit.globals[type_info]),
                None => format!("}} CATCH_ALL({label}) {{"),
            });
            self.join_paths();
            self.block(&handler.body);
        }
        self.join_paths();
        self.out.close("}");
    }
}
