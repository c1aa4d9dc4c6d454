//! Statements. They keep their shape, unless a loop's condition needs statements of its own.
//!
//! ```text
//! while (valid(Text("a"))) step();      for (;;) {
//!                                           ...build the temporary, call valid, destroy it...
//!                                           if (!condition) break;
//!                                           step();
//!                                       }
//! ```

use glassc_frontend::program::{self as cpp, LoopKind};

use super::builder::{Builder, Jumps};
use super::exceptions::HandlerEnd;
use super::shorthand::not;
use crate::ir::{Block, Expr, LabelId, Loop, StmtKind, TypeId};

impl Builder<'_, '_> {
    pub fn statements(&mut self, statements: &[cpp::Stmt]) {
        for statement in statements {
            self.span = statement.span;
            self.trace_statement(statement);
            self.statement(statement);
        }
    }

    /// Statements in a block and a scope of their own.
    pub fn scoped_block(&mut self, statements: &[cpp::Stmt]) -> Block {
        let span = statements.last().map_or(self.span, |last| last.span);
        self.block_of(|builder| builder.scope(span, |builder| builder.statements(statements)))
    }

    fn statement(&mut self, statement: &cpp::Stmt) {
        match &statement.kind {
            cpp::StmtKind::Expression(expr) => {
                self.explain_constant_condition(expr);
                self.full_expression(|builder| builder.discard(expr));
            }
            cpp::StmtKind::Declare { variable, initializer } => self.declare_variable(*variable, initializer.as_ref()),
            cpp::StmtKind::Block(body) => {
                let block = self.block_of(|builder| builder.scope(statement.span, |builder| builder.statements(body)));
                self.emit(StmtKind::Block(block));
            }
            cpp::StmtKind::If { condition, then, otherwise } => {
                let condition = self.full_value("condition", condition);
                let (then, otherwise) = (self.substatement(then), self.substatement(otherwise));
                self.emit(StmtKind::If { condition, then, otherwise });
            }
            cpp::StmtKind::Loop(repeat) => {
                let outer = self.jumps;
                self.jumps = Jumps { break_to: self.top, continue_to: self.top, continue_label: None };
                let lowered = self.lower_loop(repeat);
                self.jumps = outer;
                self.emit(StmtKind::Loop(Box::new(lowered)));
            }
            cpp::StmtKind::Switch { value, body } => {
                let value = self.full_value("selector", value);
                let outer = std::mem::replace(&mut self.jumps.break_to, self.top);
                let body = self.substatement(body);
                self.jumps.break_to = outer;
                self.emit(StmtKind::Switch { value, body });
            }
            &cpp::StmtKind::Case { first, last } => self.emit(StmtKind::Case { low: first, high: last }),
            cpp::StmtKind::Default => self.emit(StmtKind::Default),
            &cpp::StmtKind::Label(label) => {
                let lowered = self.label(label);
                self.labels.insert(label, (lowered, self.top));
                self.emit(StmtKind::Label(lowered));
            }
            &cpp::StmtKind::Goto(label) => {
                self.leave_for(label);
                let lowered = self.label(label);
                self.emit(StmtKind::Goto(lowered));
            }
            cpp::StmtKind::Break => {
                self.leave(self.jumps.break_to);
                self.emit(StmtKind::Break);
            }
            cpp::StmtKind::Continue => {
                self.leave(self.jumps.continue_to);
                self.emit(self.jumps.continue_label.map_or(StmtKind::Continue, StmtKind::Goto));
            }
            cpp::StmtKind::Return { value, named_value } => self.return_statement(value.as_ref(), *named_value),
            cpp::StmtKind::Try { body, handlers } => {
                let lower = |builder: &mut Self| builder.block = builder.substatement(body);
                self.try_block(lower, handlers, HandlerEnd::GoOn);
                self.explain_handlers(handlers);
            }
        }
    }

    /// The body of a statement, without a second pair of braces.
    pub fn substatement(&mut self, statements: &[cpp::Stmt]) -> Block {
        match statements {
            [cpp::Stmt { kind: cpp::StmtKind::Block(body), span }] => {
                self.block_of(|builder| builder.scope(*span, |builder| builder.statements(body)))
            }
            _ => self.scoped_block(statements),
        }
    }

    fn label(&mut self, label: cpp::LabelId) -> LabelId {
        let name = self.program.names.text(self.program.labels[label]);
        self.labels.entry(label).or_insert_with(|| (self.body.labels.push(name.to_owned()), None)).0
    }

    fn lower_loop(&mut self, repeat: &cpp::Loop) -> Loop {
        if repeat.kind == LoopKind::DoWhile {
            return self.do_while(repeat);
        }
        if !repeat.declaration.is_empty() {
            return self.loop_with_declaration(repeat);
        }
        let (mut body, condition) = self.nested(|builder| {
            let mut condition = builder.loop_condition(repeat);
            if !builder.block.is_empty() {
                builder.break_unless(condition.take());
            }
            condition
        });
        body.extend(self.substatement(&repeat.body));
        Loop { condition, test_first: true, body, step: self.block_of(|builder| builder.loop_step(repeat)) }
    }

    fn do_while(&mut self, repeat: &cpp::Loop) -> Loop {
        let body = self.substatement(&repeat.body);
        let (mut step, mut condition) = self.nested(|builder| builder.loop_condition(repeat));
        if let Some(value) = condition.take_if(|_| !step.is_empty()) {
            let again = self.declare("again", TypeId::BOOL);
            step.extend(self.block_of(|builder| builder.run(again.clone().assign(value))));
            condition = Some(again.read());
        }
        Loop { condition, test_first: false, body, step }
    }

    /// The variable of `for (; T x = e; step)` lives until after the step, so all of it goes into the body.
    fn loop_with_declaration(&mut self, repeat: &cpp::Loop) -> Loop {
        let span = self.span;
        let body = self.block_of(|builder| {
            builder.scope(span, |builder| {
                builder.statements(&repeat.declaration);
                let condition = builder.loop_condition(repeat);
                builder.break_unless(condition);
                let next = repeat
                    .step
                    .as_ref()
                    .map(|_| builder.body.labels.push(format!("__next_{}", builder.body.labels.len())));
                if next.is_some() {
                    builder.jumps = Jumps { continue_to: builder.top, continue_label: next, ..builder.jumps };
                }
                let body = builder.substatement(&repeat.body);
                builder.emit(StmtKind::Block(body));
                next.into_iter().for_each(|next| builder.emit(StmtKind::Label(next)));
                builder.loop_step(repeat);
            });
        });
        Loop { condition: None, test_first: true, body, step: Block::new() }
    }

    fn loop_condition(&mut self, repeat: &cpp::Loop) -> Option<Expr> {
        repeat.condition.as_ref().map(|condition| {
            self.span = condition.span;
            self.trace_line(repeat.step.is_none());
            self.full_value("condition", condition)
        })
    }

    fn loop_step(&mut self, repeat: &cpp::Loop) {
        if let Some(step) = &repeat.step {
            self.span = step.span;
            self.trace_line(true);
            self.full_expression(|builder| builder.discard(step));
        }
    }

    fn break_unless(&mut self, condition: Option<Expr>) {
        let Some(condition) = condition else { return };
        let exit = self.block_of(|builder| {
            builder.leave(builder.jumps.break_to);
            builder.emit(StmtKind::Break);
        });
        self.emit_if(not(condition), exit);
    }

    /// GNU's `({ body; result; })`. `finish` consumes the result within the block.
    pub fn statement_expression(&mut self, body: &[cpp::Stmt], finish: impl FnOnce(&mut Self)) {
        let (span, outer) = (self.span, std::mem::take(&mut self.branches));
        let was_inside = std::mem::replace(&mut self.frame.in_statement_expression, true);
        let block = self.block_of(|builder| {
            builder.scope(span, |builder| {
                builder.statements(body);
                builder.full_expression(finish);
            });
        });
        (self.branches, self.frame.in_statement_expression) = (outer, was_inside);
        self.emit(StmtKind::Block(block));
    }
}
