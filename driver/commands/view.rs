//! What `lower`, `layout` and `explain` share: which sources they show, and working on all of them.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use glassc_frontend::program::{Abi, Program};
use glassc_lowering::ir::Module;
use glassc_views::{c, page};

use crate::failure::Failure;
use crate::flags::{Flags, Input, Language, Source};
use crate::output::{self, Access};
use crate::unit::{Purpose, Unit};
use crate::{console, pipeline, project};

/// The flags with just these files as their inputs, or with the sources of a project.
pub fn with_sources(flags: &Flags, files: &[PathBuf], project: Option<&Path>) -> Result<Flags, Failure> {
    let mut flags = flags.clone();
    // The values of options have been taken for files too.
    flags.inputs.retain(|input| input.file().is_none_or(|path| files.iter().any(|file| file == path)));
    if let Some(location) = project {
        let wanted: Vec<_> = flags.sources().map(|source| source.path.clone()).collect();
        let sources = project::sources(location, &wanted, &flags)?;
        flags.inputs.retain(|input| !matches!(input, Input::Source(_)));
        flags.inputs.splice(..0, sources.into_iter().map(Input::Source));
        // The project's own build has given the warnings.
        flags.warnings.are_off |= !flags.words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-W"));
    } else if flags.sources().any(|source| source.language != Language::Header) {
        flags.inputs.retain(|input| !matches!(input, Input::Source(source) if source.language == Language::Header));
    } else if let Some(first) = files.first().filter(|_| flags.sources().count() == 0) {
        // It is C++ whatever its name.
        flags.inputs.retain(|input| input.file() != Some(first));
        flags.inputs.insert(0, Input::Source(Source::new(first.clone(), Language::Cpp)));
    }
    Ok(flags)
}

/// Writes a view to `-o`, or else to the standard output. A source that fails is reported, and the others are shown.
pub fn show<T: Send>(
    flags: &Flags,
    study: impl Fn(&mut Unit) -> Result<T, Failure> + Sync,
    print: impl FnOnce(Vec<T>) -> Result<String, Failure>,
) -> Result<(), Failure> {
    let output = flags.output.as_deref();
    let progress = Progress::new(flags.sources().count());
    let would_overwrite = AtomicBool::new(false);
    let results = pipeline::try_each_source(flags, output, |unit| {
        let result = study(unit).map(|studied| (studied, unit.has_errors));
        would_overwrite.fetch_or(matches!(result, Err(Failure::Overwrite(_))), Ordering::Relaxed);
        progress.advance(&unit.source.path);
        result
    })?;
    let is_whole = results.len() == progress.total && results.iter().all(|&(_, has_errors)| !has_errors);
    if results.is_empty() || would_overwrite.into_inner() {
        return Err(Failure::Reported);
    }
    let text = print(results.into_iter().map(|(studied, _)| studied).collect())?;
    output::write(output, text.as_bytes(), Access::Data)?;
    if is_whole { Ok(()) } else { Err(Failure::Reported) }
}

/// What the page needs of a source, and its module.
pub fn for_page(unit: &mut Unit) -> Result<(page::Source, Module), Failure> {
    let mut programs = unit.analyze_under(&Abi::ALL)?;
    unit.advise_on_encoding(&programs[0]);
    let module = lowered(unit, &programs[0], &c::Options::default());
    let classes = page::classes(&programs);
    let program = programs.swap_remove(0);
    unit.discard(programs);
    Ok((page::Source { program, classes }, module))
}

/// A function that nobody calls may itself call one that nobody defines, and `--full` has to link.
pub fn purpose(shown: &c::Options) -> Purpose {
    if shown.full { Purpose::Print } else { Purpose::Study }
}

/// A source's module, ready to be merged with those of the others.
pub fn lowered(unit: &Unit, program: &Program, shown: &c::Options) -> Module {
    let mut module = unit.lower(program, purpose(shown));
    if !shown.full && !unit.is_alone() {
        glassc_lowering::merge::share_statics_of_headers(&mut module, &program.sources);
        c::drop_unshown(&mut module, shown);
    }
    module
}

/// One line of a terminal, which is gone when the last source is done.
struct Progress {
    total: usize,
    done: AtomicUsize,
    is_shown: bool,
}

impl Progress {
    fn new(total: usize) -> Self {
        Self { total, done: AtomicUsize::new(0), is_shown: total > 1 && std::io::stderr().is_terminal() }
    }

    fn advance(&self, file: &Path) {
        const CLEAR: &str = "\r\x1b[K";
        if !self.is_shown {
            return;
        }
        // Holding the stream keeps the counts in their order.
        let _stream = std::io::stderr().lock();
        let (done, total) = (self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
        let name = console::printable(&file.file_name().unwrap_or_default().to_string_lossy());
        console::print(&if done < total { format!("{CLEAR}[{done}/{total}] {name:.60}") } else { CLEAR.to_owned() });
    }
}
