//! The user's subscripts. An array's length is known here; what a pointer points into, only the record knows.
//!
//! ```text
//! marks[i]      marks[index(i, 4, &site)]
//! p[i]          *(int *)element(p, i, 4, 0, &site)
//! ```

use super::{Checker, after_steps, description, is_simple, take, when};
use crate::ir::{BinaryOp, Expr, ExprKind, Place, PlaceKind, Span, Type, TypeId, VisitorMut};
use crate::transform::shorthand::size;
use crate::unit::{Runtime, Site};

impl Checker<'_, '_> {
    /// Checks what a place is found from. An element that is not `is_used` may be the one past the end.
    pub(super) fn check_path(&mut self, place: &mut Place, is_used: bool) {
        match &mut place.kind {
            PlaceKind::Local(_) | PlaceKind::Global(_) => {}
            PlaceKind::Field(record, _) => self.check_path(record, true),
            PlaceKind::Index(array, index) => {
                let declaration = self.declaration_of(array);
                // A last member of one element is C's way to an array of any length.
                let least = if matches!(array.kind, PlaceKind::Field(..)) { 2 } else { 1 };
                let length = self.length_of(array.ty).filter(|&length| is_used && length >= least);
                self.check_path(array, is_used);
                self.expr(index);
                length.into_iter().for_each(|length| self.check_index(index, length, declaration));
            }
            PlaceKind::Deref(pointer) => {
                if is_used && matches!(pointer.kind, ExprKind::PointerAdd(..) | ExprKind::Call(_)) {
                    **pointer = take(pointer).at(self.span);
                }
                self.expr(pointer);
            }
        }
    }

    fn length_of(&self, ty: TypeId) -> Option<u64> {
        if let Type::Array { length, .. } = self.types()[ty] { Some(length) } else { None }
    }

    fn check_index(&mut self, index: &mut Expr, length: u64, declaration: Span) {
        let is_known_good = index.as_int().is_some_and(|index| (0..length.into()).contains(&index));
        if self.frame.is_some() && self.checks_accesses() && !is_known_good {
            let site = self.site(Site { declaration, ..self.span.into() });
            let (mut value, mut steps) = (take(index).cast(TypeId::SIZE), Vec::new());
            if !self.is_repeated {
                *index = self.hook(Runtime::Index, vec![value, size(length), site]);
                return;
            }
            self.hoist_unless_simple(&mut value, &mut steps);
            let fault = self.hook(Runtime::Index, vec![value.clone(), size(length), site]);
            steps.push(when(value.clone().binary(BinaryOp::GreaterEqual, size(length)), fault));
            *index = after_steps(steps, value);
        }
    }

    /// `first + index`, where the element is used.
    pub(super) fn check_element(&mut self, expr: &mut Expr) {
        let ExprKind::PointerAdd(first, index) = &mut expr.kind else { return };
        let site = Site { subject: self.named_pointer(first), ..self.span.into() };
        let element = self.types().element(first.ty).unwrap_or(TypeId::CHAR);
        // A cast that the user did not write is the decay of a row. After any other, the old bounds need not hold.
        if let ExprKind::Cast(row) = &mut first.kind {
            let array = self
                .types()
                .element(row.ty)
                .filter(|&it| first.span.is_nowhere() && self.types().element(it) == Some(element));
            let length = array.and_then(|array| self.length_of(array)).filter(|&length| length > 1);
            if length.is_some() {
                **row = take(row).at(self.span);
            }
            self.expr(first);
            self.expr(index);
            return length.into_iter().for_each(|length| self.check_index(index, length, Span::default()));
        }
        self.expr(first);
        self.expr(index);
        let bytes = self.types().size(element);
        if index.as_int().is_none_or(|index| index > 0) && bytes > 0 && self.checks_accesses() {
            let class = self.class_of(element).map(|class| &self.program[class]).filter(|class| class.span.is_users());
            let (class, site) = (description(self.unit, class.map(|class| class.ty)), self.site(site));
            // A call's arguments go from right to left.
            let mut steps = Vec::new();
            if !is_simple(index) {
                self.hoist(first, &mut steps);
            }
            let call = self
                .hook(Runtime::Element, vec![take(first), take(index).cast(TypeId::SIZE), size(bytes), class, site]);
            *expr = after_steps(steps, call.cast(expr.ty));
        }
    }
}
