//! Translation phases 1 to 4: from source files to tokens [lex.phases], [cpp].
//!
//! The state is in `reader`, which yields pieces as they are written. `expand` replaces the macros among them and
//! has `directive` obey the directives. `collect` makes the parser's tokens of the result, and `print` makes text.

mod brackets;
mod builtin;
mod collect;
mod condition;
mod conditional;
mod define;
mod directive;
mod encoding;
mod expand;
mod include;
mod keywords;
mod lexer;
mod libstdcxx;
mod macros;
mod missing;
mod options;
mod piece;
mod plain;
mod pragma;
mod predefined;
mod print;
mod reader;
mod search;
mod substitute;
#[cfg(test)]
mod tests;
mod trigraphs;

pub use encoding::Charset;
pub use libstdcxx::find_libstdcxx;
pub use options::{Input, MacroOption, Options};
pub use predefined::{Code, Instructions, Optimization, Position};
pub use print::LineMarkers;
use reader::Preprocessor;
pub use search::{Dependency, read_source};

use crate::diagnostic::Diagnostic;
use crate::name::Names;
use crate::source::Sources;
use crate::token::Tokens;

#[derive(Debug)]
pub struct Preprocessed {
    pub sources: Sources,
    pub names: Names,
    pub tokens: Tokens,
    pub diagnostics: Vec<Diagnostic>,
    /// The headers that were read from disk.
    pub dependencies: Vec<Dependency>,
}

/// Preprocesses a translation unit for the parser.
pub fn run(options: &Options, input: Input) -> Preprocessed {
    let mut preprocessor = Preprocessor::start(options, input);
    let tokens = preprocessor.collect();
    finish(preprocessor, tokens)
}

/// Preprocesses a translation unit to text, as `-E` does. The result holds no tokens.
pub fn print(options: &Options, input: Input, markers: LineMarkers) -> (Vec<u8>, Preprocessed) {
    let mut preprocessor = Preprocessor::start(options, input);
    let text = preprocessor.print(markers);
    (text, finish(preprocessor, Tokens::default()))
}

/// Preprocesses a translation unit and lists the macros that stand at its end, as `-E -dM` does.
pub fn print_macros(options: &Options, input: Input) -> (Vec<u8>, Preprocessed) {
    let mut preprocessor = Preprocessor::start(options, input);
    preprocessor.print(LineMarkers::Omit);
    let text = preprocessor.print_macros();
    (text, finish(preprocessor, Tokens::default()))
}

fn finish(preprocessor: Preprocessor, mut tokens: Tokens) -> Preprocessed {
    let Preprocessor { sources, names, spellings, diagnostics, headers, .. } = preprocessor;
    tokens.spellings = spellings;
    Preprocessed { sources, names, tokens, diagnostics, dependencies: headers.dependencies }
}
