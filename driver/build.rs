//! Links `glassc` so that it starts quickly.

fn main() {
    println!("cargo::rerun-if-changed=driver/build.rs");
    let is_static = std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if std::env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && !is_static {
        // Its tables hold over 20,000 pointers, which the loader would otherwise relocate at every start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // The unwinder is one shared library fewer to load.
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    }
}
