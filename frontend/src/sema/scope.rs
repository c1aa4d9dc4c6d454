//! Scopes, and the names declared in them. A scope is never dropped: a template may be instantiated in it later.

use std::num::NonZeroU32;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

use super::context::Errors;
use crate::program::*;
use crate::syntax::oracle::NameClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(u32);
entity_impl!(ScopeId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PackId(u32);
entity_impl!(PackId);

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// In a template's first phase, a value or a set of functions that only an instance can find: `using Base<T>::f;`.
    Unresolved,
    /// A name whose declaration failed. Using it fails without another message.
    Poisoned,
}

impl Entity {
    pub fn function(self) -> Option<FunctionId> {
        if let Entity::Function(function) = self { Some(function) } else { None }
    }

    pub fn is_function(self) -> bool {
        matches!(self, Entity::Function(_) | Entity::FunctionTemplate(_) | Entity::Unresolved)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Declared {
    pub entity: Entity,
    /// The token from which the name is visible. In a class, that matters only to the declarations of other members.
    pub position: u32,
    pub access: Access,
    /// For a member, the class that declares it or brings it in with `using`.
    pub class: Option<ClassId>,
    pub is_using: bool,
    /// A typedef in an instance that names no template parameter, so that it is the same in all of them.
    pub is_invariant: bool,
    /// The binary logarithm of the alignment that an attribute gives a typedef.
    pub align_shift: Option<u8>,
}

impl Declared {
    /// The position of a friend that only ADL finds.
    pub const HIDDEN: u32 = u32::MAX;
    /// A position from which all that is not hidden can be seen.
    pub const ANYWHERE: u32 = u32::MAX - 1;

    pub fn new(entity: Entity, position: u32) -> Declared {
        Declared {
            entity,
            position,
            access: Access::Public,
            class: None,
            is_using: false,
            is_invariant: false,
            align_shift: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum,
    /// Template parameters.
    Bindings,
    /// The members of a class as a deduction guide sees them, before the class is instantiated.
    Guided(Instance),
    /// The parameters of a function declarator.
    Prototype,
    /// The parameters and the outermost block of a definition.
    Function(FunctionId),
    Block,
}

/// A name as one word, with its bit in a scope's summary of its names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u64);

impl From<FunctionName> for Key {
    fn from(name: FunctionName) -> Key {
        let (kind, index) = match name {
            FunctionName::Identifier(name) => (0, name.as_u32()),
            FunctionName::Operator(operator) => (1, operator as u32),
            FunctionName::Conversion(ty) => (2, ty.as_u32()),
            FunctionName::Constructor => (3, 0),
            FunctionName::Destructor => (4, 0),
            FunctionName::Literal(suffix) => (5, suffix.as_u32()),
        };
        Key(kind << 32 | u64::from(index))
    }
}

impl Key {
    fn bit(self) -> u64 {
        1 << ((self.0 + (self.0 >> 28)) % 64)
    }
}

#[derive(Clone, Copy)]
struct Entry {
    name: FunctionName,
    key: Key,
    declared: Declared,
    /// The next entry with the same name.
    next: Option<NonZeroU32>,
    is_withdrawn: bool,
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
    /// If it belongs to a template's first phase, what becomes of the errors in it.
    pub first_phase: Option<Errors>,
    /// Using-directives, and the implicit ones of inline and unnamed namespaces.
    pub directives: Vec<Directive>,
    entries: Vec<Entry>,
    /// The bits of all its names, by which most searches end at once.
    summary: u64,
    /// The first and last entry of each name. Most scopes are small enough to do without.
    index: Option<Box<FxHashMap<Key, (u32, u32)>>>,
}

impl Scope {
    const MAX_UNINDEXED: usize = 16;

    fn new(kind: ScopeKind, parent: Option<ScopeId>, owner: Owner, is_templated: bool) -> Scope {
        Scope {
            kind,
            parent,
            owner,
            is_templated,
            first_phase: None,
            directives: Vec::new(),
            entries: Vec::new(),
            summary: 0,
            index: None,
        }
    }

    pub fn insert(&mut self, name: FunctionName, declared: Declared) {
        let (key, place) = (Key::from(name), self.entries.len() as u32);
        if self.entries.len() == Self::MAX_UNINDEXED {
            let mut index = FxHashMap::with_capacity_and_hasher(3 * Self::MAX_UNINDEXED, Default::default());
            for (place, entry) in (0..).zip(&self.entries) {
                index.entry(entry.key).or_insert((place, place)).1 = place;
            }
            self.index = Some(Box::new(index));
        }
        let last = match &mut self.index {
            Some(index) => Some(std::mem::replace(&mut index.entry(key).or_insert((place, place)).1, place) as usize),
            None => self.entries.iter().rposition(|entry| entry.key == key),
        };
        if let Some(last) = last.and_then(|last| self.entries.get_mut(last)) {
            last.next = NonZeroU32::new(place);
        }
        self.summary |= key.bit();
        self.entries.push(Entry { name, key, declared, next: None, is_withdrawn: false });
    }

    /// Scopes are many and never dropped, so spare room adds up.
    pub fn reserve(&mut self, names: usize) {
        self.entries.reserve_exact(names);
    }

    /// Notes a name that will be declared here when it is asked for.
    pub fn expect(&mut self, name: FunctionName) {
        self.summary |= Key::from(name).bit();
    }

    /// False only if the name is certainly not declared here.
    #[inline]
    pub fn may_declare(&self, key: Key) -> bool {
        self.summary & key.bit() != 0
    }

    #[inline]
    fn places(&self, key: Key) -> impl Iterator<Item = usize> + '_ {
        let first = match &self.index {
            _ if !self.may_declare(key) => None,
            Some(index) => index.get(&key).map(|&(first, _)| first as usize),
            None => self.entries.iter().position(|entry| entry.key == key),
        };
        std::iter::successors(first, |&place| self.entries[place].next.map(|next| next.get() as usize))
            .filter(|&place| !self.entries[place].is_withdrawn)
    }

    /// The declarations of a name, oldest first.
    #[inline]
    pub fn get(&self, name: impl Into<Key>) -> impl Iterator<Item = Declared> + '_ {
        self.places(name.into()).map(|place| self.entries[place].declared)
    }

    pub fn withdraw(&mut self, name: FunctionName, entity: Entity) {
        let place = self.places(name.into()).find(|&place| self.entries[place].declared.entity == entity);
        place.into_iter().for_each(|place| self.entries[place].is_withdrawn = true);
    }

    pub fn find_mut(&mut self, name: FunctionName, entity: Entity) -> Option<&mut Declared> {
        let place = self.places(name.into()).find(|&place| self.entries[place].declared.entity == entity)?;
        Some(&mut self.entries[place].declared)
    }

    pub fn all(&self) -> impl Iterator<Item = (FunctionName, Declared)> + '_ {
        self.entries.iter().filter(|entry| !entry.is_withdrawn).map(|entry| (entry.name, entry.declared))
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
        // A block sees only what its parent has declared so far, so a long `else if` chain needs no chain of scopes.
        let is_idle =
            |scope: &Scope| scope.kind == ScopeKind::Block && scope.entries.is_empty() && scope.directives.is_empty();
        let parent =
            self[parent].parent.filter(|_| kind == ScopeKind::Block && is_idle(&self[parent])).unwrap_or(parent);
        let owner = match kind {
            ScopeKind::Namespace(namespace) => Owner::Namespace(namespace),
            ScopeKind::Class(class) => Owner::Class(class),
            ScopeKind::Function(function) => Owner::Function(function),
            ScopeKind::Enum | ScopeKind::Bindings | ScopeKind::Guided(_) | ScopeKind::Prototype | ScopeKind::Block => {
                self[parent].owner
            }
        };
        let is_templated = kind == ScopeKind::Bindings || self[parent].is_templated;
        let scope = self.scopes.push(Scope {
            first_phase: self[parent].first_phase,
            ..Scope::new(kind, Some(parent), owner, is_templated)
        });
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

    /// The scope of the nearest namespace around a scope.
    pub fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        self.of_namespace(self.enclosing_namespace(scope))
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
