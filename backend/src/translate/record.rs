//! Expressions whose values are records, which live in memory, and the initialisation of aggregates.

use glassc_lowering::ir::{Expr, ExprKind, Intrinsic, Type, TypeId};

use super::Translator;
use super::memory::Address;
use super::place::Lvalue;

impl<'a> Translator<'_, 'a> {
    /// Evaluates a record, and returns where it is. That may be a variable, so the caller must not write there.
    pub(super) fn record(&mut self, expr: &'a Expr) -> Address {
        match &expr.kind {
            ExprKind::Read(place) => self.fenced(place.volatile, |this| this.address(place)),
            ExprKind::Cast(operand) => self.record(operand),
            ExprKind::Comma(first, second) => {
                self.effects(first);
                self.record(second)
            }
            ExprKind::Assign(place, value) => {
                let from = self.record(value);
                let to = self.address(place);
                self.fenced(place.volatile, |this| this.emit.copy(to, from, this.types.size(place.ty)));
                to
            }
            ExprKind::Intrinsic(Intrinsic::VaArg, arguments) => self.next_variadic_argument(&arguments[0], expr.ty),
            ExprKind::Call(_) | ExprKind::Conditional(..) | ExprKind::Aggregate(_) => {
                let temporary = self.temporary(expr.ty);
                self.initialize(temporary, expr);
                temporary
            }
            other => unreachable!("{other:?} is not a record"),
        }
    }

    pub(super) fn temporary(&mut self, ty: TypeId) -> Address {
        self.emit.allocate(self.types.size(ty), self.types.align(ty))
    }

    /// Evaluates a record or an array straight into storage that the expression cannot see.
    pub(super) fn initialize(&mut self, to: Address, value: &'a Expr) {
        self.initialize_part(to, self.types.size(value.ty), value, false);
    }

    /// `size` is less than the type's for a base whose tail padding is reused.
    fn initialize_part(&mut self, to: Address, size: u64, value: &'a Expr, is_zeroed: bool) {
        match &value.kind {
            ExprKind::Aggregate(parts) => self.aggregate(to, size, value.ty, parts, is_zeroed),
            ExprKind::String(string) => {
                let length = size.min(string.bytes.len() as u64);
                let from = self.emit.string_address(string);
                self.emit.copy(to, Address::at(from), length);
                self.emit.zero(to.plus(length), if is_zeroed { 0 } else { size - length });
            }
            ExprKind::Conditional(condition, then, otherwise) => self.either(
                condition,
                |this| this.initialize_part(to, size, then, is_zeroed),
                |this| this.initialize_part(to, size, otherwise, is_zeroed),
            ),
            ExprKind::Call(call) if size == self.types.size(value.ty) => drop(self.call(call, Some(to))),
            _ => {
                let from = self.record(value);
                self.emit.copy(to, from, size);
            }
        }
    }

    fn aggregate(&mut self, to: Address, size: u64, ty: TypeId, parts: &'a [(u64, Expr)], mut is_zeroed: bool) {
        if !is_zeroed && !self.types.is_covered_by(ty, parts.len()) {
            self.emit.zero(to, size);
            is_zeroed = true;
        }
        for (index, part) in parts {
            let (lvalue, size) = if let Type::Array { element, .. } = self.types[ty] {
                let stride = self.types.size(element);
                (Lvalue::memory(to.plus(index * stride)), stride)
            } else {
                let field = self.types.field(ty, *index as u32);
                (Lvalue::field(to, field, false), field.size)
            };
            match lvalue {
                _ if is_zeroed && matches!(part.kind, ExprKind::Int(0) | ExprKind::Float(0)) => {}
                Lvalue::Memory { address, .. } if self.types.is_aggregate(part.ty) => {
                    self.initialize_part(address, size, part, is_zeroed);
                }
                _ => {
                    let value = self.scalar(part);
                    self.write(lvalue, part.ty, value);
                }
            }
        }
    }
}
