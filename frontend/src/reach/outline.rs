//! Splits the system headers into declarations, and reads off the name of each that does nothing but declare it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::name::Name;
use crate::token::Punctuator::{
    self, Ampersand, Assign, Colon, ColonColon, Comma, Greater, GreaterGlued, LeftBrace, LeftBracket, LeftParen, Less,
    RightBrace, Semicolon, Star,
};
use crate::token::{Keyword, TokenKind, Tokens};

#[derive(Default)]
pub(super) struct Outline {
    /// The tokens that are reached in any case.
    pub roots: Vec<Range<usize>>,
    pub declarations: Vec<Declaration>,
}

/// It is needed only if one of the names is.
pub(super) struct Declaration {
    pub tokens: Range<usize>,
    pub names: Keys,
}

type Keys = SmallVec<[Name; 2]>;

pub(super) struct Outliner<'a> {
    tokens: &'a Tokens,
    outline: Outline,
    class_templates: FxHashSet<Name>,
}

impl<'a> Outliner<'a> {
    pub fn new(tokens: &'a Tokens) -> Self {
        Outliner { tokens, outline: Outline::default(), class_templates: FxHashSet::default() }
    }

    pub fn run(mut self) -> Outline {
        let (mut at, end) = (0, self.tokens.as_slice().len().saturating_sub(1));
        while at < end {
            at = if self.tokens[at].span.is_system() {
                self.system_declaration(at, end)
            } else {
                self.user_code(at, end)
            };
        }
        self.outline
    }

    /// Goes on to where a system header starts a declaration.
    fn user_code(&mut self, start: usize, end: usize) -> usize {
        let mut at = self.after(start);
        while at < end
            && !(self.tokens[at].span.is_system() && (self.is(at - 1, Semicolon) || self.is(at - 1, RightBrace)))
        {
            at = self.after(at);
        }
        self.outline.roots.push(start..at);
        at
    }

    fn system_declaration(&mut self, start: usize, limit: usize) -> usize {
        if let Some(inside) = self.block_opening(start) {
            return inside;
        }
        let end = self.declaration_end(start, limit);
        let is_using = self.keyword(start) == Some(Keyword::Using)
            && self.keyword(start + 1).is_none()
            && !self.is(start + 2, Assign);
        match self.names(start..end) {
            Some(names) => self.outline.declarations.push(Declaration { tokens: start..end, names }),
            // A list of names to bring in reaches none of them.
            None if is_using
                && !(start..end).any(|at| {
                    self.is(at, Less) || self.is(at, LeftBracket) || self.keyword(at) == Some(Keyword::Attribute)
                }) => {}
            None => self.outline.roots.push(start..end),
        }
        end
    }

    /// The declarations of a namespace or linkage block count like those around it.
    fn block_opening(&self, start: usize) -> Option<usize> {
        let mut at = start + usize::from(self.keyword(start) == Some(Keyword::Inline));
        match self.tokens.get(at).kind {
            TokenKind::Punctuator(RightBrace) => Some(at + 1),
            TokenKind::Keyword(Keyword::Extern)
                if self.is(at + 2, LeftBrace) && matches!(self.tokens[at + 1].kind, TokenKind::String(_)) =>
            {
                Some(at + 3)
            }
            TokenKind::Keyword(Keyword::Namespace) => {
                while !matches!(self.tokens.get(at).kind, TokenKind::Punctuator(LeftBrace | Semicolon) | TokenKind::End)
                {
                    at = self.after(at);
                }
                self.is(at, LeftBrace).then_some(at + 1)
            }
            _ => None,
        }
    }

    /// After the semicolon, or after the braces that are the body of a function.
    fn declaration_end(&self, start: usize, limit: usize) -> usize {
        let (mut at, mut has_parameters, mut has_tag) = (start, false, false);
        while at < limit && !self.is(at, RightBrace) {
            let next = self.after(at);
            match self.tokens[at].kind {
                TokenKind::Punctuator(Semicolon) => return next,
                TokenKind::Punctuator(LeftParen) => has_parameters = true,
                TokenKind::Keyword(Keyword::Template) if at == start => {
                    at = self.after_arguments(next).unwrap_or(next);
                    continue;
                }
                TokenKind::Keyword(Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum) => has_tag = true,
                TokenKind::Punctuator(LeftBrace) if has_parameters && !has_tag => {
                    let goes_on = match self.tokens.get(next).kind {
                        TokenKind::Punctuator(each) => each != RightBrace && each != LeftBracket,
                        _ => false,
                    };
                    if !goes_on && self.keyword(next) != Some(Keyword::Catch) {
                        return next;
                    }
                }
                _ => {}
            }
            at = next;
        }
        at
    }

    fn names(&mut self, Range { mut start, end }: Range<usize>) -> Option<Keys> {
        start += usize::from(self.keyword(start) == Some(Keyword::Extension));
        let is_extern_instance =
            (self.keyword(start), self.keyword(start + 1)) == (Some(Keyword::Extern), Some(Keyword::Template));
        let is_template = self.keyword(start) == Some(Keyword::Template);
        if is_extern_instance {
            start += 2;
        } else if is_template {
            // `template <>` may define a function or variable that is emitted.
            let is_specialization = self.is(start + 2, Greater);
            start = self.after_arguments(start + 1)?;
            if is_specialization {
                return self.class_name(start, end).map(|name| smallvec![name]);
            }
        }
        match self.keyword(start) {
            Some(Keyword::Using) if self.is(start + 2, Assign) => Some(smallvec![self.identifier(start + 1)?]),
            Some(Keyword::Using) => self.used_name(start, end).map(|name| smallvec![name]),
            Some(Keyword::Typedef) => self.typedef_names(start, end),
            Some(Keyword::Struct | Keyword::Class | Keyword::Union) => {
                let name =
                    self.class_name(start, end).filter(|_| is_template || !self.has_inline_static(start..end))?;
                self.class_templates.extend(is_template.then_some(name));
                Some(smallvec![name])
            }
            _ => self.function_names(start, end, is_template || is_extern_instance),
        }
    }

    /// Such a data member is initialised at start-up, whether or not anything names its class.
    fn has_inline_static(&self, mut class: Range<usize>) -> bool {
        class.any(|at| {
            self.keyword(at) == Some(Keyword::Inline)
                && [at - 1, at + 1].iter().any(|&next| self.keyword(next) == Some(Keyword::Static))
        })
    }

    /// `using a::b;`
    fn used_name(&self, start: usize, end: usize) -> Option<Name> {
        let is_plain = (start + 1..end - 1).all(|at| self.is(at, ColonColon) || self.identifier(at).is_some());
        self.identifier(end - 2).filter(|_| is_plain)
    }

    /// `struct name;` or `struct name<...> : bases { ... };`, with nothing else declared.
    fn class_name(&self, key: usize, end: usize) -> Option<Name> {
        let name = self
            .identifier(key + 1)
            .filter(|_| matches!(self.keyword(key), Some(Keyword::Struct | Keyword::Class | Keyword::Union)))?;
        let next = if self.is(key + 2, Less) { self.after_arguments(key + 2)? } else { key + 2 };
        let has_body = (self.is(next, LeftBrace) || self.is(next, Colon) || self.identifier(next) == Some(Name::FINAL))
            && self.is(end - 2, RightBrace);
        let is_one_body = self.top_level(next..end).filter(|&at| self.is(at, LeftBrace)).count() == 1;
        (self.is(next, Semicolon) || (has_body && is_one_body)).then_some(name)
    }

    /// `typedef ... name;`, which may also declare the tag of a struct.
    fn typedef_names(&self, start: usize, end: usize) -> Option<Keys> {
        let mut names: Keys = smallvec![self.identifier(end - 2)?];
        for at in self.top_level(start..end) {
            match self.tokens[at].kind {
                TokenKind::Punctuator(Comma) | TokenKind::Keyword(Keyword::Enum | Keyword::Attribute) => return None,
                TokenKind::Keyword(Keyword::Struct | Keyword::Class | Keyword::Union) => {
                    names.extend(self.identifier(at + 1))
                }
                _ => {}
            }
        }
        Some(names)
    }

    /// A function that is not emitted unless it is used, or a variable template.
    fn function_names(&self, start: usize, end: usize, is_template: bool) -> Option<Keys> {
        let (mut at, mut is_inline, mut is_extern) = (start, false, false);
        let (name, parameters) = loop {
            let mut next = self.after(at);
            match self.tokens.get(at).kind {
                _ if at >= end => return None,
                TokenKind::Keyword(Keyword::Inline | Keyword::Static | Keyword::Constexpr) => is_inline = true,
                TokenKind::Keyword(Keyword::Extern) => is_extern = true,
                TokenKind::Keyword(Keyword::Operator) if is_template && !self.is(at - 1, ColonColon) => {
                    return self.operand_names(next..end);
                }
                TokenKind::Keyword(Keyword::Operator | Keyword::Template | Keyword::Enum)
                | TokenKind::Punctuator(Assign | LeftBrace | Comma) => return None,
                TokenKind::Keyword(Keyword::Attribute) if !is_template => return None,
                TokenKind::Identifier(name) => {
                    if self.is(next, Less) {
                        next = self.after_arguments(next)?;
                    }
                    if self.is(next, LeftParen) || (is_template && self.is(next, Assign)) {
                        let is_qualified = at > start && self.is(at - 1, ColonColon);
                        break (Some(name).filter(|_| !is_qualified)?, next);
                    }
                }
                _ => {}
            }
            at = next;
        };
        // In `T (*name)(...)` and `T (name)(...)`, what stands before the parenthesis is the type.
        let after = self.after(parameters);
        let is_declarator = self.is(parameters, LeftParen)
            && ([Star, Ampersand].iter().any(|&each| self.is(parameters + 1, each))
                || self.is(after, LeftParen)
                || self.is(after, LeftBracket));
        let is_idle = is_template
            || if self.is(end - 1, RightBrace) {
                is_inline
            } else {
                is_extern && !self.top_level(after..end).any(|at| self.is(at, Comma))
            };
        (is_idle && !is_declarator).then(|| smallvec![name])
    }

    /// An operator template is deduced from an instance of a class template that one of its parameters names.
    fn operand_names(&self, rest: Range<usize>) -> Option<Keys> {
        let open = rest.into_iter().find(|&at| self.is(at, LeftParen))?;
        let mut names = Keys::new();
        let mut at = open;
        while at < self.tokens.matching(open) {
            let first = at + 1 + usize::from(self.keyword(at + 1) == Some(Keyword::Const));
            if (at == open || self.is(at, Comma))
                && let Some(name) = self.identifier(first).filter(|name| self.class_templates.contains(name))
                && !self.is(self.after_arguments(first + 1)?, ColonColon)
            {
                names.push(name);
            }
            at = if self.is(at, Less) {
                self.after_arguments(at)?
            } else if at == open {
                at + 1
            } else {
                self.after(at)
            };
        }
        // A call needs an object of each, so any one of them can stand for all. The last is the most particular.
        names.pop().map(|name| smallvec![name])
    }

    /// The token after the `>` that closes this `<`.
    fn after_arguments(&self, open: usize) -> Option<usize> {
        let (mut at, mut depth) = (open, 0_usize);
        loop {
            match self.tokens.get(at).kind {
                TokenKind::Punctuator(Less) => depth += 1,
                _ if depth == 0 => return None,
                TokenKind::Punctuator(Greater | GreaterGlued) if depth == 1 => return Some(at + 1),
                TokenKind::Punctuator(Greater | GreaterGlued) => depth -= 1,
                TokenKind::Punctuator(Semicolon | RightBrace) | TokenKind::End => return None,
                _ => {}
            }
            at = self.after(at);
        }
    }

    /// The tokens outside brackets, and each opening bracket.
    fn top_level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at))).take_while(move |&at| at < range.end)
    }

    /// The next token or, after an opening bracket, the one after its partner.
    fn after(&self, at: usize) -> usize {
        self.tokens.matching(at).max(at) + 1
    }

    fn is(&self, at: usize, punctuator: Punctuator) -> bool {
        self.tokens.get(at).kind == TokenKind::Punctuator(punctuator)
    }

    fn keyword(&self, at: usize) -> Option<Keyword> {
        if let TokenKind::Keyword(keyword) = self.tokens.get(at).kind { Some(keyword) } else { None }
    }

    fn identifier(&self, at: usize) -> Option<Name> {
        if let TokenKind::Identifier(name) = self.tokens.get(at).kind { Some(name) } else { None }
    }
}
