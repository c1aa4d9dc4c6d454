// ranges::cbegin and its kin [range.access.cbegin]. Since C++23 they give constant iterators even into a view.
#pragma once
#include <glassc/ranges/access.h>
#if __cplusplus > 202002L
#include <glassc/portable/const_iterator.h>
#endif

namespace std::ranges {

namespace __access {

#if __cplusplus > 202002L
template <class T> constexpr const T* read_only(T* pointer, __data) noexcept { return pointer; }
template <class I, class Access>
constexpr auto read_only(I position, Access) noexcept(__is_nothrow_constructible(I, I&&)) {
    return typename __glassc::constant_end<I>::type(std::move(position));
}

template <class Access> struct __constant {
    template <outlives R> requires input_range<R> && requires(__glassc::constant_form<R> range) { Access()(range); }
    [[nodiscard]] constexpr auto operator()(R&& range) const GLASSC_RETURNS(__access::read_only(Access()(static_cast<__glassc::constant_form<R>>(range)), Access()))
};
#else
template <class R> using made_const = conditional_t<__is_reference(R), const __remove_reference_t(R)&, const R&&>;

template <class Access> struct __constant {
    template <class R> requires requires { Access()(std::declval<made_const<R>>()); }
    [[nodiscard]] constexpr auto operator()(R&& range) const GLASSC_RETURNS(Access()(static_cast<made_const<R>>(range)))
};
#endif

} // namespace __access

inline namespace __objects {
inline constexpr __access::__constant<__access::__begin> cbegin{};
inline constexpr __access::__constant<__access::__end> cend{};
inline constexpr __access::__constant<__access::__rbegin> crbegin{};
inline constexpr __access::__constant<__access::__rend> crend{};
inline constexpr __access::__constant<__access::__data> cdata{};
} // namespace __objects

} // namespace std::ranges
