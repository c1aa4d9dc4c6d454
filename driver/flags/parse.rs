//! Reads g++'s flags. Their syntax and the weight of their order are beyond a general parser.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use glassc_backend::link::OutputKind;
use glassc_frontend::preprocess::{LineMarkers, MacroOption};
use glassc_lowering::check::parts;

use super::{Flags, Input, Language, Source, Stage};
use crate::failure::Failure;
use crate::interface::is_command;

/// The flags that take a value, either joined to them or as the next word. No entry starts with an earlier one.
const WITH_VALUE: &[&str] = &[
    "-o",
    "-I",
    "-D",
    "-U",
    "-L",
    "-l",
    "-x",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-include",
    "-MF",
    "-MT",
    "-MQ",
    "-Xlinker",
    "-z",
    "--param",
];

impl Flags {
    /// Takes g++'s flags out of `words`. What is left are the operands and glassc's own `--options`.
    pub fn parse(words: Vec<OsString>) -> Result<(Flags, Vec<OsString>), Failure> {
        let mut flags = Flags { words: words.as_slice().into(), ..Flags::default() };
        let mut rest = Vec::new();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let bytes = word.as_bytes();
            if let Some(flag) = WITH_VALUE.iter().find(|flag| bytes.starts_with(flag.as_bytes())) {
                let joined = Some(OsStr::from_bytes(&bytes[flag.len()..]).to_owned()).filter(|value| !value.is_empty());
                let value = joined.or_else(|| words.next());
                flags.set_value(flag, value.ok_or_else(|| Failure::of(format!("'{flag}' needs a value after it")))?)?;
            } else if word == "--" {
                rest.extend(std::iter::once(word).chain(words.by_ref()));
            } else if word == "-" || !bytes.starts_with(b"-") {
                if !(rest.is_empty() && is_command(&word)) {
                    flags.add_operand(word.as_ref())?;
                }
                rest.push(word);
            } else if word == "-p" && rest.first().is_some_and(|first| is_command(first)) {
                rest.extend([word].into_iter().chain(words.next()));
            } else if !flags.set(&word.to_string_lossy())? {
                rest.push(word);
            }
        }
        Ok((flags, rest))
    }

    fn add_operand(&mut self, path: &Path) -> Result<(), Failure> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("s")) {
            return Err(Failure::of(format!("'{}' is assembly, and glassc has no assembler", path.display())));
        }
        let language = self.language.or_else(|| Language::of(path)).or((path == "-").then_some(Language::Cpp));
        let path = path.to_owned();
        self.preprocess.other_sources.extend((language == Some(Language::Cpp)).then(|| path.clone()));
        self.inputs.push(match language {
            Some(language) => Input::Source(Source::new(path, language)),
            None => Input::Object(path),
        });
        Ok(())
    }

    fn set_value(&mut self, flag: &str, value: OsString) -> Result<(), Failure> {
        let text = value.to_string_lossy().into_owned();
        match flag {
            "-o" => self.output = Some(value.into()),
            "-I" if text == "-" => return Err(Failure::of("'-I-' is not supported; '-iquote' takes its place")),
            "-I" => self.preprocess.include_directories.push(value.into()),
            "-isystem" => self.preprocess.system_directories.push(value.into()),
            "-iquote" => self.preprocess.quote_directories.push(value.into()),
            "-idirafter" => self.preprocess.standard_directories.push(value.into()),
            "-include" => self.preprocess.forced_includes.push(text),
            "-D" => self.preprocess.macros.push(MacroOption::Define(text)),
            "-U" => self.preprocess.macros.push(MacroOption::Undefine(text)),
            "-L" => self.library_directories.push(value.into()),
            "-l" => self.inputs.push(Input::Library(text)),
            "-Xlinker" => self.pass_to_linker([&*text]),
            "-z" => self.pass_to_linker([flag, &text]),
            "-MF" => self.dependencies.file = Some(value.into()),
            "-MT" => self.dependencies.targets.push(value.as_bytes().to_owned()),
            "-MQ" => self.dependencies.add_quoted_target(value.as_ref()),
            "-x" => self.language = language_named(&text)?,
            // g++'s tuning parameters.
            _ => {}
        }
        Ok(())
    }

    /// Obeys a flag that is one word. Returns whether it is one of g++'s.
    fn set(&mut self, flag: &str) -> Result<bool, Failure> {
        match flag {
            "-c" => self.stop_at(Stage::Compile),
            "-E" => self.stop_at(Stage::Preprocess),
            "-fsyntax-only" => self.stop_at(Stage::Check),
            "-P" => self.line_markers = LineMarkers::Omit,
            "-dM" => self.lists_macros = true,
            "-M" | "-MM" | "-MD" | "-MMD" => {
                (self.dependencies.is_wanted, self.dependencies.omits_system) = (true, flag.starts_with("-MM"));
                self.stop_at(if flag.ends_with('D') { Stage::Link } else { Stage::ListDependencies });
            }
            "-MP" => self.dependencies.has_phony_targets = true,
            "-w" => self.warnings.are_off = true,
            "-W" => self.warnings.set("extra"),
            "-Wfatal-errors" => self.max_errors = 1,
            "-pedantic-errors" => self.warnings.forbid_extensions(),
            "-pedantic" => self.warnings.set("pedantic"),
            "-ansi" => self.set_standard("c++98")?,
            "-trigraphs" => self.preprocess.trigraphs = true,
            "-fpreprocessed" => self.language = Some(Language::Preprocessed),
            "-shared" => (self.output_kind, self.for_shared_library) = (OutputKind::SharedLibrary, true),
            "-static" => self.output_kind = OutputKind::StaticExecutable,
            "-no-pie" if self.output_kind == OutputKind::default() => self.output_kind = OutputKind::FixedExecutable,
            "-pie" if self.output_kind == OutputKind::FixedExecutable => self.output_kind = OutputKind::default(),
            "-pie" | "-no-pie" | "-pipe" | "-static-libasan" | "-static-libubsan" | "-Wa,--noexecstack" => {}
            "-static-libstdc++" => self.runtime.has_static_libstdcxx = true,
            "-static-libgcc" | "-shared-libgcc" => self.runtime.has_static_libgcc = flag == "-static-libgcc",
            "-nostartfiles" => self.runtime.lacks_start_files = true,
            "-nodefaultlibs" => self.runtime.lacks_libraries = true,
            "-nostdlib" => (self.runtime.lacks_start_files, self.runtime.lacks_libraries) = (true, true),
            "-pthread" => {
                self.preprocess.macros.push(MacroOption::Define("_REENTRANT".to_owned()));
                self.inputs.push(Input::Library("pthread".to_owned()));
            }
            "-rdynamic" => self.pass_to_linker(["--export-dynamic"]),
            "-s" => self.pass_to_linker(["--strip-all"]),
            "-stdlib=libstdc++" => self.preprocess.wants_system_library = true,
            "-v" => self.verbose = true,
            "-dumpmachine" => self.answer = Some("x86_64-linux-gnu"),
            "-dumpversion" | "-dumpfullversion" => self.answer = Some(env!("CARGO_PKG_VERSION")),
            "--check" => self.checks = parts::ALL,
            "--trace" => self.trace = Some(Vec::new()),
            "-S" => self.stop_at(Stage::Assembly),
            "-h" | "-V" => return Ok(false),
            _ => return self.set_family(flag),
        }
        Ok(true)
    }

    /// Obeys a flag that is known by its beginning.
    fn set_family(&mut self, flag: &str) -> Result<bool, Failure> {
        if let Some(standard) = flag.strip_prefix("-std=").or(flag.strip_prefix("--std=")) {
            self.set_standard(standard)?;
        } else if let Some(options) = flag.strip_prefix("-Wl,") {
            self.pass_to_linker(options.split(','));
        } else if let Some(options) = flag.strip_prefix("-Wp,") {
            self.set_preprocessor_options(options)?;
        } else if let Some(name) = flag.strip_prefix("-W").filter(|name| !name.starts_with("a,")) {
            self.warnings.set(name);
        } else if let Some(prefix) = flag.strip_prefix("--gcc-toolchain=") {
            self.use_toolchain(prefix.into());
        } else if let Some(classes) = flag.strip_prefix("--trace=") {
            self.trace.get_or_insert_default().extend(classes.split_terminator(',').map(str::to_owned));
        } else if flag.starts_with("--") {
            return Ok(false);
        } else if !self.set_code(flag)? {
            return Err(Failure::of(format!(
                "the flag '{flag}' is not supported; 'glassc --help' lists those that are"
            )));
        }
        Ok(true)
    }

    fn set_standard(&mut self, name: &str) -> Result<(), Failure> {
        self.preprocess.gnu_dialect = name.starts_with("gnu++");
        self.preprocess.standard = match name.strip_prefix("gnu++").or(name.strip_prefix("c++")) {
            Some("98" | "03") => 1998,
            Some("11" | "0x") => 2011,
            Some("14" | "1y") => 2014,
            Some("17" | "1z") => 2017,
            Some("20" | "2a") => 2020,
            // What C++26 adds is refused where it is used.
            Some("23" | "2b" | "26" | "2c") => 2023,
            _ => return Err(Failure::of(format!("'-std={name}' is no C++ standard; try -std=c++20"))),
        };
        self.preprocess.trigraphs = !self.preprocess.gnu_dialect && self.preprocess.standard < 2017;
        Ok(())
    }

    /// `-Wp,`, in which `-MD` takes the name of its file.
    fn set_preprocessor_options(&mut self, options: &str) -> Result<(), Failure> {
        match options.split_once(',') {
            Some((flag @ ("-MD" | "-MMD"), file)) => self.set(flag).and_then(|_| self.set_value("-MF", file.into())),
            _ => options.split(',').try_for_each(|option| match option.split_at_checked(2) {
                Some((flag @ ("-D" | "-U" | "-I"), value)) => self.set_value(flag, value.into()),
                _ => Err(Failure::of(format!("the flag '-Wp,{option}' is not supported"))),
            }),
        }
    }

    fn stop_at(&mut self, stage: Stage) {
        self.stage = self.stage.min(stage);
    }

    pub(super) fn pass_to_linker<'a>(&mut self, options: impl IntoIterator<Item = &'a str>) {
        self.inputs.extend(options.into_iter().map(|option| Input::LinkerOption(option.to_owned())));
    }
}

fn language_named(name: &str) -> Result<Option<Language>, Failure> {
    match name {
        "c++" => Ok(Some(Language::Cpp)),
        "c++-header" => Ok(Some(Language::Header)),
        "c++-cpp-output" => Ok(Some(Language::Preprocessed)),
        "none" => Ok(None),
        _ => Err(Failure::of(format!("'-x {name}' is not supported: glassc compiles only C++"))),
    }
}
