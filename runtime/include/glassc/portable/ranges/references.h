// Lets a tuple of references be an iterator's reference.
//
// libstdc++ 12's tuple cannot be assigned through when it is const, nor refer into a tuple of values, so one that holds
// a mutable reference is given a derived class that can.
#pragma once

namespace std {

namespace __glassc {

template <class T>
inline constexpr bool is_mutable_reference = is_lvalue_reference_v<T> && !is_const_v<remove_reference_t<T>>;

template <class... T> struct writable_tuple : tuple<T...> {
    using tuple<T...>::tuple;
    writable_tuple(const writable_tuple&) = default;
    writable_tuple(writable_tuple&&) = default;
    template <class... U> requires(sizeof...(U) == sizeof...(T)) && (is_constructible_v<T, U&> && ...)
    constexpr writable_tuple(tuple<U...>& values) : tuple<T...>(std::make_from_tuple<tuple<T...>>(values)) {}

    template <class Other> requires(is_mutable_reference<T> && ...) && is_assignable_v<tuple<T...>&, Other>
    constexpr const writable_tuple& operator=(Other&& other) const& {
        return tuple<T...>(static_cast<const tuple<T...>&>(*this)) = std::forward<Other>(other), *this;
    }
    template <class Other> requires is_assignable_v<tuple<T...>&, Other>
    constexpr writable_tuple& operator=(Other&& other) && {
        return tuple<T...>::operator=(std::forward<Other>(other)), *this;
    }
    constexpr writable_tuple& operator=(const writable_tuple& other) & { return tuple<T...>::operator=(other), *this; }
    template <class Other> requires is_assignable_v<tuple<T...>&, Other>
    constexpr writable_tuple& operator=(Other&& other) & {
        // Those two keep their best element in a variable of the reference's type, and so would overwrite the first.
        static_assert(
            !is_same_v<Other, writable_tuple>,
            "libstdc++ 12's ranges::min and ranges::max would change this range; use min_element or max_element");
        return tuple<T...>::operator=(std::forward<Other>(other)), *this;
    }

    friend constexpr void swap(writable_tuple&& left, writable_tuple&& right) requires(is_mutable_reference<T> && ...)
    {
        left.swap(right);
    }
};

template <class... T> inline constexpr bool is_mutable_reference<writable_tuple<T...>> = true;
template <class... T>
using reference_tuple = conditional_t<(is_mutable_reference<T> || ...), writable_tuple<T...>, tuple<T...>>;

template <class Left, class Right> struct common_tuple {};
template <class... T, class... U>
requires(sizeof...(T) == sizeof...(U)) && requires { typename tuple<common_reference_t<T, U>...>; }
struct common_tuple<tuple<T...>, tuple<U...>> {
    using type = reference_tuple<common_reference_t<T, U>...>;
};

template <class... Iterators> constexpr auto read_all(const Iterators&... at) {
    return reference_tuple<iter_reference_t<Iterators>...>(*at...);
}
template <class... Iterators> constexpr auto take_all(const Iterators&... at) {
    return tuple<iter_rvalue_reference_t<Iterators>...>(ranges::iter_move(at)...);
}

} // namespace __glassc

template <class... T> struct tuple_size<__glassc::writable_tuple<T...>> : tuple_size<tuple<T...>> {};
template <size_t Index, class... T>
struct tuple_element<Index, __glassc::writable_tuple<T...>> : tuple_element<Index, tuple<T...>> {};

#define GLASSC_COMMON_REFERENCE(Left, Right) \
    template <class... T, class... U, template <class> class AsLeft, template <class> class AsRight> \
    struct basic_common_reference<Left<T...>, Right<U...>, AsLeft, AsRight> \
        : __glassc::common_tuple<tuple<AsLeft<T>...>, tuple<AsRight<U>...>> {};
GLASSC_COMMON_REFERENCE(tuple, tuple)
GLASSC_COMMON_REFERENCE(tuple, __glassc::writable_tuple)
GLASSC_COMMON_REFERENCE(__glassc::writable_tuple, tuple)
GLASSC_COMMON_REFERENCE(__glassc::writable_tuple, __glassc::writable_tuple)
#undef GLASSC_COMMON_REFERENCE

template <class T, class Char> struct formatter;
template <class... T, class Char>
struct formatter<__glassc::writable_tuple<T...>, Char> : formatter<tuple<T...>, Char> {};

} // namespace std
