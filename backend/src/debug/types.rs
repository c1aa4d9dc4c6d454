//! C++ types, with the bases and members of classes.

use gimli::write::{AttributeValue, Expression, UnitEntryId};
use gimli::{DwAte, DwTag};
use glassc_frontend::program::{
    Access, Arguments, Base, Bound, ClassId, ClassKey, ClassProperties, EnumId, FieldId, FunctionProperties,
    IntegerKind, Qualifiers, Signature, TemplateArgument, Type, TypeKind,
};

use super::Describer;
use super::printers::Shape;

impl Describer<'_> {
    /// `void` is the absence of a type.
    pub(super) fn set_type(&mut self, entry: UnitEntryId, ty: Type) {
        if ty != Type::VOID {
            let described = self.ty(ty);
            self.link(entry, gimli::DW_AT_type, described);
        }
    }

    pub(super) fn class(&mut self, class: ClassId) -> UnitEntryId {
        self.ty(self.program[class].ty)
    }

    pub(super) fn ty(&mut self, ty: Type) -> UnitEntryId {
        if let Some(&entry) = self.types.get(&ty) {
            return entry;
        }
        let without = |qualifier| ty.unqualified().with(ty.qualifiers() - qualifier);
        let entry = match self.program.types.kind(ty) {
            TypeKind::Array { element, bound } => self.array(element, bound),
            _ if ty.is_const() => self.derived(gimli::DW_TAG_const_type, without(Qualifiers::CONST)),
            _ if ty.is_volatile() => self.derived(gimli::DW_TAG_volatile_type, without(Qualifiers::VOLATILE)),
            TypeKind::Void | TypeKind::Dependent(_) => self.at_top(gimli::DW_TAG_unspecified_type, "void"),
            TypeKind::Nullptr => self.derived(gimli::DW_TAG_pointer_type, Type::VOID),
            TypeKind::Integer(kind) => self.fundamental(ty, integer_encoding(kind)),
            TypeKind::Float(_) => self.fundamental(ty, gimli::DW_ATE_float),
            TypeKind::Complex(part) if self.program.types.is_floating(part) => {
                self.fundamental(ty, gimli::DW_ATE_complex_float)
            }
            TypeKind::Complex(part) => self.array(part, Bound::Fixed(2)),
            TypeKind::Vector { element, length } => {
                let entry = self.array(element, Bound::Fixed(length.into()));
                self.set(entry, gimli::DW_AT_GNU_vector, AttributeValue::Flag(true));
                entry
            }
            TypeKind::Pointer(pointee) => self.derived(gimli::DW_TAG_pointer_type, pointee),
            TypeKind::LvalueReference(referent) => self.derived(gimli::DW_TAG_reference_type, referent),
            TypeKind::RvalueReference(referent) => self.derived(gimli::DW_TAG_rvalue_reference_type, referent),
            TypeKind::MemberPointer { class, member } => {
                let (entry, class) = (self.derived(gimli::DW_TAG_ptr_to_member_type, member), self.ty(class));
                self.link(entry, gimli::DW_AT_containing_type, class);
                entry
            }
            TypeKind::Function(signature) => {
                let entry = self.at_top(gimli::DW_TAG_subroutine_type, "");
                self.add_signature(entry, &self.program.types[signature]);
                entry
            }
            TypeKind::Class(class) => self.declare_class(class),
            TypeKind::Enum(id) => self.enumeration(id),
        };
        self.types.insert(ty, entry);
        entry
    }

    pub(super) fn at_top(&mut self, tag: DwTag, name: &str) -> UnitEntryId {
        self.add(self.dwarf.unit.root(), tag, name)
    }

    pub(super) fn derived(&mut self, tag: DwTag, from: Type) -> UnitEntryId {
        let entry = self.at_top(tag, "");
        self.set_type(entry, from);
        entry
    }

    fn fundamental(&mut self, ty: Type, encoding: DwAte) -> UnitEntryId {
        let entry = self.at_top(gimli::DW_TAG_base_type, &self.program.type_text(ty));
        self.set(entry, gimli::DW_AT_encoding, AttributeValue::Encoding(encoding));
        self.set_number(entry, gimli::DW_AT_byte_size, self.program.size_of(ty));
        entry
    }

    fn array(&mut self, element: Type, bound: Bound) -> UnitEntryId {
        let entry = self.derived(gimli::DW_TAG_array_type, element);
        let range = self.add(entry, gimli::DW_TAG_subrange_type, "");
        if let Bound::Fixed(length) = bound {
            self.set_number(range, gimli::DW_AT_count, length);
        }
        entry
    }

    pub(super) fn add_signature(&mut self, entry: UnitEntryId, signature: &Signature) {
        self.set_type(entry, signature.result);
        for &ty in signature.parameters.iter() {
            let parameter = self.add(entry, gimli::DW_TAG_formal_parameter, "");
            self.set_type(parameter, ty);
        }
        if signature.is_variadic {
            self.add(entry, gimli::DW_TAG_unspecified_parameters, "");
        }
    }

    fn enumeration(&mut self, id: EnumId) -> UnitEntryId {
        let (program, declared) = (self.program, &self.program[id]);
        let scope = self.scope(declared.owner);
        let entry = self.add(scope, gimli::DW_TAG_enumeration_type, program.names.text(declared.name));
        self.set_type(entry, declared.underlying);
        self.set_number(entry, gimli::DW_AT_byte_size, program.size_of(declared.underlying));
        if declared.is_scoped {
            self.set_flag(entry, gimli::DW_AT_enum_class);
        }
        for &(name, value) in &declared.enumerators {
            let enumerator = self.add(entry, gimli::DW_TAG_enumerator, program.names.text(name));
            self.set(enumerator, gimli::DW_AT_const_value, AttributeValue::Sdata(value as i64));
        }
        entry
    }

    fn declare_class(&mut self, id: ClassId) -> UnitEntryId {
        let class = &self.program[id];
        let tag = match class.key {
            ClassKey::Class => gimli::DW_TAG_class_type,
            ClassKey::Struct => gimli::DW_TAG_structure_type,
            ClassKey::Union => gimli::DW_TAG_union_type,
        };
        let scope = if self.is_hidden(id) { self.library_scope(class.owner) } else { self.scope(class.owner) };
        let entry = self.add(scope, tag, &self.program.full_class_name(id));
        self.set_position(entry, class.span);
        match &class.layout {
            None => self.set_flag(entry, gimli::DW_AT_declaration),
            Some(layout) => {
                self.set_number(entry, gimli::DW_AT_byte_size, layout.size);
                self.unfilled.push((id, entry));
            }
        }
        entry
    }

    pub(super) fn fill_classes(&mut self) {
        loop {
            while let Some((class, entry)) = self.unfilled.pop() {
                self.fill_class(class, entry);
            }
            self.declare_derived_classes();
            if self.unfilled.is_empty() {
                break;
            }
        }
    }

    /// A pointer to a base may lead to a class that no variable has: an object's dynamic type, or a container's node.
    fn declare_derived_classes(&mut self) {
        let program = self.program;
        for class in self.module.links.records.values().flatten().copied() {
            let is_pointed_at =
                |base: &Base| self.types.contains_key(&program[base.class].ty) && !program.layout(base.class).is_empty;
            let mut bases =
                std::iter::successors(program[class].bases.first(), |base| program[base.class].bases.first());
            if program[class].is_complete()
                && (program[class].bases.iter().any(is_pointed_at) || bases.any(is_pointed_at))
            {
                self.class(class);
            }
        }
    }

    fn add_template_arguments(&mut self, entry: UnitEntryId, arguments: Arguments) {
        for &argument in self.program.types[arguments].iter() {
            match argument {
                TemplateArgument::Type(ty) => {
                    let described = self.ty(ty);
                    self.add_type_argument(entry, described);
                }
                TemplateArgument::Integer { ty, value } => self.add_value_argument(entry, ty, value),
                // A debugger counts the arguments, so it is told none after one that it cannot be told.
                _ => break,
            }
        }
    }

    pub(super) fn add_type_argument(&mut self, class: UnitEntryId, ty: UnitEntryId) {
        let parameter = self.add(class, gimli::DW_TAG_template_type_parameter, "");
        self.link(parameter, gimli::DW_AT_type, ty);
    }

    pub(super) fn add_value_argument(&mut self, class: UnitEntryId, ty: Type, value: i64) {
        let parameter = self.add(class, gimli::DW_TAG_template_value_parameter, "value");
        self.set_type(parameter, ty);
        self.set(parameter, gimli::DW_AT_const_value, AttributeValue::Sdata(value));
    }

    fn fill_class(&mut self, id: ClassId, entry: UnitEntryId) {
        let (program, class, layout) = (self.program, &self.program[id], self.program.layout(id));
        class.instance.into_iter().for_each(|instance| self.add_template_arguments(entry, instance.arguments));
        if let Some(shape) = self.shape(id).filter(|&shape| shape != Shape::Own) {
            return self.add_shape(id, entry, shape);
        }
        for (base, &offset) in class.bases.iter().zip(&layout.base_offsets) {
            self.add_base(id, entry, base, offset);
        }
        if class.is(ClassProperties::DYNAMIC) {
            self.add_vptr(id, entry);
        }
        class.fields.iter().for_each(|&field| self.add_field(entry, field));
        self.add_value_type(id);
        // A debugger needs the library's virtual functions too, to know that a class has a dynamic type.
        for &method in &class.methods {
            let is_users = !class.span.is_system() && !program[method].is(FunctionProperties::IMPLICIT);
            if is_users || program[method].is(FunctionProperties::VIRTUAL) {
                self.declare_method(method, id);
            }
        }
    }

    fn add_base(&mut self, derived: ClassId, entry: UnitEntryId, base: &Base, offset: u64) {
        let inheritance = self.add(entry, gimli::DW_TAG_inheritance, "");
        self.set_type(inheritance, self.program[base.class].ty);
        self.set_access(inheritance, base.access);
        if !base.is_virtual {
            return self.set_number(inheritance, gimli::DW_AT_data_member_location, offset);
        }
        // object + *(*object - distance)
        let mut location = Expression::new();
        location.op(gimli::DW_OP_dup);
        location.op_deref();
        location.op_constu(8 * self.vtables.virtual_base_slot(derived, base.class).unsigned_abs());
        location.op(gimli::DW_OP_minus);
        location.op_deref();
        location.op(gimli::DW_OP_plus);
        self.set(inheritance, gimli::DW_AT_data_member_location, AttributeValue::Exprloc(location));
        self.set(inheritance, gimli::DW_AT_virtuality, AttributeValue::Virtuality(gimli::DW_VIRTUALITY_virtual));
    }

    /// gdb finds the vptr by its name, in the class that `DW_AT_containing_type` points at.
    fn add_vptr(&mut self, class: ClassId, entry: UnitEntryId) {
        let primary = |class: &ClassId| self.program.layout(*class).primary_base.filter(|it| !it.is_virtual);
        let holder = std::iter::successors(Some(class), |class| Some(primary(class)?.class)).last().unwrap_or(class);
        let holder_entry = self.class(holder);
        self.link(entry, gimli::DW_AT_containing_type, holder_entry);
        if holder == class {
            let name = format!("_vptr.{}", self.program.names.text(self.program[class].name));
            let vptr = self.add(entry, gimli::DW_TAG_member, &name);
            let ty = self.vptr_type.unwrap_or_else(|| self.derived(gimli::DW_TAG_pointer_type, Type::VOID_POINTER));
            self.vptr_type = Some(ty);
            self.link(vptr, gimli::DW_AT_type, ty);
            self.set_number(vptr, gimli::DW_AT_data_member_location, 0);
            self.set_flag(vptr, gimli::DW_AT_artificial);
        }
    }

    fn add_field(&mut self, class: UnitEntryId, id: FieldId) {
        let (field, bit_offset) = (&self.program[id], self.program.field_bit_offset(id));
        let name = self.program.names.text(field.name);
        if field.bit_width.is_some() && name.is_empty() {
            return;
        }
        let member = self.add(class, gimli::DW_TAG_member, name);
        self.set_type(member, field.ty);
        self.set_access(member, field.access);
        match field.bit_width {
            None => self.set_number(member, gimli::DW_AT_data_member_location, bit_offset / 8),
            Some(width) => {
                self.set_number(member, gimli::DW_AT_bit_size, width.into());
                self.set_number(member, gimli::DW_AT_data_bit_offset, bit_offset);
            }
        }
    }

    pub(super) fn set_access(&mut self, entry: UnitEntryId, access: Access) {
        let access = match access {
            Access::Public => gimli::DW_ACCESS_public,
            Access::Protected => gimli::DW_ACCESS_protected,
            Access::Private => gimli::DW_ACCESS_private,
        };
        self.set(entry, gimli::DW_AT_accessibility, AttributeValue::Accessibility(access));
    }
}

fn integer_encoding(kind: IntegerKind) -> DwAte {
    match kind {
        IntegerKind::Bool => gimli::DW_ATE_boolean,
        IntegerKind::Char | IntegerKind::SignedChar => gimli::DW_ATE_signed_char,
        IntegerKind::UnsignedChar => gimli::DW_ATE_unsigned_char,
        IntegerKind::Char8 | IntegerKind::Char16 | IntegerKind::Char32 => gimli::DW_ATE_UTF,
        _ if kind.is_signed() => gimli::DW_ATE_signed,
        _ => gimli::DW_ATE_unsigned,
    }
}
