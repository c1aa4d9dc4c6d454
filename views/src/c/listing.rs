//! Lines of C that remember where they came from, with their comments aligned.

use std::fmt;
use std::ops::RangeInclusive;

use glassc_lowering::ir::Span;

use super::code;
use super::literal::is_legible;
use crate::text::{padded, width};

const INDENT: usize = 4;
/// Deeper nesting is not indented further, which keeps the output linear in the input.
const DEEPEST_INDENT: usize = 20;
/// A comment on longer code goes above it.
const WIDEST_COMMENTED_CODE: usize = 72;
const GAP: &str = "  ";
pub const BETWEEN_REASONS: &str = "; ";

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// With its indentation, and with the spaces that lead up to the comment.
    pub code: String,
    /// With its delimiters. Empty where the line before has said the same.
    pub comment: String,
    /// Why the compiler added the line, or something in it.
    pub reason: String,
    /// The C++ that it stands for.
    pub span: Span,
    /// The number of the source that the span belongs to.
    pub source: usize,
}

impl Line {
    /// To where the code can be padded, if a comment follows it.
    fn columns(&self) -> Option<RangeInclusive<usize>> {
        let is_trailing = !self.comment.is_empty() && !self.code.trim_start().is_empty();
        is_trailing.then(|| width(&self.code)..=code::LINE_WIDTH.saturating_sub(width(&self.comment)))
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(formatter, "{}{}", line.code, line.comment))
    }
}

/// Collects lines into paragraphs. The comments of a paragraph start in one column.
#[derive(Default)]
pub struct Writer {
    lines: Vec<Line>,
    paragraph_start: usize,
    depth: usize,
    /// Given to the lines that follow.
    pub span: Span,
    pub source: usize,
    /// Given to the next line.
    reason: String,
    /// Of the next line's comment.
    pub voice: Voice,
}

/// Whether a reason is written as a comment. The line has it either way.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Voice {
    /// Unless the line before has the same.
    #[default]
    Plain,
    Insistent,
    Silent,
}

impl Writer {
    /// Adds to what the next line's comment says.
    pub fn explain(&mut self, reason: &str) {
        if !self.reason.is_empty() && !reason.is_empty() {
            self.reason.push_str(BETWEEN_REASONS);
        }
        self.reason.push_str(reason);
    }

    /// Writes code, on several lines if it is long.
    pub fn line(&mut self, code: &str) {
        self.rows(code::wrap(code, self.indentation()));
    }

    fn rows(&mut self, rows: Vec<String>) {
        let reason = std::mem::take(&mut self.reason);
        let is_written = match std::mem::take(&mut self.voice) {
            Voice::Plain => self.lines.last().is_none_or(|last| last.reason != reason),
            Voice::Insistent => true,
            Voice::Silent => false,
        };
        let mut comment = if is_written && !reason.is_empty() { comment(&reason) } else { String::new() };
        let room = WIDEST_COMMENTED_CODE.min(code::LINE_WIDTH.saturating_sub(width(&comment)));
        if !comment.is_empty() && (rows.len() > 1 || width(&rows[0]) > room) {
            let fits = self.indentation() + width(&std::mem::take(&mut comment)) <= code::LINE_WIDTH;
            for clause in reason.splitn(if fits { 1 } else { usize::MAX }, BETWEEN_REASONS) {
                self.push(" ".repeat(self.indentation()), self::comment(clause), &reason);
            }
        }
        for row in rows {
            self.push(row, std::mem::take(&mut comment), &reason);
        }
    }

    /// Writes code with a reason of its own, and leaves the waiting reason for the line after.
    pub fn aside(&mut self, code: &str, reason: &str, voice: Voice) {
        let waiting = (std::mem::replace(&mut self.reason, reason.into()), std::mem::replace(&mut self.voice, voice));
        self.line(code);
        (self.reason, self.voice) = waiting;
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Gives a reason, but no comment, to the lines from `start` on that have none.
    pub fn explain_quietly(&mut self, start: usize, reason: &str) {
        self.lines[start..]
            .iter_mut()
            .filter(|line| line.reason.is_empty())
            .for_each(|line| line.reason = reason.into());
    }

    /// Writes a comment on a line of its own.
    pub fn remark(&mut self, text: &str) {
        self.push(" ".repeat(self.indentation()), comment(text), "");
    }

    /// Writes what a definition is and why, on one line if that fits.
    pub fn heading(&mut self, title: &str, reason: &str) {
        if reason.is_empty() {
            self.remark(title);
        } else if width(title) + width(reason) + "/* :  */".len() <= code::LINE_WIDTH {
            self.remark(&format!("{title}: {reason}"));
        } else {
            self.remark(title);
            self.remark(reason);
        }
    }

    /// Writes the waiting reason, if there is one, on a line of its own.
    pub fn note(&mut self) {
        let reason = std::mem::take(&mut self.reason);
        self.voice = Voice::Plain;
        if !reason.is_empty() {
            self.push(" ".repeat(self.indentation()), comment(&reason), &reason);
        }
    }

    /// Copies text that is already laid out.
    pub fn verbatim(&mut self, text: &str) {
        self.lines.extend(text.lines().map(|row| Line { code: row.to_owned(), ..Line::default() }));
        self.end_paragraph();
    }

    /// Writes a line, and indents what follows. If it is long, its later rows stand deeper still.
    pub fn open(&mut self, code: &str) {
        let mut rows = code::wrap(code, self.indentation());
        rows.iter_mut().skip(1).for_each(|row| row.insert_str(0, &" ".repeat(INDENT)));
        self.rows(rows);
        self.depth += 1;
    }

    /// Writes a line one level out, such as a label or `} else {`.
    pub fn outdented(&mut self, code: &str) {
        self.close(code);
        self.depth += 1;
    }

    pub fn close(&mut self, code: &str) {
        self.depth -= 1;
        self.line(code);
    }

    pub fn end_paragraph(&mut self) {
        let paragraph = self.lines.split_off(self.paragraph_start);
        if paragraph.is_empty() {
            return;
        }
        let column = comment_column(&paragraph);
        for mut line in paragraph {
            match line.columns() {
                Some(columns) if columns.contains(&column) => line.code = padded(&line.code, column) + GAP,
                Some(_) => {
                    let code = " ".repeat(line.code.len() - line.code.trim_start().len());
                    self.lines.push(Line { code, comment: std::mem::take(&mut line.comment), ..line.clone() });
                }
                None => {}
            }
            self.lines.push(line);
        }
        self.lines.push(Line::default());
        self.paragraph_start = self.lines.len();
    }

    pub fn finish(mut self) -> Listing {
        self.end_paragraph();
        self.lines.pop();
        Listing { lines: self.lines }
    }

    fn indentation(&self) -> usize {
        self.depth.min(DEEPEST_INDENT) * INDENT
    }

    fn push(&mut self, code: String, comment: String, reason: &str) {
        self.lines.push(Line { code, comment, reason: reason.to_owned(), span: self.span, source: self.source });
    }
}

/// The first of the columns that suit the most comments. The others go above their code.
fn comment_column(paragraph: &[Line]) -> usize {
    let choices: Vec<_> = paragraph.iter().filter_map(Line::columns).collect();
    let suited = |column: &usize| choices.iter().filter(|columns| columns.contains(column)).count();
    (0..=WIDEST_COMMENTED_CODE).rev().max_by_key(suited).unwrap_or_default()
}

/// No text can end the comment early, start another, or leave its line.
fn comment(text: &str) -> String {
    let text = text.replace(|character| !is_legible(character), " ").replace("*/", "* /").replace("/*", "/ *");
    format!("/* {text} */")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_inside_its_comment() {
        assert_eq!(comment("a */*/ b *\\\n/ c\u{202e}"), "/* a * / * / b *\\ / c  */");
    }

    #[test]
    fn comments_align_and_do_not_repeat() {
        let mut writer = Writer::default();
        for (code, reason) in [("a();", "first"), ("b();", "first"), ("longer();", "second")] {
            writer.explain(reason);
            writer.line(code);
        }
        assert_eq!(writer.finish().to_string(), "a();       /* first */\nb();\nlonger();  /* second */\n");
    }
}
