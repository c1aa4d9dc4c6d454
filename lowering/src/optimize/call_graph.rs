//! Who refers to whom: the order in which to optimise functions, and which definitions are needed at all.
//!
//! Invariant: a definition is dropped only if no root, and nothing that is needed outside, leads to it.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Context, Knowledge, Options};
use super::devirtualize::TEST_LIMIT;
use crate::ir::{FunctionId, Item, Linkage, Module, References, TypeId, Visitor};

pub struct CallGraph {
    /// A function comes after those that it names, but for one link of each cycle.
    pub levels: Vec<Vec<FunctionId>>,
    pub called_once: FxHashSet<FunctionId>,
}

impl CallGraph {
    pub fn new(module: &Module, knowledge: &Knowledge) -> Self {
        let context = Context::new(module, knowledge);
        let mut edges = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
        let mut calls = SecondaryMap::<FunctionId, u32>::new();
        let mut address_taken = References::default();
        module.globals.values().filter_map(|global| global.data.as_ref()).for_each(|data| address_taken.data(data));
        for (id, function) in &module.functions {
            let found = References::of(function);
            found.called.iter().for_each(|&callee| calls[callee] += 1);
            address_taken.functions.extend(&found.functions);
            let virtuals = found.slots.iter().filter_map(|&(class, slot)| context.overriders(class, slot, TEST_LIMIT));
            edges[id] = found.called.iter().chain(&found.functions).copied().chain(virtuals.flatten()).collect();
        }

        address_taken.functions.iter().for_each(|&function| calls[function] = u32::MAX);
        let is_only_call = |&id: &FunctionId| {
            let symbol = &module.functions[id].symbol;
            calls[id] == 1 && symbol.linkage.is_emitted() && !knowledge.options.is_needed_outside(symbol)
        };
        Self { levels: levels(module, edges), called_once: module.functions.keys().filter(is_only_call).collect() }
    }
}

fn levels(module: &Module, mut edges: SecondaryMap<FunctionId, Vec<FunctionId>>) -> Vec<Vec<FunctionId>> {
    let mut levels: Vec<Vec<FunctionId>> = Vec::new();
    let mut level_of = SecondaryMap::<FunctionId, Option<usize>>::new();
    let mut seen = EntitySet::new();
    // A search in depth with a stack of its own, since a chain of calls can be of any length.
    let mut stack: Vec<_> = module.functions.keys().rev().map(|function| (function, false)).collect();
    while let Some((function, has_seen_callees)) = stack.pop() {
        if has_seen_callees {
            let callees = std::mem::take(&mut edges[function]);
            let level = callees.iter().filter_map(|&callee| level_of[callee]).max().map_or(0, |highest| highest + 1);
            levels.resize_with(levels.len().max(level + 1), Vec::new);
            levels[level].push(function);
            level_of[function] = Some(level);
        } else if module.functions[function].body.is_some() && seen.insert(function) {
            stack.push((function, true));
            stack.extend(edges[function].iter().map(|&callee| (callee, false)));
        }
    }
    levels
}

pub fn functions_pointed_at(module: &Module) -> FxHashMap<TypeId, Vec<FunctionId>> {
    let mut found = References::of_variables(module);
    module.functions.values().flat_map(|function| &function.body).for_each(|body| found.block(&body.block));
    found.functions.sort_unstable();
    found.functions.dedup();
    let mut by_type = FxHashMap::<_, Vec<_>>::default();
    found.functions.into_iter().for_each(|id| by_type.entry(module.functions[id].ty).or_default().push(id));
    by_type
}

/// Turns the definitions that nothing needs into declarations.
pub fn remove_unreachable(module: &mut Module, options: &Options) {
    let mut pending = References::default();
    pending.functions.extend(module.initializers.iter().chain(&module.finalizers));
    for &root in &module.roots {
        // An exported root is kept below, if anything outside can need it.
        match root {
            Item::Function(id) if module.functions[id].symbol.linkage != Linkage::Export => pending.functions.push(id),
            Item::Global(id) if module.globals[id].symbol.linkage != Linkage::Export => pending.globals.push(id),
            Item::Function(_) | Item::Global(_) => {}
        }
    }
    pending
        .functions
        .extend(module.functions.keys().filter(|&id| options.is_needed_outside(&module.functions[id].symbol)));
    pending.globals.extend(module.globals.keys().filter(|&id| options.is_needed_outside(&module.globals[id].symbol)));

    let (mut functions, mut globals) = (EntitySet::new(), EntitySet::new());
    loop {
        if let Some(id) = pending.functions.pop().or_else(|| pending.called.pop()) {
            let function = &module.functions[id];
            if function.symbol.linkage.is_emitted() && functions.insert(id) {
                function.body.iter().for_each(|body| pending.block(&body.block));
            }
        } else if let Some(id) = pending.globals.pop() {
            let global = &module.globals[id];
            if global.symbol.linkage.is_emitted() && globals.insert(id) {
                global.data.iter().for_each(|data| pending.data(data));
            }
        } else {
            break;
        }
    }

    for (_, function) in module.functions.iter_mut().filter(|(id, it)| it.body.is_some() && !functions.contains(*id)) {
        (function.body, function.symbol.linkage) = (None, Linkage::Import);
    }
    for (_, global) in module.globals.iter_mut().filter(|(id, it)| it.data.is_some() && !globals.contains(*id)) {
        (global.data, global.symbol.linkage) = (None, Linkage::Import);
    }
    module.address_points.retain(|point| globals.contains(point.vtable));
}
