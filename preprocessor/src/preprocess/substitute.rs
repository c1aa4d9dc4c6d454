//! Building a macro's replacement: parameters, `#` and `##` [cpp.subst], [cpp.stringize], [cpp.concat].

use smallvec::{SmallVec, smallvec};

use super::expand::{Arguments, Replacement};
use super::lexer::{self, Lexeme};
use super::macros::{Definition, Item, Operand};
use super::piece::{Kind, Piece};
use super::reader::{Preprocessor, classify};
use crate::diagnostic::Diagnostic;
use crate::literal::escape_into;
use crate::source::Span;
use crate::token::Punctuator;

struct Invocation<'a> {
    arguments: &'a Arguments,
    /// Each argument is expanded at most once, however often it is used.
    expanded: SmallVec<[Option<Replacement>; 4]>,
    variadic: Option<usize>,
    span: Span,
}

impl Preprocessor<'_> {
    pub fn substitute(&mut self, definition: &Definition, arguments: &Arguments, span: Span) -> Replacement {
        let variadic = definition.is_variadic.then(|| arguments.count() - 1);
        let mut invocation = Invocation { arguments, expanded: smallvec![None; arguments.count()], variadic, span };
        let mut output = Vec::with_capacity(definition.items.len() + arguments.length());
        let ends_in_space = self.substitute_items(&definition.items, &mut invocation, &mut output);
        Replacement { pieces: output, ends_in_space }
    }

    fn substitute_items(&mut self, items: &[Item], invocation: &mut Invocation, output: &mut Vec<Piece>) -> bool {
        // Where the left operand of a `##` starts. It is empty if the output has not grown since.
        let mut left_start = output.len();
        let mut carried_space = false;
        for (index, item) in items.iter().enumerate() {
            let start = output.len();
            let keeps_macros = item.stringized || item.pasted || items.get(index + 1).is_some_and(|next| next.pasted);
            let (starts_in_space, ends_in_space) = self.push_operand(&item.operand, keeps_macros, invocation, output);
            self.spend(output.len() - start, invocation.span);
            if self.has_stopped {
                break;
            }
            if item.stringized {
                let string = self.stringize(&output[start..], invocation.span);
                output.truncate(start);
                output.push(string);
            }
            carried_space |= starts_in_space || (item.after_space && !item.pasted && index > 0);
            if let Some(first) = output.get_mut(start).filter(|_| !item.pasted || left_start == start) {
                first.after_space = std::mem::take(&mut carried_space);
            }
            carried_space |= ends_in_space;
            if !item.pasted {
                left_start = start;
            } else if left_start < start {
                let is_variadic =
                    matches!(item.operand, Operand::Parameter(index) if Some(index) == invocation.variadic);
                if is_variadic && output[start - 1].is(Punctuator::Comma) {
                    // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma before no arguments.
                    output.pop_if(|_| invocation.arguments.omits_variadic);
                } else if start < output.len() {
                    let right = output.remove(start);
                    output[start - 1] = self.paste(output[start - 1], right, invocation.span);
                }
            }
        }
        carried_space
    }

    /// Tells whether macros that came out empty left a blank at the operand's start, and at its end.
    fn push_operand(
        &mut self,
        operand: &Operand,
        keeps_macros: bool,
        invocation: &mut Invocation,
        output: &mut Vec<Piece>,
    ) -> (bool, bool) {
        match *operand {
            Operand::Piece(piece) => output.push(Piece { span: invocation.span, ..piece }),
            Operand::Parameter(index) => {
                match (!keeps_macros).then(|| self.expanded_argument(invocation, index)).flatten() {
                    Some(Replacement { pieces, ends_in_space }) => {
                        output.extend(pieces);
                        return (pieces.first().is_some_and(|first| first.after_space), *ends_in_space);
                    }
                    None => output.extend(invocation.arguments.get(index)),
                }
            }
            Operand::Optional(ref items) => {
                let is_given = invocation.variadic.is_some_and(|index| {
                    let written = invocation.arguments.get(index);
                    !self.expanded_argument(invocation, index).map_or(written, |expanded| &expanded.pieces).is_empty()
                });
                return (false, is_given && self.substitute_items(items, invocation, output));
            }
        }
        (false, false)
    }

    /// Nothing, if the argument names no macro.
    fn expanded_argument<'i>(&mut self, invocation: &'i mut Invocation, index: usize) -> Option<&'i Replacement> {
        let argument = invocation.arguments.get(index);
        let is_macro = |piece: &Piece| matches!(piece.kind, Kind::Identifier(name) if self.macros.is_defined(name));
        if invocation.expanded[index].is_none() && argument.iter().any(is_macro) {
            invocation.expanded[index] = Some(self.expand_argument(argument, invocation.span));
        }
        invocation.expanded[index].as_ref()
    }

    fn stringize(&mut self, pieces: &[Piece], span: Span) -> Piece {
        self.spend(pieces.iter().map(|piece| self.text(piece).len()).sum::<usize>() / 4, span);
        let mut literal = vec![b'"'];
        for (index, piece) in pieces.iter().enumerate().take_while(|_| !self.has_stopped) {
            if index > 0 && piece.after_space {
                literal.push(b' ');
            }
            match self.text(piece) {
                b"\\" if index + 1 < pieces.len() => literal.push(b'\\'),
                text => escape_into(&mut literal, text),
            }
        }
        literal.push(b'"');
        Piece::new(Kind::String(self.spellings.add(&literal)), span)
    }

    fn paste(&mut self, left: Piece, right: Piece, span: Span) -> Piece {
        let text = [self.text(&left), self.text(&right)].concat();
        self.spend(text.len() / 4, span);
        if text.is_empty() {
            return left;
        }
        let (lexeme, mut length) = lexer::scan(&text);
        if matches!(lexeme, Lexeme::Character | Lexeme::String | Lexeme::RawString) {
            length += lexer::suffix_length(&text[length..]);
        }
        if length < text.len() || matches!(lexeme, Lexeme::Stray | Lexeme::LineComment | Lexeme::BlockComment) {
            let (first, second) = (self.describe(&left), self.describe(&right));
            self.report(Diagnostic::error(span, format!("pasting {first} and {second} does not give one token")));
            return left;
        }
        let kind = classify(lexeme, &text, length, &mut self.names, &mut self.spellings);
        Piece { kind, span, after_space: left.after_space, painted: false }
    }
}
