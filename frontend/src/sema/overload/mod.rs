//! Overload resolution [over.match].

mod address;
mod builtin;
mod explain;
mod rewritten;

use std::cmp::Ordering;

use smallvec::SmallVec;

pub(super) use self::rewritten::Rewriting;
use super::convert::sequence::{Form, Sequence};
use super::convert::standard::Standard;
use super::convert::user::Allowed;
use super::prelude::*;
use super::template::arguments::Written;

/// What a call offers its candidates.
#[derive(Clone, Copy)]
pub(super) struct Request<'r> {
    pub object: Option<&'r Expr>,
    pub arguments: &'r [Operand],
    pub template_arguments: Option<&'r [Written]>,
    /// What may convert the first argument [over.best.ics].
    pub first: Allowed,
    /// For an operator expression, whose operands are all among the arguments.
    pub operator: Option<Operator>,
    pub span: Span,
}

impl<'r> Request<'r> {
    pub fn new(arguments: &'r [Operand], span: Span) -> Request<'r> {
        Request { object: None, arguments, template_arguments: None, first: Allowed::Implicit, operator: None, span }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callable {
    Function(FunctionId),
    /// A built-in operator, with the types of its operands.
    Builtin([Type; 2]),
    /// The pointer or reference to function that the called object converts to [over.call.object].
    Surrogate(Type),
}

/// A viable candidate.
#[derive(Clone)]
pub(super) struct Candidate {
    pub callable: Callable,
    pub declared: Declared,
    /// For the object, if the request has one, and for each argument.
    pub conversions: SmallVec<[Sequence; 3]>,
    /// In a user-defined conversion, from the result to the wanted type.
    pub result: Option<Standard>,
    pub rewriting: Rewriting,
}

impl Candidate {
    pub fn new(callable: Callable, declared: Declared, conversions: SmallVec<[Sequence; 3]>) -> Candidate {
        Candidate { callable, declared, conversions, result: None, rewriting: Rewriting::None }
    }

    pub fn function(&self) -> Option<FunctionId> {
        if let Callable::Function(function) = self.callable { Some(function) } else { None }
    }
}

pub(super) enum Resolution {
    None,
    Ambiguous(Vec<Candidate>),
    Best(Box<Candidate>),
}

impl Sema<'_> {
    pub(super) fn candidates(&mut self, members: &[Declared], request: &Request<'_>) -> Vec<Candidate> {
        self.viable_among(members, request, |sema, declared| sema.candidate(declared, request))
    }

    /// If an ordinary function fits exactly, no template and no conversion is tried, since none could be better. That
    /// spares instantiations, some of which g++ too avoids, and which could depend on the outcome.
    pub(super) fn viable_among(
        &mut self,
        members: &[Declared],
        request: &Request<'_>,
        mut attempt: impl FnMut(&mut Self, Declared) -> Option<Candidate>,
    ) -> Vec<Candidate> {
        let (exact, others): (SmallVec<[&Declared; 16]>, _) = match members {
            [only] => return Vec::from_iter(attempt(self, *only)),
            _ => members.iter().partition(|declared| self.converts_nothing(declared.entity, request.arguments)),
        };
        let mut candidates: Vec<_> = exact.into_iter().filter_map(|&declared| attempt(self, declared)).collect();
        if !candidates.iter().any(|candidate| self.is_perfect(candidate, request)) {
            candidates.extend(others.into_iter().filter_map(|&declared| attempt(self, declared)));
        }
        candidates
    }

    /// Whether an ordinary function takes the types of the arguments, but for references and qualifiers.
    fn converts_nothing(&mut self, entity: Entity, arguments: &[Operand]) -> bool {
        let Entity::Function(function) = entity else { return false };
        !self.has_explicit_object(entity)
            && arguments.iter().enumerate().all(|(index, argument)| {
                let (Operand::Value(value), Some(&parameter)) =
                    (argument, self.program.signature(function).parameters.get(index))
                else {
                    return false;
                };
                let types = &mut self.program.types;
                let referent = types.without_reference(parameter).unqualified();
                referent == value.ty.unqualified()
                    || (types.pointee(referent).is_some() && referent == types.decay(value.ty))
            })
    }

    fn is_perfect(&mut self, candidate: &Candidate, request: &Request<'_>) -> bool {
        let Some(signature) = candidate.function().map(|function| self.program.signature(function).clone()) else {
            return false;
        };
        let fits_object = request.object.is_none_or(|object| {
            (signature.qualifiers, signature.ref_qualifier) == (object.ty.qualifiers(), RefQualifier::None)
                && candidate.declared.class == self.class_of(object.ty)
        });
        let fits = |(argument, &parameter): (&Operand, &Type)| {
            let Operand::Value(value) = argument else { return false };
            match self.kind(parameter) {
                TypeKind::LvalueReference(referent) => referent == value.ty && value.category == Category::Lvalue,
                TypeKind::RvalueReference(referent) => referent == value.ty && value.category != Category::Lvalue,
                _ => parameter == self.program.types.decay(value.ty),
            }
        };
        fits_object && request.arguments.iter().zip(signature.parameters.iter()).all(fits)
    }

    /// [over.match.viable]
    pub(super) fn candidate(&mut self, declared: Declared, request: &Request<'_>) -> Option<Candidate> {
        if let (Some(object), true) = (request.object, self.has_explicit_object(declared.entity)) {
            let arguments = [&[Operand::Value(object.clone())], request.arguments].concat();
            return self.candidate(declared, &Request { object: None, arguments: &arguments, ..*request });
        }
        let function = match declared.entity {
            Entity::Function(function) if request.template_arguments.is_none() => function,
            Entity::FunctionTemplate(template) => self.silently(|sema| sema.deduce_call(template, request)).ok()?,
            _ => return None,
        };
        let mut pairs = request.arguments.iter().zip(self.program.signature(function).parameters.iter());
        if pairs.any(|(argument, &parameter)| self.is_stranger(argument, parameter))
            || !self.accepts_count(function, request.arguments.len())
            || !self.meets_constraint(function, request.span)
        {
            return None;
        }
        let signature = self.program.signature(function).clone();
        let mut conversions = SmallVec::new();
        if let Some(object) = request.object {
            conversions.push(match self.program[function].this_class().and(declared.class) {
                Some(class) => self.object_sequence(object, class, &signature)?,
                None => Sequence::of_form(Form::Ignored),
            });
        }
        self.argument_sequences(&signature, request, &mut conversions)?;
        if self.is_ignored_move(function, request.span) {
            return None;
        }
        Some(Candidate::new(
            Callable::Function(function),
            Declared { entity: Entity::Function(function), ..declared },
            conversions,
        ))
    }

    pub(super) fn has_explicit_object(&self, entity: Entity) -> bool {
        match entity {
            _ if self.options.standard < 2023 => false,
            Entity::Function(function) => self.program[function].is(FunctionProperties::EXPLICIT_OBJECT),
            Entity::FunctionTemplate(template) => self.templates[template].has_explicit_object(),
            _ => false,
        }
    }

    pub(super) fn argument_sequences(
        &mut self,
        signature: &Signature,
        request: &Request<'_>,
        conversions: &mut SmallVec<[Sequence; 3]>,
    ) -> Option<()> {
        for (index, argument) in request.arguments.iter().enumerate() {
            let allowed = if index == 0 { request.first } else { Allowed::Implicit };
            conversions.push(match signature.parameters.get(index) {
                Some(&parameter) => self.implicit_sequence(argument, parameter, allowed)?,
                None if matches!(argument, Operand::List(..)) => return None,
                None => Sequence::of_form(Form::Ellipsis),
            });
        }
        Some(())
    }

    fn accepts_count(&self, function: FunctionId, count: usize) -> bool {
        let parameters = &self.functions[function].prototype.parameters;
        match parameters.get(count..) {
            Some(rest) => rest.iter().all(|parameter| parameter.default.is_some()),
            None => self.program.signature(function).is_variadic,
        }
    }

    /// A defaulted move that turns out deleted leaves the field to the copy [class.copy.ctor].
    fn is_ignored_move(&mut self, function: FunctionId, span: Span) -> bool {
        matches!(self.program[function].special, Some(SpecialMember::MoveConstructor | SpecialMember::MoveAssignment))
            && self.settle_defaulted(function, span).is_ok()
            && self.program[function].is(FunctionProperties::DEFAULTED | FunctionProperties::DELETED)
    }

    /// [over.match.best]
    pub(super) fn choose(&mut self, mut candidates: Vec<Candidate>) -> Resolution {
        if candidates.is_empty() {
            return Resolution::None;
        }
        let mut best = 0;
        for next in 1..candidates.len() {
            if !self.is_better(&candidates[best], &candidates[next]) {
                best = next;
            }
        }
        let best = candidates.remove(best);
        candidates.retain(|other| !self.is_better(&best, other));
        if candidates.is_empty() {
            return Resolution::Best(Box::new(best));
        }
        let has_winner = candidates.iter().any(|other| self.is_better(other, &best));
        candidates.extend((!has_winner || candidates.len() == 1).then_some(best));
        Resolution::Ambiguous(candidates)
    }

    fn is_better(&mut self, left: &Candidate, right: &Candidate) -> bool {
        let mut is_better = false;
        for (own, other) in left.conversions.iter().zip(&right.conversions) {
            match self.compare_sequences(own, other) {
                Ordering::Greater => return false,
                ordering => is_better |= ordering == Ordering::Less,
            }
        }
        is_better || self.break_tie(left, right) == Ordering::Less
    }

    fn break_tie(&mut self, left: &Candidate, right: &Candidate) -> Ordering {
        let by_result = left.result.zip(right.result).map_or(Ordering::Equal, |(left, right)| {
            self.compare_standard(&left, &right).then(left.adjusts.cmp(&right.adjusts))
        });
        let template = |candidate: &Candidate| Some(self.program[candidate.function()?].instance?.template);
        let (own, other) = (template(left), template(right));
        let is_hidden = |each: &Candidate| own.and(other).and(each.declared.class).is_some() && each.declared.is_using;
        by_result
            .then_with(|| match (own, other) {
                (Some(own), Some(other)) => self
                    .compare_function_templates(
                        own,
                        other,
                        Some(left.conversions.len()),
                        (left.rewriting == Rewriting::Reversed) != (right.rewriting == Rewriting::Reversed),
                    )
                    .then_with(|| self.compare_guides(own, other)),
                (None, None) if let Some((left, right)) = left.function().zip(right.function()) => {
                    self.compare_function_constraints(left, right)
                }
                _ => own.is_some().cmp(&other.is_some()),
            })
            .then_with(|| self.is_inherited_by(left, right).cmp(&self.is_inherited_by(right, left)))
            // A member template hides its like that `using` brought in [namespace.udecl].
            .then(is_hidden(left).cmp(&is_hidden(right)))
            .then(left.rewriting.cmp(&right.rewriting))
            .then_with(|| left.function().is_none().cmp(&right.function().is_none()))
    }

    /// Whether the class of one constructor inherits the other, and the two take the arguments as the same types.
    fn is_inherited_by(&self, inherited: &Candidate, other: &Candidate) -> bool {
        let class = |candidate: &Candidate| {
            let constructor = &self.program[candidate.function()?];
            constructor.class().filter(|_| constructor.name == FunctionName::Constructor)
        };
        let taken = |candidate: &Candidate| {
            let parameters = &self.program.signature(candidate.function()?).parameters;
            Some(&parameters[..candidate.conversions.len().min(parameters.len())])
        };
        class(inherited).zip(class(other)).is_some_and(|(base, derived)| self.is_base_of(base, derived))
            && taken(inherited) == taken(other)
    }

    /// How g++ settles a call that the standard leaves ambiguous.
    fn with_mildest_worst_conversion(candidates: &[Candidate]) -> Option<&Candidate> {
        let worst = |candidate: &Candidate| candidate.conversions.iter().map(Sequence::severity).max();
        let mildest = candidates.iter().min_by_key(|candidate| worst(candidate))?;
        (candidates.iter().filter(|candidate| worst(candidate) == worst(mildest)).count() == 1).then_some(mildest)
    }

    /// The best candidate, or an error that says why there is none.
    pub(super) fn resolve(
        &mut self,
        candidates: Vec<Candidate>,
        members: &[Declared],
        request: &Request<'_>,
        subject: impl FnOnce(&Self) -> String,
    ) -> Result<Box<Candidate>> {
        let resolution = self.choose(candidates);
        self.require_best(resolution, members, request, subject)
    }

    pub(super) fn require_best(
        &mut self,
        resolution: Resolution,
        members: &[Declared],
        request: &Request<'_>,
        subject: impl FnOnce(&Self) -> String,
    ) -> Result<Box<Candidate>> {
        match resolution {
            Resolution::Best(candidate) => Ok(candidate),
            Resolution::Ambiguous(ref candidates)
                if self.context.errors == Errors::Reported
                    && let Some(best) = Self::with_mildest_worst_conversion(candidates) =>
            {
                let message = format!(
                    "ISO C++ finds {} ambiguous; as g++ does, this takes the choice whose worst conversion is best",
                    subject(self)
                );
                self.warn("ambiguous-call", request.span, message);
                Ok(Box::new(best.clone()))
            }
            Resolution::Ambiguous(candidates) => {
                Err(self.reject(|sema| sema.ambiguity_error(&candidates, request, &subject(sema))))
            }
            Resolution::None if self.involves_faulty_class(members, request) => Err(Failed),
            Resolution::None => Err(self.reject(|sema| {
                let subject = subject(sema);
                sema.no_match_error(members, request, &subject)
            })),
        }
    }

    /// The function that was meant may be one whose declaration failed.
    fn involves_faulty_class(&self, members: &[Declared], request: &Request<'_>) -> bool {
        let operands = request.arguments.iter().filter(|_| request.operator.is_some());
        let operands = operands
            .filter_map(|operand| if let Operand::Value(value) = operand { self.class_of(value.ty) } else { None });
        members.iter().filter_map(|member| member.class).chain(operands).any(|class| self.classes[class].has_errors)
    }
}
