//! The first phase of a function's body, and of initialisers.
//!
//! g++ converts an initialiser only in an instance, and programs rely on that: a class may be complete by then. So
//! where the types are known for good, a conversion that fails is a warning, and any other is left alone.

use super::Dependence;
use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::sema::types::declarator::Prototype;
use crate::syntax::tree::ExceptionSpecification;

impl<'a> Sema<'a> {
    /// A definition may name the parameters otherwise than the first declaration did.
    pub(super) fn defining_prototype(&self, function: FunctionId) -> &Prototype {
        match &self.functions[function].source {
            Source::Tokens(_, prototype) => prototype,
            _ => &self.functions[function].prototype,
        }
    }

    /// Outside a template, what `if constexpr` discards must be valid, but uses nothing and tells no `auto` result.
    pub(in crate::sema) fn check_discarded(&mut self, branch: TokenRange) {
        let span = self.span_of(branch);
        if self.errors_in_template(span) == Errors::Reported {
            self.in_first_phase(Errors::Reported, |sema| sema.substatement(branch));
        }
    }

    pub(super) fn check_function(&mut self, function: FunctionId) -> Result<()> {
        let prototype = self.defining_prototype(function).clone();
        for (index, parameter) in (0..).zip(&prototype.parameters) {
            let Some((range, scope)) = parameter.default else { continue };
            let _ = self.in_scope(scope, |sema| {
                let clause = sema.parse_clause(range)?;
                let operand = sema.with(
                    |context| (context.this, context.default_argument) = (None, Some((function, index))),
                    |sema| sema.operand(clause),
                )?;
                Ok::<_, Failed>(sema.check_initialization(parameter.ty, Init::Copy(operand), parameter.span))
            });
        }
        if let ExceptionSpecification::NoexceptIf(range) = prototype.exceptions {
            let this = if self.program.is_in_closure(function) { self.context.this } else { self.this_type(function) };
            let _ = self.with(
                |context| (context.scope, context.this) = (prototype.scope, this),
                |sema| {
                    sema.parse_expression(range).and_then(|condition| sema.unevaluated(|sema| sema.operand(condition)))
                },
            );
        }
        let Source::Tokens(range, _) = self.functions[function].source else { return Ok(()) };
        self.functions[function].source = Source::Spent;
        let span = self.program[function].span;
        self.in_function(function, &prototype, |sema, parameters| {
            sema.written_body(function, range, Body::empty(parameters, span)).map(drop)
        })
    }

    /// Whether no later declaration can change if the operands convert to `ty`, and asking instantiates nothing.
    pub(super) fn can_check_conversion<'o>(&self, ty: Type, operands: impl IntoIterator<Item = &'o Operand>) -> bool {
        let types = &self.program.types;
        let is_settled = |ty: Type| {
            let ty = types.innermost_element(types.without_reference(ty));
            let pointee = types.pointee(ty).and_then(|pointee| self.class_of(pointee));
            !types.is_dependent(ty)
                && self.class_of(ty).is_none()
                && !matches!(self.kind(ty), TypeKind::MemberPointer { .. })
                && pointee.is_none_or(|class| self.program[class].is_complete())
        };
        is_settled(ty)
            && operands.into_iter().all(|operand| match operand {
                Operand::Value(value) => self.dependence_of(value) == Dependence::None && is_settled(value.ty),
                Operand::List(items, _) => self.can_check_conversion(ty, items.iter().collect::<Vec<_>>()),
                Operand::Designated(..) | Operand::Overloads(_) => false,
            })
    }

    pub(super) fn check_initialization(&mut self, ty: Type, init: Init, span: Span) -> Option<Expr> {
        self.can_check_conversion(ty, init.operands())
            .then(|| self.leniently(|sema| sema.initialize(ty, init, span)).ok().flatten())
            .flatten()
    }

    /// Gives something for a variable that is initialised at all, since no jump may pass such a one.
    pub(in crate::sema) fn check_initializer(&mut self, variable: VariableId, init: Init) -> Option<Expr> {
        let Variable { ty, span, storage, properties, .. } = self.program[variable];
        let is_initialized = !matches!(init, Init::Default);
        let counted = self.with_counted_bound(ty, &init);
        let initialize = |sema: &mut Self, init| sema.unevaluated(|sema| sema.initialize_settled(variable, init));
        let is_settled = self.can_check_conversion(ty, init.operands())
            && match storage {
                // A constant may call a function that is defined by the time of the instance.
                Storage::Static | Storage::Thread => self.silently(|sema| initialize(sema, init)).is_ok(),
                _ if properties.contains(VariableProperties::CONSTEXPR) => initialize(self, init).is_ok(),
                _ => self.leniently(|sema| initialize(sema, init)).is_ok(),
            };
        let entity = &mut self.program[variable];
        let is_constant = entity.is(VariableProperties::USABLE_IN_CONSTANTS) && self.program.types.is_arithmetic(ty);
        let entity = &mut self.program[variable];
        if is_settled && (entity.is_automatic() || is_constant) {
            entity.properties -= VariableProperties::DEPENDENT;
        }
        if !is_settled && self.program.types.is_unbounded_array(ty) {
            self.program[variable].ty = counted.unwrap_or(Type::UNKNOWN);
        }
        is_initialized.then(|| self.dependent_value(ty, span))
    }

    /// An array of objects with constructors has one for each item of its list, however they convert.
    fn with_counted_bound(&mut self, ty: Type, init: &Init) -> Option<Type> {
        let TypeKind::Array { element, bound: Bound::Unknown } = self.kind(ty) else { return None };
        let (Init::DirectList(items) | Init::Copy(Operand::List(items, _))) = init else { return None };
        let class = &self.program[self.class_of(element).filter(|_| !self.is_open(element))?];
        let has_constructors = class.is_complete() && !class.is(ClassProperties::AGGREGATE);
        (has_constructors && !items.is_empty() && self.greatest_dependence(items) == Dependence::None)
            .then(|| self.program.types.array(element, items.len() as u64))
    }

    pub(in crate::sema) fn check_static_initializer(
        &mut self,
        variable: VariableId,
        initializer: Option<tree::Initializer<'a>>,
    ) -> Result<()> {
        if initializer.is_some() {
            let init = self.variable_init(variable, initializer)?;
            self.check_initializer(variable, init);
        }
        Ok(())
    }

    /// Tells whether the `return` can be checked no further.
    pub(in crate::sema) fn check_return(&mut self, result: Type, operand: Option<&Operand>) -> bool {
        let Some(operand) = operand else { return self.program.types.is_dependent(result) };
        let is_void = matches!(operand, Operand::Value(value) if value.ty.is_void());
        if result.is_void() && !is_void && self.dependence(operand) != Dependence::Type {
            return false;
        }
        if !result.is_void() {
            self.check_initialization(result, Init::Copy(operand.clone()), operand.span());
        }
        true
    }

    pub(in crate::sema) fn check_member_initializers(&mut self, class: ClassId, list: &[tree::MemberInitializer<'a>]) {
        let mut seen = rustc_hash::FxHashSet::default();
        for each in list {
            let check = |sema: &mut Self| {
                let (target, init) = (sema.open_subobject(class, each.name), sema.init_of(Some(each.initializer))?);
                if let Ok(Some(Subobject::Field(chain))) = &target {
                    sema.check_initialization(sema.program[chain[chain.len() - 1]].ty, init, each.span);
                }
                target
            };
            let target = if each.is_expansion { self.expand(each.span, check).map(|_| None) } else { check(self) };
            let problem = match target {
                Ok(Some(Subobject::Delegate)) if list.len() > 1 => {
                    "a constructor that delegates to another cannot initialise anything else".to_owned()
                }
                Ok(Some(target)) if !seen.insert(target.clone()) => {
                    format!("'{}' is initialised twice", self.show(each.name.span))
                }
                _ => continue,
            };
            self.report(Diagnostic::error(each.name.span, problem));
        }
    }

    /// Gives nothing for what may be a dependent base.
    fn open_subobject(&mut self, class: ClassId, path: &tree::Path<'a>) -> Result<Option<Subobject>> {
        let is_member = path.as_identifier().is_some_and(|name| {
            let found = self.lookup_member(class, FunctionName::Identifier(name), Filter::Any, path.span);
            found.is_ok_and(|found| matches!(found.entity(), Some(Entity::Field(_) | Entity::Variable(_))))
        });
        if !is_member {
            let ty = self.named_type(path, Filter::Scopes)?;
            self.refuse_placeholder(ty, path.span)?;
            if self.class_of(ty) != Some(class) && (self.is_open(ty) || self.classes[class].has_unknown_bases()) {
                return Ok(None);
            }
        }
        self.initialized_subobject(class, path).map(Some)
    }

    /// Declares the names of a structured binding whose parts are not known.
    pub(in crate::sema) fn declare_open_bindings(&mut self, names: &[tree::Identifier]) -> Result<()> {
        names.iter().try_for_each(|&name| {
            let variable = self.add_variable(name.name, Type::UNKNOWN, Storage::Automatic, name.span);
            self.declare_unique(name, Entity::Variable(variable))
        })
    }
}
