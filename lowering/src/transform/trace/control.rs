//! Where control goes: from line to line, out of functions, with exceptions, and into and out of coroutines.

use glassc_frontend::program::{self as cpp, StmtKind};

use super::text;
use crate::check::{self, null};
use crate::describe::kinds::{DETAIL, SUBJECT, SUBJECT_VALUE};
use crate::ir::{Expr, Span};
use crate::transform::builder::{Builder, Lifetime};
use crate::transform::shorthand::boolean;
use crate::unit::{Datum, Runtime};

impl Builder<'_, '_> {
    fn has_steps(&self) -> bool {
        self.is_tracing() && self.span.is_users() && check::has_frame(self.unit, self.function)
    }

    /// Before a statement that does something itself.
    pub fn trace_statement(&mut self, statement: &cpp::Stmt) {
        use StmtKind::{Block, Case, Default, Label, Loop, Try};
        if !matches!(statement.kind, Block(_) | Try { .. } | Case { .. } | Default | Label(_) | Loop(_)) {
            self.trace_line(false);
        }
    }

    /// `again` where a loop comes round, which is a step even on the line of the last one.
    pub fn trace_line(&mut self, again: bool) {
        if self.has_steps() {
            self.run_runtime(Runtime::TraceLine, vec![boolean(again)]);
        }
    }

    /// While the function's variables still live. What it returns is evaluated first.
    pub fn trace_return(&mut self, returned: Option<(&cpp::Expr, &mut Expr)>) {
        if self.has_steps() {
            let shown = returned.and_then(|(source, value)| {
                self.keep_all(std::slice::from_mut(value));
                self.value_to_show(source, value)
            });
            self.run_runtime(Runtime::TraceReturn, shown.unwrap_or_else(|| vec![null(), null()]));
        }
    }

    /// At the closing brace of a function.
    pub fn trace_end(&mut self, body: Span) {
        if self.is_tracing() && self.is_reachable(&self.block) {
            self.span = Span { start: body.end.saturating_sub(1), ..body };
            self.trace_return(None);
        }
    }

    /// With no exception, a rethrow.
    pub fn trace_throw(&mut self, exception: Option<(&Expr, cpp::Type)>) {
        let Some((address, ty)) = exception.filter(|_| self.is_tracing() && self.span.is_users()) else {
            return self.trace_exception("throw", || "throw the same exception again".to_owned());
        };
        let pattern = match self.traced_class(ty) {
            Some(_) => format!("throw {SUBJECT}{SUBJECT_VALUE}"),
            None => format!("throw an exception of type {}{DETAIL}", self.program.type_text(ty)),
        };
        let arguments = vec![text("throw"), text(&pattern), address.clone(), self.description_of(ty)];
        self.run_runtime(Runtime::TraceException, arguments);
    }

    pub fn trace_catch(&mut self, parameter: Option<&cpp::CatchParameter>) {
        let program = self.program;
        let caught = |parameter: &cpp::CatchParameter| program.type_text(program[parameter.variable].ty);
        self.trace_exception("catch", || format!("catch ({})", parameter.map_or("...".to_owned(), caught)));
    }

    /// Has an exception that leaves the function reported.
    pub fn trace_unwinding(&mut self, function: cpp::FunctionId) {
        if self.is_tracing() && self.span.is_users() {
            let pattern = format!("the exception leaves {}", self.program.function_text(function));
            let action =
                self.runtime_action(Runtime::TraceException, vec![text("unwind"), text(&pattern), null(), null()]);
            self.push_cleanup(action, Lifetime::Unwinding, None);
        }
    }

    fn trace_exception(&mut self, kind: &str, pattern: impl FnOnce() -> String) {
        if self.is_tracing() && self.span.is_users() {
            self.run_runtime(Runtime::TraceException, vec![text(kind), text(&pattern()), null(), null()]);
        }
    }

    /// The frame and its description, in a coroutine of the user's.
    fn traced_frame(&mut self) -> Option<Vec<Expr>> {
        let coroutine = self.frame.coroutine.as_ref().filter(|_| self.is_tracing())?;
        let (function, frame) = (coroutine.function, coroutine.frame.clone());
        let is_users = self.program[function].span.is_users();
        is_users.then(|| vec![self.address(frame), self.address_of_global(Datum::FrameDescription(function))])
    }

    /// Just after it is allocated.
    pub fn trace_frame(&mut self) {
        if let Some(arguments) = self.traced_frame() {
            self.run_runtime(Runtime::TraceCoroutine, arguments);
        }
    }

    pub fn trace_suspension(&mut self, is_final: bool) {
        let what = if is_final {
            "has ended, and is suspended for the last time".to_owned()
        } else {
            format!("is suspended{SUBJECT_VALUE}")
        };
        self.trace_coroutine("suspend", &what);
    }

    /// `what` follows its name.
    pub fn trace_coroutine(&mut self, kind: &str, what: &str) {
        if let Some(mut arguments) = self.traced_frame() {
            arguments.extend([text(kind), text(&format!("the coroutine {SUBJECT} {what}"))]);
            self.run_runtime(Runtime::TraceSuspension, arguments);
        }
    }
}
