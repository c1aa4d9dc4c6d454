//! Class template argument deduction: each constructor and deduction guide is a function template whose result is
//! the deduced class [over.match.class.deduct].

use std::cmp::Ordering;

use super::{Role, Syntax};
use crate::sema::declare::function::Head;
use crate::sema::overload::{Request, Resolution};
use crate::sema::prelude::*;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::DeclarationKind;
use crate::token::TokenKind;

#[derive(Default)]
pub(super) struct Guides {
    templates: Vec<TemplateId>,
    includes_constructors: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    class: TemplateId,
    /// How many of the parameters, at the front, are the class's. None are in a guide that the user wrote.
    pub class_parameters: usize,
    /// The class's own typedefs, which a constructor's parameters may use.
    aliases: &'a [&'a tree::Declaration<'a>],
    /// The class's nested types and static members that the constructor names, each with what it is.
    members: &'a [(Name, NameClass)],
}

/// What the guides need of a class template's members.
#[derive(Default)]
struct Survey<'a> {
    /// Each with its tokens, but for those of its body.
    constructors: Vec<(Syntax<'a>, std::ops::Range<usize>)>,
    aliases: Vec<&'a tree::Declaration<'a>>,
    members: Vec<(Name, NameClass)>,
}

impl<'a> Sema<'a> {
    /// The class template that a declaration is a deduction guide for, if it is one.
    pub(in crate::sema) fn guided_template(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
    ) -> Option<TemplateId> {
        let (None, tree::DeclaratorName::Path(path), [tree::Derivation::Function(suffix)]) =
            (specifiers.ty, declarator.name, declarator.derivations)
        else {
            return None;
        };
        suffix.trailing_return?;
        match self.silently(|sema| sema.lookup_path(path, Filter::Any)).ok()?.entity()? {
            Entity::Template(template) => Some(template),
            _ => None,
        }
    }

    pub(in crate::sema) fn declare_deduction_guide(
        &mut self,
        class: TemplateId,
        parameters: &'a [tree::TemplateParameter<'a>],
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
    ) -> Result<()> {
        let declarators =
            self.arena.alloc([tree::InitDeclarator { declarator: *declarator, bit_width: None, initializer: None }]);
        let declaration = self.arena.alloc(tree::Declaration {
            kind: DeclarationKind::Simple { specifiers: *specifiers, declarators },
            span: declarator.span,
        });
        self.add_guide(
            Syntax { parameters, scope: self.context.scope, declaration },
            Guide { class, class_parameters: 0, aliases: &[], members: &[] },
        );
        Ok(())
    }

    fn add_guide(&mut self, syntax: Syntax<'a>, guide: Guide<'a>) {
        let namespace = self.scopes.namespace_around(syntax.scope);
        let template = self.add_template(
            self.program[guide.class].name,
            TemplateKind::Function,
            syntax,
            namespace,
            syntax.declaration.span,
        );
        self.templates[template].role = Role::Guide(guide);
        self.templates[guide.class].guides.templates.push(template);
    }

    fn add_constructor_guides(&mut self, class: TemplateId) -> Result<()> {
        let Some(syntax) = self.templates[class].definition else { return Ok(()) };
        if std::mem::replace(&mut self.templates[class].guides.includes_constructors, true) {
            return Ok(());
        }
        let guide = Guide { class, class_parameters: syntax.parameters.len(), aliases: &[], members: &[] };
        let bindings = self.bind_open(syntax)?;
        let survey = self.apart(bindings.scope, self.context.point, |sema| {
            (sema.context.is_pattern, sema.context.errors) = (true, Errors::Silent);
            sema.enter_guide_scope(guide, &bindings.arguments)?;
            sema.survey_members(class, syntax)
        })?;
        let declarations = &self.templates[class].declarations;
        let with_default = |(index, own): (usize, &tree::TemplateParameter<'a>)| tree::TemplateParameter {
            default: declarations.iter().find_map(|each| each.parameters[index].default),
            ..*own
        };
        let class_parameters: Vec<_> = syntax.parameters.iter().enumerate().map(with_default).collect();
        let aliases = &*self.arena.alloc_slice_copy(&survey.aliases);
        for (constructor, tokens) in survey.constructors {
            let is_named =
                |name| self.tokens.range(tokens.clone()).any(|token| token.kind == TokenKind::Identifier(name));
            let named: Vec<_> = survey.members.iter().copied().filter(|&(name, _)| is_named(name)).collect();
            let members = self.arena.alloc_slice_copy(&named);
            let parameters = self.arena.alloc_slice_copy(&[&class_parameters, constructor.parameters].concat());
            self.add_guide(Syntax { parameters, ..constructor }, Guide { aliases, members, ..guide });
        }
        Ok(())
    }

    /// Parses the primary template's members with its parameters open.
    fn survey_members(&mut self, class: TemplateId, syntax: Syntax<'a>) -> Result<Survey<'a>> {
        let mut survey = Survey::default();
        let FunctionName::Identifier(name) = self.program[class].name else { return Ok(survey) };
        let mut rest = syntax.class().and_then(|specifier| specifier.body).unwrap_or_default();
        while !rest.is_empty() {
            let start = rest.start;
            let Ok(member) = self.parse_declaration(&mut rest, Some(name)) else { continue };
            let candidate = match member.kind {
                DeclarationKind::Template { parameters, declaration } => Syntax { parameters, declaration, ..syntax },
                _ => Syntax { parameters: &[], declaration: member, ..syntax },
            };
            if let Some((tree::Specifiers { ty: None, .. }, _, definition)) = candidate.function()
                && candidate.path().and_then(|path| path.as_identifier()) == Some(name)
            {
                let end = if let Some(tree::Definition::Body(body)) = definition { body.start } else { rest.start };
                survey.constructors.push((candidate, start as usize..end as usize));
            } else if self.enter_alias(member) {
                survey.aliases.push(member);
            } else if let Some(member) = Self::member_for_guides(member) {
                survey.members.push(member);
                self.enter_member(self.program[class].name, member)?;
            }
        }
        Ok(survey)
    }

    fn member_for_guides(member: &tree::Declaration<'a>) -> Option<(Name, NameClass)> {
        let DeclarationKind::Simple { specifiers, declarators } = member.kind else { return None };
        match (specifiers.ty?, declarators) {
            (
                tree::TypeSpecifier::Class(&tree::ClassSpecifier { name, .. })
                | tree::TypeSpecifier::Enum(&tree::EnumSpecifier { name, .. }),
                [],
            ) => Some((name?.as_identifier()?, NameClass::Type)),
            (_, [only]) if specifiers.modifiers.contains(Modifiers::STATIC) => {
                Some((only.declarator.identifier()?.name, NameClass::Value))
            }
            _ => None,
        }
    }

    /// Makes a member of the class, which the present scope of bindings knows as `class`, visible in that scope.
    fn enter_member(&mut self, class: FunctionName, (name, kind): (Name, NameClass)) -> Result<()> {
        let (scope, key) = (self.context.scope, FunctionName::Identifier(name));
        let Some(Declared { entity: Entity::Tag(parent), .. }) = self.scopes[scope].get(class).next() else {
            return Err(Failed);
        };
        let entity = match (self.class_of(parent), kind) {
            (Some(class), _) => self
                .lookup_in(Some(Qualifier::Class(class)), key, 0, Filter::Any, Span::default())?
                .entity()
                .ok_or(Failed)?,
            (None, NameClass::Type) => {
                Entity::Alias(self.dependent(Dependent::Member { parent, name, arguments: None }))
            }
            (None, _) => {
                let symbolic =
                    Symbolic::Name { qualifier: Some(SymbolicQualifier::Type(parent)), name: key, arguments: None };
                Entity::Argument(TemplateArgument::Symbolic(self.program.types.intern_symbolic(symbolic)), kind)
            }
        };
        self.scopes[scope].insert(key, Declared::new(entity, 0));
        Ok(())
    }

    /// Declares a member typedef or alias template in the present scope of bindings, if this is one that works there.
    fn enter_alias(&mut self, member: &'a tree::Declaration<'a>) -> bool {
        let scope = self.context.scope;
        let (name, entity) = match member.kind {
            DeclarationKind::Alias { name, ty } => (Some(name), self.type_id(ty).map(Entity::Alias)),
            DeclarationKind::Simple {
                specifiers: specifiers @ tree::Specifiers { modifiers: Modifiers::TYPEDEF, .. },
                declarators: [only],
            } if !matches!(specifiers.ty, Some(tree::TypeSpecifier::Class(_) | tree::TypeSpecifier::Enum(_))) => {
                let ty = tree::TypeId { specifiers, derivations: only.declarator.derivations, span: member.span };
                (only.declarator.identifier(), self.type_id(&ty).map(Entity::Alias))
            }
            DeclarationKind::Template {
                parameters,
                declaration: declaration @ &tree::Declaration { kind: DeclarationKind::Alias { name, .. }, .. },
            } if !self.context.is_pattern => {
                let template = self.add_template(
                    FunctionName::Identifier(name.name),
                    TemplateKind::Alias,
                    Syntax { parameters, scope, declaration },
                    scope,
                    name.span,
                );
                (Some(name), Ok(Entity::Template(template)))
            }
            _ => return false,
        };
        if let (Some(name), Ok(entity)) = (name, entity) {
            self.scopes[scope].insert(FunctionName::Identifier(name.name), Declared::new(entity, 0));
        }
        true
    }

    /// Once the class's parameters are bound, a constructor's signature can use the class's name and typedefs.
    pub(super) fn enter_guide_scope(&mut self, guide: Guide<'a>, arguments: &[TemplateArgument]) -> Result<()> {
        if arguments.len() == guide.class_parameters {
            let ty = self.guided_class(guide, arguments);
            let injected = Declared { class: self.class_of(ty), ..Declared::new(Entity::Tag(ty), 0) };
            self.scopes[self.context.scope].insert(self.program[guide.class].name, injected);
            guide.members.iter().try_for_each(|&member| self.enter_member(self.program[guide.class].name, member))?;
            guide.aliases.iter().for_each(|alias| _ = self.silently(|sema| sema.enter_alias(alias)));
        }
        Ok(())
    }

    fn guided_class(&mut self, guide: Guide<'a>, arguments: &[TemplateArgument]) -> Type {
        let arguments = self.program.types.intern_arguments(&arguments[..guide.class_parameters]);
        self.class_instance(Instance { template: guide.class, arguments })
    }

    pub(super) fn guide_head(
        &mut self,
        guide: Guide<'a>,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        arguments: &[TemplateArgument],
    ) -> Result<Head> {
        // A written guide has its result after `->`.
        let result = if guide.class_parameters == 0 { Type::AUTO } else { self.guided_class(guide, arguments) };
        let derived = self.derive_lazily(result, declarator.derivations, declarator.span)?;
        let name = self.program[guide.class].name;
        let mut head = Head::new(name, derived.ty, derived.prototype.ok_or(Failed)?, declarator.span);
        head.properties.set(FunctionProperties::EXPLICIT, specifiers.modifiers.contains(Modifiers::EXPLICIT));
        Ok(head)
    }

    /// Whether a written guide takes an instance of its own class, and so is preferred to a plain copy.
    fn has_guide_from_instance(&mut self, class: TemplateId) -> bool {
        let mut written = self.templates[class].guides.templates.clone();
        written.retain(|&guide| matches!(self.templates[guide].role, Role::Guide(Guide { class_parameters: 0, .. })));
        written.into_iter().any(|guide| {
            self.pattern(guide).is_ok_and(|pattern| match pattern.head.prototype.parameters[..] {
                [only] => self
                    .instance_of(self.program.types.without_reference(only.ty))
                    .is_some_and(|instance| instance.template == class),
                _ => false,
            })
        })
    }

    /// A written guide is better than one from a constructor, and a plain constructor's than a template's.
    pub(in crate::sema) fn compare_guides(&self, left: TemplateId, right: TemplateId) -> Ordering {
        let rank = |template: TemplateId| match self.templates[template].role {
            Role::Guide(Guide { class_parameters: count @ 1.., .. }) => {
                1 + usize::from(self.templates[template].declarations[0].parameters.len() > count)
            }
            _ => 0,
        };
        rank(left).cmp(&rank(right))
    }

    pub(in crate::sema) fn deduce_class_arguments(
        &mut self,
        template: TemplateId,
        init: &Init,
        span: Span,
    ) -> Result<Type> {
        let (arguments, is_list) = match init {
            Init::Default => (&[][..], false),
            Init::Copy(Operand::List(items, _)) | Init::DirectList(items) => (&items[..], true),
            Init::Copy(only) => (std::slice::from_ref(only), false),
            Init::Direct(operands) => (&operands[..], false),
        };
        self.ask_for_name(self.program[template].name, Declared::ANYWHERE);
        if let [Operand::Value(only)] = arguments
            && self.instance_of(only.ty).is_some_and(|instance| instance.template == template)
            && !self.has_guide_from_instance(template)
        {
            return Ok(only.ty.unqualified());
        }
        self.add_constructor_guides(template)?;
        let is_implicit = matches!(init, Init::Copy(_)) && !is_list;
        let guides: Vec<_> = self.templates[template]
            .guides
            .templates
            .iter()
            .filter(|&&guide| !is_implicit || !self.templates[guide].modifiers().contains(Modifiers::EXPLICIT))
            .map(|&guide| Declared::new(Entity::FunctionTemplate(guide), 0))
            .collect();
        let mut candidates = Vec::new();
        if is_list && !arguments.is_empty() {
            let takers: Vec<_> =
                guides.iter().copied().filter(|guide| self.takes_initializer_list(guide.entity)).collect();
            candidates = self.candidates(&takers, &Request::new(&[Operand::List(arguments.to_vec(), span)], span));
        }
        let request = Request::new(arguments, span);
        if candidates.is_empty() {
            candidates = self.candidates(&guides, &request);
        }
        let resolution = self.choose(candidates);
        if matches!(resolution, Resolution::None) && arguments.is_empty() {
            return self.specialize_type(template, &[], span);
        }
        let best = self.require_best(resolution, &guides, &request, |sema| {
            format!("way to deduce the arguments of '{}'", sema.show(template))
        })?;
        Ok(self.program.signature(best.function().ok_or(Failed)?).result)
    }
}
