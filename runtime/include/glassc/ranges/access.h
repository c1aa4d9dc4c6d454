// Getting at the bounds, the size and the data of anything that has them [range.access], and the concepts of ranges
// [range.req].
#pragma once
#include <glassc/reverse_iterator.h>
#include <initializer_list>

#define __cpp_lib_ranges 202110L

namespace std::ranges {

template <class Range> inline constexpr bool enable_borrowed_range = false;
template <class Range> inline constexpr bool disable_sized_range = false;

namespace __access {

// They hide std's functions, so that only argument-dependent lookup finds one.
void begin() = delete;
void end() = delete;
void rbegin() = delete;
void rend() = delete;
void size() = delete;

template <class T>
__decay(T) decayed(T&& value) noexcept(!__is_reference(T) || __is_nothrow_constructible(__decay(T), T));

// Iterators must not outlive the range that they came from.
template <class R> concept outlives = __is_reference(R) || enable_borrowed_range<__remove_cv(R)>;

// Defines the concepts that a range has `name` as a member or as a free function, with a result that is `wanted`.
#define GLASSC_SOURCES(name, ...) \
    template <class R> \
    concept member_##name = requires(R& range) { \
        { __access::decayed(range.name()) } -> __VA_ARGS__; \
    }; \
    template <class R> \
    concept free_##name = \
        !member_##name<R> && __glassc::class_or_enum<__remove_reference_t(R)> && requires(R& range) { \
            { __access::decayed(name(range)) } -> __VA_ARGS__; \
        };

// The calls that use them.
#define GLASSC_CALLS(name, allowed) \
    template <allowed R> requires member_ \
    ##name<__remove_reference_t(R)> [[nodiscard]] constexpr auto operator()(R&& range) \
        const noexcept(noexcept(__access::decayed(range.name()))) \
            ->__decay(decltype(range.name())) { \
        return range.name(); \
    } \
    template <allowed R> requires free_ \
    ##name<__remove_reference_t(R)> [[nodiscard]] constexpr auto operator()(R&& range) \
        const noexcept(noexcept(__access::decayed(name(range)))) { \
        return name(range); \
    }

GLASSC_SOURCES(begin, input_or_output_iterator)
struct __begin {
    GLASSC_CALLS(begin, outlives)
    template <class R> requires(__is_array(R))
    [[nodiscard]] constexpr remove_extent_t<R>* operator()(R& array) const noexcept {
        return array;
    }
};
template <class R> using iterator_of = decltype(__begin()(std::declval<R&>()));

GLASSC_SOURCES(end, sentinel_for<iterator_of<R>>)
struct __end {
    GLASSC_CALLS(end, outlives)
    template <class T, size_t Size> [[nodiscard]] constexpr T* operator()(T (&array)[Size]) const noexcept {
        return array + Size;
    }
};
template <class R> using sentinel_of = decltype(__end()(std::declval<R&>()));

template <class R>
concept reversible = same_as<iterator_of<R>, sentinel_of<R>> && bidirectional_iterator<iterator_of<R>>;

#define GLASSC_REVERSED(name, opposite) \
    struct __##name { \
        GLASSC_CALLS(name, outlives) \
        template <outlives R> \
        requires(!member_##name<__remove_reference_t(R)> && !free_##name<__remove_reference_t(R)>) && reversible<R> \
        [[nodiscard]] constexpr reverse_iterator<iterator_of<R>> operator()(R&& range) const \
            GLASSC_RETURNS(reverse_iterator<iterator_of<R>>(opposite()(range))) \
    };
GLASSC_SOURCES(rbegin, input_or_output_iterator)
GLASSC_REVERSED(rbegin, __end)
GLASSC_SOURCES(rend, sentinel_for<decltype(__rbegin()(range))>)
GLASSC_REVERSED(rend, __begin)
#undef GLASSC_REVERSED

template <class R> concept may_have_size = !disable_sized_range<__remove_cvref(R)>;
GLASSC_SOURCES(size, __glassc::whole_number)
template <class R> concept tells_size = may_have_size<R> && (member_size<R> || free_size<R>);
template <class R>
concept subtracts = sized_sentinel_for<sentinel_of<R>, iterator_of<R>> && forward_iterator<iterator_of<R>>;
struct __size {
    template <may_have_size R> requires member_size<__remove_reference_t(R)>
    [[nodiscard]] constexpr auto operator()(R&& range) const noexcept(noexcept(range.size()))
        -> __decay(decltype(range.size())) {
        return range.size();
    }
    template <may_have_size R> requires free_size<__remove_reference_t(R)>
    [[nodiscard]] constexpr auto operator()(R&& range) const GLASSC_RETURNS(size(range))
    template <class R> requires(!tells_size<__remove_reference_t(R)>) && subtracts<R>
    [[nodiscard]] constexpr auto operator()(R&& range) const GLASSC_RETURNS(
        make_unsigned_t<iter_difference_t<iterator_of<R>>>(__end()(range) - __begin()(range)))
};
template <class R> concept has_size = requires(R& range) { __size()(range); };
#undef GLASSC_CALLS
#undef GLASSC_SOURCES

struct __ssize {
    template <has_size R> [[nodiscard]] constexpr auto operator()(R&& range) const noexcept(noexcept(__size()(range))) {
        return conditional_t<(sizeof(__size()(range)) > sizeof(ptrdiff_t)), __int128, ptrdiff_t>(__size()(range));
    }
};

template <class R> concept member_empty = requires(R& range) { bool(range.empty()); };
struct __empty {
    template <member_empty R> [[nodiscard]] constexpr bool operator()(R&& range) const GLASSC_RETURNS(bool(range.empty()))
    template <class R> requires(!member_empty<R>) && has_size<R>
    [[nodiscard]] constexpr bool operator()(R&& range) const GLASSC_RETURNS(__size()(range) == 0)
    template <class R> requires(!member_empty<R> && !has_size<R>) && forward_iterator<iterator_of<R>> &&
        requires { typename sentinel_of<R>; }
    [[nodiscard]] constexpr bool operator()(R&& range) const GLASSC_RETURNS(bool(__begin()(range) == __end()(range)))
};

template <class T> concept object_pointer = __is_pointer(T) && is_object_v<remove_pointer_t<T>>;
template <class R>
concept member_data = requires(R& range) {
    { __access::decayed(range.data()) } -> object_pointer;
};
struct __data {
    template <outlives R> requires member_data<R>
    [[nodiscard]] constexpr auto operator()(R&& range) const GLASSC_RETURNS(range.data())
    template <outlives R> requires(!member_data<R>) && contiguous_iterator<iterator_of<R>>
    [[nodiscard]] constexpr auto operator()(R&& range) const GLASSC_RETURNS(std::to_address(__begin()(range)))
};

} // namespace __access

inline namespace __objects {
#define GLASSC_ACCESSOR(name) inline constexpr __access::__##name name{};
GLASSC_ACCESSOR(begin)
GLASSC_ACCESSOR(end)
GLASSC_ACCESSOR(rbegin)
GLASSC_ACCESSOR(rend)
GLASSC_ACCESSOR(data)
GLASSC_ACCESSOR(size)
GLASSC_ACCESSOR(ssize)
GLASSC_ACCESSOR(empty)
#undef GLASSC_ACCESSOR
} // namespace __objects

template <class R>
concept range = requires(R& all) {
    ranges::begin(all);
    ranges::end(all);
};
template <class R>
concept borrowed_range = range<R> && (is_lvalue_reference_v<R> || enable_borrowed_range<__remove_cvref(R)>);
template <class R> concept sized_range = range<R> && requires(R& all) { ranges::size(all); };

template <class R> using iterator_t = __access::iterator_of<R>;
template <range R> using sentinel_t = __access::sentinel_of<R>;
template <range R> using range_difference_t = iter_difference_t<iterator_t<R>>;
template <range R> using range_value_t = iter_value_t<iterator_t<R>>;
template <range R> using range_reference_t = iter_reference_t<iterator_t<R>>;
template <range R> using range_rvalue_reference_t = iter_rvalue_reference_t<iterator_t<R>>;
template <range R> using range_common_reference_t = iter_common_reference_t<iterator_t<R>>;
template <sized_range R> using range_size_t = decltype(ranges::size(std::declval<R&>()));

template <class R, class T> concept output_range = range<R> && output_iterator<iterator_t<R>, T>;
template <class R> concept input_range = range<R> && input_iterator<iterator_t<R>>;
template <class R> concept forward_range = input_range<R> && forward_iterator<iterator_t<R>>;
template <class R> concept bidirectional_range = forward_range<R> && bidirectional_iterator<iterator_t<R>>;
template <class R> concept random_access_range = bidirectional_range<R> && random_access_iterator<iterator_t<R>>;
template <class R>
concept contiguous_range = random_access_range<R> && contiguous_iterator<iterator_t<R>> && requires(R& all) {
    { ranges::data(all) } -> same_as<add_pointer_t<range_reference_t<R>>>;
};
template <class R> concept common_range = range<R> && same_as<iterator_t<R>, sentinel_t<R>>;

struct view_base {};
template <class Derived> requires(__is_class(Derived)) && same_as<Derived, __remove_cv(Derived)>
class view_interface;

namespace __access {
template <class T, class Derived> requires(!__is_same(T, view_interface<Derived>))
void take_view(const view_interface<Derived>*, const T*);
template <class T> inline constexpr bool is_list = false;
template <class T> inline constexpr bool is_list<initializer_list<T>> = true;
} // namespace __access

template <class T>
inline constexpr bool enable_view =
    derived_from<T, view_base> || requires(T* object) { __access::take_view(object, object); };
template <class T> concept view = range<T> && movable<T> && enable_view<T>;

namespace __access {
template <class R> concept is_view = enable_view<__remove_cvref(R)> && view<__remove_cvref(R)>;
}

template <class R>
concept viewable_range = range<R> &&
    ((__access::is_view<R> && constructible_from<__remove_cvref(R), R>) ||
     (!__access::is_view<R> &&
      (is_lvalue_reference_v<R> || (movable<__remove_reference_t(R)> && !__access::is_list<__remove_cvref(R)>))));

// [range.dangling]
struct dangling {
    constexpr dangling() noexcept = default;
    template <class... Args> constexpr dangling(Args&&...) noexcept {}
};
template <range R> using borrowed_iterator_t = conditional_t<borrowed_range<R>, iterator_t<R>, dangling>;

} // namespace std::ranges

#include <glassc/ranges/constant_access.h>
#include <glassc/ranges/stepping.h>
