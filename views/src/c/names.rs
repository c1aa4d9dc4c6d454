//! Identifiers that are legal in C and clash with nothing.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

/// The keywords of GNU C up to C23, its predefined macros, and the prelude's names.
const RESERVED: &str = "alignas alignof asm auto bool break case char const constexpr continue default do double else \
    enum extern false float for goto if inline int long nullptr register restrict return short signed sizeof static \
    static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while \
    _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Float16 _Float32 _Float32x _Float64 _Float64x _Float128 _Generic \
    _Imaginary _Noreturn _Static_assert _Thread_local _Accum _Fract _Sat linux unix NULL unwinding \
    ALLOCA CATCH CATCH_ALL CLEANUP HAS_LANDING_PADS NOEXCEPT ON_THROW TRY";

/// Library functions whose calls gcc computes itself or emits unasked, whatever the program defines under the name.
const BUILT_IN: &str = "abort abs alloca bcmp bcopy bzero calloc exit ffs fprintf fputc fputs free fwrite index \
    isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit labs \
    llabs malloc memchr memcmp memcpy memmove memset printf putchar puts realloc rindex snprintf sprintf stpcpy \
    strcasecmp strcat strchr strcmp strcpy strcspn strdup strlen strncat strncmp strncpy strpbrk strrchr strspn \
    strstr toascii tolower toupper acos asin atan atan2 cbrt ceil copysign cos cosh erf exp exp10 exp2 fabs fdim \
    finite floor fma fmax fmin fmod gamma hypot isinf isnan j0 j1 ldexp log log10 log2 pow pow10 remainder rint round \
    signbit sin sinh sqrt tan tanh trunc y0 y1";

static RESERVED_SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| RESERVED.split(' ').collect());
static BUILT_IN_SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| BUILT_IN.split(' ').collect());

pub fn is_built_in(name: &str) -> bool {
    BUILT_IN_SET.contains(name) || name.strip_suffix(['f', 'l']).is_some_and(|stem| BUILT_IN_SET.contains(stem))
}

/// The nearest thing to `name` that C allows.
pub fn identifier(name: &str) -> String {
    if name.is_empty() {
        return "unnamed".to_owned();
    }
    let legal = name.replace(|character: char| character.is_ascii() && !character.is_ascii_alphanumeric(), "_");
    if RESERVED_SET.contains(legal.as_str()) { legal + "_" } else { legal }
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
