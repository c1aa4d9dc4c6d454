// The four exclusive mutexes, each a POSIX mutex [thread.mutex.requirements].
#pragma once

#include <glassc/deadline.h>
#include <pthread.h>

namespace std {
namespace __glassc {

// Throws if a POSIX function returned an error.
inline void require_success(int error) {
    if (error) __throw_system_error(error);
}

class posix_mutex {
public:
    using native_handle_type = pthread_mutex_t*;

    constexpr explicit posix_mutex(pthread_mutex_t initial) noexcept : handle_(initial) {}
    posix_mutex(const posix_mutex&) = delete;
    posix_mutex& operator=(const posix_mutex&) = delete;

    void lock() { require_success(pthread_mutex_lock(&handle_)); }
    bool try_lock() noexcept { return pthread_mutex_trylock(&handle_) == 0; }
    void unlock() { pthread_mutex_unlock(&handle_); }
    pthread_mutex_t* native_handle() noexcept { return &handle_; }

private:
    pthread_mutex_t handle_;
};

class timed_posix_mutex : public posix_mutex {
public:
    using posix_mutex::posix_mutex;

    template <class Rep, class Period> bool try_lock_for(const chrono::duration<Rep, Period>& span) {
        timespec deadline = __glassc::deadline_after(span);
        return pthread_mutex_clocklock(native_handle(), CLOCK_MONOTONIC, &deadline) == 0;
    }

    template <class Clock, class Duration> bool try_lock_until(const chrono::time_point<Clock, Duration>& point) {
        return try_lock_for(point - Clock::now());
    }
};

} // namespace __glassc

class mutex : public __glassc::posix_mutex {
public:
    constexpr mutex() noexcept : posix_mutex(pthread_mutex_t PTHREAD_MUTEX_INITIALIZER) {}
};

class timed_mutex : public __glassc::timed_posix_mutex {
public:
    constexpr timed_mutex() noexcept : timed_posix_mutex(pthread_mutex_t PTHREAD_MUTEX_INITIALIZER) {}
};

class recursive_mutex : public __glassc::posix_mutex {
public:
    constexpr recursive_mutex() noexcept : posix_mutex(pthread_mutex_t PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP) {}
};

class recursive_timed_mutex : public __glassc::timed_posix_mutex {
public:
    constexpr recursive_timed_mutex() noexcept
        : timed_posix_mutex(pthread_mutex_t PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP) {}
};

} // namespace std
