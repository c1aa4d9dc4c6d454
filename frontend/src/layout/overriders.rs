//! Final overriders: which function a virtual call through each subobject reaches [class.virtual].

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::hierarchy::{Hierarchy, NodeId};
use crate::program::{
    ClassId, ClassProperties, FunctionId, FunctionName, FunctionProperties, Program, Qualifiers, RefQualifier, Type,
};

/// What the rules of the language need to know of a class's final overriders.
#[derive(Debug, Default)]
pub struct Overriders {
    /// The final overriders that are pure. They make the class abstract.
    pub pure: Vec<FunctionId>,
    /// Each function that has no unique final overrider, with the candidates.
    pub ambiguous: Vec<(FunctionId, Vec<FunctionId>)>,
}

/// Examines a class whose layout is stored.
pub fn check_overriders(program: &Program, class: ClassId) -> Overriders {
    let is_pure = |&function: &FunctionId| program[function].is(FunctionProperties::PURE);
    let mut found =
        Overriders { pure: virtual_functions(program, class).filter(is_pure).collect(), ambiguous: Vec::new() };
    let bases = &program[class].bases;
    let may_be_ambiguous = bases.len() > 1 && program.has_virtual_bases(class);
    if !may_be_ambiguous && !bases.iter().any(|base| program[base.class].is(ClassProperties::ABSTRACT)) {
        return found;
    }
    let overriders = FinalOverriders::of(program, class);
    for declarations in overriders.declarations.values().filter(|declarations| declarations[0].node != NodeId::TOP) {
        for declared in declarations {
            let candidates = overriders.most_derived(declarations, declared.node);
            if let [only] = candidates[..] {
                if is_pure(&only.function) && !found.pure.contains(&only.function) {
                    found.pure.push(only.function);
                }
            } else {
                found.ambiguous.push((declared.function, candidates.iter().map(|it| it.function).collect()));
                break;
            }
        }
    }
    found
}

/// The virtual functions that a class declares, in order.
pub fn virtual_functions(program: &Program, class: ClassId) -> impl Iterator<Item = FunctionId> {
    program[class].methods.iter().copied().filter(|&method| program[method].is(FunctionProperties::VIRTUAL))
}

/// The classes that first declared these virtual functions, or the ones that they override.
pub fn introducers(program: &Program, functions: impl IntoIterator<Item = FunctionId>) -> FxHashSet<ClassId> {
    let mut pending: Vec<_> = functions.into_iter().collect();
    let (mut seen, mut found) = (FxHashSet::default(), FxHashSet::default());
    while let Some(function) = pending.pop() {
        let function = &program[function];
        pending.extend(function.overrides.iter().filter(|&&overridden| seen.insert(overridden)));
        found.extend(function.class().filter(|_| function.overrides.is_empty()));
    }
    found
}

/// What a function has in common with those that it overrides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OverrideKey<'a> {
    name: FunctionName,
    parameters: &'a [Type],
    is_variadic: bool,
    qualifiers: Qualifiers,
    ref_qualifier: RefQualifier,
}

impl<'a> OverrideKey<'a> {
    pub fn of(program: &'a Program, function: FunctionId) -> Self {
        let signature = program.signature(function);
        OverrideKey {
            name: program[function].name,
            parameters: &signature.parameters,
            is_variadic: signature.is_variadic,
            qualifiers: signature.qualifiers,
            ref_qualifier: signature.ref_qualifier,
        }
    }
}

/// A virtual function, and the subobject that it takes as `this`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrider {
    pub function: FunctionId,
    pub node: NodeId,
}

pub struct FinalOverriders<'a> {
    pub hierarchy: Hierarchy<'a>,
    /// In inheritance graph order.
    declarations: IndexMap<OverrideKey<'a>, SmallVec<[Overrider; 2]>, FxBuildHasher>,
}

impl<'a> FinalOverriders<'a> {
    pub fn of(program: &'a Program, class: ClassId) -> Self {
        let hierarchy = Hierarchy::of(program, class);
        let mut declarations = IndexMap::<_, SmallVec<_>, _>::default();
        for node in hierarchy.nodes() {
            for function in virtual_functions(program, hierarchy[node].class) {
                declarations.entry(OverrideKey::of(program, function)).or_default().push(Overrider { function, node });
            }
        }
        FinalOverriders { hierarchy, declarations }
    }

    /// Every subobject that declares a function with the same key as this one of the hierarchy.
    pub fn declarations(&self, function: FunctionId) -> &[Overrider] {
        &self.declarations[&OverrideKey::of(self.hierarchy.program, function)]
    }

    /// The final overrider of a function that the node's class declares.
    pub fn get(&self, node: NodeId, function: FunctionId) -> Overrider {
        self.most_derived(self.declarations(function), node)[0]
    }

    /// Those that override the function of `node`, and are not themselves overridden.
    fn most_derived(&self, declarations: &[Overrider], node: NodeId) -> SmallVec<[Overrider; 2]> {
        let contains = |outer, inner| self.hierarchy.contains(outer, inner);
        let mut candidates = SmallVec::<[Overrider; 2]>::new();
        for &declared in declarations.iter().filter(|declared| contains(declared.node, node)) {
            if !candidates.iter().any(|candidate| contains(candidate.node, declared.node)) {
                candidates.retain(|candidate| !contains(declared.node, candidate.node));
                candidates.push(declared);
            }
            // Without a virtual base on the way, the subobjects around `node` form a chain, and this is its top.
            if declared.node == NodeId::TOP || self.hierarchy[node].root == NodeId::TOP {
                break;
            }
        }
        candidates
    }
}
