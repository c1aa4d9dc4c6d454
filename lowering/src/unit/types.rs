//! C++ types as C types.
//!
//! ```text
//! int &                      int *
//! enum class Color : char    char
//! int Point::*               long                       an offset, or -1 for null
//! void (Shape::*)()          struct method_pointer      { pointer, adjustment }
//! String (String, int)       struct String *(struct String *result, struct String *, int)
//! ```

use glassc_frontend::program::{self as cpp, Bound, ClassProperties, IntegerKind, TypeKind};

use super::Unit;
use crate::ir::{IntKind, RecordKind, Signature, Type, TypeId};

/// The largest record that the System V calling convention returns in registers.
const LARGEST_REGISTER_RESULT: u64 = 16;
/// That of the machine's vector registers.
const VECTOR_SIZE: u64 = 16;

/// The members of the union that a vtable is an array of.
#[derive(Clone, Copy)]
pub(crate) enum SlotField {
    Function,
    Offset,
    TypeInfo,
}

/// The members of a pointer to member function [ABI 2.3.2].
#[derive(Clone, Copy)]
pub(crate) enum MethodPointerField {
    Pointer,
    Adjustment,
}

impl Unit<'_> {
    pub fn ty(&mut self, ty: cpp::Type) -> TypeId {
        let ty = ty.unqualified();
        if let Some(&lowered) = self.types.get(&ty) {
            return lowered;
        }
        let lowered = self.lower_type(ty);
        self.types.insert(ty, lowered);
        if self.program.aliasing_types.contains(&ty) {
            self.module.types.may_alias.insert(lowered);
        }
        lowered
    }

    fn lower_type(&mut self, ty: cpp::Type) -> TypeId {
        let lowered = match self.program.types.kind(ty) {
            TypeKind::Void | TypeKind::Dependent(_) => Type::Void,
            TypeKind::Nullptr => return TypeId::VOID_POINTER,
            TypeKind::Integer(kind) => integer_type(kind),
            TypeKind::Float(kind) => Type::Float(kind),
            TypeKind::Vector { element, length } if self.program.size_of(ty) == VECTOR_SIZE && length > 1 => {
                Type::Vector { element: self.ty(element), length: length as u8 }
            }
            TypeKind::Vector { element, length } => {
                let names = (0..length).map(|lane| format!("lane_{lane}")).collect();
                return self.record_of_lanes(ty, RecordKind::Vector, element, names);
            }
            TypeKind::Complex(part) => {
                return self.record_of_lanes(ty, RecordKind::Complex, part, vec!["real".into(), "imaginary".into()]);
            }
            TypeKind::Pointer(pointee) | TypeKind::LvalueReference(pointee) | TypeKind::RvalueReference(pointee) => {
                return self.pointer_to(pointee);
            }
            TypeKind::MemberPointer { .. } if self.is_method_pointer(ty) => return self.method_pointer_type(),
            TypeKind::MemberPointer { .. } => return TypeId::LONG,
            TypeKind::Array { element, bound } => {
                let length = if let Bound::Fixed(length) = bound { length } else { 0 };
                Type::Array { element: self.ty(element), length }
            }
            TypeKind::Function(signature) => return self.function_type(&self.program.types[signature], &[]),
            TypeKind::Class(class) => Type::Record(self.record(class)),
            TypeKind::Enum(id) => return self.ty(self.program[id].underlying),
        };
        self.module.types.intern(lowered)
    }

    fn record_of_lanes(&mut self, ty: cpp::Type, kind: RecordKind, lane: cpp::Type, names: Vec<String>) -> TypeId {
        let shape = if kind == RecordKind::Complex { "complex".to_owned() } else { format!("vector_{}", names.len()) };
        let (name, lane) = (format!("{shape}_{}", self.program.type_text(lane).replace(' ', "_")), self.ty(lane));
        let members: Vec<_> = names.iter().map(|name| (name.as_str(), lane)).collect();
        let lowered = self.support_record(&name, cpp::ClassKey::Struct, &members);
        if let Some(record) = self.module.types.as_record(lowered) {
            let record = &mut self.module.types.records[record];
            (record.kind, record.size, record.align) = (kind, self.program.size_of(ty), self.program.align_of(ty));
        }
        lowered
    }

    pub fn pointer_to(&mut self, pointee: cpp::Type) -> TypeId {
        let pointer = Type::Pointer { pointee: self.ty(pointee), to_const: pointee.is_const() };
        self.module.types.intern(pointer)
    }

    /// The C type of a function, whose `hidden` parameters (`this`, the VTT) follow the result pointer [ABI 3.1.3].
    pub fn function_type(&mut self, signature: &cpp::Signature, hidden: &[TypeId]) -> TypeId {
        let has_result_pointer = self.is_returned_in_memory(signature.result);
        let result = if has_result_pointer {
            self.pointer_to(signature.result.unqualified())
        } else {
            self.ty(signature.result)
        };
        let mut parameters = Vec::with_capacity(1 + hidden.len() + signature.parameters.len());
        parameters.extend(has_result_pointer.then_some(result));
        parameters.extend_from_slice(hidden);
        for &parameter in signature.parameters.iter() {
            let is_indirect = self.is_passed_by_address(parameter);
            parameters.push(if is_indirect { self.pointer_to(parameter) } else { self.ty(parameter) });
        }
        let variadic = signature.is_variadic;
        self.module.types.intern(Type::Function(Signature { parameters, result, variadic, has_result_pointer }))
    }

    pub fn plain_function_type(&mut self, parameters: &[TypeId], result: TypeId) -> TypeId {
        let signature =
            Signature { parameters: parameters.to_vec(), result, variadic: false, has_result_pointer: false };
        self.module.types.intern(Type::Function(signature))
    }

    /// Whether an argument of this type is a temporary of the caller's [ABI 3.1.2.3].
    pub fn is_passed_by_address(&self, ty: cpp::Type) -> bool {
        self.complete_class(ty).is_some_and(|class| !self.program[class].is(ClassProperties::TRIVIAL_FOR_CALLS))
    }

    /// Whether the caller provides the storage for a result of this type. C does the same for a large struct.
    pub fn is_returned_in_memory(&self, ty: cpp::Type) -> bool {
        let is_large = |class| self.program.layout(class).size > LARGEST_REGISTER_RESULT;
        self.is_passed_by_address(ty) || (self.complete_class(ty).is_some_and(is_large) && self.holds_data(ty))
    }

    /// g++ returns nothing at all for a class without data, however large it is.
    fn holds_data(&self, ty: cpp::Type) -> bool {
        let program = self.program;
        program.types.class(program.types.innermost_element(ty)).is_none_or(|class| {
            let class = &program[class];
            class.is(ClassProperties::DYNAMIC)
                || class.fields.iter().any(|&field| self.holds_data(program[field].ty))
                || class.bases.iter().any(|base| self.holds_data(program[base.class].ty))
        })
    }

    pub fn complete_class(&self, ty: cpp::Type) -> Option<cpp::ClassId> {
        self.program.types.class(ty).filter(|&class| self.program[class].is_complete())
    }

    pub fn is_method_pointer(&self, ty: cpp::Type) -> bool {
        let types = &self.program.types;
        matches!(types.kind(ty), TypeKind::MemberPointer { member, .. } if types.is_function(member))
    }

    pub fn is_field_pointer(&self, ty: cpp::Type) -> bool {
        matches!(self.program.types.kind(ty), TypeKind::MemberPointer { .. }) && !self.is_method_pointer(ty)
    }

    fn method_pointer_type(&mut self) -> TypeId {
        self.support_record(
            "method_pointer",
            cpp::ClassKey::Struct,
            &[("pointer", TypeId::VOID_POINTER), ("adjustment", TypeId::LONG)],
        )
    }

    /// `void (*)(void)`, which stands for a pointer to any function.
    pub fn any_function_pointer(&mut self) -> TypeId {
        let function = self.plain_function_type(&[], TypeId::VOID);
        self.module.types.pointer_to(function)
    }

    pub fn slot_type(&mut self) -> TypeId {
        if let Some(slot) = self.records.support.get("slot") {
            return *slot;
        }
        let function = self.any_function_pointer();
        let type_info = self.module.types.intern(Type::Pointer { pointee: TypeId::VOID, to_const: true });
        self.support_record(
            "slot",
            cpp::ClassKey::Union,
            &[("function", function), ("offset", TypeId::LONG), ("type_info", type_info)],
        )
    }

    pub fn vptr_type(&mut self) -> TypeId {
        let pointee = self.slot_type();
        self.module.types.intern(Type::Pointer { pointee, to_const: true })
    }

    /// The type of the hidden parameter of a base constructor or destructor.
    pub fn vtt_pointer_type(&mut self) -> TypeId {
        let pointee = self.vptr_type();
        self.module.types.intern(Type::Pointer { pointee, to_const: true })
    }

    pub fn array_of(&mut self, element: TypeId, length: usize) -> TypeId {
        self.module.types.intern(Type::Array { element, length: length as u64 })
    }
}

fn integer_type(kind: IntegerKind) -> Type {
    Type::Int(match kind {
        IntegerKind::Bool => return Type::Bool,
        IntegerKind::Char => IntKind::Char,
        IntegerKind::SignedChar => IntKind::SignedChar,
        IntegerKind::UnsignedChar | IntegerKind::Char8 => IntKind::UnsignedChar,
        IntegerKind::Short => IntKind::Short,
        IntegerKind::UnsignedShort | IntegerKind::Char16 => IntKind::UnsignedShort,
        IntegerKind::Int | IntegerKind::WChar => IntKind::Int,
        IntegerKind::Unsigned | IntegerKind::Char32 => IntKind::UnsignedInt,
        IntegerKind::Long => IntKind::Long,
        IntegerKind::UnsignedLong => IntKind::UnsignedLong,
        IntegerKind::LongLong => IntKind::LongLong,
        IntegerKind::UnsignedLongLong => IntKind::UnsignedLongLong,
        IntegerKind::Int128 => IntKind::Int128,
        IntegerKind::UnsignedInt128 => IntKind::UnsignedInt128,
    })
}
