//! Which translation unit defines each function, variable, vtable and `type_info`, and who else may see it.

use rustc_hash::FxHashSet;

use crate::layout::virtual_functions;
use crate::name::Name;
use crate::program::{
    Addressed, Arguments, ClassId, ClassProperties, Function, FunctionId, FunctionProperties, Instance, Instantiation,
    Owner, Program, Signature, TemplateArgument, Type, TypeKind, VariableId, VariableProperties,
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
    if Search::new(program).function(id) { Linkage::Internal } else { of_visible_function(&program[id]) }
}

/// A variable's guard and the temporaries that it extends have its linkage too.
pub fn of_variable(program: &Program, id: VariableId) -> Linkage {
    let variable = &program[id];
    if let Some(extender) = variable.extended_by {
        return of_variable(program, extender);
    }
    // No other unit could declare a variable whose type it cannot name. g++ spares one that holds its own lambda.
    let closure = program.types.class(variable.ty).and_then(|class| program[class].closure);
    let has_private_type = matches!(variable.owner, Owner::Namespace(_))
        && variable.is(VariableProperties::DEFINED)
        && !variable.is(VariableProperties::EXTERN_C)
        && closure.is_none_or(|closure| closure.variable != Some(id))
        && is_internal_type(program, variable.ty);
    if has_private_type || Search::new(program).variable(id) {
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
    if Search::new(program).class(class) {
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
        // Under `-fno-rtti` the unit of the key function has none to offer.
        TypeKind::Class(class) if program[class].is(ClassProperties::POLYMORPHIC) && program.dialect.rtti => {
            of_vtable(program, class)
        }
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
    Search::new(program).ty(ty)
}

fn instantiated(instantiation: Instantiation) -> Option<Linkage> {
    match instantiation {
        Instantiation::None => None,
        Instantiation::Implicit | Instantiation::Explicit => Some(Linkage::Vague),
        Instantiation::Extern => Some(Linkage::Elsewhere),
    }
}

fn of_visible_function(function: &Function) -> Linkage {
    if function.is(FunctionProperties::GNU_INLINE | FunctionProperties::INLINE) {
        return Linkage::Elsewhere;
    }
    let is_inline = function.properties.intersects(FunctionProperties::INLINE | FunctionProperties::DEFAULTED);
    instantiated(function.instantiation).unwrap_or(if is_inline { Linkage::Vague } else { Linkage::External })
}

/// Looks through an entity's name for a part that only this translation unit can name [basic.link].
struct Search<'a> {
    program: &'a Program,
    /// Nested templates can mention the same arguments exponentially often.
    seen: FxHashSet<Arguments>,
    lists: u32,
}

impl<'a> Search<'a> {
    /// Most searches end within so many argument lists, and need no table.
    const UNRECORDED_LISTS: u32 = 32;

    fn new(program: &'a Program) -> Self {
        Search { program, seen: FxHashSet::default(), lists: 0 }
    }

    fn ty(&mut self, ty: Type) -> bool {
        let program = self.program;
        match program.types.kind(ty) {
            TypeKind::Class(class) => self.class(class),
            TypeKind::Enum(id) => self.type_name(program[id].name, program[id].owner),
            _ => program.types.parts(ty).into_iter().any(|part| self.ty(part)),
        }
    }

    fn parameters(&mut self, signature: &Signature) -> bool {
        signature.parameters.iter().any(|&parameter| self.ty(parameter))
    }

    /// The result does not count: it may be deduced as a local class, whose linkage is this function's.
    fn function(&mut self, id: FunctionId) -> bool {
        let function = &self.program[id];
        let is_static = function.is(FunctionProperties::STATIC) && function.class().is_none();
        is_static
            || (!function.is(FunctionProperties::EXTERN_C)
                && (self.scope(function.owner)
                    || self.instance(function.instance)
                    || self.parameters(self.program.signature(id))))
    }

    fn variable(&mut self, id: VariableId) -> bool {
        let variable = &self.program[id];
        // For g++ 12, `const` makes the instances of a variable template internal, like any other variable.
        let is_constant_instance =
            variable.instance.is_some() && variable.ty.is_const() && matches!(variable.owner, Owner::Namespace(_));
        variable.is(VariableProperties::INTERNAL)
            || (is_constant_instance && !variable.is(VariableProperties::INLINE))
            || (!variable.is(VariableProperties::EXTERN_C)
                && (self.scope(variable.owner) || self.instance(variable.instance)))
    }

    fn class(&mut self, id: ClassId) -> bool {
        let class = &self.program[id];
        // Each unit that uses an inline variable or a template's has the lambdas of its initialiser.
        if let Some(variable) = class.closure.and_then(|closure| closure.variable) {
            let entity = &self.program[variable];
            let is_shared = entity.is(VariableProperties::INLINE) || entity.instantiation != Instantiation::None;
            return !is_shared || self.variable(variable);
        }
        let default_argument = class.closure.and_then(|closure| closure.default_argument);
        default_argument.is_some_and(|(function, _)| self.function(function))
            || self.type_name(class.name, class.owner)
            || self.instance(class.instance)
    }

    fn type_name(&mut self, name: Name, owner: Owner) -> bool {
        (name == Name::EMPTY && matches!(owner, Owner::Namespace(_))) || self.scope(owner)
    }

    /// Local entities are shared only if each translation unit defines their function.
    fn scope(&mut self, owner: Owner) -> bool {
        let program = self.program;
        match owner {
            Owner::Namespace(id) => program[id]
                .parent
                .is_some_and(|parent| program[id].name == Name::EMPTY || self.scope(Owner::Namespace(parent))),
            Owner::Class(class) => self.class(class),
            Owner::Function(id) => of_visible_function(&program[id]) == Linkage::External || self.function(id),
        }
    }

    fn instance(&mut self, instance: Option<Instance>) -> bool {
        instance.is_some_and(|instance| self.arguments(instance.arguments))
    }

    fn arguments(&mut self, arguments: Arguments) -> bool {
        let program = self.program;
        self.lists += 1;
        (self.lists <= Self::UNRECORDED_LISTS || self.seen.insert(arguments))
            && program.types[arguments].iter().any(|&argument| match argument {
                TemplateArgument::Type(ty) | TemplateArgument::Integer { ty, .. } | TemplateArgument::Null(ty) => {
                    self.ty(ty)
                }
                TemplateArgument::Address { target: Addressed::Variable(variable), ty } => {
                    self.variable(variable) || self.ty(ty)
                }
                TemplateArgument::Address { target: Addressed::Function(function), .. } => self.function(function),
                TemplateArgument::Address { target: Addressed::Field(field), .. } => self.class(program[field].class),
                TemplateArgument::Template(template) => self.scope(program[template].owner),
                TemplateArgument::Pack(pack) => self.arguments(pack),
                TemplateArgument::Symbolic(_) => false,
            })
    }
}
