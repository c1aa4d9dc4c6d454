//! Variable declarations, in every kind of scope [dcl.stc], [basic.def].

use super::Counted;
use super::modifiers::Declaring;
use super::pending::PendingVariable;
use crate::sema::prelude::*;

/// The attributes that mean for a variable what they mean for a function.
const ATTRIBUTES: [(FunctionProperties, VariableProperties); 2] =
    [(FunctionProperties::WEAK, VariableProperties::WEAK), (FunctionProperties::KEEP, VariableProperties::KEEP)];

impl<'a> Sema<'a> {
    pub(in crate::sema) fn variable_declaration(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        written: &tree::InitDeclarator<'a>,
        base: Type,
    ) -> Result<()> {
        let (declarator, initializer) = (&written.declarator, written.initializer);
        let (tree::DeclaratorName::Path(path), Some(name)) = (declarator.name, declarator.identifier()) else {
            fail!(self, declarator.span, "a variable needs a name");
        };
        self.check_modifiers(specifiers, Declaring::Variable)?;
        if let Some(scope) = self.declarator_scope(path)? {
            self.check_enclosed(scope, path.span)?;
            if let ScopeKind::Class(class) = self.scopes[scope].kind {
                self.check_result_access(specifiers, class.into())?;
            }
            return self.in_scope(scope, |sema| sema.define_qualified_variable(specifiers, written, base, name));
        }
        let variable = self.new_variable(specifiers, declarator, base, name)?;
        self.check_variable(variable, specifiers.modifiers, initializer.is_some())?;
        let is_alias = self.program.marks(Addressed::Variable(variable)).alias.is_some();
        let is_definition = initializer.is_some() || !(specifiers.modifiers.contains(Modifiers::EXTERN) || is_alias);
        match self.owner() {
            Owner::Class(class) => self.declare_static_member(class, variable, name, initializer),
            Owner::Function(_) if is_definition => {
                self.declare_unique(name, Entity::Variable(variable))?;
                let init = self.variable_init(variable, initializer);
                let (span, rows) =
                    (specifiers.span.to(declarator.span), self.program.types.element(self.program[variable].ty));
                if rows.is_some_and(|row| self.has_variable_size(row)) {
                    self.define_flattened(variable, init, span)
                } else {
                    self.define_local(variable, init, span)
                }
            }
            Owner::Function(_) if self.is_first_phase() => {
                self.check_conflict(self.target_scope(), name, Entity::Unresolved).map(|_| {
                    self.declare_in(
                        self.target_scope(),
                        FunctionName::Identifier(name.name),
                        Entity::Variable(variable),
                        name.position,
                    )
                })
            }
            Owner::Function(_) | Owner::Namespace(_) => {
                let variable = self.link_variable(variable, name)?;
                if is_definition { self.define_variable(variable, initializer, name.span) } else { Ok(()) }
            }
        }
    }

    /// [dcl.stc], [dcl.constexpr], [basic.start.main]
    fn check_variable(&mut self, variable: VariableId, modifiers: Modifiers, is_initialized: bool) -> Result<()> {
        let Variable { name, owner, ty, storage, span, .. } = self.program[variable];
        let is_extern = modifiers.contains(Modifiers::EXTERN);
        let is_constexpr = |function: FunctionId| {
            self.program[function].is(FunctionProperties::CONSTEXPR)
                && !self.program.is_in_closure(function)
                && (!self.is_templated() || self.is_first_phase())
                && self.options.standard <= 2020
        };
        let problem = match owner {
            Owner::Namespace(NamespaceId::GLOBAL) if name == Name::MAIN => "a global variable cannot be called 'main'",
            _ if is_extern && !is_initialized && modifiers.contains(Modifiers::CONSTEXPR) => {
                "a 'constexpr' variable needs an initialiser"
            }
            Owner::Function(_) if is_extern && is_initialized => "a local 'extern' variable cannot have an initialiser",
            Owner::Function(function) if !is_extern && is_constexpr(function) => match storage {
                Storage::Static | Storage::Thread => "a 'constexpr' function cannot have a static variable",
                _ if self.options.standard > 2017 => return Ok(()),
                _ if !is_initialized && self.element_class(ty).is_none() && !self.is_open(ty) => {
                    "every variable of a 'constexpr' function needs an initialiser"
                }
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        fail!(self, span, "{problem}")
    }

    /// Enters a variable into the program as it is declared, but into no scope.
    pub(in crate::sema) fn new_variable(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        base: Type,
        name: tree::Identifier,
    ) -> Result<VariableId> {
        let modifiers = specifiers.modifiers;
        let storage = self.storage_of(modifiers);
        let attributes = self.attributes(&[specifiers.attributes, declarator.attributes])?;
        self.check_marks(&attributes, storage, name.span)?;
        let base = self.declared_base(base, declarator, attributes.mode)?;
        let mut ty = match storage {
            Storage::Automatic => self.derive_local(base, declarator, name)?,
            _ => self.derive(base, declarator.derivations, declarator.span)?.ty,
        };
        if storage != Storage::Automatic && self.has_variable_size(ty) {
            fail!(self, name.span, "the size of a static array must be a constant");
        }
        if ty.is_void() {
            fail!(self, name.span, "a variable cannot have type 'void'");
        }
        let mut properties = VariableProperties::empty();
        if modifiers.contains(Modifiers::CONSTEXPR) {
            ty = self.program.types.qualify(ty, Qualifiers::CONST);
            properties |= VariableProperties::CONSTEXPR;
        }
        if modifiers.contains(Modifiers::CONSTINIT) {
            if storage == Storage::Automatic || modifiers.contains(Modifiers::CONSTEXPR) {
                fail!(self, name.span, "'constinit' is for a static or thread-local variable that is not 'constexpr'");
            }
            properties |= VariableProperties::CONSTINIT;
        }
        let may_be_constant = storage != Storage::Automatic || ty.is_const() || self.program.types.is_reference(ty);
        properties.set(VariableProperties::DEPENDENT, may_be_constant && self.is_first_phase());
        let (is_member, is_global) =
            (matches!(self.owner(), Owner::Class(_)), matches!(self.owner(), Owner::Namespace(_)));
        let is_private_constant =
            ty.qualifiers() == Qualifiers::CONST && !modifiers.intersects(Modifiers::EXTERN | Modifiers::INLINE);
        properties.set(
            VariableProperties::INLINE,
            modifiers.contains(Modifiers::INLINE) || (is_member && modifiers.contains(Modifiers::CONSTEXPR)),
        );
        properties.set(
            VariableProperties::INTERNAL,
            is_global && (modifiers.contains(Modifiers::STATIC) || is_private_constant),
        );
        for (attribute, property) in ATTRIBUTES {
            properties.set(property, attributes.function.contains(attribute));
        }
        let align = attributes.align.max(self.typedef_align(specifiers, declarator.derivations));
        let variable = self.add_variable(name.name, ty, storage, name.span);
        let entity = &mut self.program[variable];
        (entity.properties, entity.requested_align, entity.asm_label) = (properties, align, attributes.asm_label);
        self.mark(Addressed::Variable(variable), attributes.marks);
        self.constrain_variable(variable, specifiers);
        Ok(variable)
    }

    pub(in crate::sema) fn storage_of(&self, modifiers: Modifiers) -> Storage {
        match self.owner() {
            _ if modifiers.contains(Modifiers::THREAD_LOCAL) => Storage::Thread,
            Owner::Function(_) if !modifiers.intersects(Modifiers::STATIC | Modifiers::EXTERN) => Storage::Automatic,
            _ => Storage::Static,
        }
    }

    pub(in crate::sema) fn add_variable(&mut self, name: Name, ty: Type, storage: Storage, span: Span) -> VariableId {
        let owner = self.owner();
        let is_static_local = matches!((owner, storage), (Owner::Function(_), Storage::Static | Storage::Thread));
        let variable = Variable {
            name,
            owner,
            ty,
            storage,
            properties: VariableProperties::empty(),
            access: Access::Public,
            instance: None,
            instantiation: self.instantiation_here(),
            discriminator: if is_static_local { self.count(Counted::Static(name)) } else { 0 },
            extended_by: None,
            requested_align: None,
            asm_label: None,
            value: None,
            initializer: None,
            span,
        };
        self.program.variables.push(variable)
    }

    /// Declares a variable of a namespace, or finds the one that it declares again.
    fn link_variable(&mut self, variable: VariableId, name: tree::Identifier) -> Result<VariableId> {
        let namespace = self.scopes.enclosing_namespace(self.context.scope);
        let (scope, here, key) =
            (self.scopes.of_namespace(namespace), self.target_scope(), FunctionName::Identifier(name.name));
        self.ask_for_name(key, name.position);
        let earlier = self.variable_in(scope, name.name).or_else(|| match self.declarations.extern_c.get(&name.name) {
            Some(&Entity::Variable(earlier)) if self.context.is_extern_c => Some(earlier),
            _ => None,
        });
        let is_static =
            self.program[variable].is(VariableProperties::INTERNAL) && !self.program[variable].ty.is_const();
        if is_static
            && earlier.is_some_and(|earlier| {
                !self.program[earlier].properties.intersects(VariableProperties::INTERNAL | VariableProperties::DEFINED)
            })
        {
            self.tolerate(|sema| {
                Diagnostic::error(
                    name.span,
                    format!("'{}' was declared 'extern', so it cannot be 'static'", sema.show(name.name)),
                )
            })?;
        }
        let linked = match earlier {
            Some(earlier) => self.merge_variable(earlier, variable).map(|()| earlier)?,
            None => variable,
        };
        let entity = Entity::Variable(linked);
        if earlier.is_none() {
            (self.program[variable].owner, self.program[variable].instantiation) =
                (Owner::Namespace(namespace), Instantiation::None);
            if self.context.is_extern_c && !self.program[variable].is(VariableProperties::INTERNAL) {
                self.program[variable].properties |= VariableProperties::EXTERN_C;
                self.declarations.extern_c.insert(name.name, entity);
            }
        }
        self.check_conflict(scope, name, entity)?;
        self.reveal(scope, key, entity, if here == scope { name.position } else { Declared::HIDDEN });
        if here != scope {
            self.declare_unique(name, entity)?;
        }
        Ok(linked)
    }

    pub(in crate::sema) fn variable_in(&self, scope: ScopeId, name: Name) -> Option<VariableId> {
        self.scopes[scope].get(FunctionName::Identifier(name)).find_map(|declared| match declared.entity {
            Entity::Variable(variable) if !declared.is_using => Some(variable),
            _ => None,
        })
    }

    pub(in crate::sema) fn merge_variable(&mut self, earlier: VariableId, later: VariableId) -> Result<()> {
        let (known, Variable { ty, span, properties, requested_align, asm_label, .. }) =
            (self.declared_variable_type(earlier), self.program[later].clone());
        if self.program[earlier].storage != self.program[later].storage {
            let error = Diagnostic::error(span, "a variable is 'thread_local' in all its declarations or in none");
            return Err(self.report(error.note(self.program[earlier].span, "declared here")));
        }
        let ty = match (self.kind(known), self.kind(ty)) {
            (TypeKind::Array { element, bound }, TypeKind::Array { element: same, bound: other })
                if element == same && (bound == Bound::Unknown || other == Bound::Unknown) =>
            {
                if bound == Bound::Unknown { ty } else { known }
            }
            _ if known == ty || self.has_placeholder(ty) => known,
            _ => {
                return Err(self.reject(|sema| {
                    let message = format!(
                        "'{}' was declared as '{}', not as '{}'",
                        sema.show(earlier),
                        sema.show(known),
                        sema.show(ty)
                    );
                    Diagnostic::error(span, message).note(sema.program[earlier].span, "declared here")
                }));
            }
        };
        let entity = &mut self.program[earlier];
        entity.properties |= properties - VariableProperties::INTERNAL;
        entity.requested_align = entity.requested_align.max(requested_align);
        if ty != known {
            entity.ty = ty;
        }
        entity.asm_label = entity.asm_label.or(asm_label);
        let first = (entity.owner, entity.span);
        let marks = self.program.marked.remove(&Addressed::Variable(later)).unwrap_or_default();
        self.mark_again(Addressed::Variable(earlier), first, marks);
        Ok(())
    }

    fn declare_static_member(
        &mut self,
        class: ClassId,
        variable: VariableId,
        name: tree::Identifier,
        initializer: Option<tree::Initializer<'a>>,
    ) -> Result<()> {
        if let Owner::Function(_) = self.program[class].owner {
            fail!(self, name.span, "a local class cannot have a static data member");
        }
        if self.program[class].name == Name::EMPTY {
            self.tolerate(|_| Diagnostic::error(name.span, "an unnamed class cannot have a static data member"))?;
        }
        (self.program[variable].access, self.program[variable].instantiation) =
            (self.classes[class].access, self.program[class].instantiation);
        self.program[class].static_members.push(variable);
        self.declare_unique(name, Entity::Variable(variable))?;
        let Variable { ty, properties, .. } = self.program[variable];
        let is_definition = properties.contains(VariableProperties::INLINE);
        if initializer.is_none() && !is_definition {
            return Ok(());
        }
        let is_constant = ty.is_const() && self.program.integer_kind(ty).is_some();
        if !is_definition && !is_constant && !self.has_placeholder(ty) && !self.is_open(ty) {
            self.tolerate(|sema| {
                Diagnostic::error(
                    name.span,
                    format!("the static member '{}' cannot be initialised inside its class", sema.show(name.name)),
                )
                .help("define it outside the class, or declare it 'inline' or 'constexpr'")
            })?;
        }
        self.postpone_variable(variable, PendingVariable { initializer, scope: self.context.scope, is_definition })
    }

    /// `int Counter::total = 0;`, analysed in the scope of `Counter`.
    pub(in crate::sema) fn define_qualified_variable(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        written: &tree::InitDeclarator<'a>,
        base: Type,
        name: tree::Identifier,
    ) -> Result<()> {
        let Some(variable) = self.variable_in(self.target_scope(), name.name) else {
            fail!(
                self,
                name.span,
                "'{}' has no static data member '{}'",
                self.program.owner_text(self.owner()),
                self.show(name.name)
            );
        };
        if specifiers.modifiers.contains(Modifiers::STATIC) {
            self.tolerate(|_| Diagnostic::error(specifiers.span, "'static' is written only inside the class"))?;
        }
        // A constexpr member is already a definition, and may be declared again [depr.static_constexpr].
        if self.program[variable].is(VariableProperties::CONSTEXPR | VariableProperties::INLINE)
            && written.initializer.is_none()
        {
            return Ok(());
        }
        if written.initializer.is_some() && self.program[variable].value.is_some() {
            return Err(self.reject_redefinition(name.span, self.program[variable].span));
        }
        let redeclared = self.new_variable(specifiers, &written.declarator, base, name)?;
        self.program[redeclared]
            .properties
            .set(VariableProperties::INLINE, specifiers.modifiers.contains(Modifiers::INLINE));
        self.merge_variable(variable, redeclared)?;
        self.run_pending_initializer(variable)?;
        self.define_variable(variable, written.initializer, name.span)
    }
}
