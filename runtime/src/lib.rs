//! The standard headers that glassc carries inside its binary: every file under `include/`.

mod later_names;
mod providers;

pub use later_names::is_later_than;
pub use providers::header_providing;

/// Each header's name in an `#include` and its text, sorted by name.
pub static HEADERS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// Only with this macro do the headers bring along what g++'s do but hardly any program leans on, such as `wcslen`
/// through `<iostream>`. Reading that would slow every build.
pub const SELDOM_USED_MACRO: &str = "_GLASSC_SELDOM_USED";

/// The source of what a program calls under `glassc run --trace`.
pub static TRACE_SUPPORT: &[u8] = include_bytes!("../support/trace.cpp");

pub fn header(name: &str) -> Option<&'static [u8]> {
    HEADERS.binary_search_by_key(&name, |&(name, _)| name).ok().map(|index| HEADERS[index].1)
}
