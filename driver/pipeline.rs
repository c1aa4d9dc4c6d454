//! Takes all the sources of a command through the phases, and links them.

use std::path::Path;

use glassc_backend::link::{self, CRuntime};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::flags::{Flags, Input, Language, Source};
use crate::output::{self, Access};
use crate::unit::Unit;
use crate::{console, joint};

/// Compiles every source and links the result. `output` is where the caller will write it.
pub fn executable(flags: &Flags, output: Option<&Path>) -> Result<Vec<u8>, Failure> {
    if !joint::is_possible(flags) {
        return source_by_source(flags, output);
    }
    let parts = for_each_source(flags, output, joint::prepare)?.into_iter().flatten().collect();
    if let Some(objects) = joint::compile(flags, parts) {
        let mut objects = objects.into_iter().map(|(name, bytes)| link::Input::Compiled { name, bytes });
        if let Ok(image) = link_objects(flags, output, &CRuntime::find()?, |_| objects.next()) {
            return Ok(image);
        }
    }
    // This says in which source the fault lies. The warnings have been given.
    let mut quiet = flags.clone();
    quiet.warnings.are_off = true;
    source_by_source(&quiet, output)
}

fn source_by_source(flags: &Flags, output: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let compile = |unit: &mut Unit| match unit.source.language {
        // `glassc *.cpp *.h` is a common habit. A header gives no code of its own.
        Language::Header => Ok(None),
        Language::Cpp | Language::Preprocessed => unit.compile().map(Some),
    };
    let (objects, runtime) = rayon::join(|| for_each_source(flags, output, compile), CRuntime::find);
    let mut objects = objects?.into_iter();
    link_objects(flags, output, &runtime?, |source| {
        objects.next()?.map(|bytes| link::Input::Compiled { name: source.path.display().to_string(), bytes })
    })
}

fn link_objects(
    flags: &Flags,
    output: Option<&Path>,
    runtime: &CRuntime,
    mut object_of: impl FnMut(&Source) -> Option<link::Input>,
) -> Result<Vec<u8>, Failure> {
    let inputs = flags.inputs.iter().filter_map(|input| match input.clone() {
        Input::Source(source) => object_of(&source),
        Input::Object(path) => Some(link::Input::File(path)),
        Input::Library(name) => Some(link::Input::Library(name)),
        Input::LinkerOption(option) => Some(link::Input::Option(option)),
    });
    let request = link::Request {
        kind: flags.output_kind,
        runtime: link::RuntimeChoice { flushes_denormals: flags.preprocess.code.fast_math, ..flags.runtime },
        output_name: output.unwrap_or(Path::new("a.out")).display().to_string(),
        inputs: inputs.collect(),
        support: Some(link::Support {
            bytes: glassc_support::OBJECT,
            prefix: glassc_support::HOOK_PREFIX,
            is_asked_for: flags.checks() != 0,
        }),
        library_directories: flags.library_directories.clone(),
    };
    let linked = link::link(request, runtime)?;
    linked.warnings.iter().for_each(|warning| console::plain("warning", warning));
    if let Some(file) = &linked.map_file {
        output::protect(file, flags.files())?;
        output::write(Some(file.as_path()).filter(|&file| file != "-"), linked.map.as_bytes(), Access::Data)?;
    }
    Ok(linked.image)
}

/// Works on all sources at once, and prints their diagnostics in the order of the command line.
pub fn for_each_source<T: Send>(
    flags: &Flags,
    output: Option<&Path>,
    work: impl Fn(&mut Unit) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    let results = try_each_source(flags, output, work)?;
    if results.len() == flags.sources().count() { Ok(results) } else { Err(Failure::Reported) }
}

/// The same, with the results of those sources that did not fail.
pub fn try_each_source<T: Send>(
    flags: &Flags,
    output: Option<&Path>,
    work: impl Fn(&mut Unit) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    output.map_or(Ok(()), |output| output::protect(output, flags.files()))?;
    let sources: Vec<_> = flags.sources().collect();
    let run = |source: &&Source| Unit::new(&flags.of_source(source), source, output).run(&work);
    let outcomes: Vec<_> = sources.par_iter().map(run).collect();
    Ok(outcomes.into_iter().filter_map(|outcome| outcome.report().map_err(Failure::report).ok()).collect())
}
