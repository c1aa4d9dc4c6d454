//! The contents of `type_info` objects, which `typeid`, `dynamic_cast` and `catch` read at run time [ABI 2.9.5].
//!
//! ```text
//! struct Pump : Motor { ... };    Pump__type_info = { &__si_class_type_info__vtable[2], "4Pump", &Motor__type_info };
//! ```

use glassc_frontend::linkage::{self, Linkage};
use glassc_frontend::program::{Access, ClassId, Program, Type, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::mangle;
pub use crate::mangle::Subject;
use crate::vtable::{ENTRY_SIZE, Vtables};

#[derive(Clone, Debug)]
pub struct Description {
    pub linkage: Linkage,
    /// The symbol of the vtable of the run-time library's class for this kind of type.
    pub runtime_vtable: &'static str,
    /// The mangled type. After a `*`, it is compared by its address alone.
    pub name: String,
    /// What follows the vptr and the pointer to the name.
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Flags(u32),
    /// Of the direct bases.
    Count(u32),
    TypeInfo(Subject),
    /// A base's offset, or for a virtual one the place of that in the vtable, above eight bits of flags.
    OffsetFlags(i64),
}

const HAS_REPEATED_BASE: u32 = 1;
const IS_DIAMOND_SHAPED: u32 = 2;

const BASE_IS_VIRTUAL: i64 = 1;
const BASE_IS_PUBLIC: i64 = 2;

const POINTEE_IS_CONST: u32 = 1;
const POINTEE_IS_VOLATILE: u32 = 2;
const POINTEE_IS_INCOMPLETE: u32 = 8;
const CLASS_IS_INCOMPLETE: u32 = 0x10;
const POINTEE_IS_NOEXCEPT: u32 = 0x40;

pub fn describe(vtables: &Vtables, subject: Subject) -> Description {
    let program = vtables.program;
    let (runtime_vtable, fields) = match program.types.kind(subject.ty) {
        TypeKind::Class(class) => describe_class(vtables, class),
        TypeKind::Pointer(pointee) => {
            let is_noexcept = program.types.signature(pointee).is_some_and(|signature| signature.is_noexcept);
            let fields = pointee_fields(program, pointee, flag(is_noexcept, POINTEE_IS_NOEXCEPT));
            ("_ZTVN10__cxxabiv119__pointer_type_infoE", fields)
        }
        TypeKind::MemberPointer { class, member } => {
            let mut fields = pointee_fields(
                program,
                member,
                flag(linkage::leads_to_incomplete_class(program, class), CLASS_IS_INCOMPLETE),
            );
            fields.push(Field::TypeInfo(class.into()));
            ("_ZTVN10__cxxabiv129__pointer_to_member_type_infoE", fields)
        }
        TypeKind::Array { .. } => ("_ZTVN10__cxxabiv117__array_type_infoE", Vec::new()),
        TypeKind::Function(_) => ("_ZTVN10__cxxabiv120__function_type_infoE", Vec::new()),
        TypeKind::Enum(_) => ("_ZTVN10__cxxabiv116__enum_type_infoE", Vec::new()),
        _ => ("_ZTVN10__cxxabiv123__fundamental_type_infoE", Vec::new()),
    };
    let mut name = mangle::type_encoding(program, subject);
    if linkage::is_internal_type(program, subject.ty) {
        name.insert(0, '*');
    }
    Description { linkage: linkage::of_type_info(program, subject.ty), runtime_vtable, name, fields }
}

fn flag<T: Default>(is_set: bool, value: T) -> T {
    if is_set { value } else { T::default() }
}

fn pointee_fields(program: &Program, pointee: Type, other_flags: u32) -> Vec<Field> {
    let flags = flag(pointee.is_const(), POINTEE_IS_CONST)
        | flag(pointee.is_volatile(), POINTEE_IS_VOLATILE)
        | flag(linkage::leads_to_incomplete_class(program, pointee), POINTEE_IS_INCOMPLETE);
    let subject = Subject { is_stripped: program.types.is_function(pointee), ..pointee.into() };
    vec![Field::Flags(flags | other_flags), Field::TypeInfo(subject)]
}

fn describe_class(vtables: &Vtables, class: ClassId) -> (&'static str, Vec<Field>) {
    let program = vtables.program;
    let bases = &program[class].bases;
    if bases.is_empty() || !program[class].is_complete() {
        return ("_ZTVN10__cxxabiv117__class_type_infoE", Vec::new());
    }
    let mut listed = Vec::new();
    for (base, &offset) in bases.iter().zip(&program.layout(class).base_offsets) {
        let offset =
            if base.is_virtual { vtables.virtual_base_slot(class, base.class) * ENTRY_SIZE } else { offset as i64 };
        let flags = flag(base.is_virtual, BASE_IS_VIRTUAL) | flag(base.access == Access::Public, BASE_IS_PUBLIC);
        listed.extend([Field::TypeInfo(program[base.class].ty.into()), Field::OffsetFlags(offset << 8 | flags)]);
    }
    if let [only, Field::OffsetFlags(BASE_IS_PUBLIC)] = listed[..] {
        return ("_ZTVN10__cxxabiv120__si_class_type_infoE", vec![only]);
    }
    let flags = shape_flags(program, class, &mut FxHashSet::default(), &mut FxHashSet::default());
    listed.splice(..0, [Field::Flags(flags), Field::Count(bases.len() as u32)]);
    ("_ZTVN10__cxxabiv121__vmi_class_type_infoE", listed)
}

/// Whether two subobjects have one class, and whether two paths lead to one subobject.
fn shape_flags(
    program: &Program,
    class: ClassId,
    seen: &mut FxHashSet<ClassId>,
    seen_virtual: &mut FxHashSet<ClassId>,
) -> u32 {
    program[class].bases.iter().fold(0, |flags, base| {
        flags
            | if base.is_virtual && !seen_virtual.insert(base.class) {
                IS_DIAMOND_SHAPED
            } else if !seen.insert(base.class) {
                HAS_REPEATED_BASE | flag(program.has_virtual_bases(base.class), IS_DIAMOND_SHAPED)
            } else {
                shape_flags(program, base.class, seen, seen_virtual)
            }
    })
}

const NO_HINT: i64 = -1;
const NOT_A_PUBLIC_BASE: i64 = -2;
const REPEATED_PUBLIC_BASE: i64 = -3;

/// The last argument of `__dynamic_cast`: the offset of `source` in `target` if that is its only public, non-virtual
/// base of that class, or else a negative code [ABI 2.9.7].
pub fn dynamic_cast_hint(program: &Program, source: ClassId, target: ClassId) -> i64 {
    hint(program, target, &mut FxHashMap::from_iter([(source, 0)]))
}

fn hint(program: &Program, class: ClassId, known: &mut FxHashMap<ClassId, i64>) -> i64 {
    if let Some(&hint) = known.get(&class) {
        return hint;
    }
    let mut found = NOT_A_PUBLIC_BASE;
    for (base, &offset) in program[class].bases.iter().zip(&program.layout(class).base_offsets) {
        let inner = if base.access == Access::Public { hint(program, base.class, known) } else { NOT_A_PUBLIC_BASE };
        found = match (found, inner) {
            (_, NOT_A_PUBLIC_BASE) => found,
            _ if base.is_virtual || found == NO_HINT || inner == NO_HINT => NO_HINT,
            (NOT_A_PUBLIC_BASE, 0..) => inner + offset as i64,
            _ => REPEATED_PUBLIC_BASE,
        };
    }
    known.insert(class, found);
    found
}
