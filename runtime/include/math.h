// <math.h>: the C library's header, with C++'s overloads in the global namespace too [depr.c.headers].
#pragma once

#include <cmath>

using std::cos, std::sin, std::tan, std::acos, std::asin, std::atan, std::atan2;
using std::cosh, std::sinh, std::tanh, std::acosh, std::asinh, std::atanh;
using std::exp, std::exp2, std::expm1, std::log, std::log10, std::log1p, std::log2, std::logb, std::ilogb;
using std::frexp, std::ldexp, std::modf, std::scalbn, std::scalbln;
using std::abs, std::fabs, std::sqrt, std::cbrt, std::hypot, std::pow, std::erf, std::erfc, std::lgamma, std::tgamma;
using std::ceil, std::floor, std::trunc, std::nearbyint, std::rint, std::lrint, std::llrint;
using std::round, std::lround, std::llround, std::fmod, std::remainder, std::remquo;
using std::copysign, std::nextafter, std::nexttoward, std::fdim, std::fmax, std::fmin, std::fma;
using std::fpclassify, std::isfinite, std::isinf, std::isnan, std::isnormal, std::signbit;
using std::isgreater, std::isgreaterequal, std::isless, std::islessequal, std::islessgreater, std::isunordered;
GLASSC_SINCE_20(using std::lerp;)
