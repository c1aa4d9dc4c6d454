//! Templates [temp].
//!
//! A template is kept as its syntax. To instantiate it, or to substitute into its signature, that syntax is analysed
//! in a scope that binds each parameter to its argument. Bound to themselves, the parameters give the dependent
//! *pattern* against which arguments are deduced. The same binding serves the [`first_phase`].

mod abbreviated;
mod aggregate_guide;
mod argument_conversion;
pub(super) mod arguments;
mod binding;
mod call_deduction;
pub(super) mod constraint;
mod declare;
mod deduce;
mod explicit;
pub(super) mod first_phase;
mod function;
mod guide;
mod guided_members;
mod indirect_guides;
mod instantiate;
mod member;
mod order;
pub(super) mod pack;
mod parameter_object;
mod parameters;
mod pretty_function;
mod symbolic;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(super) use self::pretty_function::WrittenType;
use super::declare::function::Head;
use super::prelude::*;
use crate::syntax::tree::{DeclarationKind, Definition, TypeSpecifier};

/// What analysis knows of a template beyond the program.
pub(super) struct TemplateInfo<'a> {
    /// The first gives the signature; any may give default arguments.
    declarations: SmallVec<[Syntax<'a>; 1]>,
    definition: Option<Syntax<'a>>,
    partials: Vec<Partial<'a>>,
    has_sought_partials: bool,
    /// It has a parameter that can refer to a constant, so arguments of equal value may name different instances.
    tells_objects_apart: bool,
    pattern: Option<Result<Rc<Pattern>>>,
    guides: guide::Guides,
    role: Role,
    access: Access,
}

impl TemplateInfo<'_> {
    /// Only an instance can tell whether `explicit(condition)` holds.
    pub fn modifiers(&self) -> Modifiers {
        let Some((specifiers, ..)) = self.declarations[0].function() else { return Modifiers::empty() };
        if specifiers.explicit_condition().is_some() {
            specifiers.modifiers - Modifiers::EXPLICIT
        } else {
            specifiers.modifiers
        }
    }

    pub fn has_one_parameter(&self) -> bool {
        matches!(self.declarations[0].parameters, [only] if !only.is_pack)
    }

    pub fn has_explicit_object(&self) -> bool {
        self.declarations[0].function().is_some_and(|(_, declarator, _)| declarator.has_explicit_object())
    }
}

#[derive(Clone, Copy)]
enum Role {
    Written,
    Guide(guide::Guide),
    /// `__make_integer_seq<Sequence, T, length>`
    IntegerSequence,
    /// `__type_pack_element<index, Types...>`
    PackElement,
}

/// One declaration of a template.
#[derive(Clone, Copy)]
struct Syntax<'a> {
    parameters: &'a [tree::TemplateParameter<'a>],
    /// What encloses the parameters.
    scope: ScopeId,
    declaration: &'a tree::Declaration<'a>,
}

impl<'a> Syntax<'a> {
    fn function(&self) -> Option<(&'a tree::Specifiers<'a>, &'a tree::Declarator<'a>, Option<Definition>)> {
        match &self.declaration.kind {
            DeclarationKind::Function { specifiers, declarator, definition } => {
                Some((specifiers, declarator, Some(*definition)))
            }
            DeclarationKind::Simple { specifiers, declarators: [only] }
                if matches!(only.declarator.derivations.last(), Some(tree::Derivation::Function(_))) =>
            {
                Some((specifiers, &only.declarator, None))
            }
            _ => None,
        }
    }

    fn class(&self) -> Option<&'a tree::ClassSpecifier<'a>> {
        match self.declaration.kind {
            DeclarationKind::Simple {
                specifiers: tree::Specifiers { ty: Some(TypeSpecifier::Class(class)), .. },
                declarators: [],
            } => Some(class),
            _ => None,
        }
    }

    fn variable(&self) -> Option<(&'a tree::Specifiers<'a>, &'a tree::InitDeclarator<'a>)> {
        match &self.declaration.kind {
            DeclarationKind::Simple { specifiers, declarators: [only] } if self.function().is_none() => {
                Some((specifiers, only))
            }
            _ => None,
        }
    }

    /// The name that it declares.
    fn path(&self) -> Option<&'a tree::Path<'a>> {
        let declarator = self
            .function()
            .map(|(_, declarator, _)| declarator)
            .or(self.variable().map(|(_, written)| &written.declarator));
        match declarator.map(|declarator| declarator.name) {
            Some(tree::DeclaratorName::Path(path)) => Some(path),
            _ => self.class()?.name,
        }
    }

    fn required_arguments(&self) -> usize {
        self.parameters.iter().take_while(|parameter| parameter.default.is_none()).count()
    }

    fn is_friend(&self) -> bool {
        match self.declaration.kind {
            DeclarationKind::Simple { specifiers, .. } | DeclarationKind::Function { specifiers, .. } => {
                specifiers.modifiers.contains(Modifiers::FRIEND)
            }
            _ => false,
        }
    }

    fn is_definition(&self) -> bool {
        match (self.function(), self.class()) {
            (Some((.., definition)), _) => definition.is_some(),
            (_, Some(class)) => class.body.is_some(),
            _ => true,
        }
    }
}

/// A partial specialization, or any specialization of a variable template.
#[derive(Clone, Copy)]
struct Partial<'a> {
    syntax: Syntax<'a>,
    pattern: Option<Arguments>,
}

/// A function template's declaration with its parameters open.
pub(super) struct Pattern {
    pub head: Head,
    /// The type of each non-type parameter.
    value_types: Vec<Option<Type>>,
    constraints: constraint::Spelling,
    /// An alias template left out an argument, so an equal pattern may belong to another template.
    drops_argument: bool,
}

#[derive(Default)]
pub(super) struct Instances<'a> {
    /// The type of each class or alias template for arguments as they were written, and as they were completed.
    types: FxHashMap<Instance, Type>,
    functions: FxHashMap<Instance, FunctionId>,
    variables: FxHashMap<Instance, VariableId>,
    parameter_objects: FxHashMap<(Type, std::sync::Arc<Value>), VariableId>,
    /// The function templates that are being substituted into, innermost last.
    substitutions: Vec<function::Substitution>,
    /// The parameters of each template template parameter that has default arguments, by where it is bound.
    parameter_defaults: FxHashMap<(ScopeId, Name), &'a [tree::TemplateParameter<'a>]>,
    /// The definitions outside class templates, by the names of the class and the member.
    members: FxHashMap<(Name, FunctionName), Vec<member::OutOfLine<'a>>>,
    /// The names by which those call their classes.
    qualifiers: FxHashSet<Name>,
}
