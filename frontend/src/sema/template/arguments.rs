//! Template arguments: as written, matched with parameters, and bound in a scope [temp.arg].

use std::mem::discriminant;

use smallvec::SmallVec;

use super::{Role, Syntax};
use crate::sema::class::access::Friend;
use crate::sema::context::Context;
use crate::sema::prelude::*;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::TemplateParameterKind;

/// An argument before its parameter is known.
#[derive(Clone)]
pub(in crate::sema) enum Written {
    Resolved(TemplateArgument),
    /// An expression whose value depends on the type of the parameter, such as an address.
    Value(Operand),
    /// A constant with its value, as an lvalue to which a parameter may bind instead.
    Constant(TemplateArgument, Expr),
    /// The name of an instance inside it, which also stands for its template [temp.local].
    Injected(Type, TemplateId),
}

impl Written {
    pub fn resolved(&self) -> Option<TemplateArgument> {
        match *self {
            Written::Resolved(argument) | Written::Constant(argument, _) => Some(argument),
            Written::Injected(ty, _) => Some(TemplateArgument::Type(ty)),
            Written::Value(_) => None,
        }
    }
}

/// What one parameter gets.
#[derive(Clone)]
pub(super) enum Given {
    Missing,
    One(Written),
    Pack(Vec<Written>),
}

/// An argument for every parameter, and the scope in which they are bound.
pub(super) struct Bindings {
    pub arguments: Vec<TemplateArgument>,
    pub scope: ScopeId,
    pub value_types: Vec<Option<Type>>,
    pub is_dependent: bool,
    /// See [`Observed::drops_argument`](crate::sema::context::Observed::drops_argument).
    pub drops_argument: bool,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn written_arguments(&mut self, list: &[tree::TemplateArgument<'a>]) -> Result<Vec<Written>> {
        let mut arguments = Vec::with_capacity(list.len());
        for &argument in list {
            let tree::TemplateArgument::Expansion(&pattern) = argument else {
                arguments.push(self.written_argument(argument)?);
                continue;
            };
            for element in self.expand_open(Self::argument_span(pattern), |sema| sema.written_argument(pattern))? {
                arguments.push(match element {
                    (Written::Resolved(pattern), true) => Written::Resolved(self.expansion_of(pattern)),
                    (element, _) => element,
                });
            }
        }
        Ok(arguments)
    }

    pub(super) fn argument_span(argument: tree::TemplateArgument<'a>) -> Span {
        match argument {
            tree::TemplateArgument::Type(ty) => ty.span,
            tree::TemplateArgument::Value(value) => value.span,
            tree::TemplateArgument::Expansion(pattern) => Self::argument_span(*pattern),
        }
    }

    pub(super) fn written_argument(&mut self, argument: tree::TemplateArgument<'a>) -> Result<Written> {
        match argument {
            // The parser cannot always tell what a lone name is.
            tree::TemplateArgument::Type(&tree::TypeId {
                specifiers: tree::Specifiers { ty: Some(tree::TypeSpecifier::Named(path)), qualifiers, .. },
                derivations: [],
                ..
            }) if qualifiers.is_empty() && !path.has_typename => self.named_argument(path),
            tree::TemplateArgument::Value(&tree::Expr { kind: tree::ExprKind::Name(path), .. }) => {
                self.named_argument(path)
            }
            tree::TemplateArgument::Type(ty) => Ok(Written::Resolved(TemplateArgument::Type(self.type_id(ty)?))),
            tree::TemplateArgument::Value(value) => match self.dependent_expression(value)? {
                Some(symbolic) => Ok(Written::Resolved(TemplateArgument::Symbolic(symbolic))),
                None => self.as_constant(|sema| {
                    let operand = match (value.kind, sema.operand(value)?) {
                        // `decltype(auto)` tells `(x)` from the variable's own name.
                        (
                            tree::ExprKind::Parenthesized(_),
                            Operand::Value(inner @ Expr { kind: ExprKind::Variable(_), ty, category, .. }),
                        ) => Operand::Value(Expr { category, ..Self::converted(Conversion::Qualify, inner, ty) }),
                        (_, operand) => operand,
                    };
                    Ok(sema.value_argument(operand))
                }),
            },
            tree::TemplateArgument::Expansion(_) => {
                fail!(self, Self::argument_span(argument), "a pack cannot be expanded here")
            }
        }
    }

    fn named_argument(&mut self, path: &'a tree::Path<'a>) -> Result<Written> {
        let qualifier = self.resolve_qualifier(path)?;
        let name = self.function_name(path.last.id, path.span)?;
        let found = self.lookup_in(qualifier, name, path.position, Filter::Any, path.last.span)?;
        if let Some(Qualifier::Dependent(_)) = qualifier {
            self.check_template_keyword(&path.last)?;
        }
        if let (Some(Entity::Argument(argument, _)), None) = (found.entity(), path.last.arguments) {
            return self.bound_argument(argument, path.span).map(Written::Resolved);
        }
        if self.names_type(&found) {
            let ty = self.found_type(&found, &path.last)?;
            if let (Some(Entity::Tag(_)), None) = (found.entity(), path.last.arguments)
                && let Some(template) = self.injected_template(&found, ty)
            {
                return Ok(Written::Injected(ty, template));
            }
            return Ok(Written::Resolved(match self.class_placeholder(ty) {
                Some(template) if self.is_member_of_pattern(template) => self.unresolved_name(path, qualifier)?,
                Some(template) => TemplateArgument::Template(self.renamed_template(template).unwrap_or(template)),
                None => TemplateArgument::Type(ty),
            }));
        }
        if self.context.is_pattern
            && let (symbolic, observed) = self.observe(|sema| sema.symbolic_name(path, qualifier, &found))
            && (observed.is_dependent || symbolic.is_err())
        {
            return symbolic.map(Written::Resolved);
        }
        self.as_constant(|sema| {
            sema.found_operand(path, qualifier, name, found).map(|operand| sema.value_argument(operand))
        })
    }

    fn as_constant<T>(&mut self, analyze: impl FnOnce(&mut Self) -> T) -> T {
        self.without_dependence(|sema| sema.unevaluated(analyze))
    }

    /// An alias that only passes its parameters on is the same template as the one that it names (CWG 1286).
    fn renamed_template(&mut self, alias: TemplateId) -> Option<TemplateId> {
        let syntax = *self.templates[alias].declarations.first()?;
        let tree::DeclarationKind::Alias { ty, .. } = syntax.declaration.kind else { return None };
        let Some(tree::TypeSpecifier::Named(path)) = ty.specifiers.ty else {
            return None;
        };
        let is_name = |argument: &tree::TemplateArgument| match *argument {
            tree::TemplateArgument::Value(value) => {
                matches!(value.kind, tree::ExprKind::Name(name) if name.as_identifier().is_some())
            }
            tree::TemplateArgument::Type(_) | tree::TemplateArgument::Expansion(_) => true,
        };
        let arguments = path.last.arguments.filter(|arguments| arguments.len() == syntax.parameters.len())?;
        if !arguments.iter().all(is_name) || syntax.parameters.iter().any(|parameter| parameter.default.is_some()) {
            return None;
        }
        let (own, named) = self.apart(syntax.scope, self.context.point, |sema| {
            let open = sema.bind_open(syntax).ok()?;
            let enter = |context: &mut Context| (context.scope, context.is_pattern) = (open.scope, true);
            Some((open.arguments.clone(), sema.with(enter, |sema| sema.silently(|sema| sema.type_id(ty))).ok()?))
        })?;
        let Instance { template, arguments } = self.instance_of(named).filter(|_| named.qualifiers().is_empty())?;
        (*self.program.types[arguments] == *own).then_some(template)
    }

    fn value_argument(&mut self, operand: Operand) -> Written {
        if let Operand::Value(value) = &operand
            && self.program.integer_kind(value.ty).is_some()
            && let Ok(read) = self.rvalue(value.clone())
            && let Ok(Value::Integer(constant)) = self.try_evaluate(&read)
            && self.extended(read.ty, constant as i64) == constant
        {
            let argument = TemplateArgument::Integer { ty: read.ty, value: constant as i64 };
            return if value.is_glvalue() {
                Written::Constant(argument, value.clone())
            } else {
                Written::Resolved(argument)
            };
        }
        Written::Value(operand)
    }

    /// The expression that a non-type parameter with this argument stands for.
    pub(in crate::sema) fn argument_value(&mut self, argument: TemplateArgument, span: Span) -> Result<Expr> {
        if let Some(object) = self.program.parameter_object(argument) {
            return self.constant_value(object, span).map_or_else(|| self.variable_expr(object, span), Ok);
        }
        let (ty, object) = match argument {
            TemplateArgument::Integer { ty, value } => {
                return Ok(Expr::prvalue(ExprKind::Integer(self.extended(ty, value)), ty, span));
            }
            TemplateArgument::Null(ty) => return Ok(Expr::prvalue(ExprKind::Zero, ty, span)),
            TemplateArgument::Address { ty, target: Addressed::Field(field) } => {
                return Ok(Expr::prvalue(ExprKind::FieldPointer(field), ty, span));
            }
            TemplateArgument::Address { ty, target: Addressed::Variable(variable) } => {
                (ty, self.variable_expr(variable, span)?)
            }
            TemplateArgument::Address { ty, target: Addressed::Function(function) } => {
                self.observe(|sema| sema.use_function(function, span)).0?;
                if self.program[function].this_class().is_some() {
                    return Ok(Expr::prvalue(ExprKind::MethodPointer(function), ty, span));
                }
                (ty, Expr::lvalue(ExprKind::Function(function), self.program[function].ty, span))
            }
            _ => fail!(self, span, "'{}' has no value here", self.show(span)),
        };
        let decays = self.program.types.element(object.ty).is_some()
            && self.program.types.pointee(ty).is_some_and(|pointee| self.program.types.element(pointee).is_none());
        let value = if self.program.types.is_reference(ty) || decays { object } else { self.address_of(object, span)? };
        self.result_of_initializing(ty, Init::Copy(Operand::Value(value)), span)
    }

    pub(super) fn extended(&self, ty: Type, value: i64) -> i128 {
        self.program.integer_kind(ty).map_or(value.into(), |kind| kind.wrap(value.into()))
    }

    /// Deals the arguments out to the parameters. It gives nothing if an expansion stands for fixed parameters.
    pub(super) fn distribute(
        &mut self,
        template: TemplateId,
        written: &[Written],
        span: Span,
    ) -> Result<Option<Vec<Given>>> {
        let mut rest = written.iter();
        let mut given = Vec::with_capacity(self.templates[template].declarations[0].parameters.len());
        let is_expansion =
            |argument: &Written| argument.resolved().and_then(|argument| self.expansion_pattern(argument)).is_some();
        for parameter in self.templates[template].declarations[0].parameters {
            given.push(match rest.as_slice().first() {
                _ if parameter.is_pack => Given::Pack(rest.by_ref().cloned().collect()),
                Some(next) if is_expansion(next) => return Ok(None),
                _ => rest.next().cloned().map_or(Given::Missing, Given::One),
            });
        }
        if !rest.all(is_expansion) {
            fail!(
                self,
                span,
                "'{}' takes {} template arguments, not {}",
                self.show(template),
                given.len(),
                written.len()
            );
        }
        Ok(Some(given))
    }

    /// Each parameter as its own argument.
    pub(super) fn open_parameters(&mut self, syntax: Syntax<'a>) -> Vec<Given> {
        let first = self.first_free_parameter(syntax.scope);
        let open = |(index, parameter): (u32, &tree::TemplateParameter<'a>)| {
            let argument = self.open_argument(index, matches!(parameter.kind, TemplateParameterKind::Type), false);
            if parameter.is_pack {
                Given::Pack(vec![Written::Resolved(self.expansion_of(argument))])
            } else {
                Given::One(Written::Resolved(argument))
            }
        };
        (first..).zip(syntax.parameters).map(open).collect()
    }

    /// What the parameter of this index is bound to while it is open.
    pub(super) fn open_argument(&mut self, index: u32, is_type: bool, is_pack: bool) -> TemplateArgument {
        if is_pack {
            let element = self.open_argument(index, is_type, false);
            let expansion = self.expansion_of(element);
            TemplateArgument::Pack(self.program.types.intern_arguments(&[expansion]))
        } else if is_type {
            TemplateArgument::Type(self.dependent(Dependent::Parameter(index)))
        } else {
            TemplateArgument::Symbolic(self.program.types.intern_symbolic(Symbolic::Parameter(index)))
        }
    }

    pub(super) fn bind_open(&mut self, syntax: Syntax<'a>) -> Result<Bindings> {
        let given = self.open_parameters(syntax);
        self.bind_given(None, &[syntax], given, syntax.declaration.span)
    }

    /// What these arguments name as they stand, with no default to fill in and nothing to convert. Only an instance
    /// that was made before can tell that they do.
    pub(super) fn as_given(&mut self, template: TemplateId, given: &[Given]) -> Option<Instance> {
        let info = &self.templates[template];
        let argument = |(given, parameter): (&Given, &tree::TemplateParameter)| match given {
            Given::Missing => parameter.is_pack.then_some(TemplateArgument::Pack(Arguments::EMPTY)),
            // A parameter may bind to a constant itself, and not to its value.
            Given::One(Written::Constant(..)) => None,
            Given::One(written) => written.resolved(),
            Given::Pack(elements) => {
                let plain = |it: &Written| if let &Written::Resolved(argument) = it { Some(argument) } else { None };
                let elements: SmallVec<[_; 8]> = elements.iter().map(plain).collect::<Option<_>>()?;
                Some(TemplateArgument::Pack(self.program.types.intern_arguments(&elements)))
            }
        };
        let arguments: SmallVec<[_; 8]> =
            given.iter().zip(info.declarations[0].parameters).map(argument).collect::<Option<_>>()?;
        Some(Instance { template, arguments: self.program.types.intern_arguments(&arguments) })
    }

    pub(super) fn bind_template(&mut self, template: TemplateId, given: Vec<Given>, span: Span) -> Result<Bindings> {
        let declarations = self.templates[template].declarations.clone();
        self.bind_given(Some(template), &declarations, given, span)
    }

    /// Checks the arguments, fills in the defaults, and binds them for the first of the declarations.
    pub(super) fn bind_given(
        &mut self,
        template: Option<TemplateId>,
        declarations: &[Syntax<'a>],
        given: Vec<Given>,
        span: Span,
    ) -> Result<Bindings> {
        let first = declarations[0];
        let scope = self.scopes.add(ScopeKind::Bindings, first.scope);
        self.scopes[scope].reserve(first.parameters.len());
        let mut bindings = Bindings {
            arguments: Vec::with_capacity(given.len()),
            scope,
            value_types: Vec::new(),
            is_dependent: self.scopes[scope].first_phase.is_some(),
            drops_argument: false,
        };
        self.substituting(scope, |sema| {
            sema.context.acting_for = template.map(Friend::Template);
            for (parameter, given) in first.parameters.iter().zip(given) {
                let argument = sema.argument_for(parameter, given, declarations, &mut bindings, span)?;
                sema.bind(scope, parameter, argument);
                bindings.arguments.push(argument);
                bindings.is_dependent |= sema.program.types.is_dependent_argument(argument);
                sema.context.is_pattern = bindings.is_dependent;
                if let Some(Role::Guide(guide)) = template.map(|template| sema.templates[template].role) {
                    sema.enter_guide_scope(guide, &bindings.arguments);
                }
            }
            Ok(())
        })?;
        Ok(bindings)
    }

    fn argument_for(
        &mut self,
        parameter: &tree::TemplateParameter<'a>,
        given: Given,
        declarations: &[Syntax<'a>],
        bindings: &mut Bindings,
        span: Span,
    ) -> Result<TemplateArgument> {
        let mut types = Vec::new();
        if let TemplateParameterKind::Value(written) = parameter.kind {
            let analyze = |sema: &mut Self| sema.type_with_placeholder(written);
            let outer = std::mem::take(&mut self.observed.drops_argument);
            types = if parameter.is_pack { self.try_expand(analyze)?.elements } else { vec![(analyze(self)?, false)] };
            bindings.drops_argument |= self.observed.drops_argument;
            self.observed.drops_argument |= outer;
        }
        bindings.value_types.push(types.first().map(|&(ty, _)| ty));
        let type_at = |index: usize| types.get(index).or(types.last()).map(|&(ty, _)| ty);
        match given {
            Given::One(written) => self.convert_argument(written, parameter, type_at(0), span),
            Given::Pack(elements) => {
                let convert = |(index, element)| self.convert_argument(element, parameter, type_at(index), span);
                let elements = elements.into_iter().enumerate().map(convert).collect::<Result<Vec<_>>>()?;
                Ok(TemplateArgument::Pack(self.program.types.intern_arguments(&elements)))
            }
            Given::Missing if parameter.is_pack => Ok(TemplateArgument::Pack(Arguments::EMPTY)),
            Given::Missing => {
                let written = self.default_template_argument(declarations, bindings, span)?;
                self.convert_argument(written, parameter, type_at(0), span)
            }
        }
    }

    fn default_template_argument(
        &mut self,
        declarations: &[Syntax<'a>],
        bindings: &Bindings,
        span: Span,
    ) -> Result<Written> {
        let index = bindings.arguments.len();
        let Some((place, default)) = declarations
            .iter()
            .enumerate()
            .find_map(|(place, syntax)| Some((place, syntax.parameters.get(index)?.default?)))
        else {
            let name = declarations[0].parameters[index]
                .name
                .map_or(format!("number {}", index + 1), |name| format!("'{}'", self.show(name.name)));
            if declarations[0].class().is_some() {
                fail!(self, span, "there are too few template arguments: the parameter {name} has none");
            }
            fail_with_help!(
                self,
                span,
                format!("nothing tells the template parameter {}", name),
                "give it between '<' and '>', after the template's name"
            );
        };
        let scope = if place == 0 {
            bindings.scope
        } else {
            self.bind_all(declarations[place].parameters, declarations[place].scope, &bindings.arguments)
        };
        self.in_scope(scope, |sema| sema.written_default(&declarations[place].parameters[index], default))
    }

    /// Since C++20, the default of a type parameter needs no `typename` [temp.res.general].
    pub(super) fn written_default(
        &mut self,
        parameter: &tree::TemplateParameter<'a>,
        default: tree::TemplateArgument<'a>,
    ) -> Result<Written> {
        match (parameter.kind, default, self.options.standard) {
            (TemplateParameterKind::Type, tree::TemplateArgument::Type(ty), 2020..) => {
                Ok(Written::Resolved(TemplateArgument::Type(self.type_id(ty)?)))
            }
            _ => self.written_argument(default),
        }
    }

    /// A template that is named through a template parameter takes that one's default arguments [temp.param].
    pub(in crate::sema) fn add_parameter_defaults(&mut self, name: Name, arguments: &mut Vec<Written>) -> Result<()> {
        let declared_in = |scope| Some((scope, *self.instances.parameter_defaults.get(&(scope, name))?));
        let Some((outer, parameters)) = self.scopes.outwards(self.context.scope).find_map(declared_in) else {
            return Ok(());
        };
        while let Some(default) = parameters.get(arguments.len()).and_then(|parameter| parameter.default) {
            let earlier: Vec<_> = arguments.iter().map(|argument| self.as_symbolic_operand(argument.clone())).collect();
            let scope = self.bind_all(parameters, outer, &earlier);
            arguments.push(self.in_scope(scope, |sema| sema.written_argument(default))?);
        }
        Ok(())
    }

    /// Binds arguments that are already checked.
    pub(super) fn bind_all(
        &mut self,
        parameters: &[tree::TemplateParameter<'a>],
        outer: ScopeId,
        arguments: &[TemplateArgument],
    ) -> ScopeId {
        let scope = self.scopes.add(ScopeKind::Bindings, outer);
        parameters.iter().zip(arguments).for_each(|(parameter, &argument)| self.bind(scope, parameter, argument));
        scope
    }

    fn bind(&mut self, scope: ScopeId, parameter: &tree::TemplateParameter<'a>, argument: TemplateArgument) {
        let class = match parameter.kind {
            TemplateParameterKind::Type => NameClass::Type,
            TemplateParameterKind::Value(_) => NameClass::Value,
            TemplateParameterKind::Template(_) => NameClass::TypeTemplate,
        };
        if let Some(name) = parameter.name {
            self.scopes[scope]
                .insert(FunctionName::Identifier(name.name), Declared::new(Entity::Argument(argument, class), 0));
            if let TemplateParameterKind::Template(own) = parameter.kind
                && own.iter().any(|parameter| parameter.default.is_some())
            {
                self.instances.parameter_defaults.insert((scope, name.name), own);
            }
        }
    }

    pub(super) fn convert_argument(
        &mut self,
        written: Written,
        parameter: &tree::TemplateParameter<'a>,
        value_type: Option<Type>,
        span: Span,
    ) -> Result<TemplateArgument> {
        let written = match written {
            Written::Constant(_, object) if value_type.is_some_and(|ty| self.may_refer(ty)) => {
                Written::Value(Operand::Value(object))
            }
            Written::Injected(_, template) if matches!(parameter.kind, TemplateParameterKind::Template(_)) => {
                Written::Resolved(TemplateArgument::Template(template))
            }
            written => written.resolved().map_or(written, Written::Resolved),
        };
        match (parameter.kind, written) {
            (TemplateParameterKind::Template(wanted), Written::Resolved(TemplateArgument::Template(template)))
                if !self.takes_same_kinds(template, wanted) =>
            {
                fail!(
                    self,
                    span,
                    "'{}' does not take the kinds of arguments that this template gives it",
                    self.show(template)
                )
            }
            (TemplateParameterKind::Type, Written::Resolved(argument @ TemplateArgument::Type(_)))
            | (TemplateParameterKind::Template(_), Written::Resolved(argument @ TemplateArgument::Template(_)))
            | (
                TemplateParameterKind::Template(_) | TemplateParameterKind::Value(_),
                Written::Resolved(argument @ TemplateArgument::Symbolic(_)),
            ) => Ok(argument),
            // A dependent name that lacks its `typename`.
            (TemplateParameterKind::Type, Written::Resolved(TemplateArgument::Symbolic(id))) => {
                match self.program.types[id] {
                    Symbolic::Name {
                        qualifier: Some(SymbolicQualifier::Type(parent)),
                        name: FunctionName::Identifier(name),
                        arguments,
                    } => {
                        let ty = self.dependent(Dependent::Member { parent, name, arguments });
                        if self.errors_in_template(span) == Errors::Reported {
                            self.reject_missing_typename(self.show(ty).trim_start_matches("typename "), span);
                        }
                        Ok(TemplateArgument::Type(ty))
                    }
                    _ => fail!(self, span, "this template needs a type as its argument, not a value"),
                }
            }
            (TemplateParameterKind::Template(_), Written::Resolved(TemplateArgument::Type(ty)))
                if self.instance_of(ty).is_some() && self.program.types.is_dependent(ty) =>
            {
                self.instance_of(ty).map(|instance| TemplateArgument::Template(instance.template)).ok_or(Failed)
            }
            (TemplateParameterKind::Type, Written::Resolved(TemplateArgument::Template(template))) => {
                fail!(self, span, "'{}' is a template, so it needs template arguments", self.show(template))
            }
            (TemplateParameterKind::Type, _) => {
                fail!(self, span, "this template needs a type as its argument, not a value")
            }
            (TemplateParameterKind::Template(_), _) => {
                fail!(self, span, "this template needs a template as its argument")
            }
            (
                TemplateParameterKind::Value(_),
                Written::Resolved(TemplateArgument::Type(_) | TemplateArgument::Template(_)),
            ) => {
                fail!(self, span, "this template needs a value as its argument, not a type")
            }
            (TemplateParameterKind::Value(_), written) => {
                self.unevaluated(|sema| sema.convert_value_argument(written, value_type.ok_or(Failed)?, span))
            }
        }
    }

    /// Whether a parameter of this type may stand for an object, and not just for its value.
    pub(super) fn may_refer(&self, declared: Type) -> bool {
        declared == Type::DECLTYPE_AUTO || self.program.types.is_reference(declared)
    }

    /// Whether types, values and templates stand at the same places in both lists [temp.arg.template].
    fn takes_same_kinds(&self, template: TemplateId, wanted: &[tree::TemplateParameter<'a>]) -> bool {
        let own = self.templates[template].declarations.first().map_or(&[][..], |syntax| syntax.parameters);
        // A last pack stands for all that the other list has from there on.
        let at = |list: &[tree::TemplateParameter<'a>], index: usize| {
            list.get(index).or(list.last().filter(|last| last.is_pack)).copied()
        };
        (0..own.len().max(wanted.len())).all(|index| match (at(own, index), at(wanted, index)) {
            (Some(own), Some(wanted)) => discriminant(&own.kind) == discriminant(&wanted.kind),
            (None, Some(wanted)) => wanted.is_pack || own.is_empty(),
            // Any declaration may give it a default.
            (_, None) => true,
        })
    }

    pub(super) fn have_same_kinds(left: &[tree::TemplateParameter<'a>], right: &[tree::TemplateParameter<'a>]) -> bool {
        let is_same = |(left, right): (&tree::TemplateParameter<'a>, &tree::TemplateParameter<'a>)| {
            left.is_pack == right.is_pack
                && match (left.kind, right.kind) {
                    (TemplateParameterKind::Template(left), TemplateParameterKind::Template(right)) => {
                        Self::have_same_kinds(left, right)
                    }
                    (left, right) => discriminant(&left) == discriminant(&right),
                }
        };
        left.len() == right.len() && left.iter().zip(right).all(is_same)
    }

    /// [temp.arg.nontype]
    fn convert_value_argument(&mut self, written: Written, declared: Type, span: Span) -> Result<TemplateArgument> {
        let is_open = self.program.types.is_dependent(declared) && !self.has_placeholder(declared);
        let operand = match written {
            Written::Resolved(
                argument @ (TemplateArgument::Integer { ty, .. } | TemplateArgument::Address { ty, .. }),
            ) if ty == declared.unqualified() => {
                return Ok(argument);
            }
            Written::Resolved(argument) if is_open || declared == Type::DECLTYPE_AUTO => return Ok(argument),
            Written::Value(_) if is_open => {
                return Ok(self.operation(SymbolicOperation::Literal, &[TemplateArgument::Type(declared)]));
            }
            Written::Value(operand) => operand,
            written => Operand::Value(self.argument_value(written.resolved().ok_or(Failed)?, span)?),
        };
        let declared = match (declared, &operand) {
            (Type::DECLTYPE_AUTO, Operand::Value(Expr { kind: ExprKind::Variable(variable), .. })) => {
                self.declared_variable_type(*variable)
            }
            (Type::DECLTYPE_AUTO, Operand::Value(value)) if !matches!(value.kind, ExprKind::Function(_)) => {
                self.type_with_category(value)
            }
            _ => declared,
        };
        let init = Init::Copy(operand);
        let ty = if self.has_placeholder(declared) {
            self.deduce_placeholder(declared, &init, None, span)?
        } else {
            self.program.types.decay(declared)
        };
        self.check_parameter_type(ty, span)?;
        if let Init::Copy(operand) = &init {
            // g++ lets any integer become a `bool` here.
            (ty != Type::BOOL).then(|| self.check_constant_narrowing(operand, ty)).transpose()?;
        }
        let (ty, value) = (ty.unqualified(), self.initialize(ty, init, span)?.ok_or(Failed)?);
        let target = match self.evaluate(&value, "a template argument")? {
            wide if self.class_of(ty).is_some()
                || self.program.types.is_floating(ty)
                || matches!(wide, Value::Integer(it) if self.extended(ty, it as i64) != it) =>
            {
                if self.context.errors == Errors::Reported {
                    self.demand_named(&value)?;
                }
                return self.parameter_object(ty, &wide, value.span);
            }
            Value::Integer(value) => return Ok(TemplateArgument::Integer { ty, value: value as i64 }),
            Value::Zero => return Ok(TemplateArgument::Null(ty)),
            Value::Pointer(Pointer { target: Target::Variable(variable), offset: 0 })
                if !self.program[variable].is_automatic() =>
            {
                Addressed::Variable(variable)
            }
            Value::Pointer(Pointer { target: Target::Function(function), .. })
            | Value::MethodPointer { function, adjustment: 0 } => Addressed::Function(function),
            Value::FieldPointer { field, adjustment: 0 } => Addressed::Field(field),
            _ => fail!(
                self,
                value.span,
                "a template argument can only point to a whole variable, function or member with a name"
            ),
        };
        if self.context.errors == Errors::Reported {
            self.demand_named(&value)?;
        }
        Ok(TemplateArgument::Address { ty, target })
    }
}
