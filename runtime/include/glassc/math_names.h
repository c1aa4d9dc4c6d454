// Applies a macro to each mathematical function that takes one or two real numbers and gives another.
#pragma once

#define GLASSC_EACH_UNARY(define, ...) \
    define(acos, __VA_ARGS__) define(acosh, __VA_ARGS__) define(asin, __VA_ARGS__) define(asinh, __VA_ARGS__) \
    define(atan, __VA_ARGS__) define(atanh, __VA_ARGS__) define(cbrt, __VA_ARGS__) define(ceil, __VA_ARGS__) \
    define(cos, __VA_ARGS__) define(cosh, __VA_ARGS__) define(erf, __VA_ARGS__) define(erfc, __VA_ARGS__) \
    define(exp, __VA_ARGS__) define(exp2, __VA_ARGS__) define(expm1, __VA_ARGS__) define(fabs, __VA_ARGS__) \
    define(floor, __VA_ARGS__) define(lgamma, __VA_ARGS__) define(log, __VA_ARGS__) define(log10, __VA_ARGS__) \
    define(log1p, __VA_ARGS__) define(log2, __VA_ARGS__) define(logb, __VA_ARGS__) \
    define(nearbyint, __VA_ARGS__) define(rint, __VA_ARGS__) define(round, __VA_ARGS__) define(sin, __VA_ARGS__) \
    define(sinh, __VA_ARGS__) define(sqrt, __VA_ARGS__) define(tan, __VA_ARGS__) define(tanh, __VA_ARGS__) \
    define(tgamma, __VA_ARGS__) define(trunc, __VA_ARGS__)
#define GLASSC_EACH_BINARY(define, ...) \
    define(atan2, __VA_ARGS__) define(copysign, __VA_ARGS__) define(fdim, __VA_ARGS__) define(fmax, __VA_ARGS__) \
    define(fmin, __VA_ARGS__) define(fmod, __VA_ARGS__) define(hypot, __VA_ARGS__) \
    define(nextafter, __VA_ARGS__) define(pow, __VA_ARGS__) define(remainder, __VA_ARGS__)
