//! Which standard library a unit gets: the lean one, unless it needs something that only the system's libstdc++ has.
//!
//! The two agree wherever both can serve, so the choice changes only how long a build takes.

use cranelift_entity::EntitySet;

use super::missing::missing_library;
use super::options::{Input, Options};
use super::reader::Preprocessor;
use crate::name::Name;
use crate::source::Span;
use crate::token::{Punctuator, TokenKind};

#[derive(Default)]
pub(super) struct Choice {
    /// The unit is to be read again, with the system's headers.
    needs_system: bool,
    /// The names that the included headers would declare if they were the system's.
    lacked: EntitySet<Name>,
    /// The same, for the literal operators of numbers.
    lacked_suffixes: Vec<String>,
}

impl<'a> Preprocessor<'a> {
    /// Lets `read` go through a unit, with the library that fits it.
    pub fn with_fitting_library<T>(options: &'a Options, input: Input, read: impl Fn(&mut Self) -> T) -> (Self, T) {
        // The lean headers hold the library of C++17.
        if options.library.is_some() && options.standard <= 2017 {
            let mut lean = Preprocessor::start(options, input.clone(), options.library);
            let result = read(&mut lean);
            if !lean.choice.needs_system {
                return (lean, result);
            }
        }
        let mut system = Preprocessor::start(options, input, None);
        let result = read(&mut system);
        (system, result)
    }

    pub fn turn_to_system_library(&mut self) {
        (self.choice.needs_system, self.has_stopped) = (true, true);
        self.pending.clear();
    }

    /// `#pragma glassc needs_system_library`
    pub fn require_system_library(&mut self, span: Span) {
        if self.headers.has_system_library() {
            self.turn_to_system_library();
        } else {
            let users = self.sources.inclusions(span).find(|span| span.is_users()).unwrap_or(span);
            self.stop(missing_library("this header needs", &self.options.toolchain, users));
        }
    }

    /// `#pragma glassc lacks NAMES`
    pub fn note_lacked(&mut self, names: &[&str]) {
        for name in names {
            self.choice.lacked.insert(self.names.intern(name));
        }
    }

    /// `#pragma glassc lacks_suffixes SUFFIXES`
    pub fn note_lacked_suffixes(&mut self, suffixes: &[&str]) {
        self.choice.lacked_suffixes.extend(suffixes.iter().map(|&suffix| suffix.to_owned()));
    }

    /// Such a name may well be the program's own. Erring that way costs only time.
    pub fn choose_by_names(&mut self, mut tokens: impl Iterator<Item = TokenKind>) {
        let mut previous = TokenKind::End;
        let is_lacked = |kind| {
            // After `.` or `->` a name is only used, and whatever declares it has been seen.
            let is_access = matches!(
                std::mem::replace(&mut previous, kind),
                TokenKind::Punctuator(Punctuator::Dot | Punctuator::Arrow)
            );
            match kind {
                TokenKind::Identifier(name) => !is_access && self.choice.lacked.contains(name),
                TokenKind::Number(text) => {
                    self.choice.lacked_suffixes.iter().any(|it| self.spellings.get(text).ends_with(it.as_bytes()))
                }
                _ => false,
            }
        };
        if !self.choice.lacked.is_empty() && tokens.any(is_lacked) && self.headers.has_system_library() {
            self.turn_to_system_library();
        }
    }
}
