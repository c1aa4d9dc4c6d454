//! What may have been meant where a class cannot be built, reached or used.

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn advice_for_private(&self, class: ClassId, member: Entity) -> Option<String> {
        let entity = &self.program[class];
        let user = if let Owner::Function(function) = self.owner() { self.program[function].class() } else { None };
        let is_in_derived = user.is_some_and(|user| self.is_base_of(class, user));
        let mut written = self.scopes[self.classes[class].scope]
            .all()
            .filter(|(_, member)| self.entity_span(member.entity) != entity.span);
        let advice = match member {
            _ if entity.span.is_system() => return None,
            _ if is_in_derived => "a derived class can reach only what is 'protected' or 'public'",
            _ if entity.key == ClassKey::Class && written.all(|(_, member)| member.access == Access::Private) => {
                "the members of a 'class' are private until 'public:'"
            }
            Entity::Field(_) => "go through a public member function, or make this code a 'friend' of the class",
            _ => return None,
        };
        Some(advice.to_owned())
    }

    /// A member hides all of its name in the bases, whatever their parameters [class.member.lookup].
    pub(in crate::sema) fn advice_for_hidden(&self, class: ClassId, name: FunctionName) -> Option<String> {
        let declares = |class: ClassId| self.scopes[self.classes[class].scope].get(name).collect::<Vec<_>>();
        let is_hiding =
            matches!(name, FunctionName::Identifier(_)) && !declares(class).iter().any(|member| member.is_using);
        let base =
            self.self_and_bases(class).into_iter().skip(1).find(|&base| is_hiding && !declares(base).is_empty())?;
        let (name, base) = (self.show(name), self.show(base));
        Some(format!(
            "it hides every '{name}' of '{base}': 'using {base}::{name};' in '{}' brings them back",
            self.show(class)
        ))
    }

    pub(in crate::sema) fn advice_for_construction(&self, class: ClassId, arguments: &[Operand]) -> Option<String> {
        let Class { name, span, .. } = self.program[class];
        match (self.program.names.text(name), arguments) {
            (name, []) if span.is_users() => Some(format!(
                "a class that declares a constructor gets no default one: add '{name}() = \
                              default;', or give arguments"
            )),
            (_, [_, ..]) if span.is_users() && self.program[class].is(ClassProperties::AGGREGATE) => {
                Some("it declares no constructor: give its members their values in braces".to_owned())
            }
            ("exception", [_]) if span.is_system() => {
                Some("only Visual C++ has that: 'std::runtime_error' from <stdexcept> takes a message".to_owned())
            }
            _ => None,
        }
    }

    /// Tells that an error comes from a base or member which a constructor leaves out of its initialiser list.
    pub(in crate::sema) fn blame_initializer_list(
        &self,
        error: Diagnostic,
        kind: &str,
        name: &str,
        declared_at: Span,
    ) -> Diagnostic {
        let is_written = matches!(self.owner(), Owner::Function(function) if self.program[function].span == error.span);
        if !is_written || !error.span.is_users() {
            return error;
        }
        let message = format!("this constructor must initialise the {kind} '{name}': {}", error.message);
        Diagnostic { message, ..error }
            .note(declared_at, format!("the {kind} is declared here"))
            .help(format!("it is built before the body runs, so name it in the initialiser list: ': {name}(...)'"))
    }

    pub(in crate::sema) fn advice_for_deleted_copy(&self, class: ClassId) -> &'static str {
        let can_move = |method: &Function| {
            method.special == Some(SpecialMember::MoveConstructor) && !method.is(FunctionProperties::DELETED)
        };
        match self.program[class].methods.iter().any(|&method| can_move(&self.program[method])) {
            _ if self.is_standard(self.program[class].ty, "ios_base") => {
                "a stream is passed and returned by reference: add '&' to its type"
            }
            true => "hand it over with 'std::move', or use a reference",
            false => "use a reference to it",
        }
    }

    /// Points at a function that was probably meant to override the pure one.
    pub(in crate::sema) fn advise_on_abstract(
        &self,
        error: Diagnostic,
        class: ClassId,
        pure: FunctionId,
    ) -> Diagnostic {
        let near_miss = self.members_named(class, self.program[pure].name).find_map(|declared| match declared.entity {
            Entity::Function(other)
                if self.program[other].overrides.is_empty()
                    && self.is_base_of(self.program[pure].class()?, declared.class?) =>
            {
                Some(other)
            }
            _ => None,
        });
        match near_miss {
            Some(other) => error
                .note(self.program[other].span, format!("'{}' does not override it", self.show(other)))
                .help(self.advice_for_mismatch(other, self.program[pure].ty)),
            None if self.program[pure].class() == Some(class) => {
                error.help("hold an object of a derived class through a pointer or a reference to it")
            }
            None => error.help(format!("override every pure virtual function in '{}'", self.show(class))),
        }
    }

    /// For a function that says `override`, though no base has a virtual one of its name.
    pub(in crate::sema) fn advise_on_override(
        &self,
        error: Diagnostic,
        class: ClassId,
        name: FunctionName,
    ) -> Diagnostic {
        if let Some(namesake) =
            self.members_named(class, name).find(|member| member.class != Some(class) && member.entity.is_function())
        {
            return error
                .note(self.entity_span(namesake.entity), "the base's is not virtual")
                .help("write 'virtual' before it");
        }
        let methods = self
            .self_and_bases(class)
            .into_iter()
            .skip(1)
            .flat_map(|base| &self.program[base].methods)
            .map(|&method| &self.program[method]);
        let names: Vec<_> = methods
            .filter(|method| method.is(FunctionProperties::VIRTUAL))
            .map(|method| self.show(method.name))
            .collect();
        match Self::nearest(&self.show(name), names.iter().map(String::as_str)) {
            Some(nearest) => error.help(format!("did you mean '{nearest}'?")),
            None => error.help("no base has a virtual function of this name"),
        }
    }

    /// For the definition of a member whose name the class does not have.
    pub(in crate::sema) fn advice_for_undeclared_member(&self, class: ClassId, name: FunctionName) -> String {
        let names: Vec<_> =
            self.program[class].methods.iter().map(|&method| self.show(self.program[method].name)).collect();
        match Self::nearest(&self.show(name), names.iter().map(String::as_str)) {
            _ if self.classes[class].friend_functions.iter().any(|&(friend, _)| friend == name) => {
                format!("a friend is not a member: define it without '{}::'", self.show(class))
            }
            Some(nearest) if matches!(name, FunctionName::Identifier(_)) => format!("did you mean '{nearest}'?"),
            _ => "declare it inside the class first".to_owned(),
        }
    }

    /// For a function without a return type.
    pub(in crate::sema) fn advice_for_untyped(&self, path: &tree::Path<'_>) -> Option<String> {
        let name = path.as_identifier()?;
        match self.owner() {
            Owner::Class(class) => Some(format!(
                "if it is a constructor, it must have the exact name of its class, '{}'",
                self.show(self.program[class].name)
            )),
            _ => self
                .tag_in(self.target_scope(), name)
                .map(|_| format!("outside its class, a constructor is called '{0}::{0}'", self.show(name))),
        }
    }

    /// For a function that should have had the type `other`.
    pub(in crate::sema) fn advice_for_mismatch(&self, function: FunctionId, other: Type) -> &'static str {
        match self.program.types.signature(other) {
            Some(other) if other.parameters == self.program.signature(function).parameters => {
                "the two must agree in 'const' too"
            }
            _ => "the two must have the same parameters",
        }
    }

    pub(in crate::sema) fn advice_for_incomplete(&self, class: ClassId) -> String {
        let name = self.program[class].name;
        let text = self.show(name);
        if self.classes[class].is_being_defined {
            format!("a class cannot hold itself, but it can hold a '{text} *'")
        } else if self.is_class_defined_below(name) {
            format!("'{text}' is defined further down: move this after it, or use only a pointer or reference here")
        } else {
            format!(
                "until '{text}' is defined, only pointers and references to it can be declared: \
                     is an '#include' missing?"
            )
        }
    }

    /// `Stack<T>`, for a template that was named without arguments.
    pub(in crate::sema) fn with_parameter_names(&self, template: TemplateId) -> String {
        let names: Vec<_> = self.program[template].parameter_names.iter().map(|&name| self.show(name)).collect();
        format!("{}<{}>", self.show(template), names.join(", "))
    }
}
