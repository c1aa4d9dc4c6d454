// Tags that ask for a value to be constructed where it will live, chosen by its type or its position.
#pragma once
#include <glassc/base.h>

namespace std {

struct in_place_t {
    explicit in_place_t() = default;
};
template <class T> struct in_place_type_t {
    explicit in_place_type_t() = default;
};
template <size_t Index> struct in_place_index_t {
    explicit in_place_index_t() = default;
};
inline constexpr in_place_t in_place{};
template <class T> inline constexpr in_place_type_t<T> in_place_type{};
template <size_t Index> inline constexpr in_place_index_t<Index> in_place_index{};

namespace __glassc {
template <class T> inline constexpr bool is_in_place_tag = false;
template <class T> inline constexpr bool is_in_place_tag<in_place_type_t<T>> = true;
template <size_t Index> inline constexpr bool is_in_place_tag<in_place_index_t<Index>> = true;

// The position of T among Types, or their number if it is not there exactly once.
template <class T, class... Types> constexpr size_t index_of() {
    size_t index = 0, found = 0, count = 0;
    ((__is_same(T, Types) ? (found = index++, ++count) : index++), ...);
    return count == 1 ? found : sizeof...(Types);
}
} // namespace __glassc

} // namespace std
