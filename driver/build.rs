//! Links `glassc` so that it starts quickly.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The functions that a small build runs, without the hashes that end their symbols. The benchmark writes the list.
const HOT_FUNCTIONS: &str = include_str!("hot-functions.txt");

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=driver/build.rs");
    if setting("TARGET") != "x86_64-unknown-linux-gnu" {
        return Ok(());
    }
    if !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        // Its tables hold over 20,000 pointers, which the loader would otherwise relocate at every start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // The unwinder is one shared library fewer to load.
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    }
    if setting("PROFILE") == "release" {
        gather_hot_functions(&PathBuf::from(setting("OUT_DIR")))?;
    }
    Ok(())
}

/// The kernel maps code 64 KB at a fault, and the little that a build runs would lie in most of those blocks.
fn gather_hot_functions(scratch: &Path) -> io::Result<()> {
    let sections: String =
        HOT_FUNCTIONS.lines().map(|name| format!("*(.text.{name}17h* .text.unlikely.{name}17h*)\n")).collect();
    let script = scratch.join("hot.ld");
    fs::write(&script, format!("SECTIONS {{ .text.hot : {{\n{sections}}} }} INSERT BEFORE .text;\n"))?;
    let argument = format!("-T{}", script.display());
    if linker_accepts(&argument, scratch)? {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Some linkers, such as mold, read no scripts.
fn linker_accepts(argument: &str, scratch: &Path) -> io::Result<bool> {
    fs::write(scratch.join("trial.rs"), "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.arg(scratch.join("trial.rs")).arg("--out-dir").arg(scratch).arg(format!("-Clink-arg={argument}"));
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Ok(rustc.output()?.status.success())
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
