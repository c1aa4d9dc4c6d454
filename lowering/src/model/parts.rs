//! The tree of an object's parts, with the cause of each gap between them.

use std::ops::Range;

use glassc_frontend::layout::library_extent;
use glassc_frontend::program::{Abi, ClassId, ClassProperties, FieldId, Hidden, PrimaryBase, Program};
use rustc_hash::{FxHashMap, FxHashSet};

use super::wording::{OWN_ADDRESS, field_declaration};
use super::{Base, Bits, Field, Part, PartKind, Target};

/// `targets` says where the pointer at each offset leads.
pub(super) fn of(program: &Program, class: ClassId, targets: &FxHashMap<u64, Target>) -> Vec<Part> {
    let layout = program.layout(class);
    let mut builder =
        Builder { program, complete: class, targets, nested: FxHashSet::default(), sharers: FxHashMap::default() };
    builder.find_sharers(class, &mut FxHashSet::default());
    let mut parts = builder.non_virtual_parts(class, 0);
    // A base comes before those that it may hold as its primary base.
    for &(base, offset) in layout.virtual_bases.iter().rev() {
        if !builder.nested.contains(&base) {
            parts.push(builder.base(base, offset, Role { is_virtual: true, is_primary: false }));
        }
    }
    let vtordisps =
        layout.foreign.iter().flat_map(|foreign| &foreign.hidden).filter(|(it, _)| matches!(it, Hidden::Vtordisp(_)));
    parts.extend(vtordisps.map(|&(hidden, offset)| builder.hidden(hidden, offset)));
    builder.padded(parts, 0, layout.size, || format!("the size is rounded up to {}", layout.align))
}

const DISTINCT_ADDRESSES: &str = "two subobjects of one type cannot share an address";

#[derive(Clone, Copy)]
struct Role {
    is_virtual: bool,
    is_primary: bool,
}

struct Builder<'a> {
    program: &'a Program,
    complete: ClassId,
    targets: &'a FxHashMap<u64, Target>,
    /// The virtual bases that are shown inside the class whose primary base they are.
    nested: FxHashSet<ClassId>,
    sharers: FxHashMap<ClassId, Vec<String>>,
}

impl Builder<'_> {
    fn find_sharers(&mut self, class: ClassId, seen: &mut FxHashSet<ClassId>) {
        for base in &self.program[class].bases {
            if base.is_virtual {
                self.sharers.entry(base.class).or_default().push(self.program.class_text(class));
            }
            if seen.insert(base.class) {
                self.find_sharers(base.class, seen);
            }
        }
    }

    fn non_virtual_parts(&mut self, class: ClassId, start: u64) -> Vec<Part> {
        let program = self.program;
        let layout = program.layout(class);
        if let Some((size, _)) = library_extent(program, &program[class]) {
            let kind = PartKind::Hidden { label: "the library's own members".to_owned(), target: None };
            return vec![Part { offset: start, size, kind, note: "as in a release build".to_owned() }];
        }
        let mut parts = Vec::new();
        match &layout.foreign {
            Some(foreign) => {
                let own = foreign.hidden.iter().filter(|(hidden, _)| !matches!(hidden, Hidden::Vtordisp(_)));
                parts.extend(own.map(|&(hidden, offset)| self.hidden(hidden, start + offset)));
            }
            None => parts.extend(self.itanium_start(class, start)),
        }
        for (base, offset) in program.non_virtual_bases(class) {
            let is_primary = layout.primary_base == Some(PrimaryBase { class: base, is_virtual: false });
            parts.push(self.base(base, start + offset, Role { is_virtual: false, is_primary }));
        }
        parts.extend(program[class].fields.iter().map(|&field| self.field(field, start)));
        parts
    }

    /// The vptr of a dynamic class, or the virtual base whose vptr it shares.
    fn itanium_start(&mut self, class: ClassId, offset: u64) -> Option<Part> {
        let program = self.program;
        match program.layout(class).primary_base {
            None => program[class].is(ClassProperties::DYNAMIC).then(|| self.hidden(Hidden::Vptr, offset)),
            Some(PrimaryBase { is_virtual: false, .. }) => None,
            Some(PrimaryBase { class: base, .. }) if program.virtual_base_offset(self.complete, base) == offset => {
                self.nested.insert(base);
                Some(self.base(base, offset, Role { is_virtual: true, is_primary: true }))
            }
            Some(PrimaryBase { class: base, .. }) => {
                let note = format!("its primary base {} lies elsewhere in this object", program.class_text(base));
                Some(Part { note, ..self.hidden(Hidden::Vptr, offset) })
            }
        }
    }

    fn hidden(&self, hidden: Hidden, offset: u64) -> Part {
        let program = self.program;
        let mut target = self.targets.get(&offset).copied();
        let (mut size, mut note) = (program.abi.pointer_size(), String::new());
        let label = match hidden {
            Hidden::Vptr => "vptr".to_owned(),
            Hidden::Vfptr => "vfptr".to_owned(),
            Hidden::Vbptr => "vbptr".to_owned(),
            Hidden::BasePointer(base) => {
                target = Some(Target::Offset(program.virtual_base_offset(self.complete, base)));
                format!("pointer to {}", program.class_text(base))
            }
            Hidden::Vtordisp(base) => {
                (size, note) = (4, format!("corrects calls through {} during construction", program.class_text(base)));
                "vtordisp".to_owned()
            }
        };
        Part { offset, size, kind: PartKind::Hidden { label, target }, note }
    }

    fn base(&mut self, class: ClassId, offset: u64, Role { is_virtual, is_primary }: Role) -> Part {
        let program = self.program;
        let layout = program.layout(class);
        let name = program.class_text(class);
        let size = if layout.is_empty && program.abi == Abi::Itanium { 0 } else { layout.non_virtual_size };
        let parts = self.non_virtual_parts(class, offset);
        let parts = self.padded(parts, offset, offset + size, || match program.abi {
            Abi::Itanium if program[class].is(ClassProperties::LAYOUT_POD) => {
                format!("{name} is a POD, so its tail padding is not reused")
            }
            Abi::Itanium => DISTINCT_ADDRESSES.to_owned(),
            _ => format!("{name} keeps its tail padding"),
        });
        let shared_by = self.sharers.get(&class).filter(|_| is_virtual).cloned().unwrap_or_default();
        let base = Base { class, name, is_virtual, is_primary, is_empty: layout.is_empty, shared_by, parts };
        Part { offset, size, kind: PartKind::Base(base), note: String::new() }
    }

    fn field(&self, id: FieldId, start: u64) -> Part {
        let program = self.program;
        let field = &program[id];
        let first_bit = program.field_bit_offset(id);
        let bits = field.bit_width.map(|width| Bits { offset: (first_bit % 8) as u32, width });
        let overlapping =
            program.types.class(field.ty).filter(|_| field.has_no_unique_address && program.abi == Abi::Itanium);
        let recorded =
            program.layout(field.class).foreign.as_ref().and_then(|it| it.field_sizes.get(field.index as usize));
        let size = match (bits, overlapping) {
            (Some(bits), _) => u64::from(bits.offset + bits.width).div_ceil(8),
            (None, Some(class)) => program.layout(class).data_size,
            (None, None) => recorded.copied().unwrap_or_else(|| program.size_of(field.ty)),
        };
        let name = program.names.text(field.name).to_owned();
        let kind = PartKind::Field(Field { id: Some(id), name, declaration: field_declaration(program, id), bits });
        Part { offset: start + first_bit / 8, size, kind, note: String::new() }
    }

    /// Sorts the parts, and fills what they leave of `start..end`.
    fn padded(&self, mut parts: Vec<Part>, start: u64, end: u64, tail_cause: impl FnOnce() -> String) -> Vec<Part> {
        parts.sort_by_key(|part| (part.offset, part.size > 0 && !is_bit_field(part)));
        let padding = |offset, end: u64, note| Part { offset, size: end - offset, kind: PartKind::Padding, note };
        let mut filled: Vec<Part> = Vec::new();
        let (mut cursor, mut open_tail) = (start, None);
        for mut part in parts {
            if part.offset > cursor {
                filled.push(padding(cursor, part.offset, self.gap_cause(start..cursor, filled.last(), &part)));
            }
            if let Some((name, _)) = open_tail.as_ref().filter(|(_, end)| part.size > 0 && part.offset < *end) {
                part.note = format!("in the tail padding of {name}");
            }
            cursor = cursor.max(part.offset + part.size);
            open_tail = self.open_tail(&part).or(open_tail);
            filled.push(part);
        }
        if cursor < end {
            let is_needed_for_address =
                cursor == start || filled.last().is_some_and(|last| last.size == 0 && last.offset + 1 == end);
            let cause = if is_needed_for_address { OWN_ADDRESS.to_owned() } else { tail_cause() };
            filled.push(padding(cursor, end, cause));
        }
        filled
    }

    /// The name of a base that left tail padding to what follows it, and where that padding ends.
    fn open_tail(&self, part: &Part) -> Option<(String, u64)> {
        let PartKind::Base(base) = &part.kind else { return None };
        let rounded = part.size.next_multiple_of(self.program.layout(base.class).non_virtual_align);
        (rounded > part.size).then(|| (base.name.clone(), part.offset + rounded))
    }

    /// Why `next` does not follow straight on the bytes of its class that are `used`.
    fn gap_cause(&self, used: Range<u64>, previous: Option<&Part>, next: &Part) -> String {
        let program = self.program;
        let (name, align) = match &next.kind {
            PartKind::Base(base) => (base.name.as_str(), program.layout(base.class).non_virtual_align),
            PartKind::Field(field @ Field { id: Some(id), .. }) => {
                let declared = &program[*id];
                let align = program.align_of(declared.ty).max(declared.requested_align.unwrap_or(1));
                let name = if field.name.is_empty() { &field.declaration } else { &field.name };
                (name.as_str(), program[declared.class].max_field_align.map_or(align, |limit| limit.min(align)))
            }
            PartKind::Hidden { label, .. } => (label.as_str(), next.size),
            PartKind::Field(_) | PartKind::Padding => ("", 1),
        };
        let is_microsoft = program.abi.is_microsoft();
        match previous.map(|part| &part.kind) {
            Some(PartKind::Field(field)) if is_microsoft && field.bits.is_some() => {
                "a bit-field takes a whole unit of its type".into()
            }
            _ if is_bit_field(next) && next.size > 0 && !is_microsoft => {
                format!("{name} must lie within one unit of {align} bytes")
            }
            _ if used.start + (used.end - used.start).next_multiple_of(align) >= next.offset => {
                format!("{name} must start at a multiple of {align}")
            }
            _ if !is_microsoft => DISTINCT_ADDRESSES.into(),
            Some(PartKind::Hidden { label, .. }) => {
                format!("the {label} moves the rest back by a multiple of its alignment")
            }
            _ if matches!(next.kind, PartKind::Base(_)) && previous.is_some_and(|it| it.size == 0) => {
                "empty bases are kept apart".into()
            }
            _ => format!("{name} starts after all that comes before it has been aligned"),
        }
    }
}

fn is_bit_field(part: &Part) -> bool {
    matches!(part.kind, PartKind::Field(Field { bits: Some(_), .. }))
}
