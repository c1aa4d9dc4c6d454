// begin, end, size and data for containers, arrays and braced lists alike [iterator.range], [iterator.container].
#pragma once
#include <glassc/reverse_iterator.h>
#include <initializer_list>

#define __cpp_lib_nonmember_container_access 201411L
#if __cplusplus >= 202002L
#include <glassc/common_iterator.h>
#include <glassc/counted_iterator.h>
#include <glassc/ranges/access.h>

#define __cpp_lib_ssize 201902L
#endif

// Defines a free function that calls the member of the same name.
#define GLASSC_CALL_MEMBER(qualifier, name) \
    template <class Range> constexpr auto name(qualifier Range& range) -> decltype(range.name()) { \
        return range.name(); \
    }
#define GLASSC_CONSTANT_BOUND(name) \
    template <class Range> constexpr auto c##name(const Range& range) -> decltype(std::name(range)) { \
        return std::name(range); \
    }

namespace std {

template <class T, size_t Size> constexpr T* begin(T (&array)[Size]) noexcept { return array; }
template <class T, size_t Size> constexpr T* end(T (&array)[Size]) noexcept { return array + Size; }
GLASSC_CALL_MEMBER(, begin)
GLASSC_CALL_MEMBER(const, begin)
GLASSC_CALL_MEMBER(, end)
GLASSC_CALL_MEMBER(const, end)

#if __cplusplus >= 201402L
template <class T, size_t Size> constexpr reverse_iterator<T*> rbegin(T (&array)[Size]) {
    return reverse_iterator<T*>(array + Size);
}
template <class T, size_t Size> constexpr reverse_iterator<T*> rend(T (&array)[Size]) {
    return reverse_iterator<T*>(array);
}
template <class T> constexpr reverse_iterator<const T*> rbegin(initializer_list<T> list) {
    return reverse_iterator<const T*>(list.end());
}
template <class T> constexpr reverse_iterator<const T*> rend(initializer_list<T> list) {
    return reverse_iterator<const T*>(list.begin());
}
GLASSC_CALL_MEMBER(, rbegin)
GLASSC_CALL_MEMBER(const, rbegin)
GLASSC_CALL_MEMBER(, rend)
GLASSC_CALL_MEMBER(const, rend)
GLASSC_CONSTANT_BOUND(begin)
GLASSC_CONSTANT_BOUND(end)
GLASSC_CONSTANT_BOUND(rbegin)
GLASSC_CONSTANT_BOUND(rend)
#endif

#if __cplusplus >= 201703L
template <class T, size_t Size> constexpr size_t size(const T (&)[Size]) noexcept { return Size; }
template <class T, size_t Size> constexpr bool empty(const T (&)[Size]) noexcept { return false; }
template <class T, size_t Size> constexpr T* data(T (&array)[Size]) noexcept { return array; }
template <class T> constexpr bool empty(initializer_list<T> list) noexcept { return list.size() == 0; }
template <class T> constexpr const T* data(initializer_list<T> list) noexcept { return list.begin(); }
GLASSC_CALL_MEMBER(const, size)
GLASSC_CALL_MEMBER(const, empty)
GLASSC_CALL_MEMBER(, data)
GLASSC_CALL_MEMBER(const, data)
#endif

#if __cplusplus >= 202002L
template <class T, ptrdiff_t Size> constexpr ptrdiff_t ssize(const T (&)[Size]) noexcept { return Size; }
template <class Range>
constexpr auto ssize(const Range& range) -> common_type_t<ptrdiff_t, make_signed_t<decltype(range.size())>> {
    return range.size();
}
#endif

} // namespace std
