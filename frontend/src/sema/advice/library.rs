//! What may have been meant where the standard library is misused, and its types as a user would write them.

use crate::diagnostic::Note;
use crate::sema::prelude::*;

/// What containers are asked for in other languages, or under another container's name, and what they may have instead.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["length", "len", "count", "Count", "Length"], &["size"]),
    (&["add", "append", "push", "push_back", "put", "enqueue"], &["push_back", "push", "insert"]),
    (&["remove", "delete"], &["erase"]),
    (&["isEmpty", "is_empty"], &["empty"]),
    (&["get", "charAt"], &["at"]),
    (&["top", "peek", "front"], &["top", "front"]),
    (&["pop", "pop_back", "dequeue"], &["pop_back", "pop"]),
    (&["substring"], &["substr"]),
    (&["indexOf"], &["find"]),
    (&["equals"], &["compare"]),
];

/// What the library's concepts about ranges ask for, in plain words.
const CONCEPTS: &[(&[&str], &str)] = &[
    (
        &["random_access_range", "random_access_iterator"],
        "this needs elements that are reached by index, as in a 'std::vector'; a list has a 'sort' of its own",
    ),
    (&["bidirectional_range", "bidirectional_iterator"], "this needs elements that can be walked backwards"),
    (&["forward_range", "forward_iterator"], "this needs elements that can be read more than once"),
    (
        &["indirect_strict_weak_order", "sortable"],
        "the elements must be comparable: define or default their 'operator<=>', or pass a comparison or a projection \
         that takes them",
    ),
    (&["indirect_unary_predicate"], "the function must take one element, and return what converts to 'bool'"),
];

impl Sema<'_> {
    pub(in crate::sema) fn advice_for_concept(&self, concept: TemplateId) -> Option<String> {
        let name = Some(self.show(concept)).filter(|_| self.program[concept].span.is_system())?;
        CONCEPTS.iter().find(|(names, _)| names.contains(&name.as_str())).map(|&(_, advice)| advice.to_owned())
    }

    /// Whether the template lies in a namespace that the library keeps to itself.
    pub(in crate::sema) fn is_library_helper(&self, template: TemplateId) -> bool {
        let Owner::Namespace(id) = self.program[template].owner else { return false };
        self.program[template].span.is_system()
            && !self.program[id].is_inline
            && self.show(self.program[id].name).starts_with('_')
    }

    /// What the library lets stand on the right of `|` and be called is a range adaptor.
    pub(in crate::sema) fn is_range_adaptor(&self, class: ClassId) -> bool {
        self.program[class].span.is_system() && self.has_member_named(class, FunctionName::Operator(Operator::Call))
    }

    /// Whether the type is, or derives from, an instance of that template of the library.
    pub(in crate::sema) fn is_standard(&self, ty: Type, template: &str) -> bool {
        let classes = self.class_of(ty).map_or(Vec::new(), |class| self.self_and_bases(class));
        classes.iter().any(|&class| self.program.standard_name(&self.program[class]) == Some(template))
    }

    pub(super) fn has_subscript(&self, ty: Type) -> bool {
        let name = FunctionName::Operator(Operator::Subscript);
        self.class_of(ty).is_some_and(|class| self.has_member_named(class, name))
    }

    pub(super) fn is_library_iterator(&self, ty: Type) -> bool {
        self.class_of(ty).is_some_and(|class| {
            self.program[class].span.is_system() && self.show(self.program[class].name).ends_with("iterator")
        })
    }

    /// Whether the type is a class of the library that has such a member.
    pub(super) fn is_container_with(&self, ty: Type, member: &str) -> bool {
        let (Some(class), Some(name)) = (self.class_of(ty), self.program.names.find(member)) else { return false };
        self.program[class].span.is_system() && self.has_member_named(class, FunctionName::Identifier(name))
    }

    /// In the class and in all its bases, hidden or not.
    pub(super) fn has_member_named(&self, class: ClassId, name: FunctionName) -> bool {
        self.members_named(class, name).next().is_some()
            || self.self_and_bases(class).into_iter().any(|it| self.classes[it].filed.names().any(|own| own == name))
    }

    /// But for those of the library that are still filed.
    pub(super) fn members_named(&self, class: ClassId, name: FunctionName) -> impl Iterator<Item = Declared> {
        self.self_and_bases(class).into_iter().flat_map(move |class| self.scopes[self.classes[class].scope].get(name))
    }

    pub(super) fn advice_for_library_member(&self, class: ClassId, name: &str) -> Option<String> {
        let has = |member: &str| self.is_container_with(self.program[class].ty, member);
        if !has("size") {
            return None;
        }
        let synonyms = SYNONYMS.iter().filter(|(asked, _)| asked.contains(&name)).flat_map(|&(_, ours)| ours);
        Some(match (name, synonyms.copied().find(|ours| has(ours))) {
            (_, Some(ours)) => format!("did you mean '{ours}'?"),
            ("contains" | "starts_with" | "ends_with", _) if has("find") => {
                format!("'{name}' came with a later standard: 'find' serves in all")
            }
            ("sort" | "reverse" | "find" | "contains", _) if has("begin") => {
                format!("use 'std::{}' from <algorithm>, with 'begin()' and 'end()'", name.replace("contains", "find"))
            }
            _ => return None,
        })
    }

    pub(super) fn advice_for_library_conversion(&self, from: Type, to: Type, span: Span) -> Option<&'static str> {
        let is_smart = |ty| ["unique_ptr", "shared_ptr"].iter().any(|pointer| self.is_standard(ty, pointer));
        let is_string = |ty| self.is_standard(ty, "basic_string");
        Some(match (self.program.types.pointee(from), self.program.types.pointee(to)) {
            _ if from.is_void() && self.show(span).contains(".pop") => {
                "it only removes: first read the element with 'top', 'front' or 'back'"
            }
            _ if from == Type::INT && self.show(span).starts_with('\'') => "a string is written in double quotes",
            (Some(_), _) if is_smart(to) => {
                "a smart pointer takes over an object only when told to: use 'std::make_unique' or 'std::make_shared'"
            }
            (_, Some(_)) if is_smart(from) => "'.get()' gives the plain pointer",
            (_, Some(target)) if is_string(from) && target.is_const() => "'.c_str()' gives its characters",
            (_, Some(_)) if is_string(from) => {
                "a 'std::string' is changed by its own means, such as '=', '+=' and 'std::getline'"
            }
            _ if is_string(from) && self.is_number(to) => "read a number from text with 'std::stoi' or 'std::stod'",
            _ if is_string(to) && self.is_number(from) => "turn a number into text with 'std::to_string'",
            _ if self.is_library_iterator(to) && self.is_library_iterator(from) => {
                "'auto' gets the right type: a const container, for one, gives only a 'const_iterator'"
            }
            _ if self.is_library_iterator(from) => "an iterator marks a place: '*' gives the element there",
            _ if self.is_library_iterator(to) && self.is_number(from) => {
                "a place in a container is an iterator, such as 'begin() + index'"
            }
            _ => return None,
        })
    }

    /// For `push_back(key, value)` and its like.
    pub(in crate::sema) fn advice_for_insertion(
        &self,
        container: Type,
        name: FunctionName,
        count: usize,
    ) -> Option<String> {
        let takes_one = match self.show(name).as_str() {
            "push" | "push_back" | "push_front" => self.is_container_with(container, "size"),
            "insert" => self.is_container_with(container, "key_type"),
            _ => false,
        };
        (takes_one && count > 1).then(|| "it takes one element: put braces around the element's parts".to_owned())
    }

    /// Writes `std::list<int>::iterator` for the class that the library keeps behind that name.
    pub(in crate::sema) fn name_iterators(&self, diagnostic: &mut Diagnostic) {
        let notes = diagnostic.notes.iter_mut().map(|Note { message, .. }| message);
        for text in [&mut diagnostic.message].into_iter().chain(notes).filter(|text| text.contains("iterator<")) {
            let containers = self.program.classes.iter().filter(|(_, entity)| {
                entity.span.is_system()
                    && (self.options.header_providing)(
                        self.program.names.text(entity.name).trim_start_matches("basic_"),
                    )
                    .is_some()
            });
            for (container, _) in containers {
                for alias in ["iterator", "const_iterator"] {
                    let found = self
                        .program
                        .names
                        .find(alias)
                        .and_then(|name| self.members_named(container, FunctionName::Identifier(name)).next());
                    if let Some(Declared { entity: Entity::Alias(ty), .. }) = found
                        && self.is_library_iterator(ty)
                    {
                        *text = text.replace(&self.show(ty), &format!("{}::{alias}", self.show(container)));
                    }
                }
            }
        }
    }
}
