//! List-initialisation of everything but classes with constructors, and narrowing [dcl.init.list].

use crate::sema::convert::user::Allowed;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(super) fn list_initialize(
        &mut self,
        ty: Type,
        mut items: Vec<Operand>,
        allowed: Allowed,
        span: Span,
    ) -> Result<Expr> {
        let only = if let [Operand::Value(only)] = &items[..] { Some(only) } else { None };
        match self.kind(ty) {
            TypeKind::Array { .. } if !only.is_some_and(|only| self.is_string_for(ty, only)) => {
                return self.aggregate(ty, items, span);
            }
            TypeKind::LvalueReference(referent) | TypeKind::RvalueReference(referent) => {
                let is_function =
                    matches!(items[..], [Operand::Overloads(_)]) && self.program.types.is_function(referent);
                if !is_function && !only.is_some_and(|only| self.is_reference_related(referent, only.ty, span)) {
                    return self.bind_temporary(ty, Operand::List(items, span), allowed);
                }
            }
            _ if self.lists_lanes(ty, &items) => return self.lanes_from_list(ty, items, span),
            TypeKind::Enum(id)
                if allowed == Allowed::Explicit
                    && self.program[id].has_fixed_type
                    && only.is_some_and(|only| self.is_number(only.ty)) =>
            {
                let value = self.list_initialize(self.program[id].underlying, items, allowed, span)?;
                return Ok(self.convert_arithmetic(value, ty.unqualified()));
            }
            _ => {}
        }
        match (items.pop(), items.len()) {
            (None, _) => self.value_initialize(ty, span),
            (Some(Operand::List(_, span)), 0) if self.program.types.is_scalar(ty) => {
                fail!(self, span, "there are too many braces around this '{}'", self.show(ty))
            }
            (Some(Operand::List(inner, span)), 0) => self.list_initialize(ty, inner, Allowed::Implicit, span),
            (Some(only), 0) => {
                self.check_narrowing(&only, ty)?;
                self.initialize_from(ty, only, allowed)
            }
            (Some(_), rest) => fail!(self, span, "'{}' is initialised from one value, not {}", self.show(ty), rest + 1),
        }
    }

    /// The list object over a temporary array of the items.
    pub(super) fn initializer_list(
        &mut self,
        class: ClassId,
        element: Type,
        items: Vec<Operand>,
        span: Span,
    ) -> Result<Expr> {
        let [first, length] = self.program[class].fields[..] else {
            fail!(self, span, "'std::initializer_list' must hold a pointer and a size")
        };
        let count = items.len() as u64;
        let pointer = if count == 0 {
            Expr::prvalue(ExprKind::Zero, self.program[first].ty, span)
        } else {
            let elements = items.into_iter().map(|item| self.list_element(element, item)).collect::<Result<_>>()?;
            let ty = self.program.types.array(element.with(Qualifiers::CONST), count);
            self.rvalue(Expr::prvalue(ExprKind::Array { elements, filler: None }, ty, span))?
        };
        let fields = vec![(first, pointer), (length, Expr::prvalue(ExprKind::Integer(count.into()), Type::SIZE, span))];
        Ok(Expr::prvalue(ExprKind::Aggregate { bases: Vec::new(), fields }, self.program[class].ty, span))
    }

    pub(in crate::sema) fn list_element(&mut self, ty: Type, item: Operand) -> Result<Expr> {
        self.check_narrowing(&item, ty)?;
        self.copy_initialize(ty, item)
    }

    /// As in g++, narrowing a constant is an error and narrowing anything else a warning.
    pub(in crate::sema) fn check_narrowing(&mut self, item: &Operand, to: Type) -> Result<()> {
        self.refuse_narrowing(item, to, "braces do")
    }

    /// A converted constant expression is as strict as a braced list [expr.const].
    pub(in crate::sema) fn check_constant_narrowing(&mut self, item: &Operand, to: Type) -> Result<()> {
        self.refuse_narrowing(item, to, "a constant expression does")
    }

    fn refuse_narrowing(&mut self, item: &Operand, to: Type, subject: &str) -> Result<()> {
        let Operand::Value(value) = item else { return Ok(()) };
        let (from, to, span) =
            (value.ty.unqualified(), self.program.types.without_reference(to).unqualified(), value.span);
        let may_narrow = match self.kind(from) {
            TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::Array { .. } | TypeKind::Function(_) => {
                to == Type::BOOL
            }
            _ => {
                from != to && self.is_number(from) && self.program.types.is_arithmetic(to) && self.may_narrow(value, to)
            }
        };
        if !may_narrow || self.options.standard < 2011 {
            return Ok(());
        }
        let read = self.observe(|sema| sema.rvalue(value.clone())).0?;
        let is_constant = match (self.try_evaluate(&read), self.kind(to)) {
            (Ok(Value::Integer(constant)), TypeKind::Integer(_)) if self.can_represent(to, constant) => return Ok(()),
            (Ok(Value::Integer(constant)), TypeKind::Float(kind)) if Self::is_exact_in(kind, constant) => return Ok(()),
            (Ok(Value::Float(_)), TypeKind::Float(_)) if !self.overflows(&read, to) => return Ok(()),
            (Ok(Value::Pointer(_) | Value::Zero | Value::FieldPointer { .. } | Value::MethodPointer { .. }), _) => {
                false
            }
            (constant, _) => constant.is_ok(),
        };
        let message = format!("{subject} not allow narrowing from '{}' to '{}'", self.show(from), self.show(to));
        if (is_constant && !self.options.allows_narrowing) || self.context.errors != Errors::Reported {
            return self.tolerate(|_| Diagnostic::error(span, message).help("cast it, if the loss is meant"));
        }
        if self.context.is_evaluated {
            self.warn("narrowing", span, message);
        }
        Ok(())
    }

    /// Whether a finite constant becomes an infinity, which is what cannot be subtracted from itself.
    fn overflows(&mut self, constant: &Expr, to: Type) -> bool {
        let [was_finite, is_finite] = [constant.clone(), self.convert_arithmetic(constant.clone(), to)].map(|value| {
            let difference = self.builtin_binary(Operator::Minus, value.clone(), value, constant.span);
            difference.is_ok_and(|difference| self.try_evaluate(&difference).is_ok())
        });
        was_finite && !is_finite
    }

    fn is_exact_in(kind: FloatKind, value: i128) -> bool {
        let digits = match kind {
            FloatKind::Float => f32::MANTISSA_DIGITS,
            FloatKind::Double => f64::MANTISSA_DIGITS,
            FloatKind::LongDouble => 64,
            FloatKind::Quad => 113,
        };
        let magnitude = value.unsigned_abs();
        magnitude == 0 || (magnitude >> magnitude.trailing_zeros()) >> digits == 0
    }

    fn may_narrow(&self, value: &Expr, to: Type) -> bool {
        let from = match self.kind(value.ty) {
            TypeKind::Enum(id) if [self.program[id].promoted, self.program[id].underlying].contains(&to) => {
                return false;
            }
            TypeKind::Enum(id) if !self.program[id].has_fixed_type => {
                return !self.program[id].enumerators.iter().all(|&(_, value)| self.can_represent(to, value));
            }
            TypeKind::Enum(id) => self.program[id].underlying,
            _ => value.ty,
        };
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Float(from), TypeKind::Float(to)) => from > to,
            (TypeKind::Integer(IntegerKind::Bool), TypeKind::Integer(_)) => false,
            (TypeKind::Integer(from), TypeKind::Integer(to)) if to != IntegerKind::Bool => {
                match (from.is_signed(), to.is_signed()) {
                    (true, false) => true,
                    (false, true) => from.size() >= to.size(),
                    _ => from.size() > to.size(),
                }
            }
            _ => true,
        }
    }
}
