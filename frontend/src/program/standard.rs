//! The names of the standard library's classes, as against others of the same name, such as `boost::optional`.

use super::{Class, ClassId, NamespaceId, Owner, Program};
use crate::name::Name;

/// What a person calls a class of the library, where that is not its own name.
#[derive(Clone, Copy, Debug)]
pub enum PublicName {
    /// A typedef name in a public class.
    Member(ClassId, Name),
    /// The one public class that has it as a base, or a class with a typedef name that has.
    BaseOf(ClassId),
    /// A typedef name in the namespace of the class's template, such as `mt19937` or `milliseconds`.
    Alias(Name),
}

impl Program {
    /// The name, without template arguments, of a class of `std` that the library's headers define.
    pub fn standard_name(&self, class: &Class) -> Option<&str> {
        self.name_in_std(class).filter(|_| class.span.is_system())
    }

    /// The same whoever defines it, for the classes that the language's own rules name.
    pub fn name_in_std(&self, class: &Class) -> Option<&str> {
        let Owner::Namespace(id) = class.owner else { return None };
        // The classes of `std::__debug` have other layouts.
        let is_version = self[id].is_inline && self.names.text(self[id].name) != "__debug";
        let is_in_std = id == NamespaceId::STD || (is_version && self[id].parent == Some(NamespaceId::STD));
        is_in_std.then(|| self.names.text(class.name))
    }
}
