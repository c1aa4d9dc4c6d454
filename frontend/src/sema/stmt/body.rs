//! Function bodies [dcl.fct.def].

use std::sync::Arc;

use super::BodyState;
use crate::sema::class::member_initializers::Purpose;
use crate::sema::context::Context;
use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::sema::types::declarator::Prototype;

impl Sema<'_> {
    /// Gives the function its body, if there is a definition and that has not been done.
    pub(in crate::sema) fn define_function(&mut self, function: FunctionId) -> Result<()> {
        if self.functions[function].is_being_defined {
            return Ok(());
        }
        self.apart(self.context.scope, self.context.point, |sema| {
            sema.prepare_definition(function);
            sema.settle_defaulted(function, sema.program[function].span)?;
            if matches!(sema.functions[function].source, Source::Unknown)
                && sema.program[function].instantiation != Instantiation::None
            {
                sema.find_definition_in_template(function)?;
            }
            sema.analyze_definition(function)
        })
    }

    pub(in crate::sema) fn analyze_definition(&mut self, function: FunctionId) -> Result<()> {
        let (range, prototype) = match &self.functions[function].source {
            Source::Unknown | Source::Spent => return Ok(()),
            Source::Tokens(range, prototype) => (Some(*range), prototype.clone()),
            Source::Defaulted | Source::Inherited(_) => (None, self.functions[function].prototype.clone()),
        };
        let span = self.program[function].span;
        self.functions[function].is_being_defined = true;
        let errors_before = self.reports.error_count;
        let body = self.is_noexcept(function, span).and_then(|_| {
            self.in_function(function, &prototype, |sema, parameters| {
                let body =
                    Body { guards: sema.exception_guards(prototype.exceptions)?, ..Body::empty(parameters, span) };
                let body = match range {
                    Some(range) => sema.written_body(function, range, body)?,
                    None => sema.synthesized_body(function, body)?,
                };
                sema.with_implicit_duties(function, body)
            })
        });
        (self.functions[function].source, self.functions[function].is_being_defined) = (Source::Spent, false);
        if self.reports.error_count > errors_before {
            return Err(Failed);
        }
        self.program[function].body = Some(Arc::new(body?));
        Ok(())
    }

    /// Runs `analyse` in the function's own scope, with its parameters declared.
    pub(in crate::sema) fn in_function<T>(
        &mut self,
        function: FunctionId,
        prototype: &Prototype,
        analyze: impl FnOnce(&mut Self, Vec<VariableId>) -> Result<T>,
    ) -> Result<T> {
        let outer = self.scopes[prototype.scope].parent.unwrap_or(prototype.scope);
        let scope = self.scopes.add(ScopeKind::Function(function), outer);
        let closure = self.program[function].class().and_then(|class| self.closures.get(&class));
        let this = closure.map_or(self.this_type(function), |closure| closure.enclosing_this);
        let declared_result = self.program.signature(function).result;
        self.bodies.push(BodyState {
            function,
            declared_result,
            statements: Vec::new(),
            jumps: Default::default(),
            first_in_try: None,
            has_failed: false,
            outer_constants: Vec::new(),
            is_in_constructor_handler: false,
            handler_depth: 0,
            promise: None,
            first_parameter: None,
        });
        let enter =
            |context: &mut Context| (context.scope, context.this, context.initialized_name) = (scope, this, None);
        let result = self.with(enter, |sema| {
            let parameters = sema.declare_parameters(prototype)?;
            sema.body().first_parameter = parameters.first().copied();
            analyze(sema, parameters)
        });
        self.bodies.pop();
        result
    }

    fn declare_parameters(&mut self, prototype: &Prototype) -> Result<Vec<VariableId>> {
        let mut variables = Vec::with_capacity(prototype.parameters.len());
        for (index, parameter) in prototype.parameters.iter().enumerate() {
            self.require_object_type(parameter.ty, parameter.span)?;
            let variable = self.add_variable(parameter.name, parameter.ty, Storage::Parameter, parameter.span);
            variables.push(variable);
            let is_in_pack = prototype.packs.iter().any(|&(_, first, length)| (first..first + length).contains(&index));
            if parameter.name != Name::EMPTY && !is_in_pack {
                self.declare_unique(
                    tree::Identifier { name: parameter.name, position: 0, span: parameter.span },
                    Entity::Variable(variable),
                )?;
            }
        }
        for &(name, first, length) in &prototype.packs {
            let pack = self
                .scopes
                .packs
                .push(variables[first..first + length].iter().map(|&variable| Entity::Variable(variable)).collect());
            self.declare_in(self.context.scope, FunctionName::Identifier(name), Entity::Pack(pack), 0);
        }
        Ok(variables)
    }

    pub(in crate::sema) fn written_body(
        &mut self,
        function: FunctionId,
        range: TokenRange,
        mut body: Body,
    ) -> Result<Body> {
        let (written, result) = (self.parse_function_body(range)?, self.program.signature(function).result);
        let block = written.block;
        if !result.is_void() && !self.has_placeholder(result) {
            self.require_object_type(result, body.span)?;
        }
        self.context.position = block.start - 1;
        match (self.program[function].name, self.program[function].class(), written.initializers) {
            (FunctionName::Constructor, Some(class), list) if self.is_first_phase() => {
                self.check_member_initializers(class, list)
            }
            (FunctionName::Constructor, Some(class), list) => {
                body.initializers = self.constructor_initializers(class, list, body.span).unwrap_or_default()
            }
            (_, _, [first, ..]) => fail!(self, first.span, "only a constructor has an initialiser list"),
            _ => {}
        }
        body.span = self.span_of(TokenRange { start: block.start - 1, end: block.end + 1 });
        let end = self.span_of(TokenRange { start: block.end, end: block.end + 1 });
        body.statements = if written.handlers.is_empty() {
            self.collect(|sema| sema.statements(block)).0
        } else {
            self.try_block(block, body.span)
        };
        self.body().is_in_constructor_handler = self.program[function].name == FunctionName::Constructor;
        body.handlers = self.handlers(written.handlers);
        for caught in body.handlers.iter().filter_map(|handler| handler.parameter.as_ref()) {
            let Variable { name, span, .. } = self.program[caught.variable];
            if let Some(&parameter) =
                body.parameters.iter().find(|&&it| name != Name::EMPTY && self.program[it].name == name)
            {
                self.reject_redefinition(span, self.program[parameter].span);
            }
        }
        self.check_gotos();
        self.capture_constants(&mut body)?;
        self.split_coroutine(&mut body, end)?;
        if self.has_placeholder(self.program.signature(function).result)
            && !self.body().has_failed
            && !self.is_first_phase()
        {
            self.deduce_result_from(&Init::Copy(Operand::Value(Self::nothing(end))), None, end)?;
        }
        let Function { name, owner, .. } = self.program[function];
        if (name, owner, result)
            == (FunctionName::Identifier(Name::MAIN), Owner::Namespace(NamespaceId::GLOBAL), Type::INT)
        {
            return_zero_at_end(&mut body, end);
        }
        Ok(body)
    }

    fn synthesized_body(&mut self, function: FunctionId, body: Body) -> Result<Body> {
        let parameters =
            body.parameters.iter().map(|&parameter| self.variable_expr(parameter, body.span)).collect::<Result<_>>()?;
        let (initializers, statements) = self.synthesize(function, parameters, Purpose::Definition)?;
        Ok(Body { initializers, statements, ..body })
    }

    /// What a member does beyond its statements: stores the vptr, destroys the subobjects, frees the object.
    fn with_implicit_duties(&mut self, function: FunctionId, mut body: Body) -> Result<Body> {
        let Function { name, properties, span, owner: Owner::Class(class), .. } = self.program[function] else {
            return Ok(body);
        };
        let is_virtual = properties.contains(FunctionProperties::VIRTUAL);
        let may_be_key_function = is_virtual && !properties.contains(FunctionProperties::INLINE);
        if matches!(name, FunctionName::Constructor | FunctionName::Destructor) || may_be_key_function {
            self.demand_vtable(class, span)?;
        }
        if name == FunctionName::Destructor {
            self.use_subobject_destructors(class, span)?;
            body.deallocator = is_virtual.then(|| self.deallocator_of_class(class, span)).transpose()?;
        }
        Ok(body)
    }
}

/// [basic.start.main]
fn return_zero_at_end(body: &mut Body, end: Span) {
    for statements in body.handlers.iter_mut().map(|handler| &mut handler.body).chain([&mut body.statements]) {
        if !matches!(statements.last(), Some(Stmt { kind: StmtKind::Return { .. }, .. })) {
            let value = Some(Expr::prvalue(ExprKind::Integer(0), Type::INT, end));
            statements.push(Stmt { kind: StmtKind::Return { value, named_value: None }, span: end });
        }
    }
}
