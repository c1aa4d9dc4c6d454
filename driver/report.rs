//! Diagnostics as text: a line that editors can read, the source with its span marked, then notes and help.

use std::collections::HashSet;
use std::fmt::Write;
use std::io::IsTerminal;

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use glassc_frontend::diagnostic::{Diagnostic, Severity};
use glassc_frontend::source::{Sources, Span};

use crate::console::printable;
use crate::failure::Failure;
use crate::flags::Flags;

/// Appends to `text` the diagnostics that the flags let through, and fails if one of them is an error.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources, flags: &Flags, text: &mut String) -> Result<(), Failure> {
    if diagnostics.is_empty() {
        return Ok(());
    }
    let is_wanted =
        || std::env::var_os("NO_COLOR").is_none() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let colour = flags.colour.unwrap_or_else(|| std::io::stderr().is_terminal() && is_wanted());
    let mut printer = Printer { sources, colour, text };
    let (mut errors, mut seen) = (0, HashSet::new());
    for diagnostic in diagnostics.iter().filter(|diagnostic| seen.insert((diagnostic.span, &diagnostic.message))) {
        let Some(severity) = severity(diagnostic, sources, flags) else { continue };
        if errors == flags.max_errors && errors > 0 {
            let _ = writeln!(printer.text, "glassc: stopped after {errors} errors; -fmax-errors=0 shows more");
            break;
        }
        errors += usize::from(severity == Severity::Error);
        printer.diagnostic(diagnostic, severity);
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn severity(diagnostic: &Diagnostic, sources: &Sources, flags: &Flags) -> Option<Severity> {
    match (diagnostic.severity, diagnostic.flag.unwrap_or_default()) {
        (Severity::Error, _) => Some(Severity::Error),
        (Severity::Warning, _) if diagnostic.span.is_system() || flags.warnings.are_off => None,
        (Severity::Warning, flag) => match sources.diagnostic_pragma(flag, diagnostic.span) {
            Some("ignored") => None,
            Some("error") => Some(Severity::Error),
            Some(_) => Some(Severity::Warning),
            None => flags.warnings.severity(flag),
        },
    }
}

struct Printer<'a> {
    sources: &'a Sources,
    colour: bool,
    text: &'a mut String,
}

#[derive(Clone, Copy)]
enum Kind {
    Error,
    Warning,
    Note,
}

impl Kind {
    fn appearance(self) -> (&'static str, AnsiColor, Level<'static>) {
        match self {
            Kind::Error => ("error", AnsiColor::BrightRed, Level::ERROR),
            Kind::Warning => ("warning", AnsiColor::Yellow, Level::WARNING),
            Kind::Note => ("note", AnsiColor::BrightGreen, Level::NOTE),
        }
    }
}

impl Printer<'_> {
    fn diagnostic(&mut self, diagnostic: &Diagnostic, severity: Severity) {
        let (kind, flag_prefix) =
            if severity == Severity::Error { (Kind::Error, "-Werror=") } else { (Kind::Warning, "-W") };
        let flag = diagnostic.flag.map(|flag| format!(" [{flag_prefix}{flag}]")).unwrap_or_default();
        self.entry(kind, diagnostic.span, &format!("{}{flag}", diagnostic.message));
        for note in &diagnostic.notes {
            self.entry(Kind::Note, note.span, &note.message);
        }
        if diagnostic.span.is_system() && diagnostic.notes.iter().all(|note| note.span.is_system()) {
            self.inclusion(diagnostic.span);
        }
        if let Some(help) = &diagnostic.help {
            let style = self.style(AnsiColor::BrightCyan.on_default());
            let _ = writeln!(self.text, "  {style}help:{style:#} {}", printable(help));
        }
    }

    /// Leads from a system header back to a line that the user wrote.
    fn inclusion(&mut self, span: Span) {
        if let Some(include) = self.sources.inclusions(span).find(|span| !span.is_system()) {
            self.entry(Kind::Note, include, "the header is included from here");
        }
    }

    fn entry(&mut self, kind: Kind, span: Span, message: &str) {
        let (name, colour, level) = kind.appearance();
        let (bold, style) = (self.style(Style::new()), self.style(colour.on_default()));
        let location = self.sources.location(span);
        let place = match (location, kind) {
            (Some(location), _) => format!("{}: ", printable(&location.to_string())),
            (None, Kind::Note) => "  ".to_owned(),
            (None, Kind::Error | Kind::Warning) => "glassc: ".to_owned(),
        };
        let _ = writeln!(self.text, "{bold}{place}{bold:#}{style}{name}:{style:#} {}", printable(message));
        if let Some(excerpt) = location.and_then(|location| self.excerpt(span, location.line, level)) {
            let _ = writeln!(self.text, "{excerpt}");
        }
    }

    /// The first line of a span, with the span marked.
    fn excerpt(&self, span: Span, line_number: u32, level: Level) -> Option<String> {
        const CONTEXT: usize = 400;
        let (file, range) = self.sources.resolve(span)?;
        let file = self.sources.file(file);
        let line = file.line_range(file.line_index(range.start));
        let (first, last) = (line.start.max(range.start.saturating_sub(CONTEXT)), line.end.min(range.start + CONTEXT));
        let (start, end) = (range.start.min(last), range.end.min(last));
        let parts = [first..start, start..end, end..last].map(|part| String::from_utf8_lossy(&file.bytes[part]));
        let mark = AnnotationKind::Primary.span(parts[0].len()..parts[0].len() + parts[1].len());
        let snippet = Snippet::source(parts.concat()).line_start(line_number as usize).annotation(mark);
        let renderer = if self.colour { Renderer::styled() } else { Renderer::plain() };
        let rendered = renderer.render(&[Group::with_level(level).element(snippet)]);
        // The first line is an empty gutter.
        rendered.split_once('\n').map(|(_, marked)| marked.to_owned())
    }

    fn style(&self, style: Style) -> Style {
        if self.colour { style.bold() } else { Style::new() }
    }
}
