//! Fits a record into a C struct with the same offsets, size and alignment.
//!
//! C cannot overlap members, but C++ puts virtual bases elsewhere and lays members into a base's tail padding. So a
//! record has up to three structs, its [`Form`]s:
//!
//! ```text
//! struct A { A(); int i; char c; };   struct A           { int i; char c; };
//! struct B : A { char d; };           struct A__unpadded { int i; char c; } __attribute__((packed));
//!                                     struct B { struct A__unpadded A; char d; } __attribute__((aligned(4)));
//! ```

use std::cell::RefCell;
use std::rc::Rc;

use glassc_lowering::ir::{Field, FieldRole, RecordId, Type, TypeId, Types};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Complete,
    /// Without the virtual bases.
    Base,
    /// Also without the tail padding.
    Unpadded,
}

#[derive(Debug, Default)]
pub struct Shape {
    pub members: Vec<Member>,
    /// The form of each field. None for one that takes no room of its own, and is reached by its offset.
    pub forms: Vec<Option<Form>>,
    pub is_packed: bool,
    /// Set where the members alone would give less.
    pub forced_align: Option<u64>,
    size: u64,
    align: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    Field { index: usize, forced_align: Option<u64> },
    PaddingBytes { offset: u64, count: u64 },
    PaddingBits(u64),
}

pub struct Shapes<'a> {
    types: &'a Types,
    known: RefCell<FxHashMap<(RecordId, Form), Rc<Shape>>>,
}

impl<'a> Shapes<'a> {
    pub fn new(types: &'a Types) -> Self {
        Self { types, known: RefCell::default() }
    }

    pub fn get(&self, record: RecordId, form: Form) -> Rc<Shape> {
        if let Some(shape) = self.known.borrow().get(&(record, form)) {
            return shape.clone();
        }
        let forms = self.field_forms(record, form);
        let natural = if form == Form::Unpadded { None } else { self.arrange(record, form, &forms, false) };
        let shape = natural.or_else(|| self.arrange(record, form, &forms, true)).unwrap_or_default();
        let shape = Rc::new(Shape { forms, ..shape });
        self.known.borrow_mut().insert((record, form), shape.clone());
        shape
    }

    /// Gives each field the fullest form that ends before the next one starts.
    fn field_forms(&self, record: RecordId, form: Form) -> Vec<Option<Form>> {
        let record = &self.types[record];
        let mut end = 0;
        let mut is_present = |field: &Field| {
            let is_left_out = form != Form::Complete && field.role == FieldRole::VirtualBase;
            let is_empty = field.size == 0 && !matches!(self.types[field.ty], Type::Array { .. });
            let overlaps = !record.is_union && first_bit(field) < end;
            let is_present = !(is_left_out || is_empty || overlaps);
            if is_present {
                end = first_bit(field) + field.bits.map_or(field.size * 8, |bits| bits.width.into());
            }
            is_present
        };
        let present: Vec<bool> = record.fields.iter().map(&mut is_present).collect();
        let mut limit = if form == Form::Unpadded { end.div_ceil(8) } else { record.size };
        let mut forms = vec![None; present.len()];
        for (index, field) in record.fields.iter().enumerate().rev().filter(|(index, _)| present[*index]) {
            forms[index] = self.fullest_form(field, limit.saturating_sub(field.offset));
            limit = if record.is_union { limit } else { field.offset };
        }
        forms
    }

    fn fullest_form(&self, field: &Field, room: u64) -> Option<Form> {
        let Some(record) = self.types.as_record(field.ty) else { return Some(Form::Complete) };
        let has_virtual_bases = self.types[record].fields.iter().any(|inner| inner.role == FieldRole::VirtualBase);
        let fullest = if has_virtual_bases && field.role != FieldRole::Member { Form::Base } else { Form::Complete };
        [fullest, Form::Unpadded].into_iter().find(|&form| self.extent(field.ty, form).0 <= room)
    }

    /// The size and alignment of a member in C.
    fn extent(&self, ty: TypeId, form: Form) -> (u64, u64) {
        match self.types.as_record(ty) {
            Some(record) if form != Form::Complete => {
                let shape = self.get(record, form);
                (shape.size, shape.align)
            }
            _ => (self.types.size(ty), self.types.align(ty)),
        }
    }

    /// Follows C's rules, and pads only where they fall short: padding is a member like any other to the calling
    /// convention. None if they would put a member too far on.
    fn arrange(&self, record: RecordId, form: Form, forms: &[Option<Form>], is_packed: bool) -> Option<Shape> {
        let record = &self.types[record];
        let mut shape = Shape { is_packed, align: 1, ..Shape::default() };
        let mut end = 0;
        for (index, field) in record.fields.iter().enumerate() {
            let Some(field_form) = forms[index] else {
                shape.members.push(Member::Field { index, forced_align: None });
                continue;
            };
            let (size, align) = self.extent(field.ty, field_form);
            let align = if is_packed { 1 } else { align };
            let (from, wanted) = (if record.is_union { 0 } else { end }, first_bit(field));
            let landing = |from: u64| match field.bits {
                Some(bits) if is_packed || from % (size * 8) + u64::from(bits.width) <= size * 8 => from,
                _ => from.next_multiple_of(align * 8),
            };
            if landing(wanted) != wanted || align > record.align {
                return None;
            }
            let mut forced_align = None;
            if landing(from) != wanted {
                let stricter = (1..=record.align.ilog2()).map(|power| 1 << power);
                let mut stricter = stricter.filter(|_| field.bits.is_none() && form != Form::Unpadded);
                forced_align = stricter.find(|align| from.next_multiple_of(align * 8) == wanted);
                if forced_align.is_none() {
                    shape.pad(from, wanted);
                }
            }
            shape.members.push(Member::Field { index, forced_align });
            shape.align = shape.align.max(forced_align.unwrap_or(align));
            end = end.max(wanted + field.bits.map_or(size * 8, |bits| bits.width.into()));
        }
        if form == Form::Complete {
            shape.forced_align = (shape.align < record.align).then_some(record.align);
            shape.align = record.align;
            if end.div_ceil(8).next_multiple_of(shape.align) < record.size {
                shape.pad(if record.is_union { 0 } else { end }, record.size * 8);
            }
        }
        shape.size = end.div_ceil(8).next_multiple_of(shape.align);
        Some(shape)
    }
}

impl Shape {
    /// Fills the bits `from..to`.
    fn pad(&mut self, from: u64, to: u64) {
        let first_byte = from.next_multiple_of(8).min(to);
        let last_byte = (to - to % 8).max(first_byte);
        if from < first_byte {
            self.members.push(Member::PaddingBits(first_byte - from));
        }
        if first_byte < last_byte {
            self.members.push(Member::PaddingBytes { offset: first_byte / 8, count: (last_byte - first_byte) / 8 });
        }
        if last_byte < to {
            self.members.push(Member::PaddingBits(to - last_byte));
        }
    }
}

fn first_bit(field: &Field) -> u64 {
    field.offset * 8 + field.bits.map_or(0, |bits| bits.start.into())
}
