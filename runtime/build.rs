//! Lists every file under include/ for `src/lib.rs` to embed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=include");
    let mut names = Vec::new();
    list(Path::new("include"), "", &mut names)?;
    names.sort();
    // The path is spelled through the environment, so that the list stays right when the folder moves.
    let entry =
        |name| format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/include/\", {name:?}))),\n");
    let entries: String = names.iter().map(entry).collect();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("headers.rs"), format!("&[\n{entries}]"))?)
}

fn list(directory: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), names)?;
        } else {
            names.push(name);
        }
    }
    Ok(())
}
