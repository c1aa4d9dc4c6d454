//! Coroutines: the calls of the promise and the awaiters that each keyword stands for [dcl.fct.def.coroutine].
//!
//! ```text
//! co_await promise.initial_suspend();
//! try { body } catch (...) { promise.unhandled_exception(); }
//! final_suspend: co_await promise.final_suspend();
//! ```

use crate::sema::expr::operand::OverloadSet;

use crate::sema::overload::Request;
use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;

/// `operator new` aligns a frame no further.
const MAX_PROMISE_ALIGN: u64 = 16;

/// What the first `co_await`, `co_yield` or `co_return` of a body brings into being.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    variable: VariableId,
    class: ClassId,

    handle: ClassId,
    end: LabelId,
}

impl<'a> Sema<'a> {
    fn promise(&mut self, span: Span) -> Result<Promise> {
        let is_in_body = self.bodies.last().is_some_and(|body| self.owner() == Owner::Function(body.function));
        if !is_in_body || !self.context.is_evaluated || self.context.default_argument.is_some() {
            fail!(self, span, "a coroutine can be suspended only in the evaluated code of a function's body");
        }
        if let Some(known) = self.body().promise {
            return known;
        }
        let promise = self.declare_promise(span);
        *self.body().promise.insert(promise)
    }

    fn declare_promise(&mut self, span: Span) -> Result<Promise> {
        let (function, result) = (self.body().function, self.body().declared_result);
        let entity = &self.program[function];
        let is_constexpr = entity.is(FunctionProperties::CONSTEXPR) && !self.program.is_in_closure(function);
        let is_main = (entity.name, entity.owner)
            == (FunctionName::Identifier(Name::MAIN), Owner::Namespace(NamespaceId::GLOBAL));
        if entity.is_constructor_or_destructor() || is_constexpr || is_main || self.has_placeholder(result) {
            fail!(
                self,
                span,
                "a coroutine must name its result type, and cannot be 'main', 'constexpr', a constructor or a destructor"
            );
        }
        if self.program.signature(function).is_variadic {
            fail!(self, span, "a coroutine cannot take '...', since its frame could not keep those arguments");
        }
        let object = self.this_type(function).map(|this| self.program.types.lvalue_reference(this));
        let types: Vec<_> = [result]
            .into_iter()
            .chain(object)
            .chain(self.program.signature(function).parameters.iter().copied())
            .collect();
        let (traits, name) = (self.coroutine_class("coroutine_traits", &types, span)?, self.intern("promise_type"));
        let found = self.lookup_member(traits, FunctionName::Identifier(name), Filter::Any, span)?;
        let Some(Entity::Alias(ty) | Entity::Tag(ty)) = found.entity() else {
            fail!(
                self,
                span,
                "this makes the function a coroutine, but its result '{}' has no 'promise_type'",
                self.show(result)
            );
        };
        self.require_object_type(ty, span)?;
        let Some(class) = self.class_of(ty).filter(|_| self.program.align_of(ty) <= MAX_PROMISE_ALIGN) else {
            fail!(
                self,
                span,
                "a promise must be a class, and one aligned beyond {MAX_PROMISE_ALIGN} bytes is not supported"
            );
        };
        let variable = self.unwritten_variable("promise", ty, span);
        let end = self.intern("final_suspend");
        Ok(Promise {
            variable,
            class,
            handle: self.coroutine_class("coroutine_handle", &[ty], span)?,
            end: self.program.labels.push(end),
        })
    }

    fn unwritten_variable(&mut self, name: &str, ty: Type, span: Span) -> VariableId {
        let name = self.intern(name);
        let variable = self.add_variable(name, ty, Storage::Automatic, span);
        self.program[variable].properties |= VariableProperties::UNWRITTEN | VariableProperties::DEFINED;
        variable
    }

    fn coroutine_class(&mut self, name: &str, arguments: &[Type], span: Span) -> Result<ClassId> {
        let name = self.intern(name);
        let Some(Entity::Template(template)) = self.std_entity(name) else {
            fail!(self, span, "a coroutine needs '#include <coroutine>'");
        };
        let arguments: Vec<_> = arguments.iter().map(|&ty| Written::Resolved(TemplateArgument::Type(ty))).collect();
        let ty = self.specialize_type(template, &arguments, span)?;
        self.require_complete(ty, span)?;
        self.class_of(ty).ok_or(Failed)
    }

    fn has_member(&mut self, class: ClassId, name: &str, span: Span) -> bool {
        let name = FunctionName::Identifier(self.intern(name));
        self.lookup_member(class, name, Filter::Any, span).is_ok_and(|found| !found.is_empty())
    }

    fn call_member(
        &mut self,
        class: ClassId,
        object: Option<Expr>,
        name: &str,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Result<Expr> {
        let name = FunctionName::Identifier(self.intern(name));
        let found = self.lookup_in(Some(Qualifier::Class(class)), name, Declared::ANYWHERE, Filter::Any, span)?;
        if !found.entity().is_some_and(Entity::is_function) {
            fail!(
                self,
                span,
                "a coroutine needs the member function '{}' of '{}' here",
                self.show(name),
                self.show(class)
            );
        }
        self.call_overloads(OverloadSet { object, ..OverloadSet::new(name, found, span) }, arguments, span)
    }

    fn call_on(&mut self, object: Expr, name: &str, arguments: Vec<Operand>, span: Span) -> Result<Expr> {
        let Some(class) = self.class_of(object.ty) else {
            fail!(
                self,
                span,
                "'{}' is not a class, so it has no '{name}' for a coroutine to call",
                self.show(object.ty)
            );
        };
        self.call_member(class, Some(object), name, arguments, span)
    }

    fn call_promise(&mut self, name: &str, arguments: Vec<Operand>, span: Span) -> Result<Expr> {
        let promise = self.promise(span).and_then(|promise| self.variable_expr(promise.variable, span))?;
        self.call_on(promise, name, arguments, span)
    }

    pub(in crate::sema) fn await_expression(&mut self, operand: &'a tree::Expr<'a>, span: Span) -> Result<Expr> {
        let (promise, operand) = (self.promise(span)?, self.operand(operand)?);
        let awaited = match self.has_member(promise.class, "await_transform", span) {
            true => self.call_promise("await_transform", vec![operand], span)?,
            false => self.value_of(operand)?,
        };
        self.suspension(awaited, false).map(|(suspend, resume)| Self::sequenced(suspend, resume))
    }

    pub(in crate::sema) fn yield_expression(&mut self, operand: &'a tree::Expr<'a>, span: Span) -> Result<Expr> {
        let operand = self.operand(operand)?;
        let awaited = self.call_promise("yield_value", vec![operand], span)?;
        self.suspension(awaited, false).map(|(suspend, resume)| Self::sequenced(suspend, resume))
    }

    /// The two halves of an await: all up to the resumption, and the call of `await_resume` [expr.await].
    fn suspension(&mut self, awaited: Expr, is_final: bool) -> Result<(Expr, Expr)> {
        let span = awaited.span;
        if self.body().handler_depth > 0 {
            fail!(self, span, "a coroutine cannot be suspended inside a 'catch'");
        }
        let (promise, awaited) = (self.promise(span)?, Operand::Value(awaited));
        let awaiter =
            match self.operator_candidates(Operator::CoAwait, std::slice::from_ref(&awaited), span)?.1.is_empty() {
                true => self.value_of(awaited)?,
                false => self.unary_operator(Operator::CoAwait, awaited, Yields::Target, span)?,
            };
        let variable = self.unwritten_variable("awaiter", awaiter.ty, span);
        let object = self.variable_expr(variable, span)?;
        let is_ready =
            self.call_on(object.clone(), "await_ready", Vec::new(), span).and_then(|it| self.convert_to_bool(it))?;
        let address =
            Operand::Value(Self::coroutine_step(CoroutineStep::OwnHandle, Vec::new(), Type::VOID_POINTER, span));
        let handle = Operand::Value(self.call_member(promise.handle, None, "from_address", vec![address], span)?);
        let suspend = match self.call_on(object.clone(), "await_suspend", vec![handle], span)? {
            call @ Expr { ty: Type::VOID | Type::BOOL, category: Category::Prvalue, .. } => call,
            next if self.class_of(next.ty).is_some() => self.call_on(next, "address", Vec::new(), span)?,
            other => fail!(
                self,
                span,
                "'await_suspend' must return 'void', 'bool' or a handle, not '{}'",
                self.show(other.ty)
            ),
        };
        let operands = vec![self.glvalue(awaiter)?, is_ready, suspend];
        let suspension =
            Self::coroutine_step(CoroutineStep::Await { awaiter: variable, is_final }, operands, Type::VOID, span);
        Ok((suspension, self.call_on(object, "await_resume", Vec::new(), span)?))
    }

    fn coroutine_step(step: CoroutineStep, operands: Vec<Expr>, ty: Type, span: Span) -> Expr {
        Expr::prvalue(ExprKind::Builtin(Builtin::Coroutine(step), operands), ty, span)
    }

    fn as_statement(&mut self, value: Expr) -> Result<Stmt> {
        Ok(Stmt { span: value.span, kind: StmtKind::Expression(self.discarded(value)?) })
    }

    pub(super) fn co_return_statement(&mut self, written: Option<&'a tree::Expr<'a>>, span: Span) -> Result<StmtKind> {
        let operand = written.map(|written| self.operand(written)).transpose()?;
        if self.is_first_phase() {
            return Ok(StmtKind::Return { value: None, named_value: None });
        }
        let calls = match operand {
            None => vec![self.call_promise("return_void", Vec::new(), span)?],
            Some(Operand::Value(value)) if value.ty.is_void() => {
                vec![value, self.call_promise("return_void", Vec::new(), span)?]
            }
            Some(Operand::Value(value))
                if written.is_some_and(tree::Expr::is_name) && self.is_movable_local(&value) =>
            {
                let moved = |sema: &mut Self| {
                    sema.call_promise("return_value", vec![Operand::Value(Self::as_xvalue(value.clone()))], span)
                };
                vec![
                    self.silently(moved)
                        .or_else(|_| self.call_promise("return_value", vec![Operand::Value(value)], span))?,
                ]
            }
            Some(operand) => vec![self.call_promise("return_value", vec![operand], span)?],
        };
        let mut statements = calls.into_iter().map(|call| self.as_statement(call)).collect::<Result<Vec<_>>>()?;
        statements.push(Stmt { kind: StmtKind::Goto(self.promise(span)?.end), span });
        Ok(StmtKind::Block(statements))
    }

    /// If the body is a coroutine's, moves it to where it can be resumed, and leaves what the caller runs.
    pub(super) fn split_coroutine(&mut self, body: &mut Body, end: Span) -> Result<()> {
        let Some(promise) = self.body().promise.transpose()? else { return Ok(()) };
        let (function, span) = (self.body().function, body.span);
        self.check_coroutine_body(body)?;
        self.program[function].properties -= FunctionProperties::CONSTEXPR;
        let start = self.program[function].span;
        let mut written = vec![Stmt { kind: StmtKind::Block(std::mem::take(&mut body.statements)), span }];
        if !body.handlers.is_empty() {
            written = vec![Stmt {
                kind: StmtKind::Try { body: written, handlers: std::mem::take(&mut body.handlers) },
                span,
            }];
        }
        if self.has_member(promise.class, "return_void", end) {
            if self.has_member(promise.class, "return_value", end) {
                fail!(self, start, "a promise cannot have both 'return_void' and 'return_value'");
            }
            written.push(self.call_promise("return_void", Vec::new(), end).and_then(|call| self.as_statement(call))?);
        }
        let mut statements = vec![
            self.with_promise_as_handler(written, None, end)?,
            Stmt { kind: StmtKind::Label(promise.end), span: end },
        ];
        statements.push(self.final_await(end)?);

        let parameters = body.parameters.iter().map(|&it| self.variable_expr(it, start)).collect::<Result<Vec<_>>>()?;
        let object =
            self.this_type(function).and_then(|ty| Some(Expr { ty, ..self.own_object(self.class_of(ty)?, start) }));
        let preview: Vec<_> = object.into_iter().chain(parameters.iter().cloned()).map(Operand::Value).collect();
        let sources = self.forwarded(function, parameters).into_iter().zip(&body.parameters);
        let copies = sources
            .map(|(source, &it)| self.argument(self.program[it].ty, Operand::Value(source)))
            .collect::<Result<_>>()?;
        let (return_object, named_result, returning) = self.return_object(start)?;
        body.coroutine = Some(Box::new(Coroutine {
            promise: promise.variable,

            allocation: self.frame_allocation(promise, &preview, start)?,
            on_failure: self.on_allocation_failure(promise, start)?,
            deallocator: self.deallocator_of_class(promise.class, start)?,
            copies,
            promise_initializer: self.promise_initializer(promise, preview, start)?,
            return_object,
            named_result,
            initial_await: self.initial_await(promise, start)?,
            statements,
        }));
        body.statements = vec![
            self.as_statement(Self::coroutine_step(CoroutineStep::Start, Vec::new(), Type::VOID, start))?,
            returning,
        ];
        Ok(())
    }

    fn check_coroutine_body(&mut self, body: &Body) -> Result<()> {
        let mut problem = None;
        body.walk(&mut |node| match node {
            Node::Stmt(&Stmt { kind: StmtKind::Return { .. }, span }) => {
                problem = Some((span, "a coroutine ends with 'co_return', not 'return'"))
            }
            Node::Stmt(&Stmt { kind: StmtKind::Declare { variable, .. }, span })
                if self.has_variable_size(self.program[variable].ty) =>
            {
                problem =
                    Some((span, "a coroutine's frame has a fixed size, so it cannot hold a variable-length array"));
            }
            _ => {}
        });
        problem.map_or(Ok(()), |(span, message)| Err(self.report(Diagnostic::error(span, message))))
    }

    /// Hands an exception from the statements to the promise, and then goes to `next` or on.
    fn with_promise_as_handler(&mut self, body: Vec<Stmt>, next: Option<LabelId>, span: Span) -> Result<Stmt> {
        if !self.program.dialect.exceptions {
            return Ok(Stmt { kind: StmtKind::Block(body), span });
        }
        let calls = [
            Self::coroutine_step(CoroutineStep::Abandon, Vec::new(), Type::VOID, span),
            self.call_promise("unhandled_exception", Vec::new(), span)?,
        ];
        let mut handling = calls.into_iter().map(|call| self.as_statement(call)).collect::<Result<Vec<_>>>()?;
        handling.extend(next.map(|label| Stmt { kind: StmtKind::Goto(label), span }));
        Ok(Stmt {
            kind: StmtKind::Try { body, handlers: vec![Handler { parameter: None, body: handling, span }] },
            span,
        })
    }

    /// Until `await_resume` is called, an exception is still the caller's.
    fn initial_await(&mut self, promise: Promise, span: Span) -> Result<Stmt> {
        let awaited = self.call_promise("initial_suspend", Vec::new(), span)?;
        let (suspend, mut resume) = self.suspension(awaited, false)?;
        let is_quiet = matches!(&resume.kind, ExprKind::Call(call) if matches!(call.callee, Callee::Method { function, .. } if self.program.signature(function).is_noexcept));
        if !is_quiet {
            let call = vec![self.as_statement(resume)?];
            resume = Expr::prvalue(
                ExprKind::Statements {
                    body: vec![self.with_promise_as_handler(call, Some(promise.end), span)?],
                    result: None,
                },
                Type::VOID,
                span,
            );
        }
        self.as_statement(Self::sequenced(suspend, resume))
    }

    fn final_await(&mut self, span: Span) -> Result<Stmt> {
        let (parts, observed) = self.observe(|sema| {
            sema.call_promise("final_suspend", Vec::new(), span).and_then(|it| sema.suspension(it, true))
        });
        let (suspend, resume) = parts?;
        if observed.may_throw && self.program.dialect.exceptions {
            fail!(self, span, "'final_suspend' and the functions of its awaiter must be 'noexcept'");
        }
        self.as_statement(Self::sequenced(suspend, resume))
    }

    /// The promise's own `operator new` may take the coroutine's arguments after the size.
    fn frame_allocation(&mut self, promise: Promise, preview: &[Operand], span: Span) -> Result<Expr> {
        let name = FunctionName::Operator(Operator::New);
        let mut arguments =
            vec![Operand::Value(Self::coroutine_step(CoroutineStep::FrameSize, Vec::new(), Type::SIZE, span))];
        let mut found = self.lookup_member(promise.class, name, Filter::Any, span)?;
        if found.is_empty() {
            found = self.lookup_global(name, span)?;
            let nothrow = self.intern("nothrow");
            if self.has_member(promise.class, "get_return_object_on_allocation_failure", span) {
                let Some(Entity::Variable(tag)) = self.std_entity(nothrow) else {
                    fail!(self, span, "this coroutine needs '#include <new>'")
                };
                arguments.push(Operand::Value(self.variable_expr(tag, span)?));
            }
        } else if let all = [&arguments, preview].concat()
            && !self.candidates(&found.members, &Request::new(&all, span)).is_empty()
        {
            arguments = all;
        }
        self.call_overloads(OverloadSet::new(name, found, span), arguments, span)
    }

    fn on_allocation_failure(&mut self, promise: Promise, span: Span) -> Result<Option<Stmt>> {
        const NAME: &str = "get_return_object_on_allocation_failure";
        if !self.has_member(promise.class, NAME, span) {
            return Ok(None);
        }
        let (result, value) =
            (self.body().declared_result, self.call_member(promise.class, None, NAME, Vec::new(), span)?);
        self.returned_value(result, Operand::Value(value), false).map(|kind| Some(Stmt { kind, span }))
    }

    fn promise_initializer(&mut self, promise: Promise, preview: Vec<Operand>, span: Span) -> Result<Option<Expr>> {
        let ty = self.program[promise.class].ty;
        self.use_destructor(ty, span)?;

        // As in g++, an aggregate too takes the arguments if it can.
        let takes_arguments = !preview.is_empty()
            && self.on_trial(|sema| sema.initialize(ty, Init::Direct(preview.clone()), span)).is_ok();
        self.initialize(ty, if takes_arguments { Init::Direct(preview) } else { Init::Default }, span)
    }

    /// What runs before the coroutine starts, the variable that is the result itself, and the `return`. A value of
    /// another type is converted only when control is back.
    fn return_object(&mut self, span: Span) -> Result<(Vec<Stmt>, Option<VariableId>, Stmt)> {
        let (result, value) = (self.body().declared_result, self.call_promise("get_return_object", Vec::new(), span)?);
        if result.is_void() {
            return Ok((
                vec![self.as_statement(value)?],
                None,
                Stmt { kind: StmtKind::Return { value: None, named_value: None }, span },
            ));
        }
        let (name, ty) = (self.intern("return_object"), self.type_with_category(&value));
        let (declaration, object) =
            self.collect(|sema| sema.hidden_variable(name, ty, Init::Copy(Operand::Value(value)), span));
        let object = object?;
        let is_in_place =
            self.class_of(ty).is_some_and(|class| !self.program[class].is(ClassProperties::TRIVIAL_FOR_CALLS));
        let named_value =
            self.local_object(&object).filter(|_| is_in_place && ty.unqualified() == result.unqualified());
        let kind = match named_value {
            Some(_) => StmtKind::Return { value: Some(object), named_value },
            None => self.returned_value(result, Operand::Value(object), true)?,
        };
        Ok((declaration, named_value, Stmt { kind, span }))
    }
}
