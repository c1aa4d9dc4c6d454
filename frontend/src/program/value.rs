//! The values of constant expressions.

use std::sync::Arc;

use super::ids::{FieldId, FunctionId, VariableId};
use super::types::{Bound, Type, TypeKind};
use super::{Addressed, TemplateArgument, VariableProperties};

/// A value, to be read together with its type. A reference is a `Pointer`. Only the evaluator has pointers of its
/// own kind, which can also reach its locals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value<P = Pointer> {
    Uninitialized,
    /// A zero-initialised object of any type, however large; null for pointers and pointers to members.
    Zero,
    Integer(i128),
    Float(u128),
    Pointer(P),
    /// A pointer to member, with the bytes that conversions between classes have added.
    FieldPointer {
        field: FieldId,
        adjustment: i64,
    },
    MethodPointer {
        function: FunctionId,
        adjustment: i64,
    },
    /// One value for each of `Class::bases` and of `Class::fields`. Vptrs are left to lowering.
    Record {
        bases: Vec<Value<P>>,
        fields: Vec<Value<P>>,
    },
    Union(FieldId, Box<Value<P>>),
    /// The first elements, and the value of all the rest.
    Array {
        elements: Vec<Value<P>>,
        filler: Box<Value<P>>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub target: Target,
    /// In bytes.
    pub offset: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// An integer cast to a pointer: the offset is the address.
    Absolute,
    Variable(VariableId),
    Function(FunctionId),
    /// A string literal, as in `ExprKind::String`, with the type of its elements.
    String(Arc<[u8]>, Type),
    TypeInfo(Type),
}

impl super::Program {
    /// The parts of a class or array that a braced list would give, up to the last one that is not zero.
    pub fn listed_parts<'v>(&self, value: &'v Value, ty: Type) -> Vec<(&'v Value, Type)> {
        let mut parts = match (value, self.types.kind(ty)) {
            (Value::Union(field, member), _) => return vec![(member, self[*field].ty)],
            (Value::Record { bases, fields }, TypeKind::Class(class)) => {
                let bases = bases.iter().zip(self[class].bases.iter().map(|base| self[base.class].ty));
                bases.chain(fields.iter().zip(self[class].fields.iter().map(|&field| self[field].ty))).collect()
            }
            (Value::Array { elements, filler }, TypeKind::Array { element, bound: Bound::Fixed(length) }) => {
                let length = if filler.is_zero() { elements.len() } else { length as usize };
                (0..length).map(|index| (elements.get(index).unwrap_or(filler), element)).collect()
            }
            _ => Vec::new(),
        };
        while parts.pop_if(|(last, _)| last.is_zero()).is_some() {}
        parts
    }

    /// The variable that holds the value of an argument of class, floating or 128-bit type.
    pub fn parameter_object(&self, argument: TemplateArgument) -> Option<VariableId> {
        let TemplateArgument::Address { ty, target: Addressed::Variable(variable) } = argument else { return None };
        let object = &self[variable];
        (object.is(VariableProperties::PARAMETER_OBJECT) && object.ty.unqualified() == ty).then_some(variable)
    }
}

impl Value {
    /// Whether zero-initialisation alone gives this value.
    pub fn is_zero(&self) -> bool {
        match self {
            Value::Uninitialized | Value::Zero | Value::Integer(0) | Value::Float(0) => true,
            Value::Record { bases, fields } => bases.iter().chain(fields).all(Value::is_zero),
            Value::Union(_, member) => member.is_zero(),
            Value::Array { elements, filler } => filler.is_zero() && elements.iter().all(Value::is_zero),
            Value::Integer(_)
            | Value::Float(_)
            | Value::Pointer(_)
            | Value::FieldPointer { .. }
            | Value::MethodPointer { .. } => false,
        }
    }
}
