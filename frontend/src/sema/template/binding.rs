//! Gives each template parameter its argument or its default, in a scope that binds their names [temp.arg].

use smallvec::SmallVec;

use super::arguments::Written;
use super::{Role, Syntax};
use crate::sema::class::access::Friend;
use crate::sema::prelude::*;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::TemplateParameterKind;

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
}
