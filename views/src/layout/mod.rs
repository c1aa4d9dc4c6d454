//! `glassc layout`: objects and their tables as text, JSON or SVG, under one ABI or several.

pub(crate) mod json;
pub(crate) mod report;
pub(crate) mod special_members;
mod text;

use glassc_frontend::program::{Abi, Program};
use glassc_lowering::model::Detail;

use crate::{UnknownName, drawing, markup};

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
pub fn show(programs: &[Program], options: &Options) -> Result<String, UnknownName> {
    let Options { abis, classes: names, detail, .. } = options;
    let reports = report::gather(programs, report::Request { abis, names, detail: *detail, most_classes: usize::MAX })?;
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
