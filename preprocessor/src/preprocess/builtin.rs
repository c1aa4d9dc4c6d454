//! The macros whose value the preprocessor computes [cpp.predefined], and operators such as `__has_include`.

use super::macros::{Body, Builtin, Macro};
use super::piece::{Kind, Piece};
use super::reader::Preprocessor;
use super::search::Start;
use crate::diagnostic::Diagnostic;
use crate::literal::quote;
use crate::source::Span;
use crate::token::Punctuator;

const BUILTINS: &[(&str, Builtin)] = &[
    ("__FILE__", Builtin::File),
    ("__FILE_NAME__", Builtin::FileName),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__LINE__", Builtin::Line),
    ("__COUNTER__", Builtin::Counter),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("_Pragma", Builtin::Pragma),
    ("__has_include", Builtin::HasInclude),
    ("__has_include_next", Builtin::HasIncludeNext),
    ("__has_builtin", Builtin::HasIntrinsic),
    ("__has_attribute", Builtin::HasAttribute),
    ("__has_cpp_attribute", Builtin::HasAttribute),
];

impl Preprocessor<'_> {
    pub fn define_builtins(&mut self) {
        for &(name, builtin) in BUILTINS {
            self.macros.define(self.names.intern(name), Macro { span: Span::default(), body: Body::Builtin(builtin) });
        }
    }

    /// Puts the value of a built-in macro in front of the input.
    pub fn expand_builtin(&mut self, builtin: Builtin, head: Piece) {
        match self.nested(head.span, |this| this.builtin_value(builtin, head)) {
            Some(Ok(kind)) => self.pending.extend(kind.map(|kind| Piece { kind, ..head })),
            Some(Err(error)) => self.report(error),
            None => {}
        }
    }

    fn builtin_value(&mut self, builtin: Builtin, head: Piece) -> Result<Option<Kind>, Diagnostic> {
        let place = || {
            let (file, range) = self.sources.resolve(head.span)?;
            Some(self.sources.file(file).presumed_line(range.start))
        };
        let string = |text: &str| Err(quote(text.as_bytes()));
        let number_or_string = match builtin {
            Builtin::File => string(&self.sources.mapped_path(place().unwrap_or_default().0)),
            Builtin::FileName => string(place().unwrap_or_default().0.rsplit('/').next().unwrap_or_default()),
            Builtin::BaseFile => string(&self.sources.mapped_path(self.sources.main_name())),
            Builtin::Date => string(&date((self.options.clock)())),
            Builtin::Time => string(&time((self.options.clock)())),
            Builtin::Line => Ok(place().unwrap_or_default().1),
            Builtin::IncludeLevel => Ok(self.includers.len() as u32),
            Builtin::Counter => {
                self.counter += 1;
                Ok(self.counter - 1)
            }
            Builtin::HasInclude => Ok(self.parenthesized(|this| this.has_include(Start::First))?.into()),
            Builtin::HasIncludeNext => Ok(self.parenthesized(|this| this.has_include(Start::Next))?.into()),
            Builtin::HasIntrinsic => Ok((self.options.has_builtin)(&self.parenthesized(Self::feature_name)?).into()),
            Builtin::HasAttribute => Ok(crate::attribute::version(&self.parenthesized(Self::feature_name)?)),
            Builtin::Pragma => {
                let text = self.parenthesized(|this| {
                    let literal = this.next_expanded();
                    this.string_value(&literal).ok_or_else(|| this.expected_keeping("a string literal", literal))
                })?;
                return Ok(self.pragma(&text, head.span));
            }
        };
        Ok(Some(match number_or_string {
            Ok(number) => Kind::Number(self.spellings.add(number.to_string().as_bytes())),
            Err(literal) => {
                self.spend(literal.len() / 4, head.span);
                Kind::String(self.spellings.add(&literal))
            }
        }))
    }

    fn parenthesized<T>(&mut self, operand: impl FnOnce(&mut Self) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        self.expect(Punctuator::LeftParen)?;
        let value = operand(self)?;
        self.expect(Punctuator::RightParen)?;
        Ok(value)
    }

    fn has_include(&mut self, start: Start) -> Result<bool, Diagnostic> {
        let (request, _) = self.header_name(start)?;
        Ok(matches!(self.headers.find(&request, self.cursor.header), Ok(Some(_)))
            || self.headers.is_only_the_systems(&request.name))
    }

    /// `name` or `namespace::name`.
    fn feature_name(&mut self) -> Result<String, Diagnostic> {
        let mut pieces = Vec::new();
        loop {
            let piece = self.next_expanded();
            match piece.kind {
                Kind::Identifier(_) | Kind::Punctuator(Punctuator::ColonColon) => pieces.push(piece),
                _ if pieces.is_empty() => return Err(self.expected_keeping("a name", piece)),
                _ => {
                    self.pending.push(piece);
                    return Ok(self.spell(&pieces).replace(' ', ""));
                }
            }
        }
    }
}

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

/// `Jan  2 1970`
fn date(timestamp: u64) -> String {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let mut day = timestamp / SECONDS_PER_DAY;
    for year in 1970..=9999 {
        let february = if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) { 29 } else { 28 };
        for (month, length) in MONTHS.iter().zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
            if day < length {
                return format!("{month} {:2} {year}", day + 1);
            }
            day -= length;
        }
    }
    "??? ?? ????".to_owned()
}

fn time(timestamp: u64) -> String {
    let second = timestamp % SECONDS_PER_DAY;
    format!("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60)
}
