// What the algorithms of std::ranges return when one iterator is not enough [algorithms.results].
#pragma once
#include <glassc/portable/ranges/result_of_two.h>
#include <glassc/ranges/subrange.h>

#define GLASSC_RESULT_OF_THREE(name, first, second, third) \
    template <class A, class B, class C> struct name { \
        [[no_unique_address]] A first; \
        [[no_unique_address]] B second; \
        [[no_unique_address]] C third; \
        template <class X, class Y, class Z> \
        requires convertible_to<const A&, X> && convertible_to<const B&, Y> && convertible_to<const C&, Z> \
        constexpr operator name<X, Y, Z>() const& { \
            return {first, second, third}; \
        } \
        template <class X, class Y, class Z> \
        requires convertible_to<A, X> && convertible_to<B, Y> && convertible_to<C, Z> \
        constexpr operator name<X, Y, Z>() && { \
            return {std::move(first), std::move(second), std::move(third)}; \
        } \
    };
// The second member has the type `Second`, which may be the first's.
#define GLASSC_RESULT_OF_ONE(name, first, Second, second) \
    template <class A> struct name { \
        [[no_unique_address]] A first; \
        [[no_unique_address]] Second second; \
        template <class X> requires convertible_to<const A&, X> \
        constexpr operator name<X>() const& { \
            return {first, second}; \
        } \
        template <class X> requires convertible_to<A, X> \
        constexpr operator name<X>() && { \
            return {std::move(first), std::move(second)}; \
        } \
    };

namespace std::ranges {

GLASSC_RESULT_OF_TWO(in_fun_result, in, fun)
GLASSC_RESULT_OF_TWO(in_in_result, in1, in2)
GLASSC_RESULT_OF_TWO(in_out_result, in, out)
GLASSC_RESULT_OF_THREE(in_in_out_result, in1, in2, out)
GLASSC_RESULT_OF_THREE(in_out_out_result, in, out1, out2)
GLASSC_RESULT_OF_ONE(min_max_result, min, A, max)
GLASSC_RESULT_OF_ONE(in_found_result, in, bool, found)

} // namespace std::ranges
