//! Names the `-std=` flag that mends an error. The standards differ in too many ways to list, above all in the library,
//! so the unit is analysed under the others, as far as its first error.

use glassc_frontend::diagnostic::{Diagnostic, Note};
use glassc_frontend::source::{Sources, Span};
use glassc_frontend::{preprocess, sema};
use rayon::prelude::*;

/// Those that are worth suggesting, the most likely first.
const STANDARDS: [u32; 3] = [2020, 2023, 2017];

type Options<'a> = (&'a preprocess::Options, &'a sema::Options);

/// Adds the advice to the first error, if another standard gets past it.
pub fn advise(diagnostics: &mut [Diagnostic], sources: &Sources, input: &preprocess::Input, options: Options) {
    let Some(error) = diagnostics.iter_mut().find(|diagnostic| diagnostic.is_error()) else { return };
    let own = options.1.standard;
    if error.message.contains("-std=") || error.is_past_limit || input.is_preprocessed {
        return;
    }
    let failing = place(error, sources);
    let gets_past = |&&standard: &&u32| {
        standard != own
            && first_error(input, options, standard).is_none_or(|other| match (&failing, other) {
                (Some((file, line)), Some((same, later))) => *file == same && *line < later,
                _ => false,
            })
    };
    if let Some(standard) = STANDARDS.par_iter().find_first(gets_past) {
        let (own, other) = (own % 100, standard % 100);
        let message = format!("this is an error in C++{own:02}, but not with -std=c++{other}");
        error.notes.push(Note { span: Span::default(), message });
    }
}

/// A file and a line in it.
type Place = Option<(String, u32)>;

fn place(error: &Diagnostic, sources: &Sources) -> Place {
    sources.location(error.span).map(|location| (location.file.to_owned(), location.line))
}

fn first_error(input: &preprocess::Input, (reading, analysis): Options, standard: u32) -> Option<Place> {
    let tokens = preprocess::run(&preprocess::Options { standard, ..reading.clone() }, input.clone());
    let (program, diagnostics) =
        sema::analyze(tokens, &sema::Options { standard, stops_at_error: true, ..analysis.clone() });
    diagnostics.iter().find(|diagnostic| diagnostic.is_error()).map(|error| place(error, &program.sources))
}
