//! The standard headers that glassc carries inside its binary: every file under `include/`.

mod providers;
mod seldom_used;

pub use providers::header_providing;
pub use seldom_used::{SELDOM_USED_MACRO, is_seldom_used};

/// Each header's name in an `#include` and its text, sorted by name.
pub static HEADERS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// The source of what a program calls under `glassc run --trace`.
pub static TRACE_SUPPORT: &[u8] = include_bytes!("../support/trace.cpp");

pub fn header(name: &str) -> Option<&'static [u8]> {
    HEADERS.binary_search_by_key(&name, |&(name, _)| name).ok().map(|index| HEADERS[index].1)
}
