//! `Concept auto`, whose concept must hold for what the `auto` comes to [dcl.type.auto.deduct].

use super::Clause;
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn constrain_variable(&mut self, variable: VariableId, specifiers: &tree::Specifiers<'a>) {
        self.constraints
            .variables
            .extend(specifiers.concept().map(|concept| (variable, (concept, self.context.scope))));
    }

    /// `prototype` is the scope of the function's parameters.
    pub(in crate::sema) fn constrain_result(
        &mut self,
        prototype: ScopeId,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
    ) {
        let specifiers = match declarator.derivations.last() {
            Some(tree::Derivation::Function(tree::FunctionSuffix { trailing_return: Some(ty), .. })) => &ty.specifiers,
            _ => specifiers,
        };
        self.constraints.results.extend(specifiers.concept().map(|concept| (prototype, concept)));
    }

    /// Gives a variable the type that was deduced for it.
    pub(in crate::sema) fn set_deduced_type(&mut self, variable: VariableId, deduced: Type) -> Result<()> {
        let declared = std::mem::replace(&mut self.program[variable].ty, deduced);
        let Some((concept, scope)) = self.constraints.variables.remove(&variable) else { return Ok(()) };
        self.in_scope(scope, |sema| sema.check_deduced(concept, declared, deduced))
    }

    pub(in crate::sema) fn check_deduced_result(&mut self, function: FunctionId, deduced: Type) -> Result<()> {
        let (scope, declared) = (self.functions[function].prototype.scope, self.functions[function].declared_result);
        let Some(&concept) = self.constraints.results.get(&scope) else { return Ok(()) };
        self.in_scope(scope, |sema| sema.check_deduced(concept, declared, deduced))
    }

    fn check_deduced(&mut self, concept: &'a tree::Path<'a>, declared: Type, deduced: Type) -> Result<()> {
        let types = &self.program.types;
        let inner = |ty| types.referent(ty).or(types.pointee(ty));
        match (self.kind(declared), self.kind(deduced), inner(declared).zip(inner(deduced))) {
            _ if self.is_first_phase() => Ok(()),
            (TypeKind::RvalueReference(_), TypeKind::LvalueReference(_), _) | (_, _, None) => {
                let subject = deduced.unqualified().with(deduced.qualifiers() - declared.qualifiers());
                self.require_clause(Clause::OfArgument(concept, TemplateArgument::Type(subject)))
            }
            (_, _, Some((declared, deduced))) => self.check_deduced(concept, declared, deduced),
        }
    }
}
