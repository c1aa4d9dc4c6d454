// Moving, forwarding and swapping [forward], [utility.swap].
#pragma once
#include <glassc/type_transformations.h>

#define __cpp_lib_addressof_constexpr 201603L
#define __cpp_lib_is_swappable 201603L

namespace std {

template <class T> constexpr remove_reference_t<T>&& move(T&& value) noexcept {
    return static_cast<remove_reference_t<T>&&>(value);
}
template <class T> constexpr T&& forward(remove_reference_t<T>& value) noexcept { return static_cast<T&&>(value); }
template <class T> constexpr T&& forward(remove_reference_t<T>&& value) noexcept { return static_cast<T&&>(value); }
template <class T> constexpr T* addressof(T& object) noexcept { return __builtin_addressof(object); }
template <class T> const T* addressof(const T&&) = delete;

namespace __glassc {
// How to take a T's value and still be able to undo it: a move, unless that may throw and a copy exists.
template <class T>
using safely_moved =
    conditional_t<!__is_nothrow_constructible(T, T&&) && __is_constructible(T, const T&), const T&, T&&>;
} // namespace __glassc

template <class T> constexpr __glassc::safely_moved<T> move_if_noexcept(T& value) noexcept {
    return static_cast<__glassc::safely_moved<T>>(value);
}

template <class T, __glassc::when<__is_constructible(T, T&&) && __is_assignable(T&, T&&)> = 0>
GLASSC_CONSTEXPR20 void swap(T& a,
                             T& b) noexcept(__is_nothrow_constructible(T, T&&) && __is_nothrow_assignable(T&, T&&)) {
    T held = std::move(a);
    a = std::move(b);
    b = std::move(held);
}

template <class T> struct is_swappable;
template <class T> struct is_nothrow_swappable;

template <class T, size_t Size, __glassc::when<is_swappable<T>::value> = 0>
GLASSC_CONSTEXPR20 void swap(T (&a)[Size], T (&b)[Size]) noexcept(is_nothrow_swappable<T>::value) {
    for (size_t i = 0; i < Size; ++i) swap(a[i], b[i]);
}

namespace __glassc {
// true_type if swapping cannot throw, false_type if it can, and no type if there is no swap.
template <class T, class U>
using swap_probe =
    bool_constant<noexcept(swap(std::declval<T>(), std::declval<U>()), swap(std::declval<U>(), std::declval<T>()))>;
template <class T, class U> using nothrow_swap_probe = enable_if_t<swap_probe<T, U>::value>;
} // namespace __glassc

template <class T, class U>
inline constexpr bool is_swappable_with_v = __glassc::detect<void, __glassc::swap_probe, T, U>;
template <class T, class U>
inline constexpr bool is_nothrow_swappable_with_v = __glassc::detect<void, __glassc::nothrow_swap_probe, T, U>;
template <class T>
inline constexpr bool is_swappable_v = is_swappable_with_v<add_lvalue_reference_t<T>, add_lvalue_reference_t<T>>;
template <class T>
inline constexpr bool is_nothrow_swappable_v =
    is_nothrow_swappable_with_v<add_lvalue_reference_t<T>, add_lvalue_reference_t<T>>;
template <class T, class U> struct is_swappable_with : bool_constant<is_swappable_with_v<T, U>> {};
template <class T, class U> struct is_nothrow_swappable_with : bool_constant<is_nothrow_swappable_with_v<T, U>> {};
template <class T> struct is_swappable : bool_constant<is_swappable_v<T>> {};
template <class T> struct is_nothrow_swappable : bool_constant<is_nothrow_swappable_v<T>> {};

} // namespace std
