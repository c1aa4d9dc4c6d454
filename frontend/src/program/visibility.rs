//! Whether a shared library lets other modules see a definition.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Exported,
    Hidden,
}

impl Visibility {
    /// `protected` only promises that nobody replaces a definition, so it may be taken as `default`.
    pub fn named(name: &str) -> Option<Visibility> {
        match name {
            "default" | "protected" => Some(Visibility::Exported),
            "hidden" | "internal" => Some(Visibility::Hidden),
            _ => None,
        }
    }
}
