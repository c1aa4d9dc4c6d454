//! The built-in operators as candidates, made only for the types that the operands convert to [over.built].

use smallvec::SmallVec;

use super::{Callable, Candidate};
use crate::sema::convert::user::Allowed;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn add_builtin_candidates(
        &mut self,
        operator: Operator,
        operands: &[Operand],
        candidates: &mut Vec<Candidate>,
    ) {
        let mut views = [Vec::new(), Vec::new()];
        for (views, operand) in views.iter_mut().zip(operands) {
            let Operand::Value(value) = operand else { return };
            *views = self.scalar_views(value);
        }
        let is_unary = operands.len() == 1 || matches!(operator, Operator::Increment | Operator::Decrement);
        let mut signatures = Vec::new();
        if matches!(operator, Operator::Not | Operator::And | Operator::Or) {
            signatures.push([Type::BOOL; 2]);
        } else if is_unary {
            signatures.extend(
                views[0].iter().filter_map(|&view| self.unary_operand(operator, view)).map(|ty| [ty, Type::INT]),
            );
        } else {
            // A class with only a conversion template takes the other operand's types.
            let [left, right] = [0, 1].map(|side| &views[if views[side].is_empty() { 1 - side } else { side }]);
            for (&left, &right) in left.iter().flat_map(|left| right.iter().map(move |right| (left, right))) {
                self.binary_operands(operator, left, right, &mut signatures);
            }
        }
        for (index, &signature) in signatures.iter().enumerate() {
            let is_logical = matches!(operator, Operator::Not | Operator::And | Operator::Or);
            let allowed = if is_logical { Allowed::Explicit } else { Allowed::Implicit };
            if !signatures[..index].contains(&signature)
                && let Some(conversions) = operands
                    .iter()
                    .zip(signature)
                    .map(|(operand, ty)| self.implicit_sequence(operand, ty, allowed))
                    .collect::<Option<SmallVec<_>>>()
            {
                candidates.push(Candidate::new(
                    Callable::Builtin(signature),
                    Declared::new(Entity::Poisoned, 0),
                    conversions,
                ));
            }
        }
    }

    fn unary_operand(&mut self, operator: Operator, view: Type) -> Option<Type> {
        let ty = self.program.types.decay(view);
        let is_pointer = self.program.types.pointee(ty).is_some();
        match operator {
            Operator::Increment | Operator::Decrement if is_pointer || self.program.types.is_arithmetic(ty) => {
                Some(self.program.types.lvalue_reference(view))
            }
            Operator::Star | Operator::Plus if is_pointer => Some(ty),
            Operator::Plus | Operator::Minus if self.is_number(ty) => Some(self.promoted_type(ty)),
            Operator::Complement if self.is_integer_like(ty) => Some(self.promoted_type(ty)),
            _ => None,
        }
    }

    fn binary_operands(
        &mut self,
        operator: Operator,
        left_view: Type,
        right_view: Type,
        signatures: &mut Vec<[Type; 2]>,
    ) {
        use Operator::{BitOr, BitXor, Divide, Minus, Plus, Remainder, ShiftLeft, ShiftRight, Star, Subscript};
        let (left, right) = (self.program.types.decay(left_view), self.program.types.decay(right_view));
        let promoted = [self.promoted_type(left), self.promoted_type(right)];
        let [is_left_pointer, is_right_pointer] = [left, right].map(|ty| self.program.types.pointee(ty).is_some());
        let are_numbers = self.is_number(left) && self.is_number(right);
        match operator {
            _ if operator.without_assignment().is_some()
                && (are_numbers || is_left_pointer)
                && !self.is_unscoped_enum(left) =>
            {
                signatures.push([self.program.types.lvalue_reference(left_view), promoted[1]]);
            }
            Plus | Minus | Subscript if is_left_pointer && self.is_integer_like(right) => {
                signatures.push([left, Type::PTRDIFF])
            }
            Plus | Subscript if is_right_pointer && self.is_integer_like(left) => {
                signatures.push([Type::PTRDIFF, right])
            }
            Minus if is_left_pointer && is_right_pointer => signatures.extend([[left; 2], [right; 2]]),
            Plus | Minus | Star | Divide if are_numbers => signatures.push(promoted),
            Remainder | Operator::Ampersand | BitOr | BitXor | ShiftLeft | ShiftRight
                if self.is_integer_like(left) && self.is_integer_like(right) =>
            {
                signatures.push(promoted);
            }
            Operator::ArrowStar if is_left_pointer => signatures.push([left, right]),
            _ if operator.is_comparison() || operator == Operator::Spaceship => {
                signatures.extend(are_numbers.then_some(promoted));
                let is_own_kind =
                    |ty: &Type| self.program.types.is_scalar(*ty) && !self.program.types.is_arithmetic(*ty);
                signatures.extend([left, right].iter().filter(|ty| is_own_kind(ty)).map(|&ty| [ty; 2]));
            }
            _ => {}
        }
    }
}
