// What every header needs: a few forward declarations, and the functions of libstdc++.so that throw
// the standard exceptions.
#pragma once
#include <glassc/prologue.h>
#include <stddef.h>

// The containers of C++98 copy where these move, and a program can count that.
#if __cplusplus < 201103L
#pragma glassc needs_system_library
#endif

namespace std {

// Holds the types whose layout changed with C++11; the tag is part of their mangled names.
inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {}

// Holds the library's own helpers, out of reach of `using namespace std`.
namespace __glassc {}

template <class T> class allocator;
template <class T> class reference_wrapper;
template <class First, class Second> struct pair;
template <class... Types> class tuple;
template <class Char, class Traits> class basic_ostream;

[[noreturn]] void __throw_bad_alloc();
[[noreturn]] void __throw_bad_array_new_length();
[[noreturn]] void __throw_bad_cast();
[[noreturn]] void __throw_bad_function_call();
[[noreturn]] void __throw_invalid_argument(const char* message);
[[noreturn]] void __throw_length_error(const char* message);
[[noreturn]] void __throw_logic_error(const char* message);
[[noreturn]] void __throw_out_of_range(const char* message);
[[noreturn]] void __throw_out_of_range_fmt(const char* format, ...);
[[noreturn]] void __throw_overflow_error(const char* message);
[[noreturn]] void __throw_runtime_error(const char* message);
[[noreturn]] void __throw_system_error(int code);

} // namespace std

#define GLASSC_UNWRAP(...) __VA_ARGS__

// Defines != from ==, for a class template: GLASSC_INEQUALITY((class T), box<T>).
#define GLASSC_INEQUALITY(parameters, ...) \
    template <GLASSC_UNWRAP parameters> constexpr bool operator!=(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return !(a == b); \
    }

// Defines != from ==, and > <= >= from <.
#define GLASSC_DERIVED_COMPARISONS(parameters, ...) \
    GLASSC_INEQUALITY(parameters, __VA_ARGS__) \
    template <GLASSC_UNWRAP parameters> constexpr bool operator>(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return b < a; \
    } \
    template <GLASSC_UNWRAP parameters> constexpr bool operator<=(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return !(b < a); \
    } \
    template <GLASSC_UNWRAP parameters> constexpr bool operator>=(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return !(a < b); \
    }

// Defines the free swap of a class template from its member swap.
#define GLASSC_SWAP(parameters, ...) \
    template <GLASSC_UNWRAP parameters> \
    GLASSC_CONSTEXPR20 void swap(__VA_ARGS__& a, __VA_ARGS__& b) noexcept(noexcept(a.swap(b))) { \
        a.swap(b); \
    }

// The same for a class that can be swapped only if its elements can.
#define GLASSC_SWAP_IF(condition, parameters, ...) \
    GLASSC_SWAP((GLASSC_UNWRAP parameters, __glassc::when<condition> = 0), __VA_ARGS__) \
    template <GLASSC_UNWRAP parameters, __glassc::when<!condition> = 0> void swap(__VA_ARGS__&, __VA_ARGS__&) = delete;

// Defines the operators of an enumeration whose values are sets of bits [bitmask.types].
#define GLASSC_BITMASK(Mask) \
    constexpr Mask operator&(Mask left, Mask right) { return Mask(int(left) & int(right)); } \
    constexpr Mask operator|(Mask left, Mask right) { return Mask(int(left) | int(right)); } \
    constexpr Mask operator^(Mask left, Mask right) { return Mask(int(left) ^ int(right)); } \
    constexpr Mask operator~(Mask mask) { return Mask(~int(mask)); } \
    constexpr const Mask& operator&=(Mask& left, Mask right) { return left = left & right; } \
    constexpr const Mask& operator|=(Mask& left, Mask right) { return left = left | right; } \
    constexpr const Mask& operator^=(Mask& left, Mask right) { return left = left ^ right; }

// Applies a macro to each comparison operator.
#define GLASSC_EACH_COMPARISON(define) define(==) define(!=) define(<) define(>) define(<=) define(>=)

// The exception specification and the body of a function that only evaluates an expression.
#define GLASSC_RETURNS(...) \
    noexcept(noexcept(__VA_ARGS__)) { return __VA_ARGS__; }

// The postfix form of an iterator's ++ or --, if it is `allowed` one.
#define GLASSC_POSTFIX_STEP(name, op, allowed) \
    constexpr name operator op(int) requires(allowed) \
    { \
        name old = *this; \
        op* this; \
        return old; \
    }
#define GLASSC_POSTFIX_STEPS(name, forwards, backwards) \
    GLASSC_POSTFIX_STEP(name, ++, forwards) GLASSC_POSTFIX_STEP(name, --, backwards)

// Those, and what follows from its +=.
#define GLASSC_DERIVED_STEPS(name, forwards, backwards, jumps) \
    GLASSC_POSTFIX_STEPS(name, forwards, backwards) \
    constexpr name& operator-=(difference_type count) requires(jumps) \
    { \
        return *this += -count; \
    } \
    friend constexpr name operator+(const name& at, difference_type count) requires(jumps) \
    { \
        return name(at) += count; \
    } \
    friend constexpr name operator+(difference_type count, const name& at) requires(jumps) \
    { \
        return name(at) += count; \
    } \
    friend constexpr name operator-(const name& at, difference_type count) requires(jumps) \
    { \
        return name(at) += -count; \
    }
