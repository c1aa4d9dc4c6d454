//! Why a link failed.

use std::fmt;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("cannot find {file}, which every program is linked with; install {packages}")]
    MissingRuntimeFile { file: &'static str, packages: &'static str },
    /// Never empty. Shown one problem after another.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Symbols(Vec<SymbolProblem>),
    #[error("{0}")]
    Refused(String),
}

/// A symbol with no definition, or with several.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SymbolProblem {
    /// Demangled.
    pub name: String,
    pub cause: Cause,
    /// Where it is used or, for a duplicate, defined.
    pub places: Vec<String>,
}

/// The likely mistake, as far as the symbol's name tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    NoMain,
    KeyFunction,
    StaticMember,
    Template,
    Function,
    CName,
    Duplicate,
}

impl SymbolProblem {
    /// The first line of the message.
    pub fn headline(&self) -> String {
        match self.cause {
            Cause::Duplicate => format!("multiple definition of `{}`", self.name),
            _ => format!("undefined reference to `{}`", self.name),
        }
    }

    /// The lines that follow the headline: the places, and then the advice.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(String::as_str).chain([self.cause.advice()])
    }
}

impl fmt::Display for SymbolProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.headline())?;
        self.notes().try_for_each(|note| write!(formatter, "\n  note: {note}"))
    }
}

impl Cause {
    fn advice(self) -> &'static str {
        match self {
            Cause::NoMain => "a program starts at `int main()`: define it, or pass -c to compile without linking",
            Cause::KeyFunction => {
                "a class's vtable and type information are emitted with its first virtual function that is neither \
                 inline nor pure, and that function is never defined"
            }
            Cause::StaticMember => {
                "a static data member or `extern` variable is only declared: define it once outside its class, or \
                 declare it `inline`"
            }
            Cause::Template => {
                "a template's definition must be visible where it is used: move it from the source file to the header"
            }
            Cause::Function => {
                "the function is declared but never defined with these parameters, or the file or library that \
                 defines it is missing from the command line"
            }
            Cause::CName => {
                "it is declared but never defined, or the file or library (-l) that defines it is missing from the \
                 command line"
            }
            Cause::Duplicate => "a definition in a header needs `inline`; otherwise keep it in one source file only",
        }
    }
}
