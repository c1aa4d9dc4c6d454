//! The built-in `<=>` [expr.spaceship]. For each type it becomes a function of comparisons:
//!
//! ```text
//! f() <=> 2.0      constexpr std::partial_ordering __builtin_compare(double a, double b) {
//!                      return a < b ? less : a > b ? greater : a == b ? equivalent : unordered;
//!                  }
//! ```

use crate::sema::prelude::*;

/// The result types of `<=>`, from the weakest [cmp.categories].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Strength {
    Partial,
    Weak,
    Strong,
}

impl Strength {
    const ALL: [(Strength, &str); 3] = [
        (Strength::Partial, "partial_ordering"),
        (Strength::Weak, "weak_ordering"),
        (Strength::Strong, "strong_ordering"),
    ];
}

impl Sema<'_> {
    pub(in crate::sema) fn ordering_type(&mut self, strength: Strength, span: Span) -> Result<Type> {
        let name = self.intern(Strength::ALL[strength as usize].1);
        match self.std_entity(name) {
            Some(Entity::Tag(ty)) => Ok(ty),
            _ => fail!(self, span, "'<=>' needs '#include <compare>'"),
        }
    }

    pub(in crate::sema) fn strength_of(&mut self, ty: Type) -> Option<Strength> {
        let mut is_it = |strength| {
            self.silently(|sema| sema.ordering_type(strength, Span::default())).is_ok_and(|it| it == ty.unqualified())
        };
        Strength::ALL.map(|(strength, _)| strength).into_iter().find(|&strength| is_it(strength))
    }

    /// `std::strong_ordering::less` and the like.
    pub(in crate::sema) fn ordering_value(&mut self, strength: Strength, name: &str, span: Span) -> Result<Expr> {
        let (ty, name) = (self.ordering_type(strength, span)?, FunctionName::Identifier(self.intern(name)));
        let class = self.class_of(ty).map(Qualifier::Class);
        match self.lookup_in(class, name, Declared::ANYWHERE, Filter::Any, span)?.entity() {
            Some(Entity::Variable(value)) => self.variable_expr(value, span),
            _ => fail!(self, span, "'{}' lacks its constant '{}'", self.show(ty), self.show(name)),
        }
    }

    /// Orders two glvalues by their `<` and `==`.
    pub(in crate::sema) fn order_by_relations(
        &mut self,
        strength: Strength,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Result<Expr> {
        let steps = [
            (Operator::Equal, left, right, "equivalent"),
            (Operator::Less, left, right, "less"),
            (Operator::Less, right, left, "greater"),
        ];
        let (steps, last) =
            if strength == Strength::Partial { (&steps[..], "unordered") } else { (&steps[..2], "greater") };
        let last = self.ordering_value(strength, last, span)?;
        steps.iter().try_rfold(last, |otherwise, &(operator, left, right, name)| {
            let holds =
                self.binary_operator(operator, Operand::Value(left.clone()), Operand::Value(right.clone()), span)?;
            let (holds, value) = (self.convert_to_bool(holds)?, self.ordering_value(strength, name, span)?);
            self.choice(holds, value, otherwise, span)
        })
    }

    pub(super) fn three_way_comparison(&mut self, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let is_bool = |operand: &Expr| operand.ty.unqualified() == Type::BOOL;
        let is_function = |operand: &Expr| {
            let types = &self.program.types;
            types.is_function(types.pointee(operand.ty).unwrap_or(operand.ty))
        };
        if is_bool(&left) != is_bool(&right) || is_function(&left) || is_function(&right) {
            return Err(self.reject_operands(Operator::Spaceship, &left, &right, span));
        }
        let written = [left.clone(), right.clone()];
        // The operands convert as they do for `<`.
        let ExprKind::Binary(_, left, right) = self.builtin_binary(Operator::Less, left, right, span)?.kind else {
            fail!(self, span, "'<=>' cannot be applied to these operands");
        };
        if self.program.types.is_integral(left.ty) {
            for operand in written {
                let promoted = Operand::Value(self.promote(operand)?);
                self.check_constant_narrowing(&promoted, left.ty)?;
            }
        }
        let name = self.intern("__builtin_compare");
        let function = match self.declarations.classifiers.get(&(name, left.ty)) {
            Some(&known) => known,
            None => self.define_comparer(name, left.ty, span)?,
        };
        let mut call = self.call_function(function, vec![Operand::Value(*left), Operand::Value(*right)], span)?;
        if let ExprKind::Call(call) = &mut call.kind {
            call.order = Order::LeftToRight;
        }
        Ok(call)
    }

    fn define_comparer(&mut self, name: Name, ty: Type, span: Span) -> Result<FunctionId> {
        let strength = if self.program.types.is_floating(ty) { Strength::Partial } else { Strength::Strong };
        let result = self.ordering_type(strength, span)?;
        self.define_builtin_function(name, Signature::new(result, &[ty, ty]), |sema, operands| {
            sema.order_by_relations(strength, &operands[0], &operands[1], Span::default())
        })
    }
}
