//! Deduces template arguments by laying a pattern over a type [temp.deduct.type].

use smallvec::SmallVec;

use super::arguments::Written;
use super::binding::Given;
use crate::sema::prelude::*;

#[derive(Clone, Default)]
struct Slot {
    is_pack: bool,
    /// What the call wrote between `<` and `>` for it.
    explicit: Option<Given>,
    value: Option<TemplateArgument>,
    /// The value is the bound of an array, which suits a parameter of any integer type.
    is_bound: bool,
    /// For a pack, the element that is being deduced.
    element: Option<TemplateArgument>,
}

#[derive(Clone)]
pub(super) struct Deduction {
    slots: Vec<Slot>,
    /// Which element of an expansion is being deduced.
    position: Option<usize>,
    /// `T&&` matches an lvalue reference too, as it does in the type of the function itself [temp.deduct.type].
    pub forwards: bool,
    /// A parameter for which two arguments were deduced.
    pub conflict: Option<(usize, TemplateArgument, TemplateArgument)>,
    /// A list ended in an expansion for which the pattern had nothing left.
    pub has_ignored_expansion: bool,
}

/// How closely the pattern must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Match {
    Exact,
    /// Qualifiers and `noexcept` may differ, as far as a conversion will then allow.
    Convertible,
}

impl Deduction {
    pub fn new(parameters: &[tree::TemplateParameter<'_>]) -> Deduction {
        Deduction {
            slots: parameters.iter().map(|parameter| Slot { is_pack: parameter.is_pack, ..Slot::default() }).collect(),
            position: None,
            forwards: false,
            conflict: None,
            has_ignored_expansion: false,
        }
    }

    /// For `auto`, which is the one parameter.
    pub fn of_placeholder() -> Deduction {
        Deduction { slots: vec![Slot::default()], ..Deduction::new(&[]) }
    }

    pub fn with_explicit(mut self, given: Vec<Given>) -> Deduction {
        for (slot, given) in self.slots.iter_mut().zip(given) {
            if let Given::One(written) = &given {
                slot.value = written.resolved();
            }
            slot.explicit = Some(given).filter(|given| {
                !matches!(given, Given::Missing) && !matches!(given, Given::Pack(elements) if elements.is_empty())
            });
        }
        self
    }

    pub fn value(&self, index: usize) -> Option<TemplateArgument> {
        self.slots[index].value
    }

    /// Whether the parameter still takes part in deduction. An explicit pack can be extended.
    fn is_open(&self, index: u32) -> bool {
        self.slots.get(index as usize).is_some_and(|slot| match &slot.explicit {
            Some(Given::Pack(elements)) => self.position.is_none_or(|position| position >= elements.len()),
            explicit => explicit.is_none(),
        })
    }

    fn explicit_length(&self) -> usize {
        self.slots
            .iter()
            .map(|slot| if let Some(Given::Pack(elements)) = &slot.explicit { elements.len() } else { 0 })
            .sum()
    }

    fn set(&mut self, index: usize, argument: TemplateArgument) -> bool {
        let Some(slot) = self.slots.get_mut(index) else { return false };
        let place = if slot.is_pack && !matches!(argument, TemplateArgument::Pack(_)) {
            &mut slot.element
        } else {
            &mut slot.value
        };
        let known = *place.get_or_insert(argument);
        let is_same = Self::is_same(known, argument);
        if !is_same {
            self.conflict = Some((index, known, argument));
        }
        is_same
    }

    fn is_same(left: TemplateArgument, right: TemplateArgument) -> bool {
        match (left, right) {
            (TemplateArgument::Integer { value: left, .. }, TemplateArgument::Integer { value: right, .. }) => {
                left == right
            }
            _ => left == right,
        }
    }
}

impl Sema<'_> {
    /// What each parameter has got. An explicit pack is continued by the deduced elements after its own.
    pub(super) fn deduced(&self, deduction: Deduction) -> Vec<Given> {
        let given = |slot: Slot| match (slot.explicit, slot.value) {
            (Some(Given::Pack(mut elements)), Some(TemplateArgument::Pack(pack))) => {
                elements.extend(self.program.types[pack].iter().skip(elements.len()).copied().map(Written::Resolved));
                Given::Pack(elements)
            }
            (Some(explicit), _) => explicit,
            (None, Some(TemplateArgument::Pack(pack))) => {
                Given::Pack(self.program.types[pack].iter().copied().map(Written::Resolved).collect())
            }
            (None, value) => value.map_or(Given::Missing, |value| Given::One(Written::Resolved(value))),
        };
        deduction.slots.into_iter().map(given).collect()
    }

    /// How many elements of the expansion of `pattern` were given explicitly: none if it expands another pack.
    pub(super) fn explicit_length(&self, pattern: Type, deduction: &Deduction) -> usize {
        let length = deduction.explicit_length();
        if length == 0 || !self.is_deducible(pattern, deduction) {
            return length;
        }
        let mut given = deduction.clone();
        for slot in given.slots.iter_mut().filter(|slot| slot.explicit.is_none()) {
            (slot.is_pack, slot.explicit) = (false, Some(Given::Missing));
        }
        if self.is_deducible(pattern, &given) { length } else { 0 }
    }

    pub(super) fn deduce_type(&mut self, pattern: Type, ty: Type, how: Match, deduction: &mut Deduction) -> bool {
        let kinds = (self.kind(pattern), self.kind(ty));
        let has_qualifiers = ty.qualifiers().contains(pattern.qualifiers());
        match kinds.0 {
            TypeKind::Dependent(Dependent::Member { .. } | Dependent::Decltype(_)) => return true,
            TypeKind::Dependent(Dependent::Specialization(template, _))
                if self.program[template].kind == TemplateKind::Alias =>
            {
                return true;
            }
            TypeKind::Dependent(parameter @ (Dependent::Parameter(_) | Dependent::Auto | Dependent::DecltypeAuto)) => {
                let index = if let Dependent::Parameter(index) = parameter { index as usize } else { 0 };
                let rest = ty.unqualified().with(ty.qualifiers() - pattern.qualifiers());
                return (has_qualifiers || how == Match::Convertible)
                    && deduction.set(index, TemplateArgument::Type(rest));
            }
            TypeKind::Array { .. } => {}
            _ if how == Match::Exact && pattern.qualifiers() != ty.qualifiers() => return false,
            _ if pattern.unqualified() == ty.unqualified() && !self.program.types.is_dependent(pattern) => return true,
            _ => {}
        }
        match kinds {
            (TypeKind::Pointer(pattern), TypeKind::Pointer(ty)) => {
                // No conversion makes a function const.
                (pattern.qualifiers().is_empty() || !self.program.types.is_function(ty))
                    && self.deduce_type(pattern, ty, how, deduction)
            }
            (TypeKind::RvalueReference(pattern), TypeKind::LvalueReference(_)) if deduction.forwards => {
                self.deduce_type(pattern, ty, Match::Exact, deduction)
            }
            (TypeKind::LvalueReference(pattern), TypeKind::LvalueReference(ty))
            | (TypeKind::RvalueReference(pattern), TypeKind::RvalueReference(ty)) => {
                self.deduce_type(pattern, ty, Match::Exact, deduction)
            }
            (
                TypeKind::MemberPointer { class, member },
                TypeKind::MemberPointer { class: own_class, member: own_member },
            ) => {
                (!self.program.types.is_dependent(class) && how == Match::Convertible
                    || self.deduce_type(class, own_class, Match::Exact, deduction))
                    && self.deduce_type(member, own_member, how, deduction)
            }
            (TypeKind::Array { element, bound }, TypeKind::Array { element: own, bound: own_bound }) => {
                self.deduce_bound(bound, own_bound, deduction) && self.deduce_type(element, own, how, deduction)
            }
            (TypeKind::Function(pattern), TypeKind::Function(own)) => self.deduce_signature(
                &self.program.types[pattern].clone(),
                &self.program.types[own].clone(),
                how,
                deduction,
            ),
            (TypeKind::Dependent(Dependent::Specialization(template, arguments)), _) => {
                self.instance_of(ty).is_some_and(|instance| {
                    instance.template == template && self.deduce_arguments(arguments, instance.arguments, deduction)
                })
            }
            (TypeKind::Dependent(Dependent::ParameterSpecialization(index, arguments)), _) => {
                self.deduce_template_and_arguments(index, arguments, ty, deduction)
            }
            _ => false,
        }
    }

    fn deduce_template_and_arguments(
        &mut self,
        index: u32,
        patterns: Arguments,
        ty: Type,
        deduction: &mut Deduction,
    ) -> bool {
        let (template, arguments) = match (self.instance_of(ty), self.kind(ty)) {
            (Some(instance), _) => (TemplateArgument::Template(instance.template), instance.arguments),
            (_, TypeKind::Dependent(Dependent::ParameterSpecialization(own, arguments))) => {
                (TemplateArgument::Symbolic(self.program.types.intern_symbolic(Symbolic::Parameter(own))), arguments)
            }
            _ => return false,
        };
        // The template may have more parameters, if their defaults then give the same type (P0522).
        let (patterns, mut arguments) = (self.flattened(patterns), self.flattened(arguments));
        if patterns.last().is_none_or(|&last| self.expansion_pattern(last).is_none()) {
            arguments.truncate(patterns.len());
        }
        deduction.set(index as usize, template) && self.deduce_list(&patterns, &arguments, deduction)
    }

    pub(super) fn deduce_bound(&mut self, pattern: Bound, bound: Bound, deduction: &mut Deduction) -> bool {
        if let Bound::Dependent(id) = pattern
            && let Symbolic::Parameter(index) = self.program.types[id]
            && let Some(slot) = deduction.slots.get_mut(index as usize)
        {
            slot.is_bound = true;
        }
        match (pattern, bound) {
            (Bound::Dependent(id), Bound::Fixed(length)) => self.deduce_argument(
                TemplateArgument::Symbolic(id),
                TemplateArgument::Integer { ty: Type::SIZE, value: length as i64 },
                deduction,
            ),
            (Bound::Dependent(id), Bound::Dependent(own)) => {
                self.deduce_argument(TemplateArgument::Symbolic(id), TemplateArgument::Symbolic(own), deduction)
            }
            _ => pattern == bound,
        }
    }

    pub(super) fn deduce_signature(
        &mut self,
        pattern: &Signature,
        own: &Signature,
        how: Match,
        deduction: &mut Deduction,
    ) -> bool {
        let as_arguments = |signature: &Signature| {
            signature.parameters.iter().map(|&ty| TemplateArgument::Type(ty)).collect::<Vec<_>>()
        };
        let is_result_open =
            self.has_placeholder(pattern.result) && deduction.slots.len() != 1 || self.has_placeholder(own.result);
        (pattern.is_variadic, pattern.qualifiers, pattern.ref_qualifier)
            == (own.is_variadic, own.qualifiers, own.ref_qualifier)
            && match pattern.noexcept_if {
                Some(condition) => {
                    let known = TemplateArgument::Integer { ty: Type::BOOL, value: own.is_noexcept.into() };
                    self.deduce_argument(
                        TemplateArgument::Symbolic(condition),
                        own.noexcept_if.map_or(known, TemplateArgument::Symbolic),
                        deduction,
                    )
                }
                None => (pattern.is_noexcept, None) == (own.is_noexcept, own.noexcept_if) || how == Match::Convertible,
            }
            && (is_result_open || self.deduce_type(pattern.result, own.result, Match::Exact, deduction))
            && self.deduce_list(&as_arguments(pattern), &as_arguments(own), deduction)
    }

    fn flattened(&self, arguments: Arguments) -> SmallVec<[TemplateArgument; 8]> {
        let mut flat = SmallVec::new();
        for &argument in self.program.types[arguments].iter() {
            match argument {
                TemplateArgument::Pack(pack) => flat.extend_from_slice(&self.program.types[pack]),
                _ => flat.push(argument),
            }
        }
        flat
    }

    pub(super) fn deduce_arguments(
        &mut self,
        patterns: Arguments,
        arguments: Arguments,
        deduction: &mut Deduction,
    ) -> bool {
        self.deduce_list(&self.flattened(patterns), &self.flattened(arguments), deduction)
    }

    /// An expansion at the end takes all that is left. One before the end makes the list non-deduced.
    pub(super) fn deduce_list(
        &mut self,
        patterns: &[TemplateArgument],
        arguments: &[TemplateArgument],
        deduction: &mut Deduction,
    ) -> bool {
        for (index, &pattern) in patterns.iter().enumerate() {
            if let Some(element) = self.expansion_pattern(pattern) {
                let rest = arguments.get(index..).unwrap_or_default();
                return index + 1 < patterns.len()
                    || self.deduce_elements(rest.len(), deduction, |sema, position, deduction| {
                        let is_given = position < deduction.explicit_length()
                            && matches!(element, TemplateArgument::Type(ty) if !sema.is_deducible(ty, deduction));
                        if is_given {
                            return true;
                        }
                        let inner = sema.expansion_pattern(rest[position]);
                        let is_deduced = sema.deduce_argument(element, inner.unwrap_or(rest[position]), deduction);
                        for slot in deduction.slots.iter_mut().filter(|_| inner.is_some()) {
                            slot.element = slot.element.map(|element| sema.expansion_of(element));
                        }
                        is_deduced
                    });
            }
            if !arguments.get(index).is_some_and(|&argument| {
                self.expansion_pattern(argument).is_none() && self.deduce_argument(pattern, argument, deduction)
            }) {
                return false;
            }
        }
        deduction.has_ignored_expansion |= arguments.len() > patterns.len();
        arguments[patterns.len()..].iter().all(|&extra| self.expansion_pattern(extra).is_some())
    }

    /// Runs `deduce` for each of `count` elements, and collects what it finds for the packs.
    pub(super) fn deduce_elements(
        &mut self,
        count: usize,
        deduction: &mut Deduction,
        mut deduce: impl FnMut(&mut Self, usize, &mut Deduction) -> bool,
    ) -> bool {
        let outer: Vec<_> = deduction.slots.iter_mut().map(|slot| slot.element.take()).collect();
        let mut packs = vec![Vec::new(); deduction.slots.len()];
        for position in 0..count {
            let outer_position = deduction.position.replace(position);
            let is_deduced = deduce(self, position, deduction);
            deduction.position = outer_position;
            if !is_deduced {
                return false;
            }
            for (slot, pack) in deduction.slots.iter_mut().zip(&mut packs) {
                if let Some(element) = slot.element.take() {
                    // The elements that were given explicitly were skipped, and are not read.
                    pack.resize(position + 1, element);
                }
            }
        }
        deduction.slots.iter_mut().zip(outer).for_each(|(slot, element)| slot.element = element);
        let mut deduced = packs.iter().enumerate().filter(|(_, pack)| !pack.is_empty());
        deduced.all(|(index, pack)| {
            deduction.set(index, TemplateArgument::Pack(self.program.types.intern_arguments(pack)))
        })
    }

    fn deduce_argument(
        &mut self,
        pattern: TemplateArgument,
        argument: TemplateArgument,
        deduction: &mut Deduction,
    ) -> bool {
        match (pattern, argument) {
            (TemplateArgument::Type(pattern), TemplateArgument::Type(ty)) => {
                self.deduce_type(pattern, ty, Match::Exact, deduction)
            }
            (TemplateArgument::Symbolic(id), _) => match self.program.types[id] {
                Symbolic::Parameter(index) => deduction.set(index as usize, argument),
                _ => true,
            },
            _ => Deduction::is_same(pattern, argument),
        }
    }

    /// Whether anything can still be deduced from a pattern. If not, the argument merely has to convert.
    pub(super) fn is_deducible(&self, pattern: Type, deduction: &Deduction) -> bool {
        let is_open_value =
            |id: SymbolicId| matches!(self.program.types[id], Symbolic::Parameter(index) if deduction.is_open(index));
        let any = |arguments: Arguments| {
            self.flattened(arguments).into_iter().any(|argument| {
                match self.expansion_pattern(argument).unwrap_or(argument) {
                    TemplateArgument::Type(ty) => self.is_deducible(ty, deduction),
                    TemplateArgument::Symbolic(id) => is_open_value(id),
                    _ => false,
                }
            })
        };
        self.program.types.is_dependent(pattern)
            && match self.kind(pattern) {
                TypeKind::Dependent(Dependent::Parameter(index)) => deduction.is_open(index),
                TypeKind::Dependent(Dependent::Auto | Dependent::DecltypeAuto) => true,
                TypeKind::Dependent(Dependent::Specialization(template, arguments)) => {
                    self.program[template].kind == TemplateKind::Class && any(arguments)
                }
                TypeKind::Dependent(Dependent::ParameterSpecialization(index, arguments)) => {
                    deduction.is_open(index) || any(arguments)
                }
                TypeKind::Array { bound: Bound::Dependent(id), .. } if is_open_value(id) => true,
                TypeKind::Dependent(Dependent::Expansion(inner))
                | TypeKind::Pointer(inner)
                | TypeKind::LvalueReference(inner)
                | TypeKind::RvalueReference(inner)
                | TypeKind::Array { element: inner, .. } => self.is_deducible(inner, deduction),
                TypeKind::MemberPointer { class, member } => {
                    self.is_deducible(class, deduction) || self.is_deducible(member, deduction)
                }
                TypeKind::Function(id) => {
                    let signature = &self.program.types[id];
                    signature.noexcept_if.is_some_and(is_open_value)
                        || signature
                            .parameters
                            .iter()
                            .chain([&signature.result])
                            .any(|&ty| self.is_deducible(ty, deduction))
                }
                _ => false,
            }
    }

    /// A value that was deduced from a template argument must have the very type of its parameter.
    pub(super) fn mistyped_value(&self, value_types: &[Option<Type>], deduction: &Deduction) -> Option<(Type, Type)> {
        deduction.slots.iter().zip(value_types).find_map(|(slot, &declared)| {
            match (slot.value?, declared?.unqualified()) {
                (TemplateArgument::Integer { ty, .. }, declared)
                    if slot.explicit.is_none()
                        && !slot.is_bound
                        && ty != declared
                        && !self.program.types.is_dependent(declared) =>
                {
                    Some((ty, declared))
                }
                _ => None,
            }
        })
    }

    /// `template <class T, T value>` learns `T` from the type of the value.
    pub(super) fn deduce_value_types(&mut self, value_types: &[Option<Type>], deduction: &mut Deduction) {
        for (index, declared) in value_types.iter().enumerate() {
            if let (
                Some(declared),
                Some(
                    TemplateArgument::Integer { ty, .. }
                    | TemplateArgument::Null(ty)
                    | TemplateArgument::Address { ty, .. },
                ),
            ) = (declared, deduction.value(index))
                && !self.has_placeholder(*declared)
                && self.is_deducible(*declared, deduction)
            {
                self.deduce_type(*declared, ty, Match::Convertible, deduction);
            }
        }
    }
}
