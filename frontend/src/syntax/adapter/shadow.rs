//! The names declared earlier in the unit being parsed, which the oracle cannot know yet.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::name::Name;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::Identifier;

/// So many are searched one by one, without allocating. Only the likes of a long enumeration go beyond.
const MAX_UNINDEXED: usize = 12;

#[derive(Clone, Copy)]
struct Shadow {
    name: Name,
    position: u32,
    class: NameClass,
    /// What the index held for the name before.
    hidden: Option<NameClass>,
}

#[derive(Default)]
pub struct Shadows {
    declared: SmallVec<[Shadow; MAX_UNINDEXED]>,
    index: FxHashMap<Name, NameClass>,
}

impl Shadows {
    pub fn declare(&mut self, Identifier { name, position, .. }: Identifier, class: NameClass) {
        let hidden = if self.declared.len() < MAX_UNINDEXED { None } else { self.index.insert(name, class) };
        self.declared.push(Shadow { name, position, class, hidden });
    }

    pub fn find(&self, name: Name) -> Option<NameClass> {
        let mut unindexed = self.declared.iter().take(MAX_UNINDEXED);
        self.index.get(&name).copied().or_else(|| Some(unindexed.rfind(|shadow| shadow.name == name)?.class))
    }

    pub fn is_empty(&self) -> bool {
        self.declared.is_empty()
    }

    /// Ends the scope that began at the token `start`.
    pub fn leave(&mut self, start: u32) {
        while let Some(&Shadow { name, hidden, .. }) = self.declared.last().filter(|last| last.position >= start) {
            self.declared.pop();
            match hidden {
                Some(class) => self.index.insert(name, class),
                None if self.index.is_empty() => None,
                None => self.index.remove(&name),
            };
        }
    }
}
