//! Standard conversion sequences, and how they compare [conv], [over.ics.rank].

use std::cmp::Ordering;

use crate::sema::prelude::*;

/// All that decides which conversions an expression has.
#[derive(Clone, Copy)]
pub(in crate::sema) struct Source {
    pub ty: Type,
    pub category: Category,
    pub is_null_constant: bool,
    pub is_string_literal: bool,
    pub bit_width: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Rank {
    Exact,
    Promotion,
    Conversion,
    /// From a real number to one of GNU's complex ones.
    ToComplex,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Step {
    Identity,
    Arithmetic,
    ToBool,
    Null,
    ToVoidPointer,
    /// Of a pointer or of a class.
    ToBase,
    MemberToDerived,
}

#[derive(Clone, Copy)]
pub(in crate::sema) struct Standard {
    pub rank: Rank,
    pub step: Step,
    pub from: Type,
    pub to: Type,
    /// It ends in a qualification or function pointer conversion.
    pub adjusts: bool,
    pub binding: Option<Binding>,
}

#[derive(Clone, Copy)]
pub(in crate::sema) struct Binding {
    pub referent: Type,
    /// Absent for the object of a member function without a ref-qualifier.
    pub is_rvalue_reference: Option<bool>,
}

impl Standard {
    pub fn identity(ty: Type) -> Standard {
        Standard { rank: Rank::Exact, step: Step::Identity, from: ty, to: ty, adjusts: false, binding: None }
    }

    pub fn converting(step: Step, from: Type, to: Type) -> Standard {
        Standard { rank: Rank::Conversion, step, from, to, adjusts: false, binding: None }
    }
}

impl Sema<'_> {
    pub(in crate::sema) fn source(&self, expr: &Expr) -> Source {
        let is_integer_literal = matches!(
            expr.ty,
            Type::INT | Type::UNSIGNED | Type::LONG | Type::UNSIGNED_LONG | Type::LONG_LONG | Type::UNSIGNED_LONG_LONG
        );
        Source {
            ty: expr.ty,
            category: expr.category,
            is_null_constant: expr.ty.unqualified() == Type::NULLPTR
                || (is_integer_literal && matches!(expr.kind, ExprKind::Integer(0))),
            is_string_literal: matches!(expr.kind, ExprKind::String(_)),
            bit_width: self.promotable_width(expr),
            span: expr.span,
        }
    }

    /// The width that decides a bit-field's promotion. As in g++, `field++` keeps it and `?:` loses it.
    fn promotable_width(&self, expr: &Expr) -> Option<u32> {
        match &expr.kind {
            ExprKind::Field { field, .. } => self.program[*field].bit_width,
            ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } | ExprKind::Comma(_, target) => {
                self.promotable_width(target)
            }
            _ => None,
        }
    }

    /// The bit-field that a glvalue denotes, if it does.
    pub(in crate::sema) fn bit_field(&self, expr: &Expr) -> Option<FieldId> {
        match &expr.kind {
            ExprKind::Field { field, .. } => self.program[*field].bit_width.map(|_| *field),
            ExprKind::Assign { target, .. }
            | ExprKind::Update { target, yields: Yields::Target, .. }
            | ExprKind::Comma(_, target) => self.bit_field(target),
            ExprKind::Conditional(_, then, otherwise) if expr.is_glvalue() => {
                self.bit_field(then).or_else(|| self.bit_field(otherwise))
            }
            _ => None,
        }
    }

    /// The conversion to a type that is not a reference.
    pub(in crate::sema) fn standard_conversion(&mut self, source: Source, to: Type) -> Option<Standard> {
        let (from, to) = (self.program.types.decay(source.ty), to.unqualified());
        if from == to {
            return Some(Standard::identity(to));
        }
        let converting = |step| Some(Standard::converting(step, from, to));
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Class(_), TypeKind::Class(_)) if self.derives_from(from, to, source.span) => {
                converting(Step::ToBase)
            }
            (TypeKind::Pointer(_) | TypeKind::MemberPointer { .. }, _) if to == Type::BOOL => converting(Step::ToBool),
            (TypeKind::Complex(_), _) if to == Type::BOOL => converting(Step::ToBool),
            (TypeKind::Complex(_), TypeKind::Complex(_)) => converting(Step::Arithmetic),
            (_, TypeKind::Complex(_)) if self.is_complex_or_real(from) => {
                Some(Standard { rank: Rank::ToComplex, ..converting(Step::Arithmetic)? })
            }
            (TypeKind::Vector { .. }, _) if self.is_mask_for(from, to) => converting(Step::Arithmetic),
            (_, TypeKind::Integer(_) | TypeKind::Float(_)) if self.is_number(from) => {
                let is_promotion = match self.kind(from) {
                    TypeKind::Float(_) => from == Type::FLOAT && to == Type::DOUBLE,
                    TypeKind::Enum(id) if self.program[id].has_fixed_type && self.program[id].underlying == to => true,
                    _ => self.promoted_source(source) == to,
                };
                let step = if to == Type::BOOL { Step::ToBool } else { Step::Arithmetic };
                Some(Standard {
                    rank: if is_promotion { Rank::Promotion } else { Rank::Conversion },
                    ..Standard::converting(step, from, to)
                })
            }
            (_, TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::Nullptr)
                if source.is_null_constant =>
            {
                converting(Step::Null)
            }
            (TypeKind::Pointer(pointee), TypeKind::Pointer(target)) => {
                self.pointer_conversion(source, (from, pointee), (to, target))
            }
            (
                TypeKind::MemberPointer { class: base, member },
                TypeKind::MemberPointer { class: derived, member: target },
            ) => {
                if !self.is_qualification(member, target) {
                    None
                } else if base == derived {
                    Some(Standard { adjusts: true, from, ..Standard::identity(to) })
                } else {
                    converting(Step::MemberToDerived).filter(|_| self.derives_from(derived, base, source.span))
                }
            }
            _ => None,
        }
    }

    fn pointer_conversion(
        &mut self,
        source: Source,
        (from, pointee): (Type, Type),
        (to, target): (Type, Type),
    ) -> Option<Standard> {
        // g++ still lets a string literal lose its `const`, as C++98 did.
        let drops_literal_const = source.is_string_literal && target == pointee.unqualified();
        if self.is_qualification(pointee, target) || drops_literal_const {
            return Some(Standard { adjusts: true, from, ..Standard::identity(to) });
        }
        let step = if !target.qualifiers().contains(pointee.qualifiers()) {
            return None;
        } else if target.is_void() && !self.program.types.is_function(pointee) {
            Step::ToVoidPointer
        } else if self.derives_from(pointee, target, source.span) {
            Step::ToBase
        } else {
            return None;
        };
        Some(Standard { adjusts: target.qualifiers() != pointee.qualifiers(), ..Standard::converting(step, from, to) })
    }

    /// Whether a pointer to `from` converts to a pointer to `to` by adding qualifiers or dropping `noexcept`.
    pub(in crate::sema) fn is_qualification(&mut self, mut from: Type, mut to: Type) -> bool {
        if self.program.types.is_function(from) {
            return from == to || self.without_noexcept(from) == to;
        }
        let mut are_all_const = true;
        loop {
            if !to.qualifiers().contains(from.qualifiers()) || (to.qualifiers() != from.qualifiers() && !are_all_const)
            {
                return false;
            }
            let were_all_const = are_all_const;
            are_all_const &= to.is_const();
            (from, to) = self.without_like_bounds(from, to);
            if let Some(elements) = self.without_dropped_bound(from, to).filter(|_| were_all_const) {
                (from, to) = self.without_like_bounds(elements.0, elements.1);
            }
            match self.similar_step(from, to) {
                Some(inner) => (from, to) = inner,
                None => return from.unqualified() == to.unqualified(),
            }
        }
    }

    /// The elements of two arrays, as far as their bounds agree. An array is as qualified as they are.
    fn without_like_bounds(&self, left: Type, right: Type) -> (Type, Type) {
        match (self.kind(left), self.kind(right)) {
            (TypeKind::Array { element: left, bound }, TypeKind::Array { element: right, bound: same })
                if bound == same =>
            {
                self.without_like_bounds(left, right)
            }
            _ => (left, right),
        }
    }

    /// The elements of an array with a bound and of one without, as which the first can be seen [conv.qual].
    pub(super) fn without_dropped_bound(&self, from: Type, to: Type) -> Option<(Type, Type)> {
        let types = &self.program.types;
        types.element(from).zip(types.element(to)).filter(|_| types.is_unbounded_array(to))
    }

    /// What two pointers, or two pointers to members of one class, point to.
    pub(in crate::sema) fn similar_step(&self, left: Type, right: Type) -> Option<(Type, Type)> {
        match (self.kind(left), self.kind(right)) {
            (TypeKind::Pointer(left), TypeKind::Pointer(right)) => Some((left, right)),
            (
                TypeKind::MemberPointer { class, member: left },
                TypeKind::MemberPointer { class: same, member: right },
            ) if class == same => Some((left, right)),
            _ => None,
        }
    }

    /// Integral promotion [conv.prom]. Any other type stays as it is.
    pub(in crate::sema) fn promoted_type(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Enum(id) if !self.program[id].is_scoped => self.program[id].promoted,
            TypeKind::Integer(IntegerKind::Char32) => Type::UNSIGNED,
            TypeKind::Integer(kind) if kind.size() < 4 || kind == IntegerKind::WChar => Type::INT,
            _ => ty.unqualified(),
        }
    }

    pub(in crate::sema) fn promoted_source(&self, source: Source) -> Type {
        match (source.bit_width, self.kind(source.ty)) {
            (Some(..32), TypeKind::Integer(_)) => Type::INT,
            (Some(32), TypeKind::Integer(kind)) if kind.size() >= 4 => self.integer_of_size(4, kind.is_signed()),
            _ => self.promoted_type(source.ty),
        }
    }

    /// `Less` if `left` is the better one.
    pub(in crate::sema) fn compare_standard(&mut self, left: &Standard, right: &Standard) -> Ordering {
        let is_pointer_to_bool = |each: &Standard| each.step == Step::ToBool && !self.is_complex_or_real(each.from);
        let by_rank = left.rank.cmp(&right.rank).then(is_pointer_to_bool(left).cmp(&is_pointer_to_bool(right)));
        by_rank
            .then_with(|| self.compare_distance(left, right))
            .then_with(|| self.compare_qualification(left, right))
            .then_with(|| self.compare_bindings(left, right))
    }

    /// The shorter way through a hierarchy is the better one.
    fn compare_distance(&self, left: &Standard, right: &Standard) -> Ordering {
        let class = |ty: Type| match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { class: inner, .. } => self.class_of(inner),
            _ => self.class_of(ty),
        };
        let more_derived = |left: Type, right: Type| match (class(left), class(right)) {
            (Some(left), Some(right)) => self.is_base_of(left, right).cmp(&self.is_base_of(right, left)),
            _ => Ordering::Equal,
        };
        match (left.step, right.step) {
            (Step::ToBase, Step::ToVoidPointer) => Ordering::Less,
            (Step::ToVoidPointer, Step::ToBase) => Ordering::Greater,
            (Step::ToBase, Step::ToBase) | (Step::ToVoidPointer, Step::ToVoidPointer) => {
                more_derived(left.to, right.to).then(more_derived(right.from, left.from))
            }
            (Step::MemberToDerived, Step::MemberToDerived) => {
                more_derived(right.to, left.to).then(more_derived(left.from, right.from))
            }
            // An enumeration promotes better to its fixed type than to what that promotes to.
            (Step::Arithmetic, Step::Arithmetic) if left.rank == Rank::Promotion => {
                self.program.size_of(left.to).cmp(&self.program.size_of(right.to))
            }
            _ => Ordering::Equal,
        }
    }

    fn compare_qualification(&mut self, left: &Standard, right: &Standard) -> Ordering {
        if left.step != right.step || left.to == right.to || !(left.adjusts || right.adjusts) {
            return Ordering::Equal;
        }
        match self.similar_step(left.to, right.to).filter(|_| left.adjusts && right.adjusts) {
            Some((left, right)) => self.is_qualification(right, left).cmp(&self.is_qualification(left, right)),
            None if left.step == Step::Identity || self.is_similar(left.to, right.to) => {
                left.adjusts.cmp(&right.adjusts)
            }
            None => Ordering::Equal,
        }
    }

    /// The same but for qualifiers at any level [conv.qual].
    pub(in crate::sema) fn is_similar(&self, left: Type, right: Type) -> bool {
        let (left, right) = self.without_like_bounds(left, right);
        self.similar_step(left, right)
            .map_or(left.unqualified() == right.unqualified(), |(left, right)| self.is_similar(left, right))
    }

    fn compare_bindings(&self, left: &Standard, right: &Standard) -> Ordering {
        let (Some(left), Some(right)) = (left.binding, right.binding) else { return Ordering::Equal };
        if let (Some(left_is_rvalue), Some(right_is_rvalue)) = (left.is_rvalue_reference, right.is_rvalue_reference)
            && left_is_rvalue != right_is_rvalue
        {
            let prefers_rvalue = !self.program.types.is_function(left.referent);
            return if left_is_rvalue == prefers_rvalue { Ordering::Less } else { Ordering::Greater };
        }
        if left.referent.unqualified() != right.referent.unqualified() {
            return Ordering::Equal;
        }
        let (left, right) = (left.referent.qualifiers(), right.referent.qualifiers());
        left.contains(right).cmp(&right.contains(left))
    }
}
