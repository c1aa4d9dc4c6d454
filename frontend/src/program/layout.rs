//! Where the parts of a class lie. All figures are bytes unless named otherwise.

use super::Program;
use super::class::Class;
use super::expression::BasePath;
use super::ids::{ClassId, FieldId};

#[derive(Clone, Debug, Default)]
pub struct RecordLayout {
    pub size: u64,
    pub align: u64,
    /// The size without the tail padding that a derived class may reuse. It is 0 for an empty class.
    pub data_size: u64,
    /// The size and alignment as a base: without virtual bases.
    pub non_virtual_size: u64,
    pub non_virtual_align: u64,
    pub is_empty: bool,
    /// How many base subobjects it has outside its virtual bases.
    pub base_subobjects: u64,
    /// The size of the largest subobject of an empty class, the object itself included, or 0 if there is none.
    pub largest_empty_size: u64,
    /// The base whose vptr the class shares. A dynamic class without one has a vptr of its own.
    pub primary_base: Option<PrimaryBase>,
    /// One for each of `Class::fields`, in bits.
    pub field_bit_offsets: Vec<u64>,
    /// One for each of `Class::bases`. That of a virtual base holds for a complete object only.
    pub base_offsets: Vec<u64>,
    /// Every virtual base, direct or not, with its offset in a complete object, in order of construction.
    pub virtual_bases: Vec<(ClassId, u64)>,
    /// The same bases in inheritance graph order, where a class comes before its own bases [ABI 1.1].
    pub virtual_base_preorder: Vec<ClassId>,
    /// Present under every ABI but Itanium's.
    pub foreign: Option<Box<ForeignLayout>>,
}

impl RecordLayout {
    pub fn foreign(&self) -> &ForeignLayout {
        self.foreign.as_deref().expect("all classes of a program are laid out for one ABI")
    }

    /// Where the class itself adds a hidden member, under an ABI other than Itanium's.
    pub fn hidden_offset(&self, wanted: Hidden) -> Option<u64> {
        self.foreign().hidden.iter().find(|&&(hidden, _)| hidden == wanted).map(|&(_, offset)| offset)
    }

    /// Completes `base_offsets` from `virtual_bases`.
    pub(crate) fn locate_direct_virtual_bases(&mut self, class: &Class) {
        for (offset, base) in self.base_offsets.iter_mut().zip(&class.bases).filter(|(_, base)| base.is_virtual) {
            *offset = self.virtual_bases.iter().find(|&&(known, _)| known == base.class).map_or(0, |&(_, at)| at);
        }
    }
}

/// What only Microsoft's layouts and the book's record.
#[derive(Clone, Debug, Default)]
pub struct ForeignLayout {
    pub hidden: Vec<(Hidden, u64)>,
    /// The size of a Microsoft pointer to member depends on what was known of its class when the field was declared.
    pub field_sizes: Vec<u64>,
    /// The explicit alignments within, which no packing lowers.
    pub required_align: u64,
    pub starts_with_empty: bool,
    pub ends_with_empty: bool,
}

/// A member that the compiler adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Vptr,
    /// The book's pointer to a virtual base.
    BasePointer(ClassId),
    /// Microsoft's pointers to a table of functions, and to one of the offsets of virtual bases.
    Vfptr,
    Vbptr,
    /// How far a virtual base is displaced during construction. It stands before that base, in a complete object.
    Vtordisp(ClassId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrimaryBase {
    pub class: ClassId,
    /// A virtual one need not be a direct base.
    pub is_virtual: bool,
}

impl Program {
    /// Where a base subobject lies in a complete object of the derived class.
    pub fn base_offset(&self, path: &BasePath) -> u64 {
        let start = path.virtual_base.map_or(0, |base| self.virtual_base_offset(path.derived, base));
        start + self.non_virtual_offset(path)
    }

    /// What the steps of a path add, after its virtual base if it has one.
    pub fn non_virtual_offset(&self, path: &BasePath) -> u64 {
        let derived = std::iter::once(path.virtual_base.unwrap_or(path.derived)).chain(path.steps.iter().copied());
        derived.zip(&path.steps).map(|(class, &base)| self.direct_base_offset(class, base)).sum()
    }

    pub fn direct_base_offset(&self, class: ClassId, base: ClassId) -> u64 {
        let index = self[class].bases.iter().position(|direct| direct.class == base);
        self.layout(class).base_offsets[index.expect("each step of a path is a direct base")]
    }

    /// Where a virtual base, direct or not, lies in a complete object.
    pub fn virtual_base_offset(&self, class: ClassId, base: ClassId) -> u64 {
        let found = self.layout(class).virtual_bases.iter().find(|&&(known, _)| known == base);
        found.expect("the layout lists every virtual base").1
    }

    /// Where an unambiguous base lies in a complete object.
    pub fn offset_of_base(&self, class: ClassId, base: ClassId) -> u64 {
        let mut parts = self.layout(class).virtual_bases.to_vec();
        parts.push((class, 0));
        while let Some((part, offset)) = parts.pop() {
            if part == base {
                return offset;
            }
            parts.extend(self.non_virtual_bases(part).map(|(inner, distance)| (inner, offset + distance)));
        }
        0
    }

    pub fn has_virtual_bases(&self, class: ClassId) -> bool {
        !self.layout(class).virtual_bases.is_empty()
    }

    pub fn has_virtual_base(&self, class: ClassId, base: ClassId) -> bool {
        self.layout(class).virtual_base_preorder.contains(&base)
    }

    /// Where a field lies in its own class.
    pub fn field_bit_offset(&self, field: FieldId) -> u64 {
        self.layout(self[field].class).field_bit_offsets[self[field].index as usize]
    }

    /// The direct non-virtual bases, with their offsets.
    pub fn non_virtual_bases(&self, class: ClassId) -> impl Iterator<Item = (ClassId, u64)> {
        let placed = self[class].bases.iter().zip(&self.layout(class).base_offsets);
        placed.filter(|(base, _)| !base.is_virtual).map(|(base, &offset)| (base.class, offset))
    }
}
