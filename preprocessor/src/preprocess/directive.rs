//! Telling directives apart [cpp], and the small ones: `#line`, `#error` and `#warning`.

use super::lexer;
use super::piece::{Kind, Piece};
use super::reader::Preprocessor;
use super::search::Start;
use crate::diagnostic::Diagnostic;
use crate::literal::parse_strings;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Undef,
    Include(Start),
    If(Test),
    Elif(Test),
    Else,
    Endif,
    Line,
    /// `# 12 "file"`, as `-E` writes it.
    LineMarker,
    Pragma,
    Error,
    Warning,
    Ignored,
    Unknown,
}

/// What decides whether a group is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined,
    Undefined,
}

const DIRECTIVES: &[(&str, Directive)] = &[
    ("define", Directive::Define),
    ("endif", Directive::Endif),
    ("if", Directive::If(Test::Expression)),
    ("ifdef", Directive::If(Test::Defined)),
    ("ifndef", Directive::If(Test::Undefined)),
    ("else", Directive::Else),
    ("include", Directive::Include(Start::First)),
    ("undef", Directive::Undef),
    ("elif", Directive::Elif(Test::Expression)),
    ("pragma", Directive::Pragma),
    ("error", Directive::Error),
    ("warning", Directive::Warning),
    ("line", Directive::Line),
    ("include_next", Directive::Include(Start::Next)),
    ("elifdef", Directive::Elif(Test::Defined)),
    ("elifndef", Directive::Elif(Test::Undefined)),
    ("ident", Directive::Ignored),
];

impl Preprocessor<'_> {
    /// Obeys the directive whose `#` was just read.
    pub fn directive(&mut self, hash: Span) {
        let (directive, span) = self.directive_name();
        let span = hash.to(span);
        self.directives.extend(self.options.lists_directives.then_some(span));
        self.cursor.in_directive = true;
        let result = match directive {
            Directive::Define => self.define(),
            Directive::Undef => self.undefine(),
            Directive::Include(start) => return self.include(start),
            Directive::If(test) => return self.begin_conditional(test, span),
            Directive::Elif(_) | Directive::Else | Directive::Endif => return self.end_group(directive, span),
            Directive::Line | Directive::LineMarker => self.line(directive),
            Directive::Pragma => return self.pragma_directive(span),
            Directive::Error => Err(Diagnostic::error(span, format!("#error {}", self.rest_of_line()))),
            Directive::Warning => Err(Diagnostic::warning("cpp", span, format!("#warning {}", self.rest_of_line()))),
            Directive::Ignored => Ok(()),
            Directive::Unknown => Err(self.unknown_directive(span)),
        };
        self.end_directive(result);
    }

    /// Reads the word after a `#`.
    pub fn directive_name(&mut self) -> (Directive, Span) {
        let text = self.file_text();
        let start = lexer::skip_blanks(text, self.cursor.position);
        let (directive, end) = match text.get(start) {
            None | Some(b'\n') => (Directive::Ignored, start),
            Some(b'0'..=b'9') => (Directive::LineMarker, start),
            Some(_) => {
                let end = start + lexer::scan(&text[start..]).1;
                let word = lexer::unsplice(&text[start..end]);
                let known = DIRECTIVES.iter().find(|(name, _)| name.as_bytes() == &*word);
                known.map_or((Directive::Unknown, start + lexer::word_length(&text[start..])), |&(_, known)| {
                    (known, end)
                })
            }
        };
        self.cursor.position = end;
        (directive, self.cursor.span(start, end))
    }

    /// Reports what went wrong, and drops what is left of the directive's line.
    pub fn end_directive<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        while let Some(piece) = self.pending.pop() {
            if let Kind::EndOfMacro(name) = piece.kind {
                self.macros.bindings[name].is_active = false;
            }
        }
        self.cursor.position = lexer::line_end(self.file_text(), self.cursor.position);
        self.cursor.in_directive = false;
        result.map_err(|diagnostic| self.report(diagnostic)).ok()
    }

    /// The rest of the directive's line, with one space for each run of blanks and comments.
    pub fn rest_of_line(&mut self) -> String {
        let pieces: Vec<_> =
            std::iter::repeat_with(|| self.lex()).take_while(|piece| piece.kind != Kind::End).collect();
        self.spell(&pieces).trim_start().to_owned()
    }

    pub fn spell(&self, pieces: &[Piece]) -> String {
        let spaced = |piece: &Piece| [if piece.after_space { &b" "[..] } else { b"" }, self.text(piece)];
        String::from_utf8_lossy(&pieces.iter().flat_map(spaced).collect::<Vec<_>>().concat()).into_owned()
    }

    /// The value of a piece that is a string literal.
    pub fn string_value(&self, piece: &Piece) -> Option<String> {
        let Kind::String(spelling) = piece.kind else { return None };
        let text = parse_strings(&[self.spellings.get(spelling)]).ok()?;
        Some(String::from_utf8_lossy(&text.bytes).into_owned())
    }

    /// `#line` [cpp.line]. A line marker also says, by the flag 3, whether a system header follows.
    fn line(&mut self, directive: Directive) -> Result<(), Diagnostic> {
        let number = self.next_expanded();
        let line = String::from_utf8_lossy(self.text(&number)).parse();
        let line = line.map_err(|_| self.expected("a line number", &number))?;
        let file = self.next_expanded();
        let name = match file.kind {
            Kind::End => self.sources.file(self.cursor.file).presumed_line(self.cursor.position).0.to_owned(),
            _ => self.string_value(&file).ok_or_else(|| self.expected("a file name in quotes", &file))?,
        };
        if directive == Directive::LineMarker && file.kind != Kind::End {
            let is_system = self.rest_of_line().contains('3');
            self.cursor.set_system(is_system);
        }
        let next_line = lexer::line_end(self.file_text(), self.cursor.position) + 1;
        self.sources.add_line_marker(self.cursor.file, next_line, line, name);
        Ok(())
    }

    fn unknown_directive(&self, span: Span) -> Diagnostic {
        let written = self.sources.text(span);
        let word = written.trim_start_matches(['#', ' ', '\t']);
        let error = Diagnostic::error(span, format!("'#{word}' is not a preprocessor directive"));
        let names = DIRECTIVES.iter().map(|&(name, _)| name);
        match crate::misspelling::nearest(&word.to_lowercase(), names, |name| name.len().div_ceil(3)) {
            Some(name) => error.help(format!("did you mean '#{name}'?")),
            None => error,
        }
    }
}
