//! Binds references [dcl.init.ref].

use crate::sema::convert::sequence::ReferencePlan;
use crate::sema::convert::user::Allowed;
use crate::sema::prelude::*;

impl Sema<'_> {
    /// The glvalue to which the reference is bound.
    pub(super) fn bind_reference(&mut self, reference: Type, value: Expr, allowed: Allowed) -> Result<Expr> {
        let is_bit_field = self.bit_field(&value).is_some();
        let (source, operand) = (self.source(&value), Operand::Value(value));
        match self.plan_reference(&operand, source, reference, allowed) {
            Some(ReferencePlan::Direct(_)) if !is_bit_field => {
                let value = self.value_of(operand)?;
                self.bind_directly(reference, value)
            }
            Some(ReferencePlan::Direct(_)) if !self.binds_rvalues(reference) => {
                fail!(self, source.span, "a bit-field has no address, so '{}' cannot refer to it", self.show(reference))
            }
            Some(ReferencePlan::Converted(candidate)) => {
                let value = self.apply_user_conversion(&candidate, operand)?;
                self.bind_directly(reference, value)
            }
            Some(ReferencePlan::Direct(_) | ReferencePlan::Temporary) => {
                self.bind_temporary(reference, operand, allowed)
            }
            None => Err(self.reject(|sema| sema.cannot_bind_error(reference, &operand))),
        }
    }

    fn bind_directly(&mut self, reference: Type, value: Expr) -> Result<Expr> {
        let (object, referent) = (self.glvalue(value)?, self.program.types.without_reference(reference));
        match self.class_of(referent) {
            Some(class) => self.convert_to_base(object, class),
            None if self.is_similar_pointer(referent, object.ty) => {
                Ok(Expr { category: object.category, ..Self::converted(Conversion::Qualify, object, referent) })
            }
            None => Ok(object),
        }
    }

    pub(super) fn bind_temporary(&mut self, reference: Type, operand: Operand, allowed: Allowed) -> Result<Expr> {
        let referent = self.program.types.without_reference(reference);
        if !self.binds_rvalues(reference) {
            return Err(self.reject(|sema| sema.cannot_bind_error(reference, &operand)));
        }
        let value = match operand {
            Operand::List(..) => self.copy_initialize(referent, operand)?,
            _ if self.class_of(referent).is_some() => self.convert_by_user(operand, referent, allowed)?,
            _ => self.initialize_from(referent, operand, allowed)?,
        };
        if !value.is_glvalue() {
            self.require_object_type(value.ty, value.span)?;
        }
        self.bind_directly(reference, Expr { ty: value.ty.with(referent.qualifiers()), ..value })
    }

    fn cannot_bind_error(&mut self, reference: Type, operand: &Operand) -> Diagnostic {
        let (span, referent, text) =
            (operand.span(), self.program.types.without_reference(reference), self.show(reference));
        let as_const = format!("a 'const {} &' could bind to it", self.show(referent.unqualified()));
        let Operand::Value(value) = operand else {
            return Diagnostic::error(span, format!("'{text}' cannot bind to a temporary")).help(as_const);
        };
        if !self.is_reference_related(referent, value.ty, span) {
            let error = Diagnostic::error(span, format!("'{text}' cannot refer to {}", self.describe(operand)));
            return if self.is_convertible(operand, referent) {
                error.help(format!("the conversion makes a temporary; {as_const}"))
            } else {
                error.help_if_any(self.advice_for_conversion(value, referent))
            };
        }
        if !referent.qualifiers().contains(value.ty.qualifiers()) {
            return Diagnostic::error(
                span,
                format!("'{text}' cannot refer to a '{}': that would drop 'const'", self.show(value.ty)),
            )
            .help(as_const);
        }
        if value.category == Category::Lvalue {
            return Diagnostic::error(span, format!("'{text}' cannot bind to an lvalue"))
                .help("use 'std::move' to give the object up");
        }
        Diagnostic::error(span, format!("'{text}' cannot bind to a temporary")).help(as_const)
    }
}
