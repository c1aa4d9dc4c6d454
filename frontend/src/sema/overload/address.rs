//! Picks one function from an overload set that is not called [over.over].

use std::cmp::Ordering;

use crate::sema::expr::operand::OverloadSet;
use crate::sema::prelude::*;

impl Sema<'_> {
    /// The function, or its address, that fits `target`. Without a target there must be only one.
    pub(in crate::sema) fn select_overload(&mut self, set: &OverloadSet, target: Option<Type>) -> Result<Expr> {
        let wanted = target.map(|target| self.wanted_function_type(target));
        let mut matches = Vec::new();
        for &declared in &set.found.members {
            let function = match declared.entity {
                Entity::Function(function) if set.arguments.is_none() => {
                    self.meets_constraint(function, set.span).then_some(function)
                }
                Entity::FunctionTemplate(template) => {
                    let wanted = wanted.flatten().map(|(ty, _)| ty);
                    self.silently(|sema| sema.deduce_from_type(template, set.arguments.as_deref(), wanted, set.span))
                        .ok()
                }
                _ => None,
            };
            matches.extend(
                function
                    .filter(|&function| wanted.flatten().is_none_or(|wanted| self.fits(function, wanted, set.span)))
                    .map(|function| (function, declared)),
            );
        }
        if wanted.flatten().is_some() {
            self.keep_most_specialized(&mut matches);
        }
        match (&matches[..], target) {
            (&[(function, declared)], _) => self.function_designator(function, declared, set),
            ([], Some(target)) => {
                fail!(self, set.span, "no overload of '{}' has the type '{}'", self.show(set.name), self.show(target))
            }
            _ => fail!(
                self,
                set.span,
                "'{}' is overloaded or a template, and nothing here says which function is meant",
                self.show(set.name)
            ),
        }
    }

    /// The function type behind a pointer, reference or pointer to member, and whether it is the last.
    fn wanted_function_type(&self, target: Type) -> Option<(Type, bool)> {
        let target = self.program.types.without_reference(target);
        let (ty, is_member) = match self.kind(target) {
            TypeKind::Pointer(pointee) => (pointee, false),
            TypeKind::MemberPointer { member, .. } => (member, true),
            _ => (target, false),
        };
        self.program.types.is_function(ty).then_some((ty, is_member))
    }

    fn fits(&mut self, function: FunctionId, (wanted, is_member): (Type, bool), span: Span) -> bool {
        self.program[function].this_class().is_some() == is_member
            && self.has_same_parameters(self.program[function].ty, wanted)
            && self.deduce_result(function, span).is_ok()
            && self.is_noexcept(function, span).is_ok()
            && self.is_qualification(self.program[function].ty, wanted)
    }

    pub(in crate::sema) fn keep_most_specialized(&mut self, matches: &mut Vec<(FunctionId, Declared)>) {
        let templates: Vec<_> = matches
            .iter()
            .map(|&(function, _)| self.program[function].instance.map(|instance| instance.template))
            .collect();
        let mut own = templates.iter();
        matches.retain(|_| match own.next() {
            Some(&Some(own)) => templates.iter().all(|&other| {
                other.is_some_and(|other| {
                    other == own || self.compare_function_templates(other, own, None, false) != Ordering::Less
                })
            }),
            _ => true,
        });
    }

    fn function_designator(&mut self, function: FunctionId, declared: Declared, set: &OverloadSet) -> Result<Expr> {
        let (span, class) = (set.span, self.program[function].this_class());
        if set.name == FunctionName::Destructor {
            fail!(self, span, "a destructor has no address: it can only be called");
        }
        self.check_access(
            Declared { entity: Entity::Function(function), ..declared },
            set.found.naming_class,
            class.and(set.found.naming_class),
            span,
        )?;
        if self.must_invoke_immediately(function) {
            let message = format!("'{}' is 'consteval', so it has no address at run time", self.show(function));
            self.demand.unless_in_constant.push(Diagnostic::error(span, message));
        }
        self.observe(|sema| sema.use_function(function, span)).0?;
        self.is_noexcept(function, span)?;
        let ty = self.program[function].ty;
        let Some(class) = class else {
            let designator = Expr::lvalue(ExprKind::Function(function), ty, span);
            return if set.is_address { self.address_of(designator, span) } else { Ok(designator) };
        };
        let is_pointer_syntax = (set.is_address && set.is_qualified) || self.options.ms_extensions;
        if !is_pointer_syntax || set.object.is_some() {
            let (name, class) = (self.show(set.name), self.show(class));
            let error = Diagnostic::error(span, format!("the member function '{name}' is named, but not called"));
            return Err(self.report(error.help(match self.program.signature(function).parameters.len() {
                0 => format!("add '()' to call it, or write '&{class}::{name}' for a pointer to it"),
                _ => format!(
                    "give it its arguments; to pass it on, make it 'static' or call it in a lambda, as \
                              '&{class}::{name}' needs an object"
                ),
            })));
        }
        let ty = self.program.types.intern(TypeKind::MemberPointer { class: self.program[class].ty, member: ty });
        Ok(Expr::prvalue(ExprKind::MethodPointer(function), ty, span))
    }
}
