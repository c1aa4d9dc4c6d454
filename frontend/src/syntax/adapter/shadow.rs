//! The names declared earlier in the unit being parsed, which the oracle cannot know yet.

use rustc_hash::FxHashMap;

use crate::name::Name;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::Identifier;

#[derive(Default)]
pub struct Shadows {
    visible: FxHashMap<Name, NameClass>,
    /// Each declaration in order, with what it hid.
    declared: Vec<(Identifier, Option<NameClass>)>,
}

impl Shadows {
    pub fn declare(&mut self, identifier: Identifier, class: NameClass) {
        self.declared.push((identifier, self.visible.insert(identifier.name, class)));
    }

    pub fn find(&self, name: Name) -> Option<NameClass> {
        self.visible.get(&name).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.declared.is_empty()
    }

    /// Ends the scope that began at the token `start`.
    pub fn leave(&mut self, start: u32) {
        while let Some((identifier, hidden)) = self.declared.pop_if(|(identifier, _)| identifier.position >= start) {
            match hidden {
                Some(class) => self.visible.insert(identifier.name, class),
                None => self.visible.remove(&identifier.name),
            };
        }
    }
}
