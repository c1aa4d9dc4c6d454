//! Where the parts of a class lie. All figures are bytes unless named otherwise.

use super::ids::ClassId;

#[derive(Clone, Debug, Default)]
pub struct RecordLayout {
    pub size: u64,
    pub align: u64,
    /// The size without the tail padding that a derived class may reuse.
    pub data_size: u64,
    /// The size and alignment as a base: without virtual bases.
    pub non_virtual_size: u64,
    pub non_virtual_align: u64,
    pub is_empty: bool,
    /// One for each of `Class::fields`, in bits.
    pub field_bit_offsets: Vec<u64>,
    /// One for each of `Class::bases`. That of a virtual base holds for a complete object only.
    pub base_offsets: Vec<u64>,
    /// Every virtual base, direct or not, with its offset in a complete object, in order of construction.
    pub virtual_bases: Vec<(ClassId, u64)>,
}
