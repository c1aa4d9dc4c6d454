//! The statements of `constexpr` functions.

use super::address::{Base, Scalar};
use super::failure::Reason;
use super::{Evaluator, Result};
use crate::program::{
    Bound, ClassProperties, Expr, Loop, LoopKind, Stmt, StmtKind, TypeKind, VariableId, VariableProperties,
};

/// How a statement ended.
#[derive(Clone, Copy)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return(Scalar),
}

/// The label that a `switch` jumps to. Statements are passed over until it is found, however deep it lies.
#[derive(Clone, Copy)]
pub enum Label {
    Case(i128),
    Default,
}

impl Evaluator<'_> {
    pub(super) fn run(&mut self, statements: &[Stmt], sought: &mut Option<Label>) -> Result<Flow> {
        for statement in statements {
            match self.statement(statement, sought)? {
                Flow::Next => {}
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    fn block(&mut self, statements: &[Stmt], sought: &mut Option<Label>) -> Result<Flow> {
        self.scope(|this| this.run(statements, sought))
    }

    fn statement(&mut self, statement: &Stmt, sought: &mut Option<Label>) -> Result<Flow> {
        self.step(statement.span)?;
        match (&statement.kind, *sought) {
            (StmtKind::Block(body), _) => return self.block(body, sought),
            (StmtKind::Loop(repetition), _) => return self.repeat(repetition, sought),
            (StmtKind::Case { first, last }, Some(Label::Case(value))) if (first..=last).contains(&&value) => {
                *sought = None
            }
            (StmtKind::Default, Some(Label::Default)) => *sought = None,
            (StmtKind::If { then, otherwise, .. }, Some(_)) => {
                let flow = self.block(then, sought)?;
                return if sought.is_some() { self.block(otherwise, sought) } else { Ok(flow) };
            }
            (StmtKind::Declare { variable, initializer }, _) => {
                self.declare(*variable, initializer.as_ref().filter(|_| sought.is_none()))?;
            }
            (_, Some(_)) | (StmtKind::Case { .. } | StmtKind::Default | StmtKind::Label(_), None) => {}
            (StmtKind::Expression(expr), None) => self.full_expression(|this| this.discard(expr))?,
            (StmtKind::If { condition, then, otherwise }, None) => {
                let branch = if self.full_expression(|this| this.test(condition))? { then } else { otherwise };
                return self.block(branch, sought);
            }
            (StmtKind::Switch { value, body }, None) => return self.switch(value, body),
            (StmtKind::Break, None) => return Ok(Flow::Break),
            (StmtKind::Continue, None) => return Ok(Flow::Continue),
            (StmtKind::Return { value, .. }, None) => return self.result(value.as_ref()).map(Flow::Return),
            // Nothing can be thrown, so no handler matters.
            (StmtKind::Try { body, .. }, None) => return self.block(body, sought),
            (StmtKind::Goto(_), None) => return self.fail(Reason::RUN_TIME),
        }
        Ok(Flow::Next)
    }

    fn declare(&mut self, variable: VariableId, initializer: Option<&Expr>) -> Result<()> {
        let program = self.program();
        let ty = program[variable].ty;
        if !program[variable].is_automatic() && program[variable].is(VariableProperties::USABLE_IN_CONSTANTS) {
            return Ok(());
        }
        if !program[variable].is_automatic() {
            return self.fail(Reason::Because("it passes the definition of a static variable"));
        }
        let class = program.types.class(program.types.innermost_element(ty));
        let is_const =
            ty.is_const() && !class.is_some_and(|class| program[class].is(ClassProperties::HAS_MUTABLE_FIELD));
        let mut address = self.create_local(ty, Some(variable))?;
        if let TypeKind::Array { bound: Bound::Variable(_), .. } = self.program().types.kind(ty) {
            address.high = self.array(address, ty)?.size();
        }
        self.bindings.push((variable, address));
        if let Some(initializer) = initializer {
            self.full_expression(|this| this.initialize(address, ty, initializer))?;
        }
        self.finish_construction(address, ty);
        if let Base::Object { slot, .. } = address.base {
            self.objects[slot as usize].is_frozen = is_const;
        }
        Ok(())
    }

    fn result(&mut self, value: Option<&Expr>) -> Result<Scalar> {
        self.full_expression(|this| match (value, this.frame.destination) {
            (Some(value), Some(destination)) => this.construct(destination, value).map(|()| Scalar::VOID),
            (Some(value), None) => this.value(value),
            (None, _) => Ok(Scalar::VOID),
        })
    }

    fn switch(&mut self, value: &Expr, body: &[Stmt]) -> Result<Flow> {
        let value = self.full_expression(|this| this.integer(value))?;
        for label in [Label::Case(value), Label::Default] {
            let mut sought = Some(label);
            match self.block(body, &mut sought)? {
                _ if sought.is_some() => {}
                Flow::Break => break,
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn repeat(&mut self, repetition: &Loop, sought: &mut Option<Label>) -> Result<Flow> {
        let mut is_tested = repetition.kind != LoopKind::DoWhile && sought.is_none();
        loop {
            self.spend(1)?;
            match self.scope(|this| this.iteration(repetition, is_tested, sought))? {
                Flow::Next | Flow::Continue => is_tested = true,
                Flow::Break => return Ok(Flow::Next),
                result => return Ok(result),
            }
        }
    }

    fn iteration(&mut self, repetition: &Loop, is_tested: bool, sought: &mut Option<Label>) -> Result<Flow> {
        self.run(&repetition.declaration, sought)?;
        if let Some(condition) = repetition.condition.as_ref().filter(|_| is_tested)
            && !self.full_expression(|this| this.test(condition))?
        {
            return Ok(Flow::Break);
        }
        let flow = self.block(&repetition.body, sought)?;
        match (flow, &repetition.step) {
            _ if sought.is_some() => return Ok(Flow::Break),
            (Flow::Next | Flow::Continue, Some(step)) => self.full_expression(|this| this.discard(step))?,
            _ => {}
        }
        Ok(flow)
    }

    /// GNU's `({ body; result; })`.
    pub(super) fn statement_expression<T>(
        &mut self,
        body: &[Stmt],
        result: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.scope(|this| match this.run(body, &mut None)? {
            Flow::Next => result(this),
            _ => this.fail(Reason::Because("it jumps out of a statement expression")),
        })
    }
}
