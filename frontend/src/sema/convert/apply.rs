//! Builds the expressions that perform standard conversions [conv], [expr.arith.conv].

use super::standard::{Standard, Step};
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn converted(conversion: Conversion, operand: Expr, ty: Type) -> Expr {
        let span = operand.span;
        Expr::prvalue(ExprKind::Convert(conversion, Box::new(operand)), ty, span)
    }

    /// A glvalue seen with another type or category.
    pub(in crate::sema) fn viewed_as(conversion: Conversion, operand: Expr, ty: Type, category: Category) -> Expr {
        if conversion == Conversion::Qualify && (operand.ty, operand.category) == (ty, category) {
            return operand;
        }
        Expr { category, ..Self::converted(conversion, operand, ty) }
    }

    pub(in crate::sema) fn as_xvalue(operand: Expr) -> Expr {
        let ty = operand.ty;
        Self::viewed_as(Conversion::Qualify, operand, ty, Category::Xvalue)
    }

    /// Reads a scalar, or decays an array or function. A class is left as it is.
    pub(in crate::sema) fn rvalue(&mut self, operand: Expr) -> Result<Expr> {
        match self.kind(operand.ty) {
            TypeKind::Array { .. } | TypeKind::Function(_) => {
                let (ty, operand) = (self.program.types.decay(operand.ty), self.glvalue(operand)?);
                Ok(Self::converted(Conversion::Decay, operand, ty))
            }
            TypeKind::Class(_) | TypeKind::Void => Ok(operand),
            _ if operand.is_glvalue() => self.load(operand),
            _ => Ok(Expr { ty: operand.ty.unqualified(), ..operand }),
        }
    }

    /// Reading a constant takes its value and does not use its object, which may have no definition [basic.def.odr].
    fn load(&mut self, operand: Expr) -> Result<Expr> {
        let (ty, span) = (operand.ty.unqualified(), operand.span);
        match operand.kind {
            ExprKind::Variable(variable) => {
                self.settle_constant(variable, span)?;
                Ok(self.constant_value(variable, span).unwrap_or_else(|| self.load_object(operand)))
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let (then, otherwise) = (Box::new(self.rvalue(*then)?), Box::new(self.rvalue(*otherwise)?));
                Ok(Expr::prvalue(ExprKind::Conditional(condition, then, otherwise), ty, span))
            }
            ExprKind::Comma(first, second) => {
                Ok(Expr::prvalue(ExprKind::Comma(first, Box::new(self.rvalue(*second)?)), ty, span))
            }
            _ => Ok(self.load_object(operand)),
        }
    }

    fn load_object(&mut self, mut operand: Expr) -> Expr {
        let ty = operand.ty.unqualified();
        self.read_without_capture(&mut operand);
        Self::converted(Conversion::Load, operand, ty)
    }

    /// The value of an arithmetic or enumeration constant, under its name.
    pub(in crate::sema) fn constant_value(&self, variable: VariableId, span: Span) -> Option<Expr> {
        let entity = &self.program[variable];
        let kind = match entity.value.as_deref().filter(|_| entity.is(VariableProperties::USABLE_IN_CONSTANTS))? {
            Value::Integer(value) => ExprKind::Integer(*value),
            Value::Float(bits) => ExprKind::Float(*bits),
            _ => return None,
        };
        Some(Self::named(entity.name, Expr::prvalue(kind, entity.ty.unqualified(), span)))
    }

    pub(in crate::sema) fn named(name: Name, value: Expr) -> Expr {
        let (ty, span) = (value.ty, value.span);
        Expr::prvalue(ExprKind::Named(name, Box::new(value)), ty, span)
    }

    /// Gives a prvalue a temporary to live in [conv.rval].
    pub(in crate::sema) fn glvalue(&mut self, operand: Expr) -> Result<Expr> {
        if operand.is_glvalue() {
            return Ok(operand);
        }
        let (ty, span) = (operand.ty, operand.span);
        self.require_complete(ty, span)?;
        self.use_destructor(ty, span)?;
        Ok(Expr {
            kind: ExprKind::Temporary { value: Box::new(operand), extended: None },
            ty,
            category: Category::Xvalue,
            span,
        })
    }

    /// An expression that is evaluated only for its effects [expr.context].
    pub(in crate::sema) fn discarded(&mut self, operand: Expr) -> Result<Expr> {
        match self.kind(operand.ty) {
            _ if self.is_first_phase() => Ok(operand),
            _ if self.is_uncaptured_constant(&operand) => Ok(Self::nothing(operand.span)),
            TypeKind::Class(_) | TypeKind::Array { .. } => self.glvalue(operand),
            _ if operand.ty.is_volatile()
                && matches!(
                    operand.kind,
                    ExprKind::Variable(_) | ExprKind::Dereference(_) | ExprKind::Field { .. }
                ) =>
            {
                self.rvalue(operand)
            }
            _ => Ok(operand),
        }
    }

    /// Performs a standard conversion to a scalar type.
    pub(in crate::sema) fn apply_standard(&mut self, operand: Expr, standard: &Standard) -> Result<Expr> {
        let (to, span) = (standard.to, operand.span);
        if matches!(operand.kind, ExprKind::String(_))
            && self.program.types.pointee(to).is_some_and(|pointee| !pointee.is_const())
        {
            self.warn(
                "write-strings",
                span,
                format!("a string literal is const, so it should not become a '{}'", self.show(to)),
            );
        }
        let value = self.rvalue(operand)?;
        Ok(match standard.step {
            Step::Identity if value.ty == to => value,
            Step::Identity => Self::converted(Conversion::Qualify, value, to),
            Step::Arithmetic | Step::ToBool => self.convert_arithmetic(value, to),
            Step::Null => Self::null_after(value, to),
            Step::ToVoidPointer => Self::converted(Conversion::Reinterpret, value, to),
            Step::ToBase => {
                let path = self.base_path(self.pointed_class(value.ty)?, self.pointed_class(to)?, span)?;
                Self::converted(Conversion::ToBase(path), value, to)
            }
            Step::MemberToDerived => {
                let path = self.non_virtual_path(self.pointed_class(to)?, self.pointed_class(value.ty)?, span)?;
                Self::converted(Conversion::ToDerived(path), value, to)
            }
        })
    }

    fn null_after(value: Expr, to: Type) -> Expr {
        let null = Expr::prvalue(ExprKind::Zero, to, value.span);
        match value.kind {
            ExprKind::Integer(_) | ExprKind::Zero => null,
            _ => Self::sequenced(value, null),
        }
    }

    /// `(first, second)`, where `first` is a discarded value.
    pub(in crate::sema) fn sequenced(first: Expr, second: Expr) -> Expr {
        let (ty, category, span) = (second.ty, second.category, first.span.to(second.span));
        Expr { kind: ExprKind::Comma(Box::new(first), Box::new(second)), ty, category, span }
    }

    /// The class that a pointer points to, or that a pointer to member belongs to.
    pub(in crate::sema) fn pointed_class(&self, ty: Type) -> Result<ClassId> {
        match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { class: inner, .. } => {
                self.class_of(inner).ok_or(Failed)
            }
            _ => Err(Failed),
        }
    }

    /// The way to a base, for a conversion whose offset must be known at compile time.
    pub(in crate::sema) fn non_virtual_path(
        &mut self,
        derived: ClassId,
        base: ClassId,
        span: Span,
    ) -> Result<BasePath> {
        let path = self.base_path(derived, base, span)?;
        let Some(virtual_base) = path.virtual_base else { return Ok(path) };
        Err(self.reject(|sema| {
            let message = format!(
                "cannot convert from '{}' to '{}' through the virtual base '{}'",
                sema.show(base),
                sema.show(derived),
                sema.show(virtual_base)
            );
            Diagnostic::error(span, message).help(
                "where a virtual base lies depends on the complete object: only 'dynamic_cast' can find the way back",
            )
        }))
    }

    /// The base subobject of a class glvalue, or the glvalue itself if it has that class.
    pub(in crate::sema) fn convert_to_base(&mut self, object: Expr, base: ClassId) -> Result<Expr> {
        match self.class_of(object.ty) {
            Some(derived) if derived != base => {
                let path = self.base_path(derived, base, object.span)?;
                Ok(self.along_base_path(object, path))
            }
            _ => Ok(object),
        }
    }

    pub(in crate::sema) fn along_base_path(&self, object: Expr, path: BasePath) -> Expr {
        let (ty, category) = (self.program[path.base()].ty.with(object.ty.qualifiers()), object.category);
        Self::viewed_as(Conversion::ToBase(path), object, ty, category)
    }

    /// Converts a scalar prvalue to an arithmetic or enumeration type.
    pub(in crate::sema) fn convert_arithmetic(&self, value: Expr, to: Type) -> Expr {
        match (&value.kind, self.program.integer_kind(to)) {
            _ if value.ty == to => value,
            (&ExprKind::Integer(literal), Some(kind)) => {
                Expr::prvalue(ExprKind::Integer(kind.wrap(literal)), to, value.span)
            }
            _ if let TypeKind::Complex(part) = self.kind(to)
                && !self.program.types.is_complex(value.ty) =>
            {
                Self::converted(Conversion::Arithmetic, self.convert_arithmetic(value, part), to)
            }
            _ if to == Type::BOOL => Self::converted(Conversion::ToBool, value, to),
            _ => Self::converted(Conversion::Arithmetic, value, to),
        }
    }

    pub(in crate::sema) fn promote(&mut self, operand: Expr) -> Result<Expr> {
        let to = self.promoted_source(self.source(&operand));
        let value = self.rvalue(operand)?;
        Ok(if self.is_integer_like(value.ty) { self.convert_arithmetic(value, to) } else { value })
    }

    /// The type to which the usual arithmetic conversions bring two promoted types.
    pub(in crate::sema) fn common_arithmetic_type(&self, left: Type, right: Type) -> Type {
        const BY_RANK: [[Type; 2]; 4] = [
            [Type::INT, Type::UNSIGNED],
            [Type::LONG, Type::UNSIGNED_LONG],
            [Type::LONG_LONG, Type::UNSIGNED_LONG_LONG],
            [Type::INT128, Type::UNSIGNED_INT128],
        ];
        match (self.kind(left), self.kind(right)) {
            (TypeKind::Float(first), TypeKind::Float(second)) => {
                if first >= second {
                    left
                } else {
                    right
                }
            }
            (TypeKind::Integer(first), TypeKind::Integer(second)) => {
                let rank = |ty: Type| BY_RANK.iter().position(|pair| pair.contains(&ty)).unwrap_or(0);
                let (higher, lower) = if rank(left) >= rank(right) { (first, second) } else { (second, first) };
                let is_unsigned = !higher.is_signed() || (!lower.is_signed() && lower.size() == higher.size());
                BY_RANK[rank(left).max(rank(right))][usize::from(is_unsigned)]
            }
            (TypeKind::Float(_), _) => left,
            _ => right,
        }
    }

    /// The default argument promotions, for `...` [expr.call].
    pub(in crate::sema) fn variadic_argument(&mut self, operand: Operand) -> Result<Expr> {
        let value = self.value_of(operand)?;
        let (ty, span) = (value.ty.unqualified(), value.span);
        match self.kind(ty) {
            TypeKind::Void => fail!(self, span, "this expression has no value to pass"),
            TypeKind::Class(_) if !self.context.is_evaluated => Ok(value),
            TypeKind::Class(_) => self.argument(ty, Operand::Value(value)),
            TypeKind::Nullptr => Ok(Self::null_after(value, Type::VOID_POINTER)),
            TypeKind::Float(FloatKind::Float) => {
                self.rvalue(value).map(|value| self.convert_arithmetic(value, Type::DOUBLE))
            }
            TypeKind::Enum(id) => {
                self.rvalue(value).map(|value| self.convert_arithmetic(value, self.program[id].promoted))
            }
            _ => self.promote(value),
        }
    }
}
