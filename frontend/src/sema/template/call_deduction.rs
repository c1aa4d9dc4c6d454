//! Deduction from a call, a wanted function type, a conversion or an `auto` initialiser [temp.deduct].

use super::arguments::Written;
use super::deduce::{Deduction, Match};
use super::{Pattern, Role};
use crate::diagnostic::counted;
use crate::sema::convert::user::Allowed;
use crate::sema::expr::operand::OverloadSet;
use crate::sema::overload::Request;
use crate::sema::prelude::*;

impl Sema<'_> {
    fn start_deduction(&mut self, template: TemplateId, explicit: Option<&[Written]>, span: Span) -> Result<Deduction> {
        let deduction = Deduction::new(self.templates[template].declarations[0].parameters);
        match explicit {
            Some(explicit) => Ok(deduction.with_explicit(self.distribute(template, explicit, span)?.ok_or(Failed)?)),
            None => Ok(deduction),
        }
    }

    fn finish_deduction(
        &mut self,
        template: TemplateId,
        pattern: &Pattern,
        mut deduction: Deduction,
        span: Span,
    ) -> Result<FunctionId> {
        if let Some((deduced, declared)) = self.mistyped_value(&pattern.value_types, &deduction) {
            fail!(
                self,
                span,
                "a template parameter is declared as '{}', but its value would be a '{}'",
                self.show(declared),
                self.show(deduced)
            );
        }
        self.deduce_value_types(&pattern.value_types, &mut deduction);
        self.function_instance(template, self.deduced(deduction), span)
    }

    /// The instance of a function template that a call asks for [temp.deduct.call].
    pub(in crate::sema) fn deduce_call(&mut self, template: TemplateId, request: &Request<'_>) -> Result<FunctionId> {
        let (pattern, span) = (self.pattern(template)?, request.span);
        let mut deduction = self.start_deduction(template, request.template_arguments, span)?;
        let parameters = &pattern.head.prototype.parameters;
        // In a guide made from a constructor, the class's own `T&&` is no forwarding reference.
        let forwards_from =
            if let Role::Guide(guide) = self.templates[template].role { guide.class_parameters } else { 0 };
        let mut rest = request.arguments;
        let mut fixed = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            if let TypeKind::Dependent(Dependent::Expansion(element)) = self.kind(parameter.ty) {
                let (given, is_last) = (self.explicit_length(element, &deduction), index + 1 == parameters.len());
                let (taken, left) = rest.split_at(if is_last { rest.len() } else { given.min(rest.len()) });
                let deduce = |sema: &mut Self, position, deduction: &mut Deduction| {
                    position < given || sema.deduce_from_argument(element, &taken[position], forwards_from, deduction)
                };
                if !self.deduce_elements(taken.len(), &mut deduction, deduce) {
                    fail!(
                        self,
                        span,
                        "the arguments do not all match '{}'",
                        self.program.pattern_text(element, template)
                    );
                }
                rest = left;
            } else if let Some(argument) = rest.split_off_first() {
                if !self.deduce_from_argument(parameter.ty, argument, forwards_from, &mut deduction) {
                    return Err(self.reject(|sema| sema.deduction_error(template, parameter.ty, argument, &deduction)));
                }
                fixed.extend((!self.program.types.is_dependent(parameter.ty)).then_some((
                    parameter.ty,
                    argument,
                    index,
                )));
            } else if parameter.default.is_none() {
                fail!(self, span, "it needs more than {}", counted(request.arguments.len(), "argument"));
            }
        }
        if !rest.is_empty()
            && !self.program.types.signature(pattern.head.ty).is_some_and(|signature| signature.is_variadic)
        {
            fail!(self, span, "it does not take {}", counted(request.arguments.len(), "argument"));
        }
        // A call that cannot succeed must not instantiate anything (CWG 1391).
        // Constraints come before that (CWG 2369).
        if self.templates[template].declarations[0].is_constrained() {
            fixed.clear();
        }
        for (ty, argument, index) in fixed {
            let allowed = if index == 0 { request.first } else { Allowed::Implicit };
            if self.implicit_sequence(argument, ty, allowed).is_none() {
                fail!(self, span, "cannot convert {} to '{}'", self.describe(argument), self.show(ty));
            }
        }
        self.finish_deduction(template, &pattern, deduction, span)
    }

    fn deduction_error(
        &self,
        template: TemplateId,
        pattern: Type,
        argument: &Operand,
        deduction: &Deduction,
    ) -> Diagnostic {
        let message = match deduction.conflict {
            Some((index, first, second)) => {
                let [first, second] = [first, second].map(|argument| self.program.argument_text(argument));
                format!(
                    "'{}' would have to be both '{first}' and '{second}'",
                    self.show(self.program[template].parameter_names[index])
                )
            }
            None => format!(
                "{} does not have the form '{}'",
                self.describe(argument),
                self.program.pattern_text(pattern, template)
            ),
        };
        let advice = deduction
            .conflict
            .map(|_| format!("give the arguments one type, or choose it: '{}<type>(...)'", self.show(template)));
        Diagnostic::error(argument.span(), message).help_if_any(advice)
    }

    fn deduce_from_argument(
        &mut self,
        parameter: Type,
        argument: &Operand,
        forwards_from: usize,
        deduction: &mut Deduction,
    ) -> bool {
        if !self.is_deducible(parameter, deduction) {
            return true;
        }
        let pattern = self.program.types.without_reference(parameter);
        match argument {
            Operand::Value(value) => self.deduce_from_value(parameter, value, forwards_from, deduction),
            Operand::Overloads(set) => self.deduce_from_overloads(parameter, set, deduction),
            Operand::List(items, _) => match (self.initializer_list_element(pattern), self.kind(pattern)) {
                (_, TypeKind::Array { bound: bound @ Bound::Dependent(_), .. })
                    if !items.is_empty() && !self.deduce_bound(bound, Bound::Fixed(items.len() as u64), deduction) =>
                {
                    false
                }
                (Some(element), _) | (_, TypeKind::Array { element, .. }) => {
                    items.iter().all(|item| self.deduce_from_argument(element, item, forwards_from, deduction))
                }
                _ => true,
            },
            Operand::Designated(..) => false,
        }
    }

    fn deduce_from_value(
        &mut self,
        parameter: Type,
        value: &Expr,
        forwards_from: usize,
        deduction: &mut Deduction,
    ) -> bool {
        let is_forwarding = |referent: Type| match self.kind(referent) {
            TypeKind::Dependent(Dependent::Parameter(index)) => {
                referent.qualifiers().is_empty() && index as usize >= forwards_from
            }
            _ => referent == Type::AUTO,
        };
        let (pattern, ty) = match self.kind(parameter) {
            TypeKind::RvalueReference(referent) if value.category == Category::Lvalue && is_forwarding(referent) => {
                (referent, self.program.types.lvalue_reference(value.ty))
            }
            TypeKind::LvalueReference(referent) | TypeKind::RvalueReference(referent) => (referent, value.ty),
            _ => (parameter.unqualified(), self.program.types.decay(value.ty)),
        };
        if self.has_variable_size(ty) && !self.has_placeholder(pattern) {
            return false;
        }
        let (inner_pattern, inner) =
            self.program.types.pointee(pattern).zip(self.program.types.pointee(ty)).unwrap_or((pattern, ty));
        let (TypeKind::Dependent(Dependent::Specialization(..) | Dependent::ParameterSpecialization(..)), Some(class)) =
            (self.kind(inner_pattern), self.class_of(inner))
        else {
            return self.deduce_type(pattern, ty, Match::Convertible, deduction);
        };
        self.deduce_from_class(inner_pattern.unqualified(), class, value.span, deduction)
    }

    /// `Base<T>` also matches a class with just one such base, or one that is nearer than the others.
    fn deduce_from_class(&mut self, pattern: Type, class: ClassId, span: Span, deduction: &mut Deduction) -> bool {
        let wanted = self.instance_of(pattern).map(|instance| instance.template);
        let attempt = |sema: &mut Self, class: ClassId| {
            let template = sema.program[class].instance?.template;
            let mut trial = wanted.is_none_or(|wanted| wanted == template).then(|| deduction.clone())?;
            sema.deduce_type(pattern, sema.program[class].ty, Match::Exact, &mut trial).then_some((class, trial))
        };
        let mut matches = Vec::from_iter(attempt(self, class));
        if matches.is_empty() {
            self.try_complete(class, span);
            if self.classes[class].all_bases.is_empty() {
                return false;
            }
            matches = self.self_and_bases(class).into_iter().skip(1).filter_map(|base| attempt(self, base)).collect();
        }
        let classes: Vec<_> = matches.iter().map(|&(class, _)| class).collect();
        matches.retain(|&(class, _)| !classes.iter().any(|&other| self.is_base_of(class, other)));
        matches.pop().filter(|_| matches.is_empty()).map(|(_, found)| *deduction = found).is_some()
    }

    /// An overload set tells something only if just one of its functions matches.
    fn deduce_from_overloads(&mut self, parameter: Type, set: &OverloadSet, deduction: &mut Deduction) -> bool {
        if set.arguments.is_none()
            && set.found.members.iter().any(|member| matches!(member.entity, Entity::FunctionTemplate(_)))
        {
            return true;
        }
        let mut matches = Vec::new();
        for &member in &set.found.members {
            let one = OverloadSet { found: Found { members: [member].into(), ..set.found }, ..set.clone() };
            let mut trial = deduction.clone();
            let function = self.silently(|sema| {
                sema.without_access_checks(|sema| sema.unevaluated(|sema| sema.select_overload(&one, None)))
            });
            if function.is_ok_and(|function| self.deduce_from_value(parameter, &function, 0, &mut trial)) {
                matches.push(trial);
            }
        }
        if let (Some(only), true) = (matches.pop(), matches.is_empty()) {
            *deduction = only;
        }
        true
    }

    /// The instance that has the wanted function type or, without one, that the explicit arguments fully name.
    pub(in crate::sema) fn deduce_from_type(
        &mut self,
        template: TemplateId,
        explicit: Option<&[Written]>,
        wanted: Option<Type>,
        span: Span,
    ) -> Result<FunctionId> {
        let pattern = self.pattern(template)?;
        let mut deduction = self.start_deduction(template, explicit, span)?;
        let signatures = wanted.and_then(|wanted| {
            self.program.types.signature(pattern.head.ty).cloned().zip(self.program.types.signature(wanted).cloned())
        });
        if let Some((mut own, mut wanted)) = signatures.filter(|_| self.is_deducible(pattern.head.ty, &deduction)) {
            // The caller compares the instance's whole type, so here only what can be deduced matters.
            wanted.qualifiers = own.qualifiers;
            if !self.is_deducible(own.result, &deduction) || self.has_placeholder(own.result) {
                own.result = wanted.result;
            }
            let is_open =
                |(&own, &wanted): (&Type, &Type)| if self.is_deducible(own, &deduction) { own } else { wanted };
            own.parameters = own
                .parameters
                .iter()
                .zip(wanted.parameters.iter().chain(own.parameters.iter().skip(wanted.parameters.len())))
                .map(is_open)
                .collect();
            deduction.forwards = true;
            if !self.deduce_signature(&own, &wanted, Match::Convertible, &mut deduction) {
                return Err(Failed);
            }
        } else if explicit.is_none() && wanted.is_none() {
            return Err(Failed);
        }
        self.finish_deduction(template, &pattern, deduction, span)
    }

    /// [temp.deduct.conv]
    pub(in crate::sema) fn deduce_conversion(
        &mut self,
        template: TemplateId,
        to: Type,
        span: Span,
    ) -> Option<FunctionId> {
        let pattern = self.pattern(template).ok()?;
        let FunctionName::Conversion(result) = pattern.head.name else { return None };
        let (types, mut deduction) =
            (&mut self.program.types, Deduction::new(self.templates[template].declarations[0].parameters));
        let (result, wanted) = match (types.referent(result), types.referent(to)) {
            (Some(result), Some(wanted)) => (result, wanted),
            (result_referent, wanted) => {
                (result_referent.unwrap_or(result).unqualified(), wanted.unwrap_or(to).unqualified())
            }
        };
        let is_deduced = !self.is_deducible(result, &deduction)
            || self.deduce_type(result, wanted, Match::Convertible, &mut deduction);
        is_deduced.then(|| self.silently(|sema| sema.finish_deduction(template, &pattern, deduction, span)).ok())?
    }

    /// What `auto` in `pattern` stands for [dcl.type.auto.deduct].
    pub(in crate::sema) fn deduce_auto(&mut self, pattern: Type, operand: &Operand) -> Option<Type> {
        let mut deduction = Deduction::of_placeholder();
        match (self.deduce_from_argument(pattern, operand, 0, &mut deduction), deduction.value(0)) {
            (true, Some(TemplateArgument::Type(ty))) => Some(ty),
            _ => None,
        }
    }
}
