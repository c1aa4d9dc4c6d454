//! Compiles `src/` into one object file, with what it uses of `core` and `alloc`. Those come in only if rustc
//! makes a library as well.

use std::env;
use std::process::Command;

const OPTIONS: [&str; 6] =
    ["opt-level=2", "lto=fat", "codegen-units=1", "panic=abort", "relocation-model=pie", "overflow-checks=no"];

fn main() {
    println!("cargo::rerun-if-changed=src");
    let variable = |name| env::var_os(name).expect("cargo sets it");
    let status = Command::new(variable("RUSTC"))
        .args(["src/lib.rs", "--crate-name=support", "--crate-type=staticlib", "--edition=2024", "--emit=obj,link"])
        .args(OPTIONS.map(|option| format!("-C{option}")))
        .arg("--target")
        .arg(variable("TARGET"))
        .arg("--out-dir")
        .arg(variable("OUT_DIR"))
        .status();
    assert!(status.is_ok_and(|status| status.success()), "rustc could not compile the run-time support");
}
