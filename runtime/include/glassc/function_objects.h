// The operators as function objects [arithmetic.operations], [comparisons], [logical.operations].
#pragma once
#include <glassc/move.h>

#define __cpp_lib_transparent_operators 201510L

// Each defines `name<T>`, and the transparent `name<>` that takes operands of any types.
#define GLASSC_BINARY_OBJECT(name, Result, op) \
    template <class T = void> struct name : binary_function<T, T, Result> { \
        constexpr Result operator()(const T& a, const T& b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        using is_transparent = void; \
        template <class A, class B> constexpr auto operator()(A&& a, B&& b) const -> decltype((A&&)a op(B&&) b) { \
            return (A&&)a op(B&&) b; \
        } \
    };
#define GLASSC_UNARY_OBJECT(name, Result, op) \
    template <class T = void> struct name : unary_function<T, Result> { \
        constexpr Result operator()(const T& a) const { return op a; } \
    }; \
    template <> struct name<void> { \
        using is_transparent = void; \
        template <class A> constexpr auto operator()(A&& a) const -> decltype(op(A&&) a) { return op(A&&) a; } \
    };

namespace std {

template <class Argument, class Result> struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

GLASSC_BINARY_OBJECT(plus, T, +)
GLASSC_BINARY_OBJECT(minus, T, -)
GLASSC_BINARY_OBJECT(multiplies, T, *)
GLASSC_BINARY_OBJECT(divides, T, /)
GLASSC_BINARY_OBJECT(modulus, T, %)
GLASSC_UNARY_OBJECT(negate, T, -)
GLASSC_BINARY_OBJECT(equal_to, bool, ==)
GLASSC_BINARY_OBJECT(not_equal_to, bool, !=)
GLASSC_BINARY_OBJECT(less, bool, <)
GLASSC_BINARY_OBJECT(greater, bool, >)
GLASSC_BINARY_OBJECT(less_equal, bool, <=)
GLASSC_BINARY_OBJECT(greater_equal, bool, >=)
GLASSC_BINARY_OBJECT(logical_and, bool, &&)
GLASSC_BINARY_OBJECT(logical_or, bool, ||)
GLASSC_UNARY_OBJECT(logical_not, bool, !)
GLASSC_BINARY_OBJECT(bit_and, T, &)
GLASSC_BINARY_OBJECT(bit_or, T, |)
GLASSC_BINARY_OBJECT(bit_xor, T, ^)
GLASSC_UNARY_OBJECT(bit_not, T, ~)

} // namespace std

// g++ has the C++98 adaptors wherever it has std::less.
#include <glassc/old_adaptors.h>
