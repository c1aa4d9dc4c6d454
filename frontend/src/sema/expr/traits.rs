//! Answers the built-in type traits [meta.unary], [meta.rel], [meta.trans].

use crate::sema::context::Observed;
use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;
use crate::type_trait::TypeTrait;

impl<'a> Sema<'a> {
    pub(super) fn trait_expression(
        &mut self,
        question: TypeTrait,
        operands: &[tree::TemplateArgument<'a>],
        span: Span,
    ) -> Result<Expr> {
        let as_type = |operand: &Written| {
            if let Some(TemplateArgument::Type(ty)) = operand.resolved() { Some(ty) } else { None }
        };
        let types = self.written_arguments(operands)?.iter().map(as_type).collect::<Option<Vec<_>>>();
        let Some([first, rest @ ..]) = types.as_deref() else { fail!(self, span, "'{}' takes types", question.text()) };
        Ok(Self::boolean(self.answer(question, *first, rest, span)?, span))
    }

    pub(super) fn answer(&mut self, question: TypeTrait, ty: Type, rest: &[Type], span: Span) -> Result<bool> {
        use TypeTrait::*;
        let (kind, types) = (self.kind(ty), &self.program.types);
        let is_union = self.class_of(ty).is_some_and(|class| self.program[class].is_union());
        Ok(match (question, rest) {
            (IsSame, &[other]) => ty == other,
            (IsBaseOf, &[derived]) => {
                self.class_of(ty).is_some() && !is_union && self.is_reference_related(ty, derived, span)
            }
            (IsConvertible, &[to]) => self.is_type_convertible(ty, to, span),
            (IsLayoutCompatible, &[other]) => self.is_layout_compatible(ty, other, span)?,
            (IsPointerInterconvertibleBaseOf, &[derived]) => {
                self.answer(IsBaseOf, ty, rest, span)?
                    && (ty.unqualified() == derived.unqualified()
                        || self.answer(IsStandardLayout, derived, &[], span)?)
            }
            (ReferenceConstructsFromTemporary | ReferenceConvertsFromTemporary, &[source]) => {
                types.is_reference(ty)
                    && self.attempt(question, |sema| sema.bind_to_temporary(question, ty, source, span))
            }
            (IsConstructible | IsTriviallyConstructible | IsNothrowConstructible, _) => {
                self.attempt(question, |sema| sema.construct_on_trial(ty, rest, span))
            }
            (IsAssignable | IsTriviallyAssignable | IsNothrowAssignable, &[source]) => self.attempt(question, |sema| {
                let (target, source) = (sema.declval(ty, span)?, sema.declval(source, span)?);
                sema.binary_operator(Operator::Assign, target, source, span).map(drop)
            }),
            (IsDestructible | IsTriviallyDestructible | IsNothrowDestructible, []) => {
                !types.is_function(ty)
                    && self.attempt(question, |sema| {
                        sema.require_complete(ty, span).and_then(|()| sema.use_destructor(ty, span))
                    })
            }
            (
                HasTrivialConstructor
                | HasNothrowConstructor
                | HasTrivialCopy
                | HasNothrowCopy
                | HasTrivialAssign
                | HasNothrowAssign
                | HasTrivialDestructor,
                [],
            ) => self.has_special_member(question, ty, span)?,
            (IsClass, []) => matches!(kind, TypeKind::Class(_)) && !is_union,
            (IsUnion, []) => is_union,
            (IsEnum, []) => matches!(kind, TypeKind::Enum(_)),
            (IsFunction, []) => types.is_function(ty),
            (IsIntegral, []) => types.is_integral(ty),
            (IsFloatingPoint, []) => types.is_floating(ty),
            (IsArithmetic, []) => types.is_arithmetic(ty),
            (IsPointer, []) => types.pointee(ty).is_some(),
            (IsReference, []) => types.is_reference(ty),
            (IsArray, []) => types.element(ty).is_some(),
            (IsVoid, []) => ty.is_void(),
            (IsConst, []) => ty.is_const(),
            (IsScalar, []) => types.is_scalar(ty) && types.lanes(ty).is_none(),
            (IsMemberPointer, []) => matches!(kind, TypeKind::MemberPointer { .. }),
            (IsMemberFunctionPointer, []) => {
                matches!(kind, TypeKind::MemberPointer { member, .. } if types.is_function(member))
            }
            (IsSigned, []) => types.is_floating(ty) || matches!(kind, TypeKind::Integer(kind) if kind.is_signed()),
            (IsUnsigned, []) => matches!(kind, TypeKind::Integer(kind) if !kind.is_signed()),
            (_, []) => self.class_property(question, ty, span)?,
            _ => fail!(self, span, "'{}' does not take {} types", question.text(), rest.len() + 1),
        })
    }

    /// The questions that g++ answered before C++11, which libraries still ask.
    fn has_special_member(&mut self, question: TypeTrait, ty: Type, span: Span) -> Result<bool> {
        use TypeTrait::*;
        let Some(class) = self.element_class(ty) else { return Ok(!ty.is_void()) };
        let ty = self.program[class].ty;
        self.require_complete(ty, span)?;
        let [target, source] = [ty, ty.with(Qualifiers::CONST)].map(|ty| self.program.types.lvalue_reference(ty));
        Ok(self.program[class].is(match question {
            HasNothrowConstructor => return self.answer(IsNothrowConstructible, ty, &[], span),
            HasNothrowCopy => return self.answer(IsNothrowConstructible, ty, &[source], span),
            HasNothrowAssign => return self.answer(IsNothrowAssignable, target, &[source], span),
            HasTrivialConstructor => ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR,
            HasTrivialCopy => ClassProperties::TRIVIAL_COPY,
            HasTrivialAssign => ClassProperties::TRIVIAL_ASSIGNMENT,
            _ => ClassProperties::TRIVIAL_DESTRUCTOR,
        }))
    }

    fn class_property(&mut self, question: TypeTrait, ty: Type, span: Span) -> Result<bool> {
        use TypeTrait::*;
        let element = self.program.types.innermost_element(ty);
        let is_array = element != ty;
        let Some(class) = self.class_of(element) else {
            return Ok(match question {
                IsAggregate => is_array,
                IsLiteralType => !self.program.types.is_function(ty),
                IsPod | IsTrivial | IsTriviallyCopyable | IsStandardLayout => self.program.types.is_scalar(element),
                HasUniqueObjectRepresentations => self.has_no_padding(element),
                _ => false,
            });
        };
        self.require_complete(element, span)?;
        let entity = &self.program[class];
        let is_copyable = entity.is(ClassProperties::TRIVIAL_COPY
            | ClassProperties::TRIVIAL_ASSIGNMENT
            | ClassProperties::TRIVIAL_DESTRUCTOR);
        let is_trivial = is_copyable && entity.is(ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR);
        Ok(match question {
            IsAggregate => is_array || entity.is(ClassProperties::AGGREGATE),
            IsPod => {
                is_trivial && entity.is(ClassProperties::STANDARD_LAYOUT) && self.has_eligible_default(class, span)
            }
            IsTrivial => is_trivial && self.has_eligible_default(class, span),
            IsTriviallyCopyable => is_copyable,
            IsStandardLayout => entity.is(ClassProperties::STANDARD_LAYOUT),
            HasUniqueObjectRepresentations => is_copyable && self.has_no_padding(element),
            IsLiteralType => self.is_literal_type(element),
            _ if is_array => false,
            IsEmpty => self.program.layout(class).is_empty && !entity.is_union(),
            IsPolymorphic => entity.is(ClassProperties::POLYMORPHIC),
            IsAbstract => entity.is(ClassProperties::ABSTRACT),
            IsFinal => entity.is(ClassProperties::FINAL),
            HasVirtualDestructor => {
                entity.destructor.is_some_and(|destructor| self.program[destructor].is(FunctionProperties::VIRTUAL))
            }
            _ => false,
        })
    }

    /// A trivial class needs a default constructor that is not deleted [class.prop], which g++ 12 does not ask.
    fn has_eligible_default(&mut self, class: ClassId, span: Span) -> bool {
        let ty = self.program[class].ty;
        let construct = |sema: &mut Self| sema.initialize(ty, Init::Default, span).map(drop);
        self.options.standard < 2020
            || self.attempt(TypeTrait::IsConstructible, |sema| sema.without_access_checks(construct))
    }

    /// [basic.types.general], [class.mem.general]
    fn is_layout_compatible(&mut self, left: Type, right: Type, span: Span) -> Result<bool> {
        let (own, other) = match (self.kind(left), self.kind(right)) {
            _ if left.unqualified() == right.unqualified() => return Ok(true),
            (TypeKind::Enum(own), TypeKind::Enum(other)) => {
                return Ok(self.program[own].underlying == self.program[other].underlying);
            }
            (TypeKind::Class(own), TypeKind::Class(other)) => (own, other),
            _ => return Ok(false),
        };
        let is_union = self.program[own].is_union();
        if !self.class_property(TypeTrait::IsStandardLayout, left, span)?
            || !self.class_property(TypeTrait::IsStandardLayout, right, span)?
            || is_union != self.program[other].is_union()
        {
            return Ok(false);
        }
        let mut unmatched = self.standard_layout_fields(other);
        for field in self.standard_layout_fields(own) {
            let place = |program: &Program, field: FieldId| (program.field_bit_offset(field), program[field].bit_width);
            let corresponds = |&candidate: &FieldId| {
                place(&self.program, field) == place(&self.program, candidate)
                    && self
                        .is_layout_compatible(self.program[field].ty, self.program[candidate].ty, span)
                        .unwrap_or(false)
            };
            let choices = if is_union { unmatched.len() } else { 1 };
            let Some(index) = unmatched.iter().take(choices).position(corresponds) else { return Ok(false) };
            unmatched.remove(index);
        }
        Ok(unmatched.is_empty())
    }

    /// They all belong to one class of the hierarchy.
    fn standard_layout_fields(&self, class: ClassId) -> Vec<FieldId> {
        let inherited = self.program[class].bases.iter().flat_map(|base| self.standard_layout_fields(base.class));
        inherited.chain(self.program[class].fields.iter().copied()).collect()
    }

    /// Fails unless the reference can be initialised from such a value, and is then bound to a temporary.
    fn bind_to_temporary(&mut self, question: TypeTrait, reference: Type, source: Type, span: Span) -> Result<()> {
        let source = Operand::Value(self.placeholder(source, span));
        let is_direct = question == TypeTrait::ReferenceConstructsFromTemporary;
        let init = if is_direct { Init::Direct(vec![source]) } else { Init::Copy(source) };
        let bound = self.initialize(reference, init, span)?.ok_or(Failed)?;
        let mut object = &bound;
        while let ExprKind::Convert(Conversion::Qualify | Conversion::ToBase(_), inner) = &object.kind {
            object = inner;
        }
        matches!(object.kind, ExprKind::Temporary { .. }).then_some(()).ok_or(Failed)
    }

    fn has_no_padding(&self, ty: Type) -> bool {
        let element = self.program.types.innermost_element(ty);
        match self.class_of(element) {
            Some(class) => self.unbroken_bits(class) == Some(8 * self.program.size_of(element)),
            None => {
                let lane = self.program.types.lanes(element).map_or(element, |(lane, _)| lane);
                self.program.types.is_scalar(lane) && !self.program.types.is_floating(lane)
            }
        }
    }

    /// How many bits the values in a class take, if each starts where the last ends, or in a union all are alike.
    /// To g++ an empty base that comes after data is out of place too.
    fn unbroken_bits(&self, class: ClassId) -> Option<u64> {
        let (entity, layout) = (&self.program[class], self.program.layout(class));
        let bases = entity.bases.iter().zip(&layout.base_offsets);
        let bases = bases.map(|(base, offset)| Some((8 * offset, self.unbroken_bits(base.class)?)));
        let fields = entity.fields.iter().filter(|&&field| entity.is_union() || !self.is_padding_field(field));
        let fields = fields.map(|&field| {
            let Field { ty, bit_width, .. } = self.program[field];
            let bits = bit_width.map_or(8 * self.program.size_of(ty), u64::from);
            self.has_no_padding(ty).then(|| (self.program.field_bit_offset(field), bits))
        });
        bases.chain(fields).try_fold(0, |end, part| match part? {
            (_, bits) if entity.is_union() => (bits == 8 * layout.size).then_some(bits),
            (start, bits) => (start == end).then_some(end + bits),
        })
    }

    /// Tries an operation as unrelated code would, and answers whether it is valid, trivial or `noexcept`.
    fn attempt(&mut self, question: TypeTrait, operation: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        use TypeTrait::*;
        let asks_noexcept = matches!(question, IsNothrowConstructible | IsNothrowAssignable | IsNothrowDestructible);
        let asks_trivial =
            matches!(question, IsTriviallyConstructible | IsTriviallyAssignable | IsTriviallyDestructible);
        let global = self.scopes.of_namespace(NamespaceId::GLOBAL);
        let (outcome, Observed { may_throw, calls_non_trivial, .. }) = self.apart(global, self.context.point, |sema| {
            sema.silently(|sema| sema.observe_unevaluated(asks_noexcept, operation))
        });
        outcome.is_ok() && !(asks_noexcept && may_throw) && !(asks_trivial && calls_non_trivial)
    }

    fn declval(&mut self, ty: Type, span: Span) -> Result<Operand> {
        if ty.is_void() || self.is_qualified_function(ty) {
            return Err(Failed);
        }
        let reference = self.program.types.rvalue_reference(ty);
        Ok(Operand::Value(self.placeholder(reference, span)))
    }

    fn construct_on_trial(&mut self, ty: Type, arguments: &[Type], span: Span) -> Result<()> {
        if self.program.types.is_function(ty) {
            return Err(Failed);
        }
        self.require_object_type(ty, span)?;
        self.use_destructor(ty, span)?;
        let arguments = arguments.iter().map(|&argument| self.declval(argument, span)).collect::<Result<_>>()?;
        self.initialize(ty, Init::Direct(arguments), span).map(drop)
    }

    fn is_type_convertible(&mut self, from: Type, to: Type, span: Span) -> bool {
        match self.kind(to) {
            TypeKind::Void => from.is_void(),
            TypeKind::Array { .. } | TypeKind::Function(_) => false,
            _ => self.attempt(TypeTrait::IsConvertible, |sema| {
                let source = sema.declval(from, span)?;
                sema.argument(to, source).map(drop)
            }),
        }
    }

    pub(in crate::sema) fn transform_type(&mut self, transform: TypeTrait, ty: Type, span: Span) -> Result<Type> {
        if self.program.types.is_dependent(ty) {
            let operand = self.program.types.intern_arguments(&[TemplateArgument::Type(ty)]);
            let symbolic =
                self.program.types.intern_symbolic(Symbolic::Operation(SymbolicOperation::Trait(transform), operand));
            return Ok(self.dependent(Dependent::Decltype(symbolic)));
        }
        let referent = self.program.types.without_reference(ty);
        Ok(match (transform, self.kind(ty)) {
            // A function type with qualifiers has no pointer to decay to.
            (TypeTrait::Decay, _) if self.is_qualified_function(ty) => ty,
            (TypeTrait::Decay, _) => self.program.types.decay(referent),
            (TypeTrait::RemoveCv, _) => ty.unqualified(),
            (TypeTrait::RemoveReference, _) => referent,
            (TypeTrait::RemoveCvRef, _) => referent.unqualified(),
            (_, TypeKind::Enum(id)) => self.program[id].underlying,
            _ => fail!(self, span, "only an enumeration has an underlying type, and '{}' is none", self.show(ty)),
        })
    }
}
