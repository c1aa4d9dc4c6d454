//! The sizes that Visual C++'s library gives its strings, containers and the like in a release build.
//!
//! Our headers lay them out as libstdc++ does, so under Microsoft's ABIs only their size and alignment count.

use crate::program::{Abi, Class, ClassId, Program, RecordLayout, TemplateArgument, Type};

const BYTE: (u64, u64) = (1, 1);

/// The size and alignment of a class of `std`, if they are known.
pub fn library_extent(program: &Program, class: &Class) -> Option<(u64, u64)> {
    if !program.abi.is_microsoft() {
        return None;
    }
    let word = program.abi.pointer_size();
    let arguments = class.instance.map_or(&[][..], |instance| &program.types[instance.arguments]);
    let type_at = |index: usize| if let TemplateArgument::Type(ty) = *arguments.get(index)? { Some(ty) } else { None };
    // An allocator, comparison or hash with a state takes room of its own.
    let words = |count: u64, first_policy: usize| {
        let mut policies = (first_policy..arguments.len()).filter_map(type_at);
        policies.all(|policy| is_stateless(program, policy)).then_some((count * word, word))
    };
    let is_32_bit = program.abi == Abi::MsvcX86;
    let held = |index: usize| known_extent(program, type_at(index)?);
    let pack = || match *arguments {
        [TemplateArgument::Pack(pack)] => {
            program.types[pack].iter().map(|it| extent_of_argument(program, it)).collect()
        }
        _ => None::<Vec<_>>,
    };
    match program.standard_name(class)? {
        // A buffer of 16 bytes, the size and the capacity.
        "basic_string" => words(16 / word + 2, 1),
        "basic_string_view" | "list" | "set" | "multiset" | "shared_ptr" | "weak_ptr" | "enable_shared_from_this" => {
            words(2, 1)
        }
        "vector" => words(if type_at(0) == Some(Type::BOOL) { 4 } else { 3 }, 1),
        "forward_list" | "unique_ptr" | "coroutine_handle" => words(1, 1),
        "deque" => words(5, 1),
        "map" | "multimap" => words(2, 2),
        // The load factor, a list, a vector of buckets, a mask and a limit.
        "unordered_set" | "unordered_multiset" => words(8, 1),
        "unordered_map" | "unordered_multimap" => words(8, 2),
        "function" | "any" => Some((if is_32_bit { 40 } else { 64 }, 8)),
        "mutex" | "recursive_mutex" => Some((if is_32_bit { 48 } else { 80 }, word)),
        // A handle and a number.
        "thread" => Some((2 * word, word)),
        // Only a dynamic extent, which is the greatest size, is stored.
        "span" => match *arguments {
            [_, TemplateArgument::Integer { value: 0..0xffff_ffff, .. }] => Some((word, word)),
            _ => Some((2 * word, word)),
        },
        "stack" | "queue" => held(1),
        "priority_queue" => type_at(2).filter(|&it| is_stateless(program, it)).and(held(1)).map(with_one_more_byte),
        "optional" => held(0).map(with_one_more_byte),
        "pair" => Some(followed_by(held(0)?, held(1)?)),
        // Each element is added by a class that derives from the tuple of those after it.
        "tuple" => Some(pack()?.into_iter().rev().reduce(followed_by).unwrap_or(BYTE)),
        // A union, and the index of the alternative.
        "variant" => {
            let alternatives = pack().filter(|all| all.len() < i8::MAX as usize)?;
            let (size, align) =
                alternatives.into_iter().reduce(|one, other| (one.0.max(other.0), one.1.max(other.1)))?;
            Some(with_one_more_byte((size.next_multiple_of(align), align)))
        }
        "atomic" => held(0).filter(|(size, _)| matches!(size, 1 | 2 | 4 | 8)).map(|(size, _)| (size, size)),
        "bitset" => match *arguments {
            [TemplateArgument::Integer { value: 0..=32, .. }] => Some((4, 4)),
            [TemplateArgument::Integer { value, .. }] => Some(((value as u64).div_ceil(64) * 8, 8)),
            _ => None,
        },
        _ => None,
    }
}

/// Of a member of this type.
fn known_extent(program: &Program, ty: Type) -> Option<(u64, u64)> {
    if program.types.is_reference(ty) {
        return Some((program.abi.pointer_size(), program.abi.pointer_size()));
    }
    let class = program.types.class(program.types.innermost_element(ty));
    let is_known = class.is_none_or(|it| program[it].is_complete() && program.class_of_unknown_layout(it).is_none());
    is_known.then(|| (program.size_of(ty), program.align_of(ty)))
}

fn extent_of_argument(program: &Program, argument: &TemplateArgument) -> Option<(u64, u64)> {
    if let TemplateArgument::Type(ty) = *argument { known_extent(program, ty) } else { None }
}

/// The extent of a struct of two members.
fn followed_by((size, align): (u64, u64), (next_size, next_align): (u64, u64)) -> (u64, u64) {
    let align = align.max(next_align);
    ((size.next_multiple_of(next_align) + next_size).next_multiple_of(align), align)
}

fn with_one_more_byte(extent: (u64, u64)) -> (u64, u64) {
    followed_by(extent, BYTE)
}

fn is_stateless(program: &Program, policy: Type) -> bool {
    let is_empty = |class: ClassId| program[class].layout.as_ref().is_some_and(|layout| layout.is_empty);
    program.is_policy(TemplateArgument::Type(policy)) || program.types.class(policy).is_some_and(is_empty)
}

/// Gives a layout that size and alignment, for those who hold it as a member or base.
pub(super) fn resized(program: &Program, class: &Class, mut layout: RecordLayout) -> RecordLayout {
    if let Some((size, align)) = library_extent(program, class) {
        (layout.size, layout.data_size, layout.non_virtual_size) = (size, size, size);
        (layout.align, layout.non_virtual_align) = (align, align);
        if let Some(foreign) = &mut layout.foreign {
            (foreign.starts_with_empty, foreign.ends_with_empty) = (false, false);
            foreign.required_align = foreign.required_align.min(1);
        }
    }
    layout
}
