//! The keywords that are plain names to the user under some standards. The library's headers keep them all.

use super::options::Options;

const SINCE_CXX11: [&str; 10] = [
    "alignas",
    "alignof",
    "char16_t",
    "char32_t",
    "constexpr",
    "decltype",
    "noexcept",
    "nullptr",
    "static_assert",
    "thread_local",
];

pub(super) fn are_any_free(options: &Options) -> bool {
    options.standard < 2011 || !options.gnu_dialect
}

pub(super) fn is_free(options: &Options, spelling: &str) -> bool {
    (options.standard < 2011 && SINCE_CXX11.contains(&spelling)) || (!options.gnu_dialect && spelling == "typeof")
}
