//! Matches a definition outside a class template with the member that the template's pattern declares [temp.mem].

use super::Part;
use crate::sema::declare::function::{Head, Source};
use crate::sema::prelude::*;
use crate::sema::template::Syntax;
use crate::sema::template::binding::Bindings;
use crate::sema::template::member::OutOfLine;
use crate::syntax::tree::DeclarationKind;

impl<'a> Sema<'a> {
    pub(in crate::sema::template) fn schedule_out_of_line(&mut self, member: OutOfLine<'a>) {
        let (position, span) = (member.declaration.start, member.name.span);
        self.schedule(Part::OutOfLine(member), position, span);
    }

    pub(super) fn check_out_of_line(&mut self, member: &OutOfLine<'a>) -> Result<()> {
        let mut heads: Vec<Bindings> = Vec::new();
        for parameters in &member.heads {
            heads.push(self.open_head(parameters, heads.last().map_or(member.namespace, |outer| outer.scope))?);
        }
        let outside = heads.last().ok_or(Failed)?.scope;
        let class = self.in_pattern(outside, |sema| sema.owning_pattern(member.name))?;
        let outer_class =
            |&class: &ClassId| if let Owner::Class(outer) = self.program[class].owner { Some(outer) } else { None };
        let is_template = |&class: &ClassId| self.is_pattern(class) && self.program[class].instance.is_some();
        let levels = std::iter::successors(Some(class), outer_class).filter(is_template).count();
        let Some((outer, own @ ([] | [_]))) = member.heads.split_at_checked(levels) else {
            fail!(self, member.name.span, "this needs one 'template <...>' for each template that it belongs to");
        };
        if let (Some(Instance { template, .. }), Some(head)) = (self.program[class].instance, outer.last())
            && self.templates[template].partials.is_empty()
        {
            self.check_same_constraints(self.templates[template].declarations[0].parameters, head)?;
        }
        let mut scope = self.classes[class].scope;
        for (parameters, open) in outer.iter().zip(&heads) {
            if let Some(parameter) = parameters.iter().find(|parameter| parameter.default.is_some()) {
                fail!(self, parameter.span, "a default template argument is given only where the class is declared");
            }
            scope = self.bind_all(parameters, scope, &open.arguments);
            self.scopes[scope].first_phase = Some(self.context.errors);
        }
        let parameters = own.first().copied().unwrap_or_default();
        let syntax =
            self.in_pattern(scope, |sema| sema.parse_out_of_line(parameters, member.declaration, member.name.span))?;
        self.in_pattern(outside, |sema| sema.check_leading_type(class, syntax))?;
        self.in_pattern(scope, |sema| sema.check_member_definition(class, syntax))
    }

    /// The pattern that the qualifiers of a definition name.
    fn owning_pattern(&mut self, path: &tree::Path<'a>) -> Result<ClassId> {
        let mut qualifier = path.is_global.then_some(Qualifier::Namespace(NamespaceId::GLOBAL));
        for segment in path.qualifiers {
            qualifier = Some(match self.resolve_scope(qualifier, segment, path.position)? {
                Qualifier::Dependent(ty) => Qualifier::Class(self.defined_pattern(ty, segment.span)?),
                other => other,
            });
        }
        match qualifier {
            Some(Qualifier::Class(class)) if self.is_pattern(class) => Ok(class),
            _ => Err(Failed),
        }
    }

    fn defined_pattern(&mut self, ty: Type, span: Span) -> Result<ClassId> {
        let template = self.instance_of(ty).map(|instance| instance.template);
        // Its arguments do not tell which definition is meant, so the member is matched only in an instance.
        if template.is_some_and(|template| self.has_constrained_partial(template)) {
            return Err(Failed);
        }
        if let Some(template) = template.filter(|_| self.pattern_named_by(ty).is_none()) {
            let info = &self.templates[template];
            let definitions = info.definition.into_iter().chain(info.partials.iter().map(|partial| partial.syntax));
            let positions: Vec<_> = definitions.filter_map(|syntax| Some(syntax.path()?.position)).collect();
            positions.into_iter().for_each(|position| self.catch_up(position));
        }
        match (self.pattern_named_by(ty), template) {
            (Some(class), _) if self.classes[class].is_finished_pattern => Ok(class),
            (Some(class), _) => Err(self.reject_incomplete(class, span)),
            (None, Some(template)) if self.templates[template].partials.is_empty() => {
                let form = self.with_parameter_names(template);
                match self.templates[template].definition {
                    Some(definition) if self.scopes[definition.scope].is_templated => Err(Failed),
                    Some(_) => {
                        fail!(self, span, "the members of '{form}' are defined with exactly its template parameters")
                    }
                    None => fail!(self, span, "'{form}' is only declared, so it has no members to define"),
                }
            }
            (None, _) => {
                fail!(self, span, "'{}' is neither a template nor one of its partial specializations", self.show(span))
            }
        }
    }

    /// The type stands before the member's name, and so outside the class [basic.scope.class].
    fn check_leading_type(&mut self, class: ClassId, syntax: Syntax<'a>) -> Result<()> {
        let specifiers = syntax.function().map(|(specifiers, ..)| specifiers);
        let Some(specifiers) = specifiers.or(syntax.variable().map(|(specifiers, _)| specifiers)) else {
            return Ok(());
        };
        let Some(tree::TypeSpecifier::Named(path)) = specifiers.ty else { return Ok(()) };
        if let (Some(name), false) = (path.last_identifier(), path.is_qualified())
            && self.lookup_path(path, Filter::Any)?.is_empty()
            && !self.lookup_member(class, FunctionName::Identifier(name.name), Filter::Any, name.span)?.is_empty()
        {
            let text = self.show(path.span);
            fail_with_help!(
                self,
                path.span,
                format!("'{text}' is a member, and a return type stands outside the class"),
                format!("write 'typename {}::{text}'", self.show(class))
            );
        }
        self.specified_type(specifiers).map(drop)
    }

    fn check_member_definition(&mut self, class: ClassId, syntax: Syntax<'a>) -> Result<()> {
        let scope = self.classes[class].scope;
        if !syntax.parameters.is_empty() {
            if syntax.function().is_some() {
                self.match_member_template(class, syntax)?;
            }
            return self.check_template_in_its_scope(syntax);
        }
        if let Some((specifiers, declarator, definition)) = syntax.function() {
            let base = self.base_type(specifiers, declarator)?;
            let head = self.function_head(specifiers, declarator, base)?;
            if definition.is_none() {
                fail!(self, head.span, "outside its class, a member function can only be defined");
            }
            let function = self.match_method(class, &head)?;
            self.schedule_function(function, head, definition);
            return Ok(());
        }
        let name = match syntax.declaration.kind {
            DeclarationKind::Simple { .. } => syntax.path().and_then(tree::Path::last_identifier).ok_or(Failed)?,
            _ => return Ok(()),
        };
        let owner = self.show(class);
        if let Some((specifiers, written)) = syntax.variable() {
            let Some(member) = self.variable_in(scope, name.name) else {
                fail!(self, name.span, "'{owner}' has no static data member '{}'", self.show(name.name));
            };
            if specifiers.modifiers.contains(Modifiers::STATIC) {
                fail!(self, specifiers.span, "'static' is written only inside the class");
            }
            let variable = self.check_variable_definition(specifiers, written)?;
            return self.match_static_member(member, variable);
        }
        match (self.tag_in(scope, name.name).and_then(|ty| self.class_of(ty)), syntax.class()) {
            (Some(inner), Some(specifier)) => self.define_class_within(inner, specifier, syntax.scope),
            _ => fail!(self, name.span, "'{owner}' declares no class '{}'", self.show(name.name)),
        }
    }

    fn match_method(&mut self, class: ClassId, head: &Head) -> Result<FunctionId> {
        let scope = self.classes[class].scope;
        self.check_only_inside_class(head)?;
        if let Some(parameter) = head.prototype.parameters.iter().find(|parameter| parameter.default.is_some()) {
            fail!(self, parameter.span, "a member of a class template gets its default arguments inside the class");
        }
        let Some(function) = self.matching_function(scope, head) else {
            let is_candidate = |(name, declared): (FunctionName, Declared)| {
                declared.entity.function().is_some_and(|function| {
                    self.may_declare(name, self.program[function].ty, head)
                        && self.functions[function].prototype.constraint.is_some()
                            == head.prototype.constraint.is_some()
                })
            };
            if !self.scopes[scope].all().any(is_candidate) {
                return Err(self.reject_unmatched(scope, head));
            }
            return Ok(self.add_function(head, Owner::Class(class)));
        };
        if !matches!(self.functions[function].source, Source::Unknown) {
            return Err(self.reject_redefinition(head.span, self.program[function].span));
        }
        let result = self.program.types.signature(head.ty).ok_or(Failed)?.result;
        if result == self.program.signature(function).result
            || !self.may_be_same(result, self.program.signature(function).result)
        {
            self.merge_declaration(function, head)?;
        }
        self.program[function].span = head.span;
        Ok(function)
    }

    fn match_member_template(&mut self, class: ClassId, syntax: Syntax<'a>) -> Result<()> {
        let (scope, head) = (self.classes[class].scope, self.pattern_of(syntax)?.head);
        self.check_only_inside_class(&head)?;
        for (name, declared) in self.scopes[scope].all().collect::<Vec<_>>() {
            if let Entity::FunctionTemplate(template) = declared.entity
                && std::mem::discriminant(&name) == std::mem::discriminant(&head.name)
                && Self::have_same_kinds(self.templates[template].declarations[0].parameters, syntax.parameters)
                && self.pattern(template).map_or(true, |pattern| self.may_declare(name, pattern.head.ty, &head))
            {
                return Ok(());
            }
        }
        Err(self.reject_unmatched(scope, &head))
    }

    fn match_static_member(&mut self, member: VariableId, definition: VariableId) -> Result<()> {
        if self.program[member].is(VariableProperties::DEFINED) {
            return Err(self.reject_redefinition(self.program[definition].span, self.program[member].span));
        }
        self.program[member].properties |= VariableProperties::DEFINED;
        let (declared, defined) = (self.program[member].ty, self.program[definition].ty);
        let elements = [declared, defined].map(|ty| self.program.types.innermost_element(ty));
        if self.may_be_same(elements[0], elements[1]) { Ok(()) } else { self.merge_variable(member, definition) }
    }

    /// Whether the head could declare this function again, in other words for the same types.
    fn may_declare(&self, name: FunctionName, ty: Type, head: &Head) -> bool {
        let types = &self.program.types;
        let (Some(own), Some(other)) = (types.signature(ty), types.signature(head.ty)) else { return false };
        let has_same_name = match (name, head.name) {
            (FunctionName::Conversion(own), FunctionName::Conversion(other)) => self.may_be_same(own, other),
            (own, other) => own == other,
        };
        has_same_name
            && (own.parameters.len(), own.qualifiers, own.ref_qualifier)
                == (other.parameters.len(), other.qualifiers, other.ref_qualifier)
            && own.parameters.iter().zip(other.parameters.iter()).all(|(&own, &other)| self.may_be_same(own, other))
    }

    /// A type that is named through a class or an expression has many spellings, which only an instance can compare.
    fn may_be_same(&self, left: Type, right: Type) -> bool {
        let types = &self.program.types;
        let is_indirect = |part| match part {
            TemplateArgument::Type(ty) => matches!(
                types.kind(ty),
                TypeKind::Dependent(Dependent::Member { .. } | Dependent::Decltype(_) | Dependent::Unknown)
                    | TypeKind::Class(_) if types.is_dependent(ty)
            ),
            TemplateArgument::Symbolic(id) => !matches!(types[id], Symbolic::Parameter(_)),
            _ => false,
        };
        let is_class = |ty| self.class_of(types.without_reference(ty)).is_some();
        left == right
            || !(is_class(left) && is_class(right))
                && [left, right]
                    .into_iter()
                    .any(|ty| types.has_dependent_part(TemplateArgument::Type(ty), &is_indirect))
    }
}
