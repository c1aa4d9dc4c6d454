// What the views have in common, as helpers and as the text of members.
#pragma once
#include <glassc/portable/categories.h>
#include <glassc/portable/ranges/adaptors.h>
#include <glassc/portable/ranges/boxes.h>

namespace std::__glassc {

template <bool IsConst, class T> using const_if = conditional_t<IsConst, const T, T>;

// One whose const and mutable forms give the same iterators, so that a view of it needs only the const ones.
template <class R>
concept simple_view = ranges::range<const R> && __is_same(ranges::iterator_t<R>, ranges::iterator_t<const R>) &&
    __is_same(ranges::sentinel_t<R>, ranges::sentinel_t<const R>);

template <class R> concept indexed_range = ranges::random_access_range<R> && ranges::sized_range<R>;
template <class R> concept measures_rest = sized_sentinel_for<ranges::sentinel_t<R>, ranges::iterator_t<R>>;
template <class R> concept measures_between = sized_sentinel_for<ranges::iterator_t<R>, ranges::iterator_t<R>>;

// Whether what belongs to a view of `Mutable` converts to the same of its const form `Base`.
template <class Mutable, class Base>
concept adds_const = !__is_same(Mutable, Base) && __is_same(const Mutable, Base);
template <class Mutable, class Base>
concept position_converts =
    adds_const<Mutable, Base> && convertible_to<ranges::iterator_t<Mutable>, ranges::iterator_t<Base>>;
template <class Mutable, class Base>
concept end_converts = adds_const<Mutable, Base> && convertible_to<ranges::sentinel_t<Mutable>, ranges::sentinel_t<Base>>;

// The strongest tag that all of the ranges earn.
template <class... R>
using shared_tag = __type_pack_element<(ranges::forward_range<R> && ...) + (ranges::bidirectional_range<R> && ...) +
                                           (ranges::random_access_range<R> && ...),
                                       input_iterator_tag, forward_iterator_tag, bidirectional_iterator_tag,
                                       random_access_iterator_tag>;

// An iterator has an iterator_category only if it can make several passes. `Limit` is the strongest that it can have.
template <class Base, class Limit> struct category_within {};
template <ranges::forward_range Base, class Limit> struct category_within<Base, Limit> {
    using iterator_category = at_most<category_of<ranges::iterator_t<Base>>, Limit>;
};

// The begin() of a view that has to search for it. A copy of the view must not point into the original.
template <class Base> struct cached_begin {
    template <class Search> constexpr auto get(Base&, Search search) { return search(); }
};
template <ranges::forward_range Base> struct cached_begin<Base> {
    pass_state<ranges::iterator_t<Base>> found;
    template <class Search> constexpr auto get(Base&, Search search) {
        return found ? *found : found.keep_result(search);
    }
};
template <ranges::random_access_range Base>
requires(sizeof(ranges::range_difference_t<Base>) <= sizeof(ranges::iterator_t<Base>))
struct cached_begin<Base> {
    ranges::range_difference_t<Base> offset = -1;

    cached_begin() = default;
    cached_begin(const cached_begin&) = default;
    constexpr cached_begin(cached_begin&& other) noexcept : offset(other.offset) { other.offset = -1; }
    cached_begin& operator=(const cached_begin&) = default;
    constexpr cached_begin& operator=(cached_begin&& other) noexcept {
        return offset = other.offset, void(other.offset = -1), *this;
    }

    template <class Search> constexpr ranges::iterator_t<Base> get(Base& base, Search search) {
        if (offset >= 0) return ranges::begin(base) + offset;
        auto found = search();
        offset = found - ranges::begin(base);
        return found;
    }
};

template <class T> constexpr T& as_lvalue(T&& value) noexcept { return static_cast<T&>(value); }

} // namespace std::__glassc

// The call of an adaptor, which is as valid as the expression.
#define GLASSC_MAKES(parameters, ...) \
    [[nodiscard]] constexpr auto operator() parameters const noexcept(noexcept(__VA_ARGS__))->decltype(__VA_ARGS__) { \
        return __VA_ARGS__; \
    }

// The members of a view of one other, which it keeps as `base_`.
#define GLASSC_BASE(V) \
    constexpr V base() const& requires copy_constructible<V> { return base_; } \
    constexpr V base() && { return std::move(base_); }
#define GLASSC_SIZE_FROM(V, ...) \
    constexpr auto size() requires ranges::sized_range<V> { return __VA_ARGS__; } \
    constexpr auto size() const requires ranges::sized_range<const V> { return __VA_ARGS__; }
#define GLASSC_SAME_SIZE(V) GLASSC_SIZE_FROM(V, ranges::size(base_))

// begin() and end() from `begin_of(view)` and `end_of(view)`, under a condition each for the mutable and the const view.
#define GLASSC_BOUNDS_IF(when_mutable, ...) \
    constexpr auto begin() requires when_mutable { return begin_of(*this); } \
    constexpr auto end() requires when_mutable { return end_of(*this); } \
    constexpr auto begin() const requires __VA_ARGS__ { return begin_of(*this); } \
    constexpr auto end() const requires __VA_ARGS__ { return end_of(*this); }

// The members of an iterator that keeps one of `Base` as `current_`.
#define GLASSC_BASE_ITERATOR \
    constexpr const ranges::iterator_t<Base>& base() const& noexcept { return current_; } \
    constexpr ranges::iterator_t<Base> base() && { return std::move(current_); }
#define GLASSC_SAME_ELEMENTS(name) \
    friend constexpr ranges::range_rvalue_reference_t<Base> iter_move(const name& at) \
        GLASSC_RETURNS(ranges::iter_move(at.current_)) \
    friend constexpr void iter_swap(const name& a, const name& b) noexcept( \
        noexcept(ranges::iter_swap(a.current_, b.current_))) requires indirectly_swappable<ranges::iterator_t<Base>> { \
        ranges::iter_swap(a.current_, b.current_); \
    }

// What follows from an iterator's ++, -- and +=, if it has the strength of `Tag`.
#define GLASSC_STEPS_OF(name, Tag) \
    constexpr void operator++(int) requires(!__is_base_of(forward_iterator_tag, Tag)) { ++*this; } \
    GLASSC_DERIVED_STEPS(name, __is_base_of(forward_iterator_tag, Tag), __is_base_of(bidirectional_iterator_tag, Tag), \
                         __is_base_of(random_access_iterator_tag, Tag))

// Orders two iterators as their `member`s are.
#define GLASSC_ORDER_BY(name, member, ...) \
    friend constexpr bool operator<(const name& a, const name& b) requires __VA_ARGS__ { return a.member < b.member; } \
    friend constexpr bool operator>(const name& a, const name& b) requires __VA_ARGS__ { return b < a; } \
    friend constexpr bool operator<=(const name& a, const name& b) requires __VA_ARGS__ { return !(b < a); } \
    friend constexpr bool operator>=(const name& a, const name& b) requires __VA_ARGS__ { return !(a < b); } \
    friend constexpr auto operator<=>(const name& a, const name& b) \
        requires __VA_ARGS__ && three_way_comparable<decltype(member)> { \
        return a.member <=> b.member; \
    }

// The distance from an iterator to its end, both ways round. The expression gives it for `at` and `last`.
#define GLASSC_DISTANCE_TO_END(head, Position, End, condition, ...) \
    GLASSC_UNWRAP head friend constexpr auto operator-(const GLASSC_UNWRAP Position& at, const End& last) \
        requires condition { \
        return __VA_ARGS__; \
    } \
    GLASSC_UNWRAP head friend constexpr auto operator-(const End& last, const GLASSC_UNWRAP Position& at) \
        requires condition { \
        return static_cast<decltype(at - last)>(-(at - last)); \
    }

// The head of a view's `end_marker<IsConst>`, which keeps the end of its Base.
#define GLASSC_END_MARKER(V) \
    friend end_marker<!IsConst>; \
    using Base = __glassc::const_if<IsConst, V>; \
    sentinel_t<Base> end_ = sentinel_t<Base>(); \
\
public: \
    end_marker() = default; \
    constexpr sentinel_t<Base> base() const { return end_; }
#define GLASSC_PLAIN_END_MARKER(V) \
    GLASSC_END_MARKER(V) \
    constexpr explicit end_marker(sentinel_t<Base> end) : end_(std::move(end)) {} \
    constexpr end_marker(end_marker<!IsConst> other) requires __glassc::end_converts<V, Base> \
        : end_(std::move(other.end_)) {}

// The whole of it, for a view whose `position_type<IsConst>` follows its base.
#define GLASSC_FOLLOWING_END(V) \
    template <bool IsConst> class end_marker { \
        GLASSC_PLAIN_END_MARKER(V) \
        template <bool Other> requires sentinel_for<sentinel_t<Base>, iterator_t<__glassc::const_if<Other, V>>> \
        friend constexpr bool operator==(const position_type<Other>& at, const end_marker& last) { \
            return at.base() == last.end_; \
        } \
        GLASSC_DISTANCE_TO_END((template <bool Other>), (position_type<Other>), end_marker, \
                               (sized_sentinel_for<sentinel_t<Base>, iterator_t<__glassc::const_if<Other, V>>>), \
                               at.base() - last.end_) \
    };
