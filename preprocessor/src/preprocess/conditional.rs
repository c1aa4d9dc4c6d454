//! Conditional inclusion [cpp.cond], and noticing include guards.

use super::directive::{Directive, Test};
use super::lexer;
use super::reader::{Conditional, Preprocessor};
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::source::Span;

impl Preprocessor<'_> {
    /// `#if`, `#ifdef` or `#ifndef`.
    pub fn begin_conditional(&mut self, test: Test, span: Span) {
        let (was_taken, name) = self.run_test(test);
        let may_guard = test == Test::Undefined && self.conditionals.len() == self.cursor.outer_conditionals;
        let guard = name.filter(|_| may_guard);
        self.conditionals.push(Conditional { span, was_taken, saw_else: false, guard });
        if !was_taken {
            self.skip_groups();
        }
    }

    /// `#elif`, `#else` or `#endif`, after a group that was taken.
    pub fn end_group(&mut self, directive: Directive, span: Span) {
        if self.conditionals.len() <= self.cursor.outer_conditionals {
            let message = format!("'{}' has no '#if' before it", self.sources.text(span));
            self.end_directive::<()>(Err(Diagnostic::error(span, message)));
        } else if !self.next_group(directive, span) {
            self.skip_groups();
        }
    }

    /// Finishes an `#elif`, `#else` or `#endif`, and returns whether the text after it is to be read.
    fn next_group(&mut self, directive: Directive, span: Span) -> bool {
        let Some(mut conditional) = self.conditionals.pop() else { return true };
        if directive == Directive::Endif {
            self.end_directive(Ok(()));
            self.note_guard(&conditional);
            return true;
        }
        if conditional.saw_else {
            let error = Diagnostic::error(span, "this conditional already has an '#else'");
            self.report(error.note(conditional.span, "it begins here"));
        }
        let is_taken = match directive {
            Directive::Elif(test) if !conditional.was_taken => self.run_test(test).0,
            _ => {
                self.end_directive(Ok(()));
                !conditional.was_taken
            }
        };
        conditional.was_taken |= is_taken;
        conditional.saw_else |= directive == Directive::Else;
        self.conditionals.push(Conditional { guard: None, ..conditional });
        is_taken
    }

    /// Finishes a directive that tests something. Returns the outcome, and the macro if one was asked about.
    fn run_test(&mut self, test: Test) -> (bool, Option<Name>) {
        self.cursor.in_directive = true;
        let outcome = match test {
            Test::Expression => self.condition().map(|holds| (holds, None)),
            Test::Defined | Test::Undefined => {
                self.macro_name().map(|(name, _)| (self.macros.is_defined(name) == (test == Test::Defined), Some(name)))
            }
        };
        self.end_directive(outcome).unwrap_or_default()
    }

    /// A file that is one `#ifndef` from end to end need not be read while that macro is defined.
    fn note_guard(&mut self, conditional: &Conditional) {
        let (Some(guard), Some(header)) = (conditional.guard, self.cursor.header) else { return };
        let text = self.file_text();
        if lexer::skip_blank_lines(text, self.cursor.position) == text.len()
            && self.cursor.span(lexer::skip_blank_lines(text, 0), 0).start == conditional.span.start
        {
            self.headers.all[header].guard = Some(guard);
        }
    }

    /// Skips to the next group of the innermost conditional that is taken, or past its `#endif`.
    fn skip_groups(&mut self) {
        let mut depth = 0usize;
        while let Some(hash) = self.skip_to_directive() {
            let (directive, span) = self.directive_name();
            match directive {
                Directive::If(_) => depth += 1,
                Directive::Endif if depth > 0 => depth -= 1,
                Directive::Elif(_) | Directive::Else | Directive::Endif
                    if depth == 0 && self.next_group(directive, hash.to(span)) =>
                {
                    return;
                }
                _ => {}
            }
        }
    }

    /// Moves past the `#` of the next line that starts with one.
    fn skip_to_directive(&mut self) -> Option<Span> {
        let text = self.file_text();
        let mut start = self.cursor.position;
        let length = loop {
            start = lexer::skip_blank_lines(text, lexer::line_end(text, start));
            match text[start..] {
                [] => break 0,
                [b'#', ..] => break 1,
                [b'%', b':', ..] => break 2,
                _ => {}
            }
        };
        self.cursor.position = start + length;
        (length > 0).then(|| self.cursor.span(start, start + length))
    }
}
