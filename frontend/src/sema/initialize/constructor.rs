//! Initialises objects of class type [over.match.ctor], [over.match.list].

use crate::sema::convert::sequence::Form;
use crate::sema::convert::user::Allowed;
use crate::sema::overload::{Callable, Candidate, Request, Resolution};
use crate::sema::prelude::*;

/// Which constructors take part, and how their first argument may convert.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Style {
    Direct,
    /// Copy-initialisation from the same or a derived class: not the explicit ones.
    Copy,
    /// As a user-defined conversion: neither explicit ones, nor a second such conversion.
    Converting,
    List,
    DirectList,
}

impl Sema<'_> {
    pub(in crate::sema) fn initialize_base(&mut self, class: ClassId, init: Init, span: Span) -> Result<Option<Expr>> {
        self.initialize_class(class, init, None, span)
    }

    /// `object` is the class itself, or absent for a base subobject.
    pub(super) fn initialize_class(
        &mut self,
        class: ClassId,
        init: Init,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<Option<Expr>> {
        let value = match init {
            Init::Default => {
                let value = self.construct(class, Vec::new(), Style::Direct, object, span)?;
                let is_trivial = match &value.kind {
                    ExprKind::Construct(call) => self.program[call.constructor].is(FunctionProperties::TRIVIAL),
                    _ => false,
                };
                return Ok((!is_trivial).then_some(value));
            }
            Init::Direct(operands) if operands.is_empty() => {
                self.construct(class, operands, Style::Direct, object, span).map(|value| self.zeroed_first(value))?
            }
            Init::Direct(operands) if self.takes_members_in_parentheses(class, &operands, span) => {
                self.parenthesized_aggregate(class, operands, span)?
            }
            Init::Direct(operands) => self.construct(class, operands, Style::Direct, object, span)?,
            Init::DirectList(items) => self.list_initialize_class(class, items, Allowed::Explicit, object, span)?,
            Init::Copy(Operand::List(items, span)) => {
                self.list_initialize_class(class, items, Allowed::Implicit, object, span)?
            }
            Init::Copy(operand) if self.is_same_or_derived(&operand, class) => {
                self.construct(class, vec![operand], Style::Copy, object, span)?
            }
            Init::Copy(operand) => {
                let converted = self.convert_by_user(operand, self.program[class].ty, Allowed::Implicit)?;
                self.construct(class, vec![Operand::Value(converted)], Style::Direct, object, span)?
            }
        };
        Ok(Some(value))
    }

    /// Since C++20, an aggregate's parts take the arguments that no constructor does [dcl.init].
    pub(in crate::sema) fn takes_members_in_parentheses(
        &mut self,
        class: ClassId,
        operands: &[Operand],
        span: Span,
    ) -> bool {
        self.options.standard >= 2020
            && self.program[class].is(ClassProperties::AGGREGATE)
            && !self.classes[class].has_errors
            && !matches!(operands, [only] if self.is_same_or_derived(only, class))
            && self.constructor_candidates(class, operands, Style::Direct, span).is_empty()
    }

    fn is_same_or_derived(&mut self, operand: &Operand, class: ClassId) -> bool {
        let Operand::Value(value) = operand else { return false };
        self.is_reference_related(self.program[class].ty, value.ty, value.span)
    }

    fn zeroed_first(&self, mut value: Expr) -> Expr {
        if let ExprKind::Construct(call) = &mut value.kind {
            call.zeroes_first = self.program[call.constructor].is(FunctionProperties::DEFAULTED);
        }
        value
    }

    /// Whether a prvalue initialises the object itself [dcl.init]. A function cannot return into a base subobject, as
    /// it would build a complete object there.
    fn is_elided(&self, value: &Expr, class: ClassId, object: Option<ClassId>) -> bool {
        let elides = self.options.elide_constructors || self.options.standard >= 2017;
        elides
            && !value.is_glvalue()
            && self.class_of(value.ty) == Some(class)
            && (object.is_some() || matches!(value.kind, ExprKind::Construct(_)))
    }

    fn construct(
        &mut self,
        class: ClassId,
        mut arguments: Vec<Operand>,
        style: Style,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<Expr> {
        if matches!(&arguments[..], [Operand::Value(only)] if self.is_elided(only, class, object)) {
            return self.value_of(arguments.remove(0));
        }
        let candidates = self.constructor_candidates(class, &arguments, style, span);
        let resolution = self.choose(candidates);
        let candidate = self.require_constructor(resolution, class, &arguments, span)?;
        self.construct_or_convert(class, &candidate, arguments, Order::CalleeFirst, object, span)
    }

    /// `T(x)` takes the result of `x.operator T()` as it is, so it needs no constructor to copy that (CWG 2327).
    fn construct_or_convert(
        &mut self,
        class: ClassId,
        candidate: &Candidate,
        mut arguments: Vec<Operand>,
        order: Order,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<Expr> {
        if let Some(function) = self.copied_conversion(class, candidate)
            && let [Operand::Value(_)] = arguments[..]
            && self.is_elided(&self.placeholder(self.program.signature(function).result, span), class, object)
        {
            let conversion =
                Candidate::new(Callable::Function(function), self.member_declared(function), Default::default());
            return self.apply_user_conversion(&conversion, arguments.remove(0));
        }
        self.call_constructor(class, candidate, arguments, order, object, span)
    }

    /// The `operator T()` whose result a constructor of `T` would copy or move.
    fn copied_conversion(&self, class: ClassId, candidate: &Candidate) -> Option<FunctionId> {
        let Form::User(Some(function)) = candidate.conversions.first()?.form else { return None };
        let gives_class = self.class_of(self.program.signature(function).result) == Some(class);
        (gives_class && self.takes_own_class(candidate.function()?, class)).then_some(function)
    }

    fn require_constructor(
        &mut self,
        resolution: Resolution,
        class: ClassId,
        arguments: &[Operand],
        span: Span,
    ) -> Result<Box<Candidate>> {
        let members = if matches!(resolution, Resolution::Best(_)) { Vec::new() } else { self.constructors(class) };
        let is_absent = matches!(resolution, Resolution::None);
        let subject = |sema: &Self| format!("constructor of '{}'", sema.show(class));
        self.amending(
            |sema| sema.require_best(resolution, &members, &Request::new(arguments, span), subject),
            |sema, error| error.help_if_any(sema.advice_for_construction(class, arguments).filter(|_| is_absent)),
        )
    }

    pub(in crate::sema) fn constructor_candidates(
        &mut self,
        class: ClassId,
        arguments: &[Operand],
        style: Style,
        span: Span,
    ) -> Vec<Candidate> {
        let constructors = self.constructors(class);
        let mut candidates = self.viable_among(&constructors, &Request::new(arguments, span), |sema, declared| {
            sema.constructor_candidate(class, declared, arguments, style, span)
        });
        if let ([Operand::Value(source)], Style::Direct | Style::DirectList, 2017..) =
            (arguments, style, self.options.standard)
        {
            self.prefer_conversion_function(class, source, &mut candidates);
        }
        candidates
    }

    fn constructor_candidate(
        &mut self,
        class: ClassId,
        declared: Declared,
        arguments: &[Operand],
        style: Style,
        span: Span,
    ) -> Option<Candidate> {
        if matches!(style, Style::Copy | Style::Converting) && self.is_explicit(declared.entity) {
            return None;
        }
        let owner = declared.class.unwrap_or(class);
        let copies = matches!(declared.entity, Entity::Function(function) if self.takes_own_class(function, owner));
        let first = match (style, arguments) {
            (Style::Converting, _) => Allowed::Standard,
            (Style::List | Style::DirectList, [Operand::List(..)]) if copies => Allowed::Standard,
            (Style::Direct | Style::DirectList, [_]) if copies => Allowed::Explicit,
            _ => Allowed::Implicit,
        };
        let candidate = self.candidate(declared, &Request { first, ..Request::new(arguments, span) })?;
        let function = candidate.function()?;
        if matches!(style, Style::Copy | Style::Converting) && self.is_explicit(Entity::Function(function)) {
            return None;
        }
        let is_excluded = arguments.len() == 1
            && (self.takes_own_class_by_value(function, owner)
                || (owner != class && self.takes_class_between(function, owner, class)));
        (!is_excluded).then_some(candidate)
    }

    /// As in g++, a copy of `x.operator T()` competes in `T(x)` as that function, since no copy is made (CWG 2327).
    fn prefer_conversion_function(&mut self, class: ClassId, source: &Expr, candidates: &mut Vec<Candidate>) {
        let conversion = |sema: &Self, candidate: &Candidate| sema.copied_conversion(class, candidate);
        let function = candidates.iter().find_map(|candidate| conversion(self, candidate));
        let Some(own) = function.and_then(|function| self.sequence_beside_constructors(source, function)) else {
            return;
        };
        // GCC 16 lets it win only against other user-defined conversions.
        let may_yield = |sema: &Self, other: &Candidate| {
            sema.options.standard < 2020 || matches!(other.conversions[0].form, Form::User(_))
        };
        if candidates.iter().all(|other| {
            conversion(self, other).is_some()
                || may_yield(self, other) && self.compare_sequences(&own, &other.conversions[0]).is_lt()
        }) {
            candidates.retain(|candidate| conversion(self, candidate).is_some());
        }
    }

    fn is_explicit(&self, constructor: Entity) -> bool {
        match constructor {
            Entity::Function(function) => self.program[function].is(FunctionProperties::EXPLICIT),
            Entity::FunctionTemplate(template) => self.templates[template].modifiers().contains(Modifiers::EXPLICIT),
            _ => false,
        }
    }

    pub(in crate::sema) fn takes_own_class(&self, constructor: FunctionId, class: ClassId) -> bool {
        self.referenced_class(constructor) == Some(class)
    }

    /// The class that the first parameter is a reference to.
    fn referenced_class(&self, constructor: FunctionId) -> Option<ClassId> {
        let first = self.program.signature(constructor).parameters.first();
        first.and_then(|&ty| self.program.types.referent(ty)).and_then(|ty| self.class_of(ty))
    }

    /// An inherited constructor never copies a base, or a class on the way from it [over.match.funcs].
    fn takes_class_between(&self, constructor: FunctionId, base: ClassId, derived: ClassId) -> bool {
        self.referenced_class(constructor)
            .is_some_and(|taken| self.is_same_or_base_of(base, taken) && self.is_same_or_base_of(taken, derived))
    }

    /// A template is never instantiated to make `X(X)` [class.copy.ctor].
    fn takes_own_class_by_value(&self, constructor: FunctionId, class: ClassId) -> bool {
        self.program.signature(constructor).parameters.first() == Some(&self.program[class].ty)
    }

    /// Tries the constructors that take an `initializer_list` first, and tells whether one of those it is.
    pub(in crate::sema) fn resolve_list_constructor(
        &mut self,
        class: ClassId,
        items: &[Operand],
        style: Style,
        span: Span,
    ) -> (Resolution, bool) {
        let mut takers = self.constructors(class);
        takers.retain(|declared| self.takes_initializer_list(declared.entity));
        let by_items = |sema: &mut Self| sema.constructor_candidates(class, items, style, span);
        if items.is_empty()
            && let candidates @ [_, ..] = &by_items(self)[..]
        {
            return (self.choose(candidates.to_vec()), false);
        }
        if !takers.is_empty() {
            let whole = [Operand::List(items.to_vec(), span)];
            let candidates = self.candidates(&takers, &Request::new(&whole, span));
            if !candidates.is_empty() {
                return (self.choose(candidates), true);
            }
        }
        let candidates = by_items(self);
        (self.choose(candidates), false)
    }

    pub(in crate::sema) fn takes_initializer_list(&mut self, constructor: Entity) -> bool {
        let parameters = match constructor {
            Entity::Function(function) => self.functions[function].prototype.parameters.clone(),
            Entity::FunctionTemplate(template) => {
                self.pattern(template).map_or(Vec::new(), |pattern| pattern.head.prototype.parameters.clone())
            }
            _ => return false,
        };
        parameters.split_first().is_some_and(|(first, rest)| {
            self.initializer_list_element(self.program.types.without_reference(first.ty)).is_some()
                && rest.iter().all(|parameter| parameter.default.is_some())
        })
    }

    fn list_initialize_class(
        &mut self,
        class: ClassId,
        mut items: Vec<Operand>,
        allowed: Allowed,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<Expr> {
        let (ty, is_aggregate) = (self.program[class].ty, self.program[class].is(ClassProperties::AGGREGATE));
        let is_copy = matches!(&items[..], [only] if self.is_same_or_derived(only, class));
        let element = self.initializer_list_element(ty);
        if is_copy && (is_aggregate || element.is_some()) {
            return self.construct(class, items, Style::Direct, object, span);
        }
        if is_aggregate {
            return self.aggregate(ty, items, span);
        }
        if let Some(element) = element {
            return self.initializer_list(class, element, items, span);
        }
        let style = if allowed == Allowed::Explicit { Style::DirectList } else { Style::List };
        let (resolution, takes_list) = self.resolve_list_constructor(class, &items, style, span);
        if !takes_list && matches!(&items[..], [Operand::Value(only)] if self.is_elided(only, class, object)) {
            return self.value_of(items.remove(0));
        }
        let candidate = self.require_constructor(resolution, class, &items, span)?;
        let function = candidate.function().ok_or(Failed)?;
        // g++ overlooks it for an empty list in a system header, and GCC 16's hash tables rely on that.
        let is_overlooked = items.is_empty() && span.is_system() && self.context.errors == Errors::Reported;
        if allowed == Allowed::Implicit && self.program[function].is(FunctionProperties::EXPLICIT) && !is_overlooked {
            fail!(self, span, "'{}' is explicit, so a braced list alone does not call it", self.show(function));
        }
        let arguments = if takes_list { vec![Operand::List(items, span)] } else { items };
        for (argument, &parameter) in arguments.iter().zip(self.program.signature(function).parameters.clone().iter()) {
            self.check_narrowing(argument, parameter)?;
        }
        let is_empty = arguments.is_empty();
        let value = self.construct_or_convert(class, &candidate, arguments, Order::LeftToRight, object, span)?;
        Ok(if is_empty { self.zeroed_first(value) } else { value })
    }

    pub(in crate::sema) fn call_constructor(
        &mut self,
        class: ClassId,
        candidate: &Candidate,
        arguments: Vec<Operand>,
        order: Order,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<Expr> {
        // An inherited constructor is as accessible as it would be in the class that inherits it.
        let declared = Declared { class: Some(class), ..candidate.declared };
        self.check_access(declared, Some(class), object, span)?;
        let constructor = self.inheriting_constructor(class, candidate.function().ok_or(Failed)?);
        let call = self.construct_with(constructor, arguments, order, span)?;
        if object.is_some() { self.invoke_immediately(call, constructor) } else { Ok(call) }
    }

    pub(in crate::sema) fn construct_with(
        &mut self,
        constructor: FunctionId,
        mut arguments: Vec<Operand>,
        order: Order,
        span: Span,
    ) -> Result<Expr> {
        let class = self.program[constructor].class().ok_or(Failed)?;
        self.use_function(constructor, span)?;
        if self.takes_own_class(constructor, class)
            && let [Operand::Value(only)] = &arguments[..]
            && self.class_of(only.ty).is_some_and(|source| source != class)
        {
            let (parameter, only) = (self.program.signature(constructor).parameters[0], arguments.remove(0));
            let allowed = if self.is_convertible(&only, parameter) { Allowed::Implicit } else { Allowed::Explicit };
            let bound = self.initialize_from(parameter, only, allowed)?;
            arguments.push(Operand::Value(bound));
        }
        let arguments = self.arguments_for(constructor, arguments, span)?;
        let call = Construct { constructor, arguments, order, zeroes_first: false };
        Ok(Expr::prvalue(ExprKind::Construct(Box::new(call)), self.program[class].ty, span))
    }
}
