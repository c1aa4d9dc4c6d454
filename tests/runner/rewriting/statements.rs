//! Finds, on tokens alone, statements that declare nothing, and so can be put inside another.

use std::ops::Range;

use crate::tokens::{is_word_character, split};

/// No expression statement starts with one of these, or else it cannot be moved.
const NOT_EXPRESSIONS: &str = "alignas asm __asm__ auto bool break case char const constexpr continue decltype default do double \
    else enum extern float goto int long return short signed static static_assert struct switch try typedef union \
    unsigned using void volatile";

pub struct Statement<'a> {
    /// In bytes.
    pub range: Range<usize>,
    pub tokens: Vec<&'a str>,
}

/// Those in functions that are not `constexpr`, in the order in which they start.
pub fn find(text: &str) -> Vec<Statement<'_>> {
    let (mut tokens, mut starts) = (Vec::new(), Vec::new());
    let (mut position, mut is_in_directive) = (0, false);
    for token in split(text) {
        is_in_directive = token.starts_with('#') || (is_in_directive && token != "\n");
        is_in_directive |= token == "\n" && text[..position].ends_with('\\');
        if !(is_in_directive || token.trim().is_empty() || token.starts_with("//") || token.starts_with("/*")) {
            tokens.push(token);
            starts.push(position);
        }
        position += token.len();
    }
    let mut finder = Finder { tokens: &tokens, found: Vec::new() };
    finder.declarations(0..tokens.len());
    let describe = |range: Range<usize>| Statement {
        range: starts[range.start]..starts[range.end - 1] + 1,
        tokens: tokens[range].to_vec(),
    };
    finder.found.into_iter().map(describe).collect()
}

struct Finder<'a> {
    tokens: &'a [&'a str],
    found: Vec<Range<usize>>,
}

impl Finder<'_> {
    fn at(&self, index: usize) -> &str {
        self.tokens.get(index).copied().unwrap_or_default()
    }

    /// The next token, or the one after the brackets that this one opens.
    fn after(&self, index: usize) -> usize {
        let mut depth = 0;
        let closes = |&at: &usize| {
            depth +=
                i32::from(matches!(self.at(at), "(" | "[" | "{")) - i32::from(matches!(self.at(at), ")" | "]" | "}"));
            depth <= 0
        };
        (index..self.tokens.len()).find(closes).unwrap_or(self.tokens.len()) + 1
    }

    fn declarations(&mut self, range: Range<usize>) {
        let (mut index, mut is_constexpr) = (range.start, false);
        while index < range.end {
            let next = self.after(index);
            match self.at(index) {
                "{" if is_constexpr => {}
                "{" if matches!(self.at(index - 1), ")" | "const" | "noexcept" | "override") => self.block(index),
                "{" => self.declarations(index + 1..next - 1),
                _ => {}
            }
            is_constexpr = self.at(index) == "constexpr" || (is_constexpr && !matches!(self.at(index), ";" | "{"));
            index = next;
        }
    }

    fn block(&mut self, open: usize) {
        let (mut index, close) = (open + 1, self.after(open) - 1);
        while index < close {
            index = self.statement(index);
        }
    }

    /// Returns the token after it.
    fn statement(&mut self, start: usize) -> usize {
        let place = self.found.len();
        let (end, is_movable) = match self.at(start) {
            "{" => {
                self.block(start);
                (self.after(start), true)
            }
            "if" | "for" | "while" | "switch" | "catch" => {
                let head = start + 1 + usize::from(self.at(start + 1) == "constexpr");
                let mut end = self.statement(self.after(head));
                if self.at(start) == "if" && self.at(end) == "else" {
                    end = self.statement(end + 1);
                }
                (end, self.at(start) != "catch")
            }
            "do" => {
                let test = self.statement(start + 1);
                (self.after(test + 1) + 1, true)
            }
            "try" => {
                let mut end = self.statement(start + 1);
                while self.at(end) == "catch" {
                    end = self.statement(end);
                }
                (end, true)
            }
            "case" => return self.statement(self.past(start, ":")),
            _ if self.at(start + 1) == ":" => return self.statement(start + 2),
            _ => (self.past(start, ";"), self.is_expression(start)),
        };
        if is_movable && end <= self.tokens.len() && matches!(self.at(end - 1), ";" | "}") {
            self.found.insert(place, start..end);
        }
        end
    }

    fn past(&self, start: usize, token: &str) -> usize {
        let mut indices = std::iter::successors(Some(start), |&index| Some(self.after(index)));
        indices.find(|&index| [token, "}", ""].contains(&self.at(index))).unwrap_or(start) + 1
    }

    fn is_expression(&self, start: usize) -> bool {
        let first = start + if self.at(start) == "std" { 2 } else { 0 };
        let [name, second, third, fourth] = [0, 1, 2, 3].map(|offset| self.at(first + offset));
        match second {
            _ if NOT_EXPRESSIONS.split_whitespace().any(|word| word == name) => false,
            _ if matches!(name, "*" | "+" | "-" | "delete" | "throw") => true,
            _ if !name.starts_with(is_word_character) => false,
            "=" | "[" | "." | "->" | "<<" | "+" | "-" | "|" | "^" | "/" | "%" => true,
            "*" | "&" => third == "=",
            // `T (x);` and `T (*p)[2];` declare, and so may a macro.
            "(" => name.starts_with(char::is_lowercase) && !matches!(third, "*" | "&") && (third, fourth) != (")", "{"),
            _ => false,
        }
    }
}
