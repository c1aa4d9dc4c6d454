//! `#pragma` and `_Pragma` [cpp.pragma].

use super::choice::Flavor;
use super::piece::{Kind, Piece};
use super::reader::Preprocessor;
use crate::diagnostic::Diagnostic;
use crate::source::{Region, Sources, Span};

impl Preprocessor<'_> {
    pub fn pragma_directive(&mut self, span: Span) {
        let text = self.rest_of_line();
        self.end_directive(Ok(()));
        let passed_on = self.pragma(&text, span);
        self.pending.extend(passed_on.map(|kind| Piece::new(kind, span)));
    }

    /// Obeys a pragma that concerns the preprocessor. Any other becomes a piece, to keep its place among the tokens.
    pub fn pragma(&mut self, text: &str, span: Span) -> Option<Kind> {
        match words(text)[..] {
            ["once"] => self.headers.mark_once(self.cursor.header?),
            ["push_macro", name] => self.macros.push(self.names.intern(name)),
            ["pop_macro", name] => self.macros.pop(self.names.intern(name)),
            ["glassc", word, ..] if self.headers.flavor == Flavor::System && word != "supplement" => {}
            ["glassc", "needs_system_library"] => self.require_system_library(span),
            ["glassc", "lacks_suffixes", ref suffixes @ ..] => self.note_lacked_suffixes(suffixes),
            ["glassc", "lacks_together", ref names @ ..] => self.note_lacked_together(names),
            ["glassc", "lacks", ref names @ ..] => self.note_lacked(names),
            ["GCC", "system_header"] if self.cursor.header.is_some() => self.cursor.set_system(true),
            ["GCC", "error", ..] => self.report(Diagnostic::error(span, format!("#pragma {text}"))),
            ["GCC", "warning", ..] => self.report(Diagnostic::warning("cpp", span, format!("#pragma {text}"))),
            _ => return Some(Kind::Pragma(self.spellings.add(text.as_bytes()))),
        }
        None
    }
}

/// The words of a pragma, without the punctuation between them.
pub(super) fn words(text: &str) -> Vec<&str> {
    text.split([' ', '\t', '(', ')', ',', '"']).filter(|word| !word.is_empty()).collect()
}

/// The state of `#pragma pack`.
#[derive(Default)]
pub(super) struct Packing {
    pub current: Option<u8>,
    /// What each `push` saved, with its label.
    pushed: Vec<(Option<String>, Option<u8>)>,
}

impl Packing {
    /// Obeys the words after `pack`.
    pub fn apply(&mut self, words: &[&str]) -> Result<(), &'static str> {
        let (alignment, words) = match words.split_last() {
            Some((last, rest)) if last.starts_with(|first: char| first.is_ascii_digit()) => (Some(*last), rest),
            _ => (None, words),
        };
        let alignment = match alignment.map(str::parse) {
            Some(Ok(alignment @ (0 | 1 | 2 | 4 | 8 | 16))) => Some(alignment),
            Some(_) => return Err("the alignment must be 1, 2, 4, 8 or 16"),
            None => None,
        };
        match words {
            [] => self.current = None,
            ["push", label @ ..] => self.pushed.push((label.first().map(|&label| label.to_owned()), self.current)),
            ["pop", label @ ..] => {
                let is_wanted = |(saved, _): &(Option<String>, _)| {
                    label.first().is_none_or(|&label| saved.as_deref() == Some(label))
                };
                let index = self.pushed.iter().rposition(is_wanted).ok_or("there is no 'push' for this 'pop'")?;
                self.current = self.pushed[index].1;
                self.pushed.truncate(index);
            }
            _ => return Err("expected a number, 'push' or 'pop'"),
        }
        if let Some(alignment) = alignment {
            self.current = (alignment != 0).then_some(alignment);
        }
        Ok(())
    }
}

/// The settings that a pragma with `push` and `pop` has made, each with the place since which it holds.
#[derive(Default)]
pub(super) struct Regions {
    open: Vec<(String, Span)>,
    /// How many were open at each `push`.
    pushed: Vec<usize>,
    closed: Vec<(String, Span, Option<Span>)>,
}

impl Regions {
    /// Obeys the words after `GCC diagnostic` or `GCC visibility`.
    pub fn apply(&mut self, words: &[&str], span: Span) {
        match words {
            ["push", settings @ ..] => {
                self.pushed.push(self.open.len());
                self.open.extend(settings.iter().map(|&setting| (setting.to_owned(), span)));
            }
            ["pop"] => {
                let kept = self.pushed.pop().unwrap_or(0);
                self.closed.extend(self.open.drain(kept..).rev().map(|(setting, since)| (setting, since, Some(span))));
            }
            [kind @ ("ignored" | "warning" | "error"), flag] => {
                self.open.push((format!("{kind} {}", flag.trim_start_matches("-W")), span))
            }
            _ => {}
        }
    }

    /// Inner and later ones come first.
    pub fn finish(self, sources: &Sources) -> Vec<Region> {
        let unending = self.open.into_iter().rev().map(|(setting, since)| (setting, since, None));
        let all = self.closed.into_iter().chain(unending);
        all.map(|(setting, since, until)| sources.region(setting, since, until)).collect()
    }
}
