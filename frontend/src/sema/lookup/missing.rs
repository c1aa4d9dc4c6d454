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
        let advice = if let FunctionName::Identifier(name) = name {
            self.advice_for_missing(qualifier, name, span)
        } else {
            None
        };
        Diagnostic::error(span, message).help_if_any(advice)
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
