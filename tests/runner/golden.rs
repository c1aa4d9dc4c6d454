//! Tests that are one C++ file each, with what is expected of them in files beside it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Sandbox, assert_same, compiler, entries};

/// Whether expectations are to be written instead of checked.
pub fn is_refreshing() -> bool {
    std::env::var_os("GLASSC_REFRESH").is_some_and(|value| value == "1")
}

/// Cargo runs tests in the root of the package.
pub fn repository() -> PathBuf {
    std::env::current_dir().unwrap()
}

#[derive(Clone)]
pub struct Golden {
    /// The path under tests/, without the extension.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

impl Golden {
    /// Every `.cpp` file under a folder of the repository.
    pub fn all(folder: &str) -> Vec<Golden> {
        let mut found = Vec::new();
        for path in entries(&repository().join(folder)) {
            let name = format!("{folder}/{}", path.file_stem().unwrap().to_string_lossy());
            if path.is_dir() {
                found.extend(Golden::all(&name));
            } else if path.extension().is_some_and(|extension| extension == "cpp") {
                let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
                found.push(Golden { name: name.trim_start_matches("tests/").to_owned(), path, text });
            }
        }
        found
    }

    /// The values of the lines `// key: value`.
    pub fn settings<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.text
            .lines()
            .filter_map(move |line| Some(line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(':')?.trim()))
    }

    /// The numbers of the lines that end in `// marker`.
    pub fn marked(&self, marker: &str) -> BTreeSet<usize> {
        let marker = format!("// {marker}");
        (1..).zip(self.text.lines()).filter(|(_, line)| line.ends_with(&marker)).map(|(number, _)| number).collect()
    }

    pub fn words<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.settings(key).flat_map(str::split_whitespace)
    }

    pub fn standard(&self) -> Option<&str> {
        self.words("flags").find(|flag| flag.starts_with("-std="))
    }

    /// `glassc FIRST FILE FLAGS`, run in the file's folder so that no path gets into its output.
    pub fn glassc(&self, sandbox: &Sandbox, first: &str) -> Command {
        let mut command = sandbox.command(compiler());
        command.current_dir(self.folder()).arg(first).arg(self.path.file_name().unwrap()).args(self.words("flags"));
        command
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap()
    }

    #[track_caller]
    pub fn snapshot(&self, extension: &str, actual: &[u8]) {
        snapshot(&self.path.with_extension(extension), actual);
    }
}

#[track_caller]
pub fn snapshot(path: &Path, actual: &[u8]) {
    if is_refreshing() {
        fs::write(path, actual).unwrap();
    }
    assert_same(actual, &read_expected(path), &path.display().to_string());
}

pub fn read_expected(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("{}: {error}; GLASSC_REFRESH=1 writes it", path.display()))
}
