// Objects that hold a mutex for as long as they live [thread.lock].
#pragma once

#include <cerrno>
#include <glassc/clocks.h>
#include <glassc/move.h>

namespace std {

struct defer_lock_t {
    explicit defer_lock_t() = default;
};
struct try_to_lock_t {
    explicit try_to_lock_t() = default;
};
struct adopt_lock_t {
    explicit adopt_lock_t() = default;
};

// Not inline: libstdc++.so still has symbols of these names.
constexpr defer_lock_t defer_lock{};
constexpr try_to_lock_t try_to_lock{};
constexpr adopt_lock_t adopt_lock{};

template <class Mutex> class lock_guard {
public:
    using mutex_type = Mutex;

    explicit lock_guard(Mutex& guarded) : mutex_(guarded) { mutex_.lock(); }
    lock_guard(Mutex& guarded, adopt_lock_t) noexcept : mutex_(guarded) {}
    lock_guard(const lock_guard&) = delete;
    lock_guard& operator=(const lock_guard&) = delete;
    ~lock_guard() { mutex_.unlock(); }

private:
    Mutex& mutex_;
};

// unique_lock and shared_lock differ only in the names of the mutex's functions, which `kind` completes.
#define GLASSC_MOVABLE_LOCK(name, kind) \
    template <class Mutex> class name { \
    public: \
        using mutex_type = Mutex; \
\
        name() noexcept : mutex_(nullptr), owns_(false) {} \
        explicit name(Mutex& guarded) : mutex_(std::addressof(guarded)), owns_(true) { guarded.lock##kind(); } \
        name(Mutex& guarded, defer_lock_t) noexcept : mutex_(std::addressof(guarded)), owns_(false) {} \
        name(Mutex& guarded, adopt_lock_t) noexcept : mutex_(std::addressof(guarded)), owns_(true) {} \
        name(Mutex& guarded, try_to_lock_t) : mutex_(std::addressof(guarded)), owns_(guarded.try_lock##kind()) {} \
        template <class Rep, class Period> \
        name(Mutex& guarded, const chrono::duration<Rep, Period>& span) : name(guarded, defer_lock) { \
            try_lock_for(span); \
        } \
        template <class Clock, class Duration> \
        name(Mutex& guarded, const chrono::time_point<Clock, Duration>& point) : name(guarded, defer_lock) { \
            try_lock_until(point); \
        } \
        name(name&& other) noexcept : name() { swap(other); } \
        ~name() { \
            if (owns_) mutex_->unlock##kind(); \
        } \
\
        name& operator=(name&& other) noexcept { return name(std::move(other)).swap(*this), *this; } \
\
        void lock() { lockable().lock##kind(), owns_ = true; } \
        bool try_lock() { return owns_ = lockable().try_lock##kind(); } \
        template <class Rep, class Period> bool try_lock_for(const chrono::duration<Rep, Period>& span) { \
            return owns_ = lockable().try_lock##kind##_for(span); \
        } \
        template <class Clock, class Duration> bool try_lock_until(const chrono::time_point<Clock, Duration>& point) { \
            return owns_ = lockable().try_lock##kind##_until(point); \
        } \
        void unlock() { \
            if (!owns_) __throw_system_error(EPERM); \
            mutex_->unlock##kind(); \
            owns_ = false; \
        } \
\
        void swap(name& other) noexcept { std::swap(mutex_, other.mutex_), std::swap(owns_, other.owns_); } \
        Mutex* release() noexcept { \
            Mutex* released = mutex_; \
            mutex_ = nullptr, owns_ = false; \
            return released; \
        } \
\
        bool owns_lock() const noexcept { return owns_; } \
        explicit operator bool() const noexcept { return owns_; } \
        Mutex* mutex() const noexcept { return mutex_; } \
\
    private: \
        Mutex& lockable() const { \
            if (!mutex_ || owns_) __throw_system_error(mutex_ ? EDEADLK : EPERM); \
            return *mutex_; \
        } \
\
        Mutex* mutex_; \
        bool owns_; \
    }; \
    GLASSC_SWAP((class Mutex), name<Mutex>)

GLASSC_MOVABLE_LOCK(unique_lock, )

} // namespace std
