//! `__builtin_sqrt` and its like: functions of the C library that can be called without their header.

use crate::sema::prelude::*;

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
fn prototype(name: &str) -> Option<(&'static str, Type)> {
    let find = |table: &[(&'static str, &str)], name: &str| {
        table.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(letters, _)| letters)
    };
    let suffixed = [("", Type::DOUBLE), ("f", Type::FLOAT), ("l", Type::LONG_DOUBLE), ("f128", Type::FLOAT128)]
        .into_iter()
        .find_map(|(suffix, real)| Some((find(MATHEMATICAL, name.strip_suffix(suffix)?)?, real)));
    suffixed.or_else(|| Some((find(PLAIN, name)?, Type::DOUBLE)))
}

pub(super) fn is_c_function(name: &str) -> bool {
    prototype(name).is_some()
}

impl Sema<'_> {
    /// The function with C linkage of this name, declared here if the program has not.
    pub(super) fn c_function(&mut self, name: &str) -> Option<FunctionId> {
        let name = match name {
            "fabsq" => "fabsf128",
            "copysignq" => "copysignf128",
            _ => name,
        };
        let symbol = match name {
            "powi" => "__powidf2",
            "powif" => "__powisf2",
            "powil" => "__powixf2",
            _ => name,
        };
        let symbol = self.intern(symbol);
        self.ask_for_name(FunctionName::Identifier(symbol), Declared::ANYWHERE);
        if let Some(&Entity::Function(function)) = self.declarations.extern_c.get(&symbol) {
            return Some(function);
        }
        let (letters, real) = prototype(name)?;
        Some(self.declare_c_function(symbol, letters, real))
    }

    pub(super) fn declare_c_function(&mut self, name: Name, letters: &str, real: Type) -> FunctionId {
        let types: Vec<_> = letters.trim_end_matches('.').chars().map(|it| self.lettered_type(it, real)).collect();
        let signature = Signature {
            is_variadic: letters.ends_with('.'),
            is_noexcept: true,
            ..Signature::new(types[0], &types[1..])
        };
        let (global, properties) = (self.scopes.of_namespace(NamespaceId::GLOBAL), FunctionProperties::EXTERN_C);
        let function =
            self.add_implicit_function(FunctionName::Identifier(name), global, signature, properties, Span::default());
        self.declarations.extern_c.insert(name, Entity::Function(function));
        function
    }

    fn lettered_type(&mut self, letter: char, real: Type) -> Type {
        let pointee = match letter {
            'b' => return Type::BOOL,
            'i' => return Type::INT,
            'l' => return Type::LONG,
            'q' => return Type::LONG_LONG,
            'z' => return Type::SIZE,
            'e' => return Type::LONG_DOUBLE,
            'r' => return real,
            'c' => return real.complex(),
            'a' => return self.va_list_pointer(),
            'p' => Type::VOID,
            'P' => Type::VOID.with(Qualifiers::CONST),
            's' => Type::CHAR,
            'S' => Type::CHAR.with(Qualifiers::CONST),
            'I' => Type::INT,
            'R' => real,
            _ => return Type::VOID,
        };
        self.program.types.pointer(pointee)
    }

    pub(super) fn call_c_function(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let function = self.c_function(name).ok_or(Failed)?;
        self.call_function(function, arguments.into_iter().map(Operand::Value).collect(), span)
    }
}
