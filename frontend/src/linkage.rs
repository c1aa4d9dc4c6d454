//! Which translation unit defines each function, variable, vtable and `type_info`, and who else may see it.

use crate::layout::virtual_functions;
use crate::name::Name;
use crate::program::{
    Addressed, Arguments, ClassId, ClassProperties, FunctionId, FunctionProperties, Instance, Instantiation,
    NamespaceId, Owner, Program, TemplateArgument, Type, TypeKind, VariableId, VariableProperties,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// No other translation unit can name it.
    Internal,
    /// One translation unit defines it: this one, if it has the definition.
    External,
    /// Each translation unit that uses it defines it, and the linker keeps one [ABI 5.2].
    Vague,
    /// Another module defines it, even if this one could.
    Elsewhere,
}

pub fn of_function(program: &Program, id: FunctionId) -> Linkage {
    let function = &program[id];
    if is_internal_function(program, id) {
        return Linkage::Internal;
    }
    let is_inline = function.properties.intersects(FunctionProperties::INLINE | FunctionProperties::DEFAULTED);
    instantiated(function.instantiation).unwrap_or(if is_inline { Linkage::Vague } else { Linkage::External })
}

/// A variable's guard and the temporaries that it extends have its linkage too.
pub fn of_variable(program: &Program, id: VariableId) -> Linkage {
    let variable = &program[id];
    if let Some(extender) = variable.extended_by {
        return if of_variable(program, extender) == Linkage::Vague { Linkage::Vague } else { Linkage::Internal };
    }
    if is_internal_variable(program, id) {
        return Linkage::Internal;
    }
    let is_shared = variable.is(VariableProperties::INLINE) || matches!(variable.owner, Owner::Function(_));
    match instantiated(variable.instantiation) {
        Some(linkage) if !is_shared => linkage,
        _ if is_shared => Linkage::Vague,
        _ => Linkage::External,
    }
}

/// The linkage of a dynamic class's vtable, VTT and construction vtables. An `External` one goes with the key function
/// that is defined here, whether or not anything uses it.
pub fn of_vtable(program: &Program, class: ClassId) -> Linkage {
    if is_internal_class(program, class) {
        return Linkage::Internal;
    }
    instantiated(program[class].instantiation).unwrap_or_else(|| match key_function(program, class) {
        None => Linkage::Vague,
        Some(key) if program[key].is(FunctionProperties::INLINE) => Linkage::Vague,
        Some(key) if program[key].body.is_some() => Linkage::External,
        Some(_) => Linkage::Elsewhere,
    })
}

/// The linkage of a `type_info` object and of its name [ABI 2.9.2].
pub fn of_type_info(program: &Program, ty: Type) -> Linkage {
    let is_fundamental = |ty| {
        matches!(program.types.kind(ty), TypeKind::Void | TypeKind::Nullptr | TypeKind::Integer(_) | TypeKind::Float(_))
    };
    match program.types.kind(ty) {
        TypeKind::Class(class) if program[class].is(ClassProperties::POLYMORPHIC) => of_vtable(program, class),
        TypeKind::Pointer(pointee) if is_fundamental(pointee) && !pointee.is_volatile() => Linkage::Elsewhere,
        _ if is_fundamental(ty) => Linkage::Elsewhere,
        _ if is_internal_type(program, ty) || leads_to_incomplete_class(program, ty) => Linkage::Internal,
        _ => Linkage::Vague,
    }
}

/// The first virtual function that is neither pure nor inline in the class's definition [ABI 5.2.3].
pub fn key_function(program: &Program, class: ClassId) -> Option<FunctionId> {
    use FunctionProperties as Is;
    let excluded = Is::PURE | Is::INLINE_IN_CLASS | Is::DEFAULTED | Is::IMPLICIT | Is::DELETED;
    virtual_functions(program, class).find(|&function| !program[function].properties.intersects(excluded))
}

/// Whether a type is an incomplete class, or points to one through any number of pointers [ABI 2.9.5].
pub fn leads_to_incomplete_class(program: &Program, ty: Type) -> bool {
    match program.types.kind(ty) {
        TypeKind::Class(class) => !program[class].is_complete(),
        TypeKind::Pointer(pointee) => leads_to_incomplete_class(program, pointee),
        TypeKind::MemberPointer { class, member } => {
            leads_to_incomplete_class(program, class) || leads_to_incomplete_class(program, member)
        }
        _ => false,
    }
}

/// Whether a type mentions anything that only this translation unit can name.
pub fn is_internal_type(program: &Program, ty: Type) -> bool {
    let is_internal = |ty| is_internal_type(program, ty);
    match program.types.kind(ty) {
        TypeKind::Void | TypeKind::Nullptr | TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Dependent(_) => {
            false
        }
        TypeKind::Pointer(inner)
        | TypeKind::LvalueReference(inner)
        | TypeKind::RvalueReference(inner)
        | TypeKind::Array { element: inner, .. } => is_internal(inner),
        TypeKind::MemberPointer { class, member } => is_internal(class) || is_internal(member),
        TypeKind::Function(id) => {
            let signature = &program.types[id];
            is_internal(signature.result) || signature.parameters.iter().copied().any(is_internal)
        }
        TypeKind::Class(class) => is_internal_class(program, class),
        TypeKind::Enum(id) => {
            is_unnamed_in_namespace(program[id].name, program[id].owner) || hides(program, program[id].owner)
        }
    }
}

fn instantiated(instantiation: Instantiation) -> Option<Linkage> {
    match instantiation {
        Instantiation::None => None,
        Instantiation::Implicit | Instantiation::Explicit => Some(Linkage::Vague),
        Instantiation::Extern => Some(Linkage::Elsewhere),
    }
}

fn is_internal_function(program: &Program, id: FunctionId) -> bool {
    let function = &program[id];
    let is_static = function.is(FunctionProperties::STATIC) && function.class().is_none();
    // The result may be deduced as a local class, whose linkage is this function's.
    let mut parameters = program.signature(id).parameters.iter();
    is_static
        || (!function.is(FunctionProperties::EXTERN_C)
            && (hides(program, function.owner)
                || is_internal_instance(program, function.instance)
                || parameters.any(|&parameter| is_internal_type(program, parameter))))
}

fn is_internal_variable(program: &Program, id: VariableId) -> bool {
    let variable = &program[id];
    variable.is(VariableProperties::INTERNAL)
        || (!variable.is(VariableProperties::EXTERN_C)
            && (hides(program, variable.owner) || is_internal_instance(program, variable.instance)))
}

fn is_internal_class(program: &Program, id: ClassId) -> bool {
    let class = &program[id];
    is_unnamed_in_namespace(class.name, class.owner)
        || hides(program, class.owner)
        || is_internal_instance(program, class.instance)
}

fn is_unnamed_in_namespace(name: Name, owner: Owner) -> bool {
    name == Name::EMPTY && matches!(owner, Owner::Namespace(_))
}

/// Whether all that is declared in a scope is internal. Local entities are shared only as their function is.
fn hides(program: &Program, owner: Owner) -> bool {
    match owner {
        Owner::Namespace(NamespaceId::GLOBAL) => false,
        Owner::Namespace(id) => {
            program[id].name == Name::EMPTY
                || program[id].parent.is_some_and(|parent| hides(program, Owner::Namespace(parent)))
        }
        Owner::Class(class) => is_internal_class(program, class),
        Owner::Function(function) => matches!(of_function(program, function), Linkage::Internal | Linkage::External),
    }
}

fn is_internal_instance(program: &Program, instance: Option<Instance>) -> bool {
    instance.is_some_and(|instance| has_internal_argument(program, instance.arguments))
}

fn has_internal_argument(program: &Program, arguments: Arguments) -> bool {
    program.types[arguments].iter().any(|&argument| match argument {
        TemplateArgument::Type(ty) | TemplateArgument::Integer { ty, .. } | TemplateArgument::Null(ty) => {
            is_internal_type(program, ty)
        }
        TemplateArgument::Address { target, .. } => match target {
            Addressed::Variable(variable) => is_internal_variable(program, variable),
            Addressed::Function(function) => is_internal_function(program, function),
            Addressed::Field(field) => is_internal_class(program, program[field].class),
        },
        TemplateArgument::Template(template) => hides(program, program[template].owner),
        TemplateArgument::Pack(pack) => has_internal_argument(program, pack),
        TemplateArgument::Symbolic(_) => false,
    })
}
