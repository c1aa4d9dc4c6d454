//! The shapes of the standard library's classes. They go by the standard's names alone, since the two libraries share
//! a layout but not the names of their private members.

use glassc_frontend::program::{Access, ClassId, ClassProperties, Program, TemplateArgument, Type};

use super::kinds::{Kind, Role};
use super::{Description, Part, describe_class};

pub fn describe(program: &Program, class: ClassId) -> Description {
    standard_shape(program, class).or_else(|| scalar_shape(program, class)).unwrap_or_else(|| {
        describe_class(program, class, |field| {
            program[field].access != Access::Private && !program.names.text(program[field].name).starts_with('_')
        })
    })
}

fn standard_shape(program: &Program, class: ClassId) -> Option<Description> {
    let arguments = arguments_of(program, class)?;
    let first = arguments.first().and_then(as_type);
    let number = |index: usize| match arguments.get(index) {
        Some(&TemplateArgument::Integer { value, .. }) => Some(value),
        _ => None,
    };
    // A map's elements are pairs, which only its allocator names.
    let allocated =
        || arguments_of(program, program.types.class(arguments.last().and_then(as_type)?)?)?.first().and_then(as_type);
    let (kind, element) = match program.name_in_std(&program[class])? {
        "basic_string" => (Kind::String, first?),
        "basic_string_view" => (Kind::StringView, first?),
        "initializer_list" => (Kind::Span, first?),
        "span" => {
            return Some(Description { count: number(1)?.max(0) as u64, ..Description::holding(Kind::Span, first?) });
        }
        "array" => return Some(Description::array(first?, number(1)? as u64)),
        "bitset" => return Some(Description { count: number(0)? as u64, ..Description::of(Kind::BitSet) }),
        // It holds the iterator after its element, and an arrow of its own would seem to be off by one.
        "reverse_iterator" => return Some(describe_class(program, class, |_| true)),
        "vector" if first == Some(Type::BOOL) => (Kind::BitVector, Type::BOOL),
        "vector" => (Kind::Vector, first?),
        "deque" => (Kind::Deque, first?),
        "list" => (Kind::List, first?),
        "forward_list" => (Kind::ForwardList, first?),
        "set" | "multiset" | "map" | "multimap" => (Kind::Tree, allocated()?),
        "unordered_set" | "unordered_multiset" | "unordered_map" | "unordered_multimap" => {
            (Kind::HashTable, allocated()?)
        }
        "stack" | "queue" | "priority_queue" => (Kind::Wrapper, as_type(arguments.get(1)?)?),
        "unique_ptr" => (Kind::UniquePointer, pointee(program, first?)),
        "shared_ptr" => (Kind::SharedPointer, pointee(program, first?)),
        "weak_ptr" => (Kind::WeakPointer, pointee(program, first?)),
        "optional" => (Kind::Optional, first?),
        "function" => return Some(Description::of(Kind::Callable)),
        "variant" => return Some(variant(program, pack(program, arguments.first()?))),
        "tuple" => {
            let mut parts = Vec::new();
            gather_tuple(program, class, 0, &mut parts);
            parts.sort_by_key(|&(index, _)| index);
            let parts = parts.into_iter().map(|(_, part)| part).collect();
            return Some(Description { parts, ..Description::of(Kind::Class) });
        }
        _ => return None,
    };
    Some(Description::holding(kind, element))
}

fn arguments_of(program: &Program, class: ClassId) -> Option<&[TemplateArgument]> {
    Some(&program.types[program[class].instance?.arguments])
}

fn as_type(argument: &TemplateArgument) -> Option<Type> {
    if let &TemplateArgument::Type(ty) = argument { Some(ty) } else { None }
}

fn pack(program: &Program, argument: &TemplateArgument) -> Vec<Type> {
    let &TemplateArgument::Pack(pack) = argument else { return Vec::new() };
    program.types[pack].iter().filter_map(as_type).collect()
}

/// What a smart pointer to `T` or to `T[]` points at.
fn pointee(program: &Program, argument: Type) -> Type {
    program.types.element(argument).unwrap_or(argument)
}

/// A union of the alternatives, then the index.
fn variant(program: &Program, alternatives: Vec<Type>) -> Description {
    let largest = |measure: fn(&Program, Type) -> u64| alternatives.iter().map(|&ty| measure(program, ty)).max();
    let count = largest(Program::size_of).unwrap_or(1).next_multiple_of(largest(Program::align_of).unwrap_or(1));
    let parts = alternatives.iter().map(|&ty| Part::new(program.type_text(ty), ty, Role::Member, 0)).collect();
    Description { count, parts, ..Description::of(Kind::Variant) }
}

/// Each element is the one member of a subobject whose first template argument is its index.
fn gather_tuple(program: &Program, class: ClassId, offset: u64, parts: &mut Vec<(i64, Part)>) {
    if let (Some(&[TemplateArgument::Integer { value: index, .. }, ..]), &[field]) =
        (arguments_of(program, class), &program[class].fields[..])
    {
        let offset = offset + program.field_bit_offset(field) / 8;
        return parts.push((index, Part::new(format!("[{index}]"), program[field].ty, Role::Member, offset)));
    }
    for (base, distance) in program.non_virtual_bases(class) {
        gather_tuple(program, base, offset + distance, parts);
    }
    for &field in &program[class].fields {
        let inner = program.types.class(program[field].ty);
        inner
            .into_iter()
            .for_each(|inner| gather_tuple(program, inner, offset + program.field_bit_offset(field) / 8, parts));
    }
}

fn scalar_shape(program: &Program, class: ClassId) -> Option<Description> {
    let scalar = first_scalar(program, class)?;
    let is_pointer = program.types.pointee(scalar).is_some();
    if is_pointer && program.names.text(program[class].name).ends_with("iterator") {
        return Some(Description { element: program.types.pointee(scalar), ..Description::of(Kind::Iterator) });
    }
    let is_all = program.size_of(scalar) == program.layout(class).size;
    (is_all && !program[class].is(ClassProperties::AGGREGATE)).then(|| Description::holding(Kind::Wrapper, scalar))
}

/// The type of the scalar with which an object of a library's class starts.
fn first_scalar(program: &Program, class: ClassId) -> Option<Type> {
    if program[class].is(ClassProperties::DYNAMIC) || program[class].is_union() || program[class].span.is_users() {
        return None;
    }
    let bases = program.non_virtual_bases(class).map(|(base, offset)| (program[base].ty, offset));
    let members = program[class].fields.iter().map(|&field| (program[field].ty, program.field_bit_offset(field)));
    bases.chain(members).filter(|&(_, offset)| offset == 0).find_map(|(ty, _)| match program.types.class(ty) {
        Some(inner) if standard_shape(program, inner).is_some() => None,
        Some(inner) => first_scalar(program, inner),
        None => program.types.is_scalar(ty).then_some(ty),
    })
}
