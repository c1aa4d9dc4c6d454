//! Gives a declared function its body, or makes it defaulted or deleted [dcl.fct.def].

use super::function::{Head, Source};
use crate::sema::prelude::*;
use crate::syntax::tree::Definition;

impl Sema<'_> {
    pub(in crate::sema) fn attach_definition(
        &mut self,
        function: FunctionId,
        head: Head,
        definition: Definition,
    ) -> Result<()> {
        let is_first_declaration = self.program[function].span == head.span;
        if !matches!(self.functions[function].source, Source::Unknown) {
            return Err(self.reject_redefinition(head.span, self.program[function].span));
        }
        self.program[function].span = head.span;
        if self.is_importable(head.span)
            && matches!(self.owner(), Owner::Namespace(_))
            && head.name != FunctionName::Identifier(Name::MAIN)
        {
            let entity = &mut self.program[function];
            entity.properties.set(
                FunctionProperties::KEEP,
                entity.properties.intersects(FunctionProperties::EXTERN_C | FunctionProperties::KEEP),
            );
            entity
                .properties
                .set(FunctionProperties::STATIC, entity.is(FunctionProperties::STATIC) && entity.class().is_some());
            entity.properties |= FunctionProperties::INLINE;
        }
        let is_comparison = definition == Definition::Default && self.comparison_operator(function).is_some();
        if is_comparison {
            self.check_defaulted_comparison(function, head.span)?;
        }
        match definition {
            Definition::Delete if !is_first_declaration && self.functions[function].is_used => {
                fail!(self, head.span, "'{}' is deleted after it was used", self.show(function))
            }
            Definition::Delete => {
                if !is_first_declaration {
                    self.warn("late-delete", head.span, "'= delete' belongs on the first declaration");
                }
                self.program[function].properties |= FunctionProperties::DELETED | FunctionProperties::INLINE;
                self.functions[function].source = Source::Spent;
                return Ok(());
            }
            Definition::Default if !is_comparison && self.program[function].special.is_none() => {
                fail!(self, head.span, "only a special member function or a comparison can be '= default'")
            }
            Definition::Default if !is_comparison && !self.has_implicit_signature(function) => {
                fail!(
                    self,
                    head.span,
                    "to be '= default', this must have the parameters and result of the implicit one"
                )
            }
            Definition::Default if is_first_declaration => {
                self.make_defaulted(function);
                return Ok(());
            }
            Definition::Default => self.functions[function].source = Source::Defaulted,
            Definition::Body(range) => self.functions[function].source = Source::Tokens(range, head.prototype),
        }
        let Function { properties, instantiation, .. } = self.program[function];
        let kept = FunctionProperties::KEEP | FunctionProperties::RUNS_AT_START | FunctionProperties::RUNS_AT_EXIT;
        let is_emitted_only_if_used = properties.intersects(FunctionProperties::INLINE | FunctionProperties::STATIC)
            && !properties.intersects(kept);
        if instantiation != Instantiation::None || (head.span.is_system() && is_emitted_only_if_used) {
            return Ok(());
        }
        match self.owner() {
            Owner::Class(class) if self.classes[class].is_being_defined => {
                self.classes[class].waiting_bodies.push(function)
            }
            _ => return self.define_function(function),
        }
        Ok(())
    }

    /// [dcl.fct.def.default]
    fn has_implicit_signature(&self, function: FunctionId) -> bool {
        let (signature, Function { special, name, .. }) = (self.program.signature(function), &self.program[function]);
        let types = &self.program.types;
        let takes_source = !matches!(special, Some(SpecialMember::DefaultConstructor | SpecialMember::Destructor));
        let is_source =
            |&ty: &Type| types.referent(ty).is_some_and(|source| !source.qualifiers().contains(Qualifiers::VOLATILE));
        let returns_object =
            self.this_type(function).map(TypeKind::LvalueReference) == Some(self.kind(signature.result));
        signature.parameters.len() == usize::from(takes_source)
            && signature.parameters.iter().all(is_source)
            && signature.qualifiers.is_empty()
            && (returns_object || !matches!(name, FunctionName::Operator(_)))
    }
}
