//! Inline assembly, with each operand's constraint already decided.

use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub template: String,
    /// `%` in the template starts an operand.
    pub is_extended: bool,
    /// The outputs come first.
    pub operands: Vec<AssemblyOperand>,
    pub clobbers: Vec<String>,
    pub span: Span,
    /// A line marker, so that the assembler's messages point at the source.
    pub origin: String,
}

#[derive(Clone, Debug)]
pub struct AssemblyOperand {
    pub name: Option<String>,
    pub constraint: Constraint,
    pub is_read: bool,
    pub is_written: bool,
    /// In bytes.
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// One of these general registers: a bit for each, by its number.
    General(u16),
    /// Any `%xmm`.
    Vector,
    Memory,
    Immediate(i64),
    /// Where this output is.
    Tied(usize),
    /// Whether this condition code holds afterwards.
    Flag(String),
}

/// The general registers by number, as 8, 4, 2 and 1 bytes.
#[rustfmt::skip]
pub const REGISTER_NAMES: [[&str; 4]; 16] = [
    ["rax", "eax", "ax", "al"], ["rcx", "ecx", "cx", "cl"], ["rdx", "edx", "dx", "dl"], ["rbx", "ebx", "bx", "bl"],
    ["rsp", "esp", "sp", "spl"], ["rbp", "ebp", "bp", "bpl"], ["rsi", "esi", "si", "sil"], ["rdi", "edi", "di", "dil"],
    ["r8", "r8d", "r8w", "r8b"], ["r9", "r9d", "r9w", "r9b"], ["r10", "r10d", "r10w", "r10b"],
    ["r11", "r11d", "r11w", "r11b"], ["r12", "r12d", "r12w", "r12b"], ["r13", "r13d", "r13w", "r13b"],
    ["r14", "r14d", "r14w", "r14b"], ["r15", "r15d", "r15w", "r15b"],
];

pub fn register_number(name: &str) -> Option<usize> {
    REGISTER_NAMES.iter().position(|names| names.contains(&name.trim_start_matches('%')))
}

impl Assembly {
    /// Whether it holds nothing but comments, and so needs no assembler.
    pub fn is_blank(&self) -> bool {
        let pieces = self.template.split("/*").enumerate();
        let mut code =
            pieces.map(|(index, piece)| piece.split_once("*/").filter(|_| index > 0).map_or(piece, |it| it.1));
        code.all(|piece| piece.lines().all(|line| line.split('#').next().is_none_or(|it| it.trim().is_empty())))
    }
}
