//! Declares the members that a class has without saying so, when something first asks for them [special].

use super::complete::Specials;
use crate::sema::declare::function::{PendingNoexcept, Source};
use crate::sema::prelude::*;
use crate::syntax::tree::ExceptionSpecification;

const MOVES: Specials = Specials::DECLARES_MOVE_CONSTRUCTOR.union(Specials::DECLARES_MOVE_ASSIGNMENT);
const SUPPRESS_MOVES: Specials = MOVES
    .union(Specials::DECLARES_COPY_CONSTRUCTOR)
    .union(Specials::DECLARES_COPY_ASSIGNMENT)
    .union(Specials::DECLARES_DESTRUCTOR);

impl Sema<'_> {
    /// The constructors of a class, and those that it inherits, whose `class` is the base.
    pub(in crate::sema) fn constructors(&mut self, class: ClassId) -> Vec<Declared> {
        self.declare_implicit_constructors(class);
        let mut constructors: Vec<_> = self.scopes[self.classes[class].scope].get(FunctionName::Constructor).collect();
        for base in self.classes[class].inherits_constructors_of.clone() {
            constructors.extend(self.constructors(base));
        }
        constructors
    }

    pub(super) fn declare_implicit_constructors(&mut self, class: ClassId) {
        let Some(specials) = self.begin_adding(class, Specials::CONSTRUCTORS_ADDED) else { return };
        if !specials.contains(Specials::DECLARES_CONSTRUCTOR) && !self.is_restricted_closure(class) {
            self.add_implicit_member(class, FunctionName::Constructor, Signature::new(Type::VOID, &[]));
        }
        self.add_copy_and_move(class, FunctionName::Constructor, Type::VOID);
    }

    pub(in crate::sema) fn declare_implicit_assignments(&mut self, class: ClassId) {
        if self.begin_adding(class, Specials::ASSIGNMENTS_ADDED).is_some() {
            self.add_implicit_assignments(class);
        }
    }

    /// An implicit assignment can override a virtual one, and then the vtable cannot wait for it [class.copy.assign].
    pub(super) fn declare_overriding_assignments(&mut self, class: ClassId) {
        let has_one = |&(base, _): &(ClassId, _)| {
            let mut assignments = self.virtual_functions_named(base, FunctionName::Operator(Operator::Assign));
            assignments.any(|function| self.takes_own_class(function, class))
        };
        if self.classes[class].all_bases.iter().any(has_one) {
            let written = self.program[class].methods.len();
            self.classes[class].specials |= Specials::ASSIGNMENTS_ADDED;
            self.add_implicit_assignments(class);
            for function in self.program[class].methods.clone().into_iter().skip(written) {
                let _ = self.link_overridden(class, function, false);
            }
        }
    }

    fn add_implicit_assignments(&mut self, class: ClassId) {
        let (name, result) =
            (FunctionName::Operator(Operator::Assign), self.program.types.lvalue_reference(self.program[class].ty));
        self.add_copy_and_move(class, name, result);
    }

    /// Only since C++20, and only without captures, can a closure be assigned or made from nothing.
    fn is_restricted_closure(&self, class: ClassId) -> bool {
        self.program[class].closure.is_some() && (self.options.standard < 2020 || !self.closures[&class].is_stateless())
    }

    fn begin_adding(&mut self, class: ClassId, added: Specials) -> Option<Specials> {
        let specials = self.classes[class].specials;
        (self.program[class].is_complete() && !specials.contains(added)).then(|| {
            self.classes[class].specials |= added;
            specials
        })
    }

    fn add_copy_and_move(&mut self, class: ClassId, name: FunctionName, result: Type) {
        let (declared, from_mutable) = match name {
            FunctionName::Constructor => (Specials::DECLARES_COPY_CONSTRUCTOR, Specials::COPIES_FROM_MUTABLE),
            _ => (Specials::DECLARES_COPY_ASSIGNMENT, Specials::ASSIGNS_FROM_MUTABLE),
        };
        let (ty, specials) = (self.program[class].ty, self.classes[class].specials);
        let is_closure_assignment = self.is_restricted_closure(class) && name != FunctionName::Constructor;
        if !specials.contains(declared) {
            let copied = if specials.contains(from_mutable) { ty } else { ty.with(Qualifiers::CONST) };
            let source = self.program.types.lvalue_reference(copied);
            let copy = self.add_implicit_member(class, name, Signature::new(result, &[source]));
            if specials.intersects(MOVES) || is_closure_assignment {
                self.program[copy].properties |= FunctionProperties::DELETED;
                self.functions[copy].is_unsettled = false;
            }
        }
        if !specials.intersects(SUPPRESS_MOVES) && !is_closure_assignment && self.options.standard >= 2011 {
            let source = self.program.types.rvalue_reference(ty);
            self.add_implicit_member(class, name, Signature::new(result, &[source]));
        }
    }

    pub(in crate::sema) fn destructor(&mut self, class: ClassId) -> FunctionId {
        self.program[class].destructor.unwrap_or_else(|| {
            let destructor = self.add_implicit_member(class, FunctionName::Destructor, Signature::new(Type::VOID, &[]));
            let _ = self.link_overridden(class, destructor, false);
            destructor
        })
    }

    fn add_implicit_member(&mut self, class: ClassId, name: FunctionName, signature: Signature) -> FunctionId {
        let properties =
            FunctionProperties::IMPLICIT | FunctionProperties::INLINE | FunctionProperties::INLINE_IN_CLASS;
        let function = self.add_implicit_function(
            name,
            self.classes[class].scope,
            signature,
            properties,
            self.program[class].span,
        );
        self.classes[class].access = Access::Public;
        self.add_method(class, function);
        self.make_defaulted(function);
        function
    }

    pub(in crate::sema) fn make_defaulted(&mut self, function: FunctionId) {
        let entity = &mut self.program[function];
        entity.properties |= FunctionProperties::DEFAULTED | FunctionProperties::CONSTEXPR | FunctionProperties::INLINE;
        if entity.instantiation == Instantiation::Extern {
            entity.instantiation = Instantiation::Implicit;
        }
        let info = &mut self.functions[function];
        (info.source, info.is_unsettled) = (Source::Defaulted, true);
        if info.prototype.exceptions == ExceptionSpecification::Unspecified {
            info.noexcept = PendingNoexcept::Implied;
        }
    }

    /// The constructor of `class` that stands for one that it inherits [class.inhctor.init].
    pub(in crate::sema) fn inheriting_constructor(&mut self, class: ClassId, inherited: FunctionId) -> FunctionId {
        let Some(origin) = self.program[inherited].class().filter(|&origin| origin != class) else { return inherited };
        if let Some(&(_, known)) =
            self.classes[class].inheriting_constructors.iter().find(|&&(base, _)| base == inherited)
        {
            return known;
        }
        let through = self.classes[class]
            .inherits_constructors_of
            .iter()
            .copied()
            .find(|&base| self.is_same_or_base_of(origin, base));
        let target = self.inheriting_constructor(through.unwrap_or(origin), inherited);
        let Function { properties, instance, pattern, access, .. } = self.program[inherited];
        let kept = FunctionProperties::CONSTEXPR
            | FunctionProperties::CONSTEVAL
            | FunctionProperties::EXPLICIT
            | FunctionProperties::DELETED;
        let properties = (properties & kept) | FunctionProperties::IMPLICIT | FunctionProperties::INLINE;
        let (signature, span) = (self.program.signature(inherited).clone(), self.program[class].span);
        let function = self.add_implicit_function(
            FunctionName::Constructor,
            self.classes[class].scope,
            signature,
            properties,
            span,
        );
        let entity = &mut self.program[function];
        (entity.inherited_from, entity.instance, entity.pattern, entity.access) =
            (Some(origin), instance, pattern, access);
        let mut parameters = self.functions[inherited].prototype.parameters.clone();
        parameters.iter_mut().for_each(|parameter| parameter.name = Name::EMPTY);
        let info = &mut self.functions[function];
        (info.source, info.noexcept, info.prototype.parameters) =
            (Source::Inherited(target), PendingNoexcept::Implied, parameters);
        self.classes[class].inheriting_constructors.push((inherited, function));
        function
    }

    /// Checks that a complete object of this type can be destroyed here, and notes that one is.
    pub(in crate::sema) fn use_destructor(&mut self, ty: Type, span: Span) -> Result<()> {
        self.element_class(ty).map_or(Ok(()), |class| self.use_class_destructor(class, Some(class), span))
    }

    /// `object` is absent for a base subobject, whose destructor may be protected.
    pub(in crate::sema) fn use_class_destructor(
        &mut self,
        class: ClassId,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<()> {
        if !self.classes[class].specials.contains(Specials::MENTIONS_DESTRUCTOR) {
            return Ok(());
        }
        let destructor = self.destructor(class);
        self.check_access(self.member_declared(destructor), Some(class), object, span)?;
        self.use_function(destructor, span)
    }

    pub(in crate::sema) fn member_declared(&self, function: FunctionId) -> Declared {
        let entity = &self.program[function];
        Declared { access: entity.access, class: entity.class(), ..Declared::new(Entity::Function(function), 0) }
    }

    pub(in crate::sema) fn deleted_function_error(&mut self, function: FunctionId, span: Span) -> Diagnostic {
        let Function { properties, special, span: declared_at, .. } = self.program[function];
        let doing = match special {
            Some(SpecialMember::DefaultConstructor) => Some("constructed without arguments"),
            Some(SpecialMember::CopyConstructor) => Some("copied"),
            Some(SpecialMember::MoveConstructor) => Some("moved"),
            Some(SpecialMember::CopyAssignment | SpecialMember::MoveAssignment) => Some("assigned"),
            Some(SpecialMember::Destructor) => Some("destroyed"),
            None => None,
        };
        let message = match (doing, self.program[function].class()) {
            (Some(doing), Some(class)) if declared_at.is_system() => {
                format!("'{}' cannot be {doing}", self.show(class))
            }
            (Some(doing), Some(class)) => {
                format!("'{}' cannot be {doing}: '{}' is deleted", self.show(class), self.show(function))
            }
            _ => format!("'{}' is deleted", self.show(function)),
        };
        let copied = self.program[function].class().filter(|_| special == Some(SpecialMember::CopyConstructor));
        let error = Diagnostic::error(span, message)
            .help_if_any(copied.map(|class| self.advice_for_deleted_copy(class).to_owned()));
        if !properties.contains(FunctionProperties::DEFAULTED) {
            return error.note(declared_at, "it is deleted here");
        }
        match self.why_deleted(function) {
            Some(cause) => error.note(cause.span, format!("the compiler cannot write it: {}", cause.message)),
            None if self.program.is_in_closure(function) => error.help("a lambda cannot be assigned"),
            None => error.note(declared_at, "a class that declares a move operation is not copied implicitly"),
        }
    }
}
