//! The dynamic subobjects of a complete object, as a graph.

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::program::{BasePath, ClassId, ClassProperties, Program};

/// Ordered by inheritance graph order [ABI 1.1].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);
entity_impl!(NodeId);

impl NodeId {
    /// The complete object.
    pub const TOP: NodeId = NodeId(0);
}

/// The complete object, or a base subobject of a dynamic class.
#[derive(Clone, Debug)]
pub struct Node {
    pub class: ClassId,
    /// In the complete object.
    pub offset: u64,
    /// The subobject of which it is a direct non-virtual base.
    pub parent: Option<NodeId>,
    /// Where the chain of parents ends: at a virtual base, or at the top.
    pub root: NodeId,
    /// The direct non-virtual bases.
    pub children: SmallVec<[NodeId; 2]>,
    /// Just past the nodes that were reached through it.
    end: NodeId,
}

pub struct Hierarchy<'a> {
    pub program: &'a Program,
    nodes: PrimaryMap<NodeId, Node>,
    virtual_bases: FxHashMap<ClassId, NodeId>,
}

impl<'a> Hierarchy<'a> {
    pub fn of(program: &'a Program, class: ClassId) -> Self {
        let mut hierarchy = Hierarchy { program, nodes: PrimaryMap::new(), virtual_bases: FxHashMap::default() };
        hierarchy.add(class, 0, None);
        hierarchy
    }

    fn add(&mut self, class: ClassId, offset: u64, parent: Option<NodeId>) -> NodeId {
        let program = self.program;
        let id = self.nodes.next_key();
        let root = parent.map_or(id, |parent| self[parent].root);
        self.nodes.push(Node { class, offset, parent, root, children: SmallVec::new(), end: id });
        let bases = program[class].bases.iter().zip(&program.layout(class).base_offsets);
        for (base, &relative) in bases.filter(|(base, _)| program[base.class].is(ClassProperties::DYNAMIC)) {
            if !base.is_virtual {
                let child = self.add(base.class, offset.saturating_add(relative), Some(id));
                self.nodes[id].children.push(child);
            } else if !self.virtual_bases.contains_key(&base.class) {
                let node = self.add(base.class, program.virtual_base_offset(self.class(), base.class), None);
                self.virtual_bases.insert(base.class, node);
            }
        }
        self.nodes[id].end = self.nodes.next_key();
        id
    }

    /// The class of the complete object.
    pub fn class(&self) -> ClassId {
        self[NodeId::TOP].class
    }

    /// In inheritance graph order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        self.nodes.keys()
    }

    /// The node of a virtual base, if its class is dynamic.
    pub fn virtual_base(&self, class: ClassId) -> Option<NodeId> {
        self.virtual_bases.get(&class).copied()
    }

    pub fn is_virtual(&self, node: NodeId) -> bool {
        node != NodeId::TOP && self[node].parent.is_none()
    }

    /// The primary base of the node's class. A virtual one may lie elsewhere in this object.
    pub fn primary_base(&self, node: NodeId) -> Option<NodeId> {
        let primary = self.program.layout(self[node].class).primary_base?;
        if primary.is_virtual {
            return self.virtual_base(primary.class);
        }
        self[node].children.iter().copied().find(|&child| self[child].class == primary.class)
    }

    /// The node, its primary base, that one's primary base, and so on.
    pub fn primary_chain(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.primary_base(node))
    }

    pub fn is_non_virtual_primary(&self, node: NodeId) -> bool {
        self[node].parent.is_some_and(|parent| self.primary_base(parent) == Some(node))
    }

    /// Whether `inner` is `outer` or one of its base subobjects.
    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        let root = self[inner].root;
        (outer..self[outer].end).contains(&inner)
            || (root != NodeId::TOP && self.program.has_virtual_base(self[outer].class, self[root].class))
    }

    pub fn path(&self, node: NodeId) -> BasePath {
        let root = self[node].root;
        let upwards = std::iter::successors(Some(node), |&node| self[node].parent).take_while(|&node| node != root);
        let mut steps: Vec<_> = upwards.map(|node| self[node].class).collect();
        steps.reverse();
        BasePath { derived: self.class(), virtual_base: (root != NodeId::TOP).then(|| self[root].class), steps }
    }
}

impl std::ops::Index<NodeId> for Hierarchy<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}
