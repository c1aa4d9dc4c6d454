//! Class definitions [class].

pub(super) mod access;
mod comparisons;
mod complete;
mod friend;
pub(super) mod hierarchy;
mod implicit;
mod meaning;
mod member;
pub(super) mod member_initializers;
mod overriding;
mod restrictions;
mod study;
mod synthesize;

pub(super) use self::complete::Specials;
use super::declare::Counted;
use super::lookup::FiledMembers;
use super::prelude::*;
use super::report::Subject;

/// What analysis knows of a class beyond the program.
pub(super) struct ClassInfo<'a> {
    pub scope: ScopeId,
    /// A member class of an instance is defined only when it must be complete [temp.inst].
    pub pending: Option<&'a tree::ClassSpecifier<'a>>,
    /// For an instance, what the parameters of the chosen template or partial specialization are bound to.
    pub bindings: Option<Arguments>,
    pub is_being_defined: bool,
    pub has_errors: bool,
    /// It is defined inside `extern "C"`, where the habits of C are tolerated.
    pub has_c_linkage: bool,
    /// The access of the members being declared.
    pub access: Access,
    /// The bodies that wait for the outermost class to be complete [class.mem].
    pub waiting_bodies: Vec<FunctionId>,
    /// Every base, direct or not, each with whether it is a virtual base.
    pub all_bases: Vec<(ClassId, bool)>,
    /// The length of its longest chain of bases.
    pub inheritance_depth: u32,
    pub dependent_bases: Vec<ClassId>,
    /// In a pattern, the bases that only an instance can tell.
    pub unknown_bases: Vec<Type>,
    /// It is a pattern whose closing brace has been reached. A pattern is never complete.
    pub is_finished_pattern: bool,
    pub inherits_constructors_of: Vec<ClassId>,
    pub inheriting_constructors: Vec<(FunctionId, FunctionId)>,
    pub conversions: Vec<(FunctionName, Declared)>,
    pub friend_functions: Vec<(FunctionName, Entity)>,
    /// The object through which the members of an anonymous union are reached.
    pub holder: Option<Entity>,
    pub specials: Specials,
    pub filed: FiledMembers,
}

impl ClassInfo<'_> {
    pub fn has_unknown_bases(&self) -> bool {
        !self.unknown_bases.is_empty()
    }
}

impl<'a> Sema<'a> {
    /// `is_alone` if nothing else is declared, as in `struct Node;`.
    pub(super) fn class_specifier(&mut self, specifier: &'a tree::ClassSpecifier<'a>, is_alone: bool) -> Result<Type> {
        let class = match specifier.name {
            None => self.add_class(Name::EMPTY, specifier.key, self.context.scope, specifier.span),
            Some(path) if specifier.body.is_none() && !is_alone => {
                return self.elaborated_class(specifier, path, path.position);
            }
            Some(path) => match path.last_identifier().filter(|_| path.as_identifier().is_some()) {
                Some(name) => self.find_or_declare_class(self.target_scope(), specifier.key, name, name.position)?,
                None => {
                    let ty = self.without_access_checks(|sema| sema.named_type(path, Filter::Scopes))?;
                    let Some(class) = self.class_of(ty) else {
                        fail!(self, path.span, "'{}' is not a class", self.show(ty))
                    };
                    if path.last.arguments.is_some() && specifier.body.is_some() {
                        fail!(self, path.span, "a specialization needs 'template <>' before it");
                    }
                    if specifier.body.is_some()
                        && let Some(outer) = self.scopes[self.classes[class].scope].parent
                    {
                        self.check_enclosed(outer, path.span)?;
                    }
                    class
                }
            },
        };
        if specifier.body.is_some() {
            let is_lazy = specifier.name.is_some()
                && self.is_templated()
                && !self.is_first_phase()
                && matches!(self.owner(), Owner::Class(_));
            if is_lazy || (self.may_define_later(specifier) && !self.is_defined(class)) {
                self.classes[class].pending = Some(specifier);
            } else {
                self.define_class(class, specifier)?;
            }
        } else if !specifier.attributes.is_empty() && !self.program[class].is_complete() {
            self.class_attributes(class, specifier)?;
        }
        Ok(self.program[class].ty)
    }

    /// `struct X` within another declaration, which declares `X` from `position` if it is unknown [basic.scope.pdecl].
    fn elaborated_class(
        &mut self,
        specifier: &tree::ClassSpecifier<'a>,
        path: &tree::Path<'a>,
        position: u32,
    ) -> Result<Type> {
        match path.last_identifier().filter(|_| path.as_identifier().is_some()) {
            Some(name) if self.lookup_path(path, Filter::Scopes)?.is_empty() => {
                let is_outside_classes = |&scope: &ScopeId| {
                    matches!(
                        self.scopes[scope].kind,
                        ScopeKind::Namespace(_) | ScopeKind::Block | ScopeKind::Function(_)
                    )
                };
                let scope =
                    self.scopes.outwards(self.context.scope).find(is_outside_classes).unwrap_or(self.context.scope);
                let class = self.find_or_declare_class(scope, specifier.key, name, position)?;
                Ok(self.program[class].ty)
            }
            _ => {
                let ty = self.elaborated_type(path)?;
                self.check_class_key(ty, specifier.key, path.span).map(|()| ty)
            }
        }
    }

    fn find_or_declare_class(
        &mut self,
        scope: ScopeId,
        key: ClassKey,
        name: tree::Identifier,
        position: u32,
    ) -> Result<ClassId> {
        let lookup_name = FunctionName::Identifier(name.name);
        self.ask_before_declaring(scope, lookup_name, name.position);
        if let Some(class) = self.tag_in(scope, name.name).and_then(|ty| self.class_of(ty)) {
            self.check_class_key(self.program[class].ty, key, name.span)?;
            let access = self.declared_in(scope, Entity::Poisoned, 0).access;
            if self.scopes[scope]
                .get(lookup_name)
                .any(|earlier| earlier.entity == Entity::Tag(self.program[class].ty) && earlier.access != access)
                && self.scopes[scope].kind != ScopeKind::Class(class)
            {
                fail!(self, name.span, "'{}' was first declared with another access", self.show(class));
            }
            self.reveal(scope, lookup_name, Entity::Tag(self.program[class].ty), position);
            return Ok(class);
        }
        let class = self.add_class(name.name, key, scope, name.span);
        let entity = Entity::Tag(self.program[class].ty);
        self.check_conflict(scope, name, entity)?;
        self.declare_in(scope, lookup_name, entity, position);
        Ok(class)
    }

    /// Enters an incomplete class into the program, as if it were declared in `outer`.
    pub(super) fn add_class(&mut self, name: Name, key: ClassKey, outer: ScopeId, span: Span) -> ClassId {
        self.add_numbered_class(name, key, outer, span, Counted::Type(name))
    }

    pub(super) fn add_numbered_class(
        &mut self,
        name: Name,
        key: ClassKey,
        outer: ScopeId,
        span: Span,
        counted: Counted,
    ) -> ClassId {
        let (discriminator, owner) = self.in_scope(outer, |sema| (sema.count(counted), sema.owner()));
        let class = self.program.classes.next_key();
        let ty = self.program.types.declare(TypeKind::Class(class), self.scopes[outer].first_phase.is_some());
        let instantiation = match owner {
            Owner::Class(outer) => self.program[outer].instantiation,
            _ if self.scopes[outer].is_templated => Instantiation::Implicit,
            _ => Instantiation::None,
        };
        self.program.classes.push(Class {
            name,
            owner,
            key,
            ty,
            span,
            instance: None,
            instantiation,
            discriminator,
            abi_tags: Vec::new(),
            bases: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            static_members: Vec::new(),
            destructor: None,
            closure: None,
            properties: ClassProperties::empty(),
            requested_align: None,
            max_field_align: None,
            layout: None,
        });
        self.classes.push(ClassInfo {
            scope: self.scopes.add(ScopeKind::Class(class), outer),
            pending: None,
            bindings: None,
            is_being_defined: false,
            has_errors: false,
            has_c_linkage: self.context.is_extern_c,
            access: Access::Public,
            waiting_bodies: Vec::new(),
            all_bases: Vec::new(),
            inheritance_depth: 0,
            dependent_bases: Vec::new(),
            unknown_bases: Vec::new(),
            is_finished_pattern: false,
            inherits_constructors_of: Vec::new(),
            inheriting_constructors: Vec::new(),
            conversions: Vec::new(),
            friend_functions: Vec::new(),
            holder: None,
            specials: Specials::empty(),
            filed: FiledMembers::default(),
        })
    }

    pub(super) fn is_defined(&self, class: ClassId) -> bool {
        self.has_definition(class) || self.is_waiting(class)
    }

    pub(super) fn define_class(&mut self, class: ClassId, specifier: &tree::ClassSpecifier<'a>) -> Result<()> {
        let (body, span) =
            (specifier.body.unwrap_or_default(), specifier.name.map_or(specifier.span, |path| path.last.span));
        if self.is_defined(class) {
            return Err(self.reject_redefinition(span, self.program[class].span));
        }
        let (scope, name, ty) = (self.classes[class].scope, self.program[class].name, self.program[class].ty);
        (self.program[class].key, self.program[class].span) = (specifier.key, span);
        self.program[class].max_field_align = self.tokens.pack_at(body.start as usize).map(u64::from);
        self.program[class].properties.set(ClassProperties::FINAL, specifier.is_final);
        self.classes[class].is_being_defined = true;
        if name != Name::EMPTY {
            self.declare_in(scope, FunctionName::Identifier(name), Entity::Tag(ty), 0);
        }
        self.classes[class].access = if specifier.key == ClassKey::Class { Access::Private } else { Access::Public };
        self.apart(self.scopes[scope].parent.unwrap_or(scope), self.context.point, |sema| {
            sema.context.acting_for = Some(class.into());
            let head = sema.class_attributes(class, specifier).and_then(|()| sema.base_clause(class, specifier.bases));
            sema.classes[class].has_errors = head.is_err();
            sema.program[class].properties.set(ClassProperties::LACKS_MEMBERS, head.is_err());
            sema.in_scope(scope, |sema| {
                sema.member_declarations(class, body);
                sema.declare_supplement(class);
            });
            let _ = sema.check_members(class);
            if sema.is_pattern(class) { sema.finish_pattern(class) } else { sema.complete_class(class) }
        });
        self.define_waiting_bodies(class);
        self.check_waiting_parts(class);
        Ok(())
    }

    /// Goes on past errors.
    fn member_declarations(&mut self, class: ClassId, mut body: TokenRange) {
        let may_file = self.may_file_members(class, body);
        while !body.is_empty() && !self.has_given_up() {
            if !(may_file && self.file_member(class, &mut body)) {
                self.member_declaration(class, &mut body);
            }
        }
    }

    /// Analyses the first declaration of `range`, and moves past it.
    pub(super) fn member_declaration(&mut self, class: ClassId, range: &mut TokenRange) {
        let parsed = self.parse_declaration(range, Some(self.program[class].name));
        if parsed.and_then(|declaration| self.declaration(declaration)).is_err() {
            self.classes[class].has_errors = true;
            self.program[class].properties |= ClassProperties::LACKS_MEMBERS;
        }
    }

    /// Gives a class of libstdc++ the members that a later standard has added.
    fn declare_supplement(&mut self, class: ClassId) {
        let Some(members) = self.tokens.supplement_of(self.program[class].name) else { return };
        let Owner::Namespace(mut namespace) = self.program[class].owner else { return };
        while self.program[namespace].is_inline {
            namespace = self.program[namespace].parent.unwrap_or(NamespaceId::GLOBAL);
        }
        let Class { name, span, .. } = self.program[class];
        if !span.is_users() && (namespace == NamespaceId::STD || self.program.names.text(name).starts_with("__")) {
            self.member_declarations(class, TokenRange { start: members.start, end: members.end });
        }
    }

    fn class_attributes(&mut self, class: ClassId, specifier: &tree::ClassSpecifier<'a>) -> Result<()> {
        let attributes = self.attributes(&[specifier.attributes])?;
        self.note_aliasing(self.program[class].ty, specifier.attributes);
        self.set_visibility(class, attributes.marks.visibility);
        let entity = &mut self.program[class];
        entity.properties.set(ClassProperties::PACKED, attributes.is_packed);
        entity.properties.set(ClassProperties::MICROSOFT_BIT_FIELDS, attributes.is_ms_struct);
        entity.requested_align = entity.requested_align.max(attributes.align);
        if !attributes.abi_tags.is_empty() {
            entity.abi_tags = attributes.abi_tags;
        }
        Ok(())
    }

    /// Whether the user's function has a body that is not there until a class around it is complete [class.mem].
    pub(super) fn waits_for_its_class(&self, function: FunctionId) -> bool {
        let holds_it = |scope| matches!(self.scopes[scope].kind, ScopeKind::Class(class) if self.classes[class].waiting_bodies.contains(&function));
        self.program[function].span.is_users()
            && self.scopes.outwards(self.functions[function].prototype.scope).any(holds_it)
    }

    fn define_waiting_bodies(&mut self, class: ClassId) {
        let waiting = std::mem::take(&mut self.classes[class].waiting_bodies);
        match self.program[class].owner {
            Owner::Class(outer) if self.classes[outer].is_being_defined => {
                self.classes[outer].waiting_bodies.extend(waiting)
            }
            _ => waiting.into_iter().for_each(|function| _ = self.define_function(function)),
        }
    }

    /// Defines the class, if a template or a system header has its definition.
    pub(super) fn try_complete(&mut self, class: ClassId, span: Span) {
        let is_settled = |sema: &Self| {
            sema.program[class].is_complete() || sema.classes[class].is_being_defined || sema.classes[class].has_errors
        };
        if is_settled(self) {
            return;
        }
        if self.is_pattern(class) {
            return;
        }
        self.prepare_completion(class, span);
        if is_settled(self) || (self.program[class].instantiation == Instantiation::None && !self.is_waiting(class)) {
            return;
        }
        let (is_waiting, info) = (self.is_waiting(class), &self.classes[class]);
        let completed = self.instantiating(Subject::Class(class), span, info.scope, |sema| {
            match sema.classes[class].pending.take() {
                Some(specifier) if is_waiting => {
                    sema.where_it_stands(specifier.body, |sema| sema.define_class(class, specifier))
                }
                Some(specifier) => sema.define_class(class, specifier),
                None => sema.instantiate_class(class),
            }
        });
        self.classes[class].has_errors |= completed.is_err();
    }

    fn has_definition(&self, class: ClassId) -> bool {
        self.program[class].is_complete()
            || self.classes[class].is_being_defined
            || self.classes[class].is_finished_pattern
    }

    /// Members can be looked up in a class that is complete or being defined.
    pub(super) fn require_members(&mut self, class: ClassId, span: Span) -> Result<()> {
        if self.has_definition(class) {
            return Ok(());
        }
        self.require_complete(self.program[class].ty, span)
    }
}
