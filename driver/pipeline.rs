//! The phases in order: source, typed program, lowered program, object, executable.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use glassc_backend::link::{self, CRuntime};
use glassc_frontend::diagnostic::Diagnostic;
use glassc_frontend::preprocess::{self, Preprocessed, read_source};
use glassc_frontend::program::{Abi, Program};
use glassc_frontend::sema;
use glassc_frontend::source::Sources;
use glassc_lowering::ir::Module;
use glassc_lowering::optimize;
use rayon::prelude::*;

use crate::failure::Failure;
use crate::flags::{Flags, Input, Language, Source, Stage};
use crate::output::{self, Access};
use crate::report;

/// Compiles every source and links the result. `output` is where the caller will write it.
pub fn executable(flags: &Flags, output: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let compile = |unit: &mut Unit| match unit.source.language {
        // `glassc *.cpp *.h` is a common habit. A header gives no code of its own.
        Language::Header => Ok(None),
        Language::Cpp | Language::Preprocessed => unit.compile().map(Some),
    };
    let support = || (CRuntime::find(), flags.trace.as_ref().map(|_| trace_support()).transpose());
    let (objects, (runtime, trace_support)) = rayon::join(|| for_each_source(flags, output, compile), support);
    let mut objects = objects?.into_iter();
    let inputs = flags.inputs.iter().filter_map(|input| match input.clone() {
        Input::Source(source) => {
            objects.next()?.map(|bytes| link::Input::Compiled { name: source.path.display().to_string(), bytes })
        }
        Input::Object(path) => Some(link::Input::File(path)),
        Input::Library(name) => Some(link::Input::Library(name)),
        Input::LinkerOption(option) => Some(link::Input::Option(option)),
    });
    let request = link::Request {
        kind: flags.output_kind,
        output_name: output.unwrap_or(Path::new("a.out")).display().to_string(),
        inputs: inputs.chain(trace_support?).collect(),
        library_directories: flags.library_directories.clone(),
    };
    let linked = link::link(request, &runtime?)?;
    linked.warnings.iter().for_each(|warning| report::plain("warning", warning));
    Ok(linked.image)
}

/// The code that a traced program reports to. The user's flags have no say in it.
fn trace_support() -> Result<link::Input, Failure> {
    let (flags, _) = Flags::parse(vec!["-c".into(), "-w".into()])?;
    let source = Source { path: "<trace support>".into(), language: Language::Cpp };
    let compile = |unit: &mut Unit| {
        unit.text = Some(glassc_runtime::TRACE_SUPPORT);
        unit.compile()
    };
    let bytes = Unit::process(&flags, &source, None, compile).report()?;
    Ok(link::Input::Compiled { name: source.path.display().to_string(), bytes })
}

/// Works on all sources at once, and prints their diagnostics in the order of the command line.
pub fn for_each_source<T: Send>(
    flags: &Flags,
    output: Option<&Path>,
    work: impl Fn(&mut Unit) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    output.map_or(Ok(()), |output| output::protect(output, flags.files()))?;
    let sources: Vec<_> = flags.sources().collect();
    let outcomes: Vec<_> = sources.par_iter().map(|source| Unit::process(flags, source, output, &work)).collect();
    let results: Vec<_> =
        outcomes.into_iter().filter_map(|outcome| outcome.report().map_err(Failure::report).ok()).collect();
    if results.len() == sources.len() { Ok(results) } else { Err(Failure::Reported) }
}

/// Writes a view of one file to `-o`, or else to the standard output.
pub fn show(
    flags: &Flags,
    file: &Path,
    view: impl FnOnce(&mut Unit) -> Result<String, Failure>,
) -> Result<(), Failure> {
    let output = flags.output.as_deref();
    let text = Unit::process(flags, &flags.source_named(file), output, view).report()?;
    output::write(output, text.as_bytes(), Access::Data)
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        if path == "-" {
            return read_source(std::io::stdin(), 0);
        }
        let file = File::open(path)?;
        read_source(&file, file.metadata()?.len())
    };
    read().map_err(|error| Failure::Read(path.to_owned(), error))
}

/// What a source is translated for, which decides how much of it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only what the program needs.
    Build,
    /// The same, with names that people can read.
    Print,
    /// Also the user's classes and functions that the program does not use.
    Study,
}

/// One source on its way through the phases.
pub struct Unit<'a> {
    pub flags: &'a Flags,
    pub source: &'a Source,
    /// Names that a view will ask for, whether or not the program uses them.
    pub wanted_names: Vec<String>,
    output: Option<&'a Path>,
    /// Of a source that is no file.
    text: Option<&'static [u8]>,
    /// The diagnostics so far, as text.
    messages: String,
}

struct Outcome<T> {
    messages: String,
    result: Result<T, Failure>,
}

impl<T> Outcome<T> {
    fn report(self) -> Result<T, Failure> {
        report::print(&self.messages);
        self.result
    }
}

impl<'a> Unit<'a> {
    fn process<T>(
        flags: &'a Flags,
        source: &'a Source,
        output: Option<&'a Path>,
        work: impl FnOnce(&mut Unit) -> Result<T, Failure>,
    ) -> Outcome<T> {
        let mut unit = Unit { flags, source, wanted_names: Vec::new(), output, text: None, messages: String::new() };
        let result = work(&mut unit);
        Outcome { messages: unit.messages, result }
    }

    /// The output of `-E` or `-M`.
    pub fn preprocess_to_text(&mut self) -> Result<Vec<u8>, Failure> {
        let (options, input) = (&self.flags.preprocess, self.read()?);
        let (text, preprocessed) = match self.flags.lists_macros {
            true => preprocess::print_macros(options, input),
            false => preprocess::print(options, input, self.flags.line_markers),
        };
        self.report(&preprocessed.diagnostics, &preprocessed.sources)?;
        let rule = self.note_dependencies(&preprocessed)?;
        Ok(if self.flags.stage == Stage::ListDependencies { rule } else { text })
    }

    pub fn analyze(&mut self, purpose: Purpose) -> Result<Program, Failure> {
        self.analyze_input(self.read()?, purpose)
    }

    fn analyze_input(&mut self, input: preprocess::Input, purpose: Purpose) -> Result<Program, Failure> {
        let mut preprocessed = preprocess::run(&self.flags.preprocess, input.clone());
        self.report(&std::mem::take(&mut preprocessed.diagnostics), &preprocessed.sources)?;
        self.note_dependencies(&preprocessed)?;
        let (program, diagnostics) = analyze_tokens(self.flags, preprocessed, input, &self.analysis_options(purpose));
        self.report(&diagnostics, &program.sources)?;
        if !self.flags.warnings.are_off {
            self.report(&glassc_frontend::warnings::check(&program), &program.sources)?;
        }
        Ok(program)
    }

    fn analysis_options(&self, purpose: Purpose) -> sema::Options {
        sema::Options {
            standard: self.flags.preprocess.standard,
            ms_extensions: self.flags.preprocess.ms_extensions,
            permissive: self.flags.permissive,
            elide_constructors: self.flags.elide_constructors,
            access_control: self.flags.access_control,
            instantiate_extern_inlines: self.flags.optimize,
            describe_classes: purpose == Purpose::Study,
            wanted_names: self.wanted_names.clone(),
            header_providing: glassc_runtime::header_providing,
            abi: Abi::Itanium,
        }
    }

    /// The source as Itanium sees it, under which alone it need be correct, and then as the other ABIs need it.
    pub fn analyze_under(&mut self, abis: &[Abi]) -> Result<Vec<Program>, Failure> {
        let (input, flags, options) = (self.read()?, self.flags, self.analysis_options(Purpose::Study));
        let foreign = |&abi: &Abi| {
            let tokens = preprocess::run(&flags.preprocess, input.clone());
            analyze_tokens(flags, tokens, input.clone(), &sema::Options { abi, ..options.clone() }).0
        };
        let is_needed = |&abi: &Abi| abi != Abi::Itanium && abis.iter().any(|shown| shown.analyzed_as() == abi);
        let abis: Vec<_> = Abi::ALL.into_iter().filter(is_needed).collect();
        let (native, others) = rayon::join(
            || self.analyze_input(input.clone(), Purpose::Study),
            || abis.par_iter().map(foreign).collect::<Vec<_>>(),
        );
        Ok(std::iter::once(native?).chain(others).collect())
    }

    /// A view cannot show text whose encoding it does not know.
    pub fn advise_on_encoding(&self, program: &Program) {
        glassc_views::encoding_advice(program).into_iter().for_each(|advice| report::plain("note", advice));
    }

    /// The bytes of the object file.
    pub fn compile(&mut self) -> Result<Vec<u8>, Failure> {
        let program = self.analyze(Purpose::Build)?;
        let module = self.lower(&program, Purpose::Build);
        let object = self.with_code_options(&program, |options| glassc_backend::compile(&module, options));
        self.discard((program, module));
        object.map_err(Failure::of)
    }

    pub fn lower(&self, program: &Program, purpose: Purpose) -> Module {
        let trace = self.flags.trace.clone().filter(|_| purpose == Purpose::Build);
        let options = glassc_lowering::Options {
            elide_constructors: self.flags.elide_constructors,
            keep_unused: purpose == Purpose::Study,
            visibility: self.flags.visibility,
            bodies_for_inlining: self.flags.optimize,
            readable_names: purpose != Purpose::Build || self.flags.debug || trace.is_some(),
            trace,
        };
        let mut module = glassc_lowering::lower(program, &options);
        if self.flags.optimize {
            let whole_program = purpose == Purpose::Build && self.flags.is_whole_program();
            optimize::optimize(
                &mut module,
                &optimize::Options { whole_program, shared: self.flags.for_shared_library },
            );
        }
        module
    }

    pub fn with_code_options<T>(&self, program: &Program, generate: impl FnOnce(&glassc_backend::Options) -> T) -> T {
        let directory = self.flags.debug.then(|| std::env::current_dir().unwrap_or_default().display().to_string());
        generate(&glassc_backend::Options {
            source_name: program.sources.main_name(),
            optimize: self.flags.optimize,
            shared: self.flags.for_shared_library,
            whole_program: self.flags.is_whole_program(),
            debug: directory.as_deref().map(|directory| glassc_backend::DebugOptions { program, directory }),
        })
    }

    /// Freeing takes time, which is well spent only if other sources can use the memory.
    pub fn discard<T>(&self, structure: T) {
        if self.flags.sources().count() == 1 {
            std::mem::forget(structure);
        }
    }

    /// The file that this source is built into.
    pub fn target(&self) -> Cow<'a, Path> {
        match self.output.filter(|_| self.flags.stage > Stage::Preprocess) {
            Some(output) => output.into(),
            None => Path::new(self.source.path.file_name().unwrap_or_default()).with_extension("o").into(),
        }
    }

    fn read(&self) -> Result<preprocess::Input, Failure> {
        let Source { path, language } = self.source;
        let bytes = self.text.map_or_else(|| read_file(path), |text| Ok(text.to_vec()))?;
        let path = if path == "-" { PathBuf::from("<stdin>") } else { path.clone() };
        Ok(preprocess::Input { path, bytes, is_preprocessed: *language == Language::Preprocessed })
    }

    fn report(&mut self, diagnostics: &[Diagnostic], sources: &Sources) -> Result<(), Failure> {
        report::render(diagnostics, sources, self.flags, &mut self.messages)
    }

    /// Protects the headers from the output, and writes the rule for make. Returns the rule if it has no file.
    fn note_dependencies(&self, preprocessed: &Preprocessed) -> Result<Vec<u8>, Failure> {
        let headers = preprocessed.dependencies.iter().filter(|header| !header.is_system).map(|header| &*header.path);
        let inputs = headers.chain([&*self.source.path]);
        self.output.map_or(Ok(()), |output| output::protect(output, inputs.clone()))?;
        let flags = &self.flags.dependencies;
        if !flags.is_wanted {
            return Ok(Vec::new());
        }
        let target = self.target();
        let rule = flags.rule(&target, &self.source.path, &preprocessed.dependencies);
        let file = match &flags.file {
            Some(file) => file.clone(),
            None if self.flags.stage == Stage::ListDependencies => return Ok(rule),
            None => self.output.unwrap_or(&target).with_extension("d"),
        };
        output::protect(&file, inputs)?;
        output::write(Some(&file), &rule, Access::Data).map(|()| Vec::new())
    }
}

/// Starts again with fuller headers if the program leans on something that they leave out for speed.
fn analyze_tokens(
    flags: &Flags,
    tokens: Preprocessed,
    input: preprocess::Input,
    options: &sema::Options,
) -> (Program, Vec<Diagnostic>) {
    let (program, diagnostics) = sema::analyze(tokens, options);
    let is_left_out = |diagnostic: &Diagnostic| {
        diagnostic.is_error() && glassc_runtime::is_seldom_used(&program.sources.text(diagnostic.span))
    };
    if !diagnostics.iter().any(is_left_out) {
        return (program, diagnostics);
    }
    let mut fuller = flags.preprocess.clone();
    fuller.macros.push(preprocess::MacroOption::Define(glassc_runtime::SELDOM_USED_MACRO.to_owned()));
    sema::analyze(preprocess::run(&fuller, input), options)
}
