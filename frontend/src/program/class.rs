//! Classes, their members, and enumerations.

use super::ids::{ClassId, FieldId, FunctionId, Owner, VariableId};
use super::layout::RecordLayout;
use super::template::{Instance, Instantiation};
use super::types::Type;
use crate::name::Name;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassKey {
    Class,
    Struct,
    Union,
}

/// Ordered from the most to the least accessible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

#[derive(Clone, Debug)]
pub struct Class {
    /// `Name::EMPTY` if unnamed. `typedef struct {} name;` gives it that name.
    pub name: Name,
    pub owner: Owner,
    pub key: ClassKey,
    pub ty: Type,
    pub span: Span,
    pub instance: Option<Instance>,
    pub instantiation: Instantiation,
    /// How many like it its owner declared earlier: local classes of the same name, unnamed types, or closures with
    /// the same parameters [ABI 5.1.6].
    pub discriminator: u32,
    pub abi_tags: Vec<Name>,
    pub bases: Vec<Base>,
    pub fields: Vec<FieldId>,
    /// In declaration order, without instances of member templates. Implicit members come last, and but for a
    /// non-trivial destructor are declared only when something asks for them.
    pub methods: Vec<FunctionId>,
    pub static_members: Vec<VariableId>,
    /// Always present if the destructor is not trivial.
    pub destructor: Option<FunctionId>,
    pub closure: Option<Closure>,
    pub properties: ClassProperties,
    /// From `alignas` or `aligned`.
    pub requested_align: Option<u64>,
    /// From `#pragma pack`.
    pub max_field_align: Option<u64>,
    /// Present once the class is complete.
    pub layout: Option<RecordLayout>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ClassProperties: u32 {
        const FINAL = 1;
        const PACKED = 1 << 1;
        /// An anonymous union or struct, whose members are named through the enclosing scope.
        const ANONYMOUS = 1 << 2;
        /// It declares or inherits a virtual function.
        const POLYMORPHIC = 1 << 3;
        /// It needs a vptr: it is polymorphic, or has virtual bases.
        const DYNAMIC = 1 << 4;
        const ABSTRACT = 1 << 5;
        const AGGREGATE = 1 << 6;
        /// A POD "for the purpose of layout" as g++ decides it, whose tail padding is never reused [ABI 1.1].
        const LAYOUT_POD = 1 << 7;
        const STANDARD_LAYOUT = 1 << 8;
        const TRIVIAL_DESTRUCTOR = 1 << 9;
        const TRIVIAL_DEFAULT_CONSTRUCTOR = 1 << 10;
        /// No copy or move constructor is non-trivial.
        const TRIVIAL_COPY = 1 << 11;
        /// No copy or move assignment operator is non-trivial.
        const TRIVIAL_ASSIGNMENT = 1 << 12;
        /// Passed and returned as a C struct. Any other goes through a pointer to a temporary [ABI 3.1.2].
        const TRIVIAL_FOR_CALLS = 1 << 13;
        const HAS_MUTABLE_FIELD = 1 << 14;
        /// The vtable is needed here, so every virtual function that can be defined here has its body.
        const VTABLE_USED = 1 << 15;
        /// Its head, or the declaration of some member, failed.
        const LACKS_MEMBERS = 1 << 16;
        /// `__attribute__((ms_struct))`
        const MICROSOFT_BIT_FIELDS = 1 << 24;
    }
}

impl Class {
    pub fn is(&self, properties: ClassProperties) -> bool {
        self.properties.contains(properties)
    }

    pub fn is_union(&self) -> bool {
        self.key == ClassKey::Union
    }

    pub fn is_complete(&self) -> bool {
        self.layout.is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub class: ClassId,
    pub access: Access,
    pub is_virtual: bool,
    pub span: Span,
}

/// What makes a class the type of a lambda. Its fields are the captures.
#[derive(Clone, Copy, Debug)]
pub struct Closure {
    /// The type of `operator()`, for mangling. A generic lambda's `auto`s are template parameters in it.
    pub signature: Type,
    /// The variable or data member in whose initialiser a lambda outside any function stands [ABI 5.1.8].
    pub initialized_name: Option<Name>,
    /// That variable, if it is one.
    pub variable: Option<VariableId>,
    /// The function in whose default argument it stands, and the index of that parameter.
    pub default_argument: Option<(FunctionId, u32)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// `Name::EMPTY` for an unnamed bit-field or an anonymous union.
    pub name: Name,
    pub class: ClassId,
    /// Its place in `Class::fields`.
    pub index: u32,
    pub ty: Type,
    pub access: Access,
    pub bit_width: Option<u32>,
    pub requested_align: Option<u64>,
    pub is_mutable: bool,
    pub is_packed: bool,
    pub has_no_unique_address: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: Name,
    pub owner: Owner,
    pub ty: Type,
    pub underlying: Type,
    /// What an unscoped one becomes by integral promotion [conv.prom].
    pub promoted: Type,
    pub is_scoped: bool,
    pub has_fixed_type: bool,
    pub discriminator: u32,
    pub enumerators: Vec<(Name, i128)>,
    pub span: Span,
}
