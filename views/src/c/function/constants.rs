//! A listing for readers spells a constant where it is used. `--full` gives each its variable.
//!
//! ```text
//! int temporary = 3;                      vector_int__push_back(&v, &(int){3});
//! vector_int__push_back(&v, &temporary);
//! std__println(__result_7, &n);           std__println("{} left", &n);
//! ```

use glassc_lowering::ir::{
    Data, Expr, ExprKind, GlobalRole, LocalId, Origin, Place, PlaceKind, Reason, Stmt, StmtKind, Target, TypeId,
};

use super::Printer;
use crate::c::code::Code;
use crate::c::items::data_text;
use crate::c::shape::Form;
use crate::c::unit::braced;

impl Printer<'_> {
    /// The temporary that a statement declares, if it is used once and nothing can change what it starts from.
    pub(super) fn constant_temporary<'s>(&self, stmt: &'s Stmt) -> Option<(LocalId, &'s Expr)> {
        let &StmtKind::Declare(local, Some(ref value)) = &stmt.kind else { return None };
        let is_plain = !self.unit.options.full && stmt.reasons == [Reason::Temporary] && is_constant(value);
        (is_plain && self.survey.mentions[local] == 1 && !self.survey.is_hoisted.contains(local))
            .then_some((local, value))
    }

    pub(super) fn compound_literal(&mut self, value: &Expr, ty: TypeId) -> String {
        let text = self.initializer(value, Form::Complete).item();
        let text = if self.unit.types.is_aggregate(ty) { text } else { braced(vec![text]) };
        format!("({}){text}", self.unit.type_name(ty))
    }

    /// The value of an object that the compiler computed, and that has no name in the source.
    pub(super) fn computed_object(&self, place: &Place) -> Option<Code> {
        let (&PlaceKind::Global(id), unit) = (&place.kind, self.unit) else { return None };
        let (global, record) = (&unit.module.globals[id], &unit.types[unit.types.as_record(place.ty)?]);
        let is_computed = global.role == GlobalRole::Variable && global.read_only && global.symbol.span.is_nowhere();
        let data = global.data.as_ref().filter(|_| is_computed && !unit.options.full)?;
        Some(match strings(data)[..] {
            // A format string.
            [only] if record.origin == Origin::Library => Code::atom(data_text(unit, only, TypeId::CHAR_POINTER)),
            _ => unit.cast(Code::atom(data_text(unit, data, place.ty)), place.ty),
        })
    }
}

fn is_constant(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Address(Place { kind: PlaceKind::Local(_), .. }) => true,
        ExprKind::Aggregate(parts) => parts.iter().all(|(_, part)| is_constant(part)),
        _ => false,
    }
}

fn strings(data: &Data) -> Vec<&Data> {
    match data {
        Data::Address { target: Target::String(_), .. } => vec![data],
        Data::Aggregate(parts) => parts.iter().flat_map(|(_, part)| strings(part)).collect(),
        _ => Vec::new(),
    }
}
