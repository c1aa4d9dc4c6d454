//! The keywords of C++ [lex.key] and of the GNU dialect that system headers are written in.

macro_rules! keywords {
    ($($keyword:ident = $text:literal $(| $alias:literal)*,)*) => {
        /// A keyword, whichever of its spellings was used.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword { $($keyword,)* }

        pub(crate) const KEYWORD_SPELLINGS: &[(&str, Keyword)] =
            &[$(($text, Keyword::$keyword), $(($alias, Keyword::$keyword),)*)*];

        impl Keyword {
            pub fn text(self) -> &'static str {
                match self { $(Keyword::$keyword => $text,)* }
            }
        }
    };
}

keywords! {
    Alignas = "alignas",
    Alignof = "alignof" | "__alignof__" | "__alignof",
    Asm = "asm" | "__asm__" | "__asm",
    Auto = "auto",
    Bool = "bool" | "_Bool",
    Break = "break",
    Case = "case",
    Catch = "catch",
    Char = "char",
    Char16 = "char16_t",
    Char32 = "char32_t",
    Class = "class",
    Complex = "__complex__" | "__complex" | "_Complex",
    Const = "const" | "__const" | "__const__",
    Constexpr = "constexpr",
    ConstCast = "const_cast",
    Continue = "continue",
    Decltype = "decltype" | "__decltype",
    Default = "default",
    Delete = "delete",
    Do = "do",
    Double = "double",
    DynamicCast = "dynamic_cast",
    Else = "else",
    Enum = "enum",
    Explicit = "explicit",
    Export = "export",
    Extern = "extern",
    False = "false",
    Float = "float",
    Float128 = "__float128",
    For = "for",
    Friend = "friend",
    Goto = "goto",
    If = "if",
    Imaginary = "__imag__" | "__imag",
    Inline = "inline" | "__inline" | "__inline__",
    Int = "int",
    Long = "long",
    Mutable = "mutable",
    Namespace = "namespace",
    New = "new",
    Noexcept = "noexcept",
    Nullptr = "nullptr",
    Operator = "operator",
    Private = "private",
    Protected = "protected",
    Public = "public",
    Register = "register",
    ReinterpretCast = "reinterpret_cast",
    Return = "return",
    Short = "short",
    Signed = "signed" | "__signed" | "__signed__",
    Sizeof = "sizeof",
    Static = "static",
    StaticAssert = "static_assert" | "_Static_assert",
    StaticCast = "static_cast",
    Struct = "struct",
    Switch = "switch",
    Template = "template",
    This = "this",
    ThreadLocal = "thread_local" | "__thread",
    Throw = "throw",
    True = "true",
    Try = "try",
    Typedef = "typedef",
    Typeid = "typeid",
    Typename = "typename",
    Union = "union",
    Real = "__real__" | "__real",
    Unsigned = "unsigned",
    Using = "using",
    Virtual = "virtual",
    Void = "void",
    Volatile = "volatile" | "__volatile" | "__volatile__",
    Wchar = "wchar_t",
    While = "while",
    // Since C++20.
    Char8 = "char8_t",
    CoAwait = "co_await",
    CoReturn = "co_return",
    CoYield = "co_yield",
    Concept = "concept",
    Consteval = "consteval",
    Constinit = "constinit",
    Requires = "requires",
    // GNU extensions.
    Attribute = "__attribute__" | "__attribute",
    BuiltinBitCast = "__builtin_bit_cast",
    BuiltinOffsetof = "__builtin_offsetof",
    BuiltinConvertVector = "__builtin_convertvector",
    BuiltinVaArg = "__builtin_va_arg",
    Extension = "__extension__",
    Int128 = "__int128",
    Null = "__null",
    Restrict = "__restrict" | "__restrict__",
    Typeof = "__typeof__" | "__typeof" | "typeof",
}

impl Keyword {
    #[inline]
    pub fn is_since_cxx20(self) -> bool {
        use Keyword as K;
        matches!(
            self,
            K::Char8 | K::CoAwait | K::CoReturn | K::CoYield | K::Concept | K::Consteval | K::Constinit | K::Requires
        )
    }

    /// Whether it names a fundamental type, or is a part of such a name.
    #[inline]
    pub fn is_builtin_type(self) -> bool {
        use Keyword as K;
        matches!(self, K::Void | K::Bool | K::Char | K::Wchar | K::Char8 | K::Char16 | K::Char32 | K::Float | K::Double)
            || matches!(
                self,
                K::Int | K::Complex | K::Float128 | K::Int128 | K::Short | K::Long | K::Signed | K::Unsigned
            )
    }
}

/// The keyword that a word differs from only in case or, if it is long enough to tell, by one slip.
pub fn keyword_near(word: &str) -> Option<&'static str> {
    let keywords = KEYWORD_SPELLINGS.iter().filter(|(_, keyword)| !keyword.is_since_cxx20());
    let forgiven = usize::from(word.len() >= 4);
    crate::misspelling::nearest(word, keywords.map(|(_, keyword)| keyword.text()), |_| forgiven)
}
