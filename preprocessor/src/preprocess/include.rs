//! Entering and leaving files [cpp.include].

use std::borrow::Cow;

use super::choice::Flavor;
use super::encoding::decode;
use super::lexer;
use super::missing::missing_header;
use super::options::{Input, Options};
use super::piece::Kind;
use super::reader::{Crossing, Cursor, Preprocessor};
use super::search::{Contents, HeaderId, Request, Start};
use super::{predefined, trigraphs};
use crate::diagnostic::Diagnostic;

use crate::source::{FileId, Span};
use crate::token::Punctuator;

const MAX_INCLUDE_DEPTH: usize = 200;

/// Where the embedded stand-ins for Visual C++'s headers are.
const MS_DIRECTORY: &str = "msvc/";

impl<'a> Preprocessor<'a> {
    /// A preprocessor that will read the predefined macros, the command line's, the forced includes, and `input`.
    pub fn start(options: &'a Options, input: Input, flavor: Flavor) -> Self {
        let mut this = Preprocessor::new(options, flavor);
        options.library.into_iter().for_each(|library| this.adopt(library));
        this.headers.main_directory = input.path.parent().map(Into::into).unwrap_or_default();
        let bytes = decode(input.bytes, options.charset.filter(|_| !input.is_preprocessed));
        let bytes =
            if options.trigraphs && !input.is_preprocessed { trigraphs::replace(bytes.into()) } else { bytes.into() };
        let name = input.path.to_string_lossy().into_owned();
        this.sources.prefix_map = options.prefix_map.clone();
        let Some(main) = this.add_source(name, bytes, Span::default()) else { return this };
        this.cursor = this.cursor_at_start(main, None, false);
        if input.is_preprocessed {
            return this;
        }
        // The last to be entered is the first to be read.
        for name in options.forced_includes.iter().rev() {
            this.force_include(name);
        }
        if options.ms_extensions
            && let Some(header) = this.headers.find_embedded(&format!("{MS_DIRECTORY}dialect.h"), None)
        {
            this.enter_header(header, Span::default());
        }
        this.enter_text("<command-line>", predefined::command_line(options).into_bytes().into(), false);
        this.enter_text("<built-in>", predefined::macros(options).into_bytes().into(), true);
        this.define_builtins();
        this
    }

    /// `-include` looks in the working directory first.
    fn force_include(&mut self, name: &str) {
        let request = Request { name: name.to_owned(), is_quoted: true, start: Start::First };
        match self.headers.open(name.into(), false, None) {
            Ok(Some(header)) => self.enter_header(header, Span::default()),
            Ok(None) | Err(_) => self.include_request(&request, Span::default()),
        }
    }

    /// `#include` or `#include_next`.
    pub fn include(&mut self, start: Start) {
        let request = self.header_name(start);
        if let Some((request, span)) = self.end_directive(request) {
            self.include_request(&request, span);
        }
    }

    pub fn include_request(&mut self, request: &Request, span: Span) {
        let stand_in = || format!("{MS_DIRECTORY}{}", request.name.to_lowercase());
        match self.headers.find(request, self.cursor.header) {
            Ok(Some(header)) => self.enter_header(header, span),
            Ok(None) if self.headers.is_only_the_systems(&request.name) => self.turn_to_system_library(),
            Ok(None) => match self.headers.find_embedded(&stand_in(), None) {
                Some(header) if self.options.ms_extensions => self.enter_header(header, span),
                Some(_) => self.stop(
                    Diagnostic::error(span, format!("cannot find '{}', which Visual C++ supplies", request.name))
                        .help("-fms-extensions accepts the habits of Visual C++"),
                ),
                None => {
                    let lacking = (!self.headers.has_system_library()).then_some(&*self.options.toolchain);
                    self.stop(missing_header(&request.name, lacking, span))
                }
            },
            Err(error) => self.stop(Diagnostic::error(span, format!("cannot read '{}': {error}", request.name))),
        }
    }

    /// Reads `<name>` or `"name"`, or macros that give one.
    pub fn header_name(&mut self, start: Start) -> Result<(Request, Span), Diagnostic> {
        if let Some((name, is_quoted, span)) = self.written_header_name() {
            return Ok((Request { name, is_quoted, start }, span));
        }
        let first = self.next_expanded();
        if let [b'"', name @ .., b'"'] = self.text(&first) {
            let name = String::from_utf8_lossy(name).into_owned();
            return Ok((Request { name, is_quoted: true, start }, first.span));
        }
        let mut pieces = Vec::new();
        let mut piece = first;
        while first.is(Punctuator::Less) && piece.kind != Kind::End {
            piece = self.next_expanded();
            if piece.is(Punctuator::Greater) {
                let name = self.spell(&pieces);
                return Ok((Request { name, is_quoted: false, start }, first.span.to(piece.span)));
            }
            pieces.push(piece);
        }
        Err(self.expected_keeping(if first.is(Punctuator::Less) { "'>'" } else { "\"FILE\" or <FILE>" }, piece))
    }

    /// A header's name is not made of tokens: it may hold `//`, a backslash or a macro's name [lex.header].
    fn written_header_name(&mut self) -> Option<(String, bool, Span)> {
        let text = self.file_text();
        let start = lexer::skip_blanks(text, self.cursor.position);
        let closing = match text.get(start).filter(|_| self.pending.is_empty())? {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let end = start + 1 + memchr::memchr2(closing, b'\n', &text[start + 1..])?;
        let name = (text[end] == closing).then(|| String::from_utf8_lossy(&text[start + 1..end]).into_owned())?;
        self.cursor.position = end + 1;
        Some((name, closing == b'"', self.cursor.span(start, end + 1)))
    }

    pub fn enter_header(&mut self, id: HeaderId, span: Span) {
        if self.headers.all[id].is_system {
            self.show_library_macros();
        }
        if self.headers.is_once(id) || self.headers.all[id].guard.is_some_and(|guard| self.macros.is_defined(guard)) {
            return;
        }
        if self.includers.len() >= MAX_INCLUDE_DEPTH {
            let error = Diagnostic::error(span, format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep"));
            return self.stop(error.help("a header that includes itself needs '#pragma once' or an include guard"));
        }
        let header = &mut self.headers.all[id];
        let is_system = header.is_system;
        let file = match header.contents {
            Contents::Source(file) => {
                self.spend(self.sources.file(file).bytes.len() / 8 + 16, span);
                file
            }
            Contents::Bytes(ref mut bytes) => {
                let (name, bytes) = (header.path.to_string_lossy().into_owned(), std::mem::take(bytes));
                let bytes = if self.options.trigraphs && !is_system { trigraphs::replace(bytes) } else { bytes };
                let Some(file) = self.add_source(name, bytes, span) else { return };
                self.headers.all[id].contents = Contents::Source(file);
                file
            }
        };
        let steps = self.headers.all[id].steps;
        self.enter(Cursor { steps, ..self.cursor_at_start(file, Some(id), is_system) });
    }

    pub fn enter_text(&mut self, name: &str, text: Cow<'static, [u8]>, is_system: bool) {
        if let Some(file) = self.add_source(name.to_owned(), text, Span::default()) {
            self.enter(self.cursor_at_start(file, None, is_system));
        }
    }

    fn cursor_at_start(&self, file: FileId, header: Option<HeaderId>, is_system: bool) -> Cursor {
        let (base, outer_conditionals) = (self.sources.file(file).base, self.conditionals.len());
        let mut cursor = Cursor {
            file,
            header,
            position: 0,
            steps: None,
            base,
            at_line_start: true,
            in_directive: false,
            outer_conditionals,
        };
        cursor.set_system(is_system);
        cursor
    }

    fn enter(&mut self, cursor: Cursor) {
        self.includers.push(std::mem::replace(&mut self.cursor, cursor));
        if let Some(crossings) = &mut self.crossings {
            crossings.push(Crossing::Enter(cursor.span(0, 0)));
        }
    }

    /// Goes back to the including file at the end of this one, if there is any.
    pub fn leave_file(&mut self) -> bool {
        for conditional in self.conditionals.split_off(self.cursor.outer_conditionals.min(self.conditionals.len())) {
            self.report(Diagnostic::error(conditional.span, "this conditional is never closed with '#endif'"));
        }
        self.end_any_import();
        let Some(cursor) = self.includers.pop().filter(|_| !self.has_stopped) else { return false };
        self.cursor = cursor;
        if let Some(crossings) = &mut self.crossings {
            crossings.push(Crossing::Return(cursor.span(cursor.position, cursor.position)));
        }
        true
    }
}
