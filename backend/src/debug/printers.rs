//! Lets gdb show a string as its text and a vector as its elements.
//!
//! gdb loads libstdc++'s pretty-printers, which know a class by its name and read its members by theirs. So the classes
//! below are also described by those names. [`library_scope`](Describer::library_scope) hides all others from them.

use gimli::write::UnitEntryId;
use glassc_frontend::program::{ClassId, FieldId, Type, TypeKind};

use super::Describer;

/// Our name for a member, and the path by which the printers look for it. The first member is a pointer.
type Members = &'static [(&'static str, &'static [&'static str])];

const PRINTED: [(&str, Members); 3] = [
    ("basic_string", &[("_M_data_", &["_M_dataplus", "_M_p"]), ("_M_size_", &["_M_string_length"])]),
    (
        "vector",
        &[
            ("_M_begin_", &["_M_impl", "_M_start"]),
            ("_M_end_", &["_M_impl", "_M_finish"]),
            ("_M_limit_", &["_M_impl", "_M_end_of_storage"]),
        ],
    ),
    ("__normal_iterator", &[("_M_element_", &["_M_current"])]),
];

struct Printed {
    element: Type,
    members: Vec<(FieldId, &'static [&'static str])>,
}

impl Describer<'_> {
    /// The printers know `basic_string<char>`, where users know `string`.
    pub(super) fn name_for_printers(&self, id: ClassId) -> Option<String> {
        let (program, class, element) = (self.program, &self.program[id], self.printed(id)?.element);
        let (template, name) = (program.names.text(class.name), self.class_name(id));
        Some(if name.starts_with(template) { name } else { format!("{template}<{}>", program.type_text(element)) })
    }

    /// `vector<bool>` has the name of a printed class, but no pointer to its elements.
    fn printed(&self, id: ClassId) -> Option<Printed> {
        let (program, class) = (self.program, &self.program[id]);
        let (_, members) =
            PRINTED.iter().find(|it| class.span.is_system() && program.names.text(class.name) == it.0)?;
        let field = |name| class.fields.iter().copied().find(|&field| program.names.text(program[field].name) == name);
        let members: Vec<_> = members.iter().map(|&(name, path)| Some((field(name)?, path))).collect::<Option<_>>()?;
        let TypeKind::Pointer(element) = program.types.kind(program[members[0].0].ty) else { return None };
        Some(Printed { element, members })
    }

    pub(super) fn add_printed_members(&mut self, class: ClassId, entry: UnitEntryId) {
        let Some(Printed { element, members }) = self.printed(class) else { return };
        let parameter = self.add(entry, gimli::DW_TAG_template_type_parameter, "");
        self.set_type(parameter, element);
        // `print v[1]` looks this up.
        let scope = self.scope(self.program[class].owner);
        let index_type = self.add(scope, gimli::DW_TAG_typedef, "size_t");
        self.set_type(index_type, Type::UNSIGNED_LONG);
        for group in members.chunk_by(|first, second| first.1[0] == second.1[0]) {
            let holder = if let [name, _] = group[0].1 { self.add_holder(class, entry, name) } else { entry };
            for &(field, path) in group {
                let member = self.add(holder, gimli::DW_TAG_member, path[path.len() - 1]);
                self.set_type(member, self.program[field].ty);
                self.set_number(member, gimli::DW_AT_data_member_location, self.program.field_bit_offset(field) / 8);
            }
        }
    }

    /// Adds a member that overlays the whole object, and returns its type.
    fn add_holder(&mut self, class: ClassId, entry: UnitEntryId, name: &str) -> UnitEntryId {
        let (holder, member) =
            (self.at_top(gimli::DW_TAG_structure_type, ""), self.add(entry, gimli::DW_TAG_member, name));
        self.set_number(holder, gimli::DW_AT_byte_size, self.program.layout(class).size);
        self.link(member, gimli::DW_AT_type, holder);
        self.set_number(member, gimli::DW_AT_data_member_location, 0);
        holder
    }
}
