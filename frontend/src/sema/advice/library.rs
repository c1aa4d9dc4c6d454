//! What may have been meant where the standard library is misused, and its types as a user would write them.

use crate::diagnostic::Note;
use crate::sema::prelude::*;

/// What containers are asked for in other languages, or under another container's name, and what they may have instead.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["length", "len", "count", "Count", "Length"], &["size"]),
    (&["add", "append", "push", "push_back", "put", "enqueue"], &["push_back", "push", "insert"]),
    (&["remove", "delete"], &["erase"]),
    (&["isEmpty", "is_empty"], &["empty"]),
    (&["get", "charAt"], &["at"]),
    (&["top", "peek", "front"], &["top", "front"]),
    (&["pop", "pop_back", "dequeue"], &["pop_back", "pop"]),
    (&["substring"], &["substr"]),
    (&["indexOf"], &["find"]),
    (&["equals"], &["compare"]),
];

impl Sema<'_> {
    /// Whether the type is, or derives from, an instance of that template of the library.
    pub(in crate::sema) fn is_standard(&self, ty: Type, template: &str) -> bool {
        let classes = self.class_of(ty).map_or(Vec::new(), |class| self.self_and_bases(class));
        classes.iter().any(|&class| {
            self.program[class].span.is_system() && self.program.names.text(self.program[class].name) == template
        })
    }

    pub(super) fn is_library_iterator(&self, ty: Type) -> bool {
        self.class_of(ty).is_some_and(|class| {
            self.program[class].span.is_system() && self.show(self.program[class].name).ends_with("iterator")
        })
    }

    pub(super) fn has_member(&self, class: ClassId, name: &str) -> bool {
        self.program
            .names
            .find(name)
            .is_some_and(|name| self.members_named(class, FunctionName::Identifier(name)).next().is_some())
    }

    /// In the class and in all its bases, hidden or not.
    pub(super) fn members_named(&self, class: ClassId, name: FunctionName) -> impl Iterator<Item = Declared> {
        self.self_and_bases(class).into_iter().flat_map(move |class| self.scopes[self.classes[class].scope].get(name))
    }

    pub(super) fn advice_for_library_member(&self, class: ClassId, name: &str) -> Option<String> {
        if !self.program[class].span.is_system() || !self.has_member(class, "size") {
            return None;
        }
        let synonyms = SYNONYMS.iter().filter(|(asked, _)| asked.contains(&name)).flat_map(|&(_, ours)| ours);
        Some(match (name, synonyms.copied().find(|ours| self.has_member(class, ours))) {
            (_, Some(ours)) => format!("did you mean '{ours}'?"),
            ("contains" | "starts_with" | "ends_with", _) if self.has_member(class, "find") => {
                format!("C++17 has no '{name}' yet: use 'find'")
            }
            ("sort" | "reverse" | "find" | "contains", _) if self.has_member(class, "begin") => {
                format!("use 'std::{}' from <algorithm>, with 'begin()' and 'end()'", name.replace("contains", "find"))
            }
            _ => return None,
        })
    }

    /// Writes `std::list<int>::iterator` for the class that the library keeps behind that name.
    pub(in crate::sema) fn name_iterators(&self, diagnostic: &mut Diagnostic) {
        let notes = diagnostic.notes.iter_mut().map(|Note { message, .. }| message);
        for text in [&mut diagnostic.message].into_iter().chain(notes).filter(|text| text.contains("iterator<")) {
            let containers = self.program.classes.iter().filter(|(_, entity)| {
                entity.span.is_system()
                    && (self.options.header_providing)(
                        self.program.names.text(entity.name).trim_start_matches("basic_"),
                    )
                    .is_some()
            });
            for (container, _) in containers {
                for alias in ["iterator", "const_iterator"] {
                    let found = self
                        .program
                        .names
                        .find(alias)
                        .and_then(|name| self.members_named(container, FunctionName::Identifier(name)).next());
                    if let Some(Declared { entity: Entity::Alias(ty), .. }) = found
                        && self.is_library_iterator(ty)
                    {
                        *text = text.replace(&self.show(ty), &format!("{}::{alias}", self.show(container)));
                    }
                }
            }
        }
    }
}
