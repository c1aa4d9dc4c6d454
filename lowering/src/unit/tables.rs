//! Vtables, VTTs and `type_info` objects as globals. The modules `vtable` and `rtti` decide what they hold.

use glassc_frontend::linkage;
use glassc_frontend::program::{ClassId, ClassKey, Owner};
use glassc_frontend::visibility;

use super::globals::definition_linkage;
use super::{Datum, Routine, Runtime, SlotField, Unit};
use crate::ir::{
    AddressPoint, Data, Global, GlobalId, GlobalRole, IntKind, Linkage, Span, Symbol, Target, Type, TypeId,
};
use crate::mangle::Mangled;
use crate::rtti::{self, Subject};
use crate::vtable::{ENTRY_SIZE, Entry, Group, Slot, SlotTarget};

/// A vptr points past the offset to top and the `type_info`.
const FIRST_ADDRESS_POINT: u32 = 2;

impl<'p> Unit<'p> {
    /// The vtables and construction vtables that the unit has defined so far.
    pub fn defined_vtables(&self) -> Vec<(Datum, &'p Group)> {
        let defined = self.data.iter().filter(|&(id, _)| self.module.globals[id].data.is_some());
        defined.filter_map(|(_, &datum)| Some((datum, self.group_of(datum)?))).collect()
    }

    pub(super) fn group_of(&self, datum: Datum) -> Option<&'p Group> {
        match datum {
            Datum::Vtable(class) => Some(self.vtables.group(class)),
            Datum::ConstructionVtable(class, index) => Some(&self.vtables.vtt(class).construction_groups[index]),
            _ => None,
        }
    }

    pub(super) fn describe_vtable(&mut self, class: ClassId, group: &Group) -> Global {
        let symbol = self.table_symbol(Mangled::group(group).symbol(self.program), class);
        let complete = self.record(class);
        let role = if group.class == class {
            GlobalRole::Vtable(complete)
        } else {
            GlobalRole::ConstructionVtable { complete, base: self.record(group.class) }
        };
        let slot = self.slot_type();
        let ty = self.array_of(slot, group.entries.len());
        self.plain_global(symbol, ty, role)
    }

    fn table_symbol(&self, mangled: String, class: ClassId) -> Symbol {
        self.class_symbol(mangled, definition_linkage(linkage::of_vtable(self.program, class)), Some(class))
    }

    pub(super) fn vtable_data(&mut self, vtable: GlobalId, group: &Group) -> Data {
        let program = self.program;
        for table in &group.tables {
            let primary_of = |&class: &ClassId| program.layout(class).primary_base.as_ref().map(|base| base.class);
            let classes =
                std::iter::successors(Some(table.class), primary_of).map(|class| self.record(class)).collect();
            self.module.address_points.push(AddressPoint { vtable, index: table.address_point, classes });
        }
        Data::Aggregate((0..).zip(&group.entries).map(|(index, entry)| (index, self.entry_data(entry))).collect())
    }

    fn entry_data(&mut self, entry: &Entry) -> Data {
        let (field, data) = match entry {
            Entry::VcallOffset { offset, .. }
            | Entry::VirtualBaseOffset { offset, .. }
            | Entry::OffsetToTop(offset) => (SlotField::Offset, Data::Int((*offset).into())),
            Entry::TypeInfo(_) if !self.program.dialect.rtti => (SlotField::TypeInfo, Data::Int(0)),
            Entry::TypeInfo(class) => {
                (SlotField::TypeInfo, self.address_of(Datum::TypeInfo(self.program[*class].ty.into()), 0))
            }
            Entry::Function(slot) => (SlotField::Function, self.slot_data(slot)),
        };
        Data::Aggregate(vec![(field as u64, data)])
    }

    fn slot_data(&mut self, slot: &Slot) -> Data {
        let function = match slot.target {
            SlotTarget::Direct => self.function(slot.function, slot.variant),
            SlotTarget::Thunk(thunk) => self.routine(Routine::Thunk(thunk)),
            SlotTarget::Pure => self.routine(Routine::Runtime(Runtime::PureVirtual)),
            SlotTarget::Deleted => self.routine(Routine::Runtime(Runtime::DeletedVirtual)),
            SlotTarget::Unused => return Data::Int(0),
        };
        Data::Address { target: Target::Function(function), addend: 0 }
    }

    pub(super) fn describe_vtt(&mut self, class: ClassId) -> Global {
        let symbol = self.table_symbol(Mangled::Vtt(class).symbol(self.program), class);
        let vptr = self.vptr_type();
        let ty = self.array_of(vptr, self.vtables.vtt(class).entries.len());
        let role = GlobalRole::Vtt(self.record(class));
        self.plain_global(symbol, ty, role)
    }

    pub(super) fn vtt_data(&mut self, class: ClassId) -> Data {
        let entries = (0..).zip(&self.vtables.vtt(class).entries).map(|(index, entry)| {
            let vtable = entry.group.map_or(Datum::Vtable(class), |group| Datum::ConstructionVtable(class, group));
            (index, self.address_point(vtable, entry.address_point))
        });
        Data::Aggregate(entries.collect())
    }

    pub(super) fn address_point(&mut self, vtable: Datum, index: u32) -> Data {
        self.address_of(vtable, i64::from(index) * ENTRY_SIZE)
    }

    pub(super) fn address_of(&mut self, datum: Datum, addend: i64) -> Data {
        Data::Address { target: Target::Global(self.global(datum)), addend }
    }

    pub(super) fn describe_type_info(&mut self, subject: Subject) -> Global {
        let description = rtti::describe(self.vtables, subject);
        let linkage = definition_linkage(description.linkage);
        let symbol = self.class_symbol(
            Mangled::TypeInfo(subject).symbol(self.program),
            linkage,
            self.program.types.class(subject.ty),
        );
        let ty = self.type_info_type(&description.fields);
        let role = GlobalRole::TypeInfo(self.program.types.class(subject.ty).map(|class| self.record(class)));
        self.plain_global(symbol, ty, role)
    }

    /// A struct with the layout of one of the `type_info` classes of [ABI 2.9.5].
    fn type_info_type(&mut self, fields: &[rtti::Field]) -> TypeId {
        let unsigned = self.module.types.intern(Type::Int(IntKind::UnsignedInt));
        let text = self.module.types.intern(Type::Pointer { pointee: TypeId::CHAR, to_const: true });
        let other = self.module.types.intern(Type::Pointer { pointee: TypeId::VOID, to_const: true });
        let mut members = vec![("vptr".to_owned(), self.vptr_type()), ("name".to_owned(), text)];
        let mut types = 0;
        for field in fields {
            types += usize::from(matches!(field, rtti::Field::TypeInfo(_)));
            members.push(match field {
                rtti::Field::Flags(_) => ("flags".to_owned(), unsigned),
                rtti::Field::Count(_) => ("base_count".to_owned(), unsigned),
                rtti::Field::TypeInfo(_) => (format!("type_{types}"), other),
                rtti::Field::OffsetFlags(_) => (format!("offset_and_flags_{types}"), TypeId::LONG),
            });
        }
        let name = match fields {
            [] => "plain_type_info".to_owned(),
            [_] => "one_base_type_info".to_owned(),
            [_, rtti::Field::Count(count), ..] => format!("type_info_with_{count}_bases"),
            [_, _] => "pointer_type_info".to_owned(),
            _ => "member_pointer_type_info".to_owned(),
        };
        let members: Vec<_> = members.iter().map(|(name, ty)| (name.as_str(), *ty)).collect();
        self.support_record(&name, ClassKey::Struct, &members)
    }

    pub(super) fn type_info_data(&mut self, subject: Subject) -> Data {
        let description = rtti::describe(self.vtables, subject);
        let mut members = vec![
            self.address_point(Datum::RuntimeVtable(description.runtime_vtable), FIRST_ADDRESS_POINT),
            self.address_of(Datum::TypeName(subject), 0),
        ];
        members.extend(description.fields.iter().map(|field| match *field {
            rtti::Field::Flags(value) | rtti::Field::Count(value) => Data::Int(value.into()),
            rtti::Field::TypeInfo(other) => self.address_of(Datum::TypeInfo(other), 0),
            rtti::Field::OffsetFlags(value) => Data::Int(value.into()),
        }));
        Data::Aggregate((0..).zip(members).collect())
    }

    pub(super) fn describe_type_name(&mut self, subject: Subject) -> Global {
        let description = rtti::describe(self.vtables, subject);
        let linkage = definition_linkage(description.linkage);
        let symbol = self.class_symbol(
            Mangled::TypeName(subject).symbol(self.program),
            linkage,
            self.program.types.class(subject.ty),
        );
        let ty = self.array_of(TypeId::CHAR, description.name.len() + 1);
        self.plain_global(symbol, ty, GlobalRole::TypeName)
    }

    pub(super) fn type_name_data(&self, subject: Subject) -> Data {
        Data::Bytes(rtti::describe(self.vtables, subject).name.into_bytes())
    }

    /// A symbol that takes its place and its visibility from a class, if it has one.
    fn class_symbol(&self, mangled: String, linkage: Linkage, class: Option<ClassId>) -> Symbol {
        let Some(class) = class else { return self.symbol(mangled, linkage, Span::default()) };
        let symbol = self.symbol(mangled, linkage, self.program[class].span);
        Symbol { visibility: visibility::of(self.program, self.options.visibility, Owner::Class(class)), ..symbol }
    }
}
