//! `-p DIR`: the sources of a project, each with its flags, from the `compile_commands.json` of any compiler.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::failure::Failure;
use crate::flags::{Flags, Language, Source};
use crate::{console, input, output, response_file};

/// The flags whose value is a path, joined or as the next word, with the name that g++ has for each.
const PATHS: &[(&str, &str)] = &[
    ("-isystem", "-isystem"),
    ("-iquote", "-iquote"),
    ("-idirafter", "-idirafter"),
    ("-include", "-include"),
    ("-I", "-I"),
    ("-external:I", "-isystem"),
    ("-imsvc", "-isystem"),
    ("-FI", "-include"),
];
/// The flags that say nothing about the source, and whose value is the next word.
const IRRELEVANT: &[&str] =
    &["-o", "-x", "-MF", "-MT", "-MQ", "-include-pch", "-isysroot", "-target", "-arch", "-mllvm", "-Xlinker"];

/// To leave one of these out would give wrong layouts, so it is refused as in a build.
const ABOUT_LAYOUT: &[&str] =
    &["-fpack-struct", "-fshort-", "-m16", "-m32", "-mx32", "-mms-bitfields", "-mlong-double"];

/// The C++ sources, each once, or those of them that are `wanted`. The flags of the command line come after their own.
pub fn sources(location: &Path, wanted: &[PathBuf], flags: &Flags) -> Result<Vec<Source>, Failure> {
    let path = if location.is_file() { location.to_owned() } else { location.join("compile_commands.json") };
    if !path.exists() {
        let advice = "CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
        return Err(Failure::of(format!("there is no '{}'; {advice}", path.display())));
    }
    flags.output.iter().try_for_each(|output| output::protect(output, [path.as_path()]))?;
    let invalid = |why: &dyn ToString| {
        Failure::of(format!("'{}' is no compilation database: {}", path.display(), why.to_string()))
    };
    let entries: Vec<Value> = serde_json::from_slice(&input::read(&path)?).map_err(|error| invalid(&error))?;
    let wanted: Vec<_> = wanted.iter().map(|file| shortened(file)).collect();
    let (mut sources, mut seen, mut ignored) = (Vec::new(), HashSet::new(), BTreeSet::new());
    for entry in &entries {
        let entry = Entry::new(entry, &path).ok_or_else(|| invalid(&"an entry lacks its file or its command"))?;
        let is_c = entry.file.extension().is_some_and(|extension| extension == "c");
        let is_wanted = wanted.is_empty() || wanted.contains(&entry.file);
        if Language::of(&entry.file) != Some(Language::Cpp) || is_c || !is_wanted || !seen.insert(entry.file.clone()) {
            continue;
        }
        let (unsupported, words): (Vec<_>, Vec<_>) = entry.relevant_words()?.into_iter().partition(can_be_left_out);
        ignored.extend(unsupported.iter().map(|word| word.to_string_lossy().into_owned()));
        let (mut own, _) = Flags::parse(words.into_iter().chain(flags.words.iter().cloned()).collect())?;
        own.read_environment();
        own.inputs.clear();
        sources.push((entry.file, own));
    }
    if let Some(absent) = wanted.iter().find(|file| !seen.contains(*file)) {
        return Err(Failure::of(format!("'{}' has no C++ source '{}'", path.display(), absent.display())));
    } else if sources.is_empty() {
        return Err(Failure::of(format!("'{}' lists no C++ source", path.display())));
    } else if !ignored.is_empty() {
        let names = Vec::from_iter(ignored).join(" ");
        console::plain("warning", format!("these flags of the project are not supported, and are left out: {names}"));
    }
    let interfaces: Vec<_> = sources.iter().map(|(path, _)| path.clone()).filter(|it| may_be_interface(it)).collect();
    let source = |(path, mut own): (_, Flags)| {
        own.preprocess.other_sources.clone_from(&interfaces);
        Source { path, language: Language::Cpp, flags: Some(Arc::new(own)) }
    };
    Ok(sources.into_iter().map(source).collect())
}

fn may_be_interface(path: &Path) -> bool {
    path.extension().is_some_and(|extension| !["cpp", "cc", "cxx"].iter().any(|plain| extension == *plain))
}

fn can_be_left_out(word: &OsString) -> bool {
    let flag = word.to_string_lossy();
    starts_with_any(&flag, &["-f", "-m", "-std="])
        && !starts_with_any(&flag, ABOUT_LAYOUT)
        && Flags::parse(vec![word.clone()]).is_err()
}

fn starts_with_any(flag: &str, families: &[&str]) -> bool {
    families.iter().any(|family| flag.starts_with(family))
}

struct Entry {
    directory: PathBuf,
    file: PathBuf,
    words: Vec<OsString>,
}

impl Entry {
    fn new(entry: &Value, database: &Path) -> Option<Self> {
        let directory = database.parent()?.join(entry["directory"].as_str().unwrap_or_default());
        let words = match entry["arguments"].as_array() {
            Some(arguments) => arguments.iter().map(|word| word.as_str().map(OsString::from)).collect::<Option<_>>()?,
            None => response_file::split(entry["command"].as_str()?.as_bytes()),
        };
        Some(Self { file: shortened(&directory.join(entry["file"].as_str()?)), directory, words })
    }

    /// The flags that bear on what the source means, as g++ spells them, and with paths that hold here.
    fn relevant_words(&self) -> Result<Vec<OsString>, Failure> {
        let is_visual_cpp = self.words.iter().take(2).any(|word| {
            Path::new(word).file_stem().is_some_and(|name| name.eq_ignore_ascii_case("cl") || name == "clang-cl")
        });
        let words = self.words.iter().map(|word| match word.to_str().and_then(|word| word.strip_prefix('@')) {
            Some(file) => format!("@{}", self.directory.join(file).display()).into(),
            None => word.clone(),
        });
        // CMake names the files of its module maps before the build has written them.
        let words = words.filter(|word| !word.as_encoded_bytes().ends_with(b".modmap")).collect();
        let words = response_file::expand(words)?.into_iter().map(|word| word.to_string_lossy().into_owned());
        let (mut words, mut relevant) = (words.skip(1).filter(|word| word != "-Xclang"), Vec::new());
        relevant.extend(is_visual_cpp.then(|| "-fms-extensions".to_owned()));
        while let Some(mut word) = words.next() {
            if is_visual_cpp && word.starts_with('/') && shortened(&self.directory.join(&word)) != self.file {
                word.replace_range(..1, "-");
            }
            let mut value =
                |joined: &str| if joined.is_empty() { words.next().unwrap_or_default() } else { joined.into() };
            if IRRELEVANT.contains(&word.as_str()) {
                value("");
            } else if let Some((joined, flag)) =
                PATHS.iter().find_map(|(it, flag)| Some((word.strip_prefix(it)?, flag)))
            {
                let written = value(joined);
                let path = self.directory.join(&written);
                // A forced include may also be found on the include path.
                let path = if path.exists() || *flag != "-include" { shortened(&path) } else { written.into() };
                relevant.push(format!("{flag}{}", path.display()));
            } else if let Some((flag @ ("-D" | "-U"), joined)) = word.split_at_checked(2) {
                relevant.push(format!("{flag}{}", value(joined)));
            } else if let Some(standard) = word.strip_prefix("-std:") {
                relevant.push(format!("-std={}", standard.replace("latest", "23").replace("preview", "")));
            } else if let Some(packing) = word.strip_prefix("-Zp").filter(|&packing| !["8", "16"].contains(&packing)) {
                relevant.push(format!("-fpack-struct={packing}"));
            } else if !is_visual_cpp && is_about_meaning(&word) {
                relevant.push(word.replace("--std=", "-std="));
            }
        }
        Ok(relevant.into_iter().map(OsString::from).collect())
    }
}

fn is_about_meaning(flag: &str) -> bool {
    const ABOUT_THE_BUILD: &[&str] =
        &["-fdiagnostics", "-fcolor", "-fstack", "-fcf-", "-fsanitize", "-fmodule", "-fdeps", "-fprofile"];
    starts_with_any(flag, &["-f", "-m", "-std=", "--std=", "-pthread"]) && !starts_with_any(flag, ABOUT_THE_BUILD)
}

/// A path as one would type it from here.
fn shortened(path: &Path) -> PathBuf {
    let (Ok(whole), Ok(here)) = (path.canonicalize(), std::env::current_dir()) else { return path.to_owned() };
    match whole.strip_prefix(here) {
        Ok(inner) if inner.as_os_str().is_empty() => ".".into(),
        Ok(inner) => inner.to_owned(),
        Err(_) => whole,
    }
}
