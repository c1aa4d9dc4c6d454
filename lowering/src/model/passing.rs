//! Whether an object that is passed by value travels in registers, and why not [ABI 3.1.2], [psABI 3.2.3].

use glassc_frontend::program::{ClassId, ClassProperties, FloatKind, Program, Type, TypeKind};

use super::Passing;

const BYTES_IN_REGISTERS: u64 = 16;

/// For a complete class under the Itanium ABI. An abstract one is never passed.
pub fn passing(program: &Program, id: ClassId) -> Option<Passing> {
    let (class, layout) = (&program[id], program.layout(id));
    let in_memory = |how: &str, why: &str| Passing { is_in_registers: false, sentence: format!("passed {how}: {why}") };
    let in_registers = |sentence: &str| Passing { is_in_registers: true, sentence: sentence.to_owned() };
    Some(if class.is(ClassProperties::ABSTRACT) {
        return None;
    } else if !class.is(ClassProperties::TRIVIAL_FOR_CALLS) {
        let why = match class.properties {
            it if !it.contains(ClassProperties::TRIVIAL_DESTRUCTOR) => "its destructor is not trivial",
            it if it.contains(ClassProperties::DYNAMIC) => "a copy must set its vptr",
            it if !it.contains(ClassProperties::TRIVIAL_COPY) => "its copy or move constructor is not trivial",
            _ => "it can be neither copied nor moved",
        };
        in_memory("by address", why)
    } else if layout.is_empty {
        in_registers("passed as nothing at all: it is empty")
    } else if layout.size > BYTES_IN_REGISTERS {
        in_memory("on the stack", "it is larger than the 16 bytes of two registers")
    } else if let Some(why) = obstacle(program, class.ty, 0) {
        in_memory("on the stack", why)
    } else {
        in_registers("passed in registers")
    })
}

/// What keeps a small part at this offset out of registers.
fn obstacle(program: &Program, ty: Type, offset: u64) -> Option<&'static str> {
    match program.types.kind(program.types.innermost_element(ty)) {
        TypeKind::Class(class) if program.layout(class).is_empty => None,
        TypeKind::Class(class) => {
            let bases = program.non_virtual_bases(class).map(|(base, at)| (program[base].ty, at));
            let fields = program[class].fields.iter().filter(|&&field| program[field].bit_width.is_none());
            let fields = fields.map(|&field| (program[field].ty, program.field_bit_offset(field) / 8));
            bases.chain(fields).find_map(|(part, at)| obstacle(program, part, offset + at))
        }
        TypeKind::Float(FloatKind::LongDouble) => Some("it holds a long double"),
        _ => (!offset.is_multiple_of(program.align_of(ty))).then_some("a member is not aligned"),
    }
}
