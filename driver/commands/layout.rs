//! `glassc layout`: prints the layouts and vtables of classes.

use glassc_frontend::program::Abi;
use glassc_lowering::model::Detail;
use glassc_views::layout;

use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::{Format, Layout};
use crate::pipeline;

pub fn layout(flags: &Flags, options: &Layout) -> Result<(), Failure> {
    let abis: Vec<_> = options.abi.iter().filter_map(|name| Abi::from_name(name)).collect();
    let view = layout::Options {
        abis: abis.clone(),
        classes: options.classes.clone(),
        format: match options.format {
            Format::Text => layout::Format::Text,
            Format::Json => layout::Format::Json,
            Format::Svg => layout::Format::Svg,
        },
        detail: if options.vtt { Detail::WithConstruction } else { Detail::Tables },
    };
    pipeline::show(flags, &options.file, |unit| {
        unit.wanted_names.clone_from(&options.classes);
        let programs = unit.analyze_under(&abis)?;
        unit.advise_on_encoding(&programs[0]);
        let text = layout::show(&programs, &view).map_err(Failure::of);
        unit.discard(programs);
        text
    })
}
