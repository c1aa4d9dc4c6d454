//! What can stand where an expression can, and the smallest expressions.

use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;

#[derive(Clone)]
pub(in crate::sema) enum Operand {
    Value(Expr),
    List(Vec<Operand>, Span),
    Designated(tree::Identifier, Box<Operand>),
    Overloads(Box<OverloadSet>),
}

/// The functions that a name stands for.
#[derive(Clone)]
pub(in crate::sema) struct OverloadSet {
    pub name: FunctionName,
    pub found: Found,
    pub arguments: Option<Vec<Written>>,
    /// The `x` of `x.f`.
    pub object: Option<Expr>,
    pub is_qualified: bool,
    /// `&` stands before the name.
    pub is_address: bool,
    /// The token of the name.
    pub position: u32,
    pub span: Span,
}

impl OverloadSet {
    pub fn new(name: FunctionName, found: Found, span: Span) -> OverloadSet {
        OverloadSet {
            name,
            found,
            arguments: None,
            object: None,
            is_qualified: false,
            is_address: false,
            position: Declared::ANYWHERE,
            span,
        }
    }
}

impl Operand {
    pub fn span(&self) -> Span {
        match self {
            Operand::Value(value) => value.span,
            Operand::List(_, span) => *span,
            Operand::Designated(name, _) => name.span,
            Operand::Overloads(set) => set.span,
        }
    }
}

impl Sema<'_> {
    pub(in crate::sema) fn value_of(&mut self, operand: Operand) -> Result<Expr> {
        match operand {
            Operand::Value(value) => Ok(value),
            Operand::Overloads(set) => self.select_overload(&set, None),
            Operand::List(_, span) => {
                fail!(self, span, "a braced list is not an expression: it can only initialise something")
            }
            Operand::Designated(name, _) => {
                fail!(self, name.span, "a designator can only initialise a member of an aggregate")
            }
        }
    }

    pub(super) fn is_one_function(&self, set: &OverloadSet) -> bool {
        matches!(set.found.members[..], [Declared { entity: Entity::Function(_), .. }])
    }

    pub(in crate::sema) fn describe(&self, operand: &Operand) -> String {
        match operand {
            Operand::Value(value) => format!("'{}'", self.show(value.ty)),
            Operand::List(..) | Operand::Designated(..) => "a braced list".to_owned(),
            Operand::Overloads(set) => format!("the overloaded function '{}'", self.show(set.name)),
        }
    }

    /// Those of an expression that has the declared type `ty`, such as a call of a function that returns it.
    pub(in crate::sema) fn type_and_category(&self, ty: Type) -> (Type, Category) {
        match self.kind(ty) {
            TypeKind::RvalueReference(referent) if !self.program.types.is_function(referent) => {
                (referent, Category::Xvalue)
            }
            TypeKind::LvalueReference(referent) | TypeKind::RvalueReference(referent) => (referent, Category::Lvalue),
            TypeKind::Class(_) | TypeKind::Array { .. } => (ty, Category::Prvalue),
            _ => (ty.unqualified(), Category::Prvalue),
        }
    }

    /// Stands for some expression of the declared type `ty`, where nothing is evaluated.
    pub(in crate::sema) fn placeholder(&self, ty: Type, span: Span) -> Expr {
        let (ty, category) = self.type_and_category(ty);
        Expr {
            kind: ExprKind::Dereference(Box::new(Expr::prvalue(ExprKind::Zero, Type::VOID_POINTER, span))),
            ty,
            category,
            span,
        }
    }

    pub(in crate::sema) fn lvalue_placeholder(&self, ty: Type, span: Span) -> Expr {
        Expr { ty: self.program.types.without_reference(ty), category: Category::Lvalue, ..self.placeholder(ty, span) }
    }

    pub(in crate::sema) fn boolean(value: bool, span: Span) -> Expr {
        Expr::prvalue(ExprKind::Integer(value.into()), Type::BOOL, span)
    }

    pub(in crate::sema) fn size_constant(value: u64, span: Span) -> Expr {
        Expr::prvalue(ExprKind::Integer(value.into()), Type::SIZE, span)
    }

    /// `void()`
    pub(in crate::sema) fn nothing(span: Span) -> Expr {
        Self::converted(Conversion::ToVoid, Expr::prvalue(ExprKind::Integer(0), Type::INT, span), Type::VOID)
    }
}
