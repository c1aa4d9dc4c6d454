//! The virtual bases of a class that is being laid out, and which of them live inside another base.
//!
//! A virtual base that is the primary base of several subobjects shares its address with the first of them in
//! inheritance graph order [ABI 2.4 III].

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::program::{Class, ClassId, PrimaryBase, Program};

/// A base whose place the class decides: a direct non-virtual one, or any virtual one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Direct(ClassId),
    Virtual(ClassId),
}

impl Anchor {
    pub(super) fn class(self) -> ClassId {
        let (Anchor::Direct(class) | Anchor::Virtual(class)) = self;
        class
    }
}

#[derive(Default)]
pub(super) struct VirtualBases {
    /// In inheritance graph order.
    offsets: IndexMap<ClassId, u64, FxBuildHasher>,
    /// The indirect primary bases, each with the base that holds it and its offset there.
    holders: IndexMap<ClassId, (Anchor, u64), FxBuildHasher>,
}

impl VirtualBases {
    pub(super) fn of(program: &Program, class: &Class) -> Self {
        let mut bases = VirtualBases::default();
        let mut seen = FxHashSet::default();
        for base in &class.bases {
            let anchor = if base.is_virtual { bases.add(base.class) } else { Anchor::Direct(base.class) };
            bases.visit(program, base.class, (anchor, 0), &mut seen);
        }
        bases
    }

    fn add(&mut self, class: ClassId) -> Anchor {
        self.offsets.insert(class, 0);
        Anchor::Virtual(class)
    }

    /// A second subobject of a class brings no new virtual base, and comes too late to hold one.
    fn visit(&mut self, program: &Program, class: ClassId, place: (Anchor, u64), seen: &mut FxHashSet<ClassId>) {
        if !program.has_virtual_bases(class) || !seen.insert(class) {
            return;
        }
        let layout = program.layout(class);
        if let Some(PrimaryBase { class: primary, is_virtual: true }) = layout.primary_base {
            self.holders.entry(primary).or_insert(place);
        }
        for (base, &offset) in program[class].bases.iter().zip(&layout.base_offsets) {
            let inner =
                if base.is_virtual { (self.add(base.class), 0) } else { (place.0, place.1.saturating_add(offset)) };
            self.visit(program, base.class, inner, seen);
        }
    }

    pub(super) fn preorder(&self) -> impl Iterator<Item = ClassId> {
        self.offsets.keys().copied()
    }

    pub(super) fn is_indirect_primary(&self, class: ClassId) -> bool {
        self.holders.contains_key(&class)
    }

    /// The class itself comes before all its bases.
    pub(super) fn take_as_primary(&mut self, class: ClassId) {
        self.holders.shift_remove(&class);
    }

    /// A base and the virtual bases that move with it, each with its offset from the base.
    pub(super) fn group(&self, anchor: Anchor) -> SmallVec<[(Anchor, u64); 2]> {
        let mut group: SmallVec<[_; 2]> = smallvec![(anchor, 0_u64)];
        let mut next = 0;
        while let Some(&(member, start)) = group.get(next) {
            let held = self.holders.iter().filter(|(_, (holder, _))| *holder == member);
            group.extend(held.map(|(&class, &(_, offset))| (Anchor::Virtual(class), start.saturating_add(offset))));
            next += 1;
        }
        group
    }

    pub(super) fn settle(&mut self, group: &[(Anchor, u64)], offset: u64) {
        for &(member, relative) in group {
            if let Anchor::Virtual(class) = member {
                self.offsets.insert(class, offset.saturating_add(relative));
            }
        }
    }

    pub(super) fn in_construction_order(&self, program: &Program, class: &Class) -> Vec<(ClassId, u64)> {
        construction_order(program, class).map(|base| (base, self.offsets[&base])).collect()
    }
}

/// The virtual bases, depth first and left to right, each after its own bases [class.base.init].
pub(super) fn construction_order(program: &Program, class: &Class) -> impl Iterator<Item = ClassId> + use<> {
    let mut order = IndexSet::<_, FxBuildHasher>::default();
    for base in &class.bases {
        order.extend(program.layout(base.class).virtual_bases.iter().map(|&(inherited, _)| inherited));
        order.extend(base.is_virtual.then_some(base.class));
    }
    order.into_iter()
}
