//! The ids of the program's entities. Each indexes [`Program`](super::Program).

macro_rules! ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u32);
        cranelift_entity::entity_impl!($id);
    )*};
}

ids!(NamespaceId, ClassId, EnumId, FieldId, FunctionId, VariableId, TemplateId, LabelId);

impl NamespaceId {
    pub const GLOBAL: NamespaceId = NamespaceId(0);
    /// It is declared before any source is read.
    pub const STD: NamespaceId = NamespaceId(1);
}

/// What an entity is declared in. Linkage blocks and unscoped enumerations own nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Namespace(NamespaceId),
    Class(ClassId),
    Function(FunctionId),
}
