//! A call whose arguments have no dependent type is bound where it stands [temp.nondep], [temp.dep.candidate].
//!
//! ```text
//! void operator+(S, long);
//! template <class T> void f(T t) { S() + 1; t + 1; }      // only `t + 1` can reach the one below
//! void operator+(S, int);
//! ```

use super::Dependence;
use crate::sema::overload::{Candidate, Request};
use crate::sema::prelude::*;
use crate::syntax::tree::ExprKind as Syntax;

impl<'a> Sema<'a> {
    pub(super) fn open_operator(
        &mut self,
        written: &tree::Expr<'a>,
        operator: Operator,
        dependence: Dependence,
        analyze: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        if dependence != Dependence::Type {
            self.bind_call(written.operator_position(), FunctionName::Operator(operator));
        }
        self.operate(dependence, written.span, |sema| sema.at_operator(written, analyze))
    }

    pub(super) fn open_call(
        &mut self,
        written: &'a tree::Expr<'a>,
        callee: &'a tree::Expr<'a>,
        arguments: &'a [tree::Expr<'a>],
    ) -> Result<Expr> {
        if let Syntax::Name(path) = callee.kind {
            return self.open_call_by_name(written, path, arguments);
        }
        if let Syntax::Binary(Operator::DotStar | Operator::ArrowStar, object, pointer) = callee.unparenthesized().kind
        {
            let parts = [self.operand(object)?, self.operand(pointer)?];
            return self.open_special_call(written, &parts, arguments);
        }
        let (callee, arguments) = (self.designator(callee)?, self.operands(arguments)?);
        self.call_if_known(callee, arguments, written.span)
    }

    fn open_call_by_name(
        &mut self,
        written: &'a tree::Expr<'a>,
        path: &'a tree::Path<'a>,
        arguments: &'a [tree::Expr<'a>],
    ) -> Result<Expr> {
        let looked_up = self.look_up_open(path);
        if let Ok((None, FunctionName::Identifier(name), found)) = &looked_up
            && found.is_empty()
            && self.is_builtin_name(*name)
        {
            return self.open_special_call(written, &[], arguments);
        }
        let (arguments, (qualifier, name, mut found)) = (self.operands(arguments)?, looked_up?);
        if self.names_type(&found) {
            let ty = self.found_type(&found, &path.last)?;
            return self.open_construction(ty, Init::Direct(arguments), written.span);
        }
        let template_arguments = self.dependence_of_arguments(path.last.arguments)?;
        if qualifier.is_none() && found.allows_adl() {
            if self.greatest_dependence(&arguments).max(template_arguments) == Dependence::Type {
                return Ok(Self::unknown(written.span));
            }
            self.bind_call(path.position, name);
            self.add_associated_functions(name, &arguments, &mut found);
        }
        let callee = self.open_found(path, qualifier, name, found, template_arguments)?;
        self.call_if_known(callee, arguments, written.span)
    }

    fn bind_call(&mut self, position: u32, name: FunctionName) {
        if !self.is_within_instance() {
            self.first_phase.bound_calls.insert((position, name));
        }
    }

    fn call_if_known(&mut self, callee: Operand, arguments: Vec<Operand>, span: Span) -> Result<Expr> {
        let dependence = self.greatest_dependence(arguments.iter().chain([&callee]));
        self.operate(dependence, span, |sema| sema.call(callee, arguments, span))
    }

    /// A call whose callee is no operand: a built-in function, or a member that a pointer selects.
    fn open_special_call(
        &mut self,
        written: &'a tree::Expr<'a>,
        parts: &[Operand],
        arguments: &'a [tree::Expr<'a>],
    ) -> Result<Expr> {
        let arguments = self.operands(arguments)?;
        if self.greatest_dependence(parts.iter().chain(&arguments)) != Dependence::None {
            return Ok(Self::unknown(written.span));
        }
        // A built-in function that glassc lacks is refused only where an instance needs it.
        let call = self.silently(|sema| sema.analyze_plainly(written))?;
        self.value_of(call)
    }

    /// The viable functions, without those that were declared after a call that is bound where it stands.
    pub(in crate::sema) fn candidates_at(
        &mut self,
        name: FunctionName,
        position: u32,
        members: &[Declared],
        request: &Request<'_>,
    ) -> Vec<Candidate> {
        let candidates = self.candidates(members, request);
        let is_later = |declared: &Declared| declared.position > position && declared.class.is_none();
        if !self.is_templated() || !candidates.iter().any(|candidate| is_later(&candidate.declared)) {
            return candidates;
        }
        if !request.arguments.iter().any(|argument| self.has_later_type(argument, position)) {
            self.catch_up(position);
        }
        if !self.first_phase.bound_calls.contains(&(position, name)) {
            return candidates;
        }
        let earlier: Vec<_> = members.iter().copied().filter(|declared| !is_later(declared)).collect();
        // A call that finds nothing there is ill-formed, which a template that goes unchecked gets away with.
        let is_forgiven = earlier.is_empty() && request.operator.is_none() && !self.is_checking_template();
        if is_forgiven { candidates } else { self.candidates(&earlier, request) }
    }

    /// A class that the template could not name has come in through its parameters, so no first phase need say so.
    fn has_later_type(&self, argument: &Operand, position: u32) -> bool {
        let Operand::Value(value) = argument else { return false };
        self.is_declared_after(TemplateArgument::Type(value.ty), position)
    }

    fn is_declared_after(&self, argument: TemplateArgument, position: u32) -> bool {
        let types = &self.program.types;
        match argument {
            TemplateArgument::Pack(list) => types[list].iter().any(|&each| self.is_declared_after(each, position)),
            TemplateArgument::Type(ty) => {
                let Some(class) = self.class_of(types.pointee(ty).unwrap_or(ty)) else { return false };
                let Class { name, owner, instance, ty, .. } = self.program[class];
                let Owner::Namespace(namespace) = owner else { return false };
                let entity = instance.map_or(Entity::Tag(ty), |instance| Entity::Template(instance.template));
                let mut namesakes =
                    self.scopes[self.scopes.of_namespace(namespace)].get(FunctionName::Identifier(name));
                namesakes.any(|declared| declared.entity == entity && declared.position > position)
                    || instance.is_some_and(|it| self.is_declared_after(TemplateArgument::Pack(it.arguments), position))
            }
            _ => false,
        }
    }
}
