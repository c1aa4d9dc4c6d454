// std::hash for the scalar types [unord.hash].
#pragma once
#include <glassc/hash_bytes.h>
#include <glassc/type_basics.h>

namespace std {

// Not standard, but tutorials derive their own hashes from it.
template <class Result, class Argument> struct __hash_base {
    using argument_type = Argument;
    using result_type = Result;
};

namespace __glassc {

size_t hash_long_double(const void* unused, long double value) noexcept __asm__("_ZNKSt4hashIeEclEe");

struct disabled_hash {
    disabled_hash() = delete;
    disabled_hash(disabled_hash&&) = delete;
};

// For any other type the hash is disabled, until the program specialises it.
template <class T, bool = __is_scalar(T) && !__is_member_pointer(T)> struct scalar_hash : disabled_hash {};

template <class T> struct scalar_hash<T, true> : __hash_base<size_t, T> {
    size_t operator()(T value) const noexcept {
        if constexpr (__is_same(T, long double)) return hash_long_double(this, value);
        else if constexpr (__is_floating_point(T))
            return value == 0 ? 0 : hash_bytes(&value, sizeof value); // -0.0 equals 0.0
        else return size_t(value);
    }
};

} // namespace __glassc

template <class T> struct hash : __glassc::scalar_hash<T> {};

namespace __glassc {
// The base of a hash that is enabled only if those of the parts are.
template <class Whole, class... Parts>
using hash_of_parts =
    conditional_t<(__is_constructible(hash<__remove_cv(Parts)>) && ...), __hash_base<size_t, Whole>, disabled_hash>;
} // namespace __glassc

} // namespace std
