//! Assignments, `++` and `--`. In C++ they give a place, and in C only a value [expr.ass].
//!
//! ```text
//! (*next() = 1) += 2;      int *target = next();
//!                          *target = 1;
//!                          *target += 2;
//! ```

use glassc_frontend::program::{self as cpp, ExprKind as Kind, Yields};

use super::builder::Builder;
use super::shorthand::binary_op;
use crate::ir::{Expr, ExprKind, Place, Update, UpdateForm};

impl Builder<'_, '_> {
    /// An assignment, compound assignment, `++` or `--`, for the value that it gives.
    pub fn store(&mut self, expr: &cpp::Expr) -> Expr {
        let (target, value) = store_operands(expr);
        let (value, place) = self.in_order(|builder| builder.value(value), |builder| builder.place(target));
        self.store_into(expr, place, value)
    }

    /// The same, for the place that it gives.
    pub fn store_for_place(&mut self, expr: &cpp::Expr) -> Place {
        let (target, value) = store_operands(expr);
        let (value, place) = self.in_order(
            |builder| builder.value(value),
            |builder| {
                let place = builder.place(target);
                builder.keep_place(place)
            },
        );
        let store = self.store_into(expr, place.clone(), value);
        self.run(store);
        place
    }

    fn store_into(&mut self, expr: &cpp::Expr, place: Place, value: Expr) -> Expr {
        self.note_assignment(&place);
        let &Kind::Update { operator, computation, yields, value: ref written, .. } = &expr.kind else {
            return place.assign(value).at(store_operands(expr).0.span);
        };
        if self.program.types.lanes(computation).is_some() {
            return self.update_lanes(expr, place, value);
        }
        // Analysis gives the 1 of `++x` the span of the whole expression, or none.
        let is_step = value.as_int() == Some(1) && (written.span == expr.span || written.span.is_nowhere());
        let form = match yields {
            Yields::OldValue => UpdateForm::Postfix,
            Yields::Target if is_step => UpdateForm::Prefix,
            Yields::Target => UpdateForm::Compound,
        };
        let operation_type = if self.is_pointer(place.ty) { place.ty } else { self.unit.ty(computation) };
        let ty = place.ty;
        Expr::new(
            ExprKind::Update(Box::new(Update { place, op: binary_op(operator), value, operation_type, form })),
            ty,
        )
        .at(expr.span)
    }
}

fn store_operands(expr: &cpp::Expr) -> (&cpp::Expr, &cpp::Expr) {
    match &expr.kind {
        Kind::Assign { target, value } | Kind::Update { target, value, .. } => (target, value),
        kind => unreachable!("{kind:?} stores nothing"),
    }
}
