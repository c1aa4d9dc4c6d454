//! The operators of C++, shared by the syntax tree and the typed program.

macro_rules! operators {
    ($($operator:ident = $text:literal,)*) => {
        /// An operator as it is named after `operator`. `Plus`, `Minus`, `Star` and `Ampersand` are unary or binary
        /// by the number of their operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Operator { $($operator,)* }

        impl Operator {
            pub fn text(self) -> &'static str {
                match self { $(Operator::$operator => $text,)* }
            }

            pub fn spelled(text: &str) -> Option<Operator> {
                match text { $($text => Some(Operator::$operator),)* _ => None }
            }
        }
    };
}

operators! {
    Plus = "+", Minus = "-", Star = "*", Divide = "/", Remainder = "%",
    Ampersand = "&", BitOr = "|", BitXor = "^", Complement = "~", ShiftLeft = "<<", ShiftRight = ">>",
    Not = "!", And = "&&", Or = "||",
    Equal = "==", NotEqual = "!=", Less = "<", Greater = ">", LessEqual = "<=", GreaterEqual = ">=", Spaceship = "<=>",
    Assign = "=", AddAssign = "+=", SubtractAssign = "-=", MultiplyAssign = "*=", DivideAssign = "/=",
    RemainderAssign = "%=", AndAssign = "&=", OrAssign = "|=", XorAssign = "^=",
    ShiftLeftAssign = "<<=", ShiftRightAssign = ">>=",
    Increment = "++", Decrement = "--", Comma = ",",
    Arrow = "->", ArrowStar = "->*", DotStar = ".*", Call = "()", Subscript = "[]", CoAwait = "co_await",
    New = "new", NewArray = "new[]", Delete = "delete", DeleteArray = "delete[]",
    Real = "__real__", Imaginary = "__imag__",
}

impl Operator {
    /// The `+` of `+=`, and so on.
    pub fn without_assignment(self) -> Option<Operator> {
        Some(match self {
            Operator::AddAssign => Operator::Plus,
            Operator::SubtractAssign => Operator::Minus,
            Operator::MultiplyAssign => Operator::Star,
            Operator::DivideAssign => Operator::Divide,
            Operator::RemainderAssign => Operator::Remainder,
            Operator::AndAssign => Operator::Ampersand,
            Operator::OrAssign => Operator::BitOr,
            Operator::XorAssign => Operator::BitXor,
            Operator::ShiftLeftAssign => Operator::ShiftLeft,
            Operator::ShiftRightAssign => Operator::ShiftRight,
            _ => return None,
        })
    }

    pub fn is_assignment(self) -> bool {
        self == Operator::Assign || self.without_assignment().is_some()
    }

    pub fn is_comparison(self) -> bool {
        use Operator::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
        matches!(self, Equal | NotEqual | Less | Greater | LessEqual | GreaterEqual)
    }

    pub fn is_allocation(self) -> bool {
        matches!(self, Operator::New | Operator::NewArray | Operator::Delete | Operator::DeleteArray)
    }
}

/// How a conversion is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastKind {
    CStyle,
    Static,
    Dynamic,
    Const,
    Reinterpret,
}
