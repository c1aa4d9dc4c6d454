//! Links objects into an executable or a shared library, inside this process, with libwild.
//!
//! The result is returned as bytes, so a failed link cannot leave a half-written file. libwild's entry point is generic
//! and slow to compile, which is why this is a crate of its own.

mod alignment;
mod c_runtime;
mod command;
mod error;
mod files;
mod map;
mod request;
mod stub;
mod unresolved;

use std::path::PathBuf;
use std::sync::mpsc;

pub use c_runtime::CRuntime;
pub use error::{Cause, LinkError, SymbolProblem};
pub use request::{Input, OutputKind, Request, RuntimeChoice, Support};
pub use unresolved::demangle;

use command::Command;
use files::Files;

/// A finished executable or shared library.
#[derive(Debug, Default)]
pub struct Linked {
    pub image: Vec<u8>,
    pub warnings: Vec<String>,
    /// The map, if an option asks for one, and the file that it is for: `-` for the standard output.
    pub map: String,
    pub map_file: Option<PathBuf>,
}

/// What `-Wl,--version` prints. Build tools look for the word GNU.
pub const VERSION: &str = "Wild 0.10, inside glassc (compatible with GNU linkers)";

/// What the objects of a checked program need if gcc has compiled them with `-fsanitize=`, by their symbols.
const SANITIZER_LIBRARIES: [(&str, &str); 2] = [("__asan_", "-lasan"), ("__ubsan_", "-lubsan")];

const SUPPORT_NAME: &str = "<run-time support>";

/// Links the request's inputs with the C and C++ run-time libraries.
pub fn link(mut request: Request, runtime: &CRuntime) -> Result<Linked, LinkError> {
    let map_file = map::take_request(&mut request.inputs);
    request.inputs.extend(map_file.as_ref().map(|_| Input::Option("--write-layout".to_owned())));
    let support = request.support.filter(|_| request.kind != OutputKind::SharedLibrary);
    let asked_for = support.filter(|support| support.is_asked_for);
    request
        .inputs
        .extend(asked_for.map(|it| Input::Compiled { name: SUPPORT_NAME.to_owned(), bytes: it.bytes.to_vec() }));
    let Command { mut arguments, mut files } = Command::new(request, runtime)?;
    let mut linked = link_files(&arguments, files.for_another_link());
    if let (Err(LinkError::Symbols(problems)), Some(support)) = (&linked, support) {
        let is_missing = |prefix: &str| problems.iter().any(|problem| problem.name.starts_with(prefix));
        let count = arguments.len();
        if asked_for.is_some() {
            let libraries = SANITIZER_LIBRARIES.iter().filter(|(prefix, _)| is_missing(prefix));
            // After the libraries whose functions they would replace, and before the dynamic linker, which `-lc` brings
            // along: libasan looks for one of its functions among the libraries that follow.
            let position = arguments.iter().rposition(|argument| argument == "-lc").unwrap_or(count);
            let added = libraries.flat_map(|&(_, library)| ["--no-as-needed", "-lstdc++", "-l:libc.so.6", library]);
            arguments.splice(position..position, added.map(str::to_owned));
        } else if is_missing(support.prefix) {
            // Before the C library, whose `malloc` it replaces.
            arguments.insert(1, files.add(SUPPORT_NAME.to_owned(), support.bytes.to_vec()));
        }
        if arguments.len() > count {
            linked = link_files(&arguments, files.for_another_link());
        }
    }
    let linked = match linked {
        Err(LinkError::Refused(message)) if message.contains("Unsupported alignment") => link_aligned(arguments, files),
        outcome => outcome,
    };
    Ok(Linked { map_file, ..linked? })
}

fn link_aligned(mut arguments: Vec<String>, mut files: Files) -> Result<Linked, LinkError> {
    for argument in arguments.iter_mut().filter(|argument| argument.ends_with(".o")) {
        if let Ok(bytes) = std::fs::read(&argument) {
            *argument = files.add(argument.clone(), bytes);
        }
    }
    let is_stripping = |argument: &String| matches!(argument.as_str(), "-s" | "--strip-all");
    let keeping_symbols: Vec<_> = arguments.iter().filter(|argument| !is_stripping(argument)).cloned().collect();
    let mut last = Linked::default();
    let image = alignment::link_twice(&files.contents().collect::<Vec<_>>(), |contents, is_final| {
        last = link_files(if is_final { &arguments } else { &keeping_symbols }, files.with_contents(contents))?;
        Ok(std::mem::take(&mut last.image))
    })?;
    Ok(Linked { image, ..last })
}

fn link_files(arguments: &[String], files: Files) -> Result<Linked, LinkError> {
    let linker = libwild::Linker::with_file_system(files);
    let files = linker.file_system();
    let (sender, messages) = mpsc::channel();

    let outcome = run(&linker, arguments, sender).map_err(|error| files.name_as_user_did(&error.to_string()));

    let (problems, warnings) = unresolved::sort_out(messages.try_iter(), outcome.as_ref().err(), files);
    if !problems.is_empty() {
        return Err(LinkError::Symbols(problems));
    }
    outcome.map_err(LinkError::Refused)?;
    let image = files.take_output().ok_or_else(|| LinkError::Refused("the linker wrote no output".to_owned()))?;
    let map = files.take_layout().and_then(|layout| map::describe(&image, &layout, files)).unwrap_or_default();
    Ok(Linked { image, warnings, map, map_file: None })
}

fn run(
    linker: &libwild::Linker<Files>,
    arguments: &[String],
    warnings: mpsc::Sender<String>,
) -> libwild::error::Result {
    let mut parsed = libwild::Args::new(|| arguments.iter())?;
    parsed.on_warning(Box::new(move |warning| drop(warnings.send(warning.warning().to_owned()))));
    parsed.parse(|| arguments.iter())?;
    linker.run(&parsed).map(drop)
}
