//! The vcall and virtual base offsets that stand before a vtable's address point [ABI 2.5.3].
//!
//! They grow downwards, and those of a primary base come first, so that its vtable is a part of the class's.

use glassc_frontend::layout::{Hierarchy, NodeId, OverrideKey, Overrider, virtual_functions};
use glassc_frontend::program::ClassId;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The offset to top and the `type_info` lie between the address point and the first offset.
const FIRST_SLOT: i64 = -3;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    VirtualBase(ClassId),
    Vcall(Overrider),
}

/// There is one offset for each virtual base, and one for all functions of the same signature.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    VirtualBase(ClassId),
    Vcall(OverrideKey<'a>),
}

pub(super) struct Offsets<'a>(IndexMap<Key<'a>, Purpose, FxBuildHasher>);

impl<'a> Offsets<'a> {
    pub(super) fn of(hierarchy: &Hierarchy<'a>, node: NodeId) -> Self {
        let mut offsets = Offsets(IndexMap::default());
        for node in hierarchy.primary_chain(node).collect::<Vec<_>>().into_iter().rev() {
            for &base in &hierarchy.program.layout(hierarchy[node].class).virtual_base_preorder {
                offsets.0.insert(Key::VirtualBase(base), Purpose::VirtualBase(base));
            }
            if hierarchy.is_virtual(node) {
                offsets.add_vcalls(hierarchy, node);
            }
        }
        offsets
    }

    /// For the functions of a virtual base and of its non-virtual bases.
    fn add_vcalls(&mut self, hierarchy: &Hierarchy<'a>, node: NodeId) {
        let program = hierarchy.program;
        let primary = hierarchy.primary_base(node).filter(|&primary| !hierarchy.is_virtual(primary));
        primary.into_iter().for_each(|primary| self.add_vcalls(hierarchy, primary));
        for function in virtual_functions(program, hierarchy[node].class) {
            let key = Key::Vcall(OverrideKey::of(program, function));
            self.0.entry(key).or_insert(Purpose::Vcall(Overrider { function, node }));
        }
        for &child in hierarchy[node].children.iter().filter(|&&child| Some(child) != primary) {
            self.add_vcalls(hierarchy, child);
        }
    }

    pub(super) fn by_rising_address(&self) -> impl Iterator<Item = Purpose> {
        self.0.values().rev().copied()
    }

    pub(super) fn virtual_base_slot(&self, base: ClassId) -> i64 {
        self.slot(&Key::VirtualBase(base))
    }

    pub(super) fn vcall_slot(&self, key: OverrideKey<'a>) -> i64 {
        self.slot(&Key::Vcall(key))
    }

    fn slot(&self, key: &Key<'a>) -> i64 {
        FIRST_SLOT
            - self.0.get_index_of(key).expect("each virtual base, and each function of one, has an offset") as i64
    }
}
