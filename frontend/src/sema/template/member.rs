//! Members of class templates that are defined outside the class [temp.mem.func].
//!
//! Such a definition is only filed by name. When an instance needs the member, each one filed under that name is
//! analysed with the instance's arguments, to see whether it is the one.

use super::Syntax;
use crate::sema::context::Context;
use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::syntax::tree::Definition;

#[derive(Clone)]
pub(super) struct OutOfLine<'a> {
    /// The parameters of each enclosing class template, then those of the member if it is a template itself.
    pub heads: Vec<&'a [tree::TemplateParameter<'a>]>,
    pub name: &'a tree::Path<'a>,
    pub declaration: TokenRange,
    /// Where it stands.
    pub namespace: ScopeId,
}

/// The name under which a conversion function is filed, whatever its type.
const ANY_CONVERSION: FunctionName = FunctionName::Conversion(Type::VOID);

impl<'a> Sema<'a> {
    pub(super) fn declare_out_of_line(&mut self, member: OutOfLine<'a>) -> Result<()> {
        let path = member.name;
        let Some(&tree::Segment { id: tree::Id::Identifier(class), .. }) = path.qualifiers.last() else {
            return Err(Failed);
        };
        let name = match path.last.id {
            tree::Id::Identifier(name) if name == class => FunctionName::Constructor,
            tree::Id::Conversion(_) => ANY_CONVERSION,
            id => self.function_name(id, path.span)?,
        };
        self.schedule_out_of_line(member.clone());
        self.instances.qualifiers.insert(class);
        self.instances.members.entry((class, name)).or_default().push(member);
        Ok(())
    }

    /// Offers each definition of `name` in this very class to `take`, until it accepts one.
    fn find_out_of_line(
        &mut self,
        class: ClassId,
        name: FunctionName,
        mut take: impl FnMut(&mut Self, Syntax<'a>) -> Result<bool>,
    ) -> Result<()> {
        self.ask_for_member(class, name);
        if let Class { owner: Owner::Class(outer), span, .. } = self.program[class] {
            let qualifies = |sema: &Self, alias| matches!(alias, FunctionName::Identifier(it) if sema.instances.qualifiers.contains(&it));
            self.ask_class_for_all(outer, qualifies, span);
        }
        let definitions = self.filed_definitions(class, name);
        if definitions.is_empty() {
            return Ok(());
        }
        let outwards = std::iter::successors(Some(class), |&class| {
            if let Owner::Class(outer) = self.program[class].owner { Some(outer) } else { None }
        });
        let mut levels: Vec<_> = outwards
            .filter_map(|class| self.classes[class].bindings)
            .map(|bindings| self.program.types[bindings].clone())
            .collect();
        levels.reverse();
        for OutOfLine { heads, name, declaration, namespace } in definitions {
            let Some((outer, own @ ([] | [_]))) = heads.split_at_checked(levels.len()) else { continue };
            if outer.iter().zip(&levels).any(|(head, arguments)| head.len() != arguments.len()) {
                continue;
            }
            let bind = |sema: &mut Self, within: ScopeId| {
                outer.iter().zip(&levels).fold(within, |scope, (head, arguments)| sema.bind_all(head, scope, arguments))
            };
            // The class is named from where the definition stands, and all else from within the class.
            let written = bind(self, namespace);
            if !self.apart(written, self.context.point, |sema| sema.is_qualified_by(name, class)) {
                continue;
            }
            // A partial specialization may differ from its template in nothing but its constraints.
            if let ([only], Some(_)) = (outer, self.program[class].instance)
                && self.spelled_head(only, namespace)
                    != self.constraints.chosen_heads.get(&class).cloned().unwrap_or_default()
            {
                continue;
            }
            let scope = bind(self, self.classes[class].scope);
            let parameters = own.first().copied().unwrap_or_default();
            let is_taken = self.apart(scope, self.context.point, |sema| {
                let syntax = sema.parse_out_of_line(parameters, declaration, name.span)?;
                take(sema, syntax)
            })?;
            if is_taken {
                break;
            }
        }
        Ok(())
    }

    /// The definitions of a member under its class's name, and under the typedefs that stand beside a nested class.
    fn filed_definitions(&self, class: ClassId, name: FunctionName) -> Vec<OutOfLine<'a>> {
        let Class { name: own, owner, ty, .. } = self.program[class];
        let name = if let FunctionName::Conversion(_) = name { ANY_CONVERSION } else { name };
        let filed = |key| self.instances.members.get(&key).into_iter().flatten().cloned();
        let mut definitions: Vec<_> = filed((own, name)).collect();
        if let Owner::Class(outer) = owner {
            let name = if name == FunctionName::Constructor { FunctionName::Identifier(own) } else { name };
            for (alias, declared) in self.scopes[self.classes[outer].scope].all() {
                if let (FunctionName::Identifier(alias), true) = (alias, declared.entity == Entity::Alias(ty)) {
                    definitions.extend(filed((alias, name)));
                }
            }
        }
        definitions
    }

    fn is_qualified_by(&mut self, name: &tree::Path<'a>, class: ClassId) -> bool {
        let mut qualifier = name.is_global.then_some(Qualifier::Namespace(NamespaceId::GLOBAL));
        for segment in name.qualifiers.chunks(1) {
            // Another template may have a nested class of this name, and must not be instantiated to find that out.
            if matches!(qualifier, Some(Qualifier::Class(outer)) if !self.program[outer].is_complete() && !self.classes[outer].is_being_defined)
            {
                return false;
            }
            let resolve = |sema: &mut Self| sema.resolve_segments(qualifier, segment, name.position);
            let Ok(inner) = self.silently(|sema| sema.without_access_checks(resolve)) else { return false };
            qualifier = inner;
        }
        qualifier == Some(Qualifier::Class(class))
    }

    /// Parses a member where its class's parameters are bound, and its own are open.
    pub(super) fn parse_out_of_line(
        &mut self,
        parameters: &'a [tree::TemplateParameter<'a>],
        mut tokens: TokenRange,
        span: Span,
    ) -> Result<Syntax<'a>> {
        let unparsed = self.arena.alloc(tree::Declaration { kind: tree::DeclarationKind::Empty, span });
        let syntax = Syntax { parameters, scope: self.context.scope, declaration: unparsed };
        let open = self.bind_open(syntax)?;
        let enter = |context: &mut Context| (context.scope, context.is_pattern) = (open.scope, open.is_dependent);
        let declaration = self.with(enter, |sema| sema.parse_declaration(&mut tokens, None))?;
        Ok(match self.as_abbreviated_template(declaration).map(|template| template.kind) {
            Some(tree::DeclarationKind::Template { parameters: invented, declaration }) => Syntax {
                parameters: self.arena.alloc_slice_copy(&[parameters, invented].concat()),
                declaration,
                ..syntax
            },
            _ => Syntax { declaration, ..syntax },
        })
    }

    pub(super) fn find_member_function_definition(&mut self, function: FunctionId) -> Result<()> {
        let Function { name, ty, owner: Owner::Class(class), .. } = self.program[function] else { return Ok(()) };
        self.find_out_of_line(class, name, |sema, syntax| {
            let (Some((specifiers, declarator, Some(definition))), []) = (syntax.function(), syntax.parameters) else {
                return Ok(false);
            };
            let base = sema.base_type(specifiers, declarator)?;
            let head = sema.function_head(specifiers, declarator, base)?;
            if head.name != name
                || !sema.has_same_parameters(head.ty, ty)
                || !sema.has_same_constraint(function, &head.prototype)
            {
                let scope = sema.classes[class].scope;
                sema.ask_scope_for(scope, head.name, head.span);
                if sema.matching_function(scope, &head).is_none() {
                    return Err(sema.reject_unmatched(scope, &head));
                }
                return Ok(false);
            }
            sema.merge_declaration(function, &head)?;
            sema.program[function].span = head.span;
            sema.functions[function].source = if let Definition::Body(range) = definition {
                Source::Tokens(range, head.prototype)
            } else {
                Source::Defaulted
            };
            Ok(true)
        })
    }

    pub(super) fn find_member_template_definition(&mut self, template: TemplateId) -> Result<()> {
        let Template { name, kind, owner: Owner::Class(class), .. } = self.program[template] else { return Ok(()) };
        self.find_out_of_line(class, name, |sema, syntax| {
            let is_match = !syntax.parameters.is_empty()
                && match (kind, syntax.path().is_some_and(|path| path.last.arguments.is_some())) {
                    (TemplateKind::Function, _) => {
                        let (own, declared) = (sema.silently(|sema| sema.pattern_of(syntax)), sema.pattern(template)?);
                        own.is_ok_and(|own| sema.is_same_pattern(&own, &declared))
                    }
                    (_, is_partial) => !is_partial,
                };
            if is_match {
                sema.templates[template].definition = Some(syntax);
            }
            Ok(is_match)
        })
    }

    /// Adds the partial specializations of a member template that stand outside its class.
    pub(super) fn find_member_partials(&mut self, template: TemplateId) -> Result<()> {
        let Template { name, owner: Owner::Class(class), .. } = self.program[template] else { return Ok(()) };
        if std::mem::replace(&mut self.templates[template].has_sought_partials, true) {
            return Ok(());
        }
        self.find_out_of_line(class, name, |sema, syntax| {
            if syntax.path().is_some_and(|path| path.last.arguments.is_some()) {
                sema.add_partial(template, syntax)?;
            }
            Ok(false)
        })
    }

    pub(in crate::sema) fn find_member_enum_definition(&mut self, id: EnumId) -> Result<()> {
        let Enum { name, owner: Owner::Class(class), ref enumerators, .. } = self.program[id] else { return Ok(()) };
        if !enumerators.is_empty() {
            return Ok(());
        }
        self.find_out_of_line(class, FunctionName::Identifier(name), |sema, syntax| {
            sema.declaration(syntax.declaration).map(|()| true)
        })
    }

    pub(super) fn find_member_class_definition(&mut self, class: ClassId) -> Result<()> {
        let Class { name, owner: Owner::Class(outer), .. } = self.program[class] else { return Ok(()) };
        self.find_out_of_line(outer, FunctionName::Identifier(name), |sema, syntax| match syntax.class() {
            Some(specifier) => sema.define_class_within(class, specifier, syntax.scope).map(|()| true),
            None => Ok(false),
        })
    }

    pub(in crate::sema) fn define_member_variable_from_template(&mut self, variable: VariableId) -> Result<()> {
        let Variable {
            name,
            owner: Owner::Class(class),
            instantiation: Instantiation::Implicit | Instantiation::Explicit,
            ..
        } = self.program[variable]
        else {
            return Ok(());
        };
        self.find_out_of_line(class, FunctionName::Identifier(name), |sema, syntax| {
            let Some((specifiers, written)) = syntax.variable() else { return Ok(false) };
            let (base, name) = (sema.specified_type(specifiers)?, written.declarator.identifier().ok_or(Failed)?);
            sema.define_qualified_variable(specifiers, written, base, name).map(|()| true)
        })
    }
}
