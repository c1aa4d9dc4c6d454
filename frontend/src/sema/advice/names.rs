//! What may have been meant by a name that lookup did not find.

use crate::keyword::keyword_near;
use crate::sema::prelude::*;
use crate::token::{Keyword, Punctuator, TokenKind};

/// Words of other languages, and what C++ has for them.
const FOREIGN: &[(&str, &str)] = &[
    ("null", "nullptr"),
    ("Null", "nullptr"),
    ("None", "nullptr"),
    ("True", "true"),
    ("False", "false"),
    ("TRUE", "true"),
    ("FALSE", "false"),
    ("boolean", "bool"),
    ("String", "std::string"),
    ("self", "this"),
    ("elif", "else if"),
    ("Integer", "int"),
];

/// The best known of what C++20 and C++23 added to `std`.
const LATER_LIBRARY: [(&str, &str); 2] = [
    (
        "C++20",
        "bit_cast convertible_to derived_from erase_if floating_point format integral jthread numbers ranges same_as \
         source_location span ssize strong_ordering views",
    ),
    ("C++23", "expected flat_map generator mdspan print println to_underlying"),
];

/// What `-fms-extensions` declares, beside the C functions that end in `_s`.
const VISUAL_CPP: &[&str] = &["_T", "_TCHAR", "TCHAR", "__int32", "__int64", "_countof", "errno_t"];

impl Sema<'_> {
    pub(in crate::sema) fn advice_for_missing(
        &mut self,
        qualifier: Option<Qualifier>,
        name: Name,
        span: Span,
    ) -> Option<String> {
        let (text, key) = (self.show(name), FunctionName::Identifier(name));
        let scopes = self.searched_scopes(qualifier);
        if let Some(Qualifier::Class(class)) = qualifier {
            let arrow = FunctionName::Operator(Operator::Arrow);
            self.self_and_bases(class).into_iter().for_each(|class| self.ask_class_for(class, arrow, span));
        }
        let is_unqualified = qualifier.is_none();
        let may_be_standard =
            matches!(qualifier, None | Some(Qualifier::Namespace(NamespaceId::STD | NamespaceId::GLOBAL)));
        if is_unqualified && self.is_in_dependent_base(&scopes, key, span) {
            return Some(format!("a base that depends on a template parameter is not searched: write 'this->{text}'"));
        }
        if let Some(advice) = scopes.iter().find_map(|&scope| self.why_hidden(scope, name)) {
            return Some(advice);
        }
        if let Some(advice) = self.advice_for_habit(qualifier, name, span) {
            return Some(advice);
        }
        if is_unqualified && self.std_entity(name).is_some() {
            return Some(format!("did you mean 'std::{text}'?"));
        }
        if let Some(advice) = self.declared_elsewhere(qualifier, name) {
            return Some(advice);
        }
        let is_declared_later = scopes
            .iter()
            .any(|&scope| self.scopes[scope].get(key).any(|declared| declared.position != Declared::HIDDEN));
        if is_unqualified && self.is_class_defined_below(name) {
            return Some(format!(
                "'{text}' is defined only further down: move it up, or write 'class {text};' above to \
                 use pointers and references"
            ));
        }
        if is_declared_later || (is_unqualified && self.is_defined_below(name)) {
            return Some(format!("'{text}' is declared only further down: declare it above this line too"));
        }
        if let Some(header) = (self.options.header_providing)(&text).filter(|_| may_be_standard) {
            return Some(format!("the standard '{text}' needs '#include <{header}>'"));
        }
        if qualifier == Some(Qualifier::Namespace(NamespaceId::STD))
            && let Some((standard, _)) = LATER_LIBRARY.iter().find(|(_, names)| names.split(' ').any(|it| it == text))
        {
            return Some(format!("'std::{text}' came with {standard}, and needs its header"));
        }
        let foreign = FOREIGN.iter().find(|&&(word, _)| word == text && is_unqualified).map(|&(_, ours)| ours);
        let keyword = || keyword_near(&text).filter(|_| is_unqualified);
        foreign
            .or_else(|| self.nearest_name(&text, &scopes))
            .or_else(keyword)
            .map(|nearest| format!("did you mean '{nearest}'?"))
    }

    fn advice_for_habit(&self, qualifier: Option<Qualifier>, name: Name, span: Span) -> Option<String> {
        let text = self.program.names.text(name);
        let is_checked_function = text
            .strip_suffix("_s")
            .and_then(self.options.header_providing)
            .is_some_and(|header| header.starts_with('c'));
        match (qualifier, text) {
            (Some(Qualifier::Class(class)), _) if self.points_to_holder_of(class, name) => {
                Some("what it points to has one: use '->' in place of '.'".to_owned())
            }
            (Some(Qualifier::Class(class)), _) => self.advice_for_library_member(class, text),
            (Some(_), _) => None,
            (None, "super" | "base") => {
                let base = self.program[self.class_of(self.context.this?)?].bases.first()?;
                Some(format!("C++ names the base itself: write '{}::' before the member", self.show(base.class)))
            }
            (None, "T") if !self.is_templated() => Some(
                "if it is to be a template's parameter, write 'template <class T>' before the \
                 class or function"
                    .to_owned(),
            ),
            _ if !self.options.ms_extensions && (is_checked_function || VISUAL_CPP.contains(&text)) => {
                Some("it belongs to Visual C++, whose habits -fms-extensions accepts".to_owned())
            }
            _ => {
                let [first, second, _] = self.tokens.own().array_windows().find(|[_, _, token]| token.span == span)?;
                match (first.kind, second.kind) {
                    (TokenKind::Identifier(word), TokenKind::Punctuator(Punctuator::Colon))
                        if self.show(word) == "std" =>
                    {
                        Some(format!("write 'std::{text}', with two colons"))
                    }
                    (TokenKind::Keyword(Keyword::Catch), _) if text.len() <= 3 => Some(format!(
                        "a handler names a type: 'catch (const std::exception &{text})', or 'catch (...)'"
                    )),
                    _ => None,
                }
            }
        }
    }

    /// Whether this is a smart pointer or an iterator whose `->` would find the name.
    fn points_to_holder_of(&self, class: ClassId, name: Name) -> bool {
        let target = |declared: Declared| {
            let Entity::Function(arrow) = declared.entity else { return None };
            self.class_of(self.program.types.pointee(self.program.signature(arrow).result)?)
        };
        let mut targets = self.members_named(class, FunctionName::Operator(Operator::Arrow)).filter_map(target);
        targets.any(|target| {
            !self.program[target].is_complete() || self.has_member_named(target, FunctionName::Identifier(name))
        })
    }

    /// Whether `class name {` follows somewhere.
    pub(super) fn is_class_defined_below(&self, name: Name) -> bool {
        let mut definitions = self.tokens.own().array_windows().filter(|[key, word, next]| {
            matches!(key.kind, TokenKind::Keyword(Keyword::Class | Keyword::Struct))
                && word.kind == TokenKind::Identifier(name)
                && matches!(next.kind, TokenKind::Punctuator(Punctuator::LeftBrace | Punctuator::Colon))
        });
        let is_analysed = |span| {
            self.program.classes.values().any(|class| class.span == span)
                || self.program.templates.values().any(|template| template.span == span)
        };
        definitions.next_back().is_some_and(|[_, word, _]| word.span.is_users() && !is_analysed(word.span))
    }

    fn searched_scopes(&self, qualifier: Option<Qualifier>) -> Vec<ScopeId> {
        let with_bases = |scope: ScopeId| match self.scopes[scope].kind {
            ScopeKind::Class(class) => {
                self.self_and_bases(class).iter().map(|&class| self.classes[class].scope).collect()
            }
            _ => vec![scope],
        };
        match qualifier {
            None => self.scopes.outwards(self.context.scope).flat_map(with_bases).collect(),
            Some(Qualifier::Namespace(namespace)) => vec![self.scopes.of_namespace(namespace)],
            Some(Qualifier::Class(class)) => with_bases(self.classes[class].scope),
            Some(Qualifier::Enum(id)) => vec![self.scopes.enums[id]],
            Some(Qualifier::Dependent(_)) => Vec::new(),
        }
    }

    fn is_in_dependent_base(&mut self, scopes: &[ScopeId], name: FunctionName, span: Span) -> bool {
        scopes.iter().any(|&scope| match self.scopes[scope].kind {
            ScopeKind::Class(class) if self.is_pattern(class) => self.may_inherit(class, name, span),
            ScopeKind::Class(class) => self
                .silently(|sema| sema.lookup_member(class, name, Filter::Any, span))
                .is_ok_and(|found| !found.is_empty()),
            _ => false,
        })
    }

    /// The name exists, in a scope of the user's that was not searched.
    fn declared_elsewhere(&self, qualifier: Option<Qualifier>, name: Name) -> Option<String> {
        let (text, key) = (self.show(name), FunctionName::Identifier(name));
        let is_users = |declared: &Declared| self.entity_span(declared.entity).is_users();
        let mut holders = self.scopes.all().filter_map(|scope| Some((scope, scope.get(key).find(is_users)?)));
        holders.find_map(|(scope, declared)| match (qualifier, scope.kind, declared.entity) {
            (Some(Qualifier::Class(base)), ScopeKind::Class(class), _) if self.is_base_of(base, class) => {
                let (base, class) = (self.show(base), self.show(class));
                Some(format!(
                    "the derived '{class}' has it, but here the object is known only as a '{base}': declare \
                              it there, or use 'dynamic_cast'"
                ))
            }
            (Some(_), ..) => None,
            (None, ScopeKind::Block, _) if scope.owner == self.owner() => {
                Some(format!("an earlier '{text}' ended with its block or loop: declare it before that"))
            }
            (None, ScopeKind::Class(class), _) if self.resembles_method_of(class) => Some(format!(
                "'{text}' is a member of '{0}': to define a member function, write '{0}::' before its name",
                self.show(class)
            )),
            (
                None,
                ScopeKind::Class(class),
                Entity::Tag(_) | Entity::Alias(_) | Entity::Enumerator(..) | Entity::Variable(_),
            ) if self.program[class].name != name => Some(format!("did you mean '{}::{text}'?", self.show(class))),
            (None, ScopeKind::Enum, Entity::Enumerator(id, _)) => {
                Some(format!("did you mean '{}::{text}'?", self.show(self.program[id].ty)))
            }
            (None, ScopeKind::Namespace(_), _)
                if declared.position <= self.context.position && scope.parent.is_some() =>
            {
                Some(format!("did you mean '{}::{text}'?", self.program.owner_text(scope.owner)))
            }
            _ => None,
        })
    }

    /// Whether the present function has the name of one that the class declares.
    fn resembles_method_of(&self, class: ClassId) -> bool {
        let Owner::Function(function) = self.owner() else { return false };
        self.program[function].class().is_none()
            && self.scopes[self.classes[class].scope].get(self.program[function].name).next().is_some()
    }

    /// Whether `name(...) {` follows somewhere.
    fn is_defined_below(&self, name: Name) -> bool {
        let is_at = |index: usize, punctuator| self.tokens.get(index).kind == TokenKind::Punctuator(punctuator);
        (self.context.position as usize..self.tokens.len()).any(|index| {
            self.tokens.kind(index) == TokenKind::Identifier(name)
                && is_at(index + 1, Punctuator::LeftParen)
                && is_at(self.tokens.matching(index + 1) + 1, Punctuator::LeftBrace)
        })
    }

    fn nearest_name(&self, text: &str, scopes: &[ScopeId]) -> Option<&str> {
        let nominated = scopes.iter().flat_map(|&scope| &self.scopes[scope].directives);
        let scopes =
            scopes.iter().copied().chain(nominated.map(|directive| self.scopes.of_namespace(directive.namespace)));
        let declared = |scope| {
            let class = if let ScopeKind::Class(class) = self.scopes[scope].kind { Some(class) } else { None };
            let filed = class.into_iter().flat_map(|class| self.classes[class].filed.names());
            let sound = self.scopes[scope].all().filter(|(_, declared)| declared.entity != Entity::Poisoned);
            let names = sound.map(|(name, _)| name).chain(filed);
            names.filter_map(|name| if let FunctionName::Identifier(name) = name { Some(name) } else { None })
        };
        let scopes: Vec<_> = scopes.collect();
        let names = scopes.iter().flat_map(|&scope| declared(scope)).chain(self.index.names_in(&scopes));
        let names = names.map(|name| self.program.names.text(name));
        Self::nearest(text, names)
    }

    /// The name that `text` is most likely a misspelling of.
    pub(in crate::sema) fn nearest<'n>(text: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
        crate::misspelling::nearest(text, names.filter(|&name| name != text), |_| text.len() / 3)
    }
}
