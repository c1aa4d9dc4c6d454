// What the algorithms of std::ranges compare and project with, unless they are told otherwise [range.cmp], [func.identity].
#pragma once
#include <compare>

#define GLASSC_RANGE_COMPARISON(name, comparable, ...) \
    struct name { \
        using is_transparent = void; \
        template <class A, comparable<A> B> \
        constexpr bool operator()(A&& a, B&& b) const GLASSC_RETURNS(bool(__VA_ARGS__)) \
    };

namespace std {

struct identity {
    using is_transparent = void;
    template <class T> [[nodiscard]] constexpr T&& operator()(T&& value) const noexcept { return (T&&)value; }
};

namespace ranges {
GLASSC_RANGE_COMPARISON(equal_to, equality_comparable_with, (A&&)a == (B&&)b)
GLASSC_RANGE_COMPARISON(not_equal_to, equality_comparable_with, !((A&&)a == (B&&)b))
GLASSC_RANGE_COMPARISON(less, totally_ordered_with, (A&&)a < (B&&)b)
GLASSC_RANGE_COMPARISON(greater, totally_ordered_with, (B&&)b < (A&&)a)
GLASSC_RANGE_COMPARISON(less_equal, totally_ordered_with, !((B&&)b < (A&&)a))
GLASSC_RANGE_COMPARISON(greater_equal, totally_ordered_with, !((A&&)a < (B&&)b))
} // namespace ranges

} // namespace std

#undef GLASSC_RANGE_COMPARISON
