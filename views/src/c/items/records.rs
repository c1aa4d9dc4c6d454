//! Struct and union definitions, each after those that it contains.

use glassc_lowering::ir::{Field, FieldRole, Origin, RecordId, Type, TypeId};
use rustc_hash::FxHashSet;

use crate::c::listing::{Voice, Writer};
use crate::c::shape::{Form, Member, Shape};
use crate::c::unit::Unit;
use crate::text::bytes;

pub fn print(unit: &Unit, records: &[RecordId], out: &mut Writer) {
    let mut printer = Printer { unit, out, defined: FxHashSet::default() };
    for &record in records.iter().filter(|&&record| unit.types.floating_part(record).is_none()) {
        // A struct that is first named in a parameter list would be a new type there.
        if unit.options.full || (!unit.types[record].complete && unit.types[record].origin == Origin::User) {
            printer.declare(record);
        }
    }
    printer.out.end_paragraph();
    records.iter().for_each(|&record| printer.define(record, Form::Complete));
}

struct Printer<'a> {
    unit: &'a Unit<'a>,
    out: &'a mut Writer,
    defined: FxHashSet<(RecordId, Form)>,
}

impl Printer<'_> {
    fn is_shown(&self, record: RecordId) -> bool {
        if self.unit.types.floating_part(record).is_some() {
            return false;
        }
        let (record, options) = (&self.unit.types[record], self.unit.options);
        // The compiler's own are no part of the library, and the user's code makes no sense without them.
        let is_built_in = record.span.is_nowhere() && !record.name.contains("type_info");
        record.complete && (options.full || !options.only.is_empty() || record.origin == Origin::User || is_built_in)
    }

    fn attribute(&mut self, id: RecordId) {
        (self.out.span, self.out.source) = (self.unit.types[id].span, self.unit.module.links.record_sources[id]);
    }

    fn declare(&mut self, id: RecordId) {
        self.attribute(id);
        self.out.line(&format!("{};", self.unit.record_name(id, Form::Complete)));
    }

    fn define(&mut self, id: RecordId, form: Form) {
        if !self.is_shown(id) || !self.defined.insert((id, form)) {
            return;
        }
        let (record, shape) = (&self.unit.types[id], self.unit.shapes.get(id, form));
        if self.unit.options.full || self.unit.options.only.is_empty() {
            for (field, form) in record.fields.iter().zip(&shape.forms) {
                form.iter().for_each(|&form| self.define_needs(field.ty, form));
            }
        }
        self.attribute(id);
        self.out.remark(&match form {
            Form::Complete if record.span.is_nowhere() => format!("the compiler's own: {}", bytes(record.size)),
            Form::Complete => format!("{}: {}", record.title, bytes(record.size)),
            Form::Base => format!("{} as a base: the most derived class places its virtual bases", record.title),
            Form::Unpadded => format!("{} as a base whose tail padding holds other members", record.title),
        });
        self.out.open(&format!("{} {{", self.unit.record_name(id, form)));
        for &member in &shape.members {
            self.member(id, form, &shape, member);
        }
        self.out.span = record.span;
        let packed = shape.is_packed.then(|| "packed".to_owned());
        let attributes: Vec<_> = packed.into_iter().chain(shape.forced_align.map(aligned)).collect();
        self.out.close(&format!("}}{};", attribute_list(&attributes)));
        self.out.end_paragraph();
    }

    /// Defines what must be complete before a member of this type. Even behind a pointer, an array's element must.
    fn define_needs(&mut self, ty: TypeId, form: Form) {
        match self.unit.types[ty] {
            Type::Record(record) => self.define(record, form),
            Type::Array { element, .. } => self.define_needs(element, Form::Complete),
            Type::Pointer { pointee, .. } if self.unit.types.as_record(pointee).is_none() => {
                self.define_needs(pointee, Form::Complete);
            }
            _ => {}
        }
    }

    fn member(&mut self, id: RecordId, form: Form, shape: &Shape, member: Member) {
        let record = &self.unit.types[id];
        let span = if let Member::Field { index, .. } = member { record.fields[index].span } else { record.span };
        self.out.span = if span.is_nowhere() { record.span } else { span };
        match member {
            Member::PaddingBits(width) => self.out.line(&format!("char : {width};")),
            Member::PaddingBytes { offset: 0, count: 1 } if record.size == 1 => {
                self.out.explain("even an empty object needs an address of its own");
                self.out.line("char padding_0;");
            }
            Member::PaddingBytes { offset, count } => self.out.line(&format!("char padding_{offset}[{count}];")),
            Member::Field { index, forced_align } => match (&record.fields[index], shape.forms[index]) {
                (field, Some(field_form)) => self.field(field, field_form, forced_align),
                (field, None) if form != Form::Complete && field.role == FieldRole::VirtualBase => {}
                (field, None) => {
                    self.out.remark(&format!("{} lies at offset {}, and takes no room", field.name, field.offset));
                }
            },
        }
    }

    fn field(&mut self, field: &Field, form: Form, forced_align: Option<u64>) {
        let name = self.unit.field_name(field);
        let declaration = match self.unit.types.as_record(field.ty) {
            Some(record) => format!("{} {name}", self.unit.record_name(record, form)),
            None => self.unit.declaration(field.ty, &name),
        };
        let width = field.bits.map(|bits| format!(" : {}", bits.width)).unwrap_or_default();
        self.out.explain(&match field.role {
            FieldRole::Member => field.note.to_owned(),
            FieldRole::Base => format!("base, at offset {}", field.offset),
            FieldRole::VirtualBase => format!("virtual base, at offset {} of a complete object", field.offset),
            FieldRole::Vptr => "points into a vtable".to_owned(),
        });
        self.out.voice = Voice::Insistent;
        self.out.line(&format!("{declaration}{width}{};", attribute_list(forced_align.map(aligned).as_slice())));
    }
}

fn aligned(align: u64) -> String {
    format!("aligned({align})")
}

fn attribute_list(attributes: &[String]) -> String {
    if attributes.is_empty() { String::new() } else { format!(" __attribute__(({}))", attributes.join(", ")) }
}
