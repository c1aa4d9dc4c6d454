//! A name means the same all through a class, so a member cannot take one that the class has used [basic.scope.class].
//!
//! ```text
//! struct Car { Color Color; };      the first `Color` would now be the member
//! ```

use crate::sema::prelude::*;

impl Sema<'_> {
    /// Notes what an unqualified name found. As in g++, a use in a parameter list does not count.
    pub(in crate::sema) fn note_use_in_class(&mut self, name: FunctionName, found: &Found, span: Span) {
        if let (ScopeKind::Class(_) | ScopeKind::Enum, Owner::Class(class), FunctionName::Identifier(name)) =
            (self.scopes[self.context.scope].kind, self.owner(), name)
            && span.is_users()
            && self.context.errors == Errors::Reported
            && self.classes[class].is_being_defined
            && found.naming_class != Some(class)
            && let Some(entity) = found.entity()
            && !matches!(entity, Entity::Enumerator(id, _) if self.scopes.enums[id] == self.context.scope)
        {
            self.declarations.names_used_in_classes.entry((class, name)).or_insert((entity, span));
        }
    }

    pub(in crate::sema) fn check_unchanged_meaning(&mut self, class: ClassId, name: tree::Identifier) -> Result<()> {
        let Some((outer, used_at)) = self.declarations.names_used_in_classes.remove(&(class, name.name)) else {
            return Ok(());
        };
        if outer == Entity::Poisoned || self.options.ms_extensions || self.classes[class].has_c_linkage {
            return Ok(());
        }
        self.tolerate(|sema| {
            let text = sema.show(name.name);
            Diagnostic::error(name.span, format!("this member changes the meaning of '{text}' in its class"))
                .note(used_at, format!("here it meant the '{text}' outside the class"))
                .help("rename the member, or qualify that use with its namespace or '::'")
        })
    }
}
