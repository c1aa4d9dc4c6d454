//! What the flags that glassc shares with g++ ask for.

mod code;
mod environment;
mod parse;

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glassc_backend::link::{OutputKind, RuntimeChoice};
use glassc_frontend::preprocess::{self, LineMarkers};
use glassc_frontend::source::PrefixMap;
use glassc_frontend::visibility;
use glassc_lowering::check::parts;

use crate::dependencies::DependencyFlags;
use crate::warnings::Warnings;

#[derive(Clone, Debug)]
pub struct Flags {
    /// The command line that they were read from.
    pub words: Arc<[OsString]>,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    pub stage: Stage,
    pub preprocess: preprocess::Options,
    pub line_markers: LineMarkers,
    /// `-dM`
    pub lists_macros: bool,
    pub dependencies: DependencyFlags,
    pub permissive: bool,
    pub elide_constructors: bool,
    pub access_control: bool,
    pub strict_aliasing: bool,
    pub signed_overflow_wraps: bool,
    pub optimize: bool,
    pub debug: bool,
    /// The classes whose objects' lives the program narrates: all the user's if none is named.
    pub trace: Option<Vec<String>>,
    /// The parts of the check that are asked for.
    checks: u8,
    /// `-fPIC`
    pub for_shared_library: bool,
    pub visibility: visibility::Defaults,
    /// `-fgnu-unique`
    pub unique_statics: bool,
    pub debug_prefix_map: PrefixMap,
    pub output_kind: OutputKind,
    pub runtime: RuntimeChoice,
    pub library_directories: Vec<PathBuf>,
    pub warnings: Warnings,
    /// Zero for no limit.
    pub max_errors: usize,
    /// Unless it is forced, colour is for terminals.
    pub colour: Option<bool>,
    pub verbose: bool,
    /// The answer to a question such as `-dumpversion`, which is then all there is to do.
    pub answer: Option<&'static str>,
    /// `-ffast-math` or its opposite, which overrule `-Ofast`.
    fast_math: Option<bool>,
    /// The last `-x`.
    language: Option<Language>,
}

/// How far a build goes. Of several, the earliest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    ListDependencies,
    Preprocess,
    Check,
    /// `-S`
    Assembly,
    Compile,
    Link,
}

#[derive(Clone, Debug)]
pub enum Input {
    Source(Source),
    /// An object, an archive, a shared library or a linker script.
    Object(PathBuf),
    Library(String),
    LinkerOption(String),
}

impl Input {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Input::Source(Source { path, .. }) | Input::Object(path) => Some(path),
            Input::Library(_) | Input::LinkerOption(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// `-` for the standard input.
    pub path: PathBuf,
    pub language: Language,
    /// Those that its project gives it, followed by the command's.
    pub flags: Option<Arc<Flags>>,
}

impl Source {
    pub fn new(path: PathBuf, language: Language) -> Self {
        Self { path, language, flags: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Header,
    Preprocessed,
}

impl Language {
    /// What a file's extension tells.
    pub fn of(path: &Path) -> Option<Language> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "cpp" | "cc" | "cxx" | "c++" | "cp" | "c" | "cppm" | "ixx" | "cxxm" | "ccm" | "mpp" => Some(Language::Cpp),
            "h" | "hpp" | "hh" | "hxx" | "h++" | "tcc" => Some(Language::Header),
            "ii" => Some(Language::Preprocessed),
            _ => None,
        }
    }
}

impl Flags {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.inputs.iter().filter_map(|input| if let Input::Source(source) = input { Some(source) } else { None })
    }

    /// The paths of the sources and objects.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter_map(Input::file)
    }

    /// Whether one source is all the code of an executable, but for the C and C++ libraries.
    pub fn is_whole_program(&self) -> bool {
        self.code_inputs() == Some(1)
    }

    /// If an executable is linked, how many inputs may bring code to it, apart from the C and C++ libraries.
    pub fn code_inputs(&self) -> Option<usize> {
        let is_code = |input: &&Input| match input {
            Input::Source(source) => source.language != Language::Header,
            Input::Library(name) => !["m", "pthread", "stdc++"].contains(&name.as_str()),
            Input::Object(_) | Input::LinkerOption(_) => true,
        };
        (self.stage == Stage::Link && !self.for_shared_library).then(|| self.inputs.iter().filter(is_code).count())
    }

    /// Without debug information.
    pub fn code_options<'a>(&self, source_name: &'a str) -> glassc_backend::Options<'a> {
        glassc_backend::Options {
            source_name,
            optimize: self.optimize,
            shared: self.for_shared_library,
            whole_program: self.is_whole_program(),
            baseline_instructions: self.preprocess.code.instructions == preprocess::Instructions::Baseline,
            unique_statics: self.unique_statics,
            debug: None,
        }
    }

    /// The parts of the check that a build holds. A traced one has them all.
    pub fn checks(&self) -> u8 {
        if self.trace.is_some() { parts::ALL } else { self.checks }
    }

    /// What holds for one of the sources.
    pub fn of_source(&self, source: &Source) -> Cow<'_, Flags> {
        let Some(own) = &source.flags else { return Cow::Borrowed(self) };
        // A command may have changed these since they were read.
        Cow::Owned(Flags { trace: self.trace.clone(), warnings: self.warnings.clone(), ..Flags::clone(own) })
    }
}

impl Default for Flags {
    fn default() -> Self {
        Flags {
            words: Arc::default(),
            inputs: Vec::new(),
            output: None,
            stage: Stage::Link,
            preprocess: preprocess::Options {
                library: Some(&glassc_runtime::LIBRARY),
                embedded: glassc_runtime::compiler_header,
                has_builtin: glassc_frontend::sema::has_builtin,
                clock: environment::local_time,
                ..Default::default()
            },
            line_markers: LineMarkers::Write,
            lists_macros: false,
            dependencies: DependencyFlags::default(),
            permissive: false,
            elide_constructors: true,
            access_control: true,
            strict_aliasing: true,
            signed_overflow_wraps: false,
            optimize: false,
            debug: false,
            trace: None,
            checks: 0,
            for_shared_library: false,
            visibility: visibility::Defaults::default(),
            unique_statics: true,
            debug_prefix_map: PrefixMap::default(),
            runtime: RuntimeChoice::default(),
            output_kind: OutputKind::default(),
            library_directories: Vec::new(),
            warnings: Warnings::default(),
            max_errors: 20,
            colour: None,
            verbose: false,
            answer: None,
            fast_math: None,
            language: None,
        }
    }
}
