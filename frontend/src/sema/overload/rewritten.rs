//! A comparison may also be served by another operator, or by one with its operands exchanged [over.match.oper].
//!
//! ```text
//! a != b      !(a == b)         !(b == a)
//! a < b       (a <=> b) < 0     0 < (b <=> a)
//! ```

use super::{Candidate, Resolution};
use crate::sema::prelude::*;

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Rewriting {
    None,
    OtherOperator,
    Reversed,
}

impl Sema<'_> {
    pub(in crate::sema) fn add_rewritten_candidates(
        &mut self,
        operator: Operator,
        operands: &[Operand],
        span: Span,
        candidates: &mut Vec<Candidate>,
    ) -> Result<()> {
        let ([left, right], 2020..) = (operands, self.options.standard) else { return Ok(()) };
        let target = match operator {
            Operator::Equal | Operator::NotEqual => Operator::Equal,
            _ if operator.is_comparison() || operator == Operator::Spaceship => Operator::Spaceship,
            _ => return Ok(()),
        };
        let reversed = [right.clone(), left.clone()];
        let forms = [(Rewriting::OtherOperator, operands), (Rewriting::Reversed, &reversed[..])];
        for (rewriting, operands) in forms.into_iter().skip(usize::from(target == operator)) {
            for mut candidate in self.operator_candidates(target, operands, span)?.1 {
                if target == Operator::Equal && self.has_own_inequality(&candidate, &operands[0], span) {
                    continue;
                }
                if rewriting == Rewriting::Reversed {
                    candidate.conversions.reverse();
                }
                candidates.push(Candidate { rewriting, ..candidate });
            }
        }
        Ok(())
    }

    /// An `==` with a matching `!=` beside it was written before C++20, and stands only for itself.
    fn has_own_inequality(&mut self, candidate: &Candidate, first: &Operand, span: Span) -> bool {
        let (Some(function), Operand::Value(object)) = (candidate.function(), first) else { return false };
        let (name, Function { owner, ty, instance, .. }) =
            (FunctionName::Operator(Operator::NotEqual), self.program[function].clone());
        let namesakes: Vec<_> = match (owner, self.class_of(object.ty)) {
            (Owner::Namespace(namespace), _) => {
                self.ask_for_function(name, ty);
                let all = self.scopes[self.scopes.of_namespace(namespace)].get(name);
                all.filter(|declared| declared.position != Declared::HIDDEN).collect()
            }
            (_, Some(class)) => {
                self.lookup_member(class, name, Filter::Any, span).map_or(Vec::new(), |found| found.members.to_vec())
            }
            _ => Vec::new(),
        };
        namesakes.into_iter().any(|declared| match (declared.entity, instance) {
            (Entity::Function(other), None) => self.has_same_parameters(self.program[other].ty, ty),
            (Entity::FunctionTemplate(other), Some(own)) => self.are_corresponding(own.template, other),
            _ => false,
        })
    }

    /// `bool operator==(const T &)` without `const` is ambiguous with itself reversed, and so is that of a class
    /// template whose instances convert to each other. g++ lets both pass.
    pub(in crate::sema) fn without_reversed_self(&mut self, resolution: Resolution, span: Span) -> Resolution {
        let origin = |candidate: &Candidate| candidate.function().map(|function| self.program[function].span);
        match resolution {
            Resolution::Ambiguous(mut pair)
                if self.context.errors == Errors::Reported
                    && matches!(&pair[..], [one, other] if origin(one) == origin(other) && one.rewriting != other.rewriting) =>
            {
                self.warn(
                    "ambiguous-call",
                    span,
                    "C++20 finds this ambiguous with the same operator reversed: make it 'const'",
                );
                pair.sort_by_key(|candidate| candidate.rewriting);
                Resolution::Best(Box::new(pair.swap_remove(0)))
            }
            resolution => resolution,
        }
    }

    /// Makes the value of `operator` from the call of a rewritten candidate.
    pub(in crate::sema) fn finish_rewritten(
        &mut self,
        operator: Operator,
        rewriting: Rewriting,
        call: Expr,
    ) -> Result<Expr> {
        let span = call.span;
        let (zero, is_bool) =
            (Operand::Value(Expr::prvalue(ExprKind::Integer(0), Type::INT, span)), call.ty.unqualified() == Type::BOOL);
        match (operator, rewriting) {
            (_, Rewriting::None) => Ok(call),
            (Operator::Equal | Operator::NotEqual, _) if !is_bool => {
                fail!(self, span, "to serve here, 'operator==' must return 'bool', not '{}'", self.show(call.ty))
            }
            (Operator::Equal, _) => Ok(call),
            (Operator::NotEqual, _) => self.unary_operator(Operator::Not, Operand::Value(call), Yields::Target, span),
            (_, Rewriting::OtherOperator) => self.binary_operator(operator, Operand::Value(call), zero, span),
            (_, Rewriting::Reversed) => self.binary_operator(operator, zero, Operand::Value(call), span),
        }
    }
}
