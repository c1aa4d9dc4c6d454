//! Declarators: pointers, references, arrays and functions of a type [dcl.meaning].

use crate::sema::declare::modifiers::Declaring;
use crate::sema::prelude::*;
use crate::syntax::tree::{Derivation, ExceptionSpecification};

/// No object may be larger, so that offsets in bits cannot overflow.
pub(in crate::sema) const MAX_OBJECT_SIZE: u64 = 1 << 47;
const MAX_DERIVATIONS: usize = 1024;

pub(in crate::sema) struct Derived {
    pub ty: Type,
    /// Present if the declarator declares a function.
    pub prototype: Option<Prototype>,
}

/// What a function declarator says beyond the type.
#[derive(Clone)]
pub(in crate::sema) struct Prototype {
    pub scope: ScopeId,
    pub parameters: Vec<Parameter>,
    /// The packs among the parameters, each with its place and length.
    pub packs: Vec<(Name, usize, usize)>,
    pub exceptions: ExceptionSpecification,
    /// The requires-clause after it.
    pub constraint: Option<TokenRange>,
}

#[derive(Clone, Copy)]
pub(in crate::sema) struct Parameter {
    pub name: Name,
    /// Decayed, but with its top-level qualifiers.
    pub ty: Type,
    pub default: Option<(TokenRange, ScopeId)>,
    pub span: Span,
}

impl<'a> Sema<'a> {
    /// Derives the type of something other than a function declaration, whose `noexcept` cannot wait.
    pub(in crate::sema) fn derive(
        &mut self,
        base: Type,
        derivations: &[Derivation<'a>],
        span: Span,
    ) -> Result<Derived> {
        let mut derived = self.derive_lazily(base, derivations, span)?;
        self.apply_noexcept(&mut derived)?;
        Ok(derived)
    }

    /// Leaves the outermost `noexcept(...)` unevaluated.
    pub(in crate::sema) fn derive_lazily(
        &mut self,
        base: Type,
        derivations: &[Derivation<'a>],
        span: Span,
    ) -> Result<Derived> {
        if derivations.len() > MAX_DERIVATIONS {
            fail!(
                self,
                span,
                "pointers, arrays and functions are nested more than {MAX_DERIVATIONS} deep in this type"
            );
        }
        let mut derived = Derived { ty: base, prototype: None };
        let mut is_written_reference = false;
        for derivation in derivations {
            self.apply_noexcept(&mut derived)?;
            let ty = derived.ty;
            derived.prototype = None;
            derived.ty = match *derivation {
                _ if ty == Type::DECLTYPE_AUTO && !matches!(derivation, Derivation::Function(_)) => {
                    fail!(self, span, "'decltype(auto)' is the whole type: nothing can be added to it")
                }
                Derivation::Pointer(qualifiers) => self.pointer_to(ty, span)?.with(qualifiers),
                Derivation::LvalueReference | Derivation::RvalueReference
                    if ty.is_void() || is_written_reference || self.is_qualified_function(ty) =>
                {
                    fail!(self, span, "there is no reference to '{}'", self.show(ty))
                }
                Derivation::LvalueReference => self.program.types.lvalue_reference(ty),
                Derivation::RvalueReference => self.program.types.rvalue_reference(ty),
                Derivation::MemberPointer(class, qualifiers) => self.member_pointer_to(ty, class)?.with(qualifiers),
                Derivation::Array(bound) => {
                    let bound = self.array_bound(bound)?;
                    self.array_of(ty, bound, span)?
                }
                Derivation::Function(suffix) => {
                    let (ty, prototype) = self.function_returning(ty, suffix, span)?;
                    derived.prototype = Some(prototype);
                    ty
                }
            };
            is_written_reference = matches!(derivation, Derivation::LvalueReference | Derivation::RvalueReference);
        }
        Ok(derived)
    }

    /// Completes a function type that is not that of a function being declared.
    fn apply_noexcept(&mut self, derived: &mut Derived) -> Result<()> {
        if let Some(optional) = derived.prototype.iter().flat_map(|it| &it.parameters).find(|it| it.default.is_some()) {
            let message = "only the declaration of a function can have default arguments, not a pointer or a typedef";
            self.tolerate(|_| Diagnostic::error(optional.span, message))?;
        }
        let Some(Prototype { exceptions: ExceptionSpecification::NoexceptIf(range), scope, .. }) = derived.prototype
        else {
            return Ok(());
        };
        let outcome = self.in_scope(scope, |sema| {
            let condition = sema.parse_expression(range)?;
            let dependent = sema.dependent_expression(condition)?;
            Ok((dependent.is_none() && sema.without_dependence(|sema| sema.noexcept_condition(range))?, dependent))
        })?;
        derived.ty =
            self.with_signature(derived.ty, |signature| (signature.is_noexcept, signature.noexcept_if) = outcome);
        Ok(())
    }

    pub(in crate::sema) fn noexcept_condition(&mut self, range: TokenRange) -> Result<bool> {
        let condition = self.parse_expression(range)?;
        let value = self.unevaluated(|sema| sema.expression(condition))?;
        self.check_constant_narrowing(&Operand::Value(value.clone()), Type::BOOL)?;
        self.constant_truth(value, "the condition of 'noexcept'")
    }

    pub(in crate::sema) fn with_signature(&mut self, ty: Type, change: impl FnOnce(&mut Signature)) -> Type {
        let Some(mut signature) = self.program.types.signature(ty).cloned() else { return ty };
        change(&mut signature);
        self.program.types.function(signature)
    }

    fn pointer_to(&mut self, pointee: Type, span: Span) -> Result<Type> {
        if self.program.types.is_reference(pointee) || self.is_qualified_function(pointee) {
            fail!(self, span, "there is no pointer to '{}'", self.show(pointee));
        }
        Ok(self.program.types.pointer(pointee))
    }

    /// Whether this is a type such as `void() const`, which only a member function can have.
    pub(in crate::sema) fn is_qualified_function(&self, ty: Type) -> bool {
        let is_qualified =
            |signature: &Signature| !signature.qualifiers.is_empty() || signature.ref_qualifier != RefQualifier::None;
        self.program.types.signature(ty).is_some_and(is_qualified)
    }

    fn member_pointer_to(&mut self, member: Type, path: &tree::Path<'a>) -> Result<Type> {
        let class = self.named_type(path, Filter::Scopes)?.unqualified();
        if self.class_of(class).is_none() && !self.program.types.is_dependent(class) {
            fail!(self, path.span, "'{}' is not a class, so it has no members", self.show(class));
        }
        if member.is_void() || self.program.types.is_reference(member) {
            fail!(self, path.span, "there is no pointer to a member of type '{}'", self.show(member));
        }
        Ok(self.program.types.intern(TypeKind::MemberPointer { class, member }))
    }

    fn array_bound(&mut self, bound: Option<&'a tree::Expr<'a>>) -> Result<Bound> {
        let Some(bound) = bound else { return Ok(Bound::Unknown) };
        if let Some(symbolic) = self.dependent_expression(bound)? {
            return Ok(Bound::Dependent(symbolic));
        }
        let length = self.without_dependence(|sema| sema.integer_constant(bound, "the size of an array"))?;
        self.fixed_bound(length, bound.span)
    }

    pub(in crate::sema) fn fixed_bound(&mut self, length: i128, span: Span) -> Result<Bound> {
        // An array of no elements is a GNU extension, which must not keep a template viable.
        match u64::try_from(length) {
            Ok(length) if length > 0 || self.context.errors == Errors::Reported => Ok(Bound::Fixed(length)),
            _ => fail!(self, span, "an array cannot have {length} elements"),
        }
    }

    pub(in crate::sema) fn array_of(&mut self, element: Type, bound: Bound, span: Span) -> Result<Type> {
        let types = &self.program.types;
        let is_unbounded = self.program.types.is_unbounded_array(element);
        if is_unbounded {
            fail!(self, span, "every size of an array but the first must be given");
        }
        if element.is_void() || types.is_reference(element) || types.is_function(element) {
            fail!(self, span, "there is no array of '{}'", self.show(element));
        }
        if std::iter::successors(Some(element), |&inner| types.element(inner)).nth(MAX_DERIVATIONS).is_some() {
            let message = format!("arrays are nested more than {MAX_DERIVATIONS} deep");
            return Err(self.abort(Diagnostic::error(span, message)));
        }
        let ty = self.program.types.intern(TypeKind::Array { element, bound });
        if self.is_complete_already(ty) && self.program.size_of(ty) > MAX_OBJECT_SIZE {
            fail!(self, span, "'{}' is too large: an object has at most 2^47 bytes", self.show(ty));
        }
        Ok(ty)
    }

    /// A scope in which these parameters can be named, though no function has them.
    pub(in crate::sema) fn parameter_scope(
        &mut self,
        parameters: &'a [tree::Parameter<'a>],
        span: Span,
    ) -> Result<ScopeId> {
        if parameters.is_empty() {
            return Ok(self.context.scope);
        }
        Ok(self
            .function_returning(Type::VOID, &tree::FunctionSuffix { parameters, ..tree::FunctionSuffix::EMPTY }, span)?
            .1
            .scope)
    }

    fn function_returning(
        &mut self,
        result: Type,
        suffix: &tree::FunctionSuffix<'a>,
        span: Span,
    ) -> Result<(Type, Prototype)> {
        let scope = self.scopes.add(ScopeKind::Prototype, self.context.scope);
        let mut prototype = Prototype {
            scope,
            parameters: Vec::new(),
            packs: Vec::new(),
            exceptions: suffix.exceptions,
            constraint: suffix.constraint,
        };
        let mut is_variadic = suffix.is_variadic;
        let result = self.in_scope(scope, |sema| {
            for parameter in suffix.parameters {
                is_variadic |= sema.add_parameter(parameter, suffix.parameters.len(), &mut prototype)?;
            }
            let Some(trailing) = suffix.trailing_return else { return Ok(result) };
            if let Owner::Class(class) = sema.owner()
                && sema.program[class].closure.is_none()
            {
                sema.context.this = Some(sema.program[class].ty.with(suffix.qualifiers));
            }
            sema.type_with_placeholder(trailing)
        })?;
        if self.program.types.is_function(result) || self.program.types.element(result).is_some() {
            fail!(self, span, "a function cannot return '{}'", self.show(result));
        }
        if let ExceptionSpecification::Dynamic(types) = suffix.exceptions
            && !self.enforces_exception_lists()
        {
            let span = self.span_of(TokenRange { start: types.start - 2, end: types.end + 1 });
            self.warn("deprecated", span, "C++17 removed 'throw(...)' specifications, and this one is not enforced");
        }
        let signature = Signature {
            result,
            parameters: prototype.parameters.iter().map(|parameter| parameter.ty.unqualified()).collect(),
            is_variadic,
            is_noexcept: suffix.exceptions == ExceptionSpecification::Noexcept,
            noexcept_if: None,
            qualifiers: suffix.qualifiers,
            ref_qualifier: suffix.ref_qualifier,
        };
        Ok((self.program.types.function(signature), prototype))
    }

    /// Tells whether a `...` after the type turned out to expand no pack, as in `f(int...)`.
    fn add_parameter(
        &mut self,
        written: &tree::Parameter<'a>,
        count: usize,
        prototype: &mut Prototype,
    ) -> Result<bool> {
        let identifier = written.declarator.identifier();
        let name = identifier.map_or(Name::EMPTY, |identifier| identifier.name);
        let span = identifier.map_or(written.specifiers.span, |identifier| identifier.span);
        let default = written.default.map(|range| (range, prototype.scope));
        let first = prototype.parameters.len();
        if written.specifiers.modifiers.contains(Modifiers::THIS)
            && (first > 0 || default.is_some() || written.declarator.is_pack)
        {
            fail!(self, span, "only the first parameter can be 'this', and it is one object without a default");
        }
        let mut is_pack = written.declarator.is_pack;
        if is_pack {
            let expanded = self.try_expand(|sema| sema.parameter_type(written))?;
            is_pack = expanded.found_pack;
            if !is_pack && identifier.is_some() {
                fail!(self, span, "there is no pack in the type of '{}' for '...' to expand", self.show(name));
            }
            for (ty, is_open) in expanded.elements {
                let ty = if is_open { self.dependent(Dependent::Expansion(ty)) } else { ty };
                prototype.parameters.push(Parameter { name, ty, default, span });
            }
        } else {
            let ty = self.parameter_type(written)?;
            if ty == Type::VOID && count == 1 && identifier.is_none() && !self.is_substituted(written) {
                return Ok(false);
            }
            prototype.parameters.push(Parameter { name, ty, default, span });
        }
        if prototype.parameters[first..].iter().any(|parameter| parameter.ty.is_void()) {
            fail!(self, span, "a parameter cannot have type 'void'");
        }
        let entity = |index: usize| Entity::Parameter { index: index as u32, ty: prototype.parameters[index].ty };
        let entity = if is_pack {
            prototype.packs.push((name, first, prototype.parameters.len() - first));
            Entity::Pack(self.scopes.packs.push((first..prototype.parameters.len()).map(entity).collect()))
        } else {
            entity(first)
        };
        if self.scopes[prototype.scope].get(FunctionName::Identifier(name)).next().is_some() {
            fail!(self, span, "two parameters are called '{}'", self.show(name));
        }
        if name != Name::EMPTY {
            self.scopes[prototype.scope].insert(FunctionName::Identifier(name), Declared::new(entity, 0));
        }
        Ok(written.declarator.is_pack && !is_pack)
    }

    /// Only a `void` that does not come from a template argument makes an empty parameter list [dcl.fct].
    fn is_substituted(&mut self, written: &tree::Parameter<'a>) -> bool {
        self.is_templated() && self.observe(|sema| sema.parameter_type(written)).1.uses_template_parameter
    }

    fn check_dropped_bound(&mut self, bound: &'a tree::Expr<'a>) -> Result<()> {
        let length = self.unevaluated(|sema| sema.integer_operand(bound, "the size of an array"))?;
        match self.try_evaluate(&length) {
            Ok(Value::Integer(length)) => self.fixed_bound(length, bound.span).map(drop),
            _ => Ok(()),
        }
    }

    pub(in crate::sema) fn parameter_type(&mut self, written: &tree::Parameter<'a>) -> Result<Type> {
        self.check_modifiers(&written.specifiers, Declaring::Parameter)?;
        if written.specifiers.defines_type() {
            fail!(self, written.specifiers.span, "a type cannot be defined in a parameter list");
        }
        let (base, span) = (self.specified_type(&written.specifiers)?, written.specifiers.span);
        let base = self.with_written_mode(base, &[written.specifiers.attributes, written.declarator.attributes]);
        let base = self.with_shape(base, written.declarator.attributes)?;
        // The first bound of an array parameter is dropped, so it need not be constant.
        let (ty, is_array) = match written.declarator.derivations {
            [inner @ .., Derivation::Array(bound)] => {
                bound
                    .filter(|bound| bound.span.is_users() && !self.is_templated())
                    .map_or(Ok(()), |bound| self.check_dropped_bound(bound))?;
                (self.derive(base, inner, span)?.ty, true)
            }
            derivations => (self.derive(base, derivations, span)?.ty, false),
        };
        self.refuse_placeholder(ty, span)?;
        if self.is_qualified_function(ty) {
            fail!(self, span, "only a member function can have the type '{}'", self.show(ty));
        }
        let ty = if is_array { self.array_of(ty, Bound::Unknown, span)? } else { ty };
        let decays = matches!(self.kind(ty), TypeKind::Array { .. } | TypeKind::Function(_));
        Ok(if decays { self.program.types.decay(ty) } else { ty })
    }
}
