//! What attributes say about the symbol of a function or a variable.

use super::ids::FunctionId;
use crate::name::Name;

/// Whether a shared library lets other modules see a definition. Ordered from the most to the least visible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    #[default]
    Exported,
    /// Exported, but the library's own uses are never bound to another module's definition.
    Protected,
    Hidden,
}

impl Visibility {
    pub fn named(name: &str) -> Option<Visibility> {
        match name {
            "default" => Some(Visibility::Exported),
            "protected" => Some(Visibility::Protected),
            "hidden" | "internal" => Some(Visibility::Hidden),
            _ => None,
        }
    }
}

/// The attributes that few entities have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The lowest starts first and ends last [ABI 3.3.4].
    pub priority: Option<u16>,
    pub visibility: Option<Visibility>,
    pub section: Option<Name>,
    /// Of a function's code. A variable holds its own.
    pub align: Option<u64>,
    pub alias: Option<Alias>,
    /// Is called with a local's address when its scope ends.
    pub cleanup: Option<FunctionId>,
}

impl Marks {
    /// Adds what a later declaration says.
    pub fn merge(&mut self, later: Marks) {
        *self = Marks {
            priority: later.priority.or(self.priority),
            visibility: self.visibility.or(later.visibility),
            section: self.section.or(later.section),
            align: self.align.max(later.align),
            alias: self.alias.or(later.alias),
            cleanup: later.cleanup.or(self.cleanup),
        };
    }
}

/// Makes an entity stand for the symbol `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alias {
    pub kind: AliasKind,
    pub target: Name,
}

impl Alias {
    /// `weakref, alias("target")`, in either order.
    pub fn completed_by(self, other: Alias) -> Alias {
        let kind = if self.kind == AliasKind::Definition { other.kind } else { self.kind };
        Alias { kind, target: if self.target == Name::EMPTY { other.target } else { self.target } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AliasKind {
    /// `alias`: a second symbol for a definition of this unit.
    Definition,
    /// `weakref`: a use of the target that does not demand its definition.
    WeakReference,
    /// `ifunc`: the loader calls the target to learn the function's address.
    Resolver,
}
