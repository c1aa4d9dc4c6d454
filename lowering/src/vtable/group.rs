//! Fills the vtables of an object [ABI 2.5], or of a base while it is built as part of one [ABI 2.6.4].

use std::cell::OnceCell;

use glassc_frontend::layout::{FinalOverriders, Hierarchy, NodeId, OverrideKey, Overrider};
use glassc_frontend::program::{ClassId, ClassProperties, FunctionName, FunctionProperties};
use rustc_hash::{FxHashMap, FxHashSet};

use super::covariant::result_conversion;
use super::offsets::{Offsets, Purpose};
use super::slots::Origin;
use super::{Adjustment, ENTRY_SIZE, Entry, Group, Slot, SlotTarget, Table, Thunk, Vtables};

/// The functions are those of `class`, and the virtual bases lie where `complete` puts them.
pub(super) struct Builder<'a, 'p> {
    vtables: &'a Vtables<'p>,
    overriders: FinalOverriders<'p>,
    complete: ClassId,
    /// Of `class` in `complete`.
    start: u64,
    virtual_base_offsets: FxHashMap<ClassId, u64>,
    /// Of each subobject that is not a non-virtual primary base.
    offsets: OnceCell<FxHashMap<NodeId, Offsets<'p>>>,
}

impl<'a, 'p> Builder<'a, 'p> {
    pub(super) fn new(vtables: &'a Vtables<'p>, complete: ClassId, class: ClassId, start: u64) -> Self {
        let overriders = FinalOverriders::of(vtables.program, class);
        let virtual_base_offsets = vtables.program.layout(complete).virtual_bases.iter().copied().collect();
        Builder { vtables, overriders, complete, start, virtual_base_offsets, offsets: OnceCell::new() }
    }

    fn offsets(&self) -> &FxHashMap<NodeId, Offsets<'p>> {
        self.offsets.get_or_init(|| {
            let hierarchy = self.hierarchy();
            let with_vptr = hierarchy.nodes().filter(|&node| !hierarchy.is_non_virtual_primary(node));
            with_vptr.map(|node| (node, Offsets::of(hierarchy, node))).collect()
        })
    }

    pub(super) fn hierarchy(&self) -> &Hierarchy<'p> {
        &self.overriders.hierarchy
    }

    /// Where a subobject lies in the complete object.
    pub(super) fn offset(&self, node: NodeId) -> u64 {
        let hierarchy = self.hierarchy();
        let root = hierarchy[node].root;
        let start = if root == NodeId::TOP { self.start } else { self.virtual_base_offsets[&hierarchy[root].class] };
        start + (hierarchy[node].offset - hierarchy[root].offset)
    }

    fn distance(&self, from: NodeId, to: u64) -> i64 {
        to as i64 - self.offset(from) as i64
    }

    /// Whether a subobject's vptr changes with the virtual bases, so that it has a place in the VTT.
    pub(super) fn depends_on_virtual_bases(&self, node: NodeId) -> bool {
        let node = &self.hierarchy()[node];
        node.root != NodeId::TOP || self.vtables.program.has_virtual_bases(node.class)
    }

    fn is_construction(&self) -> bool {
        self.complete != self.hierarchy().class()
    }

    /// The subobjects that use the vptr of a class derived from them.
    pub(super) fn sharers(&self) -> FxHashSet<NodeId> {
        let shared = |node| self.hierarchy().primary_base(node).filter(|&base| self.offset(base) == self.offset(node));
        self.hierarchy().nodes().filter_map(shared).collect()
    }

    /// The tables of the non-virtual part come first, then those of each virtual base.
    pub(super) fn group(&self) -> Group {
        let hierarchy = self.hierarchy();
        let sharers = self.sharers();
        let has_table = |node: &NodeId| {
            !sharers.contains(node) && (!self.is_construction() || self.depends_on_virtual_bases(*node))
        };
        let mut nodes: Vec<_> = hierarchy.nodes().filter(has_table).collect();
        nodes.sort_by_key(|&node| hierarchy[node].root);
        let mut entries = Vec::new();
        let tables = nodes.into_iter().map(|node| self.add_table(node, &mut entries)).collect();
        Group { complete: self.complete, class: hierarchy.class(), offset: self.start, entries, tables }
    }

    /// The thunks to the class's own functions, sorted. A virtual primary base counts, since a class that derives
    /// from this one may put it elsewhere.
    pub(super) fn own_thunks(&self) -> Vec<Thunk> {
        let own = |slot: Slot| match slot.target {
            SlotTarget::Thunk(thunk) if self.vtables.class_of(thunk.function) == self.complete => Some(thunk),
            _ => None,
        };
        let mut thunks: Vec<_> = self.offsets().keys().flat_map(|&node| self.slots(node)).filter_map(own).collect();
        thunks.sort_unstable();
        thunks.dedup();
        thunks
    }

    fn add_table(&self, node: NodeId, entries: &mut Vec<Entry>) -> Table {
        let start = entries.len() as u32;
        entries.extend(self.offsets()[&node].by_rising_address().map(|purpose| match purpose {
            Purpose::VirtualBase(base) => {
                Entry::VirtualBaseOffset { offset: self.distance(node, self.virtual_base_offsets[&base]), base }
            }
            Purpose::Vcall(Overrider { function, node: declarer }) => {
                let overrider = self.overriders.get(declarer, function);
                Entry::VcallOffset { offset: self.distance(node, self.offset(overrider.node)), function }
            }
        }));
        entries
            .extend([Entry::OffsetToTop(self.distance(node, self.start)), Entry::TypeInfo(self.hierarchy().class())]);
        let address_point = entries.len() as u32;
        entries.extend(self.slots(node).map(|slot| Entry::Function(self.without_idle_destructor(slot))));
        Table { class: self.hierarchy()[node].class, offset: self.offset(node), start, address_point }
    }

    /// No object is deleted while its dynamic type is abstract, or while it is being built. g++ leaves those slots
    /// null.
    fn without_idle_destructor(&self, slot: Slot) -> Slot {
        let program = self.vtables.program;
        let is_idle = program[slot.function].name == FunctionName::Destructor
            && matches!(slot.target, SlotTarget::Direct | SlotTarget::Thunk(_))
            && (self.is_construction() || program[self.complete].is(ClassProperties::ABSTRACT));
        if is_idle { Slot { target: SlotTarget::Unused, ..slot } } else { slot }
    }

    fn slots(&self, node: NodeId) -> impl Iterator<Item = Slot> {
        let chain: Vec<_> = self.hierarchy().primary_chain(node).collect();
        let depths: FxHashMap<_, _> = chain.iter().enumerate().map(|(depth, &node)| (node, depth)).collect();
        self.vtables.slots(self.hierarchy()[node].class).origins.iter().map(move |&origin| {
            let declarers = self.overriders.declarations(origin.function).iter();
            let nearest = declarers.filter_map(|declared| depths.get(&declared.node)).min();
            self.slot(&chain, *nearest.expect("a slot's function is declared along the primary bases"), origin)
        })
    }

    /// A caller converts its object to `chain[depth]`, the nearest primary base that declares the function.
    fn slot(&self, chain: &[NodeId], mut depth: usize, origin: Origin) -> Slot {
        let program = self.vtables.program;
        let overrider = self.overriders.get(chain[depth], origin.function);
        let result = self.result_adjustment(overrider, origin);
        let (nearest, overrides_here) = (depth, overrider.node == chain[depth]);
        // A class that has a covariant thunk in this slot calls through a newer one.
        while !result.is_none() && self.has_covariant_thunk(self.hierarchy()[chain[depth]].class, origin) {
            depth += 1;
        }
        let declarer = chain[depth];
        let thunk = Thunk {
            function: overrider.function,
            variant: origin.variant,
            this: self.this_adjustment(declarer, overrider),
            result,
        };
        // g++ fills the slot all the same if the overrider's own primary base is the one that was lost.
        let is_lost =
            |step: usize| !(overrides_here && step == nearest) && self.is_elsewhere(chain[step + 1], chain[step]);
        let target = if (0..depth).any(is_lost) {
            SlotTarget::Unused
        } else if program[overrider.function].is(FunctionProperties::PURE) {
            SlotTarget::Pure
        } else if program[overrider.function].is(FunctionProperties::DELETED) {
            SlotTarget::Deleted
        } else if thunk.this.is_none() && result.is_none() {
            SlotTarget::Direct
        } else {
            SlotTarget::Thunk(thunk)
        };
        Slot { function: overrider.function, variant: origin.variant, introduced_by: origin.function, target }
    }

    /// Whether a primary base was lost to another subobject. g++ asks only the class's own layout, and so leaves
    /// null some slots of construction vtables that are called.
    fn is_elsewhere(&self, primary: NodeId, node: NodeId) -> bool {
        self.hierarchy()[primary].offset != self.hierarchy()[node].offset && self.offset(primary) != self.offset(node)
    }

    fn has_covariant_thunk(&self, class: ClassId, origin: Origin) -> bool {
        let program = self.vtables.program;
        let overriders = FinalOverriders::of(program, class);
        let introducer = self.vtables.class_of(origin.function);
        let node = overriders
            .hierarchy
            .primary_chain(NodeId::TOP)
            .find(|&node| overriders.hierarchy[node].class == introducer);
        node.is_some_and(|node| {
            result_conversion(program, overriders.get(node, origin.function).function, origin.function).is_some()
        })
    }

    /// A fixed distance to the overrider, or else to the nearest virtual base, whose vcall offset leads on.
    fn this_adjustment(&self, declarer: NodeId, overrider: Overrider) -> Adjustment {
        let root = self.hierarchy()[declarer].root;
        if self.hierarchy()[overrider.node].root == root {
            return Adjustment { fixed: self.distance(declarer, self.offset(overrider.node)), virtual_offset: None };
        }
        let slot = self.offsets()[&root].vcall_slot(OverrideKey::of(self.vtables.program, overrider.function));
        Adjustment { fixed: self.distance(declarer, self.offset(root)), virtual_offset: Some(slot * ENTRY_SIZE) }
    }

    fn result_adjustment(&self, overrider: Overrider, origin: Origin) -> Adjustment {
        let conversion = result_conversion(self.vtables.program, overrider.function, origin.function);
        conversion.map_or_else(Adjustment::default, |(class, location)| Adjustment {
            fixed: location.offset as i64,
            virtual_offset: location.virtual_base.map(|base| self.vtables.virtual_base_slot(class, base) * ENTRY_SIZE),
        })
    }
}
