//! `&&`, `||` and `?:` stay operators, unless an operand that may be skipped needs statements.
//!
//! ```text
//! ready && new Cell(1)      bool so_far = ready;
//!                           if (so_far) { ...allocate and construct...; so_far = object; }
//! ```

use glassc_frontend::program as cpp;

use super::builder::Builder;
use super::shorthand::not;
use crate::ir::{Expr, ExprKind, LocalId, LogicalOp, Place, PlaceKind, StmtKind, TypeId};

/// The local that holds the value of a chain of `&&` and `||`.
const CHAIN: &str = "so_far";

impl Builder<'_, '_> {
    pub fn logical(&mut self, op: LogicalOp, left: &cpp::Expr, right: &cpp::Expr) -> Expr {
        let first_new = self.body.locals.next_key();
        let left = self.value(left);
        let (mut block, right) = self.branch(|builder| builder.value(right));
        if block.is_empty() {
            return left.logical(op, right);
        }
        let result = match left.kind {
            ExprKind::Read(place) if self.is_chain(&place, first_new) => place,
            _ => self.declare_as(CHAIN, left),
        };
        block.extend(self.block_of(|builder| builder.run(result.clone().assign(right))));
        let so_far = result.clone().read();
        self.emit_if(if op == LogicalOp::And { so_far } else { not(so_far) }, block);
        result.read()
    }

    /// Whether the left operand, whose locals start at `first_new`, was such a chain too.
    fn is_chain(&self, place: &Place, first_new: LocalId) -> bool {
        matches!(place.kind, PlaceKind::Local(local) if local >= first_new && self.body.locals[local].name == CHAIN)
    }

    /// `condition ? then : otherwise`, as an `if` when an arm needs statements.
    pub fn choose(
        &mut self,
        condition: &cpp::Expr,
        arms: [&cpp::Expr; 2],
        ty: TypeId,
        lower: impl Fn(&mut Self, &cpp::Expr) -> Expr,
    ) -> Expr {
        let condition = self.value(condition);
        let arms = arms.map(|arm| {
            self.branch(|builder| {
                if !arm.ty.is_void() {
                    return Some(lower(builder, arm));
                }
                builder.discard(arm);
                None
            })
        });
        match arms {
            [(first, Some(then)), (second, Some(otherwise))] if first.is_empty() && second.is_empty() => {
                condition.select(then, otherwise)
            }
            arms => {
                let result = self.declare("value", ty);
                let [then, otherwise] = arms.map(|(mut block, value)| {
                    if let Some(value) = value {
                        block.extend(self.block_of(|builder| builder.run(result.clone().assign(value))));
                    }
                    block
                });
                self.emit(StmtKind::If { condition, then, otherwise });
                result.read()
            }
        }
    }

    /// `condition ? then : otherwise`, where `lower` leaves no value behind.
    pub fn either(&mut self, condition: &cpp::Expr, arms: [&cpp::Expr; 2], lower: impl Fn(&mut Self, &cpp::Expr)) {
        let condition = self.value(condition);
        let [then, otherwise] = arms.map(|arm| self.branch(|builder| lower(builder, arm)).0);
        self.emit(StmtKind::If { condition, then, otherwise });
    }
}
