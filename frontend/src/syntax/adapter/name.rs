//! Reads a whole name, `typename ::a::b<int>::c`, and finds out what it names where the parse depends on that.

use bumpalo::collections::Vec;
use rustc_hash::FxHashMap;

use super::Adapter;
use crate::name::Name;
use crate::operator::Operator;
use crate::syntax::oracle::NameClass;
use crate::syntax::terminal::{Goal, Parsed, Terminal, is_builtin_type, operator_of};
use crate::syntax::tree::{Expr, Id, Path, Segment, TemplateArgument, TokenRange};
use crate::token::{Keyword, Punctuator, TokenKind};

#[derive(Clone, Copy)]
pub struct ScannedName<'a> {
    pub path: &'a Path<'a>,
    /// The first token of the last segment.
    pub last: u32,
    pub end: u32,
    /// The class of the last identifier, if reading the name has shown it.
    class: Option<NameClass>,
    /// The name ends with `::*`.
    pub is_member_pointer: bool,
}

/// Names that were read ahead. Reading one again would be exponential in the depth of its arguments.
#[derive(Default)]
pub struct PeekedNames<'a> {
    latest: Option<ScannedName<'a>>,
    earlier: FxHashMap<u32, ScannedName<'a>>,
}

impl<'a> PeekedNames<'a> {
    fn take(&mut self, start: u32) -> Option<ScannedName<'a>> {
        let latest = self.latest.take_if(|name| name.path.position == start);
        if latest.is_some() || self.earlier.is_empty() { latest } else { self.earlier.remove(&start) }
    }

    fn put(&mut self, name: ScannedName<'a>) {
        if let Some(earlier) = self.latest.replace(name).filter(|name| name.end > name.path.position + 1) {
            self.earlier.insert(earlier.path.position, earlier);
        }
    }
}

impl<'a> Adapter<'a, '_> {
    pub(super) fn starts_name(&self, index: u32) -> bool {
        match self.kind(index) {
            TokenKind::Identifier(_) | TokenKind::Keyword(Keyword::Typename | Keyword::Operator) => true,
            TokenKind::Keyword(Keyword::Decltype) => !self.is_decltype_auto(index),
            TokenKind::Punctuator(Punctuator::ColonColon) => {
                !matches!(self.keyword(index + 1), Some(Keyword::New | Keyword::Delete))
            }
            _ => false,
        }
    }

    pub(super) fn is_decltype_auto(&self, index: u32) -> bool {
        self.is_keyword(index + 2, Keyword::Auto) && self.closer(index + 1) == index + 3
    }

    pub(super) fn fetch_name(&mut self, start: u32) -> Terminal<'a> {
        let name = self.take_name(start);
        (self.position, self.last_segment) = (name.end, name.last);
        if name.is_member_pointer { Terminal::MemberPointer(name.path) } else { Terminal::Name(name.path) }
    }

    pub(super) fn peek_name(&mut self, start: u32) -> ScannedName<'a> {
        let name = self.take_name(start);
        self.peeked.put(name);
        name
    }

    fn take_name(&mut self, start: u32) -> ScannedName<'a> {
        self.peeked.take(start).unwrap_or_else(|| self.scan_name(start))
    }

    fn scan_name(&mut self, start: u32) -> ScannedName<'a> {
        let object = self.object.take();
        // Most names are one identifier.
        if let Some(name) = self.identifier_at(start)
            && !matches!(self.punctuator(start + 1), Some(Punctuator::ColonColon | Punctuator::Less))
        {
            return ScannedName {
                path: self.build.plain_name(name, start),
                last: start,
                end: start + 1,
                class: None,
                is_member_pointer: false,
            };
        }
        self.scan_compound_name(start, object)
    }

    #[inline(never)]
    fn scan_compound_name(&mut self, start: u32, mut object: Option<(&'a Expr<'a>, TokenRange)>) -> ScannedName<'a> {
        let has_typename = self.is_keyword(start, Keyword::Typename);
        let is_global = self.is(start + u32::from(has_typename), Punctuator::ColonColon);
        let mut index = start + u32::from(has_typename) + u32::from(is_global);
        let mut qualifiers = Vec::new_in(self.build.arena);
        loop {
            let has_template = self.is_keyword(index, Keyword::Template);
            let last = index + u32::from(has_template);
            let (id, mut end) = self.scan_id(last);
            let mut segment = Segment { has_template, ..Segment::plain(id, self.build.span(last, end)) };
            let (position, span) = (start, self.build.span(start, end));
            let path = Path { is_global, has_typename, qualifiers: &[], last: segment, position, span };
            let mut class = has_template.then_some(NameClass::TypeTemplate);
            if self.is(end, Punctuator::Less) {
                let path = Path { qualifiers: self.build.arena.alloc_slice_copy(&qualifiers), ..path };
                let is_template;
                (is_template, class) = match object.take().filter(|_| !path.is_qualified()) {
                    _ if has_template || has_typename || self.is_surely_arguments(id, end) => (true, None),
                    Some((object, tokens)) => (self.is_member_template(object, tokens, id, end), None),
                    None => self.is_template(&path, last, end),
                };
                if is_template && let Some((arguments, after)) = self.template_arguments(end) {
                    (segment.arguments, segment.span, end) = (Some(arguments), self.build.span(last, after), after);
                }
            }
            let is_scope = matches!(id, Id::Identifier(_) | Id::Decltype(_)) && self.is(end, Punctuator::ColonColon);
            let is_member_pointer = is_scope && self.is(end + 1, Punctuator::Star);
            if !is_scope || is_member_pointer || self.stop.is_some() {
                let span = span.to(segment.span);
                let path =
                    self.build.keep(Path { qualifiers: qualifiers.into_bump_slice(), last: segment, span, ..path });
                let end = if is_member_pointer { end + 2 } else { end };
                return ScannedName { path, last, end, class, is_member_pointer };
            }
            qualifiers.push(segment);
            let is_inline =
                self.is_keyword(end + 1, Keyword::Inline) && self.is_keyword(start.wrapping_sub(1), Keyword::Namespace);
            index = end + 1 + u32::from(is_inline);
        }
    }

    /// The list that begins with the `<` at `open`, and its end.
    fn template_arguments(&mut self, open: u32) -> Option<(&'a [TemplateArgument<'a>], u32)> {
        let mut last = open + 1;
        while self.is_identifier(last) && self.is(last + 1, Punctuator::Comma) {
            last += 2;
        }
        if !self.is_identifier(last) || !self.is_closing_angle(last + 1) {
            let (parsed, end) = self.run_nested(Goal::Arguments, open, self.end)?;
            return Some((parsed.arguments()?, end));
        }
        // `<T, U>` is so common that it is spared a run of the grammar.
        let argument = |index| {
            let name = self.build.plain_name(self.identifier_at(index).unwrap_or_default(), index);
            TemplateArgument::Value(self.build.name(name))
        };
        Some((self.build.arena.alloc_slice_fill_iter((open + 1..last + 1).step_by(2).map(argument)), last + 2))
    }

    /// An unqualified name without its template arguments, and its end.
    fn scan_id(&mut self, start: u32) -> (Id<'a>, u32) {
        let next = start + 1;
        let id = match self.kind(start) {
            TokenKind::Identifier(name) => return (Id::Identifier(name), next),
            TokenKind::Keyword(Keyword::Operator) => self.scan_operator(next),
            TokenKind::Keyword(Keyword::Decltype) if self.is(next, Punctuator::LeftParen) => {
                let operand = self.run_inside(Goal::Expression, next).and_then(Parsed::expression);
                operand.map(|operand| (Id::Decltype(operand), self.after(next)))
            }
            TokenKind::Punctuator(Punctuator::Tilde) => {
                self.identifier_at(next).map(|name| (Id::Destructor(name), next + 1))
            }
            _ => None,
        };
        id.unwrap_or_else(|| {
            self.fail_expecting("a name", start);
            (Id::Identifier(Name::EMPTY), next)
        })
    }

    /// What follows `operator` [over.oper], [over.literal], [class.conv.fct].
    fn scan_operator(&mut self, start: u32) -> Option<(Id<'a>, u32)> {
        use Punctuator as P;
        let has_brackets = self.is(start + 1, P::LeftBracket) && self.is(start + 2, P::RightBracket);
        let (operator, length) = match self.kind(start) {
            TokenKind::Keyword(Keyword::New) if has_brackets => (Operator::NewArray, 3),
            TokenKind::Keyword(Keyword::Delete) if has_brackets => (Operator::DeleteArray, 3),
            TokenKind::Keyword(Keyword::New) => (Operator::New, 1),
            TokenKind::Keyword(Keyword::CoAwait) => (Operator::CoAwait, 1),
            TokenKind::Keyword(Keyword::Delete) => (Operator::Delete, 1),
            TokenKind::Punctuator(P::LeftParen) if self.is(start + 1, P::RightParen) => (Operator::Call, 2),
            TokenKind::Punctuator(P::LeftBracket) if self.is(start + 1, P::RightBracket) => (Operator::Subscript, 2),
            TokenKind::Punctuator(P::GreaterGlued) => (Operator::ShiftRight, 2),
            TokenKind::Punctuator(punctuator) if punctuator != P::ColonColon => {
                self.refuse_three_way_comparison(start + 1);
                let operator = operator_of(punctuator).filter(|&operator| operator != Operator::DotStar);
                if operator.is_none() {
                    self.fail(start, format!("'{}' is not an operator that can be overloaded", punctuator.text()));
                }
                (operator?, 1)
            }
            TokenKind::String(spelling) => {
                return match self.build.tokens.spelling(spelling).strip_prefix(b"\"\"")? {
                    [] => Some((Id::Literal(self.identifier_at(start + 1)?), start + 2)),
                    suffix => Some((Id::Literal(self.oracle.names().find(str::from_utf8(suffix).ok()?)?), start + 1)),
                };
            }
            _ => {
                let end = self.greedy_type_end(start);
                return Some((Id::Conversion(self.run_nested(Goal::Type, start, end)?.0.type_id()?), end));
            }
        };
        Some((Id::Operator(operator), start + length))
    }

    /// Whether the `<` at `open` cannot be a comparison, whatever the name before it is.
    fn is_surely_arguments(&self, id: Id<'a>, open: u32) -> bool {
        match id {
            Id::Identifier(_) => match self.keyword(open + 1) {
                Some(Keyword::Const) => true,
                Some(keyword) => is_builtin_type(keyword) && !self.opens_initializer(open + 2),
                None => self.is_closing_angle(open + 1),
            },
            Id::Operator(_) | Id::Destructor(_) | Id::Literal(_) => true,
            Id::Conversion(_) | Id::Decltype(_) => false,
        }
    }

    /// Whether the `<` at `open` begins the template arguments of `path` [temp.names], and what `path` is.
    fn is_template(&mut self, path: &Path<'a>, last: u32, open: u32) -> (bool, Option<NameClass>) {
        use Punctuator::{AndAnd, ColonColon, LeftBrace, OrOr};
        let Some(class) = self.classify(path, last) else {
            // The name in a declaration, as in `Outer<T>::Inner<U>::f` or `Outer<T>::value<U *> = 1`, needs no `template`.
            let end = self.angle_end(open).filter(|_| !self.is_in_angles());
            let is_declared = end.is_some_and(|end| {
                matches!(
                    self.punctuator(end),
                    Some(ColonColon | LeftBrace | Punctuator::Assign | Punctuator::Semicolon)
                )
            });
            return (is_declared, Some(NameClass::Value));
        };
        let is_template = match class {
            NameClass::TypeTemplate | NameClass::ValueTemplate | NameClass::Concept => true,
            NameClass::Type => matches!(path.last.id, Id::Identifier(_)),
            NameClass::Value | NameClass::Namespace => false,
            NameClass::Dependent => self.cannot_compare(open),
            // Most likely a template whose header is missing.
            NameClass::Unknown => self.angle_end(open).is_some_and(|end| {
                let joins =
                    |index| matches!(self.punctuator(index), Some(AndAnd | OrOr)) && self.is_identifier(index + 1);
                !self.is_literal(end) && !(open..end).any(joins)
            }),
        };
        (is_template, Some(class))
    }

    /// The same for `object.name <` [basic.lookup.classref].
    fn is_member_template(&mut self, object: &'a Expr<'a>, tokens: TokenRange, id: Id<'a>, open: u32) -> bool {
        let Some(end) = self.angle_end(open).filter(|&end| !self.is_plain_operand(end)) else { return false };
        if !self.is_in_angles() && self.is(end, Punctuator::ColonColon) {
            true
        } else if self.mentions_shadow(tokens.start, tokens.end) {
            !self.is_in_angles() && self.is(end, Punctuator::LeftParen)
        } else {
            self.stop.is_none()
                && match self.oracle.classify_member(object, self.is(tokens.end, Punctuator::Arrow), id) {
                    NameClass::Value => false,
                    NameClass::Dependent => self.cannot_compare(open),
                    _ => true,
                }
        }
    }

    /// After a dependent name, `<` compares. Where it cannot, it is read as arguments, for analysis to ask for `template`.
    fn cannot_compare(&mut self, open: u32) -> bool {
        self.angle_end(open).is_some_and(|end| {
            (self.is(end, Punctuator::LeftParen) && self.is(end + 1, Punctuator::RightParen))
                || self.is_type_id(open + 1)
        })
    }

    /// What a name is. A dependent name is a value unless it is said to be a type [temp.res].
    pub(super) fn class_of(&mut self, name: ScannedName<'a>) -> NameClass {
        name.class.or_else(|| self.classify(name.path, name.last)).unwrap_or(NameClass::Value)
    }

    pub(super) fn is_type(&mut self, name: ScannedName<'a>) -> bool {
        matches!(self.class_of(name), NameClass::Type | NameClass::TypeTemplate)
    }

    /// Gives nothing if the qualifiers, which end at `last`, depend on this unit's own declarations.
    pub(super) fn classify(&mut self, path: &Path<'a>, last: u32) -> Option<NameClass> {
        match path.last.id {
            _ if path.has_typename => Some(NameClass::Type),
            Id::Decltype(_) => Some(NameClass::Type),
            Id::Identifier(name)
                if !path.is_qualified()
                    && let Some(class) = self.shadows.find(name) =>
            {
                Some(class)
            }
            Id::Identifier(_) if self.stop.is_some() || self.mentions_shadow(path.position, last) => None,
            Id::Identifier(_) => Some(self.oracle.classify(path, self.within)),
            Id::Operator(_) | Id::Conversion(_) | Id::Destructor(_) | Id::Literal(_) => Some(NameClass::Value),
        }
    }

    pub(super) fn mentions_shadow(&self, start: u32, end: u32) -> bool {
        use Punctuator::{Arrow, ColonColon, Dot};
        let mentions = |index: u32| {
            let Some(class) = self.identifier_at(index).and_then(|name| self.shadows.find(name)) else { return false };
            let is_member = matches!(self.punctuator(index.wrapping_sub(1)), Some(ColonColon | Dot | Arrow));
            // Before `::` lookup ignores variables [basic.lookup.qual].
            !is_member && (class != NameClass::Value || !self.is(index + 1, ColonColon))
        };
        !self.shadows.is_empty() && (start..end).any(mentions)
    }
}
