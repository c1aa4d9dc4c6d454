//! Namespaces and `using` [basic.namespace].

use crate::sema::prelude::*;
use crate::sema::scope::Directive;

impl<'a> Sema<'a> {
    pub(super) fn namespace_definition(
        &mut self,
        names: &[(tree::Identifier, bool)],
        attributes: &[tree::Attribute<'a>],
        body: TokenRange,
    ) -> Result<()> {
        let span = names[0].0.span;
        let Owner::Namespace(mut namespace) = self.owner() else {
            fail!(self, span, "a namespace can be defined only inside another namespace");
        };
        for &(mut name, mut is_inline) in names {
            // What an interface has in an unnamed namespace is one entity for all that import it.
            if name.name == Name::EMPTY && self.is_importable(span) {
                (name.name, is_inline) = (self.intern("__unnamed"), true);
            }
            namespace = self.open_namespace(namespace, name, is_inline)?;
        }
        for attribute in attributes.iter().filter(|_| span.is_users()) {
            if let tree::Attribute::Visibility(name) = attribute {
                let (setting, brace) = (self.string_text(name), self.tokens.get(body.end as usize).span);
                self.program.sources.add_visibility(setting, span, brace);
            }
        }
        let attributes = self.attributes(&[attributes])?;
        if !attributes.abi_tags.is_empty() {
            self.program[namespace].abi_tags = attributes.abi_tags;
        }
        self.in_scope(self.scopes.of_namespace(namespace), |sema| sema.declarations(body));
        Ok(())
    }

    fn open_namespace(&mut self, parent: NamespaceId, name: tree::Identifier, is_inline: bool) -> Result<NamespaceId> {
        let (outer, key) = (self.scopes.of_namespace(parent), FunctionName::Identifier(name.name));
        for holder in self.inline_set(parent) {
            let earlier = self.scopes[self.scopes.of_namespace(holder)].get(key).next();
            if let Some(Declared { entity: Entity::Namespace(known), .. }) = earlier {
                if (self.program[known].name, self.program[known].parent) != (name.name, Some(holder)) {
                    fail!(
                        self,
                        name.span,
                        "'{}' is only an alias: a namespace is reopened by its own name",
                        self.show(name.name)
                    );
                }
                if is_inline && !self.program[known].is_inline {
                    fail!(self, name.span, "a namespace is 'inline' from its first definition, or not at all");
                }
                return Ok(known);
            }
        }
        let namespace = self.program.namespaces.push(Namespace {
            name: name.name,
            parent: Some(parent),
            is_inline,
            abi_tags: Vec::new(),
        });
        self.scopes.add(ScopeKind::Namespace(namespace), outer);
        self.in_scope(outer, |sema| sema.declare_unique(name, Entity::Namespace(namespace)))?;
        if is_inline || name.name == Name::EMPTY {
            self.add_directive(outer, Directive { namespace, position: 0 });
        }
        Ok(namespace)
    }

    pub(super) fn using_directive(&mut self, path: &tree::Path<'a>) -> Result<()> {
        if let ScopeKind::Class(_) = self.scopes[self.context.scope].kind {
            fail!(self, path.span, "'using namespace' cannot stand in a class");
        }
        let namespace = self.resolve_namespace(path)?;
        self.add_directive(self.context.scope, Directive { namespace, position: path.position });
        Ok(())
    }

    /// [enum.udecl]
    pub(super) fn using_enum(&mut self, path: &tree::Path<'a>) -> Result<()> {
        let ty = self.named_type(path, Filter::Scopes)?;
        let TypeKind::Enum(id) = self.kind(ty) else {
            fail!(self, path.span, "'using enum' needs an enumeration, not '{}'", self.show(ty))
        };
        self.find_member_enum_definition(id)?;
        (0..).zip(self.program[id].enumerators.clone()).try_for_each(|(index, (name, _))| {
            self.declare_unique(
                tree::Identifier { name, position: path.position, span: path.span },
                Entity::Enumerator(id, index),
            )
        })
    }

    pub(super) fn using_declaration(&mut self, declarator: &tree::UsingDeclarator<'a>) -> Result<()> {
        let path = declarator.name;
        if declarator.is_expansion {
            return self.expand(path.span, |sema| sema.bring_in(path)).map(drop);
        }
        self.bring_in(path).inspect_err(|_| path.last_identifier().into_iter().for_each(|name| self.poison(name)))
    }

    fn bring_in(&mut self, path: &tree::Path<'a>) -> Result<()> {
        let (qualifier, scope) = (self.resolve_qualifier(path)?, self.context.scope);
        match (self.scopes[scope].kind, qualifier) {
            (_, None) => fail!(self, path.span, "'using' needs a qualified name, such as 'std::string'"),
            _ if path.last.arguments.is_some() && !matches!(self.owner(), Owner::Class(_)) => {
                fail!(self, path.span, "'using' brings in a whole template, so it takes no template arguments")
            }
            (ScopeKind::Class(_), Some(Qualifier::Dependent(parent))) => return self.bring_in_unresolved(parent, path),
            (ScopeKind::Class(class), Some(Qualifier::Class(base)))
                if self.classes[class].has_unknown_bases() && self.names_constructor(path, base) =>
            {
                return Ok(());
            }
            (ScopeKind::Class(class), Some(Qualifier::Class(base))) => {
                if !self.is_base_of(base, class) && !self.classes[class].has_unknown_bases() {
                    fail!(self, path.span, "'{}' is not a base of '{}'", self.show(base), self.show(class));
                }
                let name = self.function_name(path.last.id, path.span)?;
                if !self.declarations.used_members.insert((class, base, name)) && !self.is_templated() {
                    fail!(self, path.span, "the class has already brought in '{}'", self.show(path.span));
                }
                if self.names_constructor(path, base) {
                    if self.program[class].bases.iter().all(|direct| direct.class != base) {
                        fail!(self, path.span, "constructors are inherited only from a direct base");
                    }
                    self.classes[class].inherits_constructors_of.push(base);
                    return Ok(());
                }
            }
            (_, Some(Qualifier::Enum(_))) if self.options.standard >= 2020 => {}
            (ScopeKind::Class(_), _) => fail!(self, path.span, "in a class, 'using' can only name a member of a base"),
            (_, Some(Qualifier::Class(_) | Qualifier::Dependent(_))) => {
                fail!(self, path.span, "a member of a class cannot be brought into this scope")
            }
            _ => {}
        }
        let name = self.function_name(path.last.id, path.span)?;
        let found = self.find(qualifier, &path.last, path.position, Filter::Any)?;
        if let ScopeKind::Class(class) = self.scopes[scope].kind {
            self.program.using_declarations.insert((class, name));
        }
        let mut members = found.members.to_vec();
        // `using ::stat;` brings the struct along with the function that hides it.
        if !self.names_type(&found) && found.naming_class.is_none() {
            members.extend(self.lookup_in(qualifier, name, path.position, Filter::Scopes, path.span)?.members);
        }
        for member in members {
            self.check_access(member, found.naming_class, None, path.span)?;
            self.check_brought_in(member.entity, path)?;

            if self.scopes[scope].find_mut(name, member.entity).is_none() {
                self.declare_in(scope, name, member.entity, path.position);
                self.scopes[scope]
                    .find_mut(name, member.entity)
                    .into_iter()
                    .for_each(|declared| (declared.is_using, declared.align_shift) = (true, member.align_shift));
            }
        }
        Ok(())
    }

    /// [namespace.udecl]
    fn check_brought_in(&mut self, entity: Entity, path: &tree::Path<'a>) -> Result<()> {
        match (entity, path.last_identifier()) {
            (Entity::Namespace(_), _) => {
                let name = self.show(path.span);
                fail!(self, path.span, "'{name}' is a namespace: write 'using namespace {name}'")
            }
            (Entity::Variable(_) | Entity::Field(_) | Entity::Enumerator(..), Some(name)) => {
                self.check_conflict(self.context.scope, name, entity).map(drop)
            }
            (Entity::Tag(ty), Some(name))
                if let Some(own) = self.tag_in(self.context.scope, name.name)
                    && own != ty
                    && path.span.is_users()
                    && !matches!(self.owner(), Owner::Class(_)) =>
            {
                Err(self.reject_redefinition(name.span, self.entity_span(Entity::Tag(own))))
            }
            (Entity::Function(function), _)
                if self.scopes[self.context.scope].owner != self.program[function].owner =>
            {
                let Function { name, ty, .. } = self.program[function];
                self.check_function_clash(self.context.scope, name, ty, path.span, false)
            }
            _ => Ok(()),
        }
    }

    /// Whether the name is `Base::Base`, by whatever name the base goes [class.qual].
    pub(in crate::sema) fn names_constructor(&self, path: &tree::Path<'a>, class: ClassId) -> bool {
        let (tree::Id::Identifier(name), Some(qualifier)) = (path.last.id, path.qualifiers.last()) else {
            return false;
        };
        name == self.program[class].name || matches!(qualifier.id, tree::Id::Identifier(same) if same == name)
    }
}
