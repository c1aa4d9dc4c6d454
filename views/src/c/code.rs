//! Pieces of C expressions, which know when they need parentheses and where a long line may break.

use glassc_lowering::ir::TypeId;

pub const LINE_WIDTH: usize = 110;
/// Where breaking stops paying: the rest of a group that starts further right stays on its line.
const DEEPEST_BREAK: usize = 60;

// Marks within a line's text. Literals escape control characters, so these cannot be the user's.
const GROUP_START: char = '\u{1}';
const GROUP_END: char = '\u{2}';
/// A space, or a new line if the group is too long.
pub const BREAK: char = '\u{3}';
/// Like [`BREAK`], but nothing if the group fits.
const TIGHT_BREAK: char = '\u{4}';

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Comma,
    Assignment,
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    pub precedence: Precedence,
    /// What C takes a pointer to point at, which the lowered form's loose pointer types do not settle.
    pub pointee: Option<Pointee>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointee {
    pub ty: TypeId,
    pub is_const: bool,
}

impl Code {
    pub fn new(text: String, precedence: Precedence) -> Self {
        Self { text, precedence, pointee: None }
    }

    /// A name, a literal, or anything else that never needs parentheses.
    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(text.into(), Precedence::Postfix)
    }

    pub fn pointing_at(self, pointee: Option<Pointee>) -> Self {
        Self { pointee, ..self }
    }

    /// The text, fit to stand where operators looser than `least` would bind wrongly.
    pub fn at_least(self, least: Precedence) -> String {
        if self.precedence < least { format!("({})", self.text) } else { self.text }
    }

    /// The text, fit to be an argument or an initialiser.
    pub fn item(self) -> String {
        self.at_least(Precedence::Assignment)
    }

    pub fn prefixed(self, operator: &str) -> Self {
        // `- -x` must not become `--x`.
        let would_fuse = matches!(operator, "-" | "&") && self.text.starts_with(operator);
        let operand = self.at_least(if would_fuse { Precedence::Postfix } else { Precedence::Prefix });
        Self::new(format!("{operator}{operand}"), Precedence::Prefix)
    }

    pub fn cast(self, type_name: &str) -> Self {
        self.prefixed(&format!("({type_name})"))
    }

    pub fn suffixed(self, suffix: &str) -> Self {
        Self::atom(self.at_least(Precedence::Postfix) + suffix)
    }

    /// Joins two operands with an operator that groups from the left.
    pub fn infix(self, operator: &str, precedence: Precedence, right: Self) -> Self {
        use Precedence::*;
        // Beyond what C needs, parentheses stand where readers misremember the precedence.
        let least = match precedence {
            LogicalOr => BitOr,
            BitOr | BitXor | BitAnd | Shift => Product,
            Equality | Relation => Shift,
            _ => precedence,
        };
        let continues_chain = self.precedence == precedence && !matches!(precedence, Equality | Relation);
        let left = if continues_chain { self.text } else { self.at_least(least) };
        let right = if right.precedence == precedence { format!("({})", right.text) } else { right.at_least(least) };
        let space = if matches!(precedence, LogicalOr | LogicalAnd) { BREAK } else { ' ' };
        Self::new(format!("{left}{space}{operator} {right}"), precedence)
    }

    /// `(char *)self + offset`
    pub fn plus_bytes(self, offset: i128) -> Self {
        let bytes = self.cast("char *");
        bytes.infix(if offset < 0 { "-" } else { "+" }, Precedence::Sum, Self::atom(offset.unsigned_abs().to_string()))
    }
}

/// Text whose breaks are taken or left together.
pub fn group(text: &str) -> String {
    format!("{GROUP_START}{text}{GROUP_END}")
}

/// `open`, the items with commas between them, and `close`.
pub fn list(open: &str, items: impl IntoIterator<Item = String>, close: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() {
        return format!("{open}{close}");
    }
    format!("{open}{GROUP_START}{TIGHT_BREAK}{}{GROUP_END}{close}", items.join(&format!(",{BREAK}")))
}

/// Lays marked text out in at least one row. A break is taken if what follows it, up to the group's next, does not fit.
pub fn wrap(text: &str, indentation: usize) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let mut rows = Vec::new();
    let mut row = " ".repeat(indentation);
    let (mut column, mut row_indentation) = (indentation, indentation);
    let mut margins = vec![indentation + 4];
    for (index, &character) in characters.iter().enumerate() {
        match character {
            GROUP_START => margins.push(row_indentation + 4),
            GROUP_END => drop(margins.pop()),
            BREAK | TIGHT_BREAK => {
                let margin = margins.last().copied().unwrap_or(indentation);
                let follows_deeper_row = character == BREAK && row_indentation > margin;
                let overflows = !fits(&characters[index + 1..], LINE_WIDTH.saturating_sub(column + 1));
                if (overflows || follows_deeper_row) && margin < column && margin <= indentation + DEEPEST_BREAK {
                    rows.push(std::mem::replace(&mut row, " ".repeat(margin)));
                    (column, row_indentation) = (margin, margin);
                } else if character == BREAK {
                    row.push(' ');
                    column += 1;
                }
            }
            _ => {
                row.push(character);
                column += 1;
            }
        }
    }
    rows.push(row);
    rows
}

/// Whether the text up to the next break that is not in a group of its own takes at most `room` columns.
fn fits(text: &[char], room: usize) -> bool {
    let (mut depth, mut width, mut has_left_group) = (0, 0, false);
    for &character in text {
        match character {
            GROUP_START => depth += 1,
            GROUP_END if depth == 0 => has_left_group = true,
            GROUP_END => depth -= 1,
            BREAK if depth == 0 || has_left_group => break,
            TIGHT_BREAK if has_left_group => break,
            TIGHT_BREAK => {}
            _ if width == room => return false,
            _ => width += 1,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parentheses_stand_only_where_they_matter() {
        let difference = || Code::atom("a").infix("-", Precedence::Sum, Code::atom("b"));
        assert_eq!(difference().infix("-", Precedence::Sum, difference()).text, "a - b - (a - b)");
        assert_eq!(difference().infix("<<", Precedence::Shift, Code::atom("1")).text, "(a - b) << 1");
        assert_eq!(Code::atom("x").prefixed("-").prefixed("-").text, "-(-x)");
    }

    #[test]
    fn long_calls_break_between_arguments() {
        let call = list("f(", ["a".repeat(60), "b".repeat(60)], ");");
        assert_eq!(wrap(&call, 0), [format!("f({},", "a".repeat(60)), format!("    {});", "b".repeat(60))]);
    }
}
