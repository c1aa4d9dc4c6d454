//! Lambdas: each is an object of a class of its own, whose `operator()` holds the body [expr.prim.lambda].
//!
//! ```text
//! [n](int x) { return x + n; }      struct lambda { int n; auto operator()(int x) const { return x + n; } };
//! ```

use std::sync::Arc;

use super::capture::Captures;
use crate::sema::declare::Counted;
use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::sema::template::first_phase::Uses;
use crate::syntax::tree::{DeclarationKind, Definition, TypeSpecifier};

impl<'a> Sema<'a> {
    /// Default arguments and default member initialisers are analysed at each use, but a lambda in one has one type.
    pub(super) fn lambda_expression(&mut self, lambda: &'a tree::Lambda<'a>, span: Span) -> Result<Expr> {
        // Each instance has a closure type of its own.
        self.observed.uses_template_parameter |= self.is_templated();
        let (argument, member) = (self.context.default_argument, self.context.initialized_name.and(self.context.this));

        let holder = argument.map(|(function, _)| Owner::Function(function)).or(member.map(|_| self.owner()));
        let key = holder.filter(|_| !self.is_within_expansion()).map(|holder| (holder, lambda.body.start));
        let make = |sema: &mut Self| {
            sema.with(|context| context.default_argument = None, |sema| sema.new_closure(lambda, argument, span))
        };
        let Some(key) = key else { return make(self) };
        if !self.default_closures.contains_key(&key) {
            // A later use may be evaluated, though this one is not.
            let (closure, observed) = self.observe(|sema| sema.with(|context| context.is_evaluated = true, make));
            self.default_closures.insert(key, (closure?, observed));
        }
        let (closure, observed) = self.default_closures[&key].clone();
        self.observed.may_throw |= observed.may_throw;
        self.observed.uses_this |= observed.uses_this;
        Ok(closure)
    }

    pub(in crate::sema) fn refuse_unevaluated_lambda(&mut self, operand: &tree::Expr<'a>) -> Result<()> {
        match operand.unparenthesized().kind {
            tree::ExprKind::Call(callee, _) => self.refuse_unevaluated_lambda(callee),
            tree::ExprKind::Lambda(_) if self.options.standard <= 2017 => {
                fail!(self, operand.span, "before C++20, a lambda cannot stand in an unevaluated operand")
            }
            _ => Ok(()),
        }
    }

    fn new_closure(
        &mut self,
        lambda: &'a tree::Lambda<'a>,
        default_argument: Option<(FunctionId, u32)>,
        span: Span,
    ) -> Result<Expr> {
        let (parameters, declaration) = self.call_operator_syntax(lambda, span);
        let uses = if parameters.is_empty() { Uses::default() } else { self.uses_of_generic_lambda(lambda, span) };
        let (class, outer) = self.declare_closure(lambda, default_argument, span)?;
        let defined = self
            .explicit_captures(class, lambda, outer)
            .and_then(|()| self.fix_elements(&uses.packs, lambda, outer))
            .and_then(|()| self.in_scope(outer, |sema| sema.capture_uses(class, &uses.locals)))
            .and_then(|()| self.call_operator(class, parameters, declaration));
        self.complete_class(class);
        defined?;
        let fields = self.capture_initializers(class, span)?;
        Ok(Expr::prvalue(ExprKind::Aggregate { bases: Vec::new(), fields }, self.program[class].ty, span))
    }

    /// Gives the class, and the scope around it for the captures that have initialisers.
    pub(in crate::sema) fn declare_closure(
        &mut self,
        lambda: &'a tree::Lambda<'a>,
        default_argument: Option<(FunctionId, u32)>,
        span: Span,
    ) -> Result<(ClassId, ScopeId)> {
        self.check_introducer(lambda, span)?;
        if lambda.default_capture.is_some() && matches!(self.owner(), Owner::Namespace(_)) && default_argument.is_none()
        {
            self.require_ms_extensions(
                span,
                "outside a function there is nothing to capture, so the brackets must be empty",
            )?;
        }
        let variable = self.context.initialized_name.and(self.context.initialized_variable);
        let counted = match default_argument {
            Some((function, index)) => Counted::ClosureInDefaultArgument(function, index),
            // Each instance of a variable template counts its own.
            None => Counted::Closure(variable.map(|it| self.intern(&self.show(it))).or(self.context.initialized_name)),
        };
        let (outer, initialized_name) =
            (self.scopes.add(ScopeKind::Block, self.context.scope), self.context.initialized_name);
        let class = self.add_numbered_class(Name::EMPTY, ClassKey::Class, outer, span, counted);
        self.program[class].closure =
            Some(Closure { signature: Type::VOID, initialized_name, variable, default_argument });
        self.classes[class].is_being_defined = true;
        self.closures.insert(class, Captures::new(lambda, self.owner(), self.context.this));
        Ok((class, outer))
    }

    /// A generic lambda's body is analysed after the expansion around it is over, so each pack's element is set aside.
    fn fix_elements(&mut self, packs: &[Name], lambda: &tree::Lambda<'a>, scope: ScopeId) -> Result<()> {
        let span = self.span_of(lambda.body);
        for name in packs.iter().copied().map(FunctionName::Identifier) {
            let pack = self.lookup_in(None, name, lambda.body.start, Filter::Any, span)?.entity().ok_or(Failed)?;
            let element = self.bound_entity(pack, span)?;
            self.scopes[scope].insert(name, Declared::new(element, 0));
        }
        Ok(())
    }

    /// [expr.prim.lambda.capture]
    fn check_introducer(&mut self, lambda: &tree::Lambda<'a>, span: Span) -> Result<()> {
        let has_captures = lambda.default_capture.is_some() || !lambda.captures.is_empty();
        if lambda.modifiers.contains(Modifiers::STATIC)
            && (has_captures || lambda.modifiers.contains(Modifiers::MUTABLE) || self.options.standard < 2023)
        {
            fail!(self, span, "a 'static' lambda needs -std=c++23, and can neither capture nor be 'mutable'");
        }
        let parameters =
            lambda.suffix.iter().flat_map(|suffix| suffix.parameters).filter_map(|it| it.declarator.identifier());
        for parameter in parameters {
            if let Some(capture) = lambda.captures.iter().filter_map(|it| it.name).find(|it| it.name == parameter.name)
            {
                return Err(self.reject_redefinition(parameter.span, capture.span));
            }
        }
        Ok(())
    }

    fn call_operator(
        &mut self,
        class: ClassId,
        parameters: &'a [tree::TemplateParameter<'a>],
        declaration: &'a tree::Declaration<'a>,
    ) -> Result<()> {
        let DeclarationKind::Function { specifiers, declarator, definition: Definition::Body(body) } =
            &declaration.kind
        else {
            return Err(Failed);
        };
        let scope = self.classes[class].scope;
        let set_signature = |sema: &mut Self, signature| {
            sema.program[class].closure.iter_mut().for_each(|closure| closure.signature = signature)
        };
        if !parameters.is_empty() {
            let template = self.in_scope(scope, |sema| sema.declare_function_template(parameters, declaration))?;
            let signature = self.pattern(template)?.head.ty;
            set_signature(self, signature);
            return Ok(());
        }
        let head = self.in_scope(scope, |sema| sema.function_head(specifiers, declarator, Some(Type::AUTO)))?;
        let function = self.add_function(&head, Owner::Class(class));
        set_signature(self, head.ty);
        self.add_method(class, function);
        self.functions[function].source = Source::Tokens(*body, head.prototype);
        // Unlike any other body, this one may name the pack that the enclosing expression is expanding.
        self.observe(|sema| {
            sema.with(
                |context| (context.is_evaluated, context.asks_noexcept) = (true, false),
                |sema| sema.analyze_definition(function),
            )
        })
        .0
    }

    /// The lambda as a member function, with a template parameter for each `auto`.
    pub(in crate::sema) fn call_operator_syntax(
        &mut self,
        lambda: &'a tree::Lambda<'a>,
        span: Span,
    ) -> (&'a [tree::TemplateParameter<'a>], &'a tree::Declaration<'a>) {
        let (arena, position) = (self.arena, lambda.body.start);
        let mut suffix = lambda.suffix.copied().unwrap_or(tree::FunctionSuffix::EMPTY);
        let is_const =
            !lambda.modifiers.intersects(Modifiers::MUTABLE | Modifiers::STATIC) && !suffix.has_explicit_object();
        suffix.qualifiers.set(Qualifiers::CONST, is_const);
        let invented = self.invent_template_parameters(&mut suffix, position);
        let specifiers = tree::Specifiers {
            modifiers: (lambda.modifiers - Modifiers::MUTABLE) | Modifiers::CONSTEXPR,
            qualifiers: Qualifiers::empty(),
            ty: Some(TypeSpecifier::Auto),
            attributes: &[],
            span,
        };
        let declarator = tree::Declarator {
            name: tree::DeclaratorName::Path(self.unqualified_path(tree::Id::Operator(Operator::Call), position, span)),
            derivations: arena.alloc_slice_copy(&[tree::Derivation::Function(arena.alloc(suffix))]),
            is_pack: false,
            is_override: false,
            is_final: false,
            attributes: &[],
            span,
        };
        let definition = Definition::Body(TokenRange { start: lambda.body.start - 1, end: lambda.body.end + 1 });
        let kind = DeclarationKind::Function { specifiers, declarator, definition };
        (
            arena.alloc_slice_copy(&[lambda.template_parameters, invented].concat()),
            arena.alloc(tree::Declaration { kind, span }),
        )
    }

    /// Gives a lambda without captures its conversion to a pointer to function, when a conversion to `to` is sought.
    pub(in crate::sema) fn add_invoker_for(&mut self, class: ClassId, to: Type, span: Span) {
        if self.program[class].closure.is_none()
            || !self.program[class].is_complete()
            || !self.closures[&class].is_stateless()
            || self.class_of(self.program.types.without_reference(to)).is_some()
        {
            return;
        }
        let _ = self.apart(self.classes[class].scope, self.context.point, |sema| {
            sema.silently(|sema| sema.add_invoker(class, to, span))
        });
    }

    fn add_invoker(&mut self, class: ClassId, to: Type, span: Span) -> Result<()> {
        let scope = self.classes[class].scope;
        let operator = self.scopes[scope].get(FunctionName::Operator(Operator::Call)).next().ok_or(Failed)?;
        let call = match operator.entity {
            entity if self.has_explicit_object(entity) => return Err(Failed),
            Entity::Function(function) => function,
            Entity::FunctionTemplate(template) => {
                let wanted = self
                    .program
                    .types
                    .pointee(self.program.types.without_reference(to))
                    .filter(|&ty| self.program.types.is_function(ty));
                self.deduce_from_type(template, None, Some(wanted.ok_or(Failed)?), span)?
            }
            _ => return Err(Failed),
        };
        self.use_function(call, span)?;
        let signature = Signature { qualifiers: Qualifiers::empty(), ..self.program.signature(call).clone() };
        let ty = self.program.types.function(signature.clone());
        let pointer = self.program.types.pointer(ty);
        if self.scopes[scope].get(FunctionName::Conversion(pointer)).next().is_some() {
            return Ok(());
        }
        let (properties, span) = (
            FunctionProperties::IMPLICIT | FunctionProperties::INLINE | FunctionProperties::CONSTEXPR,
            self.program[class].span,
        );
        let name = FunctionName::Identifier(self.intern("_FUN"));
        let invoker = self.add_implicit_function(name, scope, signature, properties | FunctionProperties::STATIC, span);
        // That of a generic lambda is a template too, with the same parameters.
        (self.program[invoker].instance, self.program[invoker].pattern) =
            (self.program[call].instance, self.program[call].pattern);
        self.define_as(invoker, |sema, parameters| sema.invoker_result(class, call, parameters, span))?;
        let signature = Signature { qualifiers: Qualifiers::CONST, is_noexcept: true, ..Signature::new(pointer, &[]) };
        let conversion =
            self.add_implicit_function(FunctionName::Conversion(pointer), scope, signature, properties, span);
        self.define_as(conversion, |sema, _| sema.rvalue(Expr::lvalue(ExprKind::Function(invoker), ty, span)))?;
        self.add_method(class, invoker);
        self.add_method(class, conversion);
        Ok(())
    }

    fn invoker_result(
        &mut self,
        class: ClassId,
        function: FunctionId,
        parameters: Vec<Expr>,
        span: Span,
    ) -> Result<Expr> {
        let object = self.glvalue(Expr::prvalue(
            ExprKind::Aggregate { bases: Vec::new(), fields: Vec::new() },
            self.program[class].ty,
            span,
        ))?;
        let arguments = self.forwarded(function, parameters);
        let call = Call {
            callee: match self.program[function].this_class() {
                Some(_) => Callee::Method { object, function, is_virtual: false },
                None => Callee::Function(function),
            },
            arguments: self.passed_on(function, &arguments)?,
            order: Order::CalleeFirst,
        };
        let (ty, category) = self.type_and_category(self.program.signature(function).result);
        Ok(Expr { kind: ExprKind::Call(Box::new(call)), ty, category, span })
    }

    /// Gives a function the body `return result;`.
    pub(super) fn define_as(
        &mut self,
        function: FunctionId,
        result: impl FnOnce(&mut Self, Vec<Expr>) -> Result<Expr>,
    ) -> Result<()> {
        let (prototype, span) = (self.functions[function].prototype.clone(), self.program[function].span);
        let (parameters, value) = self.in_function(function, &prototype, |sema, parameters| {
            let values =
                parameters.iter().map(|&parameter| sema.variable_expr(parameter, span)).collect::<Result<_>>()?;
            Ok((parameters, result(sema, values)?))
        })?;
        let kind = if value.ty.is_void() {
            StmtKind::Expression(value)
        } else {
            StmtKind::Return { value: Some(value), named_value: None }
        };
        let body = Body { statements: vec![Stmt { kind, span }], ..Body::empty(parameters, span) };
        (self.program[function].body, self.functions[function].source) = (Some(Arc::new(body)), Source::Spent);
        Ok(())
    }
}
