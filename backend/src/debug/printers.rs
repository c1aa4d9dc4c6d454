//! Lets libstdc++'s pretty printers, which gdb loads, show the lean library's containers and smart pointers.
//!
//! The printers know a class by its name and read its members by theirs. A lean class has libstdc++'s layout, so it is
//! described by the names that libstdc++ has at each offset. One that has no such shape here is kept from the printers
//! by [`library_scope`](Describer::library_scope).

use gimli::write::UnitEntryId;
use glassc_frontend::program::{ClassId, NamespaceId, Owner, Qualifiers, TemplateArgument, Type};
use rustc_hash::FxHashMap;

use super::Describer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// Its own members have the standard's names.
    Own,
    String,
    StringView,
    Vector,
    Bits,
    Iterator,
    Deque,
    List,
    ForwardList,
    Tree {
        is_map: bool,
    },
    HashTable {
        is_map: bool,
    },
    Shared,
    Unique,
    Optional,
    Tuple,
}

/// A path of names, an offset in the whole object, and a type.
type Member = (&'static str, u64, UnitEntryId);

impl Describer<'_> {
    /// An allocator, a comparator or a deleter that holds data moves the members, which the size then tells.
    pub(super) fn shape(&self, id: ClassId) -> Option<Shape> {
        let (program, class) = (self.program, &self.program[id]);
        let size = class.layout.as_ref().filter(|_| program.sources.is_embedded(class.span))?.size;
        let first = self.type_arguments(id).first().copied();
        Some(match (program.names.text(class.name), size) {
            _ if first.is_none() => return None,
            ("pair" | "stack" | "queue" | "priority_queue", _) => Shape::Own,
            ("basic_string", 32) => Shape::String,
            ("basic_string_view", 16) => Shape::StringView,
            ("vector", 40) if first == Some(Type::BOOL) => Shape::Bits,
            ("vector", 24) => Shape::Vector,
            ("__normal_iterator", 8) => Shape::Iterator,
            ("deque", 80) => Shape::Deque,
            ("list", 24) => Shape::List,
            ("forward_list", 8) => Shape::ForwardList,
            (name @ ("map" | "multimap" | "set" | "multiset"), 48) => Shape::Tree { is_map: name.ends_with("map") },
            (name @ ("unordered_map" | "unordered_multimap" | "unordered_set" | "unordered_multiset"), 56) => {
                Shape::HashTable { is_map: name.ends_with("map") }
            }
            ("shared_ptr" | "weak_ptr", 16) => Shape::Shared,
            ("unique_ptr", 8) => Shape::Unique,
            ("optional", _) => Shape::Optional,
            ("tuple", _) if self.tuple_offsets(&self.type_arguments(id)).is_some() => Shape::Tuple,
            _ => return None,
        })
    }

    fn type_arguments(&self, class: ClassId) -> Vec<Type> {
        let types = &self.program.types;
        let all = self.program[class].instance.map_or(&[][..], |instance| &types[instance.arguments]);
        let all = if let [TemplateArgument::Pack(pack)] = *all { &types[pack] } else { all };
        all.iter().filter_map(|&it| if let TemplateArgument::Type(ty) = it { Some(ty) } else { None }).collect()
    }

    pub(super) fn add_shape(&mut self, class: ClassId, entry: UnitEntryId, shape: Shape) {
        let arguments = self.type_arguments(class);
        let is_owner = matches!(shape, Shape::Shared | Shape::Unique);
        let first = self.program.types.element(arguments[0]).filter(|_| is_owner).unwrap_or(arguments[0]);
        let (pointer, count) = (self.derived(gimli::DW_TAG_pointer_type, first), self.ty(Type::SIZE));
        let (link, int) = (self.ty(Type::VOID_POINTER), self.ty(Type::INT));
        let members: Vec<Member> = match shape {
            Shape::Own => Vec::new(),
            Shape::String => vec![("_M_dataplus._M_p", 0, pointer), ("_M_string_length", 8, count)],
            Shape::StringView => vec![("_M_len", 0, count), ("_M_str", 8, pointer)],
            Shape::Vector => {
                // `print v[1]` looks this up.
                self.add_typedef(Owner::Namespace(NamespaceId::STD), "size_t", Type::SIZE);
                vec![
                    ("_M_impl._M_start", 0, pointer),
                    ("_M_impl._M_finish", 8, pointer),
                    ("_M_impl._M_end_of_storage", 16, pointer),
                ]
            }
            Shape::Bits => {
                let word = self.derived(gimli::DW_TAG_pointer_type, Type::SIZE);
                let place = self.structure(16, &[("_M_p", 0, word), ("_M_offset", 8, int)]);
                vec![
                    ("_M_impl._M_start", 0, place),
                    ("_M_impl._M_finish", 16, place),
                    ("_M_impl._M_end_of_storage", 32, word),
                ]
            }
            Shape::Iterator => vec![("_M_current", 0, self.ty(first))],
            Shape::Deque => {
                let chunks = self.pointer_to(pointer);
                let parts = [
                    ("_M_cur", 0, pointer),
                    ("_M_first", 8, pointer),
                    ("_M_last", 16, pointer),
                    ("_M_node", 24, chunks),
                ];
                let place = self.structure(32, &parts);
                vec![("_M_impl._M_start", 16, place), ("_M_impl._M_finish", 48, place)]
            }
            Shape::List => {
                self.add_node("_List_node<@>", ("_M_next", 16), ("_M_data", first));
                vec![("_M_impl._M_node._M_next", 0, link)]
            }
            Shape::ForwardList => {
                self.add_node("_Fwd_list_node<@>", ("_M_next", 8), ("_M_storage", first));
                vec![("_M_impl._M_head._M_next", 0, link)]
            }
            Shape::Tree { is_map } => self.tree(class, self.element(&arguments, is_map)),
            Shape::HashTable { is_map } => self.hash_table(self.element(&arguments, is_map)),
            Shape::Shared => {
                let counts = self.structure(16, &[("_M_use_count", 8, int), ("_M_weak_count", 12, int)]);
                vec![("_M_ptr", 0, pointer), ("_M_refcount._M_pi", 8, self.pointer_to(counts))]
            }
            Shape::Unique => {
                let tuple = self.in_std(&format!("tuple<{}*>", self.qualified_name(first)), 8);
                self.add_type_argument(tuple, pointer);
                let deleter = self.structure(1, &[]);
                self.add_tuple_bases(tuple, 8, &[(0, pointer), (0, deleter)]);
                vec![("_M_t", 0, tuple)]
            }
            Shape::Optional => {
                let (value, flag) = (self.ty(first), self.ty(Type::BOOL));
                vec![("_M_payload._M_payload", 0, value), ("_M_payload._M_engaged", self.program.size_of(first), flag)]
            }
            Shape::Tuple => {
                let offsets = self.tuple_offsets(&arguments).unwrap_or_default();
                let elements: Vec<_> = offsets.into_iter().zip(&arguments).map(|(at, &ty)| (at, self.ty(ty))).collect();
                return self.add_tuple_bases(entry, self.program.layout(class).size, &elements);
            }
        };
        self.add_members(entry, self.program.layout(class).size, &members);
    }

    /// A container's `value_type`. Without it, which is so only if nothing was ever put in, any type will do.
    fn element(&self, arguments: &[Type], is_map: bool) -> Type {
        let (program, key) = (self.program, arguments[0]);
        let is_pair = |&id: &ClassId| {
            program.names.text(program[id].name) == "pair"
                && self.type_arguments(id) == [key.with(Qualifiers::CONST), arguments[1]]
        };
        let pair = program.classes.keys().take_while(|_| is_map).find(is_pair);
        pair.filter(|&pair| program[pair].is_complete()).map_or(key, |pair| program[pair].ty)
    }

    fn tree(&mut self, class: ClassId, element: Type) -> Vec<Member> {
        self.add_typedef(Owner::Class(class), "value_type", element);
        self.add_node("_Rb_tree_node<@>", ("_M_links", 32), ("_M_value_field", element));
        let links = self.structure(32, &[]);
        let link = self.pointer_to(links);
        self.add_members(links, 32, &[("_M_parent", 8, link), ("_M_left", 16, link), ("_M_right", 24, link)]);
        vec![("_M_t._M_impl._M_header", 8, links), ("_M_t._M_impl._M_node_count", 40, self.ty(Type::SIZE))]
    }

    /// The printer takes the element from the table's second argument. The first argument of its tenth says whether a
    /// node also holds a hash, which comes after the element and so does not matter.
    fn hash_table(&mut self, element: Type) -> Vec<Member> {
        self.add_node("__detail::_Hash_node<@, false>", ("_M_nxt", 8), ("_M_storage", element));
        let (link, count, traits) = (self.ty(Type::VOID_POINTER), self.ty(Type::SIZE), self.structure(1, &[]));
        self.add_value_argument(traits, Type::BOOL, 0);
        let table = self.structure(56, &[("_M_before_begin._M_nxt", 16, link), ("_M_element_count", 24, count)]);
        let element = self.ty(element);
        [element; 9].into_iter().chain([traits]).for_each(|argument| self.add_type_argument(table, argument));
        vec![("_M_h", 0, table)]
    }

    /// The printers look a node up in `std` by its name, in which `@` stands for the element's.
    fn add_node(&mut self, name: &str, (link, link_size): (&'static str, u64), (value, element): (&'static str, Type)) {
        if !self.program.types.class(element).is_none_or(|class| self.program[class].is_complete()) {
            return;
        }
        let offset = link_size.next_multiple_of(self.program.align_of(element));
        let size = offset + self.program.size_of(element);
        let spelled = self.qualified_name(element);
        let name = if spelled.ends_with('>') { name.replace("@>", "@ >") } else { name.to_owned() };
        let node = self.in_std(&name.replace('@', &spelled), size);
        let (pointer, element) = (self.ty(Type::VOID_POINTER), self.ty(element));
        self.add_type_argument(node, element);
        self.add_members(node, size, &[(link, 0, pointer), (value, offset, element)]);
    }

    /// The last element comes first. An empty one would take no room.
    fn tuple_offsets(&self, elements: &[Type]) -> Option<Vec<u64>> {
        let (program, mut end) = (self.program, 0_u64);
        let place = |&ty: &Type| {
            if program.types.class(ty).is_some_and(|class| program.layout(class).is_empty) {
                return None;
            }
            let offset = end.next_multiple_of(program.align_of(ty));
            end = offset + program.size_of(ty);
            Some(offset)
        };
        let reversed: Vec<_> = elements.iter().rev().map(place).collect::<Option<_>>()?;
        Some(reversed.into_iter().rev().collect())
    }

    /// Each level derives from the level of the later elements, and then from the holder of its own.
    fn add_tuple_bases(&mut self, tuple: UnitEntryId, size: u64, elements: &[(u64, UnitEntryId)]) {
        let mut later = None;
        for (&(offset, ty), index) in elements.iter().rev().zip(0..) {
            let unique = |kind| format!("{kind}<{}, {index}>", self.dwarf.unit.count());
            let (level, head) = (unique("_Tuple_level"), unique("_Tuple_head"));
            let (level, head) = (self.in_std(&level, size), self.in_std(&head, size));
            self.add_members(head, size, &[("_M_head_impl", offset, ty)]);
            later.into_iter().chain([head]).for_each(|base| self.add_overlaid_base(level, base));
            later = Some(level);
        }
        later.into_iter().for_each(|first| self.add_overlaid_base(tuple, first));
    }

    /// The printer of libstdc++'s own map finds the type of its nodes by this typedef, the second argument of its tree.
    pub(super) fn add_value_type(&mut self, class: ClassId) {
        let program = self.program;
        if let [only] = program[class].fields[..]
            && let Some(tree) = program.types.class(program[only].ty)
            && program.names.text(program[tree].name) == "_Rb_tree"
            && let Some(&element) = self.type_arguments(tree).get(1)
        {
            self.add_typedef(Owner::Class(class), "value_type", element);
        }
    }

    fn add_typedef(&mut self, owner: Owner, name: &str, ty: Type) {
        let scope = self.scope(owner);
        let typedef = self.add(scope, gimli::DW_TAG_typedef, name);
        self.set_type(typedef, ty);
    }

    fn in_std(&mut self, name: &str, size: u64) -> UnitEntryId {
        let std = self.scope(Owner::Namespace(NamespaceId::STD));
        let entry = match name.strip_prefix("__detail::") {
            Some(inner) => {
                let detail = self.add(std, gimli::DW_TAG_namespace, "__detail");
                self.add(detail, gimli::DW_TAG_structure_type, inner)
            }
            None => self.add(std, gimli::DW_TAG_structure_type, name),
        };
        self.set_number(entry, gimli::DW_AT_byte_size, size);
        entry
    }

    fn structure(&mut self, size: u64, members: &[Member]) -> UnitEntryId {
        let entry = self.at_top(gimli::DW_TAG_structure_type, "");
        self.set_number(entry, gimli::DW_AT_byte_size, size);
        self.add_members(entry, size, members);
        entry
    }

    fn pointer_to(&mut self, pointee: UnitEntryId) -> UnitEntryId {
        let entry = self.at_top(gimli::DW_TAG_pointer_type, "");
        self.link(entry, gimli::DW_AT_type, pointee);
        entry
    }

    /// Each name on the way to a member is a struct that overlays the whole object.
    fn add_members(&mut self, whole: UnitEntryId, size: u64, members: &[Member]) {
        let mut holders = FxHashMap::default();
        for &(path, offset, ty) in members {
            let (way, name) = path.rsplit_once('.').map_or((None, path), |(way, name)| (Some(way), name));
            let holder = way.into_iter().flat_map(|way| way.split('.')).fold(whole, |outer, step| {
                *holders.entry((outer, step)).or_insert_with(|| {
                    let inner = self.structure(size, &[]);
                    self.add_part(outer, gimli::DW_TAG_member, (step, 0, inner));
                    inner
                })
            });
            self.add_part(holder, gimli::DW_TAG_member, (name, offset, ty));
        }
    }

    fn add_overlaid_base(&mut self, derived: UnitEntryId, base: UnitEntryId) {
        self.add_part(derived, gimli::DW_TAG_inheritance, ("", 0, base));
    }

    fn add_part(&mut self, whole: UnitEntryId, tag: gimli::DwTag, (name, offset, ty): Member) {
        let part = self.add(whole, tag, name);
        self.link(part, gimli::DW_AT_type, ty);
        self.set_number(part, gimli::DW_AT_data_member_location, offset);
        self.set_access(part, glassc_frontend::program::Access::Public);
    }
}
