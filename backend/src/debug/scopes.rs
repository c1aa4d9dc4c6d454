//! The entries that other entries are nested in.

use gimli::write::UnitEntryId;
use glassc_frontend::program::{ClassId, ClassProperties, NamespaceId, Owner, Type};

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

    /// libstdc++'s pretty-printers fail on members that are not named as they expect.
    pub(super) fn is_hidden(&self, id: ClassId) -> bool {
        let (program, class) = (self.program, &self.program[id]);
        let is_exposed = |id: NamespaceId| program.names.text(program[id].name) != LIBRARY_NAMESPACE;
        program.sources.is_embedded(class.span)
            && matches!(class.owner, Owner::Namespace(id) if is_exposed(id))
            && program.owner_text(class.owner).starts_with("std")
            && !class.is(ClassProperties::DYNAMIC)
            && self.shape(id).is_none()
    }

    /// A type as a debugger prints it.
    pub(super) fn qualified_name(&self, ty: Type) -> String {
        let text = self.program.full_type_text(ty);
        let Some(hidden) = self.program.types.class(ty).filter(|&class| self.is_hidden(class)) else { return text };
        let own = self.program.full_class_name(hidden);
        format!("{}{LIBRARY_NAMESPACE}::{own}", text.strip_suffix(&own).unwrap_or_default())
    }

    /// An inline namespace hides a class from the printers, which know it by its name.
    pub(super) fn library_scope(&mut self, owner: Owner) -> UnitEntryId {
        let outer = self.scope(owner);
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
