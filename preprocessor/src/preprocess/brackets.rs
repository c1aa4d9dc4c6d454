//! Pairing brackets, and guessing well which one is missing when they do not pair.

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::token::{Keyword, Punctuator, Token, TokenKind};

/// Every later phase recurses on brackets, so their depth is bounded here, once.
const MAX_NESTING: usize = 1024;

/// For each bracket the index of its partner, and for any other token its own. The last token is `End`.
pub(super) fn partners(tokens: &[Token], sources: &Sources) -> Result<Vec<u32>, Diagnostic> {
    let mut partners: Vec<u32> = (0..tokens.len() as u32).collect();
    let mut open: Vec<(usize, Punctuator)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let closing = match token.kind {
            TokenKind::Punctuator(Punctuator::LeftParen) => Punctuator::RightParen,
            TokenKind::Punctuator(Punctuator::LeftBracket) => Punctuator::RightBracket,
            TokenKind::Punctuator(Punctuator::LeftBrace) => Punctuator::RightBrace,
            TokenKind::End if open.is_empty() => break,
            TokenKind::Punctuator(Punctuator::RightParen | Punctuator::RightBracket | Punctuator::RightBrace)
            | TokenKind::End => match open.pop() {
                Some((opening, closing)) if token.kind == TokenKind::Punctuator(closing) => {
                    (partners[opening], partners[index]) = (index as u32, opening as u32);
                    continue;
                }
                unclosed => {
                    return Err(Mismatch { tokens, partners: &partners, sources, found: index }.explain(unclosed));
                }
            },
            _ => continue,
        };
        if open.len() == MAX_NESTING {
            return Err(Diagnostic::error(token.span, format!("brackets are nested more than {MAX_NESTING} deep")));
        }
        open.push((index, closing));
    }
    Ok(partners)
}

struct Mismatch<'a> {
    tokens: &'a [Token],
    partners: &'a [u32],
    sources: &'a Sources,
    /// The closing bracket, or `End`, that does not fit.
    found: usize,
}

impl Mismatch<'_> {
    fn explain(&self, unclosed: Option<(usize, Punctuator)>) -> Diagnostic {
        let found = self.tokens[self.found];
        match (unclosed, found.kind) {
            (Some((opening, closing @ (Punctuator::RightParen | Punctuator::RightBracket))), _) => {
                self.missing(opening, closing, self.tokens[self.group_end(opening) - 1].span.after())
            }
            (_, TokenKind::Punctuator(closing)) => {
                let error = Diagnostic::error(found.span, format!("this '{}' closes nothing", closing.text()));
                match self.misaligned_brace(0).filter(|_| closing == Punctuator::RightBrace) {
                    Some(opening) => {
                        let early = self.tokens[self.partners[opening] as usize].span;
                        error.note(early, "by its indentation, this '}' has no '{' of its own")
                    }
                    None => error,
                }
            }
            (unclosed, _) => {
                let outermost = unclosed.map_or(0, |(opening, _)| opening);
                let opening = self.misaligned_brace(outermost).unwrap_or(outermost);
                self.missing(opening, Punctuator::RightBrace, self.tokens[self.block_end(opening) - 1].span.after())
            }
        }
    }

    fn missing(&self, opening: usize, closing: Punctuator, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("expected '{}'", closing.text()))
            .note(self.tokens[opening].span, "to close this")
    }

    /// Where an unclosed `(` or `[` most likely should have ended: at the end of its statement or of its condition.
    fn group_end(&self, opening: usize) -> usize {
        let before = opening.checked_sub(1).map(|before| self.tokens[before].kind);
        let mut index = opening + 1;
        while index < self.found {
            let after_group = self.partners[index - 1] < index as u32 - 1;
            let is_head = matches!(before, Some(TokenKind::Keyword(_))) || after_group;
            match self.tokens[index].kind {
                TokenKind::Punctuator(Punctuator::Semicolon) if before != Some(TokenKind::Keyword(Keyword::For)) => {
                    break;
                }
                TokenKind::Punctuator(Punctuator::LeftBrace) if is_head => break,
                _ => index = (self.partners[index] as usize).max(index) + 1,
            }
        }
        index
    }

    /// The first token after an unclosed `{` that is indented no deeper than the line of that brace.
    fn block_end(&self, opening: usize) -> usize {
        let Some((line, outer)) = self.line_and_indentation(opening) else { return self.found };
        let is_outside = |&index: &usize| {
            let is_label = self.tokens[index + 1].kind == TokenKind::Punctuator(Punctuator::Colon)
                || self.tokens[index].kind == TokenKind::Keyword(Keyword::Case);
            let starts_line = || self.line_and_indentation(index - 1) != self.line_and_indentation(index);
            !is_label
                && self.line_and_indentation(index).is_some_and(|(other, inner)| other != line && inner <= outer)
                && starts_line()
        };
        (opening + 1..self.found).find(is_outside).unwrap_or(self.found)
    }

    /// The first `{` from `start` on whose partner stands on a line of another indentation.
    fn misaligned_brace(&self, start: usize) -> Option<usize> {
        let closes_late = |&closing: &usize| {
            let indentation = |index| self.line_and_indentation(index).map(|(_, indentation)| indentation);
            self.tokens[closing].kind == TokenKind::Punctuator(Punctuator::RightBrace)
                && self.line_and_indentation(closing - 1) != self.line_and_indentation(closing)
                && indentation(closing) != indentation(self.partners[closing] as usize)
        };
        (start + 1..self.found).find(closes_late).map(|closing| self.partners[closing] as usize)
    }

    /// The offset at which the line of one of the user's tokens starts, and how far that line is indented.
    fn line_and_indentation(&self, index: usize) -> Option<(usize, usize)> {
        let span = self.tokens[index].span;
        let (file, range) = self.sources.resolve(span).filter(|_| !span.is_system())?;
        let file = self.sources.file(file);
        let line = file.line_range(file.line_index(range.start));
        let width =
            |byte: &u8| [(b' ', 1), (b'\t', 4)].iter().find(|(blank, _)| blank == byte).map(|&(_, width)| width);
        Some((line.start, file.bytes[line].iter().take(256).map_while(width).sum()))
    }
}
