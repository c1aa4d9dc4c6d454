//! Reads the head of one declaration as far as its names. Every method gives up at the first doubt.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Key, MemberName, Outline, Outliner, Scan};
use crate::name::Name;
use crate::operator::Operator;
use crate::token::{Keyword as K, Punctuator as P, TokenKind};

/// The end of a name such as `a::b<c>::d`.
#[derive(Clone, Copy)]
struct Path {
    qualifier: Option<Name>,
    last: Last,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Name(Name),
    Operator(Operator),
    Literal,
    /// A constructor, a destructor or a conversion function.
    Special,
}

/// How a declarator ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Declared,
    Initialized,
    Body,
}

pub(super) struct Reader<'a> {
    scan: Scan<'a>,
    known: &'a mut Outliner,
    at: usize,
    keys: SmallVec<[Key; 2]>,
    /// The tokens of the innermost template parameters.
    parameters: Range<usize>,
    /// It is a template, or an `extern template`: it defines nothing by itself.
    is_template: bool,
    is_specialization: bool,
    is_typedef: bool,
    is_extern: bool,
    is_constexpr: bool,
    /// `inline`, `static` or `constexpr`: a function is emitted only if it is used.
    is_discardable: bool,
}

impl<'a> Reader<'a> {
    pub fn new(scan: Scan<'a>, known: &'a mut Outliner) -> Self {
        Reader {
            scan,
            known,
            at: 0,
            keys: SmallVec::new(),
            parameters: 0..0,
            is_template: false,
            is_specialization: false,
            is_typedef: false,
            is_extern: false,
            is_constexpr: false,
            is_discardable: false,
        }
    }

    pub fn declaration(mut self) -> Option<Outline> {
        self.prefix()?;
        if self.scan.keyword(self.at) == Some(K::Using) {
            self.using()?;
        } else if self.scan.keyword(self.at) == Some(K::Concept) {
            self.keys.push(Key::name(self.scan.identifier(self.at + 1)?));
            self.skip_initializer(true)?;
            self.at += 1;
        } else {
            self.specifiers()?;
            if !self.take(P::Semicolon) {
                self.declarators()?;
            }
        }
        (!self.keys.is_empty() && self.scan.holds(self.at) && (self.is_template || self.has_no_effect()))
            .then_some(Outline { end: self.at, keys: self.keys })
    }

    /// The name of a member, and the length of its declaration.
    pub fn member(mut self) -> Option<(MemberName, usize)> {
        let scan = self.scan;
        self.prefix()?;
        let first = self.at;
        let (path, ending) = if scan.keyword(first) == Some(K::Using) {
            self.at += 1;
            let path = self.path()?;
            self.take(P::Assign).then(|| self.skip_initializer(true))??;
            (path, Ending::Declared)
        } else {
            self.specifiers()?;
            (!self.skip_pointers()).then_some(())?;
            let path = self.path()?;
            // No member has its initialiser in parentheses.
            let is_function = scan.is(self.at, P::LeftParen);
            (is_function != self.is_typedef).then_some(())?;
            (path, self.ending(is_function)?)
        };
        let head_end = match ending {
            Ending::Declared => self.take(P::Semicolon).then_some(self.at)?,
            Ending::Body => self.at.wrapping_add_signed(scan.to_partner(self.at - 1)),
            Ending::Initialized => return None,
        };
        let acts_unasked = |at| match scan.kind(at) {
            TokenKind::Keyword(keyword) => matches!(keyword, K::Struct | K::Class | K::Union | K::Enum),
            TokenKind::Identifier(name) => name.is_emitting_attribute(),
            _ => false,
        };
        let name = match path {
            Path { qualifier: None, last: Last::Name(name) } => MemberName::Identifier(name),
            Path { qualifier: None, last: Last::Operator(operator) } => MemberName::Operator(operator),
            _ => return None,
        };
        (!self.is_specialization && !(first..head_end).any(acts_unasked)).then_some((name, self.at))
    }

    fn take(&mut self, punctuator: P) -> bool {
        let is_there = self.scan.is(self.at, punctuator);
        self.at += usize::from(is_there);
        is_there
    }

    /// A linkage specification and template heads.
    fn prefix(&mut self) -> Option<()> {
        loop {
            let at = self.at;
            self.at = match (self.scan.keyword(at), self.scan.kind(at + 1)) {
                (Some(K::Extension), _) => at + 1,
                (Some(K::Requires), _) => self.scan.after_constraint(at + 1)?,
                (Some(K::Extern), TokenKind::String(_)) => {
                    self.is_extern = true;
                    at + 2
                }
                (Some(K::Extern), TokenKind::Keyword(K::Template)) => {
                    self.is_template = true;
                    at + 2
                }
                (Some(K::Template), _) => {
                    self.parameters = at + 2..self.scan.after_angles(at + 1)? - 1;
                    self.is_template |= !self.parameters.is_empty();
                    self.is_specialization |= self.parameters.is_empty();
                    self.parameters.end + 1
                }
                _ => return Some(()),
            };
        }
    }

    /// `using name = ...;` or `using a::name;`
    fn using(&mut self) -> Option<()> {
        self.at += 1;
        let Path { last: Last::Name(name), .. } = self.path()? else { return None };
        self.at = self.scan.after_attributes(self.at);
        if self.take(P::Assign) {
            self.known.aliases.insert(name);
            self.skip_initializer(true)?;
        }
        self.keys.push(Key::name(name));
        self.take(P::Semicolon).then_some(())
    }

    /// Goes on to the first declarator.
    fn specifiers(&mut self) -> Option<()> {
        let mut has_type = false;
        loop {
            self.at = self.scan.after_attributes(self.at);
            match self.scan.kind(self.at) {
                TokenKind::Keyword(K::Struct | K::Class | K::Union | K::Enum) => self.tagged_type()?,
                TokenKind::Keyword(K::Decltype | K::Typeof) => {
                    self.at = self.scan.after(self.at + 1);
                    if self.scan.is(self.at, P::ColonColon) {
                        self.path()?;
                    }
                }
                TokenKind::Keyword(keyword) if keyword.is_builtin_type() || keyword == K::Auto => self.at += 1,
                TokenKind::Keyword(K::Operator) => return Some(()),
                TokenKind::Keyword(keyword) => {
                    self.modifier(keyword)?;
                    continue;
                }
                TokenKind::Identifier(_) | TokenKind::Punctuator(P::ColonColon) if !has_type => {
                    let start = self.at;
                    let is_type = matches!(self.path()?.last, Last::Name(_));
                    let is_guide =
                        self.scan.is(self.at, P::LeftParen) && self.scan.is(self.scan.after(self.at), P::Arrow);
                    if !is_type || is_guide {
                        self.at = start;
                        return Some(());
                    }
                }
                _ => return has_type.then_some(()),
            }
            has_type = true;
        }
    }

    fn modifier(&mut self, keyword: K) -> Option<()> {
        match keyword {
            K::Typedef => self.is_typedef = true,
            K::Extern => self.is_extern = true,
            K::Constexpr | K::Consteval => (self.is_constexpr, self.is_discardable) = (true, true),
            K::Inline | K::Static => self.is_discardable = true,
            K::Const | K::Volatile | K::Typename | K::Explicit | K::ThreadLocal | K::Extension => {}
            _ => return None,
        }
        self.at += 1;
        Some(())
    }

    /// A class or enumeration, defined or only named.
    fn tagged_type(&mut self) -> Option<()> {
        let is_enum = self.scan.keyword(self.at) == Some(K::Enum);
        let is_scoped = is_enum && self.scan.keyword(self.at + 1).is_some_and(|key| key != K::Attribute);
        self.at = self.scan.after_attributes(self.at + 1 + usize::from(is_scoped));
        let is_named = !matches!(self.scan.punctuator(self.at), Some(P::LeftBrace | P::Colon));
        let path = if is_named { Some(self.path()?) } else { None };
        self.at += usize::from(self.scan.identifier(self.at) == Some(Name::FINAL));
        if self.take(P::Colon) {
            while !matches!(self.scan.punctuator(self.at), Some(P::LeftBrace | P::Semicolon)) {
                self.at = self.scan.step(self.at)?;
            }
        }
        let declares = matches!(self.scan.punctuator(self.at), Some(P::LeftBrace | P::Semicolon));
        if let Some(path @ Path { last: Last::Name(name), .. }) = path
            && (declares || path.qualifier.is_none() && !self.known.classes.contains(name))
        {
            // The enumerators of a member are found through its class, with no question put to the index.
            self.file(path).filter(|()| !is_enum || path.qualifier.is_none())?;
            self.known.classes.insert(name);
        }
        if self.scan.is(self.at, P::LeftBrace) {
            let (scan, body) = (self.scan, self.at..self.scan.after(self.at) - 1);
            if is_enum && !is_scoped {
                let follows_comma = |&at: &usize| at == body.start + 1 || scan.is(at - 1, P::Comma);
                let names = scan.top_level(body.start + 1..body.end).filter(follows_comma);
                self.keys.extend(names.filter_map(|at| scan.identifier(at)).map(Key::name));
            }
            self.at = body.end + 1;
        }
        Some(())
    }

    fn declarators(&mut self) -> Option<()> {
        loop {
            let is_parenthesized = self.skip_pointers();
            let after_group = self.scan.after(self.at);
            if is_parenthesized {
                self.at += 1;
                // What follows a parenthesis without a `*` may be a parameter or an argument.
                (self.is_typedef || self.scan.is(self.at, P::Star)).then(|| self.skip_pointers())?;
            }
            let path = self.path()?;
            let parameters = Some(self.at).filter(|&at| !is_parenthesized && self.scan.is(at, P::LeftParen));
            self.at = if is_parenthesized { after_group } else { self.at };
            match (path.qualifier, path.last, parameters) {
                (None, Last::Operator(operator), Some(open)) => {
                    self.keys.extend([Key::operator(operator), Key::operator_on(operator, self.deduced_operand(open))]);
                }
                (_, Last::Name(name), _) if self.is_typedef => {
                    // In `typedef struct tag tag;` the name is still the class's.
                    if !self.keys.contains(&Key::name(name)) {
                        self.known.aliases.insert(name);
                    }
                    self.file(path)?
                }
                _ => self.file(path)?,
            }
            let ending = self.ending(parameters.is_some())?;
            let is_idle = match (ending, parameters) {
                _ if self.is_template || self.is_typedef => true,
                (Ending::Declared, Some(_)) if !matches!(path.last, Last::Name(_)) => true,
                (Ending::Declared, Some(open)) => {
                    // A variable may share a type's name, but no header initialises an `extern` one with it.
                    let is_type = |name| {
                        self.is_extern && (self.known.classes.contains(name) || self.known.aliases.contains(name))
                    };
                    self.scan.holds_parameters(open, is_type)
                }
                (Ending::Declared, None) if !self.is_constexpr => self.is_extern,
                (Ending::Declared | Ending::Initialized, None) => {
                    self.is_constexpr && !self.is_extern && path.qualifier.is_none_or(|it| self.known.is_class(it))
                }
                // A deleted specialization changes what a call means before anything asks for its definition.
                (Ending::Initialized, Some(_)) => !self.is_specialization && path.qualifier.is_none(),
                (Ending::Body, _) => self.is_discardable,
            };
            is_idle.then_some(())?;
            if ending == Ending::Body || self.take(P::Semicolon) {
                return Some(());
            }
            self.take(P::Comma).then_some(())?;
        }
    }

    /// Tells whether a parenthesis comes next.
    fn skip_pointers(&mut self) -> bool {
        loop {
            self.at = self.scan.after_attributes(self.at);
            match self.scan.kind(self.at) {
                TokenKind::Punctuator(P::Star | P::Ampersand | P::AndAnd)
                | TokenKind::Keyword(K::Const | K::Volatile | K::Restrict) => self.at += 1,
                kind => return kind == TokenKind::Punctuator(P::LeftParen),
            }
        }
    }

    /// Goes on from a declarator's name to its `,` or `;`, or past its body.
    fn ending(&mut self, is_function: bool) -> Option<Ending> {
        let mut is_in_result = false;
        loop {
            match self.scan.kind(self.at) {
                TokenKind::Punctuator(P::Semicolon | P::Comma) => return Some(Ending::Declared),
                TokenKind::Punctuator(P::Colon) => {
                    self.at = self.scan.body_after_initializers(self.at)?;
                    continue;
                }
                TokenKind::Punctuator(P::LeftBrace) if is_function => {
                    self.at = self.scan.after(self.at);
                    return Some(Ending::Body);
                }
                TokenKind::Punctuator(P::Assign | P::LeftBrace) => {
                    return self.skip_initializer(self.is_template).map(|()| Ending::Initialized);
                }
                TokenKind::Punctuator(P::Arrow) => is_in_result = true,
                TokenKind::Keyword(K::Requires) => {
                    self.at = self.scan.after_constraint(self.at + 1)?;
                    continue;
                }
                TokenKind::Keyword(K::Try) => return None,
                _ if is_in_result => {}
                TokenKind::Punctuator(P::LeftParen | P::LeftBracket | P::Ampersand | P::AndAnd)
                | TokenKind::Keyword(K::Const | K::Volatile | K::Noexcept | K::Throw | K::Attribute | K::Asm) => {}
                _ => return None,
            }
            self.at = self.scan.step(self.at)?;
        }
    }

    /// Goes on to the `;`. Unless the declaration can have only one name, a comma may bring another.
    fn skip_initializer(&mut self, has_one_name: bool) -> Option<()> {
        loop {
            match self.scan.kind(self.at) {
                TokenKind::Punctuator(P::Semicolon) => return Some(()),
                TokenKind::Punctuator(P::Comma) if !has_one_name => return None,
                TokenKind::Punctuator(P::RightBrace) | TokenKind::End => return None,
                _ => self.at = self.scan.after(self.at),
            }
        }
    }

    fn path(&mut self) -> Option<Path> {
        let mut qualifier = None;
        self.take(P::ColonColon);
        loop {
            self.at += usize::from(self.scan.keyword(self.at) == Some(K::Template));
            let last = match self.scan.kind(self.at) {
                TokenKind::Identifier(name) => {
                    self.at = self.scan.step(self.at)?;
                    if self.take(P::ColonColon) {
                        qualifier = Some(name);
                        continue;
                    }
                    let is_constructor = qualifier == Some(name) && self.scan.is(self.at, P::LeftParen);
                    if is_constructor { Last::Special } else { Last::Name(name) }
                }
                TokenKind::Punctuator(P::Tilde) => {
                    self.at = self.scan.step(self.at + 1)?;
                    Last::Special
                }
                TokenKind::Keyword(K::Operator) => self.operator_name()?,
                _ => return None,
            };
            return Some(Path { qualifier, last });
        }
    }

    /// Goes on from `operator` to the parameters.
    fn operator_name(&mut self) -> Option<Last> {
        let (scan, first) = (self.scan, self.at + 1);
        let is_array = scan.is(first + 1, P::LeftBracket);
        let (last, length) = match scan.kind(first) {
            TokenKind::String(_) => (Last::Literal, 1 + usize::from(scan.identifier(first + 1).is_some())),
            TokenKind::Keyword(K::New) if is_array => (Last::Operator(Operator::NewArray), 3),
            TokenKind::Keyword(K::Delete) if is_array => (Last::Operator(Operator::DeleteArray), 3),
            TokenKind::Keyword(K::New) => (Last::Operator(Operator::New), 1),
            TokenKind::Keyword(K::Delete) => (Last::Operator(Operator::Delete), 1),
            TokenKind::Punctuator(P::GreaterGlued) => (Last::Operator(Operator::ShiftRight), 2),
            TokenKind::Punctuator(P::LeftParen) => (Last::Operator(Operator::Call), 2),
            TokenKind::Punctuator(P::LeftBracket) => (Last::Operator(Operator::Subscript), 2),
            TokenKind::Punctuator(punctuator) => (Last::Operator(Operator::spelled(punctuator.text())?), 1),
            _ => {
                let mut steps = std::iter::successors(Some(first), |&at| scan.step(at));
                (Last::Special, steps.find(|&at| scan.is(at, P::LeftParen))? - first)
            }
        };
        self.at = first + length;
        if scan.is(self.at, P::Less) {
            self.at = scan.after_angles(self.at)?;
        }
        Some(last)
    }

    fn file(&mut self, Path { qualifier, last }: Path) -> Option<()> {
        let key = match (qualifier, last) {
            (None | Some(Name::STD), Last::Name(name)) => Key::name(name),
            (None, Last::Literal) => Key::LITERAL,
            (Some(class), Last::Name(name)) if self.known.is_class(class) => Key::member(class, name),
            (Some(class), _) if self.known.is_class(class) => Key::member(class, Name::EMPTY),
            // The qualifier is a namespace, or another name of some class.
            (Some(_), Last::Name(name)) => {
                self.keys.push(Key::name(name));
                Key::member(Name::EMPTY, name)
            }
            _ => return None,
        };
        self.keys.push(key);
        Some(())
    }

    /// The class template of the last parameter such as `const vector<T>&`, which an argument must be an instance of
    /// or derive from one [temp.deduct.call]. It is empty if there is none.
    fn deduced_operand(&self, open: usize) -> Name {
        let scan = self.scan;
        let is_parameter = |name| {
            let ends_name = |at| at == self.parameters.end || matches!(scan.punctuator(at), Some(P::Comma | P::Assign));
            let follows_key = |at: usize| {
                matches!(scan.keyword(at - 1), Some(K::Class | K::Typename)) || scan.is(at - 1, P::Ellipsis)
            };
            self.parameters.clone().any(|at| scan.identifier(at) == Some(name) && follows_key(at) && ends_name(at + 1))
        };
        let lists_parameter = |arguments: usize| {
            let mut steps = std::iter::successors(Some(arguments), |&at| scan.step(at))
                .take_while(|&at| !matches!(scan.punctuator(at), Some(P::Greater | P::GreaterGlued)));
            steps.any(|at| {
                matches!(scan.punctuator(at - 1), Some(P::Less | P::Comma))
                    && matches!(scan.punctuator(at + 1), Some(P::Comma | P::Greater | P::Ellipsis))
                    && scan.identifier(at).is_some_and(is_parameter)
            })
        };
        let operand = |first: usize| {
            let mut at = first + usize::from(scan.keyword(first) == Some(K::Const));
            while scan.identifier(at).is_some() && scan.is(at + 1, P::ColonColon) {
                at += 2;
            }
            let name = scan.identifier(at).filter(|&name| self.known.is_class(name) && !is_parameter(name))?;
            let after = scan.punctuator(scan.after_angles(at + 1)?);
            let is_object = matches!(after, None | Some(P::Ampersand | P::AndAnd | P::Comma | P::RightParen));
            (is_object && lists_parameter(at + 2)).then_some(name)
        };
        let steps = std::iter::successors(Some(open + 1), |&at| scan.step(at));
        let firsts = steps.filter(|&at| at == open + 1 || scan.is(at - 1, P::Comma));
        firsts.filter_map(operand).last().unwrap_or(Name::EMPTY)
    }

    /// Looks inside for what acts unasked: an attribute that emits a definition, a member that is initialised at
    /// start-up, a friend that can be called without the class, or a `struct name*` that declares its name in the
    /// namespace [basic.scope.pdecl].
    fn has_no_effect(&mut self) -> bool {
        let scan = self.scan;
        // In a template's head, `class` brings a parameter.
        let next =
            |&at: &usize| (scan.keyword(at) == Some(K::Template)).then(|| scan.step(at)).flatten().or(Some(at + 1));
        let mut tokens = std::iter::successors(Some(0), next).take_while(|&at| at < self.at);
        tokens.all(|at| match scan.kind(at) {
            TokenKind::Keyword(K::Attribute) | TokenKind::Punctuator(P::LeftBracket) => {
                !(at..scan.after_attributes(at)).filter_map(|at| scan.identifier(at)).any(Name::is_emitting_attribute)
            }
            TokenKind::Keyword(K::Friend) => !scan.defines_stranger(at),
            TokenKind::Keyword(K::Inline) => at <= 2 || !scan.starts_inline_member(at),
            TokenKind::Keyword(K::Struct | K::Class | K::Union)
                if !matches!(
                    scan.punctuator(at + 2),
                    Some(P::LeftBrace | P::Colon | P::ColonColon | P::Semicolon | P::Less)
                ) =>
            {
                scan.identifier(at + 1).is_none_or(|name| !self.known.classes.insert(name))
            }
            _ => true,
        })
    }
}
