//! Declaration or expression, type or value, parameters or initialiser: whatever can be the first is [stmt.ambig],
//! [dcl.ambig.res].
//!
//! The first tokens nearly always decide. Only when one simple type is followed by `(` must a declarator be skipped.

use super::Adapter;
use super::name::ScannedName;
use crate::syntax::memo::Word;
use crate::syntax::oracle::NameClass;
use crate::syntax::terminal::{Marker, Terminal, is_builtin_type, specifier_of};
use crate::syntax::tree::Id;
use crate::token::{Keyword, Punctuator, TokenKind};

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Required,
    Optional,
    Forbidden,
}

/// What some tokens begin with.
enum Start {
    Expression,
    Specifiers,
    /// One simple type and then a `(` at this index, which may be a cast or open a declarator.
    TypeAndParenthesis(u32),
}

impl<'a> Adapter<'a, '_> {
    /// At the `(` of a cast or a parenthesised expression.
    pub fn ask_parenthesis(&mut self) {
        use Keyword::{Alignof, Sizeof, Typeid, Typeof};
        let (open, start) = (self.position - 1, self.position);
        let is_cast = !matches!(self.keyword(open.wrapping_sub(1)), Some(Sizeof | Alignof | Typeid | Typeof));
        let is_type = if self.is_identifier(start) && self.closer(open) == start + 1 && self.is_plain_operand(start + 2)
        {
            is_cast || self.is_type_id(start)
        } else {
            match self.start_at(start, Naming::Forbidden) {
                // Nothing is cast to a function type, so `(T())` is a value.
                Start::TypeAndParenthesis(inner) if is_cast && !self.opens_declarator(inner) => false,
                first => self.continues_type_id(first),
            }
        };
        self.mark_if(is_type, Marker::IsType, start);
    }

    /// At the `<` or `,` before a template argument.
    pub fn ask_argument(&mut self) {
        let is_type = self.is_type_id(self.position);
        self.mark_if(is_type, Marker::IsType, self.position);
    }

    /// At the `<` or `,` before a template parameter: `typename T`, or `typename T::type value`?
    pub fn ask_template_parameter(&mut self) {
        let key = self.position;
        let end = key + 1 + u32::from(self.is_identifier(key + 1));
        let is_alone = self.is_closing_angle(end)
            || matches!(self.punctuator(end), Some(Punctuator::Comma | Punctuator::Assign | Punctuator::Ellipsis));
        if is_alone && matches!(self.keyword(key), Some(Keyword::Class | Keyword::Typename)) {
            self.plan(Terminal::TypeParameterKey(None), key, key + 1);
        } else if self.memo.standard >= 2020 {
            self.ask_type_constraint(key);
        }
    }

    /// At the `(` of `T x(...)`.
    pub fn ask_parameters_or_initializer(&mut self) {
        use Keyword::{Const, Noexcept, Requires, Throw, Try};
        use Punctuator::{Arrow, Assign, Colon, LeftBrace, RightParen};
        let open = self.position - 1;
        let cannot_initialize = match self.kind(self.after(open)) {
            TokenKind::Punctuator(LeftBrace | Arrow | Assign | Colon | RightParen) => true,
            TokenKind::Keyword(Const | Noexcept | Requires | Throw | Try) => true,
            _ => self.class.is_some(),
        };
        let is_parameters = cannot_initialize || self.is_parameter_list(open);
        self.is_after_parameters |= is_parameters;
        self.mark_if(is_parameters, Marker::IsParameters, self.position);
    }

    /// At the `(` of `T (...)`, where the declarator need not have a name.
    pub fn ask_parameters_or_declarator(&mut self) {
        let is_parameters = !self.opens_declarator(self.position - 1);
        self.mark_if(is_parameters, Marker::IsParameters, self.position);
    }

    /// At the start of a statement or a condition.
    pub(super) fn ask_declaration(&mut self, start: u32) {
        use Keyword::{Namespace, StaticAssert, Template, Using};
        let is_declaration = match self.start_at(start, Naming::Required) {
            Start::Expression => matches!(self.keyword(start), Some(Using | StaticAssert | Namespace | Template)),
            Start::Specifiers => true,
            Start::TypeAndParenthesis(open) => self.are_declarators(open),
        };
        self.mark_if(is_declaration, Marker::IsDeclaration, start);
    }

    /// Where a declaration outside a function begins: does a name come first that is not its type?
    pub fn ask_constructor(&mut self) {
        let mut start = self.skip_attributes(self.position);
        while match self.kind(start) {
            TokenKind::Keyword(Keyword::Template) => !self.is(start + 1, Punctuator::Less),
            TokenKind::Keyword(Keyword::Export) => true,
            TokenKind::Keyword(keyword) => matches!(specifier_of(keyword), Some(Terminal::Modifier(_))),
            TokenKind::String(_) => true,
            _ => false,
        } {
            let is_conditional = self.is_keyword(start, Keyword::Explicit) && self.is(start + 1, Punctuator::LeftParen);
            start = self.skip_attributes(if is_conditional { self.after(start + 1) } else { start + 1 });
        }
        let starts_name = self.starts_name(start) || self.is(start, Punctuator::Tilde);
        if starts_name && !self.starts_trait(start) {
            let name = self.peek_name(start);
            let is_access_declaration = self.class.is_some()
                && start == self.position
                && name.path.is_qualified()
                && self.is(name.end, Punctuator::Semicolon);
            if is_access_declaration || self.is_special(name) {
                self.plan(Terminal::SpecialName(name.path), start, name.end);
                (self.is_after_parameters, self.last_segment) = (true, name.last);
            }
        }
    }

    /// Tells `X(int)` from `X (*pointer)(int)` and `X (variable)`.
    fn is_special(&mut self, name: ScannedName<'a>) -> bool {
        use Punctuator::{Ampersand, AndAnd, Arrow, Colon, LeftBrace, LeftBracket, LeftParen, Star};
        let (path, open) = (name.path, self.skip_attributes(name.end));
        let Id::Identifier(last) = path.last.id else { return !matches!(path.last.id, Id::Decltype(_)) };
        if !self.is(open, LeftParen) || path.has_typename {
            return false;
        }
        let next = self.skip_attributes(self.after(open));
        let is_nested = matches!(self.punctuator(next), Some(LeftParen | LeftBracket));
        if is_nested || matches!(self.punctuator(open + 1), Some(Star | Ampersand | AndAnd | LeftParen)) {
            return false;
        }
        let owner = match path.qualifiers.last().map(|segment| segment.id) {
            Some(Id::Identifier(owner)) => Some(owner),
            Some(_) => None,
            None => self.class,
        };
        if !self.is_identifier(open + 1) || matches!(self.punctuator(next), Some(LeftBrace | Colon | Arrow)) {
            return true;
        }
        if owner == Some(last) {
            return !(self.is(open + 2, Punctuator::ColonColon) && self.is(open + 3, Star));
        }
        !self.is_type(name)
    }

    fn mark_if(&mut self, holds: bool, marker: Marker, position: u32) {
        if holds {
            self.plan_marker(marker, position);
        }
    }

    pub(super) fn starts_trait(&self, index: u32) -> bool {
        self.is(index + 1, Punctuator::LeftParen) && matches!(self.word(index), Some(Word::Trait(_)))
    }

    pub(super) fn opens_initializer(&self, index: u32) -> bool {
        matches!(self.punctuator(index), Some(Punctuator::LeftParen | Punctuator::LeftBrace))
    }

    fn start_at(&mut self, start: u32, naming: Naming) -> Start {
        use Keyword::{Auto, Class, Decltype, Enum, Struct, Typeof, Union};
        let start = self.skip_attributes(start);
        let end = match self.kind(start) {
            TokenKind::Identifier(_) if self.starts_trait(start) => {
                let yields_type = matches!(self.word(start), Some(Word::Trait(question)) if question.yields_type());
                return if yields_type { Start::Specifiers } else { Start::Expression };
            }
            _ if self.starts_name(start) => {
                let name = self.peek_name(start);
                if name.is_member_pointer || !self.is_used_as_type(name, naming) {
                    return Start::Expression;
                }
                name.end
            }
            TokenKind::Keyword(keyword) if is_builtin_type(keyword) => start + 1,
            TokenKind::Keyword(Auto) if self.is_decay_copy(start) => match naming {
                Naming::Required => start + 1,
                Naming::Optional | Naming::Forbidden => return Start::Expression,
            },
            TokenKind::Keyword(Keyword::This) if self.starts_object_parameter(start) => return Start::Specifiers,
            TokenKind::Keyword(Auto | Class | Decltype | Enum | Struct | Typeof | Union) => return Start::Specifiers,
            TokenKind::Keyword(keyword) if specifier_of(keyword).is_some() => return Start::Specifiers,
            _ => return Start::Expression,
        };
        match self.punctuator(end) {
            Some(Punctuator::LeftParen) => Start::TypeAndParenthesis(end),
            Some(Punctuator::LeftBrace) => Start::Expression,
            _ => Start::Specifiers,
        }
    }

    /// Tells `auto(x)` from the type `auto(X) -> Y`, and from a parameter `auto (&x)[2]`.
    fn is_decay_copy(&self, auto: u32) -> bool {
        use Punctuator::{Arrow, LeftBracket, LeftParen};
        let next = self.skip_function_qualifiers(self.after(auto + 1));
        self.opens_initializer(auto + 1) && !matches!(self.punctuator(next), Some(Arrow | LeftParen | LeftBracket))
    }

    /// No expression goes on from `this` with a word.
    pub(super) fn starts_object_parameter(&self, this: u32) -> bool {
        self.starts_name(this + 1) || self.keyword(this + 1).is_some()
    }

    /// Whether a leading name is a type. It is looked up only if what follows allows both answers.
    fn is_used_as_type(&mut self, name: ScannedName<'a>, naming: Naming) -> bool {
        use Punctuator as P;
        let next = self.skip_attributes(name.end);
        match self.kind(next) {
            TokenKind::Identifier(_) => true,
            TokenKind::Keyword(keyword) => {
                keyword == Keyword::Operator
                    || self.starts_placeholder(next)
                    || specifier_of(keyword).is_some() && !is_builtin_type(keyword)
            }
            TokenKind::Punctuator(P::Star | P::Ampersand | P::AndAnd) => {
                let core = self.skip_pointers(next);
                match self.kind(core) {
                    TokenKind::End | TokenKind::Punctuator(P::RightParen | P::Comma | P::Greater | P::GreaterGlued) => {
                        naming != Naming::Required
                    }
                    TokenKind::Identifier(_) if naming == Naming::Forbidden => false,
                    TokenKind::Identifier(_) if self.may_follow_declarator(core + 1) => {
                        matches!(self.class_of(name), NameClass::Type | NameClass::TypeTemplate | NameClass::Unknown)
                    }
                    _ => !self.is_literal(core) && self.is_type(name),
                }
            }
            TokenKind::Punctuator(P::LeftParen) => self.is_type(name),
            _ if naming == Naming::Required => false,
            TokenKind::Punctuator(P::LeftBracket | P::Assign) => self.is_type(name),
            _ => self.may_follow_type_id(next) && self.is_type(name),
        }
    }

    fn may_follow_declarator(&self, index: u32) -> bool {
        use Punctuator::{Assign, Comma, LeftBrace, RightParen, Semicolon};
        matches!(self.punctuator(index), Some(Assign | Comma | LeftBrace | RightParen | Semicolon))
    }

    fn may_follow_type_id(&self, index: u32) -> bool {
        use Punctuator::{Comma, Ellipsis, Greater, GreaterGlued, RightParen};
        matches!(
            self.kind(index),
            TokenKind::End | TokenKind::Punctuator(RightParen | Comma | Ellipsis | Greater | GreaterGlued)
        )
    }

    pub(super) fn is_type_id(&mut self, start: u32) -> bool {
        let first = self.start_at(start, Naming::Forbidden);
        self.continues_type_id(first)
    }

    fn continues_type_id(&mut self, first: Start) -> bool {
        match first {
            Start::Expression => false,
            Start::Specifiers => true,
            Start::TypeAndParenthesis(open) => {
                self.declarator_end(open, Naming::Forbidden).is_some_and(|end| self.may_follow_type_id(end))
            }
        }
    }

    /// Whether the rest of a statement can be a list of declarators.
    fn are_declarators(&mut self, start: u32) -> bool {
        let mut index = start;
        while let Some(end) = self.declarator_end(index, Naming::Required) {
            let end = if self.is(end, Punctuator::LeftParen) { self.after(end) } else { end };
            match self.punctuator(end) {
                Some(Punctuator::Comma) => index = end + 1,
                next => {
                    return matches!(next, Some(Punctuator::Semicolon | Punctuator::Assign | Punctuator::LeftBrace));
                }
            }
        }
        false
    }

    fn is_parameter_list(&mut self, open: u32) -> bool {
        let mut index = open + 1;
        while !matches!(self.punctuator(index), Some(Punctuator::RightParen | Punctuator::Ellipsis)) {
            let end = match self.start_at(index, Naming::Optional) {
                Start::Expression => None,
                Start::Specifiers => return true,
                Start::TypeAndParenthesis(inner) => self.declarator_end(inner, Naming::Optional),
            };
            match end.map(|end| (end, self.punctuator(end))) {
                Some((end, Some(Punctuator::Comma))) => index = end + 1,
                next => return matches!(next, Some((_, Some(Punctuator::RightParen | Punctuator::Assign)))),
            }
        }
        true
    }

    /// Whether a `(` that stands where a declarator begins groups one, rather than parameters.
    fn opens_declarator(&mut self, open: u32) -> bool {
        use Punctuator::{Ampersand, AndAnd, Ellipsis, LeftBracket, LeftParen, RightParen, Star};
        let first = self.skip_attributes(open + 1);
        match self.punctuator(first) {
            Some(Star | Ampersand | AndAnd | LeftParen | LeftBracket) => true,
            Some(Ellipsis) => self.is_identifier(first + 1),
            _ if self.starts_name(first) && !self.starts_trait(first) => {
                let name = self.peek_name(first);
                let may_be_declared = name.path.as_identifier().is_some()
                    && matches!(self.punctuator(name.end), Some(RightParen | LeftParen | LeftBracket));
                name.is_member_pointer || may_be_declared && !self.is_type(name)
            }
            _ => false,
        }
    }

    /// Skips a declarator, if one can start here.
    fn declarator_end(&mut self, start: u32, naming: Naming) -> Option<u32> {
        let mut index = self.skip_pointers(start);
        if naming == Naming::Optional && self.is(index, Punctuator::Ellipsis) {
            index += 1;
        }
        if naming != Naming::Forbidden && self.is_identifier(index) {
            index += 1;
        } else if self.is(index, Punctuator::LeftParen) && (naming == Naming::Required || self.opens_declarator(index))
        {
            index = self.declarator_end(index + 1, naming).filter(|&end| end == self.closer(index))? + 1;
        } else if naming == Naming::Required {
            return None;
        }
        loop {
            index = self.skip_attributes(index);
            match self.punctuator(index) {
                Some(Punctuator::LeftBracket) => index = self.after(index),
                Some(Punctuator::LeftParen) if self.is_parameter_list(index) => {
                    index = self.skip_function_qualifiers(self.after(index));
                }
                _ => return Some(index),
            }
        }
    }

    fn skip_function_qualifiers(&self, start: u32) -> u32 {
        let mut index = start;
        loop {
            index = match self.kind(index) {
                TokenKind::Keyword(Keyword::Noexcept | Keyword::Throw) if self.is(index + 1, Punctuator::LeftParen) => {
                    self.after(index + 1)
                }
                TokenKind::Keyword(Keyword::Const | Keyword::Volatile | Keyword::Noexcept)
                | TokenKind::Punctuator(Punctuator::Ampersand | Punctuator::AndAnd) => index + 1,
                _ => return index,
            };
        }
    }

    /// Skips `*`, `&`, `&&`, `Class::*` and their qualifiers.
    pub(super) fn skip_pointers(&mut self, start: u32) -> u32 {
        use Punctuator::{Ampersand, AndAnd, ColonColon, Less, Star};
        let mut index = start;
        loop {
            index = self.skip_attributes(index);
            index = match self.kind(index) {
                TokenKind::Punctuator(Star | Ampersand | AndAnd) => index + 1,
                TokenKind::Keyword(Keyword::Const | Keyword::Volatile) => index + 1,
                TokenKind::Identifier(_) if !matches!(self.punctuator(index + 1), Some(ColonColon | Less)) => {
                    return index;
                }
                _ if self.starts_name(index)
                    && let name = self.peek_name(index)
                    && name.is_member_pointer =>
                {
                    name.end
                }
                _ => return index,
            };
        }
    }
}
