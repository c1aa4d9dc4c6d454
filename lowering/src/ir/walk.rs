//! Walks over the tree. A visitor overrides the nodes that it cares about, and calls `walk` to go below them.

use super::{Block, Callee, Expr, ExprKind, Place, PlaceKind, Stmt, StmtKind};

macro_rules! visitor {
    ($(#[$doc:meta])* $visitor:ident, $walk:ident $(, $mutable:tt)?) => {
        $(#[$doc])*
        pub trait $visitor: Sized {
            #[allow(clippy::ptr_arg)] // The twin that edits needs the vector.
            fn block(&mut self, block: &$($mutable)? Block) {
                for stmt in block {
                    self.stmt(stmt);
                }
            }

            fn stmt(&mut self, stmt: &$($mutable)? Stmt) {
                stmt.$walk(self);
            }

            fn expr(&mut self, expr: &$($mutable)? Expr) {
                expr.$walk(self);
            }

            fn place(&mut self, place: &$($mutable)? Place) {
                place.$walk(self);
            }
        }

        impl Stmt {
            /// Visits the parts of this statement in the order of the text.
            pub fn $walk(&$($mutable)? self, visitor: &mut impl $visitor) {
                match &$($mutable)? self.kind {
                    StmtKind::Declare(_, Some(expr)) | StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => {
                        visitor.expr(expr);
                    }
                    StmtKind::Block(block) => visitor.block(block),
                    StmtKind::If { condition, then, otherwise } => {
                        visitor.expr(condition);
                        visitor.block(then);
                        visitor.block(otherwise);
                    }
                    StmtKind::Loop(repeat) => {
                        if let Some(condition) = &$($mutable)? repeat.condition {
                            visitor.expr(condition);
                        }
                        visitor.block(&$($mutable)? repeat.body);
                        visitor.block(&$($mutable)? repeat.step);
                    }
                    StmtKind::Switch { value, body } => {
                        visitor.expr(value);
                        visitor.block(body);
                    }
                    StmtKind::Cleanup(cleanup) => visitor.block(&$($mutable)? cleanup.body),
                    StmtKind::Try(attempt) => {
                        visitor.block(&$($mutable)? attempt.body);
                        for handler in &$($mutable)? attempt.handlers {
                            visitor.block(&$($mutable)? handler.body);
                        }
                    }
                    StmtKind::Declare(_, None)
                    | StmtKind::Return(None)
                    | StmtKind::Case { .. }
                    | StmtKind::Default
                    | StmtKind::Break
                    | StmtKind::Continue
                    | StmtKind::Goto(_)
                    | StmtKind::Label(_)
                    | StmtKind::Note => {}
                }
            }
        }

        impl Expr {
            /// Visits the operands in the order of evaluation.
            pub fn $walk(&$($mutable)? self, visitor: &mut impl $visitor) {
                match &$($mutable)? self.kind {
                    ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => {}
                    ExprKind::Aggregate(parts) => {
                        for (_, part) in parts {
                            visitor.expr(part);
                        }
                    }
                    ExprKind::Read(place) | ExprKind::Address(place) => visitor.place(place),
                    ExprKind::Unary(_, operand) | ExprKind::Cast(operand) => visitor.expr(operand),
                    ExprKind::Binary(_, left, right)
                    | ExprKind::Logical(_, left, right)
                    | ExprKind::Comma(left, right)
                    | ExprKind::PointerAdd(left, right)
                    | ExprKind::ByteOffset(left, right)
                    | ExprKind::PointerDifference(left, right) => {
                        visitor.expr(left);
                        visitor.expr(right);
                    }
                    ExprKind::Conditional(condition, then, otherwise) => {
                        visitor.expr(condition);
                        visitor.expr(then);
                        visitor.expr(otherwise);
                    }
                    ExprKind::Assign(place, value) => {
                        visitor.expr(value);
                        visitor.place(place);
                    }
                    ExprKind::Update(update) => {
                        visitor.expr(&$($mutable)? update.value);
                        visitor.place(&$($mutable)? update.place);
                    }
                    ExprKind::Call(call) => {
                        for argument in (&$($mutable)? call.arguments).into_iter().rev() {
                            visitor.expr(argument);
                        }
                        match &$($mutable)? call.callee {
                            Callee::Direct(_) => {}
                            Callee::Indirect(target) | Callee::Virtual { vptr: target, .. } => visitor.expr(target),
                        }
                    }
                    ExprKind::Intrinsic(_, arguments) => {
                        for argument in arguments {
                            visitor.expr(argument);
                        }
                    }
                }
            }
        }

        impl Place {
            /// Visits what this place is found from, in the order of evaluation.
            pub fn $walk(&$($mutable)? self, visitor: &mut impl $visitor) {
                match &$($mutable)? self.kind {
                    PlaceKind::Local(_) | PlaceKind::Global(_) => {}
                    PlaceKind::Deref(pointer) => visitor.expr(pointer),
                    PlaceKind::Field(record, _) => visitor.place(record),
                    PlaceKind::Index(array, index) => {
                        visitor.place(array);
                        visitor.expr(index);
                    }
                }
            }
        }
    };
}

visitor! {
    /// Reads a tree.
    Visitor, walk
}

visitor! {
    /// Edits a tree.
    VisitorMut, walk_mut, mut
}
