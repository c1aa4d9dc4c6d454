// Tags that ask optional, variant and any to construct their value where it will live.
#pragma once
#include <glassc/base.h>

namespace std {

struct in_place_t { explicit in_place_t() = default; };
template <class T> struct in_place_type_t { explicit in_place_type_t() = default; };
template <size_t Index> struct in_place_index_t { explicit in_place_index_t() = default; };
inline constexpr in_place_t in_place{};
template <class T> inline constexpr in_place_type_t<T> in_place_type{};
template <size_t Index> inline constexpr in_place_index_t<Index> in_place_index{};

namespace __glassc {
template <class T> inline constexpr bool is_in_place_tag = false;
template <class T> inline constexpr bool is_in_place_tag<in_place_type_t<T>> = true;
template <size_t Index> inline constexpr bool is_in_place_tag<in_place_index_t<Index>> = true;
} // namespace __glassc

} // namespace std
