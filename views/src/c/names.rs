//! Identifiers that are legal in C and clash with nothing.

use std::sync::LazyLock;

use glassc_frontend::c_functions::is_c_function;
use rustc_hash::{FxHashMap, FxHashSet};

/// The keywords that C shares with C++, which only the compiler can ask for as names.
const SHARED_KEYWORDS: &str = "asm auto bool break case char const continue default do double else enum extern false \
    float for goto if inline int long register return short signed sizeof static struct switch true typedef union \
    unsigned void volatile while";

/// The other keywords of GNU C up to C23, its predefined macros, and the prelude's names.
const RESERVED: &str = "alignas alignof constexpr nullptr restrict static_assert thread_local typeof typeof_unqual \
    _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Float16 _Float32 _Float32x _Float64 _Float64x _Float128 _Generic \
    _Imaginary _Noreturn _Static_assert _Thread_local _Accum _Fract _Sat linux unix NULL unwinding \
    ALLOCA CATCH CATCH_ALL CLEANUP HAS_LANDING_PADS NOEXCEPT ON_THROW TRY";

/// The functions that gcc knows besides those that glassc does. The last line's come for each floating type.
const BUILT_INTO_GCC: &str = "alloca bcmp bcopy bzero fprintf fputc fputs fwrite isalnum isalpha isascii isblank \
    iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit strcasecmp toascii \
    exp10 finite gamma isinf isnan j0 j1 pow10 signbit y0 y1";

static KEYWORD_SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| SHARED_KEYWORDS.split(' ').collect());
static RESERVED_SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| RESERVED.split(' ').collect());

/// Whether gcc computes calls of this name itself or emits them unasked, whatever the program defines under it.
pub fn is_built_in(name: &str) -> bool {
    let is_gccs = |known| name.strip_prefix(known).is_some_and(|suffix| matches!(suffix, "" | "f" | "l"));
    // Most names have a scope, and none of those is C's.
    !name.contains("__") && (is_c_function(name) || BUILT_INTO_GCC.split(' ').any(is_gccs))
}

/// The nearest thing to `name` that C allows.
pub fn identifier(name: &str) -> String {
    if name.is_empty() {
        return "unnamed".to_owned();
    }
    let legal = name.replace(|character: char| character.is_ascii() && !character.is_ascii_alphanumeric(), "_");
    // `restrict` becomes `restrict_`, so that must make way too.
    if KEYWORD_SET.contains(legal.as_str()) || RESERVED_SET.contains(legal.trim_end_matches('_')) {
        legal + "_"
    } else {
        legal
    }
}

/// The names in use in one of C's name spaces.
#[derive(Default)]
pub struct Namespace {
    /// With the last number that was tried after each, so that many namesakes cost no more than many names.
    taken: FxHashMap<String, u32>,
}

impl Namespace {
    pub fn reserve(&mut self, name: &str) {
        self.taken.entry(name.to_owned()).or_insert(1);
    }

    /// Takes `wanted`, or else `wanted_2`, `wanted_3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let stem = identifier(wanted);
        let mut name = stem.clone();
        if let Some(mut number) = self.taken.get(&stem).copied() {
            while self.taken.contains_key(&name) {
                number += 1;
                name = format!("{stem}_{number}");
            }
            self.taken.insert(stem, number);
        }
        self.reserve(&name);
        name
    }

    pub fn release(&mut self, name: &str) {
        self.taken.remove(name);
        if let Some(number) = name.rsplit_once('_').and_then(|(stem, _)| self.taken.get_mut(stem)) {
            *number = 1.max(*number - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_avoid_keywords_and_each_other() {
        let mut names = Namespace::default();
        let claimed = ["restrict", "i", "i_2", "i"].map(|name| names.claim(name));
        assert_eq!(claimed, ["restrict_", "i", "i_2", "i_3"]);
        names.release("i_3");
        assert_eq!(names.claim("i"), "i_3");
    }
}
