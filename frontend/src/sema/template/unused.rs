//! What is wrong with the user's templates whatever their arguments, even if nothing instantiates them [temp.res].
//!
//! A body is parsed only for an instance, so these checks read tokens. They find only what no reading makes valid.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::sema::prelude::*;
use crate::syntax::tree::DeclarationKind;
use crate::token::{Keyword, Punctuator as P, TokenKind};

impl<'a> Sema<'a> {
    pub(in crate::sema) fn check_written_templates(&mut self) {
        // Visual C++ does not look into a template before it is instantiated, and C++20 has more words.
        if self.options.ms_extensions || self.options.permissive || self.options.standard > 2017 {
            return;
        }
        let templates = std::mem::take(&mut self.declarations.written_templates);
        templates.iter().for_each(|&(range, declaration)| self.check_parameter_reuse(range, declaration));
        if self.reports.error_count == 0 {
            self.check_unused_member_definitions();
        }
        if self.reports.error_count == 0 {
            self.check_undeclared_names(templates.iter().map(|&(range, _)| range));
        }
    }

    /// Nothing within a template may take the name of one of its parameters [temp.local].
    fn check_parameter_reuse(&mut self, range: TokenRange, declaration: &tree::Declaration<'a>) {
        let DeclarationKind::Template { parameters, .. } = declaration.kind else { return };
        let parameters: FxHashMap<Name, tree::Identifier> =
            parameters.iter().filter_map(|parameter| parameter.name).map(|name| (name.name, name)).collect();
        let after_head = parameters.values().map(|name| name.position + 1).max().unwrap_or(range.end);
        for index in after_head as usize..range.end as usize {
            let Some(parameter) = self.identifier_at(index).and_then(|name| parameters.get(&name)) else { continue };
            let is_declared = match self.tokens.get(index - 1).kind {
                TokenKind::Keyword(Keyword::Class | Keyword::Typename) => {
                    matches!(self.punctuator_at(index + 1), Some(P::Comma | P::Greater))
                }
                TokenKind::Keyword(
                    Keyword::Int | Keyword::Unsigned | Keyword::Long | Keyword::Char | Keyword::Double,
                ) => !matches!(self.punctuator_at(index + 1), Some(P::ColonColon | P::Less)),
                _ => false,
            };
            if is_declared {
                let message =
                    format!("'{}' is already a parameter of the enclosing template", self.show(parameter.name));
                let error =
                    Diagnostic::error(self.tokens.get(index).span, message).note(parameter.span, "it is declared here");
                self.report(
                    error.help("give this one another name; Visual C++ accepts the same, and so does -fms-extensions"),
                );
            }
        }
    }

    /// Reports the names that the templates use and that no token of the whole unit could declare.
    fn check_undeclared_names(&mut self, templates: impl Iterator<Item = TokenRange>) {
        let mut suspects = FxHashMap::default();
        templates.for_each(|range| self.collect_used_names(range, &mut suspects));
        // Declarations are mostly near their uses, and the headers come first.
        for index in (1..self.tokens.len()).rev() {
            if suspects.is_empty() {
                return;
            }
            if let Some(name) = self.identifier_at(index)
                && suspects.contains_key(&name)
                && !self.cannot_declare(index)
            {
                suspects.remove(&name);
            }
        }
        let mut undeclared: Vec<_> = suspects.into_iter().filter(|&(name, _)| !self.may_be_predeclared(name)).collect();
        undeclared.sort_unstable_by_key(|&(_, index)| index);
        for (name, index) in undeclared {
            self.reject(|sema| sema.undeclared_in_template_error(name, index));
            if self.has_given_up() {
                return;
            }
        }
    }

    fn undeclared_in_template_error(&self, name: Name, index: usize) -> Diagnostic {
        let declarations = (1..self.tokens.len()).filter(|&other| self.tokens.get(other).span.is_users());
        let mut seen = FxHashSet::default();
        let names = declarations.filter_map(|other| {
            self.identifier_at(other).filter(|&name| !self.cannot_declare(other) && seen.insert(name))
        });
        let text = self.program.names.text(name);
        let nearest = Self::nearest(text, names.map(|name| self.program.names.text(name)));
        Diagnostic::error(self.tokens.get(index).span, format!("'{text}' is not declared"))
            .help_if_any(nearest.map(|nearest| format!("did you mean '{nearest}'?")))
    }

    /// Notes the first place of each name that unqualified lookup must find where the template is defined.
    fn collect_used_names(&self, range: TokenRange, used: &mut FxHashMap<Name, usize>) {
        let mut index = range.start as usize;
        while index < range.end as usize {
            match self.tokens.get(index).kind {
                // The words in these are not looked up.
                TokenKind::Keyword(Keyword::Attribute | Keyword::BuiltinOffsetof) => {
                    index = self.tokens.matching(index + 1).max(index)
                }
                TokenKind::Keyword(Keyword::Asm) => return,
                TokenKind::Punctuator(P::LeftBracket) if self.punctuator_at(index + 1) == Some(P::LeftBracket) => {
                    index = self.tokens.matching(index)
                }
                TokenKind::Identifier(name) if self.is_looked_up_at_once(index) && self.cannot_declare(index) => {
                    _ = used.entry(name).or_insert(index)
                }
                _ => {}
            }
            index += 1;
        }
    }

    /// A member may belong to a dependent class, and a function may be found through dependent arguments [temp.dep].
    fn is_looked_up_at_once(&self, index: usize) -> bool {
        let is_literal = |index: usize| {
            matches!(
                self.tokens.get(index).kind,
                TokenKind::Number(_) | TokenKind::String(_) | TokenKind::Character(_) | TokenKind::Punctuator(P::Comma)
            )
        };
        match (self.punctuator_at(index - 1), self.punctuator_at(index + 1)) {
            (Some(P::Dot | P::Arrow | P::ColonColon | P::Tilde), _) | (_, Some(P::Less)) => false,
            (_, Some(P::LeftParen)) => (index + 2..self.tokens.matching(index + 1)).all(is_literal),
            _ => true,
        }
    }

    /// Whether the neighbours of an identifier rule out that it is being declared.
    fn cannot_declare(&self, index: usize) -> bool {
        use Keyword::{Case, Delete, Else, New, Return, Throw};
        let next = self.punctuator_at(index + 1);
        let is_left_operand = matches!(
            next,
            Some(
                P::Dot
                    | P::Arrow
                    | P::PlusPlus
                    | P::MinusMinus
                    | P::Plus
                    | P::Minus
                    | P::Slash
                    | P::Percent
                    | P::PlusAssign
                    | P::MinusAssign
                    | P::Equal
                    | P::NotEqual
                    | P::LessEqual
                    | P::ShiftLeft
            )
        );
        is_left_operand
            || match self.tokens.get(index - 1).kind {
                _ if next == Some(P::Colon) => false,
                TokenKind::Keyword(keyword) => matches!(keyword, Case | Delete | Else | New | Return | Throw),
                // `int (name);` declares it, as do `enum { name = 1 }` and `auto [name]`.
                TokenKind::Punctuator(P::LeftParen) => {
                    !matches!(next, Some(P::RightParen | P::LeftParen | P::LeftBracket | P::Ellipsis))
                }
                TokenKind::Punctuator(P::LeftBrace) => self.holds_statements(index - 1),
                TokenKind::Punctuator(P::LeftBracket) => index > 1 && self.identifier_at(index - 2).is_some(),
                TokenKind::Punctuator(before) => matches!(
                    before,
                    P::Semicolon
                        | P::Assign
                        | P::Plus
                        | P::Minus
                        | P::Slash
                        | P::Percent
                        | P::Bang
                        | P::Question
                        | P::Less
                        | P::LessEqual
                        | P::GreaterEqual
                        | P::Equal
                        | P::NotEqual
                        | P::ShiftLeft
                        | P::OrOr
                        | P::PlusPlus
                        | P::MinusMinus
                        | P::PlusAssign
                        | P::MinusAssign
                        | P::Dot
                        | P::Arrow
                ),
                _ => false,
            }
    }

    fn holds_statements(&self, brace: usize) -> bool {
        let outside_brackets =
            std::iter::successors(Some(brace + 1), |&index| Some(self.tokens.matching(index).max(index) + 1));
        outside_brackets
            .take_while(|&index| index < self.tokens.matching(brace))
            .any(|index| self.punctuator_at(index) == Some(P::Semicolon))
    }

    /// The compiler's own names, and those that g++'s larger headers might have brought along.
    fn may_be_predeclared(&self, name: Name) -> bool {
        let text = self.program.names.text(name);
        text.starts_with('_')
            || text.ends_with("_t")
            || text == "std"
            || !text.contains(char::is_lowercase)
            || (self.options.header_providing)(text).is_some()
    }

    fn identifier_at(&self, index: usize) -> Option<Name> {
        if let TokenKind::Identifier(name) = self.tokens.get(index).kind { Some(name) } else { None }
    }

    fn punctuator_at(&self, index: usize) -> Option<P> {
        if let TokenKind::Punctuator(punctuator) = self.tokens.get(index).kind { Some(punctuator) } else { None }
    }
}
