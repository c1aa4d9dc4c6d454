//! Errors and warnings, as data. The driver decides which to show, and how.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub notes: Vec<Note>,
    /// What the user can do about it.
    pub help: Option<String>,
    /// The name of a warning as g++ has it, without `-W`.
    pub flag: Option<&'static str>,
    /// It says that the program is past one of the compiler's limits.
    pub is_past_limit: bool,
}

/// A second place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    pub span: Span,
    pub message: String,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Diagnostic {
            severity: Severity::Error,
            span,
            message,
            notes: Vec::new(),
            help: None,
            flag: None,
            is_past_limit: false,
        }
    }

    pub fn warning(flag: &'static str, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, flag: Some(flag), ..Diagnostic::error(span, message) }
    }

    #[must_use]
    pub fn note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push(Note { span, message: message.into() });
        self
    }

    #[must_use]
    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.help = Some(message.into());
        self
    }

    #[must_use]
    pub fn help_if_any(self, message: Option<String>) -> Self {
        Diagnostic { help: message.or(self.help), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// `1 argument` or `2 arguments`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
