//! Statements [stmt.stmt].

mod bindings;
mod body;
mod coroutine;
mod exception_list;
mod jump;
mod range_for;

use self::jump::Jumps;
use super::prelude::*;
use crate::syntax::tree::StatementKind;

/// The state of one function body under analysis.
pub(super) struct BodyState {
    pub function: FunctionId,
    /// The result type as it was declared, which may hold `auto`.
    declared_result: Type,
    /// The innermost block so far.
    statements: Vec<Stmt>,
    jumps: Jumps,
    /// The first variable that was declared inside the innermost `try`.
    first_in_try: Option<VariableId>,
    /// A statement was dropped, perhaps silently after an earlier error, so the body cannot tell an `auto` result.
    has_failed: bool,
    /// The constants of enclosing functions that it names, each with the local that stands for it here.
    pub outer_constants: Vec<(VariableId, VariableId)>,
    is_in_constructor_handler: bool,
    handler_depth: u32,
    promise: Option<Result<coroutine::Promise>>,
    /// The first parameter, which may be an explicit object.
    pub first_parameter: Option<VariableId>,
}

impl<'a> Sema<'a> {
    fn body(&mut self) -> &mut BodyState {
        self.bodies.last_mut().expect("statements stand only in function bodies")
    }

    fn emit(&mut self, kind: StmtKind, span: Span) {
        self.body().statements.push(Stmt { kind, span });
    }

    pub(super) fn emit_declaration(&mut self, variable: VariableId, initializer: Option<Expr>, span: Span) {
        let Variable { ty, storage, .. } = self.program[variable];
        if storage == Storage::Automatic && (initializer.is_some() || self.program.destructor_of(ty).is_some()) {
            self.body().jumps.add_barrier(Some(variable), span);
        }
        self.emit(StmtKind::Declare { variable, initializer }, span);
    }

    /// The statements that `run` emits, which end in the present scope.
    fn collect<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let (outer, barrier) = (std::mem::take(&mut self.body().statements), self.body().jumps.barrier);
        let result = run(self);
        self.body().jumps.barrier = barrier;
        (std::mem::replace(&mut self.body().statements, outer), result)
    }

    /// Analyses statements, going on past errors.
    fn statements(&mut self, mut range: TokenRange) {
        while !range.is_empty() && !self.has_given_up() {
            let outcome = self.next_statement(&mut range).and_then(|statement| self.statement(statement));
            self.body().has_failed |= outcome.is_err();
        }
    }

    fn next_statement(&mut self, range: &mut TokenRange) -> Result<&'a tree::Statement<'a>> {
        let statement = self.parse_statement(range);
        self.context.position = range.start.saturating_sub(1);
        statement
    }

    fn block(&mut self, range: TokenRange) -> Vec<Stmt> {
        self.in_block(|sema| sema.collect(|sema| sema.statements(range)).0)
    }

    /// The body of an `if` or a loop, which is a block with or without braces.
    pub(super) fn substatement(&mut self, range: TokenRange) -> Vec<Stmt> {
        let is_braced =
            self.tokens.matching(range.start as usize) + 1 == range.end as usize && range.end - range.start > 1;
        let range = if is_braced { TokenRange { start: range.start + 1, end: range.end - 1 } } else { range };
        let head = self.context.scope;
        self.in_block(|sema| {
            let (statements, ()) = sema.collect(|sema| sema.statements(range));
            sema.check_hiding_of(head);
            statements
        })
    }

    /// The body of a statement cannot declare again what its head declares [basic.scope.block].
    fn check_hiding_of(&mut self, head: ScopeId) {
        let variable =
            |declared: Declared| if let Entity::Variable(variable) = declared.entity { Some(variable) } else { None };
        let body = &self.scopes[self.context.scope];
        let hidden = self.scopes[head]
            .all()
            .find_map(|(name, outer)| Some((body.get(name).find_map(variable)?, variable(outer)?)));
        if let Some((inner, outer)) = hidden {
            self.reject_redefinition(self.program[inner].span, self.program[outer].span);
        }
    }

    fn statement(&mut self, statement: &'a tree::Statement<'a>) -> Result<()> {
        let span = statement.span;
        let kind = match statement.kind {
            StatementKind::Empty => return Ok(()),
            StatementKind::Declaration(declaration) => {
                if let tree::DeclarationKind::Simple { specifiers, .. } = &declaration.kind {
                    self.require_typename(specifiers);
                }
                return self.declaration(declaration);
            }
            StatementKind::Expression(expression) => StmtKind::Expression(self.effect(expression)?),
            StatementKind::Block(range) => StmtKind::Block(self.block(range)),
            StatementKind::If { is_constexpr, header, then, otherwise } => {
                let analyze = if is_constexpr { Self::constexpr_if } else { Self::if_statement };
                return self.with_head(header.init, span, |sema| analyze(sema, header.condition, then, otherwise));
            }
            StatementKind::IfConsteval { when_constant, otherwise } => {
                let condition =
                    Expr::prvalue(ExprKind::Builtin(Builtin::IsConstantEvaluated, Vec::new()), Type::BOOL, span);
                let outer = std::mem::replace(&mut self.context.is_immediate, true);
                let then = when_constant.map_or(Vec::new(), |it| self.sealed_branch(it, span));
                self.context.is_immediate = outer;
                let otherwise = otherwise.map_or(Vec::new(), |it| self.sealed_branch(it, span));
                StmtKind::If { condition, then, otherwise }
            }
            StatementKind::Switch { header, body } => {
                return self.with_head(header.init, span, |sema| sema.switch_statement(header.condition, body));
            }
            StatementKind::While { condition, body } => {
                self.in_block(|sema| sema.tested_loop(LoopKind::While, condition, TokenRange::default(), body))?
            }
            StatementKind::For { header, step, body } => {
                return self.with_head(header.init, span, |sema| {
                    sema.tested_loop(LoopKind::For, header.condition, step, body)
                });
            }
            StatementKind::Do { body, condition } => {
                let (body, tested) = (self.in_block(|sema| sema.loop_body(body)), self.tested_expression(condition)?);
                let condition = Some(self.convert_to_bool(tested)?);
                StmtKind::Loop(Box::new(Loop {
                    kind: LoopKind::DoWhile,
                    declaration: Vec::new(),
                    condition,
                    step: None,
                    body,
                }))
            }
            StatementKind::RangeFor { init, specifiers, declarator, range, body } => {
                return self.with_head(init, span, |sema| sema.range_for(specifiers, declarator, range, body));
            }
            StatementKind::Case { value, last } => self.case_label(value, last)?,
            StatementKind::Default => self.default_label(span)?,
            StatementKind::Label(name) => self.label(name)?,
            StatementKind::Goto(name) => self.goto(name),
            StatementKind::Break => self.break_statement(span)?,
            StatementKind::Continue => self.continue_statement(span)?,
            StatementKind::Return(value) => self.return_statement(value, span)?,
            StatementKind::CoReturn(value) => self.co_return_statement(value, span)?,
            StatementKind::Try { block, handlers } => {
                StmtKind::Try { body: self.try_block(block, span), handlers: self.handlers(handlers) }
            }
        };
        self.emit(kind, span);
        Ok(())
    }

    fn effect(&mut self, written: &'a tree::Expr<'a>) -> Result<Expr> {
        let value = self.expression(written)?;
        self.discarded(value)
    }

    /// A statement whose head may declare variables, in a block with them if it does.
    fn with_head(
        &mut self,
        init: Option<&'a tree::Statement<'a>>,
        span: Span,
        rest: impl FnOnce(&mut Self) -> Result<StmtKind>,
    ) -> Result<()> {
        let (mut statements, kind) = self.in_block(|sema| {
            sema.collect(|sema| {
                let _ = init.map(|init| sema.statement(init));
                rest(sema)
            })
        });
        if statements.is_empty() {
            self.emit(kind?, span);
        } else {
            statements.push(Stmt { kind: kind?, span });
            self.emit(StmtKind::Block(statements), span);
        }
        Ok(())
    }

    /// The value that a condition tests, which may be a variable that it declares [stmt.pre].
    fn tested_value(&mut self, range: TokenRange) -> Result<Expr> {
        let condition = self.parse_condition(range)?;
        if let StatementKind::Expression(written) = condition.kind {
            return self.tested_expression(written);
        }
        self.statement(condition)?;
        match self.body().statements.last() {
            Some(&Stmt { kind: StmtKind::Declare { variable, .. }, span }) => self.variable_expr(variable, span),
            _ => fail!(self, condition.span, "a condition is an expression, or declares one variable"),
        }
    }

    /// A second pair of parentheses says that an assignment is meant.
    fn tested_expression(&mut self, written: &'a tree::Expr<'a>) -> Result<Expr> {
        let value = self.expression(written)?;
        if matches!(
            (written.kind, &value.kind),
            (tree::ExprKind::Binary(Operator::Assign, ..), ExprKind::Assign { .. })
        ) && written.span.is_users()
        {
            let warning = Diagnostic::warning("parentheses", value.span, "this condition assigns");
            self.report(warning.help("to compare, write '=='; to assign, add another pair of parentheses"));
        }
        Ok(value)
    }

    fn test(&mut self, range: TokenRange) -> Result<Expr> {
        let value = self.tested_value(range)?;
        self.convert_to_bool(value)
    }

    fn constexpr_if(
        &mut self,
        condition: TokenRange,
        then: TokenRange,
        otherwise: Option<TokenRange>,
    ) -> Result<StmtKind> {
        let condition = self.with(|context| context.is_evaluated = false, |sema| sema.test(condition))?;
        let holds = self.evaluate_integer(&condition, "the condition of 'if constexpr'")? != 0;
        if self.is_checking_template() || self.dependence_of(&condition) != Dependence::None {
            return Ok(StmtKind::Block(
                [Some(then), otherwise].into_iter().flatten().flat_map(|branch| self.substatement(branch)).collect(),
            ));
        }
        let (taken, discarded) = if holds { (Some(then), otherwise) } else { (otherwise, Some(then)) };
        discarded.filter(|_| !self.is_templated()).into_iter().for_each(|branch| self.check_discarded(branch));
        let (span, mut statements) = (condition.span, Vec::new());
        if span.is_users() {
            self.program.remarks.add(span, Remark::ConstantCondition);
            statements.push(Stmt { kind: StmtKind::Expression(Self::boolean(holds, span)), span });
        }
        statements.extend(taken.map_or(Vec::new(), |taken| self.sealed_branch(taken, span)));
        Ok(StmtKind::Block(statements))
    }

    /// A branch that nothing can jump into.
    fn sealed_branch(&mut self, range: TokenRange, span: Span) -> Vec<Stmt> {
        let (_, statements) = self.collect(|sema| {
            sema.body().jumps.add_barrier(None, span);
            sema.substatement(range)
        });
        statements
    }

    fn if_statement(
        &mut self,
        condition: TokenRange,
        then: TokenRange,
        otherwise: Option<TokenRange>,
    ) -> Result<StmtKind> {
        let condition = self.test(condition);
        let (then, otherwise) =
            (self.substatement(then), otherwise.map_or(Vec::new(), |otherwise| self.substatement(otherwise)));
        Ok(StmtKind::If { condition: condition?, then, otherwise })
    }

    fn tested_loop(
        &mut self,
        kind: LoopKind,
        condition: TokenRange,
        step: TokenRange,
        body: TokenRange,
    ) -> Result<StmtKind> {
        let (declaration, condition) =
            self.collect(|sema| (!condition.is_empty()).then(|| sema.test(condition)).transpose());
        let step =
            (!step.is_empty()).then(|| self.parse_expression(step).and_then(|step| self.effect(step))).transpose();
        let body = self.loop_body(body);
        Ok(StmtKind::Loop(Box::new(Loop { kind, declaration, condition: condition?, step: step?, body })))
    }

    fn loop_body(&mut self, body: TokenRange) -> Vec<Stmt> {
        self.body().jumps.loop_depth += 1;
        let body = self.substatement(body);
        self.body().jumps.loop_depth -= 1;
        body
    }

    fn try_block(&mut self, block: TokenRange, span: Span) -> Vec<Stmt> {
        let first = Some(self.program.variables.next_key());
        let outer = std::mem::replace(&mut self.body().first_in_try, first);
        let (_, statements) = self.collect(|sema| {
            sema.body().jumps.add_barrier(None, span);
            sema.block(block)
        });
        self.body().first_in_try = outer;
        statements
    }

    /// Whether a handler could still see the variable after a `throw` here.
    pub(super) fn outlives_try_block(&mut self, variable: VariableId) -> bool {
        self.program[variable].storage == Storage::Parameter
            || self.body().first_in_try.is_some_and(|first| variable < first)
    }

    fn handlers(&mut self, written: &[tree::Handler<'a>]) -> Vec<Handler> {
        if let Some(early) = written.iter().rev().skip(1).find(|handler| handler.parameter.is_none()) {
            self.report(Diagnostic::error(early.span, "'catch (...)' must be the last handler"));
        }
        written.iter().filter_map(|handler| self.in_block(|sema| sema.handler(handler)).ok()).collect()
    }

    fn handler(&mut self, written: &tree::Handler<'a>) -> Result<Handler> {
        self.require_feature(self.program.dialect.exceptions, written.span, ("catch", "-fno-exceptions"))?;
        let parameter = written
            .parameter
            .map(|parameter| {
                self.catch_parameter(parameter).inspect_err(|_| self.poison_declarator(&parameter.declarator))
            })
            .transpose();
        let (body, ()) = self.collect(|sema| {
            sema.body().jumps.add_barrier(None, written.span);
            sema.body().handler_depth += 1;
            sema.statements(written.block);
            sema.body().handler_depth -= 1;
        });
        Ok(Handler { parameter: parameter?, body, span: written.span })
    }

    /// [except.handle]
    fn catch_parameter(&mut self, written: &tree::Parameter<'a>) -> Result<CatchParameter> {
        let (ty, name) = (self.parameter_type(written)?, written.declarator.identifier());
        let span = name.map_or(written.specifiers.span, |name| name.span);
        let parameter = self.caught_variable(ty, name.map_or(Name::EMPTY, |name| name.name), span)?;
        name.map_or(Ok(()), |name| self.declare_unique(name, Entity::Variable(parameter.variable)))?;
        Ok(parameter)
    }

    fn caught_variable(&mut self, ty: Type, name: Name, span: Span) -> Result<CatchParameter> {
        let caught = self.program.types.without_reference(ty).unqualified();
        if let TypeKind::RvalueReference(_) = self.kind(ty) {
            fail!(self, span, "a handler cannot take an rvalue reference");
        }
        let pointed_class = self.program.types.pointee(caught).filter(|&pointee| self.class_of(pointee).is_some());
        self.require_complete(pointed_class.unwrap_or(caught), span)?;
        let variable = self.add_variable(name, ty, Storage::Automatic, span);
        self.program[variable].properties |= VariableProperties::CAUGHT | VariableProperties::DEFINED;
        let initializer = self.argument(ty, Operand::Value(Expr::lvalue(ExprKind::CaughtException, caught, span)))?;
        Ok(CatchParameter { caught, variable, initializer })
    }

    /// GNU's `({ ...; value; })`.
    pub(super) fn statement_expression(&mut self, mut block: TokenRange, span: Span) -> Result<Expr> {
        self.block_with_value(span, |sema| {
            while !block.is_empty() {
                match sema.next_statement(&mut block)? {
                    &tree::Statement { kind: StatementKind::Expression(last), .. } if block.is_empty() => {
                        return sema.expression(last).map(Some);
                    }
                    statement => sema.statement(statement)?,
                }
            }
            Ok(None)
        })
    }

    /// The statements that `analyse` emits, as an expression with a copy of the value that it gives.
    pub(super) fn block_with_value(
        &mut self,
        span: Span,
        analyze: impl FnOnce(&mut Self) -> Result<Option<Expr>>,
    ) -> Result<Expr> {
        if !self.bodies.last().is_some_and(|body| self.owner() == Owner::Function(body.function)) {
            fail!(self, span, "this GNU extension can stand only inside a function");
        }
        let copy = |sema: &mut Self, value: Expr| {
            let ty = sema.program.types.decay(value.ty);
            if ty.is_void() { Ok(value) } else { sema.copy_initialize(ty, Operand::Value(value)) }
        };
        let (body, result) =
            self.in_block(|sema| sema.collect(|sema| analyze(sema)?.map(|value| copy(sema, value)).transpose()));
        let result = result?.map(Box::new);
        let ty = result.as_ref().map_or(Type::VOID, |result| result.ty);
        Ok(Expr::prvalue(ExprKind::Statements { body, result }, ty, span))
    }
}
