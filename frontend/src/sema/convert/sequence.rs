//! Implicit conversion sequences: whether an argument fits a parameter, and how well [over.best.ics].

use std::cmp::Ordering;

use super::standard::{Binding, Rank, Source, Standard, Step};
use super::user::Allowed;
use crate::sema::initialize::constructor::Style;
use crate::sema::overload::{Candidate, Resolution};
use crate::sema::prelude::*;

#[derive(Clone, Copy)]
pub(in crate::sema) struct Sequence {
    pub form: Form,
    /// The whole conversion, or what follows the user-defined one.
    pub standard: Standard,
    pub makes_initializer_list: bool,
    /// The length of the array that a list initialises, and whether the list had to tell it.
    array_length: Option<(u64, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Form {
    Standard,
    /// Without a function if it is ambiguous, or initialises an aggregate.
    User(Option<FunctionId>),
    Ellipsis,
    /// The object of a static member function, which is neither better nor worse than any.
    Ignored,
}

impl Sequence {
    pub fn new(form: Form, standard: Standard) -> Sequence {
        Sequence { form, standard, makes_initializer_list: false, array_length: None }
    }

    pub fn of_form(form: Form) -> Sequence {
        Sequence::new(form, Standard::identity(Type::VOID))
    }

    /// A coarse order of all sequences, mildest first.
    pub fn severity(&self) -> u8 {
        match self.form {
            Form::Standard | Form::Ignored => self.standard.rank as u8,
            Form::User(_) => Rank::ToComplex as u8 + 1,
            Form::Ellipsis => Rank::ToComplex as u8 + 2,
        }
    }
}

/// How a reference gets its referent [dcl.init.ref].
pub(in crate::sema) enum ReferencePlan {
    Direct(Standard),
    /// It binds to the result of a conversion function.
    Converted(Box<Candidate>),
    /// It binds to a temporary that is initialised from the expression.
    Temporary,
}

impl Sema<'_> {
    pub(in crate::sema) fn implicit_sequence(
        &mut self,
        operand: &Operand,
        to: Type,
        allowed: Allowed,
    ) -> Option<Sequence> {
        match operand {
            Operand::Value(value) => self.value_sequence(operand, self.source(value), to, allowed),
            Operand::List(items, span) => self.list_sequence(items, to, allowed, *span),
            Operand::Designated(..) => None,
            Operand::Overloads(set) => match self.on_trial(|sema| sema.select_overload(set, Some(to))) {
                Ok(value) => self.implicit_sequence(&Operand::Value(value), to, allowed),
                Err(Failed) => self.temporary_sequence(operand, to, allowed),
            },
        }
    }

    pub(in crate::sema) fn is_convertible(&mut self, operand: &Operand, to: Type) -> bool {
        self.implicit_sequence(operand, to, Allowed::Implicit).is_some()
    }

    fn value_sequence(&mut self, operand: &Operand, source: Source, to: Type, allowed: Allowed) -> Option<Sequence> {
        if !self.program.types.is_reference(to) {
            return match self.standard_conversion(source, to) {
                Some(standard) => Some(Sequence::new(Form::Standard, standard)),
                None => self.user_sequence(operand, to, allowed),
            };
        }
        match self.plan_reference(operand, source, to, allowed)? {
            ReferencePlan::Direct(standard) => Some(Sequence::new(Form::Standard, standard)),
            ReferencePlan::Converted(candidate) => {
                Some(Sequence::new(Form::User(candidate.function()), candidate.result?))
            }
            ReferencePlan::Temporary => self.temporary_sequence(operand, to, allowed),
        }
    }

    /// The conversion that makes a new object, to which `to` then binds if it is a reference.
    fn temporary_sequence(&mut self, operand: &Operand, to: Type, allowed: Allowed) -> Option<Sequence> {
        let Some(referent) = self.program.types.referent(to) else { return self.user_sequence(operand, to, allowed) };
        if !self.binds_rvalues(to) {
            return None;
        }
        let mut sequence = self.implicit_sequence(operand, referent, allowed)?;
        // No copy is made of what a conversion function gives: the reference must bind to that itself (CWG 1604).
        if let Form::User(Some(function)) = sequence.form
            && let FunctionName::Conversion(_) = self.program[function].name
            && let result = self.placeholder(self.program.signature(function).result, operand.span())
            && self.is_reference_related(referent, result.ty, operand.span())
        {
            self.direct_binding(self.source(&result), to)?;
        }
        sequence.standard.binding = Some(self.binding(to));
        Some(sequence)
    }

    fn user_sequence(&mut self, operand: &Operand, to: Type, allowed: Allowed) -> Option<Sequence> {
        match self.user_conversion(operand, to, allowed) {
            Resolution::None => None,
            Resolution::Ambiguous(_) => Some(Sequence::new(Form::User(None), Standard::identity(to.unqualified()))),
            Resolution::Best(candidate) => Some(Sequence::new(Form::User(candidate.function()), candidate.result?)),
        }
    }

    fn binding(&self, reference: Type) -> Binding {
        let is_rvalue_reference = Some(matches!(self.kind(reference), TypeKind::RvalueReference(_)));
        Binding { referent: self.program.types.without_reference(reference), is_rvalue_reference }
    }

    pub(in crate::sema) fn binds_rvalues(&self, reference: Type) -> bool {
        match self.kind(reference) {
            TypeKind::LvalueReference(referent) => referent.qualifiers() == Qualifiers::CONST,
            _ => true,
        }
    }

    pub(in crate::sema) fn is_reference_related(&mut self, referent: Type, ty: Type, span: Span) -> bool {
        referent.unqualified() == ty.unqualified()
            || self.derives_from(ty, referent, span)
            || self.without_noexcept(ty) == referent
            || self
                .without_dropped_bound(ty, referent)
                .is_some_and(|(own, other)| own.unqualified() == other.unqualified())
    }

    /// Whether two pointers differ, but only in the qualifiers of what they point to.
    pub(in crate::sema) fn is_similar_pointer(&self, left: Type, right: Type) -> bool {
        left.unqualified() != right.unqualified()
            && self.similar_step(left, right).is_some()
            && self.is_similar(left, right)
    }

    /// The binding of a reference straight to an expression, or to its base subobject.
    pub(in crate::sema) fn direct_binding(&mut self, source: Source, reference: Type) -> Option<Standard> {
        let binding = self.binding(reference);
        let referent = binding.referent;
        let fits_category = match source.category {
            Category::Lvalue => binding.is_rvalue_reference == Some(false) || self.program.types.is_function(referent),
            Category::Xvalue | Category::Prvalue => self.binds_rvalues(reference),
        };
        if !fits_category || !referent.qualifiers().contains(source.ty.qualifiers()) {
            return None;
        }
        // A `const T *const &` refers to a `T *` itself, not to a converted copy (CWG 2352).
        let adds_inner_qualifiers =
            self.is_similar_pointer(referent, source.ty) && self.is_qualification(source.ty, referent);
        if !adds_inner_qualifiers && !self.is_reference_related(referent, source.ty, source.span) {
            return None;
        }
        let (from, to) = (source.ty.unqualified(), referent.unqualified());
        let standard = if from != to && self.class_of(from).is_some() {
            Standard::converting(Step::ToBase, from, to)
        } else {
            let drops_bound = from != to && self.program.types.is_unbounded_array(to);
            Standard { adjusts: adds_inner_qualifiers || drops_bound, from, ..Standard::identity(to) }
        };
        Some(Standard { binding: Some(binding), ..standard })
    }

    pub(in crate::sema) fn plan_reference(
        &mut self,
        operand: &Operand,
        source: Source,
        reference: Type,
        allowed: Allowed,
    ) -> Option<ReferencePlan> {
        if let Some(standard) = self.direct_binding(source, reference) {
            return Some(ReferencePlan::Direct(standard));
        }
        let referent = self.program.types.without_reference(reference);
        if self.is_reference_related(referent, source.ty, source.span)
            || source.category == Category::Lvalue && self.is_similar_pointer(referent, source.ty)
        {
            return None;
        }
        if let Resolution::Best(candidate) = self.reference_conversion(operand, reference, allowed)
            && !self.competes_with_constructor(&candidate, operand, reference)
        {
            return Some(ReferencePlan::Converted(candidate));
        }
        (self.binds_rvalues(reference) && !self.converts_to_lvalue_only(operand, source, reference, allowed))
            .then_some(ReferencePlan::Temporary)
    }

    /// The lvalue that a conversion function gives is not copied for an rvalue reference to bind to (CWG 1604).
    fn converts_to_lvalue_only(
        &mut self,
        operand: &Operand,
        source: Source,
        reference: Type,
        allowed: Allowed,
    ) -> bool {
        let TypeKind::RvalueReference(referent) = self.kind(reference) else { return false };
        if self.class_of(source.ty).is_none_or(|class| self.conversion_functions(class).is_empty()) {
            return false;
        }
        let Resolution::Best(candidate) = self.user_conversion(operand, referent, allowed) else { return false };
        let result = candidate.function().map(|function| self.kind(self.program.signature(function).result));
        matches!(result, Some(TypeKind::LvalueReference(given)) if self.is_reference_related(referent, given, source.span))
    }

    /// g++ does not prefer a conversion function that makes a new object to a constructor that could make it too.
    fn competes_with_constructor(&mut self, conversion: &Candidate, operand: &Operand, reference: Type) -> bool {
        let class = self
            .class_of(self.program.types.without_reference(reference))
            .filter(|&class| self.program[class].is_complete());
        let (Some(class), Some(function)) = (class, conversion.function()) else { return false };
        !self.program.types.is_reference(self.program.signature(function).result)
            && !self
                .constructor_candidates(class, std::slice::from_ref(operand), Style::Converting, operand.span())
                .is_empty()
    }

    /// [over.ics.list]
    fn list_sequence(&mut self, items: &[Operand], to: Type, allowed: Allowed, span: Span) -> Option<Sequence> {
        if let Some(referent) = self.program.types.referent(to) {
            if let [only @ Operand::Value(value)] = items
                && self.is_reference_related(referent, value.ty, span)
            {
                return self.implicit_sequence(only, to, allowed);
            }
            let mut sequence = self.list_sequence(items, referent, allowed, span).filter(|_| self.binds_rvalues(to))?;
            sequence.standard.binding = Some(self.binding(to));
            return Some(sequence);
        }
        if let Some(element) = self.initializer_list_element(to) {
            return self
                .worst_sequence(items, element)
                .map(|sequence| Sequence { makes_initializer_list: true, ..sequence });
        }
        match (self.kind(to), items) {
            (TypeKind::Array { .. }, [Operand::Value(text)]) if self.is_string_for(to, text) => {
                Some(Sequence::of_form(Form::Standard))
            }
            (TypeKind::Array { element, bound }, _)
                if let Some(length) = match bound {
                    Bound::Fixed(length) => Some(length).filter(|&length| items.len() as u64 <= length),
                    _ => Some(items.len() as u64).filter(|&length| length > 0),
                } =>
            {
                let array_length = Some((length, bound == Bound::Unknown));
                self.worst_sequence(items, element).map(|sequence| Sequence { array_length, ..sequence })
            }
            (TypeKind::Array { .. } | TypeKind::Void, _) => None,
            (TypeKind::Class(class), _) => self.class_list_sequence(items, class, allowed, span),
            _ if self.lists_lanes(to, items) => self.worst_sequence(items, self.program.types.lanes(to)?.0),
            (_, []) => Some(Sequence::new(Form::Standard, Standard::identity(to.unqualified()))),
            (_, [only]) if !matches!(only, Operand::List(..)) => self.implicit_sequence(only, to, allowed),
            _ => None,
        }
    }

    fn class_list_sequence(
        &mut self,
        items: &[Operand],
        class: ClassId,
        allowed: Allowed,
        span: Span,
    ) -> Option<Sequence> {
        let ty = self.program[class].ty;
        if !self.is_complete(ty, span) {
            return None;
        }
        let is_aggregate = self.program[class].is(ClassProperties::AGGREGATE);
        let copied = match items {
            [Operand::Value(only)] => {
                self.standard_conversion(self.source(only), ty).map(|standard| Sequence::new(Form::Standard, standard))
            }
            _ => None,
        };
        if (is_aggregate && copied.is_some()) || allowed == Allowed::Standard {
            return copied;
        }
        let function = if is_aggregate {
            self.observe(|sema| sema.on_trial(|sema| sema.aggregate(ty, items.to_vec(), span))).0.ok()?;
            None
        } else {
            match self.resolve_list_constructor(class, items, Style::List, span) {
                (Resolution::None, _) => return None,
                (Resolution::Best(_), false) if copied.is_some() => return copied,
                (Resolution::Best(candidate), _) => candidate.function(),
                (Resolution::Ambiguous(_), _) => None,
            }
        };
        Some(Sequence::new(Form::User(function), Standard::identity(ty)))
    }

    fn worst_sequence(&mut self, items: &[Operand], element: Type) -> Option<Sequence> {
        let mut worst = Sequence::new(Form::Standard, Standard::identity(element.unqualified()));
        for item in items {
            let sequence = self.implicit_sequence(item, element, Allowed::Implicit)?;
            if self.compare_sequences(&sequence, &worst) == Ordering::Greater {
                worst = sequence;
            }
        }
        Some(Sequence { makes_initializer_list: false, ..worst })
    }

    /// How an object fits the implicit object parameter of a member of `class` [over.match.funcs].
    pub(in crate::sema) fn object_sequence(
        &mut self,
        object: &Expr,
        class: ClassId,
        signature: &Signature,
    ) -> Option<Sequence> {
        let referent = self.program[class].ty.with(signature.qualifiers);
        let (reference, category) = match signature.ref_qualifier {
            RefQualifier::None => (self.program.types.lvalue_reference(referent), Category::Lvalue),
            RefQualifier::Lvalue => (self.program.types.lvalue_reference(referent), object.category),
            RefQualifier::Rvalue => (self.program.types.rvalue_reference(referent), object.category),
        };
        let mut standard = self.direct_binding(Source { category, ..self.source(object) }, reference)?;
        if signature.ref_qualifier == RefQualifier::None {
            standard.binding = Some(Binding { referent, is_rvalue_reference: None });
        }
        Some(Sequence::new(Form::Standard, standard))
    }

    /// `Less` if `left` is the better one [over.ics.rank].
    pub(in crate::sema) fn compare_sequences(&mut self, left: &Sequence, right: &Sequence) -> Ordering {
        let order = |form| match form {
            Form::Standard | Form::Ignored => 0,
            Form::User(_) => 1,
            Form::Ellipsis => 2,
        };
        if left.form == Form::Ignored || right.form == Form::Ignored {
            return Ordering::Equal;
        }
        let is_comparable =
            left.form == right.form && (left.form != Form::User(None) || left.standard.to == right.standard.to);
        right
            .makes_initializer_list
            .cmp(&left.makes_initializer_list)
            .then(
                left.array_length
                    .zip(right.array_length)
                    .filter(|_| left.standard.to == right.standard.to)
                    .map_or(Ordering::Equal, |(left, right)| left.cmp(&right)),
            )
            .then(order(left.form).cmp(&order(right.form)))
            .then_with(|| {
                if is_comparable { self.compare_standard(&left.standard, &right.standard) } else { Ordering::Equal }
            })
    }
}
