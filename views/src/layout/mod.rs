//! `glassc layout`: objects and their tables as text, JSON or SVG, under one ABI or several.

pub(crate) mod json;
pub(crate) mod report;
pub(crate) mod special_members;
mod text;

use glassc_frontend::program::{Abi, Program};
use glassc_lowering::model::Detail;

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
}

/// `programs` are the same source, analysed as the ABIs need.
pub fn show(programs: &[Program], options: &Options) -> Result<String, Refusal> {
    let Options { abis, classes: names, detail, .. } = options;
    let request =
        report::Request { abis, names, detail: *detail, most_classes: usize::MAX, most_entries: MOST_ENTRIES };
    let report::Gathered { reports, is_cut: false } = report::gather(programs, request).map_err(Refusal::Unknown)?
    else {
        return Err(Refusal::TooLarge);
    };
    Ok(match options.format {
        Format::Text => text::print(&reports),
        Format::Json => json::print(&options.abis, &reports),
        Format::Svg => {
            let rows =
                reports.iter().map(|report| report.answers.iter().map(|answer| report.drawing(answer)).collect());
            markup::render("sheet.svg", &drawing::Sheet::new(rows))
        }
    })
}
