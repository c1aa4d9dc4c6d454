//! The run-time support under `src/`, as the object file that checked and traced programs are linked with.

pub static OBJECT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/support.o"));

/// How the name of every function starts that lowering calls in it.
pub const HOOK_PREFIX: &str = "__glassc_";
