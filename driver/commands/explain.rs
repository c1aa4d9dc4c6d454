//! `glassc explain`: writes the page, perhaps with the trace of one run.

use glassc_lowering::merge::{Use, merge};
use glassc_views::page;

use super::{recording, run, view};
use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::Explain;
use crate::pipeline;

pub fn explain(flags: &Flags, options: &Explain) -> Result<(), Failure> {
    let mut flags = view::with_sources(flags, &options.sources.files, options.sources.project.as_deref())?;
    let mut run = None;
    if options.run {
        flags.trace.get_or_insert_default();
        let image = pipeline::executable(&flags, None)?;
        let name = flags.sources().next().map(|source| source.path.with_extension("")).unwrap_or_default();
        run = Some(recording::record(&image, name.as_os_str(), &options.arguments).map_err(run::cannot_run)?);
        // The build has given the warnings.
        flags.warnings.are_off = true;
    }
    view::show(&flags, view::for_page, |sources| {
        let (mut sources, modules): (Vec<_>, _) = sources.into_iter().unzip();
        let module = merge(modules, Use::Reading);
        let text = page::explain(&mut sources, &module, run.as_ref());
        std::mem::forget((sources, module));
        Ok(text)
    })
}
