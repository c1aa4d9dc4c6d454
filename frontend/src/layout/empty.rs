//! The limit of the empty-base optimisation: two subobjects of one type never share an address [intro.object].

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::program::{Class, ClassId, ClassProperties, Program, RecordLayout, Type};

/// Something to be placed in a class.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Without its virtual bases.
    Base(ClassId),
    Member(Type),
}

impl Part {
    pub(super) fn natural_align(self, program: &Program) -> u64 {
        match self {
            Part::Base(class) => program.layout(class).non_virtual_align,
            Part::Member(ty) => program.align_of(ty),
        }
    }
}

/// The empty subobjects that have been placed in a class.
pub(super) struct EmptySubobjects<'a> {
    program: &'a Program,
    largest_size: u64,
    /// Parts whose subobjects nothing has asked about yet, with their offsets. Most are never walked.
    pending: Vec<(Part, u64)>,
    data_size: u64,
    placed: FxHashSet<(ClassId, u64)>,
    /// Just past the last offset in `placed`.
    end: u64,
}

impl<'a> EmptySubobjects<'a> {
    pub(super) fn new(program: &'a Program, class: &Class) -> Self {
        let bases = class.bases.iter().map(|base| Part::Base(base.class));
        let members = class.fields.iter().map(|&field| Part::Member(program[field].ty));
        let largest_size = bases.chain(members).map(|part| largest_empty_size(program, part)).max().unwrap_or(0);
        EmptySubobjects {
            program,
            largest_size,
            pending: Vec::new(),
            data_size: 0,
            placed: FxHashSet::default(),
            end: 0,
        }
    }

    pub(super) fn largest_size(&self) -> u64 {
        self.largest_size
    }

    /// Records a part that was placed, and where the class's data now ends. g++ takes a base to hold the virtual
    /// primary bases that it holds as a complete object, even those that it has lost here.
    pub(super) fn add(&mut self, part: Part, offset: u64, data_size: u64) {
        let program = self.program;
        self.data_size = data_size;
        if largest_empty_size(program, part) == 0 {
            return;
        }
        self.pending.push((part, offset));
        if let Part::Base(class) = part {
            let layout = program.layout(class);
            let is_primary = |&&(base, at): &&(ClassId, u64)| {
                at < layout.non_virtual_size && program[base].is(ClassProperties::DYNAMIC)
            };
            let primaries = layout.virtual_bases.iter().filter(is_primary);
            self.pending.extend(primaries.map(|&(base, at)| (Part::Base(base), offset.saturating_add(at))));
        }
    }

    /// Whether placing the parts, relative to `offset`, would put two empty objects of one type at one address.
    pub(super) fn collide(&mut self, parts: &[(Part, u64)], offset: u64) -> bool {
        if parts.iter().all(|&(part, _)| largest_empty_size(self.program, part) == 0) {
            return false;
        }
        self.record_pending();
        let mut walk =
            Walk { program: self.program, window: 0..self.end, visit: |class, at| self.placed.contains(&(class, at)) };
        parts.iter().any(|&(part, relative)| walk.part(part, offset.saturating_add(relative)))
    }

    /// A later part is either empty and at offset 0, or starts after the data. What lies between cannot meet it.
    /// Like g++, this overlooks an empty virtual base in the tail padding of a `[[no_unique_address]]` member.
    fn record_pending(&mut self) {
        for (part, offset) in self.pending.drain(..) {
            let end = if layout(self.program, part).is_some_and(|layout| layout.is_empty) { u64::MAX } else { 0 };
            for window in [0..self.largest_size, self.data_size.max(self.largest_size)..end] {
                let visit = |class, at: u64| {
                    self.placed.insert((class, at));
                    self.end = self.end.max(at + 1);
                    false
                };
                Walk { program: self.program, window, visit }.part(part, offset);
            }
        }
    }
}

fn largest_empty_size(program: &Program, part: Part) -> u64 {
    layout(program, part).map_or(0, |layout| layout.largest_empty_size)
}

/// Of a part's class, or of its elements' class.
fn layout(program: &Program, part: Part) -> Option<&RecordLayout> {
    let class = match part {
        Part::Base(class) => Some(class),
        Part::Member(ty) => program.types.class(program.types.innermost_element(ty)),
    };
    class.map(|class| program.layout(class))
}

/// Visits the empty subobjects whose offsets lie in a window, until `visit` returns true.
struct Walk<'a, F> {
    program: &'a Program,
    window: Range<u64>,
    visit: F,
}

impl<F: FnMut(ClassId, u64) -> bool> Walk<'_, F> {
    fn part(&mut self, part: Part, offset: u64) -> bool {
        if offset >= self.window.end || largest_empty_size(self.program, part) == 0 {
            return false;
        }
        match part {
            Part::Base(class) => self.base(class, offset),
            Part::Member(ty) => self.member(ty, offset),
        }
    }

    fn base(&mut self, class: ClassId, offset: u64) -> bool {
        let program = self.program;
        let layout = program.layout(class);
        if offset.saturating_add(layout.size) <= self.window.start {
            return false;
        }
        let bases = program.non_virtual_bases(class).map(|(base, at)| (Part::Base(base), at));
        let fields = program[class].fields.iter().zip(&layout.field_bit_offsets);
        let mut parts = bases.chain(fields.map(|(&field, bits)| (Part::Member(program[field].ty), bits / 8)));
        (layout.is_empty && self.window.contains(&offset) && (self.visit)(class, offset))
            || parts.any(|(part, at)| self.part(part, offset.saturating_add(at)))
    }

    /// A complete object, or an array of them.
    fn member(&mut self, ty: Type, offset: u64) -> bool {
        let program = self.program;
        let Some(class) = program.types.class(program.types.innermost_element(ty)) else { return false };
        let layout = program.layout(class);
        let stride = layout.size.max(1);
        let first = self.window.start.saturating_sub(offset) / stride;
        let count = (program.size_of(ty) / stride).min((self.window.end - offset).div_ceil(stride));
        (first..count).map(|index| offset + index * stride).any(|element| {
            self.base(class, element)
                || layout
                    .virtual_bases
                    .iter()
                    .any(|&(base, at)| self.part(Part::Base(base), element.saturating_add(at)))
        })
    }
}
