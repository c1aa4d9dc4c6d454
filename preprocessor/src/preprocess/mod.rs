//! Translation phases 1 to 4: from source files to tokens [lex.phases], [cpp].
//!
//! The state is in `reader`, which yields pieces as they are written. `expand` replaces the macros among them and
//! has `directive` obey the directives. `collect` makes the parser's tokens of the result, and `print` makes text.

mod brackets;
mod builtin;
mod choice;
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
mod modules;
mod options;
mod piece;
mod plain;
mod pragma;
mod predefined;
mod print;
mod reader;
mod replay;
mod search;
mod substitute;
#[cfg(test)]
mod tests;
mod trigraphs;

pub use encoding::Charset;
pub use options::{Input, MacroOption, Options};
pub use predefined::{Code, Instructions, Optimization, Position};
pub use print::LineMarkers;
use reader::Preprocessor;
pub use search::{Dependency, read_source};

use crate::diagnostic::Diagnostic;
use crate::name::Names;
use crate::source::{Sources, Span};
use crate::token::{Token, Tokens};

#[derive(Debug)]
pub struct Preprocessed {
    pub sources: Sources,
    pub names: Names,
    pub tokens: Tokens,
    pub diagnostics: Vec<Diagnostic>,
    /// The headers that were read from disk.
    pub dependencies: Vec<Dependency>,
    /// From the `#` to the name of each directive that was obeyed, if the options ask for that.
    pub directives: Vec<Span>,
}

/// Preprocesses a translation unit for the parser.
pub fn run(options: &Options, input: Input) -> Preprocessed {
    let (preprocessor, tokens) = Preprocessor::with_fitting_library(options, input, Preprocessor::collect);
    finish(preprocessor, tokens)
}

/// Preprocesses a translation unit to text, as `-E` does. The result holds no tokens.
pub fn print(options: &Options, input: Input, markers: LineMarkers) -> (Vec<u8>, Preprocessed) {
    let (preprocessor, mut text) =
        Preprocessor::with_fitting_library(options, input.clone(), |each| each.print(markers));
    let may_import = preprocessor.modules.may_import;
    let mut preprocessed = finish(preprocessor, Tokens::default());
    if may_import {
        let mut imported = run(options, input).dependencies;
        imported.retain(|file| preprocessed.dependencies.iter().all(|included| included.path != file.path));
        text.extend(print::digests(&imported, markers));
        preprocessed.dependencies.extend(imported);
    }
    (text, preprocessed)
}

/// Preprocesses a translation unit and lists the macros that stand at its end, as `-E -dM` does.
pub fn print_macros(options: &Options, input: Input) -> (Vec<u8>, Preprocessed) {
    let (preprocessor, _) = Preprocessor::with_fitting_library(options, input, |each| each.print(LineMarkers::Omit));
    (preprocessor.print_macros(), finish(preprocessor, Tokens::default()))
}

/// Pairs the brackets of tokens that end in `End`, if they balance.
pub fn pair(own: Vec<Token>) -> Option<Tokens> {
    let partners = brackets::partners(&own, &Sources::default()).ok()?;
    let mut tokens = Tokens::default();
    tokens.own = own;
    tokens.set_partners(partners);
    Some(tokens)
}

fn finish(preprocessor: Preprocessor, mut tokens: Tokens) -> Preprocessed {
    let Preprocessor { sources, names, spellings, diagnostics, headers, directives, modules, .. } = preprocessor;
    (tokens.spellings, tokens.unseen_modules) = (spellings, modules.unseen());
    Preprocessed { sources, names, tokens, diagnostics, dependencies: headers.dependencies, directives }
}
