//! Which namespaces a lookup reaches through using-directives [namespace.udir], [namespace.qual].
//!
//! Usually they are few, and each is searched. Where they are many, the search starts from the other end: from the
//! namespaces that declare the name.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::sema::prelude::*;
use crate::sema::scope::{Directive, Key};

/// So many nominated namespaces are simply listed.
const FEW: usize = 24;

pub(super) type Namespaces = SmallVec<[NamespaceId; FEW]>;

#[derive(Default)]
pub(in crate::sema) struct Directives {
    /// The position of each directive, by its scope and the namespace that it nominates.
    positions: FxHashMap<(ScopeId, NamespaceId), u32>,
    /// The namespaces whose directives nominate each.
    nominators: SecondaryMap<NamespaceId, Vec<Directive>>,
    inline_members: SecondaryMap<NamespaceId, Vec<NamespaceId>>,
    /// The namespaces, other than the global one, that declare each name.
    homes: FxHashMap<Key, SmallVec<[NamespaceId; 2]>>,
}

impl Sema<'_> {
    /// An inline or unnamed namespace has such a directive too.
    pub(in crate::sema) fn add_directive(
        &mut self,
        scope: ScopeId,
        directive @ Directive { namespace, position }: Directive,
    ) {
        if self
            .directives
            .positions
            .get(&(scope, namespace))
            .is_some_and(|&earlier| self.sees_directive(earlier, position))
        {
            return;
        }
        self.directives.positions.insert((scope, namespace), position);
        self.scopes[scope].directives.push(directive);
        if let ScopeKind::Namespace(outer) = self.scopes[scope].kind {
            self.directives.nominators[namespace].push(Directive { namespace: outer, position });
            if self.program[namespace].is_inline && self.program[namespace].parent == Some(outer) {
                self.directives.inline_members[outer].push(namespace);
            }
        }
    }

    /// Before a name is entered in a scope.
    pub(in crate::sema) fn note_home(&mut self, scope: ScopeId, name: FunctionName) {
        if let ScopeKind::Namespace(namespace) = self.scopes[scope].kind
            && namespace != NamespaceId::GLOBAL
            && self.scopes[scope].get(name).next().is_none()
        {
            self.directives.homes.entry(name.into()).or_default().push(namespace);
        }
    }

    /// The namespace and the inline namespaces within it.
    pub(in crate::sema) fn inline_set(&self, namespace: NamespaceId) -> SmallVec<[NamespaceId; 12]> {
        let mut set = SmallVec::from_slice(&[namespace]);
        let mut next = 0;
        while let Some(&outer) = set.get(next) {
            set.extend_from_slice(&self.directives.inline_members[outer]);
            next += 1;
        }
        set
    }

    fn homes(&self, name: FunctionName) -> &[NamespaceId] {
        self.directives.homes.get(&name.into()).map_or(&[], |homes| homes)
    }

    /// False only if no namespace within this one declares the name.
    pub(super) fn may_have_inner_home(&self, outer: NamespaceId, name: FunctionName) -> bool {
        let homes = self.homes(name);
        homes.len() > FEW || homes.iter().any(|&home| home != outer && self.encloses(outer, home))
    }

    /// The namespaces that declare a name, and that the directives of these scopes reach, directly or not.
    pub(super) fn nominated_homes(&self, scopes: &[ScopeId], name: FunctionName, position: u32) -> Namespaces {
        let homes = self.homes(name);
        if homes.is_empty() {
            return Namespaces::new();
        }
        match self.few_nominated(scopes, position) {
            Some(mut nominated) => {
                nominated
                    .retain(|&mut namespace| self.scopes[self.scopes.of_namespace(namespace)].may_declare(name.into()));
                nominated
            }
            None => homes.iter().copied().filter(|&home| self.is_nominated(home, scopes, position)).collect(),
        }
    }

    fn few_nominated(&self, scopes: &[ScopeId], position: u32) -> Option<Namespaces> {
        let (mut nominated, mut next) = (Namespaces::new(), 0);
        let follow = |scope: ScopeId, nominated: &mut Namespaces| {
            let directives = &self.scopes[scope].directives;
            (nominated.len() + directives.len() <= FEW).then(|| {
                for directive in directives.iter().filter(|directive| directive.position <= position) {
                    if !nominated.contains(&directive.namespace) && self.sees_directive(directive.position, position) {
                        nominated.push(directive.namespace);
                    }
                }
            })
        };
        scopes.iter().try_for_each(|&scope| follow(scope, &mut nominated))?;
        while let Some(&namespace) = nominated.get(next) {
            follow(self.scopes.of_namespace(namespace), &mut nominated)?;
            next += 1;
        }
        Some(nominated)
    }

    fn is_nominated(&self, home: NamespaceId, scopes: &[ScopeId], position: u32) -> bool {
        let (mut waiting, mut seen) = (vec![home], FxHashSet::default());
        while let Some(namespace) = waiting.pop() {
            let nominates =
                |&scope: &ScopeId| self.directives.positions.get(&(scope, namespace)).is_some_and(|&at| at <= position);
            if scopes.iter().any(nominates) {
                return true;
            }
            let nominators =
                self.directives.nominators[namespace].iter().filter(|directive| directive.position <= position);
            waiting.extend(nominators.map(|directive| directive.namespace).filter(|&outer| seen.insert(outer)));
        }
        false
    }

    /// Qualified lookup follows using-directives only where it finds nothing.
    pub(super) fn search_namespace(
        &self,
        namespace: NamespaceId,
        name: FunctionName,
        position: u32,
        filter: Filter,
    ) -> Found {
        let mut found = Found::default();
        let mut search = |namespace| {
            let mut here = Found::default();
            let mut search_in = |it| self.search_scope(self.scopes.of_namespace(it), name, position, filter, &mut here);
            match self.may_have_inner_home(namespace, name) {
                true => self.inline_set(namespace).into_iter().for_each(search_in),
                false => search_in(namespace),
            }
            let is_there = !here.is_empty();
            match found.is_empty() {
                true => found = here,
                false => here.members.into_iter().for_each(|declared| found.add(declared)),
            }
            is_there
        };
        if !search(namespace) {
            match self.nominated_homes(&[self.scopes.of_namespace(namespace)], name, position)[..] {
                [] => {}
                // No other can hide it.
                [only] => _ = search(only),
                _ => self.follow_directives(namespace, position, search),
            }
        }
        found
    }

    /// Offers each nominated namespace to `search`, and goes on behind those in which it finds nothing.
    fn follow_directives(&self, start: NamespaceId, position: u32, mut search: impl FnMut(NamespaceId) -> bool) {
        let (mut waiting, mut seen) = (vec![start], FxHashSet::from_iter([start]));
        while let Some(namespace) = waiting.pop() {
            for directive in &self.scopes[self.scopes.of_namespace(namespace)].directives {
                if directive.position <= position && seen.insert(directive.namespace) && !search(directive.namespace) {
                    waiting.push(directive.namespace);
                }
            }
        }
    }
}
