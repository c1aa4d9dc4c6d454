// C's spelling of what C++20 added to atomic_flag [atomics.flag], and the integers that wait best [atomics.alias].
#pragma once

namespace std {

inline bool atomic_flag_test(const volatile atomic_flag* flag) noexcept { return flag->test(); }
inline bool atomic_flag_test_explicit(const volatile atomic_flag* flag, memory_order order) noexcept {
    return flag->test(order);
}
inline void atomic_flag_wait(const atomic_flag* flag, bool old) noexcept { flag->wait(old); }
inline void atomic_flag_wait_explicit(const atomic_flag* flag, bool old, memory_order order) noexcept {
    flag->wait(old, order);
}
inline void atomic_flag_notify_one(atomic_flag* flag) noexcept { flag->notify_one(); }
inline void atomic_flag_notify_all(atomic_flag* flag) noexcept { flag->notify_all(); }

using atomic_signed_lock_free = atomic<int>;
using atomic_unsigned_lock_free = atomic<unsigned>;

} // namespace std
