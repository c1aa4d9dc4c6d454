//! Which of two function templates is more specialized [temp.func.order], [temp.deduct.partial].

use std::cmp::Ordering;

use super::deduce::Deduction;
use crate::sema::prelude::*;

/// How well one template's types match another's pattern. The better fit is the more specialized template.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// As `tuple<First, Rest...>` matches `tuple<Last>`.
    WithoutExpansion,
    Whole,
}

impl Sema<'_> {
    /// `Less` if `left` is. For a call, `count` is the number of its arguments, any object included.
    pub(in crate::sema) fn compare_function_templates(
        &mut self,
        left: TemplateId,
        right: TemplateId,
        count: Option<usize>,
        is_one_reversed: bool,
    ) -> Ordering {
        let (Some(own), Some(mut other)) =
            (self.ordered_types(left, right, count), self.ordered_types(right, left, count))
        else {
            return Ordering::Equal;
        };
        if is_one_reversed {
            other.reverse();
        }
        let by_types = match (self.fit(&own, right, &other), self.fit(&other, left, &own)) {
            (Fit::Whole, Fit::Whole) | (Fit::WithoutExpansion, Fit::WithoutExpansion) => self
                .compare_references(&own, &other)
                .then_with(|| self.has_trailing_pack(left).cmp(&self.has_trailing_pack(right))),
            (left, right) => right.cmp(&left),
        };
        let [left, right] = [left, right].map(|template| self.templates[template].declarations[0]);
        if by_types.is_eq() && own == other && Self::have_same_kinds(left.parameters, right.parameters) {
            self.compare_constraints(left, right)
        } else {
            by_types
        }
    }

    /// The types by which a template is compared with its rival.
    fn ordered_types(&mut self, template: TemplateId, rival: TemplateId, count: Option<usize>) -> Option<Vec<Type>> {
        let pattern = self.pattern(template).ok()?;
        let signature = self.program.types.signature(pattern.head.ty)?.clone();
        if let FunctionName::Conversion(result) = pattern.head.name {
            return Some(vec![result]);
        }
        let mut types = signature.parameters.to_vec();
        let Some(mut count) = count else {
            types.insert(0, if self.has_placeholder(signature.result) { Type::VOID } else { signature.result });
            return Some(types);
        };
        let is_operator = matches!(pattern.head.name, FunctionName::Operator(operator) if !operator.is_allocation());
        let is_comparison = self.options.standard >= 2020
            && matches!(pattern.head.name, FunctionName::Operator(it) if it.is_comparison() || it == Operator::Spaceship);
        match (self.program[template].owner, self.program[rival].owner) {
            _ if self.templates[template].has_explicit_object() => {}
            (Owner::Class(class), rivals)
                if is_operator && matches!(rivals, Owner::Namespace(_))
                    || self.templates[rival].has_explicit_object()
                    || is_comparison =>
            {
                types.insert(0, self.program.types.lvalue_reference(self.program[class].ty.with(signature.qualifiers)))
            }
            (Owner::Class(_), _) if is_operator => count = count.saturating_sub(1),
            _ => {}
        }
        types.truncate(count);
        Some(types)
    }

    /// Whether the other template can be deduced from these types.
    fn fit(&mut self, own: &[Type], other: TemplateId, others: &[Type]) -> Fit {
        let mut deduction = Deduction::new(self.templates[other].declarations[0].parameters);
        let (mut patterns, mut arguments) = (self.stripped(others), self.stripped(own));
        if patterns.last().is_none_or(|&last| self.expansion_pattern(last).is_none()) {
            arguments.truncate(patterns.len());
            patterns.truncate(arguments.len());
        }
        // Two types without parameters have already been ranked as conversions.
        for (pattern, argument) in patterns.iter_mut().zip(&arguments) {
            if ![*pattern, *argument].iter().any(|&each| self.program.types.is_dependent_argument(each)) {
                *pattern = *argument;
            }
        }
        // A parameter may stay without a value only if these types do not use it.
        let parameters = self.templates[other].declarations[0].parameters;
        let is_deduced = self.deduce_list(&patterns, &arguments, &mut deduction) && {
            let is_missing = |index: u32| {
                parameters.get(index as usize).is_some_and(|parameter| !parameter.is_pack)
                    && deduction.value(index as usize).is_none()
            };
            !patterns.iter().any(|&pattern| self.program.types.mentions_parameter(pattern, &is_missing))
        };
        match (is_deduced, deduction.has_ignored_expansion) {
            (false, _) => Fit::None,
            (true, true) => Fit::WithoutExpansion,
            (true, false) => Fit::Whole,
        }
    }

    /// Without references and top-level qualifiers.
    fn stripped(&mut self, types: &[Type]) -> Vec<TemplateArgument> {
        let strip = |&ty: &Type| match self.kind(ty) {
            TypeKind::Dependent(Dependent::Expansion(element)) => {
                self.expansion_of(TemplateArgument::Type(self.program.types.without_reference(element).unqualified()))
            }
            _ => TemplateArgument::Type(self.program.types.without_reference(ty).unqualified()),
        };
        types.iter().map(strip).collect()
    }

    /// An lvalue reference is more specialized than an rvalue one, and a more qualified referent than a less.
    fn compare_references(&self, own: &[Type], others: &[Type]) -> Ordering {
        let element = |ty: Type| {
            if let TypeKind::Dependent(Dependent::Expansion(element)) = self.kind(ty) { element } else { ty }
        };
        let compare = |(&own, &other): (&Type, &Type)| {
            let (own, other) = (element(own), element(other));
            let (referent, other_referent) =
                self.program.types.referent(own).zip(self.program.types.referent(other))?;
            let is_rvalue = |ty| matches!(self.kind(ty), TypeKind::RvalueReference(_));
            let (first, second) = (referent.qualifiers(), other_referent.qualifiers());
            Some(is_rvalue(own).cmp(&is_rvalue(other)).then(second.contains(first).cmp(&first.contains(second))))
                .filter(|ordering| ordering.is_ne())
        };
        let mut orderings = own.iter().zip(others).filter_map(compare);
        orderings.next().filter(|&first| orderings.all(|ordering| ordering == first)).unwrap_or(Ordering::Equal)
    }

    fn has_trailing_pack(&mut self, template: TemplateId) -> bool {
        let last = self.pattern(template).ok().and_then(|pattern| pattern.head.prototype.parameters.last().copied());
        last.is_some_and(|last| matches!(self.kind(last.ty), TypeKind::Dependent(Dependent::Expansion(_))))
    }
}
