//! The range-based `for` [stmt.ranged].
//!
//! ```text
//! for (T x : r) body        auto &&range = r;
//!                           for (auto begin = range.begin(), end = range.end(); begin != end; ++begin) {
//!                               T x = *begin;
//!                               body
//!                           }
//! ```

use crate::sema::expr::operand::OverloadSet;
use crate::sema::overload::Request;
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn range_for(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        range: &'a tree::Expr<'a>,
        body: TokenRange,
    ) -> Result<StmtKind> {
        let control = self.range_control(range);
        let (mut statements, rest) = self.collect(|sema| {
            let element = control
                .as_ref()
                .map_err(|&failed| failed)
                .and_then(|(_, _, element)| sema.loop_variable(specifiers, declarator, element.clone()));
            let _ = element.inspect_err(|_| sema.poison_declarator(declarator));
            sema.loop_body(body)
        });
        if let Some(&Stmt { kind: StmtKind::Declare { variable, .. }, .. }) = statements.first() {
            self.program.assign_role(variable, VariableRole::Element);
        }
        statements.extend(rest);
        let (condition, step, _) = control?;
        Ok(StmtKind::Loop(Box::new(Loop {
            kind: LoopKind::For,
            declaration: Vec::new(),
            condition: Some(condition),
            step: Some(step),
            body: statements,
        })))
    }

    /// Declares the hidden variables, and gives the loop's condition, step and element.
    fn range_control(&mut self, written: &'a tree::Expr<'a>) -> Result<(Expr, Expr, Expr)> {
        let span = written.span;
        let range = match self.operand(written)? {
            operand if self.is_first_phase() && self.is_unknown_range(&operand) => {
                return Ok((Self::unknown(span), Self::unknown(span), Self::unknown(span)));
            }
            Operand::Value(variable @ Expr { kind: ExprKind::Variable(_), .. }) => variable,
            operand => {
                let (name, ty) = (self.intern("range"), self.program.types.rvalue_reference(Type::AUTO));
                let range = self.loop_helper(VariableRole::Range, name, ty, operand, span)?;
                if self.options.standard >= 2023
                    && let Some(mut last) = self.body().statements.pop()
                {
                    if let StmtKind::Declare { variable, initializer: Some(initializer) } = &mut last.kind {
                        self.extend_all_temporaries(initializer, *variable);
                    }
                    self.body().statements.push(last);
                }
                range
            }
        };
        let (begin, end) = self.range_bounds(range)?;
        let mut bound = |role, name, value| {
            self.loop_helper(role, name, Type::AUTO, Operand::Value(value), span).map(Operand::Value)
        };
        let (begin, end) = (bound(VariableRole::Begin, Name::BEGIN, begin)?, bound(VariableRole::End, Name::END, end)?);
        let condition = self.binary_operator(Operator::NotEqual, begin.clone(), end, span)?;
        let step = self.unary_operator(Operator::Increment, begin.clone(), Yields::Target, span)?;
        Ok((
            self.convert_to_bool(condition)?,
            self.discarded(step)?,
            self.unary_operator(Operator::Star, begin, Yields::Target, span)?,
        ))
    }

    fn loop_helper(&mut self, role: VariableRole, name: Name, ty: Type, value: Operand, span: Span) -> Result<Expr> {
        let variable = self.program.variables.next_key();
        let helper = self.hidden_variable(name, ty, Init::Copy(value), span)?;
        self.program.assign_role(variable, role);
        Ok(helper)
    }

    /// A class may be complete by the time of the instance.
    fn is_unknown_range(&mut self, range: &Operand) -> bool {
        self.dependence(range) == Dependence::Type
            || matches!(range, Operand::Value(value) if !self.is_complete(value.ty, value.span))
    }

    fn range_bounds(&mut self, range: Expr) -> Result<(Expr, Expr)> {
        let span = range.span;
        self.require_complete(range.ty, span)?;
        if let TypeKind::Array { bound, .. } = self.kind(range.ty) {
            let length = match bound {
                Bound::Variable(length) => self.variable_expr(length, span)?,
                Bound::Fixed(length) => Self::size_constant(length, span),
                Bound::Unknown | Bound::Dependent(_) => return Err(Failed),
            };
            return Ok((range.clone(), self.builtin_binary(Operator::Plus, range, length, span)?));
        }
        let names = [Name::BEGIN, Name::END].map(FunctionName::Identifier);
        let mut sets = names.map(|name| OverloadSet::new(name, Found::default(), span));
        if let Some(class) = self.class_of(range.ty) {
            sets.iter_mut().try_for_each(|set| {
                self.lookup_member(class, set.name, Filter::Any, span).map(|found| set.found = found)
            })?;
        }
        let has_members = sets.iter().all(|set| !set.found.is_empty());
        let [begin, end] = sets.map(|mut set| {
            if has_members {
                return self.call_overloads(OverloadSet { object: Some(range.clone()), ..set }, Vec::new(), span);
            }
            let arguments = vec![Operand::Value(range.clone())];
            set.found = Found::default();
            self.add_associated_functions(set.name, &arguments, &mut set.found);
            if set.found.is_empty() && self.program.types.pointee(range.ty).is_some() {
                fail_with_help!(
                    self,
                    span,
                    format!(
                        "'{}' is not a range: a pointer does not know how many elements follow it",
                        self.show(range.ty)
                    ),
                    "an array parameter is a pointer too: count with an index, or use a 'std::vector'"
                );
            }
            let is_viable =
                |sema: &mut Self| !sema.candidates(&set.found.members, &Request::new(&arguments, span)).is_empty();
            if set.found.is_empty() || (self.context.errors == Errors::Reported && !is_viable(self)) {
                fail!(
                    self,
                    span,
                    "'{}' is not a range: it is no array, and has no 'begin' and 'end'",
                    self.show(range.ty)
                );
            }
            self.call_overloads(set, arguments, span)
        });
        Ok((begin?, end?))
    }

    fn loop_variable(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        element: Expr,
    ) -> Result<()> {
        let (base, init) = (self.specified_type(specifiers)?, Init::Copy(Operand::Value(element)));
        if let tree::DeclaratorName::Bindings(names) = declarator.name {
            return self.structured_binding(specifiers, declarator, names, base, init);
        }
        let Some(name) = declarator.identifier() else {
            fail!(self, declarator.span, "the loop's variable needs a name")
        };
        let variable = self.new_variable(specifiers, declarator, base, name)?;
        self.define_hidden(variable, init)?;
        self.declare_unique(name, Entity::Variable(variable))
    }

    /// A local that no name in the source can find.
    pub(in crate::sema) fn hidden_variable(&mut self, name: Name, ty: Type, init: Init, span: Span) -> Result<Expr> {
        let variable = self.add_variable(name, ty, Storage::Automatic, span);
        self.program[variable].properties |= VariableProperties::UNWRITTEN;
        self.define_hidden(variable, init)?;
        self.variable_expr(variable, span)
    }

    /// Defines a variable from an initialiser that was not written for it.
    pub(super) fn define_hidden(&mut self, variable: VariableId, init: Init) -> Result<()> {
        let Variable { ty, span, .. } = self.program[variable];
        if self.has_placeholder(ty) {
            let deduced = match (ty, &init) {
                (Type::DECLTYPE_AUTO, Init::Copy(Operand::Value(value))) => self.type_with_category(value),
                _ => self.deduce_placeholder(ty, &init, None, span)?,
            };
            self.set_deduced_type(variable, deduced)?;
        }
        self.define_local(variable, Ok(init), span)
    }
}
