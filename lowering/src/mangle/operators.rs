//! The two-letter codes of the operators [ABI 5.1.5.3].

use glassc_frontend::operator::Operator;
use glassc_frontend::program::FunctionName;

use super::{Mangler, PieceKind};

impl Mangler<'_> {
    pub(super) fn operator(&mut self, operator: Operator, operand_count: usize) {
        self.begin(PieceKind::Name, |mangler| mangler.program.unqualified_name_text(FunctionName::Operator(operator)));
        self.push(operator_code(operator, operand_count));
    }
}

fn operator_code(operator: Operator, operand_count: usize) -> &'static str {
    let unary_or = |unary, binary| if operand_count == 1 { unary } else { binary };
    match operator {
        Operator::Plus => unary_or("ps", "pl"),
        Operator::Minus => unary_or("ng", "mi"),
        Operator::Star => unary_or("de", "ml"),
        Operator::Ampersand => unary_or("ad", "an"),
        Operator::Divide => "dv",
        Operator::Remainder => "rm",
        Operator::BitOr => "or",
        Operator::BitXor => "eo",
        Operator::Complement => "co",
        Operator::ShiftLeft => "ls",
        Operator::ShiftRight => "rs",
        Operator::Real => "v18__real__",
        Operator::Imaginary => "v18__imag__",
        Operator::Not => "nt",
        Operator::And => "aa",
        Operator::Or => "oo",
        Operator::Equal => "eq",
        Operator::NotEqual => "ne",
        Operator::Less => "lt",
        Operator::Greater => "gt",
        Operator::LessEqual => "le",
        Operator::Spaceship => "ss",
        Operator::CoAwait => "aw",
        Operator::GreaterEqual => "ge",
        Operator::Assign => "aS",
        Operator::AddAssign => "pL",
        Operator::SubtractAssign => "mI",
        Operator::MultiplyAssign => "mL",
        Operator::DivideAssign => "dV",
        Operator::RemainderAssign => "rM",
        Operator::AndAssign => "aN",
        Operator::OrAssign => "oR",
        Operator::XorAssign => "eO",
        Operator::ShiftLeftAssign => "lS",
        Operator::ShiftRightAssign => "rS",
        Operator::Increment => "pp",
        Operator::Decrement => "mm",
        Operator::Comma => "cm",
        Operator::Arrow => "pt",
        Operator::ArrowStar => "pm",
        Operator::DotStar => "ds",
        Operator::Call => "cl",
        Operator::Subscript => "ix",
        Operator::New => "nw",
        Operator::NewArray => "na",
        Operator::Delete => "dl",
        Operator::DeleteArray => "da",
    }
}
