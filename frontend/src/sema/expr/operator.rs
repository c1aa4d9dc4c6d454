//! Operator expressions: a function that overloads the operator, or else the built-in one [over.match.oper].

use crate::sema::overload::{Callable, Candidate, Request, Resolution, Rewriting};
use crate::sema::prelude::*;

/// What overload resolution made of an operator.
enum Chosen {
    Call(Expr),
    /// The built-in one, with its class operands converted.
    Builtin(Vec<Operand>),
}

impl<'a> Sema<'a> {
    pub(super) fn unary_expression(
        &mut self,
        written: &tree::Expr<'a>,
        operator: Operator,
        operand: &'a tree::Expr<'a>,
        yields: Yields,
    ) -> Result<Expr> {
        let operand = self.operand(operand)?;
        self.at_operator(written, |sema| sema.unary_operator(operator, operand, yields, written.span))
    }

    pub(in crate::sema) fn unary_operator(
        &mut self,
        operator: Operator,
        mut operand: Operand,
        yields: Yields,
        span: Span,
    ) -> Result<Expr> {
        if self.may_be_overloaded(&operand) {
            let postfix_mark = (yields == Yields::OldValue)
                .then(|| Operand::Value(Expr::prvalue(ExprKind::Integer(0), Type::INT, span)));
            match self.choose_operator(operator, [operand].into_iter().chain(postfix_mark).collect(), span)? {
                Chosen::Call(call) => return Ok(call),
                Chosen::Builtin(mut operands) => operand = operands.swap_remove(0),
            }
        }
        let value = self.value_of(operand)?;
        match operator {
            Operator::Increment | Operator::Decrement => self.builtin_increment(operator, value, yields, span),
            _ => self.builtin_unary(operator, value, span),
        }
    }

    pub(in crate::sema) fn binary_operator(
        &mut self,
        operator: Operator,
        mut left: Operand,
        mut right: Operand,
        span: Span,
    ) -> Result<Expr> {
        let is_overloadable = match operator {
            Operator::DotStar => false,
            Operator::Assign => matches!(&left, Operand::Value(target) if self.class_of(target.ty).is_some()),
            _ => self.may_be_overloaded(&left) || self.may_be_overloaded(&right),
        };
        if is_overloadable {
            match self.choose_operator(operator, vec![left, right], span)? {
                Chosen::Call(call) => return Ok(call),
                Chosen::Builtin(mut operands) => (right, left) = (operands.remove(1), operands.remove(0)),
            }
        }
        let left = self.value_of(left)?;
        if operator == Operator::Assign {
            return self.builtin_assignment(left, right, span);
        }
        let right = self.value_of(right)?;
        self.builtin_binary(operator, left, right, span)
    }

    fn may_be_overloaded(&self, operand: &Operand) -> bool {
        matches!(operand, Operand::Value(value) if self.is_class_or_enum(value.ty))
    }

    /// The functions that an operator names, and the viable ones among them.
    pub(in crate::sema) fn operator_candidates(
        &mut self,
        operator: Operator,
        operands: &[Operand],
        span: Span,
    ) -> Result<(Found, Vec<Candidate>)> {
        let name = FunctionName::Operator(operator);
        let (mut members, mut candidates) = (Found::default(), Vec::new());
        if let Operand::Value(object) = &operands[0]
            && let Some(class) = self.class_of(object.ty)
        {
            self.try_complete(class, span);
            members = self.lookup_member(class, name, Filter::Any, span)?;
            candidates = self
                .candidates(&members.members, &Request { object: Some(object), ..Request::new(&operands[1..], span) });
        }
        if !matches!(operator, Operator::Assign | Operator::Subscript) {
            let request = Request { operator: Some(operator), ..Request::new(operands, span) };
            let free = self.free_operators(operator, operands, span)?;
            let mut viable = self.candidates_at(name, self.context.position, &free.members, &request);
            viable.retain(|candidate| self.suits_operands(candidate, operands));
            candidates.append(&mut viable);
            members.members.extend(free.members);
        }
        Ok((members, candidates))
    }

    fn choose_operator(&mut self, operator: Operator, mut operands: Vec<Operand>, span: Span) -> Result<Chosen> {
        let (members, mut candidates) = self.operator_candidates(operator, &operands, span)?;
        self.add_rewritten_candidates(operator, &operands, span, &mut candidates)?;
        let request = Request { operator: Some(operator), ..Request::new(&operands, span) };
        let class = if let Operand::Value(first) = &operands[0] { self.class_of(first.ty) } else { None };
        let has_class = operands
            .iter()
            .any(|operand| matches!(operand, Operand::Value(value) if self.class_of(value.ty).is_some()));
        let takes_anything = operator == Operator::Comma || (operator == Operator::Ampersand && operands.len() == 1);
        if candidates.is_empty() && (takes_anything || !has_class) {
            return Ok(Chosen::Builtin(operands));
        }
        if !takes_anything && operator != Operator::Assign {
            self.add_builtin_candidates(operator, &operands, &mut candidates);
        }
        let resolution = self.choose(candidates);
        let resolution = self.without_reversed_self(resolution, span);
        if let (Resolution::None, Some(class)) = (&resolution, class) {
            self.require_members(class, span)?;
        }
        let candidate =
            self.require_best(resolution, &members.members, &request, |_| format!("'operator{}'", operator.text()))?;
        if let Callable::Builtin(types) = candidate.callable {
            return operands
                .into_iter()
                .zip(types)
                .map(|(operand, ty)| self.builtin_operand(operand, ty))
                .collect::<Result<_>>()
                .map(Chosen::Builtin);
        }
        if candidate.rewriting == Rewriting::Reversed {
            operands.reverse();
        }
        let object = candidate.declared.class.is_some().then(|| self.value_of(operands.remove(0))).transpose()?;
        let class = object.as_ref().and_then(|object| self.class_of(object.ty));
        let call = self.call_candidate(&candidate, class, object, operands, Self::order_of(operator), span)?;
        if let Some(function) = candidate.function().filter(|_| candidate.rewriting != Rewriting::None) {
            self.program.remarks.add(call.span, Remark::Rewritten(function));
        }
        self.finish_rewritten(operator, candidate.rewriting, call).map(Chosen::Call)
    }

    /// Without a class operand, a function counts only if it takes one of the enumerations as it is.
    fn suits_operands(&self, candidate: &Candidate, operands: &[Operand]) -> bool {
        let parameters = candidate.function().map(|function| &self.program.signature(function).parameters);
        operands.iter().zip(parameters.into_iter().flat_map(|parameters| parameters.iter())).any(
            |(operand, &parameter)| match operand {
                Operand::Value(value) if self.class_of(value.ty).is_some() => true,
                Operand::Value(value) => {
                    self.is_class_or_enum(value.ty)
                        && self.program.types.without_reference(parameter).unqualified() == value.ty.unqualified()
                }
                _ => false,
            },
        )
    }

    fn builtin_operand(&mut self, operand: Operand, ty: Type) -> Result<Operand> {
        match &operand {
            Operand::Value(value) if self.class_of(value.ty).is_some() => {
                let span = value.span;
                let init = if ty == Type::BOOL { Init::Direct(vec![operand]) } else { Init::Copy(operand) };
                self.initialize(ty, init, span)?.map(Operand::Value).ok_or(Failed)
            }
            _ => Ok(operand),
        }
    }

    /// An overloaded operator orders its operands as the built-in one does.
    fn order_of(operator: Operator) -> Order {
        use Operator::{And, ArrowStar, Comma, Or, ShiftLeft, ShiftRight, Subscript};
        match operator {
            ShiftLeft | ShiftRight | Subscript | And | Or | Comma | ArrowStar => Order::LeftToRight,
            _ if operator.is_assignment() => Order::RightToLeft,
            _ => Order::Unspecified,
        }
    }

    /// [expr.prim.fold]
    pub(super) fn fold_expression(
        &mut self,
        operator: Operator,
        left: Option<&'a tree::Expr<'a>>,
        right: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Result<Expr> {
        let (mut operands, mut is_right_fold) = (Vec::new(), false);
        for (side, is_left) in [(left, true), (right, false)] {
            let Some(side) = side else { continue };
            let expanded = self.try_expand(|sema| sema.operand(side))?;
            is_right_fold |= is_left && expanded.found_pack;
            operands.extend(expanded.elements.into_iter().map(|(operand, _)| operand));
        }
        if !is_right_fold {
            operands.reverse();
        }
        let Some(mut folded) = operands.pop() else {
            return match operator {
                Operator::And | Operator::Or => Ok(Self::boolean(operator == Operator::And, span)),
                Operator::Comma => Ok(Self::nothing(span)),
                _ => fail!(self, span, "a fold of '{}' over an empty pack has no value", operator.text()),
            };
        };
        while let Some(next) = operands.pop() {
            let (left, right) = if is_right_fold { (next, folded) } else { (folded, next) };
            folded = Operand::Value(self.binary_operator(operator, left, right, span)?);
        }
        self.value_of(folded)
    }
}
