//! Name lookup [basic.lookup].

mod argument_dependent;
mod directives;
mod filed_members;
mod index;
mod member;
mod missing;
mod path;

use smallvec::SmallVec;

pub(super) use self::directives::Directives;
pub(super) use self::filed_members::FiledMembers;
pub(super) use self::index::Index;
use super::prelude::*;
use super::scope::Key;
use crate::syntax::oracle::NameClass;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filter {
    Any,
    /// Before `::`, after `struct`, and in a base clause: types, their templates and namespaces.
    Scopes,
    /// For an operator expression, which ignores member functions [over.match.oper].
    NonMembers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Qualifier {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum(EnumId),
    Dependent(Type),
}

/// Nothing, one entity, or an overload set.
#[derive(Clone, Default)]
pub(super) struct Found {
    pub members: SmallVec<[Declared; 1]>,
    /// The class in which the search began [class.access.base].
    pub naming_class: Option<ClassId>,
    /// It is declared in a block, other than by `using`, which rules out ADL.
    pub is_local: bool,
}

impl Found {
    pub fn entity(&self) -> Option<Entity> {
        self.members.first().map(|member| member.entity)
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether a call of this unqualified name also looks among its arguments' namespaces [basic.lookup.argdep].
    pub fn allows_adl(&self) -> bool {
        self.naming_class.is_none() && !self.is_local && self.entity().is_none_or(Entity::is_function)
    }

    pub fn add(&mut self, declared: Declared) {
        if !self.members.iter().any(|member| member.entity == declared.entity) {
            self.members.push(declared);
        }
    }
}

impl Sema<'_> {
    /// `::name`, wherever it is declared.
    pub(super) fn lookup_global(&mut self, name: FunctionName, span: Span) -> Result<Found> {
        self.lookup_in(Some(Qualifier::Namespace(NamespaceId::GLOBAL)), name, Declared::ANYWHERE, Filter::Any, span)
    }

    /// Looks a name up in the qualifier or, without one, outwards from the present scope.
    pub(super) fn lookup_in(
        &mut self,
        qualifier: Option<Qualifier>,
        name: FunctionName,
        position: u32,
        filter: Filter,
        span: Span,
    ) -> Result<Found> {
        let mut found = Found::default();
        match qualifier {
            None if filter == Filter::Any => {
                return self
                    .lookup_unqualified(name, position, filter, span)
                    .inspect(|found| self.note_use_in_class(name, found, span));
            }
            None => return self.lookup_unqualified(name, position, filter, span),
            Some(Qualifier::Class(class)) => {
                self.require_members(class, span)?;
                return self.lookup_member(class, name, filter, span);
            }
            Some(Qualifier::Namespace(namespace)) => {
                self.ask_for_name(name, position);
                found = self.search_namespace(namespace, name, position, filter);
            }
            Some(Qualifier::Enum(id)) => {
                self.ask_for_name(FunctionName::Identifier(self.program[id].name), position);
                self.find_member_enum_definition(id)?;
                self.search_scope(self.scopes.enums[id], name, Declared::ANYWHERE, filter, &mut found)
            }
            Some(Qualifier::Dependent(_)) => {}
        }
        self.require_unambiguous(found, name, span)
    }

    fn lookup_unqualified(&mut self, name: FunctionName, position: u32, filter: Filter, span: Span) -> Result<Found> {
        let mut with_directives = SmallVec::<[ScopeId; 4]>::new();
        let (key, mut next) = (Key::from(name), Some(self.context.scope));
        let (mut found, mut later) = (Found::default(), None);
        let mut is_in_declaration = self.context.this.is_none() && self.context.default_argument.is_none();
        // An operator expression has asked for the overloads that can serve its operands.
        let mut must_ask = filter != Filter::NonMembers || !matches!(name, FunctionName::Operator(_));
        while let Some(scope) = next {
            next = self.scopes[scope].parent;
            if let ScopeKind::Guided(instance) = self.scopes[scope].kind {
                self.enter_guided_member(scope, instance, name, position);
            }
            // A directive in a block makes names appear in a namespace, so none can be found before one is reached.
            if matches!(self.scopes[scope].kind, ScopeKind::Namespace(_)) && std::mem::take(&mut must_ask) {
                self.ask_for_name(name, position);
            }
            let (kind, may_declare) = (self.scopes[scope].kind, self.scopes[scope].may_declare(key));
            if let ScopeKind::Class(class) = kind {
                // Names in a lambda are looked up around it, not in its closure [expr.prim.lambda.closure].
                let entity = &self.program[class];
                let may_have =
                    may_declare || !entity.bases.is_empty() || name == FunctionName::Operator(Operator::Assign);
                if may_have && filter != Filter::NonMembers && entity.closure.is_none() {
                    found = self.lookup_unqualified_member(class, name, filter, span)?;
                    found.naming_class = found.naming_class.filter(|_| !found.is_empty());
                }
            } else {
                if may_declare {
                    self.search_scope(scope, name, position, filter, &mut found);
                }
                if !self.scopes[scope].directives.is_empty() {
                    with_directives.push(scope);
                }
            }
            if let (ScopeKind::Namespace(enclosing), false) = (kind, with_directives.is_empty())
                && self.may_have_inner_home(enclosing, name)
            {
                // A nominated name appears in the nearest namespace that holds both it and the directive.
                for namespace in self.nominated_homes(&with_directives, name, position) {
                    if self.encloses(enclosing, namespace) {
                        self.search_scope(self.scopes.of_namespace(namespace), name, position, filter, &mut found);
                    }
                }
            }
            is_in_declaration &= !matches!(kind, ScopeKind::Function(_));
            // A member's declaration may be analysed long after its class, and yet sees only what stands before it.
            if let ScopeKind::Class(class) = kind
                && is_in_declaration
                && !found.is_empty()
                && found.members.iter().all(|member| member.class == Some(class) && member.position > position)
            {
                later.get_or_insert(std::mem::take(&mut found));
            }
            if let Some(first) = found.members.first() {
                found.is_local = matches!(kind, ScopeKind::Block | ScopeKind::Function(_)) && !first.is_using;
                self.observed.uses_template_parameter |= self.scopes[scope].is_templated && !first.is_invariant;
                break;
            }
        }
        if let Some(member) = later.filter(|_| found.is_empty()) {
            self.observed.uses_template_parameter |= self.is_templated();
            found = member;
        }
        self.require_unambiguous(found, name, span)
    }

    pub(super) fn encloses(&self, outer: NamespaceId, inner: NamespaceId) -> bool {
        std::iter::successors(Some(inner), |&namespace| self.program[namespace].parent)
            .any(|namespace| namespace == outer)
    }

    /// Adds what one scope declares. A variable or function hides a class of the same name [basic.scope.hiding].
    pub(super) fn search_scope(
        &self,
        scope: ScopeId,
        name: FunctionName,
        position: u32,
        filter: Filter,
        found: &mut Found,
    ) {
        if let Some(hidden) = self.hidden_part(scope, position) {
            self.search_scope(hidden, name, position, filter, found);
        }
        let (mut tag, mut has_non_tag, is_first_scope) = (None, false, found.is_empty());
        for declared in self.scopes[scope].get(name) {
            if declared.position > position || (filter == Filter::Scopes && !self.names_scope(declared)) {
                continue;
            }
            if let Entity::Tag(_) = declared.entity {
                tag = Some(declared);
            } else {
                // One scope lists no entity twice.
                if is_first_scope {
                    found.members.push(declared)
                } else {
                    found.add(declared)
                }
                has_non_tag = true;
            }
        }
        if let Some(tag) = tag.filter(|_| !has_non_tag) {
            found.add(tag);
        }
    }

    fn names_scope(&self, declared: Declared) -> bool {
        match declared.entity {
            Entity::Namespace(_) | Entity::Tag(_) | Entity::Alias(_) | Entity::Poisoned => true,
            Entity::Template(template) => self.program[template].kind != TemplateKind::Variable,
            Entity::Argument(_, class) => class != NameClass::Value,
            _ => false,
        }
    }

    #[inline(always)]
    fn require_unambiguous(&mut self, found: Found, name: FunctionName, span: Span) -> Result<Found> {
        if found.members.len() < 2 { Ok(found) } else { self.require_agreement(found, name, span) }
    }

    fn require_agreement(&mut self, mut found: Found, name: FunctionName, span: Span) -> Result<Found> {
        if found.members.iter().all(|member| member.entity.is_function()) {
            return Ok(found);
        }
        if found.members.iter().any(|member| member.entity == Entity::Poisoned) {
            return Err(Failed);
        }
        let as_alias = |entity| if let Entity::Tag(ty) = entity { Entity::Alias(ty) } else { entity };
        if found.members.iter().all(|member| as_alias(member.entity) == as_alias(found.members[0].entity)) {
            found.members.truncate(1);
            return Ok(found);
        }
        Err(self.reject(|sema| sema.ambiguous_name_error(&found, name, span)))
    }

    /// An entity that the library declares in `std`, which some constructs of the language need.
    pub(super) fn std_entity(&mut self, name: Name) -> Option<Entity> {
        let name = FunctionName::Identifier(name);
        self.ask_for_name(name, Declared::ANYWHERE);
        self.search_namespace(NamespaceId::STD, name, Declared::ANYWHERE, Filter::Any).entity()
    }
}
