//! The object model of *Inside the C++ Object Model*.

use super::align_up;
use super::itanium::{self, Builder};
use super::virtual_bases::{VirtualBases, construction_order};
use crate::program::{Class, ForeignLayout, FunctionProperties, Hidden, PrimaryBase, Program, RecordLayout};

const POINTER_SIZE: u64 = 4;

/// Cfront's: the bases, the fields, a pointer to each virtual base, the vptr, and then the virtual bases. Every base
/// keeps its padding, and an empty one its byte.
pub(super) fn cfront(program: &Program, class: &Class) -> RecordLayout {
    let mut builder = Builder::new(program, class, VirtualBases::default());
    let place_base = |builder: &mut Builder, base| {
        let layout = program.layout(base);
        builder.append(layout.non_virtual_size, layout.non_virtual_align)
    };
    let non_virtual = || class.bases.iter().filter(|base| !base.is_virtual).map(|base| base.class);
    let base_offsets =
        class.bases.iter().map(|base| if base.is_virtual { 0 } else { place_base(&mut builder, base.class) }).collect();
    let field_bit_offsets = class.fields.iter().map(|&field| builder.place_field(&program[field])).collect();

    let primary = non_virtual().find(|&base| has_vptr(program.layout(base)));
    let unreached =
        construction_order(program, class).filter(|&base| !non_virtual().any(|it| program.has_virtual_base(it, base)));
    let needs_vptr =
        primary.is_none() && class.methods.iter().any(|&method| program[method].is(FunctionProperties::VIRTUAL));
    let hidden = unreached.map(Hidden::BasePointer).chain(needs_vptr.then_some(Hidden::Vptr));
    let hidden = hidden.map(|pointer| (pointer, builder.append(POINTER_SIZE, POINTER_SIZE))).collect();

    let non_virtual_align = builder.align;
    let non_virtual_size = align_up(builder.size.max(1), non_virtual_align);
    builder.append(non_virtual_size - builder.size, 1);
    let virtual_bases = construction_order(program, class).map(|base| (base, place_base(&mut builder, base))).collect();
    let size = align_up(builder.size, builder.align);
    let mut layout = RecordLayout {
        size,
        align: builder.align,
        data_size: size,
        non_virtual_size,
        non_virtual_align,
        primary_base: primary.map(|class| PrimaryBase { class, is_virtual: false }),
        field_bit_offsets,
        base_offsets,
        virtual_bases,
        ..common(program, class, hidden)
    };
    layout.locate_direct_virtual_bases(class);
    layout
}

fn has_vptr(layout: &RecordLayout) -> bool {
    layout.primary_base.is_some() || layout.hidden_offset(Hidden::Vptr).is_some()
}

fn common(program: &Program, class: &Class, hidden: Vec<(Hidden, u64)>) -> RecordLayout {
    RecordLayout {
        is_empty: itanium::is_empty(program, class),
        virtual_base_preorder: VirtualBases::of(program, class).preorder().collect(),
        foreign: Some(Box::new(ForeignLayout { hidden, ..ForeignLayout::default() })),
        ..RecordLayout::default()
    }
}
