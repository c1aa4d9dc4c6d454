//! Turns a request into the command line that g++ would give its linker.

use std::fs;
use std::path::Path;

use crate::c_runtime::CRuntime;
use crate::error::LinkError;
use crate::files::Files;
use crate::request::{Input, OutputKind, Request, RuntimeChoice};
use crate::stub;

const DYNAMIC_LINKER: &str = "--dynamic-linker=/lib64/ld-linux-x86-64.so.2";

/// Unresolved symbols come as warnings because libwild stops at its first error, and the user should see them all.
const COMMON_OPTIONS: [&str; 6] =
    ["ld", "--eh-frame-hdr", "--hash-style=gnu", "--as-needed", "--no-demangle", "--warn-unresolved-symbols"];

/// Naming one of these with `-l` adds nothing to what every program is linked with.
const IMPLIED_LIBRARIES: [&str; 4] = ["stdc++", "m", "c", "pthread"];

pub(crate) struct Command {
    pub(crate) arguments: Vec<String>,
    pub(crate) files: Files,
}

/// What differs between the kinds of output.
struct Recipe {
    options: &'static [&'static str],
    /// From glibc; holds `_start`.
    entry: Option<&'static str>,
    /// From gcc; they bracket the program's own objects.
    begin: &'static str,
    end: &'static str,
}

impl Recipe {
    fn of(kind: OutputKind) -> Self {
        let (options, entry, begin, end): (&[&str], _, _, _) = match kind {
            OutputKind::PositionIndependentExecutable => {
                (&["-pie", DYNAMIC_LINKER], Some("Scrt1.o"), "crtbeginS.o", "crtendS.o")
            }
            OutputKind::FixedExecutable => (&["-no-pie", DYNAMIC_LINKER], Some("crt1.o"), "crtbegin.o", "crtend.o"),
            OutputKind::StaticExecutable => (&["-static"], Some("crt1.o"), "crtbeginT.o", "crtend.o"),
            OutputKind::SharedLibrary => (&["-shared"], None, "crtbeginS.o", "crtendS.o"),
        };
        Self { options, entry, begin, end }
    }
}

impl Command {
    pub(crate) fn new(mut request: Request, runtime: &CRuntime) -> Result<Self, LinkError> {
        let recipe = Recipe::of(request.kind);
        let mut command = Command { arguments: Vec::new(), files: Files::default() };
        command.add_options(&COMMON_OPTIONS);
        command.add_options(recipe.options);
        command.add_options(&["-o", &request.output_name]);
        let (choice, is_usual) = (request.runtime, request.runtime == RuntimeChoice::default());
        let has_options = request.inputs.iter().any(|input| matches!(input, Input::Option(_)));
        if request.library_directories.is_empty() && is_usual && !has_options {
            request
                .inputs
                .retain(|input| !matches!(input, Input::Library(name) if IMPLIED_LIBRARIES.contains(&&**name)));
        }
        // Collecting sections is how libwild drops repeated inline functions. With one object there are none, and an
        // undefined symbol in an unused function is then reported, as by g++.
        if request.inputs.len() == 1 {
            command.add_options(&["--no-gc-sections"]);
        }
        let stubs_suffice = request.kind == OutputKind::PositionIndependentExecutable
            && is_usual
            && request.inputs.iter().all(|input| matches!(input, Input::Compiled { .. }));

        let (libc, gcc) = (|file| runtime.libc_directory.join(file), |file| runtime.gcc_directory.join(file));
        let fast_math = (choice.flushes_denormals && recipe.entry.is_some()).then(|| gcc("crtfastmath.o"));
        let before = recipe.entry.map(libc).into_iter().chain([libc("crti.o"), gcc(recipe.begin)]);
        let after = fast_math.into_iter().chain([gcc(recipe.end), libc("crtn.o")]);
        before.filter(|_| !choice.lacks_start_files).try_for_each(|file| command.add_copy(&file))?;
        request.inputs.into_iter().try_for_each(|input| command.add_input(input))?;
        after.filter(|_| !choice.lacks_start_files).try_for_each(|file| command.add_copy(&file))?;

        if !(stubs_suffice && command.add_stub_libraries(runtime)) {
            let chosen = request.library_directories.iter().map(|it| it.join("libstdc++.so")).find(|it| it.exists());
            let directories = request.library_directories.into_iter().chain(runtime.search_path());
            command.arguments.extend(directories.map(|directory| format!("-L{}", directory.display())));
            if !choice.lacks_libraries {
                command.add_system_libraries(request.kind, choice, chosen.as_ref().unwrap_or(&runtime.libstdcxx));
            }
        }
        Ok(command)
    }

    fn add_options(&mut self, options: &[&str]) {
        self.arguments.extend(options.iter().map(|&option| option.to_owned()));
    }

    fn add_input(&mut self, input: Input) -> Result<(), LinkError> {
        match input {
            Input::Compiled { name, bytes } => self.add_bytes(name, bytes),
            Input::Library(name) => self.arguments.push(format!("-l{name}")),
            Input::Option(option) => self.arguments.push(option),
            Input::File(path) => match path.to_str() {
                Some(text) => self.add_options(&[text]),
                // libwild's arguments are UTF-8.
                None => self.add_copy(&path)?,
            },
        }
        Ok(())
    }

    fn add_bytes(&mut self, name: String, bytes: Vec<u8>) {
        self.arguments.push(self.files.add(name, bytes));
    }

    /// For a small file, reading is quicker than the mapping and unmapping that the linker would do.
    fn add_copy(&mut self, path: &Path) -> Result<(), LinkError> {
        let name = path.display().to_string();
        let bytes = fs::read(path).map_err(|error| LinkError::Refused(format!("cannot read {name}: {error}")))?;
        self.add_bytes(name, bytes);
        Ok(())
    }

    /// Returns whether stubs could stand in for the system's libraries.
    fn add_stub_libraries(&mut self, runtime: &CRuntime) -> bool {
        let Some(stubs) = stub::for_objects(self.files.contents(), runtime) else { return false };
        for stub in stubs {
            self.add_bytes(stub.name.to_owned(), stub.bytes);
        }
        true
    }

    fn add_system_libraries(&mut self, kind: OutputKind, choice: RuntimeChoice, libstdcxx: &Path) {
        if kind == OutputKind::StaticExecutable {
            self.add_options(&["-lstdc++", "-lm", "--start-group", "-lgcc", "-lgcc_eh", "-lc", "--end-group"]);
        } else {
            let libstdcxx = libstdcxx.to_string_lossy();
            let libstdcxx = if choice.has_static_libstdcxx { "-l:libstdc++.a" } else { &libstdcxx };
            let unwinder = if choice.has_static_libgcc { "-lgcc_eh" } else { "-lgcc_s" };
            self.add_options(&["-Bdynamic", libstdcxx, "-lm", unwinder, "-lgcc", "-lc"]);
        }
    }
}
