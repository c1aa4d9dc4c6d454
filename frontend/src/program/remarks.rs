//! What the user wrote, where the typed program no longer shows it. Only reasons and warnings read this.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Category, ClassId, ClassProperties, Conversion, Expr, ExprKind, FieldId, FunctionId, Program, TemplateId, Type,
    TypeKind, VariableId,
};
use crate::source::Span;

#[derive(Default)]
pub struct Remarks {
    expressions: FxHashSet<(Span, Remark)>,
    pub roles: FxHashMap<VariableId, VariableRole>,
    /// The `= value` of data members, if anything has used it. This and what follows is filled only for the views.
    pub default_initializers: FxHashMap<FieldId, Option<Expr>>,
    /// By the type of their class, members and friends alike.
    pub defaulted_comparisons: FxHashMap<Type, Vec<FunctionId>>,
    /// For each of a class's constructor templates, an instance that has a body if there is one.
    pub constructor_templates: FxHashMap<ClassId, Vec<Option<FunctionId>>>,
    /// As they are written.
    pub constraints: FxHashMap<TemplateId, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remark {
    /// A call of `std::move`, which is now a cast.
    Move,
    /// The same for `std::forward`.
    Forward,
    /// Nobody wrote this call of a constructor or conversion function.
    Converted(FunctionId),
    /// The function is called for another comparison than its own [over.match.oper].
    Rewritten(FunctionId),
    /// The value of the condition of an `if constexpr`, as the first statement of what is left of it.
    ConstantCondition,
}

/// The part that a variable plays in a range-for, a structured binding or a defaulted `<=>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableRole {
    Range,
    Begin,
    End,
    Element,
    Whole,
    Part,
    Order,
}

/// Why an argument that `std::move` has marked is not moved from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmoved {
    IsConst,
    /// The callee is the copy that stands in for a move which the class lacks.
    ClassOnlyCopies,
    CalleeOnlyReads,
}

impl Remarks {
    pub fn add(&mut self, span: Span, remark: Remark) {
        if span.is_users() {
            self.expressions.insert((span, remark));
        }
    }

    pub fn has(&self, span: Span, remark: Remark) -> bool {
        self.expressions.contains(&(span, remark))
    }
}

impl Program {
    pub(crate) fn assign_role(&mut self, variable: VariableId, role: VariableRole) {
        if self[variable].span.is_users() {
            self.remarks.roles.insert(variable, role);
        }
    }

    /// The `x` of `std::move(x)`.
    pub fn moved_operand<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let ExprKind::Convert(Conversion::Qualify | Conversion::ToBase(_), inner) = &expr.kind else { return None };
        let is_cast = (expr.category, inner.category) == (Category::Xvalue, Category::Lvalue);
        if is_cast && self.remarks.has(expr.span, Remark::Move) { Some(inner) } else { self.moved_operand(inner) }
    }

    /// The arguments of a call that ask in vain to be moved from, where a move would have differed from a copy.
    pub fn unmoved_arguments<'e>(
        &self,
        callee: FunctionId,
        arguments: &'e [Expr],
    ) -> impl Iterator<Item = (&'e Expr, Unmoved)> {
        self.signature(callee).parameters.iter().zip(arguments).filter_map(move |(&parameter, argument)| {
            let operand = self.moved_operand(argument)?;
            let is_plain = self[self.types.class(operand.ty)?].is(ClassProperties::TRIVIAL_COPY);
            let cause = match self.types.kind(parameter) {
                TypeKind::LvalueReference(_) if is_plain => return None,
                TypeKind::LvalueReference(_) if operand.ty.is_const() => Unmoved::IsConst,
                TypeKind::LvalueReference(_) if self[callee].special.is_some() => Unmoved::ClassOnlyCopies,
                TypeKind::LvalueReference(_) => Unmoved::CalleeOnlyReads,
                _ => return None,
            };
            Some((operand, cause))
        })
    }
}
