//! Enters a name into its scope, unless it has another meaning there [basic.scope.scope].

use crate::sema::prelude::*;
use crate::syntax::tree::DeclaratorName;

impl<'a> Sema<'a> {
    /// The scope that a declaration here declares into.
    pub(in crate::sema) fn target_scope(&self) -> ScopeId {
        let holds_declarations =
            |&scope: &ScopeId| !matches!(self.scopes[scope].kind, ScopeKind::Bindings | ScopeKind::Prototype);
        self.scopes.outwards(self.context.scope).find(holds_declarations).unwrap_or(self.context.scope)
    }

    /// How a name is entered in a scope: in a class, with the access in force there.
    pub(in crate::sema) fn declared_in(&self, scope: ScopeId, entity: Entity, position: u32) -> Declared {
        match self.scopes[scope].kind {
            ScopeKind::Class(class) => {
                Declared { access: self.classes[class].access, class: Some(class), ..Declared::new(entity, position) }
            }
            _ => Declared::new(entity, position),
        }
    }

    pub(in crate::sema) fn declare_in(&mut self, scope: ScopeId, name: FunctionName, entity: Entity, position: u32) {
        let declared = self.declared_in(scope, entity, position);
        if let (FunctionName::Conversion(_), Some(class)) = (name, declared.class) {
            self.classes[class].conversions.push((name, declared));
        }
        self.note_home(scope, name);
        self.scopes[scope].insert(name, declared);
    }

    /// Makes a name that is declared again visible from `position`, if it was hidden or came later.
    pub(in crate::sema) fn reveal(&mut self, scope: ScopeId, name: FunctionName, entity: Entity, position: u32) {
        match self.scopes[scope].find_mut(name, entity) {
            Some(declared) => declared.position = declared.position.min(position),
            None => self.declare_in(scope, name, entity, position),
        }
    }

    /// Declares a name that can be neither overloaded nor declared again.
    pub(in crate::sema) fn declare_unique(&mut self, name: tree::Identifier, entity: Entity) -> Result<()> {
        let scope = self.target_scope();
        if !self.check_conflict(scope, name, entity)? {
            self.declare_in(scope, FunctionName::Identifier(name.name), entity, name.position);
        }
        Ok(())
    }

    /// Refuses a second meaning of a name in one scope, and tells whether it has this very meaning already.
    pub(in crate::sema) fn check_conflict(
        &mut self,
        scope: ScopeId,
        name: tree::Identifier,
        entity: Entity,
    ) -> Result<bool> {
        self.check_parameter_reuse(name);
        let coexists = |earlier: Entity| match (earlier, entity) {
            (Entity::Poisoned, _) => true,
            (Entity::Tag(_), other) | (other, Entity::Tag(_)) => {
                other.is_function() || matches!(other, Entity::Variable(_) | Entity::Field(_) | Entity::Enumerator(..))
            }
            _ => earlier.is_function() && entity.is_function(),
        };
        self.ask_before_declaring(scope, FunctionName::Identifier(name.name), name.position);
        let conflict =
            self.scopes[scope].get(FunctionName::Identifier(name.name)).find(|earlier| !coexists(earlier.entity));
        let class = if let ScopeKind::Class(class) = self.scopes[scope].kind { Some(class) } else { None };
        match conflict {
            None => {
                // The member is declared even so, which spares further errors.
                let _ = class.map(|class| self.check_unchanged_meaning(class, name));
                Ok(false)
            }
            Some(earlier) if earlier.entity == entity && (class.is_none() || earlier.is_using) => Ok(true),
            Some(earlier) => Err(self.reject_second(self.show(name.name), name.span, self.entity_span(earlier.entity))),
        }
    }

    pub(in crate::sema) fn reject_redefinition(&mut self, span: Span, earlier: Span) -> Failed {
        self.reject_second(self.show(span), span, earlier)
    }

    fn reject_second(&mut self, name: String, span: Span, earlier: Span) -> Failed {
        self.reject(|_| {
            Diagnostic::error(span, format!("'{name}' is already defined"))
                .note(earlier, "the first one is here")
                .help_if_any((name == "_").then(|| "C++26's placeholder variables are not supported".to_owned()))
        })
    }

    /// Keeps a name whose declaration failed from causing further errors.
    pub(in crate::sema) fn poison(&mut self, name: tree::Identifier) {
        let (scope, key) = (self.target_scope(), FunctionName::Identifier(name.name));
        if self.scopes[scope].get(key).next().is_none() {
            self.declare_in(scope, key, Entity::Poisoned, name.position);
        }
    }

    pub(in crate::sema) fn poison_declarator(&mut self, declarator: &tree::Declarator<'a>) {
        match declarator.name {
            DeclaratorName::Path(path) if !path.is_qualified() => {
                path.last_identifier().into_iter().for_each(|name| self.poison(name))
            }
            DeclaratorName::Bindings(names) => names.iter().for_each(|&name| self.poison(name)),
            DeclaratorName::Path(_) | DeclaratorName::Abstract => {}
        }
    }
}
