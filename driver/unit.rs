//! One source on its way through the phases: tokens, typed program, lowered program, object.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use glassc_backend::CodegenError;
use glassc_frontend::diagnostic::Diagnostic;
use glassc_frontend::preprocess::{self, Preprocessed};
use glassc_frontend::program::{Abi, Program};
use glassc_frontend::sema;
use glassc_frontend::source::Sources;
use glassc_lowering::ir::Module;
use glassc_lowering::optimize;
use rayon::prelude::*;

use crate::failure::Failure;
use crate::flags::{Flags, Language, Source, Stage};
use crate::output::{self, Access};
use crate::{console, input, report, standards};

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

pub struct Unit<'a> {
    pub flags: &'a Flags,
    pub source: &'a Source,
    /// Names that a view will ask for, whether or not the program uses them.
    pub wanted_names: Vec<String>,
    /// Analysis gives what it could make of a faulty source, and only sets `has_errors`.
    pub tolerates_errors: bool,
    pub has_errors: bool,
    output: Option<&'a Path>,
    /// The diagnostics so far, as text.
    messages: String,
}

/// A result whose diagnostics wait for their turn to be printed.
pub struct Outcome<T> {
    messages: String,
    result: Result<T, Failure>,
}

impl<T> Outcome<T> {
    pub fn report(self) -> Result<T, Failure> {
        console::print(&self.messages);
        self.result
    }
}

impl<'a> Unit<'a> {
    pub fn new(flags: &'a Flags, source: &'a Source, output: Option<&'a Path>) -> Self {
        Unit {
            flags,
            source,
            wanted_names: Vec::new(),
            tolerates_errors: false,
            has_errors: false,
            output,
            messages: String::new(),
        }
    }

    pub fn run<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Outcome<T> {
        let result = work(&mut self);
        Outcome { messages: self.messages, result }
    }

    /// The output of `-E` or `-M`.
    pub fn preprocess_to_text(&mut self) -> Result<Vec<u8>, Failure> {
        let (options, input) = (&self.flags.preprocess, self.read()?);
        let (text, preprocessed) = match self.flags.lists_macros {
            true => preprocess::print_macros(options, input),
            false => preprocess::print(options, input, self.flags.line_markers),
        };
        self.report(&preprocessed.diagnostics, &preprocessed.sources)?;
        self.protect_inputs(&preprocessed)?;
        let rule = self.note_dependencies(&preprocessed)?;
        Ok(if self.flags.stage == Stage::ListDependencies { rule } else { text })
    }

    pub fn analyze(&mut self, purpose: Purpose) -> Result<Program, Failure> {
        self.analyze_input(self.read()?, purpose)
    }

    fn analyze_input(&mut self, input: preprocess::Input, purpose: Purpose) -> Result<Program, Failure> {
        let (flags, options) = (self.flags, self.analysis_options(purpose));
        let mut preprocessed = preprocess::run(&flags.preprocess, input.clone());
        // A view writes its output even if this source fails.
        self.protect_inputs(&preprocessed)?;
        self.report(&std::mem::take(&mut preprocessed.diagnostics), &preprocessed.sources)?;
        self.note_dependencies(&preprocessed)?;
        let (mut program, mut diagnostics) = sema::analyze(preprocessed, &options);
        standards::advise(&mut diagnostics, &program.sources, &input, (&flags.preprocess, &options));
        if purpose != Purpose::Build || self.flags.trace.is_some() {
            program.find_public_names();
        }
        match self.report(&diagnostics, &program.sources) {
            Err(_) if self.tolerates_errors => self.has_errors = true,
            verdict => verdict?,
        }
        if !self.flags.warnings.are_off && !self.has_errors {
            self.report(&glassc_frontend::warnings::check(&program), &program.sources)?;
        }
        Ok(program)
    }

    fn analysis_options(&self, purpose: Purpose) -> sema::Options {
        sema::Options {
            standard: self.flags.preprocess.standard,
            ms_extensions: self.flags.preprocess.ms_extensions,
            permissive: self.flags.permissive,
            allows_narrowing: self.flags.warnings.severity("narrowing").is_none(),
            elide_constructors: self.flags.elide_constructors,
            access_control: self.flags.access_control,
            dialect: self.flags.preprocess.dialect.clone(),
            instantiate_extern_inlines: self.flags.optimize,
            describe_classes: purpose == Purpose::Study,
            wanted_names: self.wanted_names.clone(),
            header_providing: glassc_runtime::header_providing,
            abi: Abi::Itanium,
            stops_at_error: false,
        }
    }

    /// The source as Itanium sees it, under which alone it need be correct, and then as the other ABIs need it.
    pub fn analyze_under(&mut self, abis: &[Abi]) -> Result<Vec<Program>, Failure> {
        let (input, flags, options) = (self.read()?, self.flags, self.analysis_options(Purpose::Study));
        let foreign = |&abi: &Abi| {
            let tokens = preprocess::run(&flags.preprocess, input.clone());
            let (mut program, _) = sema::analyze(tokens, &sema::Options { abi, ..options.clone() });
            program.find_public_names();
            program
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
        glassc_views::encoding_advice(program).into_iter().for_each(|advice| console::plain("note", advice));
    }

    /// The bytes of the object file.
    pub fn compile(&mut self) -> Result<Vec<u8>, Failure> {
        let program = self.analyze(Purpose::Build)?;
        let module = self.lower(&program, Purpose::Build);
        let object = self.with_code_options(&program, |options| glassc_backend::compile(&module, options));
        if let Err(error @ CodegenError::Function { span, .. }) = &object {
            self.report(&[Diagnostic::error(*span, error.to_string())], &program.sources)?;
        }
        self.discard((program, module));
        object.map_err(Failure::of)
    }

    pub fn lower(&self, program: &Program, purpose: Purpose) -> Module {
        let mut module = glassc_lowering::lower(program, &self.lowering_options(program, purpose));
        if self.flags.optimize {
            optimize::optimize(&mut module, &self.optimizer_options(program, purpose));
        }
        module
    }

    pub fn lowering_options(&self, program: &Program, purpose: Purpose) -> glassc_lowering::Options {
        let trace = self.flags.trace.clone().filter(|_| purpose == Purpose::Build);
        glassc_lowering::Options {
            signed_overflow_wraps: self.optimizer_options(program, purpose).signed_overflow_wraps,
            elide_constructors: self.flags.elide_constructors,
            keep_unused: purpose == Purpose::Study,
            // A view shows its file as a program by itself.
            whole_program: self.flags.is_whole_program()
                || (purpose != Purpose::Build && !self.flags.for_shared_library),
            shared: self.flags.for_shared_library,
            visibility: self.flags.visibility,
            never_inlines: self.flags.preprocess.code.never_inlines,
            bodies_for_inlining: self.flags.optimize,
            is_for_view: purpose != Purpose::Build,
            is_for_debugger: purpose == Purpose::Build && self.flags.debug && !self.flags.optimize,
            readable_names: purpose != Purpose::Build || trace.is_some(),
            trace,
            checks: if purpose == Purpose::Build { self.flags.checks() } else { 0 },
        }
    }

    pub fn optimizer_options(&self, program: &Program, purpose: Purpose) -> optimize::Options {
        let (flags, asked) = (self.flags, &program.sources.requests);
        optimize::Options {
            whole_program: purpose == Purpose::Build && flags.is_whole_program(),
            is_merged: false,
            shared: flags.for_shared_library,
            strict_aliasing: flags.strict_aliasing && !asked.anything_may_alias,
            signed_overflow_wraps: flags.signed_overflow_wraps || asked.signed_overflow_wraps,
        }
    }

    pub fn with_code_options<T>(&self, program: &Program, generate: impl FnOnce(&glassc_backend::Options) -> T) -> T {
        let directory = self.flags.debug.then(|| std::env::current_dir().unwrap_or_default().display().to_string());
        let prefix_map = &self.flags.debug_prefix_map;
        generate(&glassc_backend::Options {
            debug: directory.as_deref().map(|directory| glassc_backend::DebugOptions {
                program,
                directory,
                prefix_map,
            }),
            ..self.flags.code_options(program.sources.main_name())
        })
    }

    /// Whether the command has no other source.
    pub fn is_alone(&self) -> bool {
        self.flags.sources().count() == 1
    }

    /// Freeing takes time, which is well spent only if other sources can use the memory.
    pub fn discard<T>(&self, structure: T) {
        if self.is_alone() {
            std::mem::forget(structure);
        }
    }

    /// The file that this source is built into.
    pub fn target(&self) -> Cow<'a, Path> {
        match self.output.filter(|_| self.flags.stage > Stage::Preprocess) {
            Some(output) => output.into(),
            None => {
                let extension = if self.flags.stage == Stage::Assembly { "s" } else { "o" };
                Path::new(self.source.path.file_name().unwrap_or_default()).with_extension(extension).into()
            }
        }
    }

    fn read(&self) -> Result<preprocess::Input, Failure> {
        let Source { path, language, .. } = self.source;
        let bytes = input::read(path)?;
        let path = if path == "-" { PathBuf::from("<stdin>") } else { path.clone() };
        Ok(preprocess::Input { path, bytes, is_preprocessed: *language == Language::Preprocessed })
    }

    fn report(&mut self, diagnostics: &[Diagnostic], sources: &Sources) -> Result<(), Failure> {
        report::render(diagnostics, sources, self.flags, &mut self.messages)
    }

    /// The source and the user's headers.
    fn inputs<'p>(&'p self, preprocessed: &'p Preprocessed) -> impl Iterator<Item = &'p Path> {
        let headers = preprocessed.dependencies.iter().filter(|header| !header.is_system).map(|header| &*header.path);
        headers.chain([&*self.source.path])
    }

    fn protect_inputs(&self, preprocessed: &Preprocessed) -> Result<(), Failure> {
        self.output.map_or(Ok(()), |output| output::protect(output, self.inputs(preprocessed)))
    }

    /// Writes the rule for make. Returns the rule if it has no file.
    fn note_dependencies(&self, preprocessed: &Preprocessed) -> Result<Vec<u8>, Failure> {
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
        output::protect(&file, self.inputs(preprocessed))?;
        let written =
            if flags.appends { output::append(&file, &rule) } else { output::write(Some(&file), &rule, Access::Data) };
        written.map(|()| Vec::new())
    }
}
