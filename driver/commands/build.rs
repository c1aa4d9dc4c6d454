//! `glassc FILE...`: builds as g++ does.

use std::path::Path;

use glassc_backend::link::{self, CRuntime};

use crate::failure::Failure;
use crate::flags::{Flags, Input, Language, Stage};
use crate::output::{self, Access};
use crate::unit::{Purpose, Unit};
use crate::{console, pipeline};

pub fn build(flags: &Flags) -> Result<(), Failure> {
    if let Some(answer) = flags.answer {
        return output::write(None, format!("{answer}\n").as_bytes(), Access::Data);
    }
    if flags.verbose {
        console::print(&description(flags));
    }
    let asks_linker_version = |input: &Input| matches!(input, Input::LinkerOption(option) if option == "--version");
    if flags.stage == Stage::Link && flags.inputs.iter().any(asks_linker_version) {
        return output::write(None, format!("{}\n", link::VERSION).as_bytes(), Access::Data);
    }
    match flags.files().next() {
        None if flags.verbose => return Ok(()),
        None => return Err(Failure::of("no input files; 'glassc --help' shows the usage")),
        Some(_) if flags.stage == Stage::Link => {}
        Some(_) => check_unlinked_inputs(flags)?,
    }
    let output = flags.output.as_deref();
    match flags.stage {
        Stage::Link => {
            let path = output.unwrap_or(Path::new("a.out"));
            output::write(Some(path), &pipeline::executable(flags, Some(path))?, Access::Executable)
        }
        Stage::Assembly | Stage::Compile => pipeline::for_each_source(flags, output, compile).map(drop),
        Stage::Check => pipeline::for_each_source(flags, None, check).map(drop),
        Stage::Preprocess | Stage::ListDependencies => {
            let texts = pipeline::for_each_source(flags, output, |unit| unit.preprocess_to_text())?;
            output::write(output, &texts.concat(), Access::Data)
        }
    }
}

fn check_unlinked_inputs(flags: &Flags) -> Result<(), Failure> {
    if flags.output.is_some() && flags.stage != Stage::Check && flags.sources().count() > 1 {
        return Err(Failure::of("'-o' names one file, but each source gives its own with '-c' or '-E'"));
    }
    for unused in flags.files().filter(|&file| flags.sources().all(|source| source.path != file)) {
        std::fs::metadata(unused).map_err(|error| Failure::Read(unused.to_owned(), error))?;
        let name = unused.display();
        console::plain("warning", format!("'{name}' is not used, since it is no source and nothing is linked"));
    }
    Ok(())
}

fn check(unit: &mut Unit) -> Result<(), Failure> {
    unit.analyze(Purpose::Build).map(|program| unit.discard(program))
}

fn compile(unit: &mut Unit) -> Result<(), Failure> {
    if unit.source.language == Language::Header {
        return Err(Failure::of("precompiled headers are not supported; '-fsyntax-only' checks a header"));
    }
    let object = unit.compile()?;
    let bytes = match unit.flags.stage {
        Stage::Assembly => glassc_backend::as_assembly(&object).map_err(Failure::of)?.into_bytes(),
        _ => object,
    };
    output::write(Some(&unit.target()), &bytes, Access::Data)
}

/// What `-v` says. CMake and editors learn the search paths from it, so those lines keep g++'s form.
fn description(flags: &Flags) -> String {
    let options = &flags.preprocess;
    let headers = [&options.include_directories, &options.system_directories, &options.standard_directories];
    let headers: String =
        headers.into_iter().flatten().map(|directory| format!(" {}\n", directory.display())).collect();
    let libraries = CRuntime::find().map(|runtime| runtime.search_path().collect::<Vec<_>>()).unwrap_or_default();
    let libraries: String = libraries
        .iter()
        .filter(|directory| directory.is_dir())
        .map(|directory| format!(" -L{}", directory.display()))
        .collect();
    format!(
        "glassc version {}\nTarget: x86_64-linux-gnu\n\
         #include \"...\" search starts here:\n#include <...> search starts here:\n{headers}End of search list.\n\
         The linker inside glassc acts as:\n ld{libraries} -lstdc++ -lm -lgcc_s -lc\n",
        env!("CARGO_PKG_VERSION")
    )
}
