//! Function calls [expr.call], [over.match.call].

use super::operand::OverloadSet;
use crate::sema::overload::{Candidate, Request};
use crate::sema::prelude::*;
use crate::sema::report::Subject;
use crate::syntax::tree::ExprKind as Syntax;

impl<'a> Sema<'a> {
    pub(super) fn call_expression(
        &mut self,
        callee: &'a tree::Expr<'a>,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Result<Expr> {
        let inner = callee.unparenthesized();
        let callee = match (callee.kind, inner.kind) {
            (Syntax::Name(path), _) => return self.call_by_name(path, arguments, span),
            (_, Syntax::Member { object, is_arrow, name }) => {
                let object = self.member_object(object, is_arrow)?;
                if matches!(name.last.id, tree::Id::Destructor(_))
                    || self.class_of(object.ty).is_some_and(|class| self.names_constructor(name, class))
                {
                    return self.call_special_member(object, name, arguments, span);
                }
                self.member_of(object, name, inner.span)?
            }
            (_, Syntax::Binary(operator @ (Operator::DotStar | Operator::ArrowStar), left, right)) => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                let is_method = match self.kind(right.ty) {
                    TypeKind::MemberPointer { member, .. } => self.program.types.is_function(member),
                    _ => false,
                };
                if is_method && (operator == Operator::DotStar || self.class_of(left.ty).is_none()) {
                    return self.call_method_pointer(operator, left, right, arguments, span);
                }
                Operand::Value(self.binary_operator(
                    operator,
                    Operand::Value(left),
                    Operand::Value(right),
                    inner.span,
                )?)
            }
            _ => self.designator(inner)?,
        };
        let arguments = self.operands(arguments)?;
        self.call(callee, arguments, span)
    }

    fn call_by_name(&mut self, path: &'a tree::Path<'a>, arguments: &'a [tree::Expr<'a>], span: Span) -> Result<Expr> {
        let qualifier = self.resolve_qualifier(path)?;
        let name = self.name_within(qualifier, path.last.id, path.span)?;
        if let (FunctionName::Destructor, Some(Qualifier::Class(_))) = (name, qualifier) {
            let object = self.this_object(span)?;
            return self.call_special_member(object, path, arguments, span);
        }
        let mut found = self.lookup_in(qualifier, name, path.position, Filter::Any, path.last.span)?;
        if self.names_type(&found) {
            if let Some(Qualifier::Class(class)) = qualifier
                && path.last.arguments.is_none()
                && name == FunctionName::Identifier(self.program[class].name)
                && span.is_users()
                && !self.options.ms_extensions
            {
                self.tolerate(|sema| {
                    Diagnostic::error(
                        path.span,
                        format!("a constructor cannot be called as '{}'", sema.show(path.span)),
                    )
                    .help("a base or another constructor is run from the initialiser list, after ':'")
                })?;
            }
            let ty = self.found_type(&found, &path.last)?;
            return self.functional_cast(ty, tree::Initializer::Parenthesized(arguments), span);
        }
        if let (true, Some(name)) = (found.is_empty(), path.as_identifier())
            && let Some(call) = self.builtin_call(name, arguments, span)?
        {
            return Ok(call);
        }
        let arguments = self.operands(arguments)?;
        if qualifier.is_none() && found.allows_adl() {
            self.add_associated_functions(name, &arguments, &mut found);
        }
        let callee = self.found_operand(path, qualifier, name, found)?;
        self.call(callee, arguments, span)
    }

    pub(in crate::sema) fn call(&mut self, callee: Operand, arguments: Vec<Operand>, span: Span) -> Result<Expr> {
        let callee = match callee {
            Operand::Overloads(set) if !set.is_address => return self.call_overloads(*set, arguments, span),
            callee => self.value_of(callee)?,
        };
        if let Some(class) = self.class_of(callee.ty) {
            return self.call_object(callee, class, arguments, span);
        }
        let pointer = self.rvalue(callee)?;
        let Some(signature) =
            self.program.types.pointee(pointer.ty).and_then(|ty| self.program.types.signature(ty)).cloned()
        else {
            let advice = if arguments.is_empty() {
                "leave out the parentheses"
            } else {
                "is an operator missing, or does a variable hide the function?"
            };
            fail_with_help!(
                self,
                pointer.span,
                format!(
                    "'{}' cannot be called: it has type '{}', and is not a function",
                    self.show(pointer.span),
                    self.show(pointer.ty)
                ),
                advice
            );
        };
        self.call_through(Callee::Pointer(pointer), &signature, arguments, span)
    }

    pub(in crate::sema) fn call_overloads(
        &mut self,
        set: OverloadSet,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Result<Expr> {
        let OverloadSet {
            name,
            found,
            arguments: template_arguments,
            object,
            is_qualified,
            position,
            span: name_span,
            ..
        } = set;
        let implied = found
            .naming_class
            .filter(|_| object.is_none())
            .and_then(|class| self.implicit_object_type(class))
            .map(|this| self.lvalue_placeholder(this, name_span));
        let request = Request {
            object: object.as_ref().or(implied.as_ref()),
            template_arguments: template_arguments.as_deref(),
            ..Request::new(&arguments, name_span)
        };
        let candidates = self.candidates_at(name, position, &found.members, &request);
        let candidate =
            self.resolve(candidates, &found.members, &request, |sema| format!("function '{}'", sema.show(name)))?;
        let needs_object = candidate.function().is_some_and(|function| {
            self.program[function].this_class().is_some() || self.has_explicit_object(Entity::Function(function))
        });
        let object = match (object, implied) {
            (None, Some(_)) if needs_object => Some(self.this_object(name_span)?),
            (None, None) if needs_object => return Err(self.reject_missing_object(name_span)),
            (object, _) => object,
        };
        let mut call =
            self.call_candidate(&candidate, found.naming_class, object, arguments, Order::CalleeFirst, span)?;
        if is_qualified {
            Self::call_statically(&mut call);
        }
        Ok(call)
    }

    /// Calls a function that no class owns.
    pub(super) fn call_function(&mut self, function: FunctionId, arguments: Vec<Operand>, span: Span) -> Result<Expr> {
        let found = Found { members: [Declared::new(Entity::Function(function), 0)].into(), ..Found::default() };
        self.call_overloads(OverloadSet::new(self.program[function].name, found, span), arguments, span)
    }

    /// A qualified name calls that very function, even if it is virtual.
    pub(in crate::sema) fn call_statically(call: &mut Expr) {
        if let ExprKind::Call(call) = &mut call.kind
            && let Callee::Method { is_virtual, .. } = &mut call.callee
        {
            *is_virtual = false;
        }
    }

    /// Calls the function that overload resolution chose.
    pub(in crate::sema) fn call_candidate(
        &mut self,
        candidate: &Candidate,
        naming_class: Option<ClassId>,
        mut object: Option<Expr>,
        mut arguments: Vec<Operand>,
        order: Order,
        span: Span,
    ) -> Result<Expr> {
        let function = candidate.function().ok_or(Failed)?;
        if let Some(object) = object.take_if(|_| self.has_explicit_object(Entity::Function(function))) {
            arguments.insert(0, Operand::Value(object));
        }
        let class = self.program[function].this_class();
        let object_class = object.as_ref().filter(|_| class.is_some()).and_then(|object| self.class_of(object.ty));
        self.check_access(candidate.declared, naming_class, object_class, span)?;
        let mut arguments = self.arguments_for(function, arguments, span)?;
        if let Some(cast) = self.library_cast(function, &mut arguments, span) {
            return Ok(cast);
        }
        self.use_function(function, span)?;
        let (callee, unused_object) = match (class, object) {
            (Some(class), Some(object)) => {
                let object = self.convert_to_member_class(object, naming_class, candidate.declared, class)?;
                (
                    Callee::Method {
                        object,
                        function,
                        is_virtual: self.program[function].is(FunctionProperties::VIRTUAL),
                    },
                    None,
                )
            }
            (_, object) => (Callee::Function(function), object),
        };
        let call =
            self.call_result(Call { callee, arguments, order }, self.program.signature(function).result, span)?;
        let call = self.invoke_immediately(call, function)?;
        match unused_object {
            Some(object) => self.after_object(object, call),
            None => Ok(call),
        }
    }

    /// `std::move` and its kin only cast, so they cost neither an instantiation nor a call.
    fn library_cast(&mut self, function: FunctionId, arguments: &mut Vec<Expr>, span: Span) -> Option<Expr> {
        let Function { name: FunctionName::Identifier(name), owner, instance: Some(_), span: declared_at, .. } =
            self.program[function]
        else {
            return None;
        };
        let Signature { result, parameters, .. } = self.program.signature(function);
        let takes_one_reference = matches!(**parameters, [only] if self.program.types.is_reference(only));
        // A cast would extend the life of a temporary, which a call does not [class.temporary].
        let may_be_temporary = arguments.iter().any(|argument| argument.category != Category::Lvalue);
        if !takes_one_reference
            || may_be_temporary
            || !declared_at.is_system()
            || owner != Owner::Namespace(NamespaceId::STD)
            || self.program[function].is(FunctionProperties::DELETED)
        {
            return None;
        }
        let (ty, category) = self.type_and_category(*result);
        match self.program.names.text(name) {
            "move" => self.program.remarks.add(span, Remark::Move),
            "forward" => self.program.remarks.add(span, Remark::Forward),
            _ => {}
        }
        match self.program.names.text(name) {
            "move" | "forward" | "as_const" | "move_if_noexcept" => {
                Some(Expr { span, ..Self::viewed_as(Conversion::Qualify, arguments.pop()?, ty, category) })
            }
            "addressof" => Some(Expr::prvalue(ExprKind::AddressOf(Box::new(arguments.pop()?)), ty, span)),
            _ => None,
        }
    }

    pub(super) fn call_result(&mut self, call: Call, result: Type, span: Span) -> Result<Expr> {
        let (ty, category) = self.type_and_category(result);
        if category == Category::Prvalue && !ty.is_void() && (self.context.is_evaluated || self.context.asks_noexcept) {
            self.require_object_type(ty, span)?;
            self.observe_destruction(ty, span)?;
        }
        Ok(Expr { kind: ExprKind::Call(Box::new(call)), ty, category, span })
    }

    /// Converts the arguments to the function's parameters, and adds its default arguments.
    pub(in crate::sema) fn arguments_for(
        &mut self,
        function: FunctionId,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Result<Vec<Expr>> {
        let parameters = self.program.signature(function).parameters.clone();
        let mut converted = self.converted_arguments(&parameters, arguments)?;
        for index in converted.len()..parameters.len() {
            converted.push(self.default_argument(function, index, span)?);
        }
        Ok(converted)
    }

    /// Analyses a default argument, anew for each use.
    pub(in crate::sema) fn default_argument(&mut self, function: FunctionId, index: usize, span: Span) -> Result<Expr> {
        let (parameter, ty) =
            (self.functions[function].prototype.parameters[index], self.program.signature(function).parameters[index]);
        let (range, scope) = parameter.default.ok_or(Failed)?;
        let point = self.point(Subject::Function(function), span)?;
        self.declarations.used_defaults.insert(parameter.span);
        let site = self.call_site(span);
        let is_immediate = self.is_in_immediate_context() || self.program[function].is(FunctionProperties::CONSTEVAL);
        self.substituting(scope, |sema| {
            (sema.context.call_site, sema.context.is_immediate) = (Some(site), is_immediate);
            (sema.context.point, sema.context.acting_for) = (Some(point), Some(function.into()));
            sema.context.default_argument = Some((function, index as u32));
            let clause = sema.parse_clause(range)?;
            let operand = sema.operand(clause)?;
            sema.argument(ty, operand)
        })
    }

    pub(super) fn converted_arguments(&mut self, parameters: &[Type], arguments: Vec<Operand>) -> Result<Vec<Expr>> {
        let convert = |(index, argument)| match parameters.get(index) {
            Some(&ty) => self.argument(ty, argument),
            None => self.variadic_argument(argument),
        };
        arguments.into_iter().enumerate().map(convert).collect()
    }

    pub(in crate::sema) fn argument(&mut self, parameter: Type, argument: Operand) -> Result<Expr> {
        if self.class_of(parameter).is_some() {
            self.require_object_type(parameter, argument.span())?;
            self.use_destructor(parameter, argument.span())?;
        }
        self.copy_initialize(parameter, argument)
    }

    /// The name after `~` is the class's own, or one for its type [basic.lookup.classref].
    fn check_destructor_name(&mut self, ty: Type, path: &tree::Path<'a>) -> Result<()> {
        let tree::Id::Destructor(name) = path.last.id else { return Ok(()) };
        let (segment, class) = (tree::Segment { id: tree::Id::Identifier(name), ..path.last }, self.class_of(ty));
        let is_own = class.is_some_and(|class| name == self.program[class].name)
            || path.is_qualified()
            || [None, class.map(Qualifier::Class)].into_iter().any(|scope| {
                let named = self.silently(|sema| sema.segment_type(scope, &segment, path.position, Filter::Scopes));
                named.is_ok_and(|named| named.unqualified() == ty.unqualified())
            });
        if !is_own {
            fail!(self, path.span, "'{}' is not the destructor of '{}'", self.show(path.span), self.show(ty));
        }
        Ok(())
    }

    /// `object.~T()`, and Visual C++'s `object.T::T(...)`.
    fn call_special_member(
        &mut self,
        object: Expr,
        path: &tree::Path<'a>,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Result<Expr> {
        let is_destructor = matches!(path.last.id, tree::Id::Destructor(_));
        if is_destructor && !arguments.is_empty() {
            fail!(self, span, "a destructor takes no arguments");
        }
        if is_destructor && self.program.types.is_scalar(object.ty) {
            self.check_destructor_name(object.ty, path)?;
            return Ok(Self::converted(Conversion::ToVoid, object, Type::VOID));
        }
        let class = self.naming_class(&object, path)?;
        self.require_complete(self.program[class].ty, span)?;
        let (object_class, object) = (self.class_of(object.ty), self.glvalue(object)?);
        let object = self.convert_to_base(object, class)?;
        let (function, arguments) = if is_destructor {
            self.check_destructor_name(self.program[class].ty, path)?;
            self.use_class_destructor(class, object_class, span)?;
            let destructor = self.destructor(class);
            self.use_function(destructor, span)?;
            (destructor, Vec::new())
        } else {
            self.require_ms_extensions(
                path.span,
                "a constructor cannot be called on an object; placement 'new' does that",
            )?;
            let init = Init::Direct(self.operands(arguments)?);
            let Some(Expr { kind: ExprKind::Construct(call), .. }) =
                self.initialize(self.program[class].ty, init, span)?
            else {
                fail!(self, span, "this calls no constructor");
            };
            (call.constructor, call.arguments)
        };
        let is_virtual = self.program[function].is(FunctionProperties::VIRTUAL) && !path.is_qualified();
        self.call_result(
            Call { callee: Callee::Method { object, function, is_virtual }, arguments, order: Order::CalleeFirst },
            Type::VOID,
            span,
        )
    }
}
