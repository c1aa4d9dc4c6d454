//! The type of each expression and place agrees with those of its parts.

use crate::ir::{
    BinaryOp, Body, Call, Expr, ExprKind, FunctionId, Module, Place, PlaceKind, Stmt, StmtKind, Type, TypeId, UnaryOp,
    Visitor,
};

pub(super) fn first_fault(module: &Module, function: FunctionId, body: &Body) -> Option<String> {
    let mut check = Check { module, body, result: module.signature(function).result, fault: None };
    check.block(&body.block);
    check.fault
}

struct Check<'a> {
    module: &'a Module,
    body: &'a Body,
    result: TypeId,
    fault: Option<String>,
}

impl Check<'_> {
    fn require(&mut self, holds: bool, node: &impl std::fmt::Debug) {
        if !holds {
            self.fault.get_or_insert_with(|| format!("the types disagree in {:.1000}", format!("{node:?}")));
        }
    }

    fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.module.types[ty], Type::Pointer { .. })
    }

    fn is_integer(&self, ty: TypeId) -> bool {
        matches!(self.module.types[ty], Type::Int(_) | Type::Bool)
    }

    fn agree(&self, first: TypeId, second: TypeId) -> bool {
        first == second || (self.is_pointer(first) && self.is_pointer(second))
    }

    fn is_sound(&self, expr: &Expr) -> bool {
        let (types, ty) = (&self.module.types, expr.ty);
        match &expr.kind {
            ExprKind::Int(value) => match types[ty] {
                Type::Bool => matches!(value, 0 | 1),
                Type::Int(kind) => kind.wrap(*value) == *value,
                _ => self.is_pointer(ty) || types.is_vector(ty),
            },
            ExprKind::Float(_) => matches!(types[ty], Type::Float(_)),
            ExprKind::String(_) => types.element(ty).is_some(),
            ExprKind::Function(_) | ExprKind::Address(_) => self.is_pointer(ty),
            ExprKind::Aggregate(_) => types.is_aggregate(ty),
            ExprKind::Read(place) => self.agree(place.ty, ty),
            ExprKind::Unary(op, operand) => operand.ty == ty && (*op != UnaryOp::Not || ty == TypeId::BOOL),
            ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, value, count) => {
                value.ty == ty && (self.is_integer(ty) || types.is_vector(ty)) && self.is_integer(count.ty)
            }
            ExprKind::Binary(op, left, right) => {
                let has_result = if op.is_comparison() { ty == TypeId::BOOL } else { ty == left.ty };
                has_result && self.agree(left.ty, right.ty) && !types.is_aggregate(left.ty)
            }
            ExprKind::Cast(operand) => {
                ty == TypeId::VOID || ty == operand.ty || !(types.is_aggregate(ty) || types.is_aggregate(operand.ty))
            }
            ExprKind::Logical(_, left, right) => [ty, left.ty, right.ty] == [TypeId::BOOL; 3],
            ExprKind::Conditional(condition, then, otherwise) => {
                condition.ty == TypeId::BOOL && self.agree(then.ty, ty) && self.agree(otherwise.ty, ty)
            }
            ExprKind::Comma(_, second) => self.agree(second.ty, ty),
            ExprKind::Assign(place, value) => self.agree(place.ty, value.ty) && self.agree(place.ty, ty),
            ExprKind::Update(update) => self.agree(update.place.ty, ty),
            ExprKind::PointerAdd(pointer, count) | ExprKind::ByteOffset(pointer, count) => {
                self.is_pointer(ty) && self.is_pointer(pointer.ty) && self.is_integer(count.ty)
            }
            ExprKind::PointerDifference(left, right) => self.is_pointer(left.ty) && self.is_pointer(right.ty),
            ExprKind::Call(call) => self.is_sound_call(call, ty),
            ExprKind::Intrinsic(..) => true,
        }
    }

    fn is_sound_call(&self, call: &Call, result: TypeId) -> bool {
        let signature = self.module.types.signature(call.signature);
        let (given, wanted) = (call.arguments.len(), signature.parameters.len());
        (given == wanted || (signature.variadic && given > wanted))
            && self.agree(signature.result, result)
            && call.arguments.iter().zip(&signature.parameters).all(|(argument, &ty)| self.agree(argument.ty, ty))
    }
}

impl Visitor for Check<'_> {
    fn stmt(&mut self, stmt: &Stmt) {
        let typed = match &stmt.kind {
            StmtKind::Declare(local, Some(value)) => Some((value, self.body.locals[*local].ty)),
            StmtKind::If { condition, .. } => Some((condition, TypeId::BOOL)),
            StmtKind::Loop(repeat) => repeat.condition.as_ref().map(|condition| (condition, TypeId::BOOL)),
            StmtKind::Return(Some(value)) => Some((value, self.result)),
            _ => None,
        };
        if let Some((value, wanted)) = typed {
            self.require(self.agree(value.ty, wanted), &(wanted, value));
        }
        stmt.walk(self);
    }

    fn expr(&mut self, expr: &Expr) {
        expr.walk(self);
        self.require(self.is_sound(expr), expr);
    }

    fn place(&mut self, place: &Place) {
        place.walk(self);
        let types = &self.module.types;
        let is_sound = match &place.kind {
            PlaceKind::Local(local) => self.agree(self.body.locals[*local].ty, place.ty),
            // Two declarations of one symbol may give it different types.
            PlaceKind::Global(_) => true,
            PlaceKind::Deref(pointer) => self.is_pointer(pointer.ty),
            PlaceKind::Field(record, index) => self.agree(types.field(record.ty, *index).ty, place.ty),
            PlaceKind::Index(array, index) => {
                types.is_aggregate(array.ty)
                    && types.element(array.ty).is_some_and(|element| self.agree(element, place.ty))
                    && self.is_integer(index.ty)
            }
        };
        self.require(is_sound, place);
    }
}
