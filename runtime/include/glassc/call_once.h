// Running a function once, however many threads ask for it [thread.once].
#pragma once

#include <glassc/invoke.h>
#include <glassc/mutexes.h>

namespace std {

struct once_flag {
    constexpr once_flag() noexcept = default;
    once_flag(const once_flag&) = delete;
    once_flag& operator=(const once_flag&) = delete;

private:
    template <class Function, class... Args> friend void call_once(once_flag&, Function&&, Args&&...);

    pthread_once_t state_ = 0;
};

// pthread_once passes nothing to its function. If that throws, the next caller gets its turn.
template <class Function, class... Args> void call_once(once_flag& flag, Function&& function, Args&&... args) {
    auto bound = [&] { __glassc::call_any(std::forward<Function>(function), std::forward<Args>(args)...); };
    static thread_local decltype(bound)* waiting;
    waiting = &bound;
    __glassc::require_success(pthread_once(&flag.state_, [] { (*waiting)(); }));
}

} // namespace std
