//! `glassc layout`: prints the layouts and vtables of classes.

use std::path::PathBuf;

use glassc_frontend::program::{Abi, Function};
use glassc_lowering::model::Detail;
use glassc_views::layout;

use super::view;
use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::{Format, Layout};
use crate::unit::{Purpose, Unit};

pub fn layout(flags: &Flags, options: &Layout) -> Result<(), Failure> {
    let project = options.project.as_deref();
    let is_source = |operand: &PathBuf| operand.extension().is_some() && flags.sources().any(|it| it.path == *operand);
    let (first, others) = options.operands.split_at(usize::from(project.is_none()));
    let (files, classes): (Vec<_>, Vec<_>) = others.iter().cloned().partition(is_source);
    let flags = &view::with_sources(flags, &[first, &files].concat(), project)?;
    let shown = &layout::Options {
        abis: options.abi.iter().filter_map(|name| Abi::from_name(name)).collect(),
        classes: classes.iter().map(|name| name.to_string_lossy().into_owned()).collect(),
        format: match options.format {
            Format::Text => layout::Format::Text,
            Format::Json => layout::Format::Json,
            Format::Svg => layout::Format::Svg,
        },
        detail: if options.vtt { Detail::WithConstruction } else { Detail::Tables },
        cache_line: options.cache_lines,
        is_ranking: project.is_some() && classes.is_empty(),
    };
    let study = |unit: &mut Unit| {
        (unit.wanted_names, unit.tolerates_errors) = (shown.classes.clone(), true);
        let programs = unit.analyze_under(&shown.abis)?;
        unit.advise_on_encoding(&programs[0]);
        // Only lowering tells what a coroutine keeps in its frame.
        let has_frames = !unit.has_errors && programs[0].functions.values().any(is_users_coroutine);
        let module = has_frames.then(|| unit.lower(&programs[0], Purpose::Study));
        let gathered = layout::gather(&programs, module.as_ref(), shown);
        unit.discard((programs, module));
        Ok(gathered)
    };
    view::show(flags, study, |sources| layout::show(sources, shown).map_err(Failure::of))
}

fn is_users_coroutine(function: &Function) -> bool {
    function.span.is_users() && function.body.as_ref().is_some_and(|body| body.coroutine.is_some())
}
