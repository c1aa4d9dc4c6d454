// Locking several mutexes at once without deadlock [thread.lock.algorithm, thread.lock.scoped].
#pragma once

#include <glassc/locks.h>
#include <tuple>

namespace std {

// Returns -1 with all of them locked, or else with none locked the index of the first that was busy.
template <class First, class... Rest> int try_lock(First& first, Rest&... rest) {
    unique_lock<First> held(first, try_to_lock);
    if (!held) return 0;
    if constexpr (sizeof...(Rest) > 0)
        if (int busy = std::try_lock(rest...); busy >= 0) return busy + 1;
    held.release();
    return -1;
}

namespace __glassc {

// Waits for the mutex at `index` and only tries the others. Returns -1, or the index of one that was busy.
template <class First, class... Rest> int lock_starting_at(int index, First& first, Rest&... rest) {
    constexpr int count = 1 + sizeof...(Rest);
    if (index > 0) {
        int busy = __glassc::lock_starting_at(index - 1, rest..., first);
        return busy < 0 ? busy : (busy + 1) % count;
    }
    unique_lock<First> held(first);
    if (int busy = std::try_lock(rest...); busy >= 0) return busy + 1;
    held.release();
    return -1;
}

} // namespace __glassc

template <class First, class Second, class... Rest> void lock(First& first, Second& second, Rest&... rest) {
    for (int busy = 0; busy >= 0;) busy = __glassc::lock_starting_at(busy, first, second, rest...);
}

template <class... Mutexes> class scoped_lock {
public:
    explicit scoped_lock(Mutexes&... guarded) : mutexes_(guarded...) {
        if constexpr (sizeof...(Mutexes) > 0) std::lock(guarded...);
    }
    explicit scoped_lock(adopt_lock_t, Mutexes&... guarded) noexcept : mutexes_(guarded...) {}
    scoped_lock(const scoped_lock&) = delete;
    scoped_lock& operator=(const scoped_lock&) = delete;
    ~scoped_lock() { unlock_each(index_sequence_for<Mutexes...>()); }

private:
    template <size_t... Index> void unlock_each(index_sequence<Index...>) { (std::get<Index>(mutexes_).unlock(), ...); }

    tuple<Mutexes&...> mutexes_;
};

template <class Mutex> class scoped_lock<Mutex> : lock_guard<Mutex> {
public:
    using mutex_type = Mutex;

    explicit scoped_lock(Mutex& guarded) : lock_guard<Mutex>(guarded) {}
    explicit scoped_lock(adopt_lock_t held, Mutex& guarded) noexcept : lock_guard<Mutex>(guarded, held) {}
};

} // namespace std
