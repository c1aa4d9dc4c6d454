//! Conversions that a context asks for without naming a type: to `bool`, to some integer, to some pointer [conv].

use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn convert_to_bool(&mut self, value: Expr) -> Result<Expr> {
        let span = value.span;
        self.initialize(Type::BOOL, Init::Direct(vec![Operand::Value(value)]), span)?.ok_or(Failed)
    }

    pub(in crate::sema) fn constant_condition(&mut self, written: &'a tree::Expr<'a>, what: &str) -> Result<bool> {
        let value = self.unevaluated(|sema| sema.expression(written))?;
        self.constant_truth(value, what)
    }

    pub(in crate::sema) fn constant_truth(&mut self, value: Expr, what: &str) -> Result<bool> {
        let condition = self.unevaluated(|sema| sema.convert_to_bool(value))?;
        if let ExprKind::Convert(Conversion::ToBool, pointer) = &condition.kind
            && let ExprKind::AddressOf(_) = pointer.kind
        {
            self.demand_named(pointer)?;
        }
        Ok(self.evaluate_integer(&condition, what)? != 0)
    }

    pub(in crate::sema) fn integer_constant(&mut self, written: &'a tree::Expr<'a>, what: &str) -> Result<i128> {
        let value = self.unevaluated(|sema| sema.integer_operand(written, what))?;
        self.evaluate_integer(&value, what)
    }

    /// A prvalue of an integral or unscoped enumeration type.
    pub(in crate::sema) fn integer_operand(&mut self, written: &'a tree::Expr<'a>, what: &str) -> Result<Expr> {
        let value = self.expression(written)?;
        self.convert_to_some(value, (what, "an integer"), Self::is_integer_like)
    }

    /// Converts to the one suitable type that the value has or converts to.
    pub(in crate::sema) fn convert_to_some(
        &mut self,
        value: Expr,
        (what, kind): (&str, &str),
        suits: impl Fn(&Self, Type) -> bool,
    ) -> Result<Expr> {
        if self.is_open(value.ty) {
            return Ok(value);
        }
        let mut views = self.scalar_views(&value);
        views.iter_mut().for_each(|ty| *ty = self.program.types.decay(*ty));
        views.retain(|&ty| suits(self, ty));
        views.dedup();
        match views[..] {
            [ty] => self.copy_initialize(ty, Operand::Value(value)),
            _ => fail!(self, value.span, "{what} must be {kind}, not '{}'", self.show(value.ty)),
        }
    }
}
