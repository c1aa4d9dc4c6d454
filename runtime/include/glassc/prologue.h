// What every header of the library starts with, even one that only wraps a C header.
#pragma once
#include <glassc/configuration.h>
#include <glassc/standards.h>
#if __cplusplus >= 202002L
#define __cpp_lib_char8_t 201907L
#endif

namespace std {

using size_t = decltype(sizeof 0);
using ptrdiff_t = long;
using nullptr_t = decltype(nullptr);

} // namespace std

// What only a later standard has, where an `#if` would break up a declaration or stand inside a macro.
#if __cplusplus >= 202002L
#define GLASSC_SINCE_20(...) __VA_ARGS__
#define GLASSC_BEFORE_20(...)
#else
#define GLASSC_SINCE_20(...)
#define GLASSC_BEFORE_20(...) __VA_ARGS__
#endif
#if __cplusplus > 202002L
#define GLASSC_SINCE_23(...) __VA_ARGS__
#else
#define GLASSC_SINCE_23(...)
#endif
#define GLASSC_CONSTEXPR20 GLASSC_SINCE_20(constexpr)
#define GLASSC_CONSTEXPR23 GLASSC_SINCE_23(constexpr)

// Guards a shortcut through raw bytes in a function that C++20 makes constexpr.
#define GLASSC_AT_RUN_TIME GLASSC_SINCE_20(!__builtin_is_constant_evaluated()) GLASSC_BEFORE_20(true)
