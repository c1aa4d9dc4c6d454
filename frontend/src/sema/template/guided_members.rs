//! The members of a class template, as the guide that is made from a constructor sees them [over.match.class.deduct].
//!
//! A typedef stands for its type, so that arguments can be deduced through it. Any other member belongs to the
//! instance, which is needed only if the constructor names such a one.

use super::Syntax;
use crate::sema::prelude::*;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::{DeclarationKind, TypeSpecifier};

impl<'a> Sema<'a> {
    /// Enters a member into the scope when lookup first asks for it, at `position`.
    pub(in crate::sema) fn enter_guided_member(
        &mut self,
        scope: ScopeId,
        instance: Instance,
        name: FunctionName,
        position: u32,
    ) {
        let (FunctionName::Identifier(identifier), Some(pattern)) =
            (name, self.templates[instance.template].guides.pattern)
        else {
            return;
        };
        if self.scopes[scope].get(name).next().is_some() {
            return;
        }
        let Ok(found) = self.silently(|sema| sema.lookup_member(pattern, name, Filter::Any, Span::default())) else {
            return;
        };
        let Some(&declared) = found.members.first() else { return };
        let alias = self.members_of_pattern(pattern).iter().find_map(|member| Self::alias_in(member, identifier));
        let ty = self.class_instance(instance);
        let members = match alias {
            _ if declared.class != Some(pattern) => Ok(found.members.iter().map(|member| member.entity).collect()),
            _ if identifier == self.program[pattern].name => {
                let injected = Declared { class: self.class_of(ty), ..Declared::new(Entity::Tag(ty), 0) };
                return self.scopes[scope].insert(name, injected);
            }
            // Its own definition may name a namesake outside the class.
            Some(Alias { end, .. }) if position < end => return,
            Some(alias) if alias.template.is_none() || !self.program.types.is_dependent(ty) => {
                self.guided_alias(scope, instance, name, alias).map(|entity| vec![entity])
            }
            _ => self.members_of_guided_class(ty, identifier, &found),
        };
        for entity in members.unwrap_or_else(|_| vec![Entity::Poisoned]) {
            self.scopes[scope].insert(name, Declared::new(entity, 0));
        }
    }

    fn guided_alias(
        &mut self,
        scope: ScopeId,
        instance: Instance,
        name: FunctionName,
        alias: Alias<'a>,
    ) -> Result<Entity> {
        let parameters = self.templates[instance.template].definition.ok_or(Failed)?.parameters;
        let arguments = self.program.types[instance.arguments].clone();
        let scope = self.bind_all(parameters, scope, &arguments);
        if let Some((parameters, declaration)) = alias.template {
            let syntax = Syntax { parameters, scope, declaration };
            return Ok(Entity::Template(self.add_template(name, TemplateKind::Alias, syntax, scope, alias.ty.span)));
        }
        let is_pattern = self.program.types.is_dependent_argument(TemplateArgument::Pack(instance.arguments));
        self.substituting(scope, |sema| {
            sema.context.is_pattern = is_pattern;
            sema.type_id(&alias.ty).map(Entity::Alias)
        })
    }

    fn members_of_guided_class(&mut self, parent: Type, name: Name, in_pattern: &Found) -> Result<Vec<Entity>> {
        let key = FunctionName::Identifier(name);
        if let Some(class) = self.class_of(parent) {
            let found = self.lookup_in(Some(Qualifier::Class(class)), key, 0, Filter::Any, Span::default())?;
            return Ok(found.members.iter().map(|member| member.entity).collect());
        }
        Ok(vec![match self.name_class(in_pattern) {
            NameClass::Type => Entity::Alias(self.dependent(Dependent::Member { parent, name, arguments: None })),
            class => {
                let symbolic =
                    Symbolic::Name { qualifier: Some(SymbolicQualifier::Type(parent)), name: key, arguments: None };
                Entity::Argument(TemplateArgument::Symbolic(self.program.types.intern_symbolic(symbolic)), class)
            }
        }])
    }

    /// The typedef or alias template of this name, if the member declares one and defines no type.
    fn alias_in(member: &'a tree::Declaration<'a>, name: Name) -> Option<Alias<'a>> {
        match member.kind {
            DeclarationKind::Alias { name: own, ty, end } if own.name == name => {
                Some(Alias { ty: *ty, end, template: None })
            }
            DeclarationKind::Template { parameters, declaration } => {
                Some(Alias { template: Some((parameters, declaration)), ..Self::alias_in(declaration, name)? })
            }
            DeclarationKind::Simple { specifiers, declarators }
                if specifiers.modifiers.contains(Modifiers::TYPEDEF)
                    && !matches!(specifiers.ty, Some(TypeSpecifier::Class(_) | TypeSpecifier::Enum(_))) =>
            {
                declarators.iter().find_map(|written| {
                    let own = written.declarator.identifier().filter(|own| own.name == name)?;
                    let ty =
                        tree::TypeId { specifiers, derivations: written.declarator.derivations, span: member.span };
                    Some(Alias { ty, end: own.position, template: None })
                })
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Alias<'a> {
    ty: tree::TypeId<'a>,
    /// The token from which its name is declared.
    end: u32,
    template: Option<(&'a [tree::TemplateParameter<'a>], &'a tree::Declaration<'a>)>,
}
