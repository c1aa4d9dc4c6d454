//! The entries that other entries are nested in.

use gimli::write::UnitEntryId;
use glassc_frontend::program::{NamespaceId, Owner};

use super::Describer;

/// Where the library keeps the classes that differ from libstdc++'s in layout.
const LIBRARY_NAMESPACE: &str = "__glassc";

impl Describer<'_> {
    /// What is local to a function that is not described goes to the top.
    pub(super) fn scope(&mut self, owner: Owner) -> UnitEntryId {
        match (self.scopes.get(&owner), owner) {
            (Some(&entry), _) => entry,
            (None, Owner::Function(_)) => self.dwarf.unit.root(),
            (None, Owner::Class(class)) => self.class(class),
            (None, Owner::Namespace(id)) => {
                let namespace = &self.program[id];
                let parent = namespace.parent.map_or(self.dwarf.unit.root(), |it| self.scope(Owner::Namespace(it)));
                let entry = self.namespace(parent, self.program.names.text(namespace.name), namespace.is_inline);
                self.scopes.insert(owner, entry);
                entry
            }
        }
    }

    /// gdb loads libstdc++'s pretty-printers, which know a class by its name and fail on members that are not named
    /// as libstdc++ names them. An inline namespace hides our library's classes from them.
    pub(super) fn library_scope(&mut self, owner: Owner) -> UnitEntryId {
        let outer = self.scope(owner);
        let is_exposed = |id: NamespaceId| self.program.names.text(self.program[id].name) != LIBRARY_NAMESPACE;
        if !matches!(owner, Owner::Namespace(id) if is_exposed(id))
            || !self.program.owner_text(owner).starts_with("std")
        {
            return outer;
        }
        self.library_scopes.get(&outer).copied().unwrap_or_else(|| {
            let inner = self.namespace(outer, LIBRARY_NAMESPACE, true);
            self.library_scopes.insert(outer, inner);
            inner
        })
    }

    fn namespace(&mut self, parent: UnitEntryId, name: &str, is_inline: bool) -> UnitEntryId {
        let entry = self.add(parent, gimli::DW_TAG_namespace, name);
        if is_inline {
            self.set_flag(entry, gimli::DW_AT_export_symbols);
        }
        entry
    }

    /// Takes the scope's own name off the front of a qualified one.
    pub(super) fn unqualified(&self, qualified: &str, owner: Owner) -> String {
        let own = qualified.strip_prefix(&self.program.owner_text(owner)).and_then(|rest| rest.strip_prefix("::"));
        own.unwrap_or(qualified).to_owned()
    }
}
