//! The vptrs that constructors store, and the VTT from which they take them [ABI 2.6].
//!
//! While a base is being built, virtual calls reach that base's functions, but its virtual bases lie where the
//! complete object has them. So the most derived class supplies the vtables.
//!
//! ```text
//! struct Motor : virtual Part { Motor(); };       void Motor__base_ctor(struct Motor *this, vptr *vtt) {
//!                                                     this->vptr = vtt[0];
//!                                                     part_of(this)->vptr = vtt[1]; }
//! ```

use glassc_frontend::layout::NodeId;
use glassc_frontend::program::{ClassId, ClassProperties};
use rustc_hash::FxHashMap;

use super::group::Builder;
use super::{Group, Vptr, Vtables, Vtt, VttEntry};

/// The constructor of a base needs only the places in the VTT, so the tables are filled in when they are asked for.
#[derive(Default)]
pub(super) struct Construction {
    pub vptrs: Vec<Vptr>,
    /// Each base that has a construction vtable, with its offset.
    groups: Vec<(ClassId, u64)>,
    /// Each entry's group, and the offset and the class of the subobject that it is for.
    entries: Vec<(Option<usize>, u64, ClassId)>,
    /// By the base, and whether it is virtual.
    pub sub_vtts: FxHashMap<(ClassId, bool), u32>,
}

impl Construction {
    pub(super) fn of(vtables: &Vtables, class: ClassId) -> Construction {
        let program = vtables.program;
        let mut construction = Construction::default();
        if !program[class].is(ClassProperties::DYNAMIC) {
            return construction;
        }
        let builder = Builder::new(vtables, class, class, 0);
        let indices = if program.has_virtual_bases(class) {
            construction.add_part(vtables, class, &builder, None)
        } else {
            FxHashMap::default()
        };
        for &base in program.layout(class).virtual_base_preorder.iter().filter(|&&base| program.has_virtual_bases(base))
        {
            let index = construction.add_sub_vtt(vtables, class, base, program.virtual_base_offset(class, base));
            construction.sub_vtts.insert((base, true), index);
        }
        let (hierarchy, sharers) = (builder.hierarchy(), builder.sharers());
        let vptr = |node| Vptr {
            path: hierarchy.path(node),
            offset: hierarchy[node].offset,
            address_point: vtables.group(class).table_at(hierarchy[node].offset).address_point,
            vtt_index: indices.get(&node).copied(),
            is_shared: sharers.contains(&node),
        };
        construction.vptrs =
            hierarchy.nodes().filter(|&node| !hierarchy.is_non_virtual_primary(node)).map(vptr).collect();
        construction
    }

    pub(super) fn vtt(&self, vtables: &Vtables, complete: ClassId) -> Vtt {
        let fill = |&(base, offset): &(ClassId, u64)| Builder::new(vtables, complete, base, offset).group();
        let construction_groups: Vec<_> = self.groups.iter().map(fill).collect();
        let entries = self.entries.iter().map(|&(group, offset, subobject)| {
            let tables: &Group = group.map_or_else(|| vtables.group(complete), |index| &construction_groups[index]);
            VttEntry { group, address_point: tables.table_at(offset).address_point, subobject }
        });
        Vtt { entries: entries.collect(), construction_groups }
    }

    /// Adds a base's construction vtable and its part of the VTT, and returns where that starts.
    fn add_sub_vtt(&mut self, vtables: &Vtables, complete: ClassId, base: ClassId, offset: u64) -> u32 {
        let builder = Builder::new(vtables, complete, base, offset);
        let group = self.groups.len();
        self.groups.push((base, offset));
        self.add_part(vtables, complete, &builder, Some(group))[&NodeId::TOP]
    }

    /// Adds a subobject's own vptr, the parts of its non-virtual bases, and its other vptrs [ABI 2.6.2].
    /// Returns the index of each vptr.
    fn add_part(
        &mut self,
        vtables: &Vtables,
        complete: ClassId,
        builder: &Builder,
        group: Option<usize>,
    ) -> FxHashMap<NodeId, u32> {
        let program = vtables.program;
        let hierarchy = builder.hierarchy();
        let mut indices = FxHashMap::default();
        let is_listed =
            |&node: &NodeId| builder.depends_on_virtual_bases(node) && !hierarchy.is_non_virtual_primary(node);
        for node in hierarchy.nodes().filter(is_listed) {
            indices.insert(node, self.entries.len() as u32);
            self.entries.push((group, builder.offset(node), hierarchy[node].class));
            if node != NodeId::TOP {
                continue;
            }
            for &child in
                hierarchy[node].children.iter().filter(|&&child| program.has_virtual_bases(hierarchy[child].class))
            {
                let index = self.add_sub_vtt(vtables, complete, hierarchy[child].class, builder.offset(child));
                if group.is_none() {
                    self.sub_vtts.insert((hierarchy[child].class, false), index);
                }
            }
        }
        indices
    }
}
