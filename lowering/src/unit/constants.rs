//! The values of constant expressions as the initial data of globals. Vptrs are filled in here, and null pointers to
//! data members become -1 [ABI 2.3.1].

use glassc_frontend::program::{self as cpp, Bound, ClassId, ClassProperties, FunctionProperties, TypeKind, Value};

use super::{Datum, MethodPointerField, Part, Unit};
use crate::ir::{Data, Expr, StringLiteral, Target};
use crate::mangle::Variant;
use crate::vtable::ENTRY_SIZE;

/// Where a base lies: its vptr depends on the complete object.
#[derive(Clone, Copy)]
struct Within {
    complete: ClassId,
    offset: u64,
}

impl Unit<'_> {
    pub(super) fn constant(&mut self, value: &Value, ty: cpp::Type) -> Data {
        let program = self.program;
        match (value, program.types.kind(ty)) {
            (Value::Uninitialized | Value::Zero, _) => self.zero(ty),
            (&Value::Integer(value), _) => Data::Int(value),
            (&Value::Float(bits), _) => Data::Float(bits),
            (Value::Pointer(pointer), _) => self.pointer_data(pointer),
            (&Value::FieldPointer { field, adjustment }, _) => {
                Data::Int((self.field_offset(field) + adjustment).into())
            }
            (&Value::MethodPointer { function, adjustment }, _) => Data::Aggregate(vec![
                (MethodPointerField::Pointer as u64, self.method_address(function)),
                (MethodPointerField::Adjustment as u64, Data::Int(adjustment.into())),
            ]),
            (Value::Record { .. } | Value::Union(..), TypeKind::Class(class)) => {
                self.record_data(value, class, Within { complete: class, offset: 0 })
            }
            (Value::Array { elements, filler }, TypeKind::Array { element, bound }) => {
                self.array_data(elements, filler, element, bound)
            }
            (Value::Array { elements, filler }, TypeKind::Complex(_) | TypeKind::Vector { .. }) => {
                self.lanes_data(elements.iter().chain(std::iter::repeat(&**filler)), ty)
            }
            (Value::Record { .. } | Value::Union(..) | Value::Array { .. }, _) => {
                unreachable!("a constant has the shape of its type")
            }
        }
    }

    fn lanes_data<'v>(&mut self, values: impl Iterator<Item = &'v Value>, ty: cpp::Type) -> Data {
        let (lowered, (lane, count)) = (self.ty(ty), self.program.types.lanes(ty).unwrap_or((ty, 1)));
        let lanes: Vec<_> = values.take(count).map(|value| self.constant(value, lane)).collect();
        if !self.module.types.is_vector(lowered) {
            return Data::Aggregate((0..).zip(lanes).collect());
        }
        let as_bits = |data: Data| match data {
            Data::Int(value) => Expr::int(value, lowered),
            Data::Float(bits) => Expr::int(bits as i128, lowered),
            _ => Expr::int(0, lowered),
        };
        let vector = Expr::constant_vector(&lanes.into_iter().map(as_bits).collect::<Vec<_>>(), lowered);
        vector.and_then(|vector| vector.as_int()).map_or(Data::Zero, Data::Int)
    }

    /// The offset that `&C::field` stands for, where `C` is the class that the field is named through.
    pub fn field_offset(&self, field: cpp::FieldId) -> i64 {
        let program = self.program;
        let own = (program.field_bit_offset(field) / 8) as i64;
        let class = &program[program[field].class];
        let holder = match class.owner {
            cpp::Owner::Class(outer) if class.is(ClassProperties::ANONYMOUS) => {
                program[outer].fields.iter().find(|&&holder| program[holder].ty.unqualified() == class.ty)
            }
            _ => None,
        };
        own + holder.map_or(0, |&holder| self.field_offset(holder))
    }

    /// The first word of a pointer to this member function: its address, or 1 plus its offset in the vtable.
    pub fn method_address(&mut self, function: cpp::FunctionId) -> Data {
        if self.program[function].is(FunctionProperties::VIRTUAL) {
            return Data::Int((1 + ENTRY_SIZE * i64::from(self.vtables.slot(function, Variant::Complete))).into());
        }
        let function = self.function(function, Variant::Complete);
        self.module.functions[function].align = self.module.functions[function].align.max(2);
        Data::Address { target: Target::Function(function), addend: 0 }
    }

    fn pointer_data(&mut self, pointer: &cpp::Pointer) -> Data {
        let target = match pointer.target {
            cpp::Target::Absolute => return Data::Int((pointer.offset as u64).into()),
            cpp::Target::Variable(variable) => Target::Global(self.global(Datum::Variable(variable))),
            cpp::Target::Function(function) => Target::Function(self.function(function, Variant::Complete)),
            cpp::Target::String(ref bytes, element) => Target::String(self.string_literal(bytes, element)),
            cpp::Target::TypeInfo(ty) => Target::Global(self.global(Datum::TypeInfo(ty.into()))),
        };
        Data::Address { target, addend: pointer.offset }
    }

    pub fn string_literal(&self, text: &[u8], element: cpp::Type) -> StringLiteral {
        let unit_size = self.program.size_of(element) as u8;
        let mut bytes = text.to_vec();
        bytes.resize(text.len() + usize::from(unit_size), 0);
        StringLiteral { bytes, unit_size }
    }

    fn record_data(&mut self, value: &Value, class: ClassId, within: Within) -> Data {
        let (program, definition) = (self.program, &self.program[class]);
        let mut parts = Vec::new();
        match value {
            Value::Record { bases, fields } => {
                if definition.is(ClassProperties::DYNAMIC) && self.vptr_holder(class).is_none() {
                    parts.push((Part::Vptr, self.vptr_data(within)));
                }
                for ((base, value), offset) in
                    definition.bases.iter().zip(bases).zip(&program.layout(class).base_offsets)
                {
                    let within = Within { offset: within.offset + offset, ..within };
                    parts.push((Part::Base(base.class), self.record_data(value, base.class, within)));
                }
                for (&field, value) in definition.fields.iter().zip(fields) {
                    parts.push((Part::Field(field), self.constant(value, program[field].ty)));
                }
            }
            Value::Union(field, value) => parts.push((Part::Field(*field), self.constant(value, program[*field].ty))),
            _ => return self.zero(definition.ty),
        }
        self.assemble(class, parts)
    }

    fn vptr_data(&mut self, within: Within) -> Data {
        let table = self.vtables.group(within.complete).table_at(within.offset);
        self.address_point(Datum::Vtable(within.complete), table.address_point)
    }

    fn assemble(&mut self, class: ClassId, parts: Vec<(Part, Data)>) -> Data {
        let parts = parts.into_iter().filter(|(_, data)| *data != Data::Zero);
        let mut fields: Vec<_> = parts.map(|(part, data)| (u64::from(self.part_index(class, part)), data)).collect();
        fields.sort_by_key(|&(index, _)| index);
        if fields.is_empty() { Data::Zero } else { Data::Aggregate(fields) }
    }

    fn array_data(&mut self, elements: &[Value], filler: &Value, element: cpp::Type, bound: Bound) -> Data {
        let mut data: Vec<_> = elements.iter().map(|value| self.constant(value, element)).collect();
        let filler = self.constant(filler, element);
        if let Bound::Fixed(length) = bound
            && !filler.is_zero()
        {
            data.resize(length as usize, filler);
        }
        if data.iter().all(Data::is_zero) {
            Data::Zero
        } else if element.unqualified() == cpp::Type::CHAR {
            Data::Bytes(data.iter().map(|data| if let Data::Int(value) = data { *value as u8 } else { 0 }).collect())
        } else {
            Data::Aggregate((0..).zip(data).collect())
        }
    }

    fn zero(&mut self, ty: cpp::Type) -> Data {
        if !self.holds_field_pointer(ty) {
            return Data::Zero;
        }
        match self.program.types.kind(ty) {
            TypeKind::Array { element, bound } => self.array_data(&[], &Value::Zero, element, bound),
            TypeKind::Class(class) => self.zero_record(class, true),
            _ => Data::Int(-1),
        }
    }

    fn zero_record(&mut self, class: ClassId, is_complete: bool) -> Data {
        let parts = self.zeroed_parts(class, is_complete).into_iter().map(|(part, ty)| match part {
            Part::Base(base) | Part::VirtualBase(base) => (part, self.zero_record(base, false)),
            Part::Field(_) | Part::Vptr => (part, self.zero(ty)),
        });
        let parts = parts.collect();
        self.assemble(class, parts)
    }

    /// The parts that zero-initialisation sets: of a union, only the first [dcl.init].
    pub fn zeroed_parts(&self, class: ClassId, is_complete: bool) -> Vec<(Part, cpp::Type)> {
        let (program, definition) = (self.program, &self.program[class]);
        let bases = definition.bases.iter().filter(|base| !base.is_virtual);
        let virtual_bases = program.layout(class).virtual_bases.iter().filter(|_| is_complete);
        let fields = definition.fields.iter().take(if definition.is_union() { 1 } else { usize::MAX });
        bases
            .map(|base| (Part::Base(base.class), program[base.class].ty))
            .chain(virtual_bases.map(|&(base, _)| (Part::VirtualBase(base), program[base].ty)))
            .chain(fields.map(|&field| (Part::Field(field), program[field].ty)))
            .collect()
    }

    /// Whether a zero-initialised object of this type has bits that are not zero.
    pub fn holds_field_pointer(&mut self, ty: cpp::Type) -> bool {
        let ty = self.program.types.innermost_element(ty);
        let Some(class) = self.complete_class(ty) else { return self.is_field_pointer(ty) };
        if let Some(&holds) = self.holds_field_pointer.get(&class) {
            return holds;
        }
        let holds = self.zeroed_parts(class, true).into_iter().any(|(_, ty)| self.holds_field_pointer(ty));
        self.holds_field_pointer.insert(class, holds);
        holds
    }
}
