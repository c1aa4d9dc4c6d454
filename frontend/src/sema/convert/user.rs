//! User-defined conversions: converting constructors and conversion functions [over.match.copy], [over.match.conv].

use super::sequence::Sequence;
use super::standard::{Rank, Source, Standard};
use crate::sema::class::Specials;
use crate::sema::initialize::constructor::Style;
use crate::sema::overload::{Candidate, Request, Resolution};
use crate::sema::prelude::*;

/// Which conversions may take part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Allowed {
    Standard,
    Implicit,
    /// Explicit conversion functions too.
    Explicit,
}

impl Sema<'_> {
    /// The best way to an object of type `to`. Each candidate's `result` is the conversion that follows it.
    pub(in crate::sema) fn user_conversion(&mut self, operand: &Operand, to: Type, allowed: Allowed) -> Resolution {
        let (to, span) = (to.unqualified(), operand.span());
        if allowed == Allowed::Standard {
            return Resolution::None;
        }
        let mut candidates = Vec::new();
        if let Some(class) = self.class_of(to)
            && self.is_complete(to, span)
        {
            candidates = self.constructor_candidates(class, std::slice::from_ref(operand), Style::Converting, span);
            candidates.iter_mut().for_each(|candidate| candidate.result = Some(Standard::identity(to)));
        }
        let constructors = candidates.len();
        self.add_conversion_functions(operand, to, allowed, &mut candidates, |sema, result| {
            sema.standard_conversion(result, to)
        });
        if let (Operand::Value(source), 1..) = (operand, constructors) {
            for candidate in &mut candidates[constructors..] {
                let sequence =
                    candidate.function().and_then(|function| self.sequence_beside_constructors(source, function));
                candidate.conversions[0] = sequence.unwrap_or(candidate.conversions[0]);
            }
        }
        self.choose(candidates)
    }

    /// Whether nothing leads from an argument to the class that a parameter takes. Most overloads of a much
    /// overloaded name, such as `operator<<`, fail so, and this tells without a search.
    pub(in crate::sema) fn is_stranger(&self, argument: &Operand, parameter: Type) -> bool {
        let (Operand::Value(value), Some(wanted)) =
            (argument, self.class_of(self.program.types.without_reference(parameter)))
        else {
            return false;
        };
        let is_dead_end = |class: ClassId| class != wanted && self.classes[class].conversions.is_empty();
        let leads_nowhere = |class: ClassId| {
            self.program[class].is_complete()
                && is_dead_end(class)
                && self.classes[class].all_bases.iter().all(|&(base, _)| is_dead_end(base))
        };
        self.program[wanted].is_complete()
            && !self.classes[wanted].specials.contains(Specials::CONVERTS_OTHERS)
            && !self.program.types.is_dependent(value.ty)
            && self.class_of(value.ty).is_none_or(leads_nowhere)
    }

    /// How an object fits its conversion function. g++ converts `this` as a pointer, so adding `const` costs a step
    /// that it does not cost a constructor's reference.
    pub(in crate::sema) fn sequence_beside_constructors(
        &mut self,
        object: &Expr,
        function: FunctionId,
    ) -> Option<Sequence> {
        let signature = self.program.signature(function).clone();
        let mut sequence = self.object_sequence(object, self.class_of(object.ty)?, &signature)?;
        if signature.qualifiers != object.ty.qualifiers() {
            sequence.standard.rank = Rank::Promotion;
        }
        Some(sequence)
    }

    /// The best conversion function to whose result a reference binds directly [over.match.ref].
    pub(in crate::sema) fn reference_conversion(
        &mut self,
        operand: &Operand,
        reference: Type,
        allowed: Allowed,
    ) -> Resolution {
        let mut candidates = Vec::new();
        for wants_lvalue in [true, false] {
            if candidates.is_empty() && allowed != Allowed::Standard {
                self.add_conversion_functions(operand, reference, allowed, &mut candidates, |sema, result| {
                    sema.direct_binding(result, reference)
                        .filter(|_| (result.category == Category::Lvalue) == wants_lvalue)
                });
            }
        }
        self.choose(candidates)
    }

    fn add_conversion_functions(
        &mut self,
        operand: &Operand,
        to: Type,
        allowed: Allowed,
        candidates: &mut Vec<Candidate>,
        follow: impl Fn(&mut Self, Source) -> Option<Standard>,
    ) {
        let Operand::Value(object) = operand else { return };
        let Some(class) = self.class_of(object.ty) else { return };
        self.try_complete(class, object.span);
        self.add_invoker_for(class, to, object.span);
        for (_, declared) in self.conversion_functions(class) {
            let function = match declared.entity {
                Entity::Function(function) => Some(function),
                Entity::FunctionTemplate(template) => self.deduce_conversion(template, to, object.span),
                _ => None,
            };
            let Some(function) = function.filter(|&function| self.deduce_result(function, object.span).is_ok()) else {
                continue;
            };
            let is_explicit = self.program[function].is(FunctionProperties::EXPLICIT);
            let result = self.placeholder(self.program.signature(function).result, object.span);
            let result = follow(self, self.source(&result));
            // An explicit function or a template must give just the wanted type.
            let is_exact =
                result.is_some_and(|result| result.rank == Rank::Exact || self.class_of(result.to).is_some());
            if result.is_none() || (is_explicit && !(allowed == Allowed::Explicit && is_exact)) {
                continue;
            }
            let request = Request { object: Some(object), ..Request::new(&[], object.span) };
            let as_own_member = Declared { entity: Entity::Function(function), class: Some(class), ..declared };
            candidates.extend(self.candidate(as_own_member, &request).map(|candidate| Candidate {
                result,
                declared,
                ..candidate
            }));
        }
    }

    /// Calls the chosen constructor or conversion function.
    pub(in crate::sema) fn apply_user_conversion(&mut self, candidate: &Candidate, operand: Operand) -> Result<Expr> {
        let (function, span) = (candidate.function().ok_or(Failed)?, operand.span());
        self.program.remarks.add(span, Remark::Converted(function));
        match (self.program[function].name, operand) {
            (FunctionName::Constructor, operand) => {
                let class = candidate.result.and_then(|result| self.class_of(result.to)).ok_or(Failed)?;
                self.require_object_type(self.program[class].ty, span)?;
                self.call_constructor(class, candidate, vec![operand], Order::CalleeFirst, Some(class), span)
            }
            (_, Operand::Value(object)) => {
                let naming_class = self.class_of(object.ty);
                self.call_candidate(candidate, naming_class, Some(object), Vec::new(), Order::CalleeFirst, span)
            }
            _ => Err(Failed),
        }
    }

    /// The scalar types that an operand is, or that its class converts to implicitly.
    pub(in crate::sema) fn scalar_views(&mut self, operand: &Expr) -> Vec<Type> {
        let Some(class) = self.class_of(operand.ty) else { return vec![operand.ty] };
        self.try_complete(class, operand.span);
        self.add_invoker_for(class, Type::VOID, operand.span);
        let mut views = Vec::new();
        for (_, declared) in self.conversion_functions(class) {
            if let Entity::Function(function) = declared.entity
                && !self.program[function].is(FunctionProperties::EXPLICIT)
                && self.deduce_result(function, operand.span).is_ok()
            {
                let ty = self.program.types.without_reference(self.program.signature(function).result);
                views.extend((self.class_of(ty).is_none() && !views.contains(&ty)).then_some(ty));
            }
        }
        views
    }
}
