//! Class template argument deduction: each constructor and deduction guide is a function template whose result is
//! the deduced class [over.match.class.deduct].

use std::cmp::Ordering;

use super::arguments::Written;
use super::{Role, Syntax};
use crate::sema::declare::function::Head;
use crate::sema::overload::{Candidate, Request, Resolution};
use crate::sema::prelude::*;
use crate::sema::report::Subject;

use crate::syntax::tree::DeclarationKind;

#[derive(Default)]
pub(super) struct Guides {
    templates: Vec<TemplateId>,
    /// That of the class, once its constructors are among the guides.
    pub pattern: Option<ClassId>,
}

#[derive(Clone, Copy)]
pub(super) struct Guide {
    pub class: TemplateId,
    /// How many of the parameters, at the front, are the class's. None are in a guide that the user wrote.
    pub class_parameters: usize,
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
            Guide { class, class_parameters: 0 },
        );
        Ok(())
    }

    fn add_guide(&mut self, syntax: Syntax<'a>, guide: Guide) {
        let template = self.new_guide(syntax, guide);
        self.templates[guide.class].guides.templates.push(template);
    }

    pub(super) fn new_guide(&mut self, syntax: Syntax<'a>, guide: Guide) -> TemplateId {
        let namespace = self.scopes.namespace_around(syntax.scope);
        let template = self.add_template(
            self.program[guide.class].name,
            TemplateKind::Function,
            syntax,
            namespace,
            syntax.declaration.span,
        );
        self.templates[template].role = Role::Guide(guide);
        template
    }

    pub(super) fn add_constructor_guides(&mut self, class: TemplateId) {
        if self.templates[class].guides.pattern.is_some() {
            return;
        }
        let (Some(syntax), Some(pattern)) = (self.templates[class].definition, self.primary_pattern(class)) else {
            return;
        };
        self.templates[class].guides.pattern = Some(pattern);
        let class_parameters = self.parameters_with_defaults(class, syntax);
        for member in self.members_of_pattern(pattern).to_vec() {
            let constructor = match self.as_abbreviated_template(member).unwrap_or(member).kind {
                DeclarationKind::Template { parameters, declaration } => Syntax { parameters, declaration, ..syntax },
                _ => Syntax { parameters: &[], declaration: member, ..syntax },
            };
            if let Some((tree::Specifiers { ty: None, .. }, ..)) = constructor.function()
                && constructor.path().and_then(|path| path.as_identifier()) == Some(self.program[pattern].name)
            {
                let parameters = self.arena.alloc_slice_copy(&[&class_parameters, constructor.parameters].concat());
                self.add_guide(
                    Syntax { parameters, ..constructor },
                    Guide { class, class_parameters: class_parameters.len() },
                );
            }
        }
    }

    pub(super) fn parameters_with_defaults(
        &self,
        class: TemplateId,
        definition: Syntax<'a>,
    ) -> Vec<tree::TemplateParameter<'a>> {
        let declarations = &self.templates[class].declarations;
        let with_default = |(index, own): (usize, &tree::TemplateParameter<'a>)| tree::TemplateParameter {
            default: declarations.iter().find_map(|each| each.parameters[index].default),
            ..*own
        };
        definition.parameters.iter().enumerate().map(with_default).collect()
    }

    /// Once the class's parameters are bound, a constructor's signature can use the class's members.
    pub(super) fn enter_guide_scope(&mut self, guide: Guide, arguments: &[TemplateArgument]) {
        let bindings = self.context.scope;
        if let Some(outer) = self.scopes[bindings].parent.filter(|_| arguments.len() == guide.class_parameters) {
            let instance =
                Instance { template: guide.class, arguments: self.program.types.intern_arguments(arguments) };
            self.scopes[bindings].parent = Some(self.scopes.add(ScopeKind::Guided(instance), outer));
        }
    }

    fn guided_class(&mut self, guide: Guide, arguments: &[TemplateArgument]) -> Type {
        let arguments = self.program.types.intern_arguments(&arguments[..guide.class_parameters]);
        self.class_instance(Instance { template: guide.class, arguments })
    }

    pub(super) fn guide_head(
        &mut self,
        guide: Guide,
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
        self.apply_explicit_condition(specifiers, &mut head.properties)?;
        Ok(head)
    }

    pub(super) fn guide_candidates(
        &mut self,
        guides: &[Declared],
        fixed: &[Written],
        arguments: &[Operand],
        span: Span,
    ) -> Vec<Candidate> {
        let candidate = |&guide: &Declared| {
            let Entity::FunctionTemplate(template) = guide.entity else { return None };
            let is_written = matches!(self.templates[template].role, Role::Guide(Guide { class_parameters: 0, .. }));
            let template_arguments = Some(fixed).filter(|_| !is_written && !fixed.is_empty());
            self.candidate(guide, &Request { template_arguments, ..Request::new(arguments, span) })
        };
        guides.iter().filter_map(candidate).collect()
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
        let declaration = self.templates[template].declarations[0].declaration;
        match declaration.kind {
            DeclarationKind::Alias { ty, .. } if self.options.standard >= 2020 => {
                self.deduce_alias_arguments(template, ty, init, span)
            }
            _ if self.options.standard >= 2023
                && self.inherits_constructors(template)
                && self.silently(|sema| sema.deduce_by_guides(template, &[], init, span)).is_err()
                && let Some(ty) = self.deduce_by_bases(template, init, span) =>
            {
                Ok(ty)
            }
            _ => self.deduce_by_guides(template, &[], init, span),
        }
    }

    /// `fixed` are the first of the class's arguments.
    pub(super) fn deduce_by_guides(
        &mut self,
        template: TemplateId,
        fixed: &[Written],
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
        self.ask_for_definition(Subject::Template(template));
        if self.templates[template].definition.is_none() {
            self.find_member_template_definition(template)?;
        }
        if let [Operand::Value(only)] = arguments
            && self.instance_of(only.ty).is_some_and(|instance| instance.template == template)
            && !self.has_guide_from_instance(template)
        {
            return Ok(only.ty.unqualified());
        }
        // The copy deduction candidate of `std::initializer_list` takes a braced list whole.
        if let (true, [Operand::Value(first), ..]) = (is_list, arguments)
            && self.std_entity(Name::INITIALIZER_LIST) == Some(Entity::Template(template))
        {
            let mut element_of = |ty: Type| self.program.types.decay(ty).unqualified();
            let element = element_of(first.ty);
            if arguments.iter().all(|item| matches!(item, Operand::Value(item) if element_of(item.ty) == element)) {
                return self.initializer_list_of(element, span);
            }
        }
        self.add_constructor_guides(template);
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
            candidates = self.guide_candidates(&takers, fixed, &[Operand::List(arguments.to_vec(), span)], span);
        }
        let request = Request::new(arguments, span);
        if candidates.is_empty() {
            candidates = self.guide_candidates(&guides, fixed, arguments, span);
        }
        candidates.retain(|it| {
            !(is_implicit && it.function().is_some_and(|guide| self.program[guide].is(FunctionProperties::EXPLICIT)))
        });
        if self.options.standard >= 2020 && self.templates[template].guides.templates.is_empty() && !is_implicit {
            candidates.extend(self.aggregate_candidates(template, fixed, arguments, span).unwrap_or_default());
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
