// Types made from other types [meta.trans].
#pragma once
#include <glassc/type_basics.h>

// Defines the class `name` and the alias `name_t`.
#define GLASSC_TRANSFORMATION(name, ...) \
    template <class T> struct name { \
        using type = __VA_ARGS__; \
    }; \
    template <class T> using name##_t = typename name<T>::type;

namespace std {

GLASSC_TRANSFORMATION(remove_const, T)
template <class T> struct remove_const<const T> {
    using type = T;
};
GLASSC_TRANSFORMATION(remove_volatile, T)
template <class T> struct remove_volatile<volatile T> {
    using type = T;
};
GLASSC_TRANSFORMATION(remove_cv, __remove_cv(T))
GLASSC_TRANSFORMATION(add_const, const T)
GLASSC_TRANSFORMATION(add_volatile, volatile T)
GLASSC_TRANSFORMATION(add_cv, const volatile T)

GLASSC_TRANSFORMATION(remove_reference, __remove_reference_t(T))
GLASSC_TRANSFORMATION(add_lvalue_reference, typename __glassc::references<T>::lvalue)
GLASSC_TRANSFORMATION(add_rvalue_reference, typename __glassc::references<T>::rvalue)
GLASSC_TRANSFORMATION(decay, __decay(T))

GLASSC_TRANSFORMATION(remove_extent, T)
template <class T> struct remove_extent<T[]> {
    using type = T;
};
template <class T, size_t Size> struct remove_extent<T[Size]> {
    using type = T;
};
GLASSC_TRANSFORMATION(remove_all_extents, T)
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t Size> struct remove_all_extents<T[Size]> : remove_all_extents<T> {};

namespace __glassc {

template <class T, class Unqualified> struct pointee {
    using type = T;
};
template <class T, class Pointee> struct pointee<T, Pointee*> {
    using type = Pointee;
};

template <class T, class = void> struct pointer_added {
    using type = T;
};
template <class T> struct pointer_added<T, void_t<__remove_reference_t(T)*>> {
    using type = __remove_reference_t(T)*;
};

// To, with the const and volatile of From.
template <class From, class To, class WithConst = conditional_t<__is_const(From), const To, To>>
using qualified_like = conditional_t<__is_same(From, volatile From), volatile WithConst, WithConst>;

// The one of six integer types, in order of rank, that corresponds to T.
template <class T, class Char, class Short, class Int, class Long, class LongLong, class Widest>
using integer_like = qualified_like<
    T,
    __type_pack_element<__is_same(__remove_cv(T), long long) || __is_same(__remove_cv(T), unsigned long long) ? 4
                            : sizeof(T) == 16                                                                 ? 5
                            : sizeof(T) == 8 ? 3
                                             : sizeof(T) / 2,
                        Char, Short, Int, Long, LongLong, Widest>>;

template <class T, bool = __is_enum(T)> struct enum_base {};
template <class T> struct enum_base<T, true> {
    using type = __underlying_type(T);
};

constexpr size_t largest(size_t only) { return only; }
template <class... Rest> constexpr size_t largest(size_t a, size_t b, Rest... rest) {
    return __glassc::largest(a < b ? b : a, rest...);
}

} // namespace __glassc

GLASSC_TRANSFORMATION(remove_pointer, typename __glassc::pointee<T, __remove_cv(T)>::type)
GLASSC_TRANSFORMATION(add_pointer, typename __glassc::pointer_added<T>::type)
GLASSC_TRANSFORMATION(make_signed, __glassc::integer_like<T, signed char, short, int, long, long long, __int128>)
GLASSC_TRANSFORMATION(make_unsigned,
                      __glassc::integer_like<T, unsigned char, unsigned short, unsigned, unsigned long,
                                             unsigned long long, unsigned __int128>)

#if __cplusplus >= 202002L
GLASSC_TRANSFORMATION(remove_cvref, __remove_cvref(T))
GLASSC_TRANSFORMATION(type_identity, T)
#endif

template <class T> struct underlying_type : __glassc::enum_base<T> {};
template <class T> using underlying_type_t = typename underlying_type<T>::type;

template <size_t Size, size_t Alignment = 16> struct aligned_storage {
    union type {
        alignas(Alignment) unsigned char bytes[Size];
    };
};
template <size_t Size, size_t Alignment = 16> using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

template <size_t Size, class... Types> struct aligned_union {
    static constexpr size_t alignment_value = __glassc::largest(alignof(Types)...);
    using type = aligned_storage_t<__glassc::largest(Size, sizeof(Types)...), alignment_value>;
};
template <size_t Size, class... Types> using aligned_union_t = typename aligned_union<Size, Types...>::type;

template <class... Types> struct common_type {};
template <class... Types> using common_type_t = typename common_type<Types...>::type;

namespace __glassc {
#if __cplusplus >= 202002L
template <class T, class U, class = void> struct const_conditional_result {};
template <class T, class U>
struct const_conditional_result<T, U, void_t<decltype(true ? std::declval<const T&>() : std::declval<const U&>())>>
    : decay<decltype(true ? std::declval<const T&>() : std::declval<const U&>())> {};
template <class T, class U, class = void> struct conditional_result : const_conditional_result<T, U> {};
#else
template <class T, class U, class = void> struct conditional_result {};
#endif
template <class T, class U>
struct conditional_result<T, U, void_t<decltype(true ? std::declval<T>() : std::declval<U>())>>
    : decay<decltype(true ? std::declval<T>() : std::declval<U>())> {};

template <class Void, class Pair, class... Rest> struct common_with_rest {};
template <class Pair, class... Rest>
struct common_with_rest<void_t<typename Pair::type>, Pair, Rest...> : common_type<typename Pair::type, Rest...> {};
} // namespace __glassc

template <class T> struct common_type<T> : common_type<T, T> {};
// Decayed types go through common_type again, since programs may specialise it for those.
template <class T, class U>
struct common_type<T, U> : conditional_t<__is_same(T, __decay(T)) && __is_same(U, __decay(U)),
                                         __glassc::conditional_result<T, U>, common_type<__decay(T), __decay(U)>> {};
template <class T, class U, class Third, class... Rest>
struct common_type<T, U, Third, Rest...> : __glassc::common_with_rest<void, common_type<T, U>, Third, Rest...> {};

} // namespace std
