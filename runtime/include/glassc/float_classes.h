// The part of <cmath> that classifies and compares numbers: macros in C, functions in C++ [c.math.fpclass].
#pragma once

namespace std {

template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr bool isnan(Number x) { return x != x; }

template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr bool isinf(Number x) {
    return x == __builtin_inf() || x == -__builtin_inf();
}

template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr bool isfinite(Number x) {
    return x < __builtin_inf() && x > -__builtin_inf();
}

template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr int fpclassify(Number x) {
    using Real = __glassc::promoted<Number>;
    if (std::isnan(x)) return FP_NAN;
    if (std::isinf(x)) return FP_INFINITE;
    if (x == 0) return FP_ZERO;
    return std::abs(Real(x)) < numeric_limits<Real>::min() ? FP_SUBNORMAL : FP_NORMAL;
}

template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr bool isnormal(Number x) {
    return std::fpclassify(x) == FP_NORMAL;
}

template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr bool signbit(Number x) {
    return ::copysign(1.0, double(x)) < 0;
}

template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0>
constexpr bool isunordered(Left x, Right y) {
    return x != x || y != y;
}

template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0> constexpr bool isless(Left x, Right y) {
    return __glassc::promoted<Left, Right>(x) < y;
}

template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0>
constexpr bool islessequal(Left x, Right y) {
    return __glassc::promoted<Left, Right>(x) <= y;
}

template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0> constexpr bool isgreater(Left x, Right y) {
    return std::isless(y, x);
}

template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0>
constexpr bool isgreaterequal(Left x, Right y) {
    return std::islessequal(y, x);
}

template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0>
constexpr bool islessgreater(Left x, Right y) {
    return std::isless(x, y) || std::isless(y, x);
}

} // namespace std
