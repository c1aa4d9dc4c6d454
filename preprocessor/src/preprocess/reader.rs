//! The preprocessor's state, and the reading of pieces before any macro is replaced.

use std::borrow::Cow;

use super::choice::{Choice, Flavor};
use super::encoding::extended_identifier;
use super::lexer::{self, Lexeme};
use super::macros::Macros;
use super::options::Options;
use super::piece::{Kind, Piece};
use super::search::{HeaderId, Headers};
use crate::diagnostic::Diagnostic;
use crate::library::Step;
use crate::name::{Name, Names};
use crate::source::{FileId, SYSTEM_BIT, Sources, Span};
use crate::token::{Punctuator, Spellings};

/// Past this many errors and warnings, the rest of the input is not read.
const MAX_DIAGNOSTICS: usize = 10_000;
/// The tokens that macros and repeated includes may produce, besides [`FUEL_PER_BYTE`] for each byte of source.
const INITIAL_FUEL: usize = 4_000_000;
const FUEL_PER_BYTE: usize = 16;

pub(super) struct Preprocessor<'a> {
    pub options: &'a Options,
    pub sources: Sources,
    pub names: Names,
    pub spellings: Spellings,
    pub diagnostics: Vec<Diagnostic>,
    pub macros: Macros,
    pub headers: Headers<'a>,
    pub choice: Choice,
    pub modules: super::modules::Modules,
    pub directives: Vec<Span>,
    pub cursor: Cursor,
    /// Where reading goes on in each file that is waiting for an `#include` to end.
    pub includers: Vec<Cursor>,
    pub conditionals: Vec<Conditional>,
    /// Pieces to read before the file's, the next one last.
    pub pending: Vec<Piece>,
    /// The files entered and returned to since the last piece, if `-E` wants to know.
    pub crossings: Option<Vec<Crossing>>,
    /// How deep macro arguments or the parentheses of a condition are nested.
    pub depth: usize,
    pub counter: u32,
    /// An error was reported that nothing can follow: from now on there is only `End`.
    pub has_stopped: bool,
    fuel: usize,
}

/// A place in a file that is being read.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub file: FileId,
    pub header: Option<HeaderId>,
    pub position: usize,
    /// What is left of a header of the lean library, of whose text only directives are read.
    pub steps: Option<&'static [Step]>,
    /// What turns a position into an offset of a span.
    pub base: u32,
    pub at_line_start: bool,
    /// A newline is the end of input.
    pub in_directive: bool,
    /// How many conditionals were open when the file began.
    pub outer_conditionals: usize,
}

impl Cursor {
    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + end as u32 }
    }

    pub fn set_system(&mut self, is_system: bool) {
        self.base = if is_system { self.base | SYSTEM_BIT } else { self.base & !SYSTEM_BIT };
    }
}

/// An `#if` whose `#endif` is still to come.
pub(super) struct Conditional {
    pub span: Span,
    pub was_taken: bool,
    pub saw_else: bool,
    /// The macro of an `#ifndef` that opens its file, and so may be an include guard.
    pub guard: Option<Name>,
}

pub(super) enum Crossing {
    Enter(Span),
    Return(Span),
}

impl<'a> Preprocessor<'a> {
    /// A preprocessor at the start of an empty file, which `start` replaces with the main one.
    pub fn new(options: &'a Options, flavor: Flavor) -> Self {
        let cursor = Cursor {
            file: FileId::from_u32(0),
            header: None,
            position: 0,
            steps: None,
            base: 0,
            at_line_start: true,
            in_directive: false,
            outer_conditionals: 0,
        };
        Preprocessor {
            options,
            sources: Sources::default(),
            names: options.library.map_or_else(Names::new, |library| Names::after(library.names)),
            spellings: Spellings::default(),
            diagnostics: Vec::new(),
            macros: Macros::default(),
            headers: Headers::new(options, flavor),
            choice: Choice::default(),
            modules: Default::default(),
            directives: Vec::new(),
            cursor,
            includers: Vec::new(),
            conditionals: Vec::new(),
            pending: Vec::new(),
            crossings: None,
            depth: 0,
            counter: 0,
            has_stopped: false,
            fuel: INITIAL_FUEL,
        }
    }

    /// The next piece, unexpanded.
    #[inline]
    pub fn next_raw(&mut self) -> Piece {
        let mut after_space = false;
        while let Some(mut piece) = self.pending.pop() {
            piece.after_space |= after_space;
            match piece.kind {
                Kind::EndOfMacro(name) => {
                    (self.macros.bindings[name].is_active, after_space) = (false, piece.after_space);
                }
                Kind::Identifier(name) => {
                    piece.painted |= self.macros.bindings[name].is_active;
                    return piece;
                }
                _ => return piece,
            }
        }
        let piece = self.lex();
        Piece { after_space: piece.after_space || after_space, ..piece }
    }

    /// The next piece of the current file.
    pub fn lex(&mut self) -> Piece {
        if self.has_stopped {
            return Piece::new(Kind::End, Span::default());
        }
        if let Some(steps) = self.cursor.steps.filter(|_| !self.cursor.in_directive) {
            return self.replay(steps);
        }
        let text: &[u8] = &self.sources.file(self.cursor.file).bytes;
        let cursor = &mut self.cursor;
        let mut after_space = false;
        loop {
            let start = lexer::skip_blanks(text, cursor.position);
            after_space |= start > cursor.position && text[cursor.position] != b'\\' || start > cursor.position + 2;
            cursor.position = start;
            match text.get(start) {
                Some(b'\n') if !cursor.in_directive => {
                    (cursor.position, cursor.at_line_start, after_space) = (start + 1, true, true);
                    continue;
                }
                Some(b'\n') | None => return Piece::new(Kind::End, cursor.span(start, start)),
                Some(_) => {}
            }
            let (lexeme, length) = lexer::scan(&text[start..]);
            let mut end = start + length;
            match lexeme {
                Lexeme::LineComment | Lexeme::BlockComment => {
                    let is_block = lexeme == Lexeme::BlockComment;
                    let after = if is_block {
                        lexer::block_comment_end(text, end)
                    } else {
                        Some(lexer::line_comment_end(text, end))
                    };
                    let Some(after) = after else {
                        let span = cursor.span(start, end);
                        self.stop(Diagnostic::error(span, "this comment is never closed with '*/'"));
                        return Piece::new(Kind::End, span);
                    };
                    (cursor.position, after_space) = (after, true);
                    continue;
                }
                Lexeme::Character | Lexeme::String | Lexeme::RawString => {
                    // In `"%"PRId64` the macro is no suffix, as g++ has it.
                    let suffix = String::from_utf8_lossy(&text[end..][..lexer::suffix_length(&text[end..])]);
                    let is_macro = self.names.find(&suffix).is_some_and(|name| self.macros.is_defined(name));
                    let is_reserved = !suffix.starts_with('_') || suffix.starts_with("__");
                    end += if is_macro && is_reserved { 0 } else { suffix.len() };
                }
                Lexeme::Identifier | Lexeme::Number | Lexeme::Punctuator(_) | Lexeme::Stray => {}
            }
            let kind = match lexeme {
                Lexeme::Punctuator(Punctuator::Hash) if cursor.at_line_start => Kind::Directive,
                _ => classify(lexeme, &text[start..], end - start, &mut self.names, &mut self.spellings),
            };
            (cursor.position, cursor.at_line_start) = (end, false);
            return Piece { kind, span: cursor.span(start, end), after_space, painted: false };
        }
    }

    /// The bytes of the current file.
    pub fn file_text(&self) -> &[u8] {
        &self.sources.file(self.cursor.file).bytes
    }

    pub fn text(&self, piece: &Piece) -> &[u8] {
        piece.text(&self.names, &self.spellings)
    }

    /// A piece as a message quotes it.
    pub fn describe(&self, piece: &Piece) -> String {
        match piece.kind {
            Kind::End => "the end of the line".to_owned(),
            _ => format!("'{}'", String::from_utf8_lossy(self.text(piece))),
        }
    }

    /// An error that says what should stand in the place of a piece.
    pub fn expected(&self, what: &str, found: &Piece) -> Diagnostic {
        Diagnostic::error(found.span, format!("expected {what}, found {}", self.describe(found)))
    }

    /// Like [`Self::expected`], and leaves the piece to be read again: it may be an `End` that someone waits for.
    pub fn expected_keeping(&mut self, what: &str, found: Piece) -> Diagnostic {
        self.pending.push(found);
        self.expected(what, &found)
    }

    pub fn expect(&mut self, punctuator: Punctuator) -> Result<(), Diagnostic> {
        let piece = self.next_raw();
        if piece.is(punctuator) {
            Ok(())
        } else {
            Err(self.expected_keeping(&format!("'{}'", punctuator.text()), piece))
        }
    }

    pub fn add_source(&mut self, name: String, bytes: Cow<'static, [u8]>, included_at: Span) -> Option<FileId> {
        self.fuel += bytes.len() * FUEL_PER_BYTE;
        let file = self.sources.add(name, bytes, included_at);
        if file.is_none() {
            self.stop(Diagnostic::error(included_at, "the translation unit is larger than 2 GB"));
        }
        file
    }

    /// Accounts for work that the size of the input does not bound.
    #[inline]
    pub fn spend(&mut self, amount: usize, span: Span) {
        match self.fuel.checked_sub(amount) {
            Some(rest) => self.fuel = rest,
            None => self.run_dry(span),
        }
    }

    #[cold]
    fn run_dry(&mut self, span: Span) {
        let limit = format!("the limit is {INITIAL_FUEL} tokens, and {FUEL_PER_BYTE} more for each byte of source");
        self.stop(Diagnostic::error(span, "macros and includes expand to too much text").help(limit));
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.len() == MAX_DIAGNOSTICS {
            self.stop(Diagnostic::error(diagnostic.span, "too many errors and warnings"));
        } else if !self.has_stopped {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports an error after which reading on would only mislead.
    pub fn stop(&mut self, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut self.has_stopped, true) {
            self.diagnostics.push(diagnostic);
        }
        self.pending.clear();
    }
}

/// Interns the token that is the first `length` bytes of `rest`.
#[inline]
pub(super) fn classify(
    lexeme: Lexeme,
    rest: &[u8],
    length: usize,
    names: &mut Names,
    spellings: &mut Spellings,
) -> Kind {
    let text = &rest[..length];
    match lexeme {
        Lexeme::Punctuator(punctuator) => Kind::Punctuator(punctuator),
        Lexeme::Identifier if lexer::word_length(text) == length => Kind::Identifier(names.intern_prefix(rest, length)),
        Lexeme::Identifier => match extended_identifier(&lexer::unsplice(text)) {
            Some(decoded) => Kind::Identifier(names.intern(&decoded)),
            None => Kind::Stray(spellings.add(text)),
        },
        Lexeme::Number => Kind::Number(spellings.add(&lexer::unsplice(text))),
        Lexeme::Character => Kind::Character(spellings.add(&lexer::unsplice(text))),
        Lexeme::String => Kind::String(spellings.add(&lexer::unsplice(text))),
        Lexeme::RawString => Kind::String(spellings.add(text)),
        Lexeme::Stray | Lexeme::BlockComment | Lexeme::LineComment => Kind::Stray(spellings.add(text)),
    }
}
