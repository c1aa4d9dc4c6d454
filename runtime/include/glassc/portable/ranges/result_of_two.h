// Defines a class in which an algorithm returns two things [algorithms.results].
#pragma once

#define GLASSC_RESULT_OF_TWO(name, first, second) \
    template <class A, class B> struct name { \
        [[no_unique_address]] A first; \
        [[no_unique_address]] B second; \
        template <class X, class Y> requires convertible_to<const A&, X> && convertible_to<const B&, Y> \
        constexpr operator name<X, Y>() const& { \
            return {first, second}; \
        } \
        template <class X, class Y> requires convertible_to<A, X> && convertible_to<B, Y> \
        constexpr operator name<X, Y>() && { \
            return {std::move(first), std::move(second)}; \
        } \
    };
