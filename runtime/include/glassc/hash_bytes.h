// The hash of a run of bytes, equal to the one that code built by g++ computes.
#pragma once
#include <glassc/base.h>

namespace std {

size_t _Hash_bytes(const void* bytes, size_t count, size_t seed) noexcept;

namespace __glassc {
inline size_t hash_bytes(const void* bytes, size_t count) noexcept { return _Hash_bytes(bytes, count, 0xc70f6907); }
} // namespace __glassc

} // namespace std
