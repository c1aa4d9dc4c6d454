//! `glassc layout`: objects and their tables as text, JSON or SVG, under one ABI or several.

pub(crate) mod json;
pub(crate) mod report;
pub(crate) mod special_members;
mod text;

use glassc_frontend::program::Program;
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
    /// Empty means all of the user's.
    pub classes: Vec<String>,
    pub format: Format,
    pub detail: Detail,
}

/// `programs` are the same source, analysed once for each ABI that is to be shown. There is at least one.
pub fn show(programs: &[Program], options: &Options) -> Result<String, UnknownName> {
    let reports = report::gather(programs, &options.classes, options.detail)?;
    Ok(match options.format {
        Format::Text => text::print(&reports),
        Format::Json => json::print(programs, &reports),
        Format::Svg => {
            let rows =
                reports.iter().map(|report| report.answers.iter().map(|answer| report.drawing(answer)).collect());
            markup::render("sheet.svg", &drawing::Sheet::new(rows))
        }
    })
}
