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
    let mut image = None;
    if options.run {
        flags.trace.get_or_insert_default();
        image = Some(pipeline::executable(&flags, None)?);
        // The build has given the warnings.
        flags.warnings.are_off = true;
    }
    let name = flags.sources().next().map(|source| source.path.with_extension("")).unwrap_or_default();
    // The program runs while its sources are studied.
    std::thread::scope(|scope| {
        let recorder =
            image.map(|image| scope.spawn(move || recording::record(&image, name.as_os_str(), &options.arguments)));
        view::show(&flags, view::for_page, |sources| {
            let (mut sources, modules): (Vec<_>, _) = sources.into_iter().unzip();
            let module = merge(modules, Use::Reading);
            let run = recorder.map(|recorder| recorder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            let text = page::explain(&mut sources, &module, run.transpose().map_err(run::cannot_run)?.as_ref());
            std::mem::forget((sources, module));
            Ok(text)
        })
    })
}
