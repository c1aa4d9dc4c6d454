//! The keywords of a sequence of specifiers, which may come in any order [dcl.type.simple].

use crate::program::{Qualifiers, Type};
use crate::syntax::tree::Modifiers;
use crate::token::Keyword;

const INVALID: &str = "these keywords do not name a type together";

#[derive(Clone, Copy, Default)]
pub struct Sequence {
    pub modifiers: Modifiers,
    pub qualifiers: Qualifiers,
    /// `int`, `char`, `double` and so on.
    base: Option<Keyword>,
    /// `signed` or `unsigned`
    sign: Option<Keyword>,
    /// The number of `long`s, or -1 for `short`.
    length: i8,
    is_complex: bool,
    is_contradictory: bool,
}

impl From<Modifiers> for Sequence {
    fn from(modifiers: Modifiers) -> Self {
        Sequence { modifiers, ..Sequence::default() }
    }
}

impl From<Qualifiers> for Sequence {
    fn from(qualifiers: Qualifiers) -> Self {
        Sequence { qualifiers, ..Sequence::default() }
    }
}

impl Sequence {
    /// Adds the modifiers and qualifiers of `more`.
    pub fn merge(self, more: Sequence) -> Sequence {
        let mut modifiers = self.modifiers | more.modifiers;
        if self.modifiers.intersects(more.modifiers) || self.qualifiers.intersects(more.qualifiers) {
            modifiers |= Modifiers::REPEATED;
        }
        Sequence { modifiers, qualifiers: self.qualifiers | more.qualifiers, ..self }
    }

    pub fn with_word(mut self, word: Keyword) -> Sequence {
        self.is_contradictory |= match word {
            Keyword::Signed | Keyword::Unsigned => self.sign.replace(word).is_some(),
            Keyword::Complex => std::mem::replace(&mut self.is_complex, true),
            Keyword::Short => std::mem::replace(&mut self.length, -1) != 0,
            Keyword::Long => {
                self.length = self.length.saturating_add(1);
                self.length == 0
            }
            _ => self.base.replace(word).is_some(),
        };
        self
    }

    /// The type that the words name, if there are any.
    pub fn builtin(self) -> Result<Option<Type>, &'static str> {
        match self.real_type()? {
            ty if !self.is_complex => Ok(ty),
            Some(Type::VOID | Type::BOOL) => Err(INVALID),
            ty => Ok(Some(ty.unwrap_or(Type::DOUBLE).complex())),
        }
    }

    fn real_type(self) -> Result<Option<Type>, &'static str> {
        let by_sign = |signed, unsigned| if self.sign == Some(Keyword::Unsigned) { unsigned } else { signed };
        Ok(Some(match (self.base, self.sign, self.length) {
            _ if self.is_contradictory => return Err(INVALID),
            (None, None, 0) => return Ok(None),
            (None | Some(Keyword::Int), _, -1) => by_sign(Type::SHORT, Type::UNSIGNED_SHORT),
            (None | Some(Keyword::Int), _, 0) => by_sign(Type::INT, Type::UNSIGNED),
            (None | Some(Keyword::Int), _, 1) => by_sign(Type::LONG, Type::UNSIGNED_LONG),
            (None | Some(Keyword::Int), _, 2) => by_sign(Type::LONG_LONG, Type::UNSIGNED_LONG_LONG),
            (Some(Keyword::Int128), _, 0) => by_sign(Type::INT128, Type::UNSIGNED_INT128),
            (Some(Keyword::Char), None, 0) => Type::CHAR,
            (Some(Keyword::Char), Some(_), 0) => by_sign(Type::SIGNED_CHAR, Type::UNSIGNED_CHAR),
            (Some(Keyword::Void), None, 0) => Type::VOID,
            (Some(Keyword::Bool), None, 0) => Type::BOOL,
            (Some(Keyword::Wchar), None, 0) => Type::WCHAR,
            (Some(Keyword::Char8), None, 0) => Type::CHAR8,
            (Some(Keyword::Char16), None, 0) => Type::CHAR16,
            (Some(Keyword::Char32), None, 0) => Type::CHAR32,
            (Some(Keyword::Float), None, 0) => Type::FLOAT,
            (Some(Keyword::Double), None, 0) => Type::DOUBLE,
            (Some(Keyword::Double), None, 1) => Type::LONG_DOUBLE,
            (Some(Keyword::Float128), None, 0) => Type::FLOAT128,
            _ => return Err(INVALID),
        }))
    }
}
