//! `glassc layout`: objects and their tables as text, JSON or SVG, under one ABI or several.

mod catalogue;
pub(crate) mod json;
mod ranking;
pub(crate) mod report;
pub(crate) mod special_members;
mod text;

use std::cmp::Reverse;

use glassc_frontend::program::{Abi, Program};
use glassc_lowering::ir::Module;
use glassc_lowering::model::Detail;

pub use self::report::Gathered;
use crate::{UnknownName, drawing, markup};

const MOST_ENTRIES: usize = 500_000;

#[derive(Debug)]
pub enum Refusal {
    Unknown(UnknownName),
    TooLarge,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Refusal::Unknown(name) => name.fmt(formatter),
            Refusal::TooLarge => {
                write!(
                    formatter,
                    "the tables of these classes have more than {MOST_ENTRIES} entries; name fewer classes"
                )
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Svg,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// At least one.
    pub abis: Vec<Abi>,
    /// Empty means all of the user's.
    pub classes: Vec<String>,
    pub format: Format,
    pub detail: Detail,
    /// The size of a cache line, if their bounds are to be marked.
    pub cache_line: Option<u64>,
    /// Puts the most wasteful class first, and as text gives each one line.
    pub is_ranking: bool,
}

impl Options {
    fn request(&self) -> report::Request<'_> {
        let Options { abis, classes: names, detail, .. } = self;
        report::Request { abis, names, detail: *detail, most_classes: usize::MAX, most_entries: MOST_ENTRIES }
    }
}

/// `programs` are one source, analysed as the ABIs need. `module` is the first of them, lowered for its coroutines.
pub fn gather(programs: &[Program], module: Option<&Module>, options: &Options) -> Gathered {
    report::gather(programs, module, options.request())
}

pub fn show(sources: Vec<Gathered>, options: &Options) -> Result<String, Refusal> {
    let Gathered { mut reports, is_cut, unknown } = report::merge(sources, options.request());
    if let Some(name) = unknown.into_iter().next() {
        return Err(Refusal::Unknown(name));
    } else if is_cut {
        return Err(Refusal::TooLarge);
    }
    if options.is_ranking {
        reports.sort_by_key(|report| Reverse(ranking::waste(report)));
    }
    Ok(match options.format {
        Format::Text if options.is_ranking => ranking::print(&reports, options.abis[0]),
        Format::Text => text::print(&reports, options.cache_line),
        Format::Json => json::print(&options.abis, &reports, options.cache_line),
        Format::Svg => {
            let rows =
                reports.iter().map(|report| report.answers.iter().map(|answer| report.drawing(answer)).collect());
            markup::render("sheet.svg", &drawing::Sheet::new(rows))
        }
    })
}
