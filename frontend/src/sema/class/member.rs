//! Data members and member functions [class.mem].

use crate::sema::declare::function::Head;
use crate::sema::declare::modifiers::Declaring;
use crate::sema::prelude::*;
use crate::syntax::tree::{Definition, Initializer};

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_field(
        &mut self,
        class: ClassId,
        specifiers: &tree::Specifiers<'a>,
        written: &tree::InitDeclarator<'a>,
        base: Type,
    ) -> Result<()> {
        let declarator = &written.declarator;
        let identifier = declarator.identifier();
        let span = identifier.map_or(specifiers.span, |name| name.span);
        let attributes = self.attributes(&[specifiers.attributes, declarator.attributes])?;
        let base = self.declared_base(base, declarator, attributes.mode)?;
        let ty = self.derive(base, declarator.derivations, declarator.span)?.ty;
        if self.has_placeholder(ty)
            || specifiers.modifiers.intersects(Modifiers::CONSTEXPR | Modifiers::INLINE | Modifiers::THREAD_LOCAL)
        {
            fail!(self, span, "only a static data member can be 'auto', 'constexpr', 'inline' or 'thread_local'");
        }
        self.check_modifiers(specifiers, Declaring::Field)?;
        if let tree::DeclaratorName::Path(path) = declarator.name
            && path.is_qualified()
        {
            self.reject_extra_qualifier(path)?;
        }
        if identifier.is_none() && written.bit_width.is_none() {
            fail!(self, declarator.span, "a data member needs an identifier for its name");
        }
        if !self.variable_bounds(ty).is_empty() {
            fail!(self, span, "the size of an array member must be a constant");
        }
        let is_flexible = self.program.types.is_unbounded_array(ty);
        self.require_object_type(self.program.types.element(ty).filter(|_| is_flexible).unwrap_or(ty), span)?;
        if is_flexible && written.initializer.is_some() {
            fail!(self, span, "an array member needs a size, even with an initialiser");
        }
        let is_mutable = specifiers.modifiers.contains(Modifiers::MUTABLE);
        if is_mutable && (ty.is_const() || self.program.types.is_reference(ty)) {
            fail!(self, span, "a 'mutable' member cannot be const or a reference");
        }
        let bit_width = written.bit_width.map(|width| self.bit_width(width, ty, identifier.is_some())).transpose()?;
        let field = self.add_field(class, identifier.map_or(Name::EMPTY, |name| name.name), ty, span);
        let entity = &mut self.program[field];
        (entity.bit_width, entity.is_mutable, entity.requested_align) = (bit_width, is_mutable, attributes.align);
        (entity.is_packed, entity.has_no_unique_address) = (attributes.is_packed, attributes.has_no_unique_address);
        if let Some(align) = self.typedef_align(specifiers, declarator.derivations) {
            self.align_by_typedef(field, align)?;
        }
        if let Some(initializer) = written.initializer {
            self.declarations.field_defaults.insert(field, initializer);
        }
        identifier.map_or(Ok(()), |name| self.declare_unique(name, Entity::Field(field)))?;
        if self.is_first_phase() { self.check_open_field(field, written.initializer) } else { Ok(()) }
    }

    /// A typedef's alignment replaces the type's own, but yields to `packed`.
    fn align_by_typedef(&mut self, field: FieldId, align: u64) -> Result<()> {
        let Field { class, bit_width, is_packed, requested_align, span, .. } = self.program[field];
        if bit_width.is_some() {
            fail!(self, span, "a bit-field of a typedef with an alignment is not supported");
        }
        if !is_packed && !self.program[class].is(ClassProperties::PACKED) {
            let entity = &mut self.program[field];
            (entity.is_packed, entity.requested_align) = (true, requested_align.max(Some(align)));
        }
        Ok(())
    }

    fn bit_width(&mut self, written: &'a tree::Expr<'a>, ty: Type, is_named: bool) -> Result<u32> {
        if self.program.integer_kind(ty).is_none() && !self.is_open(ty) {
            fail!(self, written.span, "a bit-field needs an integral or enumeration type, not '{}'", self.show(ty));
        }
        let width = self.integer_constant(written, "the width of a bit-field")?;
        match u32::try_from(width) {
            Ok(width) if width > 0 || !is_named => Ok(width),
            _ => fail!(self, written.span, "this bit-field cannot be {width} bits wide"),
        }
    }

    pub(in crate::sema) fn add_field(&mut self, class: ClassId, name: Name, ty: Type, span: Span) -> FieldId {
        let field = self.program.fields.push(Field {
            name,
            class,
            index: self.program.classes[class].fields.len() as u32,
            ty,
            access: self.classes[class].access,
            bit_width: None,
            requested_align: None,
            is_mutable: false,
            is_packed: false,
            has_no_unique_address: false,
            span,
        });
        self.program[class].fields.push(field);
        field
    }

    /// `union { int a; char b; };` is an unnamed object whose members belong to the enclosing scope [class.union.anon].
    pub(in crate::sema) fn declare_anonymous_class(
        &mut self,
        ty: Type,
        specifiers: &tree::Specifiers<'a>,
    ) -> Result<()> {
        let (Some(class), span) = (self.class_of(ty), specifiers.span) else { return Ok(()) };
        let checked = self.check_anonymous_class(class, specifiers);
        self.program[class].properties |= ClassProperties::ANONYMOUS;
        if self.program[class].is_union() {
            self.program[class].properties |= ClassProperties::TRIVIAL_DESTRUCTOR;
        }
        let members: Vec<_> = self.scopes[self.classes[class].scope].all().collect();
        let holder = match self.owner() {
            Owner::Class(outer) => Entity::Field(self.add_field(outer, Name::EMPTY, ty, span)),
            Owner::Function(_) | Owner::Namespace(_) => {
                let first_name =
                    self.program[class].fields.first().map_or(Name::EMPTY, |&field| self.program[field].name);
                let variable = self.add_variable(first_name, ty, self.storage_of(specifiers.modifiers), span);
                self.program[variable]
                    .properties
                    .set(VariableProperties::INTERNAL, specifiers.modifiers.contains(Modifiers::STATIC));
                self.define_local(variable, Ok(Init::Default), span)?;
                Entity::Variable(variable)
            }
        };
        self.classes[class].holder = Some(holder);
        for (name, declared) in members {
            if let (FunctionName::Identifier(name), Entity::Field(field)) = (name, declared.entity) {
                self.declare_unique(
                    tree::Identifier { name, position: 0, span: self.program[field].span },
                    declared.entity,
                )?;
            }
        }
        checked
    }

    /// The fields that lead from the nearest class that is not anonymous to this one, which comes last.
    pub(in crate::sema) fn field_chain(&self, field: FieldId) -> Vec<FieldId> {
        let holder = |field: &FieldId| {
            if let Some(Entity::Field(holder)) = self.classes[self.program[*field].class].holder {
                Some(holder)
            } else {
                None
            }
        };
        let mut chain: Vec<_> = std::iter::successors(Some(field), holder).collect();
        chain.reverse();
        chain
    }

    /// The anonymous union or struct that a field stands for.
    pub(in crate::sema) fn anonymous_class(&self, field: FieldId) -> Option<ClassId> {
        self.class_of(self.program[field].ty).filter(|&class| self.program[class].is(ClassProperties::ANONYMOUS))
    }

    /// Whether a field, or a member of the anonymous class that it stands for, has a default initialiser.
    pub(in crate::sema) fn holds_default(&self, field: FieldId) -> bool {
        self.declarations.field_defaults.contains_key(&field)
            || self
                .anonymous_class(field)
                .is_some_and(|inner| self.program[inner].fields.iter().any(|&it| self.holds_default(it)))
    }

    pub(in crate::sema) fn is_padding_field(&self, field: FieldId) -> bool {
        self.program[field].name == Name::EMPTY && self.program[field].bit_width.is_some()
    }

    pub(in crate::sema) fn declare_method(
        &mut self,
        class: ClassId,
        head: &Head,
        declarator: &tree::Declarator<'a>,
        definition: Option<Definition>,
        initializer: Option<Initializer<'a>>,
    ) -> Result<FunctionId> {
        let scope = self.classes[class].scope;
        self.check_method(class, head)?;
        if let Some(earlier) = self.matching_function(scope, head) {
            return Err(self.reject(|sema| {
                Diagnostic::error(head.span, format!("'{}' is already declared", sema.show(earlier)))
                    .note(sema.program[earlier].span, "the first one is here")
                    .help("overloads must differ in their parameters, or in 'const'")
            }));
        }
        self.check_overloadable(scope, head)?;
        let function = self.add_function(head, Owner::Class(class));
        if let Some(name) = declarator.identifier().filter(|_| head.name != FunctionName::Constructor) {
            self.check_conflict(scope, name, Entity::Function(function))?;
        }
        if definition.is_some() {
            self.program[function].properties |= FunctionProperties::INLINE;
        }
        self.add_method(class, function);
        // A filed member that is read later must not take this one for the type that it named.
        if let Some(name) = declarator.identifier().filter(|_| head.span.is_system())
            && let Some(declared) = self.scopes[scope].find_mut(head.name, Entity::Function(function))
        {
            declared.position = name.position;
        }
        self.program[function].properties.set(FunctionProperties::DELETED, definition == Some(Definition::Delete));
        // What a member overrides can depend on the bases and on its own type.
        if !self.is_first_phase() {
            self.link_overridden(class, function, declarator.is_override)?;
        }
        if let Some(initializer) = initializer {
            self.make_pure(function, initializer)?;
        }
        self.check_default_arguments(function)?;
        Ok(function)
    }

    pub(in crate::sema) fn add_method(&mut self, class: ClassId, function: FunctionId) {
        let (special, name) = (self.special_kind(class, function), self.program[function].name);
        let instantiation = match self.program[class].instantiation {
            Instantiation::Extern
                if self.program[function].properties.intersects(FunctionProperties::DEFINED_BY_EACH_USER) =>
            {
                Instantiation::Implicit
            }
            Instantiation::Explicit => Instantiation::Implicit,
            instantiation => instantiation,
        };
        let entity = &mut self.program[function];
        (entity.access, entity.special, entity.instantiation) = (self.classes[class].access, special, instantiation);
        self.program[class].methods.push(function);
        if name == FunctionName::Destructor {
            self.program[class].destructor = Some(function);
        }
        self.declare_in(self.classes[class].scope, name, Entity::Function(function), 0);
    }

    /// With the same parameters, neither of two members may be static, and both or neither have `&` [over.load].
    fn check_overloadable(&mut self, scope: ScopeId, head: &Head) -> Result<()> {
        let Some(own) = self.program.types.signature(head.ty).filter(|_| !head.span.is_system()) else { return Ok(()) };
        let clash = self.scopes[scope].get(head.name).filter(|declared| !declared.is_using).find_map(|declared| {
            let Entity::Function(earlier) = declared.entity else { return None };
            let other = self.program.signature(earlier);
            let is_static = (self.program[earlier].properties | head.properties).contains(FunctionProperties::STATIC);
            let problem = match (own.ref_qualifier == RefQualifier::None, other.ref_qualifier == RefQualifier::None) {
                _ if (&own.parameters, own.is_variadic) != (&other.parameters, other.is_variadic) => return None,
                _ if !self.has_same_constraint(earlier, &head.prototype) => return None,
                _ if is_static => "cannot be overloaded on 'static' alone",
                (true, false) | (false, true) => "and this overload must both have '&' or '&&', or neither",
                _ => return None,
            };
            Some((earlier, problem))
        });
        clash.map_or(Ok(()), |(earlier, problem)| Err(self.reject(|sema| sema.disagreement(earlier, head, problem))))
    }

    pub(in crate::sema) fn check_method(&mut self, class: ClassId, head: &Head) -> Result<()> {
        let (is_static, is_virtual) = (
            head.properties.contains(FunctionProperties::STATIC),
            head.properties.contains(FunctionProperties::VIRTUAL),
        );
        let (is_qualified, parameters) = (self.is_qualified_function(head.ty), &head.prototype.parameters);
        let is_constexpr = head.properties.contains(FunctionProperties::CONSTEXPR) && self.options.standard <= 2017;
        let is_deduced =
            self.program.types.signature(head.ty).is_some_and(|signature| self.has_placeholder(signature.result));
        let has_parameters =
            !parameters.is_empty() || self.program.types.signature(head.ty).is_some_and(|it| it.is_variadic);
        let takes_own_class = matches!(parameters[..], [only] if only.ty.unqualified() == self.program[class].ty);
        let problem = match head.name {
            FunctionName::Destructor if head.properties.contains(FunctionProperties::CONSTEVAL) => {
                "a destructor cannot be 'consteval'"
            }
            FunctionName::Constructor if is_virtual => {
                "a constructor cannot be 'virtual': the object has no vptr until it has run"
            }
            FunctionName::Constructor if is_static || is_qualified => "a constructor cannot be 'static' or 'const'",
            FunctionName::Constructor if takes_own_class => {
                let name = self.show(self.program[class].name);
                fail_with_help!(
                    self,
                    head.span,
                    "a copy constructor must take a reference: passing by value would call it again",
                    format!("write '{name}(const {name} &)'")
                )
            }
            FunctionName::Destructor if is_static || is_qualified => "a destructor cannot be 'static' or 'const'",
            FunctionName::Destructor if has_parameters => "a destructor cannot have parameters",
            FunctionName::Conversion(_)
                if head.properties.contains(FunctionProperties::EXPLICIT_OBJECT) && parameters.len() == 1 =>
            {
                return Ok(());
            }
            FunctionName::Conversion(_) if has_parameters => "a conversion function cannot have parameters",
            FunctionName::Constructor if is_constexpr && self.has_virtual_bases(class) && !self.is_templated() => {
                "a class with a virtual base cannot have a 'constexpr' constructor"
            }
            FunctionName::Destructor if is_constexpr => "a 'constexpr' destructor needs -std=c++20",
            FunctionName::Conversion(_) if is_static => "a conversion function cannot be 'static'",
            FunctionName::Identifier(_) | FunctionName::Operator(_) | FunctionName::Destructor
                if head.properties.contains(FunctionProperties::EXPLICIT) =>
            {
                "only a constructor or a conversion function can be 'explicit'"
            }
            _ if is_virtual && is_deduced => "a virtual function cannot deduce its return type",
            _ if is_static && (is_virtual || is_qualified) => {
                "a static member function has no 'this', so it cannot be 'virtual' or 'const'"
            }
            _ if is_virtual && self.program[class].is_union() => "a union cannot have virtual functions",
            _ => return self.check_operator(head, true),
        };
        fail!(self, head.span, "{problem}")
    }

    fn make_pure(&mut self, function: FunctionId, initializer: Initializer<'a>) -> Result<()> {
        let span = self.program[function].span;
        let is_zero = match self.undefer(initializer)? {
            Initializer::Copy(&tree::Expr { kind: tree::ExprKind::Number(spelling), .. }) => {
                self.tokens.spelling(spelling) == b"0"
            }
            _ => false,
        };
        if !is_zero {
            fail!(self, span, "only '= 0', '= default' or '= delete' can follow a function");
        }
        if !self.program[function].is(FunctionProperties::VIRTUAL) && !self.is_first_phase() {
            fail_with_help!(self, span, "only a virtual function can be pure", "write 'virtual' before it");
        }
        self.program[function].properties |= FunctionProperties::PURE;
        Ok(())
    }

    /// [class.default.ctor], [class.copy.ctor], [class.copy.assign]
    fn special_kind(&self, class: ClassId, function: FunctionId) -> Option<SpecialMember> {
        let has_object = self.program[function].is(FunctionProperties::EXPLICIT_OBJECT);
        let parameters = &self.functions[function].prototype.parameters[usize::from(has_object)..];
        let are_optional = |from: usize| parameters.iter().skip(from).all(|parameter| parameter.default.is_some());
        let first = parameters.first().map(|parameter| parameter.ty);
        let source = first
            .filter(|&ty| self.class_of(self.program.types.without_reference(ty)) == Some(class))
            .map(|ty| self.kind(ty));
        Some(match (self.program[function].name, source) {
            (FunctionName::Destructor, _) => SpecialMember::Destructor,
            (FunctionName::Constructor, Some(TypeKind::LvalueReference(_))) if are_optional(1) => {
                SpecialMember::CopyConstructor
            }
            (FunctionName::Constructor, Some(TypeKind::RvalueReference(_))) if are_optional(1) => {
                SpecialMember::MoveConstructor
            }
            (FunctionName::Constructor, _) if are_optional(0) => SpecialMember::DefaultConstructor,
            (FunctionName::Operator(Operator::Assign), Some(TypeKind::RvalueReference(_))) => {
                SpecialMember::MoveAssignment
            }
            (FunctionName::Operator(Operator::Assign), Some(_)) => SpecialMember::CopyAssignment,
            _ => return None,
        })
    }
}
