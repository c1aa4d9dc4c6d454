//! Virtual functions: what overrides what, and what that demands [class.virtual], [class.abstract].

use crate::layout;
use crate::sema::declare::function::PendingNoexcept;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(super) fn link_overridden(&mut self, class: ClassId, function: FunctionId, says_override: bool) -> Result<()> {
        let mut overridden = Vec::new();
        self.collect_overridden(class, function, &mut Vec::new(), &mut overridden);
        let span = self.program[function].span;
        if says_override && overridden.is_empty() && !self.classes[class].has_errors {
            return Err(self.reject(|sema| sema.overrides_nothing_error(class, function)));
        }
        if !overridden.is_empty() {
            if self.program[function].is(FunctionProperties::STATIC) {
                fail!(self, span, "a static member function cannot override a virtual one");
            }
            self.program[function].properties |= FunctionProperties::VIRTUAL;
        }
        if self.program[function].is(FunctionProperties::FINAL)
            && !self.program[function].is(FunctionProperties::VIRTUAL)
        {
            fail!(self, span, "only a virtual function can be 'final'");
        }
        self.program[function].overrides = overridden.clone();
        overridden.into_iter().try_for_each(|base| self.check_override(function, base))
    }

    fn collect_overridden(
        &self,
        class: ClassId,
        function: FunctionId,
        visited: &mut Vec<ClassId>,
        overridden: &mut Vec<FunctionId>,
    ) {
        let Function { name, ty, .. } = self.program[function];
        for base in &self.program[class].bases {
            if !self.program[base.class].is(ClassProperties::POLYMORPHIC) || visited.contains(&base.class) {
                continue;
            }
            visited.push(base.class);
            let matching = self
                .virtual_functions_named(base.class, name)
                .find(|&other| self.has_same_parameters(self.program[other].ty, ty));
            match matching {
                Some(other) => overridden.push(other),
                None => self.collect_overridden(base.class, function, visited, overridden),
            }
        }
    }

    pub(super) fn virtual_functions_named(
        &self,
        class: ClassId,
        name: FunctionName,
    ) -> impl Iterator<Item = FunctionId> {
        self.scopes[self.classes[class].scope].get(name).filter_map(|declared| match declared.entity {
            Entity::Function(function)
                if !declared.is_using && self.program[function].is(FunctionProperties::VIRTUAL) =>
            {
                Some(function)
            }
            _ => None,
        })
    }

    fn overrides_nothing_error(&self, class: ClassId, function: FunctionId) -> Diagnostic {
        let Function { name, span, .. } = self.program[function];
        let error =
            Diagnostic::error(span, format!("'{}' is marked 'override', but overrides nothing", self.show(function)));
        let mut namesakes =
            self.self_and_bases(class).into_iter().skip(1).flat_map(|base| self.virtual_functions_named(base, name));
        let Some(near) = namesakes.next() else { return self.advise_on_override(error, class, name) };
        let help = self.advice_for_mismatch(function, self.program[near].ty);
        error.note(self.program[near].span, format!("the base has '{}'", self.show(near))).help(help)
    }

    /// Whether a destructor is deleted or `noexcept` is not known where it is declared, nor is a condition's value.
    pub(in crate::sema) fn check_late_overrides(&mut self, function: FunctionId) -> Result<()> {
        let Function { span, ref overrides, .. } = self.program[function];
        for base in overrides.clone() {
            for each in [function, base] {
                self.settle_defaulted(each, span)?;
                self.is_noexcept(each, span)?;
            }
            self.check_exceptions_and_deletion(function, base)?;
        }
        Ok(())
    }

    fn check_override(&mut self, function: FunctionId, base: FunctionId) -> Result<()> {
        let (own, inherited) = (self.program.signature(function).result, self.program.signature(base).result);
        if self.program[base].is(FunctionProperties::FINAL) {
            return Err(self.reject_override(function, base, "that is 'final'"));
        }
        if (self.program[function].properties ^ self.program[base].properties).contains(FunctionProperties::CONSTEVAL) {
            return Err(self.reject_override(function, base, "only one of them is 'consteval'"));
        }
        if own != inherited && !self.is_covariant(own, inherited, self.program[function].span) {
            let problem = format!("it returns '{}', not '{}'", self.show(own), self.show(inherited));
            return Err(self.reject_override(function, base, &problem));
        }
        let is_known =
            self.functions[function].noexcept == PendingNoexcept::Known && self.program[function].special.is_none();
        if is_known { self.check_exceptions_and_deletion(function, base) } else { Ok(()) }
    }

    fn check_exceptions_and_deletion(&mut self, function: FunctionId, base: FunctionId) -> Result<()> {
        let may_throw = |function: FunctionId| !self.program.signature(function).is_noexcept;
        let problem = match [function, base].map(|each| self.program[each].is(FunctionProperties::DELETED)) {
            [true, false] => "this is deleted, and that is not",
            [false, true] => "that is deleted, so this must be too",
            [false, false] if may_throw(function) && !may_throw(base) => "that is 'noexcept', so this must be too",
            _ => return Ok(()),
        };
        Err(self.reject_override(function, base, problem))
    }

    fn reject_override(&mut self, function: FunctionId, base: FunctionId, problem: &str) -> Failed {
        self.reject(|sema| {
            let message = format!("'{}' cannot override '{}': {problem}", sema.show(function), sema.show(base));
            Diagnostic::error(sema.program[function].span, message)
                .note(sema.program[base].span, "the overridden function is here")
        })
    }

    fn is_covariant(&mut self, own: Type, inherited: Type, span: Span) -> bool {
        let (own, inherited) = match (self.kind(own), self.kind(inherited)) {
            _ if own.qualifiers() != inherited.qualifiers() => return false,
            (TypeKind::Pointer(own), TypeKind::Pointer(inherited))
            | (TypeKind::LvalueReference(own), TypeKind::LvalueReference(inherited))
            | (TypeKind::RvalueReference(own), TypeKind::RvalueReference(inherited)) => (own, inherited),
            _ => return false,
        };
        let (Some(derived), Some(base)) = (self.class_of(own), self.class_of(inherited)) else { return false };
        self.try_complete(derived, span);
        inherited.qualifiers().contains(own.qualifiers())
            && self.silently(|sema| sema.base_path(derived, base, span)).is_ok()
    }

    pub(super) fn check_final_overriders(&mut self, class: ClassId) {
        let overriders = layout::check_overriders(&self.program, class);
        self.program[class].properties.set(ClassProperties::ABSTRACT, !overriders.pure.is_empty());
        if let Some((function, candidates)) = overriders.ambiguous.first() {
            let (class_name, name) = (self.show(class), self.show(self.program[*function].name));
            let error = Diagnostic::error(
                self.program[class].span,
                format!("'{}' has no unique final overrider in '{class_name}'", self.show(*function)),
            );
            let error = candidates.iter().fold(error, |error, &each| {
                error.note(self.program[each].span, format!("'{}' overrides it", self.show(each)))
            });
            self.report(error.help(format!("override '{name}' in '{class_name}' to choose")));
        }
    }

    pub(in crate::sema) fn abstract_class_error(&self, class: ClassId, span: Span) -> Diagnostic {
        let error =
            Diagnostic::error(span, format!("'{}' is abstract, so there can be no object of it", self.show(class)));
        let pure = layout::check_overriders(&self.program, class).pure;
        let error = pure.iter().take(4).fold(error, |error, &function| {
            error.note(
                self.program[function].span,
                format!("'{}' is pure virtual, and nothing overrides it", self.show(function)),
            )
        });
        pure.first().into_iter().fold(error, |error, &first| self.advise_on_abstract(error, class, first))
    }
}
