// The overloads of the mathematical functions, whose C forms have been declared [cmath.syn].
#pragma once
#include <cstdlib>
#include <glassc/algorithm_base.h>
#include <glassc/math_names.h>
#include <limits>
#include <type_traits>

#pragma glassc lacks assoc_laguerre assoc_laguerref assoc_laguerrel assoc_legendre assoc_legendref assoc_legendrel \
    comp_ellint_1 comp_ellint_1f comp_ellint_1l comp_ellint_2 comp_ellint_2f comp_ellint_2l comp_ellint_3 \
    comp_ellint_3f comp_ellint_3l cyl_bessel_i cyl_bessel_if cyl_bessel_il cyl_bessel_j cyl_bessel_jf cyl_bessel_jl \
    cyl_bessel_k cyl_bessel_kf cyl_bessel_kl cyl_neumann cyl_neumannf cyl_neumannl ellint_1 ellint_1f ellint_1l \
    ellint_2 ellint_2f ellint_2l ellint_3 ellint_3f ellint_3l expint expintf expintl hermite hermitef hermitel \
    laguerre laguerref laguerrel legendre legendref legendrel riemann_zeta riemann_zetaf riemann_zetal sph_bessel \
    sph_besself sph_bessell sph_legendre sph_legendref sph_legendrel sph_neumann sph_neumannf sph_neumannl

#define __cpp_lib_hypot 201603L
#define __cpp_lib_math_special_functions 201603L
#if __cplusplus >= 202002L
#define __cpp_lib_interpolate 201902L
#endif

namespace std {
namespace __glassc {

// The type in which a function computes on these arguments: integers count as double, and the widest type wins.
template <class... Numbers> using promoted = decltype((conditional_t<is_integral_v<Numbers>, double, Numbers>() + ...));

template <class... Numbers> using if_arithmetic = enable_if_t<(is_arithmetic_v<Numbers> && ...), int>;

template <class Number> using if_integer = enable_if_t<is_integral_v<Number>, int>;

} // namespace __glassc

using ::double_t, ::float_t, ::nan, ::nanf, ::nanl;

// C has each function three times: sqrt, sqrtf, sqrtl. C++ gives them one name.
#define GLASSC_FROM_C(name) using ::name, ::name##f, ::name##l

#define GLASSC_UNARY(name, ...) \
    GLASSC_FROM_C(name); \
    constexpr auto name(float x) { return ::name##f(x); } \
    constexpr auto name(long double x) { return ::name##l(x); } \
    template <class Integer, __glassc::if_integer<Integer> = 0> constexpr auto name(Integer x) { \
        return ::name(double(x)); \
    }

#define GLASSC_BINARY(name, ...) \
    GLASSC_FROM_C(name); \
    constexpr float name(float x, float y) { return ::name##f(x, y); } \
    constexpr long double name(long double x, long double y) { return ::name##l(x, y); } \
    template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0> \
    constexpr auto name(Left x, Right y) { \
        return std::name(__glassc::promoted<Left, Right>(x), __glassc::promoted<Left, Right>(y)); \
    }

#define GLASSC_WITH_SECOND(name, Second) \
    GLASSC_FROM_C(name); \
    constexpr float name(float x, Second y) { return ::name##f(x, y); } \
    constexpr long double name(long double x, Second y) { return ::name##l(x, y); } \
    template <class Integer, __glassc::if_integer<Integer> = 0> constexpr double name(Integer x, Second y) { \
        return ::name(double(x), y); \
    }

GLASSC_EACH_UNARY(GLASSC_UNARY, )
GLASSC_EACH_BINARY(GLASSC_BINARY, )
GLASSC_UNARY(ilogb) GLASSC_UNARY(lrint) GLASSC_UNARY(llrint) GLASSC_UNARY(lround) GLASSC_UNARY(llround)
GLASSC_WITH_SECOND(frexp, int*) GLASSC_WITH_SECOND(ldexp, int) GLASSC_WITH_SECOND(nexttoward, long double)
GLASSC_WITH_SECOND(scalbn, int) GLASSC_WITH_SECOND(scalbln, long)

GLASSC_FROM_C(modf);
inline float modf(float x, float* whole) { return ::modff(x, whole); }
inline long double modf(long double x, long double* whole) { return ::modfl(x, whole); }

GLASSC_FROM_C(remquo);
template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0>
auto remquo(Left x, Right y, int* quotient) {
    using Real = __glassc::promoted<Left, Right>;
    if constexpr (is_same_v<Real, float>) return ::remquof(x, y, quotient);
    else if constexpr (is_same_v<Real, double>) return ::remquo(x, y, quotient);
    else return ::remquol(x, y, quotient);
}

GLASSC_FROM_C(fma);
template <class Left, class Right, class Addend, __glassc::if_arithmetic<Left, Right, Addend> = 0>
auto fma(Left x, Right y, Addend z) {
    using Real = __glassc::promoted<Left, Right, Addend>;
    if constexpr (is_same_v<Real, float>) return ::fmaf(x, y, z);
    else if constexpr (is_same_v<Real, double>) return ::fma(x, y, z);
    else return ::fmal(x, y, z);
}

// The length in three dimensions, scaled by the longest side so that no square overflows.
template <class First, class Second, class Third, __glassc::if_arithmetic<First, Second, Third> = 0>
auto hypot(First first, Second second, Third third) {
    using Real = __glassc::promoted<First, Second, Third>;
    Real x = std::abs(Real(first)), y = std::abs(Real(second)), z = std::abs(Real(third));
    Real longest = std::fmax(x, std::fmax(y, z));
    if (longest == 0) return longest;
    x /= longest, y /= longest, z /= longest;
    return longest * std::sqrt(x * x + y * y + z * z);
}

#if __cplusplus >= 201703L
// The one special function that is here, because its name is a common one for a variable.
template <class Left, class Right, __glassc::if_arithmetic<Left, Right> = 0> auto beta(Left left, Right right) {
    __glassc::promoted<Left, Right> x = left, y = right;
    return std::exp(std::lgamma(x) + std::lgamma(y) - std::lgamma(x + y));
}
inline float betaf(float x, float y) { return std::beta(x, y); }
inline long double betal(long double x, long double y) { return std::beta(x, y); }
#endif

#if __cplusplus >= 202002L
// Exact at both ends, and monotonic [c.math.lerp].
template <class A, class B, class Share, __glassc::if_arithmetic<A, B, Share> = 0>
constexpr __glassc::promoted<A, B, Share> lerp(A from, B to, Share share) noexcept {
    __glassc::promoted<A, B, Share> a = from, b = to, t = share;
    if ((a <= 0 && b >= 0) || (a >= 0 && b <= 0)) return t * b + (1 - t) * a;
    if (t == 1) return b;
    auto estimate = a + t * (b - a);
    return (t > 1) == (b > a) ? std::max(b, estimate) : std::min(b, estimate);
}
#endif

#undef GLASSC_FROM_C
#undef GLASSC_UNARY
#undef GLASSC_BINARY
#undef GLASSC_WITH_SECOND

} // namespace std

#include <glassc/float_classes.h>
