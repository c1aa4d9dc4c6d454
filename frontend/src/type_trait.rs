//! The built-in questions about types, such as `__is_base_of(A, B)`, on which `<type_traits>` stands.

macro_rules! type_traits {
    ($($name:ident = $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum TypeTrait { $($name,)* }

        impl TypeTrait {
            pub const ALL: &[TypeTrait] = &[$(TypeTrait::$name,)*];

            pub fn text(self) -> &'static str {
                match self { $(TypeTrait::$name => $text,)* }
            }
        }
    };
}

type_traits! {
    IsSame = "__is_same", IsBaseOf = "__is_base_of", IsClass = "__is_class", IsUnion = "__is_union",
    IsEnum = "__is_enum", IsEmpty = "__is_empty", IsPolymorphic = "__is_polymorphic", IsAbstract = "__is_abstract",
    IsFinal = "__is_final", IsAggregate = "__is_aggregate", IsPod = "__is_pod", IsTrivial = "__is_trivial",
    IsTriviallyCopyable = "__is_trivially_copyable", IsStandardLayout = "__is_standard_layout",
    IsLiteralType = "__is_literal_type", HasVirtualDestructor = "__has_virtual_destructor",
    HasUniqueObjectRepresentations = "__has_unique_object_representations",
    IsConstructible = "__is_constructible", IsTriviallyConstructible = "__is_trivially_constructible",
    IsNothrowConstructible = "__is_nothrow_constructible",
    IsAssignable = "__is_assignable", IsTriviallyAssignable = "__is_trivially_assignable",
    IsNothrowAssignable = "__is_nothrow_assignable",
    IsDestructible = "__is_destructible", IsTriviallyDestructible = "__is_trivially_destructible",
    IsNothrowDestructible = "__is_nothrow_destructible", IsConvertible = "__is_convertible",
    IsFunction = "__is_function", IsIntegral = "__is_integral", IsFloatingPoint = "__is_floating_point",
    IsArithmetic = "__is_arithmetic", IsPointer = "__is_pointer", IsReference = "__is_reference",
    IsArray = "__is_array", IsVoid = "__is_void", IsConst = "__is_const", IsScalar = "__is_scalar",
    IsMemberPointer = "__is_member_pointer", IsMemberFunctionPointer = "__is_member_function_pointer",
    IsSigned = "__is_signed", IsUnsigned = "__is_unsigned",
    HasTrivialConstructor = "__has_trivial_constructor", HasNothrowConstructor = "__has_nothrow_constructor",
    HasTrivialCopy = "__has_trivial_copy", HasNothrowCopy = "__has_nothrow_copy",
    HasTrivialAssign = "__has_trivial_assign", HasNothrowAssign = "__has_nothrow_assign",
    HasTrivialDestructor = "__has_trivial_destructor",
    IsLayoutCompatible = "__is_layout_compatible",
    IsPointerInterconvertibleBaseOf = "__is_pointer_interconvertible_base_of",
    ReferenceConstructsFromTemporary = "__reference_constructs_from_temporary",
    ReferenceConvertsFromTemporary = "__reference_converts_from_temporary",
    UnderlyingType = "__underlying_type", Decay = "__decay", RemoveCv = "__remove_cv",
    RemoveReference = "__remove_reference_t", RemoveCvRef = "__remove_cvref",
}

impl TypeTrait {
    /// Whether the answer is a type, not a `bool`.
    pub fn yields_type(self) -> bool {
        use TypeTrait::{Decay, RemoveCv, RemoveCvRef, RemoveReference, UnderlyingType};
        matches!(self, UnderlyingType | Decay | RemoveCv | RemoveReference | RemoveCvRef)
    }
}
