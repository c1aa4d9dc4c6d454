//! The layout of a class by the Itanium C++ ABI [ABI 2.4], with GNU's packing and alignment as g++ applies them.

use smallvec::SmallVec;

use super::align_up;
use super::empty::{EmptySubobjects, Part};
use super::virtual_bases::{Anchor, VirtualBases};
use crate::name::Name;
use crate::program::{Abi, Class, ClassId, ClassProperties, Field, PrimaryBase, Program, RecordLayout, Type};

const POINTER_SIZE: u64 = 8;

pub(super) fn lay_out(program: &Program, class: &Class) -> RecordLayout {
    let mut virtual_bases = VirtualBases::of(program, class);
    let primary_base = choose_primary_base(program, class, &virtual_bases);
    if let Some(PrimaryBase { class, is_virtual: true }) = primary_base {
        virtual_bases.take_as_primary(class);
    }
    let mut builder = Builder::new(program, class, virtual_bases);
    let base_offsets = builder.place_non_virtual_bases(primary_base);
    let field_bit_offsets = class.fields.iter().map(|&field| builder.place_field(&program[field])).collect();
    let (non_virtual_size, non_virtual_align) = (builder.size, builder.align);
    builder.place_virtual_bases(primary_base);

    let is_empty = is_empty(program, class);
    let size = align_up(builder.size.max(u64::from(is_empty)), builder.align);
    let keeps_padding = class.is(ClassProperties::LAYOUT_POD) && !is_empty;
    let mut layout = RecordLayout {
        size,
        align: builder.align,
        data_size: if keeps_padding { size } else { builder.data_size() },
        non_virtual_size: if keeps_padding { size } else { non_virtual_size },
        non_virtual_align,
        is_empty,
        largest_empty_size: if is_empty { size } else { builder.empties.largest_size() },
        primary_base,
        field_bit_offsets,
        base_offsets,
        virtual_bases: builder.virtual_bases.in_construction_order(program, class),
        virtual_base_preorder: builder.virtual_bases.preorder().collect(),
        ..RecordLayout::default()
    };
    layout.locate_direct_virtual_bases(class);
    layout
}

/// The first dynamic non-virtual base; or else a nearly empty virtual base, if possible one that is not already
/// another base's primary base [ABI 2.4 I-2].
fn choose_primary_base(program: &Program, class: &Class, virtual_bases: &VirtualBases) -> Option<PrimaryBase> {
    let direct = class.bases.iter().find(|base| !base.is_virtual && program[base.class].is(ClassProperties::DYNAMIC));
    if let Some(base) = direct {
        return Some(PrimaryBase { class: base.class, is_virtual: false });
    }
    let nearly_empty = virtual_bases.preorder().filter(|&base| is_nearly_empty(program, base));
    let class = nearly_empty.min_by_key(|&base| virtual_bases.is_indirect_primary(base))?;
    Some(PrimaryBase { class, is_virtual: true })
}

pub(super) fn is_empty(program: &Program, class: &Class) -> bool {
    !class.is(ClassProperties::DYNAMIC)
        && !has_data(program, class)
        && class.bases.iter().all(|base| program.layout(base.class).is_empty)
}

/// Whether a class holds a vptr and, virtual bases aside, nothing else [ABI 1.1].
fn is_nearly_empty(program: &Program, class: ClassId) -> bool {
    let adds_nothing =
        |(base, offset)| offset == 0 && (program.layout(base).is_empty || is_nearly_empty(program, base));
    program[class].is(ClassProperties::DYNAMIC)
        && !has_data(program, &program[class])
        && program.non_virtual_bases(class).all(adds_nothing)
}

fn has_data(program: &Program, class: &Class) -> bool {
    let mut fields = class.fields.iter().map(|&field| &program[field]);
    fields.any(|field| field.bit_width != Some(0) && !overlapping_layout(program, field).is_some_and(|it| it.is_empty))
}

/// The layout of a `[[no_unique_address]]` member's class.
fn overlapping_layout<'a>(program: &'a Program, field: &Field) -> Option<&'a RecordLayout> {
    let may_overlap = field.has_no_unique_address && program.abi == Abi::Itanium;
    program.types.class(field.ty).filter(|_| may_overlap).map(|class| program.layout(class))
}

/// The `packed` attribute of a class passes over references, and members that are neither PODs nor packed.
fn can_be_packed(program: &Program, ty: Type) -> bool {
    let class = program.types.class(program.types.innermost_element(ty)).map(|class| &program[class]);
    !program.types.is_reference(ty)
        && class.is_none_or(|class| class.is(ClassProperties::LAYOUT_POD) || is_wholly_packed(program, class))
}

fn is_wholly_packed(program: &Program, class: &Class) -> bool {
    class.is(ClassProperties::PACKED) && class.fields.iter().all(|&field| can_be_packed(program, program[field].ty))
}

pub(super) struct Builder<'a> {
    program: &'a Program,
    class: &'a Class,
    virtual_bases: VirtualBases,
    empties: EmptySubobjects<'a>,
    /// Where the data ends, in bits. Empty subobjects may lie beyond.
    data_bits: u64,
    /// Under `ms_struct`, the unit that the last field left open, if that was a bit-field.
    open_unit: Option<OpenUnit>,
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Copy)]
struct OpenUnit {
    size: u64,
    free_bits: u64,
}

impl<'a> Builder<'a> {
    pub(super) fn new(program: &'a Program, class: &'a Class, virtual_bases: VirtualBases) -> Self {
        let empties = EmptySubobjects::new(program, class);
        let align = class.requested_align.unwrap_or(1);
        Builder { program, class, virtual_bases, empties, data_bits: 0, open_unit: None, size: 0, align }
    }

    fn data_size(&self) -> u64 {
        self.data_bits.div_ceil(8)
    }

    /// Where the next part may start, in bits.
    fn next_bit(&self) -> u64 {
        if self.class.is_union() { 0 } else { self.data_bits }
    }

    fn occupy_bits(&mut self, start: u64, width: u64) {
        self.data_bits = self.data_bits.max(start.saturating_add(width));
        self.size = self.size.max(self.data_size());
    }

    /// Applies `#pragma pack`, which overrules even an explicit alignment.
    fn capped(&self, align: u64) -> u64 {
        self.class.max_field_align.map_or(align, |limit| align.min(limit))
    }

    /// Places the vptr or the primary base, then the other non-virtual bases, and returns their offsets.
    fn place_non_virtual_bases(&mut self, primary: Option<PrimaryBase>) -> Vec<u64> {
        match primary {
            Some(PrimaryBase { class, is_virtual: true }) => self.place_base(Anchor::Virtual(class)),
            Some(PrimaryBase { class, is_virtual: false }) => self.place_base(Anchor::Direct(class)),
            None if self.class.is(ClassProperties::DYNAMIC) => self.place_vptr(),
            None => 0,
        };
        let offsets = self.class.bases.iter().map(|base| {
            let is_placed_elsewhere =
                base.is_virtual || primary == Some(PrimaryBase { class: base.class, is_virtual: false });
            if is_placed_elsewhere { 0 } else { self.place_base(Anchor::Direct(base.class)) }
        });
        offsets.collect()
    }

    fn place_vptr(&mut self) -> u64 {
        let is_packed = is_wholly_packed(self.program, self.class);
        self.align = self.align.max(self.capped(if is_packed { 1 } else { POINTER_SIZE }));
        self.occupy_bits(0, 8 * POINTER_SIZE);
        0
    }

    /// A base that is some subobject's primary base has its place already [ABI 2.4 III].
    fn place_virtual_bases(&mut self, primary: Option<PrimaryBase>) {
        self.data_bits = align_up(self.data_bits, 8);
        for class in self.virtual_bases.preorder().collect::<Vec<_>>() {
            if primary != Some(PrimaryBase { class, is_virtual: true })
                && !self.virtual_bases.is_indirect_primary(class)
            {
                self.place_base(Anchor::Virtual(class));
            }
        }
    }

    fn place_base(&mut self, anchor: Anchor) -> u64 {
        let layout = self.program.layout(anchor.class());
        let group = self.virtual_bases.group(anchor);
        let parts = group.iter().map(|&(member, offset)| (Part::Base(member.class()), offset));
        let parts: SmallVec<[_; 2]> = parts.collect();
        let offset = if layout.is_empty {
            self.place_empty(&parts, layout.size, layout.non_virtual_align)
        } else {
            self.place_data(&parts, layout.non_virtual_size, self.capped(layout.non_virtual_align))
        };
        self.virtual_bases.settle(&group, offset);
        offset
    }

    /// The first aligned offset from `start` at which no two empty subobjects of one type coincide [ABI 2.4 II-2].
    /// After a collision, g++ moves on by the part's own alignment even in a packed class.
    fn free_offset(&mut self, parts: &[(Part, u64)], start: u64, align: u64) -> u64 {
        let mut offset = align_up(start, align);
        while !self.class.is_union() && self.empties.collide(parts, offset) {
            offset = align_up(offset + parts[0].0.natural_align(self.program), align);
        }
        offset
    }

    fn place_data(&mut self, parts: &[(Part, u64)], size: u64, align: u64) -> u64 {
        let offset = self.free_offset(parts, self.next_bit().div_ceil(8), align);
        self.occupy_bits(offset.saturating_mul(8), size.saturating_mul(8));
        self.align = self.align.max(align);
        self.record(parts, offset);
        offset
    }

    /// The first part is the one that was placed. Any others are the virtual bases that share its address.
    fn record(&mut self, parts: &[(Part, u64)], offset: u64) {
        if let Some(&(part, _)) = parts.first() {
            self.empties.add(part, offset, self.data_bits / 8);
        }
    }

    /// Places something that holds no empty subobject.
    pub(super) fn append(&mut self, size: u64, align: u64) -> u64 {
        self.place_data(&[], size, self.capped(align))
    }

    /// An empty part tries offset 0 first, and adds nothing to the data [ABI 2.4 II-3]. Next, g++ tries the byte that
    /// a bit-field has only partly filled.
    fn place_empty(&mut self, parts: &[(Part, u64)], size: u64, align: u64) -> u64 {
        let offset =
            if self.empties.collide(parts, 0) { self.free_offset(parts, self.next_bit() / 8, align) } else { 0 };
        self.size = self.size.max(offset.saturating_add(size));
        self.align = self.align.max(align);
        self.record(parts, offset);
        offset
    }

    /// Returns the field's offset in bits.
    pub(super) fn place_field(&mut self, field: &Field) -> u64 {
        let is_packed =
            field.is_packed || (self.class.is(ClassProperties::PACKED) && can_be_packed(self.program, field.ty));
        let open_unit = self.open_unit.take();
        if let Some(width) = field.bit_width {
            return match self.class.is(ClassProperties::MICROSOFT_BIT_FIELDS) {
                true => self.place_microsoft_bit_field(field, width.into(), is_packed, open_unit),
                false => self.place_bit_field(field, width.into(), is_packed),
            };
        }
        let natural = if is_packed { 1 } else { self.program.align_of(field.ty) };
        let align = self.capped(natural.max(field.requested_align.unwrap_or(1)));
        let parts = [(Part::Member(field.ty), 0)];
        let offset = match overlapping_layout(self.program, field) {
            // g++ places it as it would an empty base, which no packing affects.
            Some(layout) if layout.is_empty => self.place_empty(&parts, layout.size, align.max(layout.align)),
            // Unlike the ABI, g++ lets the member's tail padding reach beyond a packed class.
            Some(layout) => self.place_data(&parts, layout.non_virtual_size.max(layout.data_size), align),
            None => self.place_data(&parts, self.program.size_of(field.ty), align),
        };
        offset.saturating_mul(8)
    }

    /// Neighbours share a unit only if their types have one size, and a unit is taken whole. A zero width counts only
    /// after another bit-field.
    fn place_microsoft_bit_field(&mut self, field: &Field, width: u64, is_packed: bool, open: Option<OpenUnit>) -> u64 {
        let (size, natural) = (self.program.size_of(field.ty), self.program.align_of(field.ty));
        let align = self.capped(if is_packed { 1 } else { natural }.max(field.requested_align.unwrap_or(1)));
        if self.class.is_union() {
            self.occupy_bits(0, width);
            self.align = self.align.max(if width > 0 { align } else { 1 });
            return 0;
        }
        if width == 0 {
            if open.is_some() {
                self.occupy_bits(align_up(self.data_bits, 8 * align), 0);
                self.align = self.align.max(self.capped(natural));
            }
            return self.data_bits;
        }
        self.align = self.align.max(align);
        let shared = open.filter(|unit| unit.size == size && unit.free_bits >= width);
        let free_bits = shared.map_or(width.max(8 * size), |unit| unit.free_bits);
        if shared.is_none() {
            self.occupy_bits(align_up(self.data_bits, 8 * align), free_bits);
        }
        self.open_unit = Some(OpenUnit { size, free_bits: free_bits - width });
        self.data_bits - free_bits
    }

    /// Unless it is packed, a bit-field lies within one aligned unit of its type [ABI 2.4 II-1, psABI 3.1.2].
    fn place_bit_field(&mut self, field: &Field, width: u64, is_packed: bool) -> u64 {
        let declared = self.program.size_of(field.ty);
        let is_oversized = width > 8 * declared;
        let unit = if is_oversized { 1 << (width / 8).min(16).ilog2() } else { declared };
        let natural = if is_oversized { unit } else { self.program.align_of(field.ty) };
        let align = if is_packed && self.class.max_field_align.is_none() { 1 } else { self.capped(natural) };
        let requested = field.requested_align.map(|align| self.capped(align));
        let mut start = requested.map_or(self.next_bit(), |align| align_up(self.next_bit(), 8 * align));
        let may_straddle = is_packed || self.class.max_field_align.is_some();
        if is_oversized {
            start = align_up(start, 8 * align);
        } else if width == 0 || (!may_straddle && start % (8 * natural) + width > 8 * unit) {
            start = align_up(start, 8 * natural);
        }
        self.occupy_bits(start, width);
        if field.name != Name::EMPTY || is_oversized {
            self.align = self.align.max(align).max(requested.unwrap_or(1));
        }
        start
    }
}
