//! Explains a name that lookup did not find, or found twice.

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn reject_missing(
        &mut self,
        qualifier: Option<Qualifier>,
        name: FunctionName,
        span: Span,
    ) -> Failed {
        if let Some(Qualifier::Class(class)) = qualifier
            && self.classes[class].has_errors
        {
            return Failed;
        }
        let failed = self.reject(|sema| sema.missing_name_error(qualifier, name, span));
        if qualifier.is_none() && self.context.errors == Errors::Reported && matches!(self.owner(), Owner::Function(_))
        {
            self.scopes[self.context.scope].insert(name, Declared::new(Entity::Poisoned, 0));
        }
        failed
    }

    fn missing_name_error(&mut self, qualifier: Option<Qualifier>, name: FunctionName, span: Span) -> Diagnostic {
        let text = self.show(name);
        let message = match qualifier {
            None | Some(Qualifier::Namespace(NamespaceId::GLOBAL) | Qualifier::Dependent(_)) => {
                format!("'{text}' is not declared")
            }
            Some(Qualifier::Namespace(namespace)) => {
                format!("namespace '{}' has no member '{text}'", self.program.owner_text(Owner::Namespace(namespace)))
            }
            Some(Qualifier::Class(class)) => format!("'{}' has no member '{text}'", self.show(class)),
            Some(Qualifier::Enum(id)) => format!("'{}' has no enumerator '{text}'", self.show(self.program[id].ty)),
        };
        let diagnostic = Diagnostic::error(span, message);
        match self.advice_for_missing(qualifier, name, span) {
            Some(advice) => diagnostic.help(advice),
            None => diagnostic,
        }
    }

    fn advice_for_missing(&mut self, qualifier: Option<Qualifier>, name: FunctionName, span: Span) -> Option<String> {
        let FunctionName::Identifier(identifier) = name else { return None };
        let text = self.show(name);
        let scopes: Vec<ScopeId> = match qualifier {
            None => self.scopes.outwards(self.context.scope).collect(),
            Some(Qualifier::Namespace(namespace)) => vec![self.scopes.of_namespace(namespace)],
            Some(Qualifier::Class(class)) => {
                self.self_and_bases(class).iter().map(|&class| self.classes[class].scope).collect()
            }
            Some(Qualifier::Enum(id)) => vec![self.scopes.enums[id]],
            Some(Qualifier::Dependent(_)) => return None,
        };
        for &scope in &scopes {
            if let ScopeKind::Class(class) = self.scopes[scope].kind
                && self
                    .silently(|sema| sema.lookup_member(class, name, Filter::Any, span))
                    .is_ok_and(|found| !found.is_empty())
            {
                return Some(format!(
                    "a base that depends on a template parameter is not searched: write 'this->{text}'"
                ));
            }
            if self.scopes[scope].get(name).any(|declared| declared.position != Declared::HIDDEN) {
                return Some(format!("'{text}' is declared only later: move its declaration above this line"));
            }
        }
        if qualifier.is_none() && self.std_entity(identifier).is_some() {
            return Some(format!("did you mean 'std::{text}'?"));
        }
        if let (None | Some(Qualifier::Namespace(NamespaceId::STD | NamespaceId::GLOBAL)), Some(header)) =
            (qualifier, (self.options.header_providing)(&text))
        {
            return Some(format!("the standard '{text}' needs '#include <{header}>'"));
        }
        self.nearest_name(&text, &scopes).map(|nearest| format!("did you mean '{nearest}'?"))
    }

    fn nearest_name(&self, text: &str, scopes: &[ScopeId]) -> Option<&str> {
        let nominated = scopes.iter().flat_map(|&scope| &self.scopes[scope].directives);
        let scopes =
            scopes.iter().copied().chain(nominated.map(|directive| self.scopes.of_namespace(directive.namespace)));
        let names = scopes.flat_map(|scope| self.scopes[scope].all()).filter_map(|(name, declared)| match name {
            FunctionName::Identifier(name) if declared.entity != Entity::Poisoned => {
                Some(self.program.names.text(name))
            }
            _ => None,
        });
        let distance = |name: &str| if name.eq_ignore_ascii_case(text) { 0 } else { strsim::osa_distance(name, text) };
        let (distance, name) = names.map(|name| (distance(name), name)).min_by_key(|&(distance, _)| distance)?;
        (distance <= text.len() / 3).then_some(name)
    }

    pub(super) fn ambiguous_name_error(&self, found: &Found, name: FunctionName, span: Span) -> Diagnostic {
        let text = self.show(name);
        let diagnostic = Diagnostic::error(span, format!("'{text}' is ambiguous"));
        let diagnostic = found.members.iter().take(4).fold(diagnostic, |diagnostic, member| {
            let place = member.class.map_or("this".to_owned(), |class| format!("'{}::{text}'", self.show(class)));
            diagnostic.note(self.entity_span(member.entity), format!("it could be {place}"))
        });
        diagnostic.help("say which one you mean with '::'")
    }

    pub(in crate::sema) fn entity_span(&self, entity: Entity) -> Span {
        match entity {
            Entity::Tag(ty) => match self.kind(ty) {
                TypeKind::Class(class) => self.program[class].span,
                TypeKind::Enum(id) => self.program[id].span,
                _ => Span::default(),
            },
            Entity::Template(template) | Entity::FunctionTemplate(template) => self.program[template].span,
            Entity::Variable(variable) => self.program[variable].span,
            Entity::Field(field) => self.program[field].span,
            Entity::Enumerator(id, _) => self.program[id].span,
            Entity::Function(function) => self.program[function].span,
            _ => Span::default(),
        }
    }
}
