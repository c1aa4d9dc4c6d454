//! The patterns of classes: their members, and which names denote the current instantiation [temp.dep.type].

use super::Part;
use crate::sema::declare::function::Head;
use crate::sema::prelude::*;
use crate::syntax::tree::{Definition, Initializer};

impl<'a> Sema<'a> {
    pub(in crate::sema) fn is_pattern(&self, class: ClassId) -> bool {
        self.program.types.is_dependent(self.program[class].ty)
    }

    /// A template that a pattern declares is another one in each instance.
    pub(in crate::sema) fn is_member_of_pattern(&self, template: TemplateId) -> bool {
        matches!(self.program[template].owner, Owner::Class(class) if self.is_pattern(class))
    }

    /// The pattern that a type names, if analysis stands within it. Any other may yet be specialized.
    pub(in crate::sema) fn current_instantiation(&self, ty: Type) -> Option<ClassId> {
        let class = self.pattern_named_by(ty)?;
        let mut around = self.scopes.outwards(self.context.scope);
        around.any(|scope| self.scopes[scope].kind == ScopeKind::Class(class)).then_some(class)
    }

    pub(super) fn pattern_named_by(&self, ty: Type) -> Option<ClassId> {
        self.class_of(ty).or_else(|| self.first_phase.classes.get(&self.instance_of(ty)?).copied())
    }

    /// Inside `Box`, `Box<T>` is the same type as `Box`.
    pub(in crate::sema) fn as_current_instantiation(&self, ty: Type) -> Type {
        let class = self.is_open(ty).then(|| self.current_instantiation(ty)).flatten();
        class.map_or(ty, |class| self.program[class].ty.with(ty.qualifiers()))
    }

    /// A name that the current instantiation does not declare may still be one of its members [temp.dep.type].
    pub(in crate::sema) fn qualifier_for(
        &mut self,
        qualifier: Option<Qualifier>,
        member: &tree::Segment<'a>,
    ) -> Option<Qualifier> {
        match qualifier {
            Some(Qualifier::Class(class)) if self.is_pattern(class) && self.may_have_later(class, member) => {
                Some(Qualifier::Dependent(self.program[class].ty))
            }
            _ => qualifier,
        }
    }

    /// The current instantiation, if the type names it and the member can be looked up there.
    pub(in crate::sema) fn class_with_member(&mut self, ty: Type, member: &tree::Segment<'a>) -> Option<ClassId> {
        self.current_instantiation(ty).filter(|&class| !self.may_have_later(class, member))
    }

    /// Whether only an instance can find this member: in a dependent base, further down, or among the implicit ones.
    fn may_have_later(&mut self, class: ClassId, member: &tree::Segment<'a>) -> bool {
        let (info, name) = match member.id {
            tree::Id::Identifier(name) => (&self.classes[class], FunctionName::Identifier(name)),
            tree::Id::Operator(operator) if operator != Operator::Assign => {
                (&self.classes[class], FunctionName::Operator(operator))
            }
            _ => return true,
        };
        (info.has_unknown_bases() || info.is_being_defined)
            && self.lookup_member(class, name, Filter::Any, member.span).is_ok_and(|found| found.is_empty())
    }

    pub(in crate::sema) fn add_unknown_base(&mut self, class: ClassId, base: Type, span: Span) -> Result<()> {
        if self.program[class].is_union() {
            fail!(self, span, "a union can neither have nor be a base");
        }
        if self.classes[class].unknown_bases.contains(&base) && base != Type::UNKNOWN {
            fail!(self, span, "'{}' is already a direct base", self.show(base));
        }
        self.classes[class].unknown_bases.push(base);
        Ok(())
    }

    /// For advice: whether the template of some dependent base, or of one of its own, declares the name.
    pub(in crate::sema) fn may_inherit(&mut self, class: ClassId, name: FunctionName, span: Span) -> bool {
        let mut bases = self.classes[class].unknown_bases.clone();
        let mut seen = vec![class];
        while let Some(base) = bases.pop() {
            let pattern = self.instance_of(base).and_then(|instance| self.primary_pattern(instance.template));
            let Some(pattern) = pattern.filter(|pattern| !seen.contains(pattern)) else { continue };
            if self
                .silently(|sema| sema.lookup_member(pattern, name, Filter::Any, span))
                .is_ok_and(|found| !found.is_empty())
            {
                return true;
            }
            seen.push(pattern);
            bases.extend(&self.classes[pattern].unknown_bases);
        }
        false
    }

    pub(in crate::sema) fn note_member(&mut self, class: ClassId, member: &'a tree::Declaration<'a>) {
        self.first_phase.members.entry(class).or_default().push(member);
    }

    pub(in crate::sema::template) fn members_of_pattern(&self, class: ClassId) -> &[&'a tree::Declaration<'a>] {
        self.first_phase.members.get(&class).map_or(&[], Vec::as_slice)
    }

    /// The pattern of a class template's own definition, once that is finished.
    pub(in crate::sema::template) fn primary_pattern(&mut self, template: TemplateId) -> Option<ClassId> {
        let syntax = self.templates[template].definition?;
        let arguments = self.silently(|sema| sema.bind_open(syntax)).ok()?.arguments;
        let instance = Instance { template, arguments: self.program.types.intern_arguments(&arguments) };
        match self.scopes[syntax.scope].is_templated {
            true if !self.first_phase.classes.contains_key(&instance) => {
                self.analyze_part(Part::Template(syntax), Errors::Silent)
            }
            _ => self.catch_up(syntax.path()?.position),
        }
        self.first_phase.classes.get(&instance).copied().filter(|&class| self.classes[class].is_finished_pattern)
    }

    pub(in crate::sema) fn finish_pattern(&mut self, class: ClassId) {
        (self.classes[class].is_being_defined, self.classes[class].is_finished_pattern) = (false, true);
    }

    pub(in crate::sema) fn check_open_field(
        &mut self,
        field: FieldId,
        initializer: Option<Initializer<'a>>,
    ) -> Result<()> {
        let Field { ty, span, .. } = self.program[field];
        if let Some(Initializer::Deferred { clause, .. }) = initializer {
            self.schedule(Part::Field(field), clause.start, span);
        }
        match self.element_class(ty) {
            Some(class) if class == self.program[field].class => Err(self.reject_incomplete(class, span)),
            _ => Ok(()),
        }
    }

    pub(super) fn check_default_member_initializer(&mut self, field: FieldId) -> Result<()> {
        let Field { ty, span, .. } = self.program[field];
        self.context.this = Some(self.program[self.program[self.field_chain(field)[0]].class].ty);
        let init = self.init_of(Some(self.declarations.field_defaults[&field]))?;
        self.check_initialization(ty, init, span);
        Ok(())
    }

    pub(in crate::sema) fn define_open_method(
        &mut self,
        function: FunctionId,
        head: Head,
        definition: Option<Definition>,
    ) -> Result<()> {
        let is_unknown =
            |&ty: &Type| matches!(self.kind(self.program.types.without_reference(ty)), TypeKind::Dependent(_));
        if definition == Some(Definition::Default)
            && self.program[function].special.is_none()
            && self.comparison_operator(function).is_none()
            && !self.program.signature(function).parameters.iter().any(is_unknown)
        {
            fail!(self, head.span, "only a special member function can be '= default'");
        }
        self.schedule_function(function, head, definition);
        Ok(())
    }

    /// A friend, or a function that a block declares. Only an instance enters it into its namespace.
    pub(in crate::sema) fn declare_open_function(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        path: &tree::Path<'a>,
        base: Option<Type>,
        definition: Option<Definition>,
    ) -> Result<()> {
        let is_friend = specifiers.modifiers.contains(Modifiers::FRIEND);
        let befriending = is_friend.then(|| self.befriending_class(specifiers.span)).transpose()?;
        if path.is_qualified() && definition.is_none() {
            return self.resolve_qualifier(path).map(drop);
        }
        let head = self.function_head(specifiers, declarator, base)?;
        self.check_free_function(&head, self.scopes.enclosing_namespace(self.context.scope))?;
        let function = self.add_function(&head, self.namespace_owner());
        match befriending {
            Some(class) => {
                self.check_friend(class, &head, path, definition.is_some())?;
                self.schedule_function(function, head, definition);
            }
            None => self.declare_in(self.target_scope(), head.name, Entity::Unresolved, head.position),
        }
        Ok(())
    }

    /// `using Base<T>::name;`
    pub(in crate::sema) fn bring_in_unresolved(&mut self, parent: Type, path: &tree::Path<'a>) -> Result<()> {
        let is_repeated = |name| matches!(path.qualifiers.last().map(|last| last.id), Some(tree::Id::Identifier(same)) if same == name);
        let template_name = self.instance_of(parent).map(|instance| self.program[instance.template].name);
        match path.last_identifier() {
            // It inherits constructors.
            Some(name) if is_repeated(name.name) || template_name == Some(FunctionName::Identifier(name.name)) => {
                Ok(())
            }
            Some(name) if path.has_typename => {
                let ty = self.dependent(Dependent::Member { parent, name: name.name, arguments: None });
                self.declare_unique(name, Entity::Alias(ty))
            }
            _ => {
                let (name, scope) = (self.function_name(path.last.id, path.span)?, self.context.scope);
                self.reveal(scope, name, Entity::Unresolved, path.position);
                Ok(())
            }
        }
    }
}
