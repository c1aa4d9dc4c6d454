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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flavor {
    Lean,
    System,
}

#[derive(Default)]
pub(super) struct Choice {
    /// The unit is to be read again, with the system's headers.
    needs_system: bool,
    /// The names that the included headers would declare if they were the system's.
    lacked: Vec<Name>,
    /// The same, for the literal operators of numbers.
    lacked_suffixes: Vec<String>,
    /// Names of which each is declared, but which a unit may combine into something that is not.
    lacked_together: Vec<Vec<Name>>,
}

impl<'a> Preprocessor<'a> {
    /// Lets `read` go through a unit, with the library that fits it.
    pub fn with_fitting_library<T>(options: &'a Options, input: Input, read: impl Fn(&mut Self) -> T) -> (Self, T) {
        if options.library.is_some() && !options.wants_system_library {
            let mut lean = Preprocessor::start(options, input.clone(), Flavor::Lean);
            let result = read(&mut lean);
            if !lean.choice.needs_system {
                return (lean, result);
            }
        }
        let mut system = Preprocessor::start(options, input, Flavor::System);
        system.sources.has_system_library = true;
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
        self.choice.lacked.extend(names.iter().map(|name| self.names.intern(name)));
    }

    /// `#pragma glassc lacks_suffixes SUFFIXES`
    pub fn note_lacked_suffixes(&mut self, suffixes: &[&str]) {
        self.choice.lacked_suffixes.extend(suffixes.iter().map(|&suffix| suffix.to_owned()));
    }

    /// `#pragma glassc lacks_together NAMES`
    pub fn note_lacked_together(&mut self, names: &[&str]) {
        self.choice.lacked_together.push(names.iter().map(|name| self.names.intern(name)).collect());
    }

    /// Such a name may well be the program's own. Erring that way costs only time.
    pub fn choose_by_names(&mut self, tokens: impl Iterator<Item = TokenKind>) {
        if self.choice.lacked.is_empty() {
            return;
        }
        let (mut spelled, mut has_lacked_suffix, mut previous) = (EntitySet::new(), false, TokenKind::End);
        for kind in tokens {
            match (std::mem::replace(&mut previous, kind), kind) {
                // After `.` or `->` a name is only used, and whatever declares it has been seen.
                (TokenKind::Punctuator(Punctuator::Dot | Punctuator::Arrow), _) => {}
                (_, TokenKind::Identifier(name)) => _ = spelled.insert(name),
                (_, TokenKind::Number(text)) => {
                    let ends_number = |suffix: &String| self.spellings.get(text).ends_with(suffix.as_bytes());
                    has_lacked_suffix |= self.choice.lacked_suffixes.iter().any(ends_number);
                }
                _ => {}
            }
        }
        let is_spelled = |&name: &Name| spelled.contains(name);
        let Choice { lacked, lacked_together, .. } = &self.choice;
        let is_lacking = has_lacked_suffix
            || lacked.iter().any(is_spelled)
            || lacked_together.iter().any(|names| names.iter().all(is_spelled));
        if is_lacking && self.headers.has_system_library() {
            self.turn_to_system_library();
        }
    }
}
