//! Templates, their arguments, and the dependent types and expressions of their signatures.
//!
//! A template is instantiated by analysing its syntax again with the parameters bound, so dependent forms are never
//! substituted into. They serve deduction, the matching of redeclarations, and mangling. A parameter is
//! just an index: where templates are open within each other, the inner ones number theirs on from the outer ones'.

use cranelift_entity::entity_impl;

use super::function::FunctionName;
use super::ids::{ClassId, FieldId, FunctionId, Owner, TemplateId, VariableId};
use super::types::{Bound, Signature, Type, TypeKind, Types};
use crate::name::Name;
use crate::operator::{CastKind, Operator};
use crate::source::Span;
use crate::type_trait::TypeTrait;

#[derive(Clone, Debug)]
pub struct Template {
    pub name: FunctionName,
    pub owner: Owner,
    pub kind: TemplateKind,
    /// Empty for a template without a name of its own, such as a deduction guide.
    pub parameter_names: Vec<Name>,
    /// How many parameters come before the first that has a default.
    pub required_arguments: usize,
    /// The declared type of each non-type parameter, once a function template's signature has been analysed.
    pub value_types: Vec<Option<Type>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateKind {
    Class,
    Function,
    Variable,
    Alias,
}

/// Which specialization an entity is. There is one argument for each parameter: a `Pack` for a parameter pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub template: TemplateId,
    pub arguments: Arguments,
}

/// How an entity comes from a template, be it a specialization itself or a member of one. It decides the linkage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Instantiation {
    /// Not from a template, or explicitly specialized.
    #[default]
    None,
    Implicit,
    /// `extern template`: another module defines it. A body that it has here serves only inlining.
    Extern,
    /// `template class Box<int>;`: emitted even if unused.
    Explicit,
}

/// An interned list of template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arguments(u32);
entity_impl!(Arguments);

impl Arguments {
    pub const EMPTY: Arguments = Arguments(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArgument {
    Type(Type),
    /// The value's low 64 bits, to be extended as `ty` says.
    Integer {
        ty: Type,
        value: i64,
    },
    /// A null pointer or pointer to member.
    Null(Type),
    /// A pointer, reference or pointer to member of type `ty`. With any other type, it is the value of the target: a
    /// [parameter object](super::Program::parameter_object).
    Address {
        ty: Type,
        target: Addressed,
    },
    Template(TemplateId),
    Pack(Arguments),
    /// A dependent value, or a template template parameter.
    Symbolic(SymbolicId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressed {
    Variable(VariableId),
    Function(FunctionId),
    Field(FieldId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependent {
    Parameter(u32),
    Auto,
    DecltypeAuto,
    /// `Box<T>`. Default arguments are filled in and packs grouped, unless an expansion stands for fixed parameters.
    Specialization(TemplateId, Arguments),
    /// `Container<T>`, where `Container` is the template template parameter of that index.
    ParameterSpecialization(u32, Arguments),
    /// `typename parent::name` or `typename parent::template name<arguments>`
    Member {
        parent: Type,
        name: Name,
        arguments: Option<Arguments>,
    },
    /// `decltype(e)`, or a type trait that yields a type.
    Decltype(SymbolicId),
    /// `pattern...`
    Expansion(Type),
    /// The type of an expression that only an instance can tell.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolicId(u32);
entity_impl!(SymbolicId);

/// A dependent expression, as it was written. Operands are template arguments, so that each can be a type, a literal
/// or another dependent expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbolic {
    Parameter(u32),
    /// The function parameter of that index, in a trailing return type or a later parameter.
    FunctionParameter {
        index: u32,
        /// How many function declarators stand around its own.
        level: u32,
    },
    This,
    /// A name left to be looked up at instantiation: `name<arguments>`, `T::name` or `space::name`.
    Name {
        qualifier: Option<SymbolicQualifier>,
        name: FunctionName,
        arguments: Option<Arguments>,
    },
    Operation(SymbolicOperation, Arguments),
}

impl Symbolic {
    /// Whether `decltype` gives the declared type of an entity for it.
    pub fn is_name(self) -> bool {
        match self {
            Symbolic::Parameter(_) | Symbolic::FunctionParameter { .. } | Symbolic::Name { .. } => true,
            Symbolic::Operation(operation, _) => matches!(operation, SymbolicOperation::Member { .. }),
            Symbolic::This => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolicQualifier {
    Type(Type),
    Namespace(super::ids::NamespaceId),
}

/// A type that is written in the operation comes first among its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolicOperation {
    /// Unary or binary by the number of operands. `Call` has the callee first.
    Operator(Operator),
    Postfix(Operator),
    Conditional,
    /// The object, then a `Name`.
    Member {
        is_arrow: bool,
    },
    Cast(CastKind),
    Construct,
    ConstructBraced,
    Braced,
    Sizeof,
    SizeofPack,
    Alignof,
    Typeid,
    Noexcept,
    /// A `Pack` of placement arguments, the type, and a `Pack` of arguments if there is an initialiser.
    New {
        is_global: bool,
        is_braced: bool,
    },
    Delete {
        is_global: bool,
        is_array: bool,
    },
    Throw,
    Expansion,
    /// The operands as written; `is_left` if the pack stands after the `...`.
    Fold {
        operator: Operator,
        is_left: bool,
    },
    Trait(TypeTrait),
    /// A name or a member in parentheses, as the whole operand of `decltype`.
    Parenthesized,
    /// A literal that is no integer: its type, and for a floating-point one its bits, the high word first.
    Literal,
    /// A `Pack` of the types of its parameters, then the requirements.
    Requires,
    /// A type, or an expression with any `TypeConstraint` for its type.
    Requirement {
        is_noexcept: bool,
    },
    NestedRequirement,
    /// A concept, and a `Pack` of its arguments but the first.
    TypeConstraint,
}

/// The constraints of a function, by which its symbol differs from that of a namesake with others [ABI 5.1.5].
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// The `TypeConstraint` of each template parameter that has one.
    pub parameters: Vec<Option<TemplateArgument>>,
    /// The requires-clause after the template's parameters.
    pub head: Option<TemplateArgument>,
    /// The one after the function's.
    pub trailing: Option<TemplateArgument>,
    /// The class whose friend it is, if they depend on that class: its other instances then have other friends.
    pub befriender: Option<ClassId>,
}

impl Constraints {
    /// Constraints are never substituted into, so they can name the parameters of several templates. The index of a
    /// parameter grows by this for each template around its own.
    pub const LEVEL: u32 = 1 << 16;
}

impl Types {
    /// Whether an argument is made with a template parameter whose index `is_sought`.
    pub fn mentions_parameter(&self, argument: TemplateArgument, is_sought: &dyn Fn(u32) -> bool) -> bool {
        self.has_dependent_part(argument, &|part| match part {
            TemplateArgument::Symbolic(id) => matches!(self[id], Symbolic::Parameter(index) if is_sought(index)),
            TemplateArgument::Type(ty) => matches!(self.kind(ty), TypeKind::Dependent(Dependent::Parameter(index) | Dependent::ParameterSpecialization(index, _)) if is_sought(index)),
            _ => false,
        })
    }

    /// Whether the argument, or something dependent that it is made of, `is_sought`.
    pub fn has_dependent_part(&self, argument: TemplateArgument, is_sought: &dyn Fn(TemplateArgument) -> bool) -> bool {
        let in_any = |argument| self.has_dependent_part(argument, is_sought);
        let (in_type, in_list) = (|ty| in_any(TemplateArgument::Type(ty)), |list| in_any(TemplateArgument::Pack(list)));
        match argument {
            _ if !self.is_dependent_argument(argument) => false,
            _ if is_sought(argument) => true,
            TemplateArgument::Pack(list) => self[list].iter().copied().any(in_any),
            TemplateArgument::Symbolic(id) => match self[id] {
                Symbolic::Name { qualifier, arguments, .. } => {
                    matches!(qualifier, Some(SymbolicQualifier::Type(ty)) if in_type(ty))
                        || arguments.is_some_and(in_list)
                }
                Symbolic::Operation(_, operands) => in_list(operands),
                _ => false,
            },
            TemplateArgument::Type(ty) => match self.kind(ty) {
                TypeKind::Dependent(
                    Dependent::Specialization(_, list) | Dependent::ParameterSpecialization(_, list),
                ) => in_list(list),
                TypeKind::Dependent(Dependent::Member { parent, arguments, .. }) => {
                    in_type(parent) || arguments.is_some_and(in_list)
                }
                TypeKind::Dependent(Dependent::Decltype(id)) => in_any(TemplateArgument::Symbolic(id)),
                TypeKind::Array { bound: Bound::Dependent(id), .. } if in_any(TemplateArgument::Symbolic(id)) => true,
                TypeKind::Dependent(Dependent::Expansion(inner))
                | TypeKind::Pointer(inner)
                | TypeKind::LvalueReference(inner)
                | TypeKind::RvalueReference(inner)
                | TypeKind::Array { element: inner, .. } => in_type(inner),
                TypeKind::MemberPointer { class, member } => in_type(class) || in_type(member),
                TypeKind::Function(id) => {
                    let Signature { result, ref parameters, noexcept_if, .. } = self[id];
                    in_type(result)
                        || parameters.iter().copied().any(in_type)
                        || noexcept_if.is_some_and(|id| in_any(TemplateArgument::Symbolic(id)))
                }
                _ => false,
            },
            _ => false,
        }
    }
}
