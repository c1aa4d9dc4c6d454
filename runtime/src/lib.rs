//! What glassc carries inside its binary: the lean library and the compiler's own headers.

mod providers;

use glassc_preprocessor::library::{Header, Library, Run, Step};
use glassc_preprocessor::name::FixedNames;
pub use providers::header_providing;

/// The headers under `include/`, as the build has prepared them.
pub static LIBRARY: Library = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The name and text of each header under `compiler/`, sorted by name.
static COMPILER_HEADERS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/compiler.rs"));

/// A header that belongs to the compiler, and so serves with either library.
pub fn compiler_header(name: &str) -> Option<&'static [u8]> {
    COMPILER_HEADERS.binary_search_by_key(&name, |&(name, _)| name).ok().map(|index| COMPILER_HEADERS[index].1)
}

const TOKENS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tokens"));
const ENTRIES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/entries"));
static ALL: Run = Run { tokens: TOKENS.as_chunks().0, entries: ENTRIES.as_chunks().0 };

/// Each range is a start and a length.
const fn run(tokens: [usize; 2], entries: [usize; 2]) -> Run {
    Run {
        tokens: ALL.tokens.split_at(tokens[0]).1.split_at(tokens[1]).0,
        entries: ALL.entries.split_at(entries[0]).1.split_at(entries[1]).0,
    }
}
