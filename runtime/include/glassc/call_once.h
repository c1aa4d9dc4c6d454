// Running a function once, however many threads ask for it [thread.once].
#pragma once

#include <glassc/invoke.h>
#include <glassc/locks.h>
#include <glassc/mutexes.h>

namespace std {
inline namespace __lean {

class once_flag {
public:
    constexpr once_flag() noexcept = default;

private:
    template <class Function, class... Args> friend void call_once(once_flag&, Function&&, Args&&...);

    mutex running_;
    bool is_done_ = false;
};

// If the function throws, the next caller gets its turn.
template <class Function, class... Args> void call_once(once_flag& flag, Function&& function, Args&&... args) {
    if (__atomic_load_n(&flag.is_done_, __ATOMIC_ACQUIRE)) return;
    lock_guard<mutex> only_caller(flag.running_);
    if (flag.is_done_) return;
    __glassc::call_any(std::forward<Function>(function), std::forward<Args>(args)...);
    __atomic_store_n(&flag.is_done_, true, __ATOMIC_RELEASE);
}

} // namespace __lean
} // namespace std
