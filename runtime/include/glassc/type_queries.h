// Questions about types [meta.unary], [meta.rel]. The compiler answers most of them.
#pragma once
#include <glassc/type_basics.h>

// Each defines the class `name` and the variable `name_v`.
#define GLASSC_QUERY(name, ...) \
    template <class T> struct name : bool_constant<__VA_ARGS__> {}; \
    template <class T> inline constexpr bool name##_v = __VA_ARGS__;
#define GLASSC_BUILT_IN_QUERY(name) GLASSC_QUERY(name, __##name(T))
#define GLASSC_BUILT_IN_RELATION(name) \
    template <class T, class U> struct name : bool_constant<__##name(T, U)> {}; \
    template <class T, class U> inline constexpr bool name##_v = __##name(T, U);

// The nine queries about special members, in their plain, trivially_ or nothrow_ form.
#define GLASSC_SPECIAL_MEMBER_QUERIES(is) \
    template <class T, class... Args> \
    struct is##_constructible : bool_constant<__##is##_constructible(T, Args...)> {}; \
    template <class T, class... Args> inline constexpr bool is##_constructible_v = __##is##_constructible(T, Args...); \
    GLASSC_QUERY(is##_default_constructible, __##is##_constructible(T)) \
    GLASSC_QUERY(is##_copy_constructible, __##is##_constructible(T, __glassc::lvalue<const T>)) \
    GLASSC_QUERY(is##_move_constructible, __##is##_constructible(T, T)) \
    GLASSC_BUILT_IN_RELATION(is##_assignable) \
    GLASSC_QUERY(is##_copy_assignable, __##is##_assignable(__glassc::lvalue<T>, __glassc::lvalue<const T>)) \
    GLASSC_QUERY(is##_move_assignable, __##is##_assignable(__glassc::lvalue<T>, T)) \
    GLASSC_BUILT_IN_QUERY(is##_destructible)

namespace std {

namespace __glassc {
template <class T> using lvalue = typename references<T>::lvalue;
template <class T> inline constexpr bool is_lvalue = false;
template <class T> inline constexpr bool is_lvalue<T&> = true;
template <class T> inline constexpr bool has_volatile = false;
template <class T> inline constexpr bool has_volatile<volatile T> = true;
} // namespace __glassc

GLASSC_BUILT_IN_QUERY(is_void)
GLASSC_BUILT_IN_QUERY(is_integral)
GLASSC_BUILT_IN_QUERY(is_floating_point)
GLASSC_BUILT_IN_QUERY(is_array)
GLASSC_BUILT_IN_QUERY(is_pointer)
GLASSC_BUILT_IN_QUERY(is_member_function_pointer)
GLASSC_BUILT_IN_QUERY(is_enum)
GLASSC_BUILT_IN_QUERY(is_union)
GLASSC_BUILT_IN_QUERY(is_class)
GLASSC_BUILT_IN_QUERY(is_function)
GLASSC_BUILT_IN_QUERY(is_reference)
GLASSC_BUILT_IN_QUERY(is_arithmetic)
GLASSC_BUILT_IN_QUERY(is_scalar)
GLASSC_BUILT_IN_QUERY(is_member_pointer)
GLASSC_QUERY(is_null_pointer, __is_same(__remove_cv(T), nullptr_t))
GLASSC_QUERY(is_lvalue_reference, __glassc::is_lvalue<T>)
GLASSC_QUERY(is_rvalue_reference, __is_reference(T) && !__glassc::is_lvalue<T>)
GLASSC_QUERY(is_member_object_pointer, __is_member_pointer(T) && !__is_member_function_pointer(T))
GLASSC_QUERY(is_fundamental, __is_arithmetic(T) || __is_void(T) || is_null_pointer_v<T>)
GLASSC_QUERY(is_compound, !is_fundamental_v<T>)
GLASSC_QUERY(is_object, !__is_function(T) && !__is_reference(T) && !__is_void(T))

GLASSC_BUILT_IN_QUERY(is_const)
GLASSC_QUERY(is_volatile, __glassc::has_volatile<T>)
GLASSC_BUILT_IN_QUERY(is_trivial)
GLASSC_BUILT_IN_QUERY(is_trivially_copyable)
GLASSC_BUILT_IN_QUERY(is_standard_layout)
GLASSC_BUILT_IN_QUERY(is_pod)
GLASSC_BUILT_IN_QUERY(is_literal_type)
GLASSC_BUILT_IN_QUERY(is_empty)
GLASSC_BUILT_IN_QUERY(is_polymorphic)
GLASSC_BUILT_IN_QUERY(is_abstract)
GLASSC_BUILT_IN_QUERY(is_final)
GLASSC_BUILT_IN_QUERY(is_aggregate)
GLASSC_BUILT_IN_QUERY(is_signed)
GLASSC_BUILT_IN_QUERY(is_unsigned)
GLASSC_BUILT_IN_QUERY(has_virtual_destructor)
GLASSC_BUILT_IN_QUERY(has_unique_object_representations)

GLASSC_SPECIAL_MEMBER_QUERIES(is)
GLASSC_SPECIAL_MEMBER_QUERIES(is_trivially)
GLASSC_SPECIAL_MEMBER_QUERIES(is_nothrow)

GLASSC_BUILT_IN_RELATION(is_same)
GLASSC_BUILT_IN_RELATION(is_base_of)
GLASSC_BUILT_IN_RELATION(is_convertible)

template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);

template <class T> inline constexpr size_t rank_v = 0;
template <class T> inline constexpr size_t rank_v<T[]> = rank_v<T> + 1;
template <class T, size_t Size> inline constexpr size_t rank_v<T[Size]> = rank_v<T> + 1;
template <class T> struct rank : integral_constant<size_t, rank_v<T>> {};

template <class T, unsigned Axis = 0> inline constexpr size_t extent_v = 0;
template <class T, unsigned Axis> inline constexpr size_t extent_v<T[], Axis> = Axis ? extent_v<T, Axis - 1> : 0;
template <class T, size_t Size, unsigned Axis>
inline constexpr size_t extent_v<T[Size], Axis> = Axis ? extent_v<T, Axis - 1> : Size;
template <class T, unsigned Axis = 0> struct extent : integral_constant<size_t, extent_v<T, Axis>> {};

} // namespace std
