//! Function declarations [dcl.fct].

use super::modifiers::Declaring;
use crate::sema::class::access::Friend;
use crate::sema::context::Context;
use crate::sema::prelude::*;
use crate::sema::report::Subject;
use crate::sema::types::declarator::{Parameter, Prototype};
use crate::syntax::tree::{Definition, ExceptionSpecification};

/// What analysis knows of a function beyond the program.
pub(in crate::sema) struct FunctionInfo {
    /// That of the first declaration, with the default arguments of all.
    pub prototype: Prototype,
    /// With any `auto` still in it.
    pub declared_result: Type,
    pub source: Source,
    pub noexcept: PendingNoexcept,
    pub is_used: bool,
    pub is_being_defined: bool,
    /// It is defaulted, and whether that makes it deleted or trivial has yet to be worked out.
    pub is_unsettled: bool,
}

/// Where a function's body comes from.
#[derive(Clone)]
pub(in crate::sema) enum Source {
    /// None has been seen, though a template may yet provide one.
    Unknown,
    Tokens(TokenRange, Prototype),
    Defaulted,
    /// An inheriting constructor forwards to this one.
    Inherited(FunctionId),
    /// It is defined or deleted, or its definition failed.
    Spent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum PendingNoexcept {
    Known,
    Condition(TokenRange),
    /// It follows from what the implicit definition does [except.spec].
    Implied,
}

/// One declaration of a function, analysed but not yet entered anywhere.
#[derive(Clone)]
pub(in crate::sema) struct Head {
    pub name: FunctionName,
    pub ty: Type,
    pub prototype: Prototype,
    pub properties: FunctionProperties,
    pub asm_label: Option<Name>,
    pub abi_tags: Vec<Name>,
    pub marks: Marks,
    pub position: u32,
    pub span: Span,
}

impl Head {
    /// A head with nothing more than a name and a type, as of a function that nobody wrote.
    pub fn new(name: FunctionName, ty: Type, prototype: Prototype, span: Span) -> Head {
        Head {
            name,
            ty,
            prototype,
            properties: FunctionProperties::empty(),
            asm_label: None,
            abi_tags: Vec::new(),
            marks: Marks::default(),
            position: 0,
            span,
        }
    }
}

const MODIFIERS: [(Modifiers, FunctionProperties); 6] = [
    (Modifiers::STATIC, FunctionProperties::STATIC),
    (Modifiers::INLINE, FunctionProperties::INLINE),
    (Modifiers::CONSTEXPR, FunctionProperties::CONSTEXPR.union(FunctionProperties::INLINE)),
    (Modifiers::CONSTEVAL, FunctionProperties::CONSTEVAL),
    (Modifiers::VIRTUAL, FunctionProperties::VIRTUAL),
    (Modifiers::EXPLICIT, FunctionProperties::EXPLICIT),
];

impl<'a> Sema<'a> {
    pub(in crate::sema) fn function_declaration(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        base: Option<Type>,
        definition: Option<Definition>,
        initializer: Option<tree::Initializer<'a>>,
    ) -> Result<()> {
        let tree::DeclaratorName::Path(path) = declarator.name else {
            fail!(self, declarator.span, "a function needs a name")
        };
        self.check_modifiers(specifiers, Declaring::Function)?;
        let is_member = matches!(self.owner(), Owner::Class(_)) && !specifiers.modifiers.contains(Modifiers::FRIEND);
        if (declarator.is_override || declarator.is_final) && !is_member {
            fail!(self, path.span, "'override' and 'final' are written only on a member, inside its class");
        }
        if initializer.is_some() && !is_member {
            fail!(self, path.last.span, "a function cannot have an initialiser");
        }
        if self.is_first_phase() && !is_member {
            return self.declare_open_function(specifiers, declarator, path, base, definition);
        }
        if specifiers.modifiers.contains(Modifiers::FRIEND) {
            return self.friend_function(specifiers, declarator, path, base, definition);
        }
        if let Some(template) = self.guided_template(specifiers, declarator) {
            return self.declare_deduction_guide(template, &[], specifiers, declarator);
        }
        let here = self.target_scope();
        let qualified = self.declarator_scope(path)?;
        let checks_access = self.context.checks_access && !self.may_be_privileged(declarator);
        let change = |context: &mut Context| {
            (context.scope, context.checks_access) = (qualified.unwrap_or(context.scope), checks_access)
        };
        let head = self.with(change, |sema| sema.function_head(specifiers, declarator, base))?;
        let function = match (self.scopes[here].kind, qualified) {
            (ScopeKind::Class(class), _) => {
                if qualified.is_some() {
                    self.reject_extra_qualifier(path)?;
                }
                self.declare_method(class, &head, declarator, definition, initializer)?
            }
            (_, Some(scope)) => {
                self.check_enclosed(scope, path.span)?;
                self.check_member_of_instance(scope, path)?;
                let function = self.redeclare_qualified(scope, &head, definition.is_some())?;
                self.check_result_access(specifiers, function.into())?;
                function
            }
            (_, None) => {
                let function = self.declare_free_function(&head, head.position)?;
                if checks_access != self.context.checks_access && head.span.is_users() {
                    self.check_head_access(function, specifiers, declarator)?;
                }
                function
            }
        };
        if self.is_first_phase() {
            return self.define_open_method(function, head, definition);
        }
        definition.map_or(Ok(()), |definition| self.attach_definition(function, head, definition))
    }

    /// Only now is it known whether this is the friend of that name, or another overload.
    fn check_head_access(
        &mut self,
        function: FunctionId,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
    ) -> Result<()> {
        self.check_result_access(specifiers, function.into())?;
        let analyze = |sema: &mut Self| sema.derive_lazily(Type::AUTO, declarator.derivations, declarator.span);
        self.with(|context| context.acting_for = Some(function.into()), analyze).map(drop)
    }

    pub(in crate::sema) fn reject_extra_qualifier(&mut self, path: &tree::Path<'a>) -> Result<()> {
        if self.options.ms_extensions {
            return Ok(());
        }
        self.tolerate(|_| {
            Diagnostic::error(path.span, "inside its class, a member is declared without the class's name")
                .help("remove the qualifier; Visual C++ accepts it, and so does -fms-extensions")
        })
    }

    fn check_member_of_instance(&mut self, scope: ScopeId, path: &tree::Path<'a>) -> Result<()> {
        if path.qualifiers.last().is_some_and(|class| class.arguments.is_some())
            && let Owner::Class(class) = self.scopes[scope].owner
            && self.program[class].instantiation != Instantiation::None
        {
            let message = "a member of one instance is a specialization, so it needs 'template <>' before it";
            self.require_ms_extensions(path.span, message)?;
        }
        Ok(())
    }

    /// The type before a qualified name is read before it is known whose rights apply to it [class.access].
    pub(super) fn check_result_access(&mut self, specifiers: &tree::Specifiers<'a>, owner: Friend) -> Result<()> {
        match specifiers.ty {
            Some(tree::TypeSpecifier::Named(path)) if path.is_qualified() && !path.span.is_system() => self
                .with(|context| context.acting_for = Some(owner), |sema| sema.named_type(path, Filter::Any))
                .map(drop),
            _ => Ok(()),
        }
    }

    pub(in crate::sema) fn function_head(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        base: Option<Type>,
    ) -> Result<Head> {
        let tree::DeclaratorName::Path(path) = declarator.name else {
            fail!(self, declarator.span, "a function needs a name")
        };
        if let (Owner::Namespace(_), Some(tree::Derivation::Function(suffix)), false) =
            (self.owner(), declarator.derivations.last(), path.is_qualified())
        {
            suffix.parameters.iter().for_each(|parameter| self.require_typename(&parameter.specifiers));
        }
        let (name, result) = self.name_and_result(path, base)?;
        let result = self.with_shape(result, declarator.attributes)?;
        let derived = self.derive_lazily(result, declarator.derivations, declarator.span)?;
        let Some(signature) = self.program.types.signature(derived.ty).cloned() else {
            fail!(self, path.span, "'{}' must be a function", self.show(path.span));
        };
        let prototype =
            derived.prototype.unwrap_or_else(|| self.unnamed_prototype(self.context.scope, &signature, path.span));
        self.keep_written_function(prototype.scope, specifiers, declarator);
        // The parser leaves those that follow a trailing return type with that type.
        let last = match declarator.derivations.last() {
            Some(tree::Derivation::Function(suffix)) => suffix.trailing_return.map(|ty| ty.specifiers.attributes),
            _ => None,
        };
        let attributes = self.attributes(&[specifiers.attributes, declarator.attributes, last.unwrap_or_default()])?;
        let written = MODIFIERS.iter().filter(|(modifier, _)| specifiers.modifiers.contains(*modifier));
        let mut properties = written.fold(attributes.function, |all, &(_, property)| all | property);
        properties.set(FunctionProperties::FINAL, declarator.is_final);
        self.apply_explicit_condition(specifiers, &mut properties)?;
        self.constrain_result(prototype.scope, specifiers, declarator);
        if declarator.has_explicit_object() {
            let is_plain_member = matches!(self.owner(), Owner::Class(_))
                && !specifiers.modifiers.intersects(Modifiers::STATIC | Modifiers::VIRTUAL | Modifiers::FRIEND);
            if !is_plain_member || self.is_qualified_function(derived.ty) || self.options.standard < 2023 {
                fail!(
                    self,
                    path.span,
                    "a 'this' parameter needs -std=c++23, and a member that is not 'static', 'virtual' or 'const'"
                );
            }
            properties |= FunctionProperties::STATIC | FunctionProperties::EXPLICIT_OBJECT;
        }
        if prototype.constraint.is_some() && !self.is_templated() {
            fail!(self, path.span, "only a template, or a member or friend of one, can have a requires-clause");
        }
        if name.is_allocation() && matches!(self.owner(), Owner::Class(_)) {
            properties.set(FunctionProperties::STATIC, !specifiers.modifiers.contains(Modifiers::FRIEND));
        }

        Ok(Head {
            name,
            ty: derived.ty,
            prototype,
            properties,
            asm_label: attributes.asm_label,
            abi_tags: attributes.abi_tags,
            marks: Marks { align: attributes.align, ..attributes.marks },
            position: path.position,
            span: path.last.span,
        })
    }

    /// `explicit(condition)`, which a pattern leaves open.
    pub(in crate::sema) fn apply_explicit_condition(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        properties: &mut FunctionProperties,
    ) -> Result<()> {
        if let Some(range) = specifiers.explicit_condition().filter(|_| !self.context.is_pattern) {
            let condition = self.parse_expression(range)?;
            properties
                .set(FunctionProperties::EXPLICIT, self.constant_condition(condition, "the condition of 'explicit'")?);
        }
        Ok(())
    }

    fn name_and_result(&mut self, path: &tree::Path<'a>, base: Option<Type>) -> Result<(FunctionName, Type)> {
        let class_name = if let Owner::Class(class) = self.owner() { Some(self.program[class].name) } else { None };
        let names_class = |name| {
            Some(name) == class_name
                || path
                    .qualifiers
                    .last()
                    .is_some_and(|last| matches!(last.id, tree::Id::Identifier(same) if same == name))
        };
        Ok(match (self.function_name(path.last.id, path.span)?, base) {
            (FunctionName::Identifier(name), None) if names_class(name) => (FunctionName::Constructor, Type::VOID),
            (FunctionName::Identifier(name), Some(_)) if Some(name) == class_name => {
                fail!(self, path.span, "a constructor has no return type")
            }
            (FunctionName::Destructor, None) => match path.last.id {
                tree::Id::Destructor(name) if names_class(name) => (FunctionName::Destructor, Type::VOID),
                _ => fail!(self, path.span, "a destructor has the name of its class"),
            },
            (FunctionName::Conversion(ty), None) => (FunctionName::Conversion(ty), ty),
            (FunctionName::Destructor | FunctionName::Conversion(_), Some(_)) => {
                fail!(self, path.span, "'{}' cannot have a return type", self.show(path.span))
            }
            (name, Some(result)) => (name, result),
            (name, None) => {
                if name != FunctionName::Identifier(Name::MAIN) && !self.options.ms_extensions {
                    self.tolerate(|sema| {
                        let advice = sema.advice_for_untyped(path);
                        Diagnostic::error(path.span, format!("'{}' needs a return type", sema.show(name)))
                            .help_if_any(advice)
                    })?;
                }
                (name, Type::INT)
            }
        })
    }

    fn unnamed_prototype(&mut self, scope: ScopeId, signature: &Signature, span: Span) -> Prototype {
        let parameters =
            signature.parameters.iter().map(|&ty| Parameter { name: Name::EMPTY, ty, default: None, span }).collect();
        let scope = self.scopes.add(ScopeKind::Prototype, scope);
        Prototype {
            scope,
            parameters,
            packs: Vec::new(),
            exceptions: ExceptionSpecification::Unspecified,
            constraint: None,
        }
    }

    /// Enters a function into the program, but into no scope.
    pub(in crate::sema) fn add_function(&mut self, head: &Head, owner: Owner) -> FunctionId {
        self.mark(Addressed::Function(self.program.functions.next_key()), head.marks);
        let is_unspecified = head.prototype.exceptions == ExceptionSpecification::Unspecified;
        let mut ty = head.ty;
        let noexcept = match (head.prototype.exceptions, head.name) {
            (ExceptionSpecification::NoexceptIf(range), _) => PendingNoexcept::Condition(range),
            (_, FunctionName::Destructor) if is_unspecified => PendingNoexcept::Implied,
            (_, FunctionName::Operator(Operator::Delete | Operator::DeleteArray)) if is_unspecified => {
                ty = self.with_signature(ty, |signature| signature.is_noexcept = true);
                PendingNoexcept::Known
            }
            _ => PendingNoexcept::Known,
        };
        let prototype = head.prototype.clone();
        self.functions.push(FunctionInfo {
            prototype,
            declared_result: self.program.types.signature(ty).map_or(Type::VOID, |signature| signature.result),
            source: Source::Unknown,
            noexcept,
            is_used: false,
            is_being_defined: false,
            is_unsettled: false,
        });
        self.program.functions.push(Function {
            name: head.name,
            owner,
            ty,
            pattern: None,
            instance: None,
            instantiation: Instantiation::None,
            properties: head.properties,
            access: Access::Public,
            special: None,
            inherited_from: None,
            overrides: Vec::new(),
            asm_label: head.asm_label,
            abi_tags: head.abi_tags.clone(),
            body: None,
            span: head.span,
        })
    }

    /// Adds a function that nobody wrote, as if it were declared in `scope`.
    pub(in crate::sema) fn add_implicit_function(
        &mut self,
        name: FunctionName,
        scope: ScopeId,
        signature: Signature,
        properties: FunctionProperties,
        span: Span,
    ) -> FunctionId {
        let prototype = self.unnamed_prototype(scope, &signature, span);
        let ty = self.program.types.function(signature);
        let head = Head { properties, ..Head::new(name, ty, prototype, span) };
        self.add_function(&head, self.scopes[scope].owner)
    }

    pub(in crate::sema) fn is_noexcept(&mut self, function: FunctionId, span: Span) -> Result<bool> {
        let pending = std::mem::replace(&mut self.functions[function].noexcept, PendingNoexcept::Known);
        if pending != PendingNoexcept::Known {
            let scope = self.functions[function].prototype.scope;
            let is_noexcept = self.instantiating(Subject::Function(function), span, scope, |sema| {
                (sema.context.this, sema.context.acting_for) = (sema.this_type(function), Some(function.into()));
                match pending {
                    PendingNoexcept::Condition(range) => sema.noexcept_condition(range),
                    PendingNoexcept::Implied if sema.is_destructor_of_cxx98(function) => Ok(false),
                    PendingNoexcept::Implied | PendingNoexcept::Known => Ok(sema.implied_noexcept(function)),
                }
            })?;
            self.program[function].ty =
                self.with_signature(self.program[function].ty, |signature| signature.is_noexcept = is_noexcept);
        }
        Ok(self.program.signature(function).is_noexcept)
    }

    /// Before C++11 a destructor may throw, unless it overrides one that may not.
    fn is_destructor_of_cxx98(&self, function: FunctionId) -> bool {
        let function = &self.program[function];
        self.options.standard < 2011
            && function.name == FunctionName::Destructor
            && !function.is(FunctionProperties::DEFAULTED)
            && function.overrides.is_empty()
    }

    /// The type of `*this` in a member function.
    pub(in crate::sema) fn this_type(&self, function: FunctionId) -> Option<Type> {
        let class = self.program[function].this_class()?;
        Some(self.program[class].ty.with(self.program.signature(function).qualifiers))
    }

    /// Finds the type of an `auto` result by analysing the body [dcl.spec.auto].
    pub(in crate::sema) fn deduce_result(&mut self, function: FunctionId, span: Span) -> Result<()> {
        let is_undeduced = |sema: &Self| sema.has_placeholder(sema.program.signature(function).result);
        if is_undeduced(self) {
            self.instantiating(Subject::Function(function), span, self.context.scope, |sema| {
                sema.define_function(function)
            })?;
        }
        match self.functions[function] {
            _ if !is_undeduced(self) => Ok(()),
            FunctionInfo { source: Source::Spent, is_being_defined: false, .. } => Err(Failed),
            _ => fail!(
                self,
                span,
                "'{}' is used before a 'return' tells its 'auto' type",
                self.show(self.program[function].name)
            ),
        }
    }
}
