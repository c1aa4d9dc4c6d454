//! The functions of the C library that a compiler knows without their header, and their signatures.

use crate::program::Type;

/// Each group has a signature: the result, then the parameters, a letter each. They are `v`oid, `b`ool, `i`nt, `l`ong,
/// `q` long long, `z` size, `e` long double, `p` void pointer and `P` to const, `s` char pointer and `S` to const,
/// `I` int pointer, `a` va_list, and `.` for more.
const PLAIN: &[(&str, &str)] = &[
    ("v", "abort"),
    ("vi", "exit _Exit"),
    ("vp", "free"),
    ("ii", "abs ffs putchar raise toupper tolower"),
    ("il", "ffsl"),
    ("iq", "ffsll"),
    ("ll", "labs"),
    ("qq", "llabs"),
    ("pz", "malloc"),
    ("pzz", "calloc"),
    ("ppz", "realloc"),
    ("pPiz", "memchr wmemchr"),
    ("iPPz", "memcmp"),
    ("ppPz", "memcpy memmove mempcpy"),
    ("ppiz", "memset"),
    ("iS", "puts"),
    ("iS.", "printf"),
    ("isS.", "sprintf"),
    ("iszS.", "snprintf"),
    ("iSa", "vprintf"),
    ("isSa", "vsprintf"),
    ("iszSa", "vsnprintf"),
    ("sS", "strdup"),
    ("sSi", "index rindex strchr strrchr"),
    ("sSS", "strpbrk strstr"),
    ("iSS", "strcmp"),
    ("iSSz", "strncmp"),
    ("ssS", "stpcpy strcat strcpy"),
    ("ssSz", "strncat strncpy"),
    ("zS", "strlen"),
    ("zSS", "strcspn strspn"),
];

/// These come for each floating type: `r` is the one that the name's suffix says, `R` a pointer to it, and
/// `c` its complex type.
const MATHEMATICAL: &[(&str, &str)] = &[
    (
        "rr",
        "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor lgamma log log10 log1p \
        log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc",
    ),
    ("rrr", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"),
    ("rrrr", "fma"),
    ("rri", "ldexp scalbn powi"),
    ("rrl", "scalbln"),
    ("rre", "nexttoward"),
    ("rrI", "frexp"),
    ("rrR", "modf"),
    ("rrrI", "remquo"),
    ("ir", "ilogb"),
    ("lr", "lrint lround"),
    ("qr", "llrint llround"),
    ("rc", "cabs carg cimag creal"),
    ("cc", "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog conj cproj csin csinh csqrt ctan ctanh"),
    ("ccc", "cpow"),
    ("rS", "nan"),
];

/// The letters of a function's signature, and the type for which `r` stands in them.
pub(crate) fn prototype(name: &str) -> Option<(&'static str, Type)> {
    let find = |table: &[(&'static str, &str)], name: &str| {
        table.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(letters, _)| letters)
    };
    let suffixed = [("", Type::DOUBLE), ("f", Type::FLOAT), ("l", Type::LONG_DOUBLE), ("f128", Type::FLOAT128)]
        .into_iter()
        .find_map(|(suffix, real)| Some((find(MATHEMATICAL, name.strip_suffix(suffix)?)?, real)));
    suffixed.or_else(|| Some((find(PLAIN, name)?, Type::DOUBLE)))
}

pub fn is_c_function(name: &str) -> bool {
    prototype(name).is_some()
}
