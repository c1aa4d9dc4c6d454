//! The calls that `--trace` adds. Each event is worded here, and `runtime/support/src/trace` fills in the names and
//! values of the objects. The check's pass gives each call its line. Without the option nothing here has any effect.
//!
//! ```text
//! Pump p;      trace_line(false);
//!              trace_construct("construct", "construct <object> with Pump::Pump()", &p, &Pump__description, ...);
//!              Pump__ctor(&p);
//!              trace_constructed(true, "");
//! ```

mod control;
mod dispatch;
mod library;
mod lives;
mod setup;

use glassc_frontend::program::{self as cpp, ClassId};

pub(super) use self::lives::Birth;
use super::builder::Builder;
use crate::check::null;
use crate::ir::{Expr, ExprKind, StringLiteral, TypeId};
use crate::unit::Runtime;

impl Builder<'_, '_> {
    pub fn is_tracing(&self) -> bool {
        self.unit.options.trace.is_some()
    }

    /// The class of an object whose life is narrated.
    pub fn traced_class(&self, ty: cpp::Type) -> Option<ClassId> {
        self.program.types.class(ty).filter(|&class| self.is_traced(class))
    }

    pub fn is_traced(&self, class: ClassId) -> bool {
        self.is_tracing() && self.program[class].span.is_users() && self.program[class].closure.is_none()
    }

    /// Evaluates arguments now, so that their own events come before that of their call.
    pub fn keep_all(&mut self, arguments: &mut [Expr]) {
        for argument in arguments.iter_mut().rev().filter(|_| self.unit.options.trace.is_some()) {
            *argument = self.keep("argument", argument.clone());
        }
    }

    /// The same, and gives their values for the trace to use.
    pub fn keep_for_trace(&mut self, arguments: &mut [Expr]) -> Vec<Expr> {
        self.keep_all(arguments);
        if self.is_tracing() { arguments.to_vec() } else { Vec::new() }
    }

    /// The address and the description of an argument or a result, which is kept already.
    fn value_to_show(&mut self, source: &cpp::Expr, value: &Expr) -> Option<Vec<Expr>> {
        let class = self.program.types.class(source.ty);
        if class.is_some_and(|class| !self.program[class].is_complete()) {
            return None;
        }
        let address = if source.is_glvalue() || (class.is_some() && self.is_pointer(value.ty)) {
            value.clone()
        } else {
            // Without a type, the picture leaves the copy out.
            let copy = self.declare_as("shown", value.clone());
            self.address(copy)
        };
        Some(vec![address, self.description_of(source.ty)])
    }

    fn event(&mut self, kind: &str, pattern: &str, subject: (Expr, ClassId), other: Option<(Expr, ClassId)>) {
        let other = other.map_or([null(), null()], |(address, class)| [address, self.described(class)]);
        let arguments = [text(kind), text(pattern), subject.0, self.described(subject.1)];
        self.report(Runtime::TraceEvent, arguments.into_iter().chain(other).collect());
    }

    fn report(&mut self, hook: Runtime, arguments: Vec<Expr>) {
        if !self.span.is_users() {
            self.run_runtime(Runtime::TraceLibrary, Vec::new());
        }
        self.run_runtime(hook, arguments);
    }

    fn described(&mut self, class: ClassId) -> Expr {
        self.description_of(self.program[class].ty)
    }
}

fn text(text: &str) -> Expr {
    Expr::new(ExprKind::String(StringLiteral::of(text)), TypeId::CHAR_POINTER)
}
