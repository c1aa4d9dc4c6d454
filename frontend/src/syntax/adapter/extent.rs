//! Where things end, found by brackets and a few tokens alone.

use super::{Adapter, MAX_NESTING};
use crate::syntax::terminal::is_builtin_type;
use crate::token::{Keyword, Punctuator, TokenKind};

impl Adapter<'_, '_> {
    /// The end of the statement at `start`, with any labels before it. `nesting` counts the statements around it.
    pub(super) fn statement_end(&mut self, start: u32, nesting: u32) -> u32 {
        if nesting > MAX_NESTING {
            self.fail(start, format!("statements without braces are nested more than {MAX_NESTING} deep"));
            return self.end;
        }
        let start = self.skip_labels(start);
        let end = match self.kind(start) {
            TokenKind::Punctuator(Punctuator::LeftBrace) => self.after(start),
            TokenKind::Keyword(Keyword::If) => self.if_end(start, nesting),
            TokenKind::Keyword(Keyword::Switch | Keyword::While | Keyword::For) => {
                self.statement_end(self.after(start + 1), nesting + 1)
            }
            TokenKind::Keyword(Keyword::Do) => {
                let body_end = self.statement_end(start + 1, nesting + 1);
                self.after_semicolon(body_end)
            }
            TokenKind::Keyword(Keyword::Try) => self.skip_handlers(self.after(start + 1)),
            _ => self.after_semicolon(start),
        };
        end.min(self.end)
    }

    /// The `(` of a statement's header.
    pub(super) fn header_start(&self, keyword: u32) -> u32 {
        keyword
            + 1
            + u32::from(self.is_keyword(keyword, Keyword::If) && self.is_keyword(keyword + 1, Keyword::Constexpr))
    }

    /// The token after `if consteval` or `if !consteval`.
    pub(super) fn after_consteval(&self, keyword: u32) -> Option<u32> {
        let word = keyword + 1 + u32::from(self.is(keyword + 1, Punctuator::Bang));
        self.is_keyword(word, Keyword::Consteval).then_some(word + 1)
    }

    fn branch_start(&self, keyword: u32) -> u32 {
        self.after_consteval(keyword).unwrap_or_else(|| self.after(self.header_start(keyword)))
    }

    fn if_end(&mut self, start: u32, nesting: u32) -> u32 {
        let chain_ends = &self.memo.chain_ends;
        if let Some(&end) = chain_ends.borrow().get(&start) {
            return end;
        }
        let mut chain = Vec::new();
        let mut end = self.statement_end(self.branch_start(start), nesting + 1);
        while self.is_keyword(end, Keyword::Else) {
            if !self.is_keyword(end + 1, Keyword::If) {
                end = self.statement_end(end + 1, nesting + 1);
                break;
            }
            chain.push(end + 1);
            end = self.statement_end(self.branch_start(end + 1), nesting + 1);
        }
        chain_ends.borrow_mut().extend(chain.into_iter().map(|link| (link, end)));
        end
    }

    fn skip_labels(&self, start: u32) -> u32 {
        let mut index = self.skip_attributes(start);
        loop {
            let colon = match self.kind(index) {
                TokenKind::Identifier(_) | TokenKind::Keyword(Keyword::Default) => Some(index + 1),
                TokenKind::Keyword(Keyword::Case) => self.unpaired_colon(index),
                _ => None,
            };
            match colon {
                Some(colon) if self.is(colon, Punctuator::Colon) => index = self.skip_attributes(colon + 1),
                _ => return index,
            }
        }
    }

    /// The first `:` that belongs to no `?`.
    pub(super) fn unpaired_colon(&self, start: u32) -> Option<u32> {
        let mut questions = 0;
        for index in self.level(start) {
            match self.punctuator(index) {
                Some(Punctuator::Question) => questions += 1,
                Some(Punctuator::Colon) if questions == 0 => return Some(index),
                Some(Punctuator::Colon) => questions -= 1,
                Some(Punctuator::Semicolon) => break,
                _ => {}
            }
        }
        None
    }

    fn skip_handlers(&self, start: u32) -> u32 {
        let mut index = start;
        while self.is_keyword(index, Keyword::Catch) {
            index = self.after(self.after(index + 1));
        }
        index
    }

    pub(super) fn after_semicolon(&self, start: u32) -> u32 {
        let end = self.find(start, Punctuator::Semicolon);
        end + u32::from(self.is(end, Punctuator::Semicolon))
    }

    /// The end of the function body that begins at `start` with `{`, `:` or `try`.
    pub(super) fn body_end(&self, start: u32) -> u32 {
        use Punctuator::{Comma, Ellipsis, LeftBrace};
        let is_initializer = |open| matches!(self.punctuator(self.after(open)), Some(Comma | Ellipsis | LeftBrace));
        let is_block = |&index: &u32| self.is(index, LeftBrace) && (index == start || !is_initializer(index));
        self.level(start).find(is_block).map_or(self.end, |open| self.skip_handlers(self.after(open)).min(self.end))
    }

    /// The end of the declaration that `start` lies in: its `;`, or the first `}` that nothing continues.
    pub(super) fn declaration_end(&self, start: u32) -> u32 {
        use Punctuator as P;
        let mut index = start;
        while index < self.end && !self.is(index, P::Semicolon) {
            let is_brace = self.is(index, P::LeftBrace);
            index = self.after(index);
            let continues = || match self.kind(index) {
                TokenKind::Punctuator(next) => !matches!(next, P::Tilde | P::ColonColon | P::LeftBracket),
                TokenKind::Keyword(next) => matches!(next, Keyword::Catch | Keyword::Else),
                TokenKind::Identifier(_) => {
                    matches!(self.punctuator(index + 1), Some(P::Semicolon | P::Comma | P::Assign | P::LeftBracket))
                }
                _ => false,
            };
            if is_brace && !continues() {
                return index;
            }
        }
        (index + 1).min(self.end)
    }

    /// The end of a default argument or a member's initialiser, whose names cannot be looked up yet.
    pub(super) fn clause_end(&self, start: u32) -> u32 {
        let mut index = start;
        loop {
            match self.punctuator(index) {
                _ if self.is_boundary(index) => return index,
                Some(Punctuator::Comma | Punctuator::Semicolon) => return index,
                Some(Punctuator::Less) if self.may_open_angle(index) => {
                    index = self.angle_end(index).unwrap_or(index + 1)
                }
                _ => index = self.after(index),
            }
        }
    }

    fn may_open_angle(&self, less: u32) -> bool {
        matches!(self.kind(less - 1), TokenKind::Identifier(_) | TokenKind::Keyword(_))
    }

    /// The token after the `>` that would match the `<` at `open`, if every name before a `<` were a template's.
    pub(super) fn angle_end(&self, open: u32) -> Option<u32> {
        let mut depth = 1;
        for index in self.level(open + 1) {
            match self.punctuator(index) {
                Some(Punctuator::Less) if self.may_open_angle(index) => depth += 1,
                Some(Punctuator::Greater | Punctuator::GreaterGlued) => depth -= 1,
                Some(Punctuator::Semicolon | Punctuator::Assign) => break,
                _ => {}
            }
            match depth {
                0 => return Some(index + 1),
                1..=MAX_NESTING => {}
                _ => break,
            }
        }
        None
    }

    /// The end of the type after `new` or `operator`, which takes every `*` and `&` that it can [expr.new].
    pub(super) fn greedy_type_end(&mut self, start: u32) -> u32 {
        use Keyword::{Auto, Class, Const, Decltype, Enum, Struct, Typeof, Union, Volatile};
        let (mut index, mut has_type) = (start, false);
        loop {
            let is_type;
            (index, is_type) = match self.kind(index) {
                _ if !has_type && self.starts_name(index) => (self.peek_name(index).end, true),
                TokenKind::Keyword(Const | Volatile | Class | Struct | Union | Enum) => (index + 1, false),
                TokenKind::Keyword(Decltype | Typeof) => (self.after(index + 1), true),
                TokenKind::Keyword(keyword) if keyword == Auto || is_builtin_type(keyword) => (index + 1, true),
                _ => return self.skip_pointers(index),
            };
            has_type |= is_type;
        }
    }
}
