//! Tells the standard library's classes from others of the same name, such as `boost::optional`.

use super::{Class, NamespaceId, Owner, Program};

impl Program {
    /// The name, without template arguments, of a class of `std` that the library's headers define.
    pub fn standard_name(&self, class: &Class) -> Option<&str> {
        self.name_in_std(class).filter(|_| class.span.is_system())
    }

    /// The same whoever defines it, for the classes that the language's own rules name.
    pub fn name_in_std(&self, class: &Class) -> Option<&str> {
        let Owner::Namespace(id) = class.owner else { return None };
        // The classes of `std::__debug` have other layouts.
        let is_in_std = id == NamespaceId::STD
            || (self[id].parent == Some(NamespaceId::STD) && self.names.text(self[id].name) == "__cxx11");
        is_in_std.then(|| self.names.text(class.name))
    }
}
