// Sleeping until an atomic object changes [atomics.wait].
//
// A thread sleeps on the object itself if that is a word that the kernel can watch, and else on the count of changes in
// one of sixteen slots. The slots have libstdc++'s name and layout, so that its code and this wake each other.
#pragma once
#include <glassc/base.h>

namespace std {

namespace __detail {
struct __waiter_pool_base {
    alignas(64) int sleepers_;
    alignas(64) int changes_;

    static __waiter_pool_base& _S_for(const void* address) noexcept {
        static __waiter_pool_base __w[16];
        return __w[size_t(address) / 4 % 16];
    }
};
} // namespace __detail

namespace __glassc {

long call_kernel(long number, ...) noexcept __asm__("syscall");
int* last_error() noexcept __asm__("__errno_location");

enum class futex_request { sleep, wake };
inline void futex(const volatile void* word, futex_request request, int value) noexcept {
    call_kernel(202, word, int(request), value, nullptr);
}

// The deadline is a `timespec` of the monotonic clock. Returns false once it has passed.
inline bool sleep_on_word_until(const volatile void* word, int value, const void* deadline) noexcept {
    constexpr int sleep_until = 9, timed_out = 110;
    return call_kernel(202, word, sleep_until, value, deadline, nullptr, -1) == 0 || *last_error() != timed_out;
}

template <class T> inline constexpr bool is_kernel_word = __is_scalar(T) && sizeof(T) == sizeof(int);

// `object` holds a T as `Bits`.
template <class T, class Bits> void sleep_while(const volatile Bits* object, Bits old) noexcept {
    auto& slot = __detail::__waiter_pool_base::_S_for((const void*)object);
    __atomic_add_fetch(&slot.sleepers_, 1, __ATOMIC_SEQ_CST);
    for (;;) {
        int changes = __atomic_load_n(&slot.changes_, __ATOMIC_SEQ_CST);
        if (__atomic_load_n(object, __ATOMIC_SEQ_CST) != old) break;
        if constexpr (is_kernel_word<T>) futex(object, futex_request::sleep, old);
        else futex(&slot.changes_, futex_request::sleep, changes);
    }
    __atomic_sub_fetch(&slot.sleepers_, 1, __ATOMIC_RELEASE);
}

template <class T> void wake_sleepers(const volatile void* object, bool all) noexcept {
    auto& slot = __detail::__waiter_pool_base::_S_for((const void*)object);
    if constexpr (!is_kernel_word<T>)
        __atomic_add_fetch(&slot.changes_, 1, __ATOMIC_SEQ_CST), object = &slot.changes_, all = true;
    if (__atomic_load_n(&slot.sleepers_, __ATOMIC_SEQ_CST)) futex(object, futex_request::wake, all ? __INT_MAX__ : 1);
}

} // namespace __glassc

} // namespace std
