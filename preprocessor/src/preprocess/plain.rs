//! The short way from bytes to the parser's tokens, for the nine in ten that are plain words and punctuators.
//!
//! It only takes what cannot mean anything else, and stops before the rest, which `reader` and `expand` then see.

use super::lexer::{self, Lexeme};
use super::modules::may_begin_directive;
use super::piece::word_kind;
use super::reader::Preprocessor;
use crate::token::{Punctuator, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    /// It may join the token before it, or start one that is not plain: a quote, a backslash, a byte beyond ASCII.
    Doubtful,
    Blank,
    Newline,
    Letter,
    Digit,
    /// A punctuator that is part of no longer one.
    Separator(Punctuator),
    /// A punctuator, unless another of these or a digit follows.
    Operator(Punctuator),
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class::Doubtful; 256];
    let mut index = 0;
    while index < 128 {
        classes[index] = match index as u8 {
            b' ' | b'\t' => Class::Blank,
            b'\n' => Class::Newline,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
            b'0'..=b'9' => Class::Digit,
            _ => Class::Doubtful,
        };
        index += 1;
    }
    index = 0;
    while index < Punctuator::ALL.len() {
        let punctuator = Punctuator::ALL[index];
        match (punctuator, punctuator.text().as_bytes()) {
            (Punctuator::Hash | Punctuator::GreaterGlued, _) => {}
            (_, &[byte @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';')]) => {
                classes[byte as usize] = Class::Separator(punctuator);
            }
            (_, &[byte]) => classes[byte as usize] = Class::Operator(punctuator),
            _ => {}
        }
        index += 1;
    }
    classes
};

impl Preprocessor<'_> {
    /// Moves tokens from the current file to `tokens` for as long as they are plain.
    pub fn collect_plain(&mut self, tokens: &mut Vec<Token>) {
        if !self.pending.is_empty() || self.has_stopped || self.cursor.steps.is_some() {
            return;
        }
        let text: &[u8] = &self.sources.file(self.cursor.file).bytes;
        let class_at = |position: usize| text.get(position).map_or(Class::Doubtful, |&byte| CLASSES[usize::from(byte)]);
        let (mut cursor, has_modules) =
            (self.cursor, self.options.standard >= 2020 && !self.cursor.span(0, 0).is_system());
        loop {
            let start = cursor.position;
            let mut end = start + 1;
            let kind = match class_at(start) {
                Class::Blank => {
                    cursor.position = end;
                    continue;
                }
                Class::Newline => {
                    (cursor.position, cursor.at_line_start) = (end, true);
                    continue;
                }
                Class::Letter => {
                    end = start + lexer::word_length(&text[start..]);
                    if matches!(class_at(end), Class::Doubtful) {
                        break;
                    }
                    let name = self.names.intern_prefix(&text[start..], end - start);
                    if self.macros.is_defined(name)
                        || (has_modules && cursor.at_line_start && may_begin_directive(name))
                    {
                        break;
                    }
                    word_kind(name, self.options.standard)
                }
                Class::Separator(punctuator) => TokenKind::Punctuator(punctuator),
                Class::Operator(punctuator) => match class_at(end) {
                    Class::Blank | Class::Newline | Class::Letter | Class::Separator(_) => {
                        TokenKind::Punctuator(punctuator)
                    }
                    Class::Operator(_) | Class::Digit | Class::Doubtful => match lexer::scan(&text[start..]) {
                        (
                            Lexeme::Punctuator(
                                Punctuator::Hash
                                | Punctuator::HashHash
                                | Punctuator::ShiftRight
                                | Punctuator::Spaceship,
                            ),
                            _,
                        ) => {
                            break;
                        }
                        (Lexeme::Punctuator(longer), length) => {
                            end = start + length;
                            TokenKind::Punctuator(longer)
                        }
                        _ => break,
                    },
                },
                Class::Digit | Class::Doubtful => break,
            };
            tokens.push(Token { kind, span: cursor.span(start, end) });
            (cursor.position, cursor.at_line_start) = (end, false);
        }
        self.cursor = cursor;
    }
}
