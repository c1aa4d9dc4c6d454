//! The first phase: a template is analysed once where it is defined, with its parameters open [temp.res].
//!
//! Declarations and statements go through the same code as any others. What they declare is a *pattern*: a class
//! without a layout, or a function without a body, which no later phase sees. Expressions follow the rule of
//! dependence in `expressions` and `names`.
//!
//! The phase reports what no instance could mend, and leaves its trees for the instances to share. It also records the
//! two facts that an instance cannot tell for itself: which calls are bound where they stand, and what a generic lambda
//! captures. A template that goes unchecked, as the library's do, puts the phase off until such a fact is asked for.

mod bodies;
mod calls;
mod classes;
mod expressions;
mod lambdas;
mod names;
mod out_of_line;
mod templates;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

pub(in crate::sema) use self::expressions::Dependence;
pub(in crate::sema) use self::lambdas::Uses;
use super::Syntax;
use super::binding::Bindings;
use super::member::OutOfLine;
use crate::sema::context::Context;
use crate::sema::prelude::*;

#[derive(Default)]
pub(in crate::sema) struct FirstPhase<'a> {
    /// By the position of its name, each part that was put off. It is gone once it has been analysed.
    postponed: BTreeMap<u32, Option<Part<'a>>>,
    /// The parts that wait for a class to be complete [class.mem].
    waiting: FxHashMap<ClassId, Vec<Part<'a>>>,
    /// For each scope that opens template parameters, all that are open there, the outermost first.
    heads: FxHashMap<ScopeId, Vec<OpenParameter>>,
    /// The pattern of each class template and partial specialization, by the arguments with which it names itself.
    classes: FxHashMap<Instance, ClassId>,
    /// The declarations of each pattern's members.
    members: FxHashMap<ClassId, Vec<&'a tree::Declaration<'a>>>,
    /// The calls and operators whose arguments have no dependent type, by their token.
    bound_calls: FxHashSet<(u32, FunctionName)>,
    /// What each lambda takes from around it, by the first token of its body.
    lambdas: FxHashMap<u32, Uses>,
}

#[derive(Clone, Copy)]
struct OpenParameter {
    name: Name,
    /// Of a non-type parameter.
    ty: Option<Type>,
}

/// What the phase can analyse on its own.
#[derive(Clone)]
enum Part<'a> {
    Template(Syntax<'a>),
    OutOfLine(OutOfLine<'a>),
    /// Its default arguments, its `noexcept` condition and its body.
    Function(FunctionId),
    /// Its default member initialiser.
    Field(FieldId),
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn is_first_phase(&self) -> bool {
        self.scopes[self.context.scope].first_phase.is_some()
    }

    /// Whether this is the first phase of a template whose faults are reported.
    pub(in crate::sema) fn is_checking_template(&self) -> bool {
        self.scopes[self.context.scope].first_phase == Some(Errors::Reported)
    }

    /// Whether an expression here may be dependent.
    pub(in crate::sema) fn may_depend(&self) -> bool {
        self.context.is_pattern && self.is_first_phase()
    }

    /// Whether only an instance can tell what can be done with this type.
    pub(in crate::sema) fn is_open(&self, ty: Type) -> bool {
        self.program.types.is_dependent(ty) && self.is_first_phase()
    }

    /// What becomes of the faults of a template that stands here. Visual C++ does not look into a template before it is
    /// instantiated.
    pub(super) fn errors_in_template(&self, span: Span) -> Errors {
        let is_unchecked = span.is_system() || self.options.ms_extensions || self.options.permissive;
        self.scopes[self.context.scope].first_phase.unwrap_or(match is_unchecked {
            true => Errors::Silent,
            false => Errors::Reported,
        })
    }

    /// Whether some of the templates around have their arguments. What holds there need not hold for other instances.
    fn is_within_instance(&self) -> bool {
        let mut around = self.scopes.outwards(self.context.scope).map(|scope| &self.scopes[scope]);
        around.find(|scope| scope.first_phase.is_none()).is_some_and(|scope| scope.is_templated)
    }

    /// Analyses a part as soon as it can be, or else when a fact about it is needed.
    fn schedule(&mut self, part: Part<'a>, position: u32, span: Span) {
        // What an instance declares has had its first phase as a part of the instance's template.
        if self.is_templated() && !self.is_first_phase() {
            return;
        }
        if self.errors_in_template(span) == Errors::Silent {
            if !self.is_within_instance() {
                self.first_phase.postponed.insert(position, Some(part));
            }
            return;
        }
        let class_of = |owner| if let Owner::Class(class) = owner { Some(class) } else { None };
        let around = std::iter::successors(class_of(self.owner()), |&class| class_of(self.program[class].owner));
        match (around.filter(|&class| self.classes[class].is_being_defined).last(), &part) {
            (Some(class), Part::Function(_) | Part::Field(_)) => {
                self.first_phase.waiting.entry(class).or_default().push(part)
            }
            _ => self.analyze_part(part, Errors::Reported),
        }
    }

    pub(in crate::sema) fn check_waiting_parts(&mut self, class: ClassId) {
        for part in self.first_phase.waiting.remove(&class).unwrap_or_default() {
            self.analyze_part(part, Errors::Reported);
        }
    }

    /// Makes up the first phase of what stands at this token, from the outermost template inwards.
    fn catch_up(&mut self, position: u32) {
        while let Some((_, slot)) = self.first_phase.postponed.range_mut(..=position).next_back()
            && let Some(part) = slot.take()
        {
            self.analyze_part(part, Errors::Silent);
        }
    }

    fn analyze_part(&mut self, part: Part<'a>, errors: Errors) {
        let scope = match &part {
            Part::Template(syntax) => syntax.scope,
            Part::OutOfLine(member) => member.namespace,
            Part::Function(function) => self.defining_prototype(*function).scope,
            Part::Field(field) => self.classes[self.program[*field].class].scope,
        };
        let outer_names = std::mem::take(&mut self.program.open_parameters);
        self.name_open_parameters(scope);
        let _ = self.apart(scope, None, |sema| {
            (sema.context.errors, sema.context.checks_access) = (errors, false);
            match part {
                Part::Template(syntax) => sema.check_template(syntax),
                Part::OutOfLine(member) => sema.check_out_of_line(&member),
                Part::Function(function) => sema.check_function(function),
                Part::Field(field) => sema.check_default_member_initializer(field),
            }
        });
        self.program.open_parameters = outer_names;
    }

    /// Analyses a part of what analysis stands in as if it were a template without parameters.
    fn in_first_phase<T>(&mut self, errors: Errors, analyze: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(ScopeKind::Bindings, self.context.scope);
        self.scopes[scope].first_phase = Some(errors);
        let enter = |context: &mut Context| (context.errors, context.checks_access) = (errors, false);
        self.observe(|sema| sema.with(enter, |sema| sema.in_pattern(scope, analyze))).0
    }

    /// Binds a template's parameters to themselves, in a scope that belongs to the first phase.
    fn open_template(&mut self, syntax: Syntax<'a>) -> Result<Bindings> {
        let bindings = self.bind_open(syntax)?;
        for (parameter, &ty) in syntax.parameters.iter().zip(&bindings.value_types) {
            ty.filter(|&ty| !self.is_open(ty)).map_or(Ok(()), |ty| self.check_parameter_type(ty, parameter.span))?;
        }
        let own = syntax
            .parameters
            .iter()
            .zip(&bindings.value_types)
            .map(|(parameter, &ty)| OpenParameter { name: parameter.name.map_or(Name::EMPTY, |name| name.name), ty });
        let all = self.open_parameters_in(syntax.scope).iter().copied().chain(own).collect();
        self.first_phase.heads.insert(bindings.scope, all);
        self.scopes[bindings.scope].first_phase = Some(self.context.errors);
        self.name_open_parameters(bindings.scope);
        Ok(Bindings { is_dependent: true, ..bindings })
    }

    /// For parameters that stand before something other than a whole declaration.
    fn open_head(&mut self, parameters: &'a [tree::TemplateParameter<'a>], scope: ScopeId) -> Result<Bindings> {
        let span = parameters.first().map_or(Span::default(), |first| first.span);
        let declaration = self.arena.alloc(tree::Declaration { kind: tree::DeclarationKind::Empty, span });
        self.open_template(Syntax { parameters, scope, declaration })
    }

    fn open_parameters_in(&self, scope: ScopeId) -> &[OpenParameter] {
        let mut open = self.scopes.outwards(scope).take_while(|&scope| self.scopes[scope].first_phase.is_some());
        open.find_map(|scope| self.first_phase.heads.get(&scope)).map_or(&[], Vec::as_slice)
    }

    /// A member template numbers its parameters on from those of the templates around it.
    pub(super) fn first_free_parameter(&self, scope: ScopeId) -> u32 {
        self.open_parameters_in(scope).len() as u32
    }

    fn name_open_parameters(&mut self, scope: ScopeId) {
        self.program.open_parameters = self.open_parameters_in(scope).iter().map(|open| open.name).collect();
    }

    /// Nothing within a template may take the name of one of its parameters [temp.local].
    pub(in crate::sema) fn check_parameter_reuse(&mut self, name: tree::Identifier) {
        let is_parameter = |scope: ScopeId| {
            self.scopes[scope].kind == ScopeKind::Bindings
                && self.scopes[scope].get(FunctionName::Identifier(name.name)).next().is_some()
        };
        if self.is_checking_template() && self.scopes.outwards(self.context.scope).any(is_parameter) {
            let message = format!("'{}' is already a parameter of the enclosing template", self.show(name.name));
            let help = "give this one another name; Visual C++ accepts the same, and so does -fms-extensions";
            self.report(Diagnostic::error(name.span, message).help(help));
        }
    }
}
