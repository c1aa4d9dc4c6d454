//! What a checked or traced program knows of its own types, so that it can name an object and read its value.
//!
//! ```text
//! struct Node { int n; Node* next; };    Node__description = { "Node", 16, Class, { "n", &int__description, 0 }, ... };
//! ```

pub mod kinds;
mod library;

use glassc_frontend::program::{
    Bound, ClassId, ClassProperties, FieldId, FunctionId, IntegerKind, Program, Type, TypeKind, VariableId,
    VariableProperties,
};
use glassc_frontend::source::Span;

use self::kinds::{Kind, Role};

pub struct Description {
    pub kind: Kind,
    pub element: Option<Type>,
    pub count: u64,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub name: String,
    pub ty: Type,
    pub role: Role,
    pub offset: u64,
    pub first_bit: u64,
    pub bit_width: u32,
    /// Of a member that is an array, which a report of an overrun names.
    pub declaration: Span,
}

impl Description {
    fn of(kind: Kind) -> Self {
        Self { kind, element: None, count: 0, parts: Vec::new() }
    }

    fn holding(kind: Kind, element: Type) -> Self {
        Self { element: Some(element), ..Self::of(kind) }
    }

    fn array(element: Type, count: u64) -> Self {
        Self { count, ..Self::holding(Kind::Array, element) }
    }
}

impl Part {
    fn new(name: impl Into<String>, ty: Type, role: Role, offset: u64) -> Self {
        Self { name: name.into(), ty, role, offset, first_bit: 0, bit_width: 0, declaration: Span::default() }
    }
}

/// The type must be complete.
pub fn describe(program: &Program, ty: Type) -> Description {
    match program.types.kind(ty) {
        TypeKind::Void | TypeKind::Dependent(_) => Description::of(Kind::Opaque),
        TypeKind::Nullptr => Description::of(Kind::Pointer),
        TypeKind::Integer(kind) => Description::of(integer_kind(kind)),
        TypeKind::Float(_) if ty.unqualified() == Type::FLOAT128 => Description::of(Kind::Opaque),
        TypeKind::Float(_) => Description::of(Kind::Float),
        TypeKind::Complex(part) => Description::array(part, 2),
        TypeKind::Vector { element, length } => Description::array(element, length.into()),
        TypeKind::Pointer(pointee) => Description::holding(Kind::Pointer, pointee),
        TypeKind::LvalueReference(referent) | TypeKind::RvalueReference(referent) => {
            Description::holding(Kind::Reference, referent)
        }
        TypeKind::MemberPointer { class, member } => {
            let is_method = program.types.is_function(member);
            Description::holding(if is_method { Kind::MethodPointer } else { Kind::FieldPointer }, class)
        }
        TypeKind::Array { element, bound } => {
            Description::array(element, if let Bound::Fixed(length) = bound { length } else { 0 })
        }
        TypeKind::Function(_) => Description::of(Kind::Function),
        TypeKind::Enum(id) => {
            let underlying = program[id].underlying;
            let enumerator = |&(name, value): &(_, i128)| {
                Part::new(program.names.text(name), underlying, Role::Enumerator, value as u64)
            };
            let parts = program[id].enumerators.iter().map(enumerator).collect();
            Description { parts, ..Description::holding(Kind::Enum, underlying) }
        }
        TypeKind::Class(class) if program[class].span.is_users() => describe_class(program, class, |_| true),
        TypeKind::Class(class) => library::describe(program, class),
    }
}

/// The promise, and the variables that the user has named, at these offsets in a coroutine's frame.
pub fn frame(
    program: &Program,
    function: FunctionId,
    variables: impl Iterator<Item = (VariableId, u64)>,
) -> Description {
    let promise = program[function].body.iter().flat_map(|body| &body.coroutine).map(|it| it.promise).next();
    let parts = variables.filter_map(|(id, offset)| {
        let name = match program.names.text(program[id].name) {
            _ if Some(id) == promise => "promise",
            name => Some(name).filter(|name| !name.is_empty() && !program[id].is(VariableProperties::UNWRITTEN))?,
        };
        Some(Part::new(name, program[id].ty, Role::Member, offset))
    });
    Description { parts: parts.collect(), ..Description::of(Kind::Class) }
}

pub fn flags(program: &Program, ty: Type) -> u8 {
    let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
    match program.types.kind(ty) {
        TypeKind::Enum(id) => flag(program[id].span.is_users(), kinds::IS_USERS),
        TypeKind::Class(id) => {
            let class = &program[id];
            flag(class.span.is_users(), kinds::IS_USERS)
                | flag(class.is(ClassProperties::POLYMORPHIC), kinds::IS_POLYMORPHIC)
                | flag(class.is(ClassProperties::DYNAMIC), kinds::IS_DYNAMIC)
                | flag(class.closure.is_some(), kinds::IS_CLOSURE)
                | flag(program.destructor_of(ty).is_some(), kinds::HAS_DESTRUCTOR)
        }
        _ => 0,
    }
}

fn integer_kind(kind: IntegerKind) -> Kind {
    use IntegerKind::{Bool, Char, Char8, Char16, Char32, WChar};
    match kind {
        Bool => Kind::Bool,
        Char | WChar | Char8 | Char16 | Char32 => Kind::Character,
        _ if kind.is_signed() => Kind::Signed,
        _ => Kind::Unsigned,
    }
}

fn describe_class(program: &Program, class: ClassId, is_shown: impl Fn(FieldId) -> bool) -> Description {
    let layout = program.layout(class);
    let base = |role| {
        move |(base, offset): (ClassId, u64)| {
            Part::new(program.names.text(program[base].name), program[base].ty, role, offset)
        }
    };
    let has_own_vptr =
        program[class].is(ClassProperties::DYNAMIC) && layout.primary_base.is_none_or(|base| base.is_virtual);
    let vptr = has_own_vptr.then(|| Part::new("vptr", Type::VOID_POINTER, Role::Vptr, 0));
    let mut bases: Vec<_> = program.non_virtual_bases(class).map(base(Role::Base)).collect();
    if !program[class].span.is_users() {
        bases.retain(|base| program.types.class(base.ty).is_some_and(|base| !program.layout(base).is_empty));
    }
    // A primary base comes first, wherever it is declared.
    bases.sort_by_key(|base| base.offset);
    let is_padding =
        |field: FieldId| program[field].bit_width.is_some() && program.names.text(program[field].name).is_empty();
    let members = program[class].fields.iter().filter(|&&field| is_shown(field) && !is_padding(field)).map(|&id| {
        let (field, bit) = (&program[id], program.field_bit_offset(id));
        let whole = Part::new(program.names.text(field.name), field.ty, Role::Member, bit / 8);
        let declaration = program.types.element(field.ty).map_or(Span::default(), |_| field.span);
        Part { first_bit: bit % 8, bit_width: field.bit_width.unwrap_or(0).min(u128::BITS), declaration, ..whole }
    });
    let virtual_bases = layout.virtual_bases.iter().copied().map(base(Role::VirtualBase));
    let parts = vptr.into_iter().chain(bases).chain(members).chain(virtual_bases).collect();
    Description { parts, ..Description::of(if program[class].is_union() { Kind::Union } else { Kind::Class }) }
}
