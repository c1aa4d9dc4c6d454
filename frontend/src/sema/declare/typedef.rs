//! Typedef names and alias declarations [dcl.typedef].

use super::Counted;
use super::modifiers::Declaring;
use crate::sema::prelude::*;
use crate::syntax::tree::TypeSpecifier;

impl<'a> Sema<'a> {
    pub(super) fn typedef(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        base: Type,
    ) -> Result<()> {
        let Some(name) = declarator.identifier() else { fail!(self, declarator.span, "a typedef needs a name") };
        self.check_modifiers(specifiers, Declaring::Typedef)?;
        let attributes = self.attributes(&[specifiers.attributes, declarator.attributes])?;
        let base = self.declared_base(base, declarator, attributes.mode)?;
        let ty = match self.owner() {
            Owner::Function(_) => self.derive_local(base, declarator, name)?,
            Owner::Namespace(_) | Owner::Class(_) => self.derive(base, declarator.derivations, declarator.span)?.ty,
        };
        self.refuse_placeholder(ty, declarator.span)?;
        // The first typedef of an unnamed type names it for linkage [dcl.typedef].
        match (specifiers.ty, self.kind(ty)) {
            (Some(TypeSpecifier::Class(_)), TypeKind::Class(class)) if self.program[class].name == Name::EMPTY => {
                (self.program[class].name, self.program[class].discriminator) =
                    (name.name, self.count(Counted::Type(name.name)));
                if let (Some(align), Some(layout)) = (attributes.align, &mut self.program[class].layout) {
                    layout.align = layout.align.max(align);
                }
            }
            (Some(TypeSpecifier::Enum(_)), TypeKind::Enum(id)) if self.program[id].name == Name::EMPTY => {
                (self.program[id].name, self.program[id].discriminator) =
                    (name.name, self.count(Counted::Type(name.name)));
            }
            _ => {}
        }
        self.note_aliasing(ty, specifiers.attributes);
        self.note_aliasing(ty, declarator.attributes);
        let align = attributes.align.or(self.typedef_align(specifiers, declarator.derivations));
        self.keep_written_typedef(name, specifiers, declarator.derivations);
        self.declare_alias(name, ty)?;
        self.set_typedef_align(name.name, ty, align);
        Ok(())
    }

    pub(super) fn declare_alias(&mut self, name: tree::Identifier, ty: Type) -> Result<()> {
        let scope = &self.scopes[self.target_scope()];
        let mut earlier = scope.get(FunctionName::Identifier(name.name));
        let may_repeat = !matches!(scope.kind, ScopeKind::Class(_)) || self.options.ms_extensions;
        if earlier
            .any(|declared| declared.entity == Entity::Tag(ty) || (declared.entity == Entity::Alias(ty) && may_repeat))
        {
            return Ok(());
        }
        drop(earlier);
        let owner = match scope.kind {
            ScopeKind::Namespace(namespace) => Some(Owner::Namespace(namespace)),
            ScopeKind::Class(class) => Some(Owner::Class(class)),
            _ => None,
        };
        if let (Some(owner), Some(class)) = (owner, self.program.types.class(ty)) {
            self.program.class_aliases.push((owner, name.name, class));
        }
        self.declare_unique(name, Entity::Alias(ty))
    }

    /// A base that such a typedef names is not dependent, so unqualified lookup searches it [temp.dep].
    pub(super) fn noting_invariance(
        &mut self,
        names: impl IntoIterator<Item = tree::Identifier>,
        declare: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (outcome, observed) = self.observe(declare);
        if self.is_templated() && !observed.uses_template_parameter {
            let scope = self.target_scope();
            for name in names.into_iter().map(|name| FunctionName::Identifier(name.name)) {
                let entity = self.scopes[scope]
                    .get(name)
                    .map(|declared| declared.entity)
                    .find(|entity| matches!(entity, Entity::Alias(_)));
                entity
                    .and_then(|entity| self.scopes[scope].find_mut(name, entity))
                    .into_iter()
                    .for_each(|alias| alias.is_invariant = true);
            }
        }
        outcome
    }
}
