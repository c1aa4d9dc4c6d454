//! Which functions can come to call themselves: directly, through others, through a vtable or through a pointer.

use cranelift_entity::{EntityRef, EntitySet};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Data, FunctionId, Module, RecordId, References, TypeId};

/// What a call that names no function goes through. As a node of its own, it keeps the edges from multiplying.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Junction {
    Slot(RecordId, u32),
    Pointer(TypeId),
}

/// A cycle that leaves the module is not seen.
pub fn recursive_functions(module: &Module) -> EntitySet<FunctionId> {
    let calls = calls(module);
    let mut recursive: EntitySet<_> = EntitySet::new();
    let cycles = kosaraju_scc(&DiGraph::<(), ()>::from_edges(&calls)).into_iter().filter(|nodes| nodes.len() > 1);
    let loops = calls.iter().filter(|(from, to)| from == to).map(|&(node, _)| node as usize);
    let nodes = cycles.flatten().map(|node| node.index()).chain(loops);
    recursive.extend(nodes.filter(|&node| node < module.functions.len()).map(FunctionId::new));
    recursive
}

/// The edges between the functions, which keep their numbers, and the junctions, which come after them.
fn calls(module: &Module) -> Vec<(u32, u32)> {
    let of_function = |index| References::of(&module.functions[FunctionId::new(index)]);
    let references: Vec<_> = (0..module.functions.len()).into_par_iter().with_min_len(256).map(of_function).collect();
    let (mut edges, mut junctions) = (Vec::new(), FxHashMap::default());
    for (caller, found) in (0..).zip(&references) {
        edges.extend(found.called.iter().map(|callee| (caller, callee.as_u32())));
        let slots = found.slots.iter().map(|&(class, slot)| Junction::Slot(class, slot));
        for junction in slots.chain(found.signatures.iter().copied().map(Junction::Pointer)) {
            let next = (references.len() + junctions.len()) as u32;
            edges.push((caller, *junctions.entry(junction).or_insert(next)));
        }
    }

    let mut slots = FxHashMap::<_, Vec<_>>::default();
    for (&junction, &node) in &junctions {
        if let Junction::Slot(class, slot) = junction {
            slots.entry(class).or_default().push((slot, node));
        }
    }
    for point in &module.address_points {
        let Some(Data::Aggregate(entries)) = &module.globals[point.vtable].data else { continue };
        for &(slot, node) in point.classes.iter().filter_map(|class| slots.get(class)).flatten() {
            let position = entries.binary_search_by_key(&u64::from(point.index + slot), |entry| entry.0);
            let mut overrider = References::default();
            position.into_iter().for_each(|position| overrider.data(&entries[position].1));
            edges.extend(overrider.functions.iter().map(|function| (node, function.as_u32())));
        }
    }

    let in_variables = References::of_variables(module);
    for &pointee in references.iter().chain([&in_variables]).flat_map(|found| &found.functions) {
        let junction = junctions.get(&Junction::Pointer(module.functions[pointee].ty));
        edges.extend(junction.map(|&node| (node, pointee.as_u32())));
    }
    edges
}
