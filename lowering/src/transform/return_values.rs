//! Class results are built in the caller's storage (RVO), and so is a local that every `return` names (NRVO).
//!
//! ```text
//! Text greet()               struct Text *greet(struct Text *result)
//! {                          {
//!     Text text("hi");           Text__ctor(result, "hi");
//!     text += '!';               Text__operator_add_assign(result, '!');
//!     return text;               return result;
//! }                          }
//! ```

use glassc_frontend::program::{self as cpp, ExprKind as Kind};

use super::builder::{Action, Builder, Lifetime, Mark, Object, Pending};
use crate::ir::{Expr, NrvoObstacle, Reason, StmtKind};

/// Returns with more cleanups than this share them, or a function's size could grow as the square of its source.
const LONGEST_REPEATED_EXIT: usize = 12;

impl Builder<'_, '_> {
    pub fn choose_named_result(&mut self, body: &cpp::Body) {
        if self.frame.result.is_some() {
            let choice = self.named_result(body);
            (self.frame.named_result, self.frame.nrvo_obstacle) = (choice.ok(), choice.err());
        }
    }

    /// Applies g++'s rule: all returns name the same local, which is declared in the outermost block.
    fn named_result(&self, body: &cpp::Body) -> Result<cpp::VariableId, NrvoObstacle> {
        let mut returned = Vec::new();
        collect_returns(&body.statements, &mut returned);
        let candidate = returned.first().copied().flatten().filter(|&it| returned.iter().all(|&each| each == Some(it)));
        let candidate = candidate.ok_or(NrvoObstacle::OtherReturns)?;
        let is_outermost = body.statements.iter().any(
            |statement| matches!(statement.kind, cpp::StmtKind::Declare { variable, .. } if variable == candidate),
        );
        let variable = &self.program[candidate];
        let obstacles = [
            (!self.unit.options.elide_constructors, NrvoObstacle::TurnedOff),
            (!self.frame.may_elide, NrvoObstacle::OtherReturns),
            (!body.handlers.is_empty(), NrvoObstacle::Handlers),
            (!is_outermost || !variable.is_automatic(), NrvoObstacle::InnerBlock),
            (variable.requested_align.unwrap_or(1) > self.program.align_of(variable.ty), NrvoObstacle::Alignment),
        ];
        obstacles.into_iter().find(|&(applies, _)| applies).map_or(Ok(candidate), |(_, obstacle)| Err(obstacle))
    }

    /// Why the result is built as it is, where it is no named result.
    fn reason_for_result(&self, value: &cpp::Expr, named_value: Option<cpp::VariableId>) -> Reason {
        let program = self.program;
        let source = match &value.kind {
            Kind::Construct(copy)
                if (self.is_for_view() || self.is_tracing()) && program[copy.constructor].special.is_some() =>
            {
                copy.arguments.first()
            }
            _ => None,
        };
        let Some(source) = source else { return Reason::ResultInPlace };
        let is_own =
            |id: cpp::VariableId| program[id].is_automatic() && program[id].ty.unqualified() == value.ty.unqualified();
        let Kind::Variable(variable) = source.unconverted().kind else { return Reason::ResultIsCopy };
        let obstacle = match self.frame.nrvo_obstacle {
            _ if !is_own(variable) => return Reason::ResultIsCopy,
            _ if program[variable].storage == cpp::Storage::Parameter => NrvoObstacle::Parameter,
            _ if program.moved_operand(source).is_some() => NrvoObstacle::Moved,
            Some(obstacle) if named_value.is_some() => obstacle,
            _ => return Reason::ResultIsCopy,
        };
        Reason::NoNamedResult(program.names.text(program[variable].name).to_owned(), obstacle)
    }

    pub fn return_statement(&mut self, value: Option<&cpp::Expr>, named_value: Option<cpp::VariableId>) {
        let mut returned = self.evaluate_result(value, named_value);
        self.trace_return(value.zip(returned.as_mut()));
        let mut joins = None;
        if self.entries_above(None).nth(LONGEST_REPEATED_EXIT).is_some() && self.has_cleanups_above(None) {
            returned = returned.map(|value| self.store_exit_value(value));
            joins = self.share_exit();
        } else if self.has_cleanups_above(None) {
            returned = returned.map(|value| self.keep("result", value));
        }
        match self.frame.result.clone() {
            Some((result, ty)) => self.leave_with_result(joins, Object::complete(result), ty),
            None => self.leave(joins),
        }
        if self.frame.named_result.is_some() {
            self.because(Reason::ElidedCopy);
        }
        self.emit(joins.map_or(StmtKind::Return(returned), |pad| StmtKind::Goto(self.frame.exits[&pad])));
    }

    /// Runs the full-expression of a `return`, and gives what the C function returns.
    fn evaluate_result(&mut self, value: Option<&cpp::Expr>, named_value: Option<cpp::VariableId>) -> Option<Expr> {
        let value = value?;
        if let Some((result, _)) = self.frame.result.clone() {
            if self.frame.named_result.is_none() {
                self.build_result(Object::complete(result.clone()), value, self.reason_for_result(value, named_value));
            } else if self.frame.named_result != named_value {
                self.frame.may_elide = false;
            }
            return Some(self.address(result));
        }
        if value.ty.is_void() {
            self.full_expression(|builder| builder.discard(value));
            return None;
        }
        let value = self.full_value("result", value);
        Some(match self.frame.result_adjustment {
            Some(adjustment) => self.adjust_result(value, adjustment),
            None => value,
        })
    }

    fn store_exit_value(&mut self, value: Expr) -> Expr {
        let ty = self.unit.module.signature(self.function).result;
        let local = self.frame.exit_value.unwrap_or_else(|| self.new_local("returned", ty));
        self.frame.exit_value = Some(local);
        self.run(self.local_place(local).assign(value));
        self.local_place(local).read()
    }

    /// Offers the cleanups that follow to later returns, and finds where they can join those of an earlier one.
    fn share_exit(&mut self) -> Mark {
        let mut pads = std::iter::successors(self.top, |&pad| self.cleanups[pad].parent);
        let joins = pads.find(|pad| self.frame.exits.contains_key(pad));
        // No jump may enter a loop's step, where a statement expression can stand.
        if let Some(top) = self.top.filter(|_| self.top != joins && !self.frame.in_statement_expression) {
            let label = self.body.labels.push(format!("__exit_{}", self.body.labels.len()));
            self.frame.exits.insert(top, label);
            self.emit(StmtKind::Label(label));
        }
        joins
    }

    fn build_result(&mut self, result: Object, value: &cpp::Expr, reason: Reason) {
        let mark = self.top;
        self.trace_result(value.ty, &reason);
        self.full_expression(|builder| {
            builder.explained(reason, |builder| builder.initialize(&result, value));
            builder.push_destruction(result, value.ty, Lifetime::Unwinding, None);
        });
        self.top = mark;
    }

    /// If a local's destructor throws, the result that is already built is destroyed too [except.ctor].
    fn leave_with_result(&mut self, mark: Mark, result: Object, ty: cpp::Type) {
        let is_result =
            |cleanup: &Pending| matches!(&cleanup.action, Action::Destroy(object, _) if object.place == result.place);
        let mut is_guarded = self.frame.named_result.is_some();
        self.leave_with(mark, |builder, cleanup| {
            if is_result(&cleanup) {
                is_guarded = false;
                return;
            }
            if !is_guarded {
                builder.push_destruction(result.clone(), ty, Lifetime::Unwinding, None);
            }
            builder.run_cleanup(cleanup);
        });
    }
}

/// The local that each `return` names, if it names one.
fn collect_returns(statements: &[cpp::Stmt], returned: &mut Vec<Option<cpp::VariableId>>) {
    for statement in statements {
        match &statement.kind {
            cpp::StmtKind::Return { named_value, .. } => returned.push(*named_value),
            cpp::StmtKind::Block(body) | cpp::StmtKind::Switch { body, .. } => collect_returns(body, returned),
            cpp::StmtKind::Loop(repeat) => collect_returns(&repeat.body, returned),
            cpp::StmtKind::If { then, otherwise, .. } => {
                collect_returns(then, returned);
                collect_returns(otherwise, returned);
            }
            cpp::StmtKind::Try { body, handlers } => {
                collect_returns(body, returned);
                handlers.iter().for_each(|handler| collect_returns(&handler.body, returned));
            }
            _ => {}
        }
    }
}
