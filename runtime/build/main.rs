//! Prepares the lean library, so that no build has to preprocess or index it, and lists the compiler's own headers.

mod edition;
mod head;
mod image;
mod private;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use glassc_preprocessor::library::EDITIONS;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    for input in ["include", "compiler", "build/constants.h"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let entry = |name: &String| format!("({name:?}, {}),\n", embed("compiler", name));
    fs::write(output.join("compiler.rs"), format!("&[\n{}]", list("compiler")?.iter().map(entry).collect::<String>()))?;

    let headers = list("include")?;
    let mut image = image::Image::new(&headers);
    // The latest first, so that what most builds read lies together.
    for (index, &standard) in EDITIONS.iter().enumerate().rev() {
        image.add(index, &edition::Edition::read(&headers, standard)?)?;
    }
    image.write(&output)
}

/// The path is spelled through the environment, so that the list stays right when the folder moves.
fn embed(folder: &str, name: &str) -> String {
    format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/\", {name:?}))")
}

/// The files under a folder, sorted, by their names in an `#include`.
fn list(folder: impl AsRef<Path>) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            names.extend(list(entry.path())?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}
