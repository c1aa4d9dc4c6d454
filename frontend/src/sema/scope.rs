//! Scopes, and the names declared in them. A scope is never dropped: a template may be instantiated in it later.

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::program::*;
use crate::syntax::oracle::NameClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(u32);
entity_impl!(ScopeId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackId(u32);
entity_impl!(PackId);

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entity {
    Namespace(NamespaceId),
    /// A class or enumeration under its own name, which a variable or function in the same scope hides.
    Tag(Type),
    Alias(Type),
    /// A class, alias or variable template.
    Template(TemplateId),
    Variable(VariableId),
    Field(FieldId),
    Enumerator(EnumId, u32),
    Function(FunctionId),
    FunctionTemplate(TemplateId),
    /// A template parameter, with what it is bound to and how it parses, which an empty pack would not tell.
    Argument(TemplateArgument, NameClass),
    /// A function parameter outside the function's body, where it can only be an unevaluated operand.
    Parameter {
        index: u32,
        ty: Type,
    },
    /// A function parameter pack.
    Pack(PackId),
    /// A name whose declaration failed. Using it fails without another message.
    Poisoned,
}

impl Entity {
    pub fn is_function(self) -> bool {
        matches!(self, Entity::Function(_) | Entity::FunctionTemplate(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Declared {
    pub entity: Entity,
    /// The token from which the name is visible, outside classes.
    pub position: u32,
    pub access: Access,
    /// For a member, the class that declares it or brings it in with `using`.
    pub class: Option<ClassId>,
    pub is_using: bool,
}

impl Declared {
    /// The position of a friend that only ADL finds.
    pub const HIDDEN: u32 = u32::MAX;
    /// A position from which all that is not hidden can be seen.
    pub const ANYWHERE: u32 = u32::MAX - 1;

    pub fn new(entity: Entity, position: u32) -> Declared {
        Declared { entity, position, access: Access::Public, class: None, is_using: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum,
    /// Template parameters.
    Bindings,
    /// The parameters of a function declarator.
    Prototype,
    /// The parameters and the outermost block of a definition.
    Function(FunctionId),
    Block,
}

#[derive(Clone, Copy)]
struct Entry {
    name: FunctionName,
    declared: Declared,
    /// The entry before it with the same name, once the scope has an index.
    previous: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Directive {
    pub namespace: NamespaceId,
    pub position: u32,
}

pub(super) struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub owner: Owner,
    pub is_templated: bool,
    /// Using-directives, and the implicit ones of inline and unnamed namespaces.
    pub directives: Vec<Directive>,
    entries: Vec<Entry>,
    /// The last entry of each name. Most scopes are small enough to do without.
    index: FxHashMap<FunctionName, u32>,
}

impl Scope {
    const MAX_UNINDEXED: usize = 12;

    fn new(kind: ScopeKind, parent: Option<ScopeId>, owner: Owner, is_templated: bool) -> Scope {
        Scope {
            kind,
            parent,
            owner,
            is_templated,
            directives: Vec::new(),
            entries: Vec::new(),
            index: FxHashMap::default(),
        }
    }

    pub fn insert(&mut self, name: FunctionName, declared: Declared) {
        self.entries.push(Entry { name, declared, previous: None });
        if self.entries.len() > Self::MAX_UNINDEXED {
            let first_unindexed = if self.index.is_empty() { 0 } else { self.entries.len() - 1 };
            for (place, entry) in self.entries.iter_mut().enumerate().skip(first_unindexed) {
                entry.previous = self.index.insert(entry.name, place as u32);
            }
        }
    }

    fn places(&self, name: FunctionName) -> SmallVec<[u32; 8]> {
        if self.index.is_empty() {
            return (0..self.entries.len() as u32).filter(|&place| self.entries[place as usize].name == name).collect();
        }
        let last = self.index.get(&name).copied();
        let mut places: SmallVec<_> =
            std::iter::successors(last, |&place| self.entries[place as usize].previous).collect();
        places.reverse();
        places
    }

    /// The declarations of a name, oldest first.
    pub fn get(&self, name: FunctionName) -> impl Iterator<Item = Declared> + '_ {
        self.places(name).into_iter().map(|place| self.entries[place as usize].declared)
    }

    pub fn find_mut(&mut self, name: FunctionName, entity: Entity) -> Option<&mut Declared> {
        let place =
            self.places(name).into_iter().find(|&place| self.entries[place as usize].declared.entity == entity)?;
        Some(&mut self.entries[place as usize].declared)
    }

    pub fn all(&self) -> impl Iterator<Item = (FunctionName, Declared)> + '_ {
        self.entries.iter().map(|entry| (entry.name, entry.declared))
    }
}

pub(super) struct Scopes {
    scopes: PrimaryMap<ScopeId, Scope>,
    namespaces: PrimaryMap<NamespaceId, ScopeId>,
    pub enums: PrimaryMap<EnumId, ScopeId>,
    pub packs: PrimaryMap<PackId, Vec<Entity>>,
}

impl Scopes {
    pub fn new() -> Scopes {
        let mut scopes = PrimaryMap::new();
        let global = NamespaceId::GLOBAL;
        let scope = scopes.push(Scope::new(ScopeKind::Namespace(global), None, Owner::Namespace(global), false));
        Scopes { scopes, namespaces: [scope].into_iter().collect(), enums: PrimaryMap::new(), packs: PrimaryMap::new() }
    }

    pub fn add(&mut self, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        let owner = match kind {
            ScopeKind::Namespace(namespace) => Owner::Namespace(namespace),
            ScopeKind::Class(class) => Owner::Class(class),
            ScopeKind::Function(function) => Owner::Function(function),
            ScopeKind::Enum | ScopeKind::Bindings | ScopeKind::Prototype | ScopeKind::Block => self[parent].owner,
        };
        let is_templated = kind == ScopeKind::Bindings || self[parent].is_templated;
        let scope = self.scopes.push(Scope::new(kind, Some(parent), owner, is_templated));
        if let ScopeKind::Namespace(_) = kind {
            self.namespaces.push(scope);
        }
        scope
    }

    pub fn all(&self) -> impl Iterator<Item = &Scope> {
        self.scopes.values()
    }

    pub fn of_namespace(&self, namespace: NamespaceId) -> ScopeId {
        self.namespaces[namespace]
    }

    /// The scope itself, then those around it.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn enclosing_namespace(&self, scope: ScopeId) -> NamespaceId {
        let namespace =
            |scope| if let ScopeKind::Namespace(namespace) = self[scope].kind { Some(namespace) } else { None };
        self.outwards(scope).find_map(namespace).unwrap_or(NamespaceId::GLOBAL)
    }
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope]
    }
}

impl std::ops::IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, scope: ScopeId) -> &mut Scope {
        &mut self.scopes[scope]
    }
}
