//! What g++'s headers bring along but hardly any program leans on, such as `wcslen` through `<iostream>`.
//!
//! Reading it would slow every build, so the headers leave it out unless [`SELDOM_USED_MACRO`] is defined. A source in
//! which such a name goes unfound is analysed once more, with the macro.

pub const SELDOM_USED_MACRO: &str = "_GLASSC_SELDOM_USED";

const PREFIXES: &str = "wcs wmem isw tow wct mbs pthread_ PTHREAD_ sched_ mem_fun uninitialized_";

const NAMES: &str = "WEOF wint_t wprintf wscanf fwprintf fwscanf swprintf swscanf vswprintf vwprintf fwide fgetwc fgetws \
    fputwc fputws getwc getwchar putwc putwchar btowc mbrlen mbrtowc wcrtomb \
    ctype ctype_base numpunct time_get time_put has_facet use_facet \
    allocator_traits pointer_traits destroy destroy_at destroy_n is_permutation bind1st bind2nd not1 not2 ptr_fun";

pub fn is_seldom_used(name: &str) -> bool {
    PREFIXES.split(' ').any(|prefix| name.starts_with(prefix)) || NAMES.split(' ').any(|known| known == name)
}
