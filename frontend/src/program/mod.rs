//! The typed program: what semantic analysis makes of one translation unit, and all that later phases read.
//!
//! Wherever an object of a class is created, its destructor has been checked and, if it can be, defined.

mod abi;
mod assembly;
mod builtin;
mod class;
mod expression;
mod function;
mod ids;
mod layout;
mod remarks;
mod sse;
mod standard;
mod statement;
mod symbol;
mod template;
mod types;
mod value;
mod walk;

use cranelift_entity::PrimaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::abi::Abi;
pub use self::assembly::*;
pub use self::builtin::*;
pub use self::class::*;
pub use self::expression::*;
pub use self::function::*;
pub use self::ids::*;
pub use self::layout::*;
pub use self::remarks::*;
pub use self::sse::SseOperation;
pub use self::standard::PublicName;
pub use self::statement::*;
pub use self::symbol::*;
pub use self::template::*;
pub use self::types::*;
pub use self::value::*;
pub use self::walk::Node;
use crate::dialect::Dialect;
use crate::name::{Name, Names};
use crate::source::Sources;

#[derive(Default)]
pub struct Program {
    pub abi: Abi,
    pub dialect: Dialect,
    pub names: Names,
    pub sources: Sources,
    pub types: Types,
    pub namespaces: PrimaryMap<NamespaceId, Namespace>,
    pub classes: PrimaryMap<ClassId, Class>,
    pub enums: PrimaryMap<EnumId, Enum>,
    pub fields: PrimaryMap<FieldId, Field>,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub variables: PrimaryMap<VariableId, Variable>,
    pub templates: PrimaryMap<TemplateId, Template>,
    /// What messages call the template parameters that are open, while a template's first phase runs.
    pub open_parameters: Vec<Name>,
    pub labels: PrimaryMap<LabelId, Name>,
    /// The static and thread variables that are defined outside functions, in order of initialisation.
    pub globals: Vec<VariableId>,
    /// Of the variables and functions that have any.
    pub marked: FxHashMap<Addressed, Marks>,
    /// Of the functions that have any, and are used or defined.
    pub constraints: FxHashMap<FunctionId, std::sync::Arc<Constraints>>,
    /// Of the classes that have the attribute.
    pub visibilities: FxHashMap<ClassId, Visibility>,
    /// Whether any of those is not exported.
    pub has_hidden_classes: bool,
    /// The unqualified types that `may_alias` exempts from [basic.lval], on themselves or on a typedef of them.
    pub aliasing_types: FxHashSet<Type>,
    /// How many arguments an instance had where it was first named, if defaults gave it more. g++ shows only those.
    pub named_arguments: FxHashMap<ClassId, usize>,
    /// The `asm` statements, which `Builtin::Assembly` names by their index.
    pub assemblies: Vec<Assembly>,
    /// The `asm` declarations outside functions, in order.
    pub top_level_assembly: Vec<Assembly>,
    /// The typedef names that namespaces and classes have for classes, which the views know them by.
    pub class_aliases: Vec<(Owner, Name, ClassId)>,
    pub public_names: FxHashMap<ClassId, PublicName>,
    pub remarks: Remarks,
    /// The names that classes bring in from their bases, and so do not hide.
    pub using_declarations: FxHashSet<(ClassId, FunctionName)>,
}

macro_rules! index_by {
    ($($id:ty => $table:ident: $entity:ty,)*) => {$(
        impl std::ops::Index<$id> for Program {
            type Output = $entity;

            fn index(&self, id: $id) -> &$entity {
                &self.$table[id]
            }
        }

        impl std::ops::IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $entity {
                &mut self.$table[id]
            }
        }
    )*};
}

index_by! {
    NamespaceId => namespaces: Namespace,
    ClassId => classes: Class,
    EnumId => enums: Enum,
    FieldId => fields: Field,
    FunctionId => functions: Function,
    VariableId => variables: Variable,
    TemplateId => templates: Template,
}

impl Program {
    pub fn signature(&self, function: FunctionId) -> &Signature {
        self.types.signature(self[function].ty).expect("a function has a function type")
    }

    pub fn marks(&self, entity: Addressed) -> Marks {
        self.marked.get(&entity).copied().unwrap_or_default()
    }

    /// Whether a function is a member of the class of a lambda.
    pub fn is_in_closure(&self, function: FunctionId) -> bool {
        self[function].class().is_some_and(|class| self[class].closure.is_some())
    }

    /// The layout of a complete class.
    pub fn layout(&self, class: ClassId) -> &RecordLayout {
        self[class].layout.as_ref().expect("analysis completes a class before its layout is needed")
    }

    /// The integer type behind an integral or enumeration type.
    pub fn integer_kind(&self, ty: Type) -> Option<IntegerKind> {
        match self.types.kind(ty) {
            TypeKind::Integer(kind) => Some(kind),
            TypeKind::Enum(id) => self.integer_kind(self[id].underlying),
            _ => None,
        }
    }

    /// The size of a complete type, or of the pointer that stands for a reference. An array without a fixed bound
    /// has none; `void` and functions have 1, as in GNU C.
    pub fn size_of(&self, ty: Type) -> u64 {
        if let Some(extent) = self.foreign_extent(ty) {
            return extent.size;
        }
        match self.types.kind(ty) {
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Dependent(_) => 1,
            TypeKind::Integer(kind) => kind.size(),
            TypeKind::Float(kind) => kind.size(),
            TypeKind::Complex(part) => 2 * self.size_of(part),
            TypeKind::Vector { element, length } => u64::from(length) * self.size_of(element),
            TypeKind::MemberPointer { member, .. } if self.types.is_function(member) => 16,
            TypeKind::Nullptr
            | TypeKind::Pointer(_)
            | TypeKind::LvalueReference(_)
            | TypeKind::RvalueReference(_)
            | TypeKind::MemberPointer { .. } => 8,
            TypeKind::Array { element, bound: Bound::Fixed(length) } => self.size_of(element).saturating_mul(length),
            TypeKind::Array { .. } => 0,
            TypeKind::Class(class) => self.layout(class).size,
            TypeKind::Enum(id) => self.size_of(self[id].underlying),
        }
    }

    pub fn align_of(&self, ty: Type) -> u64 {
        if let Some(extent) = self.foreign_extent(ty) {
            return extent.align;
        }
        match self.types.kind(ty) {
            TypeKind::Array { element, .. } | TypeKind::Complex(element) => self.align_of(element),
            TypeKind::Class(class) => self.layout(class).align,
            TypeKind::MemberPointer { .. } => 8,
            _ => self.size_of(ty),
        }
    }

    /// The destructor that an object of this type, or each innermost element of it, needs to have called.
    pub fn destructor_of(&self, ty: Type) -> Option<FunctionId> {
        let class = &self[self.types.class(self.types.innermost_element(ty))?];
        class.destructor.filter(|_| !class.is(ClassProperties::TRIVIAL_DESTRUCTOR))
    }
}
