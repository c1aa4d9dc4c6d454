//! Classes as C structs: bases and the vptr become fields.
//!
//! ```text
//! struct Motor : virtual Part { int rpm; };    struct Motor { const union slot *vptr; int rpm; struct Part Part; };
//! ```

use cranelift_entity::{EntityRef, SecondaryMap};
use glassc_frontend::name::Name;
use glassc_frontend::program::{self as cpp, ClassId, ClassProperties};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Unit;
use crate::ir::{BitRange, Field, FieldRole, Oddities, Origin, Record, RecordId, RecordKind, Span, Type, TypeId};

/// A direct part of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// Only a class that shares its vptr with no non-virtual base has this part.
    Vptr,
    Base(ClassId),
    VirtualBase(ClassId),
    Field(cpp::FieldId),
}

#[derive(Default)]
pub(super) struct Records {
    of_class: FxHashMap<ClassId, RecordId>,
    has_fields: SecondaryMap<RecordId, bool>,
    parts: FxHashMap<(ClassId, Part), u32>,
    /// The records that stand for no class, by name.
    pub support: FxHashMap<String, TypeId>,
}

impl Unit<'_> {
    /// The record of a class. Its fields follow when they are needed, which keeps this from recursing.
    pub fn record(&mut self, class: ClassId) -> RecordId {
        if let Some(&record) = self.records.of_class.get(&class) {
            return record;
        }
        let definition = &self.program[class];
        let (size, align) = definition.layout.as_ref().map_or((0, 1), |layout| (layout.size, layout.align));
        let origin = self.origin(definition.span);
        let record = self.module.types.records.push(Record {
            kind: RecordKind::Plain,
            name: String::new(),
            title: String::new(),
            is_union: definition.is_union(),
            complete: definition.is_complete(),
            size,
            align,
            fields: Vec::new(),
            oddities: oddities(self.program, definition),
            origin,
            span: definition.span,
        });
        self.module.links.records[record] = Some(class);
        self.records.of_class.insert(class, record);
        record
    }

    /// The index of a part among the fields of the class's record.
    pub fn part_index(&mut self, class: ClassId, part: Part) -> u32 {
        self.fill_record(class);
        self.records.parts[&(class, part)]
    }

    pub(super) fn complete_records(&mut self) {
        let mut next = 0;
        while next < self.module.types.records.len() {
            if let Some(class) = self.module.links.records[RecordId::new(next)] {
                self.fill_record(class);
            }
            next += 1;
        }
    }

    fn fill_record(&mut self, class: ClassId) {
        let record = self.record(class);
        if std::mem::replace(&mut self.records.has_fields[record], true) || !self.program[class].is_complete() {
            return;
        }
        let mut parts = self.parts_of(class);
        parts.sort_by_key(|(_, field)| field.offset);
        if !self.program[class].is_union() {
            remove_overlaps(&mut parts);
        }
        if self.options.readable_names {
            self.name_parts(class, &mut parts);
        }
        for (index, (part, field)) in (0..).zip(parts) {
            self.records.parts.insert((class, part), index);
            self.module.types.records[record].fields.push(field);
        }
    }

    fn parts_of(&mut self, class: ClassId) -> Vec<(Part, Field)> {
        let (definition, layout) = (&self.program[class], self.program.layout(class));
        let mut parts = Vec::new();
        if definition.is(ClassProperties::DYNAMIC) && self.vptr_holder(class).is_none() {
            parts.push((Part::Vptr, plain_field(self.vptr_type(), 0, 8, FieldRole::Vptr)));
        }
        for (base, offset) in self.program.non_virtual_bases(class) {
            parts.push((Part::Base(base), self.base_field(base, offset, FieldRole::Base)));
        }
        for (&field, &bit_offset) in definition.fields.iter().zip(&layout.field_bit_offsets) {
            if self.program[field].bit_width != Some(0) {
                parts.push((Part::Field(field), self.member_field(&self.program[field], bit_offset)));
            }
        }
        for &(base, offset) in &layout.virtual_bases {
            parts.push((Part::VirtualBase(base), self.base_field(base, offset, FieldRole::VirtualBase)));
        }
        parts
    }

    /// The non-virtual base whose vptr the class shares.
    pub fn vptr_holder(&self, class: ClassId) -> Option<ClassId> {
        self.program.layout(class).primary_base.as_ref().filter(|base| !base.is_virtual).map(|base| base.class)
    }

    fn base_field(&mut self, base: ClassId, offset: u64, role: FieldRole) -> Field {
        let layout = self.program.layout(base);
        let size = if layout.is_empty { 0 } else { layout.non_virtual_size };
        plain_field(self.ty(self.program[base].ty), offset, size, role)
    }

    fn member_field(&mut self, member: &cpp::Field, bit_offset: u64) -> Field {
        let overlapping = self.program.types.class(member.ty).filter(|_| member.has_no_unique_address);
        let size =
            overlapping.map_or_else(|| self.program.size_of(member.ty), |class| self.program.layout(class).data_size);
        let mut field = plain_field(self.ty(member.ty), bit_offset / 8, size, FieldRole::Member);
        field.span = member.span;
        if self.program[member.class].closure.is_some() {
            field.note =
                if self.program.types.is_reference(member.ty) { "captured by reference" } else { "captured by value" };
        }
        if let Some(width) = member.bit_width {
            // The bits beyond those of the type are padding [class.bit].
            let bits = BitRange { start: (bit_offset % 8) as u32, width: width.min(8 * size as u32) };
            field.size = u64::from(bits.start + bits.width).div_ceil(8);
            field.bits = Some(bits);
        }
        field
    }

    /// Members keep their names, and the other parts make way for them.
    fn name_parts(&self, class: ClassId, parts: &mut [(Part, Field)]) {
        let hides_marks = self.options.is_for_view && self.program[class].span.is_system();
        let mut taken = FxHashSet::default();
        for members_turn in [true, false] {
            for (part, field) in parts.iter_mut().filter(|(part, _)| matches!(part, Part::Field(_)) == members_turn) {
                let name = match *part {
                    Part::Vptr => "vptr",
                    Part::Base(base) | Part::VirtualBase(base) => self.program.names.text(self.program[base].name),
                    Part::Field(member) => self.program.names.text(self.program[member].name),
                };
                let name = if hides_marks { super::identifiers::plain(name) } else { name };
                field.name = super::names::unique(if name.is_empty() { "unnamed" } else { name }, &mut taken);
            }
        }
    }

    /// A record that the ABI defines, with each member at its natural alignment.
    pub(super) fn support_record(&mut self, name: &str, key: cpp::ClassKey, members: &[(&str, TypeId)]) -> TypeId {
        if let Some(&ty) = self.records.support.get(name) {
            return ty;
        }
        let is_union = key == cpp::ClassKey::Union;
        let mut end = 0_u64;
        let mut fields = Vec::new();
        for &(name, ty) in members {
            let size = self.module.types.size(ty);
            let offset = if is_union { 0 } else { end.next_multiple_of(size) };
            end = offset + size;
            fields.push(Field { name: name.to_owned(), ..plain_field(ty, offset, size, FieldRole::Member) });
        }
        let record = self.module.types.records.push(Record {
            name: name.to_owned(),
            title: name.to_owned(),
            is_union,
            complete: true,
            kind: RecordKind::Plain,
            size: end.next_multiple_of(8),
            align: 8,
            fields,
            oddities: Oddities::default(),
            origin: Origin::Library,
            span: Span::default(),
        });
        let ty = self.module.types.intern(Type::Record(record));
        self.records.support.insert(name.to_owned(), ty);
        ty
    }
}

fn oddities(program: &cpp::Program, class: &cpp::Class) -> Oddities {
    let fields = || class.fields.iter().map(|&field| &program[field]);
    Oddities {
        has_zero_width_bit_field: fields().any(|field| field.bit_width == Some(0)),
        has_only_unnamed_bit_fields: fields().all(|field| field.bit_width.is_none() || field.name == Name::EMPTY),
        ends_in_flexible_array: fields().next_back().is_some_and(|last| program.types.is_unbounded_array(last.ty)),
    }
}

fn plain_field(ty: TypeId, offset: u64, size: u64, role: FieldRole) -> Field {
    Field { name: String::new(), ty, offset, size, bits: None, role, note: "", span: Span::default() }
}

/// A primary virtual base lies within the part whose vptr it shares, and so has no bytes of its own.
fn remove_overlaps(parts: &mut [(Part, Field)]) {
    let mut end = 0;
    for (_, field) in parts {
        if field.role == FieldRole::VirtualBase && field.offset < end {
            field.size = 0;
        }
        if field.size > 0 {
            end = end.max(field.offset + field.size);
        }
    }
}
