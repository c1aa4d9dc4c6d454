//! Explicit conversions [expr.cast], [expr.static.cast] and their neighbours.

use super::user::Allowed;
use crate::operator::CastKind;
use crate::sema::prelude::*;

/// What a cast that is not a mere initialisation does.
enum Plan {
    ToVoid,
    Initialize,
    /// Keeps the bits, and takes the new type.
    Retype(Conversion),
    Arithmetic,
    ToDerived,
    ToBase,
}

impl Sema<'_> {
    pub(in crate::sema) fn cast(&mut self, kind: CastKind, to: Type, operand: Operand, span: Span) -> Result<Expr> {
        let value = match operand {
            Operand::Value(value) => value,
            Operand::Overloads(ref set) if self.class_of(to).is_none() => {
                let is_matched = self.on_trial(|sema| sema.select_overload(set, Some(to))).is_ok();
                self.select_overload(set, is_matched.then_some(to))?
            }
            operand => return self.result_of_initializing(to, Init::Direct(vec![operand]), span),
        };
        let mut result = match kind {
            CastKind::Dynamic => self.dynamic_cast(value, to, span)?,
            CastKind::CStyle => self.c_style_cast(value, to, span)?,
            CastKind::Const | CastKind::Static | CastKind::Reinterpret => {
                let plan = match kind {
                    CastKind::Const
                        if self.program.types.pointee(to).is_some_and(|it| self.program.types.is_function(it)) =>
                    {
                        None
                    }
                    CastKind::Const => self.plan_const_cast(&value, to),
                    CastKind::Static => self.plan_static_cast(&value, to),
                    _ => self.plan_reinterpret_cast(&value, to),
                };
                match plan {
                    Some(Plan::Retype(_) | Plan::ToDerived | Plan::ToBase)
                        if kind != CastKind::Const && self.casts_away_const(value.ty, to) =>
                    {
                        fail!(
                            self,
                            span,
                            "this cast from '{}' to '{}' drops 'const', which only 'const_cast' can do",
                            self.show(value.ty),
                            self.show(to)
                        )
                    }
                    Some(plan) => self.perform_cast(plan, value, to, span)?,
                    None => fail!(
                        self,
                        span,
                        "this kind of cast cannot convert '{}' to '{}'",
                        self.show(value.ty),
                        self.show(to)
                    ),
                }
            }
        };
        result.span = span;
        Ok(result)
    }

    /// The first of the named casts that fits, with or without a `const_cast` after it. It ignores a base's access.
    fn c_style_cast(&mut self, value: Expr, to: Type, span: Span) -> Result<Expr> {
        let plan = self.plan_const_cast(&value, to).or_else(|| self.plan_hierarchy_cast(&value, to));
        if let Some(plan) = plan {
            return self.without_access_checks(|sema| sema.perform_cast(plan, value, to, span));
        }
        match self.plan_static_cast(&value, to).or_else(|| self.plan_reinterpret_cast(&value, to)) {
            Some(plan) => self.perform_cast(plan, value, to, span),
            None => fail!(self, span, "there is no cast from '{}' to '{}'", self.show(value.ty), self.show(to)),
        }
    }

    fn plan_const_cast(&mut self, value: &Expr, to: Type) -> Option<Plan> {
        let is_valid = match self.kind(to) {
            TypeKind::LvalueReference(referent) => {
                value.category == Category::Lvalue && self.is_similar(value.ty, referent)
            }
            TypeKind::RvalueReference(referent) => {
                (value.is_glvalue() || self.class_of(value.ty).is_some()) && self.is_similar(value.ty, referent)
            }
            TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } => {
                let from = self.program.types.decay(value.ty);
                self.is_similar(from, to)
            }
            _ => false,
        };
        (is_valid && self.bit_field(value).is_none()).then_some(Plan::Retype(Conversion::Qualify))
    }

    /// A cast up or down a hierarchy: of a reference, a pointer or a pointer to member.
    fn plan_hierarchy_cast(&mut self, value: &Expr, to: Type) -> Option<Plan> {
        let decayed = self.program.types.decay(value.ty);
        let (from, target) = match (self.kind(decayed), self.kind(to)) {
            (_, TypeKind::LvalueReference(referent)) if value.category == Category::Lvalue => (value.ty, referent),
            (_, TypeKind::RvalueReference(referent)) => (value.ty, referent),
            (TypeKind::Pointer(pointee), TypeKind::Pointer(target)) => (pointee, target),
            (TypeKind::MemberPointer { class, member }, TypeKind::MemberPointer { class: target, member: other })
                if self.without_noexcept(member).unqualified() == self.without_noexcept(other).unqualified() =>
            {
                (class, target)
            }
            _ => return None,
        };
        if self.derives_from(from, target, value.span) {
            Some(Plan::ToBase)
        } else {
            self.derives_from(target, from, value.span).then_some(Plan::ToDerived)
        }
    }

    fn plan_static_cast(&mut self, value: &Expr, to: Type) -> Option<Plan> {
        if to.is_void() {
            return Some(Plan::ToVoid);
        }
        if let Some(plan) = self.plan_hierarchy_cast(value, to) {
            return Some(plan);
        }
        let from = self.program.types.decay(value.ty);
        let is_enum_or_number =
            |ty: Type| self.program.types.is_arithmetic(ty) || self.program.integer_kind(ty).is_some();
        match (self.kind(from), self.kind(to)) {
            (_, TypeKind::RvalueReference(referent))
                if referent.unqualified() == value.ty.unqualified()
                    && value.is_glvalue()
                    && self.bit_field(value).is_none() =>
            {
                Some(Plan::Retype(Conversion::Qualify))
            }
            _ if is_enum_or_number(from) && is_enum_or_number(to) => Some(Plan::Arithmetic),
            (TypeKind::Pointer(pointee), TypeKind::Pointer(target))
                if pointee.is_void() && !self.program.types.is_function(target) =>
            {
                Some(Plan::Retype(Conversion::Reinterpret))
            }
            (_, TypeKind::Class(_)) => Some(Plan::Initialize),
            (TypeKind::Nullptr, TypeKind::Integer(IntegerKind::Bool)) => Some(Plan::Initialize),
            _ => {
                let source = self.source(value);
                let stand_in = Expr {
                    kind: if source.is_null_constant { ExprKind::Integer(0) } else { ExprKind::Zero },
                    ..*value
                };
                self.implicit_sequence(&Operand::Value(stand_in), to, Allowed::Explicit).map(|_| Plan::Initialize)
            }
        }
    }

    fn plan_reinterpret_cast(&mut self, value: &Expr, to: Type) -> Option<Plan> {
        let from = self.program.types.decay(value.ty);
        let conversion = match (self.kind(from), self.kind(to)) {
            (_, TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_))
                if value.is_glvalue() && self.bit_field(value).is_none() =>
            {
                Conversion::Reinterpret
            }
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => Conversion::Reinterpret,
            _ if self.can_reinterpret_vector(from, to) => Conversion::Reinterpret,
            (TypeKind::MemberPointer { member, .. }, TypeKind::MemberPointer { member: other, .. })
                if self.program.types.is_function(member) == self.program.types.is_function(other) =>
            {
                Conversion::Reinterpret
            }
            (TypeKind::Pointer(_) | TypeKind::Nullptr, TypeKind::Integer(_)) => Conversion::PointerToInteger,
            (TypeKind::Integer(_) | TypeKind::Enum(_), TypeKind::Pointer(_)) => Conversion::IntegerToPointer,
            (TypeKind::Integer(_) | TypeKind::Enum(_), _) if from == to.unqualified() => return Some(Plan::Arithmetic),
            // g++ takes the address of the function out of a constant pointer to member function.
            (TypeKind::MemberPointer { member, .. }, TypeKind::Pointer(_))
                if self.program.types.is_function(member) =>
            {
                Conversion::Reinterpret
            }
            _ => return None,
        };
        Some(Plan::Retype(conversion))
    }

    fn casts_away_const(&mut self, from: Type, to: Type) -> bool {
        let (mut from, mut to) = match self.program.types.referent(to) {
            Some(referent) => (self.program.types.pointer(from), self.program.types.pointer(referent)),
            None => (self.program.types.decay(from), to),
        };
        let inner = |ty| match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. } => Some(inner),
            _ => None,
        };
        let mut are_all_const = true;
        while let (Some(source), Some(target)) = (inner(from), inner(to)) {
            let is_safe = source.qualifiers() == target.qualifiers()
                || (are_all_const && target.qualifiers().contains(source.qualifiers()));
            if !is_safe && !self.program.types.is_function(target) {
                return true;
            }
            are_all_const &= target.is_const();
            (from, to) = (source, target);
        }
        false
    }

    fn perform_cast(&mut self, plan: Plan, value: Expr, to: Type, span: Span) -> Result<Expr> {
        let (ty, category) = self.type_and_category(to);
        let value = match plan {
            Plan::Initialize => {
                return self.result_of_initializing(to, Init::Direct(vec![Operand::Value(value)]), span);
            }
            Plan::ToVoid => self.discarded(value)?,
            _ if category == Category::Prvalue => self.rvalue(value)?,
            _ => self.glvalue(value)?,
        };
        let class = |sema: &Self, ty: Type| sema.class_of(ty).map_or_else(|| sema.pointed_class(ty), Ok);
        let is_member_pointer =
            matches!(self.kind(value.ty), TypeKind::MemberPointer { .. }) && category == Category::Prvalue;
        let conversion = match plan {
            Plan::ToVoid | Plan::Initialize => Conversion::ToVoid,
            // Only a literal zero is a null pointer constant, so this one is not folded into one.
            Plan::Arithmetic if matches!(value.kind, ExprKind::Integer(0)) && ty != value.ty && ty != Type::BOOL => {
                Conversion::Arithmetic
            }
            Plan::Arithmetic => return Ok(self.convert_arithmetic(value, ty)),
            Plan::Retype(Conversion::PointerToInteger) if self.program.size_of(ty) < self.program.size_of(value.ty) => {
                self.allow_truncated_pointer(ty, span)?;
                Conversion::PointerToInteger
            }
            Plan::Retype(Conversion::Reinterpret) if is_member_pointer && self.program.types.pointee(ty).is_some() => {
                return self.method_address(value, ty);
            }
            Plan::Retype(conversion) => conversion,
            Plan::ToBase if !is_member_pointer => {
                Conversion::ToBase(self.base_path(class(self, value.ty)?, class(self, ty)?, span)?)
            }
            Plan::ToBase => {
                Conversion::ToBase(self.non_virtual_path(class(self, value.ty)?, class(self, ty)?, span)?)
            }
            Plan::ToDerived => {
                Conversion::ToDerived(self.non_virtual_path(class(self, ty)?, class(self, value.ty)?, span)?)
            }
        };
        Ok(Self::viewed_as(conversion, value, ty, category))
    }

    fn allow_truncated_pointer(&mut self, to: Type, span: Span) -> Result<()> {
        let message = format!("a pointer has 8 bytes, so casting it to '{}' loses a part of it", self.show(to));
        if !self.options.ms_extensions && !self.options.permissive {
            let help = "cast to 'intptr_t' or 'long'; for code from 32-bit Visual C++, -fms-extensions accepts it";
            return Err(self.report(Diagnostic::error(span, message).help(help)));
        }
        self.warn("pointer-to-int-cast", span, message);
        Ok(())
    }

    /// `(void *)&C::f`, which g++ accepts as the address of the function itself.
    fn method_address(&mut self, value: Expr, to: Type) -> Result<Expr> {
        let span = value.span;
        self.warn(
            "pmf-conversions",
            span,
            "a pointer to member function is not an address: only g++ converts it to one",
        );
        if let ExprKind::MethodPointer(function) = value.kind {
            let ty = self.program[function].ty;
            let address = Self::converted(
                Conversion::Decay,
                Expr::lvalue(ExprKind::Function(function), ty, span),
                self.program.types.pointer(ty),
            );
            return Ok(Self::converted(Conversion::Reinterpret, address, to));
        }
        let storage = self.glvalue(value)?;
        self.rvalue(Self::viewed_as(Conversion::Reinterpret, storage, to, Category::Xvalue))
    }

    /// [expr.dynamic.cast]
    fn dynamic_cast(&mut self, value: Expr, to: Type, span: Span) -> Result<Expr> {
        let (ty, category) = self.type_and_category(to);
        let value = if category == Category::Prvalue { self.rvalue(value)? } else { self.glvalue(value)? };
        let pointees = self.program.types.pointee(value.ty).zip(self.program.types.pointee(ty));
        let (source, target) =
            if category == Category::Prvalue { pointees.unwrap_or((Type::INT, Type::INT)) } else { (value.ty, ty) };
        let (Some(class), true) = (self.class_of(source), self.class_of(target).is_some() || target.is_void()) else {
            fail!(
                self,
                span,
                "'dynamic_cast' converts pointers or references to classes, not '{}' to '{}'",
                self.show(value.ty),
                self.show(to)
            );
        };
        self.require_complete(source, span)?;
        if !target.qualifiers().contains(source.qualifiers()) {
            fail!(self, span, "'dynamic_cast' cannot drop the 'const' of '{}'", self.show(source));
        }
        if source.unqualified() == target.unqualified() {
            return self.perform_cast(Plan::Retype(Conversion::Qualify), value, to, span);
        }
        if self.derives_from(source, target, span) {
            return self.perform_cast(Plan::ToBase, value, to, span);
        }
        if !target.is_void() {
            self.require_complete(target, span)?;
        }
        if !self.program[class].is(ClassProperties::POLYMORPHIC) {
            return Err(self.reject(|sema| {
                Diagnostic::error(
                    span,
                    format!(
                        "'dynamic_cast' needs a polymorphic class, but '{}' has no virtual function",
                        sema.show(class)
                    ),
                )
                .help("without a vptr, an object does not know its own type: give the class a virtual destructor")
            }));
        }
        if !target.is_void() {
            // The library's own classes have their `type_info`; `dynamic_pointer_cast` may meet one that has none.
            let place = if span.is_users() { span } else { self.program[class].span };
            self.require_feature(self.program.dialect.rtti, place, ("dynamic_cast", "-fno-rtti"))?;
        }
        self.observed.may_throw |= category != Category::Prvalue;
        Ok(Expr { kind: ExprKind::DynamicCast(Box::new(value)), ty, category, span })
    }
}
