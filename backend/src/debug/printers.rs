//! Lets gdb show a string as its text and a vector as its elements.
//!
//! gdb loads libstdc++'s pretty-printers, which know a class by its name and read its members by theirs. So the classes
//! below are also described by those names. [`library_scope`](Describer::library_scope) hides all others from them.

use gimli::write::UnitEntryId;
use glassc_frontend::program::{ClassId, FieldId, TemplateArgument, Type};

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

type Printed = Vec<(FieldId, &'static [&'static str])>;

impl Describer<'_> {
    pub(super) fn is_hidden_from_printers(&self, id: ClassId) -> bool {
        self.program.sources.is_embedded(self.program[id].span) && self.printed(id).is_none()
    }

    /// `vector<bool>` has the name of a printed class, but no pointer to its elements.
    fn printed(&self, id: ClassId) -> Option<Printed> {
        let (program, class) = (self.program, &self.program[id]);
        let (_, members) =
            PRINTED.iter().find(|it| class.span.is_system() && program.names.text(class.name) == it.0)?;
        let field = |name| class.fields.iter().copied().find(|&field| program.names.text(program[field].name) == name);
        let members: Vec<_> = members.iter().map(|&(name, path)| Some((field(name)?, path))).collect::<Option<_>>()?;
        program.types.pointee(program[members[0].0].ty).map(|_| members)
    }

    pub(super) fn add_printed_members(&mut self, class: ClassId, entry: UnitEntryId) {
        self.add_value_type(class, entry);
        let Some(members) = self.printed(class) else { return };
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

    /// The printer of a map finds the type of its nodes by this typedef, which is the second argument of its tree.
    fn add_value_type(&mut self, class: ClassId, entry: UnitEntryId) {
        let program = self.program;
        if let [only] = program[class].fields[..]
            && let Some(tree) = program.types.class(program[only].ty).map(|tree| &program[tree])
            && program.names.text(tree.name) == "_Rb_tree"
            && let Some(&TemplateArgument::Type(element)) =
                tree.instance.and_then(|it| program.types[it.arguments].get(1))
        {
            let typedef = self.add(entry, gimli::DW_TAG_typedef, "value_type");
            self.set_type(typedef, element);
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
