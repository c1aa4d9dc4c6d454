//! Records the constraints of the functions that get a symbol, as dependent expressions for the mangler [ABI 5.1.5].
//!
//! ```text
//! template <Number T> T twice(T);        _Z5twiceITk6NumberiET_S0_
//! ```

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::program::Constraints;
use crate::sema::prelude::*;
use crate::sema::template::Syntax;
use crate::sema::template::arguments::Written;
use crate::syntax::oracle::NameClass;
use crate::syntax::tree::{ExprKind as Form, FunctionSuffix, Requirement, TemplateParameterKind};

impl<'a> Sema<'a> {
    /// It comes last, as it looks at the operands that checking passed over, which could instantiate something.
    pub(in crate::sema) fn record_constraints(&mut self) {
        if self.options.standard < 2020 || self.reports.error_count > 0 {
            return;
        }
        let mut of_templates = FxHashMap::default();
        self.without_diagnostics(|sema| {
            for function in sema.program.functions.keys() {
                let (info, entity) = (&sema.functions[function], &sema.program[function]);
                let constraints = match (entity.instance, info.prototype.constraint) {
                    _ if !info.is_used && entity.body.is_none() => continue,
                    (Some(Instance { template, .. }), _)
                        if sema.templates[template].declarations[0].is_constrained() =>
                    {
                        of_templates.entry(template).or_insert_with(|| sema.template_constraints(template)).clone()
                    }
                    (None, Some(range)) => sema.function_constraints(function, range),
                    _ => continue,
                };
                sema.program.constraints.insert(function, constraints);
            }
        });
    }

    fn function_constraints(&mut self, function: FunctionId, range: TokenRange) -> Arc<Constraints> {
        let (scope, _) = self.reopened(self.functions[function].prototype.scope);
        let trailing = self.as_written(scope, |sema| {
            sema.context.this = sema.this_type(function);
            sema.symbolic_clause(range)
        });
        let befriender = self.befriender(scope, self.program[function].owner);
        Arc::new(Constraints { trailing, befriender, ..Constraints::default() })
    }

    fn template_constraints(&mut self, template: TemplateId) -> Arc<Constraints> {
        let syntax @ Syntax { parameters, .. } = self.templates[template].declarations[0];
        let (outer, levels) = self.reopened(syntax.scope);
        let open = |(index, parameter): (u32, &tree::TemplateParameter)| {
            self.open_argument(index, matches!(parameter.kind, TemplateParameterKind::Type), parameter.is_pack)
        };
        let arguments: Vec<_> = (levels * Constraints::LEVEL..).zip(parameters).map(open).collect();
        let scope = self.bind_all(parameters, outer, &arguments);
        let trailing = self.as_written(scope, |sema| match sema.trailing_clause(syntax)? {
            Some(super::Clause::Written(range, scope)) => sema.in_scope(scope, |sema| sema.symbolic_clause(range)),
            _ => Err(Failed),
        });
        let clause = parameters.iter().find_map(|parameter| parameter.constraint);
        let head = self.as_written(scope, |sema| sema.symbolic_clause(clause.ok_or(Failed)?));
        let names_outer =
            |clause| self.program.types.mentions_parameter(clause, &|index| index < levels * Constraints::LEVEL);
        let befriender = self
            .befriender(scope, self.program[template].owner)
            .filter(|_| trailing.into_iter().chain(head).any(names_outer));
        // g++ leaves out the head of a template that stands in another, and a closure is one of a kind.
        if levels > 0
            || matches!(self.program[template].owner, Owner::Class(class) if self.program[class].closure.is_some())
        {
            return Arc::new(Constraints { trailing, befriender, ..Constraints::default() });
        }
        let constraint = |parameter: &tree::TemplateParameter<'a>| {
            self.as_written(scope, |sema| {
                let (concept, scope) = (parameter.concept.ok_or(Failed)?, sema.head_scope(syntax)?);
                sema.in_scope(scope, |sema| sema.type_constraint(concept))
            })
        };
        Arc::new(Constraints { parameters: parameters.iter().map(constraint).collect(), head, trailing, befriender })
    }

    /// The class in which a function of a namespace is declared.
    fn befriender(&self, scope: ScopeId, owner: Owner) -> Option<ClassId> {
        match (self.scopes[scope].owner, owner) {
            (Owner::Class(class), Owner::Namespace(_)) => Some(class),
            _ => None,
        }
    }

    /// A scope within this one, in which the parameters of the templates around it are open again; and their number.
    fn reopened(&mut self, scope: ScopeId) -> (ScopeId, u32) {
        let bound = |scope: ScopeId| {
            let parameters = self.scopes[scope].all().filter_map(|(name, declared)| match declared.entity {
                Entity::Argument(argument, class) => Some((name, class, matches!(argument, TemplateArgument::Pack(_)))),
                _ => None,
            });
            Some(parameters.collect::<Vec<_>>()).filter(|parameters| !parameters.is_empty())
        };
        let around = self.scopes.outwards(scope).filter(|&scope| self.scopes[scope].kind == ScopeKind::Bindings);
        let templates: Vec<_> = around.filter_map(bound).collect();
        let (reopened, levels) = (self.scopes.add(ScopeKind::Bindings, scope), templates.len() as u32);
        for (level, parameters) in (0..levels).rev().zip(templates) {
            for (index, (name, class, is_pack)) in (level * Constraints::LEVEL..).zip(parameters) {
                let argument = self.open_argument(index, class == NameClass::Type, is_pack);
                self.scopes[reopened].insert(name, Declared::new(Entity::Argument(argument, class), 0));
            }
        }
        (reopened, levels)
    }

    fn as_written(
        &mut self,
        scope: ScopeId,
        analyze: impl FnOnce(&mut Self) -> Result<TemplateArgument>,
    ) -> Option<TemplateArgument> {
        self.apart(scope, None, |sema| {
            (sema.context.is_pattern, sema.context.checks_access) = (true, false);
            sema.on_trial(analyze).ok()
        })
    }

    fn symbolic_clause(&mut self, range: TokenRange) -> Result<TemplateArgument> {
        let written = self.parse_expression(range)?;
        self.symbolic(written)
    }

    /// The concept that a name stands for, with an argument for each of its parameters.
    pub(in crate::sema::template) fn concept_arguments(
        &mut self,
        path: &tree::Path<'a>,
        first: Option<TemplateArgument>,
    ) -> Result<Instance> {
        let (concept, written): (_, Vec<Written>) = self.named_concept(path, first)?.ok_or(Failed)?;
        Ok(self.bind_concept(concept, &written, path.span)?.0)
    }

    fn type_constraint(&mut self, path: &tree::Path<'a>) -> Result<TemplateArgument> {
        let subject = self.open_argument(0, true, false);
        let Instance { template, arguments } = self.concept_arguments(path, Some(subject))?;
        let others = self.program.types[arguments][1..].to_vec();
        let others = TemplateArgument::Pack(self.program.types.intern_arguments(&others));
        Ok(self.operation(SymbolicOperation::TypeConstraint, &[TemplateArgument::Template(template), others]))
    }

    /// The operands of [`SymbolicOperation::Requires`].
    pub(in crate::sema::template) fn symbolic_requirements(
        &mut self,
        suffix: &FunctionSuffix<'a>,
        requirements: &[Requirement],
        span: Span,
    ) -> Result<Vec<TemplateArgument>> {
        let scope = self.parameter_scope(suffix.parameters, span)?;
        let declared = self.scopes[scope].all().flat_map(|(_, declared)| match declared.entity {
            Entity::Pack(pack) => self.scopes.packs[pack].to_vec(),
            single => vec![single],
        });
        let types = declared.filter_map(|entity| match entity {
            Entity::Parameter { ty, .. } => Some(TemplateArgument::Type(ty)),
            _ => None,
        });
        let types: Vec<_> = types.collect();
        let mut operands = vec![TemplateArgument::Pack(self.program.types.intern_arguments(&types))];
        // Each is visited, since an expansion around them learns its length from the one that names the pack.
        let outcomes: Vec<_> =
            self.in_scope(scope, |sema| requirements.iter().map(|&it| sema.symbolic_requirement(it)).collect());
        operands.extend(outcomes.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(operands)
    }

    fn symbolic_requirement(&mut self, requirement: Requirement) -> Result<TemplateArgument> {
        let (operand, is_noexcept, result) = match requirement {
            Requirement::Valid { operand, is_noexcept, result } => (operand, is_noexcept, result),
            Requirement::Nested(range) => {
                let clause = self.symbolic_clause(range)?;
                return Ok(self.operation(SymbolicOperation::NestedRequirement, &[clause]));
            }
        };
        let mut operands = vec![match self.parse_expression(operand)?.kind {
            Form::Name(path) if path.has_typename => TemplateArgument::Type(self.named_type(path, Filter::Any)?),
            _ => self.symbolic_clause(operand)?,
        }];
        if let Some(result) = result {
            let concept = self.result_concept(result)?;
            operands.push(self.type_constraint(concept)?);
        }
        Ok(self.operation(SymbolicOperation::Requirement { is_noexcept }, &operands))
    }
}
