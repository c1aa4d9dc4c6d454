//! The layout of a class by Microsoft's compiler. It has no public specification: the rules are tested against clang.
//!
//! Bases with a vfptr come first, then the other bases, the vbptr, the fields and the virtual bases. A new vfptr
//! pushes all of them back. Tail padding is never reused.

use rustc_hash::FxHashSet;

use super::overriders::introducers;
use super::virtual_bases::{VirtualBases, construction_order};
use super::{align_up, itanium};
use crate::program::{
    Abi, Class, ClassId, ClassProperties, Field, ForeignLayout, FunctionId, FunctionName, FunctionProperties, Hidden,
    PrimaryBase, Program, RecordLayout,
};

const VTORDISP_SIZE: u64 = 4;

pub(super) fn lay_out(program: &Program, class: &Class) -> RecordLayout {
    let mut builder = Builder::new(program, class);
    let vbptr_site = builder.place_non_virtual_bases();
    class.fields.iter().for_each(|&field| builder.place_field(&program[field]));
    builder.insert_pointers(vbptr_site);
    builder.layout.size = align_up(builder.layout.size, builder.capped(builder.layout.align));
    builder.layout.non_virtual_size = builder.layout.size;
    builder.foreign.required_align = builder.foreign.required_align.max(class.requested_align.unwrap_or(0));
    builder.place_virtual_bases();
    builder.finish()
}

/// Whether a class starts with a vfptr, to whose table a derived class can add.
fn starts_with_vfptr(layout: &RecordLayout) -> bool {
    layout.primary_base.is_some() || layout.hidden_offset(Hidden::Vfptr).is_some()
}

struct Builder<'a> {
    program: &'a Program,
    class: &'a Class,
    layout: RecordLayout,
    foreign: ForeignLayout,
    max_align: Option<u64>,
    /// Whether the base that was placed last ends with an empty object.
    follows_empty: bool,
    /// The size of the open bit-field unit, and how many of its bits are free.
    unit: Option<(u64, u64)>,
}

impl<'a> Builder<'a> {
    fn new(program: &'a Program, class: &'a Class) -> Self {
        let packing = class.max_field_align.filter(|&limit| limit <= program.abi.pointer_size());
        Builder {
            program,
            class,
            layout: RecordLayout { align: 1, base_offsets: vec![0; class.bases.len()], ..RecordLayout::default() },
            // With no required alignment, the 32-bit compiler does not round the size after the virtual bases.
            foreign: ForeignLayout {
                required_align: u64::from(program.abi == Abi::MsvcX64),
                ..ForeignLayout::default()
            },
            max_align: if class.is(ClassProperties::PACKED) { Some(1) } else { packing },
            follows_empty: false,
            unit: None,
        }
    }

    fn capped(&self, align: u64) -> u64 {
        self.max_align.map_or(align, |limit| align.min(limit))
    }

    fn append(&mut self, size: u64, align: u64) -> u64 {
        let offset = if self.class.is_union() { 0 } else { align_up(self.layout.size, align) };
        self.layout.size = self.layout.size.max(offset.saturating_add(size));
        offset
    }

    /// Returns where the base that is declared last ends: a new vbptr goes there.
    fn place_non_virtual_bases(&mut self) -> u64 {
        let program = self.program;
        let mut order: Vec<_> = self.class.bases.iter().enumerate().filter(|(_, base)| !base.is_virtual).collect();
        let last = order.last().copied();
        order.sort_by_key(|(_, base)| !starts_with_vfptr(program.layout(base.class)));
        if let Some((_, first)) = order.first() {
            let layout = program.layout(first.class);
            self.foreign.starts_with_empty = layout.foreign().starts_with_empty;
            self.layout.primary_base =
                starts_with_vfptr(layout).then_some(PrimaryBase { class: first.class, is_virtual: false });
        }
        for (index, base) in order {
            self.layout.size = self.layout.size.saturating_add(self.would_touch_empty(base.class).into());
            self.layout.base_offsets[index] = self.place_base(base.class);
        }
        last.map_or(0, |(index, base)| {
            self.layout.base_offsets[index].saturating_add(program.layout(base.class).non_virtual_size)
        })
    }

    /// Two bases that meet in empty objects are kept apart, whatever their types.
    fn would_touch_empty(&self, base: ClassId) -> bool {
        self.follows_empty && self.program.layout(base).foreign().starts_with_empty
    }

    fn place_base(&mut self, base: ClassId) -> u64 {
        let layout = self.program.layout(base);
        let ForeignLayout { required_align, ends_with_empty, .. } = *layout.foreign();
        let align = self.capped(layout.align);
        self.layout.align = self.layout.align.max(align);
        self.foreign.required_align = self.foreign.required_align.max(required_align);
        self.foreign.ends_with_empty = ends_with_empty;
        self.follows_empty = ends_with_empty;
        self.append(layout.non_virtual_size, align.max(required_align))
    }

    fn place_field(&mut self, field: &Field) {
        let program = self.program;
        let mut required = field.requested_align.unwrap_or(0);
        if let Some(class) = program.types.class(program.types.innermost_element(field.ty)) {
            let layout = program.layout(class);
            let declared = program[class].requested_align.map_or(0, |_| layout.align);
            required = required.max(layout.foreign().required_align).max(declared);
            self.foreign.ends_with_empty = layout.foreign().ends_with_empty;
        }
        let size = program.size_of(field.ty);
        let align = if field.is_packed { 1 } else { self.capped(program.align_of(field.ty)) }.max(required);
        let bits = match field.bit_width {
            Some(width) => self.place_bit_field(u64::from(width).min(8 * size), size, align),
            None => {
                self.unit = None;
                self.foreign.required_align = self.foreign.required_align.max(required);
                self.layout.align = self.layout.align.max(align);
                self.append(size, align).saturating_mul(8)
            }
        };
        self.layout.field_bit_offsets.push(bits);
        self.foreign.field_sizes.push(size);
    }

    /// Bit-fields share a unit only if their types have one size. A zero width counts only after another bit-field.
    fn place_bit_field(&mut self, width: u64, size: u64, align: u64) -> u64 {
        let is_union = self.class.is_union();
        match self.unit.take() {
            None if width == 0 => self.append(0, 1).saturating_mul(8),
            Some((unit, free)) if !is_union && unit == size && (1..=free).contains(&width) => {
                self.unit = Some((unit, free - width));
                self.layout.size.saturating_mul(8) - free
            }
            _ => {
                self.unit = (width > 0).then_some((size, 8 * size - width));
                self.layout.align = self.layout.align.max(if is_union { 1 } else { align });
                self.append(if width == 0 && !is_union { 0 } else { size }, align).saturating_mul(8)
            }
        }
    }

    fn insert_pointers(&mut self, vbptr_site: u64) {
        let program = self.program;
        let (size, bases) = (program.abi.pointer_size(), &self.class.bases);
        let align = self.capped(size);
        let inherits_vbptr = bases.iter().any(|base| !base.is_virtual && program.has_virtual_bases(base.class));
        if !inherits_vbptr && bases.iter().any(|base| base.is_virtual) {
            let offset = align_up(vbptr_site, align);
            self.make_room(vbptr_site, offset.saturating_add(size) - vbptr_site);
            self.foreign.hidden.push((Hidden::Vbptr, offset));
        }
        let is_new = |&function: &FunctionId| {
            program[function].is(FunctionProperties::VIRTUAL) && program[function].overrides.is_empty()
        };
        if self.layout.primary_base.is_none() && self.class.methods.iter().any(is_new) {
            self.make_room(0, size);
            self.foreign.hidden.push((Hidden::Vfptr, 0));
        }
        if !self.foreign.hidden.is_empty() {
            self.layout.align = self.layout.align.max(align);
        }
    }

    /// Moves the fields, and all else from `site` on, back by a multiple of the alignment so far.
    fn make_room(&mut self, site: u64, size: u64) {
        let shift = align_up(size, self.layout.align.max(self.foreign.required_align));
        let bases = self.layout.base_offsets.iter_mut().filter(|offset| **offset >= site);
        let hidden = self.foreign.hidden.iter_mut().map(|(_, offset)| offset);
        bases.chain(hidden).chain([&mut self.layout.size]).for_each(|offset| *offset = offset.saturating_add(shift));
        self.layout.field_bit_offsets.iter_mut().for_each(|bits| *bits = bits.saturating_add(8 * shift));
    }

    fn place_virtual_bases(&mut self) {
        let program = self.program;
        let order: Vec<_> = construction_order(program, self.class).collect();
        let required = order.iter().map(|&base| program.layout(base).foreign().required_align);
        self.foreign.required_align = required.fold(self.foreign.required_align, u64::max);
        let vtordisp_align = self.capped(VTORDISP_SIZE).max(self.foreign.required_align);
        let introducers = self.overridden_introducers();
        self.follows_empty = false;
        for base in order {
            let has_vtordisp = self.inherits_vtordisp(base) || contains_any(program, base, &introducers);
            if has_vtordisp || self.would_touch_empty(base) {
                self.append(VTORDISP_SIZE, vtordisp_align);
                self.layout.align = self.layout.align.max(vtordisp_align);
            }
            let offset = self.place_base(base);
            self.layout.virtual_bases.push((base, offset));
            self.foreign.hidden.extend(has_vtordisp.then(|| (Hidden::Vtordisp(base), offset - VTORDISP_SIZE)));
        }
    }

    fn inherits_vtordisp(&self, base: ClassId) -> bool {
        self.class
            .bases
            .iter()
            .any(|direct| self.program.layout(direct.class).hidden_offset(Hidden::Vtordisp(base)).is_some())
    }

    /// A constructor or destructor may call an overrider through a virtual base that a derived class has moved. So
    /// a class that declares one keeps a displacement before each base that introduces a function it overrides.
    fn overridden_introducers(&self) -> FxHashSet<ClassId> {
        let program = self.program;
        let methods = self.class.methods.iter().map(|&method| &program[method]);
        let is_structor = |name| matches!(name, FunctionName::Constructor | FunctionName::Destructor);
        if !methods.clone().any(|method| is_structor(method.name) && !method.is(FunctionProperties::IMPLICIT)) {
            return FxHashSet::default();
        }
        let overriders = methods.filter(|method| !is_structor(method.name) && !method.is(FunctionProperties::PURE));
        introducers(program, overriders.flat_map(|method| method.overrides.iter().copied()))
    }

    fn finish(mut self) -> RecordLayout {
        let required = self.foreign.required_align;
        if required > 0 {
            self.layout.align = self.layout.align.max(required);
            self.layout.size = align_up(self.layout.size, self.capped(self.layout.align).max(required));
        }
        self.layout.data_size = self.layout.size;
        if self.layout.size == 0 {
            (self.foreign.starts_with_empty, self.foreign.ends_with_empty) = (true, true);
            self.layout.size = if required > 0 { self.layout.align } else { 1 };
        }
        let mut layout = self.layout;
        layout.non_virtual_align = layout.align;
        layout.is_empty = itanium::is_empty(self.program, self.class);
        layout.virtual_base_preorder = VirtualBases::of(self.program, self.class).preorder().collect();
        layout.locate_direct_virtual_bases(self.class);
        RecordLayout { foreign: Some(Box::new(self.foreign)), ..layout }
    }
}

/// Whether a class, or one of its non-virtual bases, is among `classes`.
fn contains_any(program: &Program, class: ClassId, classes: &FxHashSet<ClassId>) -> bool {
    !classes.is_empty()
        && (classes.contains(&class)
            || program.non_virtual_bases(class).any(|(base, _)| contains_any(program, base, classes)))
}
