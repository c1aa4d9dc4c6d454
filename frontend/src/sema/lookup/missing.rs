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
        if qualifier.is_none() && self.reports.excused_names.contains(&name) {
            return Failed;
        }
        let failed = self.reject(|sema| sema.missing_name_error(qualifier, name, span));
        if qualifier.is_none() && self.context.errors == Errors::Reported {
            match self.owner() {
                Owner::Function(_) => self.scopes[self.context.scope].insert(name, Declared::new(Entity::Poisoned, 0)),
                Owner::Class(_) | Owner::Namespace(_) => _ = self.reports.excused_names.insert(name),
            }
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
            let owner = match member.entity {
                _ if let Some(class) = member.class => Some(Owner::Class(class)),
                Entity::Variable(variable) => Some(self.program[variable].owner),
                Entity::Function(function) => Some(self.program[function].owner),
                Entity::Template(template) | Entity::FunctionTemplate(template) => Some(self.program[template].owner),
                Entity::Tag(ty) => self.class_of(ty).map(|class| self.program[class].owner),
                _ => None,
            };
            let place = owner.map_or("this".to_owned(), |owner| {
                format!("'{}::{text}'", self.program.owner_text(owner).trim_start_matches(':'))
            });
            diagnostic.note(self.entity_span(member.entity), format!("it could be {place}"))
        });
        let is_standard = |member: &Declared| member.class.is_none() && self.entity_span(member.entity).is_system();
        diagnostic.help(match found.members.iter().any(is_standard) {
            true => "'using namespace std' brings in the library's: rename yours, or say which one you mean with '::'",
            false => "say which one you mean with '::'",
        })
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
