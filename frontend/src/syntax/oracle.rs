//! The seam between the parser and semantic analysis: the parser asks what names are, and declares nothing.

use super::tree::{Expr, Id, Path};
use crate::name::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameClass {
    /// Not declared.
    Unknown,
    /// A member of a dependent type, which is a value unless it is said to be something else.
    Dependent,
    Value,
    Type,
    /// A class or alias template, or the injected name of one of its instances.
    TypeTemplate,
    /// A variable template, or an overload set that holds a function template.
    ValueTemplate,
    Concept,
    Namespace,
}

pub trait Oracle<'a> {
    fn names(&self) -> &Names;

    /// Classifies the last identifier of `path`, whatever template arguments it has. After a qualified declarator
    /// such as `Box::put`, `within` is that declarator, whose scope is searched first.
    fn classify(&mut self, path: &Path<'a>, within: Option<&'a Path<'a>>) -> NameClass;

    /// Classifies the `name` of `object.name <` or `object->name <`. This analyses `object`, so it is asked only when
    /// the tokens allow both readings.
    fn classify_member(&mut self, object: &'a Expr<'a>, is_arrow: bool, name: Id<'a>) -> NameClass;
}
