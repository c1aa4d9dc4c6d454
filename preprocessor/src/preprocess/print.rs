//! The output of `-E`: text that compiles again to the same program, with the same lines in its diagnostics.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::lexer;
use super::piece::{Kind, Piece, word_kind};
use super::reader::{Crossing, Preprocessor};
use super::search::Dependency;
use crate::library;
use crate::literal::quote;
use crate::name::Name;
use crate::source::{Sources, Span};
use crate::token::{Punctuator, Token, TokenKind};

/// Whether `-E` says where its lines come from. `-P` omits that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineMarkers {
    Write,
    Omit,
}

/// A longer run of empty lines becomes a line marker.
const MAX_EMPTY_LINES: u32 = 8;

struct Printer {
    text: Vec<u8>,
    markers: LineMarkers,
    file: String,
    line: u32,
    is_system: bool,
    /// Where the last token of the line starts in `text`.
    last_token: Option<usize>,
}

impl Preprocessor<'_> {
    pub fn print(&mut self, markers: LineMarkers) -> Vec<u8> {
        let mut printer =
            Printer { text: Vec::new(), markers, file: String::new(), line: 0, is_system: false, last_token: None };
        let mut files = self.includers.iter().chain([&self.cursor]).map(|cursor| cursor.span(0, 0));
        printer.mark(&self.sources, files.next().unwrap_or_default(), "");
        self.crossings = Some(files.map(Crossing::Enter).collect());
        let mut words = Vec::new();
        loop {
            let piece = self.next();
            for crossing in self.crossings.iter_mut().flat_map(|crossings| crossings.drain(..)) {
                match crossing {
                    Crossing::Enter(span) => printer.mark(&self.sources, span, " 1"),
                    Crossing::Return(span) => printer.mark(&self.sources, span, " 2"),
                }
            }
            match piece.kind {
                Kind::End => break,
                Kind::Pragma(text) => printer.pragma(&self.sources, piece.span, self.spellings.get(text)),
                Kind::Run(run) => self.print_run(&mut printer, run, piece.span.start),
                kind => {
                    self.modules.may_import |= matches!(kind, Kind::Identifier(Name::IMPORT | Name::MODULE));
                    words.push(match kind {
                        Kind::Identifier(name) => word_kind(name, self.options.standard),
                        Kind::Punctuator(punctuator) => TokenKind::Punctuator(punctuator),
                        Kind::Number(text) => TokenKind::Number(text),
                        _ => TokenKind::End,
                    });
                    printer.token(&self.sources, piece, self.text(&piece))
                }
            }
        }
        self.choose_by_names(words.into_iter());
        printer.end_line();
        printer.text
    }

    fn print_run(&self, printer: &mut Printer, run: u32, base: u32) {
        let packed = self.options.library.map_or(&[][..], |library| library.runs[run as usize].tokens);
        let (mut tokens, mut last_end) = (packed.iter().map(|&token| library::unpack(token, base)), 0);
        while let Some(Token { kind, span }) = tokens.next() {
            let text = match kind {
                TokenKind::Identifier(name) => self.names.text(name).as_bytes(),
                TokenKind::Keyword(keyword) => keyword.text().as_bytes(),
                TokenKind::Punctuator(Punctuator::GreaterGlued) => tokens.next().map_or(&b">"[..], |_| b">>"),
                TokenKind::Punctuator(punctuator) => punctuator.text().as_bytes(),
                TokenKind::Number(text) | TokenKind::Character(text) | TokenKind::String(text) => {
                    self.spellings.get(text)
                }
                TokenKind::End => break,
            };
            let after_space = std::mem::replace(&mut last_end, span.end) != span.start;
            printer.token(&self.sources, Piece { after_space, ..Piece::new(Kind::Run(run), span) }, text);
        }
    }

    pub fn print_macros(&self) -> Vec<u8> {
        let defined = self.macros.bindings.keys().filter_map(|name| self.definition_text(self.macros.find(name)?));
        defined.flat_map(|text| [b"#define ", &text[..], b"\n"].concat()).collect()
    }
}

impl Printer {
    fn token(&mut self, sources: &Sources, piece: Piece, text: &[u8]) {
        self.move_to(sources, piece.span);
        match self.last_token {
            Some(last) if piece.after_space || would_join(&self.text[last..], text) => self.text.push(b' '),
            Some(_) => {}
            None => {
                let indentation = sources.location(piece.span).map_or(0, |location| location.column as usize - 1);
                self.text.resize(self.text.len() + indentation.min(256), b' ');
            }
        }
        self.last_token = Some(self.text.len());
        self.text.extend_from_slice(text);
        self.line = self.line.wrapping_add(memchr::memchr_iter(b'\n', text).count() as u32);
    }

    fn pragma(&mut self, sources: &Sources, span: Span, text: &[u8]) {
        self.end_line();
        self.move_to(sources, span);
        self.text.extend_from_slice(&[b"#pragma ", text, b"\n"].concat());
        self.line = self.line.wrapping_add(1);
    }

    fn move_to(&mut self, sources: &Sources, span: Span) {
        let Some((file, line)) = presumed_line(sources, span) else { return };
        let same_file = file == self.file && span.is_system() == self.is_system;
        match line.checked_sub(self.line).filter(|_| same_file) {
            Some(0) => {}
            Some(lines @ ..=MAX_EMPTY_LINES) if self.markers == LineMarkers::Write => {
                self.text.resize(self.text.len() + lines as usize, b'\n');
                (self.line, self.last_token) = (line, None);
            }
            // The rest of a macro's replacement, after an argument that stood on a later line.
            None if same_file && self.last_token.is_some() && sources.bytes(span).contains(&b'\n') => {}
            _ => self.mark(sources, span, ""),
        }
    }

    fn mark(&mut self, sources: &Sources, span: Span, flag: &str) {
        let Some((file, line)) = presumed_line(sources, span) else { return };
        self.end_line();
        (self.file, self.line, self.is_system) = (file.to_owned(), line, span.is_system());
        if self.markers == LineMarkers::Write {
            let flags = format!("{flag}{}\n", if self.is_system { " 3" } else { "" });
            self.text.extend([format!("# {line} ").as_bytes(), &quote(file.as_bytes()), flags.as_bytes()].concat());
        }
    }

    fn end_line(&mut self) {
        if self.last_token.take().is_some() {
            self.text.push(b'\n');
            self.line = self.line.wrapping_add(1);
        }
    }
}

/// An import is printed as it stands, so this tells a compiler cache which files it reads, and what they hold.
pub(super) fn digests(imported: &[Dependency], markers: LineMarkers) -> Vec<u8> {
    let lines = |file: &Dependency| {
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(std::fs::read(&file.path).ok());
        let name = quote(file.path.as_os_str().as_encoded_bytes());
        [b"# 1 ", &name[..], format!("\n#pragma imported {digest:016x}\n").as_bytes()].concat()
    };
    imported.iter().filter(|file| !file.is_system && markers == LineMarkers::Write).flat_map(lines).collect()
}

fn presumed_line(sources: &Sources, span: Span) -> Option<(&str, u32)> {
    sources.resolve(span).map(|(file, range)| sources.file(file).presumed_line(range.start))
}

/// Whether two tokens would be read as something else with no space between them.
fn would_join(left: &[u8], right: &[u8]) -> bool {
    let is_suffix = matches!(left.last(), Some(b'"' | b'\'')) && lexer::suffix_length(right) > 0;
    is_suffix
        || left == b"." && right.starts_with(b".")
        || !left.is_empty() && lexer::scan(&[left, right].concat()).1 != left.len()
}
