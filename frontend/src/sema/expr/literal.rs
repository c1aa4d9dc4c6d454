//! The types and values of literals [lex.literal].

use super::operand::OverloadSet;
use crate::literal::{self, Encoding, FloatSuffix, Number};
use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;
use crate::token::Spelling;

impl Sema<'_> {
    fn parsed<T>(&mut self, parsed: std::result::Result<T, String>, span: Span) -> Result<T> {
        parsed.map_err(|message| self.report(Diagnostic::error(span, message)))
    }

    pub(super) fn number_literal(&mut self, spelling: Spelling, span: Span) -> Result<Expr> {
        match self.parsed(literal::parse_number(self.tokens.spelling(spelling)), span)? {
            Number::UserDefined { digits, is_float, suffix } => self.user_number(&digits, is_float, &suffix, span),
            number => self.plain_number(&number, span),
        }
    }

    fn plain_number(&mut self, number: &Number, span: Span) -> Result<Expr> {
        const BY_LENGTH: [[Type; 2]; 3] = [
            [Type::INT, Type::UNSIGNED],
            [Type::LONG, Type::UNSIGNED_LONG],
            [Type::LONG_LONG, Type::UNSIGNED_LONG_LONG],
        ];
        match *number {
            Number::Integer { value, decimal, unsigned, longs } => {
                let Ok(value) = u64::try_from(value).map(i128::from) else {
                    fail!(self, span, "this number is too large for any integer type")
                };
                let signs = if unsigned {
                    1..2
                } else if decimal {
                    0..1
                } else {
                    0..2
                };
                let mut types = BY_LENGTH[usize::from(longs)..].iter().flat_map(|pair| &pair[signs.clone()]).copied();
                Ok(Expr::prvalue(
                    ExprKind::Integer(value),
                    types.find(|&ty| self.can_represent(ty, value)).unwrap_or(Type::INT128),
                    span,
                ))
            }
            Number::Float { bits, suffix } => {
                let ty = match suffix {
                    FloatSuffix::None => Type::DOUBLE,
                    FloatSuffix::Float => Type::FLOAT,
                    FloatSuffix::Quad => Type::FLOAT128,
                    FloatSuffix::Long => Type::LONG_DOUBLE,
                };
                Ok(Expr::prvalue(ExprKind::Float(bits), ty, span))
            }
            Number::UserDefined { .. } => Err(Failed),
        }
    }

    fn character_type(&self, encoding: Encoding) -> Type {
        match encoding {
            Encoding::Utf8 if self.options.standard >= 2020 => Type::CHAR8,
            Encoding::Narrow | Encoding::Utf8 => Type::CHAR,
            Encoding::Wide => Type::WCHAR,
            Encoding::Utf16 => Type::CHAR16,
            Encoding::Utf32 => Type::CHAR32,
        }
    }

    pub(super) fn character_literal(&mut self, spelling: Spelling, span: Span) -> Result<Expr> {
        let character = self.parsed(literal::parse_character(self.tokens.spelling(spelling)), span)?;
        if character.multi {
            self.warn(
                "multichar",
                span,
                "this literal has several characters, so it is an 'int'; a string takes double quotes",
            );
        }
        let ty = if character.multi && character.encoding == Encoding::Narrow {
            Type::INT
        } else {
            self.character_type(character.encoding)
        };
        let value =
            self.convert_arithmetic(Expr::prvalue(ExprKind::Integer(character.value.into()), Type::INT128, span), ty);
        match character.suffix {
            Some(suffix) => self.call_literal_operator(&suffix, vec![value], span),
            None => Ok(value),
        }
    }

    pub(super) fn string_literal(&mut self, spellings: &[Spelling], span: Span) -> Result<Expr> {
        let parts: Vec<&[u8]> = spellings.iter().map(|&spelling| self.tokens.spelling(spelling)).collect();
        let text = self.parsed(literal::parse_strings(&parts), span)?;
        let element = self.character_type(text.encoding);
        let value = self.string_of(&text.bytes, element, span);
        match text.suffix {
            Some(suffix) => self.user_string(value, element, &text.bytes, &suffix),
            None => Ok(value),
        }
    }

    /// An operator takes the text and its length. A template takes an object made from the text or, in GNU C++, its
    /// type and characters.
    fn user_string(&mut self, value: Expr, ty: Type, bytes: &[u8], suffix: &str) -> Result<Expr> {
        let (span, characters) = (value.span, bytes.chunks(self.program.size_of(ty) as usize));
        let mut set = self.literal_operators(suffix, span)?;
        if set.found.members.iter().any(|member| member.entity.function().is_some()) {
            return self.call_literal_operator(
                suffix,
                vec![value, Self::size_constant(characters.len() as u64, span)],
                span,
            );
        }
        let takes_object =
            |entity| matches!(entity, Entity::FunctionTemplate(id) if self.templates[id].has_one_parameter());
        if set.found.members.iter().any(|member| takes_object(member.entity)) {
            set.arguments = Some([Written::Value(Operand::Value(value))].into_iter().collect());
            return self.call_overloads(set, Vec::new(), span);
        }
        let kind = self.program.integer_kind(ty).ok_or(Failed)?;
        let argument = |bytes: &[u8]| {
            let value = kind.wrap(bytes.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte))) as i64;
            TemplateArgument::Integer { ty, value }
        };
        let arguments = std::iter::once(TemplateArgument::Type(ty)).chain(characters.map(argument));
        set.arguments = Some(arguments.map(Written::Resolved).collect());
        self.call_overloads(set, Vec::new(), span)
    }

    pub(super) fn string_of(&mut self, bytes: &[u8], element: Type, span: Span) -> Expr {
        let length = bytes.len() as u64 / self.program.size_of(element) + 1;
        Expr::lvalue(
            ExprKind::String(bytes.into()),
            self.program.types.array(element.with(Qualifiers::CONST), length),
            span,
        )
    }

    fn literal_operators(&mut self, suffix: &str, span: Span) -> Result<OverloadSet> {
        let name = FunctionName::Literal(self.intern(suffix));
        let found = self.lookup_in(None, name, Declared::ANYWHERE, Filter::NonMembers, span)?;
        if found.is_empty() {
            fail!(self, span, "no 'operator\"\"{suffix}' is declared, so '{suffix}' is not a suffix for literals");
        }
        Ok(OverloadSet::new(name, found, span))
    }

    fn call_literal_operator(&mut self, suffix: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let set = self.literal_operators(suffix, span)?;
        self.call_overloads(set, arguments.into_iter().map(Operand::Value).collect(), span)
    }

    /// GNU's `2.5i`, unless the program can see an operator of that name, as from `<complex>`.
    fn imaginary_number(&mut self, digits: &str, suffix: &str, span: Span) -> Result<Option<Expr>> {
        const MARKS: [char; 4] = ['i', 'I', 'j', 'J'];
        let real_suffix = suffix.strip_prefix(MARKS).or(suffix.strip_suffix(MARKS));
        let number = real_suffix.map(|suffix| literal::parse_number(format!("{digits}{suffix}").as_bytes()));
        let Some(Ok(number @ (Number::Integer { .. } | Number::Float { .. }))) = number else { return Ok(None) };
        if self.silently(|sema| sema.literal_operators(suffix, span)).is_ok() {
            return Ok(None);
        }
        let imaginary = self.plain_number(&number, span)?;
        let ty = imaginary.ty;
        Ok(Some(Self::from_lanes(vec![self.zero_of(ty, span), imaginary], ty.complex(), span)))
    }

    /// An operator takes the number itself, its text, or its characters as template arguments [lex.ext].
    fn user_number(&mut self, digits: &str, is_float: bool, suffix: &str, span: Span) -> Result<Expr> {
        if let Some(imaginary) = self.imaginary_number(digits, suffix, span)? {
            return Ok(imaginary);
        }
        let mut set = self.literal_operators(suffix, span)?;
        let text = self.string_of(digits.as_bytes(), Type::CHAR, span);
        let (cooked, raw) =
            (if is_float { Type::LONG_DOUBLE } else { Type::UNSIGNED_LONG_LONG }, self.program.types.decay(text.ty));
        let takes = |ty: Type| {
            let mut functions = set.found.members.iter().filter_map(|member| member.entity.function());
            functions.any(|function| *self.program.signature(function).parameters == [ty])
        };
        let argument = if takes(cooked) {
            let number = self.parsed(
                literal::parse_number(format!("{digits}{}", if is_float { "L" } else { "ULL" }).as_bytes()),
                span,
            )?;
            Some(self.plain_number(&number, span)?)
        } else if takes(raw) {
            Some(text)
        } else {
            set.arguments = Some(
                digits
                    .bytes()
                    .map(|digit| Written::Resolved(TemplateArgument::Integer { ty: Type::CHAR, value: digit.into() }))
                    .collect(),
            );
            None
        };
        self.call_overloads(set, argument.map(Operand::Value).into_iter().collect(), span)
    }
}
